//! Changing a map between queries. Each edit takes time independent of the map's size, except
//! that the first cost too wide for the cost layer widens it.

use super::{Map, Shape};
use crate::key::Price;
use crate::{Cell, Cost, Error, Link, LinkFault, Result, Terrain};

impl Map {
    /// Changes the cost of entering a cell. On a wall, it changes the cost hidden beneath.
    ///
    /// # Errors
    /// [`Error::Outside`] or [`Error::BadCost`]. A failed edit changes nothing.
    pub fn set_cost(&mut self, cell: impl Into<Cell>, cost: impl Into<Cost>) -> Result<()> {
        let cell = cell.into();
        let index = self.grid.index(cell)?;
        let new = Price::checked(cost.into(), "the cost", Some(cell))?;
        let (old, own) = (self.costs.hidden_price(index), self.costs.priced.get(index as usize));
        self.costs.set(index as usize, new, self.grid.len())?;
        self.fractions += usize::from(new.is_fraction());
        self.fractions -= usize::from(own && old.is_fraction());
        if !self.is_wall(index) {
            self.costs.withdraw(old);
            self.costs.admit(new);
        }
        self.revise();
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
    /// [`Error::Outside`] or [`Error::TooManyStates`]. A failed edit changes nothing.
    pub fn set_wall(&mut self, cell: impl Into<Cell>, wall: bool) -> Result<()> {
        let index = self.grid.index(cell.into())?;
        if self.is_wall(index) == wall {
            return Ok(());
        }
        let (mut census, gain) = (self.census, if wall { -1 } else { 1 });
        let add = |count: &mut usize, gain| *count = count.wrapping_add_signed(gain);
        if self.is_blank(index) {
            add(&mut census.blanks, gain);
            add(&mut census.hidden_blanks, -gain);
        } else {
            add(&mut census.ground, gain);
            add(&mut census.uncolored, gain * isize::from(self.colors.code(index) == 0));
        }
        Shape::of(self, census, self.links.any())?;
        if wall {
            self.costs.withdraw(self.costs.price(index));
        } else {
            self.costs.uncover(index, self.grid.len())?;
            self.costs.admit(self.costs.price(index));
        }
        self.census = census;
        self.walls.set(index as usize, wall);
        self.refresh_planes(index);
        self.revise();
        Ok(())
    }

    /// Adds a link between two ground cells.
    ///
    /// # Errors
    /// [`Error::Outside`], [`Error::BadCost`], [`Error::BadLink`] or [`Error::TooManyStates`].
    /// A failed edit changes nothing.
    pub fn add_link(&mut self, link: Link) -> Result<()> {
        let refuse = |fault| Err(Error::BadLink { link, fault });
        let price = Price::checked(link.cost, "the cost of the link", Some(link.from))?;
        for (end, leaves) in [(link.from, true), (link.to, link.two_way)] {
            let index = self.grid.index(end)?;
            let terrain = self.terrain_at(index);
            if terrain != Terrain::Ground {
                return refuse(LinkFault::NotGround(end, terrain));
            }
            if link.forced && leaves && self.links.leaving(index).iter().any(|jump| jump.forced) {
                return refuse(LinkFault::SecondForced(end));
            }
        }
        if link.from == link.to {
            return refuse(LinkFault::ToItself);
        }
        let shape = Shape::of(self, self.census, true)?;
        self.links.insert(self.grid, link)?;
        self.shape = shape;
        self.dearest_jump = self.dearest_jump.max(price.as_f64());
        self.refresh_planes(self.grid.index(link.from)?);
        self.refresh_planes(self.grid.index(link.to)?);
        self.fractions += usize::from(price.is_fraction());
        self.revise();
        Ok(())
    }

    /// Adds all of some links, or none of them.
    ///
    /// # Errors
    /// As [`add_link`](Self::add_link), for the first that is refused.
    pub fn add_links(&mut self, links: &[Link]) -> Result<()> {
        let before = (self.links.next_serial(), self.fractions, self.shape, self.revision);
        let result = links.iter().try_for_each(|&link| self.add_link(link));
        if result.is_err() {
            self.links.truncate(self.grid, before.0);
            (_, self.fractions, self.shape, self.revision) = before;
        }
        result
    }

    /// Removes every link that leads from one cell to another, a two-way link as a whole, and
    /// returns them.
    ///
    /// # Errors
    /// [`Error::Outside`].
    pub fn remove_link(&mut self, from: impl Into<Cell>, to: impl Into<Cell>) -> Result<Vec<Link>> {
        let removed = self.links.remove(self.grid.index(from.into())?, self.grid.index(to.into())?);
        if !removed.is_empty() {
            self.fractions -= removed.iter().filter(|l| Price::of(l.cost).is_fraction()).count();
            self.shape = Shape::of(self, self.census, self.links.any())?;
            self.revise();
        }
        Ok(removed)
    }
}
