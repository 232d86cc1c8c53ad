//! A grid in a form that is easy to draw on and to cut down.

use std::ops::{Index, IndexMut, Range};

use super::rng::Rng;

/// A row and a column, from 0.
pub(crate) type Spot = (usize, usize);

#[derive(Clone, Debug)]
pub(crate) struct Board<Square> {
    pub rows: usize,
    pub cols: usize,
    /// Row by row.
    pub squares: Vec<Square>,
}

/// Some rows and some columns to take out.
#[derive(Clone, Debug)]
pub(crate) struct Cut {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

impl<Square: Copy> Board<Square> {
    pub fn from_fn(size: Spot, square: impl FnMut(Spot) -> Square) -> Self {
        let (rows, cols) = size;
        let mut squares = Vec::with_capacity(rows * cols);
        squares.extend(spots(size).map(square));
        Self { rows, cols, squares }
    }

    pub fn size(&self) -> Spot {
        (self.rows, self.cols)
    }

    pub fn area(&self) -> usize {
        self.squares.len()
    }

    /// The bottom right corner.
    pub fn last(&self) -> Spot {
        (self.rows - 1, self.cols - 1)
    }

    pub fn cells(&self) -> impl Iterator<Item = (Spot, Square)> {
        spots(self.size()).zip(self.squares.iter().copied())
    }

    pub fn paint(&mut self, spots: impl IntoIterator<Item = Spot>, square: Square) {
        spots.into_iter().for_each(|spot| self[spot] = square);
    }

    pub fn without(&self, Cut { rows, cols }: &Cut) -> Self {
        let before =
            |at: usize, gap: &Range<usize>| if at < gap.start { at } else { at + gap.len() };
        let size = (self.rows - rows.len(), self.cols - cols.len());
        Self::from_fn(size, |(row, col)| self[(before(row, rows), before(col, cols))])
    }

    /// Swaps a few cells with cells near them, in the hope of mending what a cut has broken.
    pub fn shake(&mut self, rng: &mut Rng) {
        for _ in 0..rng.within(1..=3) {
            let here = (rng.below(self.rows), rng.below(self.cols));
            let mut near =
                |at: usize, side: usize| (at + rng.below(3)).saturating_sub(1).min(side - 1);
            let there = (near(here.0, self.rows), near(here.1, self.cols));
            (self[here], self[there]) = (self[there], self[here]);
        }
    }
}

impl Cut {
    pub fn takes(&self, (row, col): Spot) -> bool {
        self.rows.contains(&row) || self.cols.contains(&col)
    }

    /// Where a spot is afterwards. One that is taken out moves next to the gap, but not past `last`.
    pub fn moved(&self, (row, col): Spot, last: Spot) -> Spot {
        let after = |at: usize, gap: &Range<usize>, last: usize| match at {
            _ if gap.contains(&at) => gap.start.min(last),
            _ if at < gap.start => at,
            _ => at - gap.len(),
        };
        (after(row, &self.rows, last.0), after(col, &self.cols, last.1))
    }
}

impl<Square> Index<Spot> for Board<Square> {
    type Output = Square;

    fn index(&self, (row, col): Spot) -> &Square {
        &self.squares[row * self.cols + col]
    }
}

impl<Square> IndexMut<Spot> for Board<Square> {
    fn index_mut(&mut self, (row, col): Spot) -> &mut Square {
        &mut self.squares[row * self.cols + col]
    }
}

/// Every spot of a board of this size, row by row.
pub(crate) fn spots((rows, cols): Spot) -> impl Iterator<Item = Spot> {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
}

pub(crate) fn push_line(text: &mut Vec<u8>, numbers: impl IntoIterator<Item = i64>) {
    let mut digits = itoa::Buffer::new();
    for number in numbers {
        text.extend_from_slice(digits.format(number).as_bytes());
        text.push(b' ');
    }
    text.pop();
    text.push(b'\n');
}
