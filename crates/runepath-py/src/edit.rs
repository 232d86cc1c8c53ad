//! Edits of many cells or links at once, made in full or not at all.

use std::iter::repeat_n;

use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt};
use runepath::{Cell, Cost, Error, Link, Map, Terrain};

use crate::array::Array;
use crate::error::{OrRaise, bad_cost};
use crate::object::Object;
use crate::{memory, scalar};

/// Reads one value for all of `count` cells, or one for each.
pub fn values(name: &'static str, given: &Object, count: usize) -> PyResult<Vec<Cost>> {
    if given.is_instance_of::<PyInt>() || given.is_instance_of::<PyFloat>() {
        return memory::collect(repeat_n(scalar::cost(name, given)?, count));
    }
    let array = Array::new(name, given)?.unmasked()?;
    match *array.shape() {
        [] => array.read(|values| memory::collect(repeat_n(values.get(0), count))),
        [length] if length == count => {
            array.read(|values| memory::collect((0..count).map(|index| values.get(index))))
        }
        _ => Err(array.wrong_shape(&format!("be one value, or one for each of {count} cells"))),
    }
}

pub fn set_costs(map: &mut Map, cells: &[Cell], costs: &[Cost]) -> PyResult<()> {
    let edits = || cells.iter().copied().zip(costs.iter().copied());
    match edits().find(|(_, cost)| !cost.is_payable()) {
        None => edits().try_for_each(|(cell, cost)| map.set_cost(cell, cost)).or_raise(),
        Some((cell, value)) => {
            let error = Error::BadCost { what: runepath::CostKind::Cell, cell: Some(cell), value };
            Err(bad_cost(error, |_| "set_wall makes a wall".to_owned()))
        }
    }
}

pub fn set_walls(map: &mut Map, cells: &[Cell], walls: &[Cost]) -> PyResult<()> {
    let mut before = Vec::new();
    memory::reserve(&mut before, cells.len())?;
    for (&cell, wall) in cells.iter().zip(walls) {
        let was_wall = map.terrain(cell) == Some(Terrain::Wall);
        if let Err(error) = map.set_wall(cell, !wall.is_zero()) {
            let undo = before.into_iter().rev().try_for_each(|(c, wall)| map.set_wall(c, wall));
            return undo.and(Err(error)).or_raise();
        }
        before.push((cell, was_wall));
    }
    Ok(())
}

pub fn remove_links(map: &mut Map, pairs: &[(Cell, Cell)]) -> PyResult<Vec<Link>> {
    let mut removed = Vec::new();
    for &(from, to) in pairs {
        let links = map.remove_link(from, to).or_raise()?;
        memory::reserve(&mut removed, links.len())?;
        removed.extend(links);
    }
    Ok(removed)
}
