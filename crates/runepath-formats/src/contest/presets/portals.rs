//! `portals`: Codeforces 1520G.

use runepath::{MapBuilder, Portal};

use crate::Result;
use crate::contest::fast::{self, Chunks, Table};
use crate::contest::layout::blame_uneven_line;
use crate::contest::preset::{Board, Header, Preset, rows_and_columns};
use crate::contest::size::Size;
use crate::contest::words::Words;

pub(in crate::contest) const PRESET: Preset =
    Preset { name: "portals", aliases: &["cf1520g"], header, fast, careful };

/// `dear_portals` are those whose tolls are too large for the table.
fn board(header: Header, table: Table, dear_portals: &[(usize, i64)]) -> Result<Board> {
    let mut builder = MapBuilder::new(header.size.width, header.size.height)?;
    builder.rules_mut().step = header.number.into();
    let network = builder.network("main")?;
    builder.walls(table.minus_ones)?.portals(network, table.positives, table.values)?;
    for &(index, toll) in dear_portals {
        builder.set_portal(header.size.cell(index), Portal { network, toll: toll.into() })?;
    }
    Ok(Board::corner_to_corner(builder))
}

fn header(words: &mut Words) -> Result<Header> {
    let size = rows_and_columns(words)?;
    let number = words.number(0..=i64::MAX, || "the cost of a step")?;
    Ok(Header { size, number, least_bytes: 2 * size.cells() })
}

fn fast(chunks: &Chunks, header: Header) -> Option<Board> {
    let table = fast::numbers(chunks, header.size.cells())?;
    (!table.minus_ones.get(0)).then(|| board(header, table, &[]).ok())?
}

fn careful(mut words: Words, header: Header) -> Result<Board> {
    let (body, size @ Size { width, height }) = (words.clone(), header.size);
    let uneven = |error| blame_uneven_line(error, body.clone(), width as usize, height as usize);
    let (mut table, mut dear_portals) = (Table::zeroed(header.room(&words))?, Vec::new());
    for index in 0..size.cells() {
        let what =
            || format!("cell {} (-1 a wall, 0 ground, or a toll)", size.cell(index).row_column());
        let value = words.number(-1..=i64::MAX, what).map_err(uneven)?;
        match (value, u32::try_from(value), table.values.get_mut(index)) {
            (-1, ..) if index == 0 => {
                return Err(
                    words.unexpected(body.peek(), "ground or a portal at the start, not a wall")
                );
            }
            (-1, ..) => table.minus_ones.set(index, true),
            (0, ..) | (.., None) => {}
            (_, Ok(toll), Some(slot)) => *slot = toll,
            (_, Err(_), _) => dear_portals.push((index, value)),
        }
        table.positives.set(index, value > 0);
    }
    words
        .end(format!("the {height} rows of {width} numbers that the first line promises"))
        .map_err(uneven)?;
    board(header, table, &dear_portals)
}
