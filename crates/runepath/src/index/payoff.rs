//! Whether a batch is worth preparing for.
//!
//! Preparation is allowed the work that plain searches would take. That is estimated, never timed:
//! the index and the kernels may round floats differently, and a batch must give the same digits on every run.

use super::cch::Allowance;
use super::effort::Effort;
use super::prepared::Index;
use crate::grid::Real;
use crate::model::Model;
use crate::types::{Cell, Cost, Moves, Result};

/// At most this many routes are tried, and at most one in this many.
const SAMPLES: usize = 8;

/// The work of even the shortest prepared query.
const LEAST_QUERY_WORK: f64 = 1500.0;

/// Prepares a map if its rules allow it, `pairs` pay for it, and `go_on` keeps returning true.
pub(crate) fn prepare_if_it_pays(
    model: &Model<Real>,
    pairs: &[(Cell, Cell)],
    cost: &dyn Fn(Cell, Cell) -> Result<Option<Cost>>,
    go_on: &mut dyn FnMut() -> bool,
) -> Option<Index> {
    let effort = Effort::of(model)?;
    let prepare = |work: u64, go_on: &mut dyn FnMut() -> bool| {
        Index::hierarchy(model, pairs.len() as u64, &mut || true, &mut Allowance::new(work, go_on))
            .ok()
    };
    let saving = |detour: f64, density: f64| {
        let work = |&pair: &(Cell, Cell)| {
            effort.work(effort.distance(pair), detour, density) - LEAST_QUERY_WORK
        };
        pairs.iter().map(work).sum::<f64>() as u64
    };
    // Counting subgoals takes a pass over the map, which a small batch must be spared.
    let saving = |detour: f64| match saving(detour, 1.0) > model.board.grid.len() as u64 {
        true => Some(saving(detour, effort.density().ok()?)),
        false => Some(0),
    };

    // Trying eight-move routes can cost more than preparing, so a mild detour is first taken on
    // trust. Four-move routes are quick to try, and hard to beat where they are direct.
    let hoped = if model.board.rules.moves == Moves::Four { 0 } else { saving(1.03)? };
    if let Some(index) = prepare(hoped, go_on) {
        return Some(index);
    }

    // In a maze, searches are far dearer than the distances suggest.
    let (mut walked, mut direct) = (0.0, 0.0);
    for run in pairs.chunks_exact(SAMPLES.max(pairs.len() / SAMPLES)) {
        let pair = run[run.len() / 2];
        if let Some(cost) = go_on().then(|| cost(pair.0, pair.1))?.ok()? {
            walked += effort.length(cost.as_f64());
            direct += effort.distance(pair);
        }
    }
    let sampled = (walked > direct).then(|| saving(walked / direct))??;
    (sampled / 2 > hoped).then(|| prepare(sampled, go_on))?
}
