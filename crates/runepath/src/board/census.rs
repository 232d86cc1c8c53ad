//! Facts about a map, kept as counts so that an edit which is undone leaves no trace.

use crate::types::MAX_KEYS;

/// How many cells there are of each kind, outside the walls unless it says otherwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Census {
    pub ground: usize,
    pub blanks: usize,
    /// Ground that has no colour.
    pub uncolored: usize,
    pub ice: usize,
    /// By key.
    pub keys: [u32; MAX_KEYS],
    pub doors: [u32; MAX_KEYS],
    /// Beneath walls too: closed sides; costs, tolls and heights that are not whole; and tolls that
    /// do not fit in 32 bits.
    pub closed_sides: usize,
    pub fractions: usize,
    pub huge_tolls: usize,
}

impl Census {
    /// The keys that lie on the map, a bit for each.
    pub fn lying_keys(&self) -> u16 {
        those_present(&self.keys)
    }

    /// The keys that have a door.
    pub fn door_keys(&self) -> u16 {
        those_present(&self.doors)
    }
}

#[inline]
fn those_present(counts: &[u32; MAX_KEYS]) -> u16 {
    counts.iter().rev().fold(0, |set, &count| set << 1 | u16::from(count > 0))
}
