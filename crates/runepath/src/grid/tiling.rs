//! The two ways in which the floods cut a map into words of 64 cells. Both have a border of empty
//! words, so that every word of the map has four neighbours.

use super::buffer::Buffer;
use super::mask::ones;
use super::size::Grid;
use crate::types::{Cell, Result};

/// A set of cells, as the 64 bits from any cell on in reading order.
pub(crate) trait Window: Fn(isize) -> u64 + Copy {}

impl<F: Fn(isize) -> u64 + Copy> Window for F {}

/// Words of 64 x 1 cells.
#[derive(Clone, Copy)]
pub(crate) struct Strips {
    grid: Grid,
    pub pitch: usize,
}

impl Strips {
    pub fn new(grid: Grid) -> Self {
        Self { grid, pitch: grid.width.div_ceil(64) as usize + 1 }
    }

    pub fn len(self) -> usize {
        self.pitch * (self.grid.height as usize + 2)
    }

    /// A cell's word, and its bit there.
    #[inline]
    pub fn locate(self, Cell { x, y }: Cell) -> (usize, u64) {
        ((y as usize + 1) * self.pitch + x as usize / 64, 1 << (x % 64))
    }

    pub fn pack(self, window: impl Window) -> Result<Buffer<u64>> {
        let mut words = Buffer::zeroed(self.len())?;
        for (y, row) in (0..self.grid.height).zip(words[self.pitch..].chunks_exact_mut(self.pitch))
        {
            for (x, word) in (0..self.grid.width).step_by(64).zip(row) {
                *word = strip(self.grid, window, x, y);
            }
        }
        Ok(words)
    }
}

/// Words of 8 x 8 cells, a byte to a row.
#[derive(Clone, Copy)]
pub(crate) struct Blocks {
    grid: Grid,
    pub pitch: usize,
}

impl Blocks {
    pub fn new(grid: Grid) -> Self {
        Self { grid, pitch: grid.width.div_ceil(8) as usize + 1 }
    }

    pub fn len(self) -> usize {
        self.pitch * (self.grid.height.div_ceil(8) as usize + 2)
    }

    /// A cell's block, and its bit there.
    #[inline]
    pub fn locate(self, cell: u32) -> (usize, u64) {
        let Cell { x, y } = self.grid.cell(cell);
        ((y as usize / 8 + 1) * self.pitch + x as usize / 8, 1 << (y % 8 * 8 + x % 8))
    }

    /// The cells of some bits of a block.
    #[inline(always)]
    pub fn cells(self, block: usize, bits: u64) -> impl Iterator<Item = u32> {
        let (block, pitch, width) = (block as u32, self.pitch as u32, self.grid.width);
        let origin = (block / pitch - 1) * 8 * width + block % pitch * 8;
        ones(bits).map(move |bit| origin + bit as u32 / 8 * width + bit as u32 % 8)
    }

    /// The first cell of each row of a block, and how many of its cells the map is wide enough for.
    #[inline(always)]
    pub fn rows(self, block: usize) -> impl Iterator<Item = (usize, usize)> {
        let (x, y, width) =
            (block % self.pitch * 8, (block / self.pitch - 1) * 8, self.grid.width as usize);
        (y..y + 8).map(move |y| (y * width + x, (width - x).min(8)))
    }

    pub fn pack(self, window: impl Window) -> Result<Buffer<u64>> {
        let mut words = Buffer::zeroed(self.len())?;
        self.pack_into(window, |block, bits| words[block] = bits);
        Ok(words)
    }

    #[inline(always)]
    pub fn pack_into(self, window: impl Window, mut store: impl FnMut(usize, u64)) {
        let Grid { width, height } = self.grid;
        for y in (0..height).step_by(8) {
            for x in (0..width).step_by(64) {
                let mut rows = [0; 8];
                (y..height)
                    .zip(&mut rows)
                    .for_each(|(y, row)| *row = strip(self.grid, window, x, y));
                let first = (y as usize / 8 + 1) * self.pitch + x as usize / 8;
                let blocks =
                    transpose_bytes(rows).into_iter().take((width - x).div_ceil(8) as usize);
                (first..).zip(blocks).for_each(|(block, bits)| store(block, bits));
            }
        }
    }
}

/// The up to 64 cells of row `y` from column `x` on.
#[inline(always)]
fn strip(grid: Grid, window: impl Window, x: u32, y: u32) -> u64 {
    window((y * grid.width + x) as isize) & u64::MAX >> 64u32.saturating_sub(grid.width - x)
}

/// Transposes an 8 x 8 matrix of bytes by swapping ever larger squares across its diagonal.
#[inline(always)]
fn transpose_bytes(mut rows: [u64; 8]) -> [u64; 8] {
    for (size, low) in [(1, 0x00ff_00ff_00ff_00ff), (2, 0x0000_ffff_0000_ffff), (4, 0xffff_ffff)] {
        for upper in (0..8).filter(|row| row & size == 0) {
            let swapped = (rows[upper] >> (8 * size) ^ rows[upper + size]) & low;
            rows[upper] ^= swapped << (8 * size);
            rows[upper + size] ^= swapped;
        }
    }
    rows
}
