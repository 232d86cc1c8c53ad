//! A quick test for a goal.

use std::borrow::Cow;

use crate::grid::filled;
use crate::types::Result;

/// A set of cells or blocks, behind two quick tests that turn nearly all others away.
pub(crate) struct Goals<'a> {
    sorted: Cow<'a, [u32]>,
    /// The first of them, and how far beyond it the last is.
    range: (u32, u32),
    filter: Vec<u64>,
}

impl<'a> Goals<'a> {
    pub fn new(sorted: impl Into<Cow<'a, [u32]>>) -> Result<Self> {
        let sorted = sorted.into();
        let range = sorted.first().zip(sorted.last()).map_or((u32::MAX, 0), |(&a, b)| (a, b - a));
        // The range alone tells a single goal.
        let words = if sorted.len() > 1 { sorted.len().next_power_of_two() } else { 0 };
        let mut filter = filled(words, 0)?;
        sorted
            .iter()
            .take(words)
            .for_each(|&at| filter[(at as usize / 64) & (words - 1)] |= 1 << (at % 64));
        Ok(Self { sorted, range, filter })
    }

    #[inline(always)]
    pub fn position(&self, at: u32) -> Option<usize> {
        if at.wrapping_sub(self.range.0) <= self.range.1 { self.search(at) } else { None }
    }

    #[inline(never)]
    fn search(&self, at: u32) -> Option<usize> {
        let passes = self.filter.is_empty()
            || self.filter[(at as usize / 64) & (self.filter.len() - 1)] >> (at % 64) & 1 != 0;
        passes.then(|| self.sorted.binary_search(&at).ok())?
    }
}
