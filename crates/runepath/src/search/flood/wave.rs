//! The wave: breadth-first search, a level at a time, on blocks of 8 x 8 cells.
//!
//! Where every step costs the same, a cell's cost is its level. The front is a list of blocks with
//! a bit for each of their cells on it, and a few shifts move all of those at once. The search
//! keeps two bits for each cell, so even a large map stays in cache. Free links are followed
//! within the level.

use bytemuck::{Pod, Zeroable};
use fearless_simd::dispatch;
use rustc_hash::FxHashSet;

use super::spread::{across, beside, within};
use crate::map::Blocks;
use crate::store::{Ledger, Touched};
use crate::{Map, Result};

/// What a wave reports to.
pub(super) trait Sink {
    /// These cells of a block are first reached at this level.
    fn settle(&mut self, level: u32, block: usize, bits: u64);

    /// Whether the wave should go on to this level, after `work` visits to blocks.
    fn wants(&mut self, level: u32, work: usize) -> bool;
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Slot {
    seen: u64,
    /// The cells that the next level will reach.
    pending: u64,
}

struct Wave<'a> {
    map: &'a Map,
    blocks: Blocks,
    open: &'a [u64],
    /// Covers the cells that links leave from. Empty where there are none.
    linked: &'a [u64],
    slots: &'a mut [Slot],
    touched: &'a mut Touched,
    front: Vec<(u32, u64)>,
    /// Cells reached at this level other than by a step.
    landings: Vec<u32>,
    /// Where a forced link leaves, being stood on and being stepped on are two events. The slot
    /// remembers the second, and this the first.
    stood_on: FxHashSet<u32>,
    level: u32,
}

pub(super) fn flood(
    map: &Map,
    seeds: &[u32],
    ledger: &mut Ledger,
    sink: &mut impl Sink,
) -> Result<()> {
    let blocks = Blocks::new(map.grid);
    let (slots, touched) = ledger.reset(blocks.len())?;
    let (open, linked) = (map.open_blocks()?, map.link_blocks()?);
    let (front, landings, stood_on) = (Vec::new(), seeds.to_vec(), FxHashSet::default());
    let mut wave =
        Wave { map, blocks, open, linked, slots, touched, front, landings, stood_on, level: 0 };
    dispatch!(crate::simd::level(), _ => wave.run(sink));
    Ok(())
}

impl Wave<'_> {
    #[inline(always)]
    fn run(&mut self, sink: &mut impl Sink) {
        let (mut reached, mut work) = (Vec::new(), 0);
        loop {
            if !self.landings.is_empty() {
                self.land(sink);
            }
            if let [(block, bits)] = self.front[..] {
                self.front[0] = self.run_ahead(block as usize, bits, &mut work, sink);
            }
            work += self.front.len();
            if self.front.is_empty() || !sink.wants(self.level + 1, work) {
                return;
            }
            if reached.len() <= self.front.len() * 5 {
                reached.resize(self.front.len() * 10, 0);
            }
            let count = self.spread(&mut reached);
            self.level += 1;
            self.settle(&reached[..count], sink);
        }
    }

    /// Finds the next level, and lists its blocks. Which way a front turns cannot be predicted,
    /// so each neighbour is written to the list, whose end moves on only if it is new.
    #[inline(always)]
    fn spread(&mut self, reached: &mut [u32]) -> usize {
        let (slots, open, pitch, mut count) = (&mut *self.slots, self.open, self.blocks.pitch, 0);
        assert!(reached.len() >= 5 * self.front.len() && open.len() == slots.len());
        for &(block, bits) in &self.front {
            let block = block as usize;
            assert!((pitch..slots.len() - pitch).contains(&block));
            let mut offer = |block: usize, bits: u64| {
                // SAFETY: the block is within `pitch` of the one just checked, so it lies in both
                // `slots` and `open`. `count` grows by at most one in each of the five offers for
                // each block of the front, and `reached` has room for them all.
                let (slot, open, end) = unsafe {
                    (
                        slots.get_unchecked_mut(block),
                        open.get_unchecked(block),
                        reached.get_unchecked_mut(count),
                    )
                };
                let (before, after) = (slot.pending, slot.pending | bits & open & !slot.seen);
                (slot.pending, *end) = (after, block as u32);
                // Bits are only added, so this holds just when there were none and now are some.
                count += usize::from(after.wrapping_sub(1) < before.wrapping_sub(1));
            };
            offer(block, within(bits));
            for (side, next) in beside(block, pitch).into_iter().enumerate() {
                offer(next, across(bits, side));
            }
        }
        count
    }

    #[inline(always)]
    fn settle(&mut self, reached: &[u32], sink: &mut impl Sink) {
        self.front.resize(reached.len(), (0, 0));
        let (slots, linked, level) = (&mut *self.slots, self.linked, self.level);
        for (entry, &block) in self.front.iter_mut().zip(reached) {
            let (at, slot) = (block as usize, &mut slots[block as usize]);
            let mut bits = slot.pending;
            if slot.seen == 0 {
                self.touched.mark::<Slot>(at);
            }
            *slot = Slot { seen: slot.seen | bits, pending: 0 };
            if let Some(ends) = linked.get(at).filter(|&ends| ends & bits != 0) {
                bits &= !set_off_links(self.map, at, bits & ends, &mut self.landings);
            }
            sink.settle(level, at, bits);
            *entry = (block, bits);
        }
    }

    /// Follows a corridor. While the whole front lies in one block and moves on into one block,
    /// it needs no lists, and within a block it stays in registers.
    #[inline(always)]
    fn run_ahead(
        &mut self,
        mut block: usize,
        mut bits: u64,
        work: &mut usize,
        sink: &mut impl Sink,
    ) -> (u32, u64) {
        while self.links_in(block) == 0 {
            let sides = beside(block, self.blocks.pitch);
            let unseen = sides.map(|next| self.open[next] & !self.slots[next].seen);
            let doors = (0..4).fold(0, |doors, side| doors | across(unseen[side], side ^ 2));
            let mut left = self.open[block] & !self.slots[block].seen;
            while bits & doors == 0 && within(bits) & left != 0 && sink.wants(self.level + 1, *work)
            {
                bits = within(bits) & left;
                left ^= bits;
                self.level += 1;
                sink.settle(self.level, block, bits);
            }
            self.slots[block].seen = self.open[block] & !left;

            let onward: [u64; 4] = std::array::from_fn(|side| across(bits, side) & unseen[side]);
            let ways = (0..4).fold(0u32, |ways, side| ways | u32::from(onward[side] != 0) << side);
            let side = ways.trailing_zeros() as usize % 4;
            let is_sole = ways.is_power_of_two() && within(bits) & left == 0;
            if !is_sole || self.links_in(sides[side]) != 0 || !sink.wants(self.level + 1, *work) {
                break;
            }
            (block, bits) = (sides[side], onward[side]);
            self.level += 1;
            *work += 1;
            self.mark(block, bits);
            sink.settle(self.level, block, bits);
        }
        (block as u32, bits)
    }

    #[inline(always)]
    fn mark(&mut self, block: usize, bits: u64) {
        self.slots[block].seen |= bits;
        self.touched.mark::<Slot>(block);
    }

    #[inline(always)]
    fn links_in(&self, block: usize) -> u64 {
        self.linked.get(block).copied().unwrap_or(0)
    }

    #[inline(never)]
    fn land(&mut self, sink: &mut impl Sink) {
        while let Some(cell) = self.landings.pop() {
            let (block, bit) = self.blocks.locate(cell);
            let is_forced = self.map.forced_link(cell).is_some();
            let is_new = if is_forced {
                self.stood_on.insert(cell)
            } else {
                self.slots[block].seen & bit == 0
            };
            if is_new {
                self.mark(block, if is_forced { 0 } else { bit });
                sink.settle(self.level, block, bit);
                self.front.push((block as u32, bit));
                self.landings.extend(self.map.optional_links(cell).map(|link| link.other));
            }
        }
    }
}

/// Follows the links from cells that have just been stepped on. Returns those from which a forced
/// link carries the walker off, so that they are not stood on.
#[cold]
fn set_off_links(map: &Map, block: usize, bits: u64, landings: &mut Vec<u32>) -> u64 {
    let (blocks, mut carried_off) = (Blocks::new(map.grid), 0);
    for cell in blocks.cells(block, bits) {
        match map.forced_link(cell) {
            Some(link) => {
                landings.push(link.other);
                carried_off |= blocks.locate(cell).1;
            }
            None => landings.extend(map.optional_links(cell).map(|link| link.other)),
        }
    }
    carried_off
}
