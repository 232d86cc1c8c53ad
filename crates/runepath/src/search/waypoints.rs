//! A bound for maps with keys: the cheapest tour of keys and doors, over a small graph.
//!
//! The *waypoints* are the keys and the gates of touching doors. A field towards each, with all other
//! doors shut, gives the cost of every leg. Dynamic programming over the sets of keys that can be come by
//! (Held and Karp) then gives the cost to go from any waypoint. Where keys are all that the walker
//! remembers, the bound misses only the steps within gates, and A* searches little but the route.

use std::slice::from_ref;

use super::labels::Snapshot;
use crate::grid::{Arithmetic, Grow, Key, UNREACHED, filled, ones};
use crate::types::Result;

/// A set of waypoints is a word.
pub(crate) const MOST_WAYPOINTS: usize = 64;

pub(crate) struct Waypoint {
    pub cells: Vec<u32>,
    /// As sets of keys.
    pub key: u16,
    pub door: u16,
    pub has_goal: bool,
    /// The costs towards it.
    pub field: Snapshot,
}

pub(crate) struct Waypoints {
    waypoints: Vec<Waypoint>,
    to_goals: Snapshot,
    wanted: u16,
    /// Whether any of the walkers can finish.
    pub has_route: bool,
    /// From each waypoint to each, and to the goals.
    legs: Vec<Key>,
    last_legs: Vec<Key>,
    /// By the set of keys that are missing: one more than the position of its row, or 0.
    rows: Vec<u32>,
    /// In each row, the cost to go on entering each waypoint; `UNREACHED` where that is no use.
    onward: Vec<Key>,
}

impl Waypoints {
    /// For walkers who begin on these cells, each lacking some keys, and must find those `wanted`.
    pub fn new<A: Arithmetic>(
        waypoints: Vec<Waypoint>,
        to_goals: Snapshot,
        starts: &[(u32, u16)],
        wanted: u16,
    ) -> Result<Self> {
        let leg = |from: &[u32], to: &Snapshot| {
            from.iter().map(|&cell| cost_in(to, cell)).min().unwrap_or(UNREACHED)
        };
        let costs_from = |cells| waypoints.iter().map(move |to| leg(cells, &to.field));
        let reached_from = |cells| {
            costs_from(cells).rev().fold(0, |set, cost| set << 1 | u64::from(cost != UNREACHED))
        };
        let legs = waypoints.iter().flat_map(|from| costs_from(&from.cells)).collect();
        let last_legs = waypoints
            .iter()
            .map(|from| if from.has_goal { 0 } else { leg(&from.cells, &to_goals) })
            .collect();
        let graph = Graph {
            first: starts.iter().fold(0, |set, (cell, _)| set | reached_from(from_ref(cell))),
            next: waypoints.iter().map(|from| reached_from(&from.cells)).collect(),
        };
        let all = starts.iter().fold(0, |all, &(_, missing)| all | missing);
        let rows = filled(usize::from(all) + 1, 0)?;
        let mut tour = Self {
            waypoints,
            to_goals,
            wanted,
            has_route: false,
            legs,
            last_legs,
            rows,
            onward: Vec::new(),
        };
        starts.iter().try_for_each(|&(_, missing)| tour.solve::<A>(&graph, missing))?;
        tour.has_route =
            starts.iter().any(|&(cell, missing)| tour.remaining::<A>(cell, missing) != UNREACHED);
        Ok(tour)
    }

    /// `UNREACHED` where no route can be finished.
    #[inline]
    pub fn remaining<A: Arithmetic>(&self, cell: u32, missing: u16) -> Key {
        let Some(onward) = self.row(missing) else { return 0 };
        let useful = self.waypoints.iter().zip(onward).filter(|&(_, &onward)| onward != UNREACHED);
        let by_way =
            useful.map(|(waypoint, &onward)| sum::<A>(cost_in(&waypoint.field, cell), onward));
        by_way.fold(self.directly(cost_in(&self.to_goals, cell), missing), Key::min)
    }

    fn directly(&self, to_goals: Key, missing: u16) -> Key {
        if missing & self.wanted == 0 { to_goals } else { UNREACHED }
    }

    #[inline]
    fn row(&self, missing: u16) -> Option<&[Key]> {
        let (position, len) =
            (self.rows.get(usize::from(missing))?.checked_sub(1)?, self.waypoints.len());
        Some(&self.onward[position as usize * len..][..len])
    }

    /// The cost to go from standing on a waypoint, given those of entering each.
    fn leaving<A: Arithmetic>(&self, from: usize, missing: u16, onward: &[Key]) -> Key {
        let legs = self.legs[from * onward.len()..].iter().zip(onward);
        let by_way = legs.map(|(&leg, &onward)| sum::<A>(leg, onward));
        by_way.fold(self.directly(self.last_legs[from], missing), Key::min)
    }

    fn solve<A: Arithmetic>(&mut self, graph: &Graph, missing: u16) -> Result<()> {
        if self.row(missing).is_some() {
            return Ok(());
        }
        let those = |test: &dyn Fn(&Waypoint) -> bool| {
            self.waypoints.iter().rev().fold(0, |set, at| set << 1 | u64::from(test(at)))
        };
        let (unlocked, rewarding) =
            (those(&|at| at.door & missing == 0), those(&|at| at.key & missing != 0));
        let doors = those(&|at| at.door != 0) & unlocked & !rewarding;
        let (reached, len) = (graph.reach(doors) & unlocked, self.waypoints.len());

        let onward = &mut [UNREACHED; MOST_WAYPOINTS][..len];
        for at in ones(reached & rewarding) {
            let fewer = missing & !self.waypoints[at].key;
            self.solve::<A>(graph, fewer)?;
            onward[at] = self.row(fewer).map_or(0, |row| self.leaving::<A>(at, fewer, row));
        }
        // Open doors lead to each other, which takes Dijkstra's search.
        let mut waiting = reached & doors;
        ones(waiting).for_each(|at| onward[at] = self.leaving::<A>(at, missing, onward));
        while let Some(nearest) = ones(waiting).min_by_key(|&at| onward[at]) {
            waiting &= !(1 << nearest);
            for at in ones(waiting) {
                onward[at] =
                    onward[at].min(sum::<A>(self.legs[at * len + nearest], onward[nearest]));
            }
        }
        self.onward.try_extend(onward.iter().copied())?;
        self.rows[usize::from(missing)] = (self.onward.len() / len.max(1)).max(1) as u32;
        Ok(())
    }
}

/// The waypoints that one leg leads to: from the starts, and from each waypoint.
struct Graph {
    first: u64,
    next: Vec<u64>,
}

impl Graph {
    fn reach(&self, open_doors: u64) -> u64 {
        let (mut reached, mut passed) = (self.first, 0);
        while let Some(door) = ones(reached & open_doors & !passed).next() {
            (reached, passed) = (reached | self.next[door], passed | 1 << door);
        }
        reached
    }
}

#[inline(always)]
fn cost_in(field: &Snapshot, cell: u32) -> Key {
    field.get(cell as usize).unwrap_or(UNREACHED)
}

#[inline(always)]
fn sum<A: Arithmetic>(a: Key, b: Key) -> Key {
    if a.max(b) == UNREACHED { UNREACHED } else { A::add(a, b) }
}
