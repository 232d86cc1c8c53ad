//! Where each direction leads, and how far apart cells are drawn.
//!
//! A direction is a position in the layout's [`compass`], or in the list of moves.

use runepath::Side::{E, N, NE, NW, S, SE, SW, W};
use runepath::{Cell, Hex, Moves, Side, Wrap};

use super::world::World;

/// The directions of a layout, clockwise. Those of a list of moves have no names.
pub fn compass(moves: &Moves) -> &'static [Side] {
    match moves {
        Moves::Four => &[N, E, S, W],
        Moves::Eight => &[N, NE, E, SE, S, SW, W, NW],
        Moves::Hex(Hex::OddQ | Hex::EvenQ) => &[N, NE, SE, S, SW, NW],
        Moves::Hex(_) => &[NE, E, SE, SW, W, NW],
        _ => &[],
    }
}

/// Whether a hex's row is shifted right, or its column down.
fn is_shifted(layout: Hex, cell: Cell) -> bool {
    match layout {
        Hex::OddR => cell.y % 2 == 1,
        Hex::EvenR => cell.y.is_multiple_of(2),
        Hex::OddQ => cell.x % 2 == 1,
        Hex::EvenQ => cell.x.is_multiple_of(2),
        Hex::Axial => false,
    }
}

impl World {
    pub fn directions(&self) -> usize {
        match &self.rules.moves {
            Moves::List(offsets) => offsets.iter().count(),
            moves => compass(moves).len(),
        }
    }

    pub fn offset(&self, from: Cell, direction: usize) -> [i32; 2] {
        if let Moves::List(offsets) = &self.rules.moves {
            return offsets.iter().nth(direction).unwrap();
        }
        let [dx, dy] = match compass(&self.rules.moves)[direction] {
            N => [0, -1],
            NE => [1, -1],
            E => [1, 0],
            SE => [1, 1],
            S => [0, 1],
            SW => [-1, 1],
            W => [-1, 0],
            NW => [-1, -1],
        };
        let Moves::Hex(layout) = self.rules.moves else { return [dx, dy] };
        let lean = |d: i32| if is_shifted(layout, from) { d.max(0) } else { d.min(0) };
        match layout {
            _ if dx == 0 || dy == 0 => [dx, dy],
            Hex::OddR | Hex::EvenR => [lean(dx), dy],
            Hex::OddQ | Hex::EvenQ => [dx, lean(dy)],
            Hex::Axial => [if dx == dy { 0 } else { dx }, dy],
        }
    }

    fn wraps(&self) -> [bool; 2] {
        [Wrap::X, Wrap::Y].map(|axis| self.rules.wrap == axis || self.rules.wrap == Wrap::Both)
    }

    /// The cell at an offset from another, unless that is off the map.
    pub fn shifted(&self, from: Cell, [dx, dy]: [i32; 2]) -> Option<Cell> {
        let along = |at: u32, by: i32, length: u32, wraps: bool| {
            let to = at as i32 + by;
            (wraps || (0..length as i32).contains(&to)).then(|| to.rem_euclid(length as i32) as u32)
        };
        let [wraps_x, wraps_y] = self.wraps();
        let x = along(from.x, dx, self.width, wraps_x)?;
        Some(Cell::new(x, along(from.y, dy, self.height, wraps_y)?))
    }

    pub fn neighbor(&self, from: Cell, direction: usize) -> Option<Cell> {
        self.shifted(from, self.offset(from, direction))
    }

    pub fn length(&self, [dx, dy]: [i32; 2]) -> f64 {
        match (&self.rules.moves, self.rules.cell_size) {
            (_, Some([width, height])) => (f64::from(dx) * width).hypot(f64::from(dy) * height),
            (Moves::Eight, None) if dx != 0 && dy != 0 => self.rules.diagonal.as_f64(),
            _ => 1.0,
        }
    }

    /// Where a cell's centre is drawn. The cell may lie in a copy of the map beyond an edge.
    pub fn centre(&self, cell: Cell) -> [f64; 2] {
        let (x, y) = (f64::from(cell.x), f64::from(cell.y));
        let Moves::Hex(layout) = self.rules.moves else {
            let [width, height] = self.rules.cell_size.unwrap_or([1.0; 2]);
            return [x * width, y * height];
        };
        let (shift, pitch) = (if is_shifted(layout, cell) { 0.5 } else { 0.0 }, 0.75_f64.sqrt());
        match layout {
            Hex::OddR | Hex::EvenR => [x + shift, y * pitch],
            Hex::OddQ | Hex::EvenQ => [x * pitch, y + shift],
            Hex::Axial => [x + y / 2.0, y * pitch],
        }
    }

    /// Between centres, the short way round a wrap.
    pub fn distance(&self, a: Cell, b: Cell) -> f64 {
        // Axial maps are slanted, so the nearest copy of a cell may be several maps away.
        let is_slanted = self.rules.moves == Moves::Hex(Hex::Axial);
        let laps = |wraps, length: u32, other: u32| match wraps {
            false => 0,
            true if is_slanted => 2 + other / length,
            true => 1,
        };
        let ([wraps_x, wraps_y], width, height) = (self.wraps(), self.width, self.height);
        let (across, down) = (laps(wraps_x, width, height), laps(wraps_y, height, width));
        let copy =
            |cell: Cell, i, j| self.centre(Cell::new(cell.x + i * width, cell.y + j * height));
        let [ax, ay] = copy(a, across, down);
        let copies = (0..=2 * across).flat_map(|i| (0..=2 * down).map(move |j| copy(b, i, j)));
        copies.map(|[bx, by]| (ax - bx).hypot(ay - by)).fold(f64::INFINITY, f64::min)
    }
}
