//! Costs as callers see them.

use std::cmp::Ordering;
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign};
use std::str::FromStr;

/// A cost: an exact integer, or a 64-bit float.
///
/// A map whose costs are all whole by value answers with `Int`, any other with `Float`.
/// Costs add and compare by value, with each other and with plain numbers. They are totally
/// ordered: NaN, which no query returns, comes last.
///
/// ```
/// use runepath::Cost;
///
/// assert_eq!(Cost::from(2.0), Cost::Int(2));
/// assert!(Cost::Int(2) < 2.5);
/// assert_eq!([Cost::Int(2) + 3, 0.5.into()].into_iter().sum::<Cost>(), 5.5);
/// assert_eq!("0.25".parse(), Ok(Cost::Float(0.25)));
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(untagged))]
pub enum Cost {
    /// An exact integer.
    Int(i64),
    /// A float.
    Float(f64),
}

impl Cost {
    /// Costs nothing.
    pub const ZERO: Self = Self::Int(0);
    /// As the cost of a colour change or a turn, forbids it. Not valid for any other cost.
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
        Some(self.cmp(&(*other).into()))
    }
}

impl Eq for Cost {}

impl Ord for Cost {
    fn cmp(&self, other: &Self) -> Ordering {
        let (a, b) = (self.as_f64(), other.as_f64());
        match (self.as_i64(), other.as_i64()) {
            (Some(a), Some(b)) => a.cmp(&b),
            // Large integers round to 2^63, which as a float lies just past all of them.
            (whole, other_whole) => ((a, whole.is_none()).partial_cmp(&(b, other_whole.is_none())))
                .unwrap_or_else(|| a.is_nan().cmp(&b.is_nan())),
        }
    }
}

/// The sum of two integers is an integer, unless it is too large for one.
impl<T: Into<Cost>> Add<T> for Cost {
    type Output = Self;

    fn add(self, other: T) -> Self {
        match (self, other.into()) {
            (Self::Int(a), Self::Int(b)) if let Some(sum) = a.checked_add(b) => Self::Int(sum),
            (a, b) => Self::Float(a.as_f64() + b.as_f64()),
        }
    }
}

impl<T: Into<Cost>> AddAssign<T> for Cost {
    fn add_assign(&mut self, other: T) {
        *self = *self + other;
    }
}

impl Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::ZERO, Add::add)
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
