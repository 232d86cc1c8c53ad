//! Running a batch.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::shared_endpoint::{SharedEndpoint, groups};
use crate::grid::{Real, collect, filled};
use crate::index::{Index, prepare_if_it_pays};
use crate::map::Map;
use crate::query::builder::Query;
use crate::types::{Cell, Cost, Error, Result, Route};
use crate::workers::for_each;

/// Is told how many queries are done, and may cancel the rest.
type Progress<'a> = &'a mut dyn FnMut(usize) -> ControlFlow<()>;

/// Preparing a map takes about as long as this many fields.
const FIELDS_PER_PREPARATION: usize = 8;

impl Map {
    /// Begins a batch of `(start, goal)` queries.
    pub fn batch<'a>(&'a self, pairs: &'a [(Cell, Cell)]) -> Batch<'a> {
        self.query().batch(pairs)
    }
}

impl<'m> Query<'m> {
    /// Begins a batch of `(start, goal)` queries, each with this query's options.
    pub fn batch(mut self, pairs: &'m [(Cell, Cell)]) -> Batch<'m> {
        (self.starts, self.goals) = Default::default();
        Batch { query: self.threads(1), pairs, threads: usize::MAX }
    }
}

/// Many queries on one map, made by [`Map::batch`].
///
/// The costs of many queries from one start, or to one goal, are read off a single field.
///
/// Where every cell costs the same and no other rule applies, a batch with
/// enough long queries first prepares tables of up to 1 GiB, from which each answer is read off
/// without a search. The answers are the same on every run and with any number of threads.
///
/// ```
/// use runepath::{Cell, Map};
///
/// let map = Map::from_costs(4, 1, &[1.0, 2.0, f64::INFINITY, 1.0])?;
/// let pairs = [1, 3].map(|x| (Cell::new(0, 0), Cell::new(x, 0)));
/// assert_eq!(map.batch(&pairs).run()?, [Some(2.into()), None]);
/// # Ok::<(), runepath::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a batch does nothing until it is run"]
pub struct Batch<'a> {
    query: Query<'a>,
    pairs: &'a [(Cell, Cell)],
    threads: usize,
}

impl Batch<'_> {
    /// Uses at most this many threads, and never more than one for each core, which is the default.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The cost of each query in order, `None` where there is no route.
    ///
    /// # Errors
    /// As [`Map::cost`]. All cells are checked before any search begins.
    pub fn run(&self) -> Result<Vec<Option<Cost>>> {
        self.run_with(|_| ControlFlow::Continue(()))
    }

    /// As [`run`](Self::run), telling `progress` now and then how many queries are done. It is
    /// called on the calling thread only.
    ///
    /// # Errors
    /// Also [`Error::Cancelled`], once `progress` breaks.
    pub fn run_with(
        &self,
        mut progress: impl FnMut(usize) -> ControlFlow<()>,
    ) -> Result<Vec<Option<Cost>>> {
        self.check()?;
        let (query, mut prepared) = (&self.query, None);
        let is_instant = query.with_model::<Real, _>(|model| {
            Ok(query.index.is_some_and(|index| index.is_instant(&model)))
        })?;
        let mut shared = if is_instant {
            Vec::new()
        } else {
            groups(query, self.pairs, FIELDS_PER_PREPARATION)?
        };
        let has_many_groups = shared.len() == FIELDS_PER_PREPARATION;
        if has_many_groups {
            prepared = self.prepare(self.pairs, 0, &mut progress)?;
            shared = if prepared.is_some() {
                Vec::new()
            } else {
                groups(query, self.pairs, usize::MAX)?
            };
        }
        let solve = |group: &mut SharedEndpoint| group.solve(query);
        self.work_through(shared.iter_mut(), || solve, &mut progress)?;

        let (mut costs, mut is_open) =
            (filled(self.pairs.len(), None)?, filled(self.pairs.len(), true)?);
        for (at, cost) in shared.into_iter().flat_map(|group| group.answers) {
            (costs[at], is_open[at]) = (cost, false);
        }
        let open = collect(those_open(self.pairs, &is_open).copied())?;
        let before = self.pairs.len() - open.len();
        if !has_many_groups && !is_instant {
            prepared = self.prepare(&open, before, &mut progress)?;
        }
        let jobs = open.into_iter().zip(those_open(&mut costs, &is_open));
        let mut query = query.clone();
        query.index = prepared.as_ref().or(query.index);
        let answer = |((start, goal), cost): ((Cell, Cell), &mut Option<Cost>)| {
            *cost = query.clone().from(start).to(goal).cost()?;
            Ok(1)
        };
        self.work_through(jobs, || answer, &mut |done| progress(before + done))?;
        progress(costs.len()).continue_value().ok_or(Error::Cancelled)?;
        Ok(costs)
    }

    /// The route of each query in order: the same that [`Query::route`] gives.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn routes(&self) -> Result<Vec<Option<Route>>> {
        self.routes_with(|_| ControlFlow::Continue(()))
    }

    /// As [`routes`](Self::routes), with `progress` as in [`run_with`](Self::run_with).
    ///
    /// # Errors
    /// As [`run_with`](Self::run_with).
    pub fn routes_with(
        &self,
        mut progress: impl FnMut(usize) -> ControlFlow<()>,
    ) -> Result<Vec<Option<Route>>> {
        self.check()?;
        let mut routes = filled(self.pairs.len(), None)?;
        let answer = |(&(start, goal), route): (&(Cell, Cell), &mut Option<Route>)| {
            *route = self.query.clone().from(start).to(goal).route()?;
            Ok(1)
        };
        self.work_through(self.pairs.iter().zip(&mut routes), || answer, &mut progress)?;
        progress(routes.len()).continue_value().ok_or(Error::Cancelled)?;
        Ok(routes)
    }

    fn check(&self) -> Result<()> {
        self.query.with_model::<Real, _>(|_| Ok(()))?;
        let board = &self.query.map.board;
        self.pairs.iter().try_for_each(|&(start, goal)| {
            board.start_index(start).and(board.grid.index(goal)).map(drop)
        })
    }

    /// Each thread makes a `worker` of its own, which says how many queries a job has answered.
    fn work_through<J: Send, W: FnMut(J) -> Result<usize>>(
        &self,
        jobs: impl Iterator<Item = J> + Send,
        worker: impl Fn() -> W + Sync,
        progress: Progress,
    ) -> Result<()> {
        let (done, hook) = (&AtomicUsize::new(0), self.query.hook);
        let counting = || {
            let mut work = worker();
            move |job| work(job).map(|answered| _ = done.fetch_add(answered, Relaxed))
        };
        for_each(jobs, self.threads, counting, || {
            let goes_on =
                progress(done.load(Relaxed)).is_continue() && !hook.is_some_and(|stops| stops());
            if goes_on { Ok(()) } else { Err(Error::Cancelled) }
        })
    }

    /// Prepares the map if that pays, meanwhile telling `progress` that `done` queries are done.
    fn prepare(
        &self,
        pairs: &[(Cell, Cell)],
        done: usize,
        progress: Progress,
    ) -> Result<Option<Index>> {
        let (query, mut cancelled) = (&self.query, false);
        if query.closest || query.options.budget.is_some() || query.kernel.is_some() {
            return Ok(None);
        }
        let mut go_on = || {
            cancelled =
                cancelled || progress(done).is_break() || query.hook.is_some_and(|stops| stops());
            !cancelled
        };
        let cost = |start, goal| query.clone().from(start).to(goal).cost();
        let prepared = query.with_model::<Real, _>(|model| {
            Ok(prepare_if_it_pays(&model, pairs, &cost, &mut go_on))
        })?;
        if cancelled { Err(Error::Cancelled) } else { Ok(prepared) }
    }
}

fn those_open<T>(items: impl IntoIterator<Item = T>, is_open: &[bool]) -> impl Iterator<Item = T> {
    items.into_iter().zip(is_open).filter_map(|(item, is_open)| is_open.then_some(item))
}
