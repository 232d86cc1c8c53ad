//! Whether a batch is worth preparing for.
//!
//! Preparation is allowed the work that plain searches would take. That is estimated, never timed:
//! the two ways round floats differently, and a batch must give the same digits on every run.

use super::allowance::Allowance;
use super::corners::point;
use super::{Metric, Oracle};
use crate::board::Board;
use crate::grid::Real;
use crate::model::Model;
use crate::types::{Cell, Cost, Moves, Result};

/// At most this many routes are tried, and at most one in this many.
const SAMPLES: usize = 8;

/// The work of a search for each step of detour. In a corridor it gets on by one cell at a time.
const WORK_PER_DETOUR_STEP: f64 = 60.0;

/// The work of even the shortest prepared query.
const LEAST_QUERY_WORK: f64 = 2000.0;

/// Prepares `map` if its rules allow it, `pairs` pay for it, and `go_on` keeps returning true.
pub(crate) fn prepare_if_it_pays(
    model: &Model<Real>,
    pairs: &[(Cell, Cell)],
    cost: &dyn Fn(Cell, Cell) -> Result<Option<Cost>>,
    go_on: &mut dyn FnMut() -> bool,
) -> Option<Oracle> {
    let (map, (metric, step)) = (model.board, Metric::of(model)?);
    // Trying eight-move routes can cost more than preparing, so a mild detour is first taken on
    // trust. Four-move routes are quick to try, and hard to beat where they are direct.
    let assumed_detour = if map.rules.moves == Moves::Four { 1.0 } else { 1.03 };
    let hoped = saving(map, metric, pairs, assumed_detour);
    if let Ok(oracle) = Oracle::new(model, pairs.len(), &mut Allowance::new(hoped, go_on)) {
        return Some(oracle);
    }

    // In a maze, searches are far dearer than the distances suggest.
    let (mut walked, mut direct) = (0.0, 0.0);
    for run in pairs.chunks_exact(SAMPLES.max(pairs.len() / SAMPLES)) {
        let (start, goal) = run[run.len() / 2];
        if let Some(cost) = go_on().then(|| cost(start, goal))?.ok()? {
            walked += cost.as_f64();
            direct += step.as_f64() * metric.between(point(start), point(goal));
        }
    }
    let sampled = (walked > direct).then(|| saving(map, metric, pairs, walked / direct))?;
    (sampled / 2 > hoped)
        .then(|| Oracle::new(model, pairs.len(), &mut Allowance::new(sampled, go_on)).ok())?
}

/// The work that plain searches would take beyond the least that prepared ones do, if each route is
/// `detour` times as long as on an empty map.
///
/// A search that heads for its goal covers the cells that some route of that length could pass:
/// roughly an ellipse round the two ends, of which part is walls.
fn saving(map: &Board, metric: Metric, pairs: &[(Cell, Cell)], detour: f64) -> u64 {
    // With four moves, a flood takes many cells at a time.
    let work_per_cell = if map.rules.moves == Moves::Four { 2.0 } else { 30.0 };
    let ellipse = detour * (detour * detour - 1.0).sqrt() / 2.0;
    let work = |&(start, goal): &(Cell, Cell)| {
        let direct = metric.between(point(start), point(goal));
        let cells = (ellipse * direct * direct).min(map.census.ground as f64 / 2.0);
        let detour_steps = ((detour - 1.0) * direct).min(cells);
        cells * work_per_cell + detour_steps * WORK_PER_DETOUR_STEP - LEAST_QUERY_WORK
    };
    pairs.iter().map(work).sum::<f64>() as u64
}
