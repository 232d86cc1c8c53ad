//! A map at one moment, with the routes that still depend on it.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, TryLockError, Weak};

use pyo3::prelude::*;
use runepath::{Bill, Cell, Cost, Field, Item, Map, Route};
use runepath_formats::Georeference;

use crate::error::{OrRaise, StaleError};
use crate::memory;
use crate::question::Question;

/// What a map's file says about it.
#[derive(Default)]
pub struct Origin {
    pub title: String,
    pub is_contest: bool,
    pub starts: Vec<Cell>,
    pub goals: Vec<Cell>,
    /// The most that a route may cost.
    pub budget: Option<Cost>,
    pub notes: Vec<String>,
    pub georeference: Option<Georeference>,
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
    pub question: Arc<Question>,
    /// The edition of the map that it was found on.
    pub edition: u64,
    bill: OnceLock<Bill>,
    /// The route that this is the first part of, and whose bill it shares.
    whole: Option<Arc<Self>>,
}

impl Walk {
    /// The longest first part that costs no more than `budget`.
    pub fn within(self: &Arc<Self>, budget: Cost) -> PyResult<Arc<Self>> {
        Ok(Arc::new(Self {
            route: self.route.within(budget).or_raise()?,
            question: self.question.clone(),
            edition: self.edition,
            bill: OnceLock::new(),
            whole: Some(self.whole.as_ref().unwrap_or(self).clone()),
        }))
    }

    /// What each move pays.
    pub fn items(&self, state: &State) -> PyResult<&[Item]> {
        let bill = self.whole.as_deref().unwrap_or(self).bill(state)?;
        Ok(&bill.items[..self.route.moves.len()])
    }

    fn bill(&self, state: &State) -> PyResult<&Bill> {
        if let Some(bill) = self.bill.get() {
            return Ok(bill);
        }
        let query = state.map_as_of(self.edition)?.query().with(&self.question.options);
        let bill = query.unfinished(true).replay(self.route.start, &self.route.moves).or_raise()?;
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
        let copy = Self::new(self.map.try_clone().or_raise()?, self.origin.clone());
        Ok(Self { edition: self.edition, ..copy })
    }

    pub fn map_as_of(&self, edition: u64) -> PyResult<&Map> {
        let stale =
            || StaleError::new_err("this needs its map as it was, and that has been edited");
        (edition == self.edition).then_some(&self.map).ok_or_else(stale)
    }

    /// Takes charge of a route that was just found on this map.
    pub fn adopt(&self, route: Route, question: Arc<Question>) -> PyResult<Arc<Walk>> {
        let (edition, bill) = (self.edition, OnceLock::new());
        let walk = Arc::new(Walk { route, question, edition, bill, whole: None });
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
