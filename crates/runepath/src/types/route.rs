//! Routes and their moves.

use std::fmt;

use super::cell::Cell;
use super::cost::Cost;
use super::error::{Error, Result};
use super::faults::CostKind;
use super::tile::Color;

/// The four ways to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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

/// One move of a route. [`Map::replay`](crate::Map::replay) breaks its cost into parts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Move {
    /// How it moves.
    pub kind: MoveKind,
    /// Where it ends.
    pub to: Cell,
    /// All that it pays.
    pub cost: Cost,
    /// The colour that a bridged blank takes, where the map names any.
    pub color: Option<Color>,
    /// Whether the rules let a route end after it, `collect` aside.
    pub may_end: bool,
}

/// A start and the moves from it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Route {
    /// Where it begins.
    pub start: Cell,
    /// The moves in order. A step onto a forced link and the jump that follows are two.
    pub moves: Vec<Move>,
    /// What all the moves pay, with any initial cost of the source or target.
    pub cost: Cost,
    /// Whether it ends on a goal. Only [`Query::closest`](crate::Query::closest) and
    /// [`within`](Self::within) give routes that do not.
    pub reached: bool,
    /// By what share a sum of floats may pass a budget and still count as within it.
    pub slack: f64,
}

impl Route {
    pub(crate) fn staying(start: Cell, cost: Cost, slack: f64) -> Self {
        Self { start, moves: Vec::new(), cost, reached: true, slack }
    }

    /// Where it ends.
    pub fn end(&self) -> Cell {
        self.moves.last().map_or(self.start, |last| last.to)
    }

    /// Its cells in order, with both ends.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        std::iter::once(self.start).chain(self.moves.iter().map(|step| step.to))
    }

    /// The longest first part whose moves cost no more than a budget, and which may end where it
    /// does: this turn's move. It may have no moves.
    ///
    /// ```
    /// let route = runepath::Map::from_costs(4, 1, &[1, 2, 3, 4])?.route((0, 0), (3, 0))?;
    /// let turn = route.expect("nothing is in the way").within(6)?;
    /// assert_eq!((turn.end().x, turn.cost, turn.reached), (2, 5.into(), false));
    /// # Ok::<(), runepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::BadCost`] for a budget that is negative or not a number.
    pub fn within(&self, budget: impl Into<Cost>) -> Result<Self> {
        let value = budget.into();
        if !value.is_payable() && value != Cost::INFINITY {
            return Err(Error::BadCost { what: CostKind::Budget, cell: None, value });
        }
        let (mut total, budget) = match self.cost {
            Cost::Int(_) => (Cost::Int(0), value),
            Cost::Float(_) => (Cost::Float(0.0), (value.as_f64() * (1.0 + self.slack)).into()),
        };
        let (mut len, mut cost) = (0, total);
        for (nth, step) in self.moves.iter().enumerate() {
            total += step.cost;
            if total > budget {
                break;
            }
            if step.may_end {
                (len, cost) = (nth + 1, total);
            }
        }
        let mut moves = Vec::new();
        moves.try_reserve_exact(len).map_err(|_| Error::out_of_memory::<Move>(len))?;
        moves.extend_from_slice(&self.moves[..len]);
        Ok(Self { moves, cost, reached: self.reached && len == self.moves.len(), ..*self })
    }
}
