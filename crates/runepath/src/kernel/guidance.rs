//! Finds the state and leg kernels a bound, by searches over cells.
//!
//! Where distance is a poor bound, a better one is the cost to the goals of a walker who remembers
//! nothing. With keys that can be poor too. If the search then drags on for as long as the tour of
//! [`Waypoints`] would take to work out, it begins again with that.

use super::{flat, legs, states, sweep};
use crate::grid::{Arithmetic, Key, UNREACHED, collect};
use crate::model::{Features, Mark, Model};
use crate::search::bounds::Bounds;
use crate::search::bucket_width::typical_cost;
use crate::search::heuristic::{Distance, Heuristic, Relaxed};
use crate::search::hubs::Hubs;
use crate::search::labels::{Labels, Snapshot};
use crate::search::scratch::Scratch;
use crate::search::task::{Found, Task};
use crate::search::waypoints::{MOST_WAYPOINTS, Waypoint, Waypoints};
use crate::types::Result;

/// What all the charges together are taken to save, as a share of the straight way's cost. On
/// random maps anything from 0.15 to 0.35 does about as well.
const SURCHARGE: f64 = 0.25;

/// The search may expand one state for so many cells of the waypoints' fields.
const CELLS_PER_STATE: usize = 64;
/// Their fields may have so many cells in all.
const MOST_FIELD_CELLS: usize = 1 << 27;

pub(super) fn search_states<A: Arithmetic>(
    model: &Model<A>,
    task: &Task,
    distance: Option<Distance>,
    scratch: &mut Scratch,
) -> Result<Found> {
    let stops = if task.goals.is_empty() { None } else { count_waypoints(model) };
    let patience =
        stops.map_or(usize::MAX, |(count, _)| count * model.board.grid.len() / CELLS_PER_STATE);
    let Some(bound) = Bound::find(model, task, distance, scratch)? else {
        return Ok(Found::default());
    };
    let Scratch { labels, states, slots, hubs, state_lists, .. } = scratch;
    let space = (states, slots, hubs, state_lists);
    if let Some(found) = states::search(model, task, bound.heuristic(labels), patience, space)? {
        return Ok(found);
    }
    model.interrupt.result()?;
    let starts = task
        .seeds
        .iter()
        .map(|&cell| (cell, model.memory.keys.get(model.start(cell).memory) as u16));
    let starts = collect(starts)?;
    let tour =
        waypoints(model, task, &starts, stops.is_some_and(|(_, with_doors)| with_doors), scratch)?;
    if starts.iter().all(|&(cell, missing)| tour.remaining::<A>(cell, missing) == UNREACHED) {
        return Ok(Found::default());
    }
    let Scratch { states, slots, hubs, state_lists, .. } = scratch;
    let found = states::search(
        model,
        task,
        Some(Heuristic::Waypoints(&tour)),
        usize::MAX,
        (states, slots, hubs, state_lists),
    )?;
    Ok(found.unwrap_or_default())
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

    fn heuristic(&'a self, costs: &'a Labels) -> Option<Heuristic<'a>> {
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

/// How many waypoints a tour would have, and whether the doors are among them; if not, it takes
/// them to be open. `None` where there can be no tour.
fn count_waypoints<A: Arithmetic>(model: &Model<A>) -> Option<(usize, bool)> {
    let (board, census) = (model.board, &model.board.census);
    if !model.has(Features::KEYS) || !flat::serves(&model.relaxed_reverse(model.overlay)) {
        return None;
    }
    let [keys, doors] =
        [census.keys, census.doors].map(|counts| counts.iter().sum::<u32>() as usize);
    let is_few = |count: usize| {
        (1..=MOST_WAYPOINTS).contains(&count) && count * board.grid.len() <= MOST_FIELD_CELLS
    };
    let count = match is_few(keys + doors) {
        true => (keys + doors, true),
        false => (is_few(keys) && model.memory.wanted_keys != 0).then_some((keys, false))?,
    };
    // A forced link gives its key to a walker who never stands there, which no field can show.
    let gives_key = |end| board.grid.index(end).is_ok_and(|cell| board.locks.key_bit(cell) != 0);
    (!board.links.iter().any(|link| link.forced && (gives_key(link.from) || gives_key(link.to))))
        .then_some(count)
}

fn waypoints<A: Arithmetic>(
    model: &Model<A>,
    task: &Task,
    starts: &[(u32, u16)],
    with_doors: bool,
    scratch: &mut Scratch,
) -> Result<Waypoints> {
    let (board, locks) = (model.board, &model.board.locks);
    let door_of = |cell| if with_doors { locks.door_bit(cell) } else { 0 };
    let mut cells = locks.keys.cells_among(1..=u16::MAX)?;
    if with_doors && !locks.door_cells.is_empty() {
        cells.add(&locks.door_cells)?;
    }
    let cells = collect(cells.ones().map(|cell| cell as u32).filter(|&cell| !board.is_wall(cell)))?;
    let mut field_to = |seeds: &[u32]| -> Result<Snapshot> {
        let mut overlay = model.overlay.try_clone()?;
        let others =
            cells.iter().filter(|&&cell| door_of(cell) != 0 && seeds.binary_search(&cell).is_err());
        others.into_iter().try_for_each(|&door| overlay.mark(door, Mark::Avoid))?;
        let task = Task { seeds, initial: &[], goals: &[], budget: UNREACHED, kernel: None };
        flat::search(&model.relaxed_reverse(&overlay), &task, scratch)?;
        scratch.labels.snapshot(UNREACHED)
    };
    let waypoint = |&cell: &u32| {
        Ok(Waypoint {
            cell,
            key: locks.key_bit(cell),
            door: door_of(cell),
            field: field_to(&[cell])?,
        })
    };
    let waypoints = cells.iter().map(waypoint).collect::<Result<_>>()?;
    Waypoints::new::<A>(waypoints, field_to(task.goals)?, starts, model.memory.wanted_keys)
}
