//! What one query changes about a map. It takes memory and time for the cells that it lists only.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;

use super::features::Features;
use crate::board::{Costs, Number, pack};
use crate::grid::{Arithmetic, Grid, Key, Layer, Mask, Price, copy_entries, ones, reserve_entry};
use crate::types::{Cell, Cost, CostKind, Error, Result};

/// What a query can say of a cell.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Mark {
    Avoid,
    Stop,
    NoEnd,
    Extra,
}

impl Mark {
    #[inline(always)]
    pub fn feature(self) -> Features {
        [Features::AVOID, Features::STOP, Features::NO_END, Features::EXTRA][self as usize]
    }
}

#[derive(Debug, Default)]
pub(crate) struct Overlay {
    /// For each run of 64 cells that has any, a word for each mark.
    marks: FxHashMap<u32, [u64; 4]>,
    extras: FxHashMap<u32, Price>,
    /// An extra cost for every cell, beside those.
    layer: Option<Arc<Costs>>,
    pub features: Features,
    /// Among the listed extras: whether any is not whole, and the greatest.
    has_fractions: bool,
    dearest: f64,
    layer_has_fractions: bool,
}

impl Overlay {
    pub fn empty() -> &'static Self {
        static EMPTY: LazyLock<Overlay> = LazyLock::new(Overlay::default);
        &EMPTY
    }

    pub fn try_clone(&self) -> Result<Self> {
        let (marks, extras) = (copy_entries(&self.marks)?, copy_entries(&self.extras)?);
        Ok(Self { marks, extras, layer: self.layer.clone(), ..*self })
    }

    /// Makes room for some more cells, where that is quicker than growing.
    pub fn expect(&mut self, cells: usize) {
        _ = self.marks.try_reserve(cells.min(256));
    }

    #[inline]
    pub fn mark(&mut self, cell: u32, mark: Mark) -> Result<()> {
        reserve_entry(&mut self.marks)?.entry(cell / 64).or_default()[mark as usize] |=
            1 << (cell % 64);
        self.features = self.features | mark.feature();
        Ok(())
    }

    pub fn add_extra(&mut self, grid: Grid, cell: Cell, cost: Cost) -> Result<()> {
        let (index, check) =
            (grid.index(cell)?, |cost| Price::checked(cost, CostKind::Extra, Some(cell)));
        self.has_fractions |= check(cost)?.is_fraction();
        let total = reserve_entry(&mut self.extras)?.entry(index).or_default();
        *total = check(total.cost() + Price::of(cost).cost())?;
        self.dearest = self.dearest.max(total.as_f64());
        self.mark(index, Mark::Extra)
    }

    pub fn set_layer<T: Number>(&mut self, grid: Grid, extras: &[T]) -> Result<()> {
        grid.check_len(extras.len())?;
        let (mut costs, mut infinite) = (Costs::default(), Mask::new(grid.len())?);
        let refuse = |cell, value| Error::BadCost { what: CostKind::Extra, cell, value };
        (costs.layer, costs.priced) =
            pack(grid, extras, &mut infinite).map_err(|error| match error {
                Error::BadCost { cell, value, .. } => refuse(cell, value),
                error => error,
            })?;
        if let Some(cell) = infinite.ones().next() {
            return Err(refuse(Some(grid.cell(cell as u32)), Cost::INFINITY));
        }
        costs.finish(Price(0), &infinite)?;
        self.layer_has_fractions = costs.fractions() > 0;
        (self.layer, self.features) = (Some(Arc::new(costs)), self.features | Features::EXTRA);
        Ok(())
    }

    pub fn is_whole(&self) -> bool {
        !self.has_fractions && !self.layer_has_fractions
    }

    /// No cell's extra cost is more.
    pub fn dearest_extra(&self) -> f64 {
        self.dearest + self.layer.as_ref().map_or(0.0, |layer| layer.most)
    }

    #[inline(always)]
    pub fn has(&self, cell: u32, mark: Mark) -> bool {
        self.word(cell / 64, mark) >> (cell % 64) & 1 != 0
    }

    /// Which of the 64 cells from `start` on have a mark.
    #[inline(always)]
    pub fn window(&self, start: usize, mark: Mark) -> u64 {
        let [low, high] =
            [0, 1].map(|next| u128::from(self.word((start / 64) as u32 + next, mark)));
        ((high << 64 | low) >> (start % 64)) as u64
    }

    #[inline(always)]
    fn word(&self, at: u32, mark: Mark) -> u64 {
        self.marks.get(&at).map_or(0, |words| words[mark as usize])
    }

    /// The cells that have a mark, in no order.
    pub fn cells(&self, mark: Mark) -> impl Iterator<Item = u32> {
        (self.marks.iter()).flat_map(move |(at, words)| {
            ones(words[mark as usize]).map(move |bit| at * 64 + bit as u32)
        })
    }

    /// How many runs of 64 cells hold a mark.
    pub fn marked_runs(&self) -> usize {
        self.marks.len()
    }

    pub fn extra_layer(&self) -> Option<&Layer> {
        self.layer.as_ref().map(|costs| &costs.layer)
    }

    /// A cell's extra cost, but for that in the layer.
    #[inline(always)]
    pub fn listed_extra(&self, cell: u32) -> Price {
        self.extras.get(&cell).copied().unwrap_or_default()
    }

    #[inline(always)]
    pub fn extra<A: Arithmetic>(&self, cell: u32) -> Key {
        let layered = self.layer.as_ref().map_or(0, |layer| A::key(layer.price(cell)));
        A::add(layered, A::key(self.listed_extra(cell)))
    }
}
