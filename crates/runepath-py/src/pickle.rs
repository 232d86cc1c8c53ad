//! The parts of a pickle that `Map` has no public attribute or argument for. The format itself is
//! in `runepath/_pickle.py`.

use pyo3::prelude::*;
use runepath::Cost;

use crate::layers::fits_int64;
use crate::object::Object;
use crate::shared::Shared;
use crate::state::Origin;
use crate::{cells, memory, output};

#[derive(IntoPyObject)]
pub struct Unlisted<'py> {
    title: String,
    is_contest: bool,
    /// The cells whose whole costs a float64 layer would round, and those costs.
    large_costs: (Object<'py>, Object<'py>),
}

pub fn unlisted<'py>(py: Python<'py>, shared: &Shared) -> PyResult<Unlisted<'py>> {
    let (origin, large) = shared.query(py, |state| {
        let large = |cell| {
            let cost = state.map.tile_beneath(cell)?.cost?.as_i64()?;
            (cost > 1 << f64::MANTISSA_DIGITS).then_some((cell, Cost::Int(cost)))
        };
        // Any other map's layer is exact, or is meant to be rounded.
        let is_mixed = !shared.floats && !fits_int64(&state.map, |tile| tile.cost);
        let cells = is_mixed.then(|| shared.shape.all()).into_iter().flatten();
        Ok((state.origin.clone(), memory::collect(cells.filter_map(large))?))
    })?;
    let large_costs = (
        output::cells(py, large.len(), large.iter().map(|large| large.0))?,
        output::costs(py, large.len(), true, large.iter().map(|large| large.1))?,
    );
    Ok(Unlisted { title: origin.title.clone(), is_contest: origin.is_contest, large_costs })
}

/// Restores what the map's file said about it.
pub fn set_origin(shared: &Shared, state: &Object) -> PyResult<()> {
    let origin = Origin {
        title: state.get_item("title")?.extract()?,
        is_contest: state.get_item("is_contest")?.extract()?,
        starts: cells::many(shared.shape, "starts", &state.get_item("starts")?)?,
        goals: cells::many(shared.shape, "goals", &state.get_item("goals")?)?,
        notes: state.get_item("notes")?.extract()?,
    };
    shared.set_origin(state.py(), origin)
}
