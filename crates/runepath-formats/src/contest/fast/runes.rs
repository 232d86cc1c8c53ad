//! `runes`: triples of short numbers, scattered into a bit plane for each colour.

use fearless_simd::{Level, dispatch, mask8x64, prelude::*};
use runepath::Mask;

use super::bits::{after, is_digit, is_space, load};
use super::chunks::{BLOCK, Chunks, End, windows};
use super::digits::Numbers;
use crate::contest::header::Header;
use crate::contest::{Contest, presets};

/// What one thread has read. Each has planes of its own, so that no write is shared.
struct Part {
    stones: [Mask; 2],
    numbers: usize,
    /// The numbers of the triple that straddles the edge of what was read.
    split: Vec<u32>,
}

pub(super) fn read(level: Level, header: Header, chunks: &Chunks) -> Option<Contest> {
    let (mut all, back) =
        chunks.both_ends(|end| dispatch!(level, simd => read_end(simd, header, chunks, end)))?;
    if let Some(back) = back {
        all.stones.iter_mut().zip(&back.stones).for_each(|(all, back)| all.union(back));
        all.numbers += back.numbers;
        all.split.extend(back.split);
    }
    let Part { mut stones, numbers, split } = all;
    place(&mut stones, header.width, &split)?;
    let [red, yellow] = &stones;
    let valid = numbers == header.promised() && (red.get(0) || yellow.get(0));
    (valid && red.first_common(yellow).is_none()).then(|| presets::runes(header, stones).ok())?
}

#[inline(always)]
fn read_end<S: Simd>(simd: S, header: Header, chunks: &Chunks, end: End) -> Option<Part> {
    let stones = [Mask::new(header.cells()).ok()?, Mask::new(header.cells()).ok()?];
    let mut part = Part { stones, numbers: 0, split: Vec::new() };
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
            place(&mut part.stones, header.width, triples)
        },
    )?;
    Some(part)
}

#[inline(always)]
fn place(stones: &mut [Mask; 2], side: u32, triples: &[u32]) -> Option<()> {
    for &[row, column, color] in triples.as_chunks().0 {
        let (y, x) = (row.wrapping_sub(1), column.wrapping_sub(1));
        (y.max(x) < side).then_some(())?;
        stones.get_mut(color as usize)?.set((y * side + x) as usize, true);
    }
    Some(())
}
