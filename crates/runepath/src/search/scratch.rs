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
    pub spare_labels: Labels,
    pub hubs: Hubs,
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
    /// The size of the parts that follow the size of a map. The rest is small beside them.
    fn bytes(&self) -> usize {
        let labels = [&self.labels, &self.spare_labels, &self.relaxed].map(Labels::bytes);
        let slots = self.slots.bytes() + self.other_slots.bytes();
        labels.iter().sum::<usize>()
            + slots
            + self.forward.bytes()
            + self.visits.capacity() * size_of::<Visit>()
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
        if let Some(scratch) = last.filter(|scratch| scratch.bytes() <= MOST_SPARE_BYTES)
            && let Ok(mut spare) = SPARE.try_lock()
        {
            *spare = Some(scratch);
        }
    }
}

impl Clone for Pool {
    fn clone(&self) -> Self {
        Self::default()
    }
}
