//! A case of `runes`.

use std::sync::Arc;

use crate::input::board::{self, Cut, Spot, push_line};
use crate::input::rng::Rng;
use crate::input::sketch::{Drawing, Edit, Sketch, changed, edit};

/// The most coloured cells that an input may list.
pub(super) const MOST_RUNES: usize = 1000;

pub(super) type Board = board::Board<Square>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Square {
    Blank,
    /// Runes are listed by `rank`, then by position: some solutions depend on the order.
    Rune {
        yellow: bool,
        rank: u16,
        listed_twice: bool,
    },
}

impl Board {
    /// Gives every rune the same colour.
    pub fn paint_runes(&mut self, all_yellow: bool) {
        for square in &mut self.squares {
            if let Square::Rune { yellow, .. } = square {
                *yellow = all_yellow;
            }
        }
    }

    /// The row, column and colour on each line.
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

impl Drawing for Board {
    fn size(&self) -> Spot {
        (self.rows, self.cols)
    }

    fn is_square(&self) -> bool {
        true
    }

    fn write(&self, text: &mut Vec<u8>) {
        let runes = self.listed_runes();
        push_line(text, [self.rows as i64, runes.len() as i64]);
        runes.into_iter().for_each(|rune| push_line(text, rune));
    }

    fn cut(&self, cut: &Cut) -> Sketch {
        let mut smaller = self.without(cut);
        if smaller[(0, 0)] == Square::Blank {
            smaller[(0, 0)] = self[(0, 0)];
        }
        Arc::new(smaller)
    }

    fn cleared(&self, spots: &[Spot]) -> Sketch {
        let but_start = spots.iter().copied().filter(|&spot| spot != (0, 0));
        changed(self, |board| board.paint(but_start, Square::Blank))
    }

    fn shaken(&self, rng: &mut Rng) -> Sketch {
        changed(self, |board| board.shake(rng))
    }

    fn simpler(&self) -> Vec<Edit<'_>> {
        let mut edits =
            vec![edit(self, list_row_by_row), edit(self, |board| board.paint_runes(false))];
        for (spot, square) in self.cells() {
            if let Square::Rune { yellow, rank, listed_twice } = square {
                let simpler = [
                    Square::Rune { yellow: false, rank, listed_twice },
                    Square::Rune { yellow, rank, listed_twice: false },
                ];
                edits.extend(simpler.map(|square| edit(self, move |board| board[spot] = square)));
            }
        }
        edits
    }
}

fn list_row_by_row(board: &mut Board) {
    for square in &mut board.squares {
        if let Square::Rune { rank, .. } = square {
            *rank = 0;
        }
    }
}
