//! Many queries on one map, on all cores.

mod run;
mod shared_endpoint;

pub use run::Batch;
