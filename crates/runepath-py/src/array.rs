//! Arrays of any real dtype and layout, as slices.
//!
//! An ordinary C-ordered array is read in place, with no call into NumPy. Anything else first goes
//! through `runepath._arrays.plain`.

use numpy::PyUntypedArray;
use numpy::npyffi::_PyArray_GET_ITEM_DATA;
use numpy::prelude::*;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use runepath::{Cost, Mask};

use crate::Object;
use crate::cells::Shape;
use crate::error::OrRaise;

/// A C-ordered, aligned array of native numbers.
pub struct Array<'py> {
    name: &'static str,
    data: Bound<'py, PyUntypedArray>,
    /// The cells that a masked array leaves out.
    pub masked: Option<Mask>,
}

/// The elements of an [`Array`]. Booleans come as bytes, since NumPy's may hold any.
#[derive(Clone, Copy)]
pub enum Values<'a> {
    U8(&'a [u8]),
    U16(&'a [u16]),
    U32(&'a [u32]),
    U64(&'a [u64]),
    I8(&'a [i8]),
    I16(&'a [i16]),
    I32(&'a [i32]),
    I64(&'a [i64]),
    F32(&'a [f32]),
    F64(&'a [f64]),
}

/// Evaluates `$body` with `$slice` in its own element type.
macro_rules! each_dtype {
    ($values:expr, $slice:ident => $body:expr) => {
        each_dtype!($values, $slice, $body, U8 U16 U32 U64 I8 I16 I32 I64 F32 F64)
    };
    ($values:expr, $slice:ident, $body:expr, $($variant:ident)*) => {
        match $values {
            $($crate::array::Values::$variant($slice) => $body,)*
        }
    };
}
pub(crate) use each_dtype;

impl Values<'_> {
    #[inline]
    pub fn get(self, index: usize) -> Cost {
        each_dtype!(self, values => values[index].into())
    }

    pub fn zeros(self) -> PyResult<Mask> {
        fn zeros<T: Default + PartialEq>(values: &[T]) -> runepath::Result<Mask> {
            Mask::from_slice(values, |value| *value == T::default())
        }
        each_dtype!(self, values => zeros(values)).or_raise()
    }

    pub fn negatives(self) -> PyResult<Mask> {
        fn negatives<T: Default + PartialOrd>(values: &[T]) -> runepath::Result<Mask> {
            Mask::from_slice(values, |value| *value < T::default())
        }
        each_dtype!(self, values => negatives(values)).or_raise()
    }

    /// The elements that differ from the one at `index`.
    pub fn unlike(self, index: usize) -> PyResult<Mask> {
        each_dtype!(self, values => {
            let model = values[index];
            Mask::from_slice(values, |&value| value != model)
        })
        .or_raise()
    }
}

impl<'py> Array<'py> {
    /// Reads the argument called `name`.
    pub fn new(name: &'static str, object: &Object<'py>) -> PyResult<Self> {
        static PLAIN: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        if let Ok(data) = object.cast_exact::<PyUntypedArray>() {
            let array = Self { name, data: data.clone(), masked: None };
            if array.try_values().is_some() {
                return Ok(array);
            }
        }
        let plain = PLAIN.import(object.py(), "runepath._arrays", "plain")?;
        let (data, masked): (_, Option<Object>) = plain.call1((name, object))?.extract()?;
        let masked = masked.map(|masked| Self::new(name, &masked)?.nonzero()).transpose()?;
        Ok(Self { name, data, masked })
    }

    /// Reads an argument that has an element for each cell of a map.
    pub fn layer(name: &'static str, object: &Object<'py>, shape: Shape) -> PyResult<Self> {
        let array = Self::new(name, object)?;
        if array.shape() != [shape.rows, shape.cols] {
            return Err(array.wrong_shape(&format!("have the map's shape {shape}")));
        }
        Ok(array)
    }

    pub fn shape(&self) -> &[usize] {
        self.data.shape()
    }

    pub fn len(&self) -> usize {
        self.data.len()
    }

    pub fn is_bool(&self) -> bool {
        self.data.dtype().kind() == b'b'
    }

    pub fn is_float(&self) -> bool {
        self.data.dtype().kind() == b'f'
    }

    pub fn is_masked(&self, index: usize) -> bool {
        self.masked.as_ref().is_some_and(|masked| masked.get(index))
    }

    /// The elements in reading order. Run no Python code while they are borrowed.
    pub fn values(&self) -> PyResult<Values<'_>> {
        let changed = || PyValueError::new_err(format!("{} changed while it was read", self.name));
        self.try_values().ok_or_else(changed)
    }

    /// The elements that are neither zero nor masked.
    pub fn nonzero(&self) -> PyResult<Mask> {
        let mut mask = self.values()?.zeros()?;
        self.masked.iter().for_each(|masked| mask.union(masked));
        mask.invert();
        Ok(mask)
    }

    /// This array, unless any of it is masked.
    pub fn unmasked(self) -> PyResult<Self> {
        match self.masked.as_ref().and_then(|masked| masked.ones().next()) {
            Some(_) => Err(PyValueError::new_err(format!("{} cannot be masked", self.name))),
            None => Ok(self),
        }
    }

    pub fn wrong_shape(&self, expected: &str) -> PyErr {
        let found = self.data.getattr("shape").map(|shape| shape.to_string()).unwrap_or_default();
        PyValueError::new_err(format!("{} must {expected}, but its shape is {found}", self.name))
    }

    fn try_values(&self) -> Option<Values<'_>> {
        let dtype = self.data.dtype();
        if dtype.is_native_byteorder() == Some(false) {
            return None;
        }
        Some(match (dtype.kind(), dtype.itemsize()) {
            (b'u' | b'b', 1) => Values::U8(self.slice()?),
            (b'u', 2) => Values::U16(self.slice()?),
            (b'u', 4) => Values::U32(self.slice()?),
            (b'u', 8) => Values::U64(self.slice()?),
            (b'i', 1) => Values::I8(self.slice()?),
            (b'i', 2) => Values::I16(self.slice()?),
            (b'i', 4) => Values::I32(self.slice()?),
            (b'i', 8) => Values::I64(self.slice()?),
            (b'f', 4) => Values::F32(self.slice()?),
            (b'f', 8) => Values::F64(self.slice()?),
            _ => return None,
        })
    }

    fn slice<T: runepath::Number>(&self) -> Option<&[T]> {
        if self.len() == 0 {
            return Some(&[]);
        }
        // SAFETY: `self.data` is a live array object, and proves that this thread holds the GIL.
        let first = unsafe { (*_PyArray_GET_ITEM_DATA(self.data.as_array_ptr())).data }.cast::<T>();
        debug_assert_eq!(self.data.dtype().itemsize(), size_of::<T>());
        // SAFETY: the array is contiguous and aligned, and has `len` elements of `T`'s size, for
        // which any bits are valid. `self` keeps it alive, and is tied to the GIL, without which
        // no other thread can resize it.
        (self.data.is_c_contiguous() && first.is_aligned())
            .then(|| unsafe { std::slice::from_raw_parts(first, self.len()) })
    }
}
