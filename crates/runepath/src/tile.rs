//! What a cell holds, and the links between cells.

use std::fmt;

use crate::{Cell, Cost};

/// Whether and how a cell can be entered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Terrain {
    /// Never entered.
    Wall,
    /// Entered by a step.
    #[default]
    Ground,
    /// Entered only by bridging it.
    Blank,
}

impl fmt::Display for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Wall => "wall",
            Self::Ground => "ground",
            Self::Blank => "blank",
        })
    }
}

/// A colour that a map names, from [`MapBuilder::color`](crate::MapBuilder::color).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Color(pub(crate) u16);

impl Color {
    /// Its position in [`Map::color_names`](crate::Map::color_names).
    pub fn index(self) -> usize {
        usize::from(self.0 - 1)
    }

    /// Layers and states hold a colour as its index plus one, with 0 for none.
    pub(crate) fn from_code(code: u16) -> Option<Self> {
        (code != 0).then_some(Self(code))
    }
}

/// A portal network that a map names, from [`MapBuilder::network`](crate::MapBuilder::network).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Network(pub(crate) u32);

impl Network {
    /// Its position in [`Map::network_names`](crate::Map::network_names).
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A portal: from it, the walker may jump to any other of its network, for both their tolls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Portal {
    /// The network.
    pub network: Network,
    /// Paid on jumping from this portal, and on jumping to it.
    pub toll: Cost,
}

/// All that one cell holds. The default is plain ground.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tile {
    /// Wall, ground or blank.
    pub terrain: Terrain,
    /// The cost of entering it; `None` for the map's [`step`](crate::Rules::step).
    pub cost: Option<Cost>,
    /// Its colour. A blank has none.
    pub color: Option<Color>,
    /// Its portal. A blank has none.
    pub portal: Option<Portal>,
}

impl Tile {
    /// Plain ground.
    pub const GROUND: Self =
        Self { terrain: Terrain::Ground, cost: None, color: None, portal: None };
    /// A wall.
    pub const WALL: Self = Self { terrain: Terrain::Wall, ..Self::GROUND };
    /// A blank.
    pub const BLANK: Self = Self { terrain: Terrain::Blank, ..Self::GROUND };

    /// This tile with a cost of its own.
    #[must_use]
    pub fn with_cost(self, cost: impl Into<Cost>) -> Self {
        Self { cost: Some(cost.into()), ..self }
    }

    /// This tile with a colour.
    #[must_use]
    pub fn with_color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }

    /// This tile with a portal.
    #[must_use]
    pub fn with_portal(self, network: Network, toll: impl Into<Cost>) -> Self {
        Self { portal: Some(Portal { network, toll: toll.into() }), ..self }
    }
}

/// A jump from one ground cell to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    /// Where it begins.
    pub from: Cell,
    /// Where it ends.
    pub to: Cell,
    /// All that the jump pays.
    pub cost: Cost,
    /// Whether there is also a link back, of the same kind.
    pub two_way: bool,
    /// A forced link is taken at once on stepping onto `from`, and at no other time.
    /// Any other may be taken whenever the walker stands there.
    pub forced: bool,
}

impl Link {
    /// A free, optional, one-way link.
    pub fn new(from: impl Into<Cell>, to: impl Into<Cell>) -> Self {
        Self { from: from.into(), to: to.into(), cost: Cost::ZERO, two_way: false, forced: false }
    }

    /// This link with a cost.
    #[must_use]
    pub fn with_cost(self, cost: impl Into<Cost>) -> Self {
        Self { cost: cost.into(), ..self }
    }

    /// This link in both directions.
    #[must_use]
    pub fn two_way(self) -> Self {
        Self { two_way: true, ..self }
    }

    /// This link, forced.
    #[must_use]
    pub fn forced(self) -> Self {
        Self { forced: true, ..self }
    }
}
