//! The order in which patches are visited, and all that leaves a patch other than by its sides.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::bound::Bound;
use super::edge_costs::EdgeCosts;
use super::lanes::Lane;
use super::patch::{Patch, Relax};
use super::patch_grid::{Area, PatchGrid};
use super::scope::has_narrow_lanes;
use crate::grid::{Arithmetic, Direction, Grow, Key, UNREACHED, collect, ones};
use crate::model::{Edge, Features, Model, Passage, State};
use crate::search::goals::Goals;
use crate::search::heuristic::Distance;
use crate::search::hubs::Hubs;
use crate::search::labels::Labels;
use crate::search::probe::Probe;
use crate::search::scratch::Scratch;
use crate::search::task::{Found, Task};
use crate::types::Result;

/// On larger maps it pays to ask for the memory of a patch when it is queued, and again when it is next.
const CELLS_IN_CACHE: usize = 1 << 19;

pub(in crate::kernel) fn search<A: Arithmetic>(
    model: &Model<A>,
    task: &Task,
    distance: Option<Distance>,
    scratch: &mut Scratch,
) -> Result<Found> {
    // Over equal cells, labelling all that tie leaves the tracer the straightest route.
    let is_by_cell = model.has(Features::COSTS) && Distance::is_strong(model);
    let bound = if is_by_cell { Bound::CellDistance } else { Bound::PatchDistance };
    search_by(model, task, distance.map(bound), scratch)
}

pub(in crate::kernel) fn search_by<A: Arithmetic>(
    model: &Model<A>,
    task: &Task,
    bound: Option<Bound>,
    scratch: &mut Scratch,
) -> Result<Found> {
    let search = if !A::EXACT {
        search_in::<A, f64>
    } else if has_narrow_lanes(model) {
        search_in::<A, u16>
    } else {
        search_in::<A, u32>
    };
    search(model, task, bound, scratch)
}

fn search_in<A: Arithmetic, L: Lane>(
    model: &Model<A>,
    task: &Task,
    bound: Option<Bound>,
    Scratch { labels, side_table: due, hubs, .. }: &mut Scratch,
) -> Result<Found> {
    let layout = PatchGrid::new(model.board.grid, L::SIDE);
    labels.reset(model.board.grid.len() + L::SIDE)?;
    let is_by_cell = bound.as_ref().is_some_and(Bound::is_by_cell);
    due.reset(layout.patches.len() * if is_by_cell { 2 } else { 1 })?;
    let patch = &mut Patch::<A, L>::new(EdgeCosts::new(model)?);
    let queue =
        collect(task.keyed_seeds().map(|(seed, key)| Reverse((key, Event::Landing(seed)))))?.into();
    let (headroom, peak) = (L::HEADROOM, 0);
    Sweep {
        model,
        task,
        bound,
        is_by_cell,
        layout,
        patch,
        headroom,
        labels,
        hubs,
        due,
        queue,
        peak,
    }
    .run()
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    /// A seed, or the far end of a jump.
    Landing(u32),
    /// A cell that was labelled from across a joined edge.
    Crossed(u32),
    /// Among patches that tie, that with the least of its route left comes first.
    Patch { left: u16, patch: u32 },
}

struct Sweep<'a, A> {
    model: &'a Model<'a, A>,
    task: &'a Task<'a>,
    bound: Option<Bound<'a>>,
    is_by_cell: bool,
    layout: PatchGrid,
    patch: &'a mut dyn Relax,
    headroom: Key,
    labels: &'a mut Labels,
    hubs: &'a mut Hubs,
    /// By patch: the least of its labels that it has yet to spread. With a bound by cell, the ranks of
    /// the patches follow.
    due: &'a mut Labels,
    queue: BinaryHeap<Reverse<(Key, Event)>>,
    /// No label has been greater.
    peak: Key,
}

impl<A: Arithmetic> Sweep<'_, A> {
    fn run(mut self) -> Result<Found> {
        let (model, task, layout) = (self.model, self.task, self.layout);
        let holding = |&goal: &u32| layout.holding(goal).map(move |patch| (patch, goal));
        let mut goals = collect(task.goals.iter().flat_map(holding))?;
        goals.sort_unstable();
        let by_patch = collect(goals.chunk_by(|a, b| a.0 == b.0))?;
        let patches = Goals::new(collect(by_patch.iter().map(|goals| goals[0].0))?)?;

        // Over free cells, the shortest of the cheapest routes may lie in patches that only tie.
        // So the search then goes on to the next greater key, which for floats too is one more.
        let ties = Key::from(model.board.costs.least == 0.0);
        let (mut probe, mut work, mut best) = (Probe::new(model, task), 0, None);
        while let Some((key, event)) = self.next_event()? {
            if key > task.budget
                || best.is_some_and(|(least, _)| least + ties <= key)
                || probe.rules_out(work)
            {
                break;
            }
            match event {
                Event::Landing(cell) if self.lower(cell, key)? => self.jump_from(cell)?,
                Event::Crossed(cell) if self.labels.get(cell as usize) == key => {
                    self.jump_from(cell)?
                }
                Event::Patch { patch, .. }
                    if self.rank(patch, self.due.get(patch as usize)) == key =>
                {
                    work += self.visit(patch)? / 8;
                    let here = patches.position(patch).map_or(&[][..], |at| by_patch[at]);
                    let labelled =
                        here.iter().map(|&(_, goal)| (self.labels.get(goal as usize), goal));
                    let is_within = |&(key, _): &(Key, u32)| key <= task.budget && key != UNREACHED;
                    best = labelled.filter(is_within).chain(best).min();
                }
                _ => {}
            }
        }
        Ok(Found { goal: best.map(|(key, goal)| (State::on(goal), key)), ..Found::default() })
    }

    fn next_event(&mut self) -> Result<Option<(Key, Event)>> {
        while self
            .hubs
            .due()
            .is_some_and(|due| self.queue.peek().is_none_or(|first| due <= first.0.0))
        {
            let exits = self.hubs.release(self.model)?.into_iter();
            self.queue
                .try_extend(exits.map(|(exit, key)| Reverse((key, Event::Landing(exit.cell)))))?;
        }
        Ok(self.queue.pop().map(|Reverse(event)| event))
    }

    /// Lowers one label and wakes its patches. Says whether it fell.
    fn lower(&mut self, cell: u32, key: Key) -> Result<bool> {
        let has_fallen = self.labels.lower(cell as usize, key).is_some();
        if has_fallen {
            self.layout.holding(cell).try_for_each(|patch| self.wake(patch, key, key))?;
            self.peak = self.peak.max(key);
        }
        Ok(has_fallen)
    }

    /// Takes the moves that no patch holds from a cell whose label has fallen. Steps across a joined
    /// edge land at once, so that one visit to the patch there spreads them all.
    fn jump_from(&mut self, cell: u32) -> Result<()> {
        let (model, state, key) = (self.model, State::on(cell), self.labels.get(cell as usize));
        if model.board.portals.contains(cell) {
            self.hubs.enter(model, state, key, 0)?;
        }
        let mut follow = |passage| {
            model.try_follow(state, passage, |edge: Edge| {
                let (next, key) = (edge.next.cell, A::add(key, edge.total::<A>()));
                let event = match passage {
                    Passage::Step(direction) if edge.forced.is_none() => {
                        let is_plain =
                            next == cell.wrapping_add(model.board.lattice.offset(direction, false));
                        if is_plain || !self.lower(next, key)? {
                            return Ok(());
                        }
                        Event::Crossed(next)
                    }
                    _ => Event::Landing(next),
                };
                self.queue.try_push(Reverse((key, event)))
            })
        };
        if model.has(Features::WRAP | Features::FORCED_LINKS) {
            model.steps_from(cell).try_for_each(&mut follow)?;
        }
        model.links_from(cell, follow)
    }

    /// Spreads the labels of a patch, and returns how many cells it has.
    fn visit(&mut self, patch: u32) -> Result<usize> {
        let (model, area, base) =
            (self.model, self.layout.area(patch), self.due.get(patch as usize));
        self.due.set(patch as usize, UNREACHED);
        self.bound.iter().for_each(|bound| bound.prefetch(area));
        if model.board.grid.len() > CELLS_IN_CACHE
            && let Some(&Reverse((_, Event::Patch { patch: next, .. }))) = self.queue.peek()
        {
            self.patch.prefetch(self.labels, self.layout.area(next));
        }
        let fallen = self.patch.relax(self.labels, area, base);
        let mut estimates = fallen.shared;
        if let Some(by_cell) = self
            .bound
            .as_ref()
            .and_then(|bound| bound.estimates::<A>(self.labels, area, &fallen.rows))
        {
            self.due.set(self.rank_slot(patch), UNREACHED);
            estimates = by_cell;
        }
        // With 4 moves, the patches beside this one hold all the steps from its corners.
        let sides = if model.board.lattice.directions(false) < 16 { 4 } else { 8 };
        for (side, key) in (0..sides).zip(fallen.shared).filter(|&(_, key)| key != UNREACHED) {
            if let Some(neighbor) = self.layout.neighbor(area, Direction(side)) {
                self.wake(neighbor, key, estimates[usize::from(side)])?;
            }
        }
        self.peak = self.peak.max(fallen.greatest);
        if self.peak > base.saturating_add(self.headroom) {
            self.put_off(patch, area, base + self.headroom)?;
        }
        if model.has(Features::JUMPS) || self.is_at_seam(area) {
            for (y, row) in fallen.rows.into_iter().enumerate().filter(|&(_, row)| row != 0) {
                let leaving = self.may_leave(area, y) & u64::from(row);
                ones(leaving).try_for_each(|x| self.jump_from((area.row(y) + x) as u32))?;
            }
        }
        Ok(area.width * area.height)
    }

    #[inline(always)]
    fn is_at_seam(&self, area: Area) -> bool {
        let corners = [area.row(0), area.row(area.height - 1) + area.width - 1];
        corners.into_iter().any(|cell| self.model.board.lattice.is_at_seam(cell as u32))
    }

    /// The cells of a row that may have a move which no patch holds.
    #[inline(always)]
    fn may_leave(&self, area: Area, y: usize) -> u64 {
        let (board, start) = (self.model.board, area.row(y) as isize);
        let mut cells = board.portals.cells.window(start) | board.links.ends.window(start);
        if self.model.has(Features::FORCED_LINKS) && !self.model.is_backward() {
            for direction in Direction::among(board.lattice.directions(false)) {
                cells |= board
                    .links
                    .ends
                    .window(start + board.lattice.offset(direction, false) as i32 as isize);
            }
        }
        let ([along_x, along_y], y) = (board.lattice.wraps, area.corner.y + y as u32);
        cells |= u64::from(along_x && area.corner.x == 0);
        cells |=
            u64::from(along_x && area.far_corner().x == board.grid.width - 1) << (area.width - 1);
        cells | u64::from(along_y && (y == 0 || y == board.grid.height - 1)).wrapping_neg()
    }

    /// No route through the labels that have fallen costs less than `estimate`.
    #[inline(always)]
    fn wake(&mut self, patch: u32, key: Key, estimate: Key) -> Result<()> {
        let old = self.due.lower(patch as usize, key);
        let old =
            if self.is_by_cell { self.due.lower(self.rank_slot(patch), estimate) } else { old };
        let Some(old) = old else { return Ok(()) };
        if old == UNREACHED && self.model.board.grid.len() > CELLS_IN_CACHE {
            self.patch.prefetch(self.labels, self.layout.area(patch));
        }
        let left = if A::EXACT && self.is_by_cell {
            estimate.saturating_sub(key).min(u16::MAX.into()) as u16
        } else {
            0
        };
        self.queue.try_push(Reverse((self.rank(patch, key), Event::Patch { left, patch })))
    }

    fn rank_slot(&self, patch: u32) -> usize {
        self.layout.patches.len() + patch as usize
    }

    /// Where a patch that is due at this key stands in the queue. The distance counts for 7/8: in
    /// full, it has each small gain near the start carried all the way to the front again.
    #[inline(always)]
    fn rank(&self, patch: u32, key: Key) -> Key {
        match &self.bound {
            _ if self.is_by_cell => self.due.get(self.rank_slot(patch)),
            Some(Bound::PatchDistance(distance)) if key != UNREACHED => {
                let area = self.layout.area(patch);
                let rest =
                    distance.across::<A>(distance.goals.gaps_from(area.corner, area.far_corner()));
                A::add(
                    key,
                    if A::EXACT { rest - rest / 8 } else { A::near(A::to_f64(rest) * 0.875) },
                )
            }
            _ => key,
        }
    }

    /// Queues a patch again for its labels above `limit`, which its lanes cannot carry across it
    /// yet.
    #[cold]
    fn put_off(&mut self, patch: u32, area: Area, limit: Key) -> Result<()> {
        let cells = (0..area.height).flat_map(|y| area.row(y)..area.row(y) + area.width);
        let least = cells.map(|cell| self.labels.get(cell)).filter(|&key| key > limit).min();
        least.map_or(Ok(()), |least| self.wake(patch, least, least))
    }
}
