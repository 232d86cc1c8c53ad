//! Finds the state and leg kernels a bound, by searches over cells.
//!
//! Where distance is a poor bound, a better one is the cost to the goals of a walker who remembers
//! nothing. With keys that can be poor too. If the search then drags on, it begins again with a
//! tour of [`Waypoints`].

use super::{flat, legs, states, sweep, tour};
use crate::grid::{Arithmetic, Grow, Key, UNREACHED};
use crate::model::{Features, Model, State};
use crate::search::bounds::Bounds;
use crate::search::bucket_width::typical_cost;
use crate::search::heuristic::{Distance, Heuristic, Relaxed};
use crate::search::hubs::Hubs;
use crate::search::labels::Labels;
use crate::search::scratch::Scratch;
use crate::search::task::{Found, Task};
use crate::search::waypoints::Waypoints;
use crate::types::Result;

/// What all the charges together are taken to save, as a share of the straight way's cost. On
/// random maps anything from 0.15 to 0.35 does about as well.
const SURCHARGE: f64 = 0.25;

pub(super) fn search_states<A: Arithmetic>(
    model: &Model<A>,
    task: &Task,
    distance: Option<Distance>,
    scratch: &mut Scratch,
) -> Result<Found> {
    let Some(bound) = Bound::find(model, task, distance, scratch)? else {
        return Ok(Found::default());
    };
    let search = |heuristic: Option<&Waypoints>, patience, scratch: &mut Scratch| {
        let Scratch { labels, states, slots, hubs, state_lists, .. } = scratch;
        let heuristic = heuristic.map(Heuristic::Waypoints).or_else(|| bound.heuristic(labels));
        states::search(model, task, heuristic, patience, (states, slots, hubs, state_lists))
    };
    if let Some(found) = search(None, tour::patience(model, task), scratch)? {
        return Ok(found);
    }
    model.interrupt.result()?;
    if task.goals.is_empty() {
        let found = match labels_to_doors(model, task, scratch)? {
            Some(known) => {
                let Scratch { states, slots, hubs, state_lists, .. } = scratch;
                states::spread(model, task, &known, (states, slots, hubs, state_lists))
            }
            None => search(None, usize::MAX, scratch),
        };
        return Ok(found?.unwrap_or_default());
    }
    match tour::plan(model, task, scratch)? {
        Some(tour) if !tour.has_route => Ok(Found::default()),
        tour => Ok(search(tour.as_ref(), usize::MAX, scratch)?.unwrap_or_default()),
    }
}

/// Labels among which lies a cheapest route to each door; `None` where there can be no tour. Past
/// its last door a route needs no key, so a field can spread from these as if it had none.
fn labels_to_doors<A: Arithmetic>(
    model: &Model<A>,
    task: &Task,
    scratch: &mut Scratch,
) -> Result<Option<Vec<(State, Key)>>> {
    let (board, mut known) = (model.board, Vec::new());
    let doors = board.locks.door_cells.ones().map(|cell| cell as u32);
    for door in doors.filter(|&cell| !board.is_wall(cell)) {
        let task = &Task { goals: &[door], ..*task };
        let Some(tour) = tour::plan(model, task, scratch)? else { return Ok(None) };
        if tour.has_route {
            let Scratch { states, slots, hubs, state_lists, .. } = scratch;
            let space = (&mut *states, slots, hubs, state_lists);
            states::search(model, task, Some(Heuristic::Waypoints(&tour)), usize::MAX, space)?;
            model.interrupt.result()?;
            known.try_extend(states.pages.iter().map(|(state, key, _)| (state, key)))?;
        }
    }
    Ok(Some(known))
}

/// Leaves the labels in the side table.
pub(super) fn search_legs<A: Arithmetic>(
    model: &Model<A>,
    task: &Task,
    distance: Option<Distance>,
    scratch: &mut Scratch,
) -> Result<Found> {
    let Some(bound) = Bound::find(model, task, distance, scratch)? else {
        return Ok(Found::default());
    };
    let Scratch { labels, side_table, hubs, state_lists, .. } = scratch;
    legs::search(model, task, bound.heuristic(labels), (side_table, hubs, state_lists))
}

/// A heuristic, but for the relaxed costs, which stay in the scratch's labels.
enum Bound<'a> {
    Distance(Option<Distance<'a>>),
    Relaxed { hubs: Hubs, reach: Key, refund: Key },
}

impl<'a> Bound<'a> {
    /// `None` if even a walker who remembers nothing has no route.
    fn find<A: Arithmetic>(
        model: &Model<A>,
        task: &Task,
        distance: Option<Distance<'a>>,
        scratch: &mut Scratch,
    ) -> Result<Option<Self>> {
        let mut relaxed = model.relaxed_reverse(model.overlay);
        let unseen_by_distance = Features::COLORS | Features::CHARGES | Features::SLOPES;
        let is_distance_enough = distance.is_some() && !model.has(unseen_by_distance);
        if task.goals.is_empty() || is_distance_enough || !flat::serves(&relaxed) {
            return Ok(Some(Self::Distance(distance)));
        }
        let surcharge = surcharge(model, &relaxed, task);
        relaxed.bridge = A::add(relaxed.bridge, surcharge);
        // With floats, a little more is taken off, to cover the rounding of what was put on.
        let refund =
            if A::EXACT { surcharge } else { A::near(A::to_f64(surcharge) * (1.0 + 2e-9)) };
        let budget = match task.budget {
            UNREACHED => UNREACHED,
            // Sums taken from the other end may round up.
            budget => A::add(budget, A::times(refund, model.memory.charges))
                .saturating_add(u64::from(!A::EXACT) << 24),
        };
        let back =
            Task { seeds: task.goals, initial: &[], goals: task.seeds, budget, kernel: None };
        let goal = flat::search(&relaxed, &back, scratch)?.goal;
        Ok(goal.map(|(_, reach)| Self::Relaxed {
            hubs: std::mem::take(&mut scratch.hubs),
            reach,
            refund,
        }))
    }

    fn heuristic<'b>(&'b self, costs: &'b Labels) -> Option<Heuristic<'b>> {
        match *self {
            Self::Distance(distance) => distance.map(Heuristic::Distance),
            Self::Relaxed { ref hubs, reach, refund } => {
                Some(Heuristic::Relaxed(Relaxed { costs, hubs, reach, refund }))
            }
        }
    }
}

/// Unlimited bridges are a poor model of a few. So the relaxed search pays this much more for each,
/// and the bound takes it off again for each of the charges that are left. Any amount gives a true
/// bound; the best is what one more charge would save.
fn surcharge<A: Arithmetic>(model: &Model<A>, relaxed: &Model<A>, task: &Task) -> Key {
    if !model.has(Features::CHARGES) {
        return 0;
    }
    let goals = Bounds::of(&model.board.lattice, task.goals);
    let distance = task.seeds.iter().map(|&seed| goals.manhattan(seed)).min();
    let all = SURCHARGE * f64::from(distance.unwrap_or(0)) * typical_cost(model);
    A::near((all.min(1e15) / f64::from(model.memory.charges)).min(sweep::spare_cost(relaxed)))
}
