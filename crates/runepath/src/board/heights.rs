//! The height of each cell, and how much neighbours can differ.

use fearless_simd::dispatch;

use super::pack::Number;
use crate::grid::{Buffer, Grid, Lattice, Mask, Summary, bits_where, ones};
use crate::types::{Error, Result, TileFault};

/// The greatest difference in height across a side, and the greatest distance from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Relief {
    pub steepest: f64,
    pub extreme: f64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Heights {
    /// Empty while all are 0.
    pub values: Buffer<f64>,
    /// By row.
    relief: Option<Summary<Relief>>,
}

impl Heights {
    #[inline(always)]
    pub fn get(&self, cell: u32) -> f64 {
        self.values.get(cell as usize).copied().unwrap_or(0.0)
    }

    #[inline]
    pub fn is_whole(&self, cell: u32) -> bool {
        self.values.get(cell as usize).is_none_or(|height| height.fract() == 0.0)
    }

    pub fn relief(&self) -> Relief {
        self.relief.as_ref().map_or(Relief::default(), Summary::whole)
    }

    /// A height that is not finite is accepted on a wall, as 0.
    pub fn from_slice<T: Number>(grid: Grid, heights: &[T], walls: &Mask) -> Result<Self> {
        let mut values = Buffer::for_filling(heights.len())?;
        let misfit = dispatch!(crate::grid::simd::level(), simd => {
            for (at, (chunk, out)) in heights.chunks(64).zip(values.chunks_mut(64)).enumerate() {
                out.iter_mut().zip(chunk).for_each(|(out, &height)| *out = height.into().as_f64());
                let misfits = bits_where(simd, out, |height: &f64| !height.is_finite());
                if let Some(bit) = ones(misfits & !walls.word(at)).next() {
                    return Some(at * 64 + bit);
                }
                ones(misfits).for_each(|bit| out[bit] = 0.0);
            }
            None
        });
        match misfit {
            Some(cell) => {
                Err(Error::BadTile { cell: grid.cell(cell as u32), fault: TileFault::BadHeight })
            }
            None => Ok(Self { values, relief: None }),
        }
    }

    /// Takes the memory that writing a height needs.
    #[inline(always)]
    pub fn admit(&mut self, height: f64, len: usize) -> Result<()> {
        if height != 0.0 && self.values.is_empty() {
            self.values = Buffer::zeroed(len)?;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn write(&mut self, cell: usize, height: f64) {
        if let Some(value) = self.values.get_mut(cell) {
            *value = height;
        }
    }

    /// Measures the relief, unless it is known or there are no heights.
    pub fn survey(&mut self, lattice: &Lattice) -> Result<()> {
        if self.relief.is_none() && !self.values.is_empty() {
            let join = |a: Relief, b: Relief| Relief {
                steepest: a.steepest.max(b.steepest),
                extreme: a.extreme.max(b.extreme),
            };
            let rows = lattice.grid.height as usize;
            self.relief = Some(Summary::new(rows, |y| relief_of(&self.values, lattice, y), join)?);
        }
        Ok(())
    }

    /// Follows a change to a cell's height, in time proportional to the map's width.
    pub fn finish_edit(&mut self, cell: u32, lattice: &Lattice) {
        let (y, rows) = (lattice.grid.cell(cell).y as usize, lattice.grid.height as usize);
        if let Some(relief) = &mut self.relief {
            for y in [y, (y + rows - 1) % rows] {
                relief.update(y, relief_of(&self.values, lattice, y));
            }
        }
    }

    pub fn fractions(&self) -> usize {
        dispatch!(crate::grid::simd::level(), _ => {
            self.values.iter().map(|height| usize::from(height.trunc() != *height)).sum()
        })
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { values: self.values.try_clone()?, relief: self.relief.clone() })
    }
}

/// The relief of a row, with the sides to its right and below it.
fn relief_of(heights: &[f64], lattice: &Lattice, y: usize) -> Relief {
    let (width, rows) = (lattice.grid.width as usize, lattice.grid.height as usize);
    let row = |y: usize| &heights[y * width..][..width];
    let (here, below) =
        (row(y), if y + 1 < rows { y + 1 } else { y * usize::from(!lattice.wraps[1]) });
    let seam = if lattice.wraps[0] { (here[0] - here[width - 1]).abs() } else { 0.0 };
    // The bits of floats that are not negative order as they do, and integer maxima vectorise.
    let size = |height: f64| height.abs().to_bits() as i64;
    let [across, down, extreme] = dispatch!(crate::grid::simd::level(), _ => [
        here.iter().zip(&here[1..]).fold(0, |most, (a, b)| size(a - b).max(most)),
        here.iter().zip(row(below)).fold(0, |most, (a, b)| size(a - b).max(most)),
        here.iter().fold(0, |most, &height| size(height).max(most)),
    ])
    .map(|bits| f64::from_bits(bits as u64));
    Relief { steepest: across.max(down).max(seam), extreme }
}
