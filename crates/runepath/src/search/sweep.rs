//! The sweep: Dijkstra's search over square patches, each relaxed in vector registers.
//!
//! Covers 4 moves over cell costs, with portals and links, going forward. A patch is loaded with a
//! rim of its neighbours' labels, and then swept down and up, a whole row at a time, until no
//! label falls. That does many times the additions of the cell kernel, but sixteen at once, with
//! no queue and no cache miss.
//!
//! A patch is queued at the least label that has fallen along its rim. Taking patches in that
//! order makes the search exact in the usual way: all that is still to fall will stay at or above
//! the key just taken. It also makes each visit final for a cell of the rim, which bounds the
//! visits that any map can force. The far end of a jump waits in the same queue, at its key.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;

use fearless_simd::{Simd, dispatch, f64x8, u16x16, u32x8};

use super::goals::Goals;
use super::lanes::Row;
use super::patch::{Area, Patch};
use super::probe::Probe;
use super::{Found, Hubs, Labels, Scratch, Task};
use crate::key::{Arithmetic, Key, UNREACHED};
use crate::map::Shape;
use crate::store::ones;
use crate::walk::{Edge, State, Walker};
use crate::{Cell, Map, MoveKind, Moves, Result};

/// A search that reaches fewer cells across than this is over sooner in the cell kernel.
const WORTHWHILE_REACH: f64 = 24.0;

/// With jumps any denser, a search is mostly small islands, which waste their patches.
const CELLS_PER_JUMP: usize = 512;

pub(super) fn covers(map: &Map, task: &Task) -> bool {
    let most = if map.is_whole() { most_cost(u32::MAX / 2, 8) } else { 1e290 };
    // A route has fewer than 2^28 moves, so with these no total leaves its range.
    let most_jump = if map.is_whole() { 4e9 } else { most };
    let is_plain = map.rules.moves == Moves::Four && map.shape == Shape::default();
    is_plain && map.costs.most < most && map.dearest_jump < most_jump && !task.backward
}

/// Whether the search is likely to be wide enough to fill patches.
pub(super) fn pays<A: Arithmetic>(map: &Map, task: &Task) -> bool {
    let goals = super::Bounds::of(map.grid, &task.goals);
    let is_far =
        |&seed: &u32| task.goals.is_empty() || f64::from(goals.gaps(seed).0) >= WORTHWHILE_REACH;
    let is_ample = task.budget == UNREACHED
        || A::to_f64(task.budget) >= WORTHWHILE_REACH * super::scale::typical_cost(map);
    let jumps = map.portals.count + 2 * map.links.iter().len();
    let has_room = jumps <= map.grid.len() / CELLS_PER_JUMP;
    is_ample
        && has_room
        && map.costs.most > 0.0
        && map.width().min(map.height()) >= 8
        && task.seeds.iter().all(is_far)
}

/// Below this cost, a patch is crossed within half the range of lanes that go up to `shut`.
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

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    /// A start, or the far end of a jump.
    Landing(u32),
    Patch(u32),
}

struct Sweep<'a, A> {
    map: &'a Map,
    walker: Walker<'a, A>,
    labels: &'a mut Labels,
    hubs: &'a mut Hubs,
    /// By patch: the key at which it is queued.
    due: &'a mut Labels,
    queue: BinaryHeap<Reverse<(Key, Event)>>,
    /// No label along the side of a patch has been greater.
    peak: Key,
    /// Cells along a patch, and patches in a row of them.
    side: u32,
    across: u32,
}

impl<'a, A: Arithmetic> Sweep<'a, A> {
    fn new(map: &'a Map, side: u32, scratch: &'a mut Scratch) -> Result<Self> {
        let Scratch { labels, spare_labels: due, hubs, .. } = scratch;
        let (walker, across) = (Walker::new(map, map.shape), map.width().div_ceil(side));
        labels.reset(map.grid.len() + side as usize)?;
        due.reset(across as usize * map.height().div_ceil(side) as usize)?;
        Ok(Self { map, walker, labels, hubs, due, queue: BinaryHeap::new(), peak: 0, side, across })
    }

    #[inline(always)]
    fn search<S: Simd, R: Row<S>>(mut self, simd: S, task: &Task) -> Found {
        self.queue.extend(task.seeds.iter().map(|&seed| Reverse((0, Event::Landing(seed)))));
        let mut goals: Vec<_> =
            task.goals.iter().map(|&goal| (self.patch_of(goal), goal)).collect();
        goals.sort_unstable();
        let by_patch: Vec<_> = goals.chunk_by(|a, b| a.0 == b.0).collect();
        let patches = Goals::new(by_patch.iter().map(|goals| goals[0].0).collect());

        // Over free cells, the shortest of the cheapest routes may lie in patches that only tie.
        let ties = Key::from(self.map.costs.least == 0.0);
        let (mut lanes, mut best) = (Patch::<S, R>::new(simd), None);
        let (mut probe, mut work) = (Probe::new(self.map, task), 0);
        while let Some((key, event)) = self.next_event() {
            if key > task.budget
                || best.is_some_and(|(least, _)| least + ties <= key)
                || probe.rules_out(work)
            {
                break;
            }
            match event {
                Event::Landing(cell) => self.land(cell, key),
                Event::Patch(patch) if self.due.get(patch as usize) == key => {
                    self.visit(&mut lanes, patch, key);
                    work += R::LEN * R::LEN / 8;
                    let here = patches.position(patch).map_or(&[][..], |at| by_patch[at]);
                    let labelled =
                        here.iter().map(|&(_, goal)| (self.labels.get(goal as usize), goal));
                    let is_within = |&(key, _): &(Key, u32)| key <= task.budget && key != UNREACHED;
                    best = labelled.filter(is_within).chain(best).min();
                }
                Event::Patch(_) => {}
            }
        }
        Found { goal: best.map(|(key, goal)| (State::fresh(goal), key)), may_overflow: false }
    }

    fn next_event(&mut self) -> Option<(Key, Event)> {
        while self
            .hubs
            .due()
            .is_some_and(|due| self.queue.peek().is_none_or(|first| due <= first.0.0))
        {
            let exits = self.hubs.release(&self.walker).into_iter();
            self.queue.extend(exits.map(|(exit, key)| Reverse((key, Event::Landing(exit.cell)))));
        }
        self.queue.pop().map(|Reverse(event)| event)
    }

    fn patch_of(&self, cell: u32) -> u32 {
        let Cell { x, y } = self.map.grid.cell(cell);
        y / self.side * self.across + x / self.side
    }

    fn land(&mut self, cell: u32, key: Key) {
        if self.labels.lower(cell as usize, key).is_some() {
            self.map.grid.around(cell).for_each(|cell| self.wake(self.patch_of(cell), key));
            self.peak = self.peak.max(key);
            self.jump_from(cell);
        }
    }

    /// Queues the jumps from a cell whose label has fallen, and those that a step from it forces.
    fn jump_from(&mut self, cell: u32) {
        let (walker, state, key) =
            (self.walker, State::fresh(cell), self.labels.get(cell as usize));
        if self.map.portals.contains(cell) {
            self.hubs.enter(&walker, state, key);
        }
        let mut queue = |edge: Edge| {
            if edge.kind == MoveKind::Link || edge.via != edge.to.cell {
                self.queue.push(Reverse((
                    A::add(key, edge.fare.total::<A>()),
                    Event::Landing(edge.to.cell),
                )));
            }
        };
        walker.links(state, &mut queue);
        walker.steps(state, self.map.exits_of(cell), queue);
    }

    #[inline(always)]
    fn visit<S: Simd, R: Row<S>>(&mut self, lanes: &mut Patch<S, R>, patch: u32, key: Key) {
        let (map, side) = (self.map, R::LEN as u32);
        let area =
            Area::new(map, Cell::new(patch % self.across * side, patch / self.across * side), side);
        self.due.set(patch as usize, UNREACHED);
        // The same call twice, so that whole rows compile to whole vectors.
        let fallen = match area.width == R::LEN {
            true => lanes.relax(map, self.labels, Area { width: R::LEN, ..area }, key),
            false => lanes.relax(map, self.labels, area, key),
        };
        self.wake_neighbors(patch, area, fallen.sides);
        if self.peak > key.saturating_add(R::HEADROOM) {
            self.put_off(patch, area, key + R::HEADROOM);
        }
        for (y, row) in fallen.rows.into_iter().enumerate().filter(|_| map.has_jumps()) {
            let start = area.first + y * map.width() as usize;
            let jumps =
                map.portals.cells.window(start as isize) | map.links.near.window(start as isize);
            ones(jumps & u64::from(row)).for_each(|x| self.jump_from((start + x) as u32));
        }
    }

    #[inline(always)]
    fn wake(&mut self, patch: u32, key: Key) {
        if self.due.lower(patch as usize, key).is_some() {
            self.queue.push(Reverse((key, Event::Patch(patch))));
        }
    }

    /// Queues a patch again for the labels of its rim above `limit`, which its lanes cannot carry
    /// across it yet.
    #[cold]
    fn put_off(&mut self, patch: u32, area: Area, limit: Key) {
        let rims = area.sides(self.map).into_iter().zip(area.rims).filter(|&(_, exists)| exists);
        let rim = rims.flat_map(|(side, _)| {
            (0..side.len).map(move |at| side.cell(at).wrapping_add(side.outward))
        });
        let least = rim.map(|cell| self.labels.get(cell)).filter(|&key| key > limit).min();
        self.wake(patch, least.unwrap_or(UNREACHED));
    }

    /// Queues each neighbouring patch in which a label that has fallen makes another fall.
    #[inline(always)]
    fn wake_neighbors(&mut self, patch: u32, area: Area, fallen: [u64; 4]) {
        let (map, across) = (self.map, self.across);
        let neighbors =
            [patch + 1, patch + across, patch.wrapping_sub(1), patch.wrapping_sub(across)];
        for (nth, side) in area.sides(map).into_iter().enumerate() {
            let mut least = UNREACHED;
            for cell in ones(if area.rims[nth] { fallen[nth] } else { 0 }).map(|at| side.cell(at)) {
                let (key, next) = (self.labels.get(cell), cell.wrapping_add(side.outward));
                self.peak = self.peak.max(key);
                let is_open = !(map.is_wall(next as u32) | map.is_blank(next as u32));
                let falls =
                    A::add(key, A::key(map.costs.price(next as u32))) < self.labels.get(next);
                least = least.min(select_unpredictable(is_open & falls, key, UNREACHED));
            }
            if least != UNREACHED {
                self.wake(neighbors[nth], least);
            }
        }
    }
}
