//! The plain data that callers pass in and get back.

mod cell;
mod cost;
mod error;
mod faults;
mod kernel;
mod moves;
mod route;
mod rules;
mod side;
mod tile;

pub use cell::Cell;
pub use cost::Cost;
pub use error::{Error, MAX_CELLS, MAX_COLORS, MAX_KEYS, MAX_STATES, Result};
pub use faults::{
    Attribute, Breach, CostKind, LinkFault, NameKind, Obstacle, QueryFault, Rule, RuleFault,
    TileFault,
};
pub use kernel::Kernel;
pub use moves::{Corners, Hex, Moves, Offsets, Wrap};
pub use route::{Move, MoveKind, Route};
pub use rules::{Bridge, Pricing, Rules, Run, Slope, Turns};
pub use side::{Side, Sides};
pub(crate) use tile::Owner;
pub use tile::{Color, DoorKey, Link, Network, Portal, Terrain, Tile};
