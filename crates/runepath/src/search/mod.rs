//! The front door: picks a kernel from the map and the query alone, and runs it.

mod cells;
mod dijkstra;
mod dive;
mod flood;
mod goals;
mod hubs;
mod labels;
mod probe;
mod queue;
mod reference;
mod scale;
mod scratch;
mod sieve;
mod states;
mod sweep;
#[cfg(test)]
mod tests;

pub(crate) use goals::Bounds;
use goals::Distance;
pub(crate) use hubs::Hubs;
pub(crate) use labels::{Labels, Snapshot};
pub(crate) use scratch::{Pool, Scratch};

use crate::key::{Arithmetic, Key};
use crate::trace::Tracer;
use crate::walk::{Space, State, Walker};
use crate::{Error, Map, Result, Route};

/// A search algorithm. All give the same costs; a query picks the fastest that covers its map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kernel {
    /// Breadth-first search on 64 cells at a time. Covers 4 moves at one cost, with free links or,
    /// for costs alone, one portal network.
    Flood,
    /// A flood over regions of one colour. Covers 4 free moves, up to four colours with one cost
    /// of change, and bridges of span 1.
    ColorFlood,
    /// Dijkstra's search over patches of cells, each relaxed in vector registers. Covers what
    /// [`Cells`](Self::Cells) does, short of huge costs and large tables of colours.
    Sweep,
    /// Dijkstra's search over cells. Covers all rules but turns, and bridges with limits or colours.
    Cells,
    /// Dijkstra's search over states. Covers all rules.
    States,
    /// A plain, slow search that the others are tested against. Covers all rules.
    Reference,
}

impl Kernel {
    /// Every kernel, fastest first.
    pub const ALL: &[Self] =
        &[Self::Flood, Self::ColorFlood, Self::Sweep, Self::Cells, Self::States, Self::Reference];

    fn covers<A: Arithmetic>(self, walker: &Walker<A>, task: &Task, needs_labels: bool) -> bool {
        let map = walker.map;
        match self {
            Self::Flood => flood::covers(map, needs_labels),
            Self::ColorFlood => flood::tinted::covers(map, task),
            Self::Sweep => sweep::covers(walker),
            Self::Cells => walker.shape.is_flat(),
            Self::States | Self::Reference => true,
        }
    }

    /// The kernel that the task insists on, or else the fastest that covers it.
    fn choose<A: Arithmetic>(map: &Map, task: &Task, needs_labels: bool) -> Result<Self> {
        let walker = Walker::<A>::new(map, map.shape);
        let covers = |kernel: &Self| kernel.covers(&walker, task, needs_labels);
        let pays = |&kernel: &Self| kernel != Self::Sweep || sweep::pays(&walker, task);
        match task.kernel {
            Some(kernel) => Some(kernel).filter(covers).ok_or(Error::KernelUnfit(kernel)),
            None => Ok(Self::ALL.iter().copied().filter(covers).find(pays).unwrap_or(Self::States)),
        }
    }
}

/// What a kernel is asked.
#[derive(Clone)]
pub(crate) struct Task {
    /// Where the search begins, sorted: the starts, or going backward the targets.
    pub seeds: Vec<u32>,
    /// Where it may stop, sorted. Empty for a field.
    pub goals: Vec<u32>,
    /// Whether labels are costs towards the seeds rather than from them.
    pub backward: bool,
    /// The greatest key of interest.
    pub budget: Key,
    pub kernel: Option<Kernel>,
}

impl Task {
    /// The states that cost nothing: a fresh start, or any way at all of standing on a target.
    fn each_seed<A: Arithmetic>(&self, walker: &Walker<A>, mut visit: impl FnMut(State)) {
        for &cell in &self.seeds {
            if self.backward {
                (0..walker.shape.tiers() as u32)
                    .for_each(|used| walker.states_on(cell, used, &mut visit));
            } else {
                visit(State::fresh(cell));
            }
        }
    }

    pub fn is_seed(&self, state: State) -> bool {
        (self.backward || state == State::fresh(state.cell))
            && self.seeds.binary_search(&state.cell).is_ok()
    }

    /// A jump can be made from any state on a portal, but ends in one with no heading.
    #[inline(always)]
    fn may_enter_hub(&self, state: State) -> bool {
        !self.backward || state.heading.is_none()
    }
}

/// What a kernel reports beside its labels.
#[derive(Clone, Copy, Default)]
pub(crate) struct Found {
    /// The cheapest state on a goal.
    pub goal: Option<(State, Key)>,
    /// False if every label is surely in range.
    pub may_overflow: bool,
}

/// Searches until a goal or the budget is reached, and leaves the labels in `scratch`.
pub(crate) fn label<A: Arithmetic>(map: &Map, task: &Task, scratch: &mut Scratch) -> Result<Found> {
    label_by::<A>(Kernel::choose::<A>(map, task, true)?, map, task, scratch)
}

fn label_by<A: Arithmetic>(
    kernel: Kernel,
    map: &Map,
    task: &Task,
    scratch: &mut Scratch,
) -> Result<Found> {
    scratch.hubs = Hubs::default();
    let walker = Walker::<A>::new(map, map.shape);
    let distance = Distance::new(&walker, &task.goals);
    let if_strong = || distance.filter(|_| Distance::is_strong(map));
    match kernel {
        Kernel::Flood => flood::label::<A>(map, task, scratch),
        Kernel::ColorFlood => flood::tinted::label::<A>(map, task, scratch),
        Kernel::Sweep => sweep::search(walker, task, distance, scratch),
        Kernel::Cells => cells::search(walker, task, if_strong(), scratch),
        Kernel::States => states::search(walker, task, if_strong(), scratch),
        Kernel::Reference => reference::search::<A>(map, task, scratch),
    }
}

/// The key of the cheapest route. The floods find it without writing a label for each cell.
pub(crate) fn cost<A: Arithmetic>(
    map: &Map,
    task: &Task,
    threads: usize,
    scratch: &mut Scratch,
) -> Result<Option<Key>> {
    match Kernel::choose::<A>(map, task, false)? {
        Kernel::Flood => flood::cost::<A>(map, task, threads, scratch),
        Kernel::ColorFlood => flood::tinted::cost::<A>(map, task, scratch),
        kernel => Ok(label_by::<A>(kernel, map, task, scratch)?.goal.map(|(_, key)| key)),
    }
}

/// The cheapest route.
pub(crate) fn route<A: Arithmetic>(
    map: &Map,
    task: &Task,
    scratch: &mut Scratch,
) -> Result<Option<Route>> {
    let kernel = Kernel::choose::<A>(map, task, true)?;
    if kernel == Kernel::Flood {
        match flood::aimed_route::<A>(map, task, scratch)? {
            flood::Outcome::Found(route) => return Ok(Some(route)),
            flood::Outcome::NoRoute => return Ok(None),
            flood::Outcome::GaveUp => {}
        }
    }
    let Some((end, key)) = label_by::<A>(kernel, map, task, scratch)?.goal else { return Ok(None) };
    let space = Space::new(map, map.shape);
    let label = |state| Some(scratch.labels.get(space.index(state)));
    Tracer::<A, _>::new(map, task, &scratch.hubs, label).route(end, key).map(Some)
}
