//! Which input each round of a stress test gets.
//!
//! Rounds go in laps. A lap climbs through many tiny boards, where most mistakes show and runs
//! are cheap, and ends on a balanced set that reaches full size. So a mistake that needs a large
//! board is met early too, not only after all the small ones.

use crate::generate::{Generator, Planned};

const LAP: usize = 200;

/// By how much the side exceeds the smallest possible, as a lap goes on.
const CLIMB: [usize; 20] = [0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 5, 5, 6, 7, 9, 13, 20];

pub(super) fn plan(generator: &Generator, round: usize, rounds: usize) -> Planned<'_> {
    let lap = rounds.min(LAP);
    let from_set = (lap / 4).min(generator.full_set());
    let (position, climbing) = (round % lap, lap - from_set);
    if position < climbing {
        let growth = CLIMB[position * CLIMB.len() / climbing];
        return generator.sample(round, generator.statement.definition.smallest_side + growth);
    }
    // A short lap takes every so many of the set, ending on the largest.
    let set = generator.numbered_set(round / lap, generator.full_set());
    set[(position - climbing + 1) * set.len() / from_set - 1]
}
