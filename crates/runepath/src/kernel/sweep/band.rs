//! The layers of a patch in lanes, and four rows of them as one amount.

use fearless_simd::prelude::*;

use super::lanes::{Lane, MOST, Row};
use super::patch_grid::Area;
use crate::grid::{Layer, Price, each_width};
use crate::model::Amount;

pub(super) type Delta = (i32, i32);

/// A patch with a margin, so that the neighbours of a row are a row read one place off.
#[derive(Default)]
pub(super) struct Padded<L>([[L; MOST + 2]; MOST + 2]);

impl<L: Lane> Padded<L> {
    #[inline(always)]
    pub fn row(&mut self, y: usize) -> &mut [L] {
        &mut self.0[y + 1][1..]
    }

    /// The cells that lie `(dx, dy)` from those of four rows.
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S, first: usize, (dx, dy): Delta) -> Band<S, L> {
        // `min` changes nothing, but shows a compiler that no index is out of bounds.
        let [dx, y] = [((dx + 1) as usize).min(2), (first + (dy + 1) as usize).min(MOST - 2)];
        Band::splat(simd, L::default()).map(
            #[inline(always)]
            |row| L::Row::read(simd, &self.0[y + row][dx..]),
        )
    }
}

#[inline(always)]
pub(super) fn load_layer<L: Lane>(layer: &Layer, area: Area, lanes: &mut Padded<L>) {
    each_width!(
        layer,
        price => (0..L::SIDE).for_each(|y| lanes.row(y)[..L::SIDE].fill(L::of(Price(*price)))),
        prices => load_values(prices, area, lanes, #[inline(always)] |price| L::of(Price(price.into())))
    );
}

#[inline(always)]
pub(super) fn load_values<T: Copy, L: Lane>(
    values: &[T],
    area: Area,
    lanes: &mut Padded<L>,
    convert: impl Fn(T) -> L,
) {
    for y in 0..area.height.min(L::SIDE) {
        let (values, row) = (&values[area.row(y)..], &mut lanes.row(y)[..L::SIDE]);
        // A whole row has a fixed length, and is converted before it is stored, so that it vectorises.
        let Some(values) = values.get(..L::SIDE) else {
            last_row(values, row, &convert);
            continue;
        };
        let mut converted = [L::default(); MOST];
        converted.iter_mut().zip(values).for_each(|(lane, &value)| *lane = convert(value));
        row.copy_from_slice(&converted[..L::SIDE]);
    }
}

#[cold]
fn last_row<T: Copy, L>(values: &[T], row: &mut [L], convert: &impl Fn(T) -> L) {
    row.iter_mut().zip(values).for_each(|(lane, &value)| *lane = convert(value));
}

/// Four rows, so that each test for a feature serves many lanes.
pub(super) struct Band<S: Simd, L: Lane>(pub [L::Row<S>; 4]);

impl<S: Simd, L: Lane> Clone for Band<S, L> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: Simd, L: Lane> Copy for Band<S, L> {}

impl<S: Simd, L: Lane> Band<S, L> {
    #[inline(always)]
    pub fn map(mut self, row: impl Fn(usize) -> L::Row<S>) -> Self {
        for (y, out) in self.0.iter_mut().enumerate() {
            *out = row(y);
        }
        self
    }

    #[inline(always)]
    pub fn splat(simd: S, lane: L) -> Self {
        Self([L::Row::splat(simd, lane); 4])
    }

    /// Writes these where some [`band_bits`] are set, and shuts the rest.
    #[inline(always)]
    pub fn write_where(self, simd: S, open: u64, rows: &mut [[L; MOST]]) {
        let shut = L::Row::splat(simd, L::SHUT);
        for (y, row) in rows[..4].iter_mut().enumerate() {
            L::Row::lanes(simd, (open >> (16 * y)) as u32)
                .select(self.0[y].min(shut), shut)
                .write(row);
        }
    }
}

impl<S: Simd, L: Lane> Amount for Band<S, L> {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.map(
            #[inline(always)]
            |y| self.0[y].plus(other.0[y]),
        )
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        self.map(
            #[inline(always)]
            |y| self.0[y] * other.0[y],
        )
    }

    #[inline(always)]
    fn halved(self) -> Self {
        self.map(
            #[inline(always)]
            |y| self.0[y] * L::HALF,
        )
    }
}

/// Sixteen bits for each of four rows.
#[inline(always)]
pub(super) fn band_bits(row: impl Fn(usize) -> u32) -> u64 {
    (0..4).fold(0, |bits, y| bits | u64::from(row(y) as u16) << (16 * y))
}
