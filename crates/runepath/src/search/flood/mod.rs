//! The bit floods, which move 64 cells at a time where every step costs the same.

mod aimed;
mod spread;
pub(super) mod tinted;
mod tolls;
mod wave;

use std::marker::PhantomData;

pub(super) use aimed::Visit;
use aimed::{Aimed, Outcome};
use wave::Sink;

use super::goals::Goals;
use super::probe::Probe;
use super::{Found, Hubs, Labels, Scratch, Task};
use crate::key::{Arithmetic, Key};
use crate::map::{Blocks, Shape};
use crate::trace::Tracer;
use crate::walk::State;
use crate::{Map, Moves, Result, Route};

/// Whether the flood covers a task. Only where no labels are needed can it cover portals.
pub(super) fn covers(map: &Map, task: &Task, needs_labels: bool) -> bool {
    let is_plain = map.rules.moves == Moves::Four && map.shape == Shape::default();
    let jumps_fit = match (map.links.any(), map.portals.any()) {
        (false, false) => true,
        (true, false) => map.links.are_free() && !task.backward,
        (false, true) => map.portals.names.list.len() == 1 && !needs_labels,
        (true, true) => false,
    };
    is_plain && jumps_fit && map.costs.uniform().is_some_and(|step| step.0 != 0)
}

pub(super) fn label<A: Arithmetic>(map: &Map, task: &Task, scratch: &mut Scratch) -> Result<Found> {
    scratch.labels.reset(map.grid.len())?;
    run_wave::<A, _>(map, task, &mut scratch.slots, &mut scratch.labels)
}

pub(super) fn cost<A: Arithmetic>(
    map: &Map,
    task: &Task,
    threads: usize,
    scratch: &mut Scratch,
) -> Result<Option<Key>> {
    if map.portals.any() {
        return tolls::cost::<A>(map, task, threads, scratch);
    }
    match aim::<A, _>(map, task, scratch, |_, key| Ok(key))? {
        Some(answer) => Ok(answer),
        None => {
            Ok(run_wave::<A, _>(map, task, &mut scratch.slots, &mut ())?.goal.map(|(_, key)| key))
        }
    }
}

/// The answer of the aimed flood, or `None` where it has none and the wave must run.
pub(super) fn aimed_route<A: Arithmetic>(
    map: &Map,
    task: &Task,
    scratch: &mut Scratch,
) -> Result<Option<Option<Route>>> {
    aim::<A, _>(map, task, scratch, |flood, key| {
        let (steps, pace) = (flood.into_steps(), Pace::<A>::of(map));
        let label = |state: State| steps(map.grid.cell(state.cell)).map(|steps| pace.key(steps));
        Tracer::<A, _>::new(map, task, &Hubs::default(), label)
            .route(State::fresh(task.goals[0]), key)
    })
}

fn aim<A: Arithmetic, T>(
    map: &Map,
    task: &Task,
    scratch: &mut Scratch,
    report: impl FnOnce(Aimed, Key) -> Result<T>,
) -> Result<Option<Option<T>>> {
    let (&[start], &[goal], false) = (&task.seeds[..], &task.goals[..], map.has_jumps()) else {
        return Ok(None);
    };
    let pace = Pace::<A>::of(map);
    let mut flood = Aimed::new(map, [start, goal], &mut scratch.slots, &mut scratch.visits)?;
    Ok(match flood.run(pace.levels_within(task.budget), Some(Probe::new(map, task))) {
        Outcome::Steps(steps) => Some(Some(report(flood, pace.key(steps))?)),
        Outcome::NoRoute => Some(None),
        Outcome::GaveUp => None,
    })
}

/// Converts between levels and keys.
#[derive(Clone, Copy)]
struct Pace<A>(Key, PhantomData<A>);

impl<A: Arithmetic> Pace<A> {
    fn of(map: &Map) -> Self {
        Self(A::key(map.costs.uniform().unwrap_or_default()), PhantomData)
    }

    #[inline(always)]
    fn key(self, level: u32) -> Key {
        A::times(self.0, level)
    }

    /// The last level whose key is at most `bound`, found bit by bit.
    fn levels_within(self, bound: Key) -> u32 {
        let with_bit =
            |level: u32, bit: u32| Some(level | 1 << bit).filter(|&more| self.key(more) <= bound);
        (0..31).rev().fold(0, |level, bit| with_bit(level, bit).unwrap_or(level))
    }
}

/// Some cells, by block.
struct Targets {
    blocks: Goals,
    bits: Vec<u64>,
}

impl Targets {
    fn new(blocks: Blocks, cells: &[u32]) -> Self {
        let mut located: Vec<_> = cells.iter().map(|&cell| blocks.locate(cell)).collect();
        located.sort_unstable();
        let merge = |same: &[(usize, u64)]| {
            (same[0].0 as u32, same.iter().map(|(_, bit)| bit).sum::<u64>())
        };
        let (blocks, bits) = located.chunk_by(|a, b| a.0 == b.0).map(merge).unzip();
        Self { blocks: Goals::new(blocks), bits }
    }

    /// Those of a block's bits that are targets.
    #[inline(always)]
    fn among(&self, block: usize, bits: u64) -> u64 {
        self.blocks.position(block as u32).map_or(0, |at| self.bits[at] & bits)
    }
}

/// Where a flood writes its labels: nowhere, if only a cost is wanted.
trait Record {
    const KEEPS_LABELS: bool;

    fn record(&mut self, _index: usize, _key: Key) {}

    fn expect(&self, _index: usize) {}
}

impl Record for () {
    const KEEPS_LABELS: bool = false;
}

impl Record for Labels {
    const KEEPS_LABELS: bool = true;

    #[inline(always)]
    fn record(&mut self, index: usize, key: Key) {
        self.set(index, key);
    }

    #[inline(always)]
    fn expect(&self, index: usize) {
        crate::simd::prefetch(self.inverted().as_ptr().wrapping_add(index));
    }
}

fn run_wave<A: Arithmetic, R: Record>(
    map: &Map,
    task: &Task,
    slots: &mut crate::store::Ledger,
    labels: &mut R,
) -> Result<Found> {
    let (blocks, pace) = (Blocks::new(map.grid), Pace::<A>::of(map));
    let (goals, last) = (Targets::new(blocks, &task.goals), pace.levels_within(task.budget));
    let mut sink = Seek {
        width: map.width() as usize,
        blocks,
        pace,
        goals,
        labels,
        probe: Probe::new(map, task),
        last,
        deepest: 0,
        goal: None,
    };
    wave::flood(map, &task.seeds, slots, &mut sink)?;
    let goal = sink.goal.map(|cell| (State::fresh(cell), pace.key(sink.last)));
    Ok(Found { goal, may_overflow: pace.key(sink.deepest) >= A::TOO_LARGE })
}

/// Stops a wave at the first goal, or at the budget.
struct Seek<'a, A, R> {
    width: usize,
    blocks: Blocks,
    pace: Pace<A>,
    goals: Targets,
    labels: &'a mut R,
    probe: Probe<'a>,
    last: u32,
    deepest: u32,
    goal: Option<u32>,
}

impl<A: Arithmetic, R: Record> Sink for Seek<'_, A, R> {
    #[inline(always)]
    fn settle(&mut self, level: u32, block: usize, bits: u64) {
        if R::KEEPS_LABELS {
            let key = self.pace.key(level);
            self.blocks.cells(block, bits).for_each(|cell| self.labels.record(cell as usize, key));
            self.deepest = level;
        }
        let reached = self.goals.among(block, bits);
        if reached != 0 && self.goal.is_none() {
            (self.goal, self.last) = (self.blocks.cells(block, reached).next(), level);
        }
    }

    #[inline(always)]
    fn expect(&mut self, block: usize) {
        if R::KEEPS_LABELS {
            // The blocks on all four sides: by the time that one is reached, it will have arrived.
            let pitch = 8 * self.width;
            for cell in self.blocks.cells(block, 0x0101_0101_0101_0101).map(|cell| cell as usize) {
                let sides =
                    [cell + 15, cell + pitch, cell.wrapping_sub(8), cell.wrapping_sub(pitch)];
                sides.into_iter().for_each(|index| self.labels.expect(index));
            }
        }
    }

    #[inline(always)]
    fn wants(&mut self, level: u32, work: usize) -> bool {
        if self.probe.rules_out(work) && self.goal.is_none() {
            self.last = 0;
        }
        level <= self.last
    }
}
