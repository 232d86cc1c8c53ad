//! The careful reader: a word at a time. It defines what is accepted, and reports every error.

use runepath::{Cell, Mask};

use super::header::Header;
use super::presets::{self, COLORS, Marks, PortalsBoard};
use super::words::{Word, Words};
use super::{Contest, Problem};
use crate::{Error, Result};

pub(super) fn read(text: &str, problem: Option<Problem>) -> Result<Contest> {
    let mut words = Words::new(text);
    let header = Header::read(&mut words, problem)?;
    // A text that is too short is still read, to find the place, but into layers that are empty.
    let room = if header.could_fit(text.len() - words.offset) { header.cells() } else { 0 };
    match header.problem {
        Problem::Runes => runes(words, header, room),
        Problem::Portals => portals(words, header, room),
        Problem::Slides => slides(words, header, room),
    }
}

fn runes(mut words: Words, header: Header, room: usize) -> Result<Contest> {
    let (body, count) = (words.clone(), header.number);
    let stone = |words: &mut Words, nth: i64| {
        let mut next = |range, part: &str| {
            words.number(range, || format!("the {part} of coloured cell {nth} of {count}"))
        };
        let side = i64::from(header.width);
        let index = (next(1..=side, "row")? - 1) * side + next(1..=side, "column")? - 1;
        Ok::<_, Error>((index as usize, next(0..=1, "colour")? as usize))
    };
    let uneven = |error| blame_uneven_line(error, body.clone(), 3, count as usize);

    let mut stones = [Mask::new(room)?, Mask::new(room)?];
    for nth in 1..=count {
        let mut here = words.clone();
        let (index, color) = stone(&mut words, nth).map_err(uneven)?;
        if stones[1 - color].get(index) {
            let mut earlier = body.clone();
            while stone(&mut earlier, 0)?.0 != index {}
            let (offset, cell) = (here.next().offset, header.cell(index).row_column());
            let (line, first_line) = (words.line(offset), words.line(earlier.offset));
            let (found, expected) = (COLORS[color], COLORS[1 - color]);
            return Err(uneven(words.error(
                offset,
                format!("found {cell} {found} on line {line}, expected {expected} as on line {first_line}"),
            )));
        }
        stones[color].set(index, true);
    }
    words
        .end(format!("the {count} coloured cells that the first line promises"))
        .map_err(uneven)?;
    if !stones.iter().any(|cells| cells.get(0)) {
        let message = "found no colour for the start r1c1, expected a line `1 1 0` or `1 1 1`";
        return Err(words.error(body.peek().offset, message));
    }
    Ok(presets::runes(header, stones)?)
}

fn portals(mut words: Words, header: Header, room: usize) -> Result<Contest> {
    let (body, Header { width, height, .. }) = (words.clone(), header);
    let uneven = |error| blame_uneven_line(error, body.clone(), width as usize, height as usize);
    let mut board = PortalsBoard::new(room)?;
    for index in 0..header.cells() {
        let what =
            || format!("cell {} (-1 a wall, 0 ground, or a toll)", header.cell(index).row_column());
        let value = words.number(-1..=i64::MAX, what).map_err(uneven)?;
        match (value, u32::try_from(value), board.tolls.get_mut(index)) {
            (-1, ..) if index == 0 => {
                return Err(
                    words.unexpected(body.peek(), "ground or a portal at the start, not a wall")
                );
            }
            (-1, ..) => board.walls.set(index, true),
            (0, ..) | (.., None) => {}
            (_, Ok(toll), Some(slot)) => *slot = toll,
            (_, Err(_), _) => board.dear_portals.push((index, value)),
        }
        board.portals.set(index, value > 0);
    }
    words
        .end(format!("the {height} rows of {width} numbers that the first line promises"))
        .map_err(uneven)?;
    Ok(presets::portals(header, board)?)
}

fn slides(mut words: Words, header: Header, room: usize) -> Result<Contest> {
    let (body, Header { width, height, .. }) = (words.peek(), header);
    let (mut walls, mut marks) = (Mask::new(room)?, Marks::default());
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
                match tile {
                    _ if x == width => {
                        let expected = format!("the end of row {} after {width} tiles", y + 1);
                        return Err(words.unexpected(found, expected));
                    }
                    '#' => walls.set((y * width + x) as usize, true),
                    '.' => {}
                    _ => marks
                        .note(tile, Cell::new(x, y))
                        .map_err(|expected| words.unexpected(found, expected))?,
                }
                x += 1;
            }
        }
    }
    words.end(format!("the {height} rows that the first line promises"))?;
    if marks.starts.is_empty() {
        return Err(words.error(body.offset, "found no start in the maze, expected one @"));
    }
    if marks.goals.is_empty() {
        return Err(words.error(body.offset, "found no exit in the maze, expected one ="));
    }
    Ok(presets::slides(header, walls, marks)?)
}

/// A missing or extra number shifts all that follow, so it surfaces far from where it is. If the
/// body is otherwise laid out as usual, `per_line` numbers to a line, blames the line that is not.
fn blame_uneven_line(error: Error, mut body: Words, per_line: usize, lines: usize) -> Error {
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
