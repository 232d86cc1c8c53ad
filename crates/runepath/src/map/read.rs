//! The map, and ways to read it.

use crate::board::Board;
use crate::grid::Mask;
use crate::index::Index;
use crate::model::Views;
use crate::search::scratch::Pool;
use crate::types::{Cell, Color, Cost, DoorKey, Link, Network, Result, Rules, Terrain, Tile};

/// A rectangle of cells with its rules.
///
/// Queries take `&self`, so any number of threads can share a map. Edits take `&mut self` and
/// need no rebuild. Memory for searching is kept between queries, so after the first, a query's
/// time follows the area that it explores and not the size of the map. When a map is dropped, up
/// to 64 MiB of that memory is kept for the next one.
pub struct Map {
    pub(crate) board: Board,
    pub(crate) views: Views,
    pub(crate) pool: Pool,
    pub(crate) index: Option<Index>,
}

impl Map {
    pub(super) fn of(board: Board) -> Self {
        Self { board, views: Views::default(), pool: Pool::default(), index: None }
    }

    /// A copy, or an error where [`clone`](Clone::clone) would abort.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`](crate::Error::OutOfMemory).
    pub fn try_clone(&self) -> Result<Self> {
        let index = self.index.as_ref().map(Index::try_clone).transpose()?;
        Ok(Self { index, ..Self::of(self.board.try_clone()?) })
    }

    /// Gives back the memory that this map keeps for searching. The next query takes it anew.
    pub fn release_memory(&self) {
        self.pool.release();
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.board.grid.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.board.grid.height
    }

    /// The rules that hold across the map.
    pub fn rules(&self) -> &Rules {
        &self.board.rules
    }

    /// Whether answers are exact integers: every cost is whole by value, and
    /// the map is not one that [always floats](Self::always_floats).
    pub fn is_whole(&self) -> bool {
        self.board.is_whole()
    }

    /// Whether answers are floats whatever the cells and links cost: by the rules, or by
    /// [`MapBuilder::floats`](crate::MapBuilder::floats).
    pub fn always_floats(&self) -> bool {
        self.board.always_float
    }

    /// See [`MapBuilder::precision`](crate::MapBuilder::precision).
    pub fn precision(&self) -> f64 {
        self.board.precision
    }

    /// The [`slack`](crate::Route::slack) of this map's routes.
    pub fn slack(&self) -> f64 {
        self.board.slack()
    }

    /// The walls, in reading order.
    pub fn walls(&self) -> &Mask {
        &self.board.walls
    }

    /// What kind of cell this is, or `None` outside the map.
    #[inline]
    pub fn terrain(&self, cell: impl Into<Cell>) -> Option<Terrain> {
        self.board.grid.index(cell.into()).ok().map(|index| self.board.terrain(index))
    }

    /// What a cell holds, or `None` outside the map. A wall is just [`Tile::WALL`]; any other
    /// tile has its cost filled in.
    #[inline(always)]
    pub fn tile(&self, cell: impl Into<Cell>) -> Option<Tile> {
        let cell = cell.into();
        if self.terrain(cell)? == Terrain::Wall {
            Some(Tile::WALL)
        } else {
            self.tile_beneath(cell)
        }
    }

    /// What a cell would hold with no wall on it, or `None` outside the map.
    #[inline(always)]
    pub fn tile_beneath(&self, cell: impl Into<Cell>) -> Option<Tile> {
        Some(self.board.tile_beneath(self.board.grid.index(cell.into()).ok()?))
    }

    /// Whether any cell, hidden or not, has a height other than 0.
    pub fn has_heights(&self) -> bool {
        self.board.heights.relief().extreme > 0.0
    }

    /// Whether any cell, hidden or not, is ice.
    pub fn has_ice(&self) -> bool {
        self.board.ice.ones().next().is_some()
    }

    /// Whether any cell, hidden or not, has a closed side.
    pub fn has_closed_sides(&self) -> bool {
        self.board.census.closed_sides > 0
    }

    /// The links in the order in which they were added, those that a wall suspends too.
    pub fn links(&self) -> impl ExactSizeIterator<Item = Link> + '_ {
        self.board.links.iter().copied()
    }

    /// The names of the colours, by [`Color::index`].
    pub fn color_names(&self) -> &[String] {
        &self.board.colors.names.list
    }

    /// The names of the portal networks, by [`Network::index`].
    pub fn network_names(&self) -> &[String] {
        &self.board.portals.names.list
    }

    /// The names of the keys, by [`DoorKey::index`].
    pub fn key_names(&self) -> &[String] {
        &self.board.locks.names.list
    }

    /// The name of a colour; empty for one of another map.
    pub fn color_name(&self, color: Color) -> &str {
        self.board.colors.names.get(color.index(), color.1).unwrap_or_default()
    }

    /// The name of a portal network; empty for one of another map.
    pub fn network_name(&self, network: Network) -> &str {
        self.board.portals.names.get(network.index(), network.1).unwrap_or_default()
    }

    /// The name of a key; empty for one of another map.
    pub fn key_name(&self, key: DoorKey) -> &str {
        self.board.locks.names.get(key.index(), key.1).unwrap_or_default()
    }

    /// The colour of this name, if the map has one.
    pub fn color(&self, name: &str) -> Option<Color> {
        self.board.colors.of_code(self.board.colors.names.find(name)? as u16 + 1)
    }

    /// The portal network of this name, if the map has one.
    pub fn network(&self, name: &str) -> Option<Network> {
        let names = &self.board.portals.names;
        Some(Network(names.find(name)? as u32, names.owner))
    }

    /// The key of this name, if the map has one.
    pub fn key(&self, name: &str) -> Option<DoorKey> {
        self.board.locks.first_of(1 << self.board.locks.names.find(name)?)
    }

    /// The colour changes that have a cost of their own, as `(from, to, cost)`, in order.
    pub fn changes(&self) -> Vec<(Color, Color, Cost)> {
        let colors = &self.board.colors;
        let mut changes: Vec<_> = (colors.pairs.iter())
            .filter_map(|(&(from, to), price)| {
                Some((
                    colors.of_code(from)?,
                    colors.of_code(to)?,
                    price.map_or(Cost::INFINITY, |price| price.cost()),
                ))
            })
            .collect();
        changes.sort_unstable();
        changes
    }
}

impl Clone for Map {
    fn clone(&self) -> Self {
        Self { index: self.index.clone(), ..Self::of(self.board.clone()) }
    }
}

impl std::fmt::Debug for Map {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (f.debug_struct("Map"))
            .field("width", &self.width())
            .field("height", &self.height())
            .field("rules", &self.board.rules)
            .finish_non_exhaustive()
    }
}
