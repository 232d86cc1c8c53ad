//! The JSON syntax: `.tmj` maps and `.tsj` tilesets, as Tiled wrote them before and after 1.2.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, DeserializeOwned, Deserializer, IgnoredAny, SeqAccess, Visitor};
use serde_json::Value;

use super::document::{
    Content, Data, Document, Layer, MAX_GROUP_DEPTH, Properties, Rectangle, Tileset,
};
use crate::{Error, Result};

pub fn map(text: &str) -> Result<Document<'static>> {
    let map: JsonMap = parse(text, "map")?;
    Ok(Document {
        orientation: map.orientation,
        infinite: map.infinite,
        width: map.width,
        height: map.height,
        cell_size: [map.tilewidth, map.tileheight],
        tilesets: map.tilesets.into_iter().map(JsonTileset::convert).collect(),
        layers: layers(map.layers, 0)?,
    })
}

pub fn tileset(text: &str) -> Result<Vec<(u32, Properties)>> {
    Ok(parse::<JsonTileset>(text, "tileset")?.convert().tiles)
}

fn parse<T: DeserializeOwned>(text: &str, what: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| Error::new(format!("not a Tiled {what}: {error}")))
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct JsonMap {
    orientation: Option<String>,
    #[serde(default)]
    infinite: bool,
    width: u32,
    height: u32,
    tilewidth: f64,
    tileheight: f64,
    #[serde(default)]
    tilesets: Vec<JsonTileset>,
    layers: Vec<JsonLayer>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a tileset")]
struct JsonTileset {
    firstgid: u32,
    source: Option<String>,
    tiles: Option<JsonTiles>,
    /// Where properties stood before Tiled 1.2.
    tileproperties: BTreeMap<u32, JsonProperties>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a list of tiles, each with an `id`")]
enum JsonTiles {
    List(Vec<JsonTile>),
    /// Before Tiled 1.2: terrain and animation, by id.
    Old(#[expect(dead_code, reason = "only its shape matters")] BTreeMap<String, IgnoredAny>),
}

#[derive(Deserialize)]
struct JsonTile {
    id: u32,
    properties: Option<JsonProperties>,
}

impl JsonTileset {
    fn convert(self) -> Tileset {
        let mut tiles = self.tileproperties;
        if let Some(JsonTiles::List(list)) = self.tiles {
            tiles.extend(list.into_iter().filter_map(|tile| Some((tile.id, tile.properties?))));
        }
        let tiles = tiles.into_iter().map(|(id, properties)| (id, properties.convert())).collect();
        Tileset { first_gid: self.firstgid, source: self.source, tiles }
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a list of properties, each with a `name` and a `value`")]
enum JsonProperties {
    List(Vec<JsonProperty>),
    Old(BTreeMap<String, Value>),
}

#[derive(Deserialize)]
struct JsonProperty {
    name: String,
    #[serde(default)]
    value: Value,
}

impl JsonProperties {
    fn convert(self) -> Properties {
        let text = |value| match value {
            Value::String(text) => text,
            other => other.to_string(),
        };
        match self {
            Self::List(list) => list.into_iter().map(|p| (p.name, text(p.value))).collect(),
            Self::Old(table) => table.into_iter().map(|(name, v)| (name, text(v))).collect(),
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a layer")]
struct JsonLayer {
    r#type: String,
    name: String,
    properties: Option<JsonProperties>,
    offsetx: f64,
    offsety: f64,
    #[serde(deserialize_with = "gids_or_base64")]
    data: Option<Data<'static>>,
    compression: Option<String>,
    objects: Vec<JsonObject>,
    layers: Vec<JsonLayer>,
}

fn layers(list: Vec<JsonLayer>, depth: usize) -> Result<Vec<Layer<'static>>> {
    if depth > MAX_GROUP_DEPTH {
        return Err(Error::new(format!("groups are nested more than {MAX_GROUP_DEPTH} deep")));
    }
    let mut found = Vec::new();
    for layer in list {
        let content = match (layer.r#type.as_str(), layer.data) {
            (_, Some(Data::Base64 { text, .. })) => {
                let compression = layer.compression.unwrap_or_default();
                Content::Tiles(Data::Base64 { text, compression })
            }
            (_, Some(gids)) => Content::Tiles(gids),
            ("tilelayer", None) => Content::Tiles(Data::Gids(Vec::new())),
            ("objectgroup", None) => {
                Content::Objects(layer.objects.iter().map(JsonObject::rectangle).collect())
            }
            ("group", None) => Content::Group(layers(layer.layers, depth + 1)?),
            _ => continue,
        };
        found.push(Layer {
            name: layer.name,
            properties: layer.properties.map(JsonProperties::convert).unwrap_or_default(),
            offset: [layer.offsetx, layer.offsety],
            content,
        });
    }
    Ok(found)
}

/// An untagged enum would do, but it buffers every number at eight times its size.
fn gids_or_base64<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Data<'static>>, D::Error> {
    struct Either;

    impl<'de> Visitor<'de> for Either {
        type Value = Data<'static>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a list of tile numbers, or base64")
        }

        fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
            Ok(Data::Base64 { text: text.to_owned().into(), compression: String::new() })
        }

        fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
            Vec::deserialize(de::value::SeqAccessDeserializer::new(list)).map(Data::Gids)
        }
    }

    input.deserialize_any(Either).map(Some)
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
struct JsonObject {
    x: f64,
    y: f64,
    width: f64,
    height: f64,
    rotation: f64,
    point: bool,
    ellipse: bool,
    capsule: bool,
    polygon: Option<IgnoredAny>,
    polyline: Option<IgnoredAny>,
    text: Option<IgnoredAny>,
    gid: Option<IgnoredAny>,
    template: Option<IgnoredAny>,
}

impl JsonObject {
    fn rectangle(&self) -> Option<Rectangle> {
        let Self { x, y, width, height, rotation, .. } = *self;
        let shapes = [self.polygon, self.polyline, self.text, self.gid, self.template];
        let has_shape =
            self.point || self.ellipse || self.capsule || shapes.iter().any(Option::is_some);
        (!has_shape).then_some(Rectangle { x, y, width, height, rotation })
    }
}
