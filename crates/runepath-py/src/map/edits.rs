//! The edits of `runepath.Map`.

use pyo3::prelude::*;

use super::PyMap;
use crate::array::Array;
use crate::error::OrRaise;
use crate::object::{Object, Optional};
use crate::{cells, edit, records};

#[pymethods]
impl PyMap {
    /// Changes the cost of entering one cell or many, to one `cost` or one for each. On a wall, it
    /// changes the cost hidden beneath.
    ///
    ///     >>> m = runepath.Map([[1, 1, 1]])
    ///     >>> m.set_cost([(0, 1), (0, 2)], [5, 7])
    ///     >>> m.cost((0, 0), (0, 2))
    ///     12
    fn set_cost(&self, py: Python<'_>, cells: &Object, cost: &Object) -> PyResult<()> {
        let cells = cells::many(self.shared.shape, "cells", cells)?;
        let costs = cells::values("cost", cost, cells.len())?;
        let rounding = Array::rounding(cost)?;
        self.shared.edit(py, |map| {
            edit::set_costs(map, &cells, &costs).map(|()| map.widen_precision(rounding))
        })
    }

    /// Puts a wall on one cell or many, or takes it away. A wall hides the cell and suspends its
    /// links; taking it away brings all of that back.
    ///
    ///     >>> m = runepath.Map([[1, 5, 1]])
    ///     >>> m.set_wall((0, 1), True)
    ///     >>> m.cost((0, 0), (0, 2)) is None
    ///     True
    fn set_wall(&self, py: Python<'_>, cells: &Object, wall: &Object) -> PyResult<()> {
        let cells = cells::many(self.shared.shape, "cells", cells)?;
        let walls = cells::values("wall", wall, cells.len())?;
        self.shared.edit(py, |map| edit::set_walls(map, &cells, &walls))
    }

    /// Adds a `Link` between two ground cells.
    ///
    ///     >>> m = runepath.Map([[True, False, True]])
    ///     >>> m.add_link((0, 0), (0, 2), 4, two_way=True)
    ///     >>> m.cost((0, 2), (0, 0))
    ///     4
    #[pyo3(signature = (start, end, cost=None, *, two_way=false, forced=false))]
    fn add_link(
        &self,
        start: &Object,
        end: &Object,
        cost: Optional,
        two_way: bool,
        forced: bool,
    ) -> PyResult<()> {
        let link = records::link(self.shared.shape, (start, end), cost, two_way, forced)?;
        self.shared.edit(start.py(), |map| map.add_link(link).or_raise())
    }

    /// Adds many `Link`s, or tuples of their fields. If one is refused, none is added.
    fn add_links(&self, py: Python<'_>, links: &Object) -> PyResult<()> {
        let links = records::links(self.shared.shape, links)?;
        self.shared.edit(py, |map| map.add_links(&links).or_raise())
    }

    /// Removes every link that leads from `start` to `end`, a two-way link as a whole, and returns
    /// them. Many cells are paired up as in `costs`.
    fn remove_link<'py>(&self, start: &Object<'py>, end: &Object) -> PyResult<Object<'py>> {
        let (py, shape) = (start.py(), self.shared.shape);
        let ends = (cells::many(shape, "start", start)?, cells::many(shape, "end", end)?);
        let pairs = cells::paired("starts and ends", &ends.0, &ends.1)?;
        records::link_records(py, &self.shared.edit(py, |map| edit::remove_links(map, &pairs))?)
    }
}
