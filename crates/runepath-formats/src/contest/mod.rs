//! The three contest problems: a reader and a choice of rules for each.
//!
//! ```
//! use runepath_formats::contest::solve;
//!
//! assert_eq!(solve("2 2 5\n0 1\n-1 0\n", None, 1)?, Some(10));
//! # Ok::<(), runepath_formats::Error>(())
//! ```
//!
//! There are two readers. The fast one vectorises the usual spelling of a valid file and gives up
//! on all else. The careful one then reads it a word at a time, and either accepts it or says
//! where it is wrong.

pub(crate) mod fast;
pub(crate) mod layout;
mod preset;
mod presets;
mod problem;
pub(crate) mod size;
pub(crate) mod source;
#[cfg(test)]
mod tests;
pub(crate) mod words;

use fast::Chunks;
use fearless_simd::Level;
use preset::Board;
pub use problem::Problem;
use runepath::{Cell, MapBuilder};
pub use source::Source;
use source::{Body, HEAD, Input, longest_input};
use words::Words;

use crate::{Error, Result, text};

/// A contest file as a map that is yet to be built, so that other rules can be laid over it.
#[derive(Clone, Debug)]
pub struct Contest {
    /// Which problem it is.
    pub problem: Problem,
    /// Its cells and its problem's rules.
    pub builder: MapBuilder,
    /// The start. A maze that breaks its statement's guarantees may have several.
    pub starts: Vec<Cell>,
    /// The goal. Such a maze may have several.
    pub goals: Vec<Cell>,
}

/// Reads a contest file, on up to `threads` threads. Without a `problem`, the first line decides.
///
/// # Errors
/// The first fault in the file, with its line and column.
pub fn read<'a>(
    source: impl Into<Source<'a>>,
    problem: Option<Problem>,
    threads: usize,
) -> Result<Contest> {
    let mut input = Input::new(source.into());
    let (raw, _) = input.load(HEAD, HEAD)?;
    let head = text::decode(raw);
    let mut words = Words::new(&head);
    let mut begin = || {
        let problem = problem.map_or_else(|| Problem::detect(words.clone()), Ok)?;
        Ok((problem, (problem.preset().header)(&mut words)?))
    };
    let (problem, header) = begin().map_err(|error| text::not_text(raw).unwrap_or(error))?;
    let preset = problem.preset();
    let contest = |Board { builder, starts, goals }| Contest { problem, builder, starts, goals };

    let (start, is_verbatim) = (words.offset, raw.starts_with(&head.as_bytes()[..words.offset]));
    let limit = longest_input(header.least_bytes);
    let likely = header.least_bytes.saturating_mul(6);
    let is_uncut = start < head.len();
    let fast = |body: Body| {
        is_uncut.then(|| (preset.fast)(&Chunks::new(Level::new(), body, threads), header))?
    };

    if is_verbatim && let Some(board) = input.body(start, limit, likely)?.and_then(fast) {
        return Ok(contest(board));
    }
    let (raw, is_all) = input.load(limit, likely)?;
    let text = text::decode(raw);
    if is_all
        && !is_verbatim
        && let Some(board) = fast(Body::Memory(&text.as_bytes()[start..]))
    {
        return Ok(contest(board));
    }
    let mut words = Words::new(&text);
    let board = (preset.header)(&mut words).and_then(|header| (preset.careful)(words, header));
    let contest = contest(board.map_err(|error| text::not_text(raw).unwrap_or(error))?);
    if is_all {
        return Ok(contest);
    }
    Err(Error::new(format!(
        "found more than {limit} bytes, far more than the first line calls for"
    )))
}

/// The answer to a contest file: the least cost, or `None` for no route.
///
/// # Errors
/// As [`read`], or an answer past 2^63 - 1.
pub fn solve<'a>(
    source: impl Into<Source<'a>>,
    problem: Option<Problem>,
    threads: usize,
) -> Result<Option<i64>> {
    let Contest { builder, starts, goals, .. } = read(source, problem, threads)?;
    let cost = builder.build()?.query().from_any(starts).to_any(goals).threads(threads).cost()?;
    Ok(cost.and_then(runepath::Cost::as_i64))
}
