//! One visit to a patch: loading it, relaxing it, and storing what fell.

use fearless_simd::{dispatch, prelude::*};

use super::edge_costs::EdgeCosts;
use super::lanes::{Lane, MOST, Row, Square};
use super::patch_grid::Area;
use crate::grid::{Arithmetic, Direction, Key, UNREACHED};
use crate::search::labels::Labels;

/// The labels of a patch that fell.
pub(super) struct Fallen {
    /// A bit for each.
    pub rows: [u16; MOST],
    /// By direction: the least of those that the neighbouring patch shares.
    pub shared: [Key; 8],
    pub greatest: Key,
}

/// A [`Patch`] of any kind of lane.
pub(super) trait Relax {
    /// Spreads the labels of an area over it. Those below `base` must have been spread already.
    fn relax(&mut self, labels: &mut Labels, area: Area, base: Key) -> Fallen;

    /// Asks for the memory that this will read.
    fn prefetch(&self, labels: &Labels, area: Area);
}

#[repr(C, align(64))]
pub(super) struct Patch<'a, A, L> {
    by_side: [Square<L>; 8],
    costs: EdgeCosts<'a, A, L>,
}

impl<'a, A, L: Lane> Patch<'a, A, L> {
    pub fn new(costs: EdgeCosts<'a, A, L>) -> Self {
        Self { by_side: Default::default(), costs }
    }
}

impl<A: Arithmetic, L: Lane> Relax for Patch<'_, A, L> {
    fn prefetch(&self, labels: &Labels, area: Area) {
        area.prefetch(labels.inverted());
        self.costs.prefetch(area);
    }

    fn relax(&mut self, labels: &mut Labels, area: Area, base: Key) -> Fallen {
        dispatch!(crate::grid::simd::level(), simd => {
            // Unoptimised, these stages in one frame would overflow a stack of 1 MiB.
            macro_rules! stage {
                ($work:expr) => { simd.vectorize(#[inline(always)] || $work) };
            }
            let (loaded, sides) = (stage!(load::<_, L>(simd, labels, area, base)), self.costs.sides());
            stage!(self.costs.write(simd, area, &mut self.by_side[..sides]));
            let mut rows = loaded;
            match sides {
                1 => stage!(self.settle::<_, 1>(simd, &mut rows)),
                4 => stage!(self.settle::<_, 4>(simd, &mut rows)),
                _ => stage!(self.settle::<_, 8>(simd, &mut rows)),
            }
            stage!(store::<_, L>(simd, (&loaded, &rows), labels, area, base))
        })
    }
}

type Rows<S, L> = [<L as Lane>::Row<S>; MOST];

impl<A, L: Lane> Patch<'_, A, L> {
    #[inline(always)]
    fn settle<S: Simd, const SIDES: usize>(&self, simd: S, rows: &mut Rows<S, L>) {
        self.sweep::<S, SIDES, true>(simd, rows);
        while self.sweep::<S, SIDES, false>(simd, rows) && self.sweep::<S, SIDES, true>(simd, rows)
        {
        }
    }

    /// Relaxes each row in turn along itself, and from the one before it. Says whether any label
    /// fell.
    #[inline(always)]
    fn sweep<S: Simd, const SIDES: usize, const DOWN: bool>(
        &self,
        simd: S,
        rows: &mut Rows<S, L>,
    ) -> bool {
        let (mut behind, mut steady) =
            (L::Row::splat(simd, L::SHUT), L::Row::lanes(simd, u32::MAX));
        for step in 0..L::SIDE {
            let y = if DOWN { step } else { L::SIDE - 1 - step };
            let old = rows[y];
            let mut new = old;
            if SIDES == 1 {
                let nearest = old.beside(1).min(old.beside(-1)).min(behind);
                new = new.min(nearest.plus(L::Row::read(simd, &self.by_side[0][y])));
            } else {
                // Written out, since a compiler may not unroll a loop over them.
                macro_rules! relax_from {
                    ($($side:literal)*) => {$(
                        let (dx, dy) = const { Direction($side).delta() };
                        if $side < SIDES && dy != if DOWN { 1 } else { -1 } {
                            let from = if dy == 0 { old } else { behind }.beside(dx);
                            new = new.min(from.plus(L::Row::read(simd, &self.by_side[$side][y])));
                        }
                    )*};
                }
                // Straight ahead comes last, as each row waits for it.
                relax_from!(0 2 4 5 6 7 1 3);
            }
            steady &= new.simd_eq(old);
            (rows[y], behind) = (new, new);
        }
        steady.any_false()
    }
}

#[inline(always)]
fn load<S: Simd, L: Lane>(simd: S, labels: &Labels, area: Area, base: Key) -> Rows<S, L> {
    // A row that is cut short runs on into other cells, or into spare labels at the end.
    let (shut, beyond) =
        (L::Row::splat(simd, L::SHUT), L::Row::lanes(simd, u32::MAX << area.width));
    let mut rows = [shut; MOST];
    for (y, row) in rows.iter_mut().enumerate().take(area.height) {
        let stored = &labels.inverted()[area.row(y)..][..L::SIDE];
        *row = beyond.select(shut, L::Row::load(simd, stored, base));
    }
    rows
}

#[inline(always)]
fn store<S: Simd, L: Lane>(
    simd: S,
    (loaded, rows): (&Rows<S, L>, &Rows<S, L>),
    labels: &mut Labels,
    area: Area,
    base: Key,
) -> Fallen {
    let (shut, zero) = (L::Row::splat(simd, L::SHUT), L::Row::splat(simd, L::default()));
    let (mut bits, mut least, mut greatest) = ([0; MOST], shut, zero);
    for y in 0..L::SIDE {
        let (row, steady) = (rows[y], rows[y].simd_eq(loaded[y]));
        if steady.all_true() {
            continue;
        }
        bits[y] = (!steady).to_bitmask() as u16;
        least = least.min(steady.select(shut, row));
        greatest = greatest.max(steady.select(zero, row));
        let stored = labels.inverted_range(area.row(y), area.width);
        if area.width == L::SIDE {
            row.store(stored, base);
        } else {
            let mut whole = [0; MOST];
            whole[..area.width].copy_from_slice(stored);
            row.store(&mut whole[..L::SIDE], base);
            stored.copy_from_slice(&whole[..area.width]);
        }
    }
    let last = L::SIDE - 1;
    let top = rows[0].simd_eq(loaded[0]).select(shut, rows[0]);
    let bottom = rows[last].simd_eq(loaded[last]).select(shut, rows[last]);
    let (south, north) = (bottom.reduce_min(), top.reduce_min());
    let shared = [least[last], south, least[0], north, bottom[last], bottom[0], top[0], top[last]];
    let shared = shared.map(|lane| if lane == L::SHUT { UNREACHED } else { lane.key(base) });
    Fallen { rows: bits, shared, greatest: greatest.reduce_max().key(base) }
}
