//! A case as data, and the same made ready for a test.

use fastrand::Rng;
use runepath::{Cell, Map, Query};

use super::build::build;
use super::edit::Edit;
use crate::oracle::{Options, Rulebook, World};

/// A world, what is done to it, and what is then asked.
#[derive(Clone, PartialEq)]
pub struct Case {
    pub world: World,
    pub edits: Vec<Edit>,
    /// Each with its initial value. Those that are not ground after the edits are left out.
    pub starts: Vec<(Cell, f64)>,
    pub goals: Vec<(Cell, f64)>,
    pub options: Options,
    /// Whether the engine is given whole layers, or one cell at a time.
    pub by_layers: bool,
    /// For whatever else a test picks.
    pub seed: u64,
}

/// A case after its edits, for the oracle and for the engine.
pub struct Trial<'c> {
    pub case: &'c Case,
    pub world: World,
    pub map: Map,
    pub starts: Vec<(Cell, f64)>,
}

impl Case {
    /// Fails if the engine refuses the world, as it may once shrinking has been at it.
    pub fn trial(&self) -> runepath::Result<Trial<'_>> {
        let (mut world, mut map) = (self.world.clone(), build(&self.world, self.by_layers)?);
        for edit in &self.edits {
            // Whatever a search leaves behind must not outlive an edit.
            if let (Some(&start), Some(&(goal, _))) = (world.ground().first(), self.goals.first()) {
                map.route(start, goal).unwrap();
            }
            let outcome = edit.apply_to_map(&mut map);
            assert_eq!(outcome.is_ok(), edit.apply_to_world(&mut world), "{edit:?}: {outcome:?}");
        }
        let mut starts = self.starts.clone();
        starts.retain(|&(start, _)| world.at(start).is_ground());
        Ok(Trial { case: self, world, map, starts })
    }
}

impl Trial<'_> {
    pub fn rng(&self) -> Rng {
        Rng::with_seed(self.case.seed)
    }

    pub fn rulebook(&self) -> Rulebook<'_> {
        Rulebook::new(&self.world, &self.case.options)
    }

    pub fn goals(&self) -> Vec<Cell> {
        self.case.goals.iter().map(|&(goal, _)| goal).collect()
    }

    pub fn any_cell(&self, rng: &mut Rng) -> Cell {
        Cell::new(rng.u32(..self.world.width), rng.u32(..self.world.height))
    }

    /// A query with the case's options, and no ends.
    pub fn query(&self) -> Query<'_> {
        self.query_on(&self.map)
    }

    pub fn query_on<'m>(&self, map: &'m Map) -> Query<'m> {
        let Options { avoid, stop_at, no_end, extra, facing } = &self.case.options;
        let mut query = map.query().avoid(avoid).stop_at(stop_at).no_end(no_end);
        if let Some(side) = *facing {
            query = query.facing(side);
        }
        if self.case.by_layers && !extra.is_empty() {
            query.extra_layer(&self.rulebook().extra)
        } else {
            query.extra(extra.iter().copied())
        }
    }

    /// Adds the case's starts to a query.
    pub fn with_starts<'m>(&self, query: Query<'m>) -> Query<'m> {
        let add = |query: Query<'m>, &(cell, initial): &(Cell, f64)| match initial {
            0.0 => query.from(cell),
            _ => query.from_at(cell, initial),
        };
        self.starts.iter().fold(query.from_any(None::<Cell>), add)
    }

    /// Adds the case's goals to a query, with their initial values.
    pub fn with_targets<'m>(&self, query: Query<'m>) -> Query<'m> {
        let add = |query: Query<'m>, &(cell, initial): &(Cell, f64)| match initial {
            0.0 => query.to(cell),
            _ => query.to_at(cell, initial),
        };
        self.case.goals.iter().fold(query.to_any(None::<Cell>), add)
    }
}
