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
use crate::{Color, Map, Move, MoveKind, Moves, Result, Route};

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
    /// The move as the walker makes it: its kind, its cell, the colour that it gives a blank and
    /// what it pays; then the cell and cost of any forced link that follows.
    made: (MoveKind, u32, u16, Key),
    forced: Option<(u32, Key)>,
}

pub(crate) struct Tracer<'a, A, L> {
    walker: Walker<'a, A>,
    task: &'a Task,
    hubs: &'a Hubs,
    label: L,
    /// Whether a state is a cell, and no link can be forced.
    is_simple: bool,
}

impl<'a, A: Arithmetic, L: Fn(State) -> Option<Key>> Tracer<'a, A, L> {
    pub fn new(map: &'a Map, task: &'a Task, hubs: &'a Hubs, label: L) -> Self {
        let is_simple = map.shape.is_flat() && !map.links.any();
        Self { walker: Walker::new(map, map.shape), task, hubs, label, is_simple }
    }

    /// The route between a seed and a labelled state.
    pub fn route(&self, state: State, key: Key) -> Result<Route> {
        let (map, cost) = (self.walker.map, A::cost(key)?);
        let free_steps = map.costs.least == 0.0
            || (map.rules.moves == Moves::Eight && map.rules.diagonal.is_zero());
        let (slack, made) =
            (if A::EXACT { 0 } else { SLACK.min(key >> 32) }, (MoveKind::Step, 0, 0, 0));
        let mut at = Hop { state, key, side: None, slack, made, forced: None };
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
        let link = hop.forced.map(|(to, key)| (MoveKind::Link, to, 0, key));
        let in_order =
            if self.task.backward { [Some(hop.made), link] } else { [link, Some(hop.made)] };
        for (kind, to, color, key) in in_order.into_iter().flatten() {
            let (to, color) = (self.walker.map.grid.cell(to), Color::from_code(color));
            moves.push(Move { kind, to, cost: A::cost(key)?, color });
        }
        Ok(())
    }

    /// The best-looking tight move to a strictly cheaper state.
    fn descend(&self, at: &Hop) -> Option<Hop> {
        self.straight_on(at).or_else(|| {
            let run = |hop| std::iter::successors(Some(hop), |hop| self.straight_on(hop)).count();
            let (mut best, mut longest) = (None, None);
            self.upstream(at, |hop| match best {
                _ if hop.key == at.key => {}
                None => best = Some(hop),
                Some(rival) => {
                    let length = run(hop);
                    if length > *longest.get_or_insert_with(|| run(rival)) {
                        (best, longest) = (Some(hop), Some(length));
                    }
                }
            });
            best
        })
    }

    #[inline]
    fn straight_on(&self, at: &Hop) -> Option<Hop> {
        let (side, mut found) = (at.side?, None);
        if self.walker.map.exits_among(at.state.cell, side.bit()) != 0 {
            self.steps_upstream(at, side, |hop| {
                if hop.key < at.key && found.is_none() {
                    found = Some(hop);
                }
            });
        }
        found
    }

    /// The fewest tight moves from `from` to a state that `is_end`, by A* on the count of moves.
    fn untangle(&self, from: Hop, is_end: impl Fn(&Hop) -> bool) -> Vec<Hop> {
        let map = self.walker.map;
        let seeds = (!map.has_jumps()).then(|| Bounds::of(map.grid, &self.task.seeds));
        let fewest_moves = |cell| match (seeds, map.rules.moves) {
            (None, _) => 0,
            (Some(seeds), Moves::Four) => seeds.steps(cell),
            (Some(seeds), Moves::Eight) => seeds.gaps(cell).0,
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
        for side in Direction::among(walker.map.exits_of(state.cell)) {
            self.steps_upstream(at, side, &mut visit);
        }
        if !walker.map.has_jumps() {
            return;
        }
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

    /// The tight steps across one of a cell's exits.
    #[inline(always)]
    fn steps_upstream(&self, at: &Hop, side: Direction, mut visit: impl FnMut(Hop)) {
        let walker = &self.walker;
        if self.is_simple && !self.task.backward {
            // Most neighbours are dearer, which is quicker to see than the price of the step.
            let from = State::fresh(at.state.cell.wrapping_add(walker.map.grid.offset(side)));
            let hop = (self.label)(from).filter(|&key| key <= at.key).and_then(|key| {
                let edge = walker.plain_step(from, side.reversed(), 0).ok()?;
                self.tight_at(at, from, key, edge, Some(side))
            });
            return hop.into_iter().for_each(visit);
        }
        let mut offer = |other, edge: Edge| {
            let side = (edge.via == edge.to.cell).then_some(side);
            self.tight(at, other, edge, side).into_iter().for_each(&mut visit);
        };
        if self.task.backward {
            walker.steps(at.state, side.bit(), |edge| offer(edge.to, edge));
        } else {
            walker.steps_into(at.state, side.bit(), offer);
        }
    }

    #[inline(always)]
    fn tight(&self, at: &Hop, state: State, edge: Edge, side: Option<Direction>) -> Option<Hop> {
        self.tight_at(at, state, (self.label)(state).filter(|&key| key <= at.key)?, edge, side)
    }

    #[inline(always)]
    fn tight_at(
        &self,
        at: &Hop,
        state: State,
        key: Key,
        edge: Edge,
        side: Option<Direction>,
    ) -> Option<Hop> {
        let mut excess = A::add(key, edge.fare.total::<A>()).saturating_sub(at.key);
        // Sums below the least normal float are exact, and their last place is not small.
        if !A::EXACT && at.key >= f64::MIN_POSITIVE.to_bits() {
            // A hub adds its two tolls one by one, which rounds once more.
            excess = excess.saturating_sub(ROUNDING + u64::from(edge.kind == MoveKind::Portal));
        }
        let slack = at.slack.checked_sub(excess)?;
        let (fare, forced) = edge.split();
        let made = (edge.kind, edge.via, edge.to.color, fare.total::<A>());
        Some(Hop { state, key, side, slack, made, forced: forced.map(|cost| (edge.to.cell, cost)) })
    }
}
