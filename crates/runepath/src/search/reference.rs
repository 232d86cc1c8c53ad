//! The reference: a textbook Dijkstra over the rules, which every kernel is tested against.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Found, Scratch, Task};
use crate::key::Arithmetic;
use crate::walk::{Edge, Space, Walker};
use crate::{Map, Result};

pub(super) fn search<A: Arithmetic>(
    map: &Map,
    task: &Task,
    scratch: &mut Scratch,
) -> Result<Found> {
    let (walker, space) = (Walker::<A>::new(map, map.shape), Space::new(map, map.shape));
    scratch.labels.reset(space.len())?;
    let mut heap = BinaryHeap::new();
    task.each_seed(&walker, |seed| heap.push(Reverse((0, seed))));

    let mut found = Found::default();
    while let Some(Reverse((key, state))) =
        heap.pop().filter(|Reverse((key, _))| *key <= task.budget)
    {
        if scratch.labels.lower(space.index(state), key).is_none() {
            continue;
        }
        found.may_overflow = key >= A::TOO_LARGE;
        if task.goals.binary_search(&state.cell).is_ok() {
            found.goal = Some((state, key));
            break;
        }
        let mut push =
            |next, edge: Edge| heap.push(Reverse((A::add(key, edge.fare.total::<A>()), next)));
        if task.backward {
            walker.arrivals(state, push);
        } else {
            walker.moves(state, |edge| push(edge.to, edge));
        }
        // The search itself tries every pair of portals; only tracing a route reads the hubs.
        if map.portals.contains(state.cell) && task.may_enter_hub(state) {
            scratch.hubs.enter(&walker, state, key, 0);
        }
    }
    Ok(found)
}
