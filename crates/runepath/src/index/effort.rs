//! Estimates of the work that plain searches over equal ground take, in about nanoseconds.

use crate::board::Board;
use crate::grid::{Arithmetic, Direction, UNREACHED};
use crate::kernel;
use crate::model::Model;
use crate::model::subgoals::{EqualSteps, Geometry, Metric};
use crate::search::scratch::Scratch;
use crate::search::task::Task;
use crate::types::{Cell, Result};

/// For each subgoal that a search covers, counted once for each of its cones.
const WORK_PER_SUBGOAL: f64 = 40.0;

/// The same along a detour. In a corridor a search gets on by one subgoal at a time.
const WORK_PER_DETOUR_SUBGOAL: f64 = 1000.0;

/// What a query on large tables takes for each step between its ends.
const LARGE_QUERY_WORK_PER_STEP: f64 = 100.0;

/// So many routes tell whether a map needs large tables.
const SAMPLES: usize = 12;

pub(super) struct Effort<'m, A> {
    model: &'m Model<'m, A>,
    layout: EqualSteps,
    metric: Metric<u64>,
}

impl<'m, A: Arithmetic> Effort<'m, A> {
    pub fn of(model: &'m Model<'m, A>) -> Option<Self> {
        let layout = EqualSteps::of(model)?;
        Some(Self { model, layout, metric: Metric::new(layout.geometry, layout.diagonal) })
    }

    /// In straight steps, on an empty map.
    pub fn distance(&self, (start, goal): (Cell, Cell)) -> f64 {
        let [from, to] = [start, goal].map(|end| self.layout.frame.point(end));
        self.metric.between(from, to) as f64 / self.metric.unit() as f64
    }

    /// Of a route of this cost, in straight steps.
    pub fn length(&self, cost: f64) -> f64 {
        cost / A::to_f64(self.model.cheapest_step(Direction(0)))
    }

    /// Subgoals to a cell of ground.
    pub fn density(&self) -> Result<f64> {
        let board = self.model.board;
        Ok(self.model.views.subgoals(board, self.layout)?.count() as f64
            / board.census.ground as f64)
    }

    /// Of finding a route that is `detour` times its `distance`. A search that heads for its goal
    /// covers the cells that some route so long could pass: roughly an ellipse round the two ends.
    pub fn work(&self, distance: f64, detour: f64, density: f64) -> f64 {
        // Where subgoals are dense, searches go by cells, and with four moves by many at a time.
        let by_cells = if self.layout.geometry == Geometry::Four { 4.0 } else { 30.0 };
        let per_cell = (density * WORK_PER_SUBGOAL).min(by_cells);
        let per_step = (density * WORK_PER_DETOUR_SUBGOAL).min(60.0);
        let ellipse = detour * (detour * detour - 1.0).sqrt() / 2.0;
        let cells =
            (ellipse * distance * distance).min(self.model.board.census.ground as f64 / 2.0);
        cells * per_cell + ((detour - 1.0) * distance).min(cells) * per_step
    }
}

/// Whether routes across the map take longer to search for than to read off large tables. Among
/// lone walls they are nearly direct, and do not.
pub(super) fn are_searches_dear<A: Arithmetic>(
    model: &Model<A>,
    scratch: &mut Scratch,
) -> Result<bool> {
    let Some(effort) = Effort::of(model) else { return Ok(false) };
    let (grid, density, mut gain) = (model.board.grid, effort.density()?, 0.0);
    for (start, goal) in
        spread_cells(model.board).zip(spread_cells(model.board).skip(1)).take(SAMPLES)
    {
        let task =
            Task { seeds: &[start], initial: &[], goals: &[goal], budget: UNREACHED, kernel: None };
        let Some(key) = kernel::cost(model, &task, 1, scratch)? else { continue };
        let distance = effort.distance((grid.cell(start), grid.cell(goal)));
        let detour = (effort.length(A::to_f64(key)) / distance).max(1.0);
        gain += effort.work(distance, detour, density) - distance * LARGE_QUERY_WORK_PER_STEP;
    }
    Ok(gain > 0.0)
}

/// Ground cells all over the map, without end unless there are none.
pub(super) fn spread_cells(board: &Board) -> impl Iterator<Item = u32> {
    let (grid, len) = (board.grid, board.grid.len() as u32);
    (1..).map_while(move |nth: u32| {
        // Multiples of these two irrational numbers cover a square evenly.
        let share = |factor: u32, side: u32| {
            ((u64::from(nth.wrapping_mul(factor)) * u64::from(side)) >> 32) as u32
        };
        let first = share(0x91e1_0da5, grid.height) * grid.width + share(0xc13f_a9a9, grid.width);
        (first..len).chain(0..first).find(|&cell| board.is_ground(cell))
    })
}
