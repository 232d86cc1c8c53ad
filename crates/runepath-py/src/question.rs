//! What a query asks, read from its arguments.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyMapping;
use runepath::{Cell, Cost, Map, Options, Query};

use crate::array::{Array, each_dtype};
use crate::keywords::Keywords;
use crate::object::{Object, Optional};
use crate::shape::Shape;
use crate::{cells, interrupt, memory, scalar};

/// Kept with the answer, for its bill and its picture.
#[derive(Default)]
pub struct Question {
    pub starts: Vec<Cell>,
    pub goals: Vec<Cell>,
    pub budget: Option<Cost>,
    pub options: Options,
    /// The relative rounding of the numbers in the arguments.
    pub rounding: f64,
}

impl Question {
    /// Reads `avoid`, `stop_at`, `no_end`, `extra` and `facing`, and refuses any other keyword.
    pub fn new(map: &Map, function: &str, mut keywords: Keywords) -> PyResult<Self> {
        let (shape, mut query, mut question) = (Shape::of(map), map.query(), Self::default());
        if let Some(avoid) = keywords.take("avoid") {
            query = query.avoid(cells::many(shape, "avoid", &avoid)?);
        }
        if let Some(stop_at) = keywords.take("stop_at") {
            query = query.stop_at(cells::many(shape, "stop_at", &stop_at)?);
        }
        if let Some(no_end) = keywords.take("no_end") {
            query = query.no_end(cells::many(shape, "no_end", &no_end)?);
        }
        if let Some(facing) = keywords.take("facing") {
            query = query.facing(scalar::side("facing", &facing)?);
        }
        if let Some(extra) = keywords.take("extra") {
            query = question.add_extra(query, shape, &extra)?;
        }
        keywords.finish(function)?;
        Ok(Self { options: query.options(), ..question })
    }

    /// The question of a route that is read off a field.
    pub fn without_ends(&self) -> Arc<Self> {
        Arc::new(Self { options: self.options.clone(), rounding: self.rounding, ..Self::default() })
    }

    /// Notes numbers whose rounding the budget must allow for.
    pub fn allow_for(&mut self, numbers: &Object) -> PyResult<()> {
        self.rounding = self.rounding.max(Array::rounding(numbers)?);
        Ok(())
    }

    pub fn with_budget(mut self, budget: Optional) -> PyResult<Self> {
        if let Some(budget) = budget {
            self.allow_for(budget)?;
            self.budget = Some(scalar::cost("budget", budget)?);
        }
        Ok(self)
    }

    pub fn options_with_budget(&self, map: &Map) -> Options {
        self.budget.into_iter().fold(map.query().with(&self.options), Query::budget).options()
    }

    /// Gives `answer` the query without its ends, and lets Ctrl-C stop it.
    pub fn ask<T>(
        &self,
        map: &Map,
        answer: impl FnOnce(Query) -> runepath::Result<T>,
    ) -> PyResult<T> {
        interrupt::watched(|stop| {
            let query = map.query().with(&self.options).stop_when(stop);
            answer(match self.budget {
                Some(budget) => query.budget(scalar::widened(budget, self.rounding)),
                None => query,
            })
        })
    }

    fn add_extra<'m>(
        &mut self,
        query: Query<'m>,
        shape: Shape,
        extra: &Object,
    ) -> PyResult<Query<'m>> {
        if let Ok(table) = extra.cast::<PyMapping>() {
            let entries = memory::try_collect(table.items()?.iter().map(|entry| {
                let (cell, cost): (Object, Object) = entry.extract()?;
                self.allow_for(&cost)?;
                Ok((cells::one(shape, "each key of extra", &cell)?, scalar::cost("extra", &cost)?))
            }))?;
            return Ok(query.extra(entries));
        }
        self.allow_for(extra)?;
        let layer = Array::layer("extra", extra, shape)?.unmasked()?;
        layer.read(|values| Ok(each_dtype!(values, costs => query.extra_layer(costs))))
    }
}
