//! The rules that hold across a whole map.

use super::cost::Cost;
use super::error::{Error, Result};
use super::faults::{CostKind, Rule, RuleFault};
use super::moves::{Corners, Moves, Wrap};
use super::side::Side;

/// The rules that hold across a whole map. More may be added, so fill in the rest by default:
///
/// ```
/// use runepath::{Moves, Rules};
///
/// let rules = Rules { moves: Moves::Eight, turn: 2.into(), ..Rules::default() };
/// assert_eq!(rules.step, 1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Rules {
    /// The cost of a cell that has none of its own. Default 1.
    pub step: Cost,
    /// Which cells a step can reach. Default the four neighbours.
    pub moves: Moves,
    /// Which opposite edges join. Default none.
    pub wrap: Wrap,
    /// The length of a diagonal step. Default the square root of 2.
    pub diagonal: Cost,
    /// When a diagonal step may pass a corner. Default never.
    pub corners: Corners,
    /// The width and height of a cell, which are then the lengths of steps.
    pub cell_size: Option<[f64; 2]>,
    /// Which cost a step's length is multiplied by. Default that of the cell entered.
    pub pricing: Pricing,
    /// What rising and falling cost, and how steep a step may be.
    pub slope: Slope,
    /// The cost of stepping between two different colours, unless
    /// [`MapBuilder::change`](crate::MapBuilder::change) prices that pair.
    /// [`Cost::INFINITY`] forbids it. Default 0.
    pub change: Cost,
    /// The cost of a step in another direction than the step before it, whatever the angle.
    /// [`Cost::INFINITY`] forbids it. Default 0.
    pub turn: Cost,
    /// A cost for each angle, in place of [`turn`](Self::turn).
    pub turns: Option<Turns>,
    /// The heading at the start, so that the first step may pay a turn.
    pub facing: Option<Side>,
    /// How many steps in a row may and must go one way.
    pub run: Run,
    /// How blanks are entered. Without this, they cannot be.
    pub bridge: Option<Bridge>,
    /// Whether a route ends only when it holds every key that lies on the map.
    pub collect: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            step: Cost::Int(1),
            moves: Moves::Four,
            wrap: Wrap::None,
            diagonal: Cost::Float(std::f64::consts::SQRT_2),
            corners: Corners::Never,
            cell_size: None,
            pricing: Pricing::Enter,
            slope: Slope::default(),
            change: Cost::ZERO,
            turn: Cost::ZERO,
            turns: None,
            facing: None,
            run: Run::default(),
            bridge: None,
            collect: false,
        }
    }
}

impl Rules {
    /// Checks all that does not depend on a map's cells. Building a map does this too.
    ///
    /// # Errors
    /// [`Error::BadCost`] or [`Error::BadRules`].
    pub fn check(&self) -> Result<()> {
        let is_bad = |&(what, cost): &(CostKind, Cost)| {
            let may_forbid = matches!(what, CostKind::Change | CostKind::Turn);
            !(cost.is_payable() || (may_forbid && cost == Cost::INFINITY))
        };
        match self.costs().find(is_bad) {
            Some((what, value)) => Err(Error::BadCost { what, cell: None, value }),
            None => self.fault().map_or(Ok(()), |fault| Err(Error::BadRules(fault))),
        }
    }

    /// Every cost that the rules name.
    pub(crate) fn costs(&self) -> impl Iterator<Item = (CostKind, Cost)> {
        let single = [
            (CostKind::Step, self.step),
            (CostKind::Diagonal, self.diagonal),
            (CostKind::Change, self.change),
            (CostKind::Bridge, self.bridge.unwrap_or_default().cost),
            (CostKind::Slope, self.slope.up),
            (CostKind::Slope, self.slope.down),
        ];
        single.into_iter().chain(self.turn_costs().iter().map(|&cost| (CostKind::Turn, cost)))
    }

    /// The cost of each angle from the gentlest on, or one for them all.
    pub(crate) fn turn_costs(&self) -> &[Cost] {
        self.turns.as_ref().map_or(std::slice::from_ref(&self.turn), Turns::as_slice)
    }

    /// Why a walker cannot face this way, if it cannot.
    pub(crate) fn facing_fault(&self, side: Side) -> Option<RuleFault> {
        match self.moves {
            Moves::List(_) => Some(RuleFault::Conflict(Rule::MoveList, Rule::Facing)),
            moves => (!moves.headings().contains(side)).then_some(RuleFault::Facing(side)),
        }
    }

    fn fault(&self) -> Option<RuleFault> {
        let Self { slope, run, .. } = self;
        let (angles, found) = (usize::from(self.moves.count() / 2), self.turn_costs().len());
        let is_length = |length: &f64| length.is_normal() && *length > 0.0;
        let is_limit = |limit: f64| limit >= 0.0;
        let conflict = Rule::CONFLICTS.iter().find(|&&(a, b)| self.has(a) && self.has(b));
        Some(match conflict {
            Some(&(a, b)) => RuleFault::Conflict(a, b),
            _ if self.turns.is_some() && found != angles => RuleFault::TurnCount { angles, found },
            _ if self.cell_size.is_some_and(|[width, height]| {
                ![width, height, width.hypot(height)].iter().all(is_length)
            }) =>
            {
                RuleFault::CellSize
            }
            _ if !is_limit(slope.max_up) => RuleFault::SlopeLimit(Rule::MaxUp),
            _ if !is_limit(slope.max_down) => RuleFault::SlopeLimit(Rule::MaxDown),
            _ if run.min == 0 || run.max.is_some_and(|max| max < run.min) => RuleFault::Run,
            _ => self.facing_fault(self.facing?)?,
        })
    }

    /// Whether a rule that can conflict with another has other than its default.
    fn has(&self, rule: Rule) -> bool {
        match rule {
            Rule::Hex => matches!(self.moves, Moves::Hex(_)),
            Rule::MoveList => matches!(self.moves, Moves::List(_)),
            Rule::Diagonal => self.diagonal.as_f64() != std::f64::consts::SQRT_2,
            Rule::Corners => self.corners != Corners::Never,
            Rule::CellSize => self.cell_size.is_some(),
            Rule::Facing => self.facing.is_some(),
            Rule::TurnList => self.turns.is_some(),
            _ => false,
        }
    }
}

/// Which cost a step's length is multiplied by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Pricing {
    /// That of the cell entered.
    #[default]
    Enter,
    /// The mean of those of the cells left and entered, as in GIS cost-distance tools.
    Mean,
}

/// What a step pays for the difference in height between its cells, whatever its length.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Slope {
    /// For each unit that it rises. Default 0.
    pub up: Cost,
    /// For each unit that it falls. Default 0.
    pub down: Cost,
    /// A step that rises by more is forbidden. Default infinite.
    pub max_up: f64,
    /// A step that falls by more is forbidden. Default infinite.
    pub max_down: f64,
}

impl Default for Slope {
    fn default() -> Self {
        Self { up: Cost::ZERO, down: Cost::ZERO, max_up: f64::INFINITY, max_down: f64::INFINITY }
    }
}

/// The cost of a turn by each angle, from the gentlest to the U-turn: two with 4 moves, three on
/// hexes and four with 8 moves. [`Cost::INFINITY`] forbids an angle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Vec<Cost>", into = "Vec<Cost>"))]
pub struct Turns {
    len: usize,
    costs: [Cost; 4],
}

impl Turns {
    /// `None` unless there are two, three or four.
    pub fn new(given: &[Cost]) -> Option<Self> {
        let mut costs = [Cost::ZERO; 4];
        costs.get_mut(..given.len())?.copy_from_slice(given);
        (given.len() >= 2).then_some(Self { len: given.len(), costs })
    }

    /// The costs, as given.
    pub fn as_slice(&self) -> &[Cost] {
        &self.costs[..self.len]
    }
}

impl TryFrom<Vec<Cost>> for Turns {
    type Error = &'static str;

    fn try_from(costs: Vec<Cost>) -> Result<Self, Self::Error> {
        Self::new(&costs).ok_or("expected a cost for each of two, three or four angles")
    }
}

impl From<Turns> for Vec<Cost> {
    fn from(turns: Turns) -> Self {
        turns.as_slice().to_vec()
    }
}

/// Limits on the steps in a row in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Run {
    /// Once begun, a run has this many before the walker turns, chooses to jump, or ends.
    /// Default 1.
    pub min: u32,
    /// It has at most this many; `None`, the default, for any number.
    pub max: Option<u32>,
}

impl Default for Run {
    fn default() -> Self {
        Self { min: 1, max: None }
    }
}

/// How blanks are entered.
///
/// A bridged blank takes whichever of the map's colours is best for the whole route.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bridge {
    /// Paid for each blank entered, on top of the step. Default 0.
    pub cost: Cost,
    /// How many blanks may be entered in a row; `None` for any number. Default 1.
    pub span: Option<u32>,
    /// How many may be entered in the whole route; `None`, the default, for any number.
    pub charges: Option<u32>,
}

impl Default for Bridge {
    fn default() -> Self {
        Self { cost: Cost::ZERO, span: Some(1), charges: None }
    }
}
