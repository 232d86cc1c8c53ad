//! Many costs on one map, on all cores.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use crate::{Cell, Cost, Error, Map, Result};

impl Map {
    /// Begins a batch of `(start, goal)` queries.
    pub fn batch<'a>(&'a self, pairs: &'a [(Cell, Cell)]) -> Batch<'a> {
        Batch { map: self, pairs, threads: None }
    }
}

/// Many cost queries on one map, made by [`Map::batch`].
#[derive(Clone, Copy, Debug)]
#[must_use = "a batch does nothing until it is run"]
pub struct Batch<'a> {
    map: &'a Map,
    pairs: &'a [(Cell, Cell)],
    threads: Option<usize>,
}

impl Batch<'_> {
    /// Uses at most this many threads, in place of one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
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
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = self.threads.unwrap_or_else(cores).min(self.pairs.len());
        let mut costs = vec![None; self.pairs.len()];
        let jobs = Mutex::new(self.pairs.iter().zip(&mut costs));
        let (done, failed) = (AtomicUsize::new(0), AtomicBool::new(false));
        let work = |progress: &mut dyn FnMut(usize) -> ControlFlow<()>| {
            let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
            let mut jobs = std::iter::from_fn(next).take_while(|_| !failed.load(Relaxed));
            let result = jobs.try_for_each(|(&(start, goal), cost)| {
                *cost = self.map.cost(start, goal)?;
                let flow = progress(done.fetch_add(1, Relaxed) + 1);
                flow.continue_value().ok_or(Error::Cancelled)
            });
            result.inspect_err(|_| failed.store(true, Relaxed))
        };
        std::thread::scope(|scope| {
            let spawn = |_| scope.spawn(|| work(&mut |_| ControlFlow::Continue(())));
            let helpers: Vec<_> = (1..threads).map(spawn).collect();
            work(&mut progress)?;
            helpers.into_iter().try_for_each(|helper| {
                helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        })?;
        Ok(costs)
    }
}
