//! Cells as indexes, the steps between them, and flat storage for what they hold.

mod buffer;
mod dirty;
mod fallible;
mod key;
mod lattice;
mod layer;
mod mask;
pub(crate) mod simd;
mod size;
mod summary;
mod tiling;

pub use buffer::Buffer;
pub(crate) use buffer::made_once;
pub(crate) use dirty::{DirtyBuffer, RUN, Touched};
pub(crate) use fallible::{Grow, collect, copy_entries, filled, reserve_entry};
pub(crate) use key::{Arithmetic, Key, Price, Real, UNREACHED, Whole, with_arithmetic};
pub(crate) use lattice::Lattice;
pub(crate) use layer::{Layer, each_width};
pub(crate) use mask::{MEMBERS, bits_where, ones};
pub use mask::{Mask, insert_words};
pub(crate) use size::{Direction, Grid};
pub(crate) use summary::Summary;
pub(crate) use tiling::{Blocks, Strips};
