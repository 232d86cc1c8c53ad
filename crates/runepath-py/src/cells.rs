//! Cells as Python has them: `(row, col)`, alone or many at once.

use std::fmt;

use numpy::PyUntypedArray;
use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyFrozenSet, PyIterator, PyList, PySet, PyTuple};
use runepath::{Cell, Cost, Map};

use crate::Object;
use crate::array::Array;
use crate::error::{outside, wrong_type};

/// Shows a cell as `(row, col)`.
pub struct RowCol(pub Cell);

impl fmt::Display for RowCol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.0.y, self.0.x)
    }
}

pub fn row_col(cell: Cell) -> (u32, u32) {
    (cell.y, cell.x)
}

/// The size of a map, which the cells in arguments are held to.
#[derive(Clone, Copy)]
pub struct Shape {
    pub rows: usize,
    pub cols: usize,
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.rows, self.cols)
    }
}

impl Shape {
    pub fn of(map: &Map) -> Self {
        Self { rows: map.height() as usize, cols: map.width() as usize }
    }

    pub fn pair(self) -> (usize, usize) {
        (self.rows, self.cols)
    }

    /// The cell at a position in reading order.
    pub fn at(self, index: usize) -> Cell {
        Cell::new((index % self.cols) as u32, (index / self.cols) as u32)
    }

    /// Every cell, in reading order.
    pub fn all(self) -> impl Iterator<Item = Cell> {
        (0..self.rows as u32).flat_map(move |y| (0..self.cols as u32).map(move |x| Cell::new(x, y)))
    }

    /// Reads exactly one cell.
    pub fn cell(self, name: &'static str, object: &Object) -> PyResult<Cell> {
        match self.cells(name, object)?[..] {
            [cell] => Ok(cell),
            _ => Err(wrong_type(name, "one (row, col)", object)),
        }
    }

    /// Reads one cell, a collection or `(N, 2)` array of them, or a bool array of this shape.
    pub fn cells(self, name: &'static str, object: &Object) -> PyResult<Vec<Cell>> {
        if let Some(cell) = self.plain_pair(object) {
            return Ok(vec![cell?]);
        }
        if let Ok(list) = object.cast::<PyList>()
            && let Some(cells) = list.iter().map(|item| self.plain_pair(&item)).collect()
        {
            return cells;
        }
        if object.is_instance_of::<PySet>()
            || object.is_instance_of::<PyFrozenSet>()
            || object.is_instance_of::<PyIterator>()
        {
            return self.cells(name, &object.py().get_type::<PyList>().call1((object,))?);
        }
        if let Ok((rows, _)) = object.extract::<(Bound<PyUntypedArray>, Bound<PyUntypedArray>)>()
            && rows.len().is_ok()
        {
            return Err(PyValueError::new_err(format!(
                "{name} is a pair of arrays, which could be two cells or rows and columns; \
                 give a list of cells, np.argwhere(mask) or the mask itself"
            )));
        }
        self.array_of_cells(name, object)
    }

    /// The common case, a tuple of two integers, without a call into NumPy.
    fn plain_pair(self, object: &Object) -> Option<PyResult<Cell>> {
        let pair = object.cast::<PyTuple>().ok()?;
        match pair.extract() {
            Ok((row, col)) => Some(self.check(row, col)),
            Err(error) => (error.is_instance_of::<PyOverflowError>(pair.py()))
                .then(|| Err(outside(pair, self))),
        }
    }

    fn array_of_cells(self, name: &'static str, object: &Object) -> PyResult<Vec<Cell>> {
        let array = Array::new(name, object)?;
        if array.is_bool() {
            let mask = Array::layer(name, object, self)?.nonzero()?;
            return Ok(mask.ones().map(|index| self.at(index)).collect());
        }
        if !matches!(array.shape(), [0 | 2] | [_, 2]) {
            return Err(array.wrong_shape("be one (row, col) or an (N, 2) array of them"));
        }
        if array.is_float() && array.len() > 0 {
            return Err(wrong_type(name, "made of integers", object));
        }
        let array = array.unmasked()?;
        let values = array.values()?;
        let cell = |at: usize| match (values.get(2 * at), values.get(2 * at + 1)) {
            (Cost::Int(row), Cost::Int(col)) => self.check(row, col),
            (row, col) => Err(outside(format_args!("({row}, {col})"), self)),
        };
        (0..array.len() / 2).map(cell).collect()
    }

    pub fn check(self, row: i64, col: i64) -> PyResult<Cell> {
        if (0..self.rows as i64).contains(&row) && (0..self.cols as i64).contains(&col) {
            Ok(Cell::new(col as u32, row as u32))
        } else {
            Err(outside(format_args!("({row}, {col})"), self))
        }
    }
}

/// Pairs two lists of cells. A single cell on one side goes with each on the other.
pub fn paired(names: &str, first: &[Cell], second: &[Cell]) -> PyResult<Vec<(Cell, Cell)>> {
    let count = match (first.len(), second.len()) {
        (1, count) | (count, 1) => count,
        (a, b) if a == b => a,
        (a, b) => {
            let message = format!("{names} must be equally many, but there are {a} and {b}");
            return Err(PyValueError::new_err(message));
        }
    };
    Ok(first.iter().copied().cycle().zip(second.iter().copied().cycle()).take(count).collect())
}
