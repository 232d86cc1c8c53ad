//! Building a map.

use super::read::Map;
use crate::board::{Board, Heights, Number, pack, precision};
use crate::grid::{Buffer, Grid, Grow, Layer, Mask, Price};
use crate::types::{
    Cell, Color, Cost, CostKind, DoorKey, Error, Link, MAX_CELLS, MAX_COLORS, MAX_KEYS, Network,
    Portal, Result, Rules, Side, Tile,
};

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
}

/// Builds a [`Map`], starting from plain ground and the default [`Rules`].
///
/// Fill it cell by cell with [`set`](Self::set) and [`fill`](Self::fill), or a layer at a time
/// from slices and masks, which run in reading order. Rules may be set before or after.
///
/// ```
/// use runepath::{Cost, MapBuilder, Tile};
///
/// let mut builder = MapBuilder::new(3, 1)?;
/// let (red, blue) = (builder.color("red")?, builder.color("blue")?);
/// builder.fill(|cell| Tile::GROUND.with_color(if cell.x < 2 { red } else { blue }))?;
/// builder.change(red, blue, 10)?.change(blue, red, Cost::INFINITY)?;
/// let map = builder.build()?;
///
/// assert_eq!(map.cost((0, 0), (2, 0))?, Some(12.into()));
/// assert_eq!(map.cost((2, 0), (0, 0))?, None);
/// # Ok::<(), runepath::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct MapBuilder {
    board: Board,
    links: Vec<Link>,
    /// Why a link could not be kept.
    refusal: Result<()>,
}

impl MapBuilder {
    /// A map of plain ground.
    ///
    /// # Errors
    /// [`Error::EmptyMap`], or [`Error::TooManyCells`] before any memory is taken.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        Self::check_size(width.into(), height.into())?;
        Ok(Self { board: Board::new(Grid { width, height })?, links: Vec::new(), refusal: Ok(()) })
    }

    /// Checks a size that came from a file or an array, and narrows it.
    ///
    /// # Errors
    /// [`Error::EmptyMap`] or [`Error::TooManyCells`].
    pub fn check_size(width: u64, height: u64) -> Result<(u32, u32)> {
        match width.saturating_mul(height) {
            0 => Err(Error::EmptyMap),
            cells if cells > MAX_CELLS as u64 => Err(Error::TooManyCells { width, height }),
            _ => Ok((width as u32, height as u32)),
        }
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.board.grid.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.board.grid.height
    }

    /// Replaces the rules. [`build`](Self::build) checks them.
    pub fn rules(&mut self, rules: Rules) -> &mut Self {
        self.board.rules = rules;
        self
    }

    /// The rules so far, to change one of them.
    pub fn rules_mut(&mut self) -> &mut Rules {
        &mut self.board.rules
    }

    /// Makes the map answer in floats even if all its costs are whole.
    pub fn floats(&mut self, always: bool) -> &mut Self {
        self.board.always_float = always;
        self
    }

    /// Says by what share the costs may be off from the numbers that they were meant to be, so that
    /// a budget is given as much slack. Costs given as a slice of floats set it by themselves: five
    /// `f32` cells of 1.2 are within a budget of 6. The greatest share that is given counts.
    pub fn precision(&mut self, share: f64) -> &mut Self {
        self.board.widen_precision(share);
        self
    }

    /// The colour of this name. Once named, it is one that a bridged blank can take.
    ///
    /// # Errors
    /// [`Error::TooManyColors`].
    pub fn color(&mut self, name: &str) -> Result<Color> {
        let colors = &mut self.board.colors;
        let position =
            (colors.names.position(name) < MAX_COLORS).then(|| colors.names.intern(name));
        position
            .and_then(|position| colors.of_code(position as u16 + 1))
            .ok_or(Error::TooManyColors)
    }

    /// The colours named so far.
    pub fn color_names(&self) -> &[String] {
        &self.board.colors.names.list
    }

    /// The key of this name.
    ///
    /// # Errors
    /// [`Error::TooManyKeys`].
    pub fn key(&mut self, name: &str) -> Result<DoorKey> {
        let names = &mut self.board.locks.names;
        (names.position(name) < MAX_KEYS)
            .then(|| DoorKey(names.intern(name) as u8, names.owner))
            .ok_or(Error::TooManyKeys)
    }

    /// The portal network of this name.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] past 2^32 networks.
    pub fn network(&mut self, name: &str) -> Result<Network> {
        let names = &mut self.board.portals.names;
        let position = names.intern(name);
        Ok(Network(
            position.try_into().map_err(|_| Error::OutOfMemory { bytes: position })?,
            names.owner,
        ))
    }

    /// Prices the step from one colour to another; [`Cost::INFINITY`] forbids it.
    /// Staying on one colour is always free.
    ///
    /// # Errors
    /// [`Error::BadCost`] or [`Error::Unnamed`].
    pub fn change(&mut self, from: Color, to: Color, cost: impl Into<Cost>) -> Result<&mut Self> {
        let (colors, cost) = (&mut self.board.colors, cost.into());
        let price = (cost != Cost::INFINITY).then(|| Price::checked(cost, CostKind::Change, None));
        colors.pairs.insert((colors.check(from)?, colors.check(to)?), price.transpose()?);
        Ok(self)
    }

    /// Replaces one cell. What a wall's tile holds besides lies hidden beneath it.
    ///
    /// # Errors
    /// [`Error::Outside`], [`Error::BadCost`], [`Error::BadBlank`], [`Error::BadTile`] or
    /// [`Error::Unnamed`]. A failure changes nothing.
    #[inline(always)]
    pub fn set(&mut self, cell: impl Into<Cell>, tile: Tile) -> Result<&mut Self> {
        let cell = cell.into();
        let (index, tile) = (self.board.grid.index(cell)?, self.board.admit(cell, &tile)?);
        self.board.write(index as usize, tile);
        Ok(self)
    }

    /// Replaces every cell with the tile that a closure gives for it.
    ///
    /// # Errors
    /// As [`set`](Self::set).
    pub fn fill(&mut self, mut tile_at: impl FnMut(Cell) -> Tile) -> Result<&mut Self> {
        for y in 0..self.height() {
            for x in 0..self.width() {
                self.set((x, y), tile_at(Cell { x, y }))?;
            }
        }
        Ok(self)
    }

    /// Gives one cell a colour, and leaves the rest of it as it is.
    ///
    /// # Errors
    /// [`Error::Outside`] or [`Error::Unnamed`].
    #[inline]
    pub fn set_color(&mut self, cell: impl Into<Cell>, color: Color) -> Result<&mut Self> {
        let Board { grid, colors, .. } = &mut self.board;
        let code = colors.check(color)?;
        colors.layer.set(grid.index(cell.into())? as usize, code.into(), grid.len())?;
        Ok(self)
    }

    /// Gives one cell a portal, and leaves the rest of it as it is.
    ///
    /// # Errors
    /// [`Error::Outside`], [`Error::BadCost`] or [`Error::Unnamed`].
    #[inline]
    pub fn set_portal(&mut self, cell: impl Into<Cell>, portal: Portal) -> Result<&mut Self> {
        let (cell, board) = (cell.into(), &mut self.board);
        let (index, portal) = (board.grid.index(cell)?, Some(board.check_portal(cell, portal)?));
        board.portals.admit(portal, board.grid.len())?;
        board.portals.write(index as usize, portal);
        Ok(self)
    }

    /// Puts a wall on every cell of the mask, beside any that there are.
    ///
    /// # Errors
    /// [`Error::WrongSize`].
    pub fn walls(&mut self, cells: Mask) -> Result<&mut Self> {
        self.check_len(cells.len())?;
        let earlier = std::mem::replace(&mut self.board.walls, cells);
        if earlier.words().iter().any(|&word| word != 0) {
            self.board.walls.union(&earlier);
        }
        Ok(self)
    }

    /// Makes blanks of the cells of the mask, and of no others. A wall hides a blank.
    ///
    /// # Errors
    /// [`Error::WrongSize`].
    pub fn blanks(&mut self, cells: Mask) -> Result<&mut Self> {
        self.check_len(cells.len())?;
        self.board.blanks = cells;
        Ok(self)
    }

    /// Replaces every cell's cost. An infinite cost makes a wall. A negative or NaN one is
    /// accepted on a cell that is already a wall; such walls hide the map's `step`.
    ///
    /// # Errors
    /// [`Error::WrongSize`] or [`Error::BadCost`].
    pub fn costs<T: Number>(&mut self, costs: &[T]) -> Result<&mut Self> {
        self.check_len(costs.len())?;
        let Board { grid, walls, costs: layer, .. } = &mut self.board;
        (layer.layer, layer.priced) = pack(*grid, costs, walls)?;
        Ok(self.precision(precision::<T>()))
    }

    /// Replaces every cell's height. One that is not finite is accepted, as 0, on a cell that is
    /// already a wall.
    ///
    /// # Errors
    /// [`Error::WrongSize`] or [`Error::BadTile`].
    pub fn heights<T: Number>(&mut self, heights: &[T]) -> Result<&mut Self> {
        self.check_len(heights.len())?;
        self.board.heights = Heights::from_slice(self.board.grid, heights, &self.board.walls)?;
        Ok(self)
    }

    /// Makes ice of the cells of the mask, and of no others.
    ///
    /// # Errors
    /// [`Error::WrongSize`].
    pub fn ice(&mut self, cells: Mask) -> Result<&mut Self> {
        self.check_len(cells.len())?;
        self.board.ice = cells;
        Ok(self)
    }

    /// Lays a key on every cell of the mask.
    ///
    /// # Errors
    /// [`Error::WrongSize`] or [`Error::Unnamed`].
    pub fn keys(&mut self, key: DoorKey, cells: &Mask) -> Result<&mut Self> {
        self.check_len(cells.len())?;
        let (code, layer) = (self.board.locks.check(Some(key))?, &mut self.board.locks.keys);
        cells.ones().try_for_each(|cell| layer.set(cell, code, cells.len()))?;
        Ok(self)
    }

    /// Makes a door for a key of every cell of the mask.
    ///
    /// # Errors
    /// [`Error::WrongSize`] or [`Error::Unnamed`].
    pub fn doors(&mut self, key: DoorKey, cells: &Mask) -> Result<&mut Self> {
        self.check_len(cells.len())?;
        let (code, locks) = (self.board.locks.check(Some(key))?, &mut self.board.locks);
        locks.doors.admit(code, cells.len())?;
        locks.door_cells.add(cells)?;
        cells.ones().for_each(|cell| locks.doors.write(cell, code));
        Ok(self)
    }

    /// Closes one side of every cell of the mask to leaving.
    ///
    /// # Errors
    /// [`Error::WrongSize`].
    pub fn no_exit(&mut self, side: Side, cells: &Mask) -> Result<&mut Self> {
        self.check_len(cells.len())?;
        self.board.closed.close(side, false, cells).map(|()| self)
    }

    /// Closes one side of every cell of the mask to entering.
    ///
    /// # Errors
    /// [`Error::WrongSize`].
    pub fn no_entry(&mut self, side: Side, cells: &Mask) -> Result<&mut Self> {
        self.check_len(cells.len())?;
        self.board.closed.close(side, true, cells).map(|()| self)
    }

    /// Gives a colour to every cell of the mask.
    ///
    /// # Errors
    /// [`Error::WrongSize`] or [`Error::Unnamed`].
    pub fn paint(&mut self, color: Color, cells: &Mask) -> Result<&mut Self> {
        self.check_len(cells.len())?;
        self.board.colors.paint(self.board.colors.check(color)?, cells)?;
        Ok(self)
    }

    /// For runepath's own readers. Replaces all portals with one on each cell of the mask, all in one network.
    /// `tolls` has an entry for every cell of the map, and is taken without a copy.
    ///
    /// # Errors
    /// [`Error::WrongSize`] or [`Error::Unnamed`].
    #[doc(hidden)]
    pub fn portals(
        &mut self,
        network: Network,
        cells: Mask,
        tolls: Buffer<u32>,
    ) -> Result<&mut Self> {
        self.check_len(cells.len())?;
        self.check_len(tolls.len())?;
        let portals = &mut self.board.portals;
        portals.networks = Layer::Uniform(portals.check(network)?.into());
        (portals.cells, portals.tolls) = (cells, Layer::Medium(tolls));
        Ok(self)
    }

    /// Adds a link. [`build`](Self::build) checks it, as [`Map::add_link`] would.
    pub fn link(&mut self, link: Link) -> &mut Self {
        self.refusal = self.refusal.clone().and(self.links.try_push(link));
        self
    }

    /// Checks the whole and makes the map, in time proportional to its cells.
    ///
    /// # Errors
    /// [`Error::BadCost`], [`Error::BadRules`], [`Error::BadBlank`], [`Error::BadTile`], or what
    /// [`Map::add_link`] returns.
    pub fn build(self) -> Result<Map> {
        let Self { mut board, links, refusal } = self;
        refusal?;
        board.finish()?;
        board.add_links(&links)?;
        Ok(Map::of(board))
    }

    fn check_len(&self, found: usize) -> Result<()> {
        self.board.grid.check_len(found)
    }
}
