//! Threads for jobs of a few milliseconds. Shared with the readers; not part of the stable API.
//!
//! Threads are scoped and not pooled, so a process that forks after a query inherits nothing.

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

/// Starts a job on another core. `None` if the system refuses a thread.
pub(crate) fn spawn<'scope, T: Send + 'scope>(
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
pub(crate) fn join<T>(helper: ScopedJoinHandle<T>) -> T {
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
