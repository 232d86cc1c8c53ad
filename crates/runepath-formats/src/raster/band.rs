//! What the readers of rasters give, and what their writers take.

use runepath::{Cell, Mask};

use super::values::Values;
use crate::{Georeference, Result};

/// A number for each cell, in reading order.
pub struct Band {
    pub width: u32,
    pub height: u32,
    pub values: Values,
    /// The cells that the file leaves without a number.
    pub no_data: Mask,
    pub georeference: Option<Georeference>,
    pub notes: Vec<String>,
}

impl Band {
    pub fn new((width, height): (u32, u32), values: Values) -> Result<Self> {
        let no_data = Mask::new(width as usize * height as usize)?;
        Ok(Self { width, height, values, no_data, georeference: None, notes: Vec::new() })
    }

    pub fn cell(&self, index: usize) -> Cell {
        Cell::new(index as u32 % self.width, index as u32 / self.width)
    }
}

/// All that a raster's file says but its numbers.
#[derive(Clone, Copy)]
pub struct Layout<'a> {
    pub width: u32,
    pub height: u32,
    pub place: Option<&'a Georeference>,
    pub no_data: i32,
}
