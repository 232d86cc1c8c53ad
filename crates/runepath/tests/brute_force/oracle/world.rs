//! A map and a query's options, as plain data.

use std::collections::BTreeMap;

use runepath::{Cell, Link, Rules, Side, Sides};

/// One cell. A wall hides the rest without erasing it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spot {
    pub wall: bool,
    pub blank: bool,
    pub cost: Option<f64>,
    pub color: Option<usize>,
    /// The network and the toll.
    pub portal: Option<(usize, f64)>,
    pub height: f64,
    pub ice: bool,
    pub key: Option<usize>,
    pub door: Option<usize>,
    pub no_exit: Sides,
    pub no_entry: Sides,
}

impl Spot {
    pub fn is_ground(&self) -> bool {
        !self.wall && !self.blank
    }

    pub fn has_closed_sides(&self) -> bool {
        !self.no_exit.is_empty() || !self.no_entry.is_empty()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct World {
    pub width: u32,
    pub height: u32,
    pub rules: Rules,
    /// In reading order.
    pub spots: Vec<Spot>,
    /// How many colours the map names, used or not.
    pub colors: usize,
    pub changes: BTreeMap<(usize, usize), f64>,
    pub links: Vec<Link>,
}

impl World {
    pub fn index(&self, cell: Cell) -> usize {
        (cell.y * self.width + cell.x) as usize
    }

    pub fn at(&self, cell: Cell) -> &Spot {
        &self.spots[self.index(cell)]
    }

    pub fn at_mut(&mut self, cell: Cell) -> &mut Spot {
        let index = self.index(cell);
        &mut self.spots[index]
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width;
        (0..width * self.height).map(move |index| Cell::new(index % width, index / width))
    }

    pub fn ground(&self) -> Vec<Cell> {
        self.cells().filter(|&cell| self.at(cell).is_ground()).collect()
    }

    /// The spots that no wall hides.
    pub fn visible(&self) -> impl Iterator<Item = &Spot> {
        self.spots.iter().filter(|spot| !spot.wall)
    }
}

/// What holds for one query only.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    pub avoid: Vec<Cell>,
    pub stop_at: Vec<Cell>,
    pub no_end: Vec<Cell>,
    pub extra: Vec<(Cell, f64)>,
    pub facing: Option<Side>,
}

/// Where `link` leads from `from`, if it can be taken there.
pub fn other_end(link: &Link, from: Cell) -> Option<Cell> {
    if link.from == from {
        Some(link.to)
    } else {
        (link.two_way && link.to == from).then_some(link.from)
    }
}
