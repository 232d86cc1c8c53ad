//! Every move from a state, in the direction of the search; and where a search begins and ends.
//!
//! The reference search, the tracer and replay know the rules only through this. The kernels come
//! here for whatever is not a plain step.

use super::compile::Model;
use super::features::Features;
use super::memory::{Breaches, Demand, Memory, State};
use super::overlay::Mark;
use super::prices::Charge;
use crate::board::Jump;
use crate::grid::{Arithmetic, Direction, Key, UNREACHED};
use crate::types::{Breach, MoveKind, Result};

/// Is told each edge, or why one is illegal.
type Visit<'v> = &'v mut dyn FnMut(Result<Edge, Breach>);

/// A way from one cell to another, whatever the walker remembers.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Passage {
    /// Going forward, it takes any forced link that it sets off.
    Step(Direction),
    /// An optional link.
    Link(Jump),
    Portal(u32),
    /// Going backward: a forced link, and then the step that set it off.
    Forced(Jump, Direction),
}

/// One move, or a step together with the forced link that it sets off.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    /// Where the search comes to.
    pub next: State,
    /// The move as the walker makes it: its cell, the colour that it gives a blank, and its price.
    pub kind: MoveKind,
    pub entered: u32,
    pub color: u16,
    pub price: Key,
    /// Where the forced link after it lands, and its price.
    pub forced: Option<(u32, Key)>,
}

impl Edge {
    #[inline(always)]
    pub fn total<A: Arithmetic>(&self) -> Key {
        self.forced.map_or(self.price, |(_, link)| A::add(self.price, link))
    }
}

impl<A: Arithmetic> Model<'_, A> {
    /// Where a search from a seed begins.
    #[inline]
    pub fn start(&self, cell: u32) -> State {
        if self.is_flat() {
            return State::on(cell);
        }
        let (automaton, origin) = (&self.memory, self.memory.origin());
        let memory = match self.is_backward() {
            true if self.board.is_blank(cell) => automaton.bridged(origin, 0),
            true => origin,
            false => {
                let facing = if self.has(Features::TURNS) { self.facing } else { 0 };
                self.pick_up(origin, cell).unwrap_or(origin)
                    | automaton.heading.holding(facing.into())
            }
        };
        State { cell, memory }
    }

    /// What it adds to finish the search in a state: going forward to end the route there, and
    /// going backward to start it there.
    #[inline]
    pub fn finish(&self, state: State) -> Result<Key, Breach> {
        let (automaton, memory) = (&self.memory, state.memory);
        if !self.is_backward() {
            self.may_pause(state)?;
            let lacks_keys = automaton.keys.get(memory) as u16 & automaton.wanted_keys != 0;
            return if lacks_keys { Err(Breach::KeysLeft) } else { Ok(0) };
        }
        let needs_keys =
            self.pick_up(memory, state.cell).is_none_or(|rest| rest & automaton.keys.mask != 0);
        let turn = if self.facing == 0 {
            0
        } else {
            automaton.turn(memory, self.board.lattice.flip_heading(self.facing))
        };
        match () {
            () if self.board.is_blank(state.cell) => Err(Breach::NoBridge),
            () if needs_keys => Err(Breach::Locked),
            () if !automaton.run_may_end(memory) => Err(Breach::RunTooShort),
            () if turn == UNREACHED => Err(Breach::Turn),
            () => Ok(turn),
        }
    }

    /// Whether [`finish`](Self::finish) takes every state, and adds nothing.
    pub fn finishes_anywhere(&self) -> bool {
        !self.has(Features::BACKWARD | Features::RUNS | Features::ICE | Features::NO_END)
            && self.memory.wanted_keys == 0
    }

    /// Whether a route may end in a state of a forward search, `collect` aside.
    #[inline]
    pub fn may_pause(&self, state: State) -> Result<(), Breach> {
        self.at_rest(state)?;
        if self.is_marked(state.cell, Mark::NoEnd) { Err(Breach::NoEnd) } else { Ok(()) }
    }

    /// Whether a route of no moves may be made on a cell.
    pub fn may_stay(&self, cell: u32) -> bool {
        self.board.is_ground(cell) && self.memory.wanted_keys & !self.board.locks.key_bit(cell) == 0
    }

    #[inline]
    fn at_rest(&self, state: State) -> Result<(), Breach> {
        match () {
            () if !self.has(Features::RUNS | Features::ICE) => Ok(()),
            () if self.sliding(state).is_some() => Err(Breach::Slide),
            () if !self.memory.run_may_end(state.memory) => Err(Breach::RunTooShort),
            () => Ok(()),
        }
    }

    /// The direction in which the walker must slide on from a state of a forward search.
    pub fn sliding(&self, state: State) -> Option<Direction> {
        self.slide(self.features, state, |ahead| self.exits_of(state.cell, ahead, false))
    }

    /// The memory once the walker has a cell's key; `None` if, going backward, it must not.
    #[inline]
    fn pick_up(&self, memory: Memory, cell: u32) -> Option<Memory> {
        let mut breaches = Breaches::default();
        let key = if self.has(Features::KEYS) { self.board.locks.key_bit(cell) } else { 0 };
        let memory = self.memory.enter(memory, key, 0, &mut breaches);
        breaches.are_none().then_some(memory)
    }

    /// The steps from a cell.
    pub fn steps_from(&self, cell: u32) -> impl Iterator<Item = Passage> {
        Direction::among(self.exits_of(cell, u32::MAX, self.is_backward())).map(Passage::Step)
    }

    /// The links from a cell.
    pub fn links_from(
        &self,
        cell: u32,
        mut visit: impl FnMut(Passage) -> Result<()>,
    ) -> Result<()> {
        if !self.is_backward() {
            return self.board.optional_links(cell).map(Passage::Link).try_for_each(visit);
        }
        self.board.arriving_links(cell).try_for_each(|link| match link.forced {
            true => Direction::among(self.exits_of(link.other, u32::MAX, true))
                .try_for_each(|d| visit(Passage::Forced(link, d))),
            false => visit(Passage::Link(link)),
        })
    }

    /// The steps and links by which the search may come to a cell, each with the cell that it is from.
    pub fn passages_into(&self, cell: u32, visit: &mut dyn FnMut(u32, Passage)) {
        let (board, lattice, backward) = (self.board, &self.board.lattice, self.is_backward());
        let steps_onto = |cell| {
            let sides = Direction::among(self.exits_of(cell, u32::MAX, !backward));
            sides.map(move |side| (lattice.step(cell, side, !backward), lattice.flip(side)))
        };
        for (other, direction) in steps_onto(cell) {
            match board.forced_link(other).filter(|_| backward) {
                Some(link) => visit(link.other, Passage::Forced(Jump { other, ..link }, direction)),
                None => visit(other, Passage::Step(direction)),
            }
        }
        let to_here = |link: Jump| Passage::Link(Jump { other: cell, ..link });
        if backward {
            return board.optional_links(cell).for_each(|link| visit(link.other, to_here(link)));
        }
        for link in board.arriving_links(cell) {
            match link.forced {
                true => steps_onto(link.other)
                    .for_each(|(from, direction)| visit(from, Passage::Step(direction))),
                false => visit(link.other, to_here(link)),
            }
        }
    }

    /// Visits the edges along a passage, and says why any that it might have had is illegal.
    pub fn follow(&self, from: State, passage: Passage, visit: Visit) {
        if self.is_halted(self.features, from) {
            return visit(Err(Breach::Stopped));
        }
        match passage {
            Passage::Step(direction) if self.is_backward() => {
                self.step_back(from, direction, visit)
            }
            Passage::Step(direction) => match self.sliding(from) {
                Some(ahead) if ahead != direction => visit(Err(Breach::Slide)),
                _ => self.steps(from, direction, &mut |edge| {
                    visit(edge.and_then(|edge| self.fire(edge)))
                }),
            },
            Passage::Link(link) => {
                visit(self.jump(from, MoveKind::Link, link.other, A::key(link.price)))
            }
            Passage::Portal(to) => {
                let portals = &self.board.portals;
                let is_paired = portals.contains(from.cell)
                    && portals.contains(to)
                    && portals.network(from.cell) == portals.network(to);
                visit(match is_paired && to != from.cell && !self.board.is_wall(to) {
                    true => self.jump(
                        from,
                        MoveKind::Portal,
                        to,
                        A::add(self.toll(from.cell), self.toll(to)),
                    ),
                    false => Err(Breach::NoPortal),
                });
            }
            Passage::Forced(link, direction) => match self.take_off(from) {
                Ok(memory) => {
                    self.steps(State { cell: link.other, memory }, direction, &mut |edge| {
                        visit(edge.map(|mut edge| {
                            edge.next.memory =
                                self.memory.demanding(edge.next.memory, Demand::Waived);
                            Edge { forced: Some((from.cell, A::key(link.price))), ..edge }
                        }));
                    })
                }
                Err(breach) => visit(Err(breach)),
            },
        }
    }

    /// Visits the legal edges along a passage, until one fails.
    #[inline]
    pub fn try_follow(
        &self,
        from: State,
        passage: Passage,
        mut visit: impl FnMut(Edge) -> Result<()>,
    ) -> Result<()> {
        let mut result = Ok(());
        self.follow(from, passage, &mut |edge| {
            if let (Ok(edge), Ok(())) = (edge, &result) {
                result = visit(edge);
            }
        });
        result
    }

    /// The plain step in one direction, once for each colour that it may give a blank.
    fn steps(&self, from: State, direction: Direction, visit: Visit) {
        let next = self.board.lattice.step(from.cell, direction, self.is_backward());
        for &color in self.colors_to_take(self.features, from, next) {
            visit(self.step(self.features, (from, direction, next), color, |_, _| {}));
        }
    }

    /// [`plain_step`](Self::plain_step) as an edge.
    #[inline(always)]
    pub fn step(
        &self,
        features: Features,
        (from, direction, cell): (State, Direction, u32),
        color: u16,
        itemise: impl FnMut(Charge, Key),
    ) -> Result<Edge, Breach> {
        let cost = |cell| self.board.costs.price(cell);
        let outcome = self.plain_step(features, (from, direction, cell), color, cost, itemise);
        outcome.breaches.result()?;
        let next = State { cell, memory: outcome.memory };
        let entered = if features.has(Features::BACKWARD) { from } else { next };
        let is_bridge = features.has(Features::BRIDGES) && self.board.is_blank(entered.cell);
        Ok(Edge {
            next,
            kind: if is_bridge { MoveKind::Bridge } else { MoveKind::Step },
            entered: entered.cell,
            color: if is_bridge { self.memory.color.get(entered.memory) as u16 } else { 0 },
            price: outcome.price,
            forced: None,
        })
    }

    /// Takes any forced link that a forward step sets off.
    #[inline]
    fn fire(&self, step: Edge) -> Result<Edge, Breach> {
        let Some(link) = self.board.forced_link(step.entered) else { return Ok(step) };
        let next = self.land(self.memory.lasting(step.next.memory), link.other)?;
        Ok(Edge { next, forced: Some((link.other, A::key(link.price))), ..step })
    }

    /// The steps that can come before a state. One onto ice that the route does not go on from in
    /// the same direction needs something to end its slide.
    fn step_back(&self, from: State, direction: Direction, visit: Visit) {
        let (board, automaton) = (self.board, &self.memory);
        if board.forced_link(from.cell).is_some() {
            return;
        }
        let heading = board.lattice.heading(from.cell, direction);
        let turns_off = self.is_on_ice(self.features, from)
            && automaton.heading.get(from.memory) != heading.into();
        let Some(beyond) = turns_off.then(|| self.slide_beyond(from.cell, heading)).flatten()
        else {
            return self.steps(from, direction, visit);
        };
        let door = board.locks.door_bit(beyond);
        if let Some(memory) = automaton.ban(from.memory, door).filter(|_| door != 0) {
            self.steps(State { memory, ..from }, direction, visit);
        }
        if self.has(Features::MAX_RUN) {
            self.steps(from, direction, &mut |edge| {
                visit(edge.map(|mut edge| {
                    edge.next.memory = automaton.demanding(edge.next.memory, Demand::Longest);
                    edge
                }));
            });
        }
    }

    /// The cell that a walker would slide on to from one that the backward search leaves with this
    /// heading, if only a door or the length of its run could stop it.
    fn slide_beyond(&self, cell: u32, heading: u8) -> Option<u32> {
        let (automaton, lattice) = (&self.memory, &self.board.lattice);
        let memory = automaton.heading.holding(lattice.flip_heading(heading).into())
            | automaton.run.holding(1);
        let features = self.features - Features::BACKWARD - Features::KEYS - Features::RUNS;
        let ahead =
            self.slide(features, State { cell, memory }, |ahead| self.exits_of(cell, ahead, false));
        ahead
            .filter(|_| !self.is_marked(cell, Mark::Stop))
            .map(|ahead| lattice.step(cell, ahead, false))
    }

    fn jump(&self, from: State, kind: MoveKind, to: u32, price: Key) -> Result<Edge, Breach> {
        let next = self.land(self.take_off(from)?, to)?;
        let entered = if self.is_backward() { from.cell } else { to };
        Ok(Edge { next, kind, entered, color: 0, price, forced: None })
    }

    /// The first half of a jump: what is remembered on the way.
    #[inline]
    pub fn take_off(&self, from: State) -> Result<Memory, Breach> {
        if self.is_halted(self.features, from) {
            return Err(Breach::Stopped);
        }
        self.at_rest(from)?;
        let memory = self.memory.lasting(from.memory);
        if self.is_backward() { self.arrive(memory, from.cell) } else { Ok(memory) }
    }

    /// The second half.
    #[inline]
    pub fn land(&self, memory: Memory, cell: u32) -> Result<State, Breach> {
        let memory = if self.is_backward() { memory } else { self.arrive(memory, cell)? };
        Ok(State { cell, memory: memory | self.halt_on(cell) })
    }

    /// The walker arrives on a cell by a jump.
    #[inline]
    fn arrive(&self, memory: Memory, cell: u32) -> Result<Memory, Breach> {
        if self.is_marked(cell, Mark::Avoid) {
            Err(Breach::Avoided)
        } else {
            self.pick_up(memory, cell).ok_or(Breach::Locked)
        }
    }

    #[inline(always)]
    pub fn toll(&self, portal: u32) -> Key {
        A::key(self.board.portals.toll(portal))
    }
}
