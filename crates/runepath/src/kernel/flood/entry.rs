//! What the flood can do, and which of its searches does it.

use super::hadlock::{Hadlock, Outcome};
use super::pace::Pace;
use super::{bidirectional, tolls};
use crate::grid::{Arithmetic, Direction, Key};
use crate::model::{Features, Model, State};
use crate::search::hubs::Hubs;
use crate::search::probe::Probe;
use crate::search::scratch::Scratch;
use crate::search::task::Task;
use crate::search::trace::{Labelled, Tracer};
use crate::types::{Result, Route};

pub(in crate::kernel) const SUPPORTS: Features = Features::of(&[
    Features::LENGTHS,
    Features::JUMPS,
    Features::FORCED_LINKS,
    Features::HUGE_JUMPS,
    Features::AVOID,
    Features::NO_END,
    Features::BACKWARD,
]);

/// Steps must cost something. Links, avoided cells and one portal network each go alone, and the
/// last only where the cost is all that is wanted.
pub(in crate::kernel) fn fits<A: Arithmetic>(model: &Model<A>, cost_alone: bool) -> bool {
    let others_fit = match [Features::LINKS, Features::PORTALS, Features::AVOID]
        .map(|feature| model.has(feature))
    {
        [_, false, false] => true,
        [false, true, false] => cost_alone && model.board.portals.names.list.len() == 1,
        [false, false, true] => !model.is_backward(),
        _ => false,
    };
    others_fit && model.cheapest_step(Direction(0)) != 0
}

pub(in crate::kernel) fn cost<A: Arithmetic>(
    model: &Model<A>,
    task: &Task,
    threads: usize,
    scratch: &mut Scratch,
) -> Result<Option<Key>> {
    if model.has(Features::PORTALS) {
        return tolls::cost(model, task, threads, scratch);
    }
    match head_for_goal(model, task, scratch, |_, key| Ok(key))? {
        Outcome::Found(key) => Ok(Some(key)),
        Outcome::NoRoute => Ok(None),
        Outcome::GaveUp => {
            let pace = Pace::of(model);
            let steps = bidirectional::steps(
                model,
                task,
                pace.levels_within(task.budget),
                threads,
                scratch,
            )?;
            Ok(steps.map(|steps| pace.key(steps)))
        }
    }
}

/// The route that Hadlock's search finds. Where that gives up, the wave must run.
pub(in crate::kernel) fn direct_route<A: Arithmetic>(
    model: &Model<A>,
    task: &Task,
    scratch: &mut Scratch,
) -> Result<Outcome<Route>> {
    head_for_goal(model, task, scratch, |flood, key| {
        let (steps, pace) = (flood.into_steps()?, Pace::of(model));
        let labels = Labelled::Computed(&|cell| {
            steps(model.board.grid.cell(cell)).map(|steps| pace.key(steps))
        });
        Tracer { model, task, hubs: &Hubs::default(), labels }.route(State::on(task.goals[0]), key)
    })
}

fn head_for_goal<A: Arithmetic, T>(
    model: &Model<A>,
    task: &Task,
    scratch: &mut Scratch,
    report: impl FnOnce(Hadlock, Key) -> Result<T>,
) -> Result<Outcome<T>> {
    let (&[start], &[goal], false) = (task.seeds, task.goals, model.has(Features::JUMPS)) else {
        return Ok(Outcome::GaveUp);
    };
    let (pace, mut probe) = (Pace::of(model), Probe::new(model, task));
    let mut flood = Hadlock::new(model, [start, goal], &mut scratch.slots, &mut scratch.visits)?;
    Ok(match flood.run(pace.levels_within(task.budget), &mut |work| probe.rules_out(work))? {
        Outcome::Found(steps) => Outcome::Found(report(flood, pace.key(steps))?),
        Outcome::NoRoute => Outcome::NoRoute,
        Outcome::GaveUp => Outcome::GaveUp,
    })
}
