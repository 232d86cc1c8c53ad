//! Where squares and hexes lie. Places are counted in half cells, so that they are whole numbers.

use runepath::{Cell, Hex, Map, Moves, Side};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tiling {
    Squares,
    /// Hexes in rows, with a corner at the top.
    Pointy,
    /// Hexes in columns, with a side at the top.
    Flat,
}

#[derive(Clone, Copy)]
pub(crate) struct Lattice {
    pub tiling: Tiling,
    /// How far to the right each row lies of the one above.
    pub shear: i64,
    /// How far to the right an odd row is shifted.
    pub odd_row: i64,
    /// How far down an odd column is shifted.
    pub odd_column: i64,
    /// The distance between columns and between rows, where the nearest neighbours are 1 apart.
    pub pitch: [f32; 2],
}

impl Lattice {
    pub fn of(map: &Map) -> Self {
        /// A cell is drawn at most this many times as long as it is wide.
        const LONGEST: f64 = 4.0;
        const NESTED: f32 = 0.866_025_4;

        let [width, height] = map.rules().cell_size.unwrap_or([1.0; 2]);
        let pitch = [width / height, height / width].map(|ratio| ratio.clamp(1.0, LONGEST) as f32);
        let squares = Self { tiling: Tiling::Squares, shear: 0, odd_row: 0, odd_column: 0, pitch };
        let pointy = Self { tiling: Tiling::Pointy, pitch: [1.0, NESTED], ..squares };
        let flat = Self { tiling: Tiling::Flat, pitch: [NESTED, 1.0], ..squares };
        match map.rules().moves {
            Moves::Hex(Hex::OddR) => Self { odd_row: 1, ..pointy },
            Moves::Hex(Hex::EvenR) => Self { odd_row: -1, ..pointy },
            Moves::Hex(Hex::Axial) => Self { shear: 1, ..pointy },
            Moves::Hex(Hex::OddQ) => Self { odd_column: 1, ..flat },
            Moves::Hex(Hex::EvenQ) => Self { odd_column: -1, ..flat },
            _ => squares,
        }
    }

    /// The place of the cell `offset` from `cell`, which may be off the map.
    pub fn place(self, cell: Cell, offset: [i32; 2]) -> [i64; 2] {
        let [x, y] = [(cell.x, offset[0]), (cell.y, offset[1])]
            .map(|(at, offset)| i64::from(at) + i64::from(offset));
        [2 * x + self.shear * y + self.odd_row * (y & 1), 2 * y + self.odd_column * (x & 1)]
    }

    /// How far a step of `offset` from `cell` goes.
    pub fn span(self, cell: Cell, offset: [i32; 2]) -> [i64; 2] {
        let [from, to] = [[0, 0], offset].map(|offset| self.place(cell, offset));
        [to[0] - from[0], to[1] - from[1]]
    }

    /// How far it is to the neighbour on a side.
    pub fn towards(self, side: Side) -> [i64; 2] {
        let [x, y] = match side {
            Side::N => [0, -2],
            Side::NE => [2, -2],
            Side::E => [2, 0],
            Side::SE => [2, 2],
            Side::S => [0, 2],
            Side::SW => [-2, 2],
            Side::W => [-2, 0],
            Side::NW => [-2, -2],
        };
        match self.tiling {
            Tiling::Pointy if y != 0 => [x / 2, y],
            Tiling::Flat if x != 0 => [x, y / 2],
            _ => [x, y],
        }
    }

    /// The angle between two spans, in degrees. Long cells count as square.
    pub fn angle(self, before: [i64; 2], after: [i64; 2]) -> u32 {
        let pitch = if self.tiling == Tiling::Squares { [1.0; 2] } else { self.pitch };
        let heading = |[x, y]: [i64; 2]| (y as f32 * pitch[1]).atan2(x as f32 * pitch[0]);
        let angle = (heading(before) - heading(after)).abs().to_degrees().round() as u32;
        angle.min(360 - angle)
    }
}
