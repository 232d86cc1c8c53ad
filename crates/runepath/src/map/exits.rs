//! The directions in which a walker can leave each cell.

use fearless_simd::{Simd, dispatch, mask8x64, prelude::*, u8x64};

use super::Map;
use super::planes::made_once;
use super::tiling::Window;
use crate::cell::Direction;
use crate::{Buffer, Moves, Result};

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
    pub(crate) fn exits(&self) -> Result<&[u8]> {
        let exits = made_once(
            &self.planes.exits,
            || dispatch!(crate::simd::level(), simd => self.all_exits(simd)),
        )?;
        Ok(&exits[..self.grid.len()])
    }

    #[inline(always)]
    fn all_exits<S: Simd>(&self, simd: S) -> Result<Buffer<u8>> {
        let (len, width) = (self.grid.len(), self.width() as usize);
        let mut exits = Buffer::for_filling(len.next_multiple_of(64))?;
        let mut ground = Surroundings::new(
            width,
            #[inline(always)]
            |at| self.ground_window(at),
        );
        let mut unwalled = Surroundings::new(
            width,
            #[inline(always)]
            |at| !self.walls.window(at),
        );
        for chunk in exits.chunks_exact_mut(64) {
            let ground = ground.advance();
            let mut open = if self.shape.bridging { unwalled.advance() } else { ground };
            let mut bytes = with_exits(simd, u8x64::splat(simd, 0), &open, 0);
            if self.rules.moves == Moves::Eight {
                for diagonal in 4..8 {
                    let [left, right] = Direction(diagonal).sides();
                    let sides = [ground[usize::from(left.0)], ground[usize::from(right.0)]];
                    open[usize::from(diagonal)] &= self.rules.corners.allow(sides);
                }
                bytes = with_exits(simd, bytes, &open, 4);
            }
            bytes.store_slice(chunk);
        }
        // Windows see open cells beyond the map, and the end of each row touches the next.
        for row in exits[..len].chunks_exact_mut(width) {
            row[0] &= !Direction::WESTWARD;
            row[width - 1] &= !Direction::EASTWARD;
        }
        exits[..width].iter_mut().for_each(|exits| *exits &= !Direction::NORTHWARD);
        exits[len - width..len].iter_mut().for_each(|exits| *exits &= !Direction::SOUTHWARD);
        Ok(exits)
    }
}

/// Adds four directions from `first` on to the exits of 64 cells, where they are open.
#[inline(always)]
fn with_exits<S: Simd>(simd: S, mut exits: u8x64<S>, open: &[u64; 8], first: u8) -> u8x64<S> {
    for direction in first..first + 4 {
        let is_open = mask8x64::from_bitmask(simd, open[usize::from(direction)]);
        exits |=
            is_open.select(u8x64::splat(simd, Direction(direction).bit()), u8x64::splat(simd, 0));
    }
    exits
}

/// Goes through a set of cells 64 at a time, with what lies around them.
struct Surroundings<W> {
    window: W,
    width: isize,
    next: isize,
    /// For the rows above, at and below: the 64 cells before `next`, and the 64 from it on.
    rows: [[u64; 2]; 3],
}

impl<W: Window> Surroundings<W> {
    #[inline(always)]
    fn new(width: usize, window: W) -> Self {
        let width = width as isize;
        let rows = [-width, 0, width].map(|row| [window(row - 64), window(row)]);
        Self { window, width, next: 0, rows }
    }

    /// By direction: which of the next 64 cells have a neighbour there that is in the set.
    #[inline(always)]
    fn advance(&mut self) -> [u64; 8] {
        self.next += 64;
        let (mut shifted, mut neighbors) = ([[0; 3]; 3], [0; 8]);
        for (y, row) in self.rows.iter_mut().enumerate() {
            let ([before, here], after) =
                (*row, (self.window)(self.next + (y as isize - 1) * self.width));
            shifted[y] = [here << 1 | before >> 63, here, here >> 1 | after << 63];
            *row = [here, after];
        }
        for (direction, bits) in (0..).zip(&mut neighbors) {
            let (dx, dy) = Direction(direction).delta();
            *bits = shifted[(dy + 1) as usize][(dx + 1) as usize];
        }
        neighbors
    }
}
