//! A reader that forgives nothing, since a solution may read its input a byte at a time.

use std::fmt::Display;
use std::ops::RangeInclusive;

use runepath_formats::Error;

/// A line and a column, from 1.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub line: usize,
    column: usize,
}

impl Place {
    pub fn error(self, message: impl Display) -> Error {
        Error::at(self.line, self.column, message)
    }
}

pub(super) struct Scanner<'a> {
    rest: &'a [u8],
    place: Place,
}

impl<'a> Scanner<'a> {
    pub fn new(input: &'a [u8]) -> Self {
        Self { rest: input, place: Place { line: 1, column: 1 } }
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

    /// Reads one byte that `allowed` accepts.
    pub fn byte(&mut self, what: &str, allowed: impl Fn(u8) -> bool) -> Result<u8, Error> {
        match self.rest.first() {
            Some(&byte) if allowed(byte) => {
                self.advance(1);
                Ok(byte)
            }
            _ => Err(self.expected(what)),
        }
    }

    pub fn space(&mut self) -> Result<(), Error> {
        self.byte("a space and another number", |byte| byte == b' ').map(drop)
    }

    pub fn end_of_line(&mut self) -> Result<(), Error> {
        self.byte("the end of the line (LF)", |byte| byte == b'\n')?;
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
