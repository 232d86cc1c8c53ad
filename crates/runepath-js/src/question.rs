//! A query's ends and options, gathered a call at a time.

use runepath::Side;
use runepath::{Cell, Cost, Map, Query};
use wasm_bindgen::prelude::*;

use crate::convert::{self, Result};

/// The method that answers it takes it by value, and so frees it.
#[wasm_bindgen]
#[derive(Default)]
pub struct Question {
    pub(crate) starts: Vec<Cell>,
    pub(crate) goals: Vec<Cell>,
    /// For each start or, with none, for each goal.
    initial: Vec<Cost>,
    avoid: Vec<Cell>,
    stop_at: Vec<Cell>,
    no_end: Vec<Cell>,
    extra: Vec<(Cell, Cost)>,
    extra_layer: Vec<f64>,
    facing: Option<Side>,
    budget: Option<Cost>,
    closest: bool,
}

#[wasm_bindgen]
impl Question {
    /// From any of `starts` to any of `goals`.
    #[wasm_bindgen(constructor)]
    pub fn new(starts: &[u32], goals: &[u32], closest: bool) -> Self {
        let [starts, goals] = [starts, goals].map(|pairs| convert::cells(pairs).collect());
        Self { starts, goals, closest, ..Self::default() }
    }

    /// The cells that are never entered, that end a route, and that none ends on.
    pub fn restrict(&mut self, avoid: &[u32], stop_at: &[u32], no_end: &[u32]) {
        [self.avoid, self.stop_at, self.no_end] =
            [avoid, stop_at, no_end].map(|pairs| convert::cells(pairs).collect());
    }

    /// The own value of each source or target.
    pub fn initial(&mut self, values: Vec<JsValue>) -> Result<()> {
        self.initial = values.into_iter().map(convert::cost).collect::<Result<_>>()?;
        Ok(())
    }

    /// What a step into each of these cells pays besides.
    pub fn extra(&mut self, cells: &[u32], costs: Vec<JsValue>) -> Result<()> {
        for (cell, cost) in convert::cells(cells).zip(costs) {
            self.extra.push((cell, convert::cost(cost)?));
        }
        Ok(())
    }

    /// The same for every cell.
    pub fn extra_layer(&mut self, costs: Vec<f64>) {
        self.extra_layer = costs;
    }

    /// The heading at the start.
    pub fn facing(&mut self, side: &str) -> Result<()> {
        self.facing = Some(convert::side(side)?);
        Ok(())
    }

    /// The most that a route may cost.
    pub fn budget(&mut self, budget: JsValue) -> Result<()> {
        self.budget = Some(convert::cost(budget)?);
        Ok(())
    }
}

impl Question {
    /// With the options alone.
    pub(crate) fn options<'m>(&self, map: &'m Map) -> Query<'m> {
        let mut query = map.query().closest(self.closest);
        query = query.avoid(&self.avoid).stop_at(&self.stop_at).no_end(&self.no_end);
        query = query.extra(self.extra.iter().copied());
        if !self.extra_layer.is_empty() {
            query = query.extra_layer(&self.extra_layer);
        }
        if let Some(side) = self.facing {
            query = query.facing(side);
        }
        if let Some(budget) = self.budget {
            query = query.budget(budget);
        }
        query
    }

    pub(crate) fn route<'m>(&self, map: &'m Map) -> Query<'m> {
        self.options(map).from_any(&self.starts).to_any(&self.goals)
    }

    pub(crate) fn field<'m>(&self, map: &'m Map, towards: bool) -> Query<'m> {
        let (query, ends) = (self.options(map), if towards { &self.goals } else { &self.starts });
        if !self.initial.is_empty() {
            return ends.iter().zip(&self.initial).fold(query, |query, (&cell, &value)| {
                if towards { query.to_at(cell, value) } else { query.from_at(cell, value) }
            });
        }
        if towards { query.to_any(ends) } else { query.from_any(ends) }
    }
}
