//! Finishing a board and editing it: all that keeps its facts true. A failed edit changes nothing.

use super::census::Census;
use super::layers::Board;
use crate::grid::{Lattice, Layer, Mask, Price};
use crate::types::{
    Cell, Cost, CostKind, Error, Link, LinkFault, Moves, Pricing, Result, Terrain, Tile,
};

impl Board {
    /// Checks the layers against each other and the rules, and counts what they hold.
    pub fn finish(&mut self) -> Result<()> {
        let rules = &self.rules;
        rules.check()?;
        self.lattice = Lattice::new(self.grid, rules).map_err(Error::BadRules)?;
        self.colors.finish(rules.change.is_payable().then(|| Price::of(rules.change)));
        let is_fraction = |(what, cost): (CostKind, Cost)| {
            Price::of(cost).is_fraction()
                && (what != CostKind::Diagonal || rules.moves == Moves::Eight)
        };
        self.always_float |= rules.costs().any(is_fraction)
            || rules.pricing == Pricing::Mean
            || rules.cell_size.is_some()
            || !self.colors.are_whole();
        self.heights.survey(&self.lattice)?;
        self.survey()
    }

    /// Counts every cell afresh, as [`count`](Self::count) does one.
    pub fn survey(&mut self) -> Result<()> {
        self.costs.finish(Price::of(self.rules.step), &self.walls)?;
        let colored = self.colors.layer.cells_among(1..=u16::MAX)?;
        let keys = self.locks.keys.cells_among(1..=u16::MAX)?;
        self.check_layers(&colored, &keys)?;
        if self.blanks.count() == 0 {
            self.blanks = Mask::default();
        }
        self.portals.count = self.portals.cells.count();
        if self.portals.count == 0 {
            (self.portals.cells, self.portals.tolls) = (Mask::default(), Layer::default());
        }

        let exposed = |mask: &Mask| mask.count() - mask.count_common(&self.walls);
        let (blanks, tolls) = (exposed(&self.blanks), self.portals.tolls.wide());
        let tolls_where =
            |test: fn(Price) -> bool| tolls.iter().filter(|&&toll| test(Price(toll))).count();
        let by_key = |cells: &Mask, layer: &Layer| {
            let mut counts = Census::default().keys;
            let exposed = cells.ones().filter(|&cell| !self.walls.get(cell));
            exposed.for_each(|cell| counts[layer.get(cell) as usize - 1] += 1);
            counts
        };
        let ground = self.grid.len() - self.walls.count() - blanks;
        self.census = Census {
            ground,
            blanks,
            uncolored: ground - exposed(&colored),
            ice: exposed(&self.ice),
            keys: by_key(&keys, &self.locks.keys),
            doors: by_key(&self.locks.door_cells, &self.locks.doors),
            closed_sides: self.closed.masks().map(|(_, mask)| mask.count()).sum(),
            fractions: self.costs.fractions()
                + self.heights.fractions()
                + tolls_where(Price::is_fraction),
            huge_tolls: tolls_where(Price::is_huge),
        };
        self.revise();
        Ok(())
    }

    /// Adds a cell to the census, or with a `gain` of -1 takes it out.
    fn count(&mut self, cell: u32, gain: isize) {
        let (is_exposed, is_ground, toll) =
            (!self.is_wall(cell), self.is_ground(cell), self.portals.toll(cell));
        let census = &mut self.census;
        let add =
            |count: &mut usize, by: usize| *count = count.wrapping_add_signed(gain * by as isize);
        add(&mut census.ground, is_ground.into());
        add(&mut census.blanks, (is_exposed && !is_ground).into());
        add(&mut census.uncolored, (is_ground && self.colors.code(cell) == 0).into());
        add(&mut census.ice, (is_exposed && self.ice.get(cell as usize)).into());
        for (counts, layer) in
            [(&mut census.keys, &self.locks.keys), (&mut census.doors, &self.locks.doors)]
        {
            if let Some(key) =
                (layer.get(cell as usize) as usize).checked_sub(1).filter(|_| is_exposed)
            {
                counts[key] = counts[key].wrapping_add_signed(gain as i32);
            }
        }
        add(&mut census.closed_sides, self.closed.count_on(cell as usize));
        add(
            &mut census.fractions,
            self.costs.own_price(cell).is_some_and(Price::is_fraction).into(),
        );
        add(&mut census.fractions, (!self.heights.is_whole(cell)).into());
        add(&mut census.fractions, toll.is_fraction().into());
        add(&mut census.huge_tolls, toll.is_huge().into());
        let is_portal = self.portals.contains(cell);
        add(&mut self.portals.count, is_portal.into());
    }

    /// Makes a change to one cell, which leaves it with this price of its own.
    fn edit(
        &mut self,
        cell: u32,
        price: Option<Price>,
        change: impl FnOnce(&mut Self),
    ) -> Result<()> {
        self.costs.prepare_edit(price, &self.walls)?;
        self.count(cell, -1);
        change(self);
        self.costs.finish_edit(cell, &self.walls);
        self.count(cell, 1);
        self.revise();
        Ok(())
    }

    pub fn set_cost(&mut self, cell: u32, cost: Cost) -> Result<()> {
        let price = Some(Price::checked(cost, CostKind::Cell, Some(self.grid.cell(cell)))?);
        self.edit(cell, price, |board| board.costs.write(cell as usize, price))
    }

    pub fn set_wall(&mut self, cell: u32, wall: bool) -> Result<()> {
        self.edit(cell, self.costs.own_price(cell), |board| board.walls.set(cell as usize, wall))
    }

    pub fn set_tile(&mut self, index: u32, tile: &Tile) -> Result<()> {
        let cell = self.grid.cell(index);
        (tile.no_exit | tile.no_entry).iter().try_for_each(|side| self.check_side(cell, side))?;
        if self.links.end_on(index) && (tile.door.is_some() || tile.terrain == Terrain::Blank) {
            let fault = match tile.door {
                Some(_) => LinkFault::Door(cell),
                None => LinkFault::NotGround(cell, Terrain::Blank),
            };
            if let Some(&link) = self.links.iter().find(|link| [link.from, link.to].contains(&cell))
            {
                return Err(Error::BadLink { link, fault });
            }
        }
        let (admitted, old_height) = (self.admit(cell, tile)?, self.heights.get(index));
        self.heights.survey(&self.lattice)?;
        self.edit(index, admitted.price, |board| board.write(index as usize, admitted))?;
        if tile.height != old_height {
            self.heights.finish_edit(index, &self.lattice);
        }
        Ok(())
    }

    /// Adds all of some links, or none of them.
    pub fn add_links(&mut self, links: &[Link]) -> Result<()> {
        let first = self.links.next_serial();
        let added = links.iter().try_for_each(|&link| {
            self.check_link(link)?;
            self.links.insert(self.grid, link)
        });
        match added {
            Ok(()) if !links.is_empty() => self.revise(),
            _ => self.links.truncate(self.grid, first),
        }
        added
    }

    fn check_link(&self, link: Link) -> Result<()> {
        let refuse = |fault| Err(Error::BadLink { link, fault });
        Price::checked(link.cost, CostKind::Link, Some(link.from))?;
        for (end, leaves) in [(link.from, true), (link.to, link.two_way)] {
            let index = self.grid.index(end)?;
            let terrain = self.terrain(index);
            if terrain != Terrain::Ground {
                return refuse(LinkFault::NotGround(end, terrain));
            }
            if self.locks.door_bit(index) != 0 {
                return refuse(LinkFault::Door(end));
            }
            if link.forced && leaves && self.links.forced(index).is_some() {
                return refuse(LinkFault::SecondForced(end));
            }
        }
        if link.from == link.to { refuse(LinkFault::ToItself) } else { Ok(()) }
    }

    pub fn remove_links(&mut self, from: Cell, to: Cell) -> Result<Vec<Link>> {
        let removed = self.links.remove(self.grid, self.grid.index(from)?, self.grid.index(to)?)?;
        if !removed.is_empty() {
            self.revise();
        }
        Ok(removed)
    }
}
