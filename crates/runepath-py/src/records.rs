//! The package's named tuples, `Link` and `Bridge`, to and from Python.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};
use runepath::{Cost, Link};

use crate::error::wrong_type;
use crate::object::Object;
use crate::shape::Shape;
use crate::{cells, memory, output, scalar};

pub fn link(
    shape: Shape,
    (start, end): (&Object, &Object),
    cost: Option<&Object>,
    two_way: bool,
    forced: bool,
) -> PyResult<Link> {
    let (from, to) =
        (cells::one(shape, "a link's start", start)?, cells::one(shape, "a link's end", end)?);
    let cost = cost.map_or(Ok(Cost::ZERO), |cost| scalar::cost("a link's cost", cost))?;
    Ok(Link { from, to, cost, two_way, forced })
}

/// Reads a collection of `Link`s, or of tuples of their fields.
pub fn links(shape: Shape, given: &Object) -> PyResult<Vec<Link>> {
    let misfit = || wrong_type("links", "a list of Links", given);
    if given.is_instance(&record_class(given.py(), "Link")?)? {
        return Err(misfit());
    }
    let read = |item: PyResult<Object>| {
        let item = item?;
        let fields = record("Link", &item).map_err(|cause| {
            let error =
                wrong_type("each of links", "a Link, or a tuple or dict of its fields", &item);
            error.set_cause(given.py(), Some(cause));
            error
        });
        let (start, end, cost, two_way, forced) = fields?.extract()?;
        link(shape, (&start, &end), Some(&cost), two_way, forced)
    };
    memory::try_collect(given.try_iter().map_err(|_| misfit())?.map(read))
}

/// A list of `Link`s. Python makes it, because PyO3 panics where a tuple finds no memory.
pub fn link_records<'py>(py: Python<'py>, links: &[Link]) -> PyResult<Object<'py>> {
    let (count, links) = (links.len(), || links.iter());
    let columns = (
        output::cells(py, count, links().map(|link| link.from))?,
        output::cells(py, count, links().map(|link| link.to))?,
        output::collected(py, count, links().map(|link| link.cost.as_i64().unwrap_or(-1)))?,
        output::collected(py, count, links().map(|link| link.cost.as_f64()))?,
        output::collected(py, count, links().map(|link| link.two_way))?,
        output::collected(py, count, links().map(|link| link.forced))?,
    );
    py.import("runepath._arrays")?.call_method1("links", columns)
}

/// Makes a named tuple of its fields in order, its fields by name, or its first field alone.
pub fn record<'py>(class: &str, fields: &Object<'py>) -> PyResult<Object<'py>> {
    let class = record_class(fields.py(), class)?;
    if let Ok(named) = fields.cast::<PyDict>() {
        class.call((), Some(named))
    } else if let Ok(list) = fields.cast::<PyList>() {
        class.call1(list.to_tuple())
    } else if let Ok(tuple) = fields.cast::<PyTuple>() {
        class.call1(tuple)
    } else {
        class.call1((fields,))
    }
}

pub fn record_class<'py>(py: Python<'py>, name: &str) -> PyResult<Object<'py>> {
    py.import("runepath")?.getattr(name)
}
