//! How the sweep cuts a map into patches. Neighbours share the cells along their common side, so
//! that every step lies within some patch.

use crate::grid::simd::prefetch;
use crate::grid::{Direction, Grid};
use crate::types::Cell;

#[derive(Clone, Copy)]
pub(super) struct PatchGrid {
    grid: Grid,
    /// From the corner of one patch to that of the next.
    stride: u32,
    /// The patches are the cells of this grid.
    pub patches: Grid,
}

impl PatchGrid {
    /// Patches of `side` cells each way.
    pub fn new(grid: Grid, side: usize) -> Self {
        let stride = side as u32 - 1;
        let [width, height] =
            [grid.width, grid.height].map(|len| (len - 1).div_ceil(stride).max(1));
        Self { grid, stride, patches: Grid { width, height } }
    }

    /// The one, two or four patches that hold a cell.
    pub fn holding(self, cell: u32) -> impl Iterator<Item = u32> {
        let (Cell { x, y }, Grid { width, height }) = (self.grid.cell(cell), self.patches);
        let along = move |at: u32, count: u32| {
            at.saturating_sub(1) / self.stride..=(at / self.stride).min(count - 1)
        };
        along(y, height).flat_map(move |y| along(x, width).map(move |x| y * width + x))
    }

    #[inline]
    pub fn area(self, patch: u32) -> Area {
        let patch = self.patches.cell(patch);
        let corner = Cell::new(patch.x * self.stride, patch.y * self.stride);
        let len = |from: u32, end: u32| (end - from).min(self.stride + 1) as usize;
        Area {
            patch,
            corner,
            width: len(corner.x, self.grid.width),
            height: len(corner.y, self.grid.height),
            pitch: self.grid.width as usize,
        }
    }

    #[inline]
    pub fn neighbor(self, area: Area, direction: Direction) -> Option<u32> {
        self.patches.shifted(area.patch, direction.delta())
    }
}

/// The cells of a patch that lie on the map.
#[derive(Clone, Copy)]
pub(super) struct Area {
    patch: Cell,
    /// The top left cell.
    pub corner: Cell,
    pub width: usize,
    pub height: usize,
    pitch: usize,
}

impl Area {
    /// The index of the first cell of a row.
    #[inline(always)]
    pub fn row(self, y: usize) -> usize {
        (self.corner.y as usize + y) * self.pitch + self.corner.x as usize
    }

    /// Asks for these cells of a layer, unless that is empty.
    #[inline(always)]
    pub fn prefetch<T>(self, layer: &[T]) {
        for y in 0..if layer.is_empty() { 0 } else { self.height } {
            let start = layer.as_ptr().wrapping_add(self.row(y));
            prefetch(start);
            prefetch(start.wrapping_add(self.width - 1));
            if size_of::<T>() * self.width > 64 {
                prefetch(start.wrapping_add(self.width / 2));
            }
        }
    }

    /// The bottom right cell.
    #[inline]
    pub fn far_corner(self) -> Cell {
        Cell::new(self.corner.x + self.width as u32 - 1, self.corner.y + self.height as u32 - 1)
    }
}
