//! Where cells lie in the board's figure.

use runepath::Cell;
use tiny_skia::Point;

use super::shape::{Font, point};
use crate::grid::Window;
use crate::paint;

/// Boards with a longer side are one bitmap; the rest are shapes, cell by cell.
const MOST_SHAPED: u32 = 200;
/// The side, in pixels, that a bitmap board aims for.
const BITMAP_SIDE: u32 = 1024;
/// A sliver of a board is stretched to this many pixels.
const THINNEST: f32 = 10.0;
pub(super) const RULER: Font = Font::regular(11.0, paint::MUTED);
/// Room around the cells for the pins that stand on the edge.
pub(super) const RIM: f32 = 14.0;

/// A cell's centre is `origin`, plus `across` for each column and `down` for each row of the window
/// before it, plus the shifts of an odd row or column.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub window: Window,
    /// The top left corner of the area that the cells cover.
    pub corner: Point,
    pub extent: Point,
    pub origin: Point,
    pub across: Point,
    pub down: Point,
    pub odd_row: Point,
    pub odd_column: Point,
}

impl Frame {
    pub fn new(window: Window) -> Self {
        let (width, height) = (window.width as f32, window.height as f32);
        let size = if window.longer_side() <= MOST_SHAPED {
            let roomiest = (400.0 / width.max(height)).clamp(36.0, 60.0);
            (1000.0 / width).min(720.0 / height).clamp(5.0, roomiest).floor()
        } else {
            let block = file_block(window);
            (BITMAP_SIDE as f32 / window.longer_side().div_ceil(block) as f32).round()
                / block as f32
        };
        let row_labels = RULER.width(&(window.top + window.height).to_string());
        let corner = point((row_labels + RIM).ceil(), RULER.size + RIM);
        let cell = point(size.max(THINNEST / width), size.max(THINNEST / height));
        Self {
            window,
            corner,
            extent: point(width * cell.x, height * cell.y),
            origin: corner + point(cell.x / 2.0, cell.y / 2.0),
            across: point(cell.x, 0.0),
            down: point(0.0, cell.y),
            odd_row: Point::zero(),
            odd_column: Point::zero(),
        }
    }

    pub fn is_bitmap(self) -> bool {
        self.window.longer_side() > MOST_SHAPED
    }

    /// The side of a cell in pixels.
    pub fn size(self) -> f32 {
        self.across.x.min(self.down.y)
    }

    pub fn centre(self, cell: Cell) -> Point {
        let x = cell.x as f32 - self.window.left as f32;
        let y = cell.y as f32 - self.window.top as f32;
        self.origin + point(x * self.across.x, y * self.down.y)
    }

    /// A cell's corners, from its centre.
    pub fn corners(self) -> Vec<Point> {
        let (x, y) = (self.across.x / 2.0, self.down.y / 2.0);
        vec![point(-x, -y), point(x, -y), point(x, y), point(-x, y)]
    }
}

/// The side of the block of cells that becomes one pixel of a picture file.
pub(crate) fn file_block(window: Window) -> u32 {
    window.longer_side().div_ceil(BITMAP_SIDE)
}
