//! A contest input in a form that is easy to draw on and to cut down.

use std::ops::{Index, IndexMut};

use crate::Problem;

/// A row and a column, from 0.
pub(crate) type Spot = (usize, usize);

/// One cell of any of the three problems.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Square {
    Floor,
    Wall,
    Blank,
    /// Runes are listed by `rank`, then by position: some solutions depend on the order.
    Rune {
        yellow: bool,
        rank: u16,
        listed_twice: bool,
    },
    Portal {
        toll: u32,
    },
    Start,
    Exit,
    Slide {
        letter: u8,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    pub problem: Problem,
    pub rows: usize,
    pub cols: usize,
    /// The price of a step, which only `portals` states.
    pub step: u32,
    /// Row by row.
    pub squares: Vec<Square>,
}

impl Board {
    pub fn from_fn(problem: Problem, size: Spot, square: impl FnMut(Spot) -> Square) -> Self {
        let (rows, cols) = size;
        let mut squares = Vec::with_capacity(rows * cols);
        squares.extend(spots(size).map(square));
        Self { problem, rows, cols, step: 1, squares }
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

    /// Gives every rune the same colour.
    pub fn paint_runes(&mut self, all_yellow: bool) {
        for square in &mut self.squares {
            if let Square::Rune { yellow, .. } = square {
                *yellow = all_yellow;
            }
        }
    }

    /// The input file, in the statement's format.
    pub fn to_input(&self) -> Vec<u8> {
        let mut text = Vec::new();
        let (rows, cols) = (self.rows as i64, self.cols as i64);
        match self.problem {
            Problem::Runes => {
                let runes = self.listed_runes();
                push_line(&mut text, [rows, runes.len() as i64]);
                runes.into_iter().for_each(|rune| push_line(&mut text, rune));
            }
            Problem::Portals => {
                push_line(&mut text, [rows, cols, self.step.into()]);
                for row in self.squares.chunks(self.cols) {
                    push_line(&mut text, row.iter().map(|square| square.number()));
                }
            }
            Problem::Slides => {
                push_line(&mut text, [rows, cols]);
                for row in self.squares.chunks(self.cols) {
                    text.extend(row.iter().map(|square| square.character()));
                    text.push(b'\n');
                }
            }
        }
        text
    }

    /// The row, column and colour on each line of a `runes` input.
    fn listed_runes(&self) -> Vec<[i64; 3]> {
        let mut ranked = Vec::new();
        for ((row, col), square) in self.cells() {
            if let Square::Rune { yellow, rank, listed_twice } = square {
                let line = [row as i64 + 1, col as i64 + 1, yellow.into()];
                ranked.push((rank, line));
                ranked.extend(listed_twice.then_some((u16::MAX, line)));
            }
        }
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, line)| line).collect()
    }
}

impl Square {
    /// As `portals` writes it.
    fn number(self) -> i64 {
        match self {
            Self::Wall => -1,
            Self::Portal { toll } => toll.into(),
            _ => 0,
        }
    }

    /// As `slides` writes it.
    fn character(self) -> u8 {
        match self {
            Self::Wall => b'#',
            Self::Start => b'@',
            Self::Exit => b'=',
            Self::Slide { letter } => letter,
            _ => b'.',
        }
    }
}

impl Index<Spot> for Board {
    type Output = Square;

    fn index(&self, (row, col): Spot) -> &Square {
        &self.squares[row * self.cols + col]
    }
}

impl IndexMut<Spot> for Board {
    fn index_mut(&mut self, (row, col): Spot) -> &mut Square {
        &mut self.squares[row * self.cols + col]
    }
}

/// Every spot of a board of this size, row by row.
pub(crate) fn spots((rows, cols): Spot) -> impl Iterator<Item = Spot> {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
}

fn push_line(text: &mut Vec<u8>, numbers: impl IntoIterator<Item = i64>) {
    let mut digits = itoa::Buffer::new();
    for number in numbers {
        text.extend_from_slice(digits.format(number).as_bytes());
        text.push(b' ');
    }
    text.pop();
    text.push(b'\n');
}
