//! What a route pays, move by move and part by part.

use rustc_hash::FxHashMap;

use crate::grid::{Arithmetic, Grow, Key, collect, reserve_entry, with_arithmetic};
use crate::model::{Charge, Memory};
use crate::types::{Cell, Color, Cost, DoorKey, Move, MoveKind, Result, Route};

/// A legal route, itemised by [`Map::replay`](crate::Map::replay).
#[derive(Clone, Debug, PartialEq)]
pub struct Bill {
    /// Where the route begins.
    pub start: Cell,
    /// One item for each move.
    pub items: Vec<Item>,
    /// What they all pay.
    pub total: Cost,
    pub(super) slack: f64,
}

impl Bill {
    /// Drops the free moves that lead in a circle, given what the walker remembers at the start.
    pub(super) fn straighten(&mut self, memory: Memory) -> Result<()> {
        // Since the last move that paid: where the walker has stood, and after how many moves.
        let (mut stood, mut kept) = (vec![((self.start, memory), 0)], 0);
        let mut is_recent = FxHashMap::from_iter([((self.start, memory), ())]);
        for nth in 0..self.items.len() {
            let (item, is_halfway) =
                (self.items[nth], self.items.get(nth + 1).is_some_and(|next| next.forced));
            (self.items[kept], kept) = (item, kept + 1);
            if item.total != 0 {
                stood.drain(..).for_each(|(place, _)| _ = is_recent.remove(&place));
            }
            let place = (item.to, item.memory);
            if is_halfway {
                continue;
            }
            if reserve_entry(&mut is_recent)?.insert(place, ()).is_none() {
                stood.try_push((place, kept))?;
            }
            while let Some((other, _)) = stood.pop_if(|(other, _)| *other != place) {
                is_recent.remove(&other);
            }
            kept = stood.last().map_or(kept, |&(_, moves)| moves);
        }
        self.items.truncate(kept);
        Ok(())
    }

    /// The route that this itemises, with the costs and colours that replay found.
    pub fn route(&self) -> Route {
        self.route_of(self.items.iter().map(Item::as_move).collect())
    }

    pub(super) fn try_route(&self) -> Result<Route> {
        Ok(self.route_of(collect(self.items.iter().map(Item::as_move))?))
    }

    fn route_of(&self, moves: Vec<Move>) -> Route {
        Route { start: self.start, moves, cost: self.total, reached: true, slack: self.slack }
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
    /// The `[dx, dy]` of a step or bridge, as if no edge were joined.
    pub offset: Option<[i32; 2]>,
    /// Whether ice left the walker no other move.
    pub slid: bool,
    /// The key that it picks up, unless the walker had that.
    pub key: Option<DoorKey>,
    /// What the walker remembers afterwards.
    pub(super) memory: Memory,
    pub(super) may_end: bool,
    pub(super) total: Key,
    pub(super) parts: [Key; Charge::COUNT],
    pub(super) whole: bool,
}

impl Item {
    /// All that the move pays.
    pub fn cost(&self) -> Cost {
        self.amount(self.total)
    }

    /// The step's length times the cost of the cell entered, or the mean cost of both cells.
    pub fn entry(&self) -> Cost {
        self.part(Charge::Entry)
    }

    /// What the change of colour costs.
    pub fn change(&self) -> Cost {
        self.part(Charge::Change)
    }

    /// What the turn costs.
    pub fn turn(&self) -> Cost {
        self.part(Charge::Turn)
    }

    /// What bridging costs.
    pub fn bridge(&self) -> Cost {
        self.part(Charge::Bridge)
    }

    /// The link's cost, or the tolls of both portals together.
    pub fn jump(&self) -> Cost {
        self.part(Charge::Jump)
    }

    /// What rising or falling costs.
    pub fn slope(&self) -> Cost {
        self.part(Charge::Slope)
    }

    /// What the query adds for the cell entered.
    pub fn extra(&self) -> Cost {
        self.part(Charge::Extra)
    }

    fn as_move(&self) -> Move {
        let Self { kind, to, color, may_end, .. } = *self;
        Move { kind, to, cost: self.cost(), color, may_end }
    }

    fn part(&self, charge: Charge) -> Cost {
        self.amount(self.parts[charge as usize])
    }

    /// A bill is made only if its total is in range, and no part exceeds the total.
    fn amount(&self, key: Key) -> Cost {
        with_arithmetic!(self.whole, A => A::cost(key)).unwrap_or(Cost::INFINITY)
    }
}
