//! A tight step to a cheaper cell, for all cells of a field at once, in loops that vectorise.

use std::hint::select_unpredictable as select;
use std::ops::Range;

use fearless_simd::dispatch;

use crate::grid::{Arithmetic, Direction, Grow, Key, Price, UNREACHED, each_width, simd};
use crate::model::{Features, Model, State};
use crate::search::trace::ROUNDING;
use crate::types::Result;

/// No cell, or no source.
pub(super) const NONE: i32 = -1;
/// Yet to be worked out.
pub(super) const UNKNOWN: i32 = -2;

/// With no other features, a step needs only the plane of entries and the costs.
pub(super) const SUPPORTS: Features = Features::of(&[
    Features::DIAGONALS,
    Features::HEXES,
    Features::MOVE_LIST,
    Features::LEAPS,
    Features::WRAP,
    Features::CLOSED_SIDES,
    Features::SLOPE_LIMITS,
    Features::COSTS,
    Features::LENGTHS,
    Features::OBLONG_CELLS,
    Features::MEAN,
    Features::JUMPS,
    Features::PRICED_LINKS,
    Features::HUGE_JUMPS,
    Features::INITIAL,
    Features::BACKWARD,
]);

/// Few enough cells that all their rows stay in the nearest cache.
const STRETCH: usize = 512;

/// Points each cell along its first such step, given the labels as they are stored. Leaves
/// `UNKNOWN` where a cell within the budget has none, and returns the stretches that have any.
pub(super) fn descend<A: Arithmetic>(
    model: &Model<A>,
    inverted: &[u64],
    budget: Key,
    forest: &mut [i32],
) -> Result<Vec<Range<usize>>> {
    let (lattice, upstream) = (&model.board.lattice, !model.is_backward());
    let (inverted, entries) = (&inverted[..forest.len()], model.entry_plane()?);
    let sides = || Direction::among(lattice.directions(upstream));
    // Each side shifts a bit into a cell's word, so the first side ends up the highest.
    let mut offsets = [0; 8];
    for side in sides() {
        offsets.rotate_right(1);
        offsets[0] = lattice.offset(side, upstream) as i32;
    }
    let (mut prices, mut unsure) = ([0; STRETCH], Vec::new());
    for (first, nexts) in (0..).step_by(STRETCH).zip(forest.chunks_mut(STRETCH)) {
        let (stretch, mut tight) = (first..first + nexts.len(), [0; STRETCH]);
        for side in sides() {
            let offset = lattice.offset(side, upstream) as i32 as isize;
            let from = (-offset).clamp(first as isize, stretch.end as isize);
            let to = (inverted.len() as isize - offset).clamp(from, stretch.end as isize);
            let [here, there] = [0, offset].map(|by| (from + by) as usize..(to + by) as usize);
            let (before, rest) = tight.split_at_mut(here.start - first);
            let (tight, after) = rest.split_at_mut(here.len());
            before.iter_mut().chain(after).for_each(|bits| *bits <<= 1);
            if !here.is_empty() {
                let ends = if upstream { [&there, &here] } else { [&here, &there] };
                price_steps(model, lattice.flip(side), ends.map(Range::clone), &mut prices);
                let entries = (&entries[here.clone()], side);
                note_tight::<A>([&inverted[here], &inverted[there]], &prices, entries, tight);
            }
        }
        let is_unsure = dispatch!(simd::level(), _ => {
            let cells = (first as i32..stretch.end as i32).zip(&inverted[first..]).zip(&tight);
            for (next, ((cell, &label), &bits)) in nexts.iter_mut().zip(cells) {
                let mut onward = UNKNOWN;
                for (bit, &offset) in offsets.iter().enumerate() {
                    onward = select(bits >> bit & 1 != 0, cell.wrapping_add(offset), onward);
                }
                *next = select(!label <= budget.min(UNREACHED - 1), onward, NONE);
            }
            nexts.iter().fold(false, |any, &next| any | (next == UNKNOWN))
        });
        unsure.try_extend(is_unsure.then_some(stretch))?;
    }
    Ok(unsure)
}

/// Shifts in, for each cell, whether its step through `side` is open and tight, given the labels here
/// and there. AVX2 compares only signed words, in which the key of the unreached is -1.
fn note_tight<A: Arithmetic>(
    [here, there]: [&[u64]; 2],
    prices: &[Key],
    (entries, side): (&[u8], Direction),
    tight: &mut [u32],
) {
    let (len, bit) = (tight.len(), side.bit());
    let (here, there, prices, entries) =
        (&here[..len], &there[..len], &prices[..len], &entries[..len]);
    dispatch!(simd::level(), _ => for (nth, bits) in tight.iter_mut().enumerate() {
        let (key, other) = (!here[nth] as i64, !there[nth] as i64);
        let is_tight = if A::EXACT {
            other.wrapping_add(prices[nth] as i64) == key
        } else {
            let rounding = select(key >= f64::MIN_POSITIVE.to_bits() as i64, ROUNDING as i64, 0);
            A::add(other as Key, prices[nth]) as i64 <= key.wrapping_add(rounding)
        };
        let is_open = u32::from(entries[nth]) & bit != 0;
        *bits = *bits << 1 | u32::from(is_tight & (0 <= other) & (other < key) & is_open);
    });
}

/// The prices of the steps in one direction that leave some cells and enter others.
fn price_steps<A: Arithmetic>(
    model: &Model<A>,
    direction: Direction,
    [left, entered]: [Range<usize>; 2],
    prices: &mut [Key],
) {
    dispatch!(simd::level(), _ => each_width!(
        &model.board.costs.layer,
        cost => prices.fill(model.step_over(Price(*cost), direction)),
        costs => {
            let (left, entered) = (&costs[left], &costs[entered]);
            // Each set of features gets a loop with no branch in it.
            if !A::EXACT && model.has(Features::MEAN) {
                price_each(model, Features::MEAN | Features::LENGTHS, direction, [left, entered], prices);
            } else if !A::EXACT || model.has(Features::LENGTHS) {
                price_each(model, Features::LENGTHS, direction, [left, entered], prices);
            } else {
                price_each(model, Features::NONE, direction, [left, entered], prices);
            }
        }
    ));
}

#[inline(always)]
fn price_each<A: Arithmetic, T: Copy + Into<u64>>(
    model: &Model<A>,
    features: Features,
    direction: Direction,
    [left, entered]: [&[T]; 2],
    prices: &mut [Key],
) {
    for (price, (&left, &entered)) in prices.iter_mut().zip(left.iter().zip(entered)) {
        let stored =
            |cost: T| if A::EXACT { Price(cost.into()) } else { Price(cost.into()).to_float() };
        let (left, entered) = (stored(left), stored(entered));
        let cost = |cell| select(cell == 0, left, entered);
        *price = model.plain_step(features, (State::on(0), direction, 1), 0, cost, |_, _| {}).price;
    }
}
