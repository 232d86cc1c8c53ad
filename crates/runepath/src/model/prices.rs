//! What a step pays, but for a turn, which depends on the step before it.
//!
//! The sum is written once over any [`Amount`]: a key for one step, or rows of vector lanes for
//! many. All add in one order, so floats round alike.

use super::features::Features;

/// The parts of a bill.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Charge {
    Entry,
    Slope,
    Bridge,
    Change,
    Extra,
    Turn,
    /// A link's cost, or both portals' tolls.
    Jump,
}

impl Charge {
    pub const COUNT: usize = Self::Jump as usize + 1;
}

pub(crate) trait Amount: Copy {
    fn plus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    /// Asked of floats only.
    fn halved(self) -> Self;
}

/// What there is to know about a step. Each part is asked for only where its feature occurs.
pub(crate) trait Step {
    type Amount: Amount;

    fn cost_left(&self) -> Self::Amount;
    fn cost_entered(&self) -> Self::Amount;
    fn length(&self) -> Self::Amount;
    /// How far it rises and falls, each with the price of a unit.
    fn slopes(&self) -> [[Self::Amount; 2]; 2];
    /// Zero unless it enters a blank.
    fn bridge(&self) -> Self::Amount;
    fn change(&self) -> Self::Amount;
    fn extra(&self) -> Self::Amount;
}

/// All that a step pays, telling `itemise` each part.
#[inline(always)]
pub(crate) fn price<S: Step>(
    features: Features,
    step: &S,
    mut itemise: impl FnMut(Charge, S::Amount),
) -> S::Amount {
    let mut total = step.cost_entered();
    if features.has(Features::MEAN) {
        total = total.halved().plus(step.cost_left().halved());
    }
    if features.has(Features::LENGTHS) {
        total = total.times(step.length());
    }
    itemise(Charge::Entry, total);
    macro_rules! pay {
        ($feature:ident, $charge:ident, $amount:expr) => {
            if features.has(Features::$feature) {
                let amount = $amount;
                itemise(Charge::$charge, amount);
                total = total.plus(amount);
            }
        };
    }
    pay!(SLOPES, Slope, {
        let [[rise, up], [fall, down]] = step.slopes();
        rise.times(up).plus(fall.times(down))
    });
    pay!(BRIDGES, Bridge, step.bridge());
    pay!(COLORS, Change, step.change());
    pay!(EXTRA, Extra, step.extra());
    total
}
