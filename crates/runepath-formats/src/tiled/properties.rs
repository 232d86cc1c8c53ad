//! Custom properties, and the classes that give them defaults.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::element::Element;
use crate::marks::folded;
use crate::{Error, Result};

/// Classes that hold classes can expand vastly, or for ever.
const MOST_MEMBERS: usize = 1 << 12;
const MAX_CLASS_DEPTH: usize = 16;

/// The classes of a project, by name.
pub type Classes = BTreeMap<String, Element<'static>>;

/// A name and a value as they were written, by folded name. Old versions of Tiled saved every value
/// as text, and so do we.
type Table = BTreeMap<String, (String, String)>;

/// The properties of something, followed by those that it inherits. The first with a name decides.
#[derive(Clone, Default)]
pub struct Properties(Vec<Rc<Table>>);

impl Properties {
    /// Reads what `owner` has itself. A member of a class is found as `physics.solid`, and as `solid`
    /// too where nothing else has that name.
    pub fn read(owner: &Element, classes: &Classes) -> Result<Self> {
        let mut reader = Reader { classes, table: Table::new(), members: 0 };
        reader.read(owner, "", 0)?;
        let mut table = reader.table;
        let members = table.iter().filter_map(|(key, property)| {
            Some((key.rsplit_once('.')?.1.to_owned(), property.clone()))
        });
        for (key, property) in members.collect::<Vec<_>>() {
            table.entry(key).or_insert(property);
        }
        Ok(Self(Vec::from_iter((!table.is_empty()).then(|| table.into()))))
    }

    #[must_use]
    pub fn over(mut self, inherited: &Self) -> Self {
        self.0.extend(inherited.0.iter().cloned());
        self
    }

    /// The value of a folded name. Tiled saves a text or colour that was never filled in as "".
    pub fn get(&self, key: &str) -> Option<&str> {
        let values = self.0.iter().filter_map(|table| table.get(key));
        values.map(|(_, value)| value.trim()).find(|value| !value.is_empty())
    }

    /// Every name and value, with the one that decides last.
    pub fn written(&self) -> impl Iterator<Item = (&str, &str)> {
        let all = self.0.iter().rev().flat_map(|table| table.values());
        all.map(|(name, value)| (name.as_str(), value.as_str()))
    }
}

pub fn is_true(value: &str) -> bool {
    ["true", "1", "yes"].iter().any(|word| word.eq_ignore_ascii_case(value.trim()))
}

struct Reader<'a> {
    classes: &'a Classes,
    table: Table,
    members: usize,
}

impl Reader<'_> {
    fn read(&mut self, owner: &Element, prefix: &str, depth: usize) -> Result<()> {
        for property in owner.all("properties").flat_map(|list| list.all("property")) {
            self.members += usize::from(depth > 0);
            if self.members > MOST_MEMBERS || depth > MAX_CLASS_DEPTH {
                return Err(Error::new("a property's class holds itself, or too many members"));
            }
            let name = format!("{prefix}{}", property.get("name").unwrap_or_default());
            if property.get("type") != Some("class") && property.child("properties").is_none() {
                self.table.entry(folded(&name)).or_insert((name, value(property)));
                continue;
            }
            let class = property.get("propertytype").or(property.get("propertyType"));
            self.read(property, &format!("{name}."), depth + 1)?;
            if let Some(defaults) = class.and_then(|class| self.classes.get(class)) {
                self.read(defaults, &format!("{name}."), depth + 1)?;
            }
        }
        Ok(())
    }
}

fn value(property: &Element) -> String {
    let items: Vec<_> = property.all("item").map(value).collect();
    match items.is_empty() {
        true => property.get("value").unwrap_or(&property.text).to_owned(),
        false => format!("[{}]", items.join(", ")),
    }
}
