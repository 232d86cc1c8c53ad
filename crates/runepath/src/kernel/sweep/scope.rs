//! Which queries the sweep can serve, and which it is the fastest for.

use super::edge_costs::{MOST_PAIRS, PAIR};
use super::lanes::{Lane, TALLEST};
use crate::grid::{Arithmetic, UNREACHED};
use crate::model::{Features, Model};
use crate::search::bounds::Bounds;
use crate::search::bucket_width::typical_cost;
use crate::search::heuristic::Distance;
use crate::search::task::Task;

/// A search that reaches fewer cells across than this is over sooner in the cell kernel.
const WORTHWHILE_REACH: f64 = 24.0;

/// With jumps any denser, a search is mostly small islands, which waste their patches.
const CELLS_PER_JUMP: usize = 512;

pub(in crate::kernel) const SUPPORTS: Features = Features::of(&[
    Features::DIAGONALS,
    Features::HEXES,
    Features::MOVE_LIST,
    Features::WRAP,
    Features::CLOSED_SIDES,
    Features::SLOPE_LIMITS,
    Features::LONE_BRIDGES,
    Features::COSTS,
    Features::LENGTHS,
    Features::OBLONG_CELLS,
    Features::MEAN,
    Features::SLOPES,
    Features::COLORS,
    Features::COLOR_TABLE,
    Features::BRIDGES,
    Features::JUMPS,
    Features::PRICED_LINKS,
    Features::FORCED_LINKS,
    Features::AVOID,
    Features::STOP,
    Features::NO_END,
    Features::EXTRA,
    Features::INITIAL,
    Features::BACKWARD,
]);

/// Whether lanes can hold the numbers. A route has fewer than 2^28 moves, so with these no total
/// leaves its range.
pub(in crate::kernel) fn fits<A: Arithmetic>(model: &Model<A>, task: &Task) -> bool {
    let (colors, most) =
        (&model.board.colors, if A::EXACT { u32::DEAREST_STEP } else { f64::DEAREST_STEP });
    let most_initial = A::near(if A::EXACT { (1u64 << 61) as f64 } else { most });
    model.dearest_step() < most
        && (!model.has(Features::COLORS)
            || (colors.count() < PAIR.into() && colors.pairs.len() <= MOST_PAIRS))
        && (!model.has(Features::SLOPES) || model.board.heights.relief().extreme < TALLEST)
        && task.initial.iter().all(|&key| key < most_initial)
}

/// How much dearer a step could be before the sweep needed wider, and so slower, lanes.
pub(in crate::kernel) fn spare_cost<A: Arithmetic>(model: &Model<A>) -> f64 {
    if has_narrow_lanes(model) {
        u16::DEAREST_STEP - 1.0 - model.dearest_step()
    } else {
        f64::INFINITY
    }
}

pub(super) fn has_narrow_lanes<A: Arithmetic>(model: &Model<A>) -> bool {
    A::EXACT && model.dearest_step() < u16::DEAREST_STEP
}

pub(in crate::kernel) fn pays<A: Arithmetic>(model: &Model<A>, task: &Task) -> bool {
    is_wide(model, task)
        && (!model.has(Features::DIAGONALS | Features::HEXES) || pays_with_diagonals(model, task))
}

/// Whether the search is likely to be wide enough to fill patches.
pub(in crate::kernel) fn is_wide<A: Arithmetic>(model: &Model<A>, task: &Task) -> bool {
    let (board, goals) = (model.board, Bounds::of(&model.board.lattice, task.goals));
    let is_far =
        |&seed: &u32| goals.gaps(seed).into_iter().any(|gap| f64::from(gap) >= WORTHWHILE_REACH);
    let jumps = board.portals.count + 2 * board.links.iter().len();
    (task.goals.is_empty() || task.seeds.iter().all(is_far))
        && (task.budget == UNREACHED
            || A::to_f64(task.budget) >= WORTHWHILE_REACH * typical_cost(model))
        && jumps <= board.grid.len() / CELLS_PER_JUMP
        && model.dearest_step() > 0.0
        && board.grid.width.min(board.grid.height) >= 8
}

/// Eight costs to a cell make a visit dear, above all in floats.
fn pays_with_diagonals<A: Arithmetic>(model: &Model<A>, task: &Task) -> bool {
    let board = model.board;
    let is_guided =
        !task.goals.is_empty() && !model.has(Features::JUMPS) && Distance::is_strong(model);
    match A::EXACT {
        // Over equal cells, the cell kernel can dive.
        true => {
            !is_guided
                || model
                    .has(Features::COSTS | Features::COLORS | Features::BRIDGES | Features::SLOPES)
        }
        false => {
            !is_guided && (board.census.ground + board.census.blanks) * 5 >= board.grid.len() * 4
        }
    }
}
