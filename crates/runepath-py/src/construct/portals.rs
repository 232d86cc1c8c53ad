//! `portals`, `tolls` and `networks`.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use runepath::{Cost, MapBuilder, Portal};

use super::draft::Draft;
use super::labels::Labels;
use crate::array::Array;
use crate::error::OrRaise;
use crate::keywords::Keywords;
use crate::object::Object;
use crate::shape::{RowCol, Shape};

pub fn add(draft: &mut Draft, keywords: &mut Keywords) -> PyResult<()> {
    let [portals, tolls, networks, names] =
        ["portals", "tolls", "networks", "network_names"].map(|name| keywords.take(name));
    let shape = draft.shape;
    let mut known =
        Labels::new("networks", names.as_ref(), &mut draft.builder, MapBuilder::network)?;
    tolls.iter().try_for_each(|tolls| draft.allow_for(tolls))?;
    let tolls = tolls.map(|tolls| layer_or_number("tolls", &tolls, shape)).transpose()?;
    let networks =
        networks.map(|labels| layer_or_number("networks", &labels, shape)).transpose()?;
    let cells = match (portals, &tolls) {
        (Some(portals), _) => draft.mask("portals", &portals)?,
        (None, Some(tolls)) if !tolls.shape().is_empty() => tolls.nonzero()?,
        (None, None) if networks.is_none() => return Ok(()),
        (None, _) => return Err(PyValueError::new_err("say where the portals are: portals=")),
    };
    for index in cells.ones() {
        let cell = shape.at(index);
        let (Some(toll), Some(label)) = (pick(&tolls, index)?, pick(&networks, index)?) else {
            continue;
        };
        if toll != Cost::INFINITY {
            let network = known.get(&mut draft.builder, RowCol(cell), label)?;
            draft.builder.set_portal(cell, Portal { network, toll }).or_raise()?;
        }
    }
    Ok(())
}

fn layer_or_number<'py>(
    name: &'static str,
    given: &Object<'py>,
    shape: Shape,
) -> PyResult<Array<'py>> {
    let array = Array::new(name, given)?;
    if array.shape().is_empty() { Ok(array) } else { array.of_shape(shape) }
}

/// A cell's value in a layer, or the number that stands for the layer, or 0. `None` if masked.
fn pick(layer: &Option<Array>, index: usize) -> PyResult<Option<Cost>> {
    let Some(layer) = layer else { return Ok(Some(Cost::ZERO)) };
    let index = if layer.shape().is_empty() { 0 } else { index };
    (!layer.is_masked(index)).then(|| layer.read(|values| Ok(values.get(index)))).transpose()
}
