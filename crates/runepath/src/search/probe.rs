//! Finds out early that the goals are walled in.
//!
//! Without this, "no route" would flood all that the start can reach. The probe floods back from
//! the goals under relaxed rules, a little for each stretch of the search's work. If it runs dry
//! without meeting a start, there is no route. Unlike stored components, it survives edits.

use rustc_hash::FxHashSet;

use super::Task;
use crate::Map;
use crate::cell::Direction;

/// The search's work before the probe's first step, and between its bursts.
const WORK_PER_BURST: usize = 1024;
/// A step costs about four of the search's, so this adds an eighth while the probe lasts.
const STEPS_PER_BURST: usize = 32;

pub(super) struct Probe<'a> {
    map: &'a Map,
    task: &'a Task,
    seen: FxHashSet<u32>,
    networks_seen: FxHashSet<u32>,
    waiting: Vec<u32>,
    next_burst: usize,
}

impl<'a> Probe<'a> {
    pub fn new(map: &'a Map, task: &'a Task) -> Self {
        let next_burst = if task.goals.is_empty() { usize::MAX } else { WORK_PER_BURST };
        let (seen, networks_seen) = Default::default();
        Self { map, task, seen, networks_seen, waiting: Vec::new(), next_burst }
    }

    /// Whether the goals are now known to be out of reach, given the search's work so far.
    #[inline(always)]
    pub fn rules_out(&mut self, work: usize) -> bool {
        work >= self.next_burst && self.catch_up(work)
    }

    #[cold]
    fn catch_up(&mut self, work: usize) -> bool {
        if self.seen.is_empty() {
            self.task.goals.iter().for_each(|&goal| self.reach(goal));
        }
        let bursts = (work - self.next_burst) / WORK_PER_BURST + 1;
        self.next_burst += bursts * WORK_PER_BURST;
        for _ in 0..bursts * STEPS_PER_BURST {
            let Some(cell) = self.waiting.pop() else { return true };
            if !self.spread(cell) {
                self.next_burst = usize::MAX;
                break;
            }
        }
        false
    }

    /// Returns false to give up: on meeting a start, or once the goals' side is so large that
    /// flooding the start's is no great waste beside it.
    fn spread(&mut self, cell: u32) -> bool {
        let (map, backward, most) =
            (self.map, self.task.backward, self.map.grid.len() / 256 + 1024);
        if self.seen.len() > most || self.task.seeds.binary_search(&cell).is_ok() {
            return false;
        }
        for side in Direction::among(map.exits_of(cell)) {
            let other = cell.wrapping_add(map.grid.offset(side));
            let (from, to) = if backward { (cell, other) } else { (other, cell) };
            if map.colors.change(map.colors.code(from), map.colors.code(to)).is_some() {
                self.reach(other);
            }
        }
        let links = if backward { map.links.leaving(cell) } else { map.links.arriving(cell) };
        links.iter().for_each(|link| self.reach(link.other));
        if map.portals.contains(cell) && self.networks_seen.insert(map.portals.network(cell)) {
            let members = map.portals.members(map.portals.network(cell));
            members.iter().take(most + 2).for_each(|&portal| self.reach(portal));
            return members.len() <= most;
        }
        true
    }

    fn reach(&mut self, cell: u32) {
        if !self.map.is_wall(cell) && self.seen.insert(cell) {
            self.waiting.push(cell);
        }
    }
}
