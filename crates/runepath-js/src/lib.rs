//! The engine for JavaScript. Only the TypeScript in `js/src` calls this: it checks the shapes of
//! arguments, frees what is made here, and is what users see.
//!
//! Cells cross as `x, y` pairs in a flat array, masks as a byte for each cell, and costs as numbers
//! or, past 2^53, as bigints.

mod builder;
mod convert;
mod field;
mod map;
#[cfg(feature = "pictures")]
mod pictures;
mod question;
mod record;

use runepath::Cost;
use runepath_formats::contest;
use wasm_bindgen::prelude::*;

use crate::convert::Result;

/// The answer to a contest input, or -1.
#[wasm_bindgen]
pub fn solve(input: &[u8], problem: Option<String>) -> Result<JsValue> {
    let problem = problem.map(|name| name.parse()).transpose()?;
    Ok(convert::to_js(Cost::Int(contest::solve(input, problem, 1)?.unwrap_or(-1))))
}

/// The module's memory, in which routes are written.
#[wasm_bindgen]
pub fn memory_of_routes() -> JsValue {
    wasm_bindgen::memory()
}
