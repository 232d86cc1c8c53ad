//! A picture of one bit for each point, which is read along its rows many bits at a time.

use std::ops::Range;

use crate::grid::Buffer;
use crate::types::Result;

/// How many bits one unaligned load is sure to hold.
const WINDOW: usize = 56;

/// Rows of bits. Both sides are padded with zeroes to a multiple of 64, and a spare row and
/// words come before and after, so that every word has neighbours on all sides.
pub(super) struct BitRows {
    words: Buffer<[u8; 8]>,
    /// The width and height, in units of 64.
    tiles: [usize; 2],
}

impl BitRows {
    pub fn new(size: [usize; 2]) -> Result<Self> {
        let tiles = size.map(|side| side.div_ceil(64));
        Ok(Self { words: Buffer::allocate(tiles[0] * (tiles[1] * 64 + 2) + 3, true)?, tiles })
    }

    pub fn size(&self) -> [usize; 2] {
        self.tiles.map(|tiles| tiles * 64)
    }

    /// How far apart in position two bits are that lie `[dx, dy]` apart.
    #[inline(always)]
    pub fn offset(&self, [dx, dy]: [i32; 2]) -> isize {
        dy as isize * (self.tiles[0] * 64) as isize + dx as isize
    }

    #[inline(always)]
    pub fn position(&self, [x, y]: [i32; 2]) -> usize {
        self.offset([x + 64, y + 1]) as usize
    }

    /// The words that are not spare.
    pub fn word_range(&self) -> Range<usize> {
        self.tiles[0] + 1..self.tiles[0] * (self.tiles[1] * 64 + 1) + 1
    }

    #[inline(always)]
    pub fn word(&self, index: usize) -> u64 {
        u64::from_le_bytes(self.words[index])
    }

    #[inline(always)]
    fn set_word(&mut self, index: usize, bits: u64) {
        self.words[index] = bits.to_le_bytes();
    }

    /// The first `count` windows from `position` on, in a form that vectorises.
    #[inline(always)]
    pub fn windows(&self, position: usize, count: usize) -> impl Iterator<Item = u64> {
        let (words, shift) = (&self.words[position / 64..][..count + 1], position % 64);
        let pairs =
            words.iter().zip(&words[1..]).map(|(&low, &high)| [low, high].map(u64::from_le_bytes));
        pairs.map(move |[low, high]| low >> shift | high << 1 << (63 - shift))
    }

    #[inline(always)]
    pub fn set_words(&mut self, first: usize, words: impl Iterator<Item = u64>) {
        self.words[first..]
            .iter_mut()
            .zip(words)
            .for_each(|(word, bits)| *word = bits.to_le_bytes());
    }

    /// Sets those of the 64 bits from `position` on that are set in `bits`.
    #[inline(always)]
    pub fn insert(&mut self, position: usize, bits: u64) {
        let (index, shift) = (position / 64, position % 64);
        self.set_word(index, self.word(index) | bits << shift);
        self.set_word(index + 1, self.word(index + 1) | bits >> 1 >> (63 - shift));
    }

    #[inline(always)]
    pub fn bits(&self) -> Bits<'_> {
        Bits(self.words.as_flattened())
    }

    #[inline(always)]
    pub fn get(&self, point: [i32; 2]) -> bool {
        self.bits().get(self.position(point))
    }

    pub fn set(&mut self, position: usize, on: bool) {
        let (index, shift) = (position / 64, position % 64);
        self.set_word(index, self.word(index) & !(1 << shift) | u64::from(on) << shift);
    }

    /// The same picture with its rows for columns.
    pub fn transposed(&self) -> Result<Self> {
        let ([across, down], [width, height]) = (self.tiles, self.size());
        let mut turned = Self::new([height, width])?;
        for (x, y) in (0..down).flat_map(|y| (0..across).map(move |x| (x, y))) {
            let mut tile =
                std::array::from_fn(|row| self.word((y * 64 + row + 1) * across + x + 1));
            if tile != [0; 64] && tile != [u64::MAX; 64] {
                transpose(&mut tile);
            }
            for (row, bits) in tile.into_iter().enumerate() {
                turned.set_word((x * 64 + row + 1) * down + y + 1, bits);
            }
        }
        Ok(turned)
    }
}

/// The bits of a picture by position, in a form that stays in registers.
#[derive(Clone, Copy)]
pub(super) struct Bits<'a>(&'a [u8]);

impl Bits<'_> {
    #[inline(always)]
    pub fn get(self, position: usize) -> bool {
        self.0[position / 8] >> (position % 8) & 1 != 0
    }

    #[inline(always)]
    fn load(self, byte: usize) -> u64 {
        let bytes = &self.0[byte..byte + 8];
        u64::from_le_bytes(std::array::from_fn(|index| bytes[index]))
    }

    /// At least [`WINDOW`] bits from `position` on.
    #[inline(always)]
    pub fn window(self, position: usize) -> u64 {
        self.load(position / 8) >> (position % 8)
    }

    /// How many bits are clear from `position` on, going by `SIGN`; or any number past `range`, if
    /// that many are.
    #[inline(always)]
    pub fn clear_run<const SIGN: i32>(self, position: usize, range: i32) -> i32 {
        let mut run = 0;
        loop {
            let clear = if SIGN > 0 {
                (self.window(position + run) | 1 << WINDOW).trailing_zeros()
            } else {
                let at = position - run;
                (self.load(at / 8 - 7) << (7 - at % 8) | 1 << (63 - WINDOW)).leading_zeros()
            };
            run += clear as usize;
            // Tested as one, since only the two together are predictable.
            if (range - run as i32) | (clear as i32 - WINDOW as i32) < 0 {
                return run as i32;
            }
        }
    }
}

/// Swaps the two quarters that lie off the diagonal, then does so in each quarter, and so on.
fn transpose(tile: &mut [u64; 64]) {
    #[inline(always)]
    fn swap_quarters<const HALF: usize>(tile: &mut [u64; 64]) {
        let low_halves = u64::MAX / ((1 << HALF) + 1);
        for rows in tile.chunks_exact_mut(2 * HALF) {
            let (upper, lower) = rows.split_at_mut(HALF);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let change = (*upper >> HALF ^ *lower) & low_halves;
                (*upper, *lower) = (*upper ^ change << HALF, *lower ^ change);
            }
        }
    }
    swap_quarters::<32>(tile);
    swap_quarters::<16>(tile);
    swap_quarters::<8>(tile);
    swap_quarters::<4>(tile);
    swap_quarters::<2>(tile);
    swap_quarters::<1>(tile);
}
