//! `runepath.Route`

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use runepath::{Cost, Item, MoveKind};

use crate::error::spelt;
use crate::object::Object;
use crate::output::{self, Lazy};
use crate::picture::{Picture, Subject};
use crate::scalar::{Name, number};
use crate::shape::{RowCol, row_col};
use crate::shared::Shared;
use crate::state::Walk;

const KINDS: [MoveKind; 4] = [MoveKind::Step, MoveKind::Bridge, MoveKind::Portal, MoveKind::Link];

/// A start and the moves from it. Later edits of the map do not change it.
///
///     >>> route = runepath.Map([[1, 9], [2, 1]]).route((0, 0), (1, 1))
///     >>> route.cost, route.cells.tolist()
///     (3, [[0, 0], [1, 0], [1, 1]])
///     >>> route.moves.cost
///     array([2, 1])
#[pyclass(name = "Route", module = "runepath", frozen, extends = Picture)]
pub struct PyRoute {
    shared: Arc<Shared>,
    pub walk: Arc<Walk>,
    cells: Lazy,
    moves: Lazy,
}

impl PyRoute {
    pub fn create<'py>(
        py: Python<'py>,
        shared: &Arc<Shared>,
        walk: Arc<Walk>,
    ) -> PyResult<Bound<'py, Self>> {
        let (subject, (cells, moves)) = (Subject::Route(walk.clone()), Default::default());
        let route = Self { shared: shared.clone(), walk, cells, moves };
        Bound::new(py, Picture::extended(shared, subject, route))
    }

    fn itemise<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let (bill, colors) = self
            .shared
            .query(py, |state| Ok((self.walk.bill(state)?, Name::all(state.map.color_names()))))?;
        let (items, whole) = (&bill.items, matches!(bill.total, Cost::Int(_)));
        let integers =
            |of: fn(&Item) -> i64| output::collected(py, items.len(), items.iter().map(of));
        let amounts =
            |of: fn(&Item) -> Cost| output::costs(py, items.len(), whole, items.iter().map(of));
        let kind = |item: &Item| KINDS.iter().take_while(|&&kind| kind != item.kind).count() as i64;

        let columns = PyDict::new(py);
        columns.set_item("kind", integers(kind)?)?;
        columns.set_item("row", integers(|item| item.to.y.into())?)?;
        columns.set_item("col", integers(|item| item.to.x.into())?)?;
        columns.set_item("cost", amounts(Item::cost)?)?;
        columns.set_item("entry", amounts(Item::entry)?)?;
        columns.set_item("change", amounts(Item::change)?)?;
        columns.set_item("turn", amounts(Item::turn)?)?;
        columns.set_item("bridge", amounts(Item::bridge)?)?;
        columns.set_item("jump", amounts(Item::jump)?)?;
        columns.set_item("color", integers(|item| item.color.map_or(-1, |c| c.index() as i64))?)?;
        let arguments = (columns, KINDS.map(MoveKind::name), colors);
        py.import("runepath._arrays")?.call_method1("move_table", arguments)
    }
}

#[pymethods]
impl PyRoute {
    /// What all the moves pay: an exact `int`, or a `float`.
    #[getter]
    fn cost<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        number(py, self.walk.route.cost)
    }

    /// Whether it ends on a goal. Only `closest=True` gives a route that does not.
    #[getter]
    fn reached(&self) -> bool {
        self.walk.route.reached
    }

    /// The `(row, col)` where it begins.
    #[getter]
    fn start(&self) -> (u32, u32) {
        row_col(self.walk.route.start)
    }

    /// The `(row, col)` where it ends.
    #[getter]
    fn end(&self) -> (u32, u32) {
        row_col(self.walk.route.end())
    }

    /// Its cells in order, with both ends, as an `(N, 2)` array of rows and columns.
    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let route = &self.walk.route;
        self.cells.get(py, || output::cells(py, route.moves.len() + 1, route.cells()))
    }

    /// A record array with one row for each move.
    ///
    /// `kind` is 'step', 'bridge', 'portal' or 'link', and `row` and `col` say where the move
    /// ends. Its `cost` is the sum of `entry`, `change`, `turn`, `bridge` and `jump` (both tolls,
    /// or the link's cost). `color` is the colour that a bridged blank takes; elsewhere it is '',
    /// or -1 on a map whose colours are numbered.
    ///
    ///     >>> moves = runepath.Map([[1, 1], [9, 1]], turn=3).route((0, 0), (1, 1)).moves
    ///     >>> moves[["kind", "row", "col", "cost", "turn"]].tolist()
    ///     [('step', 0, 1, 1, 0), ('step', 1, 1, 4, 3)]
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.moves.get(py, || self.itemise(py))
    }

    fn __repr__(&self) -> String {
        let route = &self.walk.route;
        let (start, end, cost) = (RowCol(route.start), RowCol(route.end()), spelt(route.cost));
        let short = if route.reached { "" } else { ", short of its goal" };
        format!("<Route from {start} to {end}, cost {cost}{short}>")
    }
}
