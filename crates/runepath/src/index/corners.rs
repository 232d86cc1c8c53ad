//! The corners of the walls, and which of them can be seen from a cell.
//!
//! A shortest route is a taut string: it bends only round the convex corners of walls. Between
//! two bends it is as short as it would be on an empty map. So the ground cells that touch a corner,
//! each joined to those that it reaches with no other in between, keep every distance. This is the
//! simple subgoal graph of Uras, Koenig and Hernández (ICAPS 2013).

use crate::board::Board;
use crate::grid::{Mask, insert_words, ones};
use crate::types::{Cell, Result};

/// A cell's `[x, y]` on the map with a border of walls round it.
pub(super) type Point = [i32; 2];

pub(super) fn point(cell: Cell) -> Point {
    [cell.x as i32 + 1, cell.y as i32 + 1]
}

/// How far it is from `at` to the next set bit, going up if `sign` is positive, else down; or any
/// number past `range`, if none is that near.
#[inline(always)]
fn gap(bits: &Mask, at: usize, sign: i32, range: i32) -> i32 {
    let mut gap = 1;
    loop {
        let next = at as isize + (sign * gap) as isize;
        let clear = if sign > 0 {
            bits.window(next).trailing_zeros()
        } else {
            bits.window(next - 63).leading_zeros()
        };
        gap += clear as i32;
        if clear < 64 || gap > range {
            return gap;
        }
    }
}

/// The ground of a map and its corner cells, which are numbered in reading order.
pub(super) struct Corners {
    width: usize,
    height: usize,
    ground: Mask,
    is_corner: Mask,
    /// How many corners come before each word of `is_corner`.
    corners_before: Vec<u32>,
    /// The corners and walls that end a look along a row, and (transposed) along a column.
    stops: [Mask; 2],
}

impl Corners {
    /// Finds the corners of a map, 64 cells at a time.
    pub(super) fn new(map: &Board) -> Result<Self> {
        let (columns, rows) = (map.grid.width as usize, map.grid.height as usize);
        let (width, height) = (columns + 2, rows + 2);
        let runs = || (1..=rows).flat_map(|y| (1..=columns).step_by(64).map(move |x| (x, y)));
        let in_row = |x| u64::MAX >> 64usize.saturating_sub(columns + 1 - x);
        let plane = || Mask::new(width * height);

        let mut ground = plane()?;
        for (x, y) in runs() {
            let cell = ((y - 1) * columns + x - 1) as isize;
            let blocked = map.walls.window(cell) | map.blanks.window(cell);
            insert_words(&mut ground, y * width + x, &[!blocked & in_row(x)]);
        }

        let (mut is_corner, mut column_stops) = (plane()?, plane()?);
        for (x, y) in runs() {
            let run = |x: usize, y: usize| ground.window((y * width + x) as isize);
            let (here, mut corners) = (run(x, y) & in_row(x), 0);
            for other_y in [y - 1, y + 1] {
                let [west, east] = [x - 1, x + 1].map(|x| run(x, y) & !run(x, other_y));
                corners |= here & run(x, other_y) & (west | east);
                // A look along a column ends at the first wall, so the rest need no mark.
                for bit in ones(here & !run(x, other_y)) {
                    column_stops.set((x + bit) * height + other_y, true);
                }
            }
            insert_words(&mut is_corner, y * width + x, &[corners]);
            ones(corners).for_each(|bit| column_stops.set((x + bit) * height + y, true));
        }

        let mut row_stops = ground.clone();
        row_stops.invert();
        row_stops.union(&is_corner);
        let counts = is_corner.words().iter().map(|word| word.count_ones());
        let corners_before =
            counts.scan(0, |sum, count| Some(std::mem::replace(sum, *sum + count))).collect();
        Ok(Self {
            width,
            height,
            ground,
            is_corner,
            corners_before,
            stops: [row_stops, column_stops],
        })
    }

    pub(super) fn count(&self) -> usize {
        self.is_corner.count()
    }

    /// Where each corner is, in the order of their numbers.
    pub(super) fn points(&self) -> impl Iterator<Item = Point> {
        self.is_corner.ones().map(|at| [(at % self.width) as i32, (at / self.width) as i32])
    }

    fn index(&self, [x, y]: Point) -> usize {
        y as usize * self.width + x as usize
    }

    pub(super) fn is_ground(&self, point: Point) -> bool {
        self.ground.get(self.index(point))
    }

    /// The number of the corner at `point`, if there is one.
    pub(super) fn number(&self, point: Point) -> Option<u32> {
        let at = self.index(point);
        self.is_corner.get(at).then(|| {
            let earlier = self.is_corner.word(at / 64) & !(!0 << (at % 64));
            self.corners_before[at / 64] + earlier.count_ones()
        })
    }

    /// Whether one move, straight or diagonal, is legal.
    fn can_move(&self, [x, y]: Point, [dx, dy]: [i32; 2]) -> bool {
        self.is_ground([x + dx, y]) & self.is_ground([x, y + dy]) & self.is_ground([x + dx, y + dy])
    }

    /// Whether the route that makes all its diagonal moves first is free of walls.
    pub(super) fn is_clear_between(&self, mut from: Point, to: Point) -> bool {
        while from != to {
            let step = [0, 1].map(|axis| (to[axis] - from[axis]).signum());
            if !self.can_move(from, step) {
                return false;
            }
            from = [from[0] + step[0], from[1] + step[1]];
        }
        true
    }

    /// Looks along `axis`, reports a corner at most `range` cells away, and returns how many plain
    /// ground cells within that range come before the first wall or corner.
    #[inline(always)]
    fn look(
        &self,
        from: Point,
        axis: usize,
        sign: i32,
        range: i32,
        seen: &mut impl FnMut(u32, Point),
    ) -> i32 {
        let transposed = from[0] as usize * self.height + from[1] as usize;
        let gap = gap(&self.stops[axis], [self.index(from), transposed][axis], sign, range);
        if gap > range {
            return range;
        }
        let mut stop = from;
        stop[axis] += sign * gap;
        if let Some(corner) = self.number(stop) {
            seen(corner, stop);
        }
        gap - 1
    }

    /// Reports the corners in direct sight of `from` that come later in reading order if `dy` is 1,
    /// or earlier if it is -1. Returns about how many words it looked through.
    pub(super) fn in_sight(&self, from: Point, dy: i32, mut seen: impl FnMut(u32, Point)) -> u64 {
        let ahead = self.look(from, 0, dy, i32::MAX, &mut seen);
        let behind = self.look(from, 0, -dy, i32::MAX, &mut |_, _| ());
        let column = self.look(from, 1, dy, i32::MAX, &mut seen);
        let mut words = 3;
        for (dx, row) in [(dy, ahead), (-dy, behind)] {
            // What lies past the end of one look is hidden from all later ones, or is
            // reached as cheaply by way of the corner that ended it.
            let (mut at, mut across, mut down) = (from, row, column);
            while self.can_move(at, [dx, dy]) {
                at = [at[0] + dx, at[1] + dy];
                words += 2 + (across + down) as u64 / 64;
                if let Some(corner) = self.number(at) {
                    seen(corner, at);
                    break;
                }
                across = self.look(at, 0, dx, across, &mut seen);
                down = self.look(at, 1, dy, down, &mut seen);
            }
        }
        words
    }
}
