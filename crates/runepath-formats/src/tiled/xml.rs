//! The XML syntax: `.tmx` maps and `.tsx` tilesets.

use std::fmt::Display;
use std::str::FromStr;

use roxmltree::{Node, ParsingOptions};

use super::document::{
    Content, Data, Document, Layer, MAX_GROUP_DEPTH, Properties, Rectangle, Tileset,
};
use crate::{Error, Result};

pub fn parse(text: &str) -> Result<roxmltree::Document<'_>> {
    // Early versions of Tiled wrote a DOCTYPE, but none declares entities, which can expand vastly.
    let options = ParsingOptions { allow_dtd: !text.contains("<!ENTITY"), ..Default::default() };
    roxmltree::Document::parse_with_options(text, options)
        .map_err(|error| Error::new(format!("not valid XML: {error}")))
}

pub fn map<'a>(xml: &'a roxmltree::Document) -> Result<Document<'a>> {
    let map = root(xml, "map")?;
    let tileset = |node| {
        Ok(Tileset {
            first_gid: required(node, "firstgid")?,
            source: optional(node, "source")?,
            tiles: tiles(node)?,
        })
    };
    Ok(Document {
        orientation: optional(map, "orientation")?,
        infinite: matches!(map.attribute("infinite"), Some("1" | "true")),
        width: required(map, "width")?,
        height: required(map, "height")?,
        cell_size: [required(map, "tilewidth")?, required(map, "tileheight")?],
        tilesets: children(map, "tileset").map(tileset).collect::<Result<_>>()?,
        layers: layers(map, 0)?,
    })
}

pub fn tileset(text: &str) -> Result<Vec<(u32, Properties)>> {
    tiles(root(&parse(text)?, "tileset")?)
}

fn tiles(tileset: Node) -> Result<Vec<(u32, Properties)>> {
    children(tileset, "tile").map(|tile| Ok((required(tile, "id")?, properties(tile)))).collect()
}

fn properties(owner: Node) -> Properties {
    children(owner, "properties")
        .flat_map(|list| children(list, "property"))
        .filter_map(|property| {
            let value = property.attribute("value").or(property.text()).unwrap_or_default();
            Some((property.attribute("name")?.to_owned(), value.to_owned()))
        })
        .collect()
}

fn layers<'a>(parent: Node<'a, '_>, depth: usize) -> Result<Vec<Layer<'a>>> {
    if depth > MAX_GROUP_DEPTH {
        return Err(error(parent, format!("groups are nested more than {MAX_GROUP_DEPTH} deep")));
    }
    let mut found = Vec::new();
    for node in parent.children() {
        let content = match node.tag_name().name() {
            "layer" => Content::Tiles(data(node)?),
            "objectgroup" => {
                Content::Objects(children(node, "object").map(rectangle).collect::<Result<_>>()?)
            }
            "group" => Content::Group(layers(node, depth + 1)?),
            _ => continue,
        };
        found.push(Layer {
            name: or_default(node, "name")?,
            properties: properties(node),
            offset: [or_default(node, "offsetx")?, or_default(node, "offsety")?],
            content,
        });
    }
    Ok(found)
}

fn data<'a>(layer: Node<'a, '_>) -> Result<Data<'a>> {
    let data =
        children(layer, "data").next().ok_or_else(|| error(layer, "this layer has no <data>"))?;
    let text = data.text().unwrap_or_default();
    match data.attribute("encoding") {
        Some("csv") => Ok(Data::Csv(text)),
        Some("base64") => {
            Ok(Data::Base64 { text: text.into(), compression: or_default(data, "compression")? })
        }
        Some(other) => {
            Err(error(data, format!("unknown encoding `{other}`; expected csv or base64")))
        }
        None => {
            let gids = children(data, "tile").map(|tile| or_default(tile, "gid"));
            gids.collect::<Result<_>>().map(Data::Gids)
        }
    }
}

fn rectangle(object: Node) -> Result<Option<Rectangle>> {
    let has_shape =
        object.children().any(|child| child.is_element() && !child.has_tag_name("properties"));
    if has_shape || object.has_attribute("gid") || object.has_attribute("template") {
        return Ok(None);
    }
    Ok(Some(Rectangle {
        x: or_default(object, "x")?,
        y: or_default(object, "y")?,
        width: or_default(object, "width")?,
        height: or_default(object, "height")?,
        rotation: or_default(object, "rotation")?,
    }))
}

fn root<'a, 'i>(xml: &'a roxmltree::Document<'i>, tag: &str) -> Result<Node<'a, 'i>> {
    let root = xml.root_element();
    match root.tag_name().name() {
        found if found == tag => Ok(root),
        found => Err(error(root, format!("found <{found}>, expected Tiled's <{tag}>"))),
    }
}

fn children<'a, 'i>(parent: Node<'a, 'i>, tag: &str) -> impl Iterator<Item = Node<'a, 'i>> {
    parent.children().filter(move |child| child.has_tag_name(tag))
}

fn optional<T: FromStr>(node: Node, name: &str) -> Result<Option<T>> {
    let invalid = |text| error(node, format!("`{text}` is not a valid `{name}`"));
    node.attribute(name).map(|text| text.parse().map_err(|_| invalid(text))).transpose()
}

fn or_default<T: FromStr + Default>(node: Node, name: &str) -> Result<T> {
    optional(node, name).map(Option::unwrap_or_default)
}

fn required<T: FromStr>(node: Node, name: &str) -> Result<T> {
    optional(node, name)?
        .ok_or_else(|| error(node, format!("<{}> has no `{name}`", node.tag_name().name())))
}

fn error(node: Node, message: impl Display) -> Error {
    Error::at_offset(node.document().input_text(), node.range().start, message)
}
