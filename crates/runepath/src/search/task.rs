//! What a kernel is asked, and what it answers.

use crate::grid::Key;
use crate::model::State;
use crate::types::Kernel;

#[derive(Clone, Copy)]
pub(crate) struct Task<'t> {
    /// Where the search begins, sorted: the starts, or going backward the targets.
    pub seeds: &'t [u32],
    /// The key of each; empty where all are zero.
    pub initial: &'t [Key],
    /// Where it may stop, sorted. Empty for a field.
    pub goals: &'t [u32],
    /// The greatest key of interest.
    pub budget: Key,
    pub kernel: Option<Kernel>,
}

impl Task<'_> {
    pub fn keyed_seeds(&self) -> impl Iterator<Item = (u32, Key)> {
        self.seeds.iter().copied().zip(self.initial.iter().copied().chain(std::iter::repeat(0)))
    }

    /// The key that a cell begins with, if it is a seed.
    #[inline]
    pub fn initial_of(&self, cell: u32) -> Option<Key> {
        self.seeds.binary_search(&cell).ok().map(|at| self.initial.get(at).copied().unwrap_or(0))
    }
}

/// What a kernel reports beside its labels.
#[derive(Clone, Copy, Default)]
pub(crate) struct Found {
    /// The cheapest state on a goal.
    pub goal: Option<(State, Key)>,
    /// False if every label is surely in range.
    pub may_overflow: bool,
    /// Whether the labels are those of states, in pages, rather than those of cells.
    pub is_paged: bool,
}
