//! A field, while JavaScript copies its costs out or asks for its routes.

use runepath::Cost;
use wasm_bindgen::prelude::*;

use crate::convert::{self, Result};
use crate::map::Map;
use crate::question::Question;
use crate::record;

/// The cheapest cost of every cell.
#[wasm_bindgen]
pub struct Field(pub(crate) runepath::Field);

#[wasm_bindgen]
impl Field {
    /// Searches from a question's starts, or towards its goals.
    #[wasm_bindgen(constructor)]
    pub fn new(map: &Map, question: Question, towards: bool) -> Result<Self> {
        Ok(Self(question.field(&map.0.map, towards).field()?))
    }

    /// The indices of the cells that have a cost, in reading order, unless there are more than `most`.
    pub fn reached(&self, most: usize) -> Option<Vec<u32>> {
        let width = self.0.width();
        let indices = self.0.iter().map(|(cell, _)| cell.y * width + cell.x);
        Some(indices.take(most.saturating_add(1)).collect::<Vec<_>>())
            .filter(|all| all.len() <= most)
    }

    /// The costs of those cells, rounded if need be.
    pub fn reached_costs(&self) -> Vec<f64> {
        self.0.iter().map(|(_, cost)| cost.as_f64()).collect()
    }

    /// Every cell's cost, rounded if need be, with infinity where there is none.
    pub fn costs(&self) -> Result<Vec<f64>> {
        let (mut costs, len) = (Vec::new(), self.0.width() as usize * self.0.height() as usize);
        costs.try_reserve_exact(len)?;
        costs.resize(len, 0.0);
        self.0.fill(&mut costs, |cost| cost.map_or(f64::INFINITY, Cost::as_f64))?;
        Ok(costs)
    }

    /// The index and then the cost of each cell whose cost a number would round.
    pub fn big_costs(&self) -> Vec<i64> {
        let big = self.0.iter().filter(|(_, cost)| convert::needs_bigint(*cost));
        let index = |cell: runepath::Cell| i64::from(cell.y * self.0.width() + cell.x);
        big.flat_map(|(cell, cost)| [index(cell), cost.as_i64().unwrap_or(i64::MAX)]).collect()
    }

    /// The address of a cell's route.
    pub fn route(&self, map: &Map, x: u32, y: u32) -> Result<usize> {
        Ok(record::write(&[self.0.route(&map.0.map, (x, y))?])?)
    }

    /// For each cell, the index of the source or target that gives its cost, or -1.
    pub fn nearest(&self, map: &Map) -> Result<Vec<i32>> {
        Ok(self.0.nearest(&map.0.map)?)
    }

    /// For each cell, the index of the cell to move to, or -1.
    pub fn flow(&self, map: &Map) -> Result<Vec<i32>> {
        Ok(self.0.flow(&map.0.map)?.as_slice().to_vec())
    }

    /// The cell to move to, as a list of one or none.
    pub fn next(&self, map: &Map, x: u32, y: u32) -> Result<Vec<u32>> {
        Ok(convert::pairs(self.0.next(&map.0.map, (x, y))?))
    }
}
