//! From the arguments of `Map` to the engine's map.

mod colors;
mod draft;
mod labels;
mod portals;

use pyo3::prelude::*;
use runepath::Map;

use crate::array::Array;
use crate::error::OrRaise;
use crate::keywords::Keywords;
use crate::object::Object;
use crate::{records, rules};
use draft::Draft;

/// The map, and whether it answers in floats even when all its costs are whole.
pub fn build(given: &Object, mut keywords: Keywords) -> PyResult<(Map, bool)> {
    let cost = Array::new("cost", given)?;
    let floats = keywords.take("floats").map_or(Ok(cost.is_float()), |floats| floats.extract())?;
    let mut draft = Draft::new(&cost)?;
    // Only a pickle gives this: its layers no longer show what type they came in.
    draft.rounding = keywords.take("_rounding").map_or(Ok(0.0), |rounding| rounding.extract())?;
    draft.allow_for(given)?;
    let keys = rules::take(&mut keywords, |rule| draft.allow_for(rule))?;
    draft.builder.rules(keys.rules().or_raise()?).floats(floats);

    draft.terrain(&cost, &mut keywords)?;
    draft.sides(&mut keywords)?;
    draft.locks(&mut keywords)?;
    colors::add(&mut draft, &mut keywords)?;
    portals::add(&mut draft, &mut keywords)?;
    if let Some(links) = keywords.take("links") {
        records::links(draft.shape, &links)?
            .into_iter()
            .for_each(|link| _ = draft.builder.link(link));
    }
    keywords.finish("Map")?;
    Ok((draft.finish()?, floats))
}
