//! Telling Tiled's two syntaxes apart.

use super::element::Element;
use super::{json, xml};
use crate::Result;

/// Reads a file whose root is `tag`: a `map`, a `tileset` or a `template`.
pub fn parse<'a>(text: &'a str, tag: &str) -> Result<Element<'a>> {
    let text = text.trim_start();
    if text.starts_with('<') { xml::parse(text, tag) } else { json::parse(text, tag) }
}
