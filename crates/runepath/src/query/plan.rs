//! A query's ends, checked and sorted into what a kernel is asked.

use crate::grid::{Arithmetic, Grow, Key, Price, UNREACHED, collect};
use crate::model::{Features, Mark, Model};
use crate::search::task::Task;
use crate::types::{Cost, CostKind, Kernel, Result};

/// The starts or the goals, as they were given.
#[derive(Clone, Debug, Default)]
pub(super) struct Ends {
    /// Whether any list was, even an empty one.
    pub are_given: bool,
    pub cells: Vec<u32>,
    /// Of the first so many; the rest have none.
    pub initial: Vec<Price>,
}

impl Ends {
    pub fn keyed<A: Arithmetic>(&self) -> impl Iterator<Item = (u32, Key)> {
        let initial = self.initial.iter().map(|&price| A::key(price));
        self.cells.iter().copied().zip(initial.chain(std::iter::repeat(0)))
    }

    pub fn are_whole(&self) -> bool {
        !self.initial.iter().any(|price| price.is_fraction())
    }
}

#[derive(Clone, Default)]
pub(super) struct Plan {
    pub seeds: Vec<u32>,
    initial: Vec<Key>,
    pub goals: Vec<u32>,
    /// The seeds, with their keys, on which only a route of no moves may end. Kernels know nothing
    /// of those routes.
    pub stays: Vec<(u32, Key)>,
    pub budget: Key,
    pub backward: bool,
    kernel: Option<Kernel>,
}

impl Plan {
    /// For a search from these ends: starts, or targets if `backward`.
    pub fn new<A: Arithmetic>(
        model: &Model<A>,
        (ends, backward): (&Ends, bool),
        budget: Option<Cost>,
        kernel: Option<Kernel>,
    ) -> Result<Self> {
        let board = model.board;
        let mut plan = Self { budget: UNREACHED, backward, kernel, ..Self::default() };
        if let Some(budget) = budget.filter(|&budget| budget != Cost::INFINITY) {
            plan.budget = Price::checked(budget, CostKind::Budget, None)
                .map(|_| A::ceiling(budget, board.slack()))?;
        }
        let has_initial = ends.initial.iter().any(|price| price.0 != 0);
        let mut add = |(cell, key): (u32, Key)| {
            if !backward && !board.is_ground(cell) {
                board.start_index(board.grid.cell(cell))?;
            }
            let may_end = !model.is_marked(cell, Mark::NoEnd);
            if !may_end && model.may_stay(cell) && key <= plan.budget {
                plan.stays.try_push((cell, key))?;
            }
            if !backward || (may_end && model.exits.is_enterable(cell)) {
                plan.seeds.try_push(cell)?;
                plan.initial.try_extend(has_initial.then_some(key))?;
            }
            Ok(())
        };
        if ends.cells.is_sorted_by(|a, b| a < b) {
            ends.keyed::<A>().try_for_each(add)?;
        } else {
            let mut sorted = collect(ends.keyed::<A>())?;
            sorted.sort_unstable();
            sorted.chunk_by(|a, b| a.0 == b.0).try_for_each(|same| add(same[0]))?;
        }
        Ok(plan)
    }

    /// Heads for those of some goals that a route may end on, and keeps the stays among them.
    pub fn aim<A: Arithmetic>(&mut self, model: &Model<A>, goals: &[u32]) -> Result<()> {
        self.goals = collect(goals.iter().copied())?;
        self.goals.sort_unstable();
        self.goals.dedup();
        self.stays.retain(|(cell, _)| self.goals.binary_search(cell).is_ok());
        self.goals.retain(|&goal| {
            let is_barred =
                model.is_marked(goal, Mark::Avoid) && self.seeds.binary_search(&goal).is_err();
            model.exits.is_enterable(goal) && !is_barred && !model.is_marked(goal, Mark::NoEnd)
        });
        Ok(())
    }

    /// The model of this search, given that of a forward one.
    #[inline]
    pub fn model<'m, A: Arithmetic>(&'m self, model: Model<'m, A>) -> Result<Model<'m, A>> {
        model.searching(
            &self.seeds,
            Features::INITIAL.when(!self.initial.is_empty())
                | Features::BACKWARD.when(self.backward),
        )
    }

    #[inline]
    pub fn task(&self) -> Task<'_> {
        Task {
            seeds: &self.seeds,
            initial: &self.initial,
            goals: &self.goals,
            budget: self.budget,
            kernel: self.kernel,
        }
    }
}
