//! Points of the compass: the sides of a cell, and the ways to face.

use std::fmt;
use std::ops::BitOr;

/// A side of a cell, or a way to face. They run clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Side {
    /// Up: towards y - 1.
    N,
    /// Up and right.
    NE,
    /// Right.
    E,
    /// Down and right.
    SE,
    /// Down.
    S,
    /// Down and left.
    SW,
    /// Left.
    W,
    /// Up and left.
    NW,
}

impl Side {
    /// All eight, clockwise from the top.
    pub const ALL: [Self; 8] =
        [Self::N, Self::NE, Self::E, Self::SE, Self::S, Self::SW, Self::W, Self::NW];

    /// Its name in map files, such as `ne`.
    pub fn name(self) -> &'static str {
        ["n", "ne", "e", "se", "s", "sw", "w", "nw"][self as usize]
    }

    /// The side of this [`name`](Self::name), in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|side| side.name().eq_ignore_ascii_case(name))
    }

    /// The side across from it.
    #[must_use]
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 4]
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A set of sides.
///
/// ```
/// use runepath::{Side, Sides};
///
/// let corner = Sides::from(Side::N) | Side::W;
/// assert!(corner.contains(Side::W) && !corner.contains(Side::S));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Sides(u8);

impl Sides {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// Whether it has this side.
    pub fn contains(self, side: Side) -> bool {
        self.0 >> side as u8 & 1 != 0
    }

    /// Whether it has no side.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Its sides, clockwise from the top.
    pub fn iter(self) -> impl Iterator<Item = Side> + Clone {
        Side::ALL.into_iter().filter(move |&side| self.contains(side))
    }
}

impl From<Side> for Sides {
    fn from(side: Side) -> Self {
        Self(1 << side as u8)
    }
}

impl<const N: usize> From<[Side; N]> for Sides {
    fn from(sides: [Side; N]) -> Self {
        Self::from_iter(sides)
    }
}

impl FromIterator<Side> for Sides {
    fn from_iter<I: IntoIterator<Item = Side>>(sides: I) -> Self {
        sides.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}

impl<T: Into<Sides>> BitOr<T> for Sides {
    type Output = Self;

    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl fmt::Debug for Sides {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
