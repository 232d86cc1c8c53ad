//! A reader that forgives nothing, since a solution may read its input a byte at a time.

use std::fmt::Display;
use std::ops::RangeInclusive;

use runepath_formats::Error;

/// A line and a column, from 1.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub line: usize,
    column: usize,
}

impl Place {
    pub fn error(self, message: impl Display) -> Error {
        Error::at(self.line, self.column, message)
    }
}

pub(crate) struct Scanner<'a> {
    rest: &'a [u8],
    place: Place,
    /// Whether the statement's guarantees are to hold, beside its format and limits.
    pub guarantees: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(input: &'a [u8], guarantees: bool) -> Self {
        Self { rest: input, place: Place { line: 1, column: 1 }, guarantees }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// Reports a broken guarantee, unless the guarantees are lifted.
    pub fn broken(&self, place: Place, fault: &str) -> Result<(), Error> {
        if self.guarantees {
            return Err(place.error(format!("{fault}, which the statement rules out")));
        }
        Ok(())
    }

    pub fn rows_and_columns(&mut self, sides: RangeInclusive<usize>) -> Result<(i64, i64), Error> {
        let sides = *sides.start() as i64..=*sides.end() as i64;
        let rows = self.number("the number of rows", sides.clone())?;
        self.space()?;
        Ok((rows, self.number("the number of columns", sides)?))
    }

    pub fn place(&self) -> Place {
        self.place
    }

    /// Reads a whole number in its shortest spelling.
    pub fn number(&mut self, what: &str, range: RangeInclusive<i64>) -> Result<i64, Error> {
        let length = self.rest.iter().take_while(|byte| byte.is_ascii_graphic()).count();
        let number = match self.rest[..length] {
            [b'0'] => Some(0),
            [b'-', ref digits @ ..] => positive(digits).map(|number| -number),
            ref digits => positive(digits),
        };
        match number.filter(|number| range.contains(number)) {
            Some(number) => {
                self.advance(length);
                Ok(number)
            }
            None => Err(self.expected(&format!("{what}, {} to {}", range.start(), range.end()))),
        }
    }

    /// Reads one character, and gives what `meaning` makes of it.
    pub fn character<T>(
        &mut self,
        what: &str,
        meaning: impl Fn(char) -> Option<T>,
    ) -> Result<T, Error> {
        let next = match self.rest {
            [byte @ ..0x80, ..] => Some(char::from(*byte)),
            rest => rest[..rest.len().min(4)]
                .utf8_chunks()
                .next()
                .and_then(|chunk| chunk.valid().chars().next()),
        };
        let Some((next, meant)) = next.and_then(|next| Some((next, meaning(next)?))) else {
            return Err(self.expected(what));
        };
        self.rest = &self.rest[next.len_utf8()..];
        self.place.column += 1;
        Ok(meant)
    }

    pub fn space(&mut self) -> Result<(), Error> {
        self.character("a space and another number", |next| (next == ' ').then_some(()))
    }

    pub fn end_of_line(&mut self) -> Result<(), Error> {
        self.character("the end of the line (LF)", |next| (next == '\n').then_some(()))?;
        self.place = Place { line: self.place.line + 1, column: 1 };
        Ok(())
    }

    pub fn end_of_file(&self) -> Result<(), Error> {
        if self.rest.is_empty() { Ok(()) } else { Err(self.expected("the end of the file")) }
    }

    fn advance(&mut self, bytes: usize) {
        self.rest = &self.rest[bytes..];
        self.place.column += bytes;
    }

    fn expected(&self, what: &str) -> Error {
        self.place.error(format!("expected {what}; found {}", self.found()))
    }

    /// Names what comes next, since most faults of format are invisible in an editor.
    fn found(&self) -> String {
        let name = match self.rest {
            [] => "the end of the file",
            [b'\n', ..] if self.place.column == 1 => "an empty line",
            [b'\n', ..] => "the end of the line",
            [b'\r', ..] => "a carriage return (save the file with LF line ends, not CRLF)",
            [b' ', ..] => "a space",
            [b'\t', ..] => "a tab",
            [0xef, 0xbb, 0xbf, ..] => "a byte order mark (save the file as UTF-8 without BOM)",
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => "UTF-16 text (save the file as UTF-8)",
            [0, ..] => "a NUL character, as in UTF-16 text (save the file as UTF-8)",
            rest => {
                let text = String::from_utf8_lossy(&rest[..rest.len().min(24)]);
                let word = text.split_ascii_whitespace().next().unwrap_or(&text);
                return format!("`{}`", word.escape_default());
            }
        };
        name.to_owned()
    }
}

/// The value of digits that do not start with 0.
fn positive(digits: &[u8]) -> Option<i64> {
    let [b'1'..=b'9', ..] = digits else { return None };
    digits.iter().try_fold(0_i64, |number, &digit| {
        number.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?.into())
    })
}
