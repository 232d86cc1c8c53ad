//! Lines and rows, for the readers that go a word at a time.

use std::fmt::Display;

use super::size::Size;
use super::words::{Word, Words};
use crate::legend::SPACES;
use crate::{Error, Result};

/// Reads a grid of characters, and gives each to `put` with its index. That may refuse one, by
/// saying what was expected in its place.
pub(crate) fn read_rows<Expected: Display>(
    words: &mut Words,
    Size { width, height }: Size,
    mut put: impl FnMut(usize, char) -> Result<(), Expected>,
) -> Result<()> {
    for y in 0..height {
        let mut x = 0;
        // Spaces within a row are skipped, so a row may be several words of one line.
        while x < width {
            let (end, word) = (words.offset, words.next());
            if x > 0 && word.starts_line {
                let message = format!("found {x} tiles in row {}, expected {width}", y + 1);
                return Err(words.error(end, message));
            } else if word.text.is_empty() {
                return Err(words.unexpected(word, format!("row {} of {height}", y + 1)));
            }
            for (at, tile) in word.text.char_indices() {
                let found = Word {
                    text: &word.text[at..][..tile.len_utf8()],
                    offset: word.offset + at,
                    ..word
                };
                if x == width {
                    let expected = format!("the end of row {} after {width} tiles", y + 1);
                    return Err(words.unexpected(found, expected));
                }
                put((y * width + x) as usize, tile)
                    .map_err(|what| words.unexpected(found, what))?;
                x += 1;
            }
        }
    }
    Ok(())
}

/// As [`read_rows`], where the space is a tile. Each row is then one line, and a short one has lost
/// its last spaces.
pub(crate) fn read_spaced_rows<Expected: Display>(
    words: &mut Words,
    Size { width, height }: Size,
    mut put: impl FnMut(usize, char) -> Result<(), Expected>,
) -> Result<()> {
    if words.offset > 0 && words.rest().lines().next().is_some_and(|rest| rest.trim().is_empty()) {
        words.take_line();
    }
    for y in 0..height as usize {
        if words.rest().is_empty() {
            return Err(words.unexpected(words.peek(), format!("row {} of {height}", y + 1)));
        }
        let line = words.take_line();
        let mut tiles =
            line.text.trim_end().char_indices().map(|(at, tile)| (line.offset + at, tile));
        for index in y * width as usize..(y + 1) * width as usize {
            let (offset, tile) = tiles.next().unwrap_or((line.offset, ' '));
            put(index, if SPACES.contains(&tile) { ' ' } else { tile })
                .map_err(|what| words.error(offset, format!("found {tile:?}, expected {what}")))?;
        }
        if let Some((offset, _)) = tiles.next() {
            return Err(
                words.error(offset, format!("found more than {width} tiles in row {}", y + 1))
            );
        }
    }
    Ok(())
}

/// A missing or extra number shifts all that follow, so it surfaces far from where it is. If the
/// body is otherwise laid out as usual, `per_line` numbers to a line, blames the line that is not.
pub(crate) fn blame_uneven_line(
    error: Error,
    mut body: Words,
    per_line: usize,
    lines: usize,
) -> Error {
    let (mut uneven, mut seen) = (None, 0);
    while !body.peek().text.is_empty() {
        let mut start = body.clone();
        let count = body.skip_line();
        seen += 1;
        if count != per_line {
            (0..count.min(per_line)).for_each(|_| _ = start.next());
            let offset = if count < per_line { start.offset } else { start.peek().offset };
            if uneven.replace((offset, count)).is_some() {
                return error;
            }
        }
    }
    let is_before_error = |offset| error.place.is_some_and(|place| body.line(offset) <= place.line);
    match uneven {
        Some((offset, count)) if seen == lines && is_before_error(offset) => {
            body.error(offset, format!("found {count} numbers on this line, expected {per_line}"))
        }
        _ => error,
    }
}
