//! Free links, which a wave follows within a level.
//!
//! Where a forced link leaves, being stood on and being stepped on are two events. Going forward,
//! the wave steps on such a cell but goes on from the link's far end. Going backward, it settles
//! the cell but does not go on from it; it goes on from there once the far end is settled.

use rustc_hash::FxHashMap;

use crate::board::Board;
use crate::grid::{Blocks, Grow, collect, reserve_entry};
use crate::types::{Error, Result};

/// A cell that the wave has come to other than by a step.
#[derive(Clone, Copy)]
pub(super) struct Landing {
    pub cell: u32,
    /// Whether it is stood on, and so settled.
    pub settles: bool,
    /// Whether the wave goes on from it.
    pub spreads: bool,
    /// Whether a later step onto it is of no more use.
    pub closes: bool,
}

pub(super) struct Landings<'a> {
    board: &'a Board,
    backward: bool,
    /// Cells, each with whether it is stood on.
    waiting: Vec<(u32, bool)>,
    /// Going forward, the cells that a forced link leaves and that have been stood on.
    stood_on: FxHashMap<u32, ()>,
    /// Why a cell is missing from those that wait.
    refusal: Option<Error>,
}

impl<'a> Landings<'a> {
    pub fn new(board: &'a Board, seeds: &[u32], backward: bool) -> Result<Self> {
        let waiting = collect(seeds.iter().map(|&seed| (seed, true)))?;
        Ok(Self { board, backward, waiting, stood_on: FxHashMap::default(), refusal: None })
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty() && self.refusal.is_none()
    }

    /// Follows the links of cells that a step has just reached. Returns those of them that are
    /// settled, and those that the wave goes on from.
    #[cold]
    pub fn step_on(&mut self, block: usize, bits: u64) -> (u64, u64) {
        let (board, blocks, mut unforced) = (self.board, Blocks::new(self.board.grid), bits);
        for cell in blocks.cells(block, bits).filter(|&cell| board.links.end_on(cell)) {
            let forced = board.forced_link(cell);
            if forced.is_some() {
                unforced &= !blocks.locate(cell).1;
            }
            let followed = match forced.filter(|_| !self.backward) {
                Some(link) => self.waiting.try_push((link.other, true)),
                None => self.follow(cell),
            };
            if let Err(refusal) = followed {
                self.refusal = Some(refusal);
            }
        }
        (if self.backward { bits } else { unforced }, unforced)
    }

    /// The next landing that is new, given which cells the wave has closed.
    pub fn next(&mut self, is_closed: impl Fn(u32) -> bool) -> Result<Option<Landing>> {
        self.refusal.take().map_or(Ok(()), Err)?;
        while let Some((cell, settles)) = self.waiting.pop() {
            if !settles {
                return Ok(Some(Landing { cell, settles, spreads: true, closes: false }));
            }
            let is_forced = self.board.forced_link(cell).is_some();
            let closes = self.backward || !is_forced;
            let is_new = match closes {
                true => !is_closed(cell),
                false => reserve_entry(&mut self.stood_on)?.insert(cell, ()).is_none(),
            };
            if is_new {
                self.follow(cell)?;
                let spreads = !(self.backward && is_forced);
                return Ok(Some(Landing { cell, settles, spreads, closes }));
            }
        }
        Ok(None)
    }

    /// Follows the links of a cell that is stood on.
    fn follow(&mut self, cell: u32) -> Result<()> {
        let board = self.board;
        if self.backward {
            let links = board.arriving_links(cell);
            self.waiting.try_extend(links.map(|link| (link.other, !link.forced)))
        } else {
            self.waiting.try_extend(board.optional_links(cell).map(|link| (link.other, true)))
        }
    }
}
