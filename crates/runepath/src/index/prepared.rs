//! Building an index, and answering from it.

use std::sync::Arc;

use super::cch::{Allowance, GaveUp, Hierarchy, MOST_BYTES};
use super::edits::{Contents, Edits};
use super::effort::are_searches_dear;
use super::landmarks;
use crate::grid::{Arithmetic, Direction, Key, Price};
use crate::kernel::{self, Outline};
use crate::model::subgoals::{EqualSteps, Subgoals};
use crate::model::{Features, Model};
use crate::search::landmarks::Landmarks;
use crate::search::scratch::Scratch;
use crate::search::task::Task;
use crate::types::{Result, Route};

/// What a query's options or dearer cells can add to the rules that an index was made for.
const HINDRANCES: Features = Features::of(&[Features::COSTS, Features::MEAN, Features::MARKS]);

/// The most work that a hierarchy may take for each cell, and for any map.
const WORK_PER_CELL: u64 = 4096;
const LEAST_WORK: u64 = 1 << 24;

enum Tables {
    /// With the cost of every cell.
    Hierarchy(Box<Hierarchy>, Price),
    Landmarks(Landmarks),
}

#[derive(Clone)]
pub(crate) struct Index {
    /// Shared with the map's clones.
    tables: Arc<Tables>,
    edits: Edits,
}

impl Index {
    /// `None` where no index would help, or fit.
    pub fn new<A: Arithmetic>(model: &Model<A>, scratch: &mut Scratch) -> Result<Option<Self>> {
        if EqualSteps::of(model).is_some() {
            let mut go_on = || model.interrupt.poll().is_ok();
            let work = LEAST_WORK + WORK_PER_CELL * model.board.grid.len() as u64;
            let mut may_be_large = || are_searches_dear(model, scratch) == Ok(true);
            let index =
                Self::hierarchy(model, 0, &mut may_be_large, &mut Allowance::new(work, &mut go_on));
            return model.interrupt.result().map(|()| index.ok());
        }
        if !model.has(Features::COSTS | Features::SLOPES | Features::SLOPE_LIMITS)
            || !model.features.is_within(landmarks::SUPPORTS)
        {
            return Ok(None);
        }
        Ok(landmarks::survey(model, MOST_BYTES as usize, scratch)?
            .map(Tables::Landmarks)
            .map(Self::of))
    }

    /// As [`Hierarchy::new`].
    pub(super) fn hierarchy<A: Arithmetic>(
        model: &Model<A>,
        queries: u64,
        may_be_large: &mut dyn FnMut() -> bool,
        allowance: &mut Allowance,
    ) -> Result<Self, GaveUp> {
        let (layout, cost) =
            EqualSteps::of(model).zip(model.board.costs.uniform()).ok_or(GaveUp)?;
        allowance.spend(model.board.grid.len() as u64)?;
        let hierarchy =
            Hierarchy::new(Subgoals::new(model.board, layout)?, queries, may_be_large, allowance)?;
        Ok(Self::of(Tables::Hierarchy(Box::new(hierarchy), cost)))
    }

    fn of(tables: Tables) -> Self {
        Self { tables: Arc::new(tables), edits: Edits::default() }
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { tables: Arc::clone(&self.tables), edits: self.edits.try_clone()? })
    }

    /// Must be told of every change to a cell. After an error it is of no more use.
    pub fn note_edit(&mut self, cell: u32, before: Contents, after: Contents) -> Result<()> {
        self.edits.note(cell, before, after)
    }

    /// Whether every cell is as it was.
    pub fn is_fresh(&self) -> bool {
        self.edits.are_none()
    }

    /// Whether it answers without a search, and so sooner than a field would for many.
    pub fn is_instant<A: Arithmetic>(&self, model: &Model<A>) -> bool {
        matches!(*self.tables, Tables::Hierarchy(..)) && self.is_unhindered(model)
    }

    /// Whether its costs are lower bounds on those of a model.
    pub fn bounds<A: Arithmetic>(&self, model: &Model<A>) -> bool {
        let supported = match *self.tables {
            Tables::Hierarchy(..) => EqualSteps::SUPPORTS,
            Tables::Landmarks(_) => landmarks::SUPPORTS,
        };
        !self.edits.may_ease() && model.features.is_within(supported | HINDRANCES)
    }

    fn is_unhindered<A: Arithmetic>(&self, model: &Model<A>) -> bool {
        self.is_fresh() && model.features.is_within(EqualSteps::SUPPORTS)
    }

    fn tables_for<A: Arithmetic>(&self, model: &Model<A>, task: &Task) -> Option<&Tables> {
        let is_pair = task.seeds.len() == 1 && task.goals.len() == 1;
        (is_pair && task.kernel.is_none() && self.bounds(model)).then_some(&*self.tables)
    }

    /// As [`kernel::route`].
    pub fn route<A: Arithmetic>(
        &self,
        model: &Model<A>,
        task: &Task,
        scratch: &mut Scratch,
    ) -> Result<Option<Route>> {
        match self.tables_for(model, task) {
            Some(Tables::Hierarchy(hierarchy, cost)) => {
                if let Some(short) = if_short(model, task, hierarchy)
                    && let Some(route) = kernel::route(model, &short, scratch)?
                {
                    return Ok(Some(route));
                }
                let Some(outline) = outline(model, task, (hierarchy, *cost), true, scratch)? else {
                    return Ok(None);
                };
                if self.is_unhindered(model) || is_open(model, &outline)? {
                    return outline.route(model, task);
                }
            }
            Some(Tables::Landmarks(landmarks)) => {
                if let Some(found) = kernel::label_by_landmarks(model, task, landmarks, scratch)? {
                    return kernel::trace(model, task, found, scratch);
                }
            }
            None => {}
        }
        kernel::route(model, task, scratch)
    }

    /// As [`kernel::cost`].
    pub fn cost<A: Arithmetic>(
        &self,
        model: &Model<A>,
        task: &Task,
        threads: usize,
        scratch: &mut Scratch,
    ) -> Result<Option<Key>> {
        match self.tables_for(model, task) {
            Some(Tables::Hierarchy(hierarchy, cost)) => {
                if let Some(short) = if_short(model, task, hierarchy)
                    && let Some(key) = kernel::cost(model, &short, threads, scratch)?
                {
                    return Ok(Some(key));
                }
                let is_sure = self.is_unhindered(model);
                let Some(outline) = outline(model, task, (hierarchy, *cost), !is_sure, scratch)?
                else {
                    return Ok(None);
                };
                if is_sure || is_open(model, &outline)? {
                    return Ok(outline.key(model, task));
                }
            }
            Some(Tables::Landmarks(landmarks)) => {
                if let Some(found) = kernel::label_by_landmarks(model, task, landmarks, scratch)? {
                    return Ok(found.goal.map(|(_, key)| key));
                }
            }
            None => {}
        }
        kernel::cost(model, task, threads, scratch)
    }
}

/// Where the ends are so near that a search should beat the tables: the task with a budget that
/// ends the search, should it prove otherwise.
fn if_short<'t, A: Arithmetic>(
    model: &Model<A>,
    task: &Task<'t>,
    hierarchy: &Hierarchy,
) -> Option<Task<'t>> {
    let EqualSteps { geometry, frame, .. } = hierarchy.subgoals().layout;
    let [from, to] =
        [task.seeds[0], task.goals[0]].map(|end| frame.point(model.board.grid.cell(end)));
    let steps = geometry.steps_between(from, to);
    (steps < hierarchy.least_steps()).then(|| {
        let budget = A::times(model.cheapest_step(Direction(0)), 2 * steps as u32 + 16);
        Task { budget: budget.min(task.budget), ..*task }
    })
}

/// A shortest route on the map as it was prepared.
fn outline<'a, A: Arithmetic>(
    model: &Model<A>,
    task: &Task,
    (hierarchy, cost): (&'a Hierarchy, Price),
    wants_waypoints: bool,
    Scratch { waypoints, index_memory, .. }: &'a mut Scratch,
) -> Result<Option<Outline<'a>>> {
    Outline::new(model, task, (hierarchy.subgoals(), cost), waypoints, |ends, waypoints| {
        hierarchy.search(ends, wants_waypoints.then_some(waypoints), index_memory)
    })
}

/// Whether no edit or option has touched such a route.
fn is_open<A: Arithmetic>(model: &Model<A>, outline: &Outline) -> Result<bool> {
    let walls_now = model.views.subgoals(model.board, outline.subgoals.layout)?;
    let mut is_open = outline.is_unmarked(model);
    outline.for_each_leg(|leg| {
        is_open = is_open && walls_now.is_clear(leg.from, leg.point(leg.count));
    });
    Ok(is_open)
}
