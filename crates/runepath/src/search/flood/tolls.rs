//! The cost of a route over one portal network, by a wave from each end.
//!
//! A second jump never helps: the two could be one, and save two tolls and the walk between. So
//! the answer is the lesser of walking, and the cheapest way into a portal plus the cheapest way
//! out of one. If both are the same portal, that sum is no less than walking, and does no harm.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::Simd;

use super::aimed::{Aimed, Outcome};
use super::wave::{Sink, Wave};
use super::{Pace, Targets};
use crate::key::{Arithmetic, Key, UNREACHED};
use crate::map::Blocks;
use crate::search::{Scratch, Task};
use crate::threads::both;
use crate::{Map, Result};

/// How far both waves first look, so that a short route costs no more than its own area.
const NEAR: u32 = 48;

/// On a map smaller than this, a wave ends before a thread has started.
const CELLS_TO_SHARE: usize = 1 << 18;

/// What the two waves have found, as keys that only fall. Each uses the other's to stop sooner.
struct Race<'a, A> {
    map: &'a Map,
    ends: [&'a [u32]; 2],
    pace: Pace<A>,
    portals: &'a [u64],
    least_toll: Key,
    /// From each end into a portal, with its toll.
    entries: [AtomicU64; 2],
    /// The cheapest route so far; at first, just past the budget.
    best: AtomicU64,
}

pub(super) fn cost<A: Arithmetic>(
    map: &Map,
    task: &Task,
    threads: usize,
    scratch: &mut Scratch,
) -> Result<Option<Key>> {
    let race = Race::<A> {
        map,
        ends: [&task.seeds, &task.goals],
        pace: Pace::of(map),
        portals: map.portal_blocks()?,
        least_toll: A::key(map.portals.toll_floor()),
        entries: [UNREACHED.into(), UNREACHED.into()],
        best: task.budget.saturating_add(1).into(),
    };
    let is_settled = race.wave(0, NEAR, true, scratch)? & race.wave(1, NEAR, true, scratch)?;
    if !is_settled {
        let must_walk = !race.aim(scratch)?;
        let from_start = || race.wave(0, u32::MAX, must_walk, scratch);
        let from_goal = || map.pool.with(|scratch| race.wave(1, u32::MAX, false, scratch));
        let [start, goal] =
            both(threads > 1 && map.grid.len() >= CELLS_TO_SHARE, from_start, from_goal);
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

    /// Tries to settle the cost of walking with the aimed flood, and says whether it did.
    fn aim(&self, scratch: &mut Scratch) -> Result<bool> {
        let [&[start], &[goal]] = self.ends else { return Ok(false) };
        let mut flood =
            Aimed::new(self.map, [start, goal], &mut scratch.slots, &mut scratch.visits)?;
        let outcome = flood.run(self.pace.levels_within(self.best()), None);
        if let Outcome::Found(steps) = outcome {
            self.best.fetch_min(self.pace.key(steps), Relaxed);
        }
        Ok(!matches!(outcome, Outcome::GaveUp))
    }

    /// Floods from one end for at most `limit` levels. Says whether that was far enough.
    fn wave(&self, end: usize, limit: u32, walks: bool, scratch: &mut Scratch) -> Result<bool> {
        let blocks = Blocks::new(self.map.grid);
        let targets = Targets::new(blocks, self.ends[1 - end]);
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
        Wave::new(self.map, self.ends[end], false, &mut scratch.slots)?.run(&mut side);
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
        let tolls =
            self.blocks.cells(block, portals).map(|cell| A::key(race.map.portals.toll(cell)));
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
        is_useful && !self.cut_short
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
