//! Bounds from the costs to and from a few landmarks (Goldberg and Harrelson, 2005).
//!
//! No route from a cell to the goal costs less than the cell's cost to a landmark less the goal's,
//! nor less than the goal's cost from a landmark less the cell's. Either is a difference of
//! *potentials*. They are kept in 16 bits, rounded, and eight neighbouring landmarks share a vector.

use std::array::from_fn;

use crate::grid::simd::prefetch;
use crate::grid::{Arithmetic, Buffer, Key};

/// The potentials of one cell for a group of landmarks.
pub(crate) type Potentials = [u16; 8];

pub(crate) struct Landmarks {
    /// Groups of costs to landmarks, and of costs from them with all bits flipped.
    pub groups: [Vec<Buffer<Potentials>>; 2],
    /// The cost of a difference of one.
    pub unit: f64,
    /// Whether any potential has been rounded down.
    pub is_rounded: bool,
}

/// The bound of the two groups that suit one query best.
#[derive(Clone, Copy)]
pub(crate) struct LandmarkBound<'a> {
    groups: [&'a [Potentials]; 2],
    /// The goal's potentials, rounded up.
    goal: [Potentials; 2],
    unit: f64,
}

impl Landmarks {
    pub fn bound(&self, start: u32, goal: u32) -> LandmarkBound<'_> {
        let at_goal = |group: &[Potentials]| {
            group[goal as usize].map(|potential| potential.saturating_add(self.is_rounded.into()))
        };
        // A landmark that lies behind an end has neighbours that are nearly as good.
        let merit = |group: &&[Potentials]| {
            let gains = group[start as usize]
                .into_iter()
                .zip(at_goal(group))
                .map(|(here, there)| here.saturating_sub(there));
            (gains.clone().max(), gains.map(u32::from).sum::<u32>())
        };
        let groups = self.groups.each_ref().map(|groups| {
            groups.iter().map(|group| &group[..]).max_by_key(merit).unwrap_or_default()
        });
        LandmarkBound { groups, goal: groups.map(at_goal), unit: self.unit }
    }
}

impl LandmarkBound<'_> {
    #[inline(always)]
    pub fn prefetch(&self, cell: usize) {
        self.groups.iter().for_each(|group| prefetch(group.as_ptr().wrapping_add(cell)));
    }

    #[inline(always)]
    pub fn remaining<A: Arithmetic>(&self, cell: u32) -> Key {
        let [to, from] = self.groups.map(|group| group[cell as usize]);
        let gains: Potentials = from_fn(|lane| {
            to[lane]
                .saturating_sub(self.goal[0][lane])
                .max(from[lane].saturating_sub(self.goal[1][lane]))
        });
        A::near(f64::from(gains.into_iter().max().unwrap_or(0)) * self.unit)
    }
}
