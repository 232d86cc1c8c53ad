//! One step in all four directions, on an 8 x 8 block of cells.

const WEST_EDGE: u64 = 0x0101_0101_0101_0101;
const EAST_EDGE: u64 = WEST_EDGE << 7;

/// The neighbours of some cells that lie in the same block.
#[inline(always)]
pub(super) fn within(bits: u64) -> u64 {
    (bits & !EAST_EDGE) << 1 | (bits & !WEST_EDGE) >> 1 | bits << 8 | bits >> 8
}

/// Those that lie in the next block to the east, south, west or north, by `side` from 0 to 3.
#[inline(always)]
pub(super) fn across(bits: u64, side: usize) -> u64 {
    match side {
        0 => (bits & EAST_EDGE) >> 7,
        1 => bits >> 56,
        2 => (bits & WEST_EDGE) << 7,
        _ => bits << 56,
    }
}

/// The blocks on those four sides.
#[inline(always)]
pub(super) fn beside(block: usize, pitch: usize) -> [usize; 4] {
    [block + 1, block + pitch, block - 1, block - pitch]
}
