//! One row of a patch, as a vector of the narrowest lanes that hold it.

use fearless_simd::{SimdElement, f64x8, i64x8, prelude::*, u16x16, u32x8, u64x8};

use crate::grid::{Key, Price, UNREACHED};

/// The side of the largest patch.
pub(super) const MOST: usize = 16;

/// Adding three times this to a whole height that is nearer to 0 leaves it in the low bits.
pub(super) const TALLEST: f64 = (1u64 << 51) as f64;

/// A lane for each cell of a patch, by row.
pub(super) type Square<L> = [[L; MOST]; MOST];

/// The label or the fare of one cell.
///
/// Integer labels count up from a `base`. One below it has been spread already, so it can stand as
/// zero: it then neither falls, nor makes another fall.
pub(super) trait Lane: SimdElement {
    type Row<S: Simd>: Row<S, Element = Self>;
    /// The cells along a patch.
    const SIDE: usize;
    /// No label; or as a fare, a step that cannot be made.
    const SHUT: Self;
    /// How far above `base` a label may be, and still be carried across a whole patch.
    const HEADROOM: Key;
    /// A step must cost less than this, so that no way across a patch is longer than the headroom.
    const DEAREST_STEP: f64 = (Self::HEADROOM / (Self::SIDE * Self::SIDE + 1) as Key) as f64;

    /// What a float is halved by.
    const HALF: Self;

    fn of(price: Price) -> Self;
    /// Integer lanes keep only the low bits of a height, which is enough for small differences.
    fn of_height(height: f64) -> Self;
    /// For a lane that is not shut.
    fn key(self, base: Key) -> Key;
}

macro_rules! integer_lane {
    ($lane:ty, $row:ident, side = $side:expr, shut = $shut:expr) => {
        impl Lane for $lane {
            type Row<S: Simd> = $row<S>;
            const SIDE: usize = $side;
            const SHUT: Self = $shut;
            const HEADROOM: Key = Self::SHUT as Key / 2;
            const HALF: Self = 0;

            #[inline(always)]
            fn of(price: Price) -> Self {
                price.0 as Self
            }

            #[inline(always)]
            fn of_height(height: f64) -> Self {
                (height + 3.0 * TALLEST).to_bits() as Self
            }

            #[inline(always)]
            fn key(self, base: Key) -> Key {
                base + Key::from(self)
            }
        }
    };
}

integer_lane!(u16, u16x16, side = 16, shut = u16::MAX);
integer_lane!(u32, u32x8, side = 8, shut = u32::MAX / 2);

/// For maps that are not whole. The lanes are the keys themselves.
impl Lane for f64 {
    type Row<S: Simd> = f64x8<S>;
    const SIDE: usize = 8;
    const SHUT: Self = f64::INFINITY;
    const HEADROOM: Key = UNREACHED;
    /// No route has enough such steps to leave the range of floats.
    const DEAREST_STEP: f64 = 1e290;
    const HALF: Self = 0.5;

    #[inline(always)]
    fn of(price: Price) -> Self {
        price.as_f64_in_lanes()
    }

    #[inline(always)]
    fn of_height(height: f64) -> Self {
        height
    }

    #[inline(always)]
    fn key(self, _: Key) -> Key {
        self.to_bits()
    }
}

pub(super) trait Row<S: Simd>: SimdBase<S, Element: Lane> {
    /// From labels as they are stored.
    fn load(simd: S, inverted: &[u64], base: Key) -> Self;
    /// Lowers the stored labels to these.
    fn store(self, inverted: &mut [u64], base: Key);

    /// No less than shut if either is that. Neither may be more.
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }

    /// By how much these heights are above others, or zero.
    #[inline(always)]
    fn excess(self, simd: S, other: Self) -> Self {
        // Of two wrapped differences, the true one is the smaller.
        let (above, below) = (self - other, other - self);
        above.simd_eq(above.min(below)).select(above, Self::splat(simd, Default::default()))
    }

    /// From the start of a slice.
    #[inline(always)]
    fn read(simd: S, lanes: &[Self::Element]) -> Self {
        Self::from_slice(simd, &lanes[..Self::LEN])
    }

    /// To the start of a slice.
    #[inline(always)]
    fn write(self, lanes: &mut [Self::Element]) {
        self.store_slice(&mut lanes[..Self::LEN]);
    }

    #[inline(always)]
    fn lanes(simd: S, bits: u32) -> Self::Mask {
        Self::Mask::from_bitmask(simd, bits.into())
    }

    /// In each lane, what is in the one `dx` to its right: -1, 0 or 1.
    #[inline(always)]
    fn beside(self, dx: i32) -> Self {
        match dx {
            0 => self,
            1 => self.shift_elements_left::<1>(Lane::SHUT),
            _ => self.shift_elements_right::<1>(Lane::SHUT),
        }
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
    #[inline(always)]
    fn load(simd: S, inverted: &[u64], base: Key) -> Self {
        above(simd, &inverted[..8], base).saturating_narrow(above(simd, &inverted[8..], base))
    }

    #[inline(always)]
    fn store(self, inverted: &mut [u64], base: Key) {
        let (low, high) = self.widen();
        lower(low, u16::SHUT.into(), &mut inverted[..8], base);
        lower(high, u16::SHUT.into(), &mut inverted[8..], base);
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.saturating_add(other)
    }
}

impl<S: Simd> Row<S> for u32x8<S> {
    #[inline(always)]
    fn load(simd: S, inverted: &[u64], base: Key) -> Self {
        above(simd, inverted, base)
    }

    #[inline(always)]
    fn store(self, inverted: &mut [u64], base: Key) {
        lower(self, u32::SHUT, inverted, base);
    }
}

impl<S: Simd> Row<S> for f64x8<S> {
    #[inline(always)]
    fn excess(self, _: S, other: Self) -> Self {
        (self - other).max(0.0)
    }

    #[inline(always)]
    fn load(simd: S, inverted: &[u64], _: Key) -> Self {
        let stored = u64x8::from_slice(simd, inverted);
        stored.simd_eq(0).select(u64x8::splat(simd, f64::SHUT.to_bits()), !stored).bitcast()
    }

    #[inline(always)]
    fn store(self, inverted: &mut [u64], _: Key) {
        let keys: u64x8<S> = self.bitcast();
        keys.simd_eq(f64::SHUT.to_bits())
            .select(u64x8::splat(self.simd, 0), !keys)
            .store_slice(inverted);
    }
}
