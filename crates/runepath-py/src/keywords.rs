//! The `**keywords` of a call.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::object::Object;

/// The keywords that nothing has taken yet.
pub struct Keywords<'py>(Vec<(Bound<'py, PyString>, Object<'py>)>);

impl<'py> Keywords<'py> {
    pub fn new(given: Option<&Bound<'py, PyDict>>) -> PyResult<Self> {
        let entries = given.into_iter().flatten();
        entries.map(|(key, value)| Ok((key.cast_into()?, value))).collect::<PyResult<_>>().map(Self)
    }

    /// A keyword's value. `None` is the same as leaving it out.
    pub fn take(&mut self, name: &str) -> Option<Object<'py>> {
        let at = self.0.iter().position(|(key, _)| key == name)?;
        Some(self.0.remove(at).1).filter(|value| !value.is_none())
    }

    /// Refuses any that are left, as Python would.
    pub fn finish(self, function: &str) -> PyResult<()> {
        self.0.first().map_or(Ok(()), |(key, _)| {
            let message = format!("{function}() got an unexpected keyword argument {key:?}");
            Err(PyTypeError::new_err(message))
        })
    }
}
