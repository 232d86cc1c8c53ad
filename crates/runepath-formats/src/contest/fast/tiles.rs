//! Rows of characters: the mask of one of them is a bit plane, once the line breaks are squeezed out.

use std::ops::Range;
use std::sync::Mutex;

use fearless_simd::{dispatch, prelude::*};
use runepath::Mask;

use super::bits::{BitList, after, is_space, load, ones, rank, squeeze};
use super::chunks::{BLOCK, Chunks, End, windows};
use crate::contest::size::Size;

/// The grid, as the two threads share it.
struct Shared {
    unread: Range<usize>,
    plane: Mask,
    rows: usize,
    marks: Vec<(usize, u8)>,
}

/// Reads a grid that is nearly all the two `common` characters. Gives the cells of the first of
/// them, and in order each cell that has neither.
pub(crate) fn tiles(
    chunks: &Chunks,
    size: Size,
    common: [u8; 2],
) -> Option<(Mask, Vec<(usize, u8)>)> {
    let plane = (size.cells() <= chunks.body.len()).then(|| Mask::new(size.cells()).ok())??;
    let shared = Mutex::new(Shared { unread: 0..size.cells(), plane, rows: 0, marks: Vec::new() });
    chunks.both_ends(
        |end| dispatch!(chunks.level, simd => read_end(simd, chunks, end, size, common, &shared)),
    )?;
    let Shared { unread, plane, rows, mut marks } = shared.into_inner().ok()?;
    marks.sort_unstable();
    (unread.is_empty() && rows == size.height as usize).then_some((plane, marks))
}

#[inline(always)]
fn read_end<S: Simd>(
    simd: S,
    chunks: &Chunks,
    end: End,
    size: Size,
    [first, second]: [u8; 2],
    shared: &Mutex<Shared>,
) -> Option<()> {
    // With more marks than this, a list of them is no longer the cheap way.
    let (width, most_marks) = (size.width as usize, 4096 + size.cells() / 16);
    let (mut words, mut row_ends, mut marks) = (Vec::new(), Vec::new(), Vec::new());
    chunks.each(
        end,
        #[inline(always)]
        |text| {
            let mut plane = BitList::for_text(text, &mut words);
            let mut before = !is_space(simd, load(simd, text.first_chunk()?, BLOCK)).to_bitmask();
            row_ends.clear();
            for window in windows(text) {
                let bytes = load(simd, window, 0);
                let (tiles, firsts) =
                    (!is_space(simd, bytes).to_bitmask(), bytes.simd_eq(first).to_bitmask());
                for bit in ones(after(before, tiles, 1) & !tiles) {
                    row_ends.push(plane.len + rank(tiles, bit));
                }
                for bit in ones(tiles & !firsts & !bytes.simd_eq(second).to_bitmask()) {
                    marks.push((plane.len + rank(tiles, bit), window[BLOCK + bit]));
                }
                plane.push(squeeze(simd, firsts, tiles), tiles.count_ones() as usize);
                before = tiles;
            }

            let shared = &mut *shared.lock().ok()?;
            let start = end.take(&mut shared.unread, plane.len)?.start;
            runepath::internal::insert_words(&mut shared.plane, start, plane.finish());
            shared.rows += row_ends.len();
            shared.marks.extend(marks.drain(..).map(|(index, tile)| (start + index, tile)));
            let aligned = row_ends.first().is_none_or(|row_end| (start + row_end) % width == 0);
            let even = row_ends.windows(2).all(|pair| pair[1] - pair[0] == width);
            (aligned && even && shared.marks.len() <= most_marks).then_some(())
        },
    )
}
