//! `runes`: NOIP 2017 "Chessboard".

use runepath::{Bridge, MapBuilder, Mask, Rules};

use crate::contest::fast::{self, Chunks};
use crate::contest::layout::blame_uneven_line;
use crate::contest::preset::{Board, Header, Preset};
use crate::contest::size::Size;
use crate::contest::words::Words;
use crate::{Error, Result};

pub(in crate::contest) const PRESET: Preset =
    Preset { name: "runes", aliases: &["chess", "p3956"], header, fast, careful };

/// The colours, in the order of their numbers.
const COLORS: [&str; 2] = ["red", "yellow"];

/// `stones` holds the cells of each colour.
fn board(size: Size, stones: [Mask; 2]) -> Result<Board> {
    let mut builder = MapBuilder::new(size.width, size.height)?;
    let bridge = Some(Bridge { cost: 2.into(), span: Some(1), charges: None });
    builder.rules(Rules { step: 0.into(), change: 1.into(), bridge, ..Rules::default() });
    for (name, cells) in COLORS.into_iter().zip(&stones) {
        let color = builder.color(name)?;
        builder.paint(color, cells)?;
    }
    let [mut blanks, yellow] = stones;
    blanks.union(&yellow);
    blanks.invert();
    builder.blanks(blanks)?;
    Ok(Board::corner_to_corner(builder))
}

fn header(words: &mut Words) -> Result<Header> {
    let start = words.peek().offset;
    let side = words.number(1..=i64::MAX, || "the side of the board")?;
    let number = words.number(0..=i64::MAX, || "the number of coloured cells")?;
    let size = Size::new(side, side).map_err(|error| words.error(start, error))?;
    let least_bytes = usize::try_from(number).unwrap_or(usize::MAX).saturating_mul(6);
    Ok(Header { size, number, least_bytes })
}

fn fast(chunks: &Chunks, header: Header) -> Option<Board> {
    let stones = fast::triples(chunks, header.size, header.number.try_into().ok()?)?;
    stones.iter().any(|cells| cells.get(0)).then(|| board(header.size, stones).ok())?
}

fn careful(mut words: Words, header: Header) -> Result<Board> {
    let (body, size, count) = (words.clone(), header.size, header.number);
    let room = header.room(&words);
    let stone = |words: &mut Words, nth: i64| {
        let mut next = |range, part: &str| {
            words.number(range, || format!("the {part} of coloured cell {nth} of {count}"))
        };
        let side = i64::from(size.width);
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
            let (offset, cell) = (here.next().offset, size.cell(index).row_column());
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
    board(size, stones)
}
