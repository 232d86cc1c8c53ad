//! Coordinates and directions.

use std::fmt;

/// A position on a map, counted from 0 at the top left: `x` across, `y` down.
///
/// Cells order as they are read: by `y`, then by `x`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column.
    pub x: u32,
    /// The row.
    pub y: u32,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }

    /// The cell as contest statements count, by row and column from 1.
    ///
    /// ```
    /// assert_eq!(runepath::Cell::new(3, 2).row_column().to_string(), "r3c4");
    /// ```
    pub fn row_column(self) -> impl fmt::Display {
        fmt::from_fn(move |f| write!(f, "r{}c{}", u64::from(self.y) + 1, u64::from(self.x) + 1))
    }
}

impl From<(u32, u32)> for Cell {
    /// Reads the pair as `(x, y)`.
    fn from((x, y): (u32, u32)) -> Self {
        Self { x, y }
    }
}

impl From<&Cell> for Cell {
    fn from(cell: &Cell) -> Self {
        *cell
    }
}

impl Ord for Cell {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Cell {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// The size of a map. Inside the engine a cell is its index in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    pub width: u32,
    pub height: u32,
}

impl Grid {
    pub fn len(self) -> usize {
        self.width as usize * self.height as usize
    }

    pub fn index(self, cell: Cell) -> crate::Result<u32> {
        let Self { width, height } = self;
        if cell.x < width && cell.y < height {
            Ok(cell.y * width + cell.x)
        } else {
            Err(crate::Error::Outside { cell, width, height })
        }
    }

    #[inline]
    pub fn cell(self, index: u32) -> Cell {
        Cell { x: index % self.width, y: index / self.width }
    }

    /// What a step adds to an index, in wrapping arithmetic.
    #[inline]
    pub fn offset(self, direction: Direction) -> u32 {
        let (dx, dy) = direction.delta();
        (dy as u32).wrapping_mul(self.width).wrapping_add(dx as u32)
    }

    #[inline]
    pub fn neighbor(self, cell: Cell, direction: Direction) -> Option<u32> {
        let (dx, dy) = direction.delta();
        let (x, y) = (cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy));
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }

    /// The cell itself and the up to eight around it.
    pub fn around(self, index: u32) -> impl Iterator<Item = u32> {
        let cell = self.cell(index);
        Direction::among(u8::MAX).filter_map(move |d| self.neighbor(cell, d)).chain([index])
    }
}

/// East, south, west and north, then the diagonal clockwise of each. A set of them is a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Direction(pub u8);

impl Direction {
    pub const EASTWARD: u8 = 0b1001_0001;
    pub const SOUTHWARD: u8 = 0b0011_0010;
    pub const NORTHWARD: u8 = 0b1100_1000;
    pub const WESTWARD: u8 = 0b0110_0100;

    #[inline]
    pub fn among(set: u8) -> impl Iterator<Item = Self> {
        crate::store::ones(set.into()).map(|bit| Self(bit as u8))
    }

    #[inline]
    pub fn delta(self) -> (i32, i32) {
        const DELTAS: [(i32, i32); 8] =
            [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
        DELTAS[usize::from(self.0 & 7)]
    }

    #[inline]
    pub fn bit(self) -> u8 {
        1 << self.0
    }

    #[inline]
    pub fn is_diagonal(self) -> bool {
        self.0 >= 4
    }

    #[inline]
    pub fn reversed(self) -> Self {
        Self(self.0 ^ 2)
    }

    /// The two straight directions on either side of a diagonal.
    #[inline]
    pub fn sides(self) -> [Self; 2] {
        [Self(self.0 & 3), Self((self.0 + 1) & 3)]
    }
}
