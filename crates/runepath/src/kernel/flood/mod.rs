//! The bit floods, which move 64 cells at a time where every step costs the same.

mod bidirectional;
pub(super) mod color_bfs;
mod entry;
mod hadlock;
mod labeller;
mod landings;
mod pace;
mod spread;
mod targets;
mod tolls;
mod wave;

pub(super) use entry::{SUPPORTS, cost, direct_route, fits};
pub(super) use hadlock::Outcome;
pub(super) use labeller::label;
