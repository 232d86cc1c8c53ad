//! Picks a kernel from the model and the task alone, and runs it.

use super::flood::{self, Outcome, color_bfs};
use super::{cells, guidance, legs, reference, subgoals, sweep};
use crate::grid::{Arithmetic, Key};
use crate::model::{Features, Model};
use crate::search::heuristic::Distance;
use crate::search::hubs::Hubs;
use crate::search::landmarks::Landmarks;
use crate::search::scratch::Scratch;
use crate::search::task::{Found, Task};
use crate::search::trace::{Labelled, Tracer};
use crate::types::{Error, Kernel, Result, Route};

/// What a query needs of a kernel.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    Cost,
    Route,
    Labels,
}

/// The features that a kernel has been written for.
fn supported(kernel: Kernel) -> Features {
    match kernel {
        Kernel::Subgoals => subgoals::SUPPORTS,
        Kernel::Flood => flood::SUPPORTS,
        Kernel::ColorFlood => color_bfs::SUPPORTS,
        Kernel::Sweep => sweep::SUPPORTS,
        Kernel::Cells => cells::SUPPORTS,
        Kernel::Legs => legs::SUPPORTS,
        Kernel::States | Kernel::Reference => Features::ALL,
    }
}

/// The kernel that the task insists on, or else the fastest that can do it.
pub(crate) fn choose<A: Arithmetic>(
    model: &Model<A>,
    task: &Task,
    wanted: Wanted,
) -> Result<Kernel> {
    let can = |&kernel: &Kernel| {
        model.features.is_within(supported(kernel))
            && match kernel {
                Kernel::Subgoals => wanted != Wanted::Labels && subgoals::fits(model, task),
                Kernel::Flood => flood::fits(model, wanted == Wanted::Cost),
                Kernel::ColorFlood => color_bfs::fits(model),
                Kernel::Sweep => sweep::fits(model, task),
                Kernel::Legs => wanted != Wanted::Labels && legs::fits(model, task),
                _ => true,
            }
    };
    let pays = |&kernel: &Kernel| match kernel {
        Kernel::Subgoals => subgoals::pays(model, task),
        Kernel::Sweep => sweep::pays(model, task),
        _ => true,
    };
    match task.kernel {
        Some(kernel) => Some(kernel).filter(can).ok_or(Error::KernelUnfit(kernel)),
        None => Ok(Kernel::ALL.iter().copied().filter(can).find(pays).unwrap_or(Kernel::States)),
    }
}

/// Searches until a goal or the budget is reached, and leaves the labels in `scratch`.
pub(crate) fn label<A: Arithmetic>(
    model: &Model<A>,
    task: &Task,
    scratch: &mut Scratch,
) -> Result<Found> {
    label_by(choose(model, task, Wanted::Labels)?, model, task, scratch)
}

fn label_by<A: Arithmetic>(
    kernel: Kernel,
    model: &Model<A>,
    task: &Task,
    scratch: &mut Scratch,
) -> Result<Found> {
    scratch.hubs = Hubs::default();
    let distance = || Distance::new(model, task.goals);
    let if_strong = || distance().filter(|_| Distance::is_strong(model));
    let found = match kernel {
        Kernel::Subgoals => Err(Error::KernelUnfit(kernel)),
        Kernel::Flood => flood::label(model, task, scratch),
        Kernel::ColorFlood => color_bfs::label(model, task, scratch),
        Kernel::Sweep => sweep::search(model, task, distance(), scratch),
        Kernel::Cells => cells::search(model, task, if_strong(), scratch),
        Kernel::Legs => guidance::search_legs(model, task, if_strong(), scratch),
        Kernel::States => guidance::search_states(model, task, if_strong(), scratch),
        Kernel::Reference => reference::search(model, task, scratch),
    };
    model.interrupt.result().and(found)
}

/// As [`label`], for a task with one start and one goal. `None` where landmarks are of no use.
pub(crate) fn label_by_landmarks<A: Arithmetic>(
    model: &Model<A>,
    task: &Task,
    landmarks: &Landmarks,
    scratch: &mut Scratch,
) -> Result<Option<Found>> {
    if !(model.features.is_within(sweep::SUPPORTS)
        && sweep::fits(model, task)
        && sweep::is_wide(model, task))
    {
        return Ok(None);
    }
    scratch.hubs = Hubs::default();
    let bound = landmarks.bound(task.seeds[0], task.goals[0]);
    let found = sweep::search_by(model, task, Some(sweep::Bound::Landmarks(bound)), scratch);
    model.interrupt.result().and(found.map(Some))
}

/// The key of the cheapest route. The floods find it without writing a label for each cell.
pub(crate) fn cost<A: Arithmetic>(
    model: &Model<A>,
    task: &Task,
    threads: usize,
    scratch: &mut Scratch,
) -> Result<Option<Key>> {
    if let Some(plain) = subgoals::without_marks(model, task) {
        let Some(outline) = subgoals::search(&plain, task, scratch)? else { return Ok(None) };
        if outline.is_unmarked(model) {
            return Ok(outline.key(model, task));
        }
    }
    let key = match choose(model, task, Wanted::Cost)? {
        Kernel::Subgoals => {
            subgoals::search(model, task, scratch)?.and_then(|outline| outline.key(model, task))
        }
        Kernel::Flood => flood::cost(model, task, threads, scratch)?,
        Kernel::ColorFlood => color_bfs::cost(model, task, scratch)?,
        kernel => label_by(kernel, model, task, scratch)?.goal.map(|(_, key)| key),
    };
    model.interrupt.result().map(|()| key)
}

/// The cheapest route.
pub(crate) fn route<A: Arithmetic>(
    model: &Model<A>,
    task: &Task,
    scratch: &mut Scratch,
) -> Result<Option<Route>> {
    // Marks only hinder, so a cheapest route that meets none is still the cheapest.
    if let Some(plain) = subgoals::without_marks(model, task) {
        let Some(outline) = subgoals::search(&plain, task, scratch)? else { return Ok(None) };
        if outline.is_unmarked(model) {
            return outline.route(model, task);
        }
    }
    let kernel = choose(model, task, Wanted::Route)?;
    if kernel == Kernel::Subgoals {
        return subgoals::search(model, task, scratch)?
            .map_or(Ok(None), |outline| outline.route(model, task));
    }
    if kernel == Kernel::Flood {
        match flood::direct_route(model, task, scratch)? {
            Outcome::Found(route) => return Ok(Some(route)),
            Outcome::NoRoute => return model.interrupt.result().map(|()| None),
            Outcome::GaveUp => {}
        }
    }
    let found = label_by(kernel, model, task, scratch)?;
    if kernel == Kernel::Legs {
        return found
            .goal
            .map(|goal| legs::route(model, task, &scratch.side_table, goal))
            .transpose();
    }
    trace(model, task, found, scratch)
}

/// The route to the goal that was found, from the labels in `scratch`.
pub(crate) fn trace<A: Arithmetic>(
    model: &Model<A>,
    task: &Task,
    found: Found,
    scratch: &Scratch,
) -> Result<Option<Route>> {
    let (Some((end, key)), hubs) = (found.goal, &scratch.hubs) else { return Ok(None) };
    let labels = if found.is_paged {
        Labelled::States(&scratch.states.pages)
    } else {
        Labelled::Cells(&scratch.labels)
    };
    Tracer { model, task, hubs, labels }.route(end, key).map(Some)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::grid::{Grid, UNREACHED, Whole};
    use crate::model::{Interrupt, Overlay, Views};

    #[test]
    fn a_feature_that_no_fast_kernel_lists_is_served_by_the_general_one() {
        let mut board = Board::new(Grid { width: 99, height: 99 }).unwrap();
        board.finish().unwrap();
        let (views, interrupt) = (Views::default(), Interrupt::default());
        let mut model =
            Model::<Whole>::new((&board, &views), Overlay::empty(), None, &interrupt).unwrap();
        let task =
            Task { seeds: &[0], initial: &[], goals: &[9800], budget: UNREACHED, kernel: None };
        assert_eq!(choose(&model, &task, Wanted::Labels), Ok(Kernel::Flood));

        model.features = model.features | Features::UNHEARD_OF;
        assert_eq!(choose(&model, &task, Wanted::Route), Ok(Kernel::States));
        assert_eq!(cost(&model, &task, 1, &mut Scratch::default()), Ok(Some(196)));
        for &kernel in Kernel::ALL.iter().take_while(|&&kernel| kernel != Kernel::States) {
            let task = Task { kernel: Some(kernel), ..task };
            assert_eq!(choose(&model, &task, Wanted::Cost), Err(Error::KernelUnfit(kernel)));
        }
    }
}
