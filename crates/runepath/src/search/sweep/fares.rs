//! What the steps within a patch pay: [`Walker::plain_step`], for a row at a time.

use fearless_simd::prelude::*;

use super::lanes::{Lane, MOST, Row, Square};
use super::quilt::Area;
use crate::cell::Direction;
use crate::key::{Arithmetic, Price};
use crate::store::{Layer, each_width, ones};
use crate::walk::Walker;
use crate::{Corners, Map, Moves};

/// A pair of colour codes is `from * PAIR + to`.
const PAIR: u16 = 256;
/// Each pair with a price of its own costs a pass over the patch.
const MOST_PAIRS: usize = 32;

/// Whether lanes can price the steps of a walker.
pub(super) fn fit<A: Arithmetic>(walker: &Walker<A>) -> bool {
    let colors = &walker.map.colors;
    let has_few_colors = colors.count() < PAIR.into() && colors.pairs.len() <= MOST_PAIRS;
    walker.shape.is_flat() && (has_few_colors || !walker.shape.colored)
}

/// The rules in lanes, and what the map holds in one patch.
pub(super) struct Fares<'a, L> {
    map: &'a Map,
    backward: bool,
    diagonal: L,
    /// `None` where blanks cannot be entered.
    bridge: Option<L>,
    /// The usual change of colour; `None` where all are free.
    change: Option<L>,
    /// The pairs of colours that have a price of their own, and that price.
    pairs: Vec<(L, L)>,
    /// What a straight and a diagonal step onto each cell pay, but for a change of colour.
    entries: [Padded<L>; 2],
    colors: Padded<L>,
    /// Shut where a cell is not ground, and else zero.
    corners: Padded<L>,
    /// Shut where no walker can stand, and else zero.
    footing: Square<L>,
}

/// A patch with a margin, so that the neighbours of a row are a row read one place off.
#[derive(Default)]
struct Padded<L>([[L; MOST + 2]; MOST + 2]);

impl<L: Lane> Padded<L> {
    #[inline(always)]
    fn set<S: Simd>(&mut self, y: usize, row: L::Row<S>) {
        row.write(&mut self.0[y + 1][1..]);
    }

    /// The cells that lie `(dx, dy)` from those of a row.
    #[inline(always)]
    fn get<S: Simd>(&self, simd: S, y: usize, (dx, dy): (i32, i32)) -> L::Row<S> {
        // `min` changes nothing, but shows a compiler that no index is out of bounds.
        let [dx, dy] = [((dx + 1) as usize).min(2), ((dy + 1) as usize).min(2)];
        L::Row::read(simd, &self.0[y + dy][dx..])
    }
}

impl<'a, L: Lane> Fares<'a, L> {
    pub fn new<A: Arithmetic>(walker: &Walker<'a, A>, backward: bool) -> Self {
        let (map, shape) = (walker.map, walker.shape);
        let lane = |price: Option<Price>| price.map_or(L::SHUT, L::of);
        let is_paid = |((from, to), _): &(&(u16, u16), _)| shape.colored && from != to;
        let pair = |(&(from, to), &price)| (L::of(Price(u16::into(from * PAIR + to))), lane(price));
        Self {
            map,
            backward,
            diagonal: L::of(Price::of(map.rules.diagonal)),
            bridge: shape.bridging.then(|| L::of(A::price(walker.bridge))),
            change: shape.colored.then(|| lane(map.colors.usual_change())),
            pairs: map.colors.pairs.iter().filter(is_paid).map(pair).collect(),
            entries: Default::default(),
            colors: Default::default(),
            corners: Default::default(),
            footing: Default::default(),
        }
    }

    /// How many fares each cell has: one for each side, or one for all.
    pub fn sides(&self) -> usize {
        let moves = self.map.rules.moves;
        let are_equal = moves == Moves::Four && self.change.is_none() && !self.backward;
        if are_equal { 1 } else { moves.count().into() }
    }

    /// Writes, by side and row, what a label gains as it spreads to a cell from its neighbour on
    /// that side. Going backward, that is the fare of the step from the cell to the neighbour.
    #[inline(always)]
    pub fn write<S: Simd>(&mut self, simd: S, area: Area, sides: &mut [Square<L>]) {
        let (map, shut, zero) =
            (self.map, L::Row::splat(simd, L::SHUT), L::Row::splat(simd, L::default()));
        for y in 0..L::SIDE {
            let [ground, standable, enterable] = self.terrain(area, y);
            let (ground, enterable) = (L::Row::lanes(simd, ground), L::Row::lanes(simd, enterable));
            let cost = row_of::<S, L>(simd, &map.costs.layer, area, y);
            let bridge = ground.select(zero, L::Row::splat(simd, self.bridge.unwrap_or_default()));
            let straight = enterable.select(cost + bridge, shut);
            if let [fares] = sides {
                straight.write(&mut fares[y]);
                continue;
            }
            self.entries[0].set(y, straight);
            let has_footing = if self.backward { standable } else { u32::MAX };
            L::Row::lanes(simd, has_footing).select(zero, shut).write(&mut self.footing[y]);
            if sides.len() == 8 {
                self.entries[1].set(y, enterable.select(cost * self.diagonal + bridge, shut));
                self.corners.set(y, ground.select(zero, shut));
            }
            if self.change.is_some() {
                self.colors.set(y, row_of::<S, L>(simd, &map.colors.layer, area, y));
            }
        }
        if sides.len() > 1 {
            for (side, fares) in (0..).zip(sides) {
                self.write_side(simd, Direction(side), fares);
            }
        }
    }

    #[inline(always)]
    fn write_side<S: Simd>(&self, simd: S, side: Direction, fares: &mut Square<L>) {
        let (from, to) =
            if self.backward { ((0, 0), side.delta()) } else { (side.delta(), (0, 0)) };
        let entries = &self.entries[usize::from(side.is_diagonal())];
        for (y, fares) in fares.iter_mut().enumerate().take(L::SIDE) {
            entries.get(simd, y, to).max(L::Row::read(simd, &self.footing[y])).write(fares);
        }
        let corners = self.map.rules.corners;
        if side.is_diagonal() && corners != Corners::Always {
            let [left, right] = side.sides();
            for (y, fares) in fares.iter_mut().enumerate().take(L::SIDE) {
                let left = self.corners.get(simd, y, left.delta());
                let right = self.corners.get(simd, y, right.delta());
                let bar = if corners == Corners::One { left.min(right) } else { left.max(right) };
                bar.max(L::Row::read(simd, fares)).write(fares);
            }
        }
        if let Some(usual) = self.change {
            self.add_changes(simd, [from, to], usual, fares);
        }
    }

    #[inline(always)]
    fn add_changes<S: Simd>(
        &self,
        simd: S,
        [from, to]: [(i32, i32); 2],
        usual: L,
        fares: &mut Square<L>,
    ) {
        let (zero, shut) = (L::Row::splat(simd, L::default()), L::Row::splat(simd, L::SHUT));
        // A few rows at a time, so that they stay in registers while the pairs go by.
        for (first, fares) in (0..L::SIDE).step_by(4).zip(fares.as_chunks_mut::<4>().0) {
            let (mut steps, mut changes) = ([zero; 4], [zero; 4]);
            for y in 0..4 {
                let (from, to) =
                    (self.colors.get(simd, first + y, from), self.colors.get(simd, first + y, to));
                let is_free = from.simd_eq(to) | from.min(to).simd_eq(zero);
                changes[y] = is_free.select(zero, L::Row::splat(simd, usual));
                steps[y] = from * L::of(Price(PAIR.into())) + to;
            }
            for &(pair, price) in &self.pairs {
                for y in 0..4 {
                    changes[y] =
                        steps[y].simd_eq(pair).select(L::Row::splat(simd, price), changes[y]);
                }
            }
            for (fares, change) in fares.iter_mut().zip(changes) {
                L::Row::read(simd, fares).plus(change).min(shut).write(fares);
            }
        }
    }

    /// Which cells of a row are ground, which a walker can stand on, and which a step can end on:
    /// not one with a forced link, which carries the walker off.
    #[inline(always)]
    fn terrain(&self, area: Area, y: usize) -> [u32; 3] {
        let (map, start) = (self.map, area.row(y));
        let within = if y < area.height { !(u32::MAX << area.width) } else { 0 };
        let open = !map.walls.window(start as isize) as u32 & within;
        let blanks =
            if map.blanks.is_empty() { 0 } else { map.blanks.window(start as isize) as u32 };
        let standable = if self.bridge.is_some() { open } else { open & !blanks };
        let forced = if map.links.any() { forced_links(map, start, within) } else { 0 };
        [open & !blanks, standable, standable & !forced]
    }
}

/// A row of a layer. Lanes outside the area hold anything.
#[inline(always)]
fn row_of<S: Simd, L: Lane>(simd: S, layer: &Layer, area: Area, y: usize) -> L::Row<S> {
    let (start, mut row) = (area.row(y), L::Row::splat(simd, L::default()));
    each_width!(
        layer,
        price => row = L::Row::splat(simd, L::of(Price(*price))),
        prices => match prices.get(start..start + L::SIDE) {
            Some(prices) => {
                for (lane, &price) in row.as_mut_slice().iter_mut().zip(prices) {
                    *lane = L::of(Price(price.into()));
                }
            }
            None => row = L::Row::read(simd, &last_row(layer, start..prices.len())),
        }
    );
    row
}

#[cold]
fn last_row<L: Lane>(layer: &Layer, cells: std::ops::Range<usize>) -> [L; MOST] {
    let mut row = [L::default(); MOST];
    row.iter_mut().zip(cells).for_each(|(lane, cell)| *lane = L::of(Price(layer.get(cell))));
    row
}

/// Which of some of the cells from `start` on have a forced link.
#[inline(always)]
fn forced_links(map: &Map, start: usize, among: u32) -> u32 {
    let near = ones(map.links.near.window(start as isize) & u64::from(among));
    near.filter(|x| map.forced_link((start + x) as u32).is_some()).map(|x| 1 << x).sum()
}
