//! A table of numbers: `-1` and `0` are told apart by their masks alone, and only the rest are
//! converted.

use std::ops::Range;
use std::sync::Mutex;

use fearless_simd::{dispatch, mask8x64, prelude::*};
use runepath::Mask;
use runepath::internal::Buffer;

use super::bits::{BitList, after, is_digit, is_space, load, ones, squeeze};
use super::chunks::{BLOCK, Chunks, End, windows};
use super::digits::Numbers;

/// A number for each cell.
pub(crate) struct Table {
    pub minus_ones: Mask,
    pub positives: Mask,
    /// Zero where a cell is not among the `positives`.
    pub values: Buffer<u32>,
}

impl Table {
    pub fn zeroed(cells: usize) -> runepath::Result<Self> {
        let (minus_ones, positives) = (Mask::new(cells)?, Mask::new(cells)?);
        Ok(Self { minus_ones, positives, values: Buffer::zeroed(cells)? })
    }
}

/// The table, as the two threads share it.
struct Shared<'a> {
    unread: Range<usize>,
    /// The values of the unread cells.
    values: &'a mut [u32],
    minus_ones: &'a mut Mask,
    positives: &'a mut Mask,
}

/// Reads exactly `cells` numbers, from -1 to about four billion.
pub(crate) fn numbers(chunks: &Chunks, cells: usize) -> Option<Table> {
    let mut table = (cells <= chunks.body.len() / 2).then(|| Table::zeroed(cells).ok())??;
    let Table { minus_ones, positives, values } = &mut table;
    let shared = Mutex::new(Shared { unread: 0..cells, values, minus_ones, positives });
    chunks
        .both_ends(|end| dispatch!(chunks.level, simd => read_end(simd, chunks, end, &shared)))?;
    let is_full = shared.into_inner().ok()?.unread.is_empty();
    is_full.then_some(table)
}

/// Where a block has each kind of byte.
#[derive(Clone, Copy)]
struct Masks {
    token: u64,
    minus: u64,
    zero: u64,
}

impl Masks {
    #[inline(always)]
    fn of<S: Simd>(bytes: fearless_simd::u8x64<S>) -> Self {
        Self {
            token: bytes.bitcast::<fearless_simd::i8x64<S>>().simd_gt(b' ' as i8).to_bitmask(),
            minus: bytes.simd_eq(b'-').to_bitmask(),
            zero: bytes.simd_eq(b'0').to_bitmask(),
        }
    }
}

#[inline(always)]
fn read_end<S: Simd>(simd: S, chunks: &Chunks, end: End, shared: &Mutex<Shared>) -> Option<()> {
    let (mut minus_words, mut positive_words) = (Vec::new(), Vec::new());
    let mut digits = Numbers::<16>::new();
    chunks.each(
        end,
        #[inline(always)]
        |text| {
            let mut minus_ones = BitList::for_text(text, &mut minus_words);
            let mut positives = BitList::for_text(text, &mut positive_words);
            let (mut valid, mut bad_minus) = (mask8x64::splat(simd, true), 0);
            let mut before = Masks::of(load(simd, text.first_chunk()?, BLOCK));
            digits.values.clear();
            for window in windows(text) {
                let bytes = load(simd, window, 0);
                valid &= is_digit(bytes) | is_space(simd, bytes) | bytes.simd_eq(b'-');
                let here = Masks::of(bytes);
                // Each token is marked at the space that follows it.
                let in_token = after(before.token, here.token, 1);
                let ends = in_token & !here.token;
                let minus_one = after(before.minus, here.minus, 2);
                let zero = after(before.zero, here.zero, 1) & !after(before.token, here.token, 2);
                let positive = ends & !(minus_one | zero);
                if before.minus | here.minus != 0 {
                    let one = bytes.simd_eq(b'1').to_bitmask();
                    bad_minus |= here.minus & in_token
                        | after(before.minus, here.minus, 1) & !one
                        | minus_one & here.token;
                }
                let count = ends.count_ones() as usize;
                minus_ones.push(squeeze(simd, minus_one & ends, ends), count);
                positives.push(squeeze(simd, positive, ends), count);
                digits.take::<S, 7>(simd, window, positive);
                before = here;
            }
            let all_fit = digits.convert(simd);
            // `00` is zero, but has been taken for more.
            let has_zero = digits.values.iter().fold(false, |any, &value| any | (value == 0));
            (all_fit && valid.all_true() && bad_minus == 0 && !has_zero).then_some(())?;

            let (count, minus_ones, positives) =
                (minus_ones.len, minus_ones.finish(), positives.finish());
            let layer = {
                let shared = &mut *shared.lock().ok()?;
                let cells = end.take(&mut shared.unread, count)?;
                runepath::internal::insert_words(shared.minus_ones, cells.start, minus_ones);
                if !digits.values.is_empty() {
                    runepath::internal::insert_words(shared.positives, cells.start, positives);
                }
                match end {
                    End::Front => shared.values.split_off_mut(..count)?,
                    End::Back => shared.values.split_off_mut(shared.unread.len()..)?,
                }
            };
            scatter(&digits.values, positives, layer)
        },
    )
}

/// Writes the values, in order, to the cells that are positive.
#[inline(always)]
fn scatter(mut values: &[u32], positives: &[u64], layer: &mut [u32]) -> Option<()> {
    if values.len() == layer.len() {
        layer.copy_from_slice(values);
        return Some(());
    }
    for (cells, &word) in layer.chunks_mut(64).zip(positives) {
        let these = values.split_off(..word.count_ones() as usize)?;
        ones(word).zip(these).for_each(|(bit, &value)| cells[bit] = value);
    }
    Some(())
}
