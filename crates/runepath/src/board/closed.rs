//! The sides through which cells cannot be left or entered.

use crate::grid::Mask;
use crate::types::{Result, Side, Sides};

/// A mask for each side, absent until some cell closes that.
#[derive(Clone, Debug, Default)]
pub(crate) struct ClosedSides {
    pub no_exit: [Mask; 8],
    pub no_entry: [Mask; 8],
    /// The sides that have either mask.
    present: Sides,
}

impl ClosedSides {
    /// A cell's `no_exit` and `no_entry`.
    #[inline(always)]
    pub fn get(&self, cell: usize) -> [Sides; 2] {
        let closed = |masks: &[Mask; 8]| {
            self.present.iter().filter(|&side| masks[side as usize].get(cell)).collect()
        };
        match self.present.is_empty() {
            true => [Sides::NONE; 2],
            false => [closed(&self.no_exit), closed(&self.no_entry)],
        }
    }

    #[inline]
    pub fn count_on(&self, cell: usize) -> usize {
        if self.present.is_empty() {
            0
        } else {
            self.masks().filter(|(_, mask)| mask.get(cell)).count()
        }
    }

    /// Takes the memory that writing these needs.
    #[inline(always)]
    pub fn admit(&mut self, [no_exit, no_entry]: [Sides; 2], len: usize) -> Result<()> {
        if !(no_exit | no_entry).is_empty() {
            self.present = self.present | no_exit | no_entry;
            no_exit.iter().try_for_each(|side| self.no_exit[side as usize].admit(true, len))?;
            no_entry.iter().try_for_each(|side| self.no_entry[side as usize].admit(true, len))?;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn write(&mut self, cell: usize, [no_exit, no_entry]: [Sides; 2]) {
        if !self.present.is_empty() {
            for side in self.present.iter() {
                self.no_exit[side as usize].set(cell, no_exit.contains(side));
                self.no_entry[side as usize].set(cell, no_entry.contains(side));
            }
        }
    }

    /// Closes one side of some cells, to entering or else to leaving.
    pub fn close(&mut self, side: Side, to_entering: bool, cells: &Mask) -> Result<()> {
        self.present = self.present | side;
        let masks = if to_entering { &mut self.no_entry } else { &mut self.no_exit };
        masks[side as usize].add(cells)
    }

    pub fn masks(&self) -> impl Iterator<Item = (Side, &Mask)> {
        let both =
            |side: Side| [&self.no_exit, &self.no_entry].map(|masks| (side, &masks[side as usize]));
        self.present.iter().flat_map(both)
    }

    pub fn try_clone(&self) -> Result<Self> {
        let mut copy = Self { present: self.present, ..Self::default() };
        for side in self.present.iter().map(|side| side as usize) {
            copy.no_exit[side] = self.no_exit[side].try_clone()?;
            copy.no_entry[side] = self.no_entry[side].try_clone()?;
        }
        Ok(copy)
    }
}
