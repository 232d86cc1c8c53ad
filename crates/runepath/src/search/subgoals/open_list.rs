//! The open list of the search: a stack for each narrow range of estimates.

use crate::grid::Grow;
use crate::model::subgoals::Ways;
use crate::types::Result;

pub(super) const NONE: u32 = u32::MAX;

/// One arrival at a node. Visits are never removed, so their parents lead back to the start.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub length: u64,
    pub node: u32,
    pub parent: u32,
    /// The ways that it may not go on.
    pub barred: Ways,
}

#[derive(Default)]
pub(super) struct OpenList {
    pub visits: Vec<Visit>,
    /// For each visit, the one under it in its stack.
    under: Vec<u32>,
    /// The top of each stack, in groups of 64.
    tops: Vec<[u32; 64]>,
    /// Which stacks hold anything.
    occupied: Vec<u64>,
    /// No earlier group does.
    group: usize,
}

impl OpenList {
    pub fn bytes(&self) -> usize {
        self.visits.capacity() * size_of::<(Visit, u32)>() + self.tops.capacity() * 264
    }

    pub fn clear(&mut self) {
        self.visits.clear();
        self.under.clear();
        self.tops.clear();
        self.occupied.clear();
        self.group = 0;
    }

    /// `bucket` must be no earlier than the last that was popped.
    #[inline(always)]
    pub fn push(&mut self, bucket: usize, visit: Visit) -> Result<()> {
        let (group, place) = (bucket / 64, bucket % 64);
        if group >= self.tops.len() || self.visits.len() == self.visits.capacity() {
            self.grow(group)?;
        }
        self.occupied[group] |= 1 << place;
        self.under.push(std::mem::replace(&mut self.tops[group][place], self.visits.len() as u32));
        self.visits.push(visit);
        Ok(())
    }

    #[cold]
    fn grow(&mut self, group: usize) -> Result<()> {
        let more = (group + 1).saturating_sub(self.tops.len());
        self.visits.make_room(1)?;
        self.under.make_room(self.visits.capacity() - self.visits.len())?;
        self.tops.make_room(more)?;
        self.occupied.make_room(more)?;
        self.tops.extend(std::iter::repeat_n([NONE; 64], more));
        self.occupied.resize(self.tops.len(), 0);
        Ok(())
    }

    /// The first bucket that holds anything, and the last visit that went into it.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(usize, u32)> {
        while *self.occupied.get(self.group)? == 0 {
            self.group += 1;
        }
        let place = self.occupied[self.group].trailing_zeros() as usize % 64;
        let top = &mut self.tops[self.group][place];
        let visit = *top;
        *top = self.under[visit as usize];
        self.occupied[self.group] ^= u64::from(*top == NONE) << place;
        Some((self.group * 64 + place, visit))
    }
}
