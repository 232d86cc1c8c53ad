//! Triples of a row and a column from 1, and a 0 or 1, scattered into a bit plane for each of those.

use fearless_simd::{dispatch, mask8x64, prelude::*};
use runepath::Mask;

use super::bits::{after, is_digit, is_space, load};
use super::chunks::{BLOCK, Chunks, End, windows};
use super::digits::Numbers;
use crate::contest::size::Size;

/// What one thread has read. Each has planes of its own, so that no write is shared.
struct Part {
    planes: [Mask; 2],
    numbers: usize,
    /// The numbers of the triple that straddles the edge of what was read.
    split: Vec<u32>,
}

/// Reads exactly `count` triples, of which none gives a cell two values.
pub(crate) fn triples(chunks: &Chunks, size: Size, count: usize) -> Option<[Mask; 2]> {
    (count <= chunks.body.len() / 6).then_some(())?;
    let (mut all, back) = chunks
        .both_ends(|end| dispatch!(chunks.level, simd => read_end(simd, size, chunks, end)))?;
    if let Some(back) = back {
        all.planes.iter_mut().zip(&back.planes).for_each(|(all, back)| all.union(back));
        all.numbers += back.numbers;
        all.split.extend(back.split);
    }
    let Part { mut planes, numbers, split } = all;
    place(&mut planes, size, &split)?;
    (numbers == 3 * count && planes[0].first_common(&planes[1]).is_none()).then_some(planes)
}

#[inline(always)]
fn read_end<S: Simd>(simd: S, size: Size, chunks: &Chunks, end: End) -> Option<Part> {
    let planes = [Mask::new(size.cells()).ok()?, Mask::new(size.cells()).ok()?];
    let mut part = Part { planes, numbers: 0, split: Vec::new() };
    let mut numbers = Numbers::<8>::new();
    chunks.each(
        end,
        #[inline(always)]
        |text| {
            numbers.values.clear();
            if end == End::Front {
                numbers.values.append(&mut part.split);
            }
            let carried = numbers.values.len();
            let mut valid = mask8x64::splat(simd, true);
            let mut before = u64::from(text[BLOCK - 1].is_ascii_digit()) << 63;
            for window in windows(text) {
                let bytes = load(simd, window, 0);
                valid &= is_digit(bytes) | is_space(simd, bytes);
                let digits = is_digit(bytes).to_bitmask();
                numbers.take::<S, 10>(simd, window, after(before, digits, 1) & !digits);
                before = digits;
            }
            (numbers.convert(simd) && valid.all_true()).then_some(())?;
            part.numbers += numbers.values.len() - carried;

            numbers.values.append(&mut part.split);
            let (values, odd) = (&numbers.values, numbers.values.len() % 3);
            let (triples, split) = match end {
                End::Front => values.split_at(values.len() - odd),
                End::Back => (&values[odd..], &values[..odd]),
            };
            part.split.extend(split);
            place(&mut part.planes, size, triples)
        },
    )?;
    Some(part)
}

#[inline(always)]
fn place(planes: &mut [Mask; 2], size: Size, triples: &[u32]) -> Option<()> {
    for &[row, column, value] in triples.as_chunks().0 {
        let (y, x) = (row.wrapping_sub(1), column.wrapping_sub(1));
        (y < size.height && x < size.width).then_some(())?;
        planes.get_mut(value as usize)?.set((y * size.width + x) as usize, true);
    }
    Some(())
}
