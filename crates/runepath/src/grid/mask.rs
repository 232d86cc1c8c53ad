//! One bit for each cell.

use fearless_simd::{dispatch, prelude::*, u8x64, u64x8};

use super::buffer::Buffer;
use crate::types::Result;

/// One bit for each cell of a map, in reading order.
///
/// ```
/// let walls = runepath::Mask::from_slice(b"..#.#.", |&tile| tile == b'#')?;
/// assert_eq!(walls.ones().collect::<Vec<_>>(), [2, 4]);
/// # Ok::<(), runepath::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Mask {
    /// Bits past `len` are zero.
    words: Buffer<u64>,
    len: usize,
}

impl Mask {
    /// `len` bits, none of them set.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`](crate::Error::OutOfMemory).
    pub fn new(len: usize) -> Result<Self> {
        Ok(Self { words: Buffer::zeroed(len.div_ceil(64))?, len })
    }

    /// As [`new`](Self::new), for a mask that will stay nearly empty.
    pub(crate) fn sparse(len: usize) -> Result<Self> {
        Ok(Self { words: Buffer::allocate(len.div_ceil(64), true)?, len })
    }

    /// One bit for each value, set where `test` holds. A simple test is vectorised.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`](crate::Error::OutOfMemory).
    pub fn from_slice<T>(values: &[T], test: impl Fn(&T) -> bool) -> Result<Self> {
        let mut mask = Self::new(values.len())?;
        dispatch!(crate::grid::simd::level(), simd => {
            for (word, chunk) in mask.words.iter_mut().zip(values.chunks(64)) {
                *word = bits_where(simd, chunk, &test);
            }
        });
        Ok(mask)
    }

    /// The number of bits.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no bits at all.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether a bit is set. Those past the end are not.
    #[inline(always)]
    pub fn get(&self, index: usize) -> bool {
        self.word(index / 64) >> (index % 64) & 1 != 0
    }

    /// Sets or clears a bit. Those past the end are ignored.
    #[inline]
    pub fn set(&mut self, index: usize, on: bool) {
        if index < self.len {
            let word = &mut self.words[index / 64];
            *word = *word & !(1 << (index % 64)) | u64::from(on) << (index % 64);
        }
    }

    /// Gives an absent mask its `len` bits if one is about to be set.
    #[inline(always)]
    pub(crate) fn admit(&mut self, on: bool, len: usize) -> Result<()> {
        if on && self.is_empty() {
            return self.appear(len);
        }
        Ok(())
    }

    #[cold]
    fn appear(&mut self, len: usize) -> Result<()> {
        Self::new(len).map(|mask| *self = mask)
    }

    /// As [`union`](Self::union), for a mask that may be absent.
    pub(crate) fn add(&mut self, other: &Self) -> Result<()> {
        self.admit(true, other.len).map(|()| self.union(other))
    }

    pub(crate) fn try_clone(&self) -> Result<Self> {
        Ok(Self { words: self.words.try_clone()?, len: self.len })
    }

    /// Sets every bit that is set in `other`. Those past the end are ignored.
    pub fn union(&mut self, other: &Self) {
        self.words.iter_mut().zip(other.words.iter()).for_each(|(word, other)| *word |= other);
        self.trim();
    }

    /// Flips every bit.
    pub fn invert(&mut self) {
        self.words.iter_mut().for_each(|word| *word = !*word);
        self.trim();
    }

    /// The first bit that is set both here and in `other`.
    pub fn first_common(&self, other: &Self) -> Option<usize> {
        let mut common = self.words.iter().zip(other.words.iter()).map(|(a, b)| a & b).enumerate();
        let (at, word) = common.find(|&(_, word)| word != 0)?;
        Some(at * 64 + word.trailing_zeros() as usize)
    }

    /// How many bits are set.
    pub fn count(&self) -> usize {
        dispatch!(crate::grid::simd::level(), _ => self.words.iter().map(|word| word.count_ones() as usize).sum())
    }

    /// How many bits are set both here and in `other`.
    pub fn count_common(&self, other: &Self) -> usize {
        let common = self.words.iter().zip(other.words.iter());
        dispatch!(crate::grid::simd::level(), _ => common.map(|(a, b)| (a & b).count_ones() as usize).sum())
    }

    /// The positions of the set bits, in order.
    pub fn ones(&self) -> impl Iterator<Item = usize> + '_ {
        let words = self.words.iter().enumerate();
        words.flat_map(|(at, &word)| ones(word).map(move |bit| at * 64 + bit))
    }

    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    /// Callers leave the bits past the end clear.
    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    #[inline(always)]
    pub(crate) fn word(&self, at: usize) -> u64 {
        self.words.get(at).copied().unwrap_or(0)
    }

    /// The 64 bits from `start` on, with zeroes for any that lie outside.
    #[inline(always)]
    pub(crate) fn window(&self, start: isize) -> u64 {
        let at = (start >> 6) as usize;
        let pair = u128::from(self.word(at.wrapping_add(1))) << 64 | u128::from(self.word(at));
        (pair >> (start & 63)) as u64
    }

    /// The same for 512 bits.
    #[inline(always)]
    pub(crate) fn wide_window<S: Simd>(&self, simd: S, start: isize) -> u64x8<S> {
        let (at, shift) = ((start >> 6) as usize, start as u32 % 64);
        let padded;
        let words = match self.words.get(at..).and_then(<[u64]>::first_chunk::<9>) {
            Some(words) => words,
            None => {
                padded = self.padded_words(at);
                &padded
            }
        };
        u64x8::from_slice(simd, &words[..8]) >> shift
            | u64x8::from_slice(simd, &words[1..]) << 1 << (63 - shift)
    }

    #[cold]
    fn padded_words(&self, first: usize) -> [u64; 9] {
        std::array::from_fn(|nth| self.word(first.wrapping_add(nth)))
    }

    #[inline]
    fn trim(&mut self) {
        let spare = self.len.wrapping_neg() % 64;
        if let Some(last) = self.words.last_mut() {
            *last &= u64::MAX >> spare;
        }
    }
}

/// Sets the bits of a mask from `start` on that are set in `words`, lowest bit first. Those past
/// the end are ignored.
#[inline]
pub fn insert_words(mask: &mut Mask, start: usize, words: &[u64]) {
    let (shift, mut carry) = (start % 64, 0);
    let targets = mask.words.iter_mut().skip(start / 64);
    for (target, &word) in targets.zip(words.iter().chain(&[0])) {
        *target |= word << shift | carry;
        carry = word >> 1 >> (63 - shift);
    }
    mask.trim();
}

/// The positions of the set bits of a word, lowest first.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// [`ones`] of each set of four bits, for copying out whole where a loop would mispredict.
pub(crate) const MEMBERS: [[u32; 4]; 16] = {
    let (mut table, mut set) = ([[0; 4]; 16], 1usize);
    while set < 16 {
        let [a, b, c, _] = table[set & (set - 1)];
        table[set] = [set.trailing_zeros(), a, b, c];
        set += 1;
    }
    table
};

/// One bit for each of up to 64 values. The test is widened to a byte first, which compilers
/// vectorise for any type of value.
#[inline(always)]
pub(crate) fn bits_where<S: Simd, T>(simd: S, values: &[T], test: impl Fn(&T) -> bool) -> u64 {
    let mut flags = [0u8; 64];
    match values.first_chunk::<64>() {
        Some(full) => flags.iter_mut().zip(full).for_each(|(flag, v)| *flag = test(v).into()),
        None => flags.iter_mut().zip(values).for_each(|(flag, v)| *flag = test(v).into()),
    }
    !u8x64::from_slice(simd, &flags).simd_eq(0).to_bitmask()
}
