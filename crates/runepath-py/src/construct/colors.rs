//! `colors` and `changes`.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyMapping, PyString};
use runepath::{Color, MapBuilder};
use rustc_hash::FxHashMap;

use super::draft::Draft;
use super::labels::Labels;
use crate::error::{OrRaise, wrong_type};
use crate::keywords::Keywords;
use crate::object::Object;
use crate::scalar;

pub fn add(draft: &mut Draft, keywords: &mut Keywords) -> PyResult<()> {
    let (builder, names) = (&mut draft.builder, keywords.take("color_names"));
    let mut colors = Labels::new("colors", names.as_ref(), builder, MapBuilder::color)?;
    if let Some(labels) = keywords.take("colors") {
        colors.spread(
            builder,
            ("colors", &labels),
            |builder, color, cells| builder.paint(color, cells).map(drop),
            Some(|builder, color, &cell| builder.set_color(cell, color).map(drop)),
        )?;
    }
    keywords.take("changes").map_or(Ok(()), |table| changes(draft, &table, &colors.into_aliases()))
}

fn changes(draft: &mut Draft, table: &Object, aliases: &FxHashMap<i64, Color>) -> PyResult<()> {
    let misfit = || wrong_type("changes", "a dict such as {('red', 'blue'): 5}", table);
    for entry in table.cast::<PyMapping>().map_err(|_| misfit())?.items()? {
        let ((from, to), price): ((Object, Object), Object) =
            entry.extract().map_err(|_| misfit())?;
        let mut color =
            |key: &Object| match key.extract().ok().and_then(|label| aliases.get(&label)) {
                Some(&color) => Ok(color),
                None => named(&mut draft.builder, key),
            };
        let (pair, cost) = ((color(&from)?, color(&to)?), scalar::cost("a change", &price)?);
        if pair.0 == pair.1 && !cost.is_zero() {
            return Err(PyValueError::new_err(format!(
                "changes prices ({from:?}, {to:?}), but a step between cells of one colour pays \
                 no change; add the price to those cells' cost"
            )));
        }
        draft.builder.change(pair.0, pair.1, cost).or_raise()?;
        draft.allow_for(&price)?;
    }
    Ok(())
}

/// A name that is new here is on no cell. Unless it is meant for bridged blanks, it is a slip.
fn named(builder: &mut MapBuilder, key: &Object) -> PyResult<Color> {
    let known = builder.color_names().len();
    let color = builder.color(&scalar::name("a colour", key)?).or_raise()?;
    if color.index() == known && key.is_instance_of::<PyString>() {
        let names = &builder.color_names()[..known];
        key.py().import("runepath._warnings")?.call_method1("unknown_color", (key, names))?;
    }
    Ok(color)
}
