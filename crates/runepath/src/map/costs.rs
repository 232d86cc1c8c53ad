//! The cost of entering each cell, and what kernels need to know of them all.

use fearless_simd::{Simd, dispatch};

use crate::key::Price;
use crate::store::{Layer, bits_where, ones};
use crate::{Mask, Result};

#[derive(Clone, Debug, Default)]
pub(crate) struct Costs {
    /// Prices. That of a wall is valid only if the cell is `priced`.
    pub layer: Layer,
    /// The cells that have a cost of their own. Empty until the first is given one.
    pub priced: Mask,
    step: Price,
    /// No cell that can be entered costs less. Edits only ever lower this.
    pub least: f64,
    /// Nor more. Edits only ever raise this.
    pub most: f64,
    /// The price that all cells had when the map was built, and how many now differ from it.
    base: Option<(Price, usize)>,
}

impl Costs {
    /// The price of a cell that is not a wall.
    #[inline(always)]
    pub fn price(&self, cell: u32) -> Price {
        Price(self.layer.get(cell as usize))
    }

    /// The price of any cell.
    pub fn hidden_price(&self, cell: u32) -> Price {
        if self.priced.get(cell as usize) { self.price(cell) } else { self.step }
    }

    /// No cell that can be entered costs less.
    pub fn floor(&self) -> Price {
        // Further up, a float may lie above the integer that it was rounded from.
        Price::of(self.least.min(Price::MODEST).into())
    }

    /// The price of every cell that is not a wall, if they all have the same.
    pub fn uniform(&self) -> Option<Price> {
        self.base.and_then(|(price, differing)| (differing == 0).then_some(price))
    }

    #[inline]
    pub fn set(&mut self, cell: usize, price: Price, len: usize) -> Result<()> {
        if self.priced.is_empty() {
            self.priced = Mask::new(len)?;
        }
        self.layer.set(cell, price.0, len)?;
        self.priced.set(cell, true);
        Ok(())
    }

    /// Gives the step's price to the open cells that have none, and surveys the result.
    pub fn finish(&mut self, step: Price, walls: &Mask) -> Result<()> {
        self.step = step;
        let len = walls.len();
        if self.priced.is_empty() {
            self.layer = Layer::Uniform(step.0);
        }
        for (at, (&priced, &wall)) in self.priced.words().iter().zip(walls.words()).enumerate() {
            for cell in ones(!priced & !wall).map(|bit| at * 64 + bit).filter(|&cell| cell < len) {
                self.layer.set(cell, step.0, len)?;
            }
        }
        let (least, most) = dispatch!(crate::simd::level(), simd => match &self.layer {
            Layer::Uniform(price) => Some((*price, *price)),
            Layer::Narrow(prices) => range(simd, prices, walls, |price| price),
            Layer::Medium(prices) => range(simd, prices, walls, |price| price),
            Layer::Wide(prices) => range(simd, prices, walls, |price| Price(price).as_f64_in_lanes()),
        })
        .map_or((step, step), |(least, most)| (Price(least), Price(most)));
        (self.least, self.most) = (least.as_f64(), most.as_f64());
        // Past 2^53, the survey's floats cannot tell neighbouring integers apart.
        let surely_equal = self.layer.wide().is_empty() || self.most < (1u64 << 53) as f64;
        self.base = (least == most && surely_equal).then_some((least, 0));
        Ok(())
    }

    /// Makes a cell's price valid, ahead of its wall being taken away.
    pub fn uncover(&mut self, cell: u32, len: usize) -> Result<()> {
        self.layer.set(cell as usize, self.hidden_price(cell).0, len)
    }

    /// Notes that a cell of this price can now be entered.
    pub fn admit(&mut self, price: Price) {
        self.least = self.least.min(price.as_f64());
        self.most = self.most.max(price.as_f64());
        if let Some((base, differing)) = &mut self.base {
            *differing += usize::from(price != *base);
        }
    }

    /// Notes that a cell of this price is gone.
    pub fn withdraw(&mut self, price: Price) {
        if let Some((base, differing)) = &mut self.base {
            *differing -= usize::from(price != *base);
        }
    }

    /// How many cells have a fractional cost of their own.
    pub fn fractions(&self) -> usize {
        if matches!(self.layer, Layer::Uniform(price) if Price(price).is_fraction()) {
            return self.priced.count();
        }
        dispatch!(crate::simd::level(), simd => {
            let mut count = 0;
            for (chunk, priced) in self.layer.wide().chunks(64).zip(self.priced.words()) {
                let fractions = bits_where(simd, chunk, |&price| Price(price).is_fraction());
                count += (fractions & priced).count_ones() as usize;
            }
            count
        })
    }
}

/// The least and the greatest price outside the walls. Nearly every run of 64 cells lies within
/// the range so far, which one vector test shows.
#[inline(always)]
fn range<S: Simd, T: Copy + Into<u64>, V: Copy + PartialOrd>(
    simd: S,
    prices: &[T],
    walls: &Mask,
    value: impl Fn(T) -> V,
) -> Option<(u64, u64)> {
    let at = walls.words().iter().position(|&word| word != u64::MAX)?;
    let first = *prices.get(at * 64 + walls.word(at).trailing_ones() as usize)?;
    let (mut least, mut most) = (first, first);
    for (chunk, wall) in prices.chunks(64).zip(walls.words()) {
        let (low, high) = (value(least), value(most));
        let outside =
            bits_where(simd, chunk, |&price| (value(price) < low) | (value(price) > high));
        for price in ones(outside & !wall).map(|bit| chunk[bit]) {
            least = if value(price) < value(least) { price } else { least };
            most = if value(price) > value(most) { price } else { most };
        }
    }
    Some((least.into(), most.into()))
}
