//! Memory for searching, kept between queries.

use std::sync::{Mutex, PoisonError};

use super::dijkstra::Lists;
use super::flood::Visit;
use super::{Hubs, Labels, states};
use crate::store::Ledger;

/// What one search works in, and leaves its labels in.
#[derive(Default)]
pub(crate) struct Scratch {
    pub labels: Labels,
    /// Keys that a search keeps beside its labels, such as one for each patch.
    pub side_table: Labels,
    pub hubs: Hubs,
    /// The labels of the relaxed search that guides the state kernel.
    pub(super) relaxed: Labels,
    pub(super) forward: states::Memory,
    /// What the floods keep for each word of cells.
    pub(super) slots: Ledger,
    pub(super) other_slots: Ledger,
    pub(super) visits: Vec<Visit>,
    pub(super) cell_lists: Lists<u32>,
    pub(super) state_lists: Lists<states::Slot>,
}

impl Scratch {
    fn bytes(&self) -> usize {
        let labels = self.labels.bytes()
            + self.side_table.bytes()
            + self.relaxed.bytes()
            + self.forward.bytes();
        let floods = self.slots.bytes()
            + self.other_slots.bytes()
            + self.visits.capacity() * size_of::<Visit>();
        labels + floods + self.cell_lists.bytes() + self.state_lists.bytes()
    }
}

/// What the last map to be dropped left to the next. Programs often make a map for each query, and
/// fresh pages can cost ten times what a short search does.
///
/// Nobody waits for this lock, so a process can fork while another thread holds it.
static SPARE: Mutex<Option<Box<Scratch>>> = Mutex::new(None);
const MOST_SPARE_BYTES: usize = 64 << 20;

/// A map's idle scratch memory: one for each thread that has searched it at the same time.
#[derive(Default)]
#[expect(clippy::vec_box, reason = "a scratch is large, and moves in and out on every query")]
pub(crate) struct Pool(Mutex<Vec<Box<Scratch>>>);

impl Pool {
    pub fn with<T>(&self, work: impl FnOnce(&mut Scratch) -> T) -> T {
        let idle = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let taken = idle().pop();
        let mut scratch = taken.or_else(|| SPARE.try_lock().ok()?.take()).unwrap_or_default();
        let result = work(&mut scratch);
        idle().push(scratch);
        result
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        let last = self.0.get_mut().unwrap_or_else(PoisonError::into_inner).pop();
        if let Some(mut scratch) = last.filter(|scratch| scratch.bytes() <= MOST_SPARE_BYTES)
            && let Ok(mut spare) = SPARE.try_lock()
        {
            scratch.hubs = Hubs::default();
            *spare = Some(scratch);
        }
    }
}

impl Clone for Pool {
    fn clone(&self) -> Self {
        Self::default()
    }
}
