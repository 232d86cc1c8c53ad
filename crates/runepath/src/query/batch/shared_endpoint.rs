//! Queries that share a start or a goal, which one field can answer.

use rustc_hash::FxHashMap;

use crate::grid::{Grow, Real, collect, reserve_entry};
use crate::model::Features;
use crate::query::builder::Query;
use crate::types::{Cell, Cost, Error, Result};

/// A field reaches this much further than the route to the farthest cell, for the nearer ones that
/// are dearer.
const MARGIN: f64 = 1.25;

/// After this many cells in a row without a route, the rest are likely cut off too, and a whole
/// field shows that sooner than a search for each.
const MOST_MISSES: usize = 4;

pub(super) struct SharedEndpoint {
    /// The cell that they share.
    hub: Cell,
    /// Whether that is their start.
    is_outward: bool,
    /// The queries without an answer, nearest first: each one's position, and its other cell.
    open: Vec<(usize, Cell)>,
    /// How many searches a field costs as much as.
    searches: usize,
    pub answers: Vec<(usize, Option<Cost>)>,
}

/// The groups among some queries that are worth a field: by start, and of the rest by goal.
/// Stops at `most` of them.
pub(super) fn groups(
    query: &Query,
    pairs: &[(Cell, Cell)],
    most: usize,
) -> Result<Vec<SharedEndpoint>> {
    let (searches, mut is_free) = query.with_model::<Real, _>(|model| {
        let is_enterable =
            |goal| model.board.grid.index(goal).is_ok_and(|goal| model.exits.is_enterable(goal));
        let is_free = collect(pairs.iter().map(|&(_, goal)| is_enterable(goal) && !query.closest))?;
        Ok((searches_per_field(model.features), is_free))
    })?;
    let mut groups = Vec::new();
    for is_outward in [true, false] {
        let ends = pairs
            .iter()
            .map(|&(start, goal)| if is_outward { (start, goal) } else { (goal, start) });
        let mut counts = FxHashMap::<Cell, usize>::default();
        for (hub, _) in ends.clone() {
            *reserve_entry(&mut counts)?.entry(hub).or_default() += 1;
        }
        counts.retain(|_, count| *count >= searches);

        let mut by_hub = FxHashMap::<Cell, Vec<_>>::default();
        for (at, (hub, other)) in
            ends.enumerate().filter(|&(at, (hub, _))| is_free[at] && counts.contains_key(&hub))
        {
            reserve_entry(&mut by_hub)?.entry(hub).or_default().try_push((at, other))?;
        }
        for (hub, mut open) in by_hub {
            open.sort_unstable_by_key(|&(at, other)| (area(hub, other), at));
            let group = SharedEndpoint { hub, is_outward, open, searches, answers: Vec::new() };
            if group.farthest_worthwhile().is_some() {
                group.open.iter().for_each(|&(at, _)| is_free[at] = false);
                groups.try_push(group)?;
            }
            if groups.len() == most {
                return Ok(groups);
            }
        }
    }
    Ok(groups)
}

impl SharedEndpoint {
    /// Answers as many as fields pay for, and returns how many that is.
    pub fn solve(&mut self, query: &Query) -> Result<usize> {
        self.answers.make_room(self.open.len())?;
        let mut misses = 0;
        while let Some(farthest) = self.farthest_worthwhile() {
            let (at, other) = self.open.remove(farthest);
            let (start, goal) = if self.is_outward { (self.hub, other) } else { (other, self.hub) };
            let cost = query.clone().from(start).to(goal).cost()?;
            self.answers.push((at, cost));
            misses = if cost.is_some() { 0 } else { misses + 1 };
            if cost.is_none() && misses < MOST_MISSES {
                continue;
            }
            let budget = cost.map_or(f64::INFINITY, |cost| cost.as_f64() * MARGIN);
            let query = query
                .clone()
                .budget(query.options.budget.map_or(budget.into(), |most| most.min(budget.into())));
            let query = if self.is_outward { query.from(self.hub) } else { query.to(self.hub) };
            let field = match query.field() {
                // The field went further than any of the queries may have to.
                Err(
                    Error::Overflow
                    | Error::OutOfMemory { .. }
                    | Error::TooManyStates
                    | Error::KernelUnfit(_),
                ) => break,
                field => field?,
            };
            self.open.retain(|&(at, other)| {
                let found = field.get(other);
                let is_settled = found.is_some() || cost.is_none();
                self.answers.extend(is_settled.then_some((at, found)));
                !is_settled
            });
        }
        Ok(self.answers.len())
    }

    /// The last open query up to which a field is less work than a search for each.
    fn farthest_worthwhile(&self) -> Option<usize> {
        let (searches, mut total, mut farthest) = (self.searches as u128, 0, None);
        for (position, &(_, other)) in self.open.iter().enumerate() {
            total += area(self.hub, other);
            if total >= searches * area(self.hub, other) {
                farthest = Some(position);
            }
        }
        farthest
    }
}

/// How many routes to its rim a field costs as much as. Over equal steps or many states,
/// a route gains most by being guided.
fn searches_per_field(features: Features) -> usize {
    let varied =
        Features::COSTS | Features::SLOPES | Features::COLORS | Features::BRIDGES | Features::JUMPS;
    match () {
        // A field goes through every count of charges and set of keys, and a route only through a few.
        () if features.has(Features::CHARGES | Features::KEYS) => 512,
        () if features.has(Features::MEMORY) || !features.has(varied) => 32,
        () => 8,
    }
}

/// What the work of a search between two cells grows with.
fn area(a: Cell, b: Cell) -> u128 {
    u128::from(a.x.abs_diff(b.x) + a.y.abs_diff(b.y) + 1).pow(2)
}
