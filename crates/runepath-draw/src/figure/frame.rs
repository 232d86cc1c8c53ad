//! Where cells lie in the board's figure.

use runepath::{Cell, Map, Side};
use tiny_skia::Point;

use super::shape::{Font, point, scaled};
use crate::grid::Window;
use crate::lattice::{Lattice, Tiling};
use crate::paint;

/// The side, in pixels, that a bitmap board aims for.
const BITMAP_SIDE: u32 = 1024;
/// A sliver of a board is stretched to this many pixels.
const THINNEST: f32 = 10.0;
pub(super) const RULER: Font = Font::regular(11.0, paint::MUTED);
/// Room around the cells for the pins that stand on the edge.
pub(super) const RIM: f32 = 14.0;

/// The corners of a hex with a corner at the top, in pitches from its centre.
const POINTY: [(f32, f32); 6] = [
    (0.0, -2.0 / 3.0),
    (0.5, -1.0 / 3.0),
    (0.5, 1.0 / 3.0),
    (0.0, 2.0 / 3.0),
    (-0.5, 1.0 / 3.0),
    (-0.5, -1.0 / 3.0),
];
const SQUARE: [(f32, f32); 4] = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];

#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub window: Window,
    pub lattice: Lattice,
    /// The pixels between columns, and between rows.
    pub pitch: Point,
    /// The top left corner of the area that the cells cover.
    pub corner: Point,
    pub extent: Point,
    /// The centre of the window's first cell.
    origin: Point,
}

impl Frame {
    pub fn new(map: &Map, window: Window) -> Self {
        let lattice = Lattice::of(map);
        let [pitch, zero] = [point(lattice.pitch[0], lattice.pitch[1]), Point::zero()];
        let unit = Self { window, lattice, pitch, corner: zero, extent: zero, origin: zero };
        let [_, Point { x: width, y: height }] = unit.bounds();
        let size = if window.has_signs() {
            let roomiest = (400.0 / width.max(height)).clamp(36.0, 60.0);
            (1000.0 / width).min(720.0 / height).clamp(5.0, roomiest).floor()
        } else {
            let block = file_block(window) as f32;
            let pixels = BITMAP_SIDE as f32 / (width.max(height) / block).ceil();
            (if pixels < 1.0 { pixels } else { pixels.round() }) / block
        };
        let pitch =
            point(pitch.x * size.max(THINNEST / width), pitch.y * size.max(THINNEST / height));
        let [least, extent] = Self { pitch, ..unit }.bounds();
        let row_labels = RULER.width(&(window.top + window.height).to_string());
        let corner = point((row_labels + RIM).ceil(), RULER.size + RIM);
        Self { pitch, corner, extent, origin: corner - least, ..unit }
    }

    /// The top left corner of the least box that holds the cells, and its size.
    fn bounds(self) -> [Point; 2] {
        let [first, last] = [self.window.first(), self.window.last()];
        // Where rows or columns alternate, the second may stick out further than the first.
        let outer = |first: u32, last: u32| {
            [first, (first + 1).min(last), last.saturating_sub(1).max(first), last]
        };
        let cells = outer(first.x, last.x).map(|x| outer(first.y, last.y).map(|y| Cell { x, y }));
        let points = cells.as_flattened().iter().flat_map(|&cell| self.outline(self.centre(cell)));
        let (mut least, mut most) = (point(f32::MAX, f32::MAX), point(f32::MIN, f32::MIN));
        for Point { x, y } in points {
            least = point(least.x.min(x), least.y.min(y));
            most = point(most.x.max(x), most.y.max(y));
        }
        [least, most - least]
    }

    pub fn is_bitmap(self) -> bool {
        !self.window.has_signs()
    }

    pub fn is_hex(self) -> bool {
        self.lattice.tiling != Tiling::Squares
    }

    /// The width of a cell in pixels, where it is narrowest.
    pub fn size(self) -> f32 {
        let Point { x, y } = self.pitch;
        if self.is_hex() { x.max(y) } else { x.min(y) }
    }

    /// A distance on the lattice, in pixels.
    pub fn pixels(self, [x, y]: [i64; 2]) -> Point {
        point(x as f32 * self.pitch.x / 2.0, y as f32 * self.pitch.y / 2.0)
    }

    pub fn centre(self, cell: Cell) -> Point {
        let [first, here] =
            [self.window.first(), cell].map(|cell| self.lattice.place(cell, [0, 0]));
        self.origin + self.pixels([here[0] - first[0], here[1] - first[1]])
    }

    /// The cell of the window at a point, taking hexes for bricks.
    pub fn cell_at(self, at: Point) -> Option<Cell> {
        let along = |cell: Cell| {
            let from_centre = at - self.centre(cell);
            let steps = [from_centre.x / self.pitch.x, from_centre.y / self.pitch.y];
            let [x, y] = steps.map(|steps| (steps + 0.5).floor() as i32);
            Cell { x: cell.x.saturating_add_signed(x), y: cell.y.saturating_add_signed(y) }
        };
        // The first guess has the right row or column, so the second allows for its shift.
        let cell = along(along(self.window.first()));
        let miss = at - self.centre(cell);
        let is_inside = miss.x.abs() <= self.pitch.x / 2.0 && miss.y.abs() <= self.pitch.y / 2.0;
        (is_inside && self.window.contains(cell)).then_some(cell)
    }

    /// The corners of the cell around `centre`.
    pub fn outline(self, centre: Point) -> impl Iterator<Item = Point> + Clone {
        let corners = if self.is_hex() { &POINTY[..] } else { &SQUARE };
        corners.iter().map(move |&(a, b)| {
            let (x, y) = if self.lattice.tiling == Tiling::Flat { (b, a) } else { (a, b) };
            centre + point(x * self.pitch.x, y * self.pitch.y)
        })
    }

    /// From a cell's centre to its neighbour's.
    pub fn towards(self, side: Side) -> Point {
        self.pixels(self.lattice.towards(side))
    }

    /// The ends of one side of a cell.
    pub fn edge(self, cell: Cell, side: Side) -> [Point; 2] {
        let out = self.towards(side);
        let length = match side {
            _ if self.is_hex() => self.size() / 3f32.sqrt(),
            Side::N | Side::S => self.pitch.x,
            _ => self.pitch.y,
        };
        let middle = self.centre(cell) + scaled(out, 0.5);
        let half = scaled(point(-out.y, out.x), length / 2.0 / out.length());
        [middle - half, middle + half]
    }
}

/// The side of the block of cells that becomes one pixel of a picture file.
pub(crate) fn file_block(window: Window) -> u32 {
    window.longer_side().div_ceil(BITMAP_SIDE)
}
