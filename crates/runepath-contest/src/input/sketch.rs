//! One case of any problem, as the generators draw it and the shrinker cuts it down.

use std::sync::Arc;

use super::board::{Cut, Spot};
use super::rng::Rng;

pub(crate) type Sketch = Arc<dyn Drawing>;

/// A way to a simpler case, which is made only when it is tried.
pub(crate) type Edit<'a> = Box<dyn Fn() -> Sketch + Sync + 'a>;

/// Each change lowers the area, or else the number of marked cells, or else some value. It may
/// break the statement; its caller checks.
pub(crate) trait Drawing: Send + Sync {
    /// The rows and columns.
    fn size(&self) -> Spot;

    /// Whether a row can go only with a column.
    fn is_square(&self) -> bool {
        false
    }

    /// Appends the case in the statement's format.
    fn write(&self, text: &mut Vec<u8>);

    /// Without some rows and columns. What it cannot do without moves to the nearest cell.
    fn cut(&self, cut: &Cut) -> Sketch;

    /// With these cells as empty as they can be.
    fn cleared(&self, spots: &[Spot]) -> Sketch;

    /// With a few cells swapped.
    fn shaken(&self, rng: &mut Rng) -> Sketch;

    /// Ways to lower its numbers and tidy its names.
    fn simpler(&self) -> Vec<Edit<'_>>;
}

/// A copy of `drawing` with one change.
pub(crate) fn changed<D: Drawing + Clone + 'static>(
    drawing: &D,
    change: impl FnOnce(&mut D),
) -> Sketch {
    let mut copy = drawing.clone();
    change(&mut copy);
    Arc::new(copy)
}

/// [`changed`], for later.
pub(crate) fn edit<'a, D: Drawing + Clone + 'static>(
    drawing: &'a D,
    change: impl Fn(&mut D) + Sync + 'a,
) -> Edit<'a> {
    Box::new(move || changed(drawing, &change))
}

/// Numbers from `simplest` towards `value` that are easy to read: one digit, then zeros.
pub(crate) fn rounder(value: i64, simplest: i64) -> impl Iterator<Item = i64> {
    let round = |value: i64| value - value % 10_i64.pow(value.unsigned_abs().max(1).ilog10());
    let nearer = [value / 10, value / 2, value - value.signum()].map(round);
    let is_between =
        move |to: &i64| (simplest.min(value)..=simplest.max(value)).contains(to) && *to != value;
    [simplest].into_iter().chain(nearer).filter(is_between)
}
