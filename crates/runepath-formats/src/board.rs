//! A rectangle of tiles drawn from a palette: the form that grids and Tiled maps have in common.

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
    pub cells: Vec<Kind>,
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

        // Walls and plain ground, which most maps are made of, are done by now.
        let special = tiles.iter().zip(&self.palette).map(|(&tile, definition)| {
            tile != Tile::GROUND && tile != Tile::WALL || definition.start || definition.goal
        });
        let width = builder.width();
        for index in self.mask(special)?.ones() {
            let cell = Cell::new(index as u32 % width, index as u32 / width);
            let kind = usize::from(self.cells[index]);
            draft.put(cell, tiles[kind], &self.palette[kind])?;
        }
        Ok(draft)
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
