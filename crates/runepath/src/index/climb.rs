//! One query: both ends climb through the fronts above them, and meet.
//!
//! Some shortest route rises in rank from each end to its highest node, by entries of the tables.
//! All the nodes that can be reached by rising lie in the fronts above, so there is no queue: the
//! fronts are swept in order, a row at a time.
//!
//! A row is skipped when even a clear way on from its node could not beat the best route known. But
//! none is known until the ends meet, near the top. So where the tables are big, a scouting climb
//! that follows only the most promising rows first finds a good route to beat.

use fearless_simd::{Simd, dispatch};

use super::Oracle;
use super::corners::{Point, point};
use super::min_plus::{LANES, Lanes, UNREACHED, least_sum, lesser, relax};
use super::tables::Front;
use crate::grid::{Arithmetic, Price, with_arithmetic};
use crate::{Cell, Cost, Result};

/// Scouting pays once the tables above the two ends hold about this many vectors.
const SCOUT_ABOVE: usize = 40_000;

/// How much less promising than the best a row that the scout follows may be, in steps. On random
/// obstacles a wider beam cost more than its better bound saved.
const SCOUT_SLACK: f64 = 0.5;

/// One thread's working memory for the queries on an [`Oracle`].
pub(crate) struct Climber<'a> {
    oracle: &'a Oracle,
    /// The two ends of the query in hand.
    ends: [Point; 2],
    /// The nodes in sight of each end, and how far they are.
    seeds: [Vec<(u32, f64)>; 2],
    /// From each end to each node. All infinite between climbs.
    lengths: [Vec<f64>; 2],
    /// The fronts above either end.
    above: Vec<u32>,
    is_above: Vec<bool>,
    /// From one end to the columns of the front in hand.
    columns: Vec<Lanes>,
    /// From the own nodes of that front to the other end, were there no walls.
    remaining: Vec<f64>,
}

impl<'a> Climber<'a> {
    pub(super) fn new(oracle: &'a Oracle) -> Self {
        let tables = &oracle.tables;
        Self {
            oracle,
            ends: Default::default(),
            seeds: Default::default(),
            lengths: [(); 2].map(|()| vec![f64::INFINITY; tables.points.len()]),
            above: Vec::new(),
            is_above: vec![false; tables.fronts.len()],
            columns: Vec::new(),
            remaining: Vec::new(),
        }
    }

    /// As [`Map::cost`](crate::Map::cost), for a start on ground and a goal inside the map.
    pub(crate) fn cost(&mut self, start: Cell, goal: Cell) -> Result<Option<Cost>> {
        let Some(length) = self.length(point(start), point(goal)) else { return Ok(None) };
        // On a whole map, lengths are whole and far below 2^53, so no sum has been rounded.
        with_arithmetic!(self.oracle.is_whole, A => {
            A::cost(A::multiply(A::key(self.oracle.step), A::key(Price::of(length.into())))).map(Some)
        })
    }

    /// The length of a shortest route, in straight steps.
    fn length(&mut self, from: Point, to: Point) -> Option<f64> {
        let Oracle { corners, metric, tables, .. } = self.oracle;
        self.ends = [from, to];
        if !corners.is_ground(to) {
            return None;
        }
        // If no shortest route touches a corner, then nothing stands in the way of any of them.
        if corners.is_clear_between(from, to) {
            return Some(metric.between(from, to));
        }
        for (seeds, end) in self.seeds.iter_mut().zip(self.ends) {
            seeds.clear();
            let mut seed = |corner: u32, at| {
                seeds.push((tables.rank_of_corner[corner as usize], metric.between(end, at)));
            };
            if let Some(corner) = corners.number(end) {
                seed(corner, end);
            } else {
                corners.in_sight(end, -1, &mut seed);
                corners.in_sight(end, 1, &mut seed);
            }
        }
        let scouts = self.find_fronts_above() > SCOUT_ABOVE;
        let best = dispatch!(crate::grid::simd::level(), simd => {
            let bound = if scouts { self.climb(simd, f64::INFINITY, SCOUT_SLACK) } else { f64::INFINITY };
            self.climb(simd, bound, f64::INFINITY)
        });
        best.is_finite().then_some(best)
    }

    /// Lists the fronts above the seeds, lowest first, and returns the size of their tables.
    fn find_fronts_above(&mut self) -> usize {
        let tables = &self.oracle.tables;
        for front in self.above.drain(..) {
            self.is_above[front as usize] = false;
        }
        let mut size = 0;
        for &(rank, _) in self.seeds.iter().flatten() {
            let mut next = Some(tables.front_of[rank as usize]);
            while let Some(index) = next.filter(|&index| !self.is_above[index as usize]) {
                let front = &tables.fronts[index as usize];
                self.is_above[index as usize] = true;
                self.above.push(index);
                size += front.ranks().len() * front.vectors();
                next = front.parent;
            }
        }
        self.above.sort_unstable();
        size
    }

    /// The length of the best route below `best`, or else `best`. In each front it follows only
    /// the rows whose promise is within `slack` of the best one's.
    #[inline(always)]
    fn climb<S: Simd>(&mut self, simd: S, mut best: f64, slack: f64) -> f64 {
        for (seeds, lengths) in self.seeds.iter().zip(&mut self.lengths) {
            for &(rank, length) in seeds {
                lengths[rank as usize] = length;
            }
        }
        for index in 0..self.above.len() {
            let front = &self.oracle.tables.fronts[self.above[index] as usize];
            best = lesser(best, self.meeting(simd, front));
            for side in 0..2 {
                self.sweep(simd, front, side, best, slack);
            }
            best = lesser(best, self.meeting(simd, front));
            for lengths in &mut self.lengths {
                lengths[front.ranks()].fill(f64::INFINITY);
            }
        }
        best
    }

    /// The best route through one of a front's own nodes.
    #[inline(always)]
    fn meeting<S: Simd>(&self, simd: S, front: &Front) -> f64 {
        let [from, to] = &self.lengths;
        least_sum(simd, &from[front.ranks()], &to[front.ranks()])
    }

    /// Carries one end's lengths through a front's own nodes and on to its rim.
    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, front: &Front, side: usize, best: f64, slack: f64) {
        let Oracle { tables, metric, .. } = self.oracle;
        let own = &mut self.lengths[side][front.ranks()];
        if own.iter().all(|&length| length >= best) {
            return;
        }
        let other_end = self.ends[1 - side];
        self.remaining.clear();
        self.remaining
            .extend(tables.points[front.ranks()].iter().map(|&at| metric.between(at, other_end)));
        let promise = least_sum(simd, own, &self.remaining);
        if promise >= best {
            return;
        }
        let limit = lesser(best, promise + slack);

        self.columns.clear();
        self.columns.resize(front.vectors(), UNREACHED);
        self.columns.as_flattened_mut()[..own.len()].copy_from_slice(own);
        let mut table = tables.table(front);
        for (index, remaining) in self.remaining.iter().enumerate() {
            let via = self.columns.as_flattened()[index];
            let later = &mut self.columns[index / LANES..];
            let row;
            (row, table) = table.split_at(later.len());
            if via + remaining < limit {
                relax(simd, later, via, row);
            }
        }

        let (here, onward) = self.columns.as_flattened().split_at(own.len());
        own.copy_from_slice(here);
        for (&rank, &via) in tables.rim(front).iter().zip(onward) {
            let length = &mut self.lengths[side][rank as usize];
            *length = lesser(*length, via);
        }
    }
}
