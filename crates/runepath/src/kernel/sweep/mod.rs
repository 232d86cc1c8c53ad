//! The sweep: Dijkstra's search over square patches, each relaxed in vector registers.
//!
//! It serves maps where a state is just a cell, in both directions. A patch is swept down and up, a
//! whole row at a time, until no label falls. That does many times the additions of the cell
//! kernel, but sixteen at once, with no queue and no cache miss.
//!
//! Patches overlap by one cell, and one is queued at the least label that has fallen on a side
//! that it shares. Taking them in that order makes the search exact in the usual way: all that is
//! still to fall will stay at or above the key just taken. The far end of a jump waits in the same
//! queue, at its key. For a route, the distance from the patch to the goals is added, as in A*.
//! A bound that is near the truth, such as that of landmarks, is added to each of those labels instead.

mod band;
mod bound;
mod edge_costs;
mod lanes;
mod patch;
mod patch_grid;
mod schedule;
mod scope;

pub(super) use bound::Bound;
pub(super) use schedule::{search, search_by};
pub(super) use scope::{SUPPORTS, fits, is_wide, pays, spare_cost};
