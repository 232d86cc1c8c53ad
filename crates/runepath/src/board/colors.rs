//! The colours of cells, and what changing between them costs.

use std::num::NonZeroU16;

use fearless_simd::{dispatch, mask8x64, prelude::*, u8x64};
use rustc_hash::FxHashMap;

use super::names::Names;
use crate::grid::{Layer, Mask, Price};
use crate::types::{Color, NameKind, Result};

/// With more colours than this, pairs are hashed instead of tabled.
const MOST_TABLED: usize = 64;

#[derive(Clone, Debug, Default)]
pub(crate) struct Colors {
    pub names: Names,
    /// Each cell's colour code.
    pub layer: Layer,
    /// The pairs that have a price of their own. `None` forbids the change.
    pub pairs: FxHashMap<(u16, u16), Option<Price>>,
    /// The price of any other pair.
    default: Option<Price>,
    /// Every pair's price, by `from * (count + 1) + to`; empty where there are too many.
    table: Vec<Option<Price>>,
    /// Every colour's code, in order.
    codes: Vec<u16>,
    /// Forward and backward, by code: that colour, and those by way of which some change from it
    /// is cheaper. Empty where no pair has a price of its own, or there is no table.
    detours: [Vec<Vec<u16>>; 2],
    dearest: Price,
    any_forbidden: bool,
    has_fractions: bool,
}

impl Colors {
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.names.list.len()
    }

    #[inline(always)]
    pub fn code(&self, cell: u32) -> u16 {
        self.layer.get(cell as usize) as u16
    }

    /// A colour's code is its index plus one, which leaves 0 for none.
    pub fn check(&self, color: Color) -> Result<u16> {
        self.names.check(color.index(), color.1, NameKind::Color).map(|()| color.0.get())
    }

    #[inline(always)]
    pub fn of_code(&self, code: u16) -> Option<Color> {
        NonZeroU16::new(code).map(|code| Color(code, self.names.owner))
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self {
            names: self.names.clone(),
            layer: self.layer.try_clone()?,
            pairs: self.pairs.clone(),
            table: self.table.clone(),
            codes: self.codes.clone(),
            detours: self.detours.clone(),
            ..*self
        })
    }

    /// Whether any change of colour costs anything.
    pub fn matter(&self) -> bool {
        self.count() > 1 && (self.default != Some(Price(0)) || !self.pairs.is_empty())
    }

    /// Whether every change of its own is whole.
    pub fn are_whole(&self) -> bool {
        !self.has_fractions
    }

    /// The price of a change that has none of its own; `None` if that is forbidden.
    #[inline(always)]
    pub fn usual_change(&self) -> Option<Price> {
        self.default
    }

    /// The most that an allowed change costs.
    pub fn dearest_allowed(&self) -> Price {
        self.dearest
    }

    /// The most that any change costs; `None` if some are forbidden.
    pub fn dearest_change(&self) -> Option<Price> {
        (!self.any_forbidden).then_some(self.dearest)
    }

    /// The price of stepping between two colour codes, or `None` where that is forbidden.
    #[inline(always)]
    pub fn change(&self, from: u16, to: u16) -> Option<Price> {
        match self.table.get(usize::from(from) * (self.count() + 1) + usize::from(to)) {
            Some(&price) => price,
            None => self.look_up(from, to),
        }
    }

    #[inline(always)]
    pub fn codes(&self) -> &[u16] {
        &self.codes
    }

    /// The colours that a walker of this colour may gain by giving to a blank. With any other, it
    /// would do as well to keep its own, and change on leaving. One who has none gives none, and
    /// so puts off the choice until it is known where the blank is left for.
    #[inline(always)]
    pub fn worth_taking(&self, own: u16, backward: bool) -> &[u16] {
        match (self.detours[usize::from(backward)].get(usize::from(own)), usize::from(own)) {
            (_, 0) => &[0],
            (Some(codes), _) => codes,
            (None, own) if self.pairs.is_empty() => &self.codes[own - 1..own],
            (None, _) => &self.codes,
        }
    }

    /// Errs towards yes for prices that floats cannot tell apart.
    fn is_detour(&self, from: u16, via: u16, backward: bool) -> bool {
        let price = |from, to| {
            let change = if backward { self.change(to, from) } else { self.change(from, to) };
            change.map_or(f64::INFINITY, Price::as_f64)
        };
        self.codes.iter().any(|&to| {
            let (around, direct) = (price(from, via) + price(via, to), price(from, to));
            around < direct || (around.is_finite() && direct >= (1u64 << 53) as f64)
        })
    }

    fn look_up(&self, from: u16, to: u16) -> Option<Price> {
        if from == to || from == 0 || to == 0 {
            return Some(Price(0));
        }
        self.pairs.get(&(from, to)).copied().unwrap_or(self.default)
    }

    pub fn finish(&mut self, default: Option<Price>) {
        self.default = default;
        let allowed = self.pairs.values().flatten().chain(&default);
        self.dearest = allowed.copied().max_by_key(|price| price.order()).unwrap_or_default();
        self.has_fractions = self.pairs.values().flatten().any(|price| price.is_fraction());
        self.any_forbidden = self.pairs.values().chain([&default]).any(Option::is_none);
        if self.count() <= MOST_TABLED {
            let codes = 0..=self.count() as u16;
            let pairs = codes.clone().flat_map(|from| codes.clone().map(move |to| (from, to)));
            self.table = pairs.map(|(from, to)| self.look_up(from, to)).collect();
        }
        self.codes = (1..=self.count() as u16).collect();
        if !self.table.is_empty() && !self.pairs.is_empty() {
            let detours = |from, backward| {
                let is_worth = |&via: &u16| via == from || self.is_detour(from, via, backward);
                self.codes.iter().copied().filter(is_worth).collect()
            };
            let all =
                |backward| (0..=self.count() as u16).map(|from| detours(from, backward)).collect();
            self.detours = [false, true].map(all);
        }
    }

    pub fn paint(&mut self, code: u16, cells: &Mask) -> Result<()> {
        self.layer.widen(code.into(), cells.len())?;
        let Layer::Narrow(codes) = &mut self.layer else {
            return cells.ones().try_for_each(|i| self.layer.set(i, code.into(), cells.len()));
        };
        let (chunks, rest) = codes.as_chunks_mut::<64>();
        dispatch!(crate::grid::simd::level(), simd => {
            for (chunk, &word) in chunks.iter_mut().zip(cells.words()).filter(|(_, word)| **word != 0) {
                let (old, new) = (u8x64::from_slice(simd, chunk), u8x64::splat(simd, code as u8));
                mask8x64::from_bitmask(simd, word).select(new, old).store_slice(chunk);
            }
        });
        crate::grid::ones(cells.word(chunks.len())).for_each(|bit| rest[bit] = code as u8);
        Ok(())
    }
}
