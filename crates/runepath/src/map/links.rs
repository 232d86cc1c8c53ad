//! Links, looked up from either end.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::cell::Grid;
use crate::key::Price;
use crate::{Link, Map, Mask, Result};

/// One direction of a link, as seen from one of its ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Jump {
    pub other: u32,
    pub price: Price,
    pub forced: bool,
    /// The link's number in the order of adding.
    serial: u64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Links {
    all: BTreeMap<u64, Link>,
    leaving: FxHashMap<u32, Vec<Jump>>,
    arriving: FxHashMap<u32, Vec<Jump>>,
    /// Covers every end of a link and the cells around it, so that searches look up no others.
    /// Bits are left set when a link goes.
    pub near: Mask,
    /// How many links cost something.
    priced: usize,
}

impl Links {
    #[inline(always)]
    pub fn any(&self) -> bool {
        !self.all.is_empty()
    }

    pub fn are_free(&self) -> bool {
        self.priced == 0
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Link> {
        self.all.values()
    }

    #[inline(always)]
    pub fn are_near(&self, cell: u32) -> bool {
        self.near.get(cell as usize)
    }

    #[inline(always)]
    pub fn leaving(&self, cell: u32) -> &[Jump] {
        if self.are_near(cell) { jumps(&self.leaving, cell) } else { &[] }
    }

    #[inline(always)]
    pub fn arriving(&self, cell: u32) -> &[Jump] {
        if self.are_near(cell) { jumps(&self.arriving, cell) } else { &[] }
    }

    pub fn next_serial(&self) -> u64 {
        self.all.last_key_value().map_or(0, |(last, _)| last + 1)
    }

    pub fn insert(&mut self, grid: Grid, link: Link) -> Result<()> {
        let (from, to) = (grid.index(link.from)?, grid.index(link.to)?);
        if self.near.is_empty() {
            self.near = Mask::sparse(grid.len())?;
        }
        grid.around(from)
            .chain(grid.around(to))
            .for_each(|cell| self.near.set(cell as usize, true));
        let serial = self.next_serial();
        self.all.insert(serial, link);
        self.priced += usize::from(!link.cost.is_zero());
        let jump = |other| Jump { other, price: Price::of(link.cost), forced: link.forced, serial };
        for (from, to) in [(from, to), (to, from)].into_iter().take(1 + usize::from(link.two_way)) {
            self.leaving.entry(from).or_default().push(jump(to));
            self.arriving.entry(to).or_default().push(jump(from));
        }
        Ok(())
    }

    /// Removes every link that leads from `from` to `to`, and returns them.
    pub fn remove(&mut self, from: u32, to: u32) -> Vec<Link> {
        let matching = self.leaving(from).iter().filter(|jump| jump.other == to);
        let serials: Vec<u64> = matching.map(|jump| jump.serial).collect();
        self.forget([from, to], &serials)
    }

    /// Removes the links from this serial on.
    pub fn truncate(&mut self, grid: Grid, first: u64) {
        while let Some((&serial, link)) =
            self.all.last_key_value().filter(|(serial, _)| **serial >= first)
        {
            self.forget([link.from, link.to].map(|end| end.y * grid.width + end.x), &[serial]);
        }
    }

    /// Removes links between two cells by their serials, which are sorted.
    fn forget(&mut self, ends: [u32; 2], serials: &[u64]) -> Vec<Link> {
        for index in [&mut self.leaving, &mut self.arriving] {
            for end in ends {
                if let Some(jumps) = index.get_mut(&end) {
                    jumps.retain(|jump| serials.binary_search(&jump.serial).is_err());
                }
            }
        }
        let removed: Vec<_> = serials.iter().filter_map(|serial| self.all.remove(serial)).collect();
        self.priced -= removed.iter().filter(|link| !link.cost.is_zero()).count();
        removed
    }
}

impl Map {
    /// The forced link from a cell, unless a wall suspends it.
    #[inline(always)]
    pub(crate) fn forced_link(&self, cell: u32) -> Option<&Jump> {
        self.links.leaving(cell).iter().find(|link| link.forced && !self.is_wall(link.other))
    }

    /// The optional links from a cell that no wall suspends.
    #[inline(always)]
    pub(crate) fn optional_links(&self, cell: u32) -> impl Iterator<Item = &Jump> {
        self.links.leaving(cell).iter().filter(|link| !link.forced && !self.is_wall(link.other))
    }
}

fn jumps(index: &FxHashMap<u32, Vec<Jump>>, cell: u32) -> &[Jump] {
    index.get(&cell).map_or(&[], Vec::as_slice)
}
