//! Zeroed words that clear in time proportional to those that were used.

use bytemuck::Pod;

use super::buffer::Buffer;
use super::fallible::Grow;
use crate::types::Result;

/// Words are tracked and cleared in runs of this many.
pub(crate) const RUN: usize = 64;

/// Aligned, so that two on different threads share no cache line.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct DirtyBuffer {
    pub words: Buffer<u64>,
    pub touched: Touched,
}

/// The runs of a buffer that may not be zero.
#[derive(Default)]
pub(crate) struct Touched {
    pub flags: Buffer<u8>,
    pub runs: Vec<usize>,
}

impl Touched {
    /// False if the slot is surely zero.
    #[inline(always)]
    pub fn has<Slot>(&self, index: usize) -> bool {
        self.flags[index / (RUN * 8 / size_of::<Slot>())] != 0
    }

    /// Must accompany any write that leaves a slot other than zero.
    #[inline(always)]
    pub fn mark<Slot>(&mut self, index: usize) {
        const { assert!((RUN * 8).is_multiple_of(size_of::<Slot>())) };
        let run = index / (RUN * 8 / size_of::<Slot>());
        if self.flags[run] == 0 {
            self.flags[run] = 1;
            self.runs.push(run);
        }
    }
}

impl DirtyBuffer {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }

    /// Makes room for `len` slots, of which only a scattered few will be used if `is_sparse`.
    pub fn reserve<Slot>(&mut self, len: usize, is_sparse: bool) -> Result<()> {
        let runs = len.saturating_mul(size_of::<Slot>()).div_ceil(RUN * 8);
        if self.touched.flags.len() < runs {
            *self = Self::default();
            self.words = Buffer::allocate(runs * RUN, is_sparse)?;
            // With room for every run, marking one cannot fail.
            self.touched.runs.make_room(runs)?;
            self.touched.flags = Buffer::allocate(runs, is_sparse)?;
        }
        Ok(())
    }

    /// Clears the buffer, and lends it out as `len` slots.
    pub fn reset<Slot: Pod>(&mut self, len: usize) -> Result<(&mut [Slot], &mut Touched)> {
        self.reserve::<Slot>(len, false)?;
        for run in self.touched.runs.drain(..) {
            self.words[run * RUN..][..RUN].fill(0);
            self.touched.flags[run] = 0;
        }
        Ok((&mut bytemuck::cast_slice_mut(&mut self.words)[..len], &mut self.touched))
    }
}
