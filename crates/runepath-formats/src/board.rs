//! A rectangle of tiles drawn from a palette: the form that grids and Tiled maps have in common.

use runepath::internal::Buffer;
use runepath::{Cell, MapBuilder, Mask, Terrain, Tile};

use crate::Result;
use crate::draft::Draft;
use crate::legend::Definition;

/// An index into a palette.
pub type Kind = u16;

/// The kind that follows a palette of `len` others. It is never `Kind::MAX`.
pub fn next_kind(len: usize) -> Result<Kind, String> {
    let kind = Kind::try_from(len).ok().filter(|&kind| kind < Kind::MAX);
    kind.ok_or_else(|| format!("a map can have at most {} different tiles", Kind::MAX))
}

pub struct Board {
    /// In reading order.
    pub cells: Buffer<Kind>,
    pub palette: Vec<Definition>,
}

impl Board {
    /// Fills a builder of the board's size.
    pub fn paint(self, builder: MapBuilder) -> Result<Draft> {
        let mut draft = Draft::new(builder);
        let builder = &mut draft.builder;
        let tiles = self.palette.iter().map(|definition| definition.resolve(builder));
        let tiles = tiles.collect::<Result<Vec<_>>>()?;
        builder.walls(self.mask(tiles.iter().map(|tile| tile.terrain == Terrain::Wall))?)?;

        // Whole layers serve walls and the commoner sort of ground. The rest is set cell by cell.
        let priced = self.mask(tiles.iter().map(|tile| bare_cost(tile).is_some()))?.count();
        let plain = self.mask(tiles.iter().map(|&tile| tile == Tile::GROUND))?.count();
        if priced > plain {
            builder.costs(&self.costs(&tiles)?)?;
        }
        let special = tiles.iter().zip(&self.palette).map(|(tile, definition)| {
            let done =
                if priced > plain { bare_cost(tile).is_some() } else { *tile == Tile::GROUND };
            !done && *tile != Tile::WALL || definition.start || definition.goal
        });
        let width = builder.width();
        for index in self.mask(special)?.ones() {
            let cell = Cell::new(index as u32 % width, index as u32 / width);
            let kind = usize::from(self.cells[index]);
            draft.put(cell, tiles[kind], &self.palette[kind])?;
        }
        Ok(draft)
    }

    /// Each cell's bare cost. A wall's is NaN, which the engine takes as none.
    fn costs(&self, tiles: &[Tile]) -> runepath::Result<Buffer<f32>> {
        let other = |tile: &Tile| if *tile == Tile::WALL { f32::NAN } else { 0.0 };
        let by_kind: Vec<_> =
            tiles.iter().map(|tile| bare_cost(tile).unwrap_or(other(tile))).collect();
        let mut costs = Buffer::zeroed(self.cells.len())?;
        for (cost, &kind) in costs.iter_mut().zip(self.cells.iter()) {
            *cost = by_kind[usize::from(kind)];
        }
        Ok(costs)
    }

    /// The cells whose kind is chosen, given a choice for each kind.
    fn mask(&self, chosen: impl Iterator<Item = bool>) -> runepath::Result<Mask> {
        let chosen: Vec<_> = chosen.collect();
        match (0..Kind::MAX).zip(&chosen).filter(|(_, chosen)| **chosen).collect::<Vec<_>>()[..] {
            [] => Mask::new(self.cells.len()),
            // A comparison is vectorised, and a look-up is not.
            [(only, _)] => Mask::from_slice(&self.cells, |&kind| kind == only),
            _ => Mask::from_slice(&self.cells, |&kind| chosen[usize::from(kind)]),
        }
    }
}

/// The cost of ground that has nothing else, if an `f32` holds it exactly.
fn bare_cost(tile: &Tile) -> Option<f32> {
    let cost = tile.cost.filter(|&cost| *tile == Tile::GROUND.with_cost(cost))?;
    Some(cost.as_f64() as f32).filter(|&narrow| cost == narrow)
}
