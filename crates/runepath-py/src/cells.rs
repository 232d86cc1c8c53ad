//! Cells as Python gives them: `(row, col)`, alone or many at once, and values for them.

use std::iter::repeat_n;

use numpy::PyUntypedArray;
use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{
    PyDict, PyDictKeys, PyDictValues, PyFloat, PyFrozenSet, PyInt, PyIterator, PyList, PySet,
    PyTuple,
};
use runepath::{Cell, Cost};

use crate::array::Array;
use crate::error::{outside, wrong_type};
use crate::object::Object;
use crate::shape::Shape;
use crate::{memory, scalar};

/// Reads exactly one cell.
pub fn one(shape: Shape, name: &'static str, object: &Object) -> PyResult<Cell> {
    if let Some(cell) = plain_pair(shape, object) {
        return cell;
    }
    match many(shape, name, object)?[..] {
        [cell] => Ok(cell),
        _ => Err(wrong_type(name, "one (row, col)", object)),
    }
}

/// Reads one cell, a collection or `(N, 2)` array of them, or a bool array of the map's shape.
pub fn many(shape: Shape, name: &'static str, object: &Object) -> PyResult<Vec<Cell>> {
    if let Some(cell) = plain_pair(shape, object) {
        return Ok(vec![cell?]);
    }
    if let Ok(list) = object.cast::<PyList>() {
        let mut cells = Vec::new();
        memory::reserve(&mut cells, list.len())?;
        let read = |item: Object| plain_pair(shape, &item).or_else(|| listed_pair(shape, &item));
        for cell in list.iter().map_while(read) {
            cells.push(cell?);
        }
        if cells.len() == list.len() {
            return Ok(cells);
        }
    } else if is_collection(object) {
        return many(shape, name, &object.py().get_type::<PyList>().call1((object,))?);
    } else if object.is_instance_of::<PyDict>() {
        return Err(wrong_type(name, "cells, such as a dict's keys() or values()", object));
    } else if let Ok(pair) = object.cast::<PyTuple>()
        && let Ok((rows, _)) = pair.extract::<(Bound<PyUntypedArray>, Bound<PyUntypedArray>)>()
        && rows.len().is_ok()
    {
        return Err(PyValueError::new_err(format!(
            "{name} is a pair of arrays, which could be two cells or rows and columns; \
             give a list of cells, np.argwhere(mask) or the mask itself"
        )));
    }
    from_array(shape, name, object)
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
    memory::collect(first.iter().copied().cycle().zip(second.iter().copied().cycle()).take(count))
}

/// Reads one value for all of `count` cells, or one for each.
pub fn values(name: &'static str, given: &Object, count: usize) -> PyResult<Vec<Cost>> {
    if given.is_instance_of::<PyInt>() || given.is_instance_of::<PyFloat>() {
        return memory::collect(repeat_n(scalar::cost(name, given)?, count));
    }
    let array = Array::new(name, given)?.unmasked()?;
    match *array.shape() {
        [] => array.read(|values| memory::collect(repeat_n(values.get(0), count))),
        [length] if length == count => {
            array.read(|values| memory::collect((0..count).map(|index| values.get(index))))
        }
        _ => Err(array.wrong_shape(&format!("be one value, or one for each of {count} cells"))),
    }
}

/// Whether it holds cells in a way that NumPy cannot read.
fn is_collection(object: &Object) -> bool {
    !object.is_instance_of::<PyUntypedArray>()
        && (object.is_instance_of::<PySet>()
            || object.is_instance_of::<PyFrozenSet>()
            || object.is_instance_of::<PyDictKeys>()
            || object.is_instance_of::<PyIterator>()
            || object.is_instance_of::<PyDictValues>())
}

/// The common case, a tuple of two integers, without a call into NumPy.
fn plain_pair(shape: Shape, object: &Object) -> Option<PyResult<Cell>> {
    let pair = object.cast::<PyTuple>().ok()?;
    match pair.extract() {
        Ok((row, col)) => Some(check(shape, row, col)),
        Err(error) => {
            error.is_instance_of::<PyOverflowError>(pair.py()).then(|| Err(outside(pair, shape)))
        }
    }
}

/// A cell as `tolist()` gives it. Two bools may be a row of a mask instead.
fn listed_pair(shape: Shape, object: &Object) -> Option<PyResult<Cell>> {
    let pair = object.cast::<PyList>().ok().filter(|list| list.len() == 2)?;
    let index = |at| pair.get_item(at).ok()?.cast_exact::<PyInt>().ok()?.extract().ok();
    Some(check(shape, index(0)?, index(1)?))
}

fn from_array(shape: Shape, name: &'static str, object: &Object) -> PyResult<Vec<Cell>> {
    let array = Array::new(name, object)?;
    if array.is_bool() {
        let mask = array.of_shape(shape)?.nonzero()?;
        return memory::collect(mask.ones().map(|index| shape.at(index)));
    }
    if !matches!(array.shape(), [0 | 2] | [_, 2]) {
        return Err(array.wrong_shape("be one (row, col) or an (N, 2) array of them"));
    }
    let count = array.len() / 2;
    if array.is_float() && count > 0 {
        return Err(wrong_type(name, "made of integers", object));
    }
    array.unmasked()?.read(|values| {
        memory::try_collect((0..count).map(|at| {
            match (values.get(2 * at), values.get(2 * at + 1)) {
                (Cost::Int(row), Cost::Int(col)) => check(shape, row, col),
                (row, col) => Err(outside(format_args!("({row}, {col})"), shape)),
            }
        }))
    })
}

fn check(shape: Shape, row: i64, col: i64) -> PyResult<Cell> {
    if (0..shape.rows as i64).contains(&row) && (0..shape.cols as i64).contains(&col) {
        Ok(Cell::new(col as u32, row as u32))
    } else {
        Err(outside(format_args!("({row}, {col})"), shape))
    }
}
