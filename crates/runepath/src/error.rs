//! Everything that can go wrong.

use crate::{Cell, Cost, Kernel, Link, MAX_CELLS, MAX_COLORS, MAX_STATES, Terrain};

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
    /// The rules would make more than [`MAX_STATES`] search states.
    #[error(
        "these rules make {states} search states, past the limit of {MAX_STATES} (2^30); \
         states are (ground + blanks x colours x span) x headings x (charges + 1)"
    )]
    TooManyStates {
        /// The number of states.
        states: u128,
    },
    /// The map would name more than [`MAX_COLORS`] colours.
    #[error("a map can name at most {MAX_COLORS} colours")]
    TooManyColors,
    /// A colour or a portal network belongs to another map.
    #[error("this {0} was not named on this map")]
    Unnamed(&'static str),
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
        /// Which cost it is, such as `toll`.
        what: &'static str,
        /// The cell that it belongs to, if any.
        cell: Option<Cell>,
        /// The value given.
        value: Cost,
    },
    /// A blank was given a colour or a portal.
    #[error("the blank at {cell} cannot have a {what}")]
    BadBlank {
        /// The blank.
        cell: Cell,
        /// `colour` or `portal`.
        what: &'static str,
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
    /// A query lacks its starts or goals, or a field was given both.
    #[error("{0}")]
    BadQuery(&'static str),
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
        reason: &'static str,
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
    /// The progress callback of a batch asked to stop.
    #[error("cancelled")]
    Cancelled,
}

/// What is wrong with a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LinkFault {
    /// Both ends are one cell.
    #[error("leads from a cell to itself")]
    ToItself,
    /// This end is a wall or a blank.
    #[error("must join two ground cells, but {0} is a {1}")]
    NotGround(Cell, Terrain),
    /// This cell already has a forced link.
    #[error("is a second forced link from {0}")]
    SecondForced(Cell),
}
