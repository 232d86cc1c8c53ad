//! Numbers converted eight at a time.
//!
//! The bytes before each number's end are first copied to a slot of fixed width, digits last.
//! Across the slots, all up to the last non-digit is masked off, and multiply-adds fold digits
//! into pairs, fours and eights.

use fearless_simd::{i16x16, prelude::*, u8x32, u16x16, u32x8, u64x4};

use super::chunks::BLOCK;

/// Slots are converted once there are this many, while they are still in the first-level cache.
const BATCH: usize = 512;

/// Collects numbers of fewer than `WIDTH` digits, which is 8 or 16, that fit in 32 bits.
pub(super) struct Numbers<const WIDTH: usize> {
    slots: Box<[[u8; WIDTH]; BATCH + BLOCK]>,
    filled: usize,
    all_fit: bool,
    pub values: Vec<u32>,
}

impl<const WIDTH: usize> Numbers<WIDTH> {
    pub fn new() -> Self {
        Self { slots: Box::new([[b' '; WIDTH]; _]), filled: 0, all_fit: true, values: Vec::new() }
    }

    /// Takes the numbers that end just before the bytes of a window's block that `ends` marks.
    /// They are copied `STRIDE` at a time, with no test between; the excess is overwritten later.
    #[inline(always)]
    pub fn take<S: Simd, const STRIDE: usize>(
        &mut self,
        simd: S,
        window: &[u8; 3 * BLOCK],
        mut ends: u64,
    ) {
        let mut at = self.filled;
        self.filled += ends.count_ones() as usize;
        while ends != 0 {
            for slot in &mut self.slots[at..][..STRIDE] {
                slot.copy_from_slice(
                    &window[BLOCK - WIDTH + ends.trailing_zeros() as usize..][..WIDTH],
                );
                ends &= ends.wrapping_sub(1);
            }
            at += STRIDE;
        }
        if self.filled >= BATCH {
            self.convert(simd);
        }
    }

    /// Appends the numbers taken so far to `values`. False once any has been too long or large.
    #[inline(always)]
    pub fn convert<S: Simd>(&mut self, simd: S) -> bool {
        let (count, done) = (std::mem::take(&mut self.filled), self.values.len());
        let padded = count.next_multiple_of(8);
        self.slots[count..padded].fill([b' '; WIDTH]);
        self.values.resize(done + padded, 0);
        let (groups, outs) = (self.slots[..padded].as_flattened(), &mut self.values[done..]);
        let (mut bounded, mut largest) = (u64x4::splat(simd, 1), u32x8::splat(simd, 0));
        for (group, out) in groups.chunks_exact(8 * WIDTH).zip(outs.as_chunks_mut::<8>().0) {
            let lanes =
                |at: usize| u8x32::from_slice(simd, &group[at * 32..][..32]).bitcast::<u64x4<S>>();
            if WIDTH == 8 {
                let tails = [lanes(0), lanes(1)];
                let masks = [not_digits(tails[0]), not_digits(tails[1])];
                bounded &= masks[0] & masks[1];
                fold(simd, tails, masks).store_slice(out);
            } else {
                let (first, second) =
                    (lanes(0).deinterleave(lanes(1)), lanes(2).deinterleave(lanes(3)));
                let (heads, tails) = ([first.0, second.0], [first.1, second.1]);
                let masks = [not_digits(tails[0]), not_digits(tails[1])];
                // A number that ends within its tail has no head: 0 - 1 sets every bit.
                let zero = u64x4::splat(simd, 0);
                let head_masks = [
                    not_digits(heads[0]) | (zero - (masks[0] & 1)),
                    not_digits(heads[1]) | (zero - (masks[1] & 1)),
                ];
                bounded &= head_masks[0] & head_masks[1];
                let high = fold(simd, heads, head_masks);
                largest = largest.max(high);
                (high * 100_000_000 + fold(simd, tails, masks)).store_slice(out);
            }
        }
        self.values.truncate(done + count);
        self.all_fit &=
            bounded.simd_eq(1).all_true() && largest.reduce_max() < u32::MAX / 100_000_000;
        self.all_fit
    }
}

/// In each lane of eight bytes, marks the last byte that is below `0`, and all before it.
#[inline(always)]
fn not_digits<S: Simd>(lanes: u64x4<S>) -> u64x4<S> {
    let below = lanes.bitcast::<fearless_simd::i8x32<S>>().simd_lt(b'0' as i8);
    let mut marks: u64x4<S> = below.to_vector().bitcast();
    marks |= marks >> 8;
    marks |= marks >> 16;
    marks | marks >> 32
}

/// The value of the unmasked digits in each of eight lanes.
#[inline(always)]
fn fold<S: Simd>(simd: S, lanes: [u64x4<S>; 2], masks: [u64x4<S>; 2]) -> u32x8<S> {
    let (first, second) = (fours(simd, lanes[0], masks[0]), fours(simd, lanes[1], masks[1]));
    let (high, low) = first.deinterleave(second);
    high * 10_000 + low
}

#[inline(always)]
fn fours<S: Simd>(simd: S, lanes: u64x4<S>, mask: u64x4<S>) -> u32x8<S> {
    let digits: u16x16<S> = (lanes & 0x0f0f_0f0f_0f0f_0f0f & !mask).bitcast();
    let pairs: i16x16<S> = ((digits * (10 << 8 | 1)) >> 8).bitcast();
    let weights: i16x16<S> = u32x8::splat(simd, 1 << 16 | 100).bitcast();
    pairs.pairwise_dot_product(weights).bitcast()
}
