//! Converts between a flood's levels and keys.

use std::marker::PhantomData;

use crate::grid::{Arithmetic, Direction, Key, UNREACHED};
use crate::model::Model;

#[derive(Clone, Copy)]
pub(super) struct Pace<A>(Key, PhantomData<A>);

impl<A: Arithmetic> Pace<A> {
    pub fn of(model: &Model<A>) -> Self {
        Self(model.cheapest_step(Direction(0)), PhantomData)
    }

    #[inline(always)]
    pub fn key(self, level: u32) -> Key {
        A::times(self.0, level)
    }

    /// The last level whose key is at most `bound`, found bit by bit.
    pub fn levels_within(self, bound: Key) -> u32 {
        if bound == UNREACHED {
            return u32::MAX / 2;
        }
        let with_bit =
            |level: u32, bit: u32| Some(level | 1 << bit).filter(|&more| self.key(more) <= bound);
        (0..31).rev().fold(0, |level, bit| with_bit(level, bit).unwrap_or(level))
    }
}
