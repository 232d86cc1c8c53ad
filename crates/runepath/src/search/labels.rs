//! The cheapest key found so far for each state.

use fearless_simd::dispatch;

use crate::grid::{
    Buffer, DirtyBuffer, Grow, Key, RUN, UNREACHED, bits_where, collect, ones, simd,
};
use crate::types::Result;

/// Copying so many runs is quicker than making new labels.
const FEW_RUNS: usize = 32;

/// Keys by cell. They are stored inverted, so that zero reads as unreached and fresh pages
/// need no filling.
#[derive(Default)]
pub(crate) struct Labels(DirtyBuffer);

impl Labels {
    /// Makes `len` labels, all unreached.
    pub fn reset(&mut self, len: usize) -> Result<()> {
        self.0.reset::<Key>(len).map(drop)
    }

    pub fn bytes(&self) -> usize {
        self.0.bytes()
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Key {
        !self.0.words[index]
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, key: Key) {
        self.0.words[index] = !key;
        self.touch(index);
    }

    /// Sets a label if that lowers it, and returns what it was.
    #[inline(always)]
    pub fn lower(&mut self, index: usize, key: Key) -> Option<Key> {
        let old = self.get(index);
        (key < old).then(|| self.set(index, key)).map(|()| old)
    }

    /// Sets a label if that lowers it, with no branch, and returns what it was. The caller must
    /// [`touch`](Self::touch) any that fell.
    #[inline(always)]
    pub fn lowerer(&mut self) -> impl FnMut(usize, Key) -> Key {
        let inverted = &mut self.0.words[..];
        #[inline(always)]
        move |index, key| {
            let old = inverted[index];
            inverted[index] = old.max(!key);
            !old
        }
    }

    /// A short range of the labels as they are stored, to be written.
    #[inline(always)]
    pub fn inverted_range(&mut self, start: usize, len: usize) -> &mut [u64] {
        debug_assert!((1..=RUN).contains(&len));
        self.touch(start);
        self.touch(start + len - 1);
        &mut self.0.words[start..start + len]
    }

    /// The labels as they are stored.
    #[inline(always)]
    pub fn inverted(&self) -> &[u64] {
        &self.0.words
    }

    #[inline(always)]
    pub fn touch(&mut self, index: usize) {
        self.0.touched.mark::<Key>(index);
    }

    /// Takes the labels away, hiding those above `bound`. A few are copied, so that the array can
    /// serve the next query; many are moved.
    pub fn snapshot(&mut self, bound: Key) -> Result<Snapshot> {
        let bound = bound.min(UNREACHED - 1);
        let runs = self.0.touched.runs.len();
        if runs > FEW_RUNS && runs * 8 >= self.0.touched.flags.len() {
            let DirtyBuffer { words, touched } = std::mem::take(&mut self.0);
            let runs = collect((0..touched.flags.len()).filter(|&run| touched.flags[run] != 0))?;
            return Ok(Snapshot { inverted: words, runs, is_dense: true, bound });
        }
        let mut runs = collect(self.0.touched.runs.iter().copied())?;
        runs.sort_unstable();
        let mut inverted = Vec::new();
        inverted.make_room(runs.len() * RUN)?;
        runs.iter().for_each(|run| inverted.extend_from_slice(&self.0.words[run * RUN..][..RUN]));
        Ok(Snapshot { inverted: inverted.into(), runs, is_dense: false, bound })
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
        self.decode(*self.inverted.get(run * RUN + index % RUN)?)
    }

    /// The labels as they are stored, by index, unless only some runs were kept.
    pub fn dense(&self) -> Option<&[u64]> {
        self.is_dense.then_some(&self.inverted)
    }

    /// Each run that may hold a label from an index on, in order: its first index and its labels.
    #[inline]
    pub fn runs(
        &self,
        from: usize,
    ) -> impl Iterator<Item = (usize, impl Iterator<Item = Option<Key>>)> {
        (self.stored_runs(from))
            .map(|(first, stored)| (first, stored.iter().map(|&stored| self.decode(stored))))
    }

    /// Every label with its index, in order.
    pub fn iter(&self) -> impl Iterator<Item = (usize, Key)> {
        self.stored_runs(0).flat_map(|(first, stored)| {
            ones(self.present(stored)).map(move |nth| (first + nth, !stored[nth]))
        })
    }

    /// How many labels there are.
    pub fn count(&self) -> usize {
        self.stored_runs(0).map(|(_, stored)| self.present(stored).count_ones() as usize).sum()
    }

    #[inline]
    fn stored_runs(&self, from: usize) -> impl Iterator<Item = (usize, &[u64])> {
        let skipped = self.runs.partition_point(|&run| run < from / RUN);
        self.runs.iter().enumerate().skip(skipped).map(|(position, &run)| {
            (run * RUN, &self.inverted[if self.is_dense { run } else { position } * RUN..][..RUN])
        })
    }

    /// A bit for each label of a run. A branch for each would often be mispredicted.
    fn present(&self, stored: &[u64]) -> u64 {
        let bound = self.bound;
        dispatch!(simd::level(), simd => bits_where(simd, stored, |&stored| !stored <= bound))
    }

    #[inline(always)]
    fn decode(&self, stored: u64) -> Option<Key> {
        (!stored <= self.bound).then_some(!stored)
    }
}
