//! A map at one moment, with the routes that still depend on it.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, TryLockError, Weak};

use pyo3::prelude::*;
use runepath::{Bill, Cell, Field, Map, Route};

use crate::error::{OrRaise, StaleError};
use crate::memory;

/// What a map's file says about it.
#[derive(Default)]
pub struct Origin {
    pub title: String,
    pub is_contest: bool,
    pub starts: Vec<Cell>,
    pub goals: Vec<Cell>,
    pub notes: Vec<String>,
}

/// What a query asked for, which pictures mark.
#[derive(Default)]
pub struct Question {
    pub starts: Vec<Cell>,
    pub goals: Vec<Cell>,
}

/// A field, and what it was made from.
pub struct Survey {
    pub field: Field,
    pub question: Question,
    /// The edition of the map that it was made on.
    pub edition: u64,
}

/// A route, and its bill once that has been worked out.
pub struct Walk {
    pub route: Route,
    pub question: Question,
    /// The edition of the map that it was found on.
    pub edition: u64,
    bill: OnceLock<Bill>,
}

impl Walk {
    pub fn bill(&self, state: &State) -> PyResult<&Bill> {
        if let Some(bill) = self.bill.get() {
            return Ok(bill);
        }
        let map = state.map_as_of(self.edition)?;
        let bill = map.replay(self.route.start, &self.route.moves).or_raise()?;
        Ok(self.bill.get_or_init(|| bill))
    }
}

pub struct State {
    pub map: Map,
    pub origin: Arc<Origin>,
    /// How many times the map has been edited.
    pub edition: u64,
    /// The routes found since the last edit. Most are never itemised, so that is put off until
    /// someone asks, or until an edit is about to make it impossible. `None` once it is retired.
    walks: Mutex<Option<Vec<Weak<Walk>>>>,
}

impl State {
    pub fn new(map: Map, origin: Arc<Origin>) -> Self {
        Self { map, origin, edition: 0, walks: Mutex::new(Some(Vec::new())) }
    }

    pub fn copy(&self) -> PyResult<Self> {
        let copy = Self::new(self.map.clone(), self.origin.clone());
        Ok(Self { edition: self.edition, ..copy })
    }

    pub fn map_as_of(&self, edition: u64) -> PyResult<&Map> {
        let stale =
            || StaleError::new_err("this needs its map as it was, and that has been edited");
        (edition == self.edition).then_some(&self.map).ok_or_else(stale)
    }

    /// Takes charge of a route that was just found on this map.
    pub fn adopt(&self, route: Route, question: Question) -> PyResult<Arc<Walk>> {
        let walk = Arc::new(Walk { route, question, edition: self.edition, bill: OnceLock::new() });
        match &mut *self.walks() {
            None => _ = walk.bill(self)?,
            Some(walks) => {
                if walks.len() == walks.capacity() {
                    walks.retain(|walk| walk.strong_count() > 0);
                    memory::reserve(walks, walks.len() + 1)?;
                }
                walks.push(Arc::downgrade(&walk));
            }
        }
        Ok(walk)
    }

    /// Itemises the routes that are still in use, before an edit.
    pub fn settle(&self) -> PyResult<()> {
        self.walks().as_mut().map_or(Ok(()), |walks| self.bill(walks))
    }

    /// Makes way for `copy`. Queries that are still running then itemise their routes at once.
    pub fn retire(&self, copy: &Self) -> PyResult<()> {
        let mut walks = self.walks();
        walks.as_mut().map_or(Ok(()), |walks| copy.bill(walks))?;
        *walks = None;
        Ok(())
    }

    /// Whether a thread is in the middle of adopting a route.
    pub fn is_adopting(&self) -> bool {
        matches!(self.walks.try_lock(), Err(TryLockError::WouldBlock))
    }

    fn bill(&self, walks: &mut Vec<Weak<Walk>>) -> PyResult<()> {
        walks.iter().filter_map(Weak::upgrade).try_for_each(|walk| walk.bill(self).map(drop))?;
        walks.clear();
        Ok(())
    }

    fn walks(&self) -> MutexGuard<'_, Option<Vec<Weak<Walk>>>> {
        self.walks.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
