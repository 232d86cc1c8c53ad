//! The numbers of a raster, in the few types that hold every file's exactly.

use bytemuck::{Pod, cast_slice_mut, pod_read_unaligned};
use runepath::internal::Buffer;
use runepath::{Cost, Mask};

use crate::Result;

pub enum Values {
    I32(Buffer<i32>),
    I64(Buffer<i64>),
    U64(Buffer<u64>),
    F32(Buffer<f32>),
    F64(Buffer<f64>),
}

/// Runs the same code on the buffer of any type.
macro_rules! each_type {
    ($values:expr, $buffer:ident => $body:expr) => {
        match $values {
            $crate::raster::values::Values::I32($buffer) => $body,
            $crate::raster::values::Values::I64($buffer) => $body,
            $crate::raster::values::Values::U64($buffer) => $body,
            $crate::raster::values::Values::F32($buffer) => $body,
            $crate::raster::values::Values::F64($buffer) => $body,
        }
    };
}
pub(crate) use each_type;

impl Values {
    pub fn is_float(&self) -> bool {
        matches!(self, Self::F32(_) | Self::F64(_))
    }

    pub fn get(&self, index: usize) -> Cost {
        each_type!(self, values => values[index].into())
    }

    pub fn as_bytes_mut(&mut self) -> &mut [u8] {
        each_type!(self, values => cast_slice_mut(values))
    }

    /// The cells that hold `mark`, as near as their type can spell it.
    pub fn equal_to(&self, mark: Cost) -> Result<Mask> {
        let (whole, float) = (mark.as_i64(), mark.as_f64());
        // The least float32 is a usual mark, which programs write to six digits or more.
        let is_extreme = |value: f64| (3.4028e38..3.4029e38).contains(&value.abs());
        Ok(match self {
            Self::I32(values) => Mask::from_slice(values, |&value| Some(value.into()) == whole),
            Self::I64(values) => Mask::from_slice(values, |&value| Some(value) == whole),
            Self::U64(values) => Mask::from_slice(values, |&value| mark == value),
            _ if float.is_nan() => self.floats_where(f64::is_nan),
            _ if is_extreme(float) => self.floats_where(|v| is_extreme(v) && v * float > 0.0),
            Self::F32(values) => Mask::from_slice(values, |&value| value == float as f32),
            Self::F64(values) => Mask::from_slice(values, |&value| value == float),
        }?)
    }

    pub fn not_finite(&self) -> Result<Mask> {
        Ok(self.floats_where(|value| !value.is_finite())?)
    }

    fn floats_where(&self, test: impl Fn(f64) -> bool) -> runepath::Result<Mask> {
        match self {
            Self::F32(values) => Mask::from_slice(values, |&value| test(value.into())),
            Self::F64(values) => Mask::from_slice(values, |&value| test(value)),
            _ => Mask::new(each_type!(self, values => values.len())),
        }
    }
}

/// How a file stores a number.
#[derive(Clone, Copy)]
pub struct Encoding {
    /// Copies numbers, in this machine's byte order, into the bytes of [`Values`].
    pub widen: fn(&[u8], &mut [u8]),
    allocate: fn(usize) -> runepath::Result<Values>,
}

impl Encoding {
    /// By NumPy's letters: `u`nsigned, `i`nteger or `f`loat.
    pub fn new(class: char, size: usize) -> Option<Self> {
        macro_rules! stored {
            ($narrow:ty, $variant:ident, $convert:expr) => {
                Self {
                    widen: |from, to| widen::<$narrow, _>(from, to, $convert),
                    allocate: |len| Buffer::zeroed(len).map(Values::$variant),
                }
            };
        }
        Some(match (class, size) {
            ('u', 1) => stored!(u8, I32, i32::from),
            ('u', 2) => stored!(u16, I32, i32::from),
            ('u', 4) => stored!(u32, I64, i64::from),
            ('u', 8) => stored!(u64, U64, u64::from),
            ('i', 1) => stored!(i8, I32, i32::from),
            ('i', 2) => stored!(i16, I32, i32::from),
            ('i', 4) => stored!(i32, I32, i32::from),
            ('i', 8) => stored!(i64, I64, i64::from),
            ('f', 2) => stored!(u16, F32, |bits| half::f16::from_bits(bits).to_f32()),
            ('f', 4) => stored!(f32, F32, f32::from),
            ('f', 8) => stored!(f64, F64, f64::from),
            _ => return None,
        })
    }

    /// Room for so many numbers. Memory is taken only as it is filled.
    pub fn zeroed(self, len: usize) -> Result<Values> {
        Ok((self.allocate)(len)?)
    }
}

fn widen<Narrow: Pod, Wide: Pod>(from: &[u8], to: &mut [u8], convert: impl Fn(Narrow) -> Wide) {
    let numbers = from.chunks_exact(size_of::<Narrow>()).map(pod_read_unaligned);
    cast_slice_mut(to).iter_mut().zip(numbers).for_each(|(wide, narrow)| *wide = convert(narrow));
}

/// Numbers as they are read from text: integers until the first that is not one.
pub enum Parsed {
    Whole(Vec<i64>),
    Floats(Vec<f64>),
}

impl Parsed {
    pub fn with_capacity(len: usize) -> Result<Self> {
        let mut numbers = Vec::new();
        numbers.try_reserve_exact(len).map_err(std::io::Error::from)?;
        Ok(Self::Whole(numbers))
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Whole(numbers) => numbers.len(),
            Self::Floats(numbers) => numbers.len(),
        }
    }

    #[inline]
    pub fn push(&mut self, number: Cost) {
        match (&mut *self, number) {
            (Self::Whole(numbers), Cost::Int(number)) => numbers.push(number),
            (Self::Floats(numbers), _) => numbers.push(number.as_f64()),
            (Self::Whole(numbers), Cost::Float(_)) => {
                *self =
                    Self::Floats(std::mem::take(numbers).into_iter().map(|n| n as f64).collect());
                self.push(number);
            }
        }
    }

    pub fn finish(self) -> Values {
        match self {
            Self::Whole(numbers) => Values::I64(numbers.into()),
            Self::Floats(numbers) => Values::F64(numbers.into()),
        }
    }
}

/// A number with a decimal point or a decimal comma.
#[inline]
pub fn parse_number(word: &str) -> Option<Cost> {
    word.parse().or_else(|_| word.replacen(',', ".", 1).replace('\u{2212}', "-").parse()).ok()
}
