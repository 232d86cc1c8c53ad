//! Pricing a list of steps: [`Walker::plain_step`], a rule at a time.
//!
//! Each rule is one short pass over the list, which keeps its few numbers in registers, branches
//! on no cell, and is skipped where the rule is absent.

use super::Slot;
use crate::key::{Arithmetic, Key, Price};
use crate::search::sieve::{CHUNK, Leads, ROOM, Sieve, retain};
use crate::store::each_width;
use crate::walk::{State, Walker};

/// A step from a state with the label `key`.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    pub key: Key,
    pub fare: Key,
    /// Until colours and bridges are priced, all but its cell and heading is as before the step,
    /// and its colour is that of the cell left.
    pub to: State,
}

/// Lists the steps of some leads, with their entry and turn paid.
#[inline(never)]
pub(super) fn list<'s, A: Arithmetic>(
    walker: &Walker<A>,
    offsets: &[u32; 8],
    (chunk, leads): (&[(Key, Slot)], &Leads),
    steps: &'s mut [Step; ROOM],
) -> &'s mut [Step] {
    let mut colors = [0; CHUNK];
    if walker.shape.colored {
        colors
            .iter_mut()
            .zip(chunk)
            .for_each(|(color, (_, at))| *color = walker.color_of(at.state));
    }
    let (costs, turns) = (&walker.map.costs, walker.shape.turns);
    for (step, (node, direction)) in steps.iter_mut().zip(leads.iter()) {
        let (key, Slot { state: from, .. }) = chunk[node];
        let cell = from.cell.wrapping_add(offsets[usize::from(direction.0)]);
        let mut fare = walker.entry(costs.price(cell), direction);
        if turns {
            fare = A::add(fare, walker.turning(from, direction));
        }
        let (color, heading) = (colors[node % CHUNK], turns.then_some(direction));
        *step = Step { key, fare, to: State { cell, color, heading, ..from } };
    }
    &mut steps[..leads.len()]
}

/// Parts the steps onto ground from those onto blanks.
#[inline(never)]
pub(super) fn part<'s, 'b>(
    blanks: &crate::Mask,
    steps: &'s mut [Step],
    bridges: &'b mut [Step; ROOM],
) -> (&'s mut [Step], &'b [Step]) {
    let mut bridges = Sieve::new(bridges);
    let onto_ground = retain(steps, |step| {
        let is_blank = blanks.get(step.to.cell as usize);
        bridges.push_if(is_blank, *step);
        step.to.run = 0;
        !is_blank
    });
    (onto_ground, bridges.into_slice())
}

/// Pays for the changes of colour of steps onto ground, and drops those that are forbidden.
#[inline(never)]
pub(super) fn change_color<'s, A: Arithmetic>(
    walker: &Walker<A>,
    steps: &'s mut [Step],
) -> &'s mut [Step] {
    let colors = &walker.map.colors;
    let pay = |step: &mut Step, code| {
        let change = colors.change(std::mem::take(&mut step.to.color), code);
        step.fare = A::add(step.fare, A::key(change.unwrap_or_default()));
        change.is_some()
    };
    each_width!(
        &colors.layer,
        code => retain(steps, |step| pay(step, *code as u16)),
        codes => {
            let codes = &codes[..];
            retain(steps, |step| pay(step, codes[step.to.cell as usize] as u16))
        }
    )
}

/// Pays for steps onto blanks, once in each colour that is worth taking, and drops those that
/// break a rule. Hands them over in lists of at most [`ROOM`].
#[inline(never)]
pub(super) fn bridge<A: Arithmetic>(
    walker: &Walker<A>,
    steps: &[Step],
    room: &mut [Step; ROOM],
    mut take: impl FnMut(&mut [Step]),
) {
    let (shape, colors, mut priced) = (walker.shape, &walker.map.colors, Sieve::new(room));
    for &Step { key, fare, to } in steps {
        let (run, used) = (
            to.run + u32::from(shape.span.is_some()),
            to.used + u32::from(shape.charges.is_some()),
        );
        let fare = A::add(fare, walker.bridge);
        let is_allowed = (run <= shape.span.unwrap_or(0)) & (used <= shape.charges.unwrap_or(0));
        for &color in if shape.blank_colors == 0 { &[0] } else { colors.worth_taking(to.color) } {
            let change =
                if shape.colored { colors.change(to.color, color) } else { Some(Price(0)) };
            let fare = A::add(fare, A::key(change.unwrap_or_default()));
            let step = Step { key, fare, to: State { run, used, color, ..to } };
            priced.push_if(is_allowed & change.is_some(), step);
            if priced.is_full() {
                take(priced.take());
            }
        }
    }
    take(priced.take());
}
