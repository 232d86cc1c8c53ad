//! A map that many threads query and edit.
//!
//! A query holds a reference to the map as it found it, and no lock. An edit is made in place if
//! no query holds one, and else on a copy that replaces the map. So nothing waits for long: not a
//! signal handler for the query that it interrupted, nor a forked child for a thread that it lacks.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{process, thread};

use pyo3::prelude::*;
use runepath::Map;

use crate::error::OrRaise;
use crate::interrupt;
use crate::shape::Shape;
use crate::state::{Origin, State};

/// About what it takes to copy a cell. An edit waits for running queries only as long as a copy
/// would take, so it never takes more than twice the better of the two.
const PATIENCE_PER_CELL: Duration = Duration::from_nanos(2);
const NAP: Duration = Duration::from_micros(10);

pub struct Shared {
    pub shape: Shape,
    /// Whether it answers in floats even when all its costs are whole.
    pub floats: bool,
    /// Locked only under the GIL and around no Python code, so it is always found free.
    current: Mutex<Current>,
}

struct Current {
    state: Arc<State>,
    /// The process whose threads hold the other references to `state`.
    process: u32,
}

impl Shared {
    pub fn new(state: Arc<State>, floats: bool) -> Arc<Self> {
        let shape = Shape::of(&state.map);
        let current = Mutex::new(Current { state, process: process::id() });
        Arc::new(Self { shape, floats, current })
    }

    /// The map as it is now. Later edits leave it so.
    pub fn snapshot(&self, py: Python<'_>) -> PyResult<Arc<State>> {
        Ok(self.current(py)?.state.clone())
    }

    /// Runs `query` with the GIL released.
    pub fn query<T: Send>(
        &self,
        py: Python<'_>,
        query: impl Send + FnOnce(&State) -> PyResult<T>,
    ) -> PyResult<T> {
        let state = self.snapshot(py)?;
        // The reference goes before the GIL is asked for, since an edit may hold that as it waits.
        py.detach(move || query(&state))
    }

    /// Runs `edit`, which must change nothing if it fails. Being `Send`, it can run no Python code.
    pub fn edit<T>(
        &self,
        py: Python<'_>,
        edit: impl Send + FnOnce(&mut Map) -> PyResult<T>,
    ) -> PyResult<T> {
        let mut current = self.current(py)?;
        let state = current.exclusive(self.shape)?;
        state.settle()?;
        edit(&mut state.map).inspect(|_| state.edition += 1)
    }

    /// Builds the map's index. That is done on a copy, so that other threads can go on meanwhile.
    pub fn prepare(&self, py: Python<'_>) -> PyResult<()> {
        let prepared = self.query(py, |state| {
            let mut copy = state.copy()?;
            interrupt::watched(|stop| copy.map.prepare_until(stop)).map(|_| copy)
        })?;
        let mut current = self.current(py)?;
        if current.state.edition != prepared.edition {
            // Another copy could be overtaken by an edit too.
            return current.exclusive(self.shape)?.map.prepare().or_raise().map(drop);
        }
        current.state.retire(&prepared)?;
        current.state = Arc::new(prepared);
        Ok(())
    }

    pub fn set_origin(&self, py: Python<'_>, origin: Origin) -> PyResult<()> {
        self.current(py)?.exclusive(self.shape).map(|state| state.origin = origin.into())
    }

    fn current(&self, _gil: Python<'_>) -> PyResult<MutexGuard<'_, Current>> {
        let mut current = self.current.lock().unwrap_or_else(PoisonError::into_inner);
        if Arc::strong_count(&current.state) > 1 && current.process != process::id() {
            current.leave_parent()?;
        }
        Ok(current)
    }
}

impl Current {
    fn exclusive(&mut self, shape: Shape) -> PyResult<&mut State> {
        let is_in_use = |state: &Arc<State>| Arc::strong_count(state) > 1;
        if is_in_use(&self.state) {
            let deadline = Instant::now() + PATIENCE_PER_CELL * (shape.rows * shape.cols) as u32;
            while is_in_use(&self.state) && Instant::now() < deadline {
                thread::sleep(NAP);
            }
        }
        if is_in_use(&self.state) {
            let copy = self.state.copy()?;
            self.state.retire(&copy)?;
            self.state = Arc::new(copy);
        }
        Ok(Arc::get_mut(&mut self.state).expect("new references are made only under the lock"))
    }

    /// The threads that were querying at a fork do not exist in the child, so any lock that they
    /// held within the map stays shut. A copy has its own.
    #[cold]
    fn leave_parent(&mut self) -> PyResult<()> {
        let copy = self.state.copy()?;
        if !self.state.is_adopting() {
            self.state.retire(&copy)?;
        }
        *self = Self { state: Arc::new(copy), process: process::id() };
        Ok(())
    }
}
