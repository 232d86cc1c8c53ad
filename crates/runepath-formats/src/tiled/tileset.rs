//! Tiles: their properties, their collision shapes, and where their pictures are drawn.

use std::collections::BTreeMap;
use std::rc::Rc;

use kurbo::{Affine, Vec2};

use super::element::Element;
use super::layout;
use super::project::Project;
use super::properties::Properties;
use super::shape::{Outline, Shape};
use crate::Result;

/// The top four bits of a tile number. On hexes the last two turn it, by 60 and 120 degrees.
const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;
const TURN_HEX: u32 = 1 << 28;
pub const GID_BITS: u32 = TURN_HEX - 1;

#[derive(Default)]
pub struct Tileset {
    pub name: String,
    pub class: String,
    /// What a tile without an entry of its own is like.
    pub plain: Tile,
    pub tiles: BTreeMap<u32, Tile>,
    /// Moves every picture, in pixels.
    offset: Vec2,
    /// Where a tile object is held, as fractions of its picture.
    pub alignment: Option<Vec2>,
    /// Whether pictures are scaled to the map's cells, and if so whether both ways alike.
    fits_grid: bool,
    keeps_aspect: bool,
}

#[derive(Clone, Default)]
pub struct Tile {
    pub class: String,
    /// With those of its class and its tileset.
    pub properties: Properties,
    /// Of its picture. Zero where the file does not say.
    size: Vec2,
    /// From the collision editor, in the pixels of its picture.
    pub shapes: Rc<[(Outline, Properties)]>,
}

impl Tileset {
    pub fn read(
        tileset: &Element,
        project: &Project,
        read_shape: impl Fn(&Element) -> Result<(Shape, Properties)>,
    ) -> Result<Self> {
        let size = tileset.pair("tilewidth", "tileheight")?.into();
        let plain = Tile { properties: project.properties(tileset)?, size, ..Tile::default() };
        let grid =
            tileset.child("grid").filter(|grid| grid.get("orientation") == Some("isometric"));
        let diamond = grid.map(|grid| grid.pair("width", "height")).transpose()?.map(Vec2::from);

        // Old JSON has up to two entries for a tile: one for its properties, one for the rest.
        let mut entries = BTreeMap::<u32, Vec<_>>::new();
        for tile in tileset.all("tile") {
            entries.entry(tile.required("id")?).or_default().push(tile);
        }
        let mut tiles = BTreeMap::new();
        for (id, entries) in entries {
            let (mut tile, mut shapes) = (Tile { size, ..Tile::default() }, Vec::new());
            for entry in entries {
                tile.class = entry.class().map_or(tile.class, str::to_owned);
                tile.properties = tile.properties.over(&project.own(entry)?);
                tile.size = picture_size(entry)?.unwrap_or(tile.size);
                let projection = diamond.map_or(Affine::IDENTITY, |cell| {
                    layout::isometric(cell)
                        .then_translate((cell.x / 2.0, tile.size.y - cell.y).into())
                });
                for object in entry.all("objectgroup").flat_map(|group| group.all("object")) {
                    let (shape, properties) = read_shape(object)?;
                    shapes.extend(
                        (!shape.is_marker()).then(|| (shape.outline(projection), properties)),
                    );
                }
            }
            let inherited = project.defaults(&tile.class)?.over(&plain.properties);
            let properties = tile.properties.over(&inherited);
            tiles.insert(id, Tile { properties, shapes: shapes.into(), ..tile });
        }
        let offset = tileset.child("tileoffset").map(|offset| offset.pair("x", "y")).transpose()?;
        Ok(Self {
            name: tileset.get("name").unwrap_or_default().to_owned(),
            class: tileset.get("class").unwrap_or_default().to_owned(),
            plain,
            tiles,
            offset: offset.unwrap_or_default().into(),
            alignment: tileset.get("objectalignment").and_then(alignment),
            fits_grid: tileset.get("tilerendersize") == Some("grid"),
            keeps_aspect: tileset.get("fillmode") == Some("preserve-aspect-fit"),
        })
    }
}

/// In a collection of images, each tile has a picture of its own, or a part of one.
fn picture_size(tile: &Element) -> Result<Option<Vec2>> {
    let image = tile.child("image").map(|image| image.pair("width", "height")).transpose()?;
    let sizes = [tile.pair("width", "height")?, tile.pair("imagewidth", "imageheight")?];
    Ok(sizes.into_iter().chain(image).map(Vec2::from).find(has_area))
}

fn has_area(size: &Vec2) -> bool {
    size.x > 0.0 && size.y > 0.0
}

fn alignment(name: &str) -> Option<Vec2> {
    let along = |first, last| match name {
        _ if name.contains(first) => 0.0,
        _ if name.contains(last) => 1.0,
        _ => 0.5,
    };
    (name != "unspecified").then(|| Vec2::new(along("left", "right"), along("top", "bottom")))
}

/// The tilesets of a map, by the number that it uses for each one's tile 0.
#[derive(Default)]
pub struct Tilesets(BTreeMap<u32, Rc<Tileset>>);

impl Tilesets {
    pub fn new(sets: BTreeMap<u32, Rc<Tileset>>) -> Self {
        Self(sets)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Tileset> {
        self.0.values().map(Rc::as_ref)
    }

    pub fn get(&self, gid: u32) -> PlacedTile {
        let number = gid & GID_BITS;
        let (id, set) = match self.0.range(..=number).next_back() {
            Some((first, set)) => (number - first, set.clone()),
            None => (number, Rc::default()),
        };
        PlacedTile { set, id, flags: gid & !GID_BITS }
    }
}

/// A tile as a layer or an object uses it, flipped or not.
#[derive(Clone)]
pub struct PlacedTile {
    pub set: Rc<Tileset>,
    pub id: u32,
    flags: u32,
}

impl PlacedTile {
    pub fn tile(&self) -> &Tile {
        self.set.tiles.get(&self.id).unwrap_or(&self.set.plain)
    }

    /// The size of its picture, on a map whose cells have this size.
    pub fn size(&self, cell: Vec2) -> Vec2 {
        Some(self.tile().size).filter(has_area).unwrap_or(cell)
    }

    /// The size that a tile layer draws it at.
    pub fn size_in_layer(&self, cell: Vec2) -> Vec2 {
        if self.set.fits_grid { cell } else { self.size(cell) }
    }

    /// How it is flipped and turned around its middle.
    pub fn flip(&self, on_hexes: bool) -> Affine {
        let has = |flag| self.flags & flag != 0;
        let sign = |flag| if has(flag) { -1.0 } else { 1.0 };
        let mirror = Affine::scale_non_uniform(sign(FLIP_X), sign(FLIP_Y));
        if on_hexes {
            let sixths = u8::from(has(FLIP_DIAGONAL)) + 2 * u8::from(has(TURN_HEX));
            mirror.then_rotate((60.0 * f64::from(sixths)).to_radians())
        } else if has(FLIP_DIAGONAL) {
            mirror * Affine::new([0.0, 1.0, 1.0, 0.0, 0.0, 0.0])
        } else {
            mirror
        }
    }

    /// From the pixels of its picture to a box of `size` whose bottom left corner is the origin.
    pub fn drawn(&self, size: Vec2, cell: Vec2, on_hexes: bool) -> Affine {
        let own = self.size(cell);
        let mut scale = Vec2::new(size.x / own.x, size.y / own.y);
        if self.set.keeps_aspect {
            scale = Vec2::splat(scale.x.min(scale.y));
        }
        let lies_down = self.flags & FLIP_DIAGONAL != 0 && !on_hexes;
        let middle =
            if lies_down { Vec2::new(size.y, -size.x) } else { Vec2::new(size.x, -size.y) };
        let offset = Vec2::new(self.set.offset.x * scale.x, self.set.offset.y * scale.y);
        Affine::translate(middle / 2.0 + offset)
            * self.flip(on_hexes)
            * Affine::scale_non_uniform(scale.x, scale.y)
            * Affine::translate(-own / 2.0)
    }
}
