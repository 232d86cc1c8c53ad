//! TOML as entries that know their place.

use std::borrow::Cow;
use std::sync::Arc;

use runepath::Cost;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::entry::{Entry, Origin, Source, Value};
use crate::legend::SPACES;
use crate::quote::excerpt;
use crate::{Error, Result};

impl Entry {
    /// Reads a TOML document as one table. Errors about its entries name `file`, if it is given.
    ///
    /// # Errors
    /// If the text is not TOML.
    pub fn parse_toml(text: &str, file: Option<String>) -> Result<Self> {
        let source = Arc::new(Source { text: with_plain_spaces(text).into_owned(), file });
        let text = &source.text;
        let document = DeTable::parse(text).map_err(|error| {
            let offset = text.floor_char_boundary(error.span().map_or(0, |span| span.start));
            let line = text[text[..offset].rfind('\n').map_or(0, |at| at + 1)..].lines().next();
            let line = excerpt(line.unwrap_or_default().trim());
            source.error(offset, format!("{line} is not valid TOML: {}", error.message()))
        })?;
        Ok(Self::new("", table(&source, document.get_ref())?))
    }

    /// A fault at a byte of this entry's text.
    pub(crate) fn error_in_text(&self, offset: usize, message: String) -> Error {
        match &self.origin {
            Some(Origin { source, span, .. }) => {
                let offset = offset_in_literal(&source.text[span.clone()], offset);
                source.error(span.start + offset, message)
            }
            None => Error::at_offset(self.text().unwrap_or_default(), offset, message),
        }
    }
}

impl Value {
    /// Reads what was typed into an editor's property: a value as a map file writes it, such as
    /// `[1, 2]` or `inf`, or else text that needs no quotes.
    pub fn from_property(text: &str) -> Self {
        let text = text.trim();
        let source = Arc::new(Source { text: text.to_owned(), file: None });
        let parsed = DeValue::parse(text).ok().and_then(|value| entry(&source, "", 0, &value).ok());
        parsed.map_or_else(|| text.into(), |entry| entry.without_place().value)
    }
}

/// TOML refuses the odd spaces of text pasted from a web page. One that is a key of its own stays.
fn with_plain_spaces(text: &str) -> Cow<'_, str> {
    let mut source = Cow::Borrowed(text);
    for &space in SPACES.iter().filter(|space| !space.is_ascii() && !text.is_ascii()) {
        if !['"', '\''].iter().any(|quote| text.contains(&format!("{quote}{space}{quote}"))) {
            source = source.replace(space, " ").into();
        }
    }
    source
}

/// The entries of a table, in the order of the file.
fn table(source: &Arc<Source>, table: &DeTable) -> Result<Value> {
    let mut pairs = Vec::from_iter(table);
    pairs.sort_by_key(|(key, _)| key.span().start);
    let entries =
        pairs.into_iter().map(|(k, value)| entry(source, k.get_ref(), k.span().start, value));
    entries.collect::<Result<_>>().map(Value::Table)
}

fn entry(
    source: &Arc<Source>,
    key: &str,
    key_offset: usize,
    written: &Spanned<DeValue>,
) -> Result<Entry> {
    let origin = Some(Origin { source: source.clone(), key_offset, span: written.span() });
    let mut read = Entry { key: key.to_owned(), value: Value::Flag(false), origin };
    let number = |number: Option<Cost>| {
        number.map(Value::Number).ok_or_else(|| read.expected("a number that fits in 64 bits"))
    };
    read.value = match written.get_ref() {
        DeValue::Boolean(flag) => Value::Flag(*flag),
        DeValue::String(text) => text.as_ref().into(),
        DeValue::Integer(n) => {
            number(i64::from_str_radix(n.as_str(), n.radix()).ok().map(Cost::Int))?
        }
        // Only the word is infinite, not a number that is too large for a float.
        DeValue::Float(n) => number(
            (n.as_str().parse().ok())
                .filter(|value: &f64| !value.is_infinite() || n.as_str().ends_with("inf"))
                .map(Cost::Float),
        )?,
        DeValue::Datetime(_) => return Err(read.expected("a number or text, not a date")),
        DeValue::Array(items) => {
            let items = items.iter().map(|item| entry(source, "", key_offset, item));
            Value::List(items.collect::<Result<_>>()?)
        }
        DeValue::Table(entries) => table(source, entries)?,
    };
    Ok(read)
}

/// Where the byte at `offset` of a string's value stands in its `literal`, quotes and all.
fn offset_in_literal(literal: &str, offset: usize) -> usize {
    let has_escapes = literal.starts_with('"');
    let mut rest = match literal.strip_prefix("\"\"\"").or(literal.strip_prefix("'''")) {
        Some(body) => body.strip_prefix('\n').or(body.strip_prefix("\r\n")).unwrap_or(body),
        None => literal.get(1..).unwrap_or_default(),
    };
    let mut decoded = 0;
    while let Some(first) = rest.chars().next() {
        let (written, meant) = match rest.strip_prefix('\\').filter(|_| has_escapes) {
            Some(escape) => escape_lengths(escape),
            None => (first.len_utf8(), first.len_utf8()),
        };
        decoded += meant;
        if decoded > offset {
            break;
        }
        rest = rest.get(written..).unwrap_or_default();
    }
    literal.len() - rest.len()
}

/// How many bytes an escape takes in the file and in the value, from what follows its backslash.
fn escape_lengths(escape: &str) -> (usize, usize) {
    let digits = match escape.as_bytes().first() {
        Some(b'x') => 2,
        Some(b'u') => 4,
        Some(b'U') => 8,
        Some(byte) if byte.is_ascii_whitespace() => {
            return (1 + escape.len() - escape.trim_ascii_start().len(), 0);
        }
        _ => return (2, 1),
    };
    let code = escape.get(1..=digits).and_then(|hex| u32::from_str_radix(hex, 16).ok());
    (2 + digits, code.and_then(char::from_u32).map_or(1, char::len_utf8))
}
