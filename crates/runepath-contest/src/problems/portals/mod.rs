//! `portals`: Codeforces 1520G.

mod shapes;
mod sketch;

use std::ops::RangeInclusive;

use runepath_formats::Error;
use runepath_formats::contest::Problem;

use super::definition::Definition;
use crate::input::scanner::Scanner;

use sketch::DEAREST;

const SIDES: RangeInclusive<usize> = 2..=2000;

pub(super) fn definition() -> Definition {
    Definition::preset(Problem::Portals, (3, 512), SIDES, shapes::all(), validate)
}

fn validate(text: &mut Scanner) -> Result<(), Error> {
    let (rows, cols) = text.rows_and_columns(SIDES)?;
    text.space()?;
    text.number("the price of a step", 1..=DEAREST.into())?;
    text.end_of_line()?;

    for row in 1..=rows {
        for col in 1..=cols {
            let place = text.place();
            let cell = text.number("a cell", -1..=DEAREST.into())?;
            if cell == -1 && [(1, 1), (rows, cols)].contains(&(row, col)) {
                text.broken(place, &format!("r{row}c{col}, an end of the route, is a wall"))?;
            }
            if col < cols { text.space()? } else { text.end_of_line()? }
        }
    }
    text.end_of_file()
}
