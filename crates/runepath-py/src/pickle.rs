//! The parts of a pickle that `Map` has no public attribute or argument for. The format itself is
//! in `runepath/_pickle.py`.

use pyo3::prelude::*;

use crate::Object;
use crate::cells::row_col;
use crate::layers::fits_int64;
use crate::shared::{Origin, Shared};

#[derive(IntoPyObject)]
pub struct Unlisted {
    title: String,
    is_contest: bool,
    /// The whole costs that a float64 layer would round, with their cells.
    large_costs: Vec<((u32, u32), i64)>,
}

pub fn unlisted(py: Python<'_>, shared: &Shared) -> PyResult<Unlisted> {
    shared.query(py, |state| {
        let large = |cell| {
            let cost = state.map.tile_beneath(cell)?.cost?.as_i64()?;
            (cost > 1 << f64::MANTISSA_DIGITS).then_some((row_col(cell), cost))
        };
        // Any other map's layer is exact, or is meant to be rounded.
        let is_mixed = !shared.floats && !fits_int64(&state.map, |tile| tile.cost);
        let cells = is_mixed.then(|| shared.shape.all()).into_iter().flatten();
        let Origin { title, is_contest, .. } = state.origin.clone();
        Ok(Unlisted { title, is_contest, large_costs: cells.filter_map(large).collect() })
    })
}

/// Restores what the map's file said about it.
pub fn set_origin(shared: &Shared, state: &Object) -> PyResult<()> {
    let origin = Origin {
        title: state.get_item("title")?.extract()?,
        is_contest: state.get_item("is_contest")?.extract()?,
        starts: shared.shape.cells("starts", &state.get_item("starts")?)?,
        goals: shared.shape.cells("goals", &state.get_item("goals")?)?,
        notes: state.get_item("notes")?.extract()?,
    };
    shared.write(state.py())?.origin = origin;
    Ok(())
}
