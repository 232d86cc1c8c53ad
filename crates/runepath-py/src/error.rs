//! The engine's errors as Python exceptions, with every cell as `(row, col)`.

use std::io;
use std::path::Path;

use pyo3::exceptions::{PyIndexError, PyMemoryError, PyOSError, PyTypeError, PyValueError};
use pyo3::import_exception;
use pyo3::prelude::*;
use runepath::{Cost, Error, LinkFault, TileFault};

use crate::object::Object;
use crate::shape::{RowCol, Shape};

import_exception!(runepath, CostOverflowError);
import_exception!(runepath, StaleError);

const PAYABLE: &str = "must be a finite number that is not negative";

/// Turns the failure of one of runepath's crates into an exception.
pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for runepath::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(exception)
    }
}

impl<T> OrRaise<T> for runepath_formats::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| match error.is_out_of_memory {
            true => PyMemoryError::new_err(error.to_string()),
            false => PyValueError::new_err(error.to_string()),
        })
    }
}

impl<T> OrRaise<T> for Result<T, runepath_draw::Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| match error {
            runepath_draw::Error::Engine(error) => exception(error),
            runepath_draw::Error::Write { path, source } => os_error(source, &path),
            other => PyValueError::new_err(other.to_string()),
        })
    }
}

pub fn exception(error: Error) -> PyErr {
    PyValueError::new_err(match error {
        Error::Outside { cell, width, height } => {
            return outside(RowCol(cell), Shape { rows: height as usize, cols: width as usize });
        }
        Error::Overflow => return CostOverflowError::new_err(error.to_string()),
        Error::StaleField => return StaleError::new_err(error.to_string()),
        Error::OutOfMemory { .. } => return PyMemoryError::new_err(error.to_string()),
        Error::BadCost { what, cell, value } => {
            let place = cell.map(|cell| format!(" at {}", RowCol(cell))).unwrap_or_default();
            let value = spelt(value);
            format!("{what}{place} is {value}, but {PAYABLE}")
        }
        Error::BadBlank { cell, what } => {
            format!("the blank at {} cannot have {what}", RowCol(cell))
        }
        Error::BadTile { cell, fault: fault @ TileFault::BadHeight } => format!(
            "the cell {} {fault}; pass walls=~np.isfinite(heights) to make such cells walls",
            RowCol(cell)
        ),
        Error::BadTile { cell, fault } => format!("the cell {} {fault}", RowCol(cell)),
        Error::BadLink { link, fault } => {
            let fault = match fault {
                LinkFault::NotGround(cell, terrain) => {
                    format!("must join two ground cells, but {} is a {terrain}", RowCol(cell))
                }
                LinkFault::SecondForced(cell) => {
                    format!("is a second forced link from {}", RowCol(cell))
                }
                LinkFault::Door(cell) => {
                    format!(
                        "ends on the door at {}, but `doors` cannot be ends of `links`",
                        RowCol(cell)
                    )
                }
                other => other.to_string(),
            };
            format!("the link from {} to {} {fault}", RowCol(link.from), RowCol(link.to))
        }
        Error::StartNotGround { cell, terrain } => {
            format!("the start {} is a {terrain}, but a route must start on ground", RowCol(cell))
        }
        Error::IllegalMove { index, to, reason } => {
            format!("move {} to {} {reason}", index + 1, RowCol(to))
        }
        Error::TooManyCells { width, height } => {
            Error::TooManyCells { width: height, height: width }.to_string()
        }
        other => other.to_string(),
    })
}

/// As [`exception`], but a cell's cost that looks like a mark for "no data" comes with `advice`.
pub fn bad_cost(error: Error, advice: impl FnOnce(Cost) -> String) -> PyErr {
    match error {
        Error::BadCost { cell: Some(cell), value, .. } => PyValueError::new_err(format!(
            "the cost at {} is {}, but {PAYABLE}; {}",
            RowCol(cell),
            spelt(value),
            advice(value)
        )),
        other => exception(other),
    }
}

pub fn outside(cell: impl std::fmt::Display, shape: Shape) -> PyErr {
    PyIndexError::new_err(format!("cell {cell} is outside the map, whose shape is {shape}"))
}

pub fn wrong_type(name: &str, expected: &str, found: &Object) -> PyErr {
    PyTypeError::new_err(format!("{name} must be {expected}, not {}", excerpt(found)))
}

pub fn wrong_value(name: &str, expected: &str, found: &Object) -> PyErr {
    PyValueError::new_err(format!("{name} must be {expected}, not {}", excerpt(found)))
}

/// The subclass of `OSError` that Python itself would raise, with its `errno` and `filename`.
pub fn os_error(error: io::Error, path: &Path) -> PyErr {
    match error.raw_os_error().filter(|_| cfg!(unix)) {
        Some(errno) => {
            let reason = error.to_string().replace(&format!(" (os error {errno})"), "");
            PyOSError::new_err((errno, reason, path.as_os_str().to_owned()))
        }
        None => io::Error::new(error.kind(), format!("{}: {error}", path.display())).into(),
    }
}

/// A number as Python prints it.
pub fn spelt(value: Cost) -> String {
    match value {
        Cost::Int(value) => value.to_string(),
        Cost::Float(value) => format!("{value:?}").to_lowercase(),
    }
}

/// A `repr` that stays short, however large the object.
fn excerpt(object: &Object) -> String {
    let text = object.py().import("reprlib").and_then(|lib| lib.call_method1("repr", (object,)));
    text.map_or_else(|_| object.get_type().to_string(), |text| text.to_string())
}
