//! Many costs on one map, on all cores.

mod crew;
mod fan;

use std::ops::ControlFlow;

use crew::{Progress, work_through};
use fan::Fan;

use crate::prepared::{Oracle, prepare_if_it_pays};
use crate::{Cell, Cost, Error, Map, Result};

/// Preparing a map takes about as long as this many fields.
const FIELDS_PER_PREPARATION: usize = 8;

impl Map {
    /// Begins a batch of `(start, goal)` queries.
    pub fn batch<'a>(&'a self, pairs: &'a [(Cell, Cell)]) -> Batch<'a> {
        Batch { map: self, pairs, threads: usize::MAX }
    }
}

/// Many cost queries on one map, made by [`Map::batch`].
///
/// Many queries from one start, or to one goal, are read off a single field.
///
/// Where every cell costs the same, corners are not cut and no other rule applies, a batch with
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
#[derive(Clone, Copy, Debug)]
#[must_use = "a batch does nothing until it is run"]
pub struct Batch<'a> {
    map: &'a Map,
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
        for &(start, goal) in self.pairs {
            self.map.start_index(start)?;
            self.map.grid.index(goal)?;
        }
        let (map, mut oracle) = (self.map, None);
        let mut fans = fan::fans(map, self.pairs, FIELDS_PER_PREPARATION);
        let has_many_fans = fans.len() == FIELDS_PER_PREPARATION;
        if has_many_fans {
            oracle = prepare(map, self.pairs, 0, &mut progress)?;
            fans =
                if oracle.is_some() { Vec::new() } else { fan::fans(map, self.pairs, usize::MAX) };
        }
        let solve = |fan: &mut Fan| fan.solve(map);
        work_through(fans.iter_mut(), self.threads, || solve, &mut progress)?;

        let mut costs = vec![None; self.pairs.len()];
        let mut is_open = vec![true; self.pairs.len()];
        for (at, cost) in fans.into_iter().flat_map(|fan| fan.answers) {
            (costs[at], is_open[at]) = (cost, false);
        }
        let open: Vec<_> = those_open(self.pairs, &is_open).copied().collect();
        let before = self.pairs.len() - open.len();
        if !has_many_fans {
            oracle = prepare(map, &open, before, &mut progress)?;
        }
        let jobs = open.into_iter().zip(those_open(&mut costs, &is_open));
        let worker = || answerer(map, oracle.as_ref());
        work_through(jobs, self.threads, worker, &mut |done| progress(before + done))?;
        progress(costs.len()).continue_value().ok_or(Error::Cancelled)?;
        Ok(costs)
    }
}

fn those_open<T>(items: impl IntoIterator<Item = T>, is_open: &[bool]) -> impl Iterator<Item = T> {
    items.into_iter().zip(is_open).filter_map(|(item, is_open)| is_open.then_some(item))
}

/// A query, and the place for its answer.
type Job<'a> = ((Cell, Cell), &'a mut Option<Cost>);

/// Answers one query at a time, from the prepared tables if there are any.
fn answerer(map: &Map, oracle: Option<&Oracle>) -> impl FnMut(Job) -> Result<usize> {
    let mut climber = oracle.map(Oracle::climber);
    move |((start, goal), cost)| {
        *cost = match &mut climber {
            Some(climber) => climber.cost(start, goal)?,
            None => map.cost(start, goal)?,
        };
        Ok(1)
    }
}

/// Prepares a map if that pays, meanwhile telling `progress` that `done` queries are done.
fn prepare(
    map: &Map,
    pairs: &[(Cell, Cell)],
    done: usize,
    progress: Progress,
) -> Result<Option<Oracle>> {
    let mut cancelled = false;
    let oracle = prepare_if_it_pays(map, pairs, &mut || {
        cancelled = cancelled || progress(done).is_break();
        !cancelled
    });
    if cancelled { Err(Error::Cancelled) } else { Ok(oracle) }
}
