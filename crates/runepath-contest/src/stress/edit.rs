//! Ways to make a board simpler. Each lowers the area, or else the number of marked cells, or
//! else some value, so shrinking always ends. An edit may break the statement; its caller checks.

use std::ops::Range;

use crate::Problem;
use crate::board::{Board, Spot, Square, spots};
use crate::generate::Rng;

#[derive(Clone, Debug)]
pub(super) enum Edit {
    /// Takes out these rows and these columns.
    Cut {
        rows: Range<usize>,
        cols: Range<usize>,
    },
    /// Empties the block of this side.
    Clear {
        corner: Spot,
        side: usize,
    },
    /// Divides the step and every toll, rounding up.
    Divide(u32),
    Step(u32),
    Set(Spot, Square),
    /// Makes every rune red.
    Redden,
    /// Lists the runes row by row, and names the slides from A.
    Tidy,
}

/// A family of edits. Shrinking goes through them from coarse to fine.
#[derive(Clone, Copy, Debug)]
pub(super) enum Pass {
    Cut(usize),
    Clear(usize),
    Values,
}

impl Pass {
    pub fn all(board: &Board) -> Vec<Self> {
        let lengths = (0..=board.rows.max(board.cols).ilog2()).rev().map(|power| 1 << power);
        let cuts = lengths.clone().map(Self::Cut);
        cuts.chain(lengths.map(Self::Clear)).chain([Self::Values]).collect()
    }

    pub fn edits(self, board: &Board) -> Vec<Edit> {
        match self {
            Self::Cut(length) => cuts(board, length),
            Self::Clear(side) => spots((board.rows.div_ceil(side), board.cols.div_ceil(side)))
                .map(|(row, col)| Edit::Clear { corner: (row * side, col * side), side })
                .collect(),
            Self::Values => lower_values(board),
        }
    }
}

impl Edit {
    pub fn apply(&self, board: &Board) -> Board {
        let mut edited = match self {
            Self::Cut { rows, cols } => cut(board, rows, cols),
            _ => board.clone(),
        };
        match *self {
            Self::Cut { .. } => {}
            Self::Clear { corner, side } => clear(&mut edited, corner, side),
            Self::Divide(divisor) => divide(&mut edited, divisor),
            Self::Step(step) => edited.step = step,
            Self::Set(spot, square) => edited[spot] = square,
            Self::Redden => edited.paint_runes(false),
            Self::Tidy => tidy(&mut edited),
        }
        drop_half_slides(board, &mut edited);
        edited
    }
}

/// Swaps a few cells with cells near them, in the hope of mending what a cut has broken.
pub(super) fn shake(mut board: Board, rng: &mut Rng) -> Board {
    for _ in 0..rng.within(1..=3) {
        let here = (rng.below(board.rows), rng.below(board.cols));
        let mut near = |at: usize, side: usize| (at + rng.below(3)).saturating_sub(1).min(side - 1);
        let there = (near(here.0, board.rows), near(here.1, board.cols));
        (board[here], board[there]) = (board[there], board[here]);
    }
    board
}

fn cuts(board: &Board, length: usize) -> Vec<Edit> {
    // Short cuts start anywhere: hops and corridors repeat every two cells.
    let stride = if length <= 2 { 1 } else { length };
    let ranges = |side: usize| {
        let starts = if length < side { 0..side - length + 1 } else { 0..0 };
        starts.rev().step_by(stride).map(|start| start..start + length)
    };
    if board.problem == Problem::Runes {
        let with_cols = |rows: Range<usize>| {
            ranges(board.cols).map(move |cols| Edit::Cut { rows: rows.clone(), cols })
        };
        return ranges(board.rows).flat_map(with_cols).collect();
    }
    let of_rows = ranges(board.rows).map(|rows| Edit::Cut { rows, cols: 0..0 });
    of_rows.chain(ranges(board.cols).map(|cols| Edit::Cut { rows: 0..0, cols })).collect()
}

fn lower_values(board: &Board) -> Vec<Edit> {
    let mut edits = vec![Edit::Tidy, Edit::Redden];
    edits.extend([1_000_000, 1000, 10, 2].map(Edit::Divide));
    edits.extend(rounder(board.step).map(Edit::Step));
    for (spot, square) in board.cells() {
        let simpler = match square {
            Square::Portal { toll } => rounder(toll).map(|toll| Square::Portal { toll }).collect(),
            Square::Rune { yellow, rank, listed_twice } => vec![
                Square::Rune { yellow: false, rank, listed_twice },
                Square::Rune { yellow, rank, listed_twice: false },
            ],
            _ => continue,
        };
        edits.extend(simpler.into_iter().map(|square| Edit::Set(spot, square)));
    }
    edits
}

/// Smaller numbers that are easy to read: one digit, then zeros.
fn rounder(value: u32) -> impl Iterator<Item = u32> {
    let round = |value: u32| value - value % 10_u32.pow(value.max(1).ilog10());
    [1, value / 10, value / 2, value - 1]
        .into_iter()
        .map(round)
        .filter(move |to| (1..value).contains(to))
}

/// The board without some rows and columns. What it cannot do without moves to the nearest cell.
fn cut(board: &Board, rows: &Range<usize>, cols: &Range<usize>) -> Board {
    let before = |at: usize, gap: &Range<usize>| if at < gap.start { at } else { at + gap.len() };
    let size = (board.rows - rows.len(), board.cols - cols.len());
    let kept = |(row, col)| board[(before(row, rows), before(col, cols))];
    let mut smaller = Board { step: board.step, ..Board::from_fn(board.problem, size, kept) };

    let after = |at: usize, gap: &Range<usize>, side: usize| {
        let inside_border = side.saturating_sub(2);
        match at {
            _ if gap.contains(&at) => gap.start.min(inside_border),
            _ if at < gap.start => at,
            _ => at - gap.len(),
        }
    };
    for ((row, col), square) in board.cells() {
        if matches!(square, Square::Start | Square::Exit) {
            smaller[(after(row, rows, size.0), after(col, cols, size.1))] = square;
        }
    }
    if smaller[(0, 0)] == Square::Blank {
        smaller[(0, 0)] = board[(0, 0)];
    }
    smaller
}

fn clear(board: &mut Board, corner: Spot, side: usize) {
    let (last_row, last_col) = board.last();
    for (row, col) in spots((side.min(board.rows - corner.0), side.min(board.cols - corner.1))) {
        let spot @ (row, col) = (corner.0 + row, corner.1 + col);
        let on_border = row == 0 || col == 0 || row == last_row || col == last_col;
        board[spot] = match (board.problem, board[spot]) {
            (Problem::Runes, start) if spot == (0, 0) => start,
            (Problem::Runes, _) => Square::Blank,
            (Problem::Slides, Square::Wall) if on_border => Square::Wall,
            (_, end @ (Square::Start | Square::Exit)) => end,
            _ => Square::Floor,
        };
    }
}

fn divide(board: &mut Board, divisor: u32) {
    board.step = board.step.div_ceil(divisor);
    for square in &mut board.squares {
        if let Square::Portal { toll } = square {
            *toll = toll.div_ceil(divisor);
        }
    }
}

fn tidy(board: &mut Board) {
    let mut letters = Vec::new();
    for square in &mut board.squares {
        match square {
            Square::Rune { rank, .. } => *rank = 0,
            Square::Slide { letter } => {
                if !letters.contains(letter) {
                    letters.push(*letter);
                }
                *letter = b'A' + letters.iter().take_while(|seen| *seen != letter).count() as u8;
            }
            _ => {}
        }
    }
}

/// Where an edit took one end of a slide, takes the other too.
fn drop_half_slides(before: &Board, after: &mut Board) {
    let ends = |board: &Board| {
        let mut ends = [0_u8; 128];
        for square in &board.squares {
            if let &Square::Slide { letter } = square {
                ends[usize::from(letter)] += 1;
            }
        }
        ends
    };
    let (had, has) = (ends(before), ends(after));
    for square in &mut after.squares {
        if let Square::Slide { letter } = *square
            && (had[usize::from(letter)], has[usize::from(letter)]) == (2, 1)
        {
            *square = Square::Floor;
        }
    }
}
