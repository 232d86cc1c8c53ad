//! Cells as indexes, and directions as bits.

use super::mask::ones;
use crate::types::{Cell, Error, Result};

/// The size of a map. Inside the engine a cell is its index in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Grid {
    pub width: u32,
    pub height: u32,
}

impl Grid {
    pub fn len(self) -> usize {
        self.width as usize * self.height as usize
    }

    #[inline]
    pub fn index(self, cell: Cell) -> Result<u32> {
        let Self { width, height } = self;
        if cell.x < width && cell.y < height {
            Ok(cell.y * width + cell.x)
        } else {
            Err(Error::Outside { cell, width, height })
        }
    }

    #[inline]
    pub fn cell(self, index: u32) -> Cell {
        Cell { x: index % self.width, y: index / self.width }
    }

    /// The cell that lies `(dx, dy)` from another, unless that is past an edge.
    #[inline]
    pub fn shifted(self, cell: Cell, (dx, dy): (i32, i32)) -> Option<u32> {
        let (x, y) = (cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy));
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }

    /// Fails unless a layer has one value for each cell.
    pub fn check_len(self, found: usize) -> Result<()> {
        let expected = self.len();
        if found == expected { Ok(()) } else { Err(Error::WrongSize { expected, found }) }
    }
}

/// One of a lattice's directions; a set of them is a word. Between touching cells they are east,
/// south, west and north, then the diagonal clockwise of each. Leaps are numbered as listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Direction(pub u8);

impl Direction {
    #[inline(always)]
    pub fn among(set: u32) -> impl Iterator<Item = Self> {
        ones(set.into()).map(|bit| Self(bit as u8))
    }

    #[inline(always)]
    pub fn bit(self) -> u32 {
        1 << self.0
    }

    /// This and all below are for touching cells only.
    #[inline(always)]
    pub const fn delta(self) -> (i32, i32) {
        const DELTAS: [(i32, i32); 8] =
            [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
        DELTAS[self.0 as usize % 8]
    }

    pub fn with_delta(delta: (i32, i32)) -> Option<Self> {
        (0..8).map(Self).find(|direction| direction.delta() == delta)
    }

    #[inline(always)]
    pub fn is_diagonal(self) -> bool {
        self.0 >= 4
    }

    #[inline(always)]
    pub fn reversed(self) -> Self {
        Self(self.0 ^ 2)
    }

    /// The two straight directions on either side of a diagonal.
    #[inline(always)]
    pub fn sides(self) -> [Self; 2] {
        [Self(self.0 & 3), Self((self.0 + 1) & 3)]
    }
}
