//! `--walls` and `--floor` in the maps of editors, where cells are marked by names.

use std::collections::BTreeSet;

use runepath::Mask;

use crate::quote::{cells, excerpt};
use crate::{Error, Options, Result};

/// Parts of names that suggest each option, the likeliest first.
const WALL_WORDS: &[&str] = &[
    "coll", "wall", "block", "obst", "solid", "impass", "unwalk", "nowalk", "barrier", "bound",
    "fence", "cliff", "building", "rock", "tree", "water", "lava",
];
const FLOOR_WORDS: &[&str] = &["walk", "passable", "nav", "floor", "path", "road", "ground"];

/// Each suggestion costs one more reading of the map.
const MOST_TRIED: usize = 16;
const MOST_SHOWN: usize = 8;

/// A name as it is compared.
pub fn folded(name: &str) -> String {
    name.trim().to_lowercase()
}

/// The cells that some names mark.
pub struct Marked {
    pub cells: Mask,
    /// What bore the names, as ``the layer `Rocks` ``.
    pub sources: BTreeSet<String>,
    /// Which of the names anything bore, folded.
    pub found: BTreeSet<String>,
}

impl Marked {
    pub fn new(len: usize) -> Result<Self> {
        Ok(Self { cells: Mask::new(len)?, sources: BTreeSet::new(), found: BTreeSet::new() })
    }

    pub fn credit(&mut self, name: &str, source: String) {
        self.found.insert(folded(name));
        self.sources.insert(source);
    }

    /// Fails on a name that nothing bore, which is most likely mistyped.
    fn check(&self, names: &[String]) -> Result<(), String> {
        let lost = names.iter().find(|name| !self.found.contains(&folded(name)));
        lost.map_or(Ok(()), |name| Err(format!("nothing in this map is named {}", excerpt(name))))
    }
}

/// A map in which names mark cells.
pub trait Markable {
    /// The cells that these names mark, or else those that the editor's customary names do.
    fn mark(&self, names: Option<&[String]>) -> Result<Marked>;

    /// The names that could mark cells, each with what it is, as `a layer`.
    fn names(&self) -> Vec<(String, &'static str)>;
}

/// The names given to `--walls`. `None` where the customary ones apply.
pub fn wall_names(options: &Options) -> Option<Vec<String>> {
    let names = options.walls.iter().filter(|name| folded(name) != "none");
    (!options.walls.is_empty()).then(|| names.cloned().collect())
}

/// Joins what [`wall_names`] marked with what `--floor` leaves out, and says what was taken.
///
/// A map without walls is most likely misread. It is refused unless the user asked for that, or it
/// `has_fences` instead.
pub fn walls(
    map: &impl Markable,
    options: &Options,
    marked: Marked,
    has_fences: bool,
) -> Result<(Mask, String)> {
    marked.check(&wall_names(options).unwrap_or_default()).map_err(|fault| refusal(map, &fault))?;
    let (mut walls, mut sources) = (marked.cells, Vec::from_iter(marked.sources));
    if !options.floor.is_empty() {
        let mut floor = map.mark(Some(&options.floor))?;
        floor.check(&options.floor).map_err(|fault| refusal(map, &fault))?;
        floor.cells.invert();
        walls.union(&floor.cells);
        sources.push(format!("all but {}", Vec::from_iter(floor.sources).join(" and ")));
    }
    let phrase = match walls.count() {
        0 if options.walls.is_empty() && options.floor.is_empty() && !has_fences => {
            return Err(refusal(map, "nothing in this map is marked as a wall"));
        }
        0 if sources.is_empty() => "walls: none".to_owned(),
        count => format!("walls: {}, from {}", cells(count), sources.join(", ")),
    };
    Ok((walls, phrase))
}

/// Ends with the likeliest options, ready to paste.
fn refusal(map: &impl Markable, fault: &str) -> Error {
    let mut names = map.names();
    let mut seen = BTreeSet::from([String::new(), "none".to_owned()]);
    names.retain(|(name, _)| !name.contains(char::is_control) && seen.insert(folded(name)));
    names.sort_by_cached_key(|(name, _)| likeliest(name).0);

    let counted = names.iter().take(MOST_TRIED).filter_map(|(name, what)| {
        let marked = map.mark(Some(std::slice::from_ref(name))).ok()?.cells;
        let (count, all, option) = (marked.count(), marked.len(), likeliest(name).1);
        let role = if option == "--walls" { "walls" } else { "ground" };
        let effect = format!("{what}: {count} of the {all} cells as {role}");
        (0 < count && count < all).then(|| (pasteable(option, name), effect))
    });
    let mut lines: Vec<_> = counted.take(MOST_SHOWN).collect();
    lines.push(("--walls none".to_owned(), "no walls".to_owned()));
    let width = lines.iter().map(|(option, _)| option.chars().count().min(40)).max().unwrap_or(0);
    let lines = lines.iter().map(|(option, effect)| format!("\n  {option:width$}  # {effect}"));
    Error::new(format!("{fault}\nGive one or more of these:{}", lines.collect::<String>()))
}

/// How likely a name is to be the one, the lower the likelier, and the option that suits it.
fn likeliest(name: &str) -> (usize, &'static str) {
    let name = folded(name).replace(['_', '-', ' '], "").replace("background", "");
    let position = |words: &[&str]| words.iter().position(|word| name.contains(word));
    match (position(WALL_WORDS), position(FLOOR_WORDS)) {
        (Some(rank), _) => (2 * rank, "--walls"),
        (None, Some(rank)) if name.ends_with("=false") => (2 * rank, "--walls"),
        (None, Some(rank)) => (2 * rank + WALL_WORDS.len(), "--floor"),
        (None, None) => (usize::MAX, "--walls"),
    }
}

/// Whether a name suggests walls, once a property has this value.
pub fn suggests_walls(property: &str, value: &str) -> bool {
    let has = |words: &[&str], text: &str| words.iter().any(|word| folded(text).contains(word));
    match folded(value) == "false" {
        true => has(FLOOR_WORDS, property) && !has(WALL_WORDS, property),
        false => has(WALL_WORDS, value),
    }
}

/// An option that a shell passes on as it stands here.
fn pasteable(option: &str, name: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "_-.=/".contains(c);
    let space = if name.starts_with('-') { '=' } else { ' ' };
    match name {
        _ if name.chars().all(is_plain) && !name.starts_with('=') => {
            format!("{option}{space}{name}")
        }
        // Windows has no other quotes.
        _ if !name.contains(['"', '$', '`', '\\', '!']) => format!("{option}{space}\"{name}\""),
        _ => format!("{option}{space}'{}'", name.replace('\'', r"'\''")),
    }
}
