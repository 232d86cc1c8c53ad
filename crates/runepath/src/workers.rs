//! The one way in which runepath runs work on threads.
//!
//! Threads are scoped and not pooled, so a process that forks after a query inherits nothing.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread::{Builder, Scope, ScopedJoinHandle};

/// Runs two jobs: at the same time if `shared` and the system grants a thread, else in turn.
pub fn both<T: Send>(
    shared: bool,
    first: impl FnOnce() -> T,
    mut second: impl FnMut() -> T + Send,
) -> [T; 2] {
    if !shared {
        return [first(), second()];
    }
    let (first, second_done) = std::thread::scope(|scope| {
        let helper = spawn(scope, &mut second);
        (first(), helper.map(join))
    });
    [first, second_done.unwrap_or_else(second)]
}

/// A thread takes at most this many jobs at once, so that quick ones do not queue for the lock; and
/// at most one in this many of its part of what is left, so that slow ones are spread evenly.
const SHARE: usize = 32;

/// How many threads can run at once.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Does every job, on at most `threads` threads and one for each core. Each makes a `worker` of its
/// own. `between` runs after each job of the calling thread.
///
/// # Errors
/// The first failure of either, after which no job is begun.
pub fn for_each<J: Send, E: Send, W: FnMut(J) -> Result<(), E>>(
    jobs: impl Iterator<Item = J> + Send,
    threads: usize,
    worker: impl Fn() -> W + Sync,
    mut between: impl FnMut() -> Result<(), E>,
) -> Result<(), E> {
    let threads = match threads.min(jobs.size_hint().1.unwrap_or(usize::MAX)) {
        0 | 1 => 1,
        wanted => wanted.min(cores()),
    };
    let (waiting, has_failed) = (Mutex::new(jobs.fuse()), AtomicBool::new(false));
    let work = |between: &mut dyn FnMut() -> Result<(), E>| {
        let (mut worker, mut share) = (worker(), Vec::new());
        loop {
            let mut jobs = waiting.lock().unwrap_or_else(PoisonError::into_inner);
            let count = (jobs.size_hint().1.unwrap_or(0) / (threads * SHARE)).clamp(1, SHARE);
            share.extend(jobs.by_ref().take(count));
            drop(jobs);
            if share.is_empty() || has_failed.load(Relaxed) {
                return Ok(());
            }
            let mut begun = share.drain(..).take_while(|_| !has_failed.load(Relaxed));
            begun
                .try_for_each(|job| worker(job).and_then(|()| between()))
                .inspect_err(|_| has_failed.store(true, Relaxed))?;
        }
    };
    std::thread::scope(|scope| {
        // Where the system refuses a thread, the others do its share.
        let helpers: Vec<_> =
            (1..threads).map_while(|_| spawn(scope, || work(&mut || Ok(())))).collect();
        work(&mut between)?;
        helpers.into_iter().try_for_each(join)
    })
}

/// Starts a job on another core. `None` if the system refuses a thread.
fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    job: impl FnOnce() -> T + Send + 'scope,
) -> Option<ScopedJoinHandle<'scope, T>> {
    let leave = leave_this_core();
    let helper = Builder::new().spawn_scoped(scope, || {
        leave();
        job()
    });
    std::thread::yield_now();
    helper.ok()
}

/// Waits for a job, and passes on its panic.
fn join<T>(helper: ScopedJoinHandle<T>) -> T {
    helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Linux may start a thread on its parent's core, and take longer to move it than the job lasts.
/// The closure moves the thread that calls it to another of the cores that it is allowed, and
/// then allows it all of them again.
#[cfg(target_os = "linux")]
fn leave_this_core() -> impl FnOnce() + Send {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};
    let core = sched_getcpu();
    move || {
        if let (true, Ok(allowed)) =
            (sched_getcpu() == core && core < CpuSet::MAX_CPU, sched_getaffinity(None))
        {
            let mut others = allowed;
            others.unset(core);
            // This fails where there is no other core, and the thread then stays.
            _ = sched_setaffinity(None, &others).and_then(|()| sched_setaffinity(None, &allowed));
        }
    }
}

#[cfg(not(target_os = "linux"))]
fn leave_this_core() -> impl FnOnce() + Send {
    || {}
}
