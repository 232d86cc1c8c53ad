//! Dijkstra's search, a bucket at a time: the loop that the cell and state kernels share.
//!
//! A bucket may span several keys and is expanded in no order, so a state can be expanded before
//! its label is final. It is then queued again, like any state whose label falls. The search ends
//! only after the bucket of its answer is empty, so every label up to the answer is exact.

use super::dive::Dive;
use super::goals::{Goals, Guide};
use super::probe::Probe;
use super::queue::Queue;
use super::scale::Scale;
use super::sieve::{ROOM, Scout};
use super::{Found, Hubs, Labels, Task};
use crate::Result;
use crate::key::{Arithmetic, Key, UNREACHED};
use crate::walk::{Edge, Space, State, Walker};

/// What a kernel queues: a whole state, or only as much of one as can vary.
pub(super) trait Node: Copy + Ord + Default {
    fn of(state: State, space: &Space) -> Self;
    fn state(self) -> State;
    fn index(self) -> usize;
}

/// The lists that a kernel keeps between queries.
#[derive(Default)]
pub(super) struct Lists<N> {
    queue: Queue<(Key, N)>,
    batch: Vec<(Key, N)>,
    work: Option<Box<Work<N>>>,
}

impl<N: Node> Lists<N> {
    pub fn bytes(&self) -> usize {
        self.queue.bytes() + self.batch.capacity() * size_of::<(Key, N)>()
    }
}

/// Storage for a kernel's sieves.
pub(super) struct Work<N> {
    pub leads: [u32; ROOM + 4],
    pub fallen: [(Key, N); ROOM],
}

/// Relaxes the moves from a batch of nodes, some of them stale.
type Expand<'e, 'a, A, N> = dyn FnMut(&mut Search<'a, A, N>, &[(Key, N)], &mut Work<N>) + 'e;

pub(super) struct Search<'a, A, N> {
    pub walker: Walker<'a, A>,
    pub space: Space<'a>,
    pub scout: Scout,
    pub task: &'a Task,
    pub labels: &'a mut Labels,
    /// No state dearer than this needs expanding: the budget, or the best goal so far.
    pub bound: Key,
    lists: &'a mut Lists<N>,
    hubs: &'a mut Hubs,
    goals: Goals,
    guide: Option<Guide<'a>>,
    scale: Scale,
    /// How many more expansions may be made before the buckets count as too wide.
    credit: isize,
    found: Found,
}

/// The credit at the start, and what each state adds when it is first labelled.
const FIRST_CREDIT: isize = 4096;
const CREDIT_PER_STATE: isize = 2;

/// Whether a search will label only a scattered few of its states, as one for a route does where a
/// cell has many.
pub(super) fn is_sparse<A>(walker: &Walker<A>, task: &Task) -> bool {
    !task.goals.is_empty() && !walker.shape.is_flat()
}

impl<'a, A: Arithmetic, N: Node> Search<'a, A, N> {
    pub fn new(
        walker: Walker<'a, A>,
        task: &'a Task,
        guide: Option<Guide<'a>>,
        labels: &'a mut Labels,
        hubs: &'a mut Hubs,
        lists: &'a mut Lists<N>,
    ) -> Result<Self> {
        let (space, scale) =
            (Space::new(walker.map, walker.shape), Scale::new(&walker, guide.is_some()));
        labels.reset_for(space.len(), is_sparse(&walker, task))?;
        lists.queue.reset(scale.buckets);

        let (scout, goals) = (Scout::new(&walker), Goals::new(task.goals.clone()));
        let (bound, credit, found) = (task.budget, FIRST_CREDIT, Found::default());
        Ok(Self {
            walker,
            space,
            scout,
            task,
            labels,
            bound,
            lists,
            hubs,
            goals,
            guide,
            scale,
            credit,
            found,
        })
    }

    pub fn run(mut self, expand: &mut Expand<'_, 'a, A, N>) -> Found {
        let (walker, task) = (self.walker, self.task);
        task.each_seed(&walker, |seed| self.relax(seed, 0));
        let mut batch = std::mem::take(&mut self.lists.batch);
        let mut work =
            self.lists.work.take().unwrap_or_else(|| {
                Box::new(Work { leads: [0; _], fallen: [(0, N::default()); _] })
            });
        let (mut probe, mut popped) = (Probe::new(walker.map, task), 0);
        let mut dive = match self.guide {
            Some(Guide::Distance(distance)) => Some(Dive::new(distance)),
            _ => None,
        };
        while let Some(last) = self.last_bucket() {
            let due =
                self.hubs.due().map(|key| self.scale.bucket::<A>(key)).filter(|&due| due <= last);
            let before_due = due.map_or(Some(last), |due| due.checked_sub(1));
            if before_due.is_some_and(|last| self.lists.queue.pop(last, &mut batch)) {
                if let Some(dive) = &mut dive {
                    self.skip_ties(dive, &mut batch, expand, &mut work);
                }
                expand(&mut self, &batch, &mut work);
                popped += batch.len();
                if probe.rules_out(popped) {
                    break;
                }
                if self.credit < 0 && !self.scale.is_exact() {
                    self.narrow_buckets();
                }
            } else if due.is_some() {
                self.leave_hub();
            } else {
                break;
            }
        }
        (self.lists.batch, self.lists.work) = (batch, Some(work));
        let may_overflow = self.lists.queue.current() >= self.scale.bucket::<A>(A::TOO_LARGE);
        Found { may_overflow, ..self.found }
    }

    /// Dives from a batch if it is time to. Once a goal is found, drops the nodes that cannot beat
    /// it, or only by rounding.
    fn skip_ties(
        &mut self,
        dive: &mut Dive,
        batch: &mut Vec<(Key, N)>,
        expand: &mut Expand<'_, 'a, A, N>,
        work: &mut Work<N>,
    ) {
        let (is_diving, mut fresh) = (dive.begins(batch.len()), 0);
        while is_diving
            && self.found.goal.is_none()
            && let Some(node) = dive.next(batch, fresh)
        {
            expand(self, &[node], work);
            fresh = batch.len();
            self.lists.queue.pop_again(batch);
        }
        if let Some((_, best)) = self.found.goal {
            let bar = if A::EXACT { best } else { A::near(A::to_f64(best) * (1.0 - 1e-12)) };
            let rest = |node: N| dive.distance.remaining::<A>(node.state().cell);
            batch.retain(|&(key, node)| A::add(key, rest(node)) < bar);
        }
    }

    /// Counts states that were expanded, and states that were labelled for the first time.
    #[inline(always)]
    pub fn tally(&mut self, expanded: usize, labelled: usize) {
        self.credit += labelled as isize * CREDIT_PER_STATE - expanded as isize;
    }

    /// Queues nodes whose labels have just fallen to their keys.
    #[inline(never)]
    pub fn enqueue(&mut self, fallen: &[(Key, N)]) {
        for &(key, node) in fallen {
            self.labels.touch(node.index());
            if self.goals.position(node.state().cell).is_some() {
                self.reach_goal(node.state(), key);
            }
        }
        let (queue, scale) = (&mut self.lists.queue, self.scale);
        let bucket = |key, rest| scale.bucket::<A>(A::add(key, rest));
        match self.guide {
            None => queue.extend(fallen, |&(key, _)| scale.bucket::<A>(key)),
            Some(Guide::Distance(guide)) => queue.extend(fallen, |&(key, node)| {
                bucket(key, guide.remaining::<A>(node.state().cell))
            }),
            Some(Guide::Relaxed(guide)) => {
                queue.extend(fallen, |&(key, node)| bucket(key, guide.remaining::<A>(node.state())))
            }
        }
    }

    fn reach_goal(&mut self, state: State, key: Key) {
        if key < self.bound || (key == self.bound && self.found.goal.is_none()) {
            (self.bound, self.found.goal) = (key, Some((state, key)));
        }
    }

    /// Expands those nodes of a chunk that [`sort_out_jumper`](super::sieve::sort_out_jumper) marked.
    #[inline(always)]
    pub fn expand_jumpers(&mut self, chunk: &[(Key, N)], jumpers: u64, exits: &[u8]) {
        for (key, node) in crate::store::ones(jumpers).map(|node| chunk[node]) {
            let state = node.state();
            let has_stepped = !self.walker.map.links.are_near(state.cell);
            self.expand_by_rules(
                state,
                key,
                if has_stepped { 0 } else { exits[state.cell as usize] },
            );
        }
    }

    /// Relaxes a state's jumps, and its steps through some exits, by the rules themselves.
    #[inline(never)]
    pub fn expand_by_rules(&mut self, state: State, key: Key, exits: u8) {
        let (walker, backward) = (self.walker, self.task.backward);
        if walker.map.portals.contains(state.cell) && self.task.may_enter_hub(state) {
            let onward = match self.guide {
                Some(Guide::Relaxed(guide)) => {
                    guide.beyond_hub::<A>(walker.map.portals.network(state.cell), state.used)
                }
                _ => 0,
            };
            self.hubs.enter(&walker, state, key, onward);
        }
        let mut relax = |other, edge: Edge| self.relax(other, A::add(key, edge.fare.total::<A>()));
        if backward {
            walker.steps_into(state, exits, &mut relax);
            walker.links_into(state, relax);
        } else {
            walker.steps(state, exits, |edge| relax(edge.to, edge));
            walker.links(state, |edge| relax(edge.to, edge));
        }
    }

    #[inline(always)]
    fn relax(&mut self, state: State, key: Key) {
        let node = N::of(state, &self.space);
        if let Some(old) = self.labels.lower(node.index(), key) {
            self.tally(0, usize::from(old == UNREACHED));
            self.enqueue(&[(key, node)]);
        }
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
        self.credit = FIRST_CREDIT + waiting.len() as isize * CREDIT_PER_STATE;
        self.enqueue(&waiting);
    }
}
