//! Searching for an input on which a solution fails.

mod finding;
mod pass;
mod schedule;
mod search;
mod shrink;
mod trial;

pub use finding::{Counterexample, Finding, Progress, Tried};
pub use search::Stress;
