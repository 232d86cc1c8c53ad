//! What kernels are built from: labels, queues, bounds and scratch memory; the loop of Dijkstra's
//! search; and the tracer, which turns labels into a route.

pub(crate) mod bounds;
pub(crate) mod bucket_width;
pub(crate) mod dijkstra;
mod dive;
pub(crate) mod goals;
pub(crate) mod heuristic;
pub(crate) mod hubs;
pub(crate) mod labels;
pub(crate) mod landmarks;
pub(crate) mod pages;
pub(crate) mod probe;
mod queue;
pub(crate) mod scratch;
pub(crate) mod subgoals;
pub(crate) mod task;
pub(crate) mod trace;
pub(crate) mod waypoints;
pub(crate) mod worklist;
