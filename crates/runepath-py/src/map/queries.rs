//! The queries of `runepath.Map`.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use runepath::{Cell, Claim, Cost, Map, Query};

use super::PyMap;
use crate::error::OrRaise;
use crate::field::PyField;
use crate::object::{Object, Optional};
use crate::route::PyRoute;
use crate::state::{Origin, Question, Survey};
use crate::{batch, cells, memory, scalar};

impl PyMap {
    /// The cells of an argument, or else those that the map's file names.
    fn ends(
        &self,
        py: Python<'_>,
        name: &'static str,
        given: Optional,
        default: fn(&Origin) -> &Vec<Cell>,
    ) -> PyResult<Vec<Cell>> {
        let cells = match given {
            Some(given) => cells::many(self.shared.shape, name, given)?,
            None => memory::collect(default(&self.shared.snapshot(py)?.origin).iter().copied())?,
        };
        if cells.is_empty() {
            return Err(PyValueError::new_err(format!("{name} must be at least one (row, col)")));
        }
        Ok(cells)
    }

    fn route_ends(&self, py: Python<'_>, start: Optional, goal: Optional) -> PyResult<Question> {
        let starts = self.ends(py, "start", start, |origin| &origin.starts)?;
        Ok(Question { starts, goals: self.ends(py, "goal", goal, |origin| &origin.goals)? })
    }
}

fn read_budget(budget: Optional) -> PyResult<Cost> {
    budget.map_or(Ok(Cost::INFINITY), |budget| scalar::cost("budget", budget))
}

fn query<'m>(map: &'m Map, Question { starts, goals }: &Question, budget: Cost) -> Query<'m> {
    map.query().from_any(starts).to_any(goals).budget(budget)
}

#[pymethods]
impl PyMap {
    /// The cheapest `Route` from any start to any goal, or `None` if there is none.
    ///
    /// `start` and `goal` are each a `(row, col)`, many of them, or a bool mask; they default to
    /// those that the map's file names. With a `budget`, no dearer route is looked for. With
    /// `closest`, where no goal can be reached, the route leads as near to one as it can.
    ///
    ///     >>> m = runepath.Map([[True, True, False, True]])
    ///     >>> m.route((0, 0), (0, 3)) is None
    ///     True
    ///     >>> m.route((0, 0), (0, 3), closest=True)
    ///     <Route from (0, 0) to (0, 1), cost 1, short of its goal>
    #[pyo3(signature = (start=None, goal=None, *, closest=false, budget=None))]
    fn route<'py>(
        &self,
        py: Python<'py>,
        start: Optional,
        goal: Optional,
        closest: bool,
        budget: Optional,
    ) -> PyResult<Option<Bound<'py, PyRoute>>> {
        let (ends, budget) = (self.route_ends(py, start, goal)?, read_budget(budget)?);
        let walk = self.shared.query(py, |state| {
            let route = query(&state.map, &ends, budget).closest(closest).route().or_raise()?;
            route.map(|route| state.adopt(route, ends)).transpose()
        })?;
        walk.map(|walk| PyRoute::create(py, &self.shared, walk)).transpose()
    }

    /// The cost of that route, or `None`, without the work of listing its moves.
    ///
    ///     >>> runepath.Map([[1, 2, 3]]).cost((0, 0), (0, 2))
    ///     5
    #[pyo3(signature = (start=None, goal=None, *, budget=None))]
    fn cost<'py>(
        &self,
        py: Python<'py>,
        start: Optional,
        goal: Optional,
        budget: Optional,
    ) -> PyResult<Option<Object<'py>>> {
        let (ends, budget) = (self.route_ends(py, start, goal)?, read_budget(budget)?);
        let cost = self.shared.query(py, |s| query(&s.map, &ends, budget).cost().or_raise())?;
        cost.map(|cost| scalar::number(py, cost)).transpose()
    }

    /// The `Field` of costs from the nearest of `sources`, or else `to` the nearest target.
    ///
    /// A `budget` keeps only the cells that cost at most that much, and the search then touches
    /// only that area.
    ///
    ///     >>> m = runepath.Map([[1, 2, 3]])
    ///     >>> m.field([(0, 0)]).cost, m.field(to=[(0, 0)]).cost
    ///     (array([[0, 2, 5]]), array([[0, 1, 3]]))
    #[pyo3(signature = (sources=None, *, to=None, budget=None))]
    fn field<'py>(
        &self,
        py: Python<'py>,
        sources: Optional,
        to: Optional,
        budget: Optional,
    ) -> PyResult<Bound<'py, PyField>> {
        let (starts, goals) = match (sources, to) {
            (_, None) => (self.ends(py, "sources", sources, |origin| &origin.starts)?, Vec::new()),
            (None, _) => (Vec::new(), self.ends(py, "to", to, |origin| &origin.goals)?),
            _ => return Err(PyValueError::new_err("a field takes sources or to=, not both")),
        };
        let (question, budget) = (Question { starts, goals }, read_budget(budget)?);
        let survey = self.shared.query(py, |state| {
            let field = query(&state.map, &question, budget).field().or_raise()?;
            Ok(Survey { field, question, edition: state.edition })
        })?;
        PyField::create(py, &self.shared, survey)
    }

    /// The cost from each of `starts` to its goal, as an array with -1 for no route.
    ///
    /// Both are `(N, 2)` arrays, or one is a single cell. The batch runs on all cores, or on at
    /// most `threads`, and Ctrl-C interrupts it.
    ///
    ///     >>> runepath.Map([[True, True, False]]).costs((0, 0), [(0, 1), (0, 2)])
    ///     array([ 1, -1])
    #[pyo3(signature = (starts, goals, *, threads=None))]
    fn costs<'py>(
        &self,
        starts: &Object<'py>,
        goals: &Object,
        threads: Optional,
    ) -> PyResult<Object<'py>> {
        let shape = self.shared.shape;
        let ends = (cells::many(shape, "starts", starts)?, cells::many(shape, "goals", goals)?);
        let pairs = cells::paired("starts and goals", &ends.0, &ends.1)?;
        batch::costs(starts.py(), &self.shared, &pairs, scalar::threads(threads)?)
    }

    /// Walks a `Route`, or cells in order, under the map's rules as they now are, and returns the
    /// itemised `Route`. Raises `ValueError` at the first move that breaks a rule.
    ///
    ///     >>> runepath.Map([[1, 5, 2]]).replay([(0, 0), (0, 1), (0, 2)]).cost
    ///     7
    fn replay<'py>(&self, route: &Object<'py>) -> PyResult<Bound<'py, PyRoute>> {
        let py = route.py();
        let (start, claims): (_, Vec<Claim>) = match route.cast::<PyRoute>() {
            Ok(route) => {
                // Another map's colours mean nothing here, so they are chosen afresh.
                let route = &route.get().walk.route;
                let claim = |step| Claim { color: None, ..Claim::from(step) };
                (route.start, memory::collect(route.moves.iter().map(claim))?)
            }
            Err(_) => {
                let cells = self.ends(py, "route", Some(route), |origin| &origin.starts)?;
                (cells[0], memory::collect(cells[1..].iter().map(Claim::from))?)
            }
        };
        let walk = self.shared.query(py, |state| {
            state.adopt(state.map.replay(start, claims).or_raise()?.route(), Question::default())
        })?;
        PyRoute::create(py, &self.shared, walk)
    }
}
