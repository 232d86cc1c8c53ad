//! What a cell holds, and the links between cells.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::num::NonZeroU16;
use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use super::cell::Cell;
use super::cost::Cost;
use super::side::Sides;

/// Whether and how a cell can be entered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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

/// Tells the names of one map and its clones from those of the 65,535 maps made around it. Two
/// names with one index are still equal, so that equal maps give equal tiles and routes.
#[derive(Clone, Copy, Debug, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Owner(u16);

impl Owner {
    pub fn is(self, other: Self) -> bool {
        self.0 == other.0
    }
}

impl Default for Owner {
    fn default() -> Self {
        static NEXT: AtomicU16 = AtomicU16::new(0);
        Self(NEXT.fetch_add(1, Relaxed))
    }
}

impl PartialEq for Owner {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Ord for Owner {
    fn cmp(&self, _: &Self) -> Ordering {
        Ordering::Equal
    }
}

impl PartialOrd for Owner {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Owner {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// A colour that a map names, from [`MapBuilder::color`](crate::MapBuilder::color).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Color(pub(crate) NonZeroU16, pub(crate) Owner);

impl Color {
    /// Its position in [`Map::color_names`](crate::Map::color_names).
    pub fn index(self) -> usize {
        usize::from(self.0.get() - 1)
    }
}

/// A portal network that a map names, from [`MapBuilder::network`](crate::MapBuilder::network).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Network(pub(crate) u32, pub(crate) Owner);

impl Network {
    /// Its position in [`Map::network_names`](crate::Map::network_names).
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A key that a map names, from [`MapBuilder::key`](crate::MapBuilder::key). It opens the doors
/// that have the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct DoorKey(pub(crate) u8, pub(crate) Owner);

impl DoorKey {
    /// Its position in [`Map::key_names`](crate::Map::key_names).
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A portal: from it, the walker may jump to any other of its network, for both their tolls.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Portal {
    /// The network.
    pub network: Network,
    /// Paid on jumping from this portal, and on jumping to it.
    pub toll: Cost,
}

/// All that one cell holds. The default is plain ground; start from it, as more may be added.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tile {
    /// Wall, ground or blank.
    pub terrain: Terrain,
    /// The cost of entering it; `None` for the map's [`step`](crate::Rules::step).
    pub cost: Option<Cost>,
    /// Its colour. A blank has none.
    pub color: Option<Color>,
    /// Its portal. A blank has none.
    pub portal: Option<Portal>,
    /// Any finite number, for the map's [`slope`](crate::Rules::slope).
    pub height: f64,
    /// Whether a walker who steps onto it must step on the same way, where that is legal.
    pub ice: bool,
    /// The key that a walker picks up here.
    pub key: Option<DoorKey>,
    /// The key that a walker must hold to enter.
    pub door: Option<DoorKey>,
    /// The sides through which it cannot be left.
    pub no_exit: Sides,
    /// The sides through which it cannot be entered.
    pub no_entry: Sides,
}

impl Tile {
    /// Plain ground.
    pub const GROUND: Self = Self {
        terrain: Terrain::Ground,
        cost: None,
        color: None,
        portal: None,
        height: 0.0,
        ice: false,
        key: None,
        door: None,
        no_exit: Sides::NONE,
        no_entry: Sides::NONE,
    };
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

    /// This tile at a height.
    #[must_use]
    pub fn with_height(self, height: impl Into<f64>) -> Self {
        Self { height: height.into(), ..self }
    }

    /// This tile as ice.
    #[must_use]
    pub fn with_ice(self) -> Self {
        Self { ice: true, ..self }
    }

    /// This tile with a key lying on it.
    #[must_use]
    pub fn with_key(self, key: DoorKey) -> Self {
        Self { key: Some(key), ..self }
    }

    /// This tile as a door.
    #[must_use]
    pub fn with_door(self, key: DoorKey) -> Self {
        Self { door: Some(key), ..self }
    }

    /// This tile with more sides through which it cannot be left.
    #[must_use]
    pub fn with_no_exit(self, sides: impl Into<Sides>) -> Self {
        Self { no_exit: self.no_exit | sides, ..self }
    }

    /// This tile with more sides through which it cannot be entered.
    #[must_use]
    pub fn with_no_entry(self, sides: impl Into<Sides>) -> Self {
        Self { no_entry: self.no_entry | sides, ..self }
    }

    /// This tile with more sides that are closed both ways.
    #[must_use]
    pub fn with_fence(self, sides: impl Into<Sides>) -> Self {
        let sides = sides.into();
        self.with_no_exit(sides).with_no_entry(sides)
    }
}

/// A jump from one ground cell to another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
