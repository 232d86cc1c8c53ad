//! A number for each cell, stored no wider than the largest needs.

use std::ops::RangeInclusive;

use bytemuck::Pod;

use super::buffer::Buffer;
use super::mask::Mask;
use crate::types::Result;

/// A number for each cell, stored no wider than the largest needs.
#[derive(Clone, Debug)]
pub(crate) enum Layer {
    Uniform(u64),
    Narrow(Buffer<u8>),
    Medium(Buffer<u32>),
    Wide(Buffer<u64>),
}

/// Matches a layer, with one arm for the uniform case and one for a slice of any width.
macro_rules! each_width {
    ($layer:expr, $value:pat => $uniform:expr, $values:ident => $varied:expr) => {
        match $layer {
            $crate::grid::Layer::Uniform($value) => $uniform,
            $crate::grid::Layer::Narrow($values) => $varied,
            $crate::grid::Layer::Medium($values) => $varied,
            #[allow(clippy::useless_conversion, clippy::unnecessary_cast)]
            $crate::grid::Layer::Wide($values) => $varied,
        }
    };
}
pub(crate) use each_width;

impl Default for Layer {
    fn default() -> Self {
        Self::Uniform(0)
    }
}

impl Layer {
    #[inline(always)]
    pub fn get(&self, index: usize) -> u64 {
        each_width!(self, value => *value, values => values[index].into())
    }

    /// Stores a value, first widening the layer of `len` cells if it must.
    #[inline]
    pub fn set(&mut self, index: usize, value: u64, len: usize) -> Result<()> {
        self.admit(value, len).map(|()| self.write(index, value))
    }

    /// Widens the layer of `len` cells if it must, so that a value can be written.
    #[inline(always)]
    pub fn admit(&mut self, value: u64, len: usize) -> Result<()> {
        if value > self.capacity() || matches!(*self, Self::Uniform(all) if all != value) {
            self.widen(value, len)?;
        }
        Ok(())
    }

    /// Stores a value that was admitted.
    #[inline(always)]
    pub fn write(&mut self, index: usize, value: u64) {
        each_width!(self, _ => {}, values => values[index] = value as _);
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(match self {
            Self::Uniform(value) => Self::Uniform(*value),
            Self::Narrow(values) => Self::Narrow(values.try_clone()?),
            Self::Medium(values) => Self::Medium(values.try_clone()?),
            Self::Wide(values) => Self::Wide(values.try_clone()?),
        })
    }

    /// The cells whose value is among some codes. A uniform layer must hold none of them.
    pub fn cells_among(&self, codes: RangeInclusive<u16>) -> Result<Mask> {
        let (least, most) = codes.into_inner();
        each_width!(self, _ => Ok(Mask::default()), values => {
            Mask::from_slice(values, |&value| (value as u16).wrapping_sub(least) <= most - least)
        })
    }

    /// Makes this a slice of `len` cells that can hold `value`.
    #[cold]
    pub fn widen(&mut self, value: u64, len: usize) -> Result<()> {
        let most = match *self {
            Self::Uniform(all) => all.max(value),
            _ if value <= self.capacity() => return Ok(()),
            _ => value,
        };
        *self = match most {
            ..=0xff => Self::Narrow(self.copied(len, |value| value as u8)?),
            0x100..=0xffff_ffff => Self::Medium(self.copied(len, |value| value as u32)?),
            _ => Self::Wide(self.copied(len, |value| value)?),
        };
        Ok(())
    }

    /// The values, if any may be too large for 32 bits.
    pub fn wide(&self) -> &[u64] {
        match self {
            Self::Wide(values) => values,
            _ => &[],
        }
    }

    #[inline]
    fn capacity(&self) -> u64 {
        match self {
            Self::Narrow(_) => u8::MAX.into(),
            Self::Medium(_) => u32::MAX.into(),
            Self::Uniform(_) | Self::Wide(_) => u64::MAX,
        }
    }

    fn copied<T: Pod>(&self, len: usize, convert: impl Fn(u64) -> T) -> Result<Buffer<T>> {
        let mut copy = Buffer::zeroed(len)?;
        if !matches!(self, Self::Uniform(0)) {
            copy.iter_mut().enumerate().for_each(|(i, value)| *value = convert(self.get(i)));
        }
        Ok(copy)
    }
}
