//! `runepath.Route`

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use runepath::{Cost, Item, MoveKind};

use crate::array::Array;
use crate::error::spelt;
use crate::object::Object;
use crate::output::{self, Lazy};
use crate::picture::{Picture, Subject};
use crate::scalar::{self, Name, number};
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
        let (items, colors, keys) = self.shared.query(py, |state| {
            let (colors, keys) = (state.map.color_names(), state.map.key_names());
            Ok((self.walk.items(state)?, Name::all(colors), Name::all(keys)))
        })?;
        let whole = matches!(self.walk.route.cost, Cost::Int(_));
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
        columns.set_item("slope", amounts(Item::slope)?)?;
        columns.set_item("extra", amounts(Item::extra)?)?;
        columns.set_item("key", integers(|item| item.key.map_or(-1, |key| key.index() as i64))?)?;
        columns
            .set_item("slid", output::collected(py, items.len(), items.iter().map(|i| i.slid))?)?;
        let arguments = (columns, KINDS.map(MoveKind::name), colors, keys);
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

    /// Whether it ends on a goal. `closest=True` and `within` can give a route that does not.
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
    /// ends. Its `cost` is the sum of `entry`, `change`, `turn`, `bridge`, `slope`, `extra` and
    /// `jump` (both tolls, or the link's cost). `color` is the colour that a bridged blank takes,
    /// and `key` the key that is picked up; elsewhere they are '', or -1 where they are numbered.
    /// `slid` says whether ice forced the move.
    ///
    ///     >>> moves = runepath.Map([[1, 1], [9, 1]], turn=3).route((0, 0), (1, 1)).moves
    ///     >>> moves[["kind", "row", "col", "cost", "turn"]].tolist()
    ///     [('step', 0, 1, 1, 0), ('step', 1, 1, 4, 3)]
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.moves.get(py, || self.itemise(py))
    }

    /// The longest first part that costs at most `budget` and may end where it does, `collect`
    /// aside: this turn's move. It may have no moves.
    ///
    ///     >>> runepath.Map([[1, 2, 3]]).route((0, 0), (0, 2)).within(4).end
    ///     (0, 1)
    fn within<'py>(&self, budget: &Object<'py>) -> PyResult<Bound<'py, Self>> {
        let rounding = self.walk.question.rounding.max(Array::rounding(budget)?);
        let walk = self.walk.within(scalar::widened(scalar::cost("budget", budget)?, rounding))?;
        Self::create(budget.py(), &self.shared, walk)
    }

    fn __repr__(&self) -> String {
        let route = &self.walk.route;
        let (start, end, cost) = (RowCol(route.start), RowCol(route.end()), spelt(route.cost));
        let short = if route.reached { "" } else { ", short of its goal" };
        format!("<Route from {start} to {end}, cost {cost}{short}>")
    }
}
