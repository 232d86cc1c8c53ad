//! The sweep: Dijkstra's search over square patches, each relaxed in vector registers.
//!
//! Covers 4 moves over cell costs alone, going forward. A patch is loaded with a rim of its
//! neighbours' labels, and then swept down and up, a whole row at a time, until no label falls.
//! That does many times the additions of the cell kernel, but sixteen at once, with no queue and
//! no cache miss.
//!
//! A patch is queued at the least label that has fallen along its rim. Taking patches in that
//! order makes the search exact in the usual way: all that is still to fall will stay at or above
//! the key just taken. It also makes each visit final for a cell of the rim, which bounds the
//! visits that any map can force.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;

use fearless_simd::{Simd, dispatch, f64x8, u16x16, u32x8};

use super::goals::Goals;
use super::lanes::Row;
use super::patch::{Area, Patch};
use super::probe::Probe;
use super::{Found, Labels, Scratch, Task};
use crate::key::{Arithmetic, Key, UNREACHED};
use crate::map::Shape;
use crate::store::ones;
use crate::walk::State;
use crate::{Cell, Map, Moves, Result};

/// A search that reaches fewer cells across than this is over sooner in the cell kernel.
const WORTHWHILE_REACH: f64 = 24.0;

pub(super) fn covers(map: &Map, task: &Task) -> bool {
    let most = if map.is_whole() { most_cost(u32::MAX / 2, 8) } else { 1e290 };
    let is_plain = map.rules.moves == Moves::Four && map.shape == Shape::default();
    is_plain && map.costs.most < most && !map.has_jumps() && !task.backward
}

/// Whether the search is likely to be wide enough to fill patches.
pub(super) fn pays<A: Arithmetic>(map: &Map, task: &Task) -> bool {
    let goals = super::Bounds::of(map.grid, &task.goals);
    let is_far =
        |&seed: &u32| task.goals.is_empty() || f64::from(goals.gaps(seed).0) >= WORTHWHILE_REACH;
    let is_ample = task.budget == UNREACHED
        || A::to_f64(task.budget) >= WORTHWHILE_REACH * super::scale::typical_cost(map);
    is_ample && map.width().min(map.height()) >= 8 && task.seeds.iter().all(is_far)
}

/// Costs below this fit in lanes that go up to `shut`. A rim lies within one crossing of a patch
/// above the key, and the patch adds at most another.
fn most_cost(shut: u32, side: u32) -> f64 {
    f64::from(shut / (2 * side * side + 2))
}

pub(super) fn search<A: Arithmetic>(
    map: &Map,
    task: &Task,
    scratch: &mut Scratch,
) -> Result<Found> {
    dispatch!(crate::simd::level(), simd => if !A::EXACT {
        Sweep::<A>::new(map, 8, scratch).map(#[inline(always)] |sweep| sweep.search::<_, f64x8<_>>(simd, task))
    } else if map.costs.most < most_cost(u16::MAX.into(), 16) {
        Sweep::<A>::new(map, 16, scratch).map(#[inline(always)] |sweep| sweep.search::<_, u16x16<_>>(simd, task))
    } else {
        Sweep::<A>::new(map, 8, scratch).map(#[inline(always)] |sweep| sweep.search::<_, u32x8<_>>(simd, task))
    })
}

struct Sweep<'a, A> {
    map: &'a Map,
    labels: &'a mut Labels,
    /// By patch: the key at which it is queued.
    due: &'a mut Labels,
    queue: BinaryHeap<Reverse<(Key, u32)>>,
    /// Patches in a row of them.
    across: u32,
    arithmetic: std::marker::PhantomData<A>,
}

impl<'a, A: Arithmetic> Sweep<'a, A> {
    fn new(map: &'a Map, side: u32, scratch: &'a mut Scratch) -> Result<Self> {
        let Scratch { labels, spare_labels: due, .. } = scratch;
        let across = map.width().div_ceil(side);
        labels.reset(map.grid.len() + side as usize)?;
        due.reset(across as usize * map.height().div_ceil(side) as usize)?;
        let (queue, arithmetic) = Default::default();
        Ok(Self { map, labels, due, queue, across, arithmetic })
    }

    #[inline(always)]
    fn search<S: Simd, R: Row<S>>(mut self, simd: S, task: &Task) -> Found {
        let (grid, across, side, mut lanes) =
            (self.map.grid, self.across, R::LEN as u32, Patch::<S, R>::new(simd));
        let patch_of = |cell| {
            let Cell { x, y } = grid.cell(cell);
            y / side * across + x / side
        };
        for &seed in &task.seeds {
            self.labels.set(seed as usize, 0);
            grid.around(seed).for_each(|cell| self.wake(patch_of(cell), 0));
        }
        let mut goals: Vec<_> = task.goals.iter().map(|&goal| (patch_of(goal), goal)).collect();
        goals.sort_unstable();
        let by_patch: Vec<_> = goals.chunk_by(|a, b| a.0 == b.0).collect();
        let patches = Goals::new(by_patch.iter().map(|goals| goals[0].0).collect());

        let (mut best, mut probe, mut work) = (None, Probe::new(self.map, task), 0);
        while let Some(Reverse((key, patch))) = self.queue.pop() {
            if key > task.budget
                || best.is_some_and(|(least, _)| least <= key)
                || probe.rules_out(work)
            {
                break;
            }
            if self.due.get(patch as usize) == key {
                self.due.set(patch as usize, UNREACHED);
                let area = Area::new(
                    self.map,
                    Cell::new(patch % across * side, patch / across * side),
                    side,
                );
                // The same call twice, so that whole rows compile to whole vectors.
                let fallen = match area.width == R::LEN {
                    true => lanes.relax(self.map, self.labels, Area { width: R::LEN, ..area }, key),
                    false => lanes.relax(self.map, self.labels, area, key),
                };
                self.wake_neighbors(patch, area, fallen);
                work += R::LEN * R::LEN / 8;
                let here = patches.position(patch).map_or(&[][..], |at| by_patch[at]);
                let labelled = here.iter().map(|&(_, goal)| (self.labels.get(goal as usize), goal));
                best = labelled
                    .filter(|&(key, _)| key <= task.budget && key != UNREACHED)
                    .chain(best)
                    .min();
            }
        }
        Found { goal: best.map(|(key, goal)| (State::fresh(goal), key)), may_overflow: false }
    }

    #[inline(always)]
    fn wake(&mut self, patch: u32, key: Key) {
        if self.due.lower(patch as usize, key).is_some() {
            self.queue.push(Reverse((key, patch)));
        }
    }

    /// Queues each neighbouring patch in which a label that has fallen makes another fall.
    #[inline(always)]
    fn wake_neighbors(&mut self, patch: u32, area: Area, fallen: [u64; 4]) {
        let (map, pitch) = (self.map, self.map.width() as usize);
        let last = area.first + (area.height - 1) * pitch + area.width - 1;
        // Each side's first cell, the stride along it, the step across it, and the patch there.
        let sides = [
            (area.first + area.width - 1, pitch, 1, patch + 1),
            (last + 1 - area.width, 1, pitch, patch + self.across),
            (area.first, pitch, 1usize.wrapping_neg(), patch.wrapping_sub(1)),
            (area.first, 1, pitch.wrapping_neg(), patch.wrapping_sub(self.across)),
        ];
        for (side, (first, stride, step, neighbor)) in sides.into_iter().enumerate() {
            let mut least = UNREACHED;
            for cell in
                ones(if area.rims[side] { fallen[side] } else { 0 }).map(|at| first + at * stride)
            {
                let (key, next) = (self.labels.get(cell), cell.wrapping_add(step));
                let is_open = !(map.is_wall(next as u32) | map.is_blank(next as u32));
                let falls =
                    A::add(key, A::key(map.costs.price(next as u32))) < self.labels.get(next);
                least = least.min(select_unpredictable(is_open & falls, key, UNREACHED));
            }
            if least != UNREACHED {
                self.wake(neighbor, least);
            }
        }
    }
}
