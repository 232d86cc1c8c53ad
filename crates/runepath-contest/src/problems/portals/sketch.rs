//! A case of `portals`.

use std::sync::Arc;

use crate::input::board::{Board, Cut, Spot, push_line};
use crate::input::rng::Rng;
use crate::input::sketch::{Drawing, Edit, Sketch, changed, edit, rounder};

/// The dearest step or toll.
pub(super) const DEAREST: u32 = 1_000_000_000;

#[derive(Clone, Debug)]
pub(super) struct City {
    /// The price of a step.
    pub step: u32,
    pub board: Board<Square>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Square {
    Floor,
    Wall,
    Portal { toll: u32 },
}

impl Drawing for City {
    fn size(&self) -> Spot {
        self.board.size()
    }

    fn write(&self, text: &mut Vec<u8>) {
        let number = |square: &Square| match *square {
            Square::Wall => -1,
            Square::Floor => 0,
            Square::Portal { toll } => toll.into(),
        };
        let Board { rows, cols, squares } = &self.board;
        push_line(text, [*rows as i64, *cols as i64, self.step.into()]);
        squares.chunks(*cols).for_each(|row| push_line(text, row.iter().map(number)));
    }

    fn cut(&self, cut: &Cut) -> Sketch {
        Arc::new(Self { step: self.step, board: self.board.without(cut) })
    }

    fn cleared(&self, spots: &[Spot]) -> Sketch {
        changed(self, |city| city.board.paint(spots.iter().copied(), Square::Floor))
    }

    fn shaken(&self, rng: &mut Rng) -> Sketch {
        changed(self, |city| city.board.shake(rng))
    }

    fn simpler(&self) -> Vec<Edit<'_>> {
        let lower = |price: u32| rounder(price.into(), 1).map(|price| price as u32);
        let mut edits =
            Vec::from([1_000_000, 1000, 10, 2].map(|by| edit(self, move |city| city.divide(by))));
        edits.extend(lower(self.step).map(|step| edit(self, move |city| city.step = step)));
        for (spot, square) in self.board.cells() {
            if let Square::Portal { toll } = square {
                let cheaper = lower(toll).map(|toll| Square::Portal { toll });
                edits.extend(
                    cheaper.map(|square| edit(self, move |city| city.board[spot] = square)),
                );
            }
        }
        edits
    }
}

impl City {
    /// Divides the step and every toll, rounding up.
    fn divide(&mut self, divisor: u32) {
        self.step = self.step.div_ceil(divisor);
        for square in &mut self.board.squares {
            if let Square::Portal { toll } = square {
                *toll = toll.div_ceil(divisor);
            }
        }
    }
}
