//! Labels from a wave.
//!
//! A front touches thousands of rows at once, so writing each label as it is found would miss the
//! cache nearly every time. Each block instead keeps a byte for each cell, its level above the
//! block's first, and one vector operation updates them all. They become labels at the end, a row
//! at a time.

use fearless_simd::{dispatch, mask8x64, prelude::*, u8x64};

use super::pace::Pace;
use super::targets::Targets;
use super::wave::{Sink, Wave};
use crate::grid::{Arithmetic, Blocks, Grow, Touched};
use crate::model::{Model, State};
use crate::search::labels::Labels;
use crate::search::probe::Probe;
use crate::search::scratch::Scratch;
use crate::search::task::{Found, Task};
use crate::types::Result;

/// For each cell of a block, one more than its level above the block's base; 0 for none.
type Heights = [u8; 64];

/// Writing the labels touches fresh memory, and can take longer than the wave.
const BLOCKS_PER_POLL: usize = 4096;

pub(in crate::kernel) fn label<A: Arithmetic>(
    model: &Model<A>,
    task: &Task,
    scratch: &mut Scratch,
) -> Result<Found> {
    let (blocks, pace) = (Blocks::new(model.board.grid), Pace::of(model));
    let Scratch { labels, side_table: bases, slots, other_slots, .. } = scratch;
    labels.reset(model.board.grid.len())?;
    bases.reset(blocks.len())?;
    let (heights, touched) = other_slots.reset(blocks.len())?;
    let (goals, probe) = (Targets::new(blocks, task.goals)?, Probe::new(model, task));
    let (last, goal, keys, written) = (pace.levels_within(task.budget), None, vec![0], Vec::new());
    let mut sink = Labeller {
        blocks,
        pace,
        labels,
        bases,
        heights,
        touched,
        written,
        keys,
        goals,
        probe,
        last,
        goal,
        memory: Ok(()),
    };

    let mut wave = Wave::new(model, task, (false, model.is_backward()), slots)?;
    wave.run(&mut sink)?;
    model.interrupt.result()?;
    sink.written.sort_unstable();
    let written = std::mem::take(&mut sink.written);
    for (nth, blocks) in written.chunks(BLOCKS_PER_POLL).enumerate() {
        if nth > 0 {
            model.interrupt.poll()?;
        }
        dispatch!(crate::grid::simd::level(), _ => blocks.iter().for_each(|&block| sink.flush(block as usize)));
    }
    sink.memory?;
    let goal = sink.goal.map(|cell| (State::on(cell), pace.key(sink.last)));
    Ok(Found { goal, may_overflow: pace.key(wave.level) >= A::TOO_LARGE, is_paged: false })
}

struct Labeller<'a, A> {
    blocks: Blocks,
    pace: Pace<A>,
    labels: &'a mut Labels,
    /// By block: the level that its heights count from.
    bases: &'a mut Labels,
    heights: &'a mut [Heights],
    touched: &'a mut Touched,
    /// The blocks that have a base.
    written: Vec<u32>,
    /// After one spare entry, the label of each level as it is stored.
    keys: Vec<u64>,
    goals: Targets,
    probe: Probe<'a, A>,
    last: u32,
    goal: Option<u32>,
    /// Whether every list has been able to grow.
    memory: Result<()>,
}

impl<A: Arithmetic> Labeller<'_, A> {
    /// Begins a block's heights at this level, for the first time or because they have run out.
    #[inline(never)]
    fn rebase(&mut self, block: usize, level: u32) {
        if self.bases.get(block) > level.into() {
            self.touched.mark::<Heights>(block);
            if let refusal @ Err(_) = self.written.try_push(block as u32) {
                self.memory = refusal;
            }
        } else {
            self.flush(block);
            self.heights[block] = [0; 64];
        }
        self.bases.set(block, level.into());
    }

    /// Turns a block's heights into labels.
    #[inline(always)]
    fn flush(&mut self, block: usize) {
        let base = self.bases.get(block) as usize;
        let missing = self.keys.len() as u32 - 1..base as u32 + 255;
        if let refusal @ Err(_) = self.keys.make_room(missing.len()) {
            self.memory = refusal;
            return;
        }
        self.keys.extend(missing.map(|level| !self.pace.key(level)));
        let (keys, rows) = (&self.keys[base..base + 256], self.heights[block].as_chunks::<8>().0);
        for ((start, len), heights) in
            self.blocks.rows(block).zip(rows).filter(|(_, row)| **row != [0; 8])
        {
            for (label, &height) in self.labels.inverted_range(start, len).iter_mut().zip(heights) {
                *label =
                    std::hint::select_unpredictable(height == 0, *label, keys[usize::from(height)]);
            }
        }
    }
}

impl<A: Arithmetic> Sink for Labeller<'_, A> {
    #[inline(always)]
    fn settle<S: Simd>(&mut self, simd: S, level: u32, block: usize, bits: u64) {
        if u64::from(level).checked_sub(self.bases.get(block)).is_none_or(|above| above >= 255) {
            self.rebase(block, level);
        }
        let height = u8x64::splat(simd, (u64::from(level) - self.bases.get(block)) as u8 + 1);
        let heights = &mut self.heights[block];
        mask8x64::from_bitmask(simd, bits)
            .select(height, u8x64::from_slice(simd, heights))
            .store_slice(heights);

        let reached = self.goals.among(block, bits);
        if reached != 0 && self.goal.is_none() {
            (self.goal, self.last) = (self.blocks.cells(block, reached).next(), level);
        }
    }

    #[inline(always)]
    fn wants(&mut self, level: u32, work: usize) -> bool {
        level <= self.last && !self.probe.rules_out(work)
    }
}
