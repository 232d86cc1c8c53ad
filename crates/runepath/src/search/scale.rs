//! How keys are cut into buckets.
//!
//! The width of a bucket affects only speed. Too narrow, and batches are tiny; too wide, and
//! states are expanded before their cost is final and again after. The search watches for the
//! second and then narrows the buckets, down to one key each if it must.

use crate::Map;
use crate::key::{Arithmetic, Key, Price};
use crate::walk::Walker;

/// Buckets in a typical step. On random costs, 16 leaves about one expansion in fifty repeated.
const PER_STEP: f64 = 16.0;
const MOST_BUCKETS: usize = 1024;
const SAMPLES: usize = 15;

#[derive(Clone, Copy)]
pub(super) struct Scale {
    /// Where `per_cost` is zero, a bucket is a key shifted right by this much.
    shift: u32,
    per_cost: f64,
    refinements: u8,
    pub buckets: usize,
}

/// The cost of a typical step, or of what else there is to pay where steps are free.
pub(super) fn typical_cost(map: &Map) -> f64 {
    let len = map.grid.len() as u64;
    // Multiples of the golden ratio spread evenly and fall in step with no pattern of the map.
    let cells =
        (1..=SAMPLES as u32).map(|i| ((u64::from(i.wrapping_mul(0x9e37_79b9)) * len) >> 32) as u32);
    let cost = |cell| if map.is_wall(cell) { 0.0 } else { map.costs.price(cell).as_f64() };
    let mut costs = [0.0; SAMPLES];
    costs.iter_mut().zip(cells).for_each(|(sample, cell)| *sample = cost(cell));
    costs.sort_unstable_by(f64::total_cmp);
    let costs = &costs[costs.partition_point(|&cost| cost == 0.0)..];
    let others = extras(map).into_iter().chain([map.costs.most]).filter(|&cost| cost > 0.0);
    costs.get(costs.len() / 2).copied().or(others.min_by(f64::total_cmp)).unwrap_or(1.0)
}

/// What a step may pay beside its cell's cost.
fn extras(map: &Map) -> [f64; 3] {
    let bridge = map.rules.bridge.unwrap_or_default().cost;
    [map.colors.dearest_allowed().as_f64(), map.rules.turn.as_f64(), bridge.as_f64()]
}

impl Scale {
    pub fn new<A: Arithmetic>(walker: &Walker<A>, guided: bool) -> Self {
        let map = walker.map;
        // Unguided, a bucket no wider than the cheapest step repeats nothing.
        let width = (typical_cost(map) / PER_STEP).max(if guided { 0.0 } else { map.costs.least });
        let shift = (width as u64).max(1).ilog2();
        let width =
            if A::EXACT { Price(1 << shift).as_f64() } else { width.max(f64::MIN_POSITIVE) };
        let buckets =
            (walker.dearest_step() * if guided { 2.0 } else { 1.0 } / width + 2.0) as usize;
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
