//! The part of a map that is drawn, cut into blocks of cells that each become one pixel or character.

use runepath::{Cell, Map};

use crate::paint::Rgb;

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub left: u32,
    pub top: u32,
    pub width: u32,
    pub height: u32,
}

impl Window {
    pub fn whole(map: &Map) -> Self {
        Self { left: 0, top: 0, width: map.width(), height: map.height() }
    }

    /// The least window that holds `cells` and their neighbours on `map`.
    pub fn around(cells: impl Iterator<Item = Cell>, map: &Map) -> Option<Self> {
        let [left, top, right, bottom] = cells
            .map(|Cell { x, y }| [x, y, x, y])
            .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])?;
        let (left, top) = (left.saturating_sub(1), top.saturating_sub(1));
        let (width, height) =
            ((right + 2).min(map.width()) - left, (bottom + 2).min(map.height()) - top);
        Some(Self { left, top, width, height })
    }

    pub fn longer_side(self) -> u32 {
        self.width.max(self.height)
    }

    /// Whether its cells are few enough to be drawn one by one, each with its signs.
    pub fn has_signs(self) -> bool {
        self.longer_side() <= 200
    }

    pub fn contains(self, cell: Cell) -> bool {
        cell.x.wrapping_sub(self.left) < self.width && cell.y.wrapping_sub(self.top) < self.height
    }

    pub fn first(self) -> Cell {
        Cell { x: self.left, y: self.top }
    }

    pub fn last(self) -> Cell {
        Cell { x: self.left + self.width - 1, y: self.top + self.height - 1 }
    }

    /// The cells, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (self.top..self.top + self.height)
            .flat_map(move |y| (self.left..self.left + self.width).map(move |x| Cell { x, y }))
    }
}

/// A window cut into blocks of `across` by `down` cells; those on the far edges may be smaller.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    pub window: Window,
    pub across: u32,
    pub down: u32,
}

impl Grid {
    pub fn new(window: Window, across: u32, down: u32) -> Self {
        Self { window, across: across.min(window.width), down: down.min(window.height) }
    }

    pub fn is_scaled(self) -> bool {
        self.across > 1 || self.down > 1
    }

    pub fn columns(self) -> u32 {
        self.window.width.div_ceil(self.across)
    }

    pub fn rows(self) -> u32 {
        self.window.height.div_ceil(self.down)
    }

    /// The place in [`Self::blocks`] of the block that holds `cell`.
    pub fn index(self, cell: Cell) -> Option<usize> {
        self.window.contains(cell).then(|| {
            let column = (cell.x - self.window.left) / self.across;
            let row = (cell.y - self.window.top) / self.down;
            (row * self.columns() + column) as usize
        })
    }

    /// The blocks, row by row.
    pub fn blocks(self) -> impl Iterator<Item = Window> {
        let Window { left, top, width, height } = self.window;
        (0..height).step_by(self.down as usize).flat_map(move |y| {
            (0..width).step_by(self.across as usize).map(move |x| Window {
                left: left + x,
                top: top + y,
                width: self.across.min(width - x),
                height: self.down.min(height - y),
            })
        })
    }
}

/// The mean of `paint` over a block.
pub(crate) fn blend(block: Window, paint: impl Fn(Cell) -> Rgb) -> Rgb {
    let count = u64::from(block.width * block.height);
    if count == 1 {
        return paint(block.first());
    }
    let sums = block.cells().map(paint).fold([0u64; 3], |sums, Rgb(channels)| {
        std::array::from_fn(|channel| sums[channel] + u64::from(channels[channel]))
    });
    Rgb(sums.map(|sum| (sum / count) as u8))
}

/// How far a move goes in x and in y.
pub(crate) fn offset(from: Cell, to: Cell) -> (i32, i32) {
    (to.x.wrapping_sub(from.x).cast_signed(), to.y.wrapping_sub(from.y).cast_signed())
}
