//! The lattices on which subgoals are known, each as a set of cones.

use crate::types::{Cell, Corners, Hex};

/// A cell's place in a frame where each direction is a fixed offset, with a border of walls.
pub(crate) type Point = [i32; 2];

/// The points that are reached by two neighbouring directions, and those opposite.
///
/// On an empty map, the shortest routes to such a point make just these two moves, in any order.
#[derive(Clone, Copy)]
pub(super) struct Cone {
    /// One direction runs along this axis. It counts as `[1, 0]`: for axis 1, x and y are swapped.
    pub axis: usize,
    /// The other direction.
    pub slant: [i32; 2],
    /// The cones that share the first direction, and the second.
    pub beside: [usize; 2],
}

/// A set of cones, a bit for each.
pub(crate) type Cones = u8;
pub(crate) const ALL_CONES: Cones = 0b1111;

const fn cone(axis: usize, slant: [i32; 2], beside: [usize; 2]) -> Cone {
    Cone { axis, slant, beside }
}

/// How the cells of a map are joined.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Geometry {
    Four,
    Eight(Corners),
    /// Points are axial coordinates, whatever the layout of the cells.
    Hex(Hex),
}

impl Geometry {
    pub(super) fn cones(self) -> &'static [Cone] {
        const FOUR: [Cone; 2] = [cone(0, [0, 1], [1, 1]), cone(0, [0, -1], [0, 0])];
        const HEX: [Cone; 3] =
            [cone(0, [0, 1], [1, 2]), cone(0, [1, -1], [0, 2]), cone(1, [1, -1], [0, 1])];
        const EIGHT: [Cone; 4] = [
            cone(0, [1, 1], [1, 2]),
            cone(0, [1, -1], [0, 3]),
            cone(1, [1, 1], [3, 0]),
            cone(1, [1, -1], [2, 1]),
        ];
        match self {
            Self::Four => &FOUR,
            Self::Hex(_) => &HEX,
            Self::Eight(_) => &EIGHT,
        }
    }

    /// A ground cell is a subgoal of `cone` if it has a wall at the first of these offsets and
    /// ground at the other two, or the same holds of their opposites.
    pub(super) fn subgoal_pattern(self, cone: Cone) -> [[i32; 2]; 3] {
        let [dx, dy] = cone.slant;
        match self {
            Self::Eight(Corners::Never) => [[-1, dy], [0, dy], [-1, 0]],
            Self::Eight(_) => [[0, dy], [1, dy], [1, dy]],
            Self::Four | Self::Hex(_) => [[dx - 1, dy], [dx, dy], [-1, 0]],
        }
    }

    /// How many of the two cells beside a diagonal step must be ground.
    pub(super) fn open_sides(self) -> u8 {
        match self {
            Self::Eight(Corners::Never) => 2,
            Self::Eight(Corners::One) => 1,
            _ => 0,
        }
    }

    /// Whether there are diagonal steps that go down to the right, and up to the right.
    pub(super) fn diagonals(self) -> [bool; 2] {
        [matches!(self, Self::Eight(_)), self != Self::Four]
    }

    /// A shortest route on an empty map, as two legs: a step, and how often it is made, if at all.
    #[inline(always)]
    pub fn legs(self, from: Point, to: Point) -> [([i32; 2], u32); 2] {
        let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
        let (across, down) = (dx.unsigned_abs(), dy.unsigned_abs());
        let (east, south) = (dx.signum(), dy.signum());
        if self.diagonals()[usize::from(dx ^ dy < 0)] {
            let straight = if across > down { [east, 0] } else { [0, south] };
            [([east, south], across.min(down)), (straight, across.abs_diff(down))]
        } else {
            [([0, south], down), ([east, 0], across)]
        }
    }

    #[inline(always)]
    pub fn steps_between(self, from: Point, to: Point) -> usize {
        let [(_, first), (_, second)] = self.legs(from, to);
        (first + second) as usize
    }

    /// Where the first of those legs ends.
    pub fn bend(self, from: Point, to: Point) -> Point {
        let [(step, count), _] = self.legs(from, to);
        [0, 1].map(|axis| from[axis] + step[axis] * count as i32)
    }
}

/// Turns cells into points and back.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    /// Whether the map's columns are the frame's rows, as where columns of hexes are staggered.
    pub(super) is_turned: bool,
    /// Row `y` is moved left by half of `y * stagger[0] + stagger[1]`.
    stagger: [i32; 2],
    /// The room that this takes.
    margin: i32,
    /// With the border.
    pub size: [usize; 2],
}

impl Frame {
    /// `None` for a map so long and thin that its frame would be nearly all padding.
    pub fn new(geometry: Geometry, [width, height]: [u32; 2]) -> Option<Self> {
        let (is_turned, stagger) = match geometry {
            Geometry::Hex(Hex::OddR) => (false, [1, 0]),
            Geometry::Hex(Hex::EvenR) => (false, [1, 1]),
            Geometry::Hex(Hex::OddQ) => (true, [1, 0]),
            Geometry::Hex(Hex::EvenQ) => (true, [1, 1]),
            _ => (false, [0, 0]),
        };
        let [columns, rows] =
            if is_turned { [height, width] } else { [width, height] }.map(u64::from);
        let margin = rows / 2 * stagger[0] as u64;
        let size = [columns + margin + 2, rows + 2];
        let area = size[0].next_multiple_of(64).checked_mul(size[1].next_multiple_of(64))?;
        let most = (8 * columns * rows + (1 << 20)).min(isize::MAX as u64 / 2);
        (area <= most && size[0].max(size[1]) < 1 << 24).then(|| Self {
            is_turned,
            stagger,
            margin: margin as i32,
            size: size.map(|side| side as usize),
        })
    }

    /// Whether points are other than cells with a border.
    #[inline(always)]
    pub fn is_staggered(&self) -> bool {
        self.stagger[0] != 0
    }

    /// The x of the first point of a row of cells.
    #[inline(always)]
    pub(super) fn row_start(&self, row: i32) -> i32 {
        1 + self.margin - ((row * self.stagger[0] + self.stagger[1]) >> 1)
    }

    #[inline(always)]
    pub fn point(&self, cell: Cell) -> Point {
        let [column, row] = if self.is_turned { [cell.y, cell.x] } else { [cell.x, cell.y] };
        [column as i32 + self.row_start(row as i32), row as i32 + 1]
    }

    #[inline(always)]
    pub fn cell(&self, [x, y]: Point) -> Cell {
        let (column, row) = ((x - self.row_start(y - 1)) as u32, (y - 1) as u32);
        if self.is_turned { Cell::new(row, column) } else { Cell::new(column, row) }
    }
}
