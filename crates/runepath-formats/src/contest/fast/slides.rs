//! `slides`: the mask of `#` is the wall plane, once the line breaks are squeezed out.

use std::ops::Range;
use std::sync::Mutex;

use fearless_simd::{Level, dispatch, prelude::*};
use runepath::Mask;

use super::bits::{BitList, after, is_space, load, ones, rank, squeeze};
use super::chunks::{BLOCK, Chunks, End, windows};
use crate::contest::Contest;
use crate::contest::header::Header;
use crate::contest::presets::{self, Marks};

/// A maze with more starts, goals and letters than this goes to the careful reader.
const MOST_MARKS: usize = 4096;

/// The maze, as the two threads share it.
struct Shared {
    unread: Range<usize>,
    walls: Mask,
    rows: usize,
    marks: Vec<(usize, u8)>,
}

pub(super) fn read(level: Level, header: Header, chunks: &Chunks) -> Option<Contest> {
    let walls = Mask::new(header.cells()).ok()?;
    let shared =
        Mutex::new(Shared { unread: 0..header.cells(), walls, rows: 0, marks: Vec::new() });
    let width = header.width as usize;
    chunks
        .both_ends(|end| dispatch!(level, simd => read_end(simd, chunks, end, width, &shared)))?;

    let Shared { unread, walls, rows, marks: mut tiles } = shared.into_inner().ok()?;
    let mut marks = Marks::default();
    tiles.sort_unstable();
    for (index, tile) in tiles {
        marks.note(tile.into(), header.cell(index)).ok()?;
    }
    let has_ends = !marks.starts.is_empty() && !marks.goals.is_empty();
    let valid = unread.is_empty() && rows == header.height as usize && has_ends;
    valid.then(|| presets::slides(header, walls, marks).ok())?
}

#[inline(always)]
fn read_end<S: Simd>(
    simd: S,
    chunks: &Chunks,
    end: End,
    width: usize,
    shared: &Mutex<Shared>,
) -> Option<()> {
    let (mut wall_words, mut row_ends, mut marks) = (Vec::new(), Vec::new(), Vec::new());
    chunks.each(
        end,
        #[inline(always)]
        |text| {
            let mut walls = BitList::for_text(text, &mut wall_words);
            let mut before = !is_space(simd, load(simd, text.first_chunk()?, BLOCK)).to_bitmask();
            row_ends.clear();
            for window in windows(text) {
                let bytes = load(simd, window, 0);
                let (tiles, wall) =
                    (!is_space(simd, bytes).to_bitmask(), bytes.simd_eq(b'#').to_bitmask());
                for bit in ones(after(before, tiles, 1) & !tiles) {
                    row_ends.push(walls.len + rank(tiles, bit));
                }
                for bit in ones(tiles & !wall & !bytes.simd_eq(b'.').to_bitmask()) {
                    marks.push((walls.len + rank(tiles, bit), window[BLOCK + bit]));
                }
                walls.push(squeeze(simd, wall, tiles), tiles.count_ones() as usize);
                before = tiles;
            }

            let shared = &mut *shared.lock().ok()?;
            let first = end.take(&mut shared.unread, walls.len)?.start;
            shared.walls.insert_words(first, walls.finish());
            shared.rows += row_ends.len();
            shared.marks.extend(marks.drain(..).map(|(index, tile)| (first + index, tile)));
            let aligned = row_ends.first().is_none_or(|row_end| (first + row_end) % width == 0);
            let even = row_ends.windows(2).all(|pair| pair[1] - pair[0] == width);
            (aligned && even && shared.marks.len() <= MOST_MARKS).then_some(())
        },
    )
}
