//! The rules that hold across a map, as keywords. They are checked as a map file's keys are; only
//! Python's own spellings are dealt with here.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyList, PyMapping, PyString, PyTuple};
use runepath::{Bridge, Cost, Rules};
use runepath_formats::{Entry, RuleKeys, Value};

use crate::error::{OrRaise, wrong_type, wrong_value};
use crate::keywords::Keywords;
use crate::object::Object;
use crate::records::{record, record_class};
use crate::scalar::{self, number};

/// More than any rule's list holds, and so few that a misplaced array is refused at once.
const LONGEST_LIST: usize = 100;

/// Takes the keywords that are rules.
pub fn take(
    keywords: &mut Keywords,
    mut each: impl FnMut(&Object) -> PyResult<()>,
) -> PyResult<RuleKeys> {
    let mut keys = RuleKeys::default();
    for &name in RuleKeys::NAMES {
        let Some(given) = keywords.take(name) else { continue };
        let value = read(name, &given)?;
        // It is checked as it was given, so that a message quotes it so.
        keys.set(name, value.clone()).or_raise()?;
        if is_spatial(name) {
            keys.set(name, transposed(value)).or_raise()?;
        }
        each(&given)?;
    }
    Ok(keys)
}

/// Every rule as a keyword of `Map`. One that does not apply is `None`.
pub fn keywords<'py>(py: Python<'py>, rules: &Rules) -> PyResult<Bound<'py, PyDict>> {
    let (keys, keywords) = (RuleKeys::of(rules), PyDict::new(py));
    let fits = |name, value: Value| {
        let mut keys = keys.clone();
        keys.set(name, value).and_then(|keys| keys.rules()).is_ok_and(|with| with == *rules)
    };
    for &name in RuleKeys::NAMES {
        let value = keys.get(name).map(|entry| entry.value.clone());
        let value = value.or_else(|| default(name).filter(|value| fits(name, value.clone())));
        let value = value.map(|value| if is_spatial(name) { transposed(value) } else { value });
        keywords.set_item(name, value.map(|value| object(py, &value)).transpose()?)?;
    }

    let Rules { bridge, run, slope, .. } = *rules;
    let bridge = bridge.map(|Bridge { cost, span, charges }| {
        record_class(py, "Bridge")?.call1((number(py, cost)?, span, charges))
    });
    keywords.set_item("bridge", bridge.transpose()?)?;
    keywords.set_item("run", (run != Rules::default().run).then_some((run.min, run.max)))?;
    let slope = (slope != Rules::default().slope).then(|| {
        let (most_up, most_down) = (Cost::Float(slope.max_up), Cost::Float(slope.max_down));
        let parts =
            [("up", slope.up), ("down", slope.down), ("max_up", most_up), ("max_down", most_down)];
        object(py, &Value::table(parts))
    });
    keywords.set_item("slope", slope.transpose()?)?;
    Ok(keywords)
}

fn default(name: &str) -> Option<Value> {
    let rules = Rules::default();
    Some(match name {
        "step" => rules.step.into(),
        "moves" => u32::from(rules.moves.count()).into(),
        "diagonal" => rules.diagonal.into(),
        "corners" => rules.corners.name().into(),
        "pricing" => "enter".into(),
        "change" => rules.change.into(),
        "turn" => rules.turn.into(),
        "collect" => rules.collect.into(),
        _ => return None,
    })
}

fn read(name: &str, given: &Object) -> PyResult<Value> {
    match name {
        "corners" | "hex" | "wrap" | "pricing" | "facing" => {
            let word = given.extract::<&str>();
            word.map(Value::from).map_err(|_| wrong_type(name, "a string", given))
        }
        "collect" => {
            let flag = given.extract::<bool>();
            flag.map(Value::from).map_err(|_| wrong_type(name, "True or False", given))
        }
        "bridge" if given.is_instance_of::<PyBool>() => {
            Err(wrong_type(name, "a Bridge, a cost or None", given))
        }
        "bridge" => table(name, &record("Bridge", given)?.call_method0("_asdict")?),
        "run" if !given.is_instance_of::<PyDict>() => match numbers(name, given, 1)? {
            Value::List(ends) if ends.len() == 2 => Ok(Value::table(
                ["min", "max"].into_iter().zip(ends.into_iter().map(|end| end.value)),
            )),
            _ => Err(wrong_type(name, "(min, max)", given)),
        },
        "run" | "slope" => table(name, given),
        _ => numbers(name, given, 2),
    }
}

fn table(name: &str, given: &Object) -> PyResult<Value> {
    let entries = given.cast::<PyMapping>().map_err(|_| wrong_type(name, "a dict", given))?;
    let entries = entries.items()?.into_iter().take(LONGEST_LIST).map(|entry| {
        let (key, value): (Object, Object) = entry.extract()?;
        Ok(Entry::new(key.to_string(), numbers(&format!("{name}.{key}"), &value, 0)?))
    });
    entries.collect::<PyResult<_>>().map(Value::Table)
}

/// A number, or lists of them up to `depth` deep. Where there are limits, `None` is `inf`.
fn numbers(name: &str, given: &Object, depth: usize) -> PyResult<Value> {
    if given.is_none() && ["run", "slope", "bridge"].iter().any(|table| name.starts_with(table)) {
        return Ok(Cost::INFINITY.into());
    }
    let is_list = depth > 0 && !given.is_instance_of::<PyString>();
    let Some(items) = is_list.then(|| given.try_iter().ok()).flatten() else {
        return scalar::cost(name, given).map(Value::from);
    };
    let items = items.take(LONGEST_LIST + 1).map(|item| numbers(name, &item?, depth - 1));
    match items.collect::<PyResult<Vec<_>>>()? {
        items if items.len() > LONGEST_LIST => Err(wrong_value(name, "a short list", given)),
        items => Ok(Value::list(items)),
    }
}

/// Whether its pairs are `(row, col)` here, and `[x, y]` in a map file.
fn is_spatial(name: &str) -> bool {
    matches!(name, "moves" | "cell_size")
}

fn transposed(value: Value) -> Value {
    let Value::List(mut items) = value else { return value };
    if items.iter().all(|item| matches!(item.value, Value::Number(_))) {
        items.reverse();
    }
    Value::list(items.into_iter().map(|item| transposed(item.value)))
}

fn object<'py>(py: Python<'py>, value: &Value) -> PyResult<Object<'py>> {
    match value {
        Value::Flag(flag) => flag.into_bound_py_any(py),
        Value::Number(cost) => number(py, *cost),
        Value::Text(text) => text.into_bound_py_any(py),
        Value::List(entries) => {
            let items = entries.iter().map(|item| object(py, &item.value));
            let items = items.collect::<PyResult<Vec<_>>>()?;
            if items.iter().any(|item| item.is_instance_of::<PyTuple>()) {
                PyList::new(py, items).map(Bound::into_any)
            } else {
                PyTuple::new(py, items).map(Bound::into_any)
            }
        }
        Value::Table(entries) => {
            let table = PyDict::new(py);
            for entry in entries {
                table.set_item(&entry.key, object(py, &entry.value)?)?;
            }
            Ok(table.into_any())
        }
    }
}
