//! Costs as the engine stores and adds them.
//!
//! A map stores a [`Price`], which loses nothing of what it was given. A search works in [`Key`]s,
//! which order like the costs they stand for, so that queues and labels need not know whether the
//! map is whole.

use std::hint::select_unpredictable;

use crate::types::{Cell, Cost, CostKind, Error, Result};

/// A saturating integer, or the bits of a non-negative float.
pub(crate) type Key = u64;

/// Greater than the key of any cost.
pub(crate) const UNREACHED: Key = u64::MAX;

const TOP_BIT: u64 = 1 << 63;

/// A payable cost in one word: an integer below 2^63, or else a float with its sign bit set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Price(pub u64);

impl Price {
    /// Checks a cost that a caller gave. `what` and `cell` name it in the error.
    #[inline]
    pub fn checked(value: Cost, what: CostKind, cell: Option<Cell>) -> Result<Self> {
        if value.is_payable() {
            Ok(Self::of(value))
        } else {
            Err(Error::BadCost { what, cell, value })
        }
    }

    #[inline]
    pub fn of(cost: Cost) -> Self {
        Self(cost.as_i64().map_or(cost.as_f64().to_bits() | TOP_BIT, |whole| whole as u64))
    }

    /// Below this, adding it to a float leaves the nearest integer in the bits of the mantissa.
    pub const MODEST: f64 = (1u64 << 52) as f64;

    /// [`of`](Self::of) for a cost below [`MODEST`](Self::MODEST), by operations that vectorise.
    #[inline(always)]
    pub fn of_modest(cost: f64) -> Self {
        let shifted = cost + Self::MODEST;
        let whole = shifted.to_bits() ^ Self::MODEST.to_bits();
        Self(if shifted - Self::MODEST == cost { whole } else { cost.to_bits() | TOP_BIT })
    }

    /// [`as_f64`](Self::as_f64), by operations that vectorise: each half of an integer is laid in the
    /// mantissa of a power of two, which is then taken off.
    #[inline(always)]
    pub fn as_f64_in_lanes(self) -> f64 {
        let laid = |half: u64, power: f64| f64::from_bits(half | power.to_bits()) - power;
        let high = laid(self.0 >> 32, Self::MODEST * (1u64 << 32) as f64);
        let whole = high + laid(self.0 & 0xffff_ffff, Self::MODEST);
        if self.0 < TOP_BIT { whole } else { f64::from_bits(self.0 ^ TOP_BIT) }
    }

    /// The same cost as a float, in such a way that a loop over its keys vectorises.
    #[inline(always)]
    pub fn to_float(self) -> Self {
        Self(self.as_f64_in_lanes().to_bits() | TOP_BIT)
    }

    #[inline]
    pub fn cost(self) -> Cost {
        if self.0 < TOP_BIT { Cost::Int(self.0 as i64) } else { Cost::Float(self.as_f64()) }
    }

    #[inline]
    pub fn as_f64(self) -> f64 {
        select_unpredictable(
            self.0 < TOP_BIT,
            self.0 as i64 as f64,
            f64::from_bits(self.0 ^ TOP_BIT),
        )
    }

    /// Sorts by value: the float orders mixed prices, and the word parts integers that share one.
    pub fn order(self) -> (u64, u64) {
        (self.as_f64().to_bits(), self.0)
    }

    /// Whether it is too large for 32 bits.
    pub fn is_huge(self) -> bool {
        self.as_f64() > u32::MAX.into()
    }

    #[inline]
    pub fn is_fraction(self) -> bool {
        (TOP_BIT..TOP_BIT | (TOP_BIT as f64).to_bits()).contains(&self.0)
    }
}

/// How keys are made, added and reported.
pub(crate) trait Arithmetic: Copy + Send + Sync + 'static {
    const EXACT: bool;
    /// The least key that is out of range.
    const TOO_LARGE: Key;

    fn key(price: Price) -> Key;
    fn price(key: Key) -> Price;
    fn add(a: Key, b: Key) -> Key;
    /// Stops at zero.
    fn less(a: Key, b: Key) -> Key;
    fn multiply(a: Key, b: Key) -> Key;
    fn to_f64(key: Key) -> f64;
    /// By how much one height is above another, or zero.
    fn excess(height: f64, other: f64) -> Key;
    /// The greatest key that stands for no more than this.
    fn near(value: f64) -> Key;
    /// The greatest key that a budget admits, if floats may pass it by a share `slack`.
    fn ceiling(budget: Cost, slack: f64) -> Key;
    /// Fails where the total has left the range of its type.
    fn cost(key: Key) -> Result<Cost>;

    #[inline(always)]
    fn times(key: Key, count: u32) -> Key {
        Self::multiply(key, Self::key(Price(count.into())))
    }
}

/// Exact integers, with all from 2^63 up standing for "too large".
#[derive(Clone, Copy)]
pub(crate) struct Whole;

impl Arithmetic for Whole {
    const EXACT: bool = true;
    const TOO_LARGE: Key = TOP_BIT;

    #[inline(always)]
    fn key(price: Price) -> Key {
        price.0.min(TOP_BIT)
    }

    #[inline(always)]
    fn price(key: Key) -> Price {
        if key < TOP_BIT { Price(key) } else { Price::of((key as f64).into()) }
    }

    #[inline(always)]
    fn add(a: Key, b: Key) -> Key {
        // Where `b` is known to be small, as from a narrow layer, only the first step remains.
        a.min(TOP_BIT).saturating_add(b).min(UNREACHED - 1)
    }

    #[inline(always)]
    fn multiply(a: Key, b: Key) -> Key {
        a.saturating_mul(b).min(TOP_BIT)
    }

    #[inline(always)]
    fn to_f64(key: Key) -> f64 {
        key as f64
    }

    #[inline(always)]
    fn excess(height: f64, other: f64) -> Key {
        // The difference of two floats past 2^53 may need more digits than a float has.
        match height.abs().max(other.abs()) < (1u64 << 62) as f64 {
            true => (height as i64 - other as i64).max(0) as Key,
            false => ((height - other) as Key).min(TOP_BIT),
        }
    }

    fn near(value: f64) -> Key {
        value as Key
    }

    #[inline(always)]
    fn less(a: Key, b: Key) -> Key {
        a.saturating_sub(b)
    }

    fn ceiling(budget: Cost, _: f64) -> Key {
        budget.as_i64().map_or(budget.as_f64() as u64, |whole| whole as u64).min(TOP_BIT)
    }

    #[inline(always)]
    fn cost(key: Key) -> Result<Cost> {
        i64::try_from(key).map(Cost::Int).map_err(|_| Error::Overflow)
    }
}

/// 64-bit floats.
#[derive(Clone, Copy)]
pub(crate) struct Real;

impl Arithmetic for Real {
    const EXACT: bool = false;
    const TOO_LARGE: Key = f64::INFINITY.to_bits();

    #[inline(always)]
    fn key(price: Price) -> Key {
        price.as_f64().to_bits()
    }

    #[inline(always)]
    fn price(key: Key) -> Price {
        Price::of(f64::from_bits(key).into())
    }

    #[inline(always)]
    fn add(a: Key, b: Key) -> Key {
        (f64::from_bits(a) + f64::from_bits(b)).to_bits()
    }

    #[inline(always)]
    fn multiply(a: Key, b: Key) -> Key {
        (f64::from_bits(a) * f64::from_bits(b)).to_bits()
    }

    #[inline(always)]
    fn to_f64(key: Key) -> f64 {
        f64::from_bits(key)
    }

    #[inline(always)]
    fn excess(height: f64, other: f64) -> Key {
        // Kept finite, so that a rate of zero charges nothing.
        (height - other).clamp(0.0, f64::MAX).abs().to_bits()
    }

    #[inline(always)]
    fn near(value: f64) -> Key {
        value.to_bits()
    }

    #[inline(always)]
    fn less(a: Key, b: Key) -> Key {
        (f64::from_bits(a.max(b)) - f64::from_bits(b)).to_bits()
    }

    fn ceiling(budget: Cost, slack: f64) -> Key {
        // Three steps of 0.1 are within a budget of 0.3. `abs` clears the sign of -0.0.
        (budget.as_f64().abs() * (1.0 + slack)).to_bits()
    }

    #[inline(always)]
    fn cost(key: Key) -> Result<Cost> {
        let value = f64::from_bits(key);
        if value.is_finite() { Ok(Cost::Float(value)) } else { Err(Error::Overflow) }
    }
}

/// Evaluates `$body` with the type `$A` standing for [`Whole`] or [`Real`].
macro_rules! with_arithmetic {
    ($whole:expr, $A:ident => $body:expr) => {
        if $whole {
            type $A = $crate::grid::Whole;
            $body
        } else {
            type $A = $crate::grid::Real;
            $body
        }
    };
}
pub(crate) use with_arithmetic;
