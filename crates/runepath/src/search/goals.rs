//! Where a search is going: a quick test for a goal, and a bound on the way still to go.

use crate::cell::Grid;
use crate::key::{Arithmetic, Key};
use crate::walk::Walker;
use crate::{Cell, Moves};

/// A set of cells or blocks, behind a filter that turns nearly all others away in one test.
pub(super) struct Goals {
    sorted: Vec<u32>,
    filter: Vec<u64>,
}

impl Goals {
    pub fn new(sorted: Vec<u32>) -> Self {
        let words = if sorted.is_empty() { 1 } else { sorted.len().next_power_of_two().max(32) };
        let mut filter = vec![0; words];
        sorted.iter().for_each(|&at| filter[(at as usize / 64) & (words - 1)] |= 1 << (at % 64));
        Self { sorted, filter }
    }

    #[inline(always)]
    pub fn position(&self, at: u32) -> Option<usize> {
        let passes =
            self.filter[(at as usize / 64) & (self.filter.len() - 1)] >> (at % 64) & 1 != 0;
        if passes { self.search(at) } else { None }
    }

    #[cold]
    fn search(&self, at: u32) -> Option<usize> {
        self.sorted.binary_search(&at).ok()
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
pub(super) struct Guide {
    goals: Bounds,
    /// The least that one cell of progress costs along the longer axis, and then along the other.
    rates: (Key, Key),
}

impl Guide {
    /// `None` where there is no bound (jumps can beat any distance), or it is too weak to pay.
    pub fn new<A: Arithmetic>(walker: &Walker<A>, goals: &[u32], typical: f64) -> Option<Self> {
        let (map, least) = (walker.map, walker.map.costs.least);
        let exact_as_float = least < (1u64 << 52) as f64;
        if goals.is_empty() || map.has_jumps() || least * 2.0 < typical || !exact_as_float {
            return None;
        }
        let diagonal =
            if map.rules.moves == Moves::Eight { A::to_f64(walker.diagonal) } else { 2.0 };
        let rates = (least * diagonal.min(1.0), least * (diagonal.clamp(1.0, 2.0) - 1.0));
        let key = |rate: f64| if A::EXACT { rate as u64 } else { rate.to_bits() };
        Some(Self { goals: Bounds::of(map.grid, goals), rates: (key(rates.0), key(rates.1)) })
    }

    #[inline(always)]
    pub fn remaining<A: Arithmetic>(&self, cell: u32) -> Key {
        let (long, short) = self.goals.gaps(cell);
        A::add(A::times(self.rates.0, long.into()), A::times(self.rates.1, short.into()))
    }
}
