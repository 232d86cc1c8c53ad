//! Some cells, by block.

use crate::grid::{Blocks, collect};
use crate::search::goals::Goals;
use crate::types::Result;

pub(super) struct Targets {
    blocks: Goals<'static>,
    bits: Vec<u64>,
}

impl Targets {
    pub fn new(blocks: Blocks, cells: &[u32]) -> Result<Self> {
        let mut located = collect(cells.iter().map(|&cell| blocks.locate(cell)))?;
        located.sort_unstable();
        let by_block = || located.chunk_by(|a, b| a.0 == b.0);
        let bits = collect(by_block().map(|same| same.iter().map(|(_, bit)| bit).sum()))?;
        Ok(Self { blocks: Goals::new(collect(by_block().map(|same| same[0].0 as u32))?)?, bits })
    }

    /// Those of a block's bits that are targets.
    #[inline(always)]
    pub fn among(&self, block: usize, bits: u64) -> u64 {
        self.blocks.position(block as u32).map_or(0, |at| self.bits[at] & bits)
    }
}
