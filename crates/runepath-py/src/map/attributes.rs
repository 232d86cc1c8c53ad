//! What a `runepath.Map` gives back of itself.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use runepath::Terrain;

use super::PyMap;
use crate::object::Object;
use crate::rules::RuleBook;
use crate::scalar::Name;
use crate::{layers, memory, output, records};

#[pymethods]
impl PyMap {
    /// `(rows, cols)`.
    #[getter]
    fn shape(&self) -> (usize, usize) {
        self.shared.shape.pair()
    }

    /// Whether it answers in floats even when all its costs are whole.
    #[getter]
    fn floats(&self) -> bool {
        self.shared.floats
    }

    /// The rules, as a new dict of keyword arguments for `Map`.
    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let rules = RuleBook::of(&self.shared.snapshot(py)?.map);
        rules.into_keywords(py)
    }

    /// The `Link`s in the order in which they were added, those that a wall suspends too.
    #[getter]
    fn links<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let links = memory::collect(self.shared.snapshot(py)?.map.links())?;
        records::link_records(py, &links)
    }

    /// A bool array of the walls. Like every layer, it is a read-only copy made on each access.
    #[getter]
    fn walls<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        layers::walls(py, &self.shared)
    }

    /// The cost of entering each cell. Like the layers below, it shows what a wall hides.
    #[getter]
    fn entry_costs<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        layers::amounts(py, &self.shared, |tile| tile.cost)
    }

    /// A bool array of the blanks.
    #[getter]
    fn blanks<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        layers::layer(py, &self.shared, |tile| tile.terrain == Terrain::Blank)
    }

    /// Each cell's position in `color_names`, or -1.
    #[getter]
    fn colors<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        layers::layer(py, &self.shared, |tile| tile.color.map_or(-1, |color| color.index() as i32))
    }

    /// A bool array of the portals.
    #[getter]
    fn portals<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        layers::layer(py, &self.shared, |tile| tile.portal.is_some())
    }

    /// Each portal's toll, and 0 elsewhere.
    #[getter]
    fn tolls<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        layers::amounts(py, &self.shared, |tile| tile.portal.map(|portal| portal.toll))
    }

    /// Each portal's position in `network_names`, and -1 elsewhere.
    #[getter]
    fn networks<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        layers::layer(py, &self.shared, |tile| tile.portal.map_or(-1, |p| p.network.index() as i32))
    }

    /// The colours that the map names.
    #[getter]
    fn color_names(&self, py: Python<'_>) -> PyResult<Vec<Name>> {
        Ok(Name::all(self.shared.snapshot(py)?.map.color_names()))
    }

    /// The portal networks that the map names.
    #[getter]
    fn network_names(&self, py: Python<'_>) -> PyResult<Vec<Name>> {
        Ok(Name::all(self.shared.snapshot(py)?.map.network_names()))
    }

    /// The starts that the map's file names.
    #[getter]
    fn starts<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        output::pairs(py, &self.shared.snapshot(py)?.origin.starts)
    }

    /// The goals that the map's file names.
    #[getter]
    fn goals<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        output::pairs(py, &self.shared.snapshot(py)?.origin.goals)
    }

    /// Remarks on how the map's file was read, such as what was taken for walls.
    #[getter]
    fn notes(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        Ok(self.shared.snapshot(py)?.origin.notes.clone())
    }
}
