//! `slides`: USACO "Corn Maze".

mod shapes;
mod sketch;

use std::ops::RangeInclusive;

use runepath_formats::Error;
use runepath_formats::contest::{self, Problem};

use super::definition::Definition;
use crate::input::scanner::Scanner;

const SIDES: RangeInclusive<usize> = 2..=300;

pub(super) fn definition() -> Definition {
    let preset = Definition::preset(Problem::Slides, (1, 128), SIDES, shapes::all(), validate);
    // A start needs room inside the border.
    Definition { smallest_side: 3, ..preset }
}

fn validate(text: &mut Scanner) -> Result<(), Error> {
    let (input, header) = (text.rest(), text.place());
    let (rows, cols) = text.rows_and_columns(SIDES)?;
    text.end_of_line()?;

    let mut places = vec![Vec::new(); 128];
    for row in 1..=rows {
        for col in 1..=cols {
            let place = text.place();
            let cell = text.character("one of # . @ = or a capital letter", |tile| {
                matches!(tile, '#' | '.' | '@' | '=' | 'A'..='Z').then_some(tile as u8)
            })?;
            match (cell, row == 1 || row == rows || col == 1 || col == cols) {
                (b'#', _) | (b'.', false) => continue,
                (b'=', false) => text.broken(place, "the exit is not on the border")?,
                (b'=', true) | (_, false) => {}
                (_, true) => text.broken(place, "the border is open here")?,
            }
            places[usize::from(cell)].push(place);
        }
        text.end_of_line()?;
    }
    text.end_of_file()?;

    for (mark, name) in [(b'@', "start `@`"), (b'=', "exit `=`")] {
        match places[usize::from(mark)][..] {
            [] => text.broken(header, &format!("there is no {name}"))?,
            [_] => {}
            [_, second, ..] => text.broken(second, &format!("this is a second {name}"))?,
        }
    }
    for letter in 'A'..='Z' {
        match places[letter as usize][..] {
            [] | [_, _] => {}
            [only] => text.broken(only, &format!("slide {letter} has only this end"))?,
            [_, _, third, ..] => {
                return Err(third.error(format!("this is a third end of slide {letter}")));
            }
        }
    }
    if text.guarantees && contest::solve(input, Some(Problem::Slides), 1)?.is_none() {
        text.broken(places[usize::from(b'=')][0], "no route leads to this exit")?;
    }
    Ok(())
}
