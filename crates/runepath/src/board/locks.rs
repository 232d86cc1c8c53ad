//! Keys and doors.

use super::names::Names;
use crate::grid::{Layer, Mask};
use crate::types::{DoorKey, NameKind, Result};

/// The layers hold a key's index plus one, or 0 for none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Locks {
    pub names: Names,
    pub keys: Layer,
    pub doors: Layer,
    pub door_cells: Mask,
}

impl Locks {
    /// The key that lies on a cell, as a set.
    #[inline(always)]
    pub fn key_bit(&self, cell: u32) -> u16 {
        (1u32 << self.keys.get(cell as usize) >> 1) as u16
    }

    /// The key that a cell's door needs, as a set.
    #[inline(always)]
    pub fn door_bit(&self, cell: u32) -> u16 {
        (1u32 << self.doors.get(cell as usize) >> 1) as u16
    }

    /// The first key of a set.
    #[inline]
    pub fn first_of(&self, set: u16) -> Option<DoorKey> {
        (set != 0).then(|| DoorKey(set.trailing_zeros() as u8, self.names.owner))
    }

    /// What the layers hold for a key.
    #[inline(always)]
    pub fn check(&self, key: Option<DoorKey>) -> Result<u64> {
        let Some(key) = key else { return Ok(0) };
        self.names.check(key.index(), key.1, NameKind::Key).map(|()| u64::from(key.0) + 1)
    }

    /// Takes the memory that writing a key and a door needs.
    #[inline(always)]
    pub fn admit(&mut self, [key, door]: [u64; 2], len: usize) -> Result<()> {
        self.keys.admit(key, len)?;
        self.doors.admit(door, len)?;
        self.door_cells.admit(door != 0, len)
    }

    #[inline(always)]
    pub fn write(&mut self, cell: usize, [key, door]: [u64; 2]) {
        self.keys.write(cell, key);
        self.doors.write(cell, door);
        self.door_cells.set(cell, door != 0);
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self {
            names: self.names.clone(),
            keys: self.keys.try_clone()?,
            doors: self.doors.try_clone()?,
            door_cells: self.door_cells.try_clone()?,
        })
    }
}
