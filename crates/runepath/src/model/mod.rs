//! The rules, written once. A board and a query's options compile to a [`Model`], which is all
//! that a kernel sees.
//!
//! | Part | Says |
//! | --- | --- |
//! | [`exits`] | which steps the map allows |
//! | [`prices`] | what a step pays, one at a time or for rows of lanes |
//! | [`memory`] | what the walker remembers, and what that forbids or charges |
//! | [`overlay`] | what one query changes |
//! | [`features`] | which rules really occur |
//! | [`steps`], [`edges`] | all of these together: the moves from a state |
//! | [`legs`] | runs and ice, a straight line at a time |

mod compile;
mod edges;
mod exits;
mod features;
mod interrupt;
mod legs;
mod limits;
mod memory;
mod overlay;
mod prices;
mod steps;
pub(crate) mod subgoals;
mod views;

pub(crate) use compile::{Model, Palette};
pub(crate) use edges::{Edge, Passage};
pub(crate) use features::Features;
pub(crate) use interrupt::{Hook, Interrupt};
pub(crate) use legs::Walker;
pub(crate) use memory::{Memory, State};
pub(crate) use overlay::{Mark, Overlay};
pub(crate) use prices::{Amount, Charge, Step, price};
pub(crate) use views::Views;
