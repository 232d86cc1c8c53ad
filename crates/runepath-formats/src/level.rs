//! A loaded map, with what its file says about it.

use runepath::{Cell, Cost, Map, Terrain};

use crate::contest::Problem;
use crate::{Error, Georeference, Result};

/// A map, with what its file says about it.
#[derive(Debug)]
pub struct Level {
    /// The cells and the rules.
    pub map: Map,
    /// Where routes begin. Empty if the file does not say.
    pub starts: Vec<Cell>,
    /// Where routes end. Empty if the file does not say.
    pub goals: Vec<Cell>,
    /// The most that a route may cost, if the file says.
    pub budget: Option<Cost>,
    /// Whether this is a contest's input, whose cells go by row and column.
    pub is_contest: bool,
    /// The problem, if this is the input of a built-in one.
    pub problem: Option<Problem>,
    /// Where the map lies in the world, if the file says.
    pub georeference: Option<Georeference>,
    /// What the user should know of how the file was read, such as what was taken for walls.
    pub notes: Vec<String>,
}

impl Level {
    /// A cell as the readers of this kind of file know it: `r3c4` in a contest, else `3,2`.
    pub fn name(&self, cell: Cell) -> String {
        if self.is_contest { cell.row_column().to_string() } else { cell.to_string() }
    }

    /// The cell that holds a point in the map's own coordinates.
    ///
    /// # Errors
    /// If the map has no georeference, or the point is not on it.
    pub fn cell_at(&self, point @ [x, y]: [f64; 2]) -> Result<Cell> {
        let place = self.georeference.as_ref().ok_or_else(|| {
            Error::new(format!("the point {x},{y} has no cell, as this map is not georeferenced"))
        })?;
        place.cell_at(point).filter(|&cell| self.map.terrain(cell).is_some()).ok_or_else(|| {
            let size = [self.map.width(), self.map.height()].map(f64::from);
            let rounded = |corner| place.point(corner).map(|at| (at * 1e6).round() / 1e6);
            let [[left, top], [right, bottom]] = [[0.0; 2], size].map(rounded);
            Error::new(format!(
                "the point {x},{y} is outside the map, which runs from {left},{top} to {right},{bottom}"
            ))
        })
    }

    /// Passes a cell that a route may begin on.
    ///
    /// # Errors
    /// If it is outside the map, or not ground.
    pub fn check_start(&self, cell: Cell) -> Result<Cell> {
        self.check_ground(cell, "the start")
    }

    /// Passes a cell that may be asked for as a goal. A wall may: it is just never reached.
    ///
    /// # Errors
    /// If it is outside the map.
    pub fn check_goal(&self, cell: Cell) -> Result<Cell> {
        self.check_inside(cell, "the goal")
    }

    /// Passes a cell of the map. `role` says what it is for.
    ///
    /// # Errors
    /// If it is outside the map.
    pub fn check_inside(&self, cell: Cell, role: &str) -> Result<Cell> {
        self.terrain(cell, role).map(|_| cell)
    }

    pub(crate) fn check_ground(&self, cell: Cell, role: &str) -> Result<Cell> {
        match self.terrain(cell, role)? {
            Terrain::Ground => Ok(cell),
            other => {
                Err(Error::new(format!("{role} {} is a {other}, not ground", self.name(cell))))
            }
        }
    }

    fn terrain(&self, cell: Cell, role: &str) -> Result<Terrain> {
        self.map.terrain(cell).ok_or_else(|| {
            let last = (self.map.width() - 1, self.map.height() - 1).into();
            let [cell, first, last] = [cell, (0, 0).into(), last].map(|cell| self.name(cell));
            Error::new(format!(
                "{role} {cell} is outside the map, which runs from {first} to {last}"
            ))
        })
    }
}
