//! The layers of a map, and ways to read one cell.

use std::sync::atomic::{AtomicU64, Ordering};

use super::census::Census;
use super::closed::ClosedSides;
use super::colors::Colors;
use super::costs::Costs;
use super::heights::Heights;
use super::links::{Jump, Links};
use super::locks::Locks;
use super::portals::Portals;
use crate::grid::{Grid, Lattice, Mask};
use crate::types::{Cell, Error, Result, Rules, Terrain};

/// Every layer also holds what lies hidden beneath walls.
#[derive(Clone, Debug, Default)]
pub(crate) struct Board {
    pub grid: Grid,
    pub rules: Rules,
    pub lattice: Lattice,
    pub walls: Mask,
    pub blanks: Mask,
    pub ice: Mask,
    pub costs: Costs,
    pub heights: Heights,
    pub colors: Colors,
    pub closed: ClosedSides,
    pub locks: Locks,
    pub portals: Portals,
    pub links: Links,
    pub census: Census,
    /// Whether the rules, or the caller's wish, make answers floats whatever the cells hold.
    pub always_float: bool,
    /// By what share the costs may be off from the numbers that they were meant to be.
    pub precision: f64,
    /// Shared only by boards with the same contents.
    pub revision: u64,
}

impl Board {
    /// Plain ground, which is yet to be [finished](Self::finish).
    pub fn new(grid: Grid) -> Result<Self> {
        Ok(Self { grid, walls: Mask::new(grid.len())?, ..Self::default() })
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self {
            lattice: self.lattice.clone(),
            walls: self.walls.try_clone()?,
            blanks: self.blanks.try_clone()?,
            ice: self.ice.try_clone()?,
            costs: self.costs.try_clone()?,
            heights: self.heights.try_clone()?,
            colors: self.colors.try_clone()?,
            closed: self.closed.try_clone()?,
            locks: self.locks.try_clone()?,
            portals: self.portals.try_clone()?,
            links: self.links.try_clone()?,
            ..*self
        })
    }

    pub fn is_whole(&self) -> bool {
        !self.always_float && self.census.fractions == 0 && self.links.are_whole()
    }

    /// By what share a sum of floats may pass a budget and still count as within it.
    pub fn slack(&self) -> f64 {
        1e-9 + self.precision
    }

    pub fn widen_precision(&mut self, share: f64) {
        self.precision = self.precision.max(share).min(1.0);
    }

    #[inline(always)]
    pub fn is_wall(&self, cell: u32) -> bool {
        self.walls.get(cell as usize)
    }

    /// True of hidden blanks too.
    #[inline(always)]
    pub fn is_blank(&self, cell: u32) -> bool {
        self.blanks.get(cell as usize)
    }

    #[inline(always)]
    pub fn is_ground(&self, cell: u32) -> bool {
        !self.is_wall(cell) && !self.is_blank(cell)
    }

    /// Which of the 64 cells from `start` on are ground. All beyond the map seem to be.
    #[inline(always)]
    pub fn ground_window(&self, start: isize) -> u64 {
        !(self.walls.window(start)
            | if self.blanks.is_empty() { 0 } else { self.blanks.window(start) })
    }

    #[inline]
    pub fn terrain(&self, cell: u32) -> Terrain {
        match (self.is_wall(cell), self.is_blank(cell)) {
            (true, _) => Terrain::Wall,
            (false, true) => Terrain::Blank,
            (false, false) => Terrain::Ground,
        }
    }

    /// The index of a cell that a route may start on.
    #[inline]
    pub fn start_index(&self, cell: Cell) -> Result<u32> {
        let index = self.grid.index(cell)?;
        match self.terrain(index) {
            Terrain::Ground => Ok(index),
            terrain => Err(Error::StartNotGround { cell, terrain }),
        }
    }

    /// The forced link from a cell, unless a wall suspends it.
    #[inline(always)]
    pub fn forced_link(&self, cell: u32) -> Option<Jump> {
        self.links.forced(cell).filter(|link| !self.is_wall(link.other))
    }

    /// The optional links from a cell that no wall suspends.
    pub fn optional_links(&self, cell: u32) -> impl Iterator<Item = Jump> {
        self.links.leaving(cell).filter(|link| !link.forced && !self.is_wall(link.other))
    }

    /// The links to a cell that no wall suspends.
    pub fn arriving_links(&self, cell: u32) -> impl Iterator<Item = Jump> {
        self.links.arriving(cell).filter(|link| !self.is_wall(link.other))
    }

    pub fn revise(&mut self) {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        self.revision = NEXT.fetch_add(1, Ordering::Relaxed);
    }
}
