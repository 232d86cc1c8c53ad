//! Dijkstra's search, a bucket at a time: the loop that the cell and state kernels share.
//!
//! A bucket may span several keys and is expanded in no order, so a state can be expanded before
//! its label is final. It is then queued again, like any state whose label falls. The search ends
//! only after the bucket of its answer is empty, so every label up to the answer is exact.

use super::goals::{Goals, Guide};
use super::probe::Probe;
use super::queue::Queue;
use super::scale::{Scale, typical_cost};
use super::{Found, Hubs, Labels, Task};
use crate::key::{Arithmetic, Key, UNREACHED};
use crate::walk::{Space, State, Walker};
use crate::{Map, Result};

/// What a kernel queues: a whole state, or only as much of one as can vary.
pub(super) trait Node: Copy + Ord + Default {
    fn of(state: State) -> Self;
    fn state(self) -> State;
    fn index(self, space: &Space) -> usize;
}

/// The lists that a kernel keeps between queries.
#[derive(Default)]
pub(super) struct Lists<N> {
    queue: Queue<(Key, N)>,
    batch: Vec<(Key, N)>,
    /// Room for a kernel to collect nodes before it queues them.
    pub spare: Vec<(Key, N)>,
}

pub(super) struct Search<'a, A, N> {
    pub walker: Walker<'a, A>,
    pub space: Space<'a>,
    pub task: &'a Task,
    pub labels: &'a mut Labels,
    pub lists: &'a mut Lists<N>,
    /// No state dearer than this needs expanding: the budget, or the best goal so far.
    pub bound: Key,
    /// States expanded, and states labelled for the first time, since buckets last narrowed.
    pub expanded: usize,
    pub labelled: usize,
    hubs: &'a mut Hubs,
    goals: Goals,
    guide: Option<Guide>,
    scale: Scale,
    found: Found,
}

impl<'a, A: Arithmetic, N: Node> Search<'a, A, N> {
    pub fn new(
        map: &'a Map,
        task: &'a Task,
        labels: &'a mut Labels,
        hubs: &'a mut Hubs,
        lists: &'a mut Lists<N>,
    ) -> Result<Self> {
        let (walker, space) = (Walker::new(map, map.shape).thrifty(), Space::new(map));
        let typical = typical_cost(map);
        let guide = Guide::new(&walker, &task.goals, typical);
        let scale = Scale::new::<A>(map, typical, guide.is_some());
        labels.reset(space.len())?;
        lists.queue.reset(scale.buckets);
        let (goals, found) = (Goals::new(task.goals.clone()), Found::default());
        let (bound, expanded, labelled) = (task.budget, 0, 0);
        Ok(Self {
            walker,
            space,
            task,
            labels,
            lists,
            bound,
            expanded,
            labelled,
            hubs,
            goals,
            guide,
            scale,
            found,
        })
    }

    /// Runs the search. `expand` relaxes the moves from a batch of nodes, some of them stale.
    #[inline(always)]
    pub fn run(mut self, mut expand: impl FnMut(&mut Self, &[(Key, N)])) -> Found {
        let (walker, task) = (self.walker, self.task);
        task.each_seed(&walker, |seed| self.relax(seed, 0));
        let mut batch = std::mem::take(&mut self.lists.batch);
        let (mut probe, mut work) = (Probe::new(walker.map, task), 0);
        while let Some(last) = self.last_bucket() {
            let due =
                self.hubs.due().map(|key| self.scale.bucket::<A>(key)).filter(|&due| due <= last);
            let before_due = due.map_or(Some(last), |due| due.checked_sub(1));
            if before_due.is_some_and(|last| self.lists.queue.pop(last, &mut batch)) {
                expand(&mut self, &batch);
                work += batch.len();
                if probe.rules_out(work) {
                    break;
                }
                if self.expanded > 2 * self.labelled + 4096 && !self.scale.is_exact() {
                    self.narrow_buckets();
                }
            } else if due.is_some() {
                self.leave_hub();
            } else {
                break;
            }
        }
        self.lists.batch = batch;
        self.found
    }

    /// Offers a state a key.
    #[inline(always)]
    pub fn relax(&mut self, state: State, key: Key) {
        let node = N::of(state);
        if let Some(old) = self.labels.lower(node.index(&self.space), key) {
            self.labelled += usize::from(old == UNREACHED);
            self.enqueue(key, node);
        }
    }

    /// Queues a node whose label has just fallen to `key`.
    #[inline(always)]
    pub fn enqueue(&mut self, key: Key, node: N) {
        let cell = node.state().cell;
        if self.goals.position(cell).is_some() {
            self.reach_goal(node.state(), key);
        }
        self.found.peak = self.found.peak.max(key);
        let priority =
            self.guide.as_ref().map_or(key, |guide| A::add(key, guide.remaining::<A>(cell)));
        self.lists.queue.push(self.scale.bucket::<A>(priority), (key, node));
    }

    /// Relaxes the steps through some of a state's exits, and its links, by the rules themselves.
    #[inline(always)]
    pub fn expand_by_rules(&mut self, walker: &Walker<A>, state: State, key: Key, exits: u8) {
        if self.task.backward {
            return self.expand_backward(walker, state, key, exits);
        }
        walker.steps(state, exits, |edge| self.relax(edge.to, A::add(key, edge.fare.total::<A>())));
        if walker.map.links.are_near(state.cell) {
            self.take_links(walker, state, key);
        }
    }

    /// Lets a state into its portal's hub, if it stands on one.
    #[inline(always)]
    pub fn try_portal(&mut self, state: State, key: Key) {
        if self.walker.map.portals.contains(state.cell) && self.task.may_enter_hub(state) {
            self.hubs.enter(&self.walker, state, key);
        }
    }

    #[inline(never)]
    fn take_links(&mut self, walker: &Walker<A>, state: State, key: Key) {
        walker.links(state, |edge| self.relax(edge.to, A::add(key, edge.fare.total::<A>())));
    }

    #[inline(never)]
    fn expand_backward(&mut self, walker: &Walker<A>, state: State, key: Key, exits: u8) {
        let mut relax =
            |from, edge: crate::walk::Edge| self.relax(from, A::add(key, edge.fare.total::<A>()));
        walker.steps_into(state, exits, &mut relax);
        walker.links_into(state, relax);
    }

    #[inline(never)]
    fn leave_hub(&mut self) {
        let walker = self.walker;
        for (exit, key) in self.hubs.release(&walker) {
            if self.task.backward {
                walker.states_on(exit.cell, exit.used, |state| self.relax(state, key));
            } else {
                self.relax(exit, key);
            }
        }
    }

    #[cold]
    fn reach_goal(&mut self, state: State, key: Key) {
        if key < self.bound || (key == self.bound && self.found.goal.is_none()) {
            (self.bound, self.found.goal) = (key, Some((state, key)));
        }
    }

    /// The last bucket that can still change the result.
    #[inline(always)]
    fn last_bucket(&self) -> Option<u64> {
        if self.bound == UNREACHED {
            return Some(u64::MAX);
        }
        let only_ties_left = self.found.goal.is_some() && self.scale.is_exact();
        self.scale.bucket::<A>(self.bound).checked_sub(only_ties_left.into())
    }

    #[cold]
    fn narrow_buckets(&mut self) {
        let waiting = self.lists.queue.drain();
        self.scale.refine();
        self.lists.queue.reset(self.scale.buckets);
        (self.expanded, self.labelled) = (0, waiting.len());
        waiting.into_iter().for_each(|(key, node)| self.enqueue(key, node));
    }
}
