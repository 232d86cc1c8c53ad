//! The cost of a route over one portal network, by a wave from each end.
//!
//! A second jump never helps: the two could be one, and save two tolls and the walk between. So
//! the answer is the lesser of walking, and the cheapest way into a portal plus the cheapest way
//! out of one. If both are the same portal, that sum is no less than walking, and does no harm.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::Simd;

use super::hadlock::{Hadlock, Outcome};
use super::pace::Pace;
use super::targets::Targets;
use super::wave::{Sink, Wave};
use crate::grid::{Arithmetic, Blocks, DirtyBuffer, Key, UNREACHED};
use crate::model::Model;
use crate::search::scratch::Scratch;
use crate::search::task::Task;
use crate::types::Result;
use crate::workers::both;

/// How far both waves first look, so that a short route costs no more than its own area.
const NEAR: u32 = 48;

/// On a map smaller than this, a wave ends before a thread has started.
const CELLS_TO_SHARE: usize = 1 << 18;

/// What the two waves have found, as keys that only fall. Each uses the other's to stop sooner.
struct Race<'a, A> {
    model: &'a Model<'a, A>,
    task: &'a Task<'a>,
    pace: Pace<A>,
    portals: &'a [u64],
    least_toll: Key,
    /// From each end into a portal, with its toll.
    entries: [AtomicU64; 2],
    /// The cheapest route so far; at first, just past the budget.
    best: AtomicU64,
}

pub(super) fn cost<A: Arithmetic>(
    model: &Model<A>,
    task: &Task,
    threads: usize,
    scratch: &mut Scratch,
) -> Result<Option<Key>> {
    let race = Race::<A> {
        model,
        task,
        pace: Pace::of(model),
        portals: model.views.portal_blocks(model.board)?,
        least_toll: A::key(model.board.portals.toll_floor()),
        entries: [UNREACHED.into(), UNREACHED.into()],
        best: task.budget.saturating_add(1).into(),
    };
    let is_settled = race.wave(0, NEAR, true, &mut scratch.slots)?
        & race.wave(1, NEAR, true, &mut scratch.slots)?;
    if !is_settled {
        let must_walk = !race.walk(scratch)?;
        let from_start = || race.wave(0, u32::MAX, must_walk, &mut scratch.slots);
        let from_goal = || race.wave(1, u32::MAX, false, &mut scratch.other_slots);
        let [start, goal] =
            both(threads > 1 && model.board.grid.len() >= CELLS_TO_SHARE, from_start, from_goal);
        start.and(goal)?;
    }
    Ok(Some(race.best()).filter(|&best| best <= task.budget && best != UNREACHED))
}

impl<A: Arithmetic> Race<'_, A> {
    fn best(&self) -> Key {
        let [into, out] = [0, 1].map(|end| self.entries[end].load(Relaxed));
        let jump = if into.max(out) == UNREACHED { UNREACHED } else { A::add(into, out) };
        jump.min(self.best.load(Relaxed))
    }

    /// Tries to settle the cost of walking with Hadlock's search, and says whether it did.
    fn walk(&self, scratch: &mut Scratch) -> Result<bool> {
        let [&[start], &[goal]] = [self.task.seeds, self.task.goals] else { return Ok(false) };
        let mut flood =
            Hadlock::new(self.model, [start, goal], &mut scratch.slots, &mut scratch.visits)?;
        let outcome = flood.run(self.pace.levels_within(self.best()), &mut |_| false)?;
        if let Outcome::Found(steps) = outcome {
            self.best.fetch_min(self.pace.key(steps), Relaxed);
        }
        Ok(!matches!(outcome, Outcome::GaveUp))
    }

    /// Floods from one end for at most `limit` levels. Says whether that was far enough.
    fn wave(&self, end: usize, limit: u32, walks: bool, slots: &mut DirtyBuffer) -> Result<bool> {
        let blocks = Blocks::new(self.model.board.grid);
        let targets = Targets::new(blocks, [self.task.goals, self.task.seeds][end])?;
        let mut side = Side {
            race: self,
            end,
            blocks,
            targets,
            walks,
            limit,
            next_check: 0,
            cut_short: false,
        };
        Wave::new(self.model, self.task, (end == 1, false), slots)?.run(&mut side)?;
        Ok(!side.cut_short)
    }
}

struct Side<'a, A> {
    race: &'a Race<'a, A>,
    end: usize,
    blocks: Blocks,
    targets: Targets,
    /// Whether this wave has to find the cost of walking, as well as its portal.
    walks: bool,
    limit: u32,
    next_check: u32,
    cut_short: bool,
}

impl<A: Arithmetic> Side<'_, A> {
    #[inline(never)]
    fn enter(&mut self, level: u32, block: usize, portals: u64) {
        let race = self.race;
        let tolls = self.blocks.cells(block, portals).map(|cell| race.model.toll(cell));
        let key = A::add(race.pace.key(level), tolls.min().unwrap_or(0));
        if key < race.entries[self.end].load(Relaxed) {
            race.entries[self.end].store(key, Relaxed);
        }
    }

    #[inline(never)]
    fn is_worthwhile(&mut self, level: u32) -> bool {
        let (race, best) = (self.race, self.race.best());
        let walked = race.pace.key(level);
        let entry = A::add(walked, race.least_toll);
        let could_enter =
            entry < race.entries[self.end].load(Relaxed) && A::add(entry, race.least_toll) < best;
        let is_useful = could_enter || (self.walks && walked < best);
        self.cut_short = is_useful && level > self.limit;
        // Going a few levels too far is harmless, and cheaper than asking at each.
        self.next_check = level + 1 + level / 32;
        is_useful && !self.cut_short && (level <= NEAR || race.model.interrupt.poll().is_ok())
    }
}

impl<A: Arithmetic> Sink for Side<'_, A> {
    #[inline(always)]
    fn settle<S: Simd>(&mut self, _: S, level: u32, block: usize, bits: u64) {
        let portals = bits & self.race.portals[block];
        if portals != 0 {
            self.enter(level, block, portals);
        }
        if self.targets.among(block, bits) != 0 {
            self.race.best.fetch_min(self.race.pace.key(level), Relaxed);
        }
    }

    #[inline(always)]
    fn wants(&mut self, level: u32, _: usize) -> bool {
        if level < self.next_check || self.is_worthwhile(level) {
            return true;
        }
        self.next_check = 0;
        false
    }
}
