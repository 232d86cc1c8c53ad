//! Rules, bridges and links, to and from Python.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyMapping};
use runepath::{Bridge, Corners, Cost, Map, MapBuilder, Moves};

use crate::construct::Aliases;
use crate::error::{OrRaise, wrong_type, wrong_value};
use crate::object::Object;
use crate::records::{record, record_class};
use crate::scalar::{self, Name, number};

/// The arguments of `Map` that hold across the whole map.
pub struct RuleArguments<'a, 'py> {
    pub step: Option<&'a Object<'py>>,
    pub moves: Option<&'a Object<'py>>,
    pub diagonal: Option<&'a Object<'py>>,
    pub corners: Option<&'a Object<'py>>,
    pub change: Option<&'a Object<'py>>,
    pub changes: Option<&'a Object<'py>>,
    pub turn: Option<&'a Object<'py>>,
    pub bridge: Option<&'a Object<'py>>,
}

impl RuleArguments<'_, '_> {
    pub fn apply(&self, builder: &mut MapBuilder, aliases: &Aliases) -> PyResult<()> {
        let rules = builder.rules_mut();
        for (name, given, rule) in [
            ("step", self.step, &mut rules.step),
            ("diagonal", self.diagonal, &mut rules.diagonal),
            ("change", self.change, &mut rules.change),
            ("turn", self.turn, &mut rules.turn),
        ] {
            *rule = given.map_or(Ok(*rule), |given| scalar::cost(name, given))?;
        }
        rules.moves = self.moves.map_or(Ok(rules.moves), moves)?;
        rules.corners = self.corners.map_or(Ok(rules.corners), corners)?;
        rules.bridge = self.bridge.map(bridge).transpose()?;
        self.changes.map_or(Ok(()), |table| changes(builder, table, aliases))
    }
}

fn moves(given: &Object) -> PyResult<Moves> {
    let is_given = |moves: &Moves| given.extract().ok() == Some(moves.count());
    let moves = [Moves::Four, Moves::Eight].into_iter().find(is_given);
    moves.ok_or_else(|| wrong_value("moves", "4 or 8", given))
}

fn corners(given: &Object) -> PyResult<Corners> {
    let found = given.extract().ok().and_then(Corners::from_name);
    found.ok_or_else(|| wrong_value("corners", "'never', 'one' or 'always'", given))
}

fn bridge(given: &Object) -> PyResult<Bridge> {
    if given.is_instance_of::<PyBool>() {
        return Err(wrong_type("bridge", "a Bridge, a cost or None", given));
    }
    let (cost, span, charges): (Object, Object, Object) = record("Bridge", given)?.extract()?;
    Ok(Bridge {
        cost: scalar::cost("the bridge cost", &cost)?,
        span: scalar::limit("span", &span, 0)?,
        charges: scalar::limit("charges", &charges, 0)?,
    })
}

fn changes(builder: &mut MapBuilder, table: &Object, aliases: &Aliases) -> PyResult<()> {
    let expected = "a dict such as {('red', 'blue'): 5}";
    let misfit = || wrong_type("changes", expected, table);
    for entry in table.cast::<PyMapping>().map_err(|_| misfit())?.items()? {
        let ((from, to), cost): ((Object, Object), Object) =
            entry.extract().map_err(|_| misfit())?;
        let mut color =
            |key: &Object| match key.extract().ok().and_then(|label| aliases.get(&label)) {
                Some(&color) => Ok(color),
                None => builder.color(&scalar::name("a colour", key)?).or_raise(),
            };
        let (pair, cost) = ((color(&from)?, color(&to)?), scalar::cost("a change", &cost)?);
        if pair.0 == pair.1 && !cost.is_zero() {
            return Err(PyValueError::new_err(format!(
                "changes prices ({from:?}, {to:?}), but a step between cells of one colour pays \
                 no change; add the price to those cells' cost"
            )));
        }
        builder.change(pair.0, pair.1, cost).or_raise()?;
    }
    Ok(())
}

/// A copy of a map's rules, to be turned into Python objects once the map is unlocked.
pub struct RuleBook {
    rules: runepath::Rules,
    changes: Vec<((Name, Name), Cost)>,
}

impl RuleBook {
    pub fn of(map: &Map) -> Self {
        let name = |color| Name::of(map.color_name(color));
        let changes = map.changes().into_iter().map(|(a, b, cost)| ((name(a), name(b)), cost));
        Self { rules: *map.rules(), changes: changes.collect() }
    }

    /// The rules as keyword arguments of `Map`.
    pub fn into_keywords(self, py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
        let (rules, keywords, changes) = (self.rules, PyDict::new(py), PyDict::new(py));
        for (pair, cost) in self.changes {
            changes.set_item(pair, number(py, cost)?)?;
        }

        let bridge = rules.bridge.map(|Bridge { cost, span, charges }| {
            record_class(py, "Bridge")?.call1((number(py, cost)?, span, charges))
        });
        keywords.set_item("step", number(py, rules.step)?)?;
        keywords.set_item("moves", rules.moves.count())?;
        keywords.set_item("diagonal", number(py, rules.diagonal)?)?;
        keywords.set_item("corners", rules.corners.name())?;
        keywords.set_item("change", number(py, rules.change)?)?;
        keywords.set_item("changes", changes)?;
        keywords.set_item("turn", number(py, rules.turn)?)?;
        keywords.set_item("bridge", bridge.transpose()?)?;
        Ok(keywords)
    }
}
