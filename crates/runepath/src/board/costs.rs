//! The cost of entering each cell, and what kernels need to know of them all.

use std::cmp::{max_by_key, min_by_key};

use fearless_simd::{Simd, dispatch};

use crate::grid::{Layer, Mask, Price, Summary, bits_where, ones};
use crate::types::Result;

/// An edit surveys this many cells again, which takes about 0.1 microseconds.
const PART: usize = 512;

/// The least and the greatest of some prices.
type Range = Option<(Price, Price)>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Costs {
    /// Prices. That of a wall is valid only if the cell is `priced`.
    pub layer: Layer,
    /// The cells that have a cost of their own. Empty until the first is given one.
    pub priced: Mask,
    step: Price,
    /// The least and the greatest cost outside the walls.
    pub least: f64,
    pub most: f64,
    uniform: Option<Price>,
    /// Made by the first edit, so that a map that has none pays nothing for it.
    ranges: Option<Summary<Range>>,
}

impl Costs {
    /// The price of a cell that is not a wall.
    #[inline(always)]
    pub fn price(&self, cell: u32) -> Price {
        Price(self.layer.get(cell as usize))
    }

    /// The price of any cell.
    #[inline(always)]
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
        self.uniform
    }

    pub fn try_clone(&self) -> Result<Self> {
        let (layer, priced) = (self.layer.try_clone()?, self.priced.try_clone()?);
        Ok(Self { layer, priced, ranges: None, ..*self })
    }

    /// Takes the memory that giving a cell this price of its own needs.
    #[inline(always)]
    pub fn admit(&mut self, price: Option<Price>, len: usize) -> Result<()> {
        self.priced.admit(price.is_some(), len)?;
        price.map_or(Ok(()), |price| self.layer.admit(price.0, len))
    }

    #[inline(always)]
    pub fn write(&mut self, cell: usize, price: Option<Price>) {
        self.priced.set(cell, price.is_some());
        price.into_iter().for_each(|price| self.layer.write(cell, price.0));
    }

    /// Gives the step's price to the open cells that have none, and surveys the result.
    pub fn finish(&mut self, step: Price, walls: &Mask) -> Result<()> {
        (self.step, self.ranges) = (step, None);
        let len = walls.len();
        if self.priced.is_empty() {
            self.layer = Layer::Uniform(step.0);
        }
        for (at, (&priced, &wall)) in self.priced.words().iter().zip(walls.words()).enumerate() {
            for cell in ones(!priced & !wall).map(|bit| at * 64 + bit).filter(|&cell| cell < len) {
                self.layer.set(cell, step.0, len)?;
            }
        }
        self.adopt(self.range(walls, 0..len));
        Ok(())
    }

    /// Takes the memory that an edit needs, which leaves a cell with this price of its own.
    pub fn prepare_edit(&mut self, price: Option<Price>, walls: &Mask) -> Result<()> {
        self.admit(price, walls.len())?;
        self.layer.admit(price.unwrap_or(self.step).0, walls.len())?;
        if self.ranges.is_none() && !matches!(self.layer, Layer::Uniform(_)) {
            let parts = walls.len().div_ceil(PART);
            self.ranges = Some(Summary::new(parts, |part| self.range_of(walls, part), join)?);
        }
        Ok(())
    }

    /// Follows a prepared edit of a cell's price or wall.
    pub fn finish_edit(&mut self, cell: u32, walls: &Mask) {
        // Without ranges the layer is uniform, and stays so.
        let Some(mut ranges) = self.ranges.take() else { return };
        self.layer.write(cell as usize, self.hidden_price(cell).0);
        let part = cell as usize / PART;
        ranges.update(part, self.range_of(walls, part));
        self.adopt(ranges.whole());
        self.ranges = Some(ranges);
    }

    /// The price that a cell has of its own.
    pub fn own_price(&self, cell: u32) -> Option<Price> {
        self.priced.get(cell as usize).then(|| self.price(cell))
    }

    fn adopt(&mut self, range: Range) {
        let (least, most) = range.unwrap_or((self.step, self.step));
        (self.least, self.most) = (least.as_f64(), most.as_f64());
        // Past 2^53, the survey's floats cannot tell neighbouring integers apart.
        let surely_equal = self.layer.wide().is_empty() || self.most < (1u64 << 53) as f64;
        self.uniform = (least == most && surely_equal).then_some(least);
    }

    fn range_of(&self, walls: &Mask, part: usize) -> Range {
        self.range(walls, part * PART..walls.len().min((part + 1) * PART))
    }

    /// `cells` begin with a word of the walls.
    fn range(&self, walls: &Mask, cells: std::ops::Range<usize>) -> Range {
        let walls = &walls.words()[cells.start / 64..cells.end.div_ceil(64)];
        dispatch!(crate::grid::simd::level(), simd => match &self.layer {
            Layer::Uniform(price) => Some((*price, *price)),
            Layer::Narrow(prices) => range(simd, &prices[cells], walls, |price| price),
            Layer::Medium(prices) => range(simd, &prices[cells], walls, |price| price),
            Layer::Wide(prices) => range(simd, &prices[cells], walls, |price| Price(price).as_f64_in_lanes()),
        })
        .map(|(least, most)| (Price(least), Price(most)))
    }

    /// How many cells have a fractional cost of their own.
    pub fn fractions(&self) -> usize {
        if matches!(self.layer, Layer::Uniform(price) if Price(price).is_fraction()) {
            return self.priced.count();
        }
        dispatch!(crate::grid::simd::level(), simd => {
            let mut count = 0;
            for (chunk, priced) in self.layer.wide().chunks(64).zip(self.priced.words()) {
                let fractions = bits_where(simd, chunk, |&price| Price(price).is_fraction());
                count += (fractions & priced).count_ones() as usize;
            }
            count
        })
    }
}

fn join(a: Range, b: Range) -> Range {
    let order = |price: &Price| price.order();
    let both = a.zip(b).map(|(a, b)| (min_by_key(a.0, b.0, order), max_by_key(a.1, b.1, order)));
    both.or(a).or(b)
}

/// The least and the greatest price outside the walls. Nearly every run of 64 cells lies within
/// the range so far, which one vector test shows.
#[inline(always)]
fn range<S: Simd, T: Copy + Into<u64>, V: Copy + PartialOrd>(
    simd: S,
    prices: &[T],
    walls: &[u64],
    value: impl Fn(T) -> V,
) -> Option<(u64, u64)> {
    let at = walls.iter().position(|&word| word != u64::MAX)?;
    let first = *prices.get(at * 64 + walls[at].trailing_ones() as usize)?;
    let (mut least, mut most) = (first, first);
    for (chunk, wall) in prices.chunks(64).zip(walls) {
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
