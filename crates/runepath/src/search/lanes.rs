//! One row of a patch of the [sweep](super::sweep), as a vector of the narrowest lanes that hold it.

use fearless_simd::{f64x8, i64x8, prelude::*, u16x16, u32x8, u64x8};

use crate::key::{Key, Price, UNREACHED};
use crate::store::{Layer, each_width};

/// The labels or the costs of a row.
///
/// Integer lanes count up from `base`. A label below it is final and has been spread, so it can
/// stand as zero: it then neither falls, nor makes another fall.
pub(super) trait Row<S: Simd>: SimdBase<S> {
    /// No label; or as a cost, a cell that cannot be entered.
    const SHUT: Self::Element;
    /// How far above `base` a label may be, and still be carried across a whole patch.
    const HEADROOM: Key;

    fn lane(key: Key, base: Key) -> Self::Element;
    /// From labels as they are stored.
    fn load(simd: S, inverted: &[u64], base: Key) -> Self;
    /// Lowers the stored labels to these.
    fn store(self, inverted: &mut [u64], base: Key);
    fn cost(price: Price) -> Self::Element;
    /// No less than `SHUT` if either is that.
    fn plus(self, costs: Self) -> Self;

    /// The costs of `len` cells from `start` on.
    #[inline(always)]
    fn costs(simd: S, layer: &Layer, start: usize, len: usize) -> Self {
        let mut row = Self::splat(simd, Self::SHUT);
        let lanes = &mut row.as_mut_slice()[..len];
        each_width!(
            layer,
            price => lanes.fill(Self::cost(Price(*price))),
            prices => for (lane, &price) in lanes.iter_mut().zip(&prices[start..start + len]) {
                *lane = Self::cost(Price(price.into()));
            }
        );
        row
    }
}

/// How far eight stored labels are above `base`, from zero up to `u32::MAX / 2`.
#[inline(always)]
fn above<S: Simd>(simd: S, inverted: &[u64], base: Key) -> u32x8<S> {
    // Without its top bit, even the label of the unreached is a positive number.
    let keys: i64x8<S> = (!u64x8::from_slice(simd, inverted) & i64::MAX as u64).bitcast();
    let (low, high) = (keys - base as i64).split();
    low.saturating_narrow(high).max(0).bitcast()
}

#[inline(always)]
fn lower<S: Simd>(lanes: u32x8<S>, shut: u32, inverted: &mut [u64], base: Key) {
    let (low, high) = lanes.widen();
    let lanes = low.combine(high);
    let keys =
        lanes.simd_eq(u64::from(shut)).select(u64x8::splat(lanes.simd, UNREACHED), lanes + base);
    (!keys).max(u64x8::from_slice(lanes.simd, inverted)).store_slice(inverted);
}

impl<S: Simd> Row<S> for u16x16<S> {
    const SHUT: u16 = u16::MAX;
    const HEADROOM: Key = Self::SHUT as Key / 2;

    #[inline(always)]
    fn lane(key: Key, base: Key) -> u16 {
        key.saturating_sub(base).min(Self::SHUT.into()) as u16
    }

    #[inline(always)]
    fn load(simd: S, inverted: &[u64], base: Key) -> Self {
        above(simd, &inverted[..8], base).saturating_narrow(above(simd, &inverted[8..], base))
    }

    #[inline(always)]
    fn store(self, inverted: &mut [u64], base: Key) {
        let (low, high) = self.widen();
        lower(low, Self::SHUT.into(), &mut inverted[..8], base);
        lower(high, Self::SHUT.into(), &mut inverted[8..], base);
    }

    #[inline(always)]
    fn cost(price: Price) -> u16 {
        price.0 as u16
    }

    #[inline(always)]
    fn plus(self, costs: Self) -> Self {
        self.saturating_add(costs)
    }
}

impl<S: Simd> Row<S> for u32x8<S> {
    const SHUT: u32 = u32::MAX / 2;
    const HEADROOM: Key = Self::SHUT as Key / 2;

    #[inline(always)]
    fn lane(key: Key, base: Key) -> u32 {
        key.saturating_sub(base).min(Self::SHUT.into()) as u32
    }

    #[inline(always)]
    fn load(simd: S, inverted: &[u64], base: Key) -> Self {
        above(simd, inverted, base)
    }

    #[inline(always)]
    fn store(self, inverted: &mut [u64], base: Key) {
        lower(self, Self::SHUT, inverted, base);
    }

    #[inline(always)]
    fn cost(price: Price) -> u32 {
        price.0 as u32
    }

    #[inline(always)]
    fn plus(self, costs: Self) -> Self {
        self + costs
    }
}

/// For maps that are not whole. The lanes are the keys themselves.
impl<S: Simd> Row<S> for f64x8<S> {
    const SHUT: f64 = f64::INFINITY;
    const HEADROOM: Key = UNREACHED;

    #[inline(always)]
    fn lane(key: Key, _: Key) -> f64 {
        f64::from_bits(key.min(Self::SHUT.to_bits()))
    }

    #[inline(always)]
    fn load(simd: S, inverted: &[u64], _: Key) -> Self {
        let stored = u64x8::from_slice(simd, inverted);
        stored.simd_eq(0).select(u64x8::splat(simd, Self::SHUT.to_bits()), !stored).bitcast()
    }

    #[inline(always)]
    fn store(self, inverted: &mut [u64], _: Key) {
        let keys: u64x8<S> = self.bitcast();
        keys.simd_eq(Self::SHUT.to_bits())
            .select(u64x8::splat(self.simd, 0), !keys)
            .store_slice(inverted);
    }

    #[inline(always)]
    fn cost(price: Price) -> f64 {
        price.as_f64()
    }

    #[inline(always)]
    fn plus(self, costs: Self) -> Self {
        self + costs
    }
}
