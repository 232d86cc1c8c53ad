//! Between JavaScript's values and the engine's.

use runepath::Side;
use runepath::{Cell, Cost, Mask};
use runepath_formats::{RuleKeys, Value};
use wasm_bindgen::prelude::*;

pub type Result<T> = std::result::Result<T, JsError>;

/// Up to here, a JavaScript number holds every whole number.
const MOST_EXACT: i64 = 1 << 53;

pub fn needs_bigint(cost: Cost) -> bool {
    matches!(cost, Cost::Int(whole) if whole > MOST_EXACT)
}

pub fn to_js(cost: Cost) -> JsValue {
    match cost {
        Cost::Int(whole) if needs_bigint(cost) => whole.into(),
        _ => cost.as_f64().into(),
    }
}

pub fn cost(value: JsValue) -> Result<Cost> {
    match value.as_f64() {
        Some(number) => Ok(number.into()),
        None => i64::try_from(value)
            .map(Cost::Int)
            .map_err(|_| JsError::new("a cost must be a number, or a bigint below 2^63")),
    }
}

pub fn cells(pairs: &[u32]) -> impl Iterator<Item = Cell> + '_ {
    pairs.as_chunks().0.iter().map(|&[x, y]| Cell::new(x, y))
}

pub fn pairs(cells: impl IntoIterator<Item = Cell>) -> Vec<u32> {
    cells.into_iter().flat_map(|cell| [cell.x, cell.y]).collect()
}

pub fn mask(bytes: &[u8]) -> Result<Mask> {
    Ok(Mask::from_slice(bytes, |&byte| byte != 0)?)
}

pub fn side(name: &str) -> Result<Side> {
    let fault = || format!("`{name}` is not a direction; expected n, ne, e, se, s, sw, w or nw");
    Side::from_name(name).ok_or_else(|| JsError::new(&fault()))
}

/// From an object with the keys of a map file.
pub fn rule_keys(rules: JsValue) -> Result<RuleKeys> {
    let mut keys = RuleKeys::default();
    if let Value::Table(entries) = serde_wasm_bindgen::from_value(rules)? {
        entries.iter().try_for_each(|entry| keys.insert(entry).map(drop))?;
    }
    Ok(keys)
}
