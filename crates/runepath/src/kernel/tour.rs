//! Finds the waypoints of a map with keys, and the fields towards them.

use super::flat;
use crate::grid::{Arithmetic, Grow, Mask, UNREACHED, collect};
use crate::model::{Features, Mark, Model};
use crate::search::labels::Snapshot;
use crate::search::scratch::Scratch;
use crate::search::task::Task;
use crate::search::waypoints::{MOST_WAYPOINTS, Waypoint, Waypoints};
use crate::types::Result;

/// A search may expand one state for so many cells of the waypoints' fields.
const CELLS_PER_STATE: usize = 48;
/// A field's search is the less likely to need tours, as doors often leave few sets of keys.
const FIELD_PATIENCE: usize = 2;
/// The waypoints' fields may have so many cells in all.
const MOST_FIELD_CELLS: usize = 1 << 27;

/// How many states a search should expand before it asks for a tour: one for a route, and for a field
/// one to each door.
pub(super) fn patience<A: Arithmetic>(model: &Model<A>, task: &Task) -> usize {
    let (board, census) = (model.board, &model.board.census);
    if !model.has(Features::KEYS) {
        return usize::MAX;
    }
    let fewest = (census.keys.iter().sum::<u32>() + census.door_keys().count_ones()) as usize;
    let is_collecting = model.memory.wanted_keys != 0;
    let (tours, is_possible) = match task.goals {
        [] => {
            // Only its cost may matter about the way to a door, and its labels must be enough to
            // trace it, which through a hub they are not.
            let unfit = (Features::MEMORY - Features::KEYS)
                | Features::PORTALS
                | Features::NO_END
                | Features::BACKWARD;
            let doors = census.doors.iter().sum::<u32>() as usize;
            (doors * FIELD_PATIENCE, !model.has(unfit) && !is_collecting && doors <= MOST_WAYPOINTS)
        }
        _ => (1, true),
    };
    let is_possible = is_possible
        && flat::serves(&model.relaxed_reverse(model.overlay))
        && (fewest <= most_waypoints(model) || is_collecting);
    let each = fewest.saturating_mul(board.grid.len() / CELLS_PER_STATE);
    if is_possible { tours.saturating_mul(each) } else { usize::MAX }
}

fn most_waypoints<A>(model: &Model<A>) -> usize {
    MOST_WAYPOINTS.min(MOST_FIELD_CELLS / model.board.grid.len())
}

/// Where there are too many doors, it takes them to be open.
/// `None` where there can be no tour, and the scratch is then as it was.
pub(super) fn plan<A: Arithmetic>(
    model: &Model<A>,
    task: &Task,
    scratch: &mut Scratch,
) -> Result<Option<Waypoints>> {
    let (board, locks, most) = (model.board, &model.board.locks, most_waypoints(model));
    // A forced link gives its key to a walker who never stands there, which no field can show.
    let gives_key = |end| board.grid.index(end).is_ok_and(|cell| locks.key_bit(cell) != 0);
    let key_cells = locks.keys.cells_among(1..=u16::MAX)?;
    let key_cells = key_cells.ones().map(|cell| cell as u32).filter(|&cell| !board.is_wall(cell));
    let mut places: Vec<_> = key_cells.take(most + 1).map(|cell| vec![cell]).collect();
    if places.len() > most
        || board
            .links
            .iter()
            .any(|link| link.forced && (gives_key(link.from) || gives_key(link.to)))
    {
        return Ok(None);
    }
    let gates = gates(model, most - places.len())?;
    if gates.is_none() && model.memory.wanted_keys == 0 {
        return Ok(None);
    }
    let door_of = |cell, are_shut: bool| if are_shut { locks.door_bit(cell) } else { 0 };
    let are_shut = gates.is_some();
    places.extend(gates.into_iter().flatten());

    let mut field_to = |seeds: &[u32]| -> Result<Snapshot> {
        let mut overlay = model.overlay.try_clone()?;
        let is_shut =
            |cell: &&u32| door_of(**cell, are_shut) != 0 && seeds.binary_search(cell).is_err();
        places
            .iter()
            .flatten()
            .filter(is_shut)
            .try_for_each(|&door| overlay.mark(door, Mark::Avoid))?;
        let task = Task { seeds, initial: &[], goals: &[], budget: UNREACHED, kernel: None };
        flat::search(&model.relaxed_reverse(&overlay), &task, scratch)?;
        scratch.labels.snapshot(UNREACHED)
    };
    let fields = places.iter().map(|cells| field_to(cells)).collect::<Result<Vec<_>>>()?;
    // A goal that is a door is reached as a waypoint, and so only with its key.
    let needs_no_key =
        |goal: &u32| door_of(*goal, are_shut) == 0 || task.initial_of(*goal).is_some();
    let to_goals = field_to(&collect(task.goals.iter().copied().filter(needs_no_key))?)?;
    let waypoint = |(cells, field): (Vec<u32>, _)| Waypoint {
        key: locks.key_bit(cells[0]),
        door: door_of(cells[0], are_shut),
        has_goal: cells.iter().any(|cell| task.goals.binary_search(cell).is_ok()),
        cells,
        field,
    };
    let waypoints = places.into_iter().zip(fields).map(waypoint).collect();
    let missing = |&cell: &u32| (cell, model.memory.keys.get(model.start(cell).memory) as u16);
    let starts = collect(task.seeds.iter().map(missing))?;
    Waypoints::new::<A>(waypoints, to_goals, &starts, model.memory.wanted_keys).map(Some)
}

/// The groups of touching doors that one key opens, each sorted, but for those that hold a key
/// themselves. `None` if there are more than `most`.
fn gates<A>(model: &Model<A>, most: usize) -> Result<Option<Vec<Vec<u32>>>> {
    let (board, locks) = (model.board, &model.board.locks);
    let (mut gates, mut seen) = (Vec::new(), Mask::new(board.grid.len())?);
    let door_on = |cell| {
        if board.is_wall(cell) || locks.key_bit(cell) != 0 { 0 } else { locks.door_bit(cell) }
    };
    for first in locks.door_cells.ones() {
        let door = door_on(first as u32);
        if door == 0 || seen.get(first) {
            continue;
        }
        if gates.len() == most {
            return Ok(None);
        }
        let (mut gate, mut spread) = (collect([first as u32])?, 0);
        seen.set(first, true);
        while let Some(&cell) = gate.get(spread) {
            for (_, next) in board.lattice.neighbors(board.grid.cell(cell), false) {
                if door_on(next) == door && !seen.get(next as usize) {
                    seen.set(next as usize, true);
                    gate.try_push(next)?;
                }
            }
            spread += 1;
        }
        gate.sort_unstable();
        gates.push(gate);
    }
    Ok(Some(gates))
}
