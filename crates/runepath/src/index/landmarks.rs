//! Chooses landmarks round the edge of a map, and finds the costs to and from each.

use std::array::from_fn;

use super::effort::spread_cells;
use crate::grid::{Arithmetic, Buffer, Grid, Key, UNREACHED, collect, filled};
use crate::kernel;
use crate::model::{Features, Model};
use crate::search::labels::Labels;
use crate::search::landmarks::{Landmarks, Potentials};
use crate::search::scratch::Scratch;
use crate::search::task::Task;
use crate::types::{Cell, Result};

/// The rules under which no route gets cheaper by a new wall or a dearer cell. A wall can do away
/// with a closed side or a forced link, and with jumps few routes lead towards any landmark.
pub(super) const SUPPORTS: Features = Features::of(&[
    Features::DIAGONALS,
    Features::HEXES,
    Features::MOVE_LIST,
    Features::SLOPE_LIMITS,
    Features::COSTS,
    Features::LENGTHS,
    Features::OBLONG_CELLS,
    Features::MEAN,
    Features::SLOPES,
]);

/// Groups each way, of 16 bytes a cell. A third as many landmarks leave half as much again to search.
const MOST_GROUPS: usize = 6;
const GROUP: usize = size_of::<Potentials>() / size_of::<u16>();

/// So many cells are tried in looking for the main region of the map.
const TRIES: usize = 8;

/// `None` where they would not fit in `most_bytes`.
pub(super) fn survey<A: Arithmetic>(
    model: &Model<A>,
    most_bytes: usize,
    scratch: &mut Scratch,
) -> Result<Option<Landmarks>> {
    let grid = model.board.grid;
    let count = MOST_GROUPS.min(most_bytes / grid.len() / (2 * size_of::<Potentials>()));
    let Some(centre) = (count > 0).then(|| main_region(model, scratch)).transpose()?.flatten()
    else {
        return Ok(None);
    };
    let labels = field(model, centre, false, scratch)?;
    let rim = rim(grid, labels)?;

    // Potentials are capped, so that a few very dear cells do not make all the others coarse.
    let mut keys =
        collect((0..grid.len()).map(|cell| labels.get(cell)).filter(|&key| key != UNREACHED))?;
    let most = keys.len() * 99 / 100;
    let range = 3.0 * A::to_f64(*keys.select_nth_unstable(most).1);
    drop(keys);
    let is_rounded = !A::EXACT || range > u16::MAX.into();
    let unit = if is_rounded { range / f64::from(u16::MAX) } else { 1.0 };
    if !unit.is_normal() {
        return Ok(None);
    }

    let (mut groups, per_key) = ([Vec::new(), Vec::new()], unit.recip());
    let mut lanes = Buffer::<u16>::zeroed(GROUP * grid.len())?;
    for (way, groups) in groups.iter_mut().enumerate() {
        for first in (0..count * GROUP).step_by(GROUP) {
            for (nth, lane) in (first..).zip(lanes.chunks_exact_mut(grid.len())) {
                let share = (2 * nth + way) as f64 / (2 * count * GROUP) as f64;
                let labels = field(model, nearest(grid, &rim, share), way == 0, scratch)?;
                for (cell, potential) in lane.iter_mut().enumerate() {
                    let rounded = rounded::<A>(labels.get(cell), per_key);
                    *potential = if way == 0 { rounded } else { !rounded };
                }
            }
            let mut group = Buffer::<Potentials>::zeroed(grid.len())?;
            for (cell, potentials) in group.iter_mut().enumerate() {
                *potentials = from_fn(|lane| lanes[lane * grid.len() + cell]);
            }
            groups.push(group);
        }
    }
    // A little less, for what floats lose on the way to a potential and back.
    let unit = if is_rounded { unit * (1.0 - 1e-6) } else { unit };
    Ok(Some(Landmarks { groups, unit, is_rounded }))
}

#[inline(always)]
fn rounded<A: Arithmetic>(key: Key, per_key: f64) -> u16 {
    if key == UNREACHED { u16::MAX } else { (A::to_f64(key) * per_key) as u16 }
}

/// The costs from a cell, or to it.
fn field<'s, A: Arithmetic>(
    model: &Model<A>,
    cell: u32,
    backward: bool,
    scratch: &'s mut Scratch,
) -> Result<&'s Labels> {
    let seeds = &[cell];
    let task = Task { seeds, initial: &[], goals: &[], budget: UNREACHED, kernel: None };
    model.interrupt.poll()?;
    kernel::label(&model.searching(seeds, Features::BACKWARD.when(backward))?, &task, scratch)?;
    Ok(&scratch.labels)
}

/// A cell from which much of the ground can be reached.
fn main_region<A: Arithmetic>(model: &Model<A>, scratch: &mut Scratch) -> Result<Option<u32>> {
    let (board, mut best) = (model.board, None);
    let len = board.grid.len();
    for cell in spread_cells(board).take(TRIES) {
        let labels = field(model, cell, false, scratch)?;
        let reached = (0..len).filter(|&cell| labels.get(cell) != UNREACHED).count();
        best = best.max(Some((reached, cell)));
        if 2 * reached > board.census.ground {
            break;
        }
    }
    Ok(best.map(|(_, cell)| cell))
}

/// The first and last cell that is reached in each row and column.
fn rim(grid: Grid, labels: &Labels) -> Result<Vec<u32>> {
    let mut lines = filled((grid.width + grid.height) as usize, None)?;
    for index in (0..grid.len() as u32).filter(|&cell| labels.get(cell as usize) != UNREACHED) {
        let Cell { x, y } = grid.cell(index);
        for line in [x, grid.width + y] {
            lines[line as usize].get_or_insert([index; 2])[1] = index;
        }
    }
    collect(lines.into_iter().flatten().flatten())
}

/// The cell of the rim that is nearest to a point some share of the way round the map's edge.
fn nearest(grid: Grid, rim: &[u32], share: f64) -> u32 {
    let [width, height] = [grid.width, grid.height].map(f64::from);
    let along = share * 2.0 * (width + height);
    let side = |start: f64, length: f64| (along - start).clamp(0.0, length);
    let x = side(0.0, width) - side(width + height, width);
    let y = side(width, height) - side(2.0 * width + height, height);
    let distance = |&index: &u32| {
        let cell = grid.cell(index);
        ((f64::from(cell.x) - x).powi(2) + (f64::from(cell.y) - y).powi(2)).to_bits()
    };
    rim.iter().copied().min_by_key(distance).unwrap_or(0)
}
