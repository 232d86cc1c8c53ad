//! The queries of `runepath.Map`.

use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use runepath::{Cell, Claim, Cost};

use super::PyMap;
use crate::field::PyField;
use crate::keywords::Keywords;
use crate::object::{Object, Optional};
use crate::question::Question;
use crate::route::PyRoute;
use crate::state::{Origin, Survey, Walk};
use crate::{cells, memory, output, scalar};

const NONE: [Cell; 0] = [];

impl PyMap {
    fn question(&self, function: &str, options: Option<&Bound<PyDict>>) -> PyResult<Question> {
        let Some(given) = options else { return Ok(Question::default()) };
        Question::new(&self.shared.snapshot(given.py())?.map, function, Keywords::new(options)?)
    }

    /// The cells of an argument, or else those that the map's file names.
    fn ends(
        &self,
        py: Python<'_>,
        name: &'static str,
        given: Optional,
        default: fn(&Origin) -> &[Cell],
    ) -> PyResult<Vec<Cell>> {
        if let Some(given) = given {
            return cells::many(self.shared.shape, name, given);
        }
        match default(&self.shared.snapshot(py)?.origin) {
            [] => Err(PyValueError::new_err(format!("{name} must be at least one (row, col)"))),
            cells => memory::collect(cells.iter().copied()),
        }
    }

    fn between(
        &self,
        py: Python<'_>,
        (start, goal): (Optional, Optional),
        mut question: Question,
    ) -> PyResult<Question> {
        question.starts = self.ends(py, "start", start, |origin| &origin.starts)?;
        question.goals = self.ends(py, "goal", goal, |origin| &origin.goals)?;
        if question.budget.is_none() {
            question.budget = self.shared.snapshot(py)?.origin.budget;
        }
        Ok(question)
    }

    fn pairs(&self, starts: &Object, goals: &Object) -> PyResult<Vec<(Cell, Cell)>> {
        let starts = cells::many(self.shared.shape, "starts", starts)?;
        cells::paired("starts and goals", &starts, &cells::many(self.shared.shape, "goals", goals)?)
    }
}

#[pymethods]
impl PyMap {
    /// The cheapest `Route` from any start to any goal, or `None` if there is none.
    ///
    /// `start` and `goal` are each a `(row, col)`, many of them, or a bool mask; they default to
    /// those that the map's file names. With a `budget`, no dearer route is looked for. With
    /// `closest`, where no goal can be reached, the route leads as near to one as it can.
    ///
    /// Every query takes these `options`, which hold for it alone:
    ///
    /// - `avoid`: cells that are never entered.
    /// - `stop_at`: cells that end any route that enters them.
    /// - `no_end`: cells that may be crossed, but where no route ends.
    /// - `extra`: a cost added to each step into a cell, as `{cell: cost}` or an array.
    /// - `facing`: the heading at the start, such as 'e'.
    ///
    ///     >>> m = runepath.Map([[True, True, False, True]])
    ///     >>> m.route((0, 0), (0, 3)) is None
    ///     True
    ///     >>> m.route((0, 0), (0, 3), closest=True)
    ///     <Route from (0, 0) to (0, 1), cost 1, short of its goal>
    #[pyo3(signature = (start=None, goal=None, *, closest=false, budget=None, **options))]
    fn route<'py>(
        &self,
        py: Python<'py>,
        start: Optional,
        goal: Optional,
        closest: bool,
        budget: Optional,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Option<Bound<'py, PyRoute>>> {
        let question = self.question("route", options)?.with_budget(budget)?;
        let question = self.between(py, (start, goal), question)?;
        let walk = self.shared.query(py, |state| {
            let route = question.ask(&state.map, |query| {
                query.from_any(&question.starts).to_any(&question.goals).closest(closest).route()
            })?;
            route.map(|route| state.adopt(route, Arc::new(question))).transpose()
        })?;
        walk.map(|walk| PyRoute::create(py, &self.shared, walk)).transpose()
    }

    /// The cost of that route, or `None`, without the work of listing its moves.
    ///
    ///     >>> runepath.Map([[1, 2, 3]]).cost((0, 0), (0, 2))
    ///     5
    #[pyo3(signature = (start=None, goal=None, *, budget=None, **options))]
    fn cost<'py>(
        &self,
        py: Python<'py>,
        start: Optional,
        goal: Optional,
        budget: Optional,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Option<Object<'py>>> {
        let question = self.question("cost", options)?.with_budget(budget)?;
        let question = self.between(py, (start, goal), question)?;
        let cost = self.shared.query(py, |state| {
            question.ask(&state.map, |query| {
                query.from_any(&question.starts).to_any(&question.goals).cost()
            })
        })?;
        cost.map(|cost| scalar::number(py, cost)).transpose()
    }

    /// The `Field` of costs from the nearest of `sources`, or else `to` the nearest target.
    ///
    /// A `budget` keeps only the cells that cost at most that much, and the search then touches
    /// only that area. `initial` is a cost that each source or target adds, one for all or one for
    /// each; the budget counts it. `options` are those of `route`.
    ///
    ///     >>> m = runepath.Map([[1, 2, 3]])
    ///     >>> m.field([(0, 0)]).cost, m.field(to=[(0, 0)]).cost
    ///     (array([[0, 2, 5]]), array([[0, 1, 3]]))
    #[pyo3(signature = (sources=None, *, to=None, initial=None, budget=None, **options))]
    fn field<'py>(
        &self,
        py: Python<'py>,
        sources: Optional,
        to: Optional,
        initial: Optional,
        budget: Optional,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Bound<'py, PyField>> {
        let mut question = self.question("field", options)?.with_budget(budget)?;
        match (sources, to) {
            (_, None) => question.starts = self.ends(py, "sources", sources, |o| &o.starts)?,
            (None, Some(to)) => question.goals = cells::many(self.shared.shape, "to", to)?,
            _ => return Err(PyValueError::new_err("a field takes sources or to=, not both")),
        }
        initial.map_or(Ok(()), |initial| question.allow_for(initial))?;
        let (is_towards, count) = (to.is_some(), question.starts.len() + question.goals.len());
        let initial =
            initial.map(|initial| cells::values("initial", initial, count)).transpose()?;

        let survey = self.shared.query(py, |state| {
            let (starts, goals) = (question.starts.iter(), question.goals.iter());
            let field = question.ask(&state.map, |query| {
                match (initial, is_towards) {
                    (None, false) => query.from_any(starts),
                    (None, true) => query.to_any(goals),
                    (Some(costs), false) => starts
                        .zip(costs)
                        .fold(query.from_any(NONE), |q, (at, cost)| q.from_at(at, cost)),
                    (Some(costs), true) => {
                        goals.zip(costs).fold(query.to_any(NONE), |q, (at, cost)| q.to_at(at, cost))
                    }
                }
                .field()
            })?;
            Ok(Survey { field, question, edition: state.edition })
        })?;
        PyField::create(py, &self.shared, survey)
    }

    /// The cost from each of `starts` to its goal, as an array with -1 for no route.
    ///
    /// Both are `(N, 2)` arrays, or one is a single cell. The batch runs on all cores, or on at
    /// most `threads`. `budget` and `options` are those of `route`.
    ///
    ///     >>> runepath.Map([[True, True, False]]).costs((0, 0), [(0, 1), (0, 2)])
    ///     array([ 1, -1])
    #[pyo3(signature = (starts, goals, *, threads=None, budget=None, **options))]
    fn costs<'py>(
        &self,
        starts: &Object<'py>,
        goals: &Object,
        threads: Optional,
        budget: Optional,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Object<'py>> {
        let question = self.question("costs", options)?.with_budget(budget)?;
        let (py, pairs, threads) =
            (starts.py(), self.pairs(starts, goals)?, scalar::threads(threads)?);
        let (costs, whole) = self.shared.query(py, |state| {
            question.ask(&state.map, |query| {
                let is_whole = query.is_whole();
                Ok((query.batch(&pairs).threads(threads).run()?, is_whole))
            })
        })?;
        output::costs(
            py,
            costs.len(),
            whole,
            costs.iter().map(|cost| cost.unwrap_or(Cost::Int(-1))),
        )
    }

    /// As `costs`, but a list of the `Route`s that `route` would give, with `None` for no route.
    ///
    ///     >>> runepath.Map([[True, True, False]]).routes((0, 0), [(0, 1), (0, 2)])
    ///     [<Route from (0, 0) to (0, 1), cost 1>, None]
    #[pyo3(signature = (starts, goals, *, threads=None, budget=None, **options))]
    fn routes<'py>(
        &self,
        starts: &Object<'py>,
        goals: &Object,
        threads: Optional,
        budget: Optional,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Bound<'py, PyList>> {
        let question = Arc::new(self.question("routes", options)?.with_budget(budget)?);
        let (py, pairs, threads) =
            (starts.py(), self.pairs(starts, goals)?, scalar::threads(threads)?);
        let walks = self.shared.query(py, |state| {
            let routes =
                question.ask(&state.map, |query| query.batch(&pairs).threads(threads).routes())?;
            memory::require(routes.len() * 2 * size_of::<Walk>())?;
            let adopt = |route| state.adopt(route, question.clone());
            memory::try_collect(routes.into_iter().map(|route| route.map(adopt).transpose()))
        })?;
        let routes = PyList::empty(py);
        for walk in walks {
            routes.append(walk.map(|walk| PyRoute::create(py, &self.shared, walk)).transpose()?)?;
        }
        Ok(routes)
    }

    /// Walks a `Route`, or cells in order, under the map's rules as they now are, and returns the
    /// itemised `Route`. Raises `ValueError` at the first move that breaks a rule or an option.
    ///
    ///     >>> runepath.Map([[1, 5, 2]]).replay([(0, 0), (0, 1), (0, 2)]).cost
    ///     7
    #[pyo3(signature = (route, **options))]
    fn replay<'py>(
        &self,
        route: &Object<'py>,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Bound<'py, PyRoute>> {
        let (py, question) = (route.py(), Arc::new(self.question("replay", options)?));
        let (start, claims): (_, Vec<Claim>) = match route.cast::<PyRoute>() {
            Ok(route) => {
                // Another map's colours mean nothing here, so they are chosen afresh.
                let route = &route.get().walk.route;
                let claim = |step| Claim { color: None, ..Claim::from(step) };
                (route.start, memory::collect(route.moves.iter().map(claim))?)
            }
            Err(_) => {
                let cells = cells::many(self.shared.shape, "route", route)?;
                let empty = || PyValueError::new_err("route must be at least one (row, col)");
                let (&start, rest) = cells.split_first().ok_or_else(empty)?;
                (start, memory::collect(rest.iter().map(Claim::from))?)
            }
        };
        let walk = self.shared.query(py, |state| {
            let bill = question.ask(&state.map, |query| query.replay(start, claims))?;
            state.adopt(bill.route(), question)
        })?;
        PyRoute::create(py, &self.shared, walk)
    }
}
