//! Spreads a board's cells apart, so that hexes can interlock and closed sides fit between cells.

use runepath::Cell;

use super::glyphs::{Glyph, barrier};
use crate::barriers::Barrier;
use crate::grid::Window;
use crate::lattice::{Lattice, Tiling};

/// Where each cell's characters go.
#[derive(Clone, Copy)]
pub(super) struct Canvas {
    window: Window,
    lattice: Lattice,
    /// The characters from one column to the next, and the lines from one row to the next.
    stride: [i64; 2],
    /// The place on the lattice of the first character.
    least: [i64; 2],
    /// Room around the cells for barriers.
    margin: i64,
    pub size: [usize; 2],
}

impl Canvas {
    /// For cells of `pitch` characters.
    pub fn new(window: Window, lattice: Lattice, pitch: usize, has_barriers: bool) -> Self {
        let lines = (1 + i64::from(has_barriers)) * (1 + i64::from(lattice.tiling == Tiling::Flat));
        let stride = [(pitch + 1).next_multiple_of(2) as i64, lines];
        let places = window.cells().map(|cell| lattice.place(cell, [0, 0]));
        let along = |axis: usize| places.clone().map(move |place| place[axis]);
        let least = [0, 1].map(|axis| along(axis).min().unwrap_or(0));
        let most = [0, 1].map(|axis| along(axis).max().unwrap_or(0));
        let margin = i64::from(has_barriers);
        let mut canvas = Self { window, lattice, stride, least, margin, size: [0; 2] };
        let [x, y] = canvas.position(most);
        canvas.size = [x + stride[0] as usize, y + 1 + margin as usize];
        canvas
    }

    /// The column and the line of the first character of a cell at a place on the lattice.
    fn position(self, place: [i64; 2]) -> [usize; 2] {
        [0, 1].map(|axis| {
            (self.margin + (place[axis] - self.least[axis]) * self.stride[axis] / 2) as usize
        })
    }

    pub fn position_of(self, cell: Cell) -> [usize; 2] {
        self.position(self.lattice.place(cell, [0, 0]))
    }

    /// Each line as single characters, with None for the gaps. `cells` are in reading order.
    pub fn lines(self, cells: &[Glyph], barriers: &[Barrier]) -> Vec<Vec<Option<Glyph>>> {
        let mut lines = vec![vec![None; self.size[0]]; self.size[1]];
        let mut put = |[x, y]: [usize; 2], glyph: &Glyph| {
            let slots = lines.get_mut(y).into_iter().flatten().skip(x);
            for (slot, c) in slots.zip(glyph.text.chars()) {
                *slot = Some(Glyph { text: c.into(), ..glyph.clone() });
            }
        };
        self.window.cells().zip(cells).for_each(|(cell, glyph)| put(self.position_of(cell), glyph));
        for &Barrier { cell, side, kind } in barriers {
            let ([x, y], [across, down]) = (self.position_of(cell), self.lattice.towards(side));
            let mut glyph = barrier(kind, [across, down]);
            let middle = self.stride[0] / 2 - 1;
            let mut right = middle + across * self.stride[0] / 4;
            if across == 0 && !kind.is_one_way {
                (glyph.text, right) = (glyph.text.repeat(self.stride[0] as usize - 1), 0);
            }
            let below = down * self.stride[1] / 4;
            put([(x as i64 + right) as usize, (y as i64 + below) as usize], &glyph);
        }
        lines
    }
}
