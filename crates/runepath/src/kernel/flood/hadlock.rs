//! Hadlock's search, on strips of 64 x 1 cells.
//!
//! Between two cells, a route with `d` steps away from the goal is `2d` longer than their distance
//! as the rook moves. So flood by `d`: steps towards the goal are free, and one addition carries
//! them along a whole strip. On open ground that settles dozens of cells at each visit. In a maze
//! it does not, and the flood soon gives up in favour of the wave.

use bytemuck::{Pod, Zeroable};
use fearless_simd::dispatch;

use crate::grid::{Arithmetic, DirtyBuffer, Grow, Strips, Touched, collect};
use crate::model::{Mark, Model};
use crate::search::scratch::Visit;
use crate::types::{Cell, Result};

/// The flood gives up once it settles fewer cells than this for each visit, which is about what
/// the wave manages, after some visits of grace.
const CELLS_PER_VISIT: usize = 3;
const GRACE: usize = 4096;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Slot {
    seen: u64,
    /// Cells reached but not yet spread from. A strip is queued while it has any.
    pending: u64,
}

pub(in crate::kernel) enum Outcome<T> {
    Found(T),
    NoRoute,
    GaveUp,
}

pub(super) struct Hadlock<'a> {
    strips: Strips,
    open: &'a [u64],
    slots: &'a mut [Slot],
    touched: &'a mut Touched,
    visits: &'a mut Vec<Visit>,
    /// Strips, each with its column of strips.
    queue: std::collections::VecDeque<(u32, u32)>,
    start: Cell,
    goal: Cell,
}

impl<'a> Hadlock<'a> {
    pub fn new<A: Arithmetic>(
        model: &Model<'a, A>,
        ends: [u32; 2],
        buffer: &'a mut DirtyBuffer,
        visits: &'a mut Vec<Visit>,
    ) -> Result<Self> {
        let grid = model.board.grid;
        let (strips, [start, goal]) = (Strips::new(grid), ends.map(|end| grid.cell(end)));
        let (slots, touched) = buffer.reset::<Slot>(strips.len())?;
        for cell in model.overlay.cells(Mark::Avoid).filter(|&cell| cell != ends[0]) {
            let (strip, bit) = strips.locate(grid.cell(cell));
            slots[strip].seen |= bit;
            touched.mark::<Slot>(strip);
        }
        visits.clear();
        Ok(Self {
            strips,
            open: model.views.open_strips(model.board)?,
            slots,
            touched,
            visits,
            queue: Default::default(),
            start,
            goal,
        })
    }

    /// Looks for a route of at most `most_steps`, and finds how many it has. `is_over` is told the
    /// work so far, and may end the search.
    pub fn run(
        &mut self,
        most_steps: u32,
        is_over: &mut dyn FnMut(usize) -> bool,
    ) -> Result<Outcome<u32>> {
        let outcome = dispatch!(crate::grid::simd::level(), _ => self.flood(most_steps, is_over));
        self.queue.drain(..).for_each(|(strip, _)| self.slots[strip as usize].pending = 0);
        outcome
    }

    #[inline(always)]
    fn flood(
        &mut self,
        most_steps: u32,
        is_over: &mut dyn FnMut(usize) -> bool,
    ) -> Result<Outcome<u32>> {
        let ((start, start_bit), (goal, goal_bit)) =
            (self.strips.locate(self.start), self.strips.locate(self.goal));
        self.offer(start, self.start.x / 64, start_bit);
        let (mut detours, mut settled) = (0, 0);
        loop {
            let (steps, first) = (self.to_goal(self.start) + 2 * detours, self.visits.len());
            if steps > most_steps || self.queue.is_empty() || is_over(first) {
                return Ok(Outcome::NoRoute);
            }
            if first > GRACE + settled / CELLS_PER_VISIT {
                return Ok(Outcome::GaveUp);
            }
            while let Some((strip, column)) = self.queue.pop_front() {
                let bits = self.approach(strip as usize, column);
                self.visits.try_push(Visit { bits, strip, detours })?;
                settled += bits.count_ones() as usize;
                if strip as usize == goal && bits & goal_bit != 0 {
                    return Ok(Outcome::Found(steps));
                }
            }
            (first..self.visits.len()).for_each(
                #[inline(always)]
                |visit| self.detour(self.visits[visit]),
            );
            detours += 1;
        }
    }

    /// Settles a strip's pending cells and all that they reach by steps towards the goal.
    #[inline(always)]
    fn approach(&mut self, strip: usize, column: u32) -> u64 {
        let (goal_column, goal_bit) = (self.goal.x / 64, 1u64 << (self.goal.x % 64));
        let slot = &mut self.slots[strip];
        let (seeds, free) = (std::mem::take(&mut slot.pending), self.open[strip] & !slot.seen);
        let bits = match column.cmp(&goal_column) {
            std::cmp::Ordering::Less => fill_east(seeds, free),
            std::cmp::Ordering::Greater => fill_west(seeds, free),
            std::cmp::Ordering::Equal => {
                let (west, east) = (goal_bit | (goal_bit - 1), goal_bit.wrapping_neg());
                fill_east(seeds & west, free & west) | fill_west(seeds & east, free & east)
            }
        };
        slot.seen |= bits;
        self.touched.mark::<Slot>(strip);

        let goal_row = (self.goal.y as usize + 1) * self.strips.pitch;
        if strip < goal_row {
            self.offer(strip + self.strips.pitch, column, bits);
        } else if strip >= goal_row + self.strips.pitch {
            self.offer(strip - self.strips.pitch, column, bits);
        }
        if column < goal_column {
            self.offer(strip + 1, column + 1, bits >> 63);
        } else if column > goal_column {
            self.offer(strip - 1, column - 1, bits << 63);
        }
        bits
    }

    /// Steps in every direction from settled cells. All that is new is a step away from the goal.
    #[inline(always)]
    fn detour(&mut self, Visit { bits, strip, .. }: Visit) {
        let (column, strip, pitch) =
            (strip % self.strips.pitch as u32, strip as usize, self.strips.pitch);
        self.offer(strip - pitch, column, bits);
        self.offer(strip - 1, column.wrapping_sub(1), bits << 63);
        self.offer(strip, column, bits << 1 | bits >> 1);
        self.offer(strip + 1, column + 1, bits >> 63);
        self.offer(strip + pitch, column, bits);
    }

    #[inline(always)]
    fn offer(&mut self, strip: usize, column: u32, bits: u64) {
        let slot = &mut self.slots[strip];
        let new = bits & self.open[strip] & !slot.seen;
        if (new != 0) & (slot.pending == 0) {
            self.queue.push_back((strip as u32, column));
        }
        slot.pending |= new;
    }

    fn to_goal(&self, cell: Cell) -> u32 {
        cell.x.abs_diff(self.goal.x) + cell.y.abs_diff(self.goal.y)
    }

    /// After a run: the steps from the start to any cell that it settled. Indexes the visits in
    /// the slots, which are no longer needed.
    pub fn into_steps(self) -> Result<impl Fn(Cell) -> Option<u32>> {
        let earlier = collect((self.visits.iter().zip(1..)).map(|(visit, nth)| {
            std::mem::replace(&mut self.slots[visit.strip as usize].pending, nth) as u32
        }))?;
        Ok(move |cell| {
            let (strip, bit) = self.strips.locate(cell);
            let slot = Some(self.slots[strip]).filter(|slot| slot.seen & bit != 0)?;
            // An avoided cell counts as seen, but is in no visit.
            let mut visit = (slot.pending as usize).checked_sub(1)?;
            while self.visits[visit].bits & bit == 0 {
                visit = (earlier[visit] as usize).checked_sub(1)?;
            }
            Some(self.to_goal(self.start) + 2 * self.visits[visit].detours - self.to_goal(cell))
        })
    }
}

/// Extends each seed eastward through the free cells: adding it sends a carry along their run.
#[inline(always)]
fn fill_east(seeds: u64, free: u64) -> u64 {
    (free.wrapping_add(seeds) ^ free) & free | seeds
}

/// Carries run only one way, so this doubles the reach six times instead.
#[inline(always)]
fn fill_west(mut bits: u64, mut free: u64) -> u64 {
    for shift in [1, 2, 4, 8, 16, 32] {
        bits |= bits >> shift & free;
        free &= free >> shift;
    }
    bits
}
