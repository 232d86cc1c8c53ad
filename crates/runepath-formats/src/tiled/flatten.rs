//! Lays the layers on each other, from the bottom up.
//!
//! Each cell holds a small number, its *kind*, which stands for all that the layers so far have
//! said of it. Laying a tile on a kind gives a kind, and is worked out once for each such pair.

use std::collections::BTreeSet;

use runepath::internal::Buffer;
use runepath::{MapBuilder, Terrain};
use rustc_hash::FxHashMap;

use super::document::{Content, Document, Layer, Properties, Rectangle};
use super::traits::{Traits, WallNames, true_properties};
use super::unpack;
use crate::board::{Board, Kind, next_kind};
use crate::draft::Draft;
use crate::legend::Definition;
use crate::quote::listing;
use crate::{Error, Result};

const GROUND: Kind = 0;
const WALL: Kind = 1;

/// The top four bits of a tile number say how it is flipped.
const GID_BITS: u32 = u32::MAX >> 4;

pub fn flatten(document: Document, chosen: Option<&str>) -> Result<Draft> {
    let builder = MapBuilder::new(document.width, document.height)?;
    let mut tiles = FxHashMap::default();
    for tileset in &document.tilesets {
        for (id, properties) in &tileset.tiles {
            tiles.insert(tileset.first_gid.saturating_add(*id), (*id, properties));
        }
    }
    let mut stack = Stack {
        size: [document.width as usize, document.height as usize],
        cell_size: document.cell_size,
        wall_names: WallNames::new(chosen),
        tiles,
        cells: Buffer::default(),
        kinds: vec![Traits::default(); 2],
        kind_by_key: FxHashMap::default(),
        report: Report::default(),
    };
    for layer in document.layers {
        stack.lay(layer, &Inherited::default())?;
    }
    stack.allocate()?;

    let Stack { cells, kinds, report, .. } = stack;
    let notes = report.conclude(cells.iter().filter(|&&kind| kind == WALL).count(), chosen)?;
    let mut palette: Vec<_> = kinds.into_iter().map(Traits::into_definition).collect();
    palette[usize::from(WALL)] = Definition::of(Terrain::Wall);
    let board = Board { cells, palette };
    Ok(Draft { notes, lower_case_colors: true, ..board.paint(builder)? })
}

/// What a layer takes from the groups around it.
#[derive(Default)]
struct Inherited {
    named_walls: bool,
    solid: bool,
    offset: [f64; 2],
    traits: Traits,
}

struct Stack<'a> {
    size: [usize; 2],
    cell_size: [f64; 2],
    wall_names: WallNames<'a>,
    /// A tile's id in its tileset and its properties, by tile number.
    tiles: FxHashMap<u32, (u32, &'a Properties)>,
    cells: Buffer<Kind>,
    kinds: Vec<Traits>,
    kind_by_key: FxHashMap<String, Kind>,
    report: Report,
}

impl Stack<'_> {
    /// Put off until a layer has shown that the map is as large as its header says.
    fn allocate(&mut self) -> Result<()> {
        if self.cells.is_empty() {
            self.cells = Buffer::zeroed(self.size[0] * self.size[1])?;
        }
        Ok(())
    }

    fn lay(&mut self, layer: Layer, outer: &Inherited) -> Result<()> {
        let Layer { name, properties, offset, content } = layer;
        let fault = |message| Error::new(format!("layer `{name}`: {message}"));
        let holds_tiles = !matches!(content, Content::Objects(_));
        let named = self.wall_names.has_layer(&name);
        let property = self.wall_names.property(&properties).filter(|_| holds_tiles);
        if named {
            self.report.sources.insert(format!("the layer `{name}`"));
        } else if let Some(property) = property {
            self.report.sources.insert(format!("the layer `{name}` (it has `{property}`)"));
        }
        self.report.layers.insert(name.clone());
        let mut traits = Traits::default();
        if holds_tiles {
            self.report.properties.extend(true_properties(&properties).map(str::to_owned));
            traits = Traits::read(&properties).map_err(fault)?.over(&outer.traits);
        }
        let own = Inherited {
            named_walls: outer.named_walls || named,
            solid: outer.solid || property.is_some(),
            offset: [outer.offset[0] + offset[0], outer.offset[1] + offset[1]],
            traits,
        };
        match content {
            Content::Tiles(data) => {
                let gids = unpack::gids(data, self.size[0] * self.size[1]).map_err(fault)?;
                self.allocate()?;
                self.lay_tiles(&gids, &own).map_err(fault)?;
            }
            Content::Objects(objects) if own.named_walls => {
                self.allocate()?;
                self.lay_walls(&objects, own.offset);
            }
            Content::Objects(_) => {}
            Content::Group(layers) => layers.into_iter().try_for_each(|l| self.lay(l, &own))?,
        }
        Ok(())
    }

    fn lay_tiles(&mut self, gids: &[u32], layer: &Inherited) -> Result<(), String> {
        let mut known = FxHashMap::default();
        for (index, gid) in gids.iter().map(|gid| gid & GID_BITS).enumerate() {
            if gid != 0 {
                let below = self.cells[index];
                self.cells[index] = match known.get(&(gid, below)) {
                    Some(&kind) => kind,
                    None => *known.entry((gid, below)).or_insert(self.combine(gid, below, layer)?),
                };
            }
        }
        Ok(())
    }

    fn combine(&mut self, gid: u32, below: Kind, layer: &Inherited) -> Result<Kind, String> {
        let none = Properties::new();
        let (id, properties) = self.tiles.get(&gid).copied().unwrap_or((0, &none));
        self.report.properties.extend(true_properties(properties).map(str::to_owned));
        if let Some(property) = self.wall_names.property(properties) {
            self.report.sources.insert(format!("the tiles with `{property}`"));
            return Ok(WALL);
        }
        if below == WALL || layer.named_walls || layer.solid {
            return Ok(WALL);
        }
        let own = Traits::read(properties).map_err(|fault| format!("tile {id}: {fault}"))?;
        let traits = own.over(&layer.traits).over(&self.kinds[usize::from(below)]);
        if traits.is_empty() {
            return Ok(GROUND);
        }
        let next = next_kind(self.kinds.len())?;
        let kind = *self.kind_by_key.entry(traits.key()).or_insert(next);
        if kind == next {
            self.kinds.push(traits);
        }
        Ok(kind)
    }

    fn lay_walls(&mut self, objects: &[Option<Rectangle>], [dx, dy]: [f64; 2]) {
        self.report.other_shapes += objects.iter().filter(|object| object.is_none()).count();
        for rectangle in objects.iter().flatten() {
            let moved = Rectangle { x: rectangle.x + dx, y: rectangle.y + dy, ..*rectangle };
            for (y, columns) in moved.rows(self.cell_size, self.size) {
                self.cells[y * self.size[0]..][columns].fill(WALL);
            }
        }
    }
}

/// What was taken for walls, and what else could have been.
#[derive(Default)]
struct Report {
    sources: BTreeSet<String>,
    layers: BTreeSet<String>,
    properties: BTreeSet<String>,
    other_shapes: usize,
}

impl Report {
    /// The notes for the user. A map without walls is most likely misread, and is refused unless
    /// they asked for that.
    fn conclude(self, walls: usize, chosen: Option<&str>) -> Result<Vec<String>> {
        let asked_for_none = chosen.is_some_and(|name| name.eq_ignore_ascii_case("none"));
        let found = if chosen.is_some() { !self.sources.is_empty() } else { walls > 0 };
        if !found && !asked_for_none {
            let fault = match chosen {
                Some(name) => format!("no layer is named `{name}`, and no tile has that property"),
                None => "nothing in this map is marked as a wall".to_owned(),
            };
            return Err(Error::new(format!(
                "{fault}\nChoose a layer or a property with `--walls NAME`, or give `--walls none`.\
                 \n  layers: {}\n  properties: {}",
                listing(&self.layers),
                listing(&self.properties),
            )));
        }
        let sources = Vec::from_iter(self.sources).join(", ");
        let mut notes = vec![match walls {
            _ if asked_for_none => "walls: none".to_owned(),
            1 => format!("walls: 1 cell, from {sources}"),
            _ => format!("walls: {walls} cells, from {sources}"),
        }];
        if self.other_shapes > 0 {
            let count = self.other_shapes;
            notes.push(format!("objects left out of the walls, not being rectangles: {count}"));
        }
        Ok(notes)
    }
}
