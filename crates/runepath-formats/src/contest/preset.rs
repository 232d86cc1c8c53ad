//! What makes a built-in problem: its names, its first line, and its two readers.

use runepath::{Cell, MapBuilder};

use super::fast::Chunks;
use super::size::Size;
use super::words::Words;
use crate::Result;

pub(super) struct Preset {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub header: fn(&mut Words) -> Result<Header>,
    /// Takes the usual spelling of a valid body, and gives up on all else.
    pub fast: fn(&Chunks, Header) -> Option<Board>,
    /// Goes a word at a time. It defines what is accepted, and reports every error.
    pub careful: fn(Words, Header) -> Result<Board>,
}

/// The first numbers of a file.
#[derive(Clone, Copy, Debug)]
pub(super) struct Header {
    pub size: Size,
    /// The count of coloured cells in `runes`; the cost of a step in `portals`.
    pub number: i64,
    /// The fewest bytes that can hold what these numbers promise.
    pub least_bytes: usize,
}

impl Header {
    /// How many cells to make layers for. A text that is too short is still read, to find the
    /// place, but no memory is taken for it.
    pub fn room(self, body: &Words) -> usize {
        if self.least_bytes <= body.rest().len() { self.size.cells() } else { 0 }
    }
}

/// Reads the numbers of rows and of columns.
pub(super) fn rows_and_columns(words: &mut Words) -> Result<Size> {
    let start = words.peek().offset;
    let rows = words.number(1..=i64::MAX, || "the number of rows")?;
    let columns = words.number(1..=i64::MAX, || "the number of columns")?;
    Size::new(rows, columns).map_err(|error| words.error(start, error))
}

/// The cells, the rules and the ends of one input.
pub(super) struct Board {
    pub builder: MapBuilder,
    pub starts: Vec<Cell>,
    pub goals: Vec<Cell>,
}

impl Board {
    pub fn corner_to_corner(builder: MapBuilder) -> Self {
        let goal = Cell::new(builder.width() - 1, builder.height() - 1);
        Self { builder, starts: vec![Cell::new(0, 0)], goals: vec![goal] }
    }
}
