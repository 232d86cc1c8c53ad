//! The map as callers build, read and edit it.

mod builder;
mod edit;
mod geometry;
mod prepare;
mod read;
mod walkers;

pub use builder::MapBuilder;
pub(crate) use geometry::Metric;
pub use read::Map;
