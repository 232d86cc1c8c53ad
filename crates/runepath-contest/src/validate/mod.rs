//! Each statement's input section, as code.

mod scanner;

use runepath_formats::Error;

use crate::statement::{DEAREST, MOST_RUNES};
use crate::{Problem, Statement};
use scanner::{Place, Scanner};

pub(crate) fn check(statement: Statement, input: &[u8]) -> Result<(), Error> {
    let mut validator = Validator { statement, text: Scanner::new(input) };
    match statement.problem {
        Problem::Runes => validator.runes(),
        Problem::Portals => validator.portals(),
        Problem::Slides => validator.slides(input),
    }
}

struct Validator<'a> {
    statement: Statement,
    text: Scanner<'a>,
}

impl Validator<'_> {
    fn runes(&mut self) -> Result<(), Error> {
        let header = self.text.place();
        let side = self.side("the size of the board")?;
        self.text.space()?;
        let count = self.text.number("the number of coloured cells", 1..=MOST_RUNES as i64)?;
        self.text.end_of_line()?;

        let mut listed_on = vec![None; (side * side) as usize];
        for _ in 0..count {
            let place = self.text.place();
            let row = self.text.number("a row", 1..=side)?;
            self.text.space()?;
            let col = self.text.number("a column", 1..=side)?;
            self.text.space()?;
            self.text.number("a colour", 0..=1)?;
            self.text.end_of_line()?;
            if let Some(line) = listed_on[((row - 1) * side + col - 1) as usize].replace(place.line)
            {
                self.broken(place, &format!("r{row}c{col} was already listed on line {line}"))?;
            }
        }
        self.text.end_of_file()?;
        if listed_on[0].is_none() {
            self.broken(header, "the start, r1c1, is not coloured")?;
        }
        Ok(())
    }

    fn portals(&mut self) -> Result<(), Error> {
        let (rows, cols) = self.rows_and_columns()?;
        self.text.space()?;
        self.text.number("the price of a step", 1..=DEAREST.into())?;
        self.text.end_of_line()?;

        for row in 1..=rows {
            for col in 1..=cols {
                let place = self.text.place();
                let cell = self.text.number("a cell", -1..=DEAREST.into())?;
                if cell == -1 && [(1, 1), (rows, cols)].contains(&(row, col)) {
                    self.broken(place, &format!("r{row}c{col}, an end of the route, is a wall"))?;
                }
                if col < cols { self.text.space()? } else { self.text.end_of_line()? }
            }
        }
        self.text.end_of_file()
    }

    fn slides(&mut self, input: &[u8]) -> Result<(), Error> {
        let header = self.text.place();
        let (rows, cols) = self.rows_and_columns()?;
        self.text.end_of_line()?;

        let mut places = vec![Vec::new(); 128];
        for row in 1..=rows {
            for col in 1..=cols {
                let place = self.text.place();
                let cell = self.text.byte("one of # . @ = or a capital letter", |byte| {
                    matches!(byte, b'#' | b'.' | b'@' | b'=' | b'A'..=b'Z')
                })?;
                match (cell, row == 1 || row == rows || col == 1 || col == cols) {
                    (b'#', _) | (b'.', false) => continue,
                    (b'=', false) => self.broken(place, "the exit is not on the border")?,
                    (b'=', true) | (_, false) => {}
                    (_, true) => self.broken(place, "the border is open here")?,
                }
                places[usize::from(cell)].push(place);
            }
            self.text.end_of_line()?;
        }
        self.text.end_of_file()?;

        for (mark, name) in [(b'@', "start `@`"), (b'=', "exit `=`")] {
            match places[usize::from(mark)][..] {
                [] => self.broken(header, &format!("there is no {name}"))?,
                [_] => {}
                [_, second, ..] => self.broken(second, &format!("this is a second {name}"))?,
            }
        }
        for letter in 'A'..='Z' {
            match places[letter as usize][..] {
                [] | [_, _] => {}
                [only] => self.broken(only, &format!("slide {letter} has only this end"))?,
                [_, _, third, ..] => {
                    return Err(third.error(format!("this is a third end of slide {letter}")));
                }
            }
        }
        if self.statement.guarantees && self.statement.solve(input)?.is_none() {
            self.broken(places[usize::from(b'=')][0], "no route leads to this exit")?;
        }
        Ok(())
    }

    fn rows_and_columns(&mut self) -> Result<(i64, i64), Error> {
        let rows = self.side("the number of rows")?;
        self.text.space()?;
        Ok((rows, self.side("the number of columns")?))
    }

    fn side(&mut self, what: &str) -> Result<i64, Error> {
        let (least, most) = self.statement.sides().into_inner();
        self.text.number(what, least as i64..=most as i64)
    }

    /// Reports a broken guarantee, unless the guarantees are lifted.
    fn broken(&self, place: Place, fault: &str) -> Result<(), Error> {
        if self.statement.guarantees {
            return Err(place.error(format!("{fault}, which the statement rules out")));
        }
        Ok(())
    }
}
