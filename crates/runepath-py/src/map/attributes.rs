//! What a `runepath.Map` gives back of itself.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use runepath::Terrain;

use super::PyMap;
use crate::object::Object;
use crate::scalar::{Name, number};
use crate::{layers, memory, output, records, rules};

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

    /// The rules, as a new dict of keyword arguments for `Map`. One that does not apply is `None`.
    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (map, changes) = (&self.shared.snapshot(py)?.map, PyDict::new(py));
        for (from, to, cost) in map.changes() {
            let name = |color| Name::of(map.color_name(color));
            changes.set_item((name(from), name(to)), number(py, cost)?)?;
        }
        let keywords = rules::keywords(py, map.rules())?;
        keywords.set_item("changes", changes).map(|()| keywords)
    }

    /// Whether an index that `prepare` built is in use.
    #[getter]
    fn prepared(&self, py: Python<'_>) -> PyResult<bool> {
        Ok(self.shared.snapshot(py)?.map.is_prepared())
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

    /// Each cell's height.
    #[getter]
    fn heights<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        layers::layer(py, &self.shared, |tile| tile.height)
    }

    /// A bool array of the ice.
    #[getter]
    fn ice<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        layers::layer(py, &self.shared, |tile| tile.ice)
    }

    /// Each key's position in `key_names`, and -1 elsewhere.
    #[getter]
    fn keys<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        layers::layer(py, &self.shared, |tile| tile.key.map_or(-1, |key| key.index() as i32))
    }

    /// The position in `key_names` of each door's key, and -1 elsewhere.
    #[getter]
    fn doors<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        layers::layer(py, &self.shared, |tile| tile.door.map_or(-1, |key| key.index() as i32))
    }

    /// For each side that some cells cannot be left through, a mask of them, fences included.
    #[getter]
    fn no_exit<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        layers::sides(py, &self.shared, |tile, side| tile.no_exit.contains(side))
    }

    /// For each side that some cells cannot be entered through, a mask of them, fences included.
    #[getter]
    fn no_entry<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        layers::sides(py, &self.shared, |tile, side| tile.no_entry.contains(side))
    }

    /// For each side that some cells close both ways, a mask of them.
    #[getter]
    fn fences<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        layers::sides(py, &self.shared, |tile, side| {
            tile.no_exit.contains(side) && tile.no_entry.contains(side)
        })
    }

    /// The keys that the map names.
    #[getter]
    fn key_names(&self, py: Python<'_>) -> PyResult<Vec<Name>> {
        Ok(Name::all(self.shared.snapshot(py)?.map.key_names()))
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
