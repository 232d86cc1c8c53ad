//! Spreading jobs of unknown length over threads.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::threads::{join, spawn};
use crate::{Error, Result};

/// A thread takes as many jobs at once as last about this long, so that quick ones do not queue
/// for the lock and slow ones are still spread evenly.
const SHARE_TIME: Duration = Duration::from_micros(200);

/// But no more than this, in case the next ones are far slower.
const MAX_SHARE: usize = 32;

/// Is told how many queries are done, and may cancel the rest.
pub(super) type Progress<'a> = &'a mut dyn FnMut(usize) -> ControlFlow<()>;

/// Does every job, on at most `threads` threads. Each thread makes a `worker` of its own, which
/// says how many queries a job has answered.
pub(super) fn work_through<J: Send, W: FnMut(J) -> Result<usize>>(
    jobs: impl Iterator<Item = J> + Send,
    threads: usize,
    worker: impl Fn() -> W + Sync,
    progress: Progress,
) -> Result<()> {
    // Threads beyond the cores would only take memory.
    let threads = match threads.min(jobs.size_hint().1.unwrap_or(usize::MAX)) {
        0 | 1 => 1,
        wanted => wanted.min(thread::available_parallelism().map_or(1, usize::from)),
    };
    let (waiting, done) = (Mutex::new(Some(jobs)), AtomicUsize::new(0));
    let waiting = || waiting.lock().unwrap_or_else(PoisonError::into_inner);
    let work = |progress: Progress| {
        let (mut worker, mut share, mut count) = (worker(), Vec::new(), 1);
        loop {
            share.extend(waiting().iter_mut().flatten().take(count));
            if share.is_empty() {
                return Ok(());
            }
            let began = Instant::now();
            let answered = share.drain(..).map(&mut worker).sum::<Result<usize>>()?;
            let was_quick = began.elapsed() < SHARE_TIME;
            count = if was_quick { MAX_SHARE.min(count * 2) } else { count.div_ceil(2) };
            let done = done.fetch_add(answered, Relaxed) + answered;
            progress(done).continue_value().ok_or(Error::Cancelled)?;
        }
    };
    // A failure leaves no jobs for the other threads.
    let take_part = |progress: Progress| work(progress).inspect_err(|_| *waiting() = None);
    thread::scope(|scope| {
        // Where the system refuses a thread, the others do its share.
        let help = || take_part(&mut |_| ControlFlow::Continue(()));
        let helpers: Vec<_> = (1..threads).map_while(|_| spawn(scope, help)).collect();
        take_part(progress)?;
        helpers.into_iter().try_for_each(join)
    })
}
