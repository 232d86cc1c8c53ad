//! From the labels of legs back to a route.

use super::{Slots, headings};
use crate::grid::{Arithmetic, Grow, Key, UNREACHED};
use crate::model::{Features, Model, State, Walker};
use crate::search::labels::Labels;
use crate::search::task::Task;
use crate::types::{Move, Result, Route};

/// A leg, by the walker who begins it.
#[derive(Clone, Copy)]
struct Leg {
    walker: Walker,
    steps: u32,
}

/// The route to a goal that has the label `key`.
pub(in crate::kernel) fn route<A: Arithmetic>(
    model: &Model<A>,
    task: &Task,
    labels: &Labels,
    (goal, key): (State, Key),
) -> Result<Route> {
    let (cost, exits) = (A::cost(key)?, model.exit_plane()?);
    let tracer = Tracer { model, exits, labels, slots: Slots::of(model) };
    let (mut at, mut legs) = (Walker { cell: goal.cell, heading: 0, key }, Vec::new());
    while !(task.initial_of(at.cell).is_some() && tracer.first_turn(at) <= at.key) {
        model.interrupt.poll_at(legs.len())?;
        let rank = |leg: &Leg| (leg.walker.heading == at.heading, leg.steps);
        let legs_here = headings(model).filter_map(|heading| tracer.leg_before(at, heading));
        let leg =
            legs_here.max_by_key(rank).expect("every label was set by a leg from an earlier one");
        legs.try_push(leg)?;
        at = leg.walker;
    }

    let (board, mut state, mut moves) = (model.board, model.start(at.cell), Vec::new());
    for Leg { walker, steps } in legs.into_iter().rev() {
        for _ in 0..steps {
            let direction = board.lattice.ahead(state.cell, walker.heading);
            let next = board.lattice.step(state.cell, direction, false);
            let edge = model.step(model.features, (state, direction, next), 0, |_, _| {});
            let edge = edge.expect("a leg keeps the rules");
            let (to, may_end) = (board.grid.cell(next), model.may_pause(edge.next).is_ok());
            moves.try_push(Move {
                kind: edge.kind,
                to,
                cost: A::cost(edge.price)?,
                color: None,
                may_end,
            })?;
            state = edge.next;
        }
    }
    Ok(Route { start: board.grid.cell(at.cell), moves, cost, reached: true, slack: board.slack() })
}

struct Tracer<'a, A> {
    model: &'a Model<'a, A>,
    exits: &'a [u8],
    labels: &'a Labels,
    slots: Slots,
}

impl<A: Arithmetic> Tracer<'_, A> {
    /// What a walker on a start would have paid to be as this one is. A heading of 0 is the goal's.
    fn first_turn(&self, walker: Walker) -> Key {
        if walker.heading == 0 { 0 } else { self.model.first_turn(walker.cell, walker.heading) }
    }

    /// The longest leg with a heading that gives a walker its key.
    fn leg_before(&self, end: Walker, heading: u8) -> Option<Leg> {
        let (model, lattice) = (self.model, &self.model.board.lattice);
        let has_runs = model.has(Features::RUNS);
        let step_on = |walker| model.step_on(model.features, self.exits, walker);
        let slides_on = model.is_slippery(end.cell) && step_on(Walker { heading, ..end }).is_some();
        let turn =
            if has_runs && end.heading != 0 { model.turn_between(heading, end.heading) } else { 0 };
        if slides_on || turn == UNREACHED {
            return None;
        }
        let lengths = if has_runs { model.leg_lengths() } else { 1..=u32::MAX };
        let is_tight = |Leg { walker, steps }| {
            let arrival = (0..steps).try_fold(walker, |walker, _| step_on(walker));
            arrival.is_some_and(|arrival| A::add(arrival.key, turn) <= end.key)
        };

        // Summed from this end floats round otherwise, so `paid` only picks the legs to try.
        let ceiling = if A::EXACT { end.key } else { A::near(A::to_f64(end.key) * (1.0 + 1e-7)) };
        let (mut cell, mut paid, mut longest) = (end.cell, turn, None);
        for steps in 1..=*lengths.end() {
            let back = lattice.ahead(cell, lattice.flip_heading(heading));
            let Some(before) = lattice.shifted(model.board.grid.cell(cell), back.delta()) else {
                break;
            };
            let Some(onward) = step_on(Walker { cell: before, heading, key: paid }) else { break };
            (cell, paid) = (before, onward.key);
            let key = self.labels.get(self.slots.index(cell, if has_runs { heading } else { 0 }));
            let leg = Leg { walker: Walker { cell, heading, key }, steps };
            if lengths.contains(&steps)
                && key < end.key
                && A::add(key, paid) <= ceiling
                && (A::EXACT || is_tight(leg))
            {
                longest = Some(leg);
            }
            if paid > ceiling || !(has_runs || model.is_slippery(cell)) {
                break;
            }
        }
        longest
    }
}
