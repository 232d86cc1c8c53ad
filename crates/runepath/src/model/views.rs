//! Planes of bits and bytes that kernels read. Each is made on first use and kept up by edits.

use std::sync::OnceLock;

use super::exits::Exits;
use super::subgoals::{EqualSteps, Subgoals};
use crate::board::Board;
use crate::grid::{Blocks, Buffer, Direction, Strips, made_once};
use crate::types::Result;

type Plane<T> = OnceLock<Buffer<T>>;

#[derive(Default)]
pub(crate) struct Views {
    /// Forward, and backward where that differs.
    exits: [Plane<u8>; 2],
    open_strips: Plane<u64>,
    open_blocks: Plane<u64>,
    link_blocks: Plane<u8>,
    portal_blocks: Plane<u64>,
    color_blocks: Plane<u64>,
    blank_blocks: Plane<u64>,
    subgoals: OnceLock<Box<Subgoals>>,
}

fn view<T>(plane: &Plane<T>, make: impl FnOnce() -> Result<Buffer<T>>) -> Result<&[T]> {
    made_once(plane, make).map(|plane| &plane[..])
}

impl Views {
    pub(super) fn exits(&self, exits: Exits, backward: bool) -> Result<&[u8]> {
        let backward = backward && !exits.are_symmetric();
        view(&self.exits[usize::from(backward)], || exits.plane(backward))
    }

    #[inline(always)]
    pub(super) fn made_exits(&self, exits: Exits, backward: bool) -> Option<&[u8]> {
        self.exits[usize::from(backward && !exits.are_symmetric())].get().map(|plane| &plane[..])
    }

    pub fn subgoals(&self, board: &Board, layout: EqualSteps) -> Result<&Subgoals> {
        made_once(&self.subgoals, || Subgoals::new(board, layout).map(Box::new)).map(|made| &**made)
    }

    /// The ground, in [`Strips`].
    pub fn open_strips(&self, board: &Board) -> Result<&[u64]> {
        view(&self.open_strips, || Strips::new(board.grid).pack(|at| board.ground_window(at)))
    }

    /// The ground, in [`Blocks`].
    pub fn open_blocks(&self, board: &Board) -> Result<&[u64]> {
        view(&self.open_blocks, || Blocks::new(board.grid).pack(|at| board.ground_window(at)))
    }

    /// For each of the [`Blocks`], whether a link ends there. Empty with no links.
    pub fn link_blocks(&self, board: &Board) -> Result<&[u8]> {
        if !board.links.any() {
            return Ok(&[]);
        }
        view(&self.link_blocks, || {
            let blocks = Blocks::new(board.grid);
            let mut flags = Buffer::zeroed(blocks.len())?;
            for end in board.links.iter().flat_map(|link| [link.from, link.to]) {
                flags[blocks.locate(board.grid.index(end)?).0] = 1;
            }
            Ok(flags)
        })
    }

    /// The portals, hidden ones too, in [`Blocks`].
    pub fn portal_blocks(&self, board: &Board) -> Result<&[u64]> {
        view(&self.portal_blocks, || {
            Blocks::new(board.grid).pack(|at| board.portals.cells.window(at))
        })
    }

    /// The words that [`color_blocks`](Self::color_blocks) has for each block.
    pub fn color_lanes(board: &Board) -> usize {
        board.colors.count().next_power_of_two()
    }

    /// In [`Blocks`]: the ground, with a word for each colour; and the blanks.
    pub fn color_blocks(&self, board: &Board) -> Result<(&[u64], &[u64])> {
        let (blocks, lanes) = (Blocks::new(board.grid), Self::color_lanes(board));
        let ground = view(&self.color_blocks, || {
            let mut words = Buffer::zeroed(blocks.len() * lanes)?;
            for lane in 0..board.colors.count() {
                let cells = board.colors.layer.cells_among(lane as u16 + 1..=lane as u16 + 1)?;
                blocks.pack_into(
                    |at| cells.window(at) & !board.walls.window(at),
                    |block, bits| words[block * lanes + lane] = bits,
                );
            }
            Ok(words)
        })?;
        let blanks = || blocks.pack(|at| board.blanks.window(at) & !board.walls.window(at));
        Ok((ground, view(&self.blank_blocks, blanks)?))
    }

    /// Brings the planes up to date after a change to a cell.
    pub fn refresh(&mut self, board: &Board, cell: u32) {
        let (grid, lattice, at) = (board.grid, &board.lattice, board.grid.cell(cell));
        for (backward, plane) in [false, true].into_iter().zip(&mut self.exits) {
            let Some(plane) = plane.get_mut() else { continue };
            let exits = Exits::new(board);
            exits.refresh(plane, cell, 0xff, backward);
            for side in (0..8).map(Direction) {
                // A neighbour's step onto the cell may have changed, and its diagonals past it.
                let towards = lattice.flip(side);
                let past =
                    Direction::among(0xf0).filter(|diagonal| diagonal.sides().contains(&towards));
                if let Some(neighbor) = grid.shifted(at, lattice.delta(side, !backward)) {
                    exits.refresh(
                        plane,
                        neighbor,
                        past.chain([towards]).map(Direction::bit).sum(),
                        backward,
                    );
                }
            }
        }
        let write = |plane: &mut Plane<u64>, (word, bit): (usize, u64), on: bool| {
            if let Some(words) = plane.get_mut() {
                words[word] = words[word] & !bit | if on { bit } else { 0 };
            }
        };
        let (blocks, is_ground) = (Blocks::new(grid), board.is_ground(cell));
        let (block, bit) = blocks.locate(cell);
        if let Some(subgoals) = self.subgoals.get_mut() {
            subgoals.set_ground(at, is_ground);
        }
        write(&mut self.open_strips, Strips::new(grid).locate(at), is_ground);
        write(&mut self.open_blocks, (block, bit), is_ground);
        write(&mut self.portal_blocks, (block, bit), board.portals.contains(cell));
        write(&mut self.blank_blocks, (block, bit), board.is_blank(cell) && !board.is_wall(cell));
        if self.color_blocks.get().is_some() {
            for lane in 0..board.colors.count() {
                let is_on = is_ground && usize::from(board.colors.code(cell)) == lane + 1;
                write(
                    &mut self.color_blocks,
                    (block * Self::color_lanes(board) + lane, bit),
                    is_on,
                );
            }
        }
    }

    /// The same after a change to a cell's links.
    pub fn refresh_links(&mut self, board: &Board, cell: u32) {
        let (blocks, (block, _)) = (Blocks::new(board.grid), Blocks::new(board.grid).locate(cell));
        if let Some(flags) = self.link_blocks.get_mut() {
            let has_end = |(start, len): (usize, usize)| {
                board.links.ends.window(start as isize) & !(u64::MAX << len) != 0
            };
            flags[block] = blocks.rows(block).any(has_end).into();
        }
    }
}
