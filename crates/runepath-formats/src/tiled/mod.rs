//! Maps made with the Tiled editor.
//!
//! Both syntaxes become one tree of [`element`]s, which is read into a [`Document`] together with
//! the files that it names. Its tiles and objects are then laid on the [`Grid`] twice: once for the
//! [`walls`], and once for the [`traits`] that their properties give to cells.

mod cover;
mod document;
mod element;
mod grid;
mod json;
mod layout;
mod library;
mod object;
mod project;
mod properties;
mod shape;
mod syntax;
mod tileset;
mod traits;
mod unpack;
mod walls;
mod xml;

use std::path::Path;

use runepath::MapBuilder;

use self::document::Document;
use self::grid::Grid;
use self::library::Library;
use self::traits::Canvas;
use crate::draft::Draft;
use crate::quote::listing;
use crate::{Error, Options, Result, RuleKeys, Value, marks};

/// Reads a map whose tilesets, templates and project are found from `folder`.
pub fn read(text: &str, folder: Option<&Path>, options: &Options) -> Result<Draft> {
    let library = Library::new(folder);
    let document = Document::read(syntax::parse(text, "map")?, &library)?;
    let grid = Grid::new(&document)?;

    let found = walls::find(&grid, marks::wall_names(options).as_deref())?;
    let has_fences = found.fences.iter().any(|sides| sides.iter().all(Option::is_some));
    let (walls, phrase) = marks::walls(&grid, options, found.marked, has_fences)?;
    let mut canvas = Canvas::lay(&grid)?;
    let properties = canvas.keys_used();
    let closed = canvas.close(found.fences, &walls)?;
    let mut draft = canvas.paint(MapBuilder::new(grid.width, grid.height)?, walls)?;
    draft.lower_case_colors = true;

    let said = &mut draft.assumptions;
    said.push(phrase);
    said.extend((closed > 0).then(|| format!("sides closed by thin shapes: {closed}")));
    said.extend((found.idle > 0).then(|| format!("objects that block nothing: {}", found.idle)));
    said.extend((!properties.is_empty()).then(|| format!("properties: {}", listing(properties))));
    if document.size.is_none() {
        said.push(format!("cell 0,0 is Tiled's {},{}", grid.origin[0], grid.origin[1]));
    }
    said.extend(library.missing());

    if let Some(hex) = grid.hex() {
        // The sides of a staggered map's cells would mean something else on any other lattice.
        if document.layout.absent_sides().is_empty() {
            draft.assumed.set("hex", hex)?;
        } else {
            draft.given.set("hex", hex)?;
            draft.why_given = Some("A staggered map is a `hex` map with two sides closed.");
            draft.assumptions.push("staggered, so the moves are ne, se, sw and nw".into());
        }
    }
    for (name, value) in document.properties.written() {
        let key = marks::folded(name);
        if RuleKeys::knows(&key) && !value.trim().is_empty() {
            let set = draft.given.set(&key, Value::from_property(value));
            set.map_err(|error| Error::new(format!("the map's property {error}")))?;
        }
    }
    Ok(draft)
}
