//! Runs and ice, read a straight line at a time.
//!
//! A *leg* is the steps from one place where the walker has a choice to the next: a whole slide, or
//! a whole run. A search over legs need not remember how far along one it is.

use std::ops::RangeInclusive;

use super::compile::Model;
use super::features::Features;
use super::memory::State;
use crate::grid::{Arithmetic, Key, UNREACHED};

/// A walker on a leg.
#[derive(Clone, Copy)]
pub(crate) struct Walker {
    pub cell: u32,
    pub heading: u8,
    pub key: Key,
}

impl<A: Arithmetic> Model<'_, A> {
    /// One step on, if that is legal whatever the walker remembers. `exits` is the plane of exits.
    #[inline(always)]
    pub fn step_on(&self, features: Features, exits: &[u8], walker: Walker) -> Option<Walker> {
        let (lattice, from) = (&self.board.lattice, State::on(walker.cell));
        let direction = lattice.ahead(walker.cell, walker.heading);
        if u32::from(exits[walker.cell as usize]) & direction.bit() == 0 {
            return None;
        }
        let cell = walker.cell.wrapping_add(lattice.offset(direction, false));
        let cost = |cell| self.board.costs.price(cell);
        let step = self.plain_step(
            features - Features::MEMORY,
            (from, direction, cell),
            0,
            cost,
            |_, _| {},
        );
        step.breaches.are_none().then(|| Walker {
            cell,
            key: A::add(walker.key, step.price),
            ..walker
        })
    }

    /// Whether a walker who has stepped onto a cell must go on if it can.
    #[inline(always)]
    pub fn is_slippery(&self, cell: u32) -> bool {
        self.board.ice.get(cell as usize)
    }

    /// How many steps a run's leg may have. With no maximum, a longer run is several legs.
    pub fn leg_lengths(&self) -> RangeInclusive<u32> {
        let run = self.board.rules.run;
        let max = run.max.filter(|_| self.has(Features::MAX_RUN));
        run.min..=max.unwrap_or(run.min.saturating_mul(2) - 1)
    }

    /// What it pays to begin a run's leg after one with the heading `before`; `UNREACHED` if that
    /// is forbidden.
    pub fn turn_between(&self, before: u8, heading: u8) -> Key {
        match before == heading && self.has(Features::MAX_RUN) {
            true => UNREACHED,
            false => self.memory.turn(self.memory.heading.holding(before.into()), heading),
        }
    }

    /// The same for the first leg of a route.
    pub fn first_turn(&self, start: u32, heading: u8) -> Key {
        self.memory.turn(self.start(start).memory, heading)
    }
}
