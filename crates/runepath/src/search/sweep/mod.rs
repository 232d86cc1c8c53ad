//! The sweep: Dijkstra's search over square patches, each relaxed in vector registers.
//!
//! Covers maps where a state is just a cell, in both directions. A patch is swept down and up, a
//! whole row at a time, until no label falls. That does many times the additions of the cell
//! kernel, but sixteen at once, with no queue and no cache miss.
//!
//! Patches overlap by one cell, and one is queued at the least label that has fallen on a side
//! that it shares. Taking them in that order makes the search exact in the usual way: all that is
//! still to fall will stay at or above the key just taken. The far end of a jump waits in the same
//! queue, at its key. For a route, the distance from the patch to the goals is added, as in A*.

mod fares;
mod lanes;
mod patch;
mod quilt;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fares::Fares;
use lanes::Lane;
use patch::{Patch, Relax};
use quilt::{Area, Quilt};

use super::goals::{Distance, Goals};
use super::probe::Probe;
use super::scale::typical_cost;
use super::{Bounds, Found, Hubs, Labels, Scratch, Task};
use crate::cell::Direction;
use crate::key::{Arithmetic, Key, UNREACHED};
use crate::simd::prefetch;
use crate::store::ones;
use crate::walk::{Edge, State, Walker};
use crate::{MoveKind, Moves, Result};

/// A search that reaches fewer cells across than this is over sooner in the cell kernel.
const WORTHWHILE_REACH: f64 = 24.0;

/// With jumps any denser, a search is mostly small islands, which waste their patches.
const CELLS_PER_JUMP: usize = 512;

/// On larger maps, asking for the labels of a patch when it is queued saves a tenth of the time.
const CELLS_IN_CACHE: usize = 1 << 19;

pub(super) fn covers<A: Arithmetic>(walker: &Walker<A>) -> bool {
    let most = if A::EXACT { u32::DEAREST_STEP } else { f64::DEAREST_STEP };
    // A route has fewer than 2^28 moves, so with these no total leaves its range.
    let most_jump = if A::EXACT { u32::MAX.into() } else { most };
    fares::fit(walker) && walker.dearest_step() < most && walker.map.dearest_jump <= most_jump
}

/// How much dearer a step could be before the sweep needed wider, and so slower, lanes.
pub(super) fn spare_cost<A: Arithmetic>(walker: &Walker<A>) -> f64 {
    match has_narrow_lanes(walker) {
        true => u16::DEAREST_STEP - 1.0 - walker.dearest_step(),
        false => f64::INFINITY,
    }
}

fn has_narrow_lanes<A: Arithmetic>(walker: &Walker<A>) -> bool {
    A::EXACT && walker.dearest_step() < u16::DEAREST_STEP
}

/// Whether the search is likely to be wide enough to fill patches.
pub(super) fn pays<A: Arithmetic>(walker: &Walker<A>, task: &Task) -> bool {
    let map = walker.map;
    let goals = Bounds::of(map.grid, &task.goals);
    let is_far =
        |&seed: &u32| task.goals.is_empty() || f64::from(goals.gaps(seed).0) >= WORTHWHILE_REACH;
    let is_ample =
        task.budget == UNREACHED || A::to_f64(task.budget) >= WORTHWHILE_REACH * typical_cost(map);
    let jumps = map.portals.count + 2 * map.links.iter().len();
    let has_room = jumps <= map.grid.len() / CELLS_PER_JUMP;
    is_ample
        && has_room
        && (map.rules.moves == Moves::Four || pays_with_diagonals(walker, task))
        && walker.dearest_step() > 0.0
        && map.width().min(map.height()) >= 8
        && task.seeds.iter().all(is_far)
}

/// Eight fares to a cell make a visit dear, above all in floats.
fn pays_with_diagonals<A: Arithmetic>(walker: &Walker<A>, task: &Task) -> bool {
    let map = walker.map;
    let is_guided = !task.goals.is_empty() && !map.has_jumps() && Distance::is_strong(map);
    match A::EXACT {
        // Over equal cells, the cell kernel can dive.
        true => !(is_guided && map.equal_steps().is_some()),
        false => !is_guided && (map.census.ground + map.census.blanks) * 5 >= map.grid.len() * 4,
    }
}

pub(super) fn search<A: Arithmetic>(
    walker: Walker<A>,
    task: &Task,
    guide: Option<Distance>,
    scratch: &mut Scratch,
) -> Result<Found> {
    let search = if !A::EXACT {
        search_in::<A, f64>
    } else if has_narrow_lanes(&walker) {
        search_in::<A, u16>
    } else {
        search_in::<A, u32>
    };
    search(walker, task, guide, scratch)
}

fn search_in<A: Arithmetic, L: Lane>(
    walker: Walker<A>,
    task: &Task,
    guide: Option<Distance>,
    Scratch { labels, side_table: due, hubs, .. }: &mut Scratch,
) -> Result<Found> {
    let quilt = Quilt::new(walker.map.grid, L::SIDE);
    labels.reset(walker.map.grid.len() + L::SIDE)?;
    due.reset(quilt.patches.len())?;
    let patch = &mut Patch::<L>::new(Fares::new(&walker, task.backward));
    let queue = task.seeds.iter().map(|&seed| Reverse((0, Event::Landing(seed)))).collect();
    let (headroom, peak) = (L::HEADROOM, 0);
    Ok(Sweep { walker, task, guide, quilt, patch, headroom, labels, hubs, due, queue, peak }.run())
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    /// A seed, or the far end of a jump.
    Landing(u32),
    Patch(u32),
}

struct Sweep<'a, A> {
    walker: Walker<'a, A>,
    task: &'a Task,
    guide: Option<Distance>,
    quilt: Quilt,
    patch: &'a mut dyn Relax,
    headroom: Key,
    labels: &'a mut Labels,
    hubs: &'a mut Hubs,
    /// By patch: the least of its labels that it has yet to spread.
    due: &'a mut Labels,
    queue: BinaryHeap<Reverse<(Key, Event)>>,
    /// No label has been greater.
    peak: Key,
}

impl<A: Arithmetic> Sweep<'_, A> {
    fn run(mut self) -> Found {
        let (map, task, quilt) = (self.walker.map, self.task, self.quilt);
        let holding = |&goal: &u32| quilt.holding(goal).map(move |patch| (patch, goal));
        let mut goals: Vec<_> = task.goals.iter().flat_map(holding).collect();
        goals.sort_unstable();
        let by_patch: Vec<_> = goals.chunk_by(|a, b| a.0 == b.0).collect();
        let patches = Goals::new(by_patch.iter().map(|goals| goals[0].0).collect());

        // Over free cells, the shortest of the cheapest routes may lie in patches that only tie.
        // So the search then goes on to the next greater key, which for floats too is one more.
        let ties = Key::from(map.costs.least == 0.0);
        let (mut probe, mut work, mut best) = (Probe::new(map, task), 0, None);
        while let Some((key, event)) = self.next_event() {
            if key > task.budget
                || best.is_some_and(|(least, _)| least + ties <= key)
                || probe.rules_out(work)
            {
                break;
            }
            match event {
                Event::Landing(cell) => self.land(cell, key),
                Event::Patch(patch) if self.rank(patch, self.due.get(patch as usize)) == key => {
                    work += self.visit(patch) / 8;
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

    fn land(&mut self, cell: u32, key: Key) {
        if self.labels.lower(cell as usize, key).is_some() {
            self.quilt.holding(cell).for_each(|patch| self.wake(patch, key));
            self.peak = self.peak.max(key);
            self.jump_from(cell);
        }
    }

    /// Queues the jumps at a cell whose label has fallen, with the steps that force them.
    fn jump_from(&mut self, cell: u32) {
        let (walker, state, key) =
            (self.walker, State::fresh(cell), self.labels.get(cell as usize));
        if walker.map.portals.contains(cell) {
            self.hubs.enter(&walker, state, key, 0);
        }
        let mut queue = |other: State, edge: Edge| {
            if edge.kind == MoveKind::Link || edge.via != edge.to.cell {
                let key = A::add(key, edge.fare.total::<A>());
                self.queue.push(Reverse((key, Event::Landing(other.cell))));
            }
        };
        if self.task.backward {
            walker.links_into(state, queue);
        } else {
            walker.links(state, |edge| queue(edge.to, edge));
            walker.steps(state, walker.map.exits_of(cell), |edge| queue(edge.to, edge));
        }
    }

    /// Spreads the labels of a patch, and returns how many cells it has.
    fn visit(&mut self, patch: u32) -> usize {
        let (map, area, base) =
            (self.walker.map, self.quilt.area(patch), self.due.get(patch as usize));
        self.due.set(patch as usize, UNREACHED);
        let fallen = self.patch.relax(self.labels, area, base);
        // With 4 moves, the patches beside this one hold all the steps from its corners.
        for (side, key) in
            (0..map.rules.moves.count()).zip(fallen.shared).filter(|&(_, key)| key != UNREACHED)
        {
            if let Some(neighbor) = self.quilt.neighbor(area, Direction(side)) {
                self.wake(neighbor, key);
            }
        }
        self.peak = self.peak.max(fallen.greatest);
        if self.peak > base.saturating_add(self.headroom) {
            self.put_off(patch, area, base + self.headroom);
        }
        if map.has_jumps() {
            for (start, row) in (0..area.height).map(|y| area.row(y)).zip(fallen.rows) {
                let jumps = map.portals.cells.window(start as isize)
                    | map.links.near.window(start as isize);
                ones(jumps & u64::from(row)).for_each(|x| self.jump_from((start + x) as u32));
            }
        }
        area.width * area.height
    }

    #[inline(always)]
    fn wake(&mut self, patch: u32, key: Key) {
        let Some(old) = self.due.lower(patch as usize, key) else { return };
        self.queue.push(Reverse((self.rank(patch, key), Event::Patch(patch))));
        if old == UNREACHED && self.walker.map.grid.len() > CELLS_IN_CACHE {
            let (area, labels) = (self.quilt.area(patch), self.labels.inverted().as_ptr());
            for start in (0..area.height).map(|y| labels.wrapping_add(area.row(y))) {
                [0, area.width / 2, area.width - 1]
                    .into_iter()
                    .for_each(|x| prefetch(start.wrapping_add(x)));
            }
        }
    }

    /// Where a patch that is due at this key stands in the queue. The guide counts for 7/8: in
    /// full, it has each small gain near the start carried all the way to the front again.
    #[inline(always)]
    fn rank(&self, patch: u32, key: Key) -> Key {
        match self.guide {
            Some(guide) if key != UNREACHED => {
                let nearest = self.quilt.area(patch).nearest(guide.goals.least);
                let rest = guide.remaining::<A>(nearest);
                let eased =
                    if A::EXACT { rest - rest / 8 } else { A::near(A::to_f64(rest) * 0.875) };
                A::add(key, eased)
            }
            _ => key,
        }
    }

    /// Queues a patch again for its labels above `limit`, which its lanes cannot carry across it
    /// yet.
    #[cold]
    fn put_off(&mut self, patch: u32, area: Area, limit: Key) {
        let cells = (0..area.height).flat_map(|y| area.row(y)..area.row(y) + area.width);
        let least = cells.map(|cell| self.labels.get(cell)).filter(|&key| key > limit).min();
        self.wake(patch, least.unwrap_or(UNREACHED));
    }
}
