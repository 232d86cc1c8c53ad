//! Where the cells of a `runepath.Map` lie: beside each other, and in the world.

use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use runepath_formats::Georeference;

use super::PyMap;
use crate::error::OrRaise;
use crate::object::Object;
use crate::shape::row_col;
use crate::state::State;
use crate::{cells, output, scalar};

fn georeference(state: &State) -> PyResult<&Georeference> {
    let missing = "this map is not georeferenced; one from a GeoTIFF, an .asc or a ROS map is";
    state.origin.georeference.as_ref().ok_or_else(|| PyValueError::new_err(missing))
}

type Geotransform = (f64, f64, f64, f64, f64, f64);

#[pymethods]
impl PyMap {
    /// The cells at most `radius` steps from `cell` on an empty map, as an `(N, 2)` array. As
    /// goals, they mean "get within range".
    ///
    ///     >>> runepath.Map(np.ones((2, 3))).around((0, 0), 1).tolist()
    ///     [[0, 0], [0, 1], [1, 0]]
    fn around<'py>(&self, cell: &Object<'py>, radius: &Object) -> PyResult<Object<'py>> {
        let (py, cell) = (cell.py(), cells::one(self.shared.shape, "cell", cell)?);
        let radius = scalar::limit("radius", radius, 0)?.unwrap_or(u32::MAX);
        let cells = self.shared.query(py, |state| state.map.around(cell, radius).or_raise())?;
        output::cells(py, cells.len(), cells.into_iter())
    }

    /// The `(row, col)` that holds a point in the coordinates of a georeferenced map.
    fn cell_at(&self, py: Python<'_>, x: f64, y: f64) -> PyResult<(u32, u32)> {
        let state = self.shared.snapshot(py)?;
        let (place, shape) = (georeference(&state)?, self.shared.shape);
        let cell = place.cell_at([x, y]).filter(|&cell| state.map.terrain(cell).is_some());
        cell.map(row_col).ok_or_else(|| {
            let [left, top] = place.point([0.0, 0.0]);
            let [right, bottom] = place.point([shape.cols as f64, shape.rows as f64]);
            PyIndexError::new_err(format!(
                "the point ({x}, {y}) is outside the map, which runs from ({left}, {top}) to \
                 ({right}, {bottom})"
            ))
        })
    }

    /// The centres of cells in the coordinates of a georeferenced map, as an `(N, 2)` array of
    /// `(x, y)`.
    fn points<'py>(&self, cells: &Object<'py>) -> PyResult<Object<'py>> {
        let (py, cells) = (cells.py(), cells::many(self.shared.shape, "cells", cells)?);
        let state = self.shared.snapshot(py)?;
        let place = georeference(&state)?;
        output::collected(py, (cells.len(), 2), cells.iter().flat_map(|&cell| place.center(cell)))
    }

    /// The six numbers of GDAL's geotransform, or `None` if the map is not georeferenced.
    #[getter]
    fn geotransform(&self, py: Python<'_>) -> PyResult<Option<Geotransform>> {
        let state = self.shared.snapshot(py)?;
        Ok(state.origin.georeference.as_ref().map(|place| place.transform().into()))
    }

    /// The EPSG code of the map's coordinates, if its file gives one.
    #[getter]
    fn epsg(&self, py: Python<'_>) -> PyResult<Option<u32>> {
        Ok(self.shared.snapshot(py)?.origin.georeference.as_ref().and_then(|place| place.crs.epsg))
    }
}
