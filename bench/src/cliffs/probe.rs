//! Timing the part of a job that counts.

use std::time::Instant;

use runepath::{Cost, Kernel, Map, Query, Result};

use crate::timing::timed;

/// The seconds after which a query is stopped.
pub const PATIENCE: f64 = 3.0;

/// The answer of a job that finds no route.
pub const NO_ROUTE: f64 = -1.0;

pub struct Probe {
    pub by_reference: bool,
    pub seconds: f64,
}

impl Probe {
    pub fn time<T>(&mut self, job: impl FnOnce() -> T) -> T {
        let (result, seconds) = timed(job);
        self.seconds += seconds;
        result
    }

    fn ask<T>(&mut self, query: Query, ask: impl FnOnce(&Query) -> Result<T>) -> Result<T> {
        if self.by_reference {
            return ask(&query.kernel(Kernel::Reference));
        }
        let start = Instant::now();
        let is_late = || start.elapsed().as_secs_f64() > PATIENCE;
        self.time(|| ask(&query.stop_when(&is_late)))
    }

    pub fn cost(&mut self, query: Query) -> Result<f64> {
        Ok(self.ask(query, |query| query.cost())?.map_or(NO_ROUTE, Cost::as_f64))
    }

    /// What the route pays when it is replayed.
    pub fn route(&mut self, query: Query) -> Result<f64> {
        match self.ask(query.clone(), |query| query.route())? {
            Some(route) => Ok(query.replay(route.start, &route.moves)?.total.as_f64()),
            None => Ok(NO_ROUTE),
        }
    }

    /// The field's value on one cell.
    pub fn field(&mut self, query: Query, cell: (u32, u32)) -> Result<f64> {
        Ok(self.ask(query, |query| query.field())?.get(cell).map_or(NO_ROUTE, Cost::as_f64))
    }

    /// The route from corner to corner.
    pub fn across(&mut self, map: &Map) -> Result<f64> {
        self.route(across(map))
    }

    /// The same cost, read off the field from the one corner or else to the other.
    pub fn field_across(&mut self, map: &Map, towards: bool) -> Result<f64> {
        match towards {
            false => self.field(map.query().from((0, 0)), far_corner(map)),
            true => self.field(map.query().to(far_corner(map)), (0, 0)),
        }
    }
}

/// The last cell whose coordinates are both even, since no pillar stands there.
pub fn far_corner(map: &Map) -> (u32, u32) {
    ((map.width() - 1) & !1, (map.height() - 1) & !1)
}

pub fn across(map: &Map) -> Query<'_> {
    map.query().from((0, 0)).to(far_corner(map))
}
