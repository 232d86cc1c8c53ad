//! States numbered densely, so that a search keeps flat arrays and no hash map.
//!
//! A *site* is a cell, or one of the ways to stand on a blank. A state's index is
//! `(used * sites + site) * headings + heading`: the headings of a site share a cache line, and
//! each count of charges has a tier of its own that costs nothing until it is touched.

use super::State;
use crate::Map;
use crate::map::Shape;

#[derive(Clone, Copy)]
pub(crate) struct Space<'m> {
    map: &'m Map,
    /// Empty where each blank has just one site, which is then its cell.
    blank_ranks: &'m [u32],
    variants: usize,
    span: usize,
    sites: usize,
    tiers: usize,
    /// One slot for each direction, after one for no heading.
    pub headings: usize,
}

impl<'m> Space<'m> {
    pub fn new(map: &'m Map, shape: Shape) -> Self {
        let variants = shape.blank_variants();
        let blank_ranks = if variants > 1 { map.blank_ranks() } else { &[] };
        let blanks = blank_ranks.last().map_or(0, |&count| count as usize);
        Self {
            map,
            blank_ranks,
            variants,
            tiers: shape.tiers(),
            span: shape.span.unwrap_or(1) as usize,
            sites: map.grid.len().saturating_add(blanks.saturating_mul(variants)),
            headings: if shape.turns { usize::from(map.rules.moves.count()) + 1 } else { 1 },
        }
    }

    /// The number of indexes in one tier.
    #[inline(always)]
    pub fn tier(&self) -> usize {
        self.sites.saturating_mul(self.headings)
    }

    pub fn len(&self) -> usize {
        self.tier().saturating_mul(self.tiers)
    }

    #[inline(always)]
    pub fn index(&self, state: State) -> usize {
        let has_own_site = self.variants > 1 && self.map.is_blank(state.cell);
        if has_own_site { self.on_blank(state) } else { self.on_ground(state) }
    }

    /// The index of a state that is known to stand on ground.
    #[inline(always)]
    pub fn on_ground(&self, state: State) -> usize {
        self.at(state.cell as usize, state)
    }

    /// The index of a state that is known to stand on a blank.
    #[inline(always)]
    pub fn on_blank(&self, state: State) -> usize {
        let cell = state.cell as usize;
        let Some(&rank) = self.blank_ranks.get(cell / 64) else { return self.at(cell, state) };
        let before = self.map.blanks.word(cell / 64) & ((1 << (cell % 64)) - 1);
        let rank = rank as usize + before.count_ones() as usize;
        let (color, run) = (state.color.saturating_sub(1), state.run.saturating_sub(1));
        let variant = usize::from(color) * self.span + run as usize;
        self.at(self.map.grid.len() + rank * self.variants + variant, state)
    }

    /// Numbers a state's cell and charges alone. On ground and without turns, this is its index.
    #[inline(always)]
    pub fn place(&self, state: State) -> usize {
        state.used as usize * self.sites + state.cell as usize
    }

    #[inline(always)]
    fn at(&self, site: usize, state: State) -> usize {
        let heading = state.heading.map_or(0, |heading| usize::from(heading.0) + 1);
        (state.used as usize * self.sites + site) * self.headings + heading
    }

    /// The cell of the state with this index.
    pub fn cell(&self, index: usize) -> u32 {
        let site = index / self.headings % self.sites;
        let Some(blank_site) = site.checked_sub(self.map.grid.len()) else {
            return site as u32;
        };
        let rank = (blank_site / self.variants) as u32;
        let word = self.blank_ranks.partition_point(|&before| before <= rank) - 1;
        let mut blanks = crate::store::ones(self.map.blanks.word(word));
        (word * 64 + blanks.nth((rank - self.blank_ranks[word]) as usize).unwrap_or(0)) as u32
    }
}
