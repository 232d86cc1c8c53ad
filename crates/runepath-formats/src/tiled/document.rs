//! What matters to routing in a Tiled map, whichever of the two syntaxes it was saved in.

use std::borrow::Cow;

/// Groups may be nested this deep. Real maps use two or three levels.
pub const MAX_GROUP_DEPTH: usize = 32;

pub struct Document<'a> {
    pub orientation: Option<String>,
    pub infinite: bool,
    pub width: u32,
    pub height: u32,
    /// Width and height of a cell in pixels, the unit of objects.
    pub cell_size: [f64; 2],
    pub tilesets: Vec<Tileset>,
    /// From the bottom up.
    pub layers: Vec<Layer<'a>>,
}

pub struct Tileset {
    /// The number that layers use for this set's tile 0.
    pub first_gid: u32,
    /// The file that holds the tiles, if they are not embedded.
    pub source: Option<String>,
    pub tiles: Vec<(u32, Properties)>,
}

/// Custom properties as (name, value). Old versions of Tiled saved every value as text, and so do we.
pub type Properties = Vec<(String, String)>;

pub struct Layer<'a> {
    pub name: String,
    pub properties: Properties,
    /// In pixels, from the enclosing group.
    pub offset: [f64; 2],
    pub content: Content<'a>,
}

pub enum Content<'a> {
    Tiles(Data<'a>),
    /// `None` stands for an object of any other shape.
    Objects(Vec<Option<Rectangle>>),
    Group(Vec<Layer<'a>>),
}

/// The tiles of a layer. They stay packed until their turn, so one layer at a time is expanded.
pub enum Data<'a> {
    Gids(Vec<u32>),
    Csv(&'a str),
    Base64 { text: Cow<'a, str>, compression: String },
}

/// In pixels; turned clockwise by `rotation` degrees around its corner (`x`, `y`).
#[derive(Clone, Copy)]
pub struct Rectangle {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    pub rotation: f64,
}
