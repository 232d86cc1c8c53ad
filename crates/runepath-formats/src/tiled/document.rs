//! What matters to routing in a Tiled map.

use kurbo::Vec2;

use super::element::{Element, MAX_GROUP_DEPTH};
use super::layout::Layout;
use super::library::Library;
use super::object::Object;
use super::properties::Properties;
use super::tileset::Tilesets;
use super::unpack::Data;
use crate::quote::excerpt;
use crate::{Error, Result};

pub struct Document<'a> {
    pub layout: Layout,
    /// `None` for an infinite map.
    pub size: Option<[u32; 2]>,
    pub properties: Properties,
    pub tilesets: Tilesets,
    /// From the bottom up, with no groups.
    pub layers: Vec<Layer<'a>>,
}

/// A layer of tiles or of objects, with all that it takes from the groups around it.
#[derive(Default)]
pub struct Layer<'a> {
    /// Those of its groups, then its own.
    pub names: Vec<String>,
    pub classes: Vec<String>,
    pub properties: Properties,
    /// On the screen.
    pub offset: Vec2,
    pub chunks: Vec<Chunk<'a>>,
    pub objects: Vec<Object>,
}

/// A rectangle of tiles. A layer of a finite map is one.
pub struct Chunk<'a> {
    pub corner: [i32; 2],
    pub size: [u32; 2],
    pub data: Data<'a>,
}

impl<'a> Document<'a> {
    pub fn read(map: Element<'a>, library: &Library) -> Result<Self> {
        let size = match map.get("infinite") {
            Some("1" | "true") => None,
            _ => Some([map.required("width")?, map.required("height")?]),
        };
        let mut document = Self {
            layout: Layout::read(&map)?,
            size,
            properties: library.project.properties(&map)?,
            tilesets: library.tilesets(&map, library.folder)?,
            layers: Vec::new(),
        };
        document.add_layers(map, &Layer::default(), library)?;
        Ok(document)
    }

    fn add_layers(&mut self, group: Element<'a>, outer: &Layer, library: &Library) -> Result<()> {
        if outer.names.len() > MAX_GROUP_DEPTH {
            return Err(group.error(format!("groups are nested more than {MAX_GROUP_DEPTH} deep")));
        }
        let is_layer = |child: &Element| matches!(&*child.tag, "layer" | "objectgroup" | "group");
        for element in group.children.into_iter().filter(is_layer) {
            let and = |outer: &[String], name| {
                [outer, &[element.get(name).unwrap_or_default().to_owned()]].concat()
            };
            let mut layer = Layer {
                names: and(&outer.names, "name"),
                classes: and(&outer.classes, "class"),
                properties: library.project.properties(&element)?.over(&outer.properties),
                offset: outer.offset + Vec2::from(element.pair("offsetx", "offsety")?),
                ..Layer::default()
            };
            match element.tag.as_str() {
                "group" => {
                    self.add_layers(element, &layer, library)?;
                    continue;
                }
                "layer" => layer.chunks = chunks(element, self.size)?,
                _ => {
                    let read =
                        |object| library.object(object, library.folder, Some(&self.tilesets));
                    layer.objects = element.all("object").map(read).collect::<Result<_>>()?;
                }
            }
            self.layers.push(layer);
        }
        Ok(())
    }
}

impl Layer<'_> {
    pub fn name(&self) -> &str {
        self.names.last().map_or("", String::as_str)
    }

    pub fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::new(format!("layer {}: {message}", excerpt(self.name())))
    }
}

fn chunks(mut layer: Element<'_>, map_size: Option<[u32; 2]>) -> Result<Vec<Chunk<'_>>> {
    let Some(position) = layer.children.iter().position(|child| child.tag == "data") else {
        return Err(layer.error("this layer has no data"));
    };
    let mut data = layer.children.swap_remove(position);
    let (mut parts, mut chunks) = (std::mem::take(&mut data.children), Vec::new());
    parts.retain(|part| part.tag == "chunk");
    let has_chunks = !parts.is_empty();
    let compression = data.get("compression").unwrap_or_default().to_owned();
    let encoding = data.get("encoding").map(str::to_owned);
    if !has_chunks && (map_size.is_some() || !data.gids.is_empty() || !data.text.trim().is_empty())
    {
        // Old maps can have layers of their own size and place.
        parts.push(Element { attributes: layer.attributes, ..data });
    }
    for part in parts {
        let side = |name, axis: usize| match (part.whole(name)?, map_size) {
            (None | Some(0), Some(size)) if !has_chunks => Ok(size[axis]),
            _ => part.required(name),
        };
        let size = [side("width", 0)?, side("height", 1)?];
        let corner = [part.whole("x")?.unwrap_or(0), part.whole("y")?.unwrap_or(0)];
        let data = match part.get("encoding").or(encoding.as_deref()) {
            _ if !part.gids.is_empty() => Data::Gids(part.gids),
            None | Some("csv") => Data::Csv(part.text),
            Some("base64") => Data::Base64 { text: part.text, compression: compression.clone() },
            Some(other) => {
                let found = excerpt(other);
                return Err(part.error(format!("unknown encoding {found}; expected csv or base64")));
            }
        };
        chunks.push(Chunk { corner, size, data });
    }
    Ok(chunks)
}
