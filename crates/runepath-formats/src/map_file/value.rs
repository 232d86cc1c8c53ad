//! TOML values that know where they stand, so that every complaint can point at its cause.

use std::fmt::Display;
use std::ops::Range;

use runepath::{Cell, Cost};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::legend::check_cost;
use crate::quote::{excerpt, listing};
use crate::{Error, Result};

/// A key and its value.
#[derive(Clone)]
pub struct Entry<'a> {
    source: &'a str,
    pub key: &'a str,
    pub key_offset: usize,
    value: &'a DeValue<'a>,
    pub span: Range<usize>,
}

/// The entries of a table, in the order of the file.
pub fn entries<'a>(source: &'a str, table: &'a DeTable<'a>) -> Vec<Entry<'a>> {
    let entry = |(key, value): (&'a Spanned<_>, &'a Spanned<_>)| Entry {
        source,
        key: std::borrow::Cow::as_ref(key.get_ref()),
        key_offset: key.span().start,
        value: value.get_ref(),
        span: value.span(),
    };
    let mut entries: Vec<_> = table.iter().map(entry).collect();
    entries.sort_by_key(|entry| entry.key_offset);
    entries
}

impl<'a> Entry<'a> {
    pub fn error_at_key(&self, message: impl Display) -> Error {
        Error::at_offset(self.source, self.key_offset, message)
    }

    pub fn error_at_value(&self, message: impl Display) -> Error {
        Error::at_offset(self.source, self.span.start, message)
    }

    pub fn unknown_key(&self, known: &[&str]) -> Error {
        let (key, known) = (excerpt(self.key), listing(known));
        self.error_at_key(format!("unknown key {key}; expected one of {known}"))
    }

    pub fn expected(&self, what: &str) -> Error {
        let found = excerpt(self.source.get(self.span.clone()).unwrap_or_default());
        self.error_at_value(format!("{}: found {found}, expected {what}", excerpt(self.key)))
    }

    pub fn table(&self) -> Result<Vec<Entry<'a>>> {
        let table = self.value.as_table().ok_or_else(|| self.expected("a table"))?;
        Ok(entries(self.source, table))
    }

    /// The items of an array, each under this entry's key.
    pub fn items(&self) -> Option<Vec<Entry<'a>>> {
        let item =
            |item: &'a Spanned<_>| Entry { value: item.get_ref(), span: item.span(), ..*self };
        Some(self.value.as_array()?.iter().map(item).collect())
    }

    pub fn text(&self) -> Result<&'a str> {
        self.value.as_str().ok_or_else(|| self.expected("text in quotes"))
    }

    pub fn name(&self) -> Result<String> {
        let name = self.value.as_str().filter(|name| !name.is_empty());
        name.map(str::to_owned).ok_or_else(|| self.expected("a name in quotes"))
    }

    pub fn flag(&self) -> Result<bool> {
        self.value.as_bool().ok_or_else(|| self.expected("`true` or `false`"))
    }

    fn number(&self) -> Result<Cost> {
        let number = match self.value {
            DeValue::Integer(n) => i64::from_str_radix(n.as_str(), n.radix()).ok().map(Cost::Int),
            // Only the word is infinite, not a number that is too large for a float.
            DeValue::Float(n) => (n.as_str().parse().ok())
                .filter(|value: &f64| !value.is_infinite() || n.as_str().ends_with("inf"))
                .map(Cost::Float),
            _ => return Err(self.expected("a number")),
        };
        number.ok_or_else(|| self.expected("a number that fits in 64 bits"))
    }

    pub fn cost(&self) -> Result<Cost> {
        check_cost(self.number()?).map_err(|what| self.expected(what))
    }

    pub fn cost_or_inf(&self) -> Result<Cost> {
        if self.number()? == Cost::INFINITY { Ok(Cost::INFINITY) } else { self.cost() }
    }

    /// A whole number, 0 or more. Those past `u32` are all alike on a map, and saturate.
    pub fn count(&self) -> Option<u32> {
        let number = self.number().ok()?.as_f64();
        (number >= 0.0 && number.fract() == 0.0).then_some(number as u32)
    }

    /// A count, or `None` for `inf`.
    pub fn limit(&self) -> Result<Option<u32>> {
        match self.count() {
            Some(count) => Ok(Some(count)),
            _ if self.number().is_ok_and(|number| number == Cost::INFINITY) => Ok(None),
            _ => Err(self.expected("a whole number, 0 or more, or `inf`")),
        }
    }

    pub fn cell(&self) -> Result<Cell> {
        if let Some([x, y]) = self.items().as_deref()
            && let Some(cell) = x.count().zip(y.count())
        {
            return Ok(cell.into());
        }
        Err(self.expected("a cell as [x, y], counted from 0"))
    }
}

/// Where the byte at `offset` of a string's value stands in its `literal`, quotes and all.
pub fn offset_in_literal(literal: &str, offset: usize) -> usize {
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
