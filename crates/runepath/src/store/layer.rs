//! A number for each cell, stored no wider than the largest needs.

use bytemuck::Pod;

use super::Buffer;
use crate::Result;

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
            $crate::store::Layer::Uniform($value) => $uniform,
            $crate::store::Layer::Narrow($values) => $varied,
            $crate::store::Layer::Medium($values) => $varied,
            #[allow(clippy::useless_conversion, clippy::unnecessary_cast)]
            $crate::store::Layer::Wide($values) => $varied,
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
        if value > self.capacity() || matches!(*self, Self::Uniform(all) if all != value) {
            self.widen(value, len)?;
        }
        each_width!(self, _ => {}, values => values[index] = value as _);
        Ok(())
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
