//! Copies of a map's layers as arrays. All but the walls show what a wall hides.

use numpy::Element;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use runepath::{Cost, Map, Side, Tile};

use crate::object::Object;
use crate::output;
use crate::shape::Shape;
use crate::shared::Shared;

pub fn walls<'py>(py: Python<'py>, shared: &Shared) -> PyResult<Object<'py>> {
    let state = shared.snapshot(py)?;
    let walls = state.map.walls();
    read_only(output::collected(py, shared.shape.pair(), (0..walls.len()).map(|at| walls.get(at)))?)
}

pub fn layer<'py, T: Element>(
    py: Python<'py>,
    shared: &Shared,
    value: impl Sync + Fn(Tile) -> T,
) -> PyResult<Object<'py>> {
    let state = shared.snapshot(py)?;
    read_only(output::filled(py, shared.shape.pair(), |out| {
        tiles(&state.map).zip(out).for_each(|(tile, out)| *out = value(tile));
        Ok(())
    })?)
}

/// An int64 layer if every value in it is whole, else a float64 one.
pub fn amounts<'py>(
    py: Python<'py>,
    shared: &Shared,
    amount: impl Sync + Fn(Tile) -> Option<Cost>,
) -> PyResult<Object<'py>> {
    let is_int = !shared.floats && shared.query(py, |state| Ok(fits_int64(&state.map, &amount)))?;
    let amount = |tile| amount(tile).unwrap_or_default();
    if is_int {
        layer(py, shared, |tile| amount(tile).as_i64().unwrap_or_default())
    } else {
        layer(py, shared, |tile| amount(tile).as_f64())
    }
}

/// A mask for each side that `closed` gives for any tile.
pub fn sides<'py>(
    py: Python<'py>,
    shared: &Shared,
    closed: impl Sync + Fn(Tile, Side) -> bool,
) -> PyResult<Bound<'py, PyDict>> {
    let (masks, state) = (PyDict::new(py), shared.snapshot(py)?);
    for side in state.map.rules().moves.sides().iter().filter(|_| state.map.has_closed_sides()) {
        let mask = layer(py, shared, |tile| closed(tile, side))?;
        if mask.call_method0("any")?.is_truthy()? {
            masks.set_item(side.name(), mask)?;
        }
    }
    Ok(masks)
}

pub fn fits_int64(map: &Map, amount: impl Fn(Tile) -> Option<Cost>) -> bool {
    tiles(map).filter_map(amount).all(|amount| amount.as_i64().is_some())
}

fn tiles(map: &Map) -> impl Iterator<Item = Tile> {
    Shape::of(map).all().filter_map(|cell| map.tile_beneath(cell))
}

/// Writing to a copy would look like an edit of the map, and be none.
fn read_only(array: Object<'_>) -> PyResult<Object<'_>> {
    array.getattr("flags")?.setattr("writeable", false)?;
    Ok(array)
}
