//! The cost of a route, by a wave from each end.
//!
//! The waves move in turns, on two threads once the turns are long, and each keeps a log of the
//! levels from where its turn began to where it ended. If a route is no longer than their two
//! levels together, and was longer a turn ago, then one of its cells is in both logs, and the two
//! levels there add up to its length.

use fearless_simd::Simd;

use super::wave::{Sink, Wave};
use crate::grid::{Arithmetic, Grow, collect};
use crate::model::Model;
use crate::search::scratch::Scratch;
use crate::search::task::Task;
use crate::types::{Error, Result};
use crate::workers::both;

/// Turns grow by a quarter at a time, between these numbers of log entries.
const SHORTEST_TURN: usize = 32;
const LONGEST_TURN: usize = 1 << 16;

/// A shorter turn is over before a thread has started.
const TURN_TO_SHARE: usize = 1 << 13;

/// The steps of the cheapest route, if it has at most `most_steps`.
pub(super) fn steps<A: Arithmetic>(
    model: &Model<A>,
    task: &Task,
    most_steps: u32,
    threads: usize,
    scratch: &mut Scratch,
) -> Result<Option<u32>> {
    let mut ahead = Wave::new(model, task, (false, false), &mut scratch.slots)?;
    let mut behind = Wave::new(model, task, (true, true), &mut scratch.other_slots)?;
    let (mut logs, mut turn) = ([Log::default(), Log::default()], SHORTEST_TURN);
    loop {
        let [from_start, to_goal] = &mut logs;
        let shared = threads > 1 && turn >= TURN_TO_SHARE;
        let [first, second] = both(
            shared,
            || from_start.record(&mut ahead, turn),
            || to_goal.record(&mut behind, turn),
        );
        first.and(second)?;
        if turn >= TURN_TO_SHARE {
            model.interrupt.poll()?;
        }
        let met = from_start.near(&behind)?;
        if !met.is_empty()
            && let Some(steps) = least_sum(&met, to_goal.near(&ahead)?)
        {
            return Ok(Some(steps).filter(|&steps| steps <= most_steps));
        }
        if ahead.is_dry() || behind.is_dry() || ahead.level + behind.level - 2 >= most_steps {
            return Ok(None);
        }
        turn = LONGEST_TURN.min(turn + turn / 4);
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    block: u32,
    level: u32,
    bits: u64,
}

/// Aligned, so that the two threads share no cache line.
#[derive(Default)]
#[repr(align(128))]
struct Log {
    entries: Vec<Entry>,
    /// The length at which the turn ends.
    full: usize,
    /// Why an entry is missing.
    refusal: Option<Error>,
}

impl Log {
    /// Runs a wave for a turn. Of the turn before, only the last level is kept.
    fn record(&mut self, wave: &mut Wave, turn: usize) -> Result<()> {
        self.entries.drain(..self.entries.partition_point(|entry| entry.level + 1 < wave.level));
        self.full = self.entries.len() + turn;
        wave.run(self)?;
        self.refusal.take().map_or(Ok(()), Err)
    }

    /// The entries that the other wave may have reached.
    fn near(&self, other: &Wave) -> Result<Vec<Entry>> {
        let is_near = |entry: &&Entry| other.may_have_settled(entry.block as usize, entry.bits);
        collect(self.entries.iter().filter(is_near).copied())
    }
}

impl Sink for Log {
    #[inline(always)]
    fn settle<S: Simd>(&mut self, _: S, level: u32, block: usize, bits: u64) {
        if let Err(refusal) = self.entries.try_push(Entry { block: block as u32, level, bits }) {
            self.refusal = Some(refusal);
        }
    }

    #[inline(always)]
    fn wants(&mut self, _: u32, _: usize) -> bool {
        self.entries.len() < self.full
    }
}

/// The least sum of the levels at which both lists have one cell.
fn least_sum(first: &[Entry], mut second: Vec<Entry>) -> Option<u32> {
    second.sort_unstable();
    let sum = |entry: &Entry| {
        let from_block = &second[second.partition_point(|other| other.block < entry.block)..];
        let mut in_block = from_block.iter().take_while(|other| other.block == entry.block);
        in_block.find(|other| other.bits & entry.bits != 0).map(|other| other.level + entry.level)
    };
    first.iter().filter_map(sum).min()
}
