//! Arrays of any real dtype and layout, as slices.
//!
//! An ordinary C-ordered array is read in place, with no call into NumPy. Anything else first goes
//! through `runepath._arrays.plain`.

use bytemuck::AnyBitPattern;
use numpy::npyffi::_PyArray_GET_ITEM_DATA;
use numpy::prelude::*;
use numpy::{PyArrayDescr, PyUntypedArray};
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyFloat, PyInt};
use runepath::{Cost, Mask};

use crate::error::OrRaise;
use crate::object::Object;
use crate::shape::Shape;

const FLOAT16_EPSILON: f64 = 1.0 / 1024.0;

/// A C-ordered, aligned array of native numbers.
pub struct Array<'py> {
    name: &'static str,
    data: Bound<'py, PyUntypedArray>,
    /// As it was at first. Python code that runs between two reads can change an array's shape.
    shape: Vec<usize>,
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

    fn has_fractions(self) -> bool {
        fn any<T: Copy + Into<f64>>(values: &[T]) -> bool {
            // Adding this rounds to a whole number, by a way that vectorises.
            const SHIFT: f64 = 1.0 / f64::EPSILON;
            let is_fraction = |size: f64| (size < SHIFT) & (size + SHIFT - SHIFT != size);
            let note = |any: bool, &value: &T| any | is_fraction(value.into().abs());
            values.chunks(1024).any(|chunk| chunk.iter().fold(false, note))
        }
        match self {
            Self::F32(values) => any(values),
            Self::F64(values) => any(values),
            _ => false,
        }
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
        let wrap = |data: Bound<'py, PyUntypedArray>, masked| Self {
            name,
            shape: data.shape().to_vec(),
            data,
            masked,
        };
        if let Ok(data) = object.cast_exact::<PyUntypedArray>() {
            let array = wrap(data.clone(), None);
            if array.try_read(|_| ()).is_some() {
                return Ok(array);
            }
        }
        let plain = PLAIN.import(object.py(), "runepath._arrays", "plain")?;
        let (data, masked): (_, Option<Object>) = plain.call1((name, object))?.extract()?;
        Ok(wrap(data, masked.map(|masked| Self::new(name, &masked)?.nonzero()).transpose()?))
    }

    /// Reads an argument that has an element for each cell of a map.
    pub fn layer(name: &'static str, object: &Object<'py>, shape: Shape) -> PyResult<Self> {
        Self::new(name, object)?.of_shape(shape)
    }

    /// This array, if it has an element for each cell of a map.
    pub fn of_shape(self, shape: Shape) -> PyResult<Self> {
        if self.shape != [shape.rows, shape.cols] {
            return Err(self.wrong_shape(&format!("have the map's shape {shape}")));
        }
        Ok(self)
    }

    /// The relative error with which an array or a NumPy scalar holds the numbers that its user
    /// meant. It is 0 for float64, which the engine allows for, and where all of them are whole.
    pub fn rounding(object: &Object<'py>) -> PyResult<f64> {
        if object.is_instance_of::<PyInt>() || object.is_instance_of::<PyFloat>() {
            return Ok(0.0);
        }
        let dtype = object.getattr_opt(intern!(object.py(), "dtype"))?;
        let dtype = dtype.and_then(|dtype| dtype.cast_into::<PyArrayDescr>().ok());
        let epsilon = match dtype.map(|dtype| (dtype.kind(), dtype.itemsize())) {
            Some((b'f', 2)) => FLOAT16_EPSILON,
            Some((b'f', 4)) => f32::EPSILON.into(),
            _ => return Ok(0.0),
        };
        let has_fractions =
            Self::new("an array", object)?.read(|values| Ok(values.has_fractions()))?;
        Ok(if has_fractions { epsilon } else { 0.0 })
    }

    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    pub fn len(&self) -> usize {
        self.shape.iter().product()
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

    /// Lends the elements, in reading order.
    pub fn read<R>(&self, reader: impl Send + FnOnce(Values) -> PyResult<R>) -> PyResult<R> {
        let changed = || PyValueError::new_err(format!("{} changed while it was read", self.name));
        self.try_read(reader).ok_or_else(changed)?
    }

    /// The elements that are neither zero nor masked.
    pub fn nonzero(&self) -> PyResult<Mask> {
        let mut mask = self.read(|values| values.zeros())?;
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

    fn try_read<R>(&self, reader: impl Send + FnOnce(Values) -> R) -> Option<R> {
        let dtype = self.data.dtype();
        if dtype.is_native_byteorder() == Some(false) {
            return None;
        }
        match (dtype.kind(), dtype.itemsize()) {
            (b'u' | b'b', 1) => self.lend(|slice| reader(Values::U8(slice))),
            (b'u', 2) => self.lend(|slice| reader(Values::U16(slice))),
            (b'u', 4) => self.lend(|slice| reader(Values::U32(slice))),
            (b'u', 8) => self.lend(|slice| reader(Values::U64(slice))),
            (b'i', 1) => self.lend(|slice| reader(Values::I8(slice))),
            (b'i', 2) => self.lend(|slice| reader(Values::I16(slice))),
            (b'i', 4) => self.lend(|slice| reader(Values::I32(slice))),
            (b'i', 8) => self.lend(|slice| reader(Values::I64(slice))),
            (b'f', 4) => self.lend(|slice| reader(Values::F32(slice))),
            (b'f', 8) => self.lend(|slice| reader(Values::F64(slice))),
            _ => None,
        }
    }

    fn lend<T: AnyBitPattern, R>(&self, reader: impl Send + FnOnce(&[T]) -> R) -> Option<R> {
        let (array, len) = (&self.data, self.len());
        if len == 0 {
            return Some(reader(&[]));
        }
        // SAFETY: `array` is a strong reference to an object that was checked to be an `ndarray`,
        // so it has these fields, and it proves that this thread holds the GIL, which guards them.
        let first = unsafe { (*_PyArray_GET_ITEM_DATA(array.as_array_ptr())).data }.cast::<T>();
        let fits = array.len() == len && array.dtype().itemsize() == size_of::<T>();
        if !(fits && array.is_c_contiguous() && first.is_aligned() && !first.is_null()) {
            return None;
        }
        // SAFETY:
        // - Extent: by the checks above, `first` is aligned, not null, and the start of `len`
        //   adjacent elements of `T`'s size. NumPy keeps those within one allocation of at most
        //   `isize::MAX` bytes.
        // - Values: any bits are a valid `T`. Memory that NumPy leaves unset (`np.empty`) comes
        //   from outside Rust, and reads as arbitrary bits.
        // - Lifetime: the slice cannot outlive `reader`, and until then `array` keeps the memory's
        //   owner alive. To move or free it (`resize`, `mmap.close`) takes Python code. No other
        //   thread runs any, as the module declares that it needs the GIL and this thread keeps
        //   it. `reader` runs none: being `Send`, it holds no `Python` token or `Bound`, and no
        //   reader attaches or drops a Python object; an exception that one returns is made later.
        // - Aliasing: this crate writes only to arrays that it has just made and not yet shared.
        //   That leaves native code that writes without the GIL, which no reader of an array can
        //   rule out, NumPy's own included. The manual makes that the caller's duty.
        Some(reader(unsafe { std::slice::from_raw_parts(first, len) }))
    }
}
