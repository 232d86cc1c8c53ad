//! Portal networks as hubs, so that n portals cost n and not n squared.
//!
//! A hub keeps its two cheapest entries from different portals: every portal is reached from the
//! cheapest, except the cheapest's own. Exits are let out lazily in order of toll, so a short
//! query does not pay for a large network.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::key::{Arithmetic, Key};
use crate::walk::{State, Walker};

/// How many exits are let out at a time.
const RELEASE: usize = 32;

/// A network, and the count of charges used: a jump keeps that, so each count has its own hub.
type HubId = (u32, u32);

#[derive(Clone, Default)]
struct Hub {
    /// Keys with the entering toll paid, cheapest first.
    entries: [Option<(Key, State)>; 2],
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
    schedule: BinaryHeap<Reverse<(Key, HubId)>>,
}

impl Hubs {
    /// Notes that a state on a portal was reached at this key. In A*, `onward` keeps the hub from
    /// coming due ahead of its turn, and so from letting out all its exits for each better entry.
    pub fn enter<A: Arithmetic>(
        &mut self,
        walker: &Walker<A>,
        state: State,
        key: Key,
        onward: Key,
    ) {
        let id = (walker.map.portals.network(state.cell), state.used);
        let (hub, key) = (self.hubs.entry(id).or_default(), A::add(key, walker.toll(state.cell)));
        let beats = |entry: Option<(Key, State)>| entry.is_none_or(|(other, _)| key < other);
        let same_portal = hub.entries[0].is_some_and(|(_, first)| first.cell == state.cell);
        if beats(hub.entries[0]) {
            let second = hub.entries[usize::from(same_portal)];
            (hub.entries, hub.released) = ([Some((key, state)), second], 0);
        } else if !same_portal && beats(hub.entries[1]) {
            hub.entries[1] = Some((key, state));
        } else {
            return;
        }
        (hub.second_is_new, hub.onward) = (true, onward);
        let due = A::add(key, onward);
        if hub.due.is_none_or(|earlier| due < earlier) {
            hub.due = Some(due);
            self.schedule.push(Reverse((due, id)));
        }
    }

    /// The least key, with its toll, at which a network was entered with no charge used.
    pub fn cheapest_entry(&self, network: u32) -> Option<Key> {
        self.hubs.get(&(network, 0))?.entries[0].map(|(key, _)| key)
    }

    /// No exit that is still held back is cheaper than this.
    #[inline]
    pub fn due(&self) -> Option<Key> {
        self.schedule.peek().map(|Reverse((key, _))| *key)
    }

    /// The next few exits of the hub that is due first, as states with their keys.
    pub fn release<A: Arithmetic>(&mut self, walker: &Walker<A>) -> Vec<(State, Key)> {
        let Some(Reverse((due, id))) = self.schedule.pop() else { return Vec::new() };
        let hub = self.hubs.get_mut(&id).filter(|hub| hub.due == Some(due));
        let Some(hub) = hub else { return Vec::new() };
        let Some((key, entry)) = hub.entries[0] else { return Vec::new() };
        let exit = |key, cell| (entry.landed(cell), A::add(key, walker.toll(cell)));

        let waiting = &walker.map.portals.members(id.0)[hub.released..];
        let (now, later) = waiting.split_at(RELEASE.min(waiting.len()));
        let others = now.iter().filter(|&&cell| cell != entry.cell && !walker.map.is_wall(cell));
        let mut exits: Vec<_> = others.map(|&cell| exit(key, cell)).collect();
        if std::mem::take(&mut hub.second_is_new) {
            exits.extend(hub.entries[1].map(|(second, _)| exit(second, entry.cell)));
        }
        hub.released += now.len();
        hub.due = later.first().map(|&cell| exit(key, cell).1.max(A::add(key, hub.onward)));
        self.schedule.extend(hub.due.map(|due| Reverse((due, id))));
        exits
    }

    /// The cheapest state on another portal of the network of a state's portal.
    pub fn partner<A: Arithmetic>(&self, walker: &Walker<A>, state: State) -> Option<State> {
        let portals = &walker.map.portals;
        let network = portals.contains(state.cell).then(|| portals.network(state.cell))?;
        let entries = self.hubs.get(&(network, state.used))?.entries.into_iter().flatten();
        entries.map(|(_, entry)| entry).find(|entry| entry.cell != state.cell)
    }
}
