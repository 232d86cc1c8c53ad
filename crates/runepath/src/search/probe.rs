//! Watches over a search: finds out early that the goals are walled in, and asks whether to stop.
//!
//! Without this, "no route" would flood all that the start can reach. The probe floods back from
//! the goals under relaxed rules, a little for each stretch of the search's work. If it runs dry
//! without meeting a start, there is no route. Unlike stored components, it survives edits.

use rustc_hash::FxHashSet;

use super::task::Task;
use crate::grid::Arithmetic;
use crate::model::{Mark, Model, Passage};

/// The search's work before the probe's first step, and between its bursts.
const WORK_PER_BURST: usize = 1024;
/// A step costs about four of the search's, so this adds an eighth while the probe lasts.
const STEPS_PER_BURST: usize = 32;
/// About half a millisecond.
const WORK_PER_POLL: usize = 1 << 14;

pub(crate) struct Probe<'a, A> {
    model: &'a Model<'a, A>,
    task: &'a Task<'a>,
    seen: FxHashSet<u32>,
    networks_seen: FxHashSet<u32>,
    waiting: Vec<u32>,
    next_burst: usize,
    next_poll: usize,
}

impl<'a, A: Arithmetic> Probe<'a, A> {
    pub fn new(model: &'a Model<'a, A>, task: &'a Task<'a>) -> Self {
        let (seen, networks_seen, waiting) = Default::default();
        let mut probe = Self {
            model,
            task,
            seen,
            networks_seen,
            waiting,
            next_burst: usize::MAX,
            next_poll: WORK_PER_POLL,
        };
        if (1..=probe.most()).contains(&task.goals.len()) {
            probe.next_burst = WORK_PER_BURST;
        }
        probe
    }

    /// Whether the search should end, given its work so far: the goals are out of reach, or the
    /// query was interrupted.
    #[inline(always)]
    pub fn rules_out(&mut self, work: usize) -> bool {
        work >= self.next_burst.min(self.next_poll) && self.catch_up(work)
    }

    /// Once the goals' side is this large, flooding the start's is no great waste beside it.
    fn most(&self) -> usize {
        self.model.board.grid.len() / 256 + 1024
    }

    #[cold]
    fn catch_up(&mut self, work: usize) -> bool {
        if work >= self.next_poll {
            self.next_poll = work + WORK_PER_POLL;
            if self.model.interrupt.poll().is_err() {
                return true;
            }
        }
        work >= self.next_burst
            && self.burst(work).unwrap_or_else(|| {
                self.next_burst = usize::MAX;
                false
            })
    }

    /// Says whether the flood has run dry. `None` gives up: on meeting a start, on growing large,
    /// or for want of memory.
    fn burst(&mut self, work: usize) -> Option<bool> {
        if self.seen.is_empty() {
            self.task.goals.iter().try_for_each(|&goal| self.reach(goal))?;
        }
        let bursts = (work - self.next_burst) / WORK_PER_BURST + 1;
        self.next_burst += bursts * WORK_PER_BURST;
        for _ in 0..bursts * STEPS_PER_BURST {
            let Some(cell) = self.waiting.pop() else { return Some(true) };
            self.spread(cell)?;
        }
        Some(false)
    }

    fn spread(&mut self, cell: u32) -> Option<()> {
        let (model, board, mut result) = (self.model, self.model.board, Some(()));
        if self.task.initial_of(cell).is_some() {
            return None;
        }
        // Only a start can be stood on though it is avoided. Going backward, the goals are starts.
        let is_goal = || model.is_backward() && self.task.goals.binary_search(&cell).is_ok();
        if model.is_marked(cell, Mark::Avoid) && !is_goal() {
            return result;
        }
        model.passages_into(cell, &mut |other, passage| {
            let (from, to) = if model.is_backward() { (cell, other) } else { (other, cell) };
            let is_barred = !board.links.any_forced()
                && matches!(passage, Passage::Step(_))
                && board.colors.change(board.colors.code(from), board.colors.code(to)).is_none();
            if !is_barred {
                result = result.and_then(|()| self.reach(other));
            }
        });
        if board.portals.contains(cell) && self.networks_seen.insert(board.portals.network(cell)) {
            let members = board.portals.members(board.portals.network(cell)).ok()?;
            members
                .iter()
                .filter(|&&portal| !board.is_wall(portal))
                .try_for_each(|&portal| self.reach(portal))?;
        }
        result
    }

    fn reach(&mut self, cell: u32) -> Option<()> {
        self.seen.try_reserve(1).and(self.waiting.try_reserve(1)).ok()?;
        if self.seen.insert(cell) {
            self.waiting.push(cell);
        }
        (self.seen.len() <= self.most()).then_some(())
    }
}
