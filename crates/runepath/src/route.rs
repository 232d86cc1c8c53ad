//! Routes and their moves.

use std::fmt;

use crate::{Cell, Color, Cost, Map};

/// The four ways to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MoveKind {
    /// To a neighbouring ground cell.
    Step,
    /// To a neighbouring blank.
    Bridge,
    /// From a portal to another of its network.
    Portal,
    /// Along a link.
    Link,
}

impl MoveKind {
    /// `step`, `bridge`, `portal` or `link`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Step => "step",
            Self::Bridge => "bridge",
            Self::Portal => "portal",
            Self::Link => "link",
        }
    }
}

impl fmt::Display for MoveKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One move of a route. [`Map::replay`] breaks its cost into parts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    /// How it moves.
    pub kind: MoveKind,
    /// Where it ends.
    pub to: Cell,
    /// All that it pays.
    pub cost: Cost,
    /// The colour that a bridged blank takes, where the map names any.
    pub color: Option<Color>,
}

/// A start and the moves from it.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// Where it begins.
    pub start: Cell,
    /// The moves in order. A step onto a forced link and the jump that follows are two.
    pub moves: Vec<Move>,
    /// What all the moves pay.
    pub cost: Cost,
    /// Whether it ends on a goal. Only [`Query::closest`](crate::Query::closest) gives routes
    /// that do not.
    pub reached: bool,
}

impl Route {
    /// Where it ends.
    pub fn end(&self) -> Cell {
        self.moves.last().map_or(self.start, |last| last.to)
    }

    /// Its cells in order, with both ends.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        std::iter::once(self.start).chain(self.moves.iter().map(|step| step.to))
    }

    /// Where no change of colour costs anything, searches leave bridged blanks uncoloured. They
    /// must still take a colour, so each takes the last one that the walker stood on.
    pub(crate) fn color_idle_bridges(&mut self, map: &Map) {
        if map.shape.bridging && map.shape.blank_colors == 0 && map.colors.count() > 0 {
            let color_at = |cell| map.tile(cell).and_then(|tile| tile.color);
            let mut last = color_at(self.start).unwrap_or(Color(1));
            for step in &mut self.moves {
                last = color_at(step.to).unwrap_or(last);
                step.color = (step.kind == MoveKind::Bridge).then_some(last);
            }
        }
    }
}
