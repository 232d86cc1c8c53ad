//! The particulars of errors. Each prints as its part of the message.

use super::cell::Cell;
use super::side::Side;
use super::tile::Terrain;

/// One of the costs that a caller gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CostKind {
    /// A cell's own.
    #[error("the cost")]
    Cell,
    /// A portal's.
    #[error("the toll")]
    Toll,
    /// A link's.
    #[error("the cost of the link")]
    Link,
    /// That of a cell with none of its own.
    #[error("step")]
    Step,
    /// The length of a diagonal.
    #[error("diagonal")]
    Diagonal,
    /// That of a change of colour.
    #[error("change")]
    Change,
    /// That of a turn.
    #[error("turn")]
    Turn,
    /// That of bridging a blank.
    #[error("the bridge cost")]
    Bridge,
    /// That of rising or falling.
    #[error("the cost of a slope")]
    Slope,
    /// A query's budget.
    #[error("the budget")]
    Budget,
    /// What a query adds to a cell.
    #[error("the extra cost")]
    Extra,
    /// What a source or target adds.
    #[error("the initial cost")]
    Initial,
    /// A walker's radius.
    #[error("the radius")]
    Radius,
}

/// What ground can have, but a blank cannot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Attribute {
    /// A colour.
    #[error("a colour")]
    Color,
    /// A portal.
    #[error("a portal")]
    Portal,
    /// Ice.
    #[error("ice")]
    Ice,
    /// A key.
    #[error("a key")]
    Key,
    /// A door.
    #[error("a door")]
    Door,
}

/// What a map gives names to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NameKind {
    /// A colour.
    #[error("colour")]
    Color,
    /// A portal network.
    #[error("portal network")]
    Network,
    /// A key.
    #[error("key")]
    Key,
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
    /// This end is a door.
    #[error("ends on the door at {0}, but a `door` cannot be the end of a `link`")]
    Door(Cell),
}

/// What is wrong with a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TileFault {
    /// It closes a side that the map's cells do not have.
    #[error("closes the side `{0}`, which cells do not have with this `moves` or `hex`")]
    NoSuchSide(Side),
    /// It closes a side, and the map has a list of moves.
    #[error("has a `fence`, `no_exit` or `no_entry`, which cannot go with a list of `moves`")]
    SidesWithMoveList,
    /// It is both a door and a portal.
    #[error("cannot be both a `door` and a `portal`")]
    DoorOnPortal,
    /// Its height is infinite or not a number.
    #[error("has a height that is not a finite number")]
    BadHeight,
}

/// What leaves it unclear where a walker of several cells can go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Obstacle {
    /// The cells are hexagons.
    #[error("hexes")]
    Hexes,
    /// Some cell has a closed side.
    #[error("closed sides")]
    ClosedSides,
    /// Some cell is a door.
    #[error("doors")]
    Doors,
    /// Some cell is a blank.
    #[error("blanks")]
    Blanks,
}

/// What is wrong with a query.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum QueryFault {
    /// A route was given no starts, or no goals.
    #[error("a route needs a start and a goal")]
    NoEnds,
    /// A field was given both sources and targets, or neither.
    #[error("a field needs either sources or targets, not both")]
    FieldEnds,
    /// A route's goal was given an initial cost.
    #[error("the goal of a route has no initial cost; use a field towards targets")]
    InitialOnGoal,
    /// The next move was asked of a field from sources.
    #[error("only a field towards targets has next moves")]
    NotTowards,
    /// The next move depends on how the walker came to a cell.
    #[error(
        "a cell has no single next move where the walker must remember something, or with \
         `stop_at` or `no_end`; use the field's `route(cell)`"
    )]
    NoSingleNextMove,
    /// A walker was given the size 0.
    #[error("a walker's size must be at least 1")]
    NoSize,
}

/// The rule that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Breach {
    /// It leaves the map.
    #[error("leaves the map")]
    Outside,
    /// It enters a wall.
    #[error("enters a wall")]
    Wall,
    /// It is not to a neighbouring cell.
    #[error("is not to a neighbouring cell")]
    NotNeighbor,
    /// It cuts a corner.
    #[error("cuts a corner")]
    Corner,
    /// It crosses a closed side.
    #[error("crosses a closed side")]
    ClosedSide,
    /// It is steeper than the slope allows.
    #[error("is steeper than the slope allows")]
    Steep,
    /// It enters a blank, which this map cannot bridge.
    #[error("enters a blank, which this map cannot bridge")]
    NoBridge,
    /// It enters more blanks in a row than the bridge's span.
    #[error("enters more blanks in a row than the bridge's span")]
    Span,
    /// It bridges a blank with no charge left.
    #[error("bridges a blank with no charge left")]
    Charges,
    /// It makes a forbidden change of colour.
    #[error("makes a forbidden change of colour")]
    Change,
    /// It gives a blank a colour that the map does not name.
    #[error("gives a blank a colour that the map does not name")]
    UnknownColor,
    /// It is a step onto a blank, or a bridge onto ground.
    #[error("is a step onto a blank, or a bridge onto ground")]
    WrongKind,
    /// It makes a forbidden turn.
    #[error("makes a forbidden turn")]
    Turn,
    /// It goes straight on for longer than a run may.
    #[error("goes straight on for longer than a run may")]
    RunTooLong,
    /// It cuts a run short of its least length.
    #[error("cuts a run short of its least length")]
    RunTooShort,
    /// It breaks off a slide on ice.
    #[error("breaks off a slide on ice")]
    Slide,
    /// It enters a door without its key.
    #[error("enters a door without its key")]
    Locked,
    /// It ends the route with a key still to collect.
    #[error("ends the route with a key still to collect")]
    KeysLeft,
    /// It enters a cell that is to be avoided.
    #[error("enters a cell that is to be avoided")]
    Avoided,
    /// It goes on from a cell where the walker must stop.
    #[error("goes on from a cell where the walker must stop")]
    Stopped,
    /// It ends the route on a cell where none may end.
    #[error("ends the route on a cell where none may end")]
    NoEnd,
    /// It follows no link that may be taken from there.
    #[error("follows no link that may be taken from there")]
    NoLink,
    /// It is not between two portals of one network.
    #[error("is not between two portals of one network")]
    NoPortal,
    /// It ignores the forced link that the step before it set off.
    #[error("ignores the forced link that the step before it set off")]
    ForcedLink,
    /// It ends the route half way through a forced link.
    #[error("ends the route half way through a forced link")]
    HalfLink,
}

/// A rule that a [`RuleFault`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Rule {
    /// `hex`.
    #[error("`hex`")]
    Hex,
    /// A list of `moves`.
    #[error("a list of `moves`")]
    MoveList,
    /// `wrap`.
    #[error("`wrap`")]
    Wrap,
    /// `diagonal`.
    #[error("`diagonal`")]
    Diagonal,
    /// `corners`.
    #[error("`corners`")]
    Corners,
    /// `cell_size`.
    #[error("`cell_size`")]
    CellSize,
    /// `facing`.
    #[error("`facing`")]
    Facing,
    /// A list for `turn`.
    #[error("a list for `turn`")]
    TurnList,
    /// `slope.max_up`.
    #[error("`slope.max_up`")]
    MaxUp,
    /// `slope.max_down`.
    #[error("`slope.max_down`")]
    MaxDown,
    /// `run`.
    #[error("`run`")]
    Run,
}

impl Rule {
    /// The pairs of rules that exclude each other.
    pub const CONFLICTS: &[(Self, Self)] = &[
        (Self::Hex, Self::Diagonal),
        (Self::Hex, Self::Corners),
        (Self::Hex, Self::CellSize),
        (Self::MoveList, Self::Diagonal),
        (Self::MoveList, Self::Corners),
        (Self::MoveList, Self::CellSize),
        (Self::MoveList, Self::Facing),
        (Self::MoveList, Self::TurnList),
        (Self::CellSize, Self::Diagonal),
    ];

    /// Its key in a map file.
    pub fn key(self) -> &'static str {
        match self {
            Self::Hex => "hex",
            Self::MoveList => "moves",
            Self::Wrap => "wrap",
            Self::Diagonal => "diagonal",
            Self::Corners => "corners",
            Self::CellSize => "cell_size",
            Self::Facing => "facing",
            Self::TurnList => "turn",
            Self::MaxUp => "slope.max_up",
            Self::MaxDown => "slope.max_down",
            Self::Run => "run",
        }
    }
}

/// What is wrong with a map's rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleFault {
    /// These two exclude each other.
    #[error("{0} cannot go with {1}")]
    Conflict(Rule, Rule),
    /// The list for `turn` has not one cost for each angle.
    #[error("`turn` lists {found} costs, but with this `moves` or `hex` there are {angles} angles")]
    TurnCount {
        /// How many angles the moves have.
        angles: usize,
        /// How many costs there are.
        found: usize,
    },
    /// No move goes this way.
    #[error("`facing` is `{0}`, but with this `moves` or `hex` no step goes that way")]
    Facing(Side),
    /// A cell's width or height is not a positive number.
    #[error("`cell_size` must be finite and more than 0")]
    CellSize,
    /// A limit on slopes is negative or not a number.
    #[error("{0} must be 0 or more")]
    SlopeLimit(Rule),
    /// No run could keep both limits.
    #[error("`run.min` must be at least 1, and no more than `run.max`")]
    Run,
    /// Two moves would lead to one cell.
    #[error(
        "`wrap` needs at least {least} cells along {axis}: more than twice the longest of the `moves`"
    )]
    ShortWrap {
        /// `x` or `y`.
        axis: char,
        /// The cells that it must have.
        least: u32,
    },
    /// Two shifted lines of hexes, or two unshifted, would meet.
    #[error("`wrap` needs an even number of cells along {axis} with this `hex`")]
    OddWrap {
        /// `x` or `y`.
        axis: char,
    },
}

impl RuleFault {
    /// The rule at fault, and any other that it contradicts.
    pub fn rules(self) -> (Rule, Option<Rule>) {
        match self {
            Self::Conflict(rule, other) => (rule, Some(other)),
            Self::TurnCount { .. } => (Rule::TurnList, None),
            Self::Facing(_) => (Rule::Facing, None),
            Self::CellSize => (Rule::CellSize, None),
            Self::SlopeLimit(rule) => (rule, None),
            Self::Run => (Rule::Run, None),
            Self::ShortWrap { .. } => (Rule::Wrap, None),
            Self::OddWrap { .. } => (Rule::Wrap, Some(Rule::Hex)),
        }
    }
}
