//! The wave: breadth-first search, a level at a time, on blocks of 8 x 8 cells.
//!
//! Where every step costs the same, a cell's cost is its level. The front is a list of blocks with
//! a bit for each of their cells on it, and a few shifts move all of those at once. The search
//! keeps two bits for each cell, so even a large map stays in cache. Free links are followed
//! within the level.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{dispatch, prelude::*, u32x4, u64x4};

use super::landings::Landings;
use super::spread::{EDGES, across, beside, offsets, within};
use crate::grid::{Arithmetic, Blocks, DirtyBuffer, Grow, MEMBERS, Touched};
use crate::model::{Mark, Model};
use crate::search::task::Task;
use crate::types::Result;

/// What a wave reports to.
pub(super) trait Sink {
    /// These cells of a block are first reached at this level.
    fn settle<S: Simd>(&mut self, simd: S, level: u32, block: usize, bits: u64);

    /// Whether the wave should settle this level, after `work` visits to blocks.
    fn wants(&mut self, level: u32, work: usize) -> bool;
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Slot {
    seen: u64,
    /// The cells that the next level will reach.
    pending: u64,
}

/// Aligned, so that two on different threads share no cache line.
#[repr(align(128))]
pub(super) struct Wave<'a> {
    blocks: Blocks,
    open: &'a [u64],
    /// Whether a link may leave from each block. Empty where there are none.
    linked: &'a [u8],
    slots: &'a mut [Slot],
    touched: &'a mut Touched,
    /// The next level to be settled.
    pub level: u32,
    /// Visits to blocks so far.
    work: usize,
    /// The first `due` are the blocks that have pending cells.
    agenda: Vec<u32>,
    due: usize,
    /// The cells of the level just settled, by block.
    front: Vec<(u32, u64)>,
    /// Where they touch the edge of their block: a position in `front`, times four, plus a side.
    crossings: Vec<u32>,
    landings: Landings<'a>,
}

impl Drop for Wave<'_> {
    /// A block that was never settled is not marked for clearing.
    fn drop(&mut self) {
        self.agenda[..self.due].iter().for_each(|&block| self.slots[block as usize].pending = 0);
    }
}

impl<'a> Wave<'a> {
    /// A wave from the seeds of a task, or else from its goals, against the steps if `backward`.
    pub fn new<A: Arithmetic>(
        model: &Model<'a, A>,
        task: &Task,
        (from_goals, backward): (bool, bool),
        buffer: &'a mut DirtyBuffer,
    ) -> Result<Self> {
        let (board, seeds) = (model.board, if from_goals { task.goals } else { task.seeds });
        let (blocks, landings) = (Blocks::new(board.grid), Landings::new(board, seeds, backward)?);
        let (slots, touched) = buffer.reset::<Slot>(blocks.len())?;
        for cell in model.overlay.cells(Mark::Avoid).filter(|&cell| task.initial_of(cell).is_none())
        {
            let (block, bit) = blocks.locate(cell);
            slots[block].seen |= bit;
            touched.mark::<Slot>(block);
        }
        let (open, linked) = (model.views.open_blocks(board)?, model.views.link_blocks(board)?);
        let (level, work, agenda, due, front, crossings) = Default::default();
        Ok(Self {
            blocks,
            open,
            linked,
            slots,
            touched,
            level,
            work,
            agenda,
            due,
            front,
            crossings,
            landings,
        })
    }

    /// Goes on for as long as the sink wants, and there is anywhere to go.
    pub fn run(&mut self, sink: &mut impl Sink) -> Result<()> {
        dispatch!(crate::grid::simd::level(), simd => self.run_with(simd, sink))
    }

    #[inline(always)]
    pub fn is_dry(&self) -> bool {
        self.due == 0 && self.landings.is_empty()
    }

    /// False if none of some cells of a block has been settled.
    #[inline(always)]
    pub fn may_have_settled(&self, block: usize, bits: u64) -> bool {
        self.touched.has::<Slot>(block)
            && (self.slots[block].seen & bits != 0 || self.is_linked(block))
    }

    #[inline(always)]
    fn is_linked(&self, block: usize) -> bool {
        self.linked.get(block).is_some_and(|&flag| flag != 0)
    }

    #[inline(always)]
    fn run_with<S: Simd>(&mut self, simd: S, sink: &mut impl Sink) -> Result<()> {
        while !self.is_dry() && sink.wants(self.level, self.work) {
            if self.due == 1 && !self.run_ahead(simd, sink) {
                break;
            }
            self.work += self.due;
            if self.front.len() <= self.due {
                self.make_room(2 * self.due + 16)?;
            }
            let crossings = self.settle(simd, sink);
            self.cross(crossings);
            if !self.landings.is_empty() {
                self.land(simd, sink)?;
            }
            self.level += 1;
        }
        Ok(())
    }

    #[cold]
    fn make_room(&mut self, front: usize) -> Result<()> {
        self.front.make_room(front)?;
        self.crossings.make_room(4 * front)?;
        self.agenda.make_room(5 * front)?;
        self.front.resize(front, (0, 0));
        self.crossings.resize(4 * front, 0);
        self.agenda.resize(self.agenda.len().max(5 * front), 0);
        Ok(())
    }

    /// Settles the pending cells, and steps from them within their blocks. Returns the number of
    /// crossings. Which way a front turns cannot be predicted, so each candidate is written to its
    /// list, whose end moves on only if it counts.
    #[inline(always)]
    fn settle<S: Simd>(&mut self, simd: S, sink: &mut impl Sink) -> usize {
        let (slots, linked, level, count) = (&mut *self.slots, self.linked, self.level, self.due);
        let (open, edges) = (&self.open[..slots.len()], u64x4::from_slice(simd, &EDGES));
        let (agenda, crossings) = (&mut self.agenda[..count], &mut self.crossings[..4 * count]);
        let (mut due, mut crossed) = (0, 0);
        for (position, entry) in self.front[..count].iter_mut().enumerate() {
            let block = agenda[position];
            let (at, slot) = (block as usize, &mut slots[block as usize]);
            if slot.seen == 0 {
                self.touched.mark::<Slot>(at);
            }
            let (new, seen) = (slot.pending & !slot.seen, slot.pending | slot.seen);
            let is_linked = linked.get(at).is_some_and(|&flag| flag != 0);
            let (settled, bits) =
                if is_linked { self.landings.step_on(at, new) } else { (new, new) };
            let pending = within(bits) & open[at] & !seen;
            (*slot, *entry) = (Slot { seen, pending }, (block, bits));
            sink.settle(simd, level, at, settled);

            let sides = (edges & bits).simd_eq(0).to_bitmask() as usize ^ 15;
            let members = u32x4::from_slice(simd, &MEMBERS[sides % 16]) + 4 * position as u32;
            // SAFETY: each earlier round added at most 1 to `due` and 4 to `crossed`. So they are
            // at most `position` and `4 * position`, and `position` is less than `count`.
            unsafe {
                *agenda.get_unchecked_mut(due) = block;
                members.store_slice(crossings.get_unchecked_mut(crossed..crossed + 4));
            }
            due += usize::from(pending != 0);
            crossed += sides.count_ones() as usize;
        }
        self.due = due;
        crossed
    }

    /// Steps from the front into the blocks beside it.
    #[inline(always)]
    fn cross(&mut self, count: usize) {
        let (slots, front, agenda, mut due) =
            (&mut *self.slots, &self.front[..], &mut self.agenda[..], self.due);
        let (open, offsets) = (&self.open[..slots.len()], offsets(self.blocks.pitch));
        for &crossing in &self.crossings[..count] {
            let ((block, bits), side) = (front[crossing as usize / 4], crossing as usize % 4);
            let next = block.wrapping_add(offsets[side]);
            let slot = &mut slots[next as usize];
            let before = slot.pending;
            slot.pending |= across(bits, side) & open[next as usize] & !slot.seen;
            // Bits are only added, so this holds just when there were none and now are some.
            let is_first = slot.pending.wrapping_sub(1) < before.wrapping_sub(1);
            agenda[due] = next;
            due += usize::from(is_first);
        }
        self.due = due;
    }

    /// Follows a corridor. While the whole front lies in one block and moves on into one block,
    /// it needs no lists, and within a block it stays in registers. False if the sink stops it.
    #[inline(always)]
    fn run_ahead<S: Simd>(&mut self, simd: S, sink: &mut impl Sink) -> bool {
        let (mut block, mut level, mut goes_on) = (self.agenda[0] as usize, self.level, true);
        let mut bits = std::mem::take(&mut self.slots[block].pending) & !self.slots[block].seen;
        while goes_on && !self.is_linked(block) {
            let sides = beside(block, self.blocks.pitch);
            let unseen = sides.map(|next| self.open[next] & !self.slots[next].seen);
            let doors = (0..4).fold(0, |doors, side| doors | across(unseen[side], side ^ 2));
            let (here, mut left) = (block, self.open[block] & !self.slots[block].seen);
            while goes_on && block == here {
                let mut next = within(bits) & left & !bits;
                if bits & doors != 0 || next == 0 {
                    let onward: [u64; 4] =
                        std::array::from_fn(|side| across(bits, side) & unseen[side]);
                    let ways =
                        (0..4).fold(0u32, |ways, side| ways | u32::from(onward[side] != 0) << side);
                    if next != 0 || !ways.is_power_of_two() {
                        break;
                    }
                    let side = ways.trailing_zeros() as usize % 4;
                    (block, next) = (sides[side], onward[side]);
                }
                sink.settle(simd, level, here, bits);
                (left, bits, level) = (left & !bits, next, level + 1);
                goes_on = sink.wants(level, self.work);
            }
            self.slots[here].seen = self.open[here] & !left;
            self.touched.mark::<Slot>(here);
            self.work += 1;
            if block == here {
                break;
            }
        }
        (self.agenda[0], self.slots[block].pending, self.level) = (block as u32, bits, level);
        goes_on
    }

    /// Settles the cells that were landed on, and steps from them.
    #[inline(always)]
    fn land<S: Simd>(&mut self, simd: S, sink: &mut impl Sink) -> Result<()> {
        let blocks = self.blocks;
        let is_closed = |slots: &[Slot], (block, bit): (usize, u64)| slots[block].seen & bit != 0;
        while let Some(landing) =
            self.landings.next(|cell| is_closed(self.slots, blocks.locate(cell)))?
        {
            let (block, bit) = blocks.locate(landing.cell);
            self.slots[block].seen |= if landing.closes { bit } else { 0 };
            self.touched.mark::<Slot>(block);
            if landing.settles {
                sink.settle(simd, self.level, block, bit);
            }
            if !landing.spreads {
                continue;
            }
            let sides = beside(block, self.blocks.pitch).into_iter().enumerate();
            for (next, bits) in
                sides.map(|(side, next)| (next, across(bit, side))).chain([(block, within(bit))])
            {
                let slot = &mut self.slots[next];
                let new = bits & self.open[next] & !slot.seen;
                if new != 0 && slot.pending == 0 {
                    if self.agenda.len() == self.due {
                        self.agenda.try_push(0)?;
                    }
                    self.agenda[self.due] = next as u32;
                    self.due += 1;
                }
                slot.pending |= new;
            }
        }
        Ok(())
    }
}
