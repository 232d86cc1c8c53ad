//! The keys that hold across a whole map.

use std::fmt;

use runepath::{Rule, RuleFault, Rules};

use super::values::{apply, spell};
use super::{Entry, Value};
use crate::{Error, Result};

/// The keys that are tables, and the keys inside each.
const TABLES: [(&str, &[&str]); 3] = [
    ("slope", &["up", "down", "max_up", "max_down"]),
    ("run", &["min", "max"]),
    ("bridge", &["cost", "span", "charges"]),
];

/// Keys that a map file has beside its rules.
const OTHER_KEYS: [&str; 6] = ["grid", "start", "goal", "tiles", "changes", "link"];

/// Rules as their user wrote them: only the keys that were given, each checked as it is set.
///
/// ```
/// use runepath_formats::RuleKeys;
///
/// let mut keys = RuleKeys::default();
/// keys.set("moves", 8)?.set("bridge.span", 2)?;
/// assert_eq!(keys.rules()?.bridge.and_then(|bridge| bridge.span), Some(2));
///
/// let error = keys.set("step", -1).unwrap_err();
/// assert_eq!(error.to_string(), "`step`: found `-1`, expected a cost of 0 or more");
/// # Ok::<(), runepath_formats::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct RuleKeys {
    /// Each key of a table stands by itself, as `bridge.cost`, after the empty table.
    entries: Vec<Entry>,
}

impl RuleKeys {
    /// Every key, as a map file names it.
    pub const NAMES: &[&str] = &[
        "step",
        "moves",
        "hex",
        "wrap",
        "diagonal",
        "corners",
        "cell_size",
        "pricing",
        "slope",
        "change",
        "turn",
        "facing",
        "run",
        "bridge",
        "collect",
    ];

    /// The keys that spell these rules: those that differ from their defaults.
    pub fn of(rules: &Rules) -> Self {
        let defaults = spell(&Rules::default());
        let is_default = |entry: &Entry| {
            let mut alike = defaults.iter().filter(|default| default.key == entry.key);
            alike.any(|default| default.value.to_string() == entry.value.to_string())
        };
        Self { entries: spell(rules).into_iter().filter(|entry| !is_default(entry)).collect() }
    }

    /// The keys that were given. Those inside a table are dotted, as `run.max`.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Whether [`set`](Self::set) knows this key.
    pub fn knows(key: &str) -> bool {
        Self::NAMES.contains(&key.split_once('.').map_or(key, |(table, _)| table))
    }

    /// Sets one key. A table is set key by key, and `bridge.cost` names a key inside one.
    ///
    /// # Errors
    /// If there is no such key, or the value does not suit it.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) -> Result<&mut Self> {
        self.insert(&match key.split_once('.') {
            Some((table, key)) => Entry::new(table, Value::table([(key, value)])),
            None => Entry::new(key, value),
        })
    }

    /// As [`set`](Self::set), for an entry that may know its place in a file.
    ///
    /// # Errors
    /// As [`set`](Self::set).
    pub fn insert(&mut self, entry: &Entry) -> Result<&mut Self> {
        if !Self::NAMES.contains(&entry.key.as_str()) {
            return Err(entry.unknown_key(Self::NAMES));
        }
        let Some((table, known)) = TABLES.into_iter().find(|(name, _)| *name == entry.key) else {
            return self.check_and_keep(entry.clone());
        };
        self.keep(Entry { value: Value::Table(Vec::new()), ..entry.clone() });
        for inner in entry.table()? {
            if !known.contains(&inner.key.as_str()) {
                return Err(inner.unknown_inner_key(known));
            }
            self.check_and_keep(Entry { key: format!("{table}.{}", inner.key), ..inner.clone() })?;
        }
        Ok(self)
    }

    /// Lays other keys over these.
    pub fn extend(&mut self, later: &Self) {
        later.entries.iter().for_each(|entry| self.keep(entry.clone()));
    }

    /// The entry of a key, if it was given.
    pub fn get(&self, key: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.key == key)
    }

    /// Whether no key was given.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The rules, with defaults for the keys that were not given.
    ///
    /// # Errors
    /// If two keys contradict each other.
    pub fn rules(&self) -> Result<Rules> {
        let mut rules = Rules::default();
        self.apply(&mut rules).map(|()| rules)
    }

    /// Changes the rules that these keys name.
    ///
    /// # Errors
    /// As [`rules`](Self::rules).
    pub fn apply(&self, rules: &mut Rules) -> Result<()> {
        for (nth, entry) in self.entries.iter().enumerate() {
            if let Some(fault) = self.entries[..nth].iter().find_map(|other| conflict(other, entry))
            {
                return Err(entry.error_at_key(fault));
            }
            if entry.key == "moves" && entry.count() == Some(6) && self.get("hex").is_none() {
                return Err(entry.expected("4 or 8; for 6 `moves`, name a layout with `hex`"));
            }
            apply(entry, rules)?;
        }
        rules.check().map_err(|error| self.locate(error))
    }

    /// Points the engine's complaint about the rules at the key that caused it.
    pub(crate) fn locate(&self, error: runepath::Error) -> Error {
        let entry = match error {
            runepath::Error::BadRules(fault) => self.get(fault.rules().0.key()),
            _ => None,
        };
        entry.map(|entry| entry.error_at_key(&error)).unwrap_or_else(|| error.into())
    }

    /// Drops each of these assumed keys that `given` replaces or contradicts.
    pub(crate) fn yield_to(&mut self, given: &Self) {
        self.entries.retain(|assumed| {
            let clashes =
                |other: &Entry| other.key == assumed.key || conflict(other, assumed).is_some();
            !given.entries.iter().any(clashes)
        });
    }

    fn check_and_keep(&mut self, entry: Entry) -> Result<&mut Self> {
        apply(&entry, &mut Rules::default())?;
        self.keep(entry);
        Ok(self)
    }

    fn keep(&mut self, entry: Entry) {
        self.entries.retain(|earlier| earlier.key != entry.key);
        self.entries.push(entry);
    }
}

/// The keys on one line, as a map file would write them.
impl fmt::Display for RuleKeys {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let keys = self.entries.iter().filter(|entry| !matches!(entry.value, Value::Table(_)));
        let keys: Vec<_> = keys.map(|entry| format!("{} = {}", entry.key, entry.value)).collect();
        f.write_str(&keys.join(", "))
    }
}

impl Entry {
    /// Whether this is a key of a map file's top level.
    pub(crate) fn is_outer_key(&self) -> bool {
        RuleKeys::NAMES.iter().chain(&OTHER_KEYS).any(|key| *key == self.key)
    }

    pub(crate) fn unknown_outer_key(&self) -> Error {
        self.unknown_key(&[&OTHER_KEYS, RuleKeys::NAMES].concat())
    }

    /// TOML puts a key in the last table opened, which is easy to forget when adding one at the end.
    pub(crate) fn unknown_inner_key(&self, known: &[&str]) -> Error {
        match self.origin.is_some() && self.is_outer_key() {
            true => self.error_at_key(format!(
                "unknown key `{}` in this table; move it above the first [table] of the file",
                self.key
            )),
            false => self.unknown_key(known),
        }
    }
}

/// Why two keys cannot both be given, if they cannot. The engine sees only their values, and so
/// passes a key that was set to its default.
fn conflict(a: &Entry, b: &Entry) -> Option<String> {
    let is = |entry: &Entry, rule: Rule| {
        let needs_list = matches!(rule, Rule::MoveList | Rule::TurnList);
        entry.key == rule.key() && (!needs_list || matches!(entry.value, Value::List(_)))
    };
    [(a, b), (b, a)].into_iter().find_map(|(a, b)| {
        if a.key == "hex" && b.key == "moves" && b.count() != Some(6) {
            return Some("`hex` cannot go with `moves` other than 6".to_owned());
        }
        let &(first, second) =
            Rule::CONFLICTS.iter().find(|pair| is(a, pair.0) && is(b, pair.1))?;
        Some(RuleFault::Conflict(first, second).to_string())
    })
}
