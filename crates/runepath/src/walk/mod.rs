//! The rules, written once: from a state, which moves there are and what each pays.
//!
//! The reference search, route tracing and replay all go through [`Walker`]. The kernels restate
//! only the price of a plain step, in the cases that they cover.

mod arrivals;
mod space;

use std::hint::select_unpredictable;
use std::marker::PhantomData;

pub(crate) use space::Space;

use crate::cell::Direction;
use crate::key::{Arithmetic, Key, Price};
use crate::map::Shape;
use crate::{Map, MoveKind, Moves};

/// Standing on a cell, with all of the past that can still matter. What cannot is left at zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct State {
    pub cell: u32,
    /// Blanks entered so far.
    pub used: u32,
    /// Blanks entered in a row, up to this one.
    pub run: u32,
    /// The code of the colour that this blank took.
    pub color: u16,
    /// The direction of the step that led here.
    pub heading: Option<Direction>,
}

impl State {
    #[inline(always)]
    pub fn fresh(cell: u32) -> Self {
        Self { cell, ..Self::default() }
    }

    /// The state after jumping from this one.
    #[inline(always)]
    pub fn landed(self, cell: u32) -> Self {
        Self { cell, used: self.used, ..Self::default() }
    }
}

/// What a move pays, part by part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Fare {
    pub entry: Key,
    pub change: Key,
    pub turn: Key,
    pub bridge: Key,
    /// A link's cost, or both portals' tolls.
    pub jump: Key,
}

impl Fare {
    /// Kernels add the parts in this order too, so that floats round alike.
    #[inline(always)]
    pub fn total<A: Arithmetic>(self) -> Key {
        let step = A::add(A::add(self.entry, self.turn), self.bridge);
        A::add(A::add(step, self.change), self.jump)
    }
}

/// One move, or a step together with the forced link that it sets off.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub kind: MoveKind,
    /// Where the move ends. If that is not `to.cell`, a forced link follows.
    pub via: u32,
    pub to: State,
    pub fare: Fare,
}

impl Edge {
    /// What the move itself pays, and the cost of the forced link after it if there is one.
    #[inline(always)]
    pub fn split(&self) -> (Fare, Option<Key>) {
        match self.via == self.to.cell {
            true => (self.fare, None),
            false => (Fare { jump: 0, ..self.fare }, Some(self.fare.jump)),
        }
    }
}

/// The rules of one map in one arithmetic.
#[derive(Clone, Copy)]
pub(crate) struct Walker<'m, A> {
    pub map: &'m Map,
    pub shape: Shape,
    pub diagonal: Key,
    pub turn: Key,
    pub bridge: Key,
    /// Whether to skip choices of colour that can never be better than another.
    thrifty: bool,
    /// Whether that leaves a walker who has a colour no choice but to keep it.
    keeps_color: bool,
    arithmetic: PhantomData<A>,
}

impl<'m, A: Arithmetic> Walker<'m, A> {
    pub fn new(map: &'m Map, shape: Shape) -> Self {
        let key = |cost| A::key(Price::of(cost));
        Self {
            map,
            shape,
            diagonal: key(map.rules.diagonal),
            turn: key(map.rules.turn),
            bridge: key(map.rules.bridge.unwrap_or_default().cost),
            thrifty: false,
            keeps_color: false,
            arithmetic: PhantomData,
        }
    }

    /// The same walker, for a search that needs only some cheapest route.
    pub fn thrifty(self) -> Self {
        Self { thrifty: true, keeps_color: self.map.colors.have_no_detours(), ..self }
    }

    /// Every move from a state.
    pub fn moves(&self, from: State, mut visit: impl FnMut(Edge)) {
        self.steps(from, self.map.exits_of(from.cell), &mut visit);
        self.links(from, &mut visit);
        self.fellow_portals(from.cell).filter_map(|to| self.portal(from, to)).for_each(visit);
    }

    /// The steps and bridges from a state, in those of its cell's exits that are given.
    #[inline(always)]
    pub fn steps(&self, from: State, exits: u8, mut visit: impl FnMut(Edge)) {
        for direction in Direction::among(exits) {
            let next = from.cell.wrapping_add(self.map.grid.offset(direction));
            for &color in self.colors_to_take(from, next) {
                if let Ok(edge) = self.step(from, direction, color) {
                    visit(edge);
                }
            }
        }
    }

    /// The colour codes that a walker may give to the next cell.
    #[inline(always)]
    pub fn colors_to_take(&self, from: State, next: u32) -> &'m [u16] {
        match self.thrifty {
            _ if self.shape.blank_colors == 0 || !self.map.is_blank(next) => &[0],
            true => self.map.colors.worth_taking(self.color_of(from)),
            false => self.map.colors.codes(),
        }
    }

    /// The step through one of the cell's exits, giving `color` to a blank there.
    /// If it breaks a rule, says which.
    #[inline(always)]
    pub fn step(
        &self,
        from: State,
        direction: Direction,
        color: u16,
    ) -> Result<Edge, &'static str> {
        let mut edge = self.plain_step(from, direction, color)?;
        if let Some(link) = self.map.forced_link(edge.via) {
            (edge.to, edge.fare.jump) = (edge.to.landed(link.other), A::key(link.price));
        }
        Ok(edge)
    }

    /// The same, where no forced link is near.
    #[inline(always)]
    pub fn plain_step(
        &self,
        from: State,
        direction: Direction,
        color: u16,
    ) -> Result<Edge, &'static str> {
        let (map, shape) = (self.map, self.shape);
        let via = from.cell.wrapping_add(map.grid.offset(direction));
        let mut edge =
            Edge { kind: MoveKind::Step, via, to: from.landed(via), fare: Fare::default() };
        edge.fare.entry = self.entry(map.costs.price(via), direction);
        if shape.turns {
            edge.to.heading = Some(direction);
            edge.fare.turn = self.turning(from, direction);
        }
        if shape.bridging && map.is_blank(via) {
            (edge.kind, edge.fare.bridge, edge.to.color) = (MoveKind::Bridge, self.bridge, color);
            if let Some(span) = shape.span {
                if from.run >= span {
                    return Err("enters more blanks in a row than the bridge's span");
                }
                edge.to.run = from.run + 1;
            }
            if let Some(charges) = shape.charges {
                if from.used >= charges {
                    return Err("bridges a blank with no charge left");
                }
                edge.to.used += 1;
            }
        }
        if shape.colored {
            let change = map.colors.change(self.color_of(from), self.color_of(edge.to));
            edge.fare.change = A::key(change.ok_or("makes a forbidden change of colour")?);
        }

        Ok(edge)
    }

    /// What entering a cell of this price pays, before any change, turn or bridge.
    #[inline(always)]
    pub fn entry(&self, price: Price, direction: Direction) -> Key {
        let key = A::key(price);
        match self.map.rules.moves {
            Moves::Four => key,
            Moves::Eight => {
                select_unpredictable(direction.is_diagonal(), A::multiply(key, self.diagonal), key)
            }
        }
    }

    /// What a step in this direction pays for leaving the state's heading.
    #[inline(always)]
    pub fn turning(&self, from: State, direction: Direction) -> Key {
        let goes_straight = from.heading.unwrap_or(direction) == direction;
        select_unpredictable(goes_straight, 0, self.turn)
    }

    /// No step or bridge pays more.
    pub fn dearest_step(&self) -> f64 {
        let (map, shape) = (self.map, self.shape);
        let stretch = if map.rules.moves == Moves::Eight { A::to_f64(self.diagonal) } else { 1.0 };
        let extras = [
            (shape.colored, map.colors.dearest_allowed().as_f64()),
            (shape.turns, A::to_f64(self.turn)),
            (shape.bridging, A::to_f64(self.bridge)),
        ];
        let extra: f64 = extras.iter().filter(|(applies, _)| *applies).map(|(_, cost)| cost).sum();
        map.costs.most * stretch.max(1.0) + extra
    }

    /// The optional links from a state.
    #[inline(always)]
    pub fn links(&self, from: State, mut visit: impl FnMut(Edge)) {
        for link in self.map.optional_links(from.cell) {
            visit(jump(MoveKind::Link, from, link.other, A::key(link.price)));
        }
    }

    /// The jump from one portal to another, if both are portals of one network.
    pub fn portal(&self, from: State, to: u32) -> Option<Edge> {
        let portals = &self.map.portals;
        let paired = portals.contains(from.cell)
            && portals.contains(to)
            && portals.network(from.cell) == portals.network(to);
        (paired && to != from.cell && !self.map.is_wall(to))
            .then(|| jump(MoveKind::Portal, from, to, A::add(self.toll(from.cell), self.toll(to))))
    }

    #[inline(always)]
    pub fn toll(&self, portal: u32) -> Key {
        A::key(self.map.portals.toll(portal))
    }

    /// The portals, hidden or not, of the network that has one on this cell.
    fn fellow_portals(&self, cell: u32) -> impl Iterator<Item = u32> {
        let portals = &self.map.portals;
        let members = portals.contains(cell).then(|| portals.members(portals.network(cell)));
        members.into_iter().flatten().copied()
    }

    /// Only a blank has a colour in the state, and only ground has one in the map.
    #[inline(always)]
    pub fn color_of(&self, state: State) -> u16 {
        state.color | self.map.colors.code(state.cell)
    }
}

#[inline(always)]
fn jump(kind: MoveKind, from: State, to: u32, cost: Key) -> Edge {
    Edge { kind, via: to, to: from.landed(to), fare: Fare { jump: cost, ..Fare::default() } }
}
