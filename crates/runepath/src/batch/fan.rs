//! Queries that share a start or a goal, which one field can answer.

use rustc_hash::FxHashMap;

use crate::{Cell, Cost, Error, Map, Result};

/// A field reaches this much further than the route to the farthest cell, for the nearer ones that
/// are dearer.
const MARGIN: f64 = 1.25;

/// After this many cells in a row without a route, the rest are likely cut off too, and a whole
/// field shows that sooner than a search for each.
const MOST_MISSES: usize = 4;

pub(super) struct Fan {
    /// The cell that they share.
    hub: Cell,
    /// Whether that is their start.
    is_outward: bool,
    /// The queries without an answer, nearest first: each one's position, and its other cell.
    open: Vec<(usize, Cell)>,
    pub answers: Vec<(usize, Option<Cost>)>,
}

/// The fans among some queries that are worth a field: by start, and of the rest by goal.
/// Stops at `most` of them.
pub(super) fn fans(map: &Map, pairs: &[(Cell, Cell)], most: usize) -> Vec<Fan> {
    let is_enterable = |goal| map.grid.index(goal).is_ok_and(|goal| map.is_enterable(goal));
    let mut is_free: Vec<bool> = pairs.iter().map(|&(_, goal)| is_enterable(goal)).collect();
    let mut fans = Vec::new();
    for is_outward in [true, false] {
        let ends = pairs
            .iter()
            .map(|&(start, goal)| if is_outward { (start, goal) } else { (goal, start) });
        let mut counts = FxHashMap::<Cell, usize>::default();
        ends.clone().for_each(|(hub, _)| *counts.entry(hub).or_default() += 1);
        counts.retain(|_, count| *count >= searches_per_field(map));

        let mut groups = FxHashMap::<Cell, Vec<_>>::default();
        for (at, (hub, other)) in
            ends.enumerate().filter(|&(at, (hub, _))| is_free[at] && counts.contains_key(&hub))
        {
            groups.entry(hub).or_default().push((at, other));
        }
        for (hub, mut open) in groups {
            open.sort_unstable_by_key(|&(at, other)| (area(hub, other), at));
            let fan = Fan { hub, is_outward, open, answers: Vec::new() };
            if fan.farthest_worthwhile(map).is_some() {
                fan.open.iter().for_each(|&(at, _)| is_free[at] = false);
                fans.push(fan);
            }
            if fans.len() == most {
                return fans;
            }
        }
    }
    fans
}

impl Fan {
    /// Answers as many as fields pay for, and returns how many that is.
    pub fn solve(&mut self, map: &Map) -> Result<usize> {
        let mut misses = 0;
        while let Some(farthest) = self.farthest_worthwhile(map) {
            let (at, other) = self.open.remove(farthest);
            let cost = if self.is_outward {
                map.cost(self.hub, other)
            } else {
                map.cost(other, self.hub)
            }?;
            self.answers.push((at, cost));
            misses = if cost.is_some() { 0 } else { misses + 1 };
            if cost.is_none() && misses < MOST_MISSES {
                continue;
            }
            let budget = cost.map_or(f64::INFINITY, |cost| cost.as_f64() * MARGIN);
            let query = map.query().budget(budget);
            let query = if self.is_outward { query.from(self.hub) } else { query.to(self.hub) };
            let field = match query.field() {
                // The field went further than any of the queries may have to.
                Err(Error::Overflow | Error::OutOfMemory { .. }) => break,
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
    fn farthest_worthwhile(&self, map: &Map) -> Option<usize> {
        let (searches, mut total, mut farthest) = (searches_per_field(map) as u128, 0, None);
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
fn searches_per_field(map: &Map) -> usize {
    let is_guided = map.equal_steps().is_some() && !map.has_jumps();
    // A field goes through every count of charges, and a route only through those that it needs.
    map.shape.tiers() * if is_guided || !map.shape.is_flat() { 32 } else { 8 }
}

/// What the work of a search between two cells grows with.
fn area(a: Cell, b: Cell) -> u128 {
    u128::from(a.x.abs_diff(b.x) + a.y.abs_diff(b.y) + 1).pow(2)
}
