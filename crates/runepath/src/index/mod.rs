//! What [`Map::prepare`](crate::Map::prepare) builds: a [hierarchy](cch) where every cell costs the
//! same, and [`landmarks`] where costs differ.
//!
//! Neither is ever updated. Each knows the costs of the map as it was, and so gives lower bounds
//! for as long as edits and a query's options only forbid moves or make them dearer. Landmarks are
//! used as just that. A route from the hierarchy is the answer if it still costs what it did, and
//! otherwise the query goes to the kernels.

mod cch;
mod edits;
mod effort;
mod landmarks;
mod payoff;
mod prepared;
#[cfg(test)]
mod tests;

pub(crate) use edits::contents;
pub(crate) use payoff::prepare_if_it_pays;
pub(crate) use prepared::Index;
