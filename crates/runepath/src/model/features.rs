//! The set of rules that really occur in a query.
//!
//! A kernel lists those that it supports, and is chosen only if the query has no other. So a new
//! rule is served by the general kernel until a faster one opts in.

use std::ops::{BitAnd, BitOr, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Features(u64);

impl Features {
    // Where a step can go.
    /// Eight moves.
    pub const DIAGONALS: Self = Self(1 << 0);
    pub const HEXES: Self = Self(1 << 1);
    /// A list of moves.
    pub const MOVE_LIST: Self = Self(1 << 2);
    /// Some of them go past the touching cells.
    pub const LEAPS: Self = Self(1 << 3);
    /// There are more than eight of them.
    pub const MANY_MOVES: Self = Self(1 << 4);
    pub const WRAP: Self = Self(1 << 5);
    pub const CLOSED_SIDES: Self = Self(1 << 6);
    pub const SLOPE_LIMITS: Self = Self(1 << 7);
    /// Bridges have a span of 1, so no step leads from a blank to a blank.
    pub const LONE_BRIDGES: Self = Self(1 << 36);

    // What it pays.
    /// Cells differ in cost.
    pub const COSTS: Self = Self(1 << 8);
    /// Some step's length is not 1.
    pub const LENGTHS: Self = Self(1 << 9);
    /// Steps along x and y differ in length.
    pub const OBLONG_CELLS: Self = Self(1 << 10);
    pub const MEAN: Self = Self(1 << 11);
    pub const SLOPES: Self = Self(1 << 12);
    /// A change of colour can cost something.
    pub const COLORS: Self = Self(1 << 13);
    /// Some pair of colours has a price of its own.
    pub const COLOR_TABLE: Self = Self(1 << 14);
    pub const BRIDGES: Self = Self(1 << 15);

    // What the walker remembers.
    pub const TURNS: Self = Self(1 << 16);
    pub const MIN_RUN: Self = Self(1 << 17);
    pub const MAX_RUN: Self = Self(1 << 18);
    pub const ICE: Self = Self(1 << 19);
    pub const SPAN: Self = Self(1 << 20);
    pub const CHARGES: Self = Self(1 << 21);
    /// The colour given to a blank.
    pub const BLANK_COLORS: Self = Self(1 << 22);
    pub const KEYS: Self = Self(1 << 23);
    /// Whether it has entered a cell where it must stop, or only started there.
    pub const HALTS: Self = Self(1 << 24);

    // Jumps.
    pub const LINKS: Self = Self(1 << 25);
    pub const PRICED_LINKS: Self = Self(1 << 26);
    pub const FORCED_LINKS: Self = Self(1 << 27);
    pub const PORTALS: Self = Self(1 << 28);
    /// Some link or toll does not fit in 32 bits.
    pub const HUGE_JUMPS: Self = Self(1 << 29);

    // The query.
    pub const AVOID: Self = Self(1 << 30);
    pub const STOP: Self = Self(1 << 31);
    pub const NO_END: Self = Self(1 << 32);
    pub const EXTRA: Self = Self(1 << 33);
    /// The seeds have costs of their own.
    pub const INITIAL: Self = Self(1 << 34);
    /// The search runs from the targets.
    pub const BACKWARD: Self = Self(1 << 35);

    #[cfg(test)]
    pub const UNHEARD_OF: Self = Self(1 << 63);

    pub const NONE: Self = Self(0);
    /// Every rule, those yet to be written too.
    pub const ALL: Self = Self(u64::MAX);
    pub const MARKS: Self = Self::of(&[Self::AVOID, Self::STOP, Self::NO_END, Self::EXTRA]);
    pub const RUNS: Self = Self::of(&[Self::MIN_RUN, Self::MAX_RUN]);
    pub const JUMPS: Self = Self::of(&[Self::LINKS, Self::PORTALS]);
    /// Without these a state is just a cell, and the model is *flat*.
    pub const MEMORY: Self = Self::of(&[
        Self::TURNS,
        Self::RUNS,
        Self::ICE,
        Self::SPAN,
        Self::CHARGES,
        Self::BLANK_COLORS,
        Self::KEYS,
        Self::HALTS,
    ]);

    pub const fn of(mut list: &[Self]) -> Self {
        let mut all = 0;
        while let [first, rest @ ..] = list {
            (all, list) = (all | first.0, rest);
        }
        Self(all)
    }

    /// Whether it has any of some.
    #[inline(always)]
    pub fn has(self, some: Self) -> bool {
        self.0 & some.0 != 0
    }

    #[inline(always)]
    pub fn is_within(self, supported: Self) -> bool {
        self.0 & !supported.0 == 0
    }

    /// These, or else none.
    #[inline(always)]
    pub fn when(self, occur: bool) -> Self {
        Self(if occur { self.0 } else { 0 })
    }
}

impl BitOr for Features {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Features {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Features {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
