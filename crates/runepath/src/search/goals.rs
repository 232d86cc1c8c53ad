//! Where a search is going: a quick test for a goal, and a bound on the way still to go.

use super::scale::typical_cost;
use super::{Hubs, Labels};
use crate::cell::Grid;
use crate::key::{Arithmetic, Key};
use crate::walk::{State, Walker};
use crate::{Cell, Map, Moves};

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
    pub least: Cell,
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

    /// The fewest straight steps from a cell to the rectangle.
    #[inline(always)]
    pub fn steps(&self, cell: u32) -> u32 {
        let (long, short) = self.gaps(cell);
        long + short
    }

    /// How far a cell is from the rectangle along each axis, the greater distance first.
    #[inline(always)]
    pub fn gaps(&self, cell: u32) -> (u32, u32) {
        let Cell { x, y } = self.grid.cell(cell);
        let gap = |at: u32, least: u32, most: u32| at.max(least) - at.min(most);
        let (dx, dy) = (gap(x, self.least.x, self.most.x), gap(y, self.least.y, self.most.y));
        (dx.max(dy), dx.min(dy))
    }
}

/// A lower bound on the cost from a state to the goals, which turns Dijkstra's search into A*.
#[derive(Clone, Copy)]
pub(super) enum Guide<'a> {
    Distance(Distance),
    Relaxed(Relaxed<'a>),
}

/// The cost of the way to the goals if every cell were open, and as cheap as the cheapest.
#[derive(Clone, Copy)]
pub(super) struct Distance {
    pub goals: Bounds,
    /// What a cell of progress costs along the longer axis, and along the other.
    rates: (Key, Key),
}

impl Distance {
    /// `None` where distance is no bound (a jump can beat any).
    pub fn new<A: Arithmetic>(walker: &Walker<A>, goals: &[u32]) -> Option<Self> {
        // No side is longer than 2^28, so below this the integers cannot overflow.
        let most = if A::EXACT { (1u64 << 34) as f64 } else { f64::MAX };
        let (map, least) = (walker.map, walker.map.costs.floor().as_f64().min(most));
        if goals.is_empty() || map.has_jumps() || least < f64::MIN_POSITIVE {
            return None;
        }
        let diagonal =
            if map.rules.moves == Moves::Eight { A::to_f64(walker.diagonal) } else { 2.0 };
        let shares = [diagonal.min(1.0), diagonal.clamp(1.0, 2.0) - 1.0];
        let rates = shares.map(|share| A::near(share * least)).into();
        Some(Self { goals: Bounds::of(map.grid, goals), rates })
    }

    /// Whether it is near enough to the truth to be worth working out for every state.
    pub fn is_strong(map: &Map) -> bool {
        map.costs.least * 2.0 >= typical_cost(map)
    }

    #[inline(always)]
    pub fn remaining<A: Arithmetic>(&self, cell: u32) -> Key {
        let (long, short) = self.goals.gaps(cell);
        match A::EXACT {
            true => self.rates.0 * Key::from(long) + self.rates.1 * Key::from(short),
            false => A::add(A::times(self.rates.0, long), A::times(self.rates.1, short)),
        }
    }
}

/// The costs to the goals under laxer rules.
#[derive(Clone, Copy)]
pub(super) struct Relaxed<'a> {
    pub costs: &'a Labels,
    pub hubs: &'a Hubs,
    /// They are known up to this.
    pub reach: Key,
    /// They are too high by at most `refund` for each of the `charges` that is left.
    pub refund: Key,
    pub charges: u32,
}

impl Relaxed<'_> {
    #[inline(always)]
    pub fn remaining<A: Arithmetic>(&self, State { cell, used, .. }: State) -> Key {
        self.bound::<A>(self.costs.get(cell as usize), used)
    }

    /// From inside a portal network, with the toll for leaving it still to pay.
    pub fn beyond_hub<A: Arithmetic>(&self, network: u32, used: u32) -> Key {
        self.bound::<A>(self.hubs.cheapest_entry(network).unwrap_or(self.reach), used)
    }

    #[inline(always)]
    fn bound<A: Arithmetic>(&self, relaxed: Key, used: u32) -> Key {
        A::less(relaxed.min(self.reach), A::times(self.refund, self.charges - used))
    }
}
