//! Edits of many cells or links at once, made in full or not at all.

use pyo3::prelude::*;
use runepath::{Cell, Cost, CostKind, Error, Link, Map, Terrain};

use crate::error::{OrRaise, bad_cost};
use crate::memory;

pub fn set_costs(map: &mut Map, cells: &[Cell], costs: &[Cost]) -> PyResult<()> {
    let edits = || cells.iter().copied().zip(costs.iter().copied());
    match edits().find(|(_, cost)| !cost.is_payable()) {
        None => edits().try_for_each(|(cell, cost)| map.set_cost(cell, cost)).or_raise(),
        Some((cell, value)) => {
            let error = Error::BadCost { what: CostKind::Cell, cell: Some(cell), value };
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
