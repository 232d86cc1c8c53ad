//! How keys are cut into buckets.
//!
//! The width of a bucket affects only speed. Too narrow, and batches are tiny; too wide, and
//! states are expanded before their cost is final and again after. The search watches for the
//! second and then narrows the buckets, down to one key each if it must.

use crate::grid::{Arithmetic, Direction, Key, Price};
use crate::model::{Features, Model};

/// Buckets in a typical step. On random costs, 16 leaves about one expansion in fifty repeated.
const PER_STEP: f64 = 16.0;
const MOST_BUCKETS: usize = 1024;
/// Few slides or runs are longer.
const STEPS_OF_A_LEG: f64 = 32.0;
const SAMPLES: usize = 15;

#[derive(Clone, Copy)]
pub(crate) struct BucketWidth {
    /// Where `per_cost` is zero, a bucket is a key shifted right by this much.
    shift: u32,
    per_cost: f64,
    refinements: u8,
    pub buckets: usize,
}

/// The cost of a typical step, or of what else there is to pay where steps are free.
pub(crate) fn typical_cost<A: Arithmetic>(model: &Model<A>) -> f64 {
    let (board, length) = (model.board, A::to_f64(model.lengths[0]));
    if let Some(cost) = board.costs.uniform().filter(|cost| cost.0 != 0) {
        return cost.as_f64() * length;
    }
    let len = board.grid.len() as u64;
    // Multiples of the golden ratio spread evenly and fall in step with no pattern of the map.
    let cells =
        (1..=SAMPLES as u32).map(|i| ((u64::from(i.wrapping_mul(0x9e37_79b9)) * len) >> 32) as u32);
    let cost =
        |cell| if board.is_wall(cell) { 0.0 } else { board.costs.price(cell).as_f64() * length };
    let mut costs = [0.0; SAMPLES];
    costs.iter_mut().zip(cells).for_each(|(sample, cell)| *sample = cost(cell));
    costs.sort_unstable_by(f64::total_cmp);
    let costs = &costs[costs.partition_point(|&cost| cost == 0.0)..];
    let others = [
        A::to_f64(model.memory.dearest_allowed_turn()),
        A::to_f64(model.bridge),
        board.colors.dearest_allowed().as_f64(),
    ];
    let least_other = || {
        others
            .into_iter()
            .chain([model.dearest_step()])
            .filter(|&cost| cost > 0.0)
            .min_by(f64::total_cmp)
    };
    costs.get(costs.len() / 2).copied().or_else(least_other).unwrap_or(1.0)
}

impl BucketWidth {
    pub fn new<A: Arithmetic>(model: &Model<A>, guided: bool) -> Self {
        let least =
            A::to_f64(model.cheapest_step(Direction(0)).min(model.cheapest_step(Direction(1))));
        // Unguided, a bucket no wider than the cheapest step repeats nothing.
        let width = (typical_cost(model) / PER_STEP).max(if guided { 0.0 } else { least });
        let shift = (width as u64).max(1).ilog2();
        let width =
            if A::EXACT { Price(1 << shift).as_f64() } else { width.max(f64::MIN_POSITIVE) };
        let steps = if model.has(Features::ICE | Features::RUNS) { STEPS_OF_A_LEG } else { 1.0 };
        let reach = model.dearest_step() * steps * if guided { 2.0 } else { 1.0 };
        let buckets = (reach / width + 2.0) as usize;
        let per_cost = if A::EXACT { 0.0 } else { width.recip() };
        let shift = if A::EXACT { shift } else { 0 };
        Self { shift, per_cost, refinements: 0, buckets: buckets.min(MOST_BUCKETS) }
    }

    #[inline(always)]
    pub fn bucket<A: Arithmetic>(self, key: Key) -> u64 {
        if A::EXACT || self.per_cost == 0.0 {
            key >> self.shift
        } else {
            (f64::from_bits(key) * self.per_cost) as i64 as u64
        }
    }

    /// Whether all the keys in a bucket are equal.
    pub fn is_exact(self) -> bool {
        self.shift == 0 && self.per_cost == 0.0
    }

    pub fn refine(&mut self) {
        self.refinements += 1;
        self.buckets = MOST_BUCKETS;
        (self.shift, self.per_cost) = match self.refinements {
            ..4 => (self.shift.saturating_sub(4), (self.per_cost * 16.0).min(f64::MAX)),
            _ => (0, 0.0),
        };
    }
}
