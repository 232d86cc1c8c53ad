//! Ctrl-C during a search, which runs without the GIL and so without Python's signal handlers.

use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

use crate::error::OrRaise;

/// Looking takes the GIL, which a busy Python thread gives up only after 5 ms.
const PERIOD: Duration = Duration::from_millis(25);

/// Runs `search` with a stop hook, and raises what a signal handler raised meanwhile.
pub fn watched<T>(
    search: impl FnOnce(&(dyn Fn() -> bool + Sync)) -> runepath::Result<T>,
) -> PyResult<T> {
    let watch = Watch {
        caller: thread::current().id(),
        due: Mutex::new(Due::Unset),
        raised: OnceLock::new(),
    };
    let outcome = search(&|| watch.must_stop());
    watch.raised.into_inner().map_or_else(|| outcome.or_raise(), Err)
}

struct Watch {
    caller: ThreadId,
    due: Mutex<Due>,
    raised: OnceLock<PyErr>,
}

/// When to look for signals next.
enum Due {
    /// Most searches end before they ask, and need not read the clock.
    Unset,
    At(Instant),
    /// Only the main thread handles signals.
    Never,
}

impl Watch {
    fn must_stop(&self) -> bool {
        if self.raised.get().is_none() && thread::current().id() == self.caller {
            let mut due = self.due.lock().unwrap_or_else(PoisonError::into_inner);
            let later = || Due::At(Instant::now() + PERIOD);
            match *due {
                Due::Unset => *due = later(),
                Due::At(time) if time <= Instant::now() => match Python::try_attach(handle_signals)
                {
                    Some(Ok(true)) => *due = later(),
                    Some(Ok(false)) | None => *due = Due::Never,
                    Some(Err(error)) => _ = self.raised.set(error),
                },
                Due::At(_) | Due::Never => {}
            }
        }
        self.raised.get().is_some()
    }
}

/// Says whether this is the thread that handles them.
fn handle_signals(py: Python<'_>) -> PyResult<bool> {
    py.check_signals()?;
    let threading = py.import("threading")?;
    threading
        .call_method0("main_thread")?
        .getattr("ident")?
        .eq(threading.call_method0("get_ident")?)
}
