//! Single numbers and names, to and from Python.

use std::sync::LazyLock;
use std::thread::available_parallelism;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::PyFloat;
use runepath::{Cost, Side};

use crate::error::{wrong_type, wrong_value};
use crate::object::Object;

/// Any real number. Whether it can be paid is for the engine to say.
pub fn cost(name: &str, value: &Object) -> PyResult<Cost> {
    if let Ok(float) = value.cast::<PyFloat>() {
        return Ok(Cost::Float(float.value()));
    }
    match value.extract() {
        Ok(whole) => Ok(Cost::Int(whole)),
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => {
            Err(wrong_value(name, "from 0 to 2^63 - 1", value))
        }
        Err(_) => value.extract().map(Cost::Float).map_err(|_| wrong_type(name, "a number", value)),
    }
}

/// A budget that allows for a relative `rounding` of the costs.
pub fn widened(budget: Cost, rounding: f64) -> Cost {
    let is_exact = rounding == 0.0 || !budget.is_payable();
    if is_exact { budget } else { Cost::Float(budget.as_f64() * (1.0 + rounding)) }
}

pub fn side(name: &str, value: &Object) -> PyResult<Side> {
    let side = value.extract().ok().and_then(Side::from_name);
    side.ok_or_else(|| wrong_value(name, "'n', 'ne', 'e', 'se', 's', 'sw', 'w' or 'nw'", value))
}

pub fn number(py: Python<'_>, cost: Cost) -> PyResult<Object<'_>> {
    match cost {
        Cost::Int(value) => value.into_bound_py_any(py),
        Cost::Float(value) => value.into_bound_py_any(py),
    }
}

/// A whole number of at least `least`; `None` or `inf` for no limit.
pub fn limit(name: &str, value: &Object, least: u32) -> PyResult<Option<u32>> {
    let limit = if value.is_none() { Cost::INFINITY } else { cost(name, value)? };
    match limit.as_i64() {
        Some(whole) if whole >= least.into() => Ok(Some(whole.try_into().unwrap_or(u32::MAX))),
        _ if limit == Cost::INFINITY => Ok(None),
        _ => Err(wrong_value(name, &format!("a whole number of at least {least}"), value)),
    }
}

/// How many threads to use; by default, one for each core.
pub fn threads(value: Option<&Object>) -> PyResult<usize> {
    // Counting the cores reads files, which takes longer than a small batch.
    static CORES: LazyLock<usize> =
        LazyLock::new(|| available_parallelism().map_or(1, usize::from));
    let limit = value.map(|value| limit("threads", value, 1)).transpose()?.flatten();
    Ok(limit.map_or_else(|| *CORES, |limit| limit as usize))
}

/// The name of a colour or a network. The engine knows a numbered one by its digits.
pub fn name(role: &str, value: &Object) -> PyResult<String> {
    let digits = |_| value.extract::<u64>().map(|label| label.to_string());
    let expected = "a string or an integer that is not negative";
    value.extract().or_else(digits).map_err(|_| wrong_type(role, expected, value))
}

/// A name as it was given.
#[derive(IntoPyObject)]
pub enum Name {
    Label(u64),
    Text(String),
}

impl Name {
    pub fn of(name: &str) -> Self {
        let label = name.parse().ok().filter(|label: &u64| label.to_string() == name);
        label.map_or_else(|| Self::Text(name.to_owned()), Self::Label)
    }

    pub fn all(names: &[String]) -> Vec<Self> {
        names.iter().map(|name| Self::of(name)).collect()
    }
}
