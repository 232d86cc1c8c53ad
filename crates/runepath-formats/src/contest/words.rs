//! Text as words with their places, and the errors that point at them.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::quote::excerpt;
use crate::text::is_space;
use crate::{Error, Place, Result};

/// A run of characters between spaces. Empty at the end of the text.
#[derive(Clone, Copy)]
pub(crate) struct Word<'t> {
    pub text: &'t str,
    /// Where it begins in the whole text.
    pub offset: usize,
    pub starts_line: bool,
}

#[derive(Clone)]
pub(crate) struct Words<'t> {
    text: &'t str,
    /// Just past the last word.
    pub offset: usize,
}

impl<'t> Words<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, offset: 0 }
    }

    /// At the end of the text, an empty word just past the last one.
    pub fn next(&mut self) -> Word<'t> {
        let rest = &self.text[self.offset..];
        let Some(skipped) = rest.find(|c| !is_space(c)) else {
            return Word { text: "", offset: self.offset, starts_line: true };
        };
        let (spaces, rest) = rest.split_at(skipped);
        let text = &rest[..rest.find(is_space).unwrap_or(rest.len())];
        let starts_line = self.offset == 0 || spaces.contains(['\n', '\r']);
        let word = Word { text, offset: self.offset + skipped, starts_line };
        self.offset = word.offset + text.len();
        word
    }

    /// The text that is yet to be read.
    pub fn rest(&self) -> &'t str {
        &self.text[self.offset..]
    }

    pub fn peek(&self) -> Word<'t> {
        self.clone().next()
    }

    /// Skips the words of the next line that has any, and counts them.
    pub fn skip_line(&mut self) -> usize {
        let mut count = usize::from(!self.next().text.is_empty());
        while !self.peek().starts_line {
            self.next();
            count += 1;
        }
        count
    }

    /// The rest of this line as it stands, with its line break.
    pub fn take_line(&mut self) -> Word<'t> {
        let text = self.rest().split_inclusive('\n').next().unwrap_or_default();
        self.offset += text.len();
        Word { text, offset: self.offset - text.len(), starts_line: true }
    }

    /// The next word as a number in a range. `what` is called only to describe an error.
    pub fn number<D: Display>(
        &mut self,
        range: RangeInclusive<i64>,
        what: impl Fn() -> D,
    ) -> Result<i64> {
        let word = self.next();
        word.text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let range = match range.into_inner() {
                (i64::MIN, i64::MAX) => "that fits in 64 bits".to_owned(),
                (least, i64::MAX) => format!("from {least} to 2^63 - 1"),
                (least, most) => format!("from {least} to {most}"),
            };
            self.unexpected(word, format!("{}, a whole number {range}", what()))
        })
    }

    /// Fails unless the text ends here. `after` says what was read.
    pub fn end(&mut self, after: impl Display) -> Result<()> {
        let word = self.next();
        if word.text.is_empty() {
            return Ok(());
        }
        Err(self.unexpected(word, format!("the end of the file after {after}")))
    }

    pub fn unexpected(&self, word: Word, expected: impl Display) -> Error {
        let found =
            if word.text.is_empty() { "the end of the file".into() } else { excerpt(word.text) };
        self.error(word.offset, format!("found {found}, expected {expected}"))
    }

    pub fn error(&self, offset: usize, message: impl Display) -> Error {
        Error::at_offset(self.text, offset, message)
    }

    pub fn line(&self, offset: usize) -> usize {
        Place::of(self.text, offset).line
    }
}
