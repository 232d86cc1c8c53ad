//! Memory for searching, kept between queries.

use std::sync::{Mutex, PoisonError};

use super::dijkstra::Lists;
use super::flood::Visit;
use super::{Hubs, Labels};
use crate::store::Ledger;

/// What one search works in, and leaves its labels in.
#[derive(Default)]
pub(crate) struct Scratch {
    pub labels: Labels,
    pub spare_labels: Labels,
    pub hubs: Hubs,
    pub(super) relaxed: Labels,
    pub(super) forward: super::states::Memory,
    /// What the floods keep for each word of cells.
    pub(super) slots: Ledger,
    pub(super) other_slots: Ledger,
    pub(super) visits: Vec<Visit>,
    pub(super) cell_lists: Lists<u32>,
    pub(super) state_lists: Lists<super::states::Slot>,
}

/// A map's idle scratch memory: one for each thread that has searched it at the same time.
#[derive(Default)]
#[expect(clippy::vec_box, reason = "a scratch is large, and moves in and out on every query")]
pub(crate) struct Pool(Mutex<Vec<Box<Scratch>>>);

impl Pool {
    pub fn with<T>(&self, work: impl FnOnce(&mut Scratch) -> T) -> T {
        let idle = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let taken = idle().pop();
        let mut scratch = taken.unwrap_or_default();
        let result = work(&mut scratch);
        idle().push(scratch);
        result
    }
}

impl Clone for Pool {
    fn clone(&self) -> Self {
        Self::default()
    }
}
