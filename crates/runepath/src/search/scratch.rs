//! Memory for searching, kept between queries.

use std::any::Any;
use std::sync::{Mutex, PoisonError};

use super::dijkstra::Lists;
use super::hubs::Hubs;
use super::labels::Labels;
use super::pages::StateLabels;
use super::subgoals::SubgoalSearch;
use crate::grid::DirtyBuffer;
use crate::model::subgoals::Point;

/// What one search works in, and leaves its labels in.
#[derive(Default)]
pub(crate) struct Scratch {
    pub labels: Labels,
    /// Keys that a search keeps beside its labels, such as one for each patch.
    pub side_table: Labels,
    pub hubs: Hubs,
    pub states: StateLabels,
    /// What a kernel keeps for each cell or word of cells.
    pub slots: DirtyBuffer,
    pub other_slots: DirtyBuffer,
    pub visits: Vec<Visit>,
    pub cell_lists: Lists<u32>,
    pub state_lists: Lists<(u32, u32)>,
    pub subgoal_search: SubgoalSearch,
    pub waypoints: Vec<Point>,
    /// What queries on an index keep.
    pub index_memory: Option<Box<dyn Any + Send>>,
}

/// Cells of one strip that Hadlock's search settled together.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub bits: u64,
    pub strip: u32,
    pub detours: u32,
}

impl Scratch {
    fn bytes(&self) -> usize {
        let labels = self.labels.bytes() + self.side_table.bytes() + self.states.bytes();
        let slots = self.slots.bytes()
            + self.other_slots.bytes()
            + self.visits.capacity() * size_of::<Visit>();
        let subgoals = self.subgoal_search.bytes() + self.waypoints.capacity() * size_of::<Point>();
        labels + slots + subgoals + self.cell_lists.bytes() + self.state_lists.bytes()
    }
}

/// What the last map to be dropped left to the next. Programs often make a map for each query, and
/// fresh pages can cost ten times what a short search does.
///
/// Nobody waits for this lock, so a process can fork while another thread holds it.
static SPARE: Mutex<Option<Box<Scratch>>> = Mutex::new(None);
const MOST_SPARE_BYTES: usize = 64 << 20;

/// Gives back the search memory, up to 64 MiB, that the last map to be dropped left to the next.
pub fn release_spare_memory() {
    if let Ok(mut spare) = SPARE.try_lock() {
        *spare = None;
    }
}

/// A map's idle scratch memory: one for each thread that has searched it at the same time.
#[derive(Default)]
#[expect(clippy::vec_box, reason = "a scratch is large, and moves in and out on every query")]
pub(crate) struct Pool(Mutex<Vec<Box<Scratch>>>);

impl Pool {
    pub fn release(&self) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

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
            (scratch.hubs, scratch.index_memory) = Default::default();
            *spare = Some(scratch);
        }
    }
}
