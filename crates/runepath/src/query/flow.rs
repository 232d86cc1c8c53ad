//! Where each cell of a field leads: its next move, and its nearest source or target.
//!
//! Both come from a forest in which every state points along a tight move towards the seeds.

use std::hint::select_unpredictable as select;

use super::descent::{self, NONE, UNKNOWN};
use super::field::{Field, with_tracer};
use crate::grid::{Arithmetic, Grid, collect, filled, made_once};
use crate::map::Map;
use crate::model::{Features, Model};
use crate::search::trace::{Spot, Tracer};
use crate::types::{Cell, Error, QueryFault, Result};

/// Every cell's next move towards the targets of a field, made by [`Field::flow`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flow {
    grid: Grid,
    next: Vec<i32>,
}

impl Flow {
    /// As [`Field::next`]; `None` outside the map too.
    #[inline]
    pub fn next(&self, cell: impl Into<Cell>) -> Option<Cell> {
        let next = self.next[self.grid.index(cell.into()).ok()? as usize];
        (next != NONE).then(|| self.grid.cell(next as u32))
    }

    /// For each cell in reading order, the position in that order of the next one, or -1.
    pub fn as_slice(&self) -> &[i32] {
        &self.next
    }
}

impl Field {
    /// On a field towards targets, where to move from a cell; `None` where the route ends or there
    /// is none. Following it always arrives, at the field's cost. After a step onto a forced link,
    /// it is the link's far end.
    ///
    /// ```
    /// let map = runepath::Map::from_costs(3, 1, &[1, 1, 1])?;
    /// let field = map.field_to((2, 0))?;
    /// assert_eq!(field.next(&map, (0, 0))?, Some((1, 0).into()));
    /// assert_eq!(field.flow(&map)?.as_slice(), [1, 2, -1]);
    /// # Ok::<(), runepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`route`](Self::route), and [`Error::BadQuery`] on a field from sources, or where the next
    /// move depends on how the walker came: with turns, runs, ice, keys, limits on bridges, colours
    /// of blanks, `stop_at` or `no_end`.
    pub fn next(&self, map: &Map, cell: impl Into<Cell>) -> Result<Option<Cell>> {
        let cell = cell.into();
        let index = self.grid.index(cell)?;
        let next = with_tracer!(self, map, tracer => {
            check_flows(tracer.model)?;
            match tracer.labels.on(index).next().map(Spot::new).filter(|spot| !tracer.is_seed(spot)) {
                Some(spot) => tracer.any_descent(&spot).map_or(UNKNOWN, |next| next.index as i32),
                None => NONE,
            }
        });
        match next {
            // Over free cells, moves that were chosen one at a time could lead in a circle.
            UNKNOWN => {
                Ok(made_once(&self.next_cells, || Ok(self.flow(map)?.next))?[index as usize])
            }
            next => Ok(next),
        }
        .map(|next| (next != NONE).then(|| self.grid.cell(next as u32)))
    }

    /// [`next`](Self::next) for every cell.
    ///
    /// # Errors
    /// As [`next`](Self::next).
    pub fn flow(&self, map: &Map) -> Result<Flow> {
        let next = with_tracer!(self, map, tracer => {
            check_flows(tracer.model)?;
            self.forest(&tracer)?
        });
        Ok(Flow { grid: self.grid, next })
    }

    /// For each cell in reading order, the position among the query's sources or targets of one
    /// that gives its cost, or -1 where it has none. These are the territories of the sources.
    ///
    /// ```
    /// let map = runepath::Map::from_costs(4, 1, &[1, 1, 1, 1])?;
    /// let field = map.query().from_any([(3, 0), (0, 0)]).field()?;
    /// assert_eq!(field.nearest(&map)?, [1, 1, 0, 0]);
    /// # Ok::<(), runepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::StaleField`] or [`Error::OutOfMemory`].
    pub fn nearest(&self, map: &Map) -> Result<Vec<i32>> {
        Ok(with_tracer!(self, map, tracer => self.owners(&tracer)?))
    }

    fn owners<A: Arithmetic>(&self, tracer: &Tracer<A>) -> Result<Vec<i32>> {
        let mut ends = collect(self.given.keyed::<A>().zip(0..))?;
        ends.sort_unstable();
        ends.dedup_by_key(|((cell, _), _)| *cell);

        // A root that has been given its owner holds `UNKNOWN - 1 - owner`, and so on down the trees.
        let (mut forest, encode) = (self.forest(tracer)?, |owner: i32| UNKNOWN - 1 - owner);
        for &((cell, _), owner) in &ends {
            let seed = tracer.labels.on(cell).map(Spot::new).find(|spot| tracer.is_seed(spot));
            seed.into_iter().for_each(|seed| forest[seed.index as usize] = encode(owner));
        }
        // A pass in each direction follows the ways that lead that way, and leaves few others.
        let skip =
            |forest: &[i32], at: usize| forest[select(forest[at] >= 0, forest[at] as usize, at)];
        (0..forest.len()).rev().for_each(|at| forest[at] = skip(&forest, at));
        for start in 0..forest.len() {
            let mut owner = skip(&forest, start);
            if owner >= 0 {
                owner = settle(&mut forest, owner);
            }
            forest[start] = owner;
        }
        let decode = |code: i32| encode(code).max(NONE);
        if self.labels_are_costs() {
            forest.iter_mut().for_each(|code| *code = decode(*code));
            return Ok(forest);
        }
        let mut owners = filled(self.grid.len(), NONE)?;
        for (cell, key) in self.cells.iter() {
            let stay = || ends[ends.partition_point(|&((end, _), _)| end < cell as u32)].1;
            owners[cell] = Self::end_state(tracer, cell as u32, key)
                .map_or_else(stay, |end| decode(forest[end.index as usize]));
        }
        Ok(owners)
    }

    /// By the index of a label, that of the next upstream; `NONE` for a seed or no label. Of states
    /// it may have only those that cells' routes pass.
    fn forest<A: Arithmetic>(&self, tracer: &Tracer<A>) -> Result<Vec<i32>> {
        let (model, mut forest) = (tracer.model, filled(self.label_count(), UNKNOWN)?);
        if let Some(inverted) = self
            .cells
            .dense()
            .filter(|_| self.labels_are_costs() && model.features.is_within(descent::SUPPORTS))
        {
            let unsure = descent::descend(model, inverted, self.plan.budget, &mut forest)?;
            // A seed with an initial cost may tie with a way to it, and so may a step across an edge.
            let special = tracer.task.seeds.iter().copied().chain(model.board.lattice.seam());
            let special = special.map(|cell| cell as usize);
            special.clone().for_each(|cell| forest[cell] = UNKNOWN);
            for cell in special.chain(unsure.into_iter().flatten()) {
                if forest[cell] == UNKNOWN {
                    self.grow(tracer, cell as u32, &mut forest)?;
                    forest[cell] = forest[cell].max(NONE);
                }
            }
        } else {
            self.labelled_cells().try_for_each(|cell| self.grow(tracer, cell, &mut forest))?;
            forest.iter_mut().for_each(|next| *next = NONE.max(*next));
        }
        Ok(forest)
    }

    /// Follows a cell's route upstream until it meets the forest.
    fn grow<A: Arithmetic>(&self, tracer: &Tracer<A>, cell: u32, forest: &mut [i32]) -> Result<()> {
        tracer.model.interrupt.poll_at(cell as usize)?;
        let first = match tracer.model.is_flat() {
            true => tracer.labels.on(cell).next().map(Spot::new),
            false => {
                self.cells.get(cell as usize).and_then(|key| Self::end_state(tracer, cell, key))
            }
        };
        let Some(mut at) = first else { return Ok(()) };
        while forest[at.index as usize] == UNKNOWN {
            if tracer.is_seed(&at) {
                forest[at.index as usize] = NONE;
            } else if let Some(next) = tracer.any_descent(&at) {
                forest[std::mem::replace(&mut at, next).index as usize] = next.index as i32;
            } else {
                let is_way_out = |spot: &Spot| {
                    forest[spot.index as usize] != UNKNOWN || tracer.any_descent(spot).is_some()
                };
                for next in tracer.untangle(at, &is_way_out)? {
                    forest[std::mem::replace(&mut at, next).index as usize] = next.index as i32;
                }
            }
        }
        Ok(())
    }
}

/// Follows a way to its root, whose value it leaves all along it and returns.
#[inline(never)]
fn settle(forest: &mut [i32], mut at: i32) -> i32 {
    let mut root = at;
    while root >= 0 {
        root = forest[root as usize];
    }
    while at >= 0 {
        at = std::mem::replace(&mut forest[at as usize], root);
    }
    root
}

fn check_flows<A: Arithmetic>(model: &Model<A>) -> Result<()> {
    match () {
        () if !model.is_backward() => Err(Error::BadQuery(QueryFault::NotTowards)),
        () if model
            .has(Features::MEMORY | Features::LONE_BRIDGES | Features::STOP | Features::NO_END) =>
        {
            Err(Error::BadQuery(QueryFault::NoSingleNextMove))
        }
        () => Ok(()),
    }
}
