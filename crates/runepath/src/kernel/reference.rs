//! The reference: a textbook Dijkstra over the rules, which every kernel is tested against.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::grid::{Arithmetic, Grow};
use crate::model::{Model, Passage};
use crate::search::scratch::Scratch;
use crate::search::task::{Found, Task};
use crate::types::Result;

pub(super) fn search<A: Arithmetic>(
    model: &Model<A>,
    task: &Task,
    scratch: &mut Scratch,
) -> Result<Found> {
    scratch.states.reset(model.board.grid.len())?;
    let mut heap = BinaryHeap::new();
    heap.try_extend(task.keyed_seeds().map(|(cell, key)| Reverse((key, model.start(cell)))))?;

    let (mut found, portals) = (Found { is_paged: true, ..Found::default() }, &model.board.portals);
    for round in 0.. {
        model.interrupt.poll_at(round)?;
        let Some(Reverse((key, state))) =
            heap.pop().filter(|Reverse((key, _))| *key <= task.budget)
        else {
            break;
        };
        if scratch.states.lower(state, key)?.1 <= key {
            continue;
        }
        found.may_overflow = key >= A::TOO_LARGE;
        if task.goals.binary_search(&state.cell).is_ok() && model.finish(state).is_ok() {
            found.goal = Some((state, key));
            break;
        }
        let mut follow = |passage| {
            model.try_follow(state, passage, |edge| {
                heap.try_push(Reverse((A::add(key, edge.total::<A>()), edge.next)))
            })
        };
        model.steps_from(state.cell).try_for_each(&mut follow)?;
        model.links_from(state.cell, &mut follow)?;
        if portals.contains(state.cell) {
            let members = portals.members(portals.network(state.cell))?;
            members.iter().try_for_each(|&to| follow(Passage::Portal(to)))?;
            // The search itself tries every pair of portals; only tracing a route reads the hubs.
            scratch.hubs.enter(model, state, key, 0)?;
        }
    }
    Ok(found)
}
