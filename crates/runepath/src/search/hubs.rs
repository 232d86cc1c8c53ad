//! Portal networks as hubs, so that n portals cost n and not n squared.
//!
//! A hub keeps its two cheapest entries from different portals: every portal is reached from the
//! cheapest, except the cheapest's own. Exits are let out lazily in order of toll, so a short
//! query does not pay for a large network.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::grid::{Arithmetic, Grow, Key, reserve_entry};
use crate::model::{Memory, Model, State};
use crate::types::Result;

/// How many exits are let out at a time.
const RELEASE: usize = 32;

/// A network, and what the walker remembers through a jump.
type HubId = (u32, Memory);

#[derive(Clone, Default)]
struct Hub {
    /// Portals, with their keys once the toll is paid, cheapest first.
    entries: [Option<(Key, u32)>; 2],
    /// How many members the cheapest entry has been offered to.
    released: usize,
    /// The key of the next exit, as queued.
    due: Option<Key>,
    /// The least that it costs to leave the hub and go on to a goal.
    onward: Key,
    second_is_new: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Hubs {
    hubs: FxHashMap<HubId, Hub>,
    /// By network, the memories that it has a hub for.
    memories: FxHashMap<u32, Vec<Memory>>,
    schedule: BinaryHeap<Reverse<(Key, HubId)>>,
}

impl Hubs {
    /// Notes that a state on a portal was reached at this key. In A*, `onward` keeps the hub from
    /// coming due ahead of its turn, and so from letting out all its exits for each better entry.
    pub fn enter<A: Arithmetic>(
        &mut self,
        model: &Model<A>,
        state: State,
        key: Key,
        onward: Key,
    ) -> Result<()> {
        let Ok(memory) = model.take_off(state) else { return Ok(()) };
        let id = (model.board.portals.network(state.cell), memory);
        let hub = reserve_entry(&mut self.hubs)?.entry(id).or_default();
        if hub.entries[0].is_none() {
            reserve_entry(&mut self.memories)?.entry(id.0).or_default().try_push(memory)?;
        }
        let key = A::add(key, model.toll(state.cell));
        let beats = |entry: Option<(Key, u32)>| entry.is_none_or(|(other, _)| key < other);
        let same_portal = hub.entries[0].is_some_and(|(_, first)| first == state.cell);
        if beats(hub.entries[0]) {
            let second = hub.entries[usize::from(same_portal)];
            (hub.entries, hub.released) = ([Some((key, state.cell)), second], 0);
        } else if !same_portal && beats(hub.entries[1]) {
            hub.entries[1] = Some((key, state.cell));
        } else {
            return Ok(());
        }
        (hub.second_is_new, hub.onward) = (true, onward);
        let due = A::add(key, onward);
        if hub.due.is_none_or(|earlier| due < earlier) {
            hub.due = Some(due);
            self.schedule.try_push(Reverse((due, id)))?;
        }
        Ok(())
    }

    /// In a flat model, the least key at which a network was entered, with its toll.
    pub fn cheapest_entry(&self, network: u32) -> Option<Key> {
        self.hubs.get(&(network, 0))?.entries[0].map(|(key, _)| key)
    }

    /// No exit that is still held back is cheaper than this.
    #[inline]
    pub fn due(&self) -> Option<Key> {
        self.schedule.peek().map(|Reverse((key, _))| *key)
    }

    /// The next few exits of the hub that is due first, as states with their keys.
    pub fn release<A: Arithmetic>(&mut self, model: &Model<A>) -> Result<Vec<(State, Key)>> {
        let Some(Reverse((due, id))) = self.schedule.pop() else { return Ok(Vec::new()) };
        let hub = self.hubs.get_mut(&id).filter(|hub| hub.due == Some(due));
        let Some(hub @ &mut Hub { entries: [Some((key, entry)), second], .. }) = hub else {
            return Ok(Vec::new());
        };
        let leaving = |key, cell| A::add(key, model.toll(cell));
        let exit = |key, cell| Some((model.land(id.1, cell).ok()?, leaving(key, cell)));

        let waiting = &model.board.portals.members(id.0)?[hub.released..];
        let (now, later) = waiting.split_at(RELEASE.min(waiting.len()));
        let others = now.iter().filter(|&&cell| cell != entry && !model.board.is_wall(cell));
        let mut exits: Vec<_> = others.filter_map(|&cell| exit(key, cell)).collect();
        if std::mem::take(&mut hub.second_is_new) {
            exits.extend(second.and_then(|(key, _)| exit(key, entry)));
        }
        hub.released += now.len();
        hub.due = later.first().map(|&cell| leaving(key, cell).max(A::add(key, hub.onward)));
        self.schedule.try_extend(hub.due.map(|due| Reverse((due, id))))?;
        Ok(exits)
    }

    /// From each hub of the network that has a portal on a cell, its cheapest entry by another.
    pub fn partners<A: Arithmetic>(
        &self,
        model: &Model<A>,
        cell: u32,
    ) -> impl Iterator<Item = u32> {
        let portals = &model.board.portals;
        let network = portals.network(cell);
        let memories = portals.contains(cell).then(|| self.memories.get(&network)).flatten();
        memories.into_iter().flatten().filter_map(move |&memory| {
            let entries = self.hubs.get(&(network, memory))?.entries.into_iter().flatten();
            entries.map(|(_, entry)| entry).find(|&entry| entry != cell)
        })
    }
}
