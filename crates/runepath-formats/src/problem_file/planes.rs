//! The cells of a case as a bit plane for each tile, which is what the fast readers give and what
//! a map is built from.

use runepath::internal::Buffer;
use runepath::{Cost, MapBuilder, Mask, Portal, Terrain, Tile};
use rustc_hash::FxHashMap;

use super::model::ProblemFile;
use crate::Result;
use crate::contest::size::Size;
use crate::draft::Draft;
use crate::legend::Definition;

pub(super) struct Planes {
    pub size: Size,
    /// The cells of each tile that has any. No cell is in two.
    pub masks: Vec<Option<Mask>>,
    /// The numbers of the cells of `other`, but for those in `wide`.
    pub numbers: Option<Buffer<u32>>,
    wide: FxHashMap<usize, i64>,
}

impl Planes {
    pub fn new(size: Size, tiles: usize) -> Self {
        Self { size, masks: vec![None; tiles], numbers: None, wide: FxHashMap::default() }
    }

    /// Gives a tile to a cell that has none.
    pub fn put(&mut self, index: usize, tile: usize) -> Result<()> {
        let mask = match &mut self.masks[tile] {
            Some(mask) => mask,
            empty => empty.insert(Mask::new(self.size.cells())?),
        };
        mask.set(index, true);
        Ok(())
    }

    pub fn put_number(&mut self, index: usize, number: i64) -> Result<()> {
        let numbers = match &mut self.numbers {
            Some(numbers) => numbers,
            empty => empty.insert(Buffer::zeroed(self.size.cells())?),
        };
        match u32::try_from(number) {
            Ok(number) => numbers[index] = number,
            Err(_) => _ = self.wide.insert(index, number),
        }
        Ok(())
    }

    pub fn tile(&self, index: usize) -> Option<usize> {
        self.masks.iter().position(|mask| mask.as_ref().is_some_and(|mask| mask.get(index)))
    }

    pub fn number(&self, index: usize) -> i64 {
        let narrow = || self.numbers.as_ref().map_or(0, |numbers| numbers[index].into());
        self.wide.get(&index).copied().unwrap_or_else(narrow)
    }

    pub fn clear(&mut self, index: usize) {
        self.masks.iter_mut().flatten().for_each(|mask| mask.set(index, false));
        self.wide.remove(&index);
    }

    /// Gives a tile to every cell that has none.
    pub fn fill(&mut self, tile: usize) -> Result<()> {
        self.masks[tile] = None;
        let mut rest = Mask::new(self.size.cells())?;
        self.masks.iter().flatten().for_each(|mask| rest.union(mask));
        rest.invert();
        self.masks[tile] = Some(rest);
        Ok(())
    }

    /// Lays the cells on a map: whole layers where they serve, and the rest cell by cell.
    /// `define` gives a tile's meaning, for a number if it is `other`.
    pub fn paint(
        mut self,
        problem: &ProblemFile,
        define: impl Fn(usize, i64) -> Result<Definition>,
    ) -> Result<Draft> {
        let mut draft = Draft::new(MapBuilder::new(self.size.width, self.size.height)?);
        let others = problem.other.and_then(|other| Some((other, self.masks[other].take()?)));
        let mut named = Vec::new();
        for (tile, mask) in std::mem::take(&mut self.masks).into_iter().enumerate() {
            // Even a tile that no cell has names its colour and its key.
            let definition = define(tile, 1)?;
            let tile = definition.resolve(&mut draft.builder)?;
            named.extend(mask.map(|mask| Plane { tile, definition, mask }));
        }

        let size = self.size;
        let has_layer = match others.filter(|(_, mask)| mask.ones().next().is_some()) {
            Some((other, mask)) => self.paint_others(&mut draft, mask, |n| define(other, n))?,
            None => paint_costs(&mut draft, size, &mut named)?,
        };
        // This layer replaces all blanks, so it can serve only before any are set.
        let may_be_first = !has_layer
            && problem.other.is_none_or(|other| problem.tiles[other].terrain != Terrain::Blank);
        if let Some(at) = named.iter().position(|plane| may_be_first && plane.is_only(Tile::BLANK))
        {
            draft.builder.blanks(named.swap_remove(at).mask)?;
        }
        for plane in named {
            let color =
                plane.tile.color.filter(|&color| plane.is_only(Tile::GROUND.with_color(color)));
            if plane.is_only(Tile::WALL) {
                draft.builder.walls(plane.mask)?;
            } else if let Some(color) = color.filter(|_| !has_layer) {
                draft.builder.paint(color, &plane.mask)?;
            } else if has_layer || !plane.is_only(Tile::GROUND) {
                for index in plane.mask.ones() {
                    draft.put(size.cell(index), plane.tile, &plane.definition)?;
                }
            }
        }
        Ok(draft)
    }

    /// Paints the cells of `other`, and says whether that took a layer of costs or heights, which
    /// covers all other cells too.
    fn paint_others(
        mut self,
        draft: &mut Draft,
        mask: Mask,
        define: impl Fn(i64) -> Result<Definition>,
    ) -> Result<bool> {
        let mut sample = |number| -> Result<_> {
            let definition = define(number)?;
            let tile = definition.resolve(&mut draft.builder)?;
            Ok((!definition.start && !definition.goal).then_some(tile))
        };
        let samples = [sample(1)?, sample(2)?];
        let follows = |tile: &dyn Fn(Cost) -> Tile| samples == [1, 2].map(|n| Some(tile(n.into())));
        let is_cost = follows(&|cost| Tile::GROUND.with_cost(cost));
        let is_height = follows(&|height| Tile::GROUND.with_height(height.as_f64()));
        let network = samples[0].and_then(|tile| Some(tile.portal?.network)).filter(|&network| {
            follows(&|toll| Tile { portal: Some(Portal { network, toll }), ..Tile::GROUND })
        });

        // A table with many different numbers would only fill memory with their meanings.
        const MOST_REMEMBERED: usize = 1 << 16;
        let mut meanings = FxHashMap::default();
        let mut put = |draft: &mut Draft, cell, number| {
            if !meanings.contains_key(&number) {
                if meanings.len() == MOST_REMEMBERED {
                    meanings.clear();
                }
                let definition = define(number)?;
                meanings.insert(number, (definition.resolve(&mut draft.builder)?, definition));
            }
            let (tile, definition) = &meanings[&number];
            draft.put(cell, *tile, definition)
        };
        let size = self.size;
        if !is_cost && !is_height && network.is_none() {
            mask.ones().try_for_each(|index| put(draft, size.cell(index), self.number(index)))?;
            return Ok(false);
        }
        let numbers = self.numbers.take().map_or_else(|| Buffer::zeroed(size.cells()), Ok)?;
        match network {
            Some(network) => draft.builder.portals(network, mask, numbers)?,
            None if is_height => draft.builder.heights(&numbers)?,
            None => draft.builder.costs(&numbers)?,
        };
        self.wide.iter().try_for_each(|(&index, &number)| put(draft, size.cell(index), number))?;
        Ok(is_cost || is_height)
    }
}

/// The cells of one named tile.
struct Plane {
    tile: Tile,
    definition: Definition,
    mask: Mask,
}

impl Plane {
    /// Whether it is this tile, and neither a start nor a goal.
    fn is_only(&self, tile: Tile) -> bool {
        self.tile == tile && !self.definition.start && !self.definition.goal
    }

    fn bare_cost(&self) -> Option<u32> {
        let cost = self.tile.cost.filter(|&cost| self.is_only(Tile::GROUND.with_cost(cost)))?;
        cost.as_i64()?.try_into().ok()
    }
}

/// Where most cells have a cost and nothing else, paints those as one layer. Says whether it did.
fn paint_costs(draft: &mut Draft, size: Size, planes: &mut Vec<Plane>) -> Result<bool> {
    let priced = || planes.iter().filter_map(|plane| Some((plane.bare_cost()?, &plane.mask)));
    if priced().map(|(_, mask)| mask.count()).sum::<usize>() <= size.cells() / 3 {
        return Ok(false);
    }
    let mut costs = Buffer::<u32>::zeroed(size.cells())?;
    priced().for_each(|(cost, mask)| mask.ones().for_each(|index| costs[index] = cost));
    draft.builder.costs(&costs)?;
    planes.retain(|plane| plane.bare_cost().is_none());
    Ok(true)
}
