//! Asking a map for a cost, a route or a field.

use crate::closest::closest;
use crate::key::{Arithmetic, Price, UNREACHED, with_arithmetic};
use crate::search::{self, Found, Task};
use crate::{Cell, Cost, Error, Field, Kernel, Map, Result, Route};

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

    /// The cheapest cost from one cell to every other.
    ///
    /// # Errors
    /// As [`Query::field`].
    pub fn field_from(&self, source: impl Into<Cell>) -> Result<Field> {
        self.query().from(source).field()
    }

    /// The cheapest cost from every cell to one.
    ///
    /// # Errors
    /// As [`Query::field`].
    pub fn field_to(&self, target: impl Into<Cell>) -> Result<Field> {
        self.query().to(target).field()
    }

    /// Begins a query with any number of starts and goals, a budget, or other options.
    pub fn query(&self) -> Query<'_> {
        let (starts, goals) = Default::default();
        Query { map: self, starts, goals, budget: None, closest: false, kernel: None, threads: 1 }
    }
}

/// A question about a map, made by [`Map::query`].
///
/// Every answer is the true minimum, and the same query on the same map gives the same route on
/// every run and every CPU.
///
/// ```
/// let wall = f64::INFINITY;
/// let map = runepath::Map::from_costs(5, 1, &[1.0, 1.0, 1.0, wall, 1.0])?;
/// let query = map.query().from_any([(0, 0), (1, 0)]).to((4, 0));
/// assert_eq!(query.route()?, None);
///
/// let attempt = query.closest(true).route()?.expect("a start is always reachable");
/// assert_eq!((attempt.start.x, attempt.end().x, attempt.reached), (1, 2, false));
/// # Ok::<(), runepath::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a query does nothing until `route`, `cost` or `field` is called"]
pub struct Query<'m> {
    map: &'m Map,
    starts: Vec<Cell>,
    goals: Vec<Cell>,
    budget: Option<Cost>,
    closest: bool,
    kernel: Option<Kernel>,
    threads: usize,
}

impl Query<'_> {
    /// Adds a start, which must be ground.
    pub fn from(self, start: impl Into<Cell>) -> Self {
        self.from_any([start])
    }

    /// Adds starts. The route begins on whichever is best.
    pub fn from_any(mut self, starts: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        self.starts.extend(starts.into_iter().map(Into::into));
        self
    }

    /// Adds a goal. One on a wall is allowed, and never reached.
    pub fn to(self, goal: impl Into<Cell>) -> Self {
        self.to_any([goal])
    }

    /// Adds goals. The route ends on whichever is best.
    pub fn to_any(mut self, goals: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        self.goals.extend(goals.into_iter().map(Into::into));
        self
    }

    /// Leaves out all that costs more than this, and searches no further. With floats, a cost
    /// within a relative 1e-9 of the budget counts as within it.
    pub fn budget(self, budget: impl Into<Cost>) -> Self {
        Self { budget: Some(budget.into()), ..self }
    }

    /// Where no goal can be reached, leads instead to the reachable cell nearest one in a
    /// straight line. Ties go to the cheaper cell, and then to the first in reading order.
    pub fn closest(self, closest: bool) -> Self {
        Self { closest, ..self }
    }

    /// Lets [`cost`](Self::cost) use up to this many threads where that helps. The default is 1.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Insists on one kernel, for tests and benchmarks.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel: Some(kernel), ..self }
    }

    /// The cheapest route from any start to any goal, or `None` if there is none.
    ///
    /// # Errors
    /// [`Error::Outside`], [`Error::StartNotGround`], [`Error::BadQuery`] with no start or no
    /// goal, [`Error::BadCost`] for the budget, [`Error::Overflow`], [`Error::OutOfMemory`].
    pub fn route(&self) -> Result<Option<Route>> {
        with_arithmetic!(self.map.is_whole(), A => self.route_in::<A>())
    }

    /// The cost of that route, without the work of listing its moves.
    ///
    /// # Errors
    /// As [`route`](Self::route).
    pub fn cost(&self) -> Result<Option<Cost>> {
        if self.closest {
            return Ok(self.route()?.map(|route| route.cost));
        }
        with_arithmetic!(self.map.is_whole(), A => self.cost_in::<A>())
    }

    /// With starts, every cell's cost from the nearest. With goals instead, what a walker who
    /// starts afresh on each cell would pay to reach the nearest.
    ///
    /// # Errors
    /// As [`route`](Self::route), but [`Error::BadQuery`] unless there are either starts or goals.
    pub fn field(&self) -> Result<Field> {
        with_arithmetic!(self.map.is_whole(), A => {
            let mut task = self.task::<A>()?;
            match (self.starts.is_empty(), self.goals.is_empty()) {
                (false, true) => {}
                (true, false) => (task.seeds, task.backward) = (std::mem::take(&mut task.goals), true),
                _ => return Err(Error::BadQuery("a field needs either sources or targets, not both")),
            }
            let (field, found) = self.flood::<A>(task)?;
            field.check_range::<A>(found).map(|()| field)
        })
    }

    fn cost_in<A: Arithmetic>(&self) -> Result<Option<Cost>> {
        let (map, task) = (self.map, self.route_task::<A>()?);

        if task.goals.is_empty() {
            return Ok(None);
        }
        let key = map.pool.with(|scratch| search::cost::<A>(map, &task, self.threads, scratch))?;
        key.map(A::cost).transpose()
    }

    fn route_in<A: Arithmetic>(&self) -> Result<Option<Route>> {
        let (map, task) = (self.map, self.route_task::<A>()?);

        let mut route = None;
        if !task.goals.is_empty() {
            route = map.pool.with(|scratch| search::route::<A>(map, &task, scratch))?;
        }
        if route.is_some() || !self.closest {
            return Ok(route);
        }
        let (field, _) = self.flood::<A>(Task { goals: Vec::new(), ..task })?;
        let mut goals = self.goals.clone();
        goals.sort_unstable();
        let route = closest(&field, &goals).map(|cell| field.route(map, cell)).transpose()?;
        Ok(route.flatten().map(|route| Route { reached: false, ..route }))
    }

    fn flood<A: Arithmetic>(&self, task: Task) -> Result<(Field, Found)> {
        self.map.pool.with(|scratch| {
            let found = search::label::<A>(self.map, &task, scratch)?;
            Ok((Field::collect(self.map, task, scratch)?, found))
        })
    }

    fn route_task<A: Arithmetic>(&self) -> Result<Task> {
        if self.starts.is_empty() || self.goals.is_empty() {
            return Err(Error::BadQuery("a route needs a start and a goal"));
        }
        self.task::<A>()
    }

    /// Checks the query, and drops the goals that can never be stood on.
    fn task<A: Arithmetic>(&self) -> Result<Task> {
        let map = self.map;
        let sorted = |mut cells: Vec<u32>| {
            cells.sort_unstable();
            cells.dedup();
            cells
        };
        let seeds =
            self.starts.iter().map(|&start| map.start_index(start)).collect::<Result<_>>()?;
        let mut goals =
            self.goals.iter().map(|&goal| map.grid.index(goal)).collect::<Result<Vec<_>>>()?;
        goals.retain(|&goal| map.is_enterable(goal));
        let budget = match self.budget.filter(|&budget| budget != Cost::INFINITY) {
            Some(budget) => {
                Price::checked(budget, "the budget", None).map(|_| A::ceiling(budget))?
            }
            None => UNREACHED,
        };
        Ok(Task {
            seeds: sorted(seeds),
            goals: sorted(goals),
            backward: false,
            budget,
            kernel: self.kernel,
        })
    }
}
