//! Preparing a map for many routes.

use super::read::Map;
use crate::board::Board;
use crate::grid::{Arithmetic, Real, with_arithmetic};
use crate::index::{Index, contents};
use crate::model::{Hook, Interrupt, Model, Overlay};
#[cfg(doc)]
use crate::types::Error;
use crate::types::Result;

impl Map {
    /// Builds an index that routes and costs between two cells then use. Costs stay the same. Among
    /// equally cheap routes it may pick another, the same on every run.
    ///
    /// | Map | Index | At 512x512 |
    /// | --- | --- | --- |
    /// | every cell at one cost: 4 or 8 moves, or hexes | a contraction hierarchy | 1 to 100 ms, and most often under 16 bytes a cell |
    /// | with cell costs or slopes | 96 landmarks | the time of 96 fields, and 192 bytes a cell |
    ///
    /// On a map with any other rule, or where an index would not help or would take more than 1 GiB,
    /// it does nothing.
    ///
    /// Every answer stays exact through edits. New walls and dearer cells leave the index in use.
    /// Any other edit sets it aside until that edit is undone, or the map is prepared again.
    ///
    /// ```
    /// let mut map = runepath::Map::from_costs(3, 2, &[1.0, f64::INFINITY, 1.0, 1.0, 1.0, 1.0])?;
    /// map.prepare()?;
    /// assert_eq!((map.is_prepared(), map.cost((0, 0), (2, 0))?), (true, Some(4.into())));
    /// map.set_wall((1, 0), false)?;
    /// assert_eq!((map.is_prepared(), map.cost((0, 0), (2, 0))?), (false, Some(2.into())));
    /// # Ok::<(), runepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::OutOfMemory`], which leaves the map with no index.
    pub fn prepare(&mut self) -> Result<()> {
        self.prepare_until(&|| false)
    }

    /// As [`prepare`](Self::prepare), asking `stop` about every millisecond.
    ///
    /// # Errors
    /// Also [`Error::Cancelled`], once `stop` returns true.
    pub fn prepare_until(&mut self, stop: &(dyn Fn() -> bool + Sync)) -> Result<()> {
        if !self.index.as_ref().is_some_and(Index::is_fresh) {
            self.index = None;
            self.index = with_arithmetic!(self.is_whole(), A => self.with_plain_model::<A, _>(Some(stop), |model| {
                self.pool.with(|scratch| Index::new(model, scratch))
            }))?;
        }
        Ok(())
    }

    /// Whether an index is in use.
    pub fn is_prepared(&self) -> bool {
        let bounds =
            |index: &Index| self.with_plain_model::<Real, _>(None, |model| Ok(index.bounds(model)));
        self.index.as_ref().is_some_and(|index| bounds(index) == Ok(true))
    }

    fn with_plain_model<A: Arithmetic, T>(
        &self,
        hook: Option<Hook>,
        work: impl FnOnce(&Model<A>) -> Result<T>,
    ) -> Result<T> {
        work(&Model::new(
            (&self.board, &self.views),
            Overlay::empty(),
            None,
            &Interrupt::new(hook),
        )?)
    }

    /// Changes one cell, and tells the index.
    pub(super) fn edit_cell(
        &mut self,
        cell: u32,
        edit: impl FnOnce(&mut Board) -> Result<()>,
    ) -> Result<()> {
        let Some(index) = &mut self.index else { return edit(&mut self.board) };
        let before = contents(&self.board, cell);
        edit(&mut self.board)?;
        // The edit stands even if there is no memory to note it.
        if index.note_edit(cell, before, contents(&self.board, cell)).is_err() {
            self.index = None;
        }
        Ok(())
    }
}
