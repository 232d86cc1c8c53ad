//! Where a search is going: a quick test for a goal, and a bound on the way still to go.

use super::Labels;
use super::scale::typical_cost;
use crate::cell::Grid;
use crate::key::{Arithmetic, Key};
use crate::walk::{State, Walker};
use crate::{Cell, Moves};

/// A set of cells or blocks, behind two quick tests that turn nearly all others away.
pub(super) struct Goals {
    sorted: Vec<u32>,
    /// The first of them, and how far beyond it the last is.
    range: (u32, u32),
    filter: Vec<u64>,
}

impl Goals {
    pub fn new(sorted: Vec<u32>) -> Self {
        let range = sorted.first().zip(sorted.last()).map_or((u32::MAX, 0), |(&a, b)| (a, b - a));
        let words = sorted.len().next_power_of_two();
        let mut filter = vec![0; words];
        sorted.iter().for_each(|&at| filter[(at as usize / 64) & (words - 1)] |= 1 << (at % 64));
        Self { sorted, range, filter }
    }

    #[inline(always)]
    pub fn position(&self, at: u32) -> Option<usize> {
        if at.wrapping_sub(self.range.0) <= self.range.1 { self.search(at) } else { None }
    }

    #[inline(never)]
    fn search(&self, at: u32) -> Option<usize> {
        let passes =
            self.filter[(at as usize / 64) & (self.filter.len() - 1)] >> (at % 64) & 1 != 0;
        passes.then(|| self.sorted.binary_search(&at).ok())?
    }
}

/// The least rectangle that holds some cells.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    grid: Grid,
    least: Cell,
    most: Cell,
}

impl Bounds {
    pub fn of(grid: Grid, cells: &[u32]) -> Self {
        let (mut least, mut most) = (Cell::new(u32::MAX, u32::MAX), Cell::new(0, 0));
        for cell in cells.iter().map(|&cell| grid.cell(cell)) {
            least = Cell::new(least.x.min(cell.x), least.y.min(cell.y));
            most = Cell::new(most.x.max(cell.x), most.y.max(cell.y));
        }
        Self { grid, least, most }
    }

    /// How far a cell is from the rectangle along each axis, the greater distance first.
    #[inline(always)]
    pub fn gaps(&self, cell: u32) -> (u32, u32) {
        let Cell { x, y } = self.grid.cell(cell);
        let dx = self.least.x.saturating_sub(x) + x.saturating_sub(self.most.x);
        let dy = self.least.y.saturating_sub(y) + y.saturating_sub(self.most.y);
        (dx.max(dy), dx.min(dy))
    }
}

/// A lower bound on the cost from a cell to the goals, which turns Dijkstra's search into A*.
#[derive(Clone, Copy)]
pub(super) enum Guide<'a> {
    /// `rates` are the least that a cell of progress costs along the longer axis, and the other.
    Distance { goals: Bounds, rates: (Key, Key) },
    /// The costs under laxer rules, which are known up to `reach`, and which are too high by at
    /// most `surcharge` for each of the `charges` that is left.
    Relaxed { costs: &'a Labels, reach: Key, surcharge: Key, charges: u32 },
}

impl Guide<'_> {
    /// `None` where distance is no bound (a jump can beat any), or too weak a one to pay.
    pub fn by_distance<A: Arithmetic>(walker: &Walker<A>, goals: &[u32]) -> Option<Self> {
        let (map, least) = (walker.map, walker.map.costs.floor().as_f64());
        if goals.is_empty() || map.has_jumps() || least * 2.0 < typical_cost(map) {
            return None;
        }
        let diagonal =
            if map.rules.moves == Moves::Eight { A::to_f64(walker.diagonal) } else { 2.0 };
        let rates = [diagonal.min(1.0), diagonal.clamp(1.0, 2.0) - 1.0].map(|share| share * least);
        let rates = rates.map(|rate| if A::EXACT { rate as u64 } else { rate.to_bits() }).into();
        Some(Self::Distance { goals: Bounds::of(map.grid, goals), rates })
    }

    #[inline(always)]
    pub fn remaining<A: Arithmetic>(&self, State { cell, used, .. }: State) -> Key {
        match *self {
            Self::Distance { goals, rates } => {
                let (long, short) = goals.gaps(cell);
                A::add(A::times(rates.0, long), A::times(rates.1, short))
            }
            Self::Relaxed { costs, reach, surcharge, charges } => {
                let refund = surcharge * u64::from(charges.saturating_sub(used));
                costs.get(cell as usize).min(reach).saturating_sub(refund)
            }
        }
    }
}
