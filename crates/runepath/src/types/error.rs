//! Everything that can go wrong.

use super::cell::Cell;
use super::cost::Cost;
use super::faults::{
    Attribute, Breach, CostKind, LinkFault, NameKind, Obstacle, QueryFault, RuleFault, TileFault,
};
use super::kernel::Kernel;
use super::tile::{Link, Terrain};

/// The most cells that a map can have.
pub const MAX_CELLS: usize = 1 << 28;

/// The most search states that one query can touch. A state is a cell together with what the
/// walker remembers there, such as its heading and its keys.
pub const MAX_STATES: usize = 1 << 30;

/// The most colours that a map can name.
pub const MAX_COLORS: usize = u16::MAX as usize;

/// The most keys that a map can name.
pub const MAX_KEYS: usize = 16;

/// The result of building, editing or querying a map.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a map could not be built, edited or queried. Messages give cells as `x,y`.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The width or the height is zero.
    #[error("a map needs at least one cell")]
    EmptyMap,
    /// The map would have more than [`MAX_CELLS`] cells.
    #[error("a map of {width} x {height} cells is past the limit of {MAX_CELLS} (2^28) cells")]
    TooManyCells {
        /// The width asked for.
        width: u64,
        /// The height asked for.
        height: u64,
    },
    /// A query would touch more than [`MAX_STATES`] search states.
    #[error(
        "this query passed the limit of {MAX_STATES} (2^30) search states; a state is a cell \
         with what the walker remembers there: heading, run, bridges and keys"
    )]
    TooManyStates,
    /// The map would name more than [`MAX_KEYS`] keys.
    #[error("a map can name at most {MAX_KEYS} keys")]
    TooManyKeys,
    /// The rules contradict each other, or do not fit the map's size.
    #[error("{0}")]
    BadRules(RuleFault),
    /// A tile contradicts itself or the rules.
    #[error("the tile at {cell} {fault}")]
    BadTile {
        /// Where it is.
        cell: Cell,
        /// What is wrong with it.
        fault: TileFault,
    },
    /// [`Map::for_size`](crate::Map::for_size) has no meaning on this map.
    #[error("a larger walker cannot be placed on a map with {0}")]
    NoLargerWalker(Obstacle),
    /// The map would name more than [`MAX_COLORS`] colours.
    #[error("a map can name at most {MAX_COLORS} colours")]
    TooManyColors,
    /// A colour, a key or a portal network belongs to another map.
    #[error("this {0} was not named on this map")]
    Unnamed(NameKind),
    /// A slice or mask does not have one entry for each cell.
    #[error("expected {expected} values, one for each cell, found {found}")]
    WrongSize {
        /// The number of cells.
        expected: usize,
        /// The number of values.
        found: usize,
    },
    /// A cell lies outside the map.
    #[error("cell {cell} is outside the map, which is {width} wide and {height} high")]
    Outside {
        /// The cell.
        cell: Cell,
        /// The map's width.
        width: u32,
        /// The map's height.
        height: u32,
    },
    /// A cost is negative, not a number, or infinite where it may not be.
    #[error(
        "{what}{} is {value}, but must be a finite number that is not negative",
        cell.map(|cell| format!(" at {cell}")).unwrap_or_default()
    )]
    BadCost {
        /// Which cost it is.
        what: CostKind,
        /// The cell that it belongs to, if any.
        cell: Option<Cell>,
        /// The value given.
        value: Cost,
    },
    /// A blank was given what only ground can have.
    #[error("the blank at {cell} cannot have {what}")]
    BadBlank {
        /// The blank.
        cell: Cell,
        /// What it was given.
        what: Attribute,
    },
    /// A link cannot be added.
    #[error("the link from {} to {} {fault}", link.from, link.to)]
    BadLink {
        /// The link.
        link: Link,
        /// What is wrong with it.
        fault: LinkFault,
    },
    /// A start is a wall or a blank.
    #[error("the start {cell} is a {terrain}, but a route must start on ground")]
    StartNotGround {
        /// The start.
        cell: Cell,
        /// What is there.
        terrain: Terrain,
    },
    /// What was asked has no meaning.
    #[error("{0}")]
    BadQuery(QueryFault),
    /// A cost to be reported is too large for its type.
    #[error(
        "the total cost is too large: whole costs are exact up to 2^63 - 1, and floats end at 1.8e308"
    )]
    Overflow,
    /// A route was asked of a field whose map has since been edited, or of another map.
    #[error("the map has been edited since this field was made")]
    StaleField,
    /// A replayed route breaks the rules.
    #[error("move {} to {to} {reason}", index + 1)]
    IllegalMove {
        /// The move's position in the route, from 0.
        index: usize,
        /// Where it ends.
        to: Cell,
        /// Which rule it breaks.
        reason: Breach,
    },
    /// The kernel that a query insisted on does not cover the map's rules.
    #[error("the {0:?} kernel does not cover this map and query")]
    KernelUnfit(Kernel),
    /// The system refused memory.
    #[error("out of memory: could not get {} MiB", bytes.div_ceil(1 << 20))]
    OutOfMemory {
        /// The size of the request.
        bytes: usize,
    },
    /// A query's `stop_when`, or the progress callback of a batch, asked to stop.
    #[error("cancelled")]
    Cancelled,
}

impl Error {
    /// The system refused room for this many items.
    pub(crate) fn out_of_memory<T>(len: usize) -> Self {
        Self::OutOfMemory { bytes: len.saturating_mul(size_of::<T>()) }
    }
}
