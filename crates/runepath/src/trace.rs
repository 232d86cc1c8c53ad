//! From a search's labels to the route that a person would draw.
//!
//! Kernels store no parents. A move lies on a cheapest route exactly when it is *tight*: it pays
//! the difference between the labels at its ends. The tracer follows tight moves upstream to a
//! seed, and is free to choose among them for looks:
//!
//! - Where steps cost something, it goes straight for as long as it can, and then turns onto the
//!   longest straight run.
//! - Over moves that cost nothing (or whose cost is lost in rounding) labels show no way, so it
//!   searches the tight moves for the way with the fewest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use crate::cell::Direction;
use crate::key::{Arithmetic, Key};
use crate::search::{Bounds, Hubs, Task};
use crate::walk::{Edge, State, Walker};
use crate::{Item, Map, Move, MoveKind, Moves, Result, Route};

/// Float sums that differ only in their order differ by some units in the last place. Counting
/// them as ties keeps diagonal routes from zigzagging. A whole route may spend this many, which is
/// a relative 2e-10, beyond the few that any one move may be off by rounding.
const SLACK: u64 = 1 << 20;
const ROUNDING: u64 = 2;

/// One tight move, seen going upstream.
#[derive(Clone, Copy)]
struct Hop {
    state: State,
    key: Key,
    /// The side of the previous state's cell that the step crosses, if it is a plain step.
    side: Option<Direction>,
    /// What is left of [`SLACK`].
    slack: u64,
    /// The move, as the walker makes it; `None` where the trace begins.
    edge: Option<(u32, Edge)>,
}

pub(crate) struct Tracer<'a, A, L> {
    walker: Walker<'a, A>,
    task: &'a Task,
    hubs: &'a Hubs,
    label: L,
}

impl<'a, A: Arithmetic, L: Fn(State) -> Option<Key>> Tracer<'a, A, L> {
    pub fn new(map: &'a Map, task: &'a Task, hubs: &'a Hubs, label: L) -> Self {
        Self { walker: Walker::new(map, map.shape), task, hubs, label }
    }

    /// The route between a seed and a labelled state.
    pub fn route(&self, state: State, key: Key) -> Result<Route> {
        let (map, cost) = (self.walker.map, A::cost(key)?);
        let free_steps = map.costs.least == 0.0
            || (map.rules.moves == Moves::Eight && map.rules.diagonal.is_zero());
        let mut at =
            Hop { state, key, side: None, slack: if A::EXACT { 0 } else { SLACK }, edge: None };
        let mut moves = Vec::new();
        while !self.task.is_seed(at.state) {
            if !free_steps && let Some(hop) = self.descend(&at) {
                self.record(&hop, &mut moves)?;
                at = hop;
                continue;
            }
            let is_out = |hop: &Hop| !free_steps && self.descend(hop).is_some();
            for hop in self.untangle(at, |hop| self.task.is_seed(hop.state) || is_out(hop)) {
                self.record(&hop, &mut moves)?;
                at = hop;
            }
        }
        let start = if self.task.backward { state.cell } else { at.state.cell };
        if !self.task.backward {
            moves.reverse();
        }
        let mut route = Route { start: map.grid.cell(start), moves, cost, reached: true };
        route.color_idle_bridges(map);
        Ok(route)
    }

    /// Appends a hop's moves in the order of tracing.
    #[inline]
    fn record(&self, hop: &Hop, moves: &mut Vec<Move>) -> Result<()> {
        let Some((from, edge)) = hop.edge else { return Ok(()) };
        let (first, forced) = Item::of::<A>(self.walker.map, from, &edge);
        let in_order =
            if self.task.backward { [Some(first), forced] } else { [forced, Some(first)] };
        for item in in_order.into_iter().flatten() {
            moves.push(Move {
                kind: item.kind,
                to: item.to,
                cost: A::cost(item.key())?,
                color: item.color,
            });
        }
        Ok(())
    }

    /// The best-looking tight move to a strictly cheaper state.
    fn descend(&self, at: &Hop) -> Option<Hop> {
        self.straight_on(at).or_else(|| {
            let mut best: Option<(usize, Hop)> = None;
            self.upstream(at, |hop| {
                if hop.key < at.key {
                    let run = std::iter::successors(Some(hop), |hop| self.straight_on(hop)).count();
                    if best.is_none_or(|(longest, _)| run > longest) {
                        best = Some((run, hop));
                    }
                }
            });
            best.map(|(_, hop)| hop)
        })
    }

    #[inline]
    fn straight_on(&self, at: &Hop) -> Option<Hop> {
        let sides = self.walker.map.exits_among(at.state.cell, at.side?.bit());
        let mut found = None;
        self.steps_upstream(at, sides, |hop| {
            if hop.key < at.key {
                found.get_or_insert(hop);
            }
        });
        found
    }

    /// The fewest tight moves from `from` to a state that `is_end`, by A* on the count of moves.
    fn untangle(&self, from: Hop, is_end: impl Fn(&Hop) -> bool) -> Vec<Hop> {
        let map = self.walker.map;
        let seeds = (!map.has_jumps()).then(|| Bounds::of(map.grid, &self.task.seeds));
        let fewest_moves = |cell| match (seeds.map(|seeds| seeds.gaps(cell)), map.rules.moves) {
            (None, _) => 0,
            (Some((long, short)), Moves::Four) => long + short,
            (Some((long, _)), Moves::Eight) => long,
        };
        let mut nodes = vec![(from, 0)];
        let mut heap = BinaryHeap::from([(Reverse(0), 0, Reverse((0, 0)), Reverse(0))]);
        let mut closed = FxHashSet::default();
        while let Some((_, depth, Reverse((turns, _)), Reverse(mut index))) = heap.pop() {
            let (at, _) = nodes[index];
            if !closed.insert(at.state) {
                continue;
            }
            if index > 0 && is_end(&at) {
                let mut way = Vec::new();
                while index > 0 {
                    way.push(nodes[index].0);
                    index = nodes[index].1;
                }
                way.reverse();
                return way;
            }
            self.upstream(&at, |hop| {
                if !closed.contains(&hop.state) {
                    let estimate = depth + 1 + fewest_moves(hop.state.cell);
                    let looks = (
                        turns + u32::from(hop.side != at.side),
                        hop.side.is_some_and(Direction::is_diagonal).into(),
                    );
                    heap.push((
                        Reverse(estimate),
                        depth + 1,
                        Reverse::<(u32, u8)>(looks),
                        Reverse(nodes.len()),
                    ));
                    nodes.push((hop, index));
                }
            });
        }
        unreachable!("every label was set by a tight move from an earlier one")
    }

    /// Every tight move from a state towards the seeds; of portal jumps, the one that the hub kept.
    fn upstream(&self, at: &Hop, mut visit: impl FnMut(Hop)) {
        let (walker, state) = (&self.walker, at.state);
        self.steps_upstream(at, walker.map.exits_of(state.cell), &mut visit);
        let mut offer =
            |other, edge| self.tight(at, other, edge, None).into_iter().for_each(&mut visit);
        let partner = self.hubs.partner(walker, state);
        if self.task.backward {
            walker.links(state, |edge| offer(edge.to, edge));
            let jump = partner.and_then(|partner| walker.portal(state, partner.cell));
            jump.into_iter().for_each(|edge| offer(edge.to, edge));
        } else {
            walker.links_into(state, &mut offer);
            let jump = partner.and_then(|from| Some((from, walker.portal(from, state.cell)?)));
            jump.into_iter()
                .filter(|(_, edge)| edge.to == state)
                .for_each(|(from, edge)| offer(from, edge));
        }
    }

    #[inline]
    fn steps_upstream(&self, at: &Hop, sides: u8, mut visit: impl FnMut(Hop)) {
        for side in Direction::among(sides) {
            let mut offer = |other, edge: Edge| {
                let side = (edge.via == edge.to.cell).then_some(side);
                self.tight(at, other, edge, side).into_iter().for_each(&mut visit);
            };
            if self.task.backward {
                self.walker.steps(at.state, side.bit(), |edge| offer(edge.to, edge));
            } else {
                self.walker.steps_into(at.state, side.bit(), offer);
            }
        }
    }

    #[inline(always)]
    fn tight(&self, at: &Hop, state: State, edge: Edge, side: Option<Direction>) -> Option<Hop> {
        let key = (self.label)(state).filter(|&key| key <= at.key)?;
        let mut excess = A::add(key, edge.fare.total::<A>()).saturating_sub(at.key);
        if !A::EXACT {
            // A hub adds its two tolls one by one, which rounds once more.
            excess = excess.saturating_sub(ROUNDING + u64::from(edge.kind == MoveKind::Portal));
        }
        let from = if self.task.backward { at.state.cell } else { state.cell };
        Some(Hop {
            state,
            key,
            side,
            slack: at.slack.checked_sub(excess)?,
            edge: Some((from, edge)),
        })
    }
}
