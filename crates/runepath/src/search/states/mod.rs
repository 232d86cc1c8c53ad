//! The state kernel: Dijkstra's search over states, for any map.
//!
//! A search for a route is A*. Where distance is a poor bound, a search over cells first finds a
//! better one: the cost to the goals with turns, spans, charges and the colours of blanks left out.

mod forward;
mod steps;

pub(super) use forward::Memory;

use super::dijkstra::{Node, Search};
use super::goals::{Distance, Guide, Relaxed};
use super::scale::typical_cost;
use super::{Bounds, Found, Scratch, Task, cells, sweep};
use crate::key::{Arithmetic, Key, UNREACHED};
use crate::walk::{Space, State, Walker};
use crate::{Map, Result};

/// What all the charges together are taken to save, as a share of the straight way's cost. On
/// random maps anything from 0.15 to 0.35 does about as well.
const SURCHARGE: f64 = 0.25;

/// A state, and where its label is.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Slot {
    state: State,
    index: usize,
}

impl Node for Slot {
    #[inline(always)]
    fn of(state: State, space: &Space) -> Self {
        Self { state, index: space.index(state) }
    }

    #[inline(always)]
    fn state(self) -> State {
        self.state
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.index
    }
}

pub(super) fn search<A: Arithmetic>(
    walker: Walker<A>,
    task: &Task,
    distance: Option<Distance>,
    scratch: &mut Scratch,
) -> Result<Found> {
    let (map, walker) = (walker.map, walker.thrifty());
    let mut guide = distance.map(Guide::Distance);
    let relaxed_hubs;
    let is_poor = distance.is_none() || map.shape.colored || map.shape.charges.is_some();
    if is_poor && !task.goals.is_empty() {
        // The relaxed search leaves its labels where this one will not overwrite them.
        std::mem::swap(&mut scratch.labels, &mut scratch.relaxed);
        let found = search_relaxed::<A>(map, task, scratch);
        std::mem::swap(&mut scratch.labels, &mut scratch.relaxed);
        relaxed_hubs = std::mem::take(&mut scratch.hubs);
        let Some((reach, refund)) = found? else { return Ok(Found::default()) };
        let charges = map.shape.charges.unwrap_or(0);
        guide = Some(Guide::Relaxed(Relaxed {
            costs: &scratch.relaxed,
            hubs: &relaxed_hubs,
            reach,
            refund,
            charges,
        }));
    }
    let Scratch { labels, hubs, state_lists, forward, .. } = scratch;
    let (search, exits) =
        (Search::new(walker, task, guide, labels, hubs, state_lists)?, map.exits()?);
    if !task.backward {
        return forward::run(search, exits, forward);
    }
    Ok(search.run(&mut |search, batch, _| {
        for &(key, Slot { state, index }) in batch {
            if search.labels.get(index) == key && key <= search.bound {
                search.tally(1, 0);
                search.expand_by_rules(state, key, exits[state.cell as usize]);
            }
        }
    }))
}

/// Searches back from the goals over cells alone. Returns the key at which that met a start, and
/// what the keys may be too high by for each charge.
fn search_relaxed<A: Arithmetic>(
    map: &Map,
    task: &Task,
    scratch: &mut Scratch,
) -> Result<Option<(Key, Key)>> {
    let mut relaxed = Walker::<A>::new(map, map.shape.relaxed());
    let surcharge = surcharge(&relaxed, task);
    relaxed.bridge = A::add(relaxed.bridge, surcharge);
    // With floats, a little more is taken off, to cover the rounding of what was put on.
    let refund = if A::EXACT { surcharge } else { A::near(A::to_f64(surcharge) * (1.0 + 2e-9)) };
    let budget = match task.budget {
        UNREACHED => UNREACHED,
        budget => A::add(budget, A::times(refund, map.shape.charges.unwrap_or(0))),
    };
    let (seeds, goals) = (task.goals.clone(), task.seeds.clone());
    let back = Task { seeds, goals, backward: true, budget, ..*task };
    let is_wide = sweep::covers(&relaxed) && sweep::pays(&relaxed, &back);
    let search = if is_wide { sweep::search } else { cells::search };
    Ok(search(relaxed, &back, None, scratch)?.goal.map(|(_, reach)| (reach, refund)))
}

/// Unlimited bridges are a poor model of a few. So the relaxed search pays this much more for each,
/// and the guide takes it off again for each of the charges that are left. Any amount gives a true
/// bound; the best is what one more charge would save.
fn surcharge<A: Arithmetic>(relaxed: &Walker<A>, task: &Task) -> Key {
    let map = relaxed.map;
    let Some(charges) = map.shape.charges else { return 0 };
    let goals = Bounds::of(map.grid, &task.goals);
    let distance = task.seeds.iter().map(|&seed| goals.steps(seed)).min();
    let all = SURCHARGE * f64::from(distance.unwrap_or(0)) * typical_cost(map);
    A::near((all.min(1e15) / f64::from(charges)).min(sweep::spare_cost(relaxed)))
}
