//! From a search's labels to the route that a person would draw.
//!
//! Kernels store no parents. A move lies on a cheapest route exactly when it is *tight*: it pays
//! the difference between the labels at its ends. The tracer follows tight moves upstream to a
//! seed, and is free to choose among them for looks:
//!
//! - Where steps cost something, it goes straight for as long as it can, and then turns onto the
//!   longest straight run.
//! - Over a stretch of moves that cost nothing (or whose cost is lost in rounding) labels show no
//!   way, so it searches the tight moves there for a short one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::bounds::Bounds;
use super::hubs::Hubs;
use super::labels::{Labels, Snapshot};
use super::pages::Pages;
use super::task::Task;
use crate::grid::{Arithmetic, Direction, Grow, Key, reserve_entry};
use crate::model::{Edge, Features, Mark, Model, Passage, State};
use crate::types::{Move, MoveKind, Result, Route};

/// Float sums that differ only in their order differ by some units in the last place. Counting
/// them as ties keeps diagonal routes from zigzagging. A whole route may spend this many, which is
/// a relative 2e-10, beyond the few that any one move may be off by rounding.
const SLACK: u64 = 1 << 20;
pub(crate) const ROUNDING: u64 = 2;

/// With no other features, every step is a plain one between cells.
const SIMPLE: Features = Features::of(&[
    Features::DIAGONALS,
    Features::CLOSED_SIDES,
    Features::SLOPE_LIMITS,
    Features::LONE_BRIDGES,
    Features::COSTS,
    Features::LENGTHS,
    Features::OBLONG_CELLS,
    Features::MEAN,
    Features::AVOID,
    Features::INITIAL,
    Features::HEXES,
    Features::WRAP,
    Features::SLOPES,
    Features::COLORS,
    Features::COLOR_TABLE,
    Features::BRIDGES,
    Features::LINKS,
    Features::PRICED_LINKS,
    Features::PORTALS,
    Features::BACKWARD,
]);

/// The labels of a finished search.
#[derive(Clone, Copy)]
pub(crate) enum Labelled<'a> {
    Cells(&'a Labels),
    Kept(&'a Snapshot),
    Computed(&'a dyn Fn(u32) -> Option<Key>),
    States(&'a Pages),
}

impl<'a> Labelled<'a> {
    /// Every labelled state on a cell, with its key and a number of its own.
    #[inline(always)]
    pub fn on(self, cell: u32) -> impl Iterator<Item = (State, Key, u32)> + use<'a> {
        let states = if let Self::States(pages) = self { Some(pages.on(cell)) } else { None };
        self.of_cell(cell)
            .map(|key| (State::on(cell), key, cell))
            .into_iter()
            .chain(states.into_iter().flatten())
    }

    /// `None` for states.
    #[inline(always)]
    fn of_cell(self, cell: u32) -> Option<Key> {
        match self {
            Self::Cells(labels) => Some(labels.get(cell as usize)),
            Self::Kept(labels) => labels.get(cell as usize),
            Self::Computed(label) => label(cell),
            Self::States(_) => None,
        }
    }
}

/// Where the tracer stands.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub state: State,
    pub key: Key,
    pub index: u32,
    /// The direction of the search's plain step from here, if it took one.
    direction: Option<Direction>,
    /// What is left of [`SLACK`].
    slack: u32,
}

impl Spot {
    /// The end of a route, where ties are exact.
    pub fn new((state, key, index): (State, Key, u32)) -> Self {
        Self { state, key, index, direction: None, slack: 0 }
    }
}

/// One tight move, seen going upstream.
#[derive(Clone, Copy)]
pub(crate) struct Hop {
    pub to: Spot,
    edge: Edge,
}

pub(crate) struct Tracer<'a, A> {
    pub model: &'a Model<'a, A>,
    pub task: &'a Task<'a>,
    pub hubs: &'a Hubs,
    pub labels: Labelled<'a>,
}

impl<A: Arithmetic> Tracer<'_, A> {
    /// The route between a seed and a labelled state. Going backward with a memory, each turn is
    /// billed to the move before it, and no move knows whether it may end a route.
    pub fn route(&self, state: State, key: Key) -> Result<Route> {
        let (model, cost) = (self.model, A::cost(key)?);
        let slack = if A::EXACT { 0 } else { SLACK.min(key >> 32) as u32 };
        let (mut at, mut moves) = (Spot { slack, ..Spot::new((state, key, 0)) }, Vec::new());
        moves.make_room(32)?;
        while !self.is_seed(&at) {
            model.interrupt.poll_at(moves.len())?;
            if let Some(hop) = self.descend(&at) {
                self.record(&hop, &mut moves)?;
                at = hop.to;
                continue;
            }
            for spot in self.untangle(at, &|_| false)? {
                let hop = self.hop_between(&at, &spot);
                self.record(&hop, &mut moves)?;
                at = hop.to;
            }
        }
        let start = if model.is_backward() { state.cell } else { at.state.cell };
        if !model.is_backward() {
            moves.reverse();
        }
        let board = model.board;
        let mut route = Route {
            start: board.grid.cell(start),
            moves,
            cost,
            reached: true,
            slack: board.slack(),
        };
        if model.has(Features::BRIDGES) && board.colors.count() > 0 {
            self.color_bridges(start, &mut route.moves);
        }
        if !model.is_flat() && !model.is_backward() {
            self.end_early(&mut route);
        }
        Ok(route)
    }

    /// Drops the last moves if they are free and only come back to where the route could have
    /// ended. Of several equally cheap states on a cell, a search may have finished in any.
    pub fn end_early(&self, route: &mut Route) {
        let (board, end) = (self.model.board, route.end());
        let is_idle = |step: &&Move| {
            let key = board.locks.key_bit(step.to.y * board.grid.width + step.to.x);
            step.cost.is_zero() && key & self.model.memory.wanted_keys == 0
        };
        let needed = route.moves.len() - route.moves.iter().rev().take_while(is_idle).count();
        let ends_after = |&moves: &usize| match route.moves[..moves].last() {
            Some(last) => last.to == end && last.may_end,
            None => route.start == end,
        };
        if let Some(moves) = (needed..route.moves.len()).find(ends_after) {
            route.moves.truncate(moves);
        }
    }

    #[inline]
    pub fn is_seed(&self, at: &Spot) -> bool {
        self.task
            .initial_of(at.state.cell)
            .is_some_and(|initial| initial <= at.key && at.state == self.model.start(at.state.cell))
    }

    /// Appends a hop's moves in the order of tracing.
    #[inline(always)]
    fn record(&self, Hop { edge, .. }: &Hop, moves: &mut Vec<Move>) -> Result<()> {
        let (model, board) = (self.model, self.model.board);
        let end = edge.forced.map_or(edge.entered, |(landing, _)| landing);
        let may_end = if model.is_backward() {
            !model.is_marked(end, Mark::NoEnd)
        } else {
            model.may_pause(edge.next).is_ok()
        };
        let (to, color) = (board.grid.cell(edge.entered), board.colors.of_code(edge.color));
        let step = Move { kind: edge.kind, to, cost: A::cost(edge.price)?, color, may_end };
        let Some((_, price)) = edge.forced else { return moves.try_push(step) };
        let link = Move {
            kind: MoveKind::Link,
            to: board.grid.cell(end),
            cost: A::cost(price)?,
            color: None,
            may_end,
        };
        let step = Move { may_end: false, ..step };
        moves.try_extend(if model.is_backward() { [step, link] } else { [link, step] })
    }

    /// A search leaves a row of blanks uncoloured where a colour can be had for nothing. Each then
    /// takes that of the ground before it, or else after it, or else the map's first.
    fn color_bridges(&self, start: u32, moves: &mut [Move]) {
        let (board, mut before) = (self.model.board, start);
        let index = |step: &Move| step.to.y * board.grid.width + step.to.x;
        for group in moves.chunk_by_mut(|step, _| step.kind == MoveKind::Bridge) {
            let after = group.last().map_or(before, index);
            let code = [before, after]
                .map(|cell| board.colors.code(cell))
                .into_iter()
                .find(|&code| code != 0);
            for step in group.iter_mut().filter(|step| step.kind == MoveKind::Bridge) {
                step.color = step.color.or(board.colors.of_code(code.unwrap_or(1)));
            }
            before = after;
        }
    }

    /// The best-looking tight move to a strictly cheaper state.
    #[inline(always)]
    fn descend(&self, at: &Spot) -> Option<Hop> {
        self.straight_on(at).or_else(|| self.turn_off(at))
    }

    #[inline(never)]
    fn turn_off(&self, at: &Spot) -> Option<Hop> {
        let run = |hop: Hop| {
            std::iter::successors(Some(hop.to), |at| Some(self.straight_on(at)?.to)).count()
        };
        let (mut best, mut longest) = (None, None);
        self.upstream(at, &mut |hop| match best {
            _ if hop.to.key == at.key => {}
            // Another state on a start's cell may have got there by a free loop.
            _ if !self.model.is_flat() && self.is_seed(&hop.to) => {
                (best, longest) = (Some(hop), Some(usize::MAX))
            }
            None => best = Some(hop),
            Some(rival) => {
                let length = run(hop);
                if length > *longest.get_or_insert_with(|| run(rival)) {
                    (best, longest) = (Some(hop), Some(length));
                }
            }
        });
        best
    }

    #[inline(always)]
    fn straight_on(&self, at: &Spot) -> Option<Hop> {
        let (model, lattice, backward) =
            (self.model, &self.model.board.lattice, self.model.is_backward());
        let (mut direction, cell, mut found) = (at.direction?, at.state.cell, None);
        if lattice.alternates().is_some() {
            direction = lattice
                .ahead(cell, lattice.flip_heading(lattice.heading(cell, direction)))
                .reversed();
        }
        let side = lattice.flip(direction);
        // Between plain exits, a neighbour that has a label can make the step.
        if !model.exits.are_plain() && model.exits_of(cell, side.bit(), !backward) == 0 {
            return None;
        }
        let other = lattice.shifted(lattice.grid.cell(cell), lattice.delta(side, !backward))?;
        if self.is_simple() {
            return self.plain_hop(at, other, direction).filter(|hop| hop.to.key < at.key);
        }
        self.hops_from(at, other, Passage::Step(direction), &mut |hop| {
            found = found.or((hop.to.key < at.key).then_some(hop));
        });
        found
    }

    /// Any tight move to a strictly cheaper state.
    pub fn any_descent(&self, at: &Spot) -> Option<Spot> {
        let mut found = None;
        self.upstream(at, &mut |hop| found = found.or((hop.to.key < at.key).then_some(hop.to)));
        found
    }

    /// Few tight moves from `from`, by A* on their count: to a seed, a cheaper state, or one that
    /// `is_end`. Returns the spots after `from`.
    pub fn untangle(&self, from: Spot, is_end: &dyn Fn(&Spot) -> bool) -> Result<Vec<Spot>> {
        let (model, lattice) = (self.model, &self.model.board.lattice);
        // Only a guess where there are jumps, or the stretch ends short of the seeds.
        let seeds = Bounds::of(lattice, &self.task.seeds[..self.task.seeds.len().min(64)]);
        let mut nodes = vec![(from, 0)];
        let mut heap = BinaryHeap::from([(Reverse(0), 0, Reverse((0, false)), Reverse(0))]);
        let mut closed = FxHashMap::default();
        while let Some((_, depth, Reverse((turns, _)), Reverse(mut nth))) = heap.pop() {
            let (at, _) = nodes[nth];
            if reserve_entry(&mut closed)?.insert(at.state, ()).is_some() {
                continue;
            }
            model.interrupt.poll_at(closed.len())?;
            if nth > 0 && (at.key < from.key || self.is_seed(&at) || is_end(&at)) {
                let mut way = Vec::new();
                while nth > 0 {
                    way.try_push(nodes[nth].0)?;
                    nth = nodes[nth].1;
                }
                way.reverse();
                return Ok(way);
            }
            let mut result = Ok(());
            self.upstream(&at, &mut |Hop { to, .. }| {
                if result.is_ok() && !closed.contains_key(&to.state) {
                    let is_out = to.key < from.key;
                    let estimate =
                        depth + 1 + if is_out { 0 } else { seeds.moves(seeds.gaps(to.state.cell)) };
                    let is_diagonal = model.has(Features::DIAGONALS)
                        && to.direction.is_some_and(Direction::is_diagonal);
                    let looks: (u32, bool) =
                        (turns + u32::from(to.direction != at.direction), is_diagonal);
                    let entry =
                        (Reverse(estimate), depth + 1, Reverse(looks), Reverse(nodes.len()));
                    result = heap.try_push(entry).and_then(|()| nodes.try_push((to, nth)));
                }
            });
            result?;
        }
        unreachable!("every label was set by a tight move from an earlier one")
    }

    /// The hop that led [`untangle`](Self::untangle) from one spot to the next.
    fn hop_between(&self, at: &Spot, next: &Spot) -> Hop {
        let mut found = None;
        self.upstream(at, &mut |hop| {
            let is_it = (hop.to.state, hop.to.direction, hop.to.slack)
                == (next.state, next.direction, next.slack);
            found = found.or(is_it.then_some(hop));
        });
        found.expect("the same spot has the same hops")
    }

    /// Every tight move from a state towards the seeds; of portal jumps, those that the hubs kept.
    fn upstream(&self, at: &Spot, visit: &mut dyn FnMut(Hop)) {
        let (model, cell) = (self.model, at.state.cell);
        model.passages_into(cell, &mut |other, passage| self.hops_from(at, other, passage, visit));
        for other in self.hubs.partners(model, cell) {
            self.hops_from(at, other, Passage::Portal(cell), visit);
        }
    }

    /// The tight moves along one passage.
    #[inline(never)]
    fn hops_from(&self, at: &Spot, other: u32, passage: Passage, visit: &mut dyn FnMut(Hop)) {
        if let (Passage::Step(direction), true) = (passage, self.is_simple()) {
            return self.plain_hop(at, other, direction).into_iter().for_each(visit);
        }
        for labelled @ (state, ..) in self.labels.on(other).filter(|&(_, key, _)| key <= at.key) {
            self.model.follow(state, passage, &mut |edge| {
                let edge = edge.ok().filter(|edge| edge.next == at.state);
                edge.and_then(|edge| tight::<A>(at, labelled, passage, edge))
                    .into_iter()
                    .for_each(&mut *visit);
            });
        }
    }

    #[inline(always)]
    fn is_simple(&self) -> bool {
        self.model.features.is_within(SIMPLE) && !matches!(self.labels, Labelled::States(_))
    }

    /// The same, where a step is sure to be plain.
    #[inline(always)]
    fn plain_hop(&self, at: &Spot, other: u32, direction: Direction) -> Option<Hop> {
        // Most neighbours are dearer, which is quicker to see than the price of the step.
        let (state, key) =
            (State::on(other), self.labels.of_cell(other).filter(|&key| key <= at.key)?);
        let edge = self.model.step(
            self.model.features & SIMPLE,
            (state, direction, at.state.cell),
            0,
            |_, _| {},
        );
        tight::<A>(at, (state, key, other), Passage::Step(direction), edge.ok()?)
    }
}

#[inline(always)]
fn tight<A: Arithmetic>(
    at: &Spot,
    (state, key, index): (State, Key, u32),
    passage: Passage,
    edge: Edge,
) -> Option<Hop> {
    let mut excess = A::add(key, edge.total::<A>()).saturating_sub(at.key);
    // Sums below the least normal float are exact, and their last place is not small.
    if !A::EXACT && at.key >= f64::MIN_POSITIVE.to_bits() {
        // A hub adds its two tolls one by one, which rounds once more.
        excess = excess.saturating_sub(ROUNDING + u64::from(edge.kind == MoveKind::Portal));
    }
    let slack = u64::from(at.slack).checked_sub(excess)? as u32;
    let direction = match passage {
        Passage::Step(direction) if edge.forced.is_none() => Some(direction),
        _ => None,
    };
    Some(Hop { to: Spot { state, key, index, direction, slack }, edge })
}
