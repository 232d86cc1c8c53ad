//! Coordinates.

use std::fmt;

/// A position on a map, counted from 0 at the top left: `x` across, `y` down.
///
/// Cells order as they are read: by `y`, then by `x`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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

/// Pairs and arrays are read as `(x, y)`. A coordinate that is negative or too large becomes
/// `u32::MAX`, which lies outside every map.
macro_rules! cell_from {
    ($($integer:ty),*) => {$(
        impl From<($integer, $integer)> for Cell {
            #[inline]
            fn from((x, y): ($integer, $integer)) -> Self {
                let narrow = |at| u32::try_from(at).unwrap_or(u32::MAX);
                Self { x: narrow(x), y: narrow(y) }
            }
        }

        impl From<[$integer; 2]> for Cell {
            fn from([x, y]: [$integer; 2]) -> Self {
                (x, y).into()
            }
        }

        impl From<&($integer, $integer)> for Cell {
            fn from(&pair: &($integer, $integer)) -> Self {
                pair.into()
            }
        }

        impl From<&[$integer; 2]> for Cell {
            fn from(&pair: &[$integer; 2]) -> Self {
                pair.into()
            }
        }
    )*};
}
cell_from!(u32, usize, i32, i64);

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
