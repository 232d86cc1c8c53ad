//! Each rule as a successor function. A state is a cell with what the rule needs in its top bits.

use arrayvec::ArrayVec;
use pathfinding::prelude::dijkstra;

use super::level::{Level, SIDE};

const CELL_BITS: u32 = 2 * SIDE.ilog2();
/// Clockwise from the east.
const STEPS: [i32; 8] = {
    let row = SIDE as i32;
    [1, row + 1, row, row - 1, -1, -row - 1, -row, -row + 1]
};

fn pack(cell: u32, memory: u32) -> u32 {
    memory << CELL_BITS | cell
}

fn unpack(state: u32) -> (u32, u32) {
    (state & ((1 << CELL_BITS) - 1), state >> CELL_BITS)
}

/// The neighbour in one of `MOVES` directions and its cost, unless it is a wall.
fn step<const MOVES: u32>(level: &Level, cell: u32, direction: u32) -> Option<(u32, u32)> {
    let to = cell.wrapping_add_signed(STEPS[(direction % MOVES * (8 / MOVES)) as usize]);
    let cost = level.spots[to as usize].cost;
    (cost > 0).then_some((to, cost.into()))
}

fn search<const N: usize>(
    start: u32,
    is_goal: impl Fn(u32, u32) -> bool,
    successors: impl Fn(u32, u32, &mut ArrayVec<(u32, u32), N>),
) -> Option<u32> {
    let successors = |&state: &u32| {
        let ((cell, memory), mut next) = (unpack(state), ArrayVec::new());
        successors(cell, memory, &mut next);
        next
    };
    let is_goal = |&state: &u32| is_goal(unpack(state).0, unpack(state).1);
    dijkstra(&start, successors, is_goal).map(|(_, cost)| cost)
}

/// Remembers the heading, or `MOVES` for none.
pub fn turning<const MOVES: u32>(
    level: &Level,
    [start, goal]: [u32; 2],
    prices: &[u32],
) -> Option<u32> {
    search::<8>(
        pack(start, MOVES),
        |cell, _| cell == goal,
        |cell, heading, next| {
            for direction in 0..MOVES {
                let Some((to, cost)) = step::<MOVES>(level, cell, direction) else { continue };
                let is_open = |side| step::<MOVES>(level, cell, side).is_some();
                if MOVES == 8
                    && direction % 2 == 1
                    && !(is_open(direction - 1) && is_open(direction + 1))
                {
                    continue;
                }
                let apart = heading.abs_diff(direction);
                let is_free = heading == MOVES || apart == 0;
                let turn = if is_free { 0 } else { prices[apart.min(MOVES - apart) as usize - 1] };
                next.push((pack(to, direction), cost + turn));
            }
        },
    )
}

/// Remembers the heading and the length of the run.
pub fn step_by_step<const MIN: u32, const MAX: u32>(
    level: &Level,
    [start, goal]: [u32; 2],
) -> Option<u32> {
    let is_goal = |cell, memory| cell == goal && (memory == 0 || memory / 4 >= MIN);
    search::<4>(start, is_goal, |cell, memory, next| {
        let (run, heading) = (memory / 4, memory % 4);
        for direction in 0..4 {
            let run = match direction ^ heading {
                _ if run == 0 => 1,
                0 if run < MAX => run + 1,
                1 | 3 if run >= MIN => 1,
                _ => continue,
            };
            let onward = step::<4>(level, cell, direction);
            next.extend(onward.map(|(to, cost)| (pack(to, run * 4 + direction), cost)));
        }
    })
}

/// Remembers only the axis of the last run, or 2 for none.
pub fn run_by_run<const MIN: u32, const MAX: u32>(
    level: &Level,
    [start, goal]: [u32; 2],
) -> Option<u32> {
    search::<32>(
        pack(start, 2),
        |cell, _| cell == goal,
        |cell, axis, next| {
            for direction in (0..4).filter(|direction| direction % 2 != axis) {
                let (mut at, mut paid) = (cell, 0);
                for run in 1..=MAX {
                    let Some((to, cost)) = step::<4>(level, at, direction) else { break };
                    (at, paid) = (to, paid + cost);
                    next.extend((run >= MIN).then_some((pack(at, direction % 2), paid)));
                }
            }
        },
    )
}

/// Takes a whole slide at a time, and so remembers nothing.
pub fn sliding(level: &Level, [start, goal]: [u32; 2]) -> Option<u32> {
    search::<4>(
        start,
        |cell, _| cell == goal,
        |cell, _, next| {
            for direction in 0..4 {
                let Some((mut at, mut paid)) = step::<4>(level, cell, direction) else { continue };
                while level.spots[at as usize].ice
                    && let Some((to, cost)) = step::<4>(level, at, direction)
                {
                    (at, paid) = (to, paid + cost);
                }
                next.push((at, paid));
            }
        },
    )
}

/// Remembers the keys held.
pub fn unlocking(level: &Level, [start, goal]: [u32; 2]) -> Option<u32> {
    search::<4>(
        start,
        |cell, _| cell == goal,
        |cell, keys, next| {
            for (to, cost) in (0..4).filter_map(|direction| step::<4>(level, cell, direction)) {
                let spot = level.spots[to as usize];
                if u32::from(spot.door) & !keys == 0 {
                    next.push((pack(to, keys | u32::from(spot.key)), cost));
                }
            }
        },
    )
}
