//! How a map differs from what it was when it was prepared.

use rustc_hash::FxHashMap;

use crate::board::Board;
use crate::grid::reserve_entry;
use crate::types::{Result, Tile};

/// What a cell holds; `None` for a wall.
pub(crate) type Contents = Option<Tile>;

pub(crate) fn contents(board: &Board, cell: u32) -> Contents {
    (!board.is_wall(cell)).then(|| board.tile_beneath(cell))
}

/// An edit that is undone leaves no trace.
#[derive(Clone, Default)]
pub(super) struct Edits {
    /// What each cell that differs once held.
    originals: FxHashMap<u32, Contents>,
    /// How many of those differ by more than a wall or a higher cost.
    easing: usize,
}

impl Edits {
    pub fn try_clone(&self) -> Result<Self> {
        let mut originals = FxHashMap::default();
        for (&cell, &original) in &self.originals {
            reserve_entry(&mut originals)?.insert(cell, original);
        }
        Ok(Self { originals, easing: self.easing })
    }

    pub fn are_none(&self) -> bool {
        self.originals.is_empty()
    }

    /// Whether some route may have become cheaper.
    pub fn may_ease(&self) -> bool {
        self.easing > 0
    }

    pub fn note(&mut self, cell: u32, before: Contents, after: Contents) -> Result<()> {
        let original = *reserve_entry(&mut self.originals)?.entry(cell).or_insert(before);
        self.easing += usize::from(eases(original, after));
        self.easing -= usize::from(eases(original, before));
        if after == original {
            self.originals.remove(&cell);
        }
        Ok(())
    }
}

fn eases(original: Contents, now: Contents) -> bool {
    now.is_some_and(|now| {
        original.is_none_or(|old| now.cost < old.cost || Tile { cost: old.cost, ..now } != old)
    })
}
