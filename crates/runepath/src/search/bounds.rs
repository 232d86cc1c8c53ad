//! How far a cell is from the least rectangle that holds some others.

use crate::grid::Lattice;
use crate::types::{Cell, Hex};

/// In the units of [`Lattice::place`].
#[derive(Clone, Copy)]
pub(crate) struct Bounds<'l> {
    lattice: &'l Lattice,
    /// Whether places are just coordinates, with no edges joined.
    is_plain: bool,
    /// Whether hexes count as such. Joined edges shear the places of axial ones.
    has_hexes: bool,
    least: [u32; 2],
    most: [u32; 2],
}

impl<'l> Bounds<'l> {
    pub fn of(lattice: &'l Lattice, cells: &[u32]) -> Self {
        let wraps = lattice.wraps != [false; 2];
        let has_hexes = lattice.hex.is_some_and(|hex| hex != Hex::Axial || !wraps);
        let (is_plain, least, most) = (!wraps && !has_hexes, [u32::MAX; 2], [0; 2]);
        let mut bounds = Self { lattice, is_plain, has_hexes, least, most };
        for &cell in cells {
            let place = bounds.place(lattice.grid.cell(cell));
            bounds.least = [0, 1].map(|axis| bounds.least[axis].min(place[axis]));
            bounds.most = [0, 1].map(|axis| bounds.most[axis].max(place[axis]));
        }
        bounds
    }

    #[inline(always)]
    fn place(&self, cell: Cell) -> [u32; 2] {
        if self.has_hexes { self.lattice.place(cell) } else { [cell.x, cell.y] }
    }

    /// The axis whose unit is half a hex.
    #[inline(always)]
    fn halved_axis(&self) -> Option<usize> {
        self.has_hexes.then(|| usize::from(self.lattice.alternates() == Some(0)))
    }

    /// How far a cell is along x and y.
    #[inline(always)]
    pub fn gaps(&self, cell: u32) -> [u32; 2] {
        let cell = self.lattice.grid.cell(cell);
        match self.is_plain {
            true => [0, 1].map(|axis| {
                let at = [cell.x, cell.y][axis];
                at.max(self.least[axis]) - at.min(self.most[axis])
            }),
            false => self.gaps_between(self.place(cell), self.place(cell)),
        }
    }

    /// No cell of the rectangle with these corners is nearer.
    #[inline]
    pub fn gaps_from(&self, top_left: Cell, bottom_right: Cell) -> [u32; 2] {
        let (mut least, mut most) = (self.place(top_left), self.place(bottom_right));
        if let Some(axis) = self.halved_axis() {
            (least[axis], most[axis]) = (least[axis] & !1, most[axis] | 1);
        }
        self.gaps_between(least, most)
    }

    #[inline(always)]
    fn gaps_between(&self, least: [u32; 2], most: [u32; 2]) -> [u32; 2] {
        let (grid, wraps) = (self.lattice.grid, self.lattice.wraps);
        [0, 1].map(|axis| {
            let direct =
                least[axis].max(self.least[axis]).saturating_sub(most[axis].min(self.most[axis]));
            let period =
                [grid.width, grid.height][axis] << u32::from(self.halved_axis() == Some(axis));
            let spanned =
                most[axis].max(self.most[axis]).saturating_sub(least[axis].min(self.least[axis]));
            if wraps[axis] { direct.min(period.saturating_sub(spanned)) } else { direct }
        })
    }

    /// The fewest moves that can close these gaps.
    #[inline(always)]
    pub fn moves(&self, gaps: [u32; 2]) -> u32 {
        if let Some(axis) = self.halved_axis() {
            let (halves, lines) = (gaps[axis], gaps[1 - axis]);
            return lines + halves.saturating_sub(lines) / 2;
        }
        let ([dx, dy], [x, y, both]) = (gaps, self.lattice.reach);
        match self.lattice.leaps {
            true => dx.div_ceil(x.max(1)).max(dy.div_ceil(y.max(1))).max((dx + dy).div_ceil(both)),
            false => {
                if both == 1 {
                    dx + dy
                } else {
                    dx.max(dy)
                }
            }
        }
    }

    /// A rough distance: along x and then along y.
    #[inline(always)]
    pub fn manhattan(&self, cell: u32) -> u32 {
        let [dx, dy] = self.gaps(cell);
        dx + dy
    }
}
