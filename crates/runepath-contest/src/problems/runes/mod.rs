//! `runes`: NOIP 2017 "Chessboard".

mod shapes;
mod sketch;

use runepath_formats::Error;
use runepath_formats::contest::Problem;

use super::definition::Definition;
use crate::input::scanner::Scanner;

use sketch::MOST_RUNES;

const LONGEST_SIDE: usize = 100;

pub(super) fn definition() -> Definition {
    Definition::preset(Problem::Runes, (1, 256), 1..=LONGEST_SIDE, shapes::all(), validate)
}

fn validate(text: &mut Scanner) -> Result<(), Error> {
    let header = text.place();
    let side = text.number("the size of the board", 1..=LONGEST_SIDE as i64)?;
    text.space()?;
    let count = text.number("the number of coloured cells", 1..=MOST_RUNES as i64)?;
    text.end_of_line()?;

    let mut listed_on = vec![None; (side * side) as usize];
    for _ in 0..count {
        let place = text.place();
        let row = text.number("a row", 1..=side)?;
        text.space()?;
        let col = text.number("a column", 1..=side)?;
        text.space()?;
        text.number("a colour", 0..=1)?;
        text.end_of_line()?;
        if let Some(line) = listed_on[((row - 1) * side + col - 1) as usize].replace(place.line) {
            text.broken(place, &format!("r{row}c{col} was already listed on line {line}"))?;
        }
    }
    text.end_of_file()?;
    if listed_on[0].is_none() {
        text.broken(header, "the start, r1c1, is not coloured")?;
    }
    Ok(())
}
