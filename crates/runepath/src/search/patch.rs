//! One patch of the [sweep](super::sweep): loading it, relaxing it, and storing what fell.

use fearless_simd::{Select, Simd, SimdMask};

use super::Labels;
use super::lanes::Row;
use crate::key::{Key, UNREACHED};
use crate::{Cell, Map};

/// The side of the largest patch.
const MOST: usize = 16;

/// The cells of a patch that lie on the map.
#[derive(Clone, Copy)]
pub(super) struct Area {
    /// The index of the top left cell.
    pub first: usize,
    pub width: usize,
    pub height: usize,
    /// Whether the map goes on to the east, south, west and north.
    pub rims: [bool; 4],
}

impl Area {
    #[inline(always)]
    pub fn new(map: &Map, Cell { x, y }: Cell, side: u32) -> Self {
        let (width, height) = (map.width() - x, map.height() - y);
        let (first, rims) =
            ((y * map.width() + x) as usize, [width > side, height > side, x > 0, y > 0]);
        Self { first, width: width.min(side) as usize, height: height.min(side) as usize, rims }
    }

    /// East, south, west and north.
    #[inline(always)]
    pub fn sides(self, map: &Map) -> [Side; 4] {
        let (Self { first, width, height, .. }, pitch) = (self, map.width() as usize);
        let column = |first, outward| Side { first, stride: pitch, len: height, outward };
        let row = |first, outward| Side { first, stride: 1, len: width, outward };
        [
            column(first + width - 1, 1),
            row(first + (height - 1) * pitch, pitch),
            column(first, 1usize.wrapping_neg()),
            row(first, pitch.wrapping_neg()),
        ]
    }
}

/// The cells along one side of an area.
#[derive(Clone, Copy)]
pub(super) struct Side {
    first: usize,
    stride: usize,
    pub len: usize,
    /// What a step out across it adds to a cell, in wrapping arithmetic.
    pub outward: usize,
}

impl Side {
    #[inline(always)]
    pub fn cell(self, at: usize) -> usize {
        self.first + at * self.stride
    }
}

/// A bit for each cell of a patch whose label fell.
#[derive(Default)]
pub(super) struct Fallen {
    pub rows: [u16; MOST],
    /// Again, along the east, south, west and north sides.
    pub sides: [u64; 4],
}

pub(super) struct Patch<S: Simd, R: Row<S>> {
    simd: S,
    /// With a rim. A row's neighbours to the west and east are the same row, loaded one lane off.
    labels: [[R::Element; MOST + 2]; MOST + 2],
    loaded: [R; MOST],
    costs: [R; MOST],
}

impl<S: Simd, R: Row<S>> Patch<S, R> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let shut = [R::splat(simd, R::SHUT); MOST];
        Self { simd, labels: [[R::SHUT; _]; _], loaded: shut, costs: shut }
    }

    /// Lowers the labels of an area as far as its rim allows.
    #[inline(always)]
    pub fn relax(&mut self, map: &Map, labels: &mut Labels, area: Area, base: Key) -> Fallen {
        self.load(map, labels, area, base);
        loop {
            self.sweep::<true>();
            if !self.sweep::<false>() {
                return self.store(map, labels, area, base);
            }
        }
    }

    #[inline(always)]
    fn load(&mut self, map: &Map, labels: &Labels, area: Area, base: Key) {
        let (simd, pitch, inverted) = (self.simd, map.width() as usize, labels.inverted());
        let Area { first, width, height, rims } = area;
        let shut = R::splat(simd, R::SHUT);
        // A row that is cut short runs on into other cells, or into spare labels at the end.
        // Their costs are shut, and they are not stored, but they must not spread.
        let beyond = R::Mask::from_bitmask(simd, u64::MAX << width);
        for y in 0..R::LEN + 2 {
            let exists = if y == 0 { rims[3] } else { y <= height || (y == R::LEN + 1 && rims[1]) };
            let start = (first + y * pitch).wrapping_sub(pitch);
            let row = if exists {
                beyond.select(shut, R::load(simd, &inverted[start..][..R::LEN], base))
            } else {
                shut
            };
            row.store_slice(&mut self.labels[y][1..=R::LEN]);
            if y == 0 || y > R::LEN {
                continue;
            }
            let rim =
                |side: usize, at| if exists && rims[side] { labels.get(at) } else { UNREACHED };
            self.labels[y][0] = R::lane(rim(2, start.wrapping_sub(1)), base);
            self.labels[y][R::LEN + 1] = R::lane(rim(0, start + width), base);
            (self.loaded[y - 1], self.costs[y - 1]) = (row, shut);
            if exists {
                let closed = !map.ground_window(start as isize) | forced_links(map, start, width);
                let closed = R::Mask::from_bitmask(simd, closed | u64::MAX << width);
                self.costs[y - 1] =
                    closed.select(shut, R::costs(simd, &map.costs.layer, start, width));
            }
        }
    }

    /// Relaxes each row in turn from all four sides. Says whether any label fell.
    #[inline(always)]
    fn sweep<const DOWN: bool>(&mut self) -> bool {
        let mut behind = self.row(if DOWN { 0 } else { R::LEN + 1 }, 1);
        let mut steady = R::Mask::splat(self.simd, true);
        for step in 0..R::LEN {
            let y = if DOWN { step + 1 } else { R::LEN - step };
            let (old, ahead) = (self.row(y, 1), self.row(if DOWN { y + 1 } else { y - 1 }, 1));
            let around = self.row(y, 0).min(self.row(y, 2)).min(ahead);
            behind = around.min(behind).plus(self.costs[y - 1]).min(old);
            steady &= behind.simd_eq(old);
            behind.store_slice(&mut self.labels[y][1..=R::LEN]);
        }
        steady.any_false()
    }

    #[inline(always)]
    fn store(&self, map: &Map, labels: &mut Labels, area: Area, base: Key) -> Fallen {
        let mut fallen = Fallen::default();
        for y in 0..area.height.min(R::LEN) {
            let row = self.row(y + 1, 1);
            let fell = (!row.simd_eq(self.loaded[y])).to_bitmask();
            if fell == 0 {
                continue;
            }
            let stored = labels.inverted_range(area.first + y * map.width() as usize, area.width);
            if area.width == R::LEN {
                row.store(stored, base);
            } else {
                let mut whole = [0; MOST];
                whole[..area.width].copy_from_slice(stored);
                row.store(&mut whole[..R::LEN], base);
                stored.copy_from_slice(&whole[..area.width]);
            }
            fallen.rows[y] = fell as u16;
            fallen.sides[0] |= (fell >> (R::LEN - 1)) << y;
            fallen.sides[1] |= if y == R::LEN - 1 { fell } else { 0 };
            fallen.sides[2] |= (fell & 1) << y;
            fallen.sides[3] |= if y == 0 { fell } else { 0 };
        }
        fallen
    }

    #[inline(always)]
    fn row(&self, y: usize, from: usize) -> R {
        R::from_slice(self.simd, &self.labels[y][from..from + R::LEN])
    }
}

/// The cells of a row that a step does not end on, since a forced link carries the walker off.
#[inline(always)]
fn forced_links(map: &Map, start: usize, width: usize) -> u64 {
    let near = if map.links.any() { map.links.near.window(start as isize) } else { 0 };
    let is_forced = |x: &usize| map.forced_link((start + x) as u32).is_some();
    crate::store::ones(near & !(u64::MAX << width)).filter(is_forced).map(|x| 1 << x).sum()
}
