//! What the properties of tiles, objects and layers give to cells: the keys of a map file's tile.
//!
//! Each cell holds a small number, its *kind*, which stands for all that the layers so far have
//! said of it. Laying one kind on another gives a kind, and is worked out once for each such pair.

use std::collections::{BTreeMap, BTreeSet};

use runepath::internal::Buffer;
use runepath::{MapBuilder, Mask, Terrain};
use rustc_hash::FxHashMap;

use super::cover::Cover;
use super::document::Layer;
use super::grid::{Fence, Grid};
use super::layout::{Layout, Node};
use super::properties::{Properties, is_true};
use super::tileset::PlacedTile;
use crate::board::{Board, Kind, next_kind};
use crate::draft::Draft;
use crate::legend::Definition;
use crate::marks::folded;
use crate::quote::excerpt;
use crate::{Entry, Error, Result, Value};

const NAME_KEYS: [&str; 4] = ["color", "portal", "key", "door"];
const FLAG_KEYS: [&str; 4] = ["blank", "ice", "start", "goal"];
const SIDE_KEYS: [&str; 3] = ["no_exit", "no_entry", "fence"];

/// What a blank hides of the ground that it is laid on.
const NOT_ON_BLANKS: [&str; 7] = ["color", "portal", "toll", "ice", "key", "door", "start"];

const GROUND: Kind = 0;

/// What is said about a cell. What it leaves unsaid shows through from below, and sides add up.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Traits {
    values: BTreeMap<&'static str, String>,
    sides: BTreeMap<&'static str, BTreeSet<String>>,
}

impl Traits {
    fn read(properties: &Properties, tile: Option<&PlacedTile>, layout: &Layout) -> Result<Self> {
        let mut traits = Self::default();
        for &key in Definition::KEYS.iter().filter(|&&key| key != "wall") {
            let alias = properties.get("movecost").filter(|_| key == "cost");
            let Some(value) = properties.get(key).or(alias).map(folded) else { continue };
            if FLAG_KEYS.contains(&key) {
                traits.values.insert(key, is_true(&value).to_string());
            } else if !SIDE_KEYS.contains(&key) {
                traits.values.extend((value != "false").then_some((key, value)));
            } else if value != "true" && value != "false" {
                let sides = value.split(|c: char| !c.is_alphanumeric()).filter(|s| !s.is_empty());
                let flip = tile.map(|tile| tile.flip(layout.has_hexes())).unwrap_or_default();
                traits
                    .sides
                    .insert(key, sides.map(|side| layout.flipped(side, flip).into()).collect());
            }
        }
        traits.definition().map(|_| traits)
    }

    fn over(&self, below: &Self) -> Self {
        let mut both = below.clone();
        both.values.extend(self.values.clone());
        for (key, sides) in &self.sides {
            both.sides.entry(key).or_default().extend(sides.iter().cloned());
        }
        both
    }

    fn has(&self, key: &str, value: &str) -> bool {
        self.values.get(key).is_some_and(|own| own == value)
    }

    fn definition(&self) -> Result<Definition> {
        let applies = |key: &str| match key {
            _ if self.has("blank", "true") && NOT_ON_BLANKS.contains(&key) => false,
            "toll" => self.values.contains_key("portal"),
            _ => true,
        };
        let values = self.values.iter().filter(|(key, _)| applies(key)).map(|(&key, text)| {
            let number = || text.parse::<runepath::Cost>().ok().map(Value::from);
            let is_name = NAME_KEYS.contains(&key);
            (
                key,
                if is_name {
                    text.as_str().into()
                } else {
                    number().unwrap_or_else(|| Value::from_property(text))
                },
            )
        });
        let sides =
            self.sides.iter().map(|(&key, sides)| (key, Value::list(sides.iter().cloned())));
        Definition::read(&Entry::new("", Value::table(values.chain(sides))))
    }
}

pub struct Canvas<'a> {
    grid: &'a Grid<'a>,
    /// Empty while every cell is plain ground.
    cells: Buffer<Kind>,
    kinds: Kinds,
}

#[derive(Default)]
struct Kinds {
    all: Vec<Traits>,
    by_traits: BTreeMap<Traits, Kind>,
    /// What one kind laid on another gives.
    laid: FxHashMap<(Kind, Kind), Kind>,
}

impl Kinds {
    fn of(&mut self, traits: Traits) -> Result<Kind> {
        if let Some(&kind) = self.by_traits.get(&traits) {
            return Ok(kind);
        }
        let kind = next_kind(self.all.len()).map_err(Error::new)?;
        self.all.push(traits.clone());
        self.by_traits.insert(traits, kind);
        Ok(kind)
    }

    #[inline]
    fn lay(&mut self, above: Kind, below: Kind) -> Result<Kind> {
        if below == GROUND {
            return Ok(above);
        }
        if let Some(&kind) = self.laid.get(&(above, below)) {
            return Ok(kind);
        }
        let kind = self.of(self.all[usize::from(above)].over(&self.all[usize::from(below)]))?;
        self.laid.insert((above, below), kind);
        Ok(kind)
    }
}

impl<'a> Canvas<'a> {
    /// Lays the layers on each other, from the bottom up.
    pub fn lay(grid: &'a Grid<'a>) -> Result<Self> {
        let mut canvas = Self { grid, cells: Buffer::default(), kinds: Kinds::default() };
        canvas.kinds.of(Traits::default())?;
        let says_anything = |properties: &Properties| {
            let keys = Definition::KEYS.iter().filter(|&&key| key != "wall");
            keys.chain(&["movecost"]).any(|key| properties.get(key).is_some())
        };
        let sets = grid.document.tilesets.iter();
        let mut tiles = sets.flat_map(|set| set.tiles.values().chain([&set.plain]));
        let tiles_say_anything = tiles.any(|tile| says_anything(&tile.properties));
        grid.begin_pass();
        for layer in &grid.document.layers {
            if tiles_say_anything || says_anything(&layer.properties) {
                canvas.tiles(layer)?;
            }
            canvas.objects(layer)?;
        }
        Ok(canvas)
    }

    fn tiles(&mut self, layer: &Layer) -> Result<()> {
        let grid = self.grid;
        // Both closures add kinds.
        let canvas = std::cell::RefCell::new(self);
        let plan = |tile: PlacedTile| {
            let properties = tile.tile().properties.clone().over(&layer.properties);
            let traits = Traits::read(&properties, Some(&tile), &grid.document.layout)
                .map_err(|error| layer.error(format!("tile {}: {error}", tile.id)))?;
            match canvas.borrow_mut().kinds.of(traits)? {
                GROUND => Ok(None),
                kind => Ok(Some((kind, grid.tile_footprint(&tile, layer)?))),
            }
        };
        grid.each_tile(layer, plan, |(kind, cover), node| {
            canvas.borrow_mut().put(*kind, cover, node)
        })
    }

    fn objects(&mut self, layer: &Layer) -> Result<()> {
        for object in &layer.objects {
            let properties = object.properties.clone().over(&layer.properties);
            let traits =
                Traits::read(&properties, object.tile.as_ref(), &self.grid.document.layout)
                    .map_err(|error| {
                        layer.error(format!("object {}: {error}", excerpt(&object.name)))
                    })?;
            let kind = self.kinds.of(traits)?;
            if kind != GROUND {
                let (cover, middle) = self.grid.object_footprint(object, layer)?;
                let cover = if cover.spans.is_empty() { Cover::node(middle) } else { cover };
                self.put(kind, &cover, [0, 0])?;
            }
        }
        Ok(())
    }

    fn allocate(&mut self) -> Result<()> {
        if self.cells.is_empty() {
            self.cells = Buffer::zeroed(self.grid.len())?;
        }
        Ok(())
    }

    #[inline]
    fn put(&mut self, kind: Kind, cover: &Cover, shift: Node) -> Result<()> {
        self.allocate()?;
        let mut outcome = Ok(());
        self.grid.each_cell(cover, shift, |index| {
            match self.kinds.lay(kind, self.cells[index]) {
                Ok(both) => self.cells[index] = both,
                Err(error) => outcome = Err(error),
            }
        })?;
        outcome
    }

    /// The keys that properties have given so far.
    pub fn keys_used(&self) -> BTreeSet<&'static str> {
        let all = self.kinds.all.iter();
        all.flat_map(|traits| traits.values.keys().chain(traits.sides.keys())).copied().collect()
    }

    /// Closes the sides that lie between two cells of ground, and counts them.
    pub fn close(&mut self, fences: BTreeSet<[Option<Fence>; 2]>, walls: &Mask) -> Result<usize> {
        let (mut count, mut by_side) = (0, FxHashMap::default());
        for fence in fences {
            let [Some((index, side)), Some((other, _))] = fence else { continue };
            if walls.get(index) || walls.get(other) {
                continue;
            }
            let kind = match by_side.get(side) {
                Some(&kind) => kind,
                None => *by_side.entry(side).or_insert(self.kinds.of(fenced(&[side]))?),
            };
            self.allocate()?;
            self.cells[index] = self.kinds.lay(kind, self.cells[index])?;
            count += 1;
        }
        Ok(count)
    }

    pub fn paint(mut self, mut builder: MapBuilder, walls: Mask) -> Result<Draft> {
        let absent = self.grid.document.layout.absent_sides();
        if self.cells.is_empty() && absent.is_empty() {
            builder.walls(walls)?;
            return Ok(Draft::new(builder));
        }
        self.allocate()?;
        let mut kinds = self.kinds.all;
        // `door = true` on its own only says what a picture shows.
        if !kinds.iter().any(|traits| traits.has("key", "true")) {
            kinds
                .iter_mut()
                .for_each(|traits| traits.values.retain(|&k, v| k != "door" || v != "true"));
        }
        let everywhere = if absent.is_empty() { Traits::default() } else { fenced(absent) };
        let palette = kinds.iter().map(|traits| traits.over(&everywhere).definition());
        let mut palette = palette.collect::<Result<Vec<_>>>()?;
        let wall = next_kind(palette.len()).map_err(Error::new)?;
        palette.push(Definition::of(Terrain::Wall));
        walls.ones().for_each(|index| self.cells[index] = wall);
        Board { cells: self.cells, palette }.paint(builder)
    }
}

fn fenced(sides: &[&str]) -> Traits {
    let sides = sides.iter().map(|&side| side.to_owned()).collect();
    Traits { sides: [("fence", sides)].into(), ..Traits::default() }
}
