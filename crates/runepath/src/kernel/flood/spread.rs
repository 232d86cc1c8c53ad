//! One step in all four directions, on an 8 x 8 block of cells.

use crate::grid::{Grow, ones};
use crate::types::Result;

const WEST_EDGE: u64 = 0x0101_0101_0101_0101;
const EAST_EDGE: u64 = WEST_EDGE << 7;

/// A block's cells along each of its sides.
pub(super) const EDGES: [u64; 4] = [EAST_EDGE, 0xff << 56, WEST_EDGE, 0xff];

/// The neighbours of some cells that lie in the same block.
#[inline(always)]
pub(super) fn within(bits: u64) -> u64 {
    (bits & !EAST_EDGE) << 1 | (bits & !WEST_EDGE) >> 1 | bits << 8 | bits >> 8
}

/// Those that lie in the next block to the east, south, west or north, by `side` from 0 to 3.
#[inline(always)]
pub(super) fn across(bits: u64, side: usize) -> u64 {
    // The four rotations, a byte to each.
    (bits & EDGES[side]).rotate_left(u32::from_le_bytes([57, 8, 7, 56]) >> (8 * side))
}

/// The blocks on those four sides.
#[inline(always)]
pub(super) fn beside(block: usize, pitch: usize) -> [usize; 4] {
    [block + 1, block + pitch, block - 1, block - pitch]
}

/// What those sides add to a block, in wrapping arithmetic.
#[inline(always)]
pub(super) fn offsets(pitch: usize) -> [u32; 4] {
    beside(pitch, pitch).map(|other| other.wrapping_sub(pitch) as u32)
}

/// A list of blocks, added to without a branch on each.
///
/// Which way a front turns cannot be predicted. So a visit only notes, in five bits, which of its
/// four neighbours and itself have just become due, and a later pass turns the bits into blocks.
pub(super) struct Agenda {
    /// For each set of the five, what its members add to a block.
    offsets: [[u32; 8]; 32],
    blocks: Vec<u32>,
}

/// The bit of a block itself, after those of its four sides.
pub(super) const ITSELF: usize = 4;

impl Agenda {
    pub fn new(pitch: usize) -> Self {
        let (sides, mut offsets) = (offsets(pitch), [[0; 8]; 32]);
        for (set, offsets) in offsets.iter_mut().enumerate() {
            // The block itself comes after its sides, where the offset is left at zero.
            offsets.iter_mut().zip(ones(set as u64 % 16)).for_each(|(to, side)| *to = sides[side]);
        }
        Self { offsets, blocks: Vec::new() }
    }

    /// Replaces the list with the blocks that some visits made due.
    #[inline(always)]
    pub fn fill(&mut self, visits: impl ExactSizeIterator<Item = (u32, u8)>) -> Result<&[u32]> {
        if self.blocks.len() < 5 * visits.len() + 8 {
            self.blocks.make_room(10 * visits.len() + 8)?;
            self.blocks.resize(10 * visits.len() + 8, 0);
        }
        let (blocks, mut len) = (&mut self.blocks[..], 0);
        for (block, due) in visits {
            let members =
                self.offsets[usize::from(due % 32)].map(|offset| block.wrapping_add(offset));
            blocks[len..][..8].copy_from_slice(&members);
            len += due.count_ones() as usize;
        }
        Ok(&self.blocks[..len])
    }
}
