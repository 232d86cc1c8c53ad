//! Views of the map that kernels read. Each is made on first use and kept up by edits.

use std::sync::OnceLock;

use fearless_simd::{Level, Simd, dispatch, mask8x64, prelude::*, u8x64};

use super::Map;
use crate::cell::Direction;
use crate::{Buffer, Result};

#[derive(Clone, Default)]
pub(super) struct Planes {
    exits: OnceLock<Buffer<u8>>,
    blank_ranks: OnceLock<Vec<u32>>,
}

fn made_once<T>(slot: &OnceLock<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    match slot.get() {
        Some(plane) => Ok(plane),
        None => make().map(|plane| slot.get_or_init(|| plane)),
    }
}

impl Map {
    /// The directions in which walls, borders and corners let a walker leave a cell.
    #[inline]
    pub(crate) fn exits_of(&self, index: u32) -> u8 {
        self.exits_among(index, self.rules.moves.directions())
    }

    /// Those of some directions that are exits of a cell.
    #[inline]
    pub(crate) fn exits_among(&self, index: u32, directions: u8) -> u8 {
        if let Some(exits) = self.planes.exits.get() {
            return exits[index as usize] & directions;
        }
        let cell = self.grid.cell(index);
        let neighbor = |direction| self.grid.neighbor(cell, direction);
        let is_open = |&direction: &Direction| {
            let is_ground = |side| neighbor(side).is_some_and(|side| self.is_ground(side)).into();
            neighbor(direction).is_some_and(|next| self.is_enterable(next))
                && (!direction.is_diagonal()
                    || self.rules.corners.allow(direction.sides().map(is_ground)) != 0)
        };
        Direction::among(directions).filter(is_open).map(Direction::bit).sum()
    }

    /// [`Self::exits_of`] for every cell.
    pub(crate) fn exits(&self, level: Level) -> Result<&[u8]> {
        let exits =
            made_once(&self.planes.exits, || dispatch!(level, simd => self.all_exits(simd)))?;
        Ok(&exits[..self.grid.len()])
    }

    #[inline(always)]
    fn all_exits<S: Simd>(&self, simd: S) -> Result<Buffer<u8>> {
        let (len, width) = (self.grid.len(), self.width() as usize);
        let mut enterable = self.walls.clone();
        let mut ground = enterable.clone();
        ground.union(&self.blanks);
        ground.invert();
        enterable.invert();
        let enterable = if self.shape.bridging { &enterable } else { &ground };

        let mut exits = Buffer::zeroed(len.next_multiple_of(64))?;
        for (at, chunk) in exits.chunks_exact_mut(64).enumerate() {
            let towards =
                |direction| (at * 64) as isize + self.grid.offset(direction) as i32 as isize;
            let mut bytes = u8x64::splat(simd, 0);
            for direction in Direction::among(self.rules.moves.directions()) {
                let mut open = enterable.window(towards(direction));
                if direction.is_diagonal() {
                    let sides = direction.sides().map(|side| ground.window(towards(side)));
                    open &= self.rules.corners.allow(sides);
                }
                bytes = mask8x64::from_bitmask(simd, open).select(bytes | direction.bit(), bytes);
            }
            bytes.store_slice(chunk);
        }
        // In reading order the end of one row touches the start of the next.
        for row in exits[..len].chunks_exact_mut(width) {
            row[0] &= !Direction::WESTWARD;
            row[width - 1] &= !Direction::EASTWARD;
        }
        Ok(exits)
    }

    /// For each word of `blanks`, how many blanks come before it; then how many there are.
    pub(crate) fn blank_ranks(&self) -> &[u32] {
        self.planes.blank_ranks.get_or_init(|| {
            let counts = self.blanks.words().iter().map(|word| word.count_ones()).chain([0]);
            counts
                .scan(0, |before, count| Some(std::mem::replace(before, *before + count)))
                .collect()
        })
    }

    /// Brings the planes up to date after a wall has come or gone.
    pub(super) fn refresh_planes(&mut self, changed: u32) {
        let mut planes = std::mem::take(&mut self.planes);
        if let Some(exits) = planes.exits.get_mut() {
            self.grid.around(changed).for_each(|cell| exits[cell as usize] = self.exits_of(cell));
        }
        self.planes = planes;
    }
}
