//! Python objects of any type.

/// Any argument.
pub type Object<'py> = pyo3::Bound<'py, pyo3::PyAny>;

/// A keyword that may be left out.
pub type Optional<'a, 'py> = Option<&'a Object<'py>>;
