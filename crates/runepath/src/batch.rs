//! Many costs on one map, on all cores.

use std::ops::ControlFlow;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::prepared::{Oracle, prepare_if_it_pays};
use crate::threads::{join, spawn};
use crate::{Cell, Cost, Error, Map, Result};

/// A thread takes as many queries at once as last about this long, so that quick ones do not
/// queue for the lock and slow ones are still spread evenly.
const SHARE_TIME: Duration = Duration::from_micros(200);

/// But no more than this, in case the next ones are far slower.
const MAX_SHARE: usize = 32;

impl Map {
    /// Begins a batch of `(start, goal)` queries.
    pub fn batch<'a>(&'a self, pairs: &'a [(Cell, Cell)]) -> Batch<'a> {
        Batch { map: self, pairs, threads: None }
    }
}

/// Many cost queries on one map, made by [`Map::batch`].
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
    threads: Option<usize>,
}

impl Batch<'_> {
    /// Uses at most this many threads, and never more than one for each core, which is the default.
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
        let mut cancelled = false;
        let oracle = prepare_if_it_pays(self.map, self.pairs, &mut || {
            cancelled = cancelled || progress(0).is_break();
            !cancelled
        });
        if cancelled {
            return Err(Error::Cancelled);
        }

        let mut costs = vec![None; self.pairs.len()];
        let work = Work {
            map: self.map,
            oracle,
            waiting: Mutex::new((self.pairs, &mut costs)),
            done: AtomicUsize::new(0),
        };
        thread::scope(|scope| {
            // Where the system refuses a thread, the others do its share.
            let help = || work.take_part(&mut |_| ControlFlow::Continue(()));
            let helpers: Vec<_> =
                (1..self.thread_count()).map_while(|_| spawn(scope, help)).collect();
            work.take_part(&mut progress)?;
            helpers.into_iter().try_for_each(join)
        })?;
        progress(costs.len()).continue_value().ok_or(Error::Cancelled)?;
        Ok(costs)
    }

    /// Threads beyond the cores would only take memory.
    fn thread_count(&self) -> usize {
        match self.threads.unwrap_or(usize::MAX).min(self.pairs.len()) {
            0 | 1 => 1,
            wanted => wanted.min(thread::available_parallelism().map_or(1, usize::from)),
        }
    }
}

/// Some queries, and the places for their answers.
type Share<'a> = (&'a [(Cell, Cell)], &'a mut [Option<Cost>]);

/// What the threads of a running batch have in common.
struct Work<'a> {
    map: &'a Map,
    oracle: Option<Oracle>,
    waiting: Mutex<Share<'a>>,
    done: AtomicUsize,
}

impl<'a> Work<'a> {
    /// Takes up to `count` of the waiting queries, if there are any.
    fn take(&self, count: usize) -> Option<Share<'a>> {
        let (pairs, costs) = &mut *self.waiting.lock().unwrap_or_else(PoisonError::into_inner);
        let count = count.min(pairs.len());
        pairs.split_off(..count).zip(costs.split_off_mut(..count)).filter(|_| count > 0)
    }

    /// Answers queries until none wait. A failure leaves none for the other threads.
    fn take_part(&self, progress: &mut dyn FnMut(usize) -> ControlFlow<()>) -> Result<()> {
        self.answer(progress).inspect_err(|_| _ = self.take(usize::MAX))
    }

    fn answer(&self, progress: &mut dyn FnMut(usize) -> ControlFlow<()>) -> Result<()> {
        let mut climber = self.oracle.as_ref().map(Oracle::climber);
        let mut count = 1;
        while let Some((pairs, costs)) = self.take(count) {
            let began = Instant::now();
            for (&(start, goal), cost) in pairs.iter().zip(costs) {
                *cost = match &mut climber {
                    Some(climber) => climber.cost(start, goal)?,
                    None => self.map.cost(start, goal)?,
                };
            }
            count = if began.elapsed() < SHARE_TIME {
                MAX_SHARE.min(count * 2)
            } else {
                count.div_ceil(2)
            };
            let done = self.done.fetch_add(pairs.len(), Relaxed) + pairs.len();
            progress(done).continue_value().ok_or(Error::Cancelled)?;
        }
        Ok(())
    }
}
