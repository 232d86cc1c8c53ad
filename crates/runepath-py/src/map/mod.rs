//! `runepath.Map`: how one is made, copied and pickled.

mod attributes;
mod edits;
mod queries;

use std::sync::Arc;

use pyo3::prelude::*;

use crate::array::Array;
use crate::construct::{Draft, PortalArguments};
use crate::error::OrRaise;
use crate::object::{Object, Optional};
use crate::picture::{Picture, Subject};
use crate::rules::RuleArguments;
use crate::shared::Shared;
use crate::state::State;
use crate::{pickle, records};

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
    shared: Arc<Shared>,
}

impl PyMap {
    pub fn create(state: impl Into<Arc<State>>, floats: bool) -> PyClassInitializer<Self> {
        let shared = Shared::new(state.into(), floats);
        Picture::extended(&shared, Subject::Map, Self { shared: shared.clone() })
    }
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
        for link in links.map_or(Ok(Vec::new()), |links| records::links(shape, links))? {
            builder.link(link);
        }
        Ok(Self::create(State::new(builder.build().or_raise()?, Arc::default()), floats))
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
