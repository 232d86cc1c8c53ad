//! What a route pays, move by move and part by part.

use crate::key::{Arithmetic, Key, with_arithmetic};
use crate::walk::{Edge, Fare};
use crate::{Cell, Color, Cost, Map, Move, MoveKind, Route};

/// A legal route, itemised by [`Map::replay`].
#[derive(Clone, Debug, PartialEq)]
pub struct Bill {
    /// Where the route begins.
    pub start: Cell,
    /// One item for each move.
    pub items: Vec<Item>,
    /// What they all pay.
    pub total: Cost,
}

impl Bill {
    /// The route that this itemises, with the costs and colours that replay found.
    pub fn route(&self) -> Route {
        let step = |item: &Item| Move {
            kind: item.kind,
            to: item.to,
            cost: item.cost(),
            color: item.color,
        };
        let moves = self.items.iter().map(step).collect();
        Route { start: self.start, moves, cost: self.total, reached: true }
    }
}

/// One move, and what each rule charged for it. The parts add up to [`cost`](Self::cost).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Item {
    /// How it moves.
    pub kind: MoveKind,
    /// Where it begins.
    pub from: Cell,
    /// Where it ends.
    pub to: Cell,
    /// The colour that a bridged blank takes, where the map names any.
    pub color: Option<Color>,
    /// Whether it is a link that the step before it set off.
    pub forced: bool,
    fare: Fare,
    whole: bool,
}

impl Item {
    /// The move of an edge, and the forced link after it if there is one.
    #[inline]
    pub(crate) fn of<A: Arithmetic>(map: &Map, from: u32, edge: &Edge) -> (Self, Option<Self>) {
        let (fare, forced) = edge.split();
        let item = Self {
            kind: edge.kind,
            from: map.grid.cell(from),
            to: map.grid.cell(edge.via),
            color: Color::from_code(edge.to.color),
            forced: false,
            fare,
            whole: A::EXACT,
        };
        let link = forced.map(|jump| Self {
            kind: MoveKind::Link,
            from: item.to,
            to: map.grid.cell(edge.to.cell),
            forced: true,
            fare: Fare { jump, ..Fare::default() },
            ..item
        });
        (item, link)
    }

    /// All that the move pays.
    pub fn cost(&self) -> Cost {
        self.part(self.key())
    }

    /// The cost of the cell entered, times `diagonal` on a diagonal.
    pub fn entry(&self) -> Cost {
        self.part(self.fare.entry)
    }

    /// What the change of colour costs.
    pub fn change(&self) -> Cost {
        self.part(self.fare.change)
    }

    /// What the turn costs.
    pub fn turn(&self) -> Cost {
        self.part(self.fare.turn)
    }

    /// What bridging costs.
    pub fn bridge(&self) -> Cost {
        self.part(self.fare.bridge)
    }

    /// The link's cost, or the tolls of both portals together.
    pub fn jump(&self) -> Cost {
        self.part(self.fare.jump)
    }

    #[inline]
    pub(crate) fn key(&self) -> Key {
        with_arithmetic!(self.whole, A => self.fare.total::<A>())
    }

    /// A bill is made only if its total is in range, and no part exceeds the total.
    fn part(&self, key: Key) -> Cost {
        with_arithmetic!(self.whole, A => A::cost(key)).unwrap_or(Cost::INFINITY)
    }
}
