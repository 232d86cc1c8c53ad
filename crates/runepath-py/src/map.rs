//! `runepath.Map`: its methods and their docstrings.

use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use runepath::{Cell, Claim, Cost, Map, Query, Terrain};

use crate::array::Array;
use crate::cells::{paired, row_col};
use crate::construct::{Draft, PortalArguments};
use crate::error::OrRaise;
use crate::field::PyField;
use crate::picture::Picture;
use crate::route::PyRoute;
use crate::rules::{self, RuleArguments, RuleBook};
use crate::scalar::{self, Name};
use crate::shared::{Origin, Shared};
use crate::{Object, batch, edit, layers, pickle};

type Optional<'a, 'py> = Option<&'a Object<'py>>;
type Pairs = Vec<(u32, u32)>;

/// A grid with its rules. Every cell, in arguments and results, is `(row, col)`.
///
/// `cost` is a 2-D array of what it costs to enter each cell, in any real dtype or layout. An `inf`
/// or a masked cell is a wall. In a bool array, True is walkable and costs `step`. The map keeps
/// its own copy. Integers give exact integer answers unless a rule is fractional; floats give floats.
///
/// Layers, each of the map's shape:
///
/// - `walls`: a mask. An integer `cost` that holds a 0 needs it: `cost == 0`, or `False`.
/// - `blanks`: a mask of the cells that can only be bridged.
/// - `colors`: labels from 0, negative or masked for none; `color_names` may name them.
/// - `portals`: a mask, with `tolls` and `networks` (labels, which `network_names` may name).
///   `tolls` alone makes a portal of every cell whose toll is not 0.
///
/// Rules, with their defaults: `links=[]`, `step=1`, `moves=4`, `diagonal=sqrt(2)`,
/// `corners='never'`, `change=0`, `changes={}` (a cost for each `(from, to)` pair of colours),
/// `turn=0` and `bridge=None` (a `Bridge`, or its cost). `floats` overrides the dtype's choice.
///
///     >>> cost = np.array([[1, 1, 1], [1, 0, 5], [1, 1, 1]])
///     >>> m = runepath.Map(cost, walls=cost == 0, turn=2)
///     >>> m.route((0, 0), (2, 2))
///     <Route from (0, 0) to (2, 2), cost 6>
#[pyclass(name = "Map", module = "runepath", frozen, weakref, extends = Picture)]
pub struct PyMap {
    pub shared: Arc<Shared>,
}

impl PyMap {
    pub fn create(map: Map, floats: bool, origin: Origin) -> PyClassInitializer<Self> {
        Picture::extended(Self { shared: Shared::new(map, floats, origin) })
    }

    /// The cells of an argument, or else those that the map's file names.
    fn ends(
        &self,
        py: Python<'_>,
        name: &'static str,
        given: Optional,
        default: fn(&Origin) -> &Vec<Cell>,
    ) -> PyResult<Vec<Cell>> {
        let cells = match given {
            Some(given) => self.shared.shape.cells(name, given)?,
            None => default(&self.shared.read(py)?.origin).clone(),
        };
        if cells.is_empty() {
            return Err(PyValueError::new_err(format!("{name} must be at least one (row, col)")));
        }
        Ok(cells)
    }

    fn route_ends(
        &self,
        py: Python<'_>,
        start: Optional,
        goal: Optional,
    ) -> PyResult<(Vec<Cell>, Vec<Cell>)> {
        let starts = self.ends(py, "start", start, |origin| &origin.starts)?;
        Ok((starts, self.ends(py, "goal", goal, |origin| &origin.goals)?))
    }
}

fn read_budget(budget: Optional) -> PyResult<Cost> {
    budget.map_or(Ok(Cost::INFINITY), |budget| scalar::cost("budget", budget))
}

fn query<'m>(map: &'m Map, (starts, goals): &(Vec<Cell>, Vec<Cell>), budget: Cost) -> Query<'m> {
    map.query().from_any(starts).to_any(goals).budget(budget)
}

#[pymethods]
impl PyMap {
    #[new]
    #[pyo3(signature = (
        cost, *, walls=None, blanks=None, colors=None, color_names=None, portals=None, tolls=None,
        networks=None, network_names=None, links=None, step=None, moves=None, diagonal=None,
        corners=None, change=None, changes=None, turn=None, bridge=None, floats=None,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn new<'py>(
        cost: &Object<'py>,
        walls: Optional<'_, 'py>,
        blanks: Optional<'_, 'py>,
        colors: Optional<'_, 'py>,
        color_names: Optional<'_, 'py>,
        portals: Optional<'_, 'py>,
        tolls: Optional<'_, 'py>,
        networks: Optional<'_, 'py>,
        network_names: Optional<'_, 'py>,
        links: Optional<'_, 'py>,
        step: Optional<'_, 'py>,
        moves: Optional<'_, 'py>,
        diagonal: Optional<'_, 'py>,
        corners: Optional<'_, 'py>,
        change: Optional<'_, 'py>,
        changes: Optional<'_, 'py>,
        turn: Optional<'_, 'py>,
        bridge: Optional<'_, 'py>,
        floats: Option<bool>,
    ) -> PyResult<PyClassInitializer<Self>> {
        let cost = Array::new("cost", cost)?;
        let floats = floats.unwrap_or(cost.is_float());
        let mut draft = Draft::new(&cost, walls)?;
        blanks.map_or(Ok(()), |blanks| draft.blanks(blanks))?;
        let aliases = draft.colors(colors, color_names)?;
        draft.portals(PortalArguments { portals, tolls, networks, network_names })?;

        let Draft { mut builder, shape } = draft;
        RuleArguments { step, moves, diagonal, corners, change, changes, turn, bridge }
            .apply(builder.floats(floats), &aliases)?;
        for link in links.map_or(Ok(Vec::new()), |links| rules::links(shape, links))? {
            builder.link(link);
        }
        Ok(Self::create(builder.build().or_raise()?, floats, Origin::default()))
    }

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
            Ok(route.map(|route| state.adopt(route)))
        })?;
        walk.map(|walk| PyRoute::create(py, &self.shared, walk, ends)).transpose()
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
        let ends = match (sources, to) {
            (_, None) => (self.ends(py, "sources", sources, |origin| &origin.starts)?, Vec::new()),
            (None, _) => (Vec::new(), self.ends(py, "to", to, |origin| &origin.goals)?),
            _ => return Err(PyValueError::new_err("a field takes sources or to=, not both")),
        };
        let budget = read_budget(budget)?;
        let found = self.shared.query(py, |state| {
            Ok((query(&state.map, &ends, budget).field().or_raise()?, state.edition))
        })?;
        PyField::create(py, &self.shared, found, if to.is_some() { ends.1 } else { ends.0 })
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
        let ends = (shape.cells("starts", starts)?, shape.cells("goals", goals)?);
        let pairs = paired("starts and goals", &ends.0, &ends.1)?;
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
                (route.start, route.moves.iter().map(claim).collect())
            }
            Err(_) => {
                let cells = self.ends(py, "route", Some(route), |origin| &origin.starts)?;
                (cells[0], cells[1..].iter().map(Claim::from).collect())
            }
        };
        let walk = self.shared.query(py, |state| {
            Ok(state.adopt(state.map.replay(start, claims).or_raise()?.route()))
        })?;
        PyRoute::create(py, &self.shared, walk, Default::default())
    }

    /// Changes the cost of entering one cell or many, to one `cost` or one for each. On a wall, it
    /// changes the cost hidden beneath.
    ///
    ///     >>> m = runepath.Map([[1, 1, 1]])
    ///     >>> m.set_cost([(0, 1), (0, 2)], [5, 7])
    ///     >>> m.cost((0, 0), (0, 2))
    ///     12
    fn set_cost(&self, py: Python<'_>, cells: &Object, cost: &Object) -> PyResult<()> {
        let cells = self.shared.shape.cells("cells", cells)?;
        let costs = edit::values("cost", cost, cells.len())?;
        self.shared.edit(py, |map| edit::set_costs(map, &cells, &costs))
    }

    /// Puts a wall on one cell or many, or takes it away. A wall hides the cell and suspends its
    /// links; taking it away brings all of that back.
    ///
    ///     >>> m = runepath.Map([[1, 5, 1]])
    ///     >>> m.set_wall((0, 1), True)
    ///     >>> m.cost((0, 0), (0, 2)) is None
    ///     True
    fn set_wall(&self, py: Python<'_>, cells: &Object, wall: &Object) -> PyResult<()> {
        let cells = self.shared.shape.cells("cells", cells)?;
        let walls = edit::values("wall", wall, cells.len())?;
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
        let link = rules::link(self.shared.shape, (start, end), cost, two_way, forced)?;
        self.shared.edit(start.py(), |map| map.add_link(link).or_raise())
    }

    /// Adds many `Link`s, or tuples of their fields. If one is refused, none is added.
    fn add_links(&self, py: Python<'_>, links: &Object) -> PyResult<()> {
        let links = rules::links(self.shared.shape, links)?;
        self.shared.edit(py, |map| map.add_links(&links).or_raise())
    }

    /// Removes every link that leads from `start` to `end`, a two-way link as a whole, and returns
    /// them. Many cells are paired up as in `costs`.
    fn remove_link<'py>(&self, start: &Object<'py>, end: &Object) -> PyResult<Vec<Object<'py>>> {
        let (py, shape) = (start.py(), self.shared.shape);
        let ends = (shape.cells("start", start)?, shape.cells("end", end)?);
        let pairs = paired("starts and ends", &ends.0, &ends.1)?;
        rules::link_records(py, self.shared.edit(py, |map| edit::remove_links(map, &pairs))?)
    }

    /// A map with the same contents, to be edited separately.
    fn copy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Self>> {
        let (map, origin) = self.shared.query(py, |s| Ok((s.map.clone(), s.origin.clone())))?;
        Bound::new(py, Self::create(map, self.shared.floats, origin))
    }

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
        let rules = RuleBook::of(&self.shared.read(py)?.map);
        rules.into_keywords(py)
    }

    /// The `Link`s in the order in which they were added, those that a wall suspends too.
    #[getter]
    fn links<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        let links = self.shared.read(py)?.map.links().collect();
        rules::link_records(py, links)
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
        Ok(Name::all(self.shared.read(py)?.map.color_names()))
    }

    /// The portal networks that the map names.
    #[getter]
    fn network_names(&self, py: Python<'_>) -> PyResult<Vec<Name>> {
        Ok(Name::all(self.shared.read(py)?.map.network_names()))
    }

    /// The starts that the map's file names.
    #[getter]
    fn starts(&self, py: Python<'_>) -> PyResult<Pairs> {
        Ok(self.shared.read(py)?.origin.starts.iter().copied().map(row_col).collect())
    }

    /// The goals that the map's file names.
    #[getter]
    fn goals(&self, py: Python<'_>) -> PyResult<Pairs> {
        Ok(self.shared.read(py)?.origin.goals.iter().copied().map(row_col).collect())
    }

    /// Remarks on how the map's file was read, such as what was taken for walls.
    #[getter]
    fn notes(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        Ok(self.shared.read(py)?.origin.notes.clone())
    }

    fn __repr__(&self) -> String {
        format!("<Map of shape {}>", self.shared.shape)
    }

    /// It pickles a copy, which no other thread can edit half way through.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let copy = self.copy(py)?;
        let unlisted = pickle::unlisted(py, &copy.get().shared)?;
        py.import("runepath._pickle")?.call_method1("reduce", (copy, unlisted))
    }

    fn _set_origin(&self, state: &Object) -> PyResult<()> {
        pickle::set_origin(&self.shared, state)
    }
}
