//! A level between reading and building.

use runepath::{Cell, Color, MapBuilder, Tile};

use crate::Result;
use crate::contest::Problem;
use crate::legend::{Definition, Legend};
use crate::level::Level;

/// What every reader gives: a map whose rules can still change.
pub struct Draft {
    pub builder: MapBuilder,
    pub starts: Vec<Cell>,
    pub goals: Vec<Cell>,
    pub problem: Option<Problem>,
    pub notes: Vec<String>,
    /// Whether the format ignores the letter case of colours, and so has named them in lower case.
    pub lower_case_colors: bool,
}

impl Draft {
    pub fn new(builder: MapBuilder) -> Self {
        let (starts, goals, notes) = Default::default();
        Self { builder, starts, goals, problem: None, notes, lower_case_colors: false }
    }

    /// Sets a cell to `tile`, which `definition` resolved to.
    pub fn put(&mut self, cell: Cell, tile: Tile, definition: &Definition) -> Result<()> {
        self.builder.set(cell, tile)?;
        if definition.start {
            self.starts.push(cell);
        }
        if definition.goal {
            self.goals.push(cell);
        }
        Ok(())
    }

    pub fn color(&mut self, name: &str) -> Result<Color> {
        Ok(match self.lower_case_colors {
            true => self.builder.color(&name.to_lowercase())?,
            false => self.builder.color(name)?,
        })
    }

    /// A bridge may take any colour that the legend names, whether or not a cell has it.
    pub fn name_colors(&mut self, legend: &Legend) -> Result<()> {
        for name in legend.values().filter_map(|tile| tile.color.as_deref()) {
            self.color(name)?;
        }
        Ok(())
    }

    pub fn build(self) -> Result<Level> {
        let Self { builder, starts, goals, problem, notes, .. } = self;
        Ok(Level { map: builder.build()?, starts, goals, problem, notes })
    }
}
