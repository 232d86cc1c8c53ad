//! Values that know where they stand, so that every complaint can point at its cause.

use std::fmt::{self, Display};
use std::ops::Range;
use std::sync::Arc;

use runepath::{Cell, Cost};
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::quote::{excerpt, listing};
use crate::{Error, Result};

/// What a key can be set to. It displays as a map file would write it.
#[derive(Clone, Debug)]
pub enum Value {
    /// `true` or `false`.
    Flag(bool),
    /// Any number, infinity included.
    Number(Cost),
    /// Text.
    Text(String),
    /// Items in order. Their keys are ignored.
    List(Vec<Entry>),
    /// Keys and their values.
    Table(Vec<Entry>),
}

/// A key and its value.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The key.
    pub key: String,
    /// The value.
    pub value: Value,
    pub(super) origin: Option<Origin>,
}

/// Where an entry was written.
#[derive(Clone, Debug)]
pub(super) struct Origin {
    pub source: Arc<Source>,
    pub key_offset: usize,
    pub span: Range<usize>,
}

#[derive(Debug)]
pub(super) struct Source {
    pub text: String,
    pub file: Option<String>,
}

impl Source {
    pub fn error(&self, offset: usize, message: impl Display) -> Error {
        Error { file: self.file.clone(), ..Error::at_offset(&self.text, offset, message) }
    }
}

impl Entry {
    /// An entry that has no place in a file.
    pub fn new(key: impl Into<String>, value: impl Into<Value>) -> Self {
        Self { key: key.into(), value: value.into(), origin: None }
    }

    /// Takes an entry out of a table.
    pub(crate) fn remove(&mut self, key: &str) -> Option<Self> {
        let Value::Table(entries) = &mut self.value else { return None };
        entries.extract_if(.., |entry| entry.key == key).next()
    }

    pub(super) fn without_place(mut self) -> Self {
        if let Value::List(inner) | Value::Table(inner) = &mut self.value {
            *inner = inner.drain(..).map(Self::without_place).collect();
        }
        Self { origin: None, ..self }
    }

    fn error(&self, offset: impl FnOnce(&Origin) -> usize, message: impl Display) -> Error {
        match &self.origin {
            Some(origin) => origin.source.error(offset(origin), message),
            None => Error::new(message),
        }
    }

    pub(crate) fn error_at_key(&self, message: impl Display) -> Error {
        self.error(|origin| origin.key_offset, message)
    }

    pub(crate) fn error_at_value(&self, message: impl Display) -> Error {
        self.error(|origin| origin.span.start, message)
    }

    pub(crate) fn unknown_key(&self, known: &[&str]) -> Error {
        let (key, known) = (excerpt(&self.key), listing(known));
        self.error_at_key(format!("unknown key {key}; expected one of {known}"))
    }

    pub(crate) fn expected(&self, what: &str) -> Error {
        let found = match &self.origin {
            Some(Origin { source, span, .. }) => {
                excerpt(source.text.get(span.clone()).unwrap_or(""))
            }
            None => excerpt(&self.value.to_string()),
        };
        self.error_at_value(format!("{}: found {found}, expected {what}", excerpt(&self.key)))
    }

    pub(crate) fn table(&self) -> Result<&[Self]> {
        match &self.value {
            Value::Table(entries) => Ok(entries),
            _ => Err(self.expected("a table")),
        }
    }

    /// The items of a list, each under this entry's key.
    pub(crate) fn items(&self) -> Option<Vec<Self>> {
        let Value::List(items) = &self.value else { return None };
        Some(items.iter().map(|item| Self { key: self.key.clone(), ..item.clone() }).collect())
    }

    pub(crate) fn text(&self) -> Result<&str> {
        match &self.value {
            Value::Text(text) => Ok(text),
            _ => Err(self.expected("text in quotes")),
        }
    }

    pub(crate) fn name(&self) -> Result<String> {
        let name = self.text().ok().filter(|name| !name.is_empty());
        name.map(str::to_owned).ok_or_else(|| self.expected("a name in quotes"))
    }

    pub(crate) fn flag(&self) -> Result<bool> {
        match self.value {
            Value::Flag(flag) => Ok(flag),
            _ => Err(self.expected("`true` or `false`")),
        }
    }

    pub(crate) fn number(&self) -> Result<Cost> {
        match self.value {
            Value::Number(number) => Ok(number),
            _ => Err(self.expected("a number")),
        }
    }

    pub(crate) fn cost(&self) -> Result<Cost> {
        check_cost(self.number()?).map_err(|what| self.expected(what))
    }

    pub(crate) fn cost_or_inf(&self) -> Result<Cost> {
        if self.number()? == Cost::INFINITY { Ok(Cost::INFINITY) } else { self.cost() }
    }

    /// A whole number, 0 or more. Those past `u32` are all alike on a map, and saturate.
    pub(crate) fn count(&self) -> Option<u32> {
        let number = self.number().ok()?.as_f64();
        (number >= 0.0 && number.fract() == 0.0).then_some(number as u32)
    }

    /// A count, or `None` for `inf`.
    pub(crate) fn limit(&self) -> Result<Option<u32>> {
        match self.count() {
            Some(count) => Ok(Some(count)),
            _ if self.number().is_ok_and(|number| number == Cost::INFINITY) => Ok(None),
            _ => Err(self.expected("a whole number, 0 or more, or `inf`")),
        }
    }

    pub(crate) fn cell(&self) -> Result<Cell> {
        if let Some([x, y]) = self.items().as_deref()
            && let Some(cell) = x.count().zip(y.count())
        {
            return Ok(cell.into());
        }
        Err(self.expected("a cell as [x, y], counted from 0"))
    }
}

/// Passes a cost that a cell, toll or link may have; else says what was expected.
fn check_cost(cost: Cost) -> Result<Cost, &'static str> {
    match cost.as_f64() {
        f64::INFINITY => Err("a finite cost"),
        0.0.. => Ok(cost),
        _ => Err("a cost of 0 or more"),
    }
}

impl Value {
    /// A list of these items.
    pub fn list(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::List(items.into_iter().map(|item| Entry::new("", item)).collect())
    }

    /// A table of these keys and values.
    pub fn table(pairs: impl IntoIterator<Item = (impl Into<String>, impl Into<Self>)>) -> Self {
        Self::Table(pairs.into_iter().map(|(key, value)| Entry::new(key, value)).collect())
    }
}

macro_rules! value_from {
    ($variant:ident: $($from:ty),*) => {$(
        impl From<$from> for Value {
            fn from(value: $from) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}
value_from!(Flag: bool);
value_from!(Number: Cost, i32, u32, i64, u64, f64);
value_from!(Text: &str, String);

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |entries: &[Entry], show: fn(&Entry) -> String| {
            entries.iter().map(show).collect::<Vec<_>>().join(", ")
        };
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Number(number) => number.fmt(f),
            // TOML has JSON's escapes, and not Rust's.
            Self::Text(text) => serde_json::Value::from(text.as_str()).fmt(f),
            Self::List(items) => write!(f, "[{}]", joined(items, |item| item.value.to_string())),
            Self::Table(entries) => {
                write!(f, "{{ {} }}", joined(entries, |e| format!("{} = {}", e.key, e.value)))
            }
        }
    }
}

/// Takes any format that describes itself. A key whose value is null is left out.
impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue)
    }
}

struct AnyValue;

macro_rules! visit {
    ($($method:ident: $from:ty),*) => {$(
        fn $method<E>(self, value: $from) -> Result<Value, E> {
            Ok(value.into())
        }
    )*};
}

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, text, true, false, a list or a table")
    }

    visit!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let items = std::iter::from_fn(|| access.next_element::<Value>().transpose());
        items.collect::<Result<Vec<_>, _>>().map(Value::list)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut entries = Vec::new();
        while let Some((key, value)) = access.next_entry::<String, Option<Value>>()? {
            entries.extend(value.map(|value| Entry::new(key, value)));
        }
        Ok(Value::Table(entries))
    }
}
