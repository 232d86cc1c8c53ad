//! The search algorithms, a file or folder for each, and the front door that picks one.

mod cells;
mod flat;
mod flood;
mod front_door;
mod guidance;
mod legs;
mod reference;
mod states;
mod subgoals;
mod sweep;
mod tour;

pub(crate) use front_door::{Wanted, choose, cost, label, label_by_landmarks, route, trace};
pub(crate) use subgoals::Outline;
