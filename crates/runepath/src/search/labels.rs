//! The cheapest key found so far for each state.

use crate::key::{Key, UNREACHED};
use crate::{Buffer, Result};

/// Labels are tracked, cleared and copied in runs of this many.
pub(crate) const RUN: usize = 64;

/// Keys by state index, which clear in time proportional to those that were set.
#[derive(Default)]
pub(crate) struct Labels {
    /// Stored inverted, so that fresh zero pages read as unreached and need no filling.
    pub inverted: Buffer<u64>,
    is_touched: Buffer<u8>,
    touched: Vec<usize>,
}

impl Labels {
    /// Makes `len` labels, all unreached.
    pub fn reset(&mut self, len: usize) -> Result<()> {
        let runs = len.div_ceil(RUN);
        if self.is_touched.len() < runs {
            *self = Self::default();
            self.inverted = Buffer::zeroed(runs.saturating_mul(RUN))?;
            self.is_touched = Buffer::zeroed(runs)?;
        }
        for run in self.touched.drain(..) {
            self.inverted[run * RUN..][..RUN].fill(0);
            self.is_touched[run] = 0;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Key {
        !self.inverted[index]
    }

    /// Sets a label if that lowers it, and returns what it was.
    #[inline(always)]
    pub fn lower(&mut self, index: usize, key: Key) -> Option<Key> {
        let old = self.get(index);
        (key < old).then(|| {
            self.inverted[index] = !key;
            self.touch(index);
            old
        })
    }

    /// Must follow any direct write to `inverted`.
    #[inline(always)]
    pub fn touch(&mut self, index: usize) {
        let is_touched = &mut self.is_touched[index / RUN];
        if *is_touched == 0 {
            *is_touched = 1;
            self.touched.push(index / RUN);
        }
    }

    /// Takes the labels away, hiding those above `bound`. A few are copied, so that the array can
    /// serve the next query; many are moved.
    pub fn snapshot(&mut self, bound: Key) -> Snapshot {
        let bound = bound.min(UNREACHED - 1);
        if self.touched.len() * 8 >= self.is_touched.len() {
            let Self { inverted, is_touched, .. } = std::mem::take(self);
            let runs = (0..is_touched.len()).filter(|&run| is_touched[run] != 0).collect();
            return Snapshot { inverted, runs, is_dense: true, bound };
        }
        let mut runs = self.touched.clone();
        runs.sort_unstable();
        let mut inverted = Vec::with_capacity(runs.len() * RUN);
        runs.iter().for_each(|run| inverted.extend_from_slice(&self.inverted[run * RUN..][..RUN]));
        Snapshot { inverted: inverted.into(), runs, is_dense: false, bound }
    }
}

/// Labels that have outlived their search.
#[derive(Clone)]
pub(crate) struct Snapshot {
    /// All the labels if dense, else only those of `runs`.
    inverted: Buffer<u64>,
    /// The runs that may hold a label, in order.
    runs: Vec<usize>,
    is_dense: bool,
    bound: Key,
}

impl Snapshot {
    #[inline]
    pub fn get(&self, index: usize) -> Option<Key> {
        let run = if self.is_dense {
            index / RUN
        } else {
            self.runs.binary_search(&(index / RUN)).ok()?
        };
        self.decode(self.inverted[run * RUN + index % RUN])
    }

    /// Each run that may hold a label, in order: its first index and its labels.
    #[inline]
    pub fn runs(&self) -> impl Iterator<Item = (usize, impl Iterator<Item = Option<Key>>)> {
        self.runs.iter().enumerate().map(|(position, &run)| {
            let stored = &self.inverted[if self.is_dense { run } else { position } * RUN..][..RUN];
            let bound = self.bound;
            (run * RUN, stored.iter().map(move |&stored| (!stored <= bound).then_some(!stored)))
        })
    }

    /// Every label with its index, in order.
    pub fn iter(&self) -> impl Iterator<Item = (usize, Key)> {
        self.runs()
            .flat_map(|(first, keys)| (first..).zip(keys).filter_map(|(i, key)| Some((i, key?))))
    }

    #[inline(always)]
    fn decode(&self, stored: u64) -> Option<Key> {
        (!stored <= self.bound).then_some(!stored)
    }
}
