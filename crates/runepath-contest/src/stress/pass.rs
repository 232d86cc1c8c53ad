//! Families of edits. Shrinking goes through them from coarse to fine.

use std::ops::Range;

use crate::input::board::{Cut, spots};
use crate::input::sketch::{Edit, Sketch};

/// A way to a simpler input.
pub(super) type Candidate<'a> = Box<dyn Fn() -> Vec<Sketch> + Sync + 'a>;

#[derive(Clone, Copy, Debug)]
pub(super) enum Pass {
    /// Keeps one case alone, or drops one.
    Cases,
    /// Takes out this many rows or columns.
    Cut(usize),
    /// Empties a block of this side.
    Clear(usize),
    Values,
}

impl Pass {
    pub fn all(longest_side: usize) -> Vec<Self> {
        let lengths = (0..=longest_side.ilog2()).rev().map(|power| 1 << power);
        let coarse = [Self::Cases].into_iter().chain(lengths.clone().map(Self::Cut));
        coarse.chain(lengths.map(Self::Clear)).chain([Self::Values]).collect()
    }

    pub fn candidates(self, boards: &[Sketch]) -> Vec<Candidate<'_>> {
        let mut candidates = Vec::<Candidate>::new();
        for (at, board) in boards.iter().enumerate() {
            let around =
                move |middle: &[Sketch]| [&boards[..at], middle, &boards[at + 1..]].concat();
            if let (Self::Cases, 2..) = (self, boards.len()) {
                candidates.insert(0, Box::new(move || vec![board.clone()]));
                candidates.push(Box::new(move || around(&[])));
            }
            for edit in self.edits(board) {
                candidates.push(Box::new(move || around(&[edit()])));
            }
        }
        candidates
    }

    pub fn edits(self, board: &Sketch) -> Vec<Edit<'_>> {
        let (rows, cols) = board.size();
        let clear = move |(row, col), side: usize| {
            let block = spots((side.min(rows - row), side.min(cols - col)));
            board.cleared(&Vec::from_iter(block.map(|(down, right)| (row + down, col + right))))
        };
        match self {
            Self::Cases => Vec::new(),
            Self::Cut(length) => (cuts(board, length).into_iter())
                .map(|cut| Box::new(move || board.cut(&cut)) as Edit)
                .collect(),
            Self::Clear(side) => spots((rows.div_ceil(side), cols.div_ceil(side)))
                .map(|(row, col)| Box::new(move || clear((row * side, col * side), side)) as Edit)
                .collect(),
            Self::Values => board.simpler(),
        }
    }
}

fn cuts(board: &Sketch, length: usize) -> Vec<Cut> {
    let size = board.size();
    // Short cuts start anywhere: hops and corridors repeat every two cells.
    let stride = if length <= 2 { 1 } else { length };
    let ranges = |side: usize| {
        let starts = if length < side { 0..side - length + 1 } else { 0..0 };
        starts.rev().step_by(stride).map(|start| start..start + length)
    };
    if board.is_square() {
        let with_cols =
            |rows: Range<usize>| ranges(size.1).map(move |cols| Cut { rows: rows.clone(), cols });
        return ranges(size.0).flat_map(with_cols).collect();
    }
    let of_rows = ranges(size.0).map(|rows| Cut { rows, cols: 0..0 });
    of_rows.chain(ranges(size.1).map(|cols| Cut { rows: 0..0, cols })).collect()
}
