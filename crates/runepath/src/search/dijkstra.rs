//! Dijkstra's search, a bucket at a time: the loop that the cell and state kernels share.
//!
//! A bucket may span several keys and is expanded in no order, so a state can be expanded before
//! its label is final. It is then queued again, like any state whose label falls. The search ends
//! only after the bucket of its answer is empty, so every label up to the answer is exact.

use super::bucket_width::BucketWidth;
use super::dive::Dive;
use super::goals::Goals;
use super::heuristic::Heuristic;
use super::hubs::Hubs;
use super::labels::Labels;
use super::pages::StateLabels;
use super::probe::Probe;
use super::queue::Queue;
use super::task::{Found, Task};
use super::worklist::{Lookahead, ROOM};
use crate::grid::{Arithmetic, Key, UNREACHED, ones};
use crate::model::{Features, Model, State};
use crate::types::Result;

/// Where a kernel keeps its labels.
pub(crate) trait Store {
    /// What is queued for a state.
    type Node: Copy + Ord + Default;
    const IS_PAGED: bool;

    fn cell(node: Self::Node) -> u32;
    fn state(&self, node: Self::Node) -> State;
    /// Sets a label if that lowers it, and returns what it was.
    fn lower(&mut self, state: State, key: Key) -> Result<(Self::Node, Key)>;
    /// Notes that a label has fallen.
    fn touch(&mut self, _: Self::Node) {}
}

impl Store for Labels {
    type Node = u32;
    const IS_PAGED: bool = false;

    #[inline(always)]
    fn cell(node: u32) -> u32 {
        node
    }

    #[inline(always)]
    fn state(&self, node: u32) -> State {
        State::on(node)
    }

    #[inline(always)]
    fn lower(&mut self, state: State, key: Key) -> Result<(u32, Key)> {
        Ok((state.cell, Labels::lower(self, state.cell as usize, key).unwrap_or(key)))
    }

    #[inline(always)]
    fn touch(&mut self, node: u32) {
        Labels::touch(self, node as usize);
    }
}

impl Store for StateLabels {
    /// A cell, and the index of its label.
    type Node = (u32, u32);
    const IS_PAGED: bool = true;

    #[inline(always)]
    fn cell((cell, _): (u32, u32)) -> u32 {
        cell
    }

    #[inline(always)]
    fn state(&self, (cell, index): (u32, u32)) -> State {
        State { cell, memory: self.memory(index) }
    }

    #[inline(always)]
    fn lower(&mut self, state: State, key: Key) -> Result<((u32, u32), Key)> {
        StateLabels::lower(self, state, key).map(|(index, old)| ((state.cell, index), old))
    }
}

/// The lists that a kernel keeps between queries.
#[derive(Default)]
pub(crate) struct Lists<N> {
    queue: Queue<(Key, N)>,
    batch: Vec<(Key, N)>,
    work: Option<Box<Work<N>>>,
}

impl<N: Copy + Ord> Lists<N> {
    pub fn bytes(&self) -> usize {
        self.queue.bytes() + self.batch.capacity() * size_of::<(Key, N)>()
    }
}

/// Storage for a kernel's worklists.
pub(crate) struct Work<N> {
    pub candidates: [u32; ROOM + 4],
    pub fallen: [(Key, N); ROOM],
}

/// Relaxes the moves from a batch of nodes, some of them stale.
type Expand<'e, 'a, A, L, N> =
    dyn FnMut(&mut Search<'a, A, L>, &[(Key, N)], &mut Work<N>) -> Result<()> + 'e;

pub(crate) struct Search<'a, A, L: Store> {
    pub model: &'a Model<'a, A>,
    pub lookahead: Lookahead,
    pub task: &'a Task<'a>,
    pub labels: &'a mut L,
    /// No state dearer than this needs expanding: the budget, or the best goal so far.
    pub bound: Key,
    lists: &'a mut Lists<L::Node>,
    hubs: &'a mut Hubs,
    goals: Goals<'a>,
    heuristic: Option<Heuristic<'a>>,
    width: BucketWidth,
    /// How many more expansions may be made before the buckets count as too wide.
    credit: isize,
    found: Found,
}

/// The credit at the start, and what each state adds when it is first labelled.
const FIRST_CREDIT: isize = 4096;
const CREDIT_PER_STATE: isize = 2;

impl<'a, A: Arithmetic, L: Store> Search<'a, A, L> {
    /// The labels must all be unreached.
    pub fn new(
        model: &'a Model<'a, A>,
        task: &'a Task<'a>,
        heuristic: Option<Heuristic<'a>>,
        labels: &'a mut L,
        hubs: &'a mut Hubs,
        lists: &'a mut Lists<L::Node>,
    ) -> Result<Self> {
        let width = BucketWidth::new(model, heuristic.is_some());
        lists.queue.reset(width.buckets);
        Ok(Self {
            model,
            lookahead: Lookahead::new(model),
            task,
            labels,
            bound: task.budget,
            lists,
            hubs,
            goals: Goals::new(task.goals)?,
            heuristic,
            width,
            credit: FIRST_CREDIT,
            found: Found { is_paged: L::IS_PAGED, ..Found::default() },
        })
    }

    /// `None` if it is not done after expanding `patience` states.
    pub fn run(
        mut self,
        patience: usize,
        expand: &mut Expand<'_, 'a, A, L, L::Node>,
    ) -> Result<Option<Found>> {
        let (model, task) = (self.model, self.task);
        task.keyed_seeds().try_for_each(|(cell, key)| self.relax(model.start(cell), key))?;
        let mut batch = std::mem::take(&mut self.lists.batch);
        let mut work = (self.lists.work.take()).unwrap_or_else(|| {
            Box::new(Work { candidates: [0; _], fallen: [Default::default(); _] })
        });
        let (mut probe, mut popped) = (Probe::new(model, task), 0);
        let mut dive = match self.heuristic {
            Some(Heuristic::Distance(distance)) => Some(Dive::new(distance)),
            _ => None,
        };
        while let Some(last) = self.last_bucket() {
            let due =
                self.hubs.due().map(|key| self.width.bucket::<A>(key)).filter(|&due| due <= last);
            let before_due = due.map_or(Some(last), |due| due.checked_sub(1));
            if before_due.map_or(Ok(false), |last| self.lists.queue.pop(last, &mut batch))? {
                if let Some(dive) = &mut dive {
                    self.skip_ties(dive, &mut batch, expand, &mut work)?;
                }
                expand(&mut self, &batch, &mut work)?;
                popped += batch.len();
                if probe.rules_out(popped) || popped > patience {
                    break;
                }
                if self.credit < 0 && !self.width.is_exact() {
                    self.narrow_buckets()?;
                }
            } else if due.is_some() {
                self.leave_hub()?;
            } else {
                break;
            }
        }
        (self.lists.batch, self.lists.work) = (batch, Some(work));
        let may_overflow = self.lists.queue.current() >= self.width.bucket::<A>(A::TOO_LARGE);
        Ok((popped <= patience).then_some(Found { may_overflow, ..self.found }))
    }

    /// Dives from a batch if it is time to. Once a goal is found, drops the nodes that cannot beat
    /// it, or only by rounding.
    fn skip_ties(
        &mut self,
        dive: &mut Dive,
        batch: &mut Vec<(Key, L::Node)>,
        expand: &mut Expand<'_, 'a, A, L, L::Node>,
        work: &mut Work<L::Node>,
    ) -> Result<()> {
        let (is_diving, mut fresh) = (dive.begins(batch.len()), 0);
        while is_diving
            && self.found.goal.is_none()
            && let Some(node) = dive.next(batch, fresh, L::cell)
        {
            expand(self, &[node], work)?;
            fresh = batch.len();
            self.lists.queue.pop_again(batch)?;
        }
        if let Some((_, best)) = self.found.goal {
            let bar = if A::EXACT { best } else { A::near(A::to_f64(best) * (1.0 - 1e-12)) };
            batch.retain(|&(key, node)| {
                A::add(key, dive.distance.remaining::<A>(L::cell(node))) < bar
            });
        }
        Ok(())
    }

    /// Counts states that were expanded, and states that were labelled for the first time.
    #[inline(always)]
    pub fn tally(&mut self, expanded: usize, labelled: usize) {
        self.credit += labelled as isize * CREDIT_PER_STATE - expanded as isize;
    }

    #[inline(always)]
    pub fn is_goal(&self, cell: u32) -> bool {
        self.goals.position(cell).is_some()
    }

    /// Queues nodes whose labels have just fallen to their keys.
    #[inline(never)]
    pub fn enqueue(&mut self, fallen: &[(Key, L::Node)]) -> Result<()> {
        for &(key, node) in fallen {
            self.labels.touch(node);
            if self.is_goal(L::cell(node)) {
                self.reach_goal(self.labels.state(node), key);
            }
        }
        let (queue, width, model, labels) =
            (&mut self.lists.queue, self.width, self.model, &*self.labels);
        let bucket = |key, rest| width.bucket::<A>(A::add(key, rest));
        match self.heuristic {
            None => queue.extend(fallen, |&(key, _)| width.bucket::<A>(key)),
            Some(Heuristic::Distance(distance)) => queue
                .extend(fallen, |&(key, node)| bucket(key, distance.remaining::<A>(L::cell(node)))),
            Some(Heuristic::Relaxed(relaxed)) => queue.extend(fallen, |&(key, node)| {
                bucket(key, relaxed.remaining(model, labels.state(node)))
            }),
            Some(Heuristic::Waypoints(waypoints)) => queue.extend(fallen, |&(key, node)| {
                let missing = model.memory.keys.get(labels.state(node).memory) as u16;
                bucket(key, waypoints.remaining::<A>(L::cell(node), missing).min(A::TOO_LARGE))
            }),
        }
    }

    #[inline(never)]
    fn reach_goal(&mut self, state: State, key: Key) {
        let is_better = key < self.bound || (key == self.bound && self.found.goal.is_none());
        // Only a flat search goes backward to goals, and it may meet them on blanks.
        if is_better && (self.model.is_backward() || self.model.finish(state).is_ok()) {
            (self.bound, self.found.goal) = (key, Some((state, key)));
        }
    }

    /// Sorts out a node of a chunk, given the exits that the plane has for it if it is live, and
    /// else none. Returns those that the kernel is to take by plain steps.
    #[inline(always)]
    pub fn sort_out(
        &self,
        features: Features,
        (nth, state): (usize, State),
        (is_live, exits): (bool, u8),
        rest: &mut Rest,
    ) -> u8 {
        let is_irregular = self.model.is_irregular(features, state, exits.into());
        rest.steps |= u64::from(is_live & is_irregular) << nth;
        rest.jumps |= u64::from(is_live & self.model.has_jumps_on(features, state.cell)) << nth;
        let exits = exits & u8::from(is_live & !is_irregular).wrapping_neg();
        self.model.open_exits(features, state, exits.into()) as u8
    }

    /// Relaxes by the rules themselves what [`sort_out`](Self::sort_out) left.
    #[inline(always)]
    pub fn expand_rest(&mut self, chunk: &[(Key, L::Node)], rest: Rest) -> Result<()> {
        ones(rest.steps).try_for_each(|nth| self.expand_steps(chunk[nth]))?;
        ones(rest.jumps).try_for_each(|nth| self.expand_jumps(chunk[nth]))
    }

    #[inline(never)]
    fn expand_steps(&mut self, (key, node): (Key, L::Node)) -> Result<()> {
        let (model, state) = (self.model, self.labels.state(node));
        model.steps_from(state.cell).try_for_each(|step| {
            model.try_follow(state, step, |edge| {
                self.relax(edge.next, A::add(key, edge.total::<A>()))
            })
        })
    }

    #[inline(never)]
    fn expand_jumps(&mut self, (key, node): (Key, L::Node)) -> Result<()> {
        let (model, state) = (self.model, self.labels.state(node));
        if model.board.portals.contains(state.cell) {
            let onward = match self.heuristic {
                Some(Heuristic::Relaxed(relaxed)) => {
                    relaxed.beyond_hub(model, model.board.portals.network(state.cell), state.memory)
                }
                _ => 0,
            };
            self.hubs.enter(model, state, key, onward)?;
        }
        model.links_from(state.cell, |link| {
            model.try_follow(state, link, |edge| {
                self.relax(edge.next, A::add(key, edge.total::<A>()))
            })
        })
    }

    /// Lowers a label, and queues its state if that fell.
    #[inline(always)]
    pub fn relax(&mut self, state: State, key: Key) -> Result<()> {
        let (node, old) = self.labels.lower(state, key)?;
        self.tally(0, usize::from(old == UNREACHED));
        if key < old { self.enqueue(&[(key, node)]) } else { Ok(()) }
    }

    #[inline(never)]
    fn leave_hub(&mut self) -> Result<()> {
        self.hubs.release(self.model)?.into_iter().try_for_each(|(exit, key)| self.relax(exit, key))
    }

    /// The last bucket that can still change the result.
    #[inline(always)]
    fn last_bucket(&self) -> Option<u64> {
        if self.bound == UNREACHED {
            return Some(u64::MAX);
        }
        let only_ties_left = self.found.goal.is_some() && self.width.is_exact();
        self.width.bucket::<A>(self.bound).checked_sub(only_ties_left.into())
    }

    #[cold]
    fn narrow_buckets(&mut self) -> Result<()> {
        let waiting = self.lists.queue.drain()?;
        self.width.refine();
        self.lists.queue.reset(self.width.buckets);
        self.credit = FIRST_CREDIT + waiting.len() as isize * CREDIT_PER_STATE;
        self.enqueue(&waiting)
    }
}

/// The nodes of a chunk whose steps, and whose jumps, must go by the rules: a bit for each.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rest {
    steps: u64,
    jumps: u64,
}
