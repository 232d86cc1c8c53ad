//! Slices of numbers to a cost layer, in one vectorised pass.
//!
//! The narrowest layer is tried first. A value that does not fit starts the pass again one width
//! up, which on real maps happens within the first few cells or never.

use bytemuck::Pod;
use fearless_simd::{Simd, dispatch};

use crate::grid::{Buffer, Grid, Layer, Mask, Price, bits_where};
use crate::types::{Cost, CostKind, Error, Result};

/// A primitive number that can be a cell's cost.
pub trait Number: Copy + Into<Cost> + sealed::Packable {}

mod sealed {
    pub trait Packable {
        /// By what share a value may be off from the number that it was meant to be.
        const PRECISION: f64 = 0.0;

        /// Any value that is a whole number below 2^23 comes back exactly; others need not.
        fn low_bits(self) -> u32;
        fn equals(self, whole: u32) -> bool;
        /// The word of a [`Price`](crate::grid::Price), by a way that vectorises. It is right where
        /// `has_quick_price` holds, which it does only of payable values.
        fn quick_price(self) -> u64;
        fn has_quick_price(self) -> bool;
        fn payable(self) -> bool;
        fn makes_wall(self) -> bool;
    }
}

macro_rules! integers {
    ($($integer:ty as $signed:ty),*) => {$(
        impl Number for $integer {}
        impl sealed::Packable for $integer {
            #[inline(always)]
            fn low_bits(self) -> u32 {
                self as u32
            }
            #[inline(always)]
            fn equals(self, whole: u32) -> bool {
                self as $signed == whole as $signed && self.payable()
            }
            #[inline(always)]
            fn quick_price(self) -> u64 {
                self as u64
            }
            #[inline(always)]
            fn has_quick_price(self) -> bool {
                self as i64 >= 0
            }
            #[inline(always)]
            fn payable(self) -> bool {
                self >= <$integer>::default()
            }
            #[inline(always)]
            fn makes_wall(self) -> bool {
                false
            }
        }
    )*};
}
integers!(
    u8 as i32, u16 as i32, u32 as i32, u64 as i64, i8 as i32, i16 as i32, i32 as i32, i64 as i64
);

macro_rules! floats {
    ($($float:ty),*) => {$(
        impl Number for $float {}
        impl sealed::Packable for $float {
            // What `f64` loses is within the slack that every budget has.
            const PRECISION: f64 = if size_of::<$float>() < 8 { f32::EPSILON as f64 } else { 0.0 };

            #[inline(always)]
            fn low_bits(self) -> u32 {
                // Adding this power of two leaves the integer part in the low bits of the mantissa.
                const SHIFT: $float = 1.0 / <$float>::EPSILON;
                ((self + SHIFT).to_bits() ^ SHIFT.to_bits()) as u32 & i32::MAX as u32
            }
            #[inline(always)]
            fn equals(self, whole: u32) -> bool {
                self == whole as i32 as $float && whole < 1 << 23
            }
            #[inline(always)]
            fn quick_price(self) -> u64 {
                Price::of_modest(self.into()).0
            }
            #[inline(always)]
            fn has_quick_price(self) -> bool {
                (0.0..Price::MODEST).contains(&self.into())
            }
            #[inline(always)]
            fn payable(self) -> bool {
                (0.0..<$float>::INFINITY).contains(&self)
            }
            #[inline(always)]
            fn makes_wall(self) -> bool {
                self == <$float>::INFINITY
            }
        }
    )*};
}
floats!(f32, f64);

pub(crate) fn precision<T: Number>() -> f64 {
    T::PRECISION
}

/// Returns the layer and the cells that it prices. Infinite values are added to `walls`.
pub(crate) fn pack<T: Number>(grid: Grid, values: &[T], walls: &mut Mask) -> Result<(Layer, Mask)> {
    let mut packer = Packer { grid, values, walls, priced: Mask::new(values.len())? };
    let layer = dispatch!(crate::grid::simd::level(), simd => packer.narrowest(simd))?;
    Ok((layer, packer.priced))
}

struct Packer<'a, T> {
    grid: Grid,
    values: &'a [T],
    walls: &'a mut Mask,
    priced: Mask,
}

impl<T: Number> Packer<'_, T> {
    #[inline(always)]
    fn narrowest<S: Simd>(&mut self, simd: S) -> Result<Layer> {
        let byte = |value: T| value.low_bits() as u8;
        if let Some(layer) = self.pass(simd, byte, |value| value.equals(byte(value).into()))? {
            return Ok(Layer::Narrow(layer));
        }
        if let Some(layer) = self.pass(simd, T::low_bits, |value| value.equals(value.low_bits()))? {
            return Ok(Layer::Medium(layer));
        }
        if let Some(layer) = self.pass(simd, T::quick_price, T::has_quick_price)? {
            return Ok(Layer::Wide(layer));
        }
        let layer = self.pass(simd, |value| Price::of(value.into()).0, T::payable)?;
        Ok(Layer::Wide(layer.unwrap_or_default()))
    }

    /// `None` where a payable value does not fit.
    #[inline(always)]
    fn pass<S: Simd, U: Pod>(
        &mut self,
        simd: S,
        convert: impl Fn(T) -> U,
        fits: impl Fn(T) -> bool,
    ) -> Result<Option<Buffer<U>>> {
        let mut layer = Buffer::for_filling(self.values.len())?;
        for (at, (chunk, out)) in self.values.chunks(64).zip(layer.chunks_mut(64)).enumerate() {
            let fitting = bits_where(simd, chunk, |&value| fits(value));
            let misfits = !fitting & u64::MAX >> (64 - chunk.len());
            if misfits != 0 {
                if bits_where(simd, chunk, |&value| value.payable()) != fitting {
                    return Ok(None);
                }
                let wall = &mut self.walls.words_mut()[at];
                *wall |= bits_where(simd, chunk, |&value| value.makes_wall());
                if let Some(bit) = crate::grid::ones(misfits & !*wall).next() {
                    let cell = Some(self.grid.cell((at * 64 + bit) as u32));
                    return Err(Error::BadCost {
                        what: CostKind::Cell,
                        cell,
                        value: chunk[bit].into(),
                    });
                }
            }
            self.priced.words_mut()[at] = fitting;
            out.iter_mut().zip(chunk).for_each(|(out, &value)| *out = convert(value));
        }
        Ok(Some(layer))
    }
}
