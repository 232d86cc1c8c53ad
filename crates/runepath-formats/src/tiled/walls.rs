//! The cells that names mark: of layers, properties, classes, objects and tilesets.

use std::collections::BTreeSet;

use kurbo::Affine;

use super::cover::Cover;
use super::document::Layer;
use super::grid::{Fence, Grid};
use super::layout::Node;
use super::object::Object;
use super::properties::{Properties, is_true};
use super::tileset::PlacedTile;
use crate::Result;
use crate::marks::{Markable, Marked, folded, suggests_walls};
use crate::quote::excerpt;

/// What marks walls unless the user says otherwise, beside [`SHAPES`].
const LAYERS: [&str; 3] = ["collision", "collisions", "obstacles"];
const PROPERTIES: [&str; 4] = ["collides", "collide", "solid", "wall"];

/// Names the shapes that tiles have from the collision editor.
const SHAPES: &str = "shapes";

pub struct Found {
    pub marked: Marked,
    /// Each closed side, as the two cells that share it see it. One may be off the map.
    pub fences: BTreeSet<[Option<Fence>; 2]>,
    /// How many marked objects cover no centre and no side.
    pub idle: usize,
}

/// What these names mark, or else the customary ones.
pub fn find(grid: &Grid, names: Option<&[String]>) -> Result<Found> {
    let found = Found { marked: Marked::new(grid.len())?, fences: BTreeSet::new(), idle: 0 };
    let mut finder = Finder { grid, names: Names::new(names), found };
    grid.begin_pass();
    for layer in &grid.document.layers {
        finder.layer(layer)?;
    }
    Ok(finder.found)
}

/// Folded names, by what they can be the name of.
struct Names {
    layers: Vec<String>,
    /// `name`, which must be true, or `name=value`.
    properties: Vec<String>,
    /// Of classes, objects and tilesets.
    others: Vec<String>,
    shapes: bool,
}

/// The name that matched, and what bore it.
type Reason = (String, String);

impl Names {
    fn new(chosen: Option<&[String]>) -> Self {
        let Some(chosen) = chosen else {
            let (layers, properties) = (LAYERS.map(folded).into(), PROPERTIES.map(folded).into());
            return Self { layers, properties, others: Vec::new(), shapes: true };
        };
        let all: Vec<_> = chosen.iter().map(|name| folded(name)).collect();
        let shapes = all.iter().any(|name| name == SHAPES);
        Self { layers: all.clone(), properties: all.clone(), others: all, shapes }
    }

    /// Each of the wanted properties that is set, and whether it marks.
    fn set<'a>(&'a self, properties: &'a Properties) -> impl Iterator<Item = (&'a String, bool)> {
        self.properties.iter().filter_map(|name| {
            let marks = match name.split_once('=') {
                Some((key, wanted)) => folded(properties.get(key.trim())?) == wanted.trim(),
                None => is_true(properties.get(name)?),
            };
            Some((name, marks))
        })
    }

    /// Whether any of the wanted properties marks. `None` if none is set.
    fn verdict(&self, properties: &Properties) -> Option<bool> {
        self.set(properties).map(|(_, marks)| marks).max()
    }

    /// Every reason to mark something that has these properties and these names.
    fn reasons(
        &self,
        owners: &str,
        properties: &Properties,
        names: &[(&str, &str)],
    ) -> Vec<Reason> {
        let mut reasons = Vec::new();
        for (name, _) in self.set(properties).filter(|(_, marks)| *marks) {
            reasons.push((name.clone(), format!("{owners} with {}", excerpt(name))));
        }
        for (what, name) in names.iter().filter(|(_, name)| self.others.contains(&folded(name))) {
            reasons.push(((*name).to_owned(), format!("{what} {}", excerpt(name))));
        }
        reasons
    }
}

struct Finder<'a> {
    grid: &'a Grid<'a>,
    names: Names,
    found: Found,
}

impl Finder<'_> {
    fn layer(&mut self, layer: &Layer) -> Result<()> {
        let named = layer.names.iter().filter(|name| self.names.layers.contains(&folded(name)));
        let mut by_name: Vec<_> =
            named.map(|name| (name.clone(), format!("the layer {}", excerpt(name)))).collect();
        let classes: Vec<_> =
            layer.classes.iter().map(|class| ("the class", class.as_str())).collect();
        by_name.extend(self.names.reasons("", &Properties::default(), &classes));
        let owner = format!("the layer {}", excerpt(layer.name()));
        let by_property = self.names.reasons(&owner, &layer.properties, &[]);
        let (is_named, has_property) = (!by_name.is_empty(), !by_property.is_empty());
        credit(&mut self.found.marked, by_name.into_iter().chain(by_property));

        self.tiles(layer, is_named || has_property)?;
        for object in &layer.objects {
            let opts_out = self.names.verdict(&object.properties) == Some(false);
            self.object(object, layer, is_named || has_property && !opts_out)?;
        }
        Ok(())
    }

    fn tiles(&mut self, layer: &Layer, all: bool) -> Result<()> {
        let (grid, names, mut reasons) = (self.grid, &self.names, BTreeSet::new());
        let plan = |tile: PlacedTile| {
            let own = names.reasons("the tiles", &tile.tile().properties, &tile_names(&tile));
            let placement = grid.tile_placement(&tile, layer);
            let mut covers = shapes(grid, names, &tile, placement, true)?;
            reasons.extend((!covers.is_empty()).then(shapes_reason));
            if all || !own.is_empty() {
                covers.push(grid.tile_footprint(&tile, layer)?);
            }
            reasons.extend(own);
            Ok((!covers.is_empty()).then_some(covers))
        };
        let found = &mut self.found;
        grid.each_tile(layer, plan, |covers, node| found.lay(grid, covers, node))?;
        credit(&mut found.marked, reasons);
        Ok(())
    }

    fn object(&mut self, object: &Object, layer: &Layer, by_layer: bool) -> Result<()> {
        let mut names = vec![("the objects named", &*object.name), ("the class", &object.class)];
        names.extend(object.tile.iter().flat_map(tile_names));
        let mut reasons = self.names.reasons("the objects", &object.properties, &names);
        let mut covers = Vec::new();
        if by_layer || !reasons.is_empty() {
            if let Some(template) = &object.lost_template {
                let fault = format!("cannot find the template `{template}`, which shapes a wall");
                return Err(layer.error(fault));
            }
            let (cover, middle) = self.grid.object_footprint(object, layer)?;
            // A point that is itself marked can only mean its cell. One that merely lies among
            // walls is more likely a label, or where someone starts.
            let is_point = object.tile.is_none() && object.shape.is_marker();
            let cover = if is_point && !reasons.is_empty() { Cover::node(middle) } else { cover };
            self.found.idle += usize::from(cover.is_empty());
            covers.push(cover);
        }
        let opts_out = self.names.verdict(&object.properties) == Some(false);
        if let Some(tile) = object.tile.as_ref().filter(|_| !opts_out) {
            let placement = self.grid.object_placement(object, tile, layer);
            let shapes = shapes(self.grid, &self.names, tile, placement, false)?;
            reasons.extend((!shapes.is_empty()).then(shapes_reason));
            covers.extend(shapes);
        }
        credit(&mut self.found.marked, reasons);
        self.found.lay(self.grid, &covers, [0, 0])
    }
}

impl Found {
    #[inline]
    fn lay(&mut self, grid: &Grid, covers: &[Cover], shift: Node) -> Result<()> {
        covers.iter().try_for_each(|cover| {
            grid.each_cell(cover, shift, |index| self.marked.cells.set(index, true))?;
            grid.each_fence(cover, shift, |fence| _ = self.fences.insert(fence))
        })
    }
}

fn credit(marked: &mut Marked, reasons: impl IntoIterator<Item = Reason>) {
    reasons.into_iter().for_each(|(name, source)| marked.credit(&name, source));
}

fn shapes_reason() -> Reason {
    (SHAPES.to_owned(), "the collision shapes of tiles".to_owned())
}

fn tile_names(tile: &PlacedTile) -> [(&'static str, &str); 3] {
    [
        ("the class", &tile.tile().class),
        ("the class", &tile.set.class),
        ("the tileset", &tile.set.name),
    ]
}

/// What a tile's collision shapes cover. A tile or a shape can opt out with a false property.
fn shapes(
    grid: &Grid,
    names: &Names,
    tile: &PlacedTile,
    placement: Affine,
    repeats: bool,
) -> Result<Vec<Cover>> {
    let tile = tile.tile();
    let by_default = names.shapes && names.verdict(&tile.properties) != Some(false);
    let counts = |own| names.verdict(own).unwrap_or(by_default);
    let shapes = tile.shapes.iter().filter(|(_, properties)| counts(properties));
    shapes.map(|(outline, _)| grid.cover(&outline.moved(placement), repeats)).collect()
}

impl Markable for Grid<'_> {
    fn mark(&self, names: Option<&[String]>) -> Result<Marked> {
        find(self, names).map(|found| found.marked)
    }

    fn names(&self) -> Vec<(String, &'static str)> {
        let (layers, sets) = (&self.document.layers, || self.document.tilesets.iter());
        let tiles = || sets().flat_map(|set| set.tiles.values().chain([&set.plain]));
        let objects = || layers.iter().flat_map(|layer| &layer.objects);

        let owners = (tiles().map(|tile| &tile.properties))
            .chain(layers.iter().map(|layer| &layer.properties))
            .chain(objects().map(|object| &object.properties));
        let written: BTreeSet<_> = owners.flat_map(Properties::written).collect();
        let properties = written.into_iter().filter_map(|(name, value)| match is_true(value) {
            true => Some(name.to_owned()),
            false => suggests_walls(name, value).then(|| format!("{name}={value}")),
        });
        let classes = (tiles().map(|tile| &tile.class))
            .chain(objects().map(|object| &object.class))
            .chain(layers.iter().flat_map(|layer| &layer.classes));

        let mut names = Vec::from_iter(properties.map(|name| (name, "a property")));
        let mut add = |what, more: &mut dyn Iterator<Item = &String>| {
            names.extend(more.map(|name| (name.clone(), what)));
        };
        // The upper layers are the likelier to be in the way.
        add("a layer", &mut layers.iter().rev().flat_map(|layer| &layer.names));
        add("a class", &mut { classes });
        add("objects", &mut objects().map(|object| &object.name));
        add("a tileset", &mut sets().map(|set| &set.name));
        names
    }
}
