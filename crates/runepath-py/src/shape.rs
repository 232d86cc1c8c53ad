//! Sizes and cells in NumPy's order: rows, then columns.

use std::fmt;

use runepath::{Cell, Map};

/// Shows a cell as `(row, col)`.
pub struct RowCol(pub Cell);

impl fmt::Display for RowCol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.0.y, self.0.x)
    }
}

pub fn row_col(cell: Cell) -> (u32, u32) {
    (cell.y, cell.x)
}

/// The size of a map, which the cells in arguments are held to.
#[derive(Clone, Copy)]
pub struct Shape {
    pub rows: usize,
    pub cols: usize,
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.rows, self.cols)
    }
}

impl Shape {
    pub fn of(map: &Map) -> Self {
        Self { rows: map.height() as usize, cols: map.width() as usize }
    }

    pub fn pair(self) -> (usize, usize) {
        (self.rows, self.cols)
    }

    /// The cell at a position in reading order.
    pub fn at(self, index: usize) -> Cell {
        Cell::new((index % self.cols) as u32, (index / self.cols) as u32)
    }

    /// Every cell, in reading order.
    pub fn all(self) -> impl Iterator<Item = Cell> {
        (0..self.rows as u32).flat_map(move |y| (0..self.cols as u32).map(move |x| Cell::new(x, y)))
    }
}
