//! Lower bounds on the cost from a state to the goals, which turn Dijkstra's search into A*.

use super::bounds::Bounds;
use super::bucket_width::typical_cost;
use super::hubs::Hubs;
use super::labels::Labels;
use super::waypoints::Waypoints;
use crate::grid::{Arithmetic, Direction, Key};
use crate::model::{Features, Memory, Model, State};

#[derive(Clone, Copy)]
pub(crate) enum Heuristic<'a> {
    Distance(Distance<'a>),
    Relaxed(Relaxed<'a>),
    Waypoints(&'a Waypoints),
}

/// The cost of the way to the goals if every cell were open, and as cheap as the cheapest.
#[derive(Clone, Copy)]
pub(crate) struct Distance<'a> {
    pub goals: Bounds<'a>,
    /// On squares, what a cell of progress costs along x, along y and along both. Elsewhere every
    /// move costs the first.
    rates: [Key; 3],
    is_square: bool,
}

impl<'a> Distance<'a> {
    /// `None` where distance is no bound: a jump can beat any.
    pub fn new<A: Arithmetic>(model: &Model<'a, A>, goals: &[u32]) -> Option<Self> {
        if goals.is_empty() || model.has(Features::JUMPS) {
            return None;
        }
        // No gap is longer than 2^30, so below this the integers cannot overflow.
        let most = if A::EXACT { 1 << 32 } else { A::near(1e290) };
        let [x, y, diagonal] = [0, 1, 4].map(|d| model.cheapest_step(Direction(d)).min(most));
        if A::to_f64(x.min(y)) < f64::MIN_POSITIVE {
            return None;
        }
        // A cheap diagonal can zigzag along an axis.
        let both =
            if model.has(Features::DIAGONALS) { diagonal.min(A::add(x, y)) } else { A::add(x, y) };
        let (rates, is_square) =
            ([x.min(both), y.min(both), both], !model.has(Features::HEXES | Features::MOVE_LIST));
        Some(Self { goals: Bounds::of(&model.board.lattice, goals), rates, is_square })
    }

    /// Whether it is near enough to the truth to be worth working out for every state.
    pub fn is_strong<A: Arithmetic>(model: &Model<A>) -> bool {
        A::to_f64(model.cheapest_step(Direction(0))) * 2.0 >= typical_cost(model)
    }

    #[inline(always)]
    pub fn remaining<A: Arithmetic>(&self, cell: u32) -> Key {
        self.across::<A>(self.goals.gaps(cell))
    }

    #[inline(always)]
    pub fn across<A: Arithmetic>(&self, [dx, dy]: [u32; 2]) -> Key {
        let ([x, y, both], short) = (self.rates, dx.min(dy));
        let (rate, rest) = (std::hint::select_unpredictable(dx > dy, x, y), dx.abs_diff(dy));
        match (self.is_square, A::EXACT) {
            (true, true) => both * Key::from(short) + rate * Key::from(rest),
            (true, false) => A::add(A::times(both, short), A::times(rate, rest)),
            (false, _) => A::times(x, self.goals.moves([dx, dy])),
        }
    }
}

/// The costs to the goals of a walker who remembers nothing.
#[derive(Clone, Copy)]
pub(crate) struct Relaxed<'a> {
    pub costs: &'a Labels,
    pub hubs: &'a Hubs,
    /// They are known up to this.
    pub reach: Key,
    /// They are too high by at most this for each charge that is left.
    pub refund: Key,
}

impl Relaxed<'_> {
    #[inline(always)]
    pub fn remaining<A: Arithmetic>(&self, model: &Model<A>, state: State) -> Key {
        self.bound(model, self.costs.get(state.cell as usize), state.memory)
    }

    /// From inside a portal network, with the toll for leaving it still to pay.
    pub fn beyond_hub<A: Arithmetic>(&self, model: &Model<A>, network: u32, memory: Memory) -> Key {
        self.bound(model, self.hubs.cheapest_entry(network).unwrap_or(self.reach), memory)
    }

    #[inline(always)]
    fn bound<A: Arithmetic>(&self, model: &Model<A>, relaxed: Key, memory: Memory) -> Key {
        let left = || model.memory.charges - model.memory.used.get(memory) as u32;
        let relaxed = relaxed.min(self.reach);
        if self.refund == 0 { relaxed } else { A::less(relaxed, A::times(self.refund, left())) }
    }
}
