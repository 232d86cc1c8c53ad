//! Maps made with the Tiled editor.
//!
//! Both syntaxes are read into one [`Document`], whose layers are then flattened into a board.

mod document;
mod flatten;
mod json;
mod rectangle;
mod traits;
mod unpack;
mod xml;

use std::path::Path;

use self::document::{Document, Tileset};
use crate::draft::Draft;
use crate::{Error, Result, file, quote};

/// Reads a map whose external tilesets are found from `folder`.
pub fn read(text: &str, folder: Option<&Path>, walls: Option<&str>) -> Result<Draft> {
    let tree;
    let mut document = if is_xml(text) {
        tree = xml::parse(text.trim_start())?;
        xml::map(&tree)?
    } else {
        json::map(text)?
    };
    check_shape(&document)?;
    for tileset in &mut document.tilesets {
        fetch(tileset, folder)?;
    }
    flatten::flatten(document, walls)
}

fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}

fn check_shape(document: &Document) -> Result<()> {
    let fault = match document.orientation.as_deref() {
        Some(other) if !other.eq_ignore_ascii_case("orthogonal") => {
            format!("this map is {}; only orthogonal maps can be read", quote::excerpt(other))
        }
        _ if document.infinite => {
            "this map is infinite; untick Infinite in Tiled's Map Properties and save it".into()
        }
        _ if !document.cell_size.iter().all(|side| side.is_normal() && *side > 0.0) => {
            "`tilewidth` and `tileheight` must be above 0".into()
        }
        _ => return Ok(()),
    };
    Err(Error::new(fault))
}

/// Fills in a tileset that has a file of its own.
fn fetch(tileset: &mut Tileset, folder: Option<&Path>) -> Result<()> {
    let Some(source) = &tileset.source else { return Ok(()) };
    // `:/` names a set that is built into the editor, and has no file.
    if source.starts_with(":/") {
        return Ok(());
    }
    let found = folder.map(|folder| folder.join(source.replace('\\', "/")));
    let Some(path) = found.filter(|path| path.is_file()) else {
        return Err(Error::new(format!(
            "cannot find the tileset `{source}`, which may say what is a wall; \
             put it there, or embed it in the map"
        )));
    };
    tileset.tiles = file::with_text(&path, |text| {
        if is_xml(text) { xml::tileset(text.trim_start()) } else { json::tileset(text) }
    })?;
    Ok(())
}
