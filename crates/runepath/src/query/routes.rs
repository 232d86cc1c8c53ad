//! Answering a query for a route, or for its cost.

use super::builder::Query;
use super::closest::Goals;
use super::field::Field;
use super::plan::Plan;
use super::replay::replay;
use crate::grid::{Arithmetic, with_arithmetic};
use crate::kernel::{self, Wanted};
use crate::map::Map;
use crate::model::{Features, Interrupt, Model};
use crate::types::{Cell, Cost, Error, Kernel, QueryFault, Result, Route};

impl Map {
    /// The cheapest route between two cells, or `None` if there is none.
    ///
    /// # Errors
    /// As [`Query::route`].
    pub fn route(&self, start: impl Into<Cell>, goal: impl Into<Cell>) -> Result<Option<Route>> {
        self.query().from(start).to(goal).route()
    }

    /// The cost of the cheapest route between two cells, or `None` if there is none.
    ///
    /// # Errors
    /// As [`Query::route`].
    pub fn cost(&self, start: impl Into<Cell>, goal: impl Into<Cell>) -> Result<Option<Cost>> {
        self.query().from(start).to(goal).cost()
    }
}

impl Query<'_> {
    /// The cheapest route from any start to any goal, or `None` if there is none.
    ///
    /// # Errors
    /// [`Error::Outside`], [`Error::StartNotGround`], [`Error::BadQuery`] without starts or without
    /// goals, [`Error::BadCost`] or [`Error::BadRules`] for an option, [`Error::Overflow`],
    /// [`Error::TooManyStates`], [`Error::OutOfMemory`], [`Error::Cancelled`].
    pub fn route(&self) -> Result<Option<Route>> {
        with_arithmetic!(self.is_whole(), A => self.with_route_plan::<A, _>(|model, plan| {
            match self.cheapest(model, plan)? {
                None if self.closest => self.closest_route(model),
                route => Ok(route),
            }
        }))
    }

    /// The cost of that route, without the work of listing its moves.
    ///
    /// # Errors
    /// As [`route`](Self::route).
    pub fn cost(&self) -> Result<Option<Cost>> {
        if self.closest {
            return Ok(self.route()?.map(|route| route.cost));
        }
        with_arithmetic!(self.is_whole(), A => self.with_route_plan::<A, _>(|model, plan| {
            if plan.seeds.is_empty() || plan.goals.is_empty() || !plan.stays.is_empty() || model.generous_limits() != Features::NONE {
                return Ok(self.cheapest(model, plan)?.map(|route| route.cost));
            }
            let key = self.map.pool.with(|scratch| match self.index {
                Some(index) => index.cost(model, &plan.task(), self.threads, scratch),
                None => kernel::cost(model, &plan.task(), self.threads, scratch),
            })?;
            key.map(A::cost).transpose()
        }))
    }

    /// The kernel that would find this query's route or, with only starts or only goals, its field.
    ///
    /// ```
    /// let map = runepath::Map::from_costs(3, 1, &[1, 5, 1])?;
    /// assert_eq!(map.query().from((0, 0)).to((2, 0)).plan()?, runepath::Kernel::Cells);
    /// # Ok::<(), runepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`route`](Self::route) that come before a search.
    pub fn plan(&self) -> Result<Kernel> {
        with_arithmetic!(self.is_whole(), A => match self.starts.are_given && self.goals.are_given {
            true => self.with_route_plan::<A, _>(|model, plan| kernel::choose(model, &plan.task(), Wanted::Route)),
            false => self.with_model::<A, _>(|model| {
                let plan = self.field_plan(&model)?;
                kernel::choose(&plan.model(model)?, &plan.task(), Wanted::Labels)
            }),
        })
    }

    fn with_route_plan<A: Arithmetic, T>(
        &self,
        answer: impl FnOnce(&Model<A>, &Plan) -> Result<T>,
    ) -> Result<T> {
        let interrupt = Interrupt::new(self.hook);
        let model = self.options.model::<A>(self.map, &interrupt)?;
        if !self.starts.are_given || !self.goals.are_given {
            return Err(Error::BadQuery(QueryFault::NoEnds));
        }
        if self.goals.initial.iter().any(|price| price.0 != 0) {
            return Err(Error::BadQuery(QueryFault::InitialOnGoal));
        }
        let mut plan = Plan::new(&model, (&self.starts, false), self.options.budget, self.kernel)?;
        plan.aim(&model, &self.goals.cells)?;
        answer(&plan.model(model)?, &plan)
    }

    fn cheapest<A: Arithmetic>(&self, model: &Model<A>, plan: &Plan) -> Result<Option<Route>> {
        let stay = plan.stays.iter().min_by_key(|&&(_, key)| key);
        let is_hopeless = plan.seeds.is_empty()
            || plan.goals.is_empty()
            || stay.is_some_and(|&(_, key)| key == 0);
        let route = if is_hopeless { None } else { self.search(model, plan)? };
        let Some(&(cell, key)) = stay else { return Ok(route) };
        let stay = Route::staying(model.board.grid.cell(cell), A::cost(key)?, model.board.slack());
        Ok(route.filter(|route| route.cost < stay.cost).or(Some(stay)))
    }

    /// Tries first without the limits that may not bind: a route that keeps them all the same is
    /// the cheapest with them too.
    fn search<A: Arithmetic>(&self, model: &Model<A>, plan: &Plan) -> Result<Option<Route>> {
        let search = |model: &Model<A>| {
            self.map.pool.with(|scratch| match self.index {
                Some(index) => index.route(model, &plan.task(), scratch),
                None => kernel::route(model, &plan.task(), scratch),
            })
        };
        let limits = model.generous_limits();
        if limits != Features::NONE && self.kernel.is_none() {
            let Some(route) = search(&model.without(limits)?)? else { return Ok(None) };
            match replay(model, route.start, &mut route.moves.iter().map(Into::into), false) {
                Err(Error::IllegalMove { .. }) => {}
                bill => return bill.map(|_| Some(route)),
            }
        }
        search(model)
    }

    /// The route to the cell nearest a goal, of those that a route can end on.
    fn closest_route<A: Arithmetic>(&self, model: &Model<A>) -> Result<Option<Route>> {
        let (goals, mut best) = (Goals::new(model.board, &self.goals.cells)?, None::<Route>);
        // Most often a goal is only blocked, and one of the cells beside it will do.
        for cell in goals.nearest_open(model) {
            let mut plan =
                Plan::new(model, (&self.starts, false), self.options.budget, self.kernel)?;
            plan.aim(model, &[cell])?;
            plan.budget = best
                .as_ref()
                .map_or(plan.budget, |best| A::ceiling(best.cost, 0.0).min(plan.budget));
            match self.cheapest(model, &plan)? {
                None if best.is_none() => break,
                Some(route) if best.as_ref().is_none_or(|best| route.cost < best.cost) => {
                    best = Some(route)
                }
                _ => {}
            }
        }
        if best.is_none() && !self.goals.cells.is_empty() {
            let plan = Plan::new(model, (&self.starts, false), self.options.budget, self.kernel)?;
            let field = Field::search(self, *model, plan, &self.starts)?;
            best = goals
                .closest(&field.cells)
                .map(|cell| field.route(self.map, cell))
                .transpose()?
                .flatten();
        }
        Ok(best.map(|route| Route { reached: false, ..route }))
    }
}
