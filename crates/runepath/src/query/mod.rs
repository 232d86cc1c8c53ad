//! The questions that a map answers: routes, fields, batches and replay.

mod batch;
mod bill;
mod builder;
mod closest;
mod descent;
mod field;
mod flow;
mod options;
mod plan;
mod replay;
mod routes;

pub use batch::Batch;
pub use bill::{Bill, Item};
pub use builder::Query;
pub use field::Field;
pub use flow::Flow;
pub use options::Options;
pub use replay::Claim;
