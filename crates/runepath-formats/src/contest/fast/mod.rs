//! The fast reader: 64 bytes at a time, from both ends of the file.
//!
//! Vector compares turn each block of text into bit masks, on which tokens are found and checked
//! without a branch for each. Everything here answers `None` for "not the usual spelling of a
//! valid file", which leaves the verdict to the careful reader.

mod bits;
mod chunks;
mod digits;
mod numbers;
mod tiles;
mod triples;

pub(crate) use chunks::Chunks;
pub(crate) use numbers::{Table, numbers};
pub(crate) use tiles::tiles;
pub(crate) use triples::triples;
