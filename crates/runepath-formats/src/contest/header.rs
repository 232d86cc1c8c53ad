//! The first numbers of a contest file: which problem it is, and how large.

use runepath::{Cell, MapBuilder};

use super::Problem;
use super::words::Words;
use crate::Result;

#[derive(Clone, Copy, Debug)]
pub(super) struct Header {
    pub problem: Problem,
    pub width: u32,
    pub height: u32,
    /// The count of coloured cells in `runes`; the cost of a step in `portals`.
    pub number: i64,
}

impl Header {
    pub fn read(words: &mut Words, problem: Option<Problem>) -> Result<Self> {
        let problem = problem.map_or_else(|| detect(words.clone()), Ok)?;
        let start = words.peek().offset;
        let mut next = |least, what: &str| words.number(least..=i64::MAX, || what);
        let (height, width, number) = match problem {
            Problem::Runes => {
                let side = next(1, "the side of the board")?;
                (side, side, next(0, "the number of coloured cells")?)
            }
            Problem::Portals | Problem::Slides => (
                next(1, "the number of rows")?,
                next(1, "the number of columns")?,
                if problem == Problem::Portals { next(0, "the cost of a step")? } else { 0 },
            ),
        };
        let size = MapBuilder::check_size(width as u64, height as u64);
        let (width, height) = size.map_err(|error| words.error(start, error))?;
        Ok(Self { problem, width, height, number })
    }

    pub fn cells(self) -> usize {
        self.width as usize * self.height as usize
    }

    pub fn cell(self, index: usize) -> Cell {
        Cell::new((index % self.width as usize) as u32, (index / self.width as usize) as u32)
    }

    /// How many numbers or tiles the header promises.
    pub fn promised(self) -> usize {
        match self.problem {
            Problem::Runes => usize::try_from(self.number).unwrap_or(usize::MAX).saturating_mul(3),
            Problem::Portals | Problem::Slides => self.cells(),
        }
    }

    /// Enough bytes for the file as it is usually written.
    pub fn likely_bytes(self) -> usize {
        self.promised().saturating_mul(if self.problem == Problem::Slides { 2 } else { 12 })
    }

    /// Whether so many bytes could hold what is promised. If not, no memory should be taken for it.
    pub fn could_fit(self, bytes: usize) -> bool {
        self.promised() <= if self.problem == Problem::Slides { bytes } else { bytes / 2 }
    }
}

fn detect(mut words: Words) -> Result<Problem> {
    let first = words.peek();
    match words.skip_line() {
        3 => Ok(Problem::Portals),
        2 if words.peek().text.starts_with(|c: char| c.is_ascii_digit() || c == '-') => {
            Ok(Problem::Runes)
        }
        2 => Ok(Problem::Slides),
        0 => Err(words.unexpected(first, "a contest input, but it is empty")),
        count => Err(words.error(
            first.offset,
            format!(
                "found {count} {} on the first line, expected two numbers (runes, slides) or three \
                 (portals); with --problem, numbers may be laid out in any way",
                if count == 1 { "word" } else { "words" }
            ),
        )),
    }
}
