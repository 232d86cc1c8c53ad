//! Costs as callers see them.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

/// A cost: an exact integer, or a 64-bit float.
///
/// A map whose costs are all whole by value answers with `Int`, any other with `Float`.
/// Costs compare by value, with each other and with plain numbers.
///
/// ```
/// use runepath::Cost;
///
/// assert_eq!(Cost::from(2.0), Cost::Int(2));
/// assert!(Cost::Int(2) < 2.5);
/// assert_eq!("0.25".parse(), Ok(Cost::Float(0.25)));
/// ```
#[derive(Clone, Copy, Debug)]
pub enum Cost {
    /// An exact integer.
    Int(i64),
    /// A float.
    Float(f64),
}

impl Cost {
    /// Costs nothing.
    pub const ZERO: Self = Self::Int(0);
    /// As the cost of a colour change, forbids it. Not valid for any other cost.
    pub const INFINITY: Self = Self::Float(f64::INFINITY);

    /// The nearest float.
    pub fn as_f64(self) -> f64 {
        match self {
            Self::Int(value) => value as f64,
            Self::Float(value) => value,
        }
    }

    /// The value as an integer, if it is whole and in range.
    pub fn as_i64(self) -> Option<i64> {
        match self {
            Self::Int(value) => Some(value),
            Self::Float(value) => {
                (value as i64 as f64 == value && value < i64::MAX as f64).then_some(value as i64)
            }
        }
    }

    /// Whether the value is zero.
    pub fn is_zero(self) -> bool {
        self.as_f64() == 0.0
    }

    /// Whether this can be paid: it is finite and not negative.
    pub fn is_payable(self) -> bool {
        (0.0..f64::INFINITY).contains(&self.as_f64())
    }
}

impl Default for Cost {
    fn default() -> Self {
        Self::ZERO
    }
}

macro_rules! cost_from {
    ($variant:ident: $($number:ty),*) => {$(
        impl From<$number> for Cost {
            fn from(value: $number) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}
cost_from!(Int: u8, u16, u32, i8, i16, i32, i64);
cost_from!(Float: f32, f64);

impl From<u64> for Cost {
    fn from(value: u64) -> Self {
        i64::try_from(value).map_or(Self::Float(value as f64), Self::Int)
    }
}

impl<T: Copy + Into<Cost>> PartialEq<T> for Cost {
    fn eq(&self, other: &T) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl<T: Copy + Into<Cost>> PartialOrd<T> for Cost {
    fn partial_cmp(&self, other: &T) -> Option<Ordering> {
        let other: Cost = (*other).into();
        match (self.as_i64(), other.as_i64()) {
            (Some(a), Some(b)) => Some(a.cmp(&b)),
            // Large integers round to 2^63, which as a float lies just past all of them.
            (a, b) => (self.as_f64(), a.is_none()).partial_cmp(&(other.as_f64(), b.is_none())),
        }
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(value) => value.fmt(f),
            Self::Float(value) => value.fmt(f),
        }
    }
}

impl FromStr for Cost {
    type Err = std::num::ParseFloatError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self::Int).or_else(|_| text.parse().map(Self::Float))
    }
}
