//! The fast reader: 64 bytes at a time, from both ends of the file.
//!
//! Vector compares turn each block of text into bit masks, on which tokens are found and checked
//! without a branch for each. Everything here answers `None` for "not the usual spelling of a
//! valid file", which leaves the verdict to the careful reader.

mod bits;
mod chunks;
mod digits;
mod portals;
mod runes;
mod slides;

use fearless_simd::Level;

use super::header::Header;
use super::source::Body;
use super::{Contest, Problem};

pub(super) fn read(level: Level, header: Header, body: Body, threads: usize) -> Option<Contest> {
    let chunks = header.could_fit(body.len()).then(|| chunks::Chunks::new(body, threads))?;
    match header.problem {
        Problem::Runes => runes::read(level, header, &chunks),
        Problem::Portals => portals::read(level, header, &chunks),
        Problem::Slides => slides::read(level, header, &chunks),
    }
}
