//! What a map holds: its rules, a compact layer for each kind of thing, and counts of them.
//!
//! A layer that holds nothing takes no memory. Nothing here knows what the rules mean.

mod census;
mod closed;
mod colors;
mod costs;
mod edit;
mod heights;
mod layers;
mod links;
mod locks;
mod names;
mod pack;
mod portals;
mod tiles;

pub(crate) use costs::Costs;
pub(crate) use heights::Heights;
pub(crate) use layers::Board;
pub(crate) use links::Jump;
pub use pack::Number;
pub(crate) use pack::{pack, precision};
