//! The rules of the manual, written a second time as plainly as possible.
//!
//! The engine's reference search and its replay share one model, so they would agree on a
//! misreading. Nothing here is shared with them but the plain data types.

mod lattice;
mod read;
mod solve;
mod walk;
mod world;

pub use lattice::compass;
pub use solve::Costs;
pub use walk::{Choice, Leg, Rulebook, Walker};
pub use world::{Options, Spot, World, other_end};
