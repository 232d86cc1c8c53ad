//! A case of `slides`.

use std::sync::Arc;

use crate::input::board::{self, Cut, Spot, push_line};
use crate::input::rng::Rng;
use crate::input::sketch::{Drawing, Edit, Sketch, changed, edit};

pub(super) type Board = board::Board<Square>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Square {
    Floor,
    Wall,
    Start,
    Exit,
    Slide { letter: u8 },
}

impl Drawing for Board {
    fn size(&self) -> Spot {
        (self.rows, self.cols)
    }

    fn write(&self, text: &mut Vec<u8>) {
        let character = |square: &Square| match *square {
            Square::Floor => b'.',
            Square::Wall => b'#',
            Square::Start => b'@',
            Square::Exit => b'=',
            Square::Slide { letter } => letter,
        };
        push_line(text, [self.rows as i64, self.cols as i64]);
        for row in self.squares.chunks(self.cols) {
            text.extend(row.iter().map(character));
            text.push(b'\n');
        }
    }

    fn cut(&self, cut: &Cut) -> Sketch {
        let mut smaller = self.without(cut);
        let inside_border = (smaller.rows.saturating_sub(2), smaller.cols.saturating_sub(2));
        for (spot, square) in self.cells() {
            if matches!(square, Square::Start | Square::Exit) {
                smaller[cut.moved(spot, inside_border)] = square;
            }
        }
        drop_half_slides(self, &mut smaller);
        Arc::new(smaller)
    }

    fn cleared(&self, spots: &[Spot]) -> Sketch {
        let (last_row, last_col) = self.last();
        let may_go = |&(row, col): &Spot| match self[(row, col)] {
            Square::Start | Square::Exit => false,
            Square::Wall => row != 0 && col != 0 && row != last_row && col != last_col,
            _ => true,
        };
        changed(self, |board| {
            board.paint(spots.iter().copied().filter(may_go), Square::Floor);
            drop_half_slides(self, board);
        })
    }

    fn shaken(&self, rng: &mut Rng) -> Sketch {
        changed(self, |board| board.shake(rng))
    }

    fn simpler(&self) -> Vec<Edit<'_>> {
        vec![edit(self, name_slides_from_a)]
    }
}

fn name_slides_from_a(board: &mut Board) {
    let mut letters = Vec::new();
    for square in &mut board.squares {
        if let Square::Slide { letter } = square {
            if !letters.contains(letter) {
                letters.push(*letter);
            }
            *letter = b'A' + letters.iter().take_while(|seen| *seen != letter).count() as u8;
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
