//! The map: compact layers, and ways to read them.

mod builder;
mod colors;
mod costs;
mod edit;
mod exits;
mod links;
mod names;
mod pack;
mod planes;
mod portals;
mod shape;
mod tiling;

use std::sync::atomic::{AtomicU64, Ordering};

pub use builder::MapBuilder;

pub use pack::Number;
use shape::Census;
pub(crate) use shape::Shape;
pub(crate) use tiling::{Blocks, Strips};

use crate::cell::Grid;
use crate::key::Price;
use crate::search::Pool;
use crate::store::Layer;
use crate::{Cell, Color, Cost, Error, Link, Mask, Network, Result, Rules, Terrain, Tile};

/// A rectangle of cells with its rules.
///
/// Queries take `&self`, so any number of threads can share a map. Edits take `&mut self` and
/// need no rebuild. Memory for searching is kept between queries, so after the first, a query's
/// time follows the area that it explores and not the size of the map. When a map is dropped, up
/// to 64 MiB of that memory is kept for the next one.
#[derive(Clone)]
pub struct Map {
    pub(crate) grid: Grid,
    pub(crate) rules: Rules,
    pub(crate) shape: Shape,
    pub(crate) walls: Mask,
    /// Hidden blanks too. Empty where there are none.
    pub(crate) blanks: Mask,
    pub(crate) costs: costs::Costs,
    pub(crate) colors: colors::Colors,
    pub(crate) portals: portals::Portals,
    pub(crate) links: links::Links,
    pub(crate) census: Census,
    /// No link costs more, nor any toll that is too large for 32 bits. Edits only ever raise this.
    pub(crate) dearest_jump: f64,
    /// How many of the map's costs are not whole.
    fractions: usize,
    always_float: bool,
    /// Shared only by maps with the same contents.
    pub(crate) revision: u64,
    planes: planes::Planes,
    pub(crate) pool: Pool,
}

impl Map {
    /// A map with the default [`Rules`] and these costs, in reading order. An infinite cost is a
    /// wall. For anything more, see [`MapBuilder`].
    ///
    /// # Errors
    /// As [`MapBuilder::new`] and [`MapBuilder::costs`].
    pub fn from_costs<T: Number>(width: u32, height: u32, costs: &[T]) -> Result<Self> {
        let mut builder = MapBuilder::new(width, height)?;
        builder.costs(costs)?;
        builder.build()
    }

    /// A map with these rules and the tile that a closure gives for each cell.
    ///
    /// # Errors
    /// As [`MapBuilder::new`], [`MapBuilder::set`] and [`MapBuilder::build`].
    pub fn from_fn(
        width: u32,
        height: u32,
        rules: Rules,
        tile_at: impl FnMut(Cell) -> Tile,
    ) -> Result<Self> {
        let mut builder = MapBuilder::new(width, height)?;
        builder.rules(rules).fill(tile_at)?;
        builder.build()
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.grid.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.grid.height
    }

    /// The rules that hold across the map.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Whether answers are exact integers: every cost is whole by value, and
    /// [`MapBuilder::floats`] was not asked for.
    pub fn is_whole(&self) -> bool {
        self.fractions == 0 && !self.always_float
    }

    /// The walls, in reading order.
    pub fn walls(&self) -> &Mask {
        &self.walls
    }

    /// What kind of cell this is, or `None` outside the map.
    #[inline]
    pub fn terrain(&self, cell: impl Into<Cell>) -> Option<Terrain> {
        self.grid.index(cell.into()).ok().map(|index| self.terrain_at(index))
    }

    /// What a cell holds, or `None` outside the map. A wall is just [`Tile::WALL`]; any other
    /// tile has its cost filled in.
    #[inline]
    pub fn tile(&self, cell: impl Into<Cell>) -> Option<Tile> {
        let cell = cell.into();
        if self.terrain(cell)? == Terrain::Wall {
            Some(Tile::WALL)
        } else {
            self.tile_beneath(cell)
        }
    }

    /// What a cell would hold with no wall on it, or `None` outside the map.
    #[inline]
    pub fn tile_beneath(&self, cell: impl Into<Cell>) -> Option<Tile> {
        let index = self.grid.index(cell.into()).ok()?;
        Some(Tile {
            terrain: if self.is_blank(index) { Terrain::Blank } else { Terrain::Ground },
            cost: Some(self.costs.hidden_price(index).cost()),
            color: Color::from_code(self.colors.code(index)),
            portal: self.portals.get(index),
        })
    }

    /// The links in the order in which they were added, those that a wall suspends too.
    pub fn links(&self) -> impl ExactSizeIterator<Item = Link> + '_ {
        self.links.iter().copied()
    }

    /// The names of the colours, by [`Color::index`].
    pub fn color_names(&self) -> &[String] {
        &self.colors.names.list
    }

    /// The names of the portal networks, by [`Network::index`].
    pub fn network_names(&self) -> &[String] {
        &self.portals.names.list
    }

    /// The name of a colour; empty for one that this map does not have.
    pub fn color_name(&self, color: Color) -> &str {
        self.color_names().get(color.index()).map_or("", String::as_str)
    }

    /// The name of a portal network; empty for one that this map does not have.
    pub fn network_name(&self, network: Network) -> &str {
        self.network_names().get(network.index()).map_or("", String::as_str)
    }

    /// The colour of this name, if the map has one.
    pub fn color(&self, name: &str) -> Option<Color> {
        let position = self.colors.names.position(name);
        (position < self.colors.count()).then(|| Color(position as u16 + 1))
    }

    /// The colour changes that have a cost of their own, as `(from, to, cost)`, in order.
    pub fn changes(&self) -> Vec<(Color, Color, Cost)> {
        let mut changes: Vec<_> = (self.colors.pairs.iter())
            .map(|(&(from, to), price)| {
                (Color(from), Color(to), price.map_or(Cost::INFINITY, |price| price.cost()))
            })
            .collect();
        changes.sort_by_key(|&(from, to, _)| (from, to));
        changes
    }

    #[inline(always)]
    pub(crate) fn is_wall(&self, cell: u32) -> bool {
        self.walls.get(cell as usize)
    }

    /// True of hidden blanks too.
    #[inline(always)]
    pub(crate) fn is_blank(&self, cell: u32) -> bool {
        self.blanks.get(cell as usize)
    }

    #[inline(always)]
    pub(crate) fn is_ground(&self, cell: u32) -> bool {
        !self.is_wall(cell) && !self.is_blank(cell)
    }

    /// Whether a walker can ever stand here.
    #[inline(always)]
    pub(crate) fn is_enterable(&self, cell: u32) -> bool {
        !self.is_wall(cell) && (self.shape.bridging || !self.is_blank(cell))
    }

    /// The price of a straight step, if walls aside they all pay the same: no cell has a cost of its
    /// own, and no turn, colour or bridge counts.
    pub(crate) fn equal_steps(&self) -> Option<Price> {
        self.costs.uniform().filter(|_| self.shape == Shape::default())
    }

    pub(crate) fn has_jumps(&self) -> bool {
        self.links.any() || self.portals.any()
    }

    #[inline]
    pub(crate) fn terrain_at(&self, cell: u32) -> Terrain {
        match (self.is_wall(cell), self.is_blank(cell)) {
            (true, _) => Terrain::Wall,
            (false, true) => Terrain::Blank,
            (false, false) => Terrain::Ground,
        }
    }

    /// The index of a cell that a route may start on.
    pub(crate) fn start_index(&self, cell: Cell) -> Result<u32> {
        let index = self.grid.index(cell)?;
        match self.terrain_at(index) {
            Terrain::Ground => Ok(index),
            terrain => Err(Error::StartNotGround { cell, terrain }),
        }
    }

    fn plain(grid: Grid) -> Result<Self> {
        Ok(Self {
            grid,
            rules: Rules::default(),
            shape: Shape::default(),
            walls: Mask::new(grid.len())?,
            blanks: Mask::default(),
            costs: costs::Costs::default(),
            colors: colors::Colors::default(),
            portals: portals::Portals::default(),
            links: links::Links::default(),
            census: Census::default(),
            dearest_jump: 0.0,
            fractions: 0,
            always_float: false,
            revision: 0,
            planes: planes::Planes::default(),
            pool: Pool::default(),
        })
    }

    /// Counts the cells, drops layers that hold nothing, and checks that blanks are bare.
    fn survey(&mut self) -> Result<()> {
        let colored = self.colors.cells_where(|code| code != 0)?;
        let (all_blanks, hidden_blanks) =
            (self.blanks.count(), self.blanks.count_common(&self.walls));
        let blanks = all_blanks - hidden_blanks;
        let ground = self.grid.len() - self.walls.count() - blanks;
        if all_blanks == 0 {
            self.blanks = Mask::default();
        }
        self.portals.count = self.portals.cells.count();
        if self.portals.count == 0 {
            (self.portals.cells, self.portals.tolls) = (Mask::default(), Layer::default());
        }
        let colored_blank = self.blanks.first_common(&colored);
        if let Some(index) = colored_blank.or(self.blanks.first_common(&self.portals.cells)) {
            check_blank(self.grid.cell(index as u32), colored_blank.is_some(), true)?;
        }
        let uncolored = ground - (colored.count() - colored.count_common(&self.walls));
        self.census = Census { ground, blanks, hidden_blanks, uncolored };
        self.revise();
        Ok(())
    }

    fn revise(&mut self) {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        self.revision = NEXT.fetch_add(1, Ordering::Relaxed);
    }
}

#[inline]
fn check_blank(cell: Cell, has_color: bool, has_portal: bool) -> Result<()> {
    match (has_color, has_portal) {
        (true, _) => Err(Error::BadBlank { cell, what: "colour" }),
        (_, true) => Err(Error::BadBlank { cell, what: "portal" }),
        _ => Ok(()),
    }
}

impl std::fmt::Debug for Map {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (f.debug_struct("Map"))
            .field("width", &self.width())
            .field("height", &self.height())
            .field("rules", &self.rules)
            .finish_non_exhaustive()
    }
}
