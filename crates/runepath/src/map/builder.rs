//! Building a map.

use super::{Map, Number, Shape, pack};
use crate::cell::Grid;
use crate::key::Price;
use crate::rules::change_price;
use crate::store::Layer;
use crate::{
    Buffer, Cell, Color, Cost, Error, Link, MAX_CELLS, MAX_COLORS, Mask, Network, Portal, Result,
    Rules, Terrain, Tile,
};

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
    map: Map,
    links: Vec<Link>,
}

impl MapBuilder {
    /// A map of plain ground.
    ///
    /// # Errors
    /// [`Error::EmptyMap`], or [`Error::TooManyCells`] before any memory is taken.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        Self::check_size(width.into(), height.into())?;
        Ok(Self { map: Map::plain(Grid { width, height })?, links: Vec::new() })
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
        self.map.width()
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.map.height()
    }

    /// Replaces the rules. [`build`](Self::build) checks them.
    pub fn rules(&mut self, rules: Rules) -> &mut Self {
        self.map.rules = rules;
        self
    }

    /// The rules so far, to change one of them.
    pub fn rules_mut(&mut self) -> &mut Rules {
        &mut self.map.rules
    }

    /// Makes the map answer in floats even if all its costs are whole.
    pub fn floats(&mut self, always: bool) -> &mut Self {
        self.map.always_float = always;
        self
    }

    /// The colour of this name. Once named, it is one that a bridged blank can take.
    ///
    /// # Errors
    /// [`Error::TooManyColors`].
    pub fn color(&mut self, name: &str) -> Result<Color> {
        if self.map.colors.names.position(name) >= MAX_COLORS {
            return Err(Error::TooManyColors);
        }
        Ok(Color(self.map.colors.names.intern(name) as u16 + 1))
    }

    /// The colours named so far.
    pub fn color_names(&self) -> &[String] {
        self.map.color_names()
    }

    /// The portal network of this name.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] past 2^32 networks.
    pub fn network(&mut self, name: &str) -> Result<Network> {
        let position = self.map.portals.names.intern(name);
        position.try_into().map(Network).map_err(|_| Error::OutOfMemory { bytes: position })
    }

    /// Prices the step from one colour to another; [`Cost::INFINITY`] forbids it.
    /// Staying on one colour is always free.
    ///
    /// # Errors
    /// [`Error::BadCost`] or [`Error::Unnamed`].
    pub fn change(&mut self, from: Color, to: Color, cost: impl Into<Cost>) -> Result<&mut Self> {
        let colors = &mut self.map.colors;
        colors.pairs.insert((colors.check(from)?, colors.check(to)?), change_price(cost.into())?);
        Ok(self)
    }

    /// Replaces one cell. What a wall's tile holds besides lies hidden beneath it.
    ///
    /// # Errors
    /// [`Error::Outside`], [`Error::BadCost`], [`Error::BadBlank`] or [`Error::Unnamed`].
    #[inline]
    pub fn set(&mut self, cell: impl Into<Cell>, tile: Tile) -> Result<&mut Self> {
        let (cell, map) = (cell.into(), &mut self.map);
        let (index, len) = (map.grid.index(cell)? as usize, map.grid.len());
        if tile.terrain == Terrain::Blank {
            super::check_blank(cell, tile.color.is_some(), tile.portal.is_some())?;
            if map.blanks.is_empty() {
                map.blanks = Mask::new(len)?;
            }
        }
        match tile.cost {
            Some(cost) => {
                map.costs.set(index, Price::checked(cost, "the cost", Some(cell))?, len)?
            }
            None => map.costs.priced.set(index, false),
        }
        match tile.portal {
            Some(portal) => self.set_portal(cell, portal).map(drop)?,
            None => map.portals.remove(index)?,
        }
        let map = &mut self.map;
        let code = tile.color.map_or(Ok(0), |color| map.colors.check(color))?;
        map.colors.layer.set(index, code.into(), len)?;
        map.walls.set(index, tile.terrain == Terrain::Wall);
        map.blanks.set(index, tile.terrain == Terrain::Blank);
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
        let Map { grid, colors, .. } = &mut self.map;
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
        let (cell, Map { grid, portals, .. }) = (cell.into(), &mut self.map);
        let toll = Price::checked(portal.toll, "the toll", Some(cell))?;
        portals.place(grid.index(cell)? as usize, portal.network, toll, grid.len())?;
        Ok(self)
    }

    /// Puts a wall on every cell of the mask, beside any that there are.
    ///
    /// # Errors
    /// [`Error::WrongSize`].
    pub fn walls(&mut self, cells: Mask) -> Result<&mut Self> {
        self.check_len(cells.len())?;
        let earlier = std::mem::replace(&mut self.map.walls, cells);
        if earlier.words().iter().any(|&word| word != 0) {
            self.map.walls.union(&earlier);
        }
        Ok(self)
    }

    /// Makes blanks of the cells of the mask, and of no others. A wall hides a blank.
    ///
    /// # Errors
    /// [`Error::WrongSize`].
    pub fn blanks(&mut self, cells: Mask) -> Result<&mut Self> {
        self.check_len(cells.len())?;
        self.map.blanks = cells;
        Ok(self)
    }

    /// Replaces every cell's cost. An infinite cost makes a wall. A negative or NaN one is
    /// accepted on a cell that is already a wall; such walls hide the map's `step`.
    ///
    /// # Errors
    /// [`Error::WrongSize`] or [`Error::BadCost`].
    pub fn costs<T: Number>(&mut self, costs: &[T]) -> Result<&mut Self> {
        self.check_len(costs.len())?;
        let map = &mut self.map;
        (map.costs.layer, map.costs.priced) = pack::pack(map.grid, costs, &mut map.walls)?;
        Ok(self)
    }

    /// Gives a colour to every cell of the mask.
    ///
    /// # Errors
    /// [`Error::WrongSize`] or [`Error::Unnamed`].
    pub fn paint(&mut self, color: Color, cells: &Mask) -> Result<&mut Self> {
        self.check_len(cells.len())?;
        self.map.colors.paint(self.map.colors.check(color)?, cells)?;
        Ok(self)
    }

    /// Replaces all portals with one on each cell of the mask, all in one network.
    /// `tolls` has an entry for every cell of the map, and is taken without a copy.
    ///
    /// # Errors
    /// [`Error::WrongSize`] or [`Error::Unnamed`].
    pub fn portals(
        &mut self,
        network: Network,
        cells: Mask,
        tolls: Buffer<u32>,
    ) -> Result<&mut Self> {
        self.check_len(cells.len())?;
        self.check_len(tolls.len())?;
        let portals = &mut self.map.portals;
        portals.networks = Layer::Uniform(portals.check(network)?);
        (portals.cells, portals.tolls) = (cells, Layer::Medium(tolls));
        Ok(self)
    }

    /// Adds a link. [`build`](Self::build) checks it, as [`Map::add_link`] would.
    pub fn link(&mut self, link: Link) -> &mut Self {
        self.links.push(link);
        self
    }

    /// Checks the whole and makes the map, in time proportional to its cells.
    ///
    /// # Errors
    /// [`Error::BadCost`], [`Error::BadBlank`], [`Error::TooManyStates`], or what
    /// [`Map::add_link`] returns.
    pub fn build(self) -> Result<Map> {
        let Self { mut map, links } = self;
        let whole_rules = map.rules.check()?;
        map.colors.finish(change_price(map.rules.change)?);
        map.costs.finish(Price::of(map.rules.step), &map.walls)?;
        map.survey()?;
        let tolls = map.portals.tolls.wide().iter().map(|&toll| Price(toll));
        map.dearest_jump = tolls.clone().map(Price::as_f64).fold(0.0, f64::max);
        let changes = map.colors.pairs.values().flatten().copied();
        map.fractions = usize::from(!whole_rules)
            + map.costs.fractions()
            + tolls.chain(changes).filter(|price| price.is_fraction()).count();
        map.shape = Shape::of(&map, map.census, false)?;
        map.add_links(&links)?;
        Ok(map)
    }

    fn check_len(&self, found: usize) -> Result<()> {
        let expected = self.map.grid.len();
        if found == expected { Ok(()) } else { Err(Error::WrongSize { expected, found }) }
    }
}
