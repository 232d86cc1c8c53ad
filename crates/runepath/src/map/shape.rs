//! Which rules can bind, and so what a search state has to remember.

use super::Map;
use crate::{Error, MAX_STATES, Result};

/// How many cells there are of each kind.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Census {
    pub ground: usize,
    pub blanks: usize,
    /// Blanks beneath walls.
    pub hidden_blanks: usize,
    /// Ground that has no colour.
    pub uncolored: usize,
}

/// What a search state has to remember besides its cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shape {
    /// Whether the direction of the last step matters.
    pub turns: bool,
    /// Whether a change of colour can cost anything.
    pub colored: bool,
    /// Whether any blank can be entered.
    pub bridging: bool,
    /// How many colours a bridged blank has to choose from; 0 where the choice does not matter.
    pub blank_colors: u32,
    /// The most blanks in a row, where that can bind.
    pub span: Option<u32>,
    /// The most blanks in all, where that can bind.
    pub charges: Option<u32>,
}

impl Shape {
    /// The shape of a map with this census, and with links or without. Fails past the limit.
    pub fn of(map: &Map, census: Census, links: bool) -> Result<Self> {
        let mut shape = Self::literal(map);
        let headings = if shape.turns { map.rules.moves.count().into() } else { 1 };
        if !shape.colored {
            shape.blank_colors = 0;
        }

        // A cheapest route never stands on a blank twice in the same state, so a limit of at least
        // the number of such states cannot bind. Going round to face another way saves nothing,
        // unless a jump clears the heading on the way.
        let facings = if links || map.portals.any() { headings } else { 1 };
        let blanks = (census.blanks + census.hidden_blanks) as u128;
        let stands = blanks * u128::from(shape.blank_colors.max(1)) * facings;
        let binds = |limit: u32, most: u128| shape.bridging && u128::from(limit) < most;
        let charges = shape.charges.map_or(u128::MAX, u128::from);
        let span = shape.span.filter(|&span| binds(span, stands.min(charges)));
        shape.charges = shape.charges.filter(|&n| binds(n, stands * u128::from(span.unwrap_or(1))));
        shape.span = span;

        let on_blanks = census.blanks as u128 * shape.blank_variants() as u128;
        let states = (census.ground as u128 + on_blanks) * headings * shape.tiers() as u128;
        if states > MAX_STATES as u128 { Err(Error::TooManyStates { states }) } else { Ok(shape) }
    }

    /// The shape that remembers all that the rules mention, as checking any given route must.
    pub fn literal(map: &Map) -> Self {
        let bridge = map.rules.bridge.filter(|bridge| {
            !map.blanks.is_empty() && bridge.span != Some(0) && bridge.charges != Some(0)
        });
        Self {
            turns: !map.rules.turn.is_zero(),
            colored: map.colors.matter(),
            bridging: bridge.is_some(),
            blank_colors: bridge.map_or(0, |_| map.colors.count() as u32),
            span: bridge.and_then(|bridge| bridge.span),
            charges: bridge.and_then(|bridge| bridge.charges),
        }
    }

    /// The ways to stand on one blank, by colour and by place in the run.
    pub fn blank_variants(self) -> usize {
        (self.blank_colors.max(1) as usize).saturating_mul(self.span.unwrap_or(1) as usize)
    }

    /// The values that the count of charges used can take.
    pub fn tiers(self) -> usize {
        self.charges.map_or(1, |charges| charges as usize + 1)
    }

    /// Whether a state is just a cell.
    pub fn is_flat(self) -> bool {
        self == self.relaxed()
    }

    /// Without the rules that make a state more than a cell. No route costs more than before.
    pub fn relaxed(self) -> Self {
        Self { colored: self.colored, bridging: self.bridging, ..Self::default() }
    }
}
