//! The bit floods, which move 64 cells at a time where every step costs the same.

mod aimed;
mod labeller;
mod landings;
mod meet;
mod spread;
pub(super) mod tinted;
mod tolls;
mod wave;

use std::marker::PhantomData;

use aimed::Aimed;
pub(super) use aimed::{Outcome, Visit};
pub(super) use labeller::label;

use super::goals::Goals;
use super::probe::Probe;
use super::{Hubs, Scratch, Task};
use crate::key::{Arithmetic, Key};
use crate::map::Blocks;
use crate::trace::Tracer;
use crate::walk::State;
use crate::{Map, Moves, Result, Route};

/// Whether the flood covers a map. Only where no labels are needed can it cover portals.
pub(super) fn covers(map: &Map, needs_labels: bool) -> bool {
    let jumps_fit = match (map.links.any(), map.portals.any()) {
        (false, false) => true,
        (true, false) => map.links.are_free(),
        (false, true) => map.portals.names.list.len() == 1 && !needs_labels,
        (true, true) => false,
    };
    map.rules.moves == Moves::Four && jumps_fit && map.equal_steps().is_some_and(|step| step.0 != 0)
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
        Outcome::Found(key) => Ok(Some(key)),
        Outcome::NoRoute => Ok(None),
        Outcome::GaveUp => {
            let pace = Pace::<A>::of(map);
            let steps = meet::steps(map, task, pace.levels_within(task.budget), threads, scratch)?;
            Ok(steps.map(|steps| pace.key(steps)))
        }
    }
}

/// Where the aimed flood gives up, the wave must run.
pub(super) fn aimed_route<A: Arithmetic>(
    map: &Map,
    task: &Task,
    scratch: &mut Scratch,
) -> Result<Outcome<Route>> {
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
) -> Result<Outcome<T>> {
    let (&[start], &[goal], false) = (&task.seeds[..], &task.goals[..], map.has_jumps()) else {
        return Ok(Outcome::GaveUp);
    };
    let pace = Pace::<A>::of(map);
    let mut flood = Aimed::new(map, [start, goal], &mut scratch.slots, &mut scratch.visits)?;
    Ok(match flood.run(pace.levels_within(task.budget), Some(Probe::new(map, task))) {
        Outcome::Found(steps) => Outcome::Found(report(flood, pace.key(steps))?),
        Outcome::NoRoute => Outcome::NoRoute,
        Outcome::GaveUp => Outcome::GaveUp,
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
