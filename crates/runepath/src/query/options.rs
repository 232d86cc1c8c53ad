//! What a query brings of its own, apart from its ends.

use std::sync::Arc;

use crate::grid::{Arithmetic, Grid, with_arithmetic};
use crate::map::Map;
use crate::model::{Features, Interrupt, Mark, Model, Overlay};
use crate::types::{Cell, Cost, Error, Result, Side};

/// The cells that a [`Query`](crate::Query) avoids, stops at, may not end on or pays extra for, its
/// facing and its budget. Keep them with a route to replay it later. They are cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// That of the map, once there is an overlay.
    pub(super) grid: Grid,
    pub(super) overlay: Option<Arc<Overlay>>,
    pub(super) facing: Option<Side>,
    pub(super) budget: Option<Cost>,
    /// The first thing that was wrong with the query.
    pub(super) refusal: Option<Box<Error>>,
}

impl Options {
    /// Whether they leave the map's rules as they are. A budget does.
    pub fn is_empty(&self) -> bool {
        self.overlay().features == Features::NONE && self.facing.is_none()
    }

    /// The cells that are never entered, in reading order.
    pub fn avoided(&self) -> Vec<Cell> {
        self.cells(Mark::Avoid)
    }

    /// The cells that end a route which enters them, in reading order.
    pub fn stops(&self) -> Vec<Cell> {
        self.cells(Mark::Stop)
    }

    /// The cells that no route ends on, in reading order.
    pub fn no_ends(&self) -> Vec<Cell> {
        self.cells(Mark::NoEnd)
    }

    /// Whether any extra cost was given.
    pub fn has_extra(&self) -> bool {
        self.overlay().features.has(Features::EXTRA)
    }

    /// What is added to each step into a cell.
    pub fn extra_at(&self, cell: impl Into<Cell>) -> Cost {
        let (overlay, Ok(cell)) = (self.overlay(), self.grid.index(cell.into())) else {
            return Cost::ZERO;
        };
        with_arithmetic!(overlay.is_whole(), A => A::price(overlay.extra::<A>(cell)).cost())
    }

    /// The heading at the start, in place of the map's.
    pub fn facing(&self) -> Option<Side> {
        self.facing
    }

    /// The most that a route may cost.
    pub fn budget(&self) -> Option<Cost> {
        self.budget
    }

    fn cells(&self, mark: Mark) -> Vec<Cell> {
        let mut cells: Vec<_> =
            self.overlay().cells(mark).map(|cell| self.grid.cell(cell)).collect();
        cells.sort_unstable();
        cells
    }

    #[inline]
    pub(super) fn overlay(&self) -> &Overlay {
        self.overlay.as_deref().unwrap_or_else(|| Overlay::empty())
    }

    pub(super) fn overlay_mut(&mut self, grid: Grid) -> Result<&mut Overlay> {
        self.grid = grid;
        let overlay = self.overlay.get_or_insert_default();
        if Arc::get_mut(overlay).is_none() {
            *overlay = Arc::new(overlay.try_clone()?);
        }
        Ok(Arc::get_mut(overlay).expect("a fresh copy is not shared"))
    }

    /// The model of a forward search, unless anything was wrong.
    #[inline]
    pub(super) fn model<'m, A: Arithmetic>(
        &'m self,
        map: &'m Map,
        interrupt: &'m Interrupt,
    ) -> Result<Model<'m, A>> {
        if let Some(error) = &self.refusal {
            return Err(Error::clone(error));
        }
        match self.facing.and_then(|side| map.rules().facing_fault(side)) {
            Some(fault) => Err(Error::BadRules(fault)),
            None => Model::new((&map.board, &map.views), self.overlay(), self.facing, interrupt),
        }
    }
}
