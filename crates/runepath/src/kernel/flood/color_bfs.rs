//! The colour flood: for maps where steps are free, and only changes and bridges cost.
//!
//! Covers 4 moves over ground in up to four colours, with one price for every change, and bridges
//! of span 1. A block of 8 x 8 cells has a lane of bits for each colour, which holds both the
//! ground of that colour and the blanks that have taken it.
//!
//! All that costs the same is one level: it spreads over its own colour until it can go no
//! further. The level then comes due twice more, one change later for the ground beside it, and
//! one bridge later for the blanks. A blank keeps the walker's colour, as it may where all changes
//! cost the same. Both delays are constant, so levels come due in the order in which they were made.

use std::array::from_fn;
use std::collections::VecDeque;

use bytemuck::Pod;
use fearless_simd::dispatch;

use super::spread::{Agenda, ITSELF, across, beside, within};
use super::targets::Targets;
use crate::grid::{Arithmetic, Blocks, DirtyBuffer, Grow, Key, Price, Touched};
use crate::model::{Features, Model, State, Views};
use crate::search::probe::Probe;
use crate::search::scratch::Scratch;
use crate::search::task::{Found, Task};
use crate::types::Result;

type Lanes<const N: usize> = [u64; N];

/// The lanes that have been reached, then those of them that have yet to spread.
type Slot<const N: usize> = [Lanes<N>; 2];

/// Is told each state that is reached, and its key.
type Record<'r> = Option<&'r mut dyn FnMut(State, Key) -> Result<()>>;

pub(in crate::kernel) const SUPPORTS: Features = Features::of(&[
    Features::COLORS,
    Features::BRIDGES,
    Features::LONE_BRIDGES,
    Features::SPAN,
    Features::BLANK_COLORS,
    Features::NO_END,
]);

pub(in crate::kernel) fn fits<A: Arithmetic>(model: &Model<A>) -> bool {
    let (board, span) = (model.board, model.board.rules.bridge.and_then(|bridge| bridge.span));
    let bridges_fit = model.has(Features::SPAN) && span == Some(1) && model.bridge != 0;
    (model.has(Features::COLORS) && board.colors.count() <= 4 && board.census.uncolored == 0)
        && board.costs.uniform() == Some(Price(0))
        && (bridges_fit || !model.has(Features::BRIDGES))
}

pub(in crate::kernel) fn label<A: Arithmetic>(
    model: &Model<A>,
    task: &Task,
    scratch: &mut Scratch,
) -> Result<Found> {
    let (Scratch { labels, states, slots, .. }, cells) = (scratch, model.board.grid.len());
    if model.is_flat() {
        labels.reset(cells)?;
        let mut record = |state: State, key| {
            labels.set(state.cell as usize, key);
            Ok(())
        };
        return search(model, task, slots, Some(&mut record));
    }
    states.reset(cells)?;
    let found =
        search(model, task, slots, Some(&mut |state, key| states.lower(state, key).map(drop)))?;
    Ok(Found { is_paged: true, ..found })
}

pub(in crate::kernel) fn cost<A: Arithmetic>(
    model: &Model<A>,
    task: &Task,
    scratch: &mut Scratch,
) -> Result<Option<Key>> {
    Ok(search(model, task, &mut scratch.slots, None)?.goal.map(|(_, key)| key))
}

fn search<A: Arithmetic>(
    model: &Model<A>,
    task: &Task,
    buffer: &mut DirtyBuffer,
    record: Record,
) -> Result<Found> {
    let level = crate::grid::simd::level();
    match Views::color_lanes(model.board) {
        2 => Flood::<2>::new(model, buffer)
            .and_then(|flood| dispatch!(level, _ => flood.run(model, task, record))),
        _ => Flood::<4>::new(model, buffer)
            .and_then(|flood| dispatch!(level, _ => flood.run(model, task, record))),
    }
}

struct Level<const N: usize> {
    key: Key,
    blocks: Vec<(u32, Lanes<N>)>,
}

struct Flood<'a, const N: usize> {
    blocks: Blocks,
    ground: &'a [Lanes<N>],
    blanks: &'a [u64],
    slots: &'a mut [Slot<N>],
    touched: &'a mut Touched,
    /// Blocks, each with those around it that it has made due, as an [`Agenda`] takes them.
    due: Vec<(u32, u8)>,
}

impl<'a, const N: usize> Flood<'a, N>
where
    Lanes<N>: Pod,
{
    fn new<A: Arithmetic>(model: &Model<'a, A>, buffer: &'a mut DirtyBuffer) -> Result<Self> {
        let (blocks, (ground, blanks)) =
            (Blocks::new(model.board.grid), model.views.color_blocks(model.board)?);
        let (slots, touched) = buffer.reset(blocks.len())?;
        Ok(Self { blocks, ground: ground.as_chunks().0, blanks, slots, touched, due: Vec::new() })
    }

    #[inline(always)]
    fn run<A: Arithmetic>(
        mut self,
        model: &Model<A>,
        task: &Task,
        mut record: Record,
    ) -> Result<Found> {
        let (blocks, goals) = (self.blocks, Targets::new(self.blocks, task.goals)?);
        let change = model.board.colors.change(1, 2).map(A::key);
        let bridge = model.has(Features::BRIDGES).then_some(model.bridge);
        let mut agenda = Agenda::new(self.blocks.pitch);
        for (block, bit) in task.seeds.iter().map(|&seed| blocks.locate(seed)) {
            let due = self.offer(block, self.ground[block].map(|lane| lane & bit));
            self.due.try_push((block as u32, due << ITSELF))?;
        }

        let (mut levels, mut spare, mut now) = (VecDeque::<Level<N>>::new(), Vec::new(), 0);
        // For changes and for bridges, the first level that has yet to come due.
        let (mut cursors, delays) = ([0; 2], [change, bridge]);
        let (mut found, mut probe, mut work) = (Found::default(), Probe::new(model, task), 0);
        loop {
            let level = Level { key: now, blocks: self.spread(&mut agenda, spare)? };
            work += level.blocks.len();
            found.goal = self.report(model, &level, &goals, &mut record)?;
            if !level.blocks.is_empty() {
                levels.push_back(level);
            }
            let due: [_; 2] =
                from_fn(|kind| Some(A::add(levels.get(cursors[kind])?.key, delays[kind]?)));
            let next = due.into_iter().flatten().min().filter(|&key| key <= task.budget);
            let Some(key) = next.filter(|_| found.goal.is_none() && !probe.rules_out(work)) else {
                return Ok(found);
            };
            (now, found.may_overflow) = (key, key >= A::TOO_LARGE);
            if due[0] == Some(key) {
                self.change_color(&levels[cursors[0]])?;
            }
            if due[1] == Some(key) {
                self.bridge(&levels[cursors[1]])?;
            }
            cursors = from_fn(|kind| cursors[kind] + usize::from(due[kind] == Some(key)));
            spare = Vec::new();
            if (0..2).all(|kind| cursors[kind] > 0 || delays[kind].is_none()) {
                spare = levels.pop_front().map_or(spare, |done| done.blocks);
                cursors = cursors.map(|cursor| cursor.saturating_sub(1));
            }
        }
    }

    /// Spreads the pending cells over ground of their own colour, and lists all that is new.
    #[inline(always)]
    fn spread(
        &mut self,
        agenda: &mut Agenda,
        mut reached: Vec<(u32, Lanes<N>)>,
    ) -> Result<Vec<(u32, Lanes<N>)>> {
        reached.clear();
        while !self.due.is_empty() {
            let blocks = agenda.fill(self.due.drain(..))?;
            reached.make_room(blocks.len())?;
            self.due.make_room(blocks.len())?;
            for &block in blocks {
                let (at, ground) = (block as usize, self.ground);
                let [seen, mut bits] = self.slots[at];
                let free: Lanes<N> = from_fn(|lane| ground[at][lane] & !seen[lane]);
                let grow =
                    |bits: Lanes<N>| from_fn(|lane| bits[lane] | within(bits[lane]) & free[lane]);
                // Several steps between tests, since the end of this loop cannot be predicted.
                loop {
                    let before = grow(grow(grow(bits)));
                    bits = grow(before);
                    if !any::<N>(from_fn(|lane| bits[lane] ^ before[lane])) {
                        break;
                    }
                }
                self.slots[at] = [from_fn(|lane| seen[lane] | bits[lane]), [0; N]];
                self.touched.mark::<Slot<N>>(at);
                reached.push((block, bits));
                self.step::<false>(block, bits, |other| ground[other]);
            }
        }
        Ok(reached)
    }

    #[inline(always)]
    fn change_color(&mut self, level: &Level<N>) -> Result<()> {
        self.due.make_room(level.blocks.len())?;
        let ground = self.ground;
        for &(block, lanes) in &level.blocks {
            let bits = lanes.iter().fold(0, |all, lane| all | lane);
            self.step::<true>(block, [bits; N], |other| ground[other]);
        }
        Ok(())
    }

    #[inline(always)]
    fn bridge(&mut self, level: &Level<N>) -> Result<()> {
        self.due.make_room(level.blocks.len())?;
        let blanks = self.blanks;
        for &(block, lanes) in &level.blocks {
            let ground = lanes.map(|lane| lane & !blanks[block as usize]);
            self.step::<true>(block, ground, |other| [blanks[other]; N]);
        }
        Ok(())
    }

    /// Steps from cells of a block onto `targets` in the blocks beside it, and in itself if `WITHIN`.
    #[inline(always)]
    fn step<const WITHIN: bool>(
        &mut self,
        block: u32,
        bits: Lanes<N>,
        targets: impl Fn(usize) -> Lanes<N>,
    ) {
        let (at, mut due) = (block as usize, 0);
        if WITHIN {
            due = self.offer(at, from_fn(|lane| within(bits[lane]) & targets(at)[lane])) << ITSELF;
        }
        for (side, other) in beside(at, self.blocks.pitch).into_iter().enumerate() {
            due |= self
                .offer(other, from_fn(|lane| across(bits[lane], side) & targets(other)[lane]))
                << side;
        }
        self.due.push((block, due));
    }

    /// Makes cells pending. Returns 1 if they are the block's first, and otherwise 0.
    #[inline(always)]
    fn offer(&mut self, block: usize, bits: Lanes<N>) -> u8 {
        let [seen, pending] = &mut self.slots[block];
        let new: Lanes<N> = from_fn(|lane| bits[lane] & !seen[lane]);
        let is_first = any(new) & !any(*pending);
        *pending = from_fn(|lane| pending[lane] | new[lane]);
        is_first.into()
    }

    /// Records a level's labels, and returns a goal among them.
    #[inline(always)]
    fn report<A: Arithmetic>(
        &self,
        model: &Model<A>,
        level: &Level<N>,
        goals: &Targets,
        record: &mut Record,
    ) -> Result<Option<(State, Key)>> {
        let mut goal = None;
        for &(block, lanes) in &level.blocks {
            let wanted = goals.among(block as usize, u64::MAX);
            if wanted == 0 && record.is_none() {
                continue;
            }
            for (color, bits) in (1..).zip(lanes) {
                let on_blank = model.memory.bridged(0, color);
                let state = |cell| State {
                    cell,
                    memory: if model.board.is_blank(cell) { on_blank } else { 0 },
                };
                let states = |bits| self.blocks.cells(block as usize, bits).map(state);
                goal = goal.or_else(|| Some((states(bits & wanted).next()?, level.key)));
                if let Some(record) = record {
                    states(bits).try_for_each(|state| record(state, level.key))?;
                }
            }
        }
        Ok(goal)
    }
}

#[inline(always)]
fn any<const N: usize>(lanes: Lanes<N>) -> bool {
    lanes.iter().fold(0, |all, lane| all | lane) != 0
}
