//! The size of a board.

use runepath::{Cell, MapBuilder};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    /// Fails where no map can be this size.
    pub fn new(rows: i64, columns: i64) -> runepath::Result<Self> {
        let (width, height) = MapBuilder::check_size(columns.max(0) as u64, rows.max(0) as u64)?;
        Ok(Self { width, height })
    }

    pub fn cells(self) -> usize {
        self.width as usize * self.height as usize
    }

    pub fn cell(self, index: usize) -> Cell {
        Cell::new((index % self.width as usize) as u32, (index / self.width as usize) as u32)
    }
}
