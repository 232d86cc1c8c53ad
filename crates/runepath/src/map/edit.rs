//! Changing a map between queries. Each edit takes time independent of the map's size, except
//! that the first of a kind may have to make or widen a layer, and a new height reads two rows.

use super::read::Map;
#[cfg(doc)]
use crate::types::Error;
use crate::types::{Cell, Cost, Link, Result, Tile};

impl Map {
    /// Changes the cost of entering a cell. On a wall, it changes the cost hidden beneath.
    ///
    /// # Errors
    /// [`Error::Outside`] or [`Error::BadCost`]. A failed edit changes nothing.
    pub fn set_cost(&mut self, cell: impl Into<Cell>, cost: impl Into<Cost>) -> Result<()> {
        let index = self.board.grid.index(cell.into())?;
        self.edit_cell(index, |board| board.set_cost(index, cost.into()))
    }

    /// As [`MapBuilder::precision`](crate::MapBuilder::precision), for costs set since.
    pub fn widen_precision(&mut self, share: f64) {
        self.board.widen_precision(share);
    }

    /// Replaces all that a cell holds. What a wall's tile holds besides lies hidden beneath it.
    ///
    /// # Errors
    /// As [`MapBuilder::set`](crate::MapBuilder::set), and [`Error::BadLink`] for a blank or a door
    /// on the end of a link. A failed edit changes nothing.
    pub fn set_tile(&mut self, cell: impl Into<Cell>, tile: Tile) -> Result<()> {
        let index = self.board.grid.index(cell.into())?;
        self.edit_cell(index, |board| board.set_tile(index, &tile))?;
        self.views.refresh(&self.board, index);
        Ok(())
    }

    /// Puts a wall on a cell, or takes it away. A wall hides the cell and suspends its links;
    /// taking it away brings all of that back.
    ///
    /// ```
    /// let mut map = runepath::Map::from_costs(3, 1, &[1, 5, 1])?;
    /// map.set_wall((1, 0), true)?;
    /// assert_eq!(map.cost((0, 0), (2, 0))?, None);
    /// map.set_wall((1, 0), false)?;
    /// assert_eq!(map.cost((0, 0), (2, 0))?, Some(6.into()));
    /// # Ok::<(), runepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Outside`]. A failed edit changes nothing.
    pub fn set_wall(&mut self, cell: impl Into<Cell>, wall: bool) -> Result<()> {
        let index = self.board.grid.index(cell.into())?;
        if self.board.is_wall(index) != wall {
            self.edit_cell(index, |board| board.set_wall(index, wall))?;
            self.views.refresh(&self.board, index);
        }
        Ok(())
    }

    /// Adds a link between two ground cells.
    ///
    /// # Errors
    /// [`Error::Outside`], [`Error::BadCost`] or [`Error::BadLink`].
    /// A failed edit changes nothing.
    pub fn add_link(&mut self, link: Link) -> Result<()> {
        self.add_links(&[link])
    }

    /// Adds all of some links, or none of them.
    ///
    /// # Errors
    /// As [`add_link`](Self::add_link), for the first that is refused.
    pub fn add_links(&mut self, links: &[Link]) -> Result<()> {
        self.board.add_links(links)?;
        self.refresh_ends(links)
    }

    /// Removes every link that leads from one cell to another, a two-way link as a whole, and
    /// returns them.
    ///
    /// # Errors
    /// [`Error::Outside`].
    pub fn remove_link(&mut self, from: impl Into<Cell>, to: impl Into<Cell>) -> Result<Vec<Link>> {
        let removed = self.board.remove_links(from.into(), to.into())?;
        self.refresh_ends(&removed).map(|()| removed)
    }

    fn refresh_ends(&mut self, links: &[Link]) -> Result<()> {
        let mut ends = links.iter().flat_map(|link| [link.from, link.to]);
        ends.try_for_each(|end| {
            self.board.grid.index(end).map(|end| self.views.refresh_links(&self.board, end))
        })
    }
}
