//! Results as NumPy arrays.

use std::sync::OnceLock;

use numpy::prelude::*;
use numpy::{Element, PyArrayDyn};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use runepath::{Cell, Cost};

use crate::object::Object;
use crate::shape::Shape;

/// Fewer elements are written sooner than the GIL could be given up and taken back.
const WORTH_DETACHING: usize = 1 << 14;

/// A new array that `fill` writes in full, in reading order.
///
/// NumPy allocates it, so that it gets huge pages where they help, and so that running out of
/// memory is a `MemoryError`.
pub fn filled<'py, T: Element>(
    py: Python<'py>,
    shape: impl IntoPyObject<'py>,
    fill: impl Send + FnOnce(&mut [T]) -> PyResult<()>,
) -> PyResult<Object<'py>> {
    static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let array = EMPTY.import(py, "numpy", "empty")?.call1((shape, numpy::dtype::<T>(py)))?;
    let mut elements = array.cast::<PyArrayDyn<T>>()?.try_readwrite()?;
    let elements = elements.as_slice_mut()?;
    if elements.len() < WORTH_DETACHING { fill(elements) } else { py.detach(|| fill(elements)) }?;
    Ok(array)
}

/// A new array of `values`, in reading order.
pub fn collected<'py, T: Element>(
    py: Python<'py>,
    shape: impl IntoPyObject<'py>,
    values: impl Send + Iterator<Item = T>,
) -> PyResult<Object<'py>> {
    filled(py, shape, |out| {
        values.enumerate().for_each(|(index, value)| out[index] = value);
        Ok(())
    })
}

/// An int64 array of `costs` if they are `whole`, else a float64 one.
pub fn costs<'py>(
    py: Python<'py>,
    shape: impl IntoPyObject<'py>,
    whole: bool,
    costs: impl Send + Iterator<Item = Cost>,
) -> PyResult<Object<'py>> {
    if whole {
        collected(py, shape, costs.map(|cost| cost.as_i64().unwrap_or(i64::MAX)))
    } else {
        collected(py, shape, costs.map(Cost::as_f64))
    }
}

/// A `(count, 2)` array of rows and columns.
pub fn cells(
    py: Python<'_>,
    count: usize,
    cells: impl Send + Iterator<Item = Cell>,
) -> PyResult<Object<'_>> {
    collected(py, (count, 2), cells.flat_map(|cell| [cell.y, cell.x].map(i64::from)))
}

/// A `(rows, cols, 2)` int32 array of the cells at these positions in reading order, or of -1.
pub fn cell_layer<'py>(py: Python<'py>, shape: Shape, positions: &[i32]) -> PyResult<Object<'py>> {
    filled(py, (shape.rows, shape.cols, 2), |out: &mut [i32]| {
        let rows = out.as_chunks_mut().0.chunks_mut(shape.cols).zip(positions.chunks(shape.cols));
        (0..).zip(rows).for_each(|(row, (out, positions))| split_row(row, positions, out));
        Ok(())
    })
}

/// Splits the positions that one row points to into rows and columns. Nearly all lie in that row or
/// beside it, and those need no division.
fn split_row(row: i32, positions: &[i32], out: &mut [[i32; 2]]) {
    let (cols, mut has_far) = (positions.len() as i32, false);
    for (out, &position) in out.iter_mut().zip(positions) {
        let along = position - row * cols;
        let (above, below, none) = (along >> 31, (cols - 1 - along) >> 31, position >> 31);
        let col = along + (cols & above) - (cols & below);
        *out = [(row + above - below) | none, col | none];
        has_far |= (none == 0) & (col as u32 >= cols as u32);
    }
    if has_far {
        for (out, position) in out.iter_mut().zip(positions).filter(|(_, at)| **at >= 0) {
            *out = [position / cols, position % cols];
        }
    }
}

/// A list of `(row, col)`. Python makes it, because PyO3 panics where a list finds no memory.
pub fn pairs<'py>(py: Python<'py>, list: &[Cell]) -> PyResult<Object<'py>> {
    let cells = cells(py, list.len(), list.iter().copied())?;
    py.import("runepath._arrays")?.call_method1("pairs", (cells,))
}

/// An array that is made when it is first asked for, and then kept.
///
/// No lock is held while it is made: a fork would leave that shut for ever in the child.
#[derive(Default)]
pub struct Lazy(OnceLock<Py<PyAny>>);

impl Lazy {
    pub fn get<'py>(
        &self,
        py: Python<'py>,
        make: impl FnOnce() -> PyResult<Object<'py>>,
    ) -> PyResult<Object<'py>> {
        let array = match self.0.get() {
            Some(array) => array,
            None => make().map(|array| self.0.get_or_init(|| array.unbind()))?,
        };
        Ok(array.bind(py).clone())
    }
}
