//! Where cells lie: their neighbours, their centres as drawn, and the distances between those.

use super::read::Map;
use crate::board::Board;
use crate::grid::{Grow, Lattice, Mask};
use crate::types::{Cell, Result, Side};

impl Map {
    /// The cell across one side of another, over joined edges and whatever either holds. `None`
    /// past an edge, or if no step goes that way.
    pub fn neighbor(&self, cell: impl Into<Cell>, side: Side) -> Option<Cell> {
        let (cell, lattice) = (cell.into(), &self.board.lattice);
        let ahead = lattice.ahead(lattice.grid.index(cell).ok()?, lattice.heading_of(side)?);
        lattice.shifted(cell, lattice.delta(ahead, false)).map(|index| lattice.grid.cell(index))
    }

    /// Every step from a cell on an empty map: its `[dx, dy]`, and the cell that it leads to.
    pub fn steps_from(&self, cell: impl Into<Cell>) -> Vec<([i32; 2], Cell)> {
        let (cell, lattice) = (cell.into(), &self.board.lattice);
        let steps =
            lattice.grid.index(cell).into_iter().flat_map(|_| lattice.neighbors(cell, false));
        steps
            .map(|(direction, to)| (lattice.delta(direction, false).into(), lattice.grid.cell(to)))
            .collect()
    }

    /// A cell's centre as drawn, in the units of [`cell_size`](crate::Rules::cell_size). Hexes that
    /// touch are 1 apart.
    pub fn centre(&self, cell: impl Into<Cell>) -> [f64; 2] {
        let (place, metric) = (self.board.lattice.place(cell.into()), Metric::of(&self.board));
        [0, 1].map(|axis| f64::from(place[axis]) * metric.weights[axis].sqrt() * metric.unit)
    }

    /// The cells at most so many steps from one on an empty map, in reading order. As goals they
    /// mean "get within range".
    ///
    /// ```
    /// let map = runepath::Map::from_costs(9, 9, &[1; 81])?;
    /// assert_eq!(map.around((4, 4), 2)?.len(), 13);
    /// # Ok::<(), runepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Outside`](crate::Error::Outside) or [`Error::OutOfMemory`](crate::Error::OutOfMemory).
    pub fn around(&self, cell: impl Into<Cell>, radius: u32) -> Result<Vec<Cell>> {
        let (cell, lattice) = (cell.into(), &self.board.lattice);
        let (mut seen, mut cells, mut done) = (Mask::sparse(lattice.grid.len())?, vec![cell], 0);
        seen.set(lattice.grid.index(cell)? as usize, true);
        for _ in 0..radius {
            let ring = std::mem::replace(&mut done, cells.len())..cells.len();
            if ring.is_empty() {
                break;
            }
            for nth in ring {
                for (_, next) in lattice.neighbors(cells[nth], false) {
                    if !seen.get(next as usize) {
                        seen.set(next as usize, true);
                        cells.try_push(lattice.grid.cell(next))?;
                    }
                }
            }
        }
        cells.sort_unstable();
        Ok(cells)
    }
}

/// Distances between centres. They are worked out from whole [places](Lattice::place), so that
/// cells which are equally far come out so.
#[derive(Clone, Copy)]
pub(crate) struct Metric<'l> {
    lattice: &'l Lattice,
    /// The square of a unit of place along x and y, in squares of `unit`.
    pub weights: [f64; 2],
    pub unit: f64,
}

impl<'l> Metric<'l> {
    pub fn of(board: &'l Board) -> Self {
        let (lattice, [width, height]) =
            (&board.lattice, board.rules.cell_size.unwrap_or([1.0; 2]));
        // Dividing by a power of two rounds nothing, and keeps the squares in range.
        let unit = f64::from_bits(width.max(height).to_bits() >> 52 << 52);
        let weights = match (lattice.hex, lattice.alternates()) {
            (None, _) => [width, height].map(|length| (length / unit).powi(2)),
            (_, Some(0)) => [0.75, 0.25],
            _ => [0.25, 0.75],
        };
        Self { lattice, weights, unit }
    }

    #[inline]
    pub fn squared(&self, [dx, dy]: [i64; 2]) -> f64 {
        self.weights[0] * (dx as f64).powi(2) + self.weights[1] * (dy as f64).powi(2)
    }

    /// A cell's place. Where rows are rings, it is that of the first time round.
    #[inline]
    pub fn place(&self, cell: Cell) -> [i64; 2] {
        self.round(self.lattice.place(cell).map(i64::from))
    }

    /// The places that a cell has when seen directly and across each joined edge.
    pub fn images(&self, cell: Cell) -> impl Iterator<Item = [i64; 2]> {
        let ([x, y], [across, _], down) = (self.place(cell), self.period(0), self.period(1));
        let turns = |axis: usize| {
            -i64::from(self.lattice.wraps[axis])..=i64::from(self.lattice.wraps[axis])
        };
        let rows = turns(1).map(move |turn| self.round([x + turn * down[0], y + turn * down[1]]));
        rows.flat_map(move |[x, y]| turns(0).map(move |turn| [x + turn * across, y]))
    }

    #[inline]
    fn round(&self, [x, y]: [i64; 2]) -> [i64; 2] {
        [if self.lattice.wraps[0] { x.rem_euclid(self.period(0)[0]) } else { x }, y]
    }

    /// What going once round an axis adds to a place.
    fn period(&self, axis: usize) -> [i64; 2] {
        let (lattice, grid) = (self.lattice, self.lattice.grid);
        let [beyond, origin] =
            [[Cell::new(grid.width, 0), Cell::new(0, grid.height)][axis], Cell::new(0, 0)]
                .map(|cell| lattice.place(cell));
        [0, 1].map(|at| i64::from(beyond[at]) - i64::from(origin[at]))
    }
}
