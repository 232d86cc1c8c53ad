//! The rules that hold across a whole map.

use crate::key::Price;
use crate::{Cost, Result};

/// The rules that hold across a whole map.
///
/// ```
/// use runepath::{Moves, Rules};
///
/// let rules = Rules { moves: Moves::Eight, turn: 2.into(), ..Rules::default() };
/// assert_eq!(rules.step, 1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    /// The cost of entering a cell that has none of its own. Default 1.
    pub step: Cost,
    /// Which neighbours a step can reach. Default four.
    pub moves: Moves,
    /// What a cell's cost is multiplied by on a diagonal step. Default the square root of 2.
    pub diagonal: Cost,
    /// When a diagonal step may pass a corner. Default never.
    pub corners: Corners,
    /// The cost of stepping between two different colours, unless
    /// [`MapBuilder::change`](crate::MapBuilder::change) prices that pair.
    /// [`Cost::INFINITY`] forbids it. Default 0.
    pub change: Cost,
    /// The cost of a step in another direction than the step before it. Default 0.
    pub turn: Cost,
    /// How blanks are entered. Without this, they cannot be.
    pub bridge: Option<Bridge>,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            step: Cost::Int(1),
            moves: Moves::Four,
            diagonal: Cost::Float(std::f64::consts::SQRT_2),
            corners: Corners::Never,
            change: Cost::ZERO,
            turn: Cost::ZERO,
            bridge: None,
        }
    }
}

impl Rules {
    /// Checks every cost, and says whether all that can be paid are whole.
    pub(crate) fn check(&self) -> Result<bool> {
        let diagonal = Price::checked(self.diagonal, "diagonal", None)?;
        let prices = [
            Some(Price::checked(self.step, "step", None)?),
            Some(Price::checked(self.turn, "turn", None)?),
            Some(Price::checked(self.bridge.unwrap_or_default().cost, "the bridge cost", None)?),
            change_price(self.change)?,
            (self.moves == Moves::Eight).then_some(diagonal),
        ];
        Ok(!prices.into_iter().flatten().any(Price::is_fraction))
    }
}

/// The price of a colour change, or `None` for one that is forbidden.
pub(crate) fn change_price(cost: Cost) -> Result<Option<Price>> {
    (cost != Cost::INFINITY).then(|| Price::checked(cost, "change", None)).transpose()
}

/// Which neighbours a step can reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Moves {
    /// Up, down, left and right.
    #[default]
    Four,
    /// The diagonals as well.
    Eight,
}

impl Moves {
    /// 4 or 8.
    pub fn count(self) -> u8 {
        match self {
            Self::Four => 4,
            Self::Eight => 8,
        }
    }

    pub(crate) fn directions(self) -> u8 {
        u8::MAX >> (8 - self.count())
    }
}

/// When a diagonal step may cut the corner between its two side cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Corners {
    /// Both side cells must be ground.
    #[default]
    Never,
    /// At least one must be ground.
    One,
    /// Neither need be.
    Always,
}

impl Corners {
    /// Its name in map files: `never`, `one` or `always`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Never => "never",
            Self::One => "one",
            Self::Always => "always",
        }
    }

    /// The rule of this [`name`](Self::name), in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        [Self::Never, Self::One, Self::Always]
            .into_iter()
            .find(|rule| rule.name().eq_ignore_ascii_case(name))
    }

    /// Bit by bit: where the diagonal is allowed, given where each of its sides is ground.
    #[inline]
    pub(crate) fn allow(self, [left, right]: [u64; 2]) -> u64 {
        match self {
            Self::Never => left & right,
            Self::One => left | right,
            Self::Always => u64::MAX,
        }
    }
}

/// How blanks are entered.
///
/// A bridged blank takes whichever of the map's colours is best for the whole route.
#[derive(Clone, Copy, Debug, PartialEq)]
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
