//! Text as bit masks, and masks packed down to one bit for each token.

use fearless_simd::{mask8x64, prelude::*, u8x64};

use super::chunks::BLOCK;

/// The block of a window, or the 64 bytes that begin `back` bytes before it.
#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, window: &[u8; 3 * BLOCK], back: usize) -> u8x64<S> {
    u8x64::from_slice(simd, &window[BLOCK - back..][..BLOCK])
}

/// Spaces, tabs and line breaks. Each is the entry of a table that its own low bits select.
#[inline(always)]
pub(super) fn is_space<S: Simd>(simd: S, bytes: u8x64<S>) -> mask8x64<S> {
    let table = fearless_simd::u8x16::from_slice(simd, b" \0\0\0\0\0\0\0\0\t\n\0\0\r\0\0");
    u8x64::block_splat(table).swizzle_dyn_within_blocks(bytes & 0x0f).simd_eq(bytes)
}

#[inline(always)]
pub(super) fn is_digit<S: Simd>(bytes: u8x64<S>) -> mask8x64<S> {
    (bytes - b'0').simd_le(9)
}

/// The mask of each byte's `n`th predecessor, given the masks of this block and the one before.
#[inline(always)]
pub(super) fn after(before: u64, mask: u64, n: u32) -> u64 {
    mask << n | before >> (64 - n)
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(super) fn ones(mask: u64) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(mask), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(|rest| rest.trailing_zeros() as usize)
}

/// How many set bits lie below a position.
#[inline(always)]
pub(super) fn rank(mask: u64, position: usize) -> usize {
    (mask & ((1 << position) - 1)).count_ones() as usize
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn pext(avx2: Avx2, bits: u64, among: u64) -> u64 {
        std::arch::x86_64::_pext_u64(bits, among)
    }
);

/// Squeezes out the positions that are not `among`, which must cover `bits`.
#[inline(always)]
pub(super) fn squeeze<S: Simd>(simd: S, bits: u64, among: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        return pext(avx2, bits, among);
    }
    let _ = simd;
    if among == u64::MAX { bits } else { ones(bits).map(|bit| 1 << rank(among, bit)).sum() }
}

/// A list of bits, written up to 64 at a time.
pub(super) struct BitList<'a> {
    words: &'a mut [u64],
    pending: u64,
    pub len: usize,
}

impl<'a> BitList<'a> {
    /// An empty list in `storage`, with room for a bit for each byte of `text`.
    #[inline(always)]
    pub fn for_text(text: &[u8], storage: &'a mut Vec<u64>) -> Self {
        storage.resize(text.len() / 64 + 1, 0);
        Self { words: storage, pending: 0, len: 0 }
    }

    /// Appends the low `count` bits. Those above must be zero.
    #[inline(always)]
    pub fn push(&mut self, bits: u64, count: usize) {
        let used = self.len % 64;
        let word = self.pending | bits << used;
        self.words[self.len / 64] = word;
        self.pending =
            std::hint::select_unpredictable(used + count >= 64, bits >> 1 >> (63 - used), word);
        self.len += count;
    }

    #[inline(always)]
    pub fn finish(self) -> &'a [u64] {
        self.words[self.len / 64] = self.pending;
        &self.words[..self.len.div_ceil(64)]
    }
}
