//! `runepath.Map`: how one is made, copied and pickled.

mod attributes;
mod edits;
mod places;
mod queries;

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use runepath::Map;

use crate::error::OrRaise;
use crate::keywords::Keywords;
use crate::object::Object;
use crate::picture::{Picture, Subject};
use crate::shared::Shared;
use crate::state::State;
use crate::{construct, pickle, scalar};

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
/// - `heights`: numbers, for `slope`. A masked one is a wall.
/// - `ice`: a mask. `keys` and `doors`: labels as for colours, which `key_names` may name.
/// - `no_exit`, `no_entry` and `fences`: a dict from a side, such as 'n', to a mask.
///
/// Rules, with their defaults:
///
/// - `moves=4` (or 8, or a list of `(row, col)` offsets), `diagonal=sqrt(2)`, `corners='never'`,
///   `hex=None` ('odd-r', 'even-r', 'odd-q', 'even-q' or 'axial'), `wrap=None` ('x', 'y' or 'both').
/// - `step=1`, `pricing='enter'` (or 'mean'), `cell_size=None` (a number or `(height, width)`),
///   `slope=None` (a dict of `up`, `down`, `max_up` and `max_down`).
/// - `change=0`, `changes={}` (a cost for each `(from, to)` pair of colours), `links=[]`,
///   `bridge=None` (a `Bridge`, or its cost).
/// - `turn=0` (or a cost for each angle), `facing=None`, `run=(1, None)`, `collect=False`.
///
/// `floats` overrides the dtype's choice.
///
///     >>> cost = np.array([[1, 1, 1], [1, 0, 5], [1, 1, 1]])
///     >>> m = runepath.Map(cost, walls=cost == 0, turn=2)
///     >>> m.route((0, 0), (2, 2))
///     <Route from (0, 0) to (2, 2), cost 6>
#[pyclass(name = "Map", module = "runepath", frozen, weakref, extends = Picture)]
pub struct PyMap {
    shared: Arc<Shared>,
}

impl PyMap {
    pub fn create(state: impl Into<Arc<State>>, floats: bool) -> PyClassInitializer<Self> {
        let shared = Shared::new(state.into(), floats);
        Picture::extended(&shared, Subject::Map, Self { shared: shared.clone() })
    }

    fn derived<'py>(
        &self,
        py: Python<'py>,
        derive: impl Send + FnOnce(&Map) -> runepath::Result<Map>,
    ) -> PyResult<Bound<'py, Self>> {
        let derive =
            |state: &State| Ok(State::new(derive(&state.map).or_raise()?, state.origin.clone()));
        Bound::new(py, Self::create(self.shared.query(py, derive)?, self.shared.floats))
    }
}

#[pymethods]
impl PyMap {
    #[new]
    #[pyo3(signature = (cost, **keywords), text_signature = "(cost, *, walls=None, blanks=None, colors=None, color_names=None, \
        portals=None, tolls=None, networks=None, network_names=None, heights=None, \
        ice=None, keys=None, doors=None, key_names=None, no_exit=None, no_entry=None, \
        fences=None, links=None, step=None, moves=None, hex=None, wrap=None, \
        diagonal=None, corners=None, pricing=None, cell_size=None, slope=None, \
        change=None, changes=None, turn=None, facing=None, run=None, collect=None, \
        bridge=None, floats=None)")]
    fn new<'py>(
        cost: &Object<'py>,
        keywords: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<PyClassInitializer<Self>> {
        let (map, floats) = construct::build(cost, Keywords::new(keywords)?)?;
        Ok(Self::create(State::new(map, Arc::default()), floats))
    }

    /// A map for a walker of `n` by `n` cells, which stands for its top left cell. A cell is a wall
    /// unless that square is on the map and has no wall.
    ///
    ///     >>> runepath.Map(np.ones((2, 3))).for_size(2).walls.astype(int)
    ///     array([[0, 0, 1],
    ///            [1, 1, 1]])
    fn for_size<'py>(&self, n: &Object<'py>) -> PyResult<Bound<'py, Self>> {
        let size = scalar::limit("n", n, 1)?.unwrap_or(u32::MAX);
        self.derived(n.py(), |map| map.for_size(size))
    }

    /// A map for a round walker. A cell is a wall if its centre is at most `radius` from a wall's
    /// centre, in the units of `cell_size`.
    ///
    ///     >>> runepath.Map([[True, True, False]]).inflated(1).walls
    ///     array([[False,  True,  True]])
    fn inflated<'py>(&self, radius: &Object<'py>) -> PyResult<Bound<'py, Self>> {
        let (py, radius) = (radius.py(), scalar::cost("radius", radius)?.as_f64());
        self.derived(py, |map| map.inflated(radius))
    }

    /// Builds an index that `route`, `cost`, `routes` and `costs` then use wherever it helps.
    ///
    /// Costs stay the same, after edits too, but among equally cheap routes another may be picked.
    /// Where no index helps it does nothing, and `prepared` stays False.
    fn prepare(&self, py: Python<'_>) -> PyResult<()> {
        self.shared.prepare(py)
    }

    /// A map with the same contents, to be edited separately.
    fn copy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Self>> {
        Bound::new(py, Self::create(self.shared.query(py, State::copy)?, self.shared.floats))
    }

    fn __repr__(&self) -> String {
        format!("<Map of shape {}>", self.shared.shape)
    }

    /// It pickles a snapshot, which no other thread can edit half way through.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let snapshot = Bound::new(py, Self::create(self.shared.snapshot(py)?, self.shared.floats))?;
        let unlisted = pickle::unlisted(py, &snapshot.get().shared)?;
        py.import("runepath._pickle")?.call_method1("reduce", (snapshot, unlisted))
    }

    fn _set_origin(&self, state: &Object) -> PyResult<()> {
        pickle::set_origin(&self.shared, state)
    }
}
