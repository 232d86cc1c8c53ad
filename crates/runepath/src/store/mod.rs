//! Flat storage: zeroed buffers, bit planes, and layers no wider than their values.

mod buffer;
mod layer;
mod ledger;
mod mask;

pub use buffer::Buffer;
pub(crate) use layer::{Layer, each_width};
pub(crate) use ledger::{Ledger, RUN, Touched};
pub use mask::Mask;
pub(crate) use mask::{MEMBERS, bits_where, ones};
