//! `runepath.Field`

use std::sync::Arc;

use numpy::prelude::*;
use numpy::{Element, IntoPyArray};
use pyo3::prelude::*;
use runepath::Cost;

use crate::cells;
use crate::error::OrRaise;
use crate::object::Object;
use crate::output::{self, Lazy};
use crate::picture::{Picture, Subject};
use crate::route::PyRoute;
use crate::scalar::number;
use crate::shape::row_col;
use crate::shared::Shared;
use crate::state::Survey;

/// For every cell, the cheapest cost from the nearest source or to the nearest target.
///
/// Each array is made when it is first read, and then kept. Later edits of the map change none,
/// but `nearest`, `flow`, `next` and `route` are worked out on the map, and raise `StaleError` if
/// that has been edited.
///
///     >>> field = runepath.Map([[1, 2, 3, 4]]).field((0, 0), budget=5)
///     >>> field.reached
///     array([[ True,  True,  True, False]])
///     >>> field.cells.tolist(), field.costs.tolist()
///     ([[0, 0], [0, 1], [0, 2]], [0, 2, 5])
#[pyclass(name = "Field", module = "runepath", frozen, extends = Picture)]
pub struct PyField {
    shared: Arc<Shared>,
    survey: Arc<Survey>,
    arrays: Arrays,
}

#[derive(Default)]
struct Arrays {
    cost: Lazy,
    reached: Lazy,
    cells: Lazy,
    costs: Lazy,
    nearest: Lazy,
    flow: Lazy,
}

impl PyField {
    pub fn create<'py>(
        py: Python<'py>,
        shared: &Arc<Shared>,
        survey: Survey,
    ) -> PyResult<Bound<'py, Self>> {
        let survey = Arc::new(survey);
        let subject = Subject::Field(survey.clone());
        let field = Self { shared: shared.clone(), survey, arrays: Arrays::default() };
        Bound::new(py, Picture::extended(shared, subject, field))
    }

    fn dense<'py, T: Element + Clone>(
        &self,
        py: Python<'py>,
        convert: impl Send + Fn(Option<Cost>) -> T,
    ) -> PyResult<Object<'py>> {
        output::filled(py, self.shape(), |out| self.survey.field.fill(out, convert).or_raise())
    }
}

#[pymethods]
impl PyField {
    /// The map's `(rows, cols)`.
    #[getter]
    fn shape(&self) -> (usize, usize) {
        self.shared.shape.pair()
    }

    /// Every cell's cost, as int64 or float64. An unreached cell holds the int64 maximum or `inf`,
    /// so `field.cost <= 5` is safe.
    #[getter]
    fn cost<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.arrays.cost.get(py, || {
            if self.survey.field.is_whole() {
                self.dense(py, |cost| cost.and_then(Cost::as_i64).unwrap_or(i64::MAX))
            } else {
                self.dense(py, |cost| cost.map_or(f64::INFINITY, Cost::as_f64))
            }
        })
    }

    /// A bool array of the cells that have a cost.
    #[getter]
    fn reached<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.arrays.reached.get(py, || self.dense(py, |cost| cost.is_some()))
    }

    /// The reached cells in reading order, as an `(N, 2)` array. It takes time in proportion to
    /// their number, however large the map.
    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let field = &self.survey.field;
        let cells = field.iter().map(|(cell, _)| cell);
        self.arrays.cells.get(py, || output::cells(py, field.count(), cells))
    }

    /// The cost of each of `cells`.
    #[getter]
    fn costs<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let field = &self.survey.field;
        let costs = field.iter().map(|(_, cost)| cost);
        self.arrays.costs.get(py, || output::costs(py, field.count(), field.is_whole(), costs))
    }

    /// For each cell, the index of a source or target that gives its cost, or -1: territories.
    ///
    ///     >>> runepath.Map([[1, 1, 1, 9, 1]]).field([(0, 4), (0, 0)]).nearest.tolist()
    ///     [[1, 1, 1, 0, 0]]
    #[getter]
    fn nearest<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.arrays.nearest.get(py, || {
            let nearest =
                self.shared.query(py, |s| self.survey.field.nearest(&s.map).or_raise())?;
            nearest.into_pyarray(py).reshape(self.shape()).map(Bound::into_any)
        })
    }

    /// On a field towards targets, where to move next from each cell, as a `(rows, cols, 2)` array
    /// with -1 where the route ends or there is none.
    ///
    ///     >>> runepath.Map([[1, 1, 1]]).field(to=(0, 1)).flow.tolist()
    ///     [[[0, 1], [-1, -1], [0, 1]]]
    #[getter]
    fn flow<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.arrays.flow.get(py, || {
            let flow =
                self.shared.query(py, |state| self.survey.field.flow(&state.map).or_raise())?;
            output::cell_layer(py, self.shared.shape, flow.as_slice())
        })
    }

    /// One cell of `flow`: a `(row, col)`, or `None`. No array is made.
    ///
    ///     >>> runepath.Map([[1, 1, 1]]).field(to=(0, 2)).next((0, 0))
    ///     (0, 1)
    fn next(&self, cell: &Object) -> PyResult<Option<(u32, u32)>> {
        let (py, cell) = (cell.py(), cells::one(self.shared.shape, "cell", cell)?);
        Ok(self.survey.field.next(&self.shared.snapshot(py)?.map, cell).or_raise()?.map(row_col))
    }

    /// One cell's cost, or `None` if it was not reached. No array is made.
    ///
    ///     >>> runepath.Map([[1, 2, 3]]).field((0, 0)).get((0, 2))
    ///     5
    fn get<'py>(&self, cell: &Object<'py>) -> PyResult<Option<Object<'py>>> {
        let cost = self.survey.field.get(cells::one(self.shared.shape, "cell", cell)?);
        cost.map(|cost| number(cell.py(), cost)).transpose()
    }

    /// The cheapest route from a source to `cell`, or from `cell` to a target, read off the field
    /// without a search. `None` if the cell was not reached.
    ///
    ///     >>> runepath.Map([[1, 2, 3]]).field(to=(0, 0)).route((0, 2))
    ///     <Route from (0, 2) to (0, 0), cost 3>
    fn route<'py>(&self, cell: &Object<'py>) -> PyResult<Option<Bound<'py, PyRoute>>> {
        let (py, cell) = (cell.py(), cells::one(self.shared.shape, "cell", cell)?);
        let walk = self.shared.query(py, |state| {
            let route = self.survey.field.route(&state.map, cell).or_raise()?;
            route.map(|route| state.adopt(route, self.survey.question.without_ends())).transpose()
        })?;
        walk.map(|walk| PyRoute::create(py, &self.shared, walk)).transpose()
    }

    fn __repr__(&self) -> String {
        let (shape, reached) = (self.shared.shape, self.survey.field.count());
        format!("<Field of shape {shape}, {reached} reached>")
    }
}
