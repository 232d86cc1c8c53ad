//! Reading and writing all that one cell holds, and checking that it fits together.

use super::layers::Board;
use crate::grid::{Mask, Price};
use crate::types::{
    Attribute, Cell, CostKind, Error, Moves, Portal, Result, Side, Terrain, Tile, TileFault,
};

/// A tile that has been checked, and whose memory has been taken, so that writing it cannot fail.
pub(crate) struct Admitted<'t> {
    tile: &'t Tile,
    pub price: Option<Price>,
    portal: Option<(u32, Price)>,
    color: u64,
    locks: [u64; 2],
}

impl Board {
    /// What a cell would hold with no wall on it.
    #[inline(always)]
    pub fn tile_beneath(&self, cell: u32) -> Tile {
        let [no_exit, no_entry] = self.closed.get(cell as usize);
        Tile {
            terrain: if self.is_blank(cell) { Terrain::Blank } else { Terrain::Ground },
            cost: Some(self.costs.hidden_price(cell).cost()),
            color: self.colors.of_code(self.colors.code(cell)),
            portal: self.portals.get(cell),
            height: self.heights.get(cell),
            ice: self.ice.get(cell as usize),
            key: self.locks.first_of(self.locks.key_bit(cell)),
            door: self.locks.first_of(self.locks.door_bit(cell)),
            no_exit,
            no_entry,
        }
    }

    /// Checks all about a tile that does not depend on the rules. Changes no cell.
    #[inline(always)]
    pub fn admit<'t>(&mut self, cell: Cell, tile: &'t Tile) -> Result<Admitted<'t>> {
        let is_blank = tile.terrain == Terrain::Blank;
        let held = [
            tile.color.is_some(),
            tile.portal.is_some(),
            tile.ice,
            tile.key.is_some(),
            tile.door.is_some(),
        ];
        if let Some((what, _)) =
            NOT_ON_BLANKS.into_iter().zip(held).find(|&(_, held)| held & is_blank)
        {
            return Err(Error::BadBlank { cell, what });
        }
        if tile.door.is_some() && tile.portal.is_some() {
            return Err(Error::BadTile { cell, fault: TileFault::DoorOnPortal });
        }
        if !tile.height.is_finite() {
            return Err(Error::BadTile { cell, fault: TileFault::BadHeight });
        }
        let price =
            tile.cost.map(|cost| Price::checked(cost, CostKind::Cell, Some(cell))).transpose()?;
        let portal = tile.portal.map(|portal| self.check_portal(cell, portal)).transpose()?;
        let color = tile.color.map_or(Ok(0), |color| self.colors.check(color))?.into();
        let locks = [self.locks.check(tile.key)?, self.locks.check(tile.door)?];

        let len = self.grid.len();
        self.blanks.admit(is_blank, len)?;
        self.ice.admit(tile.ice, len)?;
        self.costs.admit(price, len)?;
        self.heights.admit(tile.height, len)?;
        self.colors.layer.admit(color, len)?;
        self.closed.admit([tile.no_exit, tile.no_entry], len)?;
        self.locks.admit(locks, len)?;
        self.portals.admit(portal, len)?;
        Ok(Admitted { tile, price, portal, color, locks })
    }

    #[inline]
    pub fn check_portal(&self, cell: Cell, portal: Portal) -> Result<(u32, Price)> {
        let toll = Price::checked(portal.toll, CostKind::Toll, Some(cell))?;
        Ok((self.portals.check(portal.network)?, toll))
    }

    #[inline(always)]
    pub fn write(&mut self, cell: usize, Admitted { tile, price, portal, color, locks }: Admitted) {
        self.walls.set(cell, tile.terrain == Terrain::Wall);
        self.blanks.set(cell, tile.terrain == Terrain::Blank);
        self.ice.set(cell, tile.ice);
        self.costs.write(cell, price);
        self.heights.write(cell, tile.height);
        self.colors.layer.write(cell, color);
        self.closed.write(cell, [tile.no_exit, tile.no_entry]);
        self.locks.write(cell, locks);
        self.portals.write(cell, portal);
    }

    /// Fails unless the rules give cells this side.
    pub fn check_side(&self, cell: Cell, side: Side) -> Result<()> {
        let fault = match self.rules.moves {
            Moves::List(_) => TileFault::SidesWithMoveList,
            moves if moves.sides().contains(side) => return Ok(()),
            _ => TileFault::NoSuchSide(side),
        };
        Err(Error::BadTile { cell, fault })
    }

    /// Makes the same checks of all cells at once, given those that have a colour and a key.
    pub fn check_layers(&self, colored: &Mask, keys: &Mask) -> Result<()> {
        let (cell, doors) = (|index: usize| self.grid.cell(index as u32), &self.locks.door_cells);
        let layers = [colored, &self.portals.cells, &self.ice, keys, doors];
        for (what, layer) in NOT_ON_BLANKS.into_iter().zip(layers) {
            if let Some(index) = self.blanks.first_common(layer) {
                return Err(Error::BadBlank { cell: cell(index), what });
            }
        }
        if let Some(index) = doors.first_common(&self.portals.cells) {
            return Err(Error::BadTile { cell: cell(index), fault: TileFault::DoorOnPortal });
        }
        self.closed.masks().try_for_each(|(side, mask)| {
            mask.ones().next().map_or(Ok(()), |index| self.check_side(cell(index), side))
        })
    }
}

const NOT_ON_BLANKS: [Attribute; 5] =
    [Attribute::Color, Attribute::Portal, Attribute::Ice, Attribute::Key, Attribute::Door];
