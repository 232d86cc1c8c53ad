//! The leg kernel: Dijkstra's search over the places where the walker has a choice.
//!
//! It serves routes on ice, and routes with limits on runs. On ice a label is that of a walker at
//! rest on a cell. With runs it is that of a *departure*: a walker who has paid for the turn to a
//! heading, and is about to begin a run.

mod search;
mod trace;

pub(super) use search::search;
pub(super) use trace::route;

use crate::grid::{Arithmetic, Direction};
use crate::model::{Features, Model};
use crate::search::task::Task;
use crate::types::MAX_CELLS;

/// These need nothing but the plane of exits and the layer of costs.
const PLAIN: Features = Features::of(&[
    Features::DIAGONALS,
    Features::HEXES,
    Features::CLOSED_SIDES,
    Features::SLOPE_LIMITS,
    Features::COSTS,
    Features::TURNS,
    Features::RUNS,
    Features::ICE,
    Features::NO_END,
]);

pub(super) const SUPPORTS: Features = Features::of(&[
    PLAIN,
    Features::LENGTHS,
    Features::OBLONG_CELLS,
    Features::MEAN,
    Features::SLOPES,
    Features::COLORS,
    Features::COLOR_TABLE,
    Features::AVOID,
    Features::EXTRA,
]);

/// Ice must be the only thing to remember, or else absent. And every step must show in the labels,
/// so that the tracer cannot go round in a circle.
pub(super) fn fits<A: Arithmetic>(model: &Model<A>, task: &Task) -> bool {
    let labels = model.board.grid.len().saturating_mul(Slots::of(model).0);
    let steps = labels as f64 * f64::from(*model.leg_lengths().end());
    let lost_in_rounding =
        || if A::EXACT { 0.0 } else { model.dearest_step() * steps * f64::EPSILON };
    let shows = |d| A::to_f64(model.cheapest_step(Direction(d))) > lost_in_rounding();
    let has_one_kind = match model.has(Features::ICE) {
        true => !model.has(Features::TURNS | Features::RUNS),
        false => model.has(Features::RUNS),
    };
    has_one_kind
        && !task.goals.is_empty()
        && labels <= MAX_CELLS
        && [0, 1, 4].into_iter().all(shows)
}

/// How many labels a cell has. Slot 0 is for a walker at rest, and with runs only a start or a goal
/// has one there. The others are the departures, by heading.
#[derive(Clone, Copy)]
struct Slots(usize);

impl Slots {
    fn of<A: Arithmetic>(model: &Model<A>) -> Self {
        Self(1 + if model.has(Features::RUNS) { headings(model).len() } else { 0 })
    }

    #[inline(always)]
    fn index(self, cell: u32, slot: u8) -> usize {
        cell as usize * self.0 + usize::from(slot)
    }
}

#[inline(always)]
fn headings<A>(model: &Model<A>) -> std::ops::Range<u8> {
    1..model.board.lattice.last_heading() as u8 + 1
}
