//! Prepared costs, for large batches on maps where every cell costs the same and only walls matter.
//!
//! 1. [`corners`] and [`graph`] shrink the map to the cells where a shortest route can bend.
//! 2. [`dissect`] cuts that graph in two at its narrowest, again and again.
//! 3. [`tables`] holds the lengths from each cut to the cuts round it.
//! 4. [`climb`] answers a query by sweeping the tables above its two ends.
//!
//! For `n` corners with cuts of `k` nodes, preparing takes O(n log n + k³) time and
//! O(n + k² log k) memory, and a query O(k²) vector work. The cost of step 3 is known before it
//! starts, and [`payoff`] estimates what the batch would cost without it.
//!
//! Four moves are the same as eight with a diagonal of 2: where corners cannot be cut, each
//! diagonal move can be walked as two straight ones.

mod allowance;
mod climb;
mod corners;
mod dissect;
mod graph;
mod min_plus;
mod payoff;
mod tables;
#[cfg(test)]
mod tests;

use allowance::{Allowance, GaveUp};
pub(crate) use climb::Climber;
use corners::{Corners, Point};
use graph::Graph;
pub(crate) use payoff::prepare_if_it_pays;
use tables::Tables;

use crate::grid::{Arithmetic, Direction, Price, Real};
use crate::model::{Features, Model};

/// Lengths on a map without walls, in straight steps.
#[derive(Clone, Copy)]
struct Metric {
    diagonal: f64,
}

impl Metric {
    /// The metric of a map that can be prepared, and the price of its straight step.
    fn of(model: &Model<Real>) -> Option<(Self, Price)> {
        let (board, has_diagonals) = (model.board, model.has(Features::DIAGONALS));
        let diagonal = if has_diagonals {
            Real::to_f64(model.lengths[2]) / Real::to_f64(model.lengths[0])
        } else {
            2.0
        };
        let step = if board.is_whole() {
            board.costs.uniform()?
        } else {
            Real::price(model.cheapest_step(Direction(0)))
        };
        // Below 1 a zig-zag beats a straight line, and above 2 a diagonal move is no use.
        let fits = (!has_diagonals || board.rules.corners == crate::types::Corners::Never)
            && (1.0..=2.0).contains(&diagonal);
        (model.features.is_within(Features::DIAGONALS | Features::LENGTHS) && fits)
            .then_some((Self { diagonal }, step))
    }

    #[inline(always)]
    fn between(self, a: Point, b: Point) -> f64 {
        let (across, down) = ((a[0] - b[0]).abs(), (a[1] - b[1]).abs());
        f64::from((across - down).abs()) + f64::from(across.min(down)) * self.diagonal
    }
}

/// A prepared map. Threads share it, and each asks through a [`Climber`] of its own.
pub(crate) struct Oracle {
    corners: Corners,
    tables: Tables,
    metric: Metric,
    step: Price,
    is_whole: bool,
}

impl Oracle {
    /// Prepares a map, unless that and `queries` queries would take more than is allowed.
    fn new(model: &Model<Real>, queries: usize, allowance: &mut Allowance) -> Result<Self, GaveUp> {
        let (metric, step) = Metric::of(model).ok_or(GaveUp)?;
        let map = model.board;
        allowance.spend(map.grid.len() as u64 / 2)?;
        allowance.reserve::<u8>(map.grid.len())?;
        let corners = Corners::new(map)?;

        // The least that a corner was seen to add to the preparation, and to each query.
        let (count, queries) = (corners.count(), queries as u64);
        allowance.foresee((count as u64).saturating_mul(700 + queries / 8))?;
        allowance.reserve::<[u8; 128]>(count)?;

        let graph = Graph::new(&corners, allowance)?;
        let dissection = dissect::dissect(&graph, allowance)?;
        let tables = Tables::new(&graph, &dissection, metric, queries, allowance)?;
        Ok(Self { corners, tables, metric, step, is_whole: map.is_whole() })
    }

    pub(crate) fn climber(&self) -> Climber<'_> {
        Climber::new(self)
    }
}
