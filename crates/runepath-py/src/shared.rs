//! A map that many threads query and edit.
//!
//! Queries share a lock and an edit takes it alone. Nobody waits for the lock while holding the
//! GIL, or holds it while making Python objects, so the two cannot deadlock.

use std::cell::Cell;
use std::sync::{
    Arc, Mutex, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard, TryLockError,
    TryLockResult, Weak,
};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::sync::RwLockExt;
use runepath::{Map, Route};

use crate::cells::Shape;
use crate::route::Walk;

thread_local! {
    /// Whether this thread is running signal handlers in the middle of a batch, and so holds a lock.
    static INTERRUPTED: Cell<bool> = const { Cell::new(false) };
}

/// What a map's file says about it.
#[derive(Clone, Default)]
pub struct Origin {
    pub title: String,
    pub is_contest: bool,
    pub starts: Vec<runepath::Cell>,
    pub goals: Vec<runepath::Cell>,
    pub notes: Vec<String>,
}

pub struct State {
    pub map: Map,
    pub origin: Origin,
    /// How many times the map has been edited.
    pub edition: u64,
    /// The routes found since the last edit. Most are never itemised, so that is put off until
    /// someone asks, or until an edit is about to make it impossible.
    walks: Mutex<Vec<Weak<Walk>>>,
}

impl State {
    /// Takes charge of a route that was just found on this map.
    pub fn adopt(&self, route: Route) -> Arc<Walk> {
        let walk = Arc::new(Walk::new(route, self.edition));
        let mut walks = self.walks.lock().unwrap_or_else(PoisonError::into_inner);
        if walks.len() == walks.capacity() {
            walks.retain(|walk| walk.strong_count() > 0);
            let alive = walks.len();
            walks.reserve(alive);
        }
        walks.push(Arc::downgrade(&walk));
        walk
    }
}

pub struct Shared {
    pub shape: Shape,
    /// Whether it answers in floats even when all its costs are whole.
    pub floats: bool,
    state: RwLock<State>,
}

impl Shared {
    pub fn new(map: Map, floats: bool, origin: Origin) -> Arc<Self> {
        let shape = Shape::of(&map);
        let state = RwLock::new(State { map, origin, edition: 0, walks: Mutex::default() });
        Arc::new(Self { shape, floats, state })
    }

    /// Runs `query` with the GIL released.
    pub fn query<T: Send>(
        &self,
        py: Python<'_>,
        query: impl Send + FnOnce(&State) -> PyResult<T>,
    ) -> PyResult<T> {
        py.detach(|| query(&*self.wait()?))
    }

    /// For callers that have released the GIL.
    pub fn wait(&self) -> PyResult<RwLockReadGuard<'_, State>> {
        let wait = || self.state.read().unwrap_or_else(PoisonError::into_inner);
        acquire(self.state.try_read(), wait)
    }

    /// For a quick look, which is not worth giving up the GIL for.
    pub fn read(&self, py: Python<'_>) -> PyResult<RwLockReadGuard<'_, State>> {
        let wait = || self.state.read_py_attached(py).unwrap_or_else(PoisonError::into_inner);
        acquire(self.state.try_read(), wait)
    }

    /// Waits for running queries to end.
    pub fn write(&self, py: Python<'_>) -> PyResult<RwLockWriteGuard<'_, State>> {
        let wait = || self.state.write_py_attached(py).unwrap_or_else(PoisonError::into_inner);
        acquire(self.state.try_write(), wait)
    }

    /// Runs `edit`, which must change nothing if it fails.
    pub fn edit<T>(
        &self,
        py: Python<'_>,
        edit: impl FnOnce(&mut Map) -> PyResult<T>,
    ) -> PyResult<T> {
        let State { map, edition, walks, .. } = &mut *self.write(py)?;
        let walks = walks.get_mut().unwrap_or_else(PoisonError::into_inner);
        walks.drain(..).filter_map(|walk| walk.upgrade()).for_each(|walk| _ = walk.bill(map));
        edit(map).inspect(|_| *edition += 1)
    }
}

/// Lets Python handle Ctrl-C and other signals from inside a query.
pub fn check_signals() -> PyResult<()> {
    let before = INTERRUPTED.replace(true);
    let outcome = Python::attach(|py| py.check_signals());
    INTERRUPTED.set(before);
    outcome
}

fn acquire<G>(attempt: TryLockResult<G>, wait: impl FnOnce() -> G) -> PyResult<G> {
    match attempt {
        Ok(guard) => Ok(guard),
        Err(TryLockError::Poisoned(poisoned)) => Ok(poisoned.into_inner()),
        Err(TryLockError::WouldBlock) if INTERRUPTED.get() => Err(PyRuntimeError::new_err(
            "a signal handler cannot wait for a map while it interrupts a batch",
        )),
        Err(TryLockError::WouldBlock) => Ok(wait()),
    }
}
