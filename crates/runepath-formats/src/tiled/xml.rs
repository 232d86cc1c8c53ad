//! The XML syntax: `.tmx` maps, `.tsx` tilesets and `.tx` templates.

use std::borrow::Cow;

use roxmltree::{Document, Node, ParsingOptions, StringStorage};

use super::element::{Element, MAX_GROUP_DEPTH};
use crate::quote::excerpt;
use crate::{Error, Result};

/// Room for objects and their properties in the deepest group.
const MAX_DEPTH: usize = 2 * MAX_GROUP_DEPTH;

pub fn parse<'a>(text: &'a str, tag: &str) -> Result<Element<'a>> {
    // Early versions of Tiled wrote a DOCTYPE, but none declares entities, which can expand vastly.
    let options = ParsingOptions { allow_dtd: !text.contains("<!ENTITY"), ..Default::default() };
    let tree = Document::parse_with_options(text, options)
        .map_err(|error| Error::new(format!("not valid XML: {error}")))?;
    let root = element(tree.root_element(), 0)?;
    if root.tag != tag {
        return Err(root.error(format!("found {}, expected Tiled's `{tag}`", excerpt(&root.tag))));
    }
    Ok(root)
}

fn element<'a>(node: Node<'_, 'a>, depth: usize) -> Result<Element<'a>> {
    let mut own = Element {
        tag: node.tag_name().name().to_owned(),
        attributes: node.attributes().map(|a| (a.name().into(), a.value().into())).collect(),
        text: match node.text_storage() {
            Some(StringStorage::Borrowed(text)) => Cow::Borrowed(*text),
            other => other.map(|text| text.as_str().to_owned()).unwrap_or_default().into(),
        },
        place: Some((node.document().input_text(), node.range().start)),
        ..Element::default()
    };
    if depth > MAX_DEPTH {
        return Err(own.error(format!("elements are nested more than {MAX_DEPTH} deep")));
    }
    let lists_tiles = matches!(own.tag.as_str(), "data" | "chunk");
    for child in node.children().filter(Node::is_element) {
        if lists_tiles && child.has_tag_name("tile") {
            own.gids.push(match child.attribute("gid").map_or(Ok(0), str::parse) {
                Ok(gid) => gid,
                Err(_) => element(child, depth + 1)?.required("gid")?,
            });
        } else {
            own.children.push(element(child, depth + 1)?);
        }
    }
    Ok(own)
}
