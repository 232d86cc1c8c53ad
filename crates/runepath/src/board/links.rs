//! Links, looked up from either end.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use crate::grid::{Grid, Grow, Mask, Price, collect, copy_entries, reserve_entry};
use crate::types::{Link, Result};

/// No link takes more than this in the trees. They cannot report a refusal of memory, so room for
/// the next `BURST` links is asked for ahead of them.
const BYTES_PER_LINK: usize = 512;
const BURST: usize = 256;

/// One direction of a link, as seen from one of its ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Jump {
    pub other: u32,
    pub price: Price,
    pub forced: bool,
}

/// A cell, the other end, and the link's number in the order of adding.
type Place = (u32, u32, u64);

#[derive(Clone, Debug, Default)]
pub(crate) struct Links {
    all: BTreeMap<u64, Link>,
    leaving: BTreeMap<Place, Jump>,
    arriving: BTreeMap<Place, Jump>,
    forced: FxHashMap<u32, Jump>,
    /// Both ends of every link, so that searches look up no other cells.
    pub ends: Mask,
    /// How many links cost something, a fraction, and more than fits in 32 bits.
    counts: [usize; 3],
}

impl Links {
    #[inline(always)]
    pub fn any(&self) -> bool {
        !self.all.is_empty()
    }

    pub fn any_forced(&self) -> bool {
        !self.forced.is_empty()
    }

    pub fn are_free(&self) -> bool {
        self.counts[0] == 0
    }

    pub fn are_whole(&self) -> bool {
        self.counts[1] == 0
    }

    pub fn any_huge(&self) -> bool {
        self.counts[2] > 0
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Link> {
        self.all.values()
    }

    #[inline(always)]
    pub fn end_on(&self, cell: u32) -> bool {
        self.ends.get(cell as usize)
    }

    #[inline(always)]
    pub fn forced(&self, cell: u32) -> Option<Jump> {
        self.end_on(cell).then(|| self.forced.get(&cell).copied())?
    }

    pub fn leaving(&self, cell: u32) -> impl Iterator<Item = Jump> {
        self.at(&self.leaving, cell)
    }

    pub fn arriving(&self, cell: u32) -> impl Iterator<Item = Jump> {
        self.at(&self.arriving, cell)
    }

    #[inline]
    fn at<'a>(
        &self,
        jumps: &'a BTreeMap<Place, Jump>,
        cell: u32,
    ) -> impl Iterator<Item = Jump> + use<'a> {
        let range = if self.end_on(cell) {
            jumps.range(between(cell, 0..=u32::MAX))
        } else {
            Default::default()
        };
        range.map(|(_, &jump)| jump)
    }

    pub fn next_serial(&self) -> u64 {
        self.all.last_key_value().map_or(0, |(last, _)| last + 1)
    }

    pub fn insert(&mut self, grid: Grid, link: Link) -> Result<()> {
        if self.ends.is_empty() {
            self.ends = Mask::sparse(grid.len())?;
        }
        if self.all.len() % BURST == BURST - 1 {
            Vec::<[u8; BYTES_PER_LINK]>::new().make_room(BURST)?;
        }
        let serial = self.next_serial();
        let jump = |other| Jump { other, price: Price::of(link.cost), forced: link.forced };
        reserve_entry(&mut self.forced)?;
        for (from, to) in directions(grid, link) {
            self.leaving.insert((from, to, serial), jump(to));
            self.arriving.insert((to, from, serial), jump(from));
            self.forced.extend(link.forced.then_some((from, jump(to))));
            [from, to].into_iter().for_each(|end| self.ends.set(end as usize, true));
        }
        self.all.insert(serial, link);
        self.count(link, 1);
        Ok(())
    }

    /// Removes every link that leads from `from` to `to`, and returns them.
    pub fn remove(&mut self, grid: Grid, from: u32, to: u32) -> Result<Vec<Link>> {
        let serials =
            collect(self.leaving.range(between(from, to..=to)).map(|(place, _)| place.2))?;
        let removed = collect(serials.iter().map(|serial| self.all[serial]))?;
        serials.into_iter().for_each(|serial| self.forget(grid, serial));
        Ok(removed)
    }

    /// Removes the links from this serial on.
    pub fn truncate(&mut self, grid: Grid, first: u64) {
        (first..self.next_serial()).for_each(|serial| self.forget(grid, serial));
    }

    fn forget(&mut self, grid: Grid, serial: u64) {
        let Some(link) = self.all.remove(&serial) else { return };
        self.count(link, -1);
        for (from, to) in directions(grid, link) {
            self.leaving.remove(&(from, to, serial));
            self.arriving.remove(&(to, from, serial));
            if link.forced {
                self.forced.remove(&from);
            }
            for end in [from, to] {
                let is_end = self.leaving(end).chain(self.arriving(end)).next().is_some();
                self.ends.set(end as usize, is_end);
            }
        }
    }

    fn count(&mut self, link: Link, gain: isize) {
        let price = Price::of(link.cost);
        for (count, applies) in
            self.counts.iter_mut().zip([price.0 != 0, price.is_fraction(), price.is_huge()])
        {
            *count = count.wrapping_add_signed(gain * isize::from(applies));
        }
    }

    pub fn try_clone(&self) -> Result<Self> {
        let ends = self.ends.try_clone()?;
        Vec::<[u8; BYTES_PER_LINK]>::new().make_room(self.all.len())?;
        Ok(Self {
            all: self.all.clone(),
            leaving: self.leaving.clone(),
            arriving: self.arriving.clone(),
            forced: copy_entries(&self.forced)?,
            ends,
            counts: self.counts,
        })
    }
}

fn between(cell: u32, others: RangeInclusive<u32>) -> RangeInclusive<Place> {
    (cell, *others.start(), 0)..=(cell, *others.end(), u64::MAX)
}

/// The one or two ways that a link on the map leads.
fn directions(grid: Grid, link: Link) -> impl Iterator<Item = (u32, u32)> {
    let [from, to] = [link.from, link.to].map(|end| end.y * grid.width + end.x);
    [(from, to), (to, from)].into_iter().take(1 + usize::from(link.two_way))
}
