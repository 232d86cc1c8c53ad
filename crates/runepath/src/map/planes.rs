//! Views of the map that kernels read. Each is made on first use and kept up by edits.

use std::sync::OnceLock;

use super::{Blocks, Map, Strips};
use crate::{Buffer, Result};

#[derive(Clone, Default)]
pub(super) struct Planes {
    pub exits: OnceLock<Buffer<u8>>,
    blank_ranks: OnceLock<Vec<u32>>,
    open_strips: OnceLock<Buffer<u64>>,
    open_blocks: OnceLock<Buffer<u64>>,
    link_blocks: OnceLock<Buffer<u8>>,
    portal_blocks: OnceLock<Buffer<u64>>,
    color_blocks: OnceLock<Buffer<u64>>,
    blank_blocks: OnceLock<Buffer<u64>>,
}

pub(super) fn made_once<T>(
    slot: &OnceLock<Buffer<T>>,
    make: impl FnOnce() -> Result<Buffer<T>>,
) -> Result<&[T]> {
    match slot.get() {
        Some(plane) => Ok(plane),
        None => make().map(|plane| &**slot.get_or_init(|| plane)),
    }
}

impl Map {
    /// For each word of `blanks`, how many blanks come before it; then how many there are.
    pub(crate) fn blank_ranks(&self) -> &[u32] {
        self.planes.blank_ranks.get_or_init(|| {
            let counts = self.blanks.words().iter().map(|word| word.count_ones()).chain([0]);
            counts
                .scan(0, |before, count| Some(std::mem::replace(before, *before + count)))
                .collect()
        })
    }

    /// Which of the 64 cells from `start` on are ground. All beyond the map seem to be.
    #[inline(always)]
    pub(crate) fn ground_window(&self, start: isize) -> u64 {
        !(self.walls.window(start)
            | if self.blanks.is_empty() { 0 } else { self.blanks.window(start) })
    }

    /// The ground, in [`Strips`].
    pub(crate) fn open_strips(&self) -> Result<&[u64]> {
        made_once(&self.planes.open_strips, || {
            Strips::new(self.grid).pack(|at| self.ground_window(at))
        })
    }

    /// The ground, in [`Blocks`].
    pub(crate) fn open_blocks(&self) -> Result<&[u64]> {
        made_once(&self.planes.open_blocks, || {
            Blocks::new(self.grid).pack(|at| self.ground_window(at))
        })
    }

    /// For each of the [`Blocks`], whether a link may end there. Empty with no links.
    pub(crate) fn link_blocks(&self) -> Result<&[u8]> {
        if !self.links.any() {
            return Ok(&[]);
        }
        made_once(&self.planes.link_blocks, || {
            let mut flags = Buffer::zeroed(Blocks::new(self.grid).len())?;
            for end in self.links.iter().flat_map(|link| [link.from, link.to]) {
                self.mark_link(&mut flags, self.grid.index(end)?);
            }
            Ok(flags)
        })
    }

    fn mark_link(&self, flags: &mut [u8], cell: u32) {
        let (block, _) = Blocks::new(self.grid).locate(cell);
        flags[block] |= u8::from(self.links.are_near(cell));
    }

    /// The portals, hidden ones too, in [`Blocks`].
    pub(crate) fn portal_blocks(&self) -> Result<&[u64]> {
        made_once(&self.planes.portal_blocks, || {
            Blocks::new(self.grid).pack(|at| self.portals.cells.window(at))
        })
    }

    /// The words that [`color_blocks`](Self::color_blocks) has for each block.
    pub(crate) fn color_lanes(&self) -> usize {
        self.colors.count().next_power_of_two()
    }

    /// In [`Blocks`]: the ground, with a word for each colour; and the blanks.
    pub(crate) fn color_blocks(&self) -> Result<(&[u64], &[u64])> {
        let (blocks, lanes) = (Blocks::new(self.grid), self.color_lanes());
        let ground = made_once(&self.planes.color_blocks, || {
            let mut words = Buffer::zeroed(blocks.len() * lanes)?;
            for lane in 0..self.colors.count() {
                let cells = self.colors.cells_where(|code| code == lane as u16 + 1)?;
                blocks.pack_into(
                    |at| cells.window(at) & !self.walls.window(at),
                    |block, bits| words[block * lanes + lane] = bits,
                );
            }
            Ok(words)
        })?;
        Ok((
            ground,
            made_once(&self.planes.blank_blocks, || {
                blocks.pack(|at| self.blanks.window(at) & !self.walls.window(at))
            })?,
        ))
    }

    /// Brings the planes up to date after a cell's wall or links have changed.
    pub(super) fn refresh_planes(&mut self, cell: u32) {
        let mut planes = std::mem::take(&mut self.planes);
        if let Some(exits) = planes.exits.get_mut() {
            self.grid.around(cell).for_each(|cell| exits[cell as usize] = self.exits_of(cell));
        }
        let write = |plane: &mut OnceLock<Buffer<u64>>, (word, bit): (usize, u64), on: bool| {
            if let Some(words) = plane.get_mut() {
                words[word] = words[word] & !bit | if on { bit } else { 0 };
            }
        };
        let ((block, bit), is_ground) = (Blocks::new(self.grid).locate(cell), self.is_ground(cell));
        write(
            &mut planes.open_strips,
            Strips::new(self.grid).locate(self.grid.cell(cell)),
            is_ground,
        );
        write(&mut planes.open_blocks, (block, bit), is_ground);
        if let Some(flags) = planes.link_blocks.get_mut() {
            self.mark_link(flags, cell);
        }
        write(&mut planes.blank_blocks, (block, bit), self.is_blank(cell) && !self.is_wall(cell));
        if let Some(lane) = usize::from(self.colors.code(cell)).checked_sub(1) {
            write(&mut planes.color_blocks, (block * self.color_lanes() + lane, bit), is_ground);
        }
        self.planes = planes;
    }
}
