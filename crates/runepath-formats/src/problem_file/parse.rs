//! The keys of a problem file. Every mistake that can be seen without an input is reported here.

use std::path::Path;
use std::time::Duration;

use runepath::{Cell, MapBuilder};

use super::model::{Block, Cases, ProblemFile};
use super::template::Template;
use super::vars::{self, Term, Var};
use super::{blocks, tiles};
use crate::draft::Draft;
use crate::map_file::MapFile;
use crate::quote::excerpt;
use crate::{Entry, Error, Result, Value, file};

const KEYS: &[&str] = &[
    "name",
    "input",
    "cases",
    "answer",
    "no_route",
    "time_limit",
    "memory_limit",
    "size",
    "fill",
    "start",
    "goal",
    "origin",
    "budget",
    "count_start",
    "vars",
    "count",
    "map",
];

impl ProblemFile {
    /// Reads a problem file.
    ///
    /// # Errors
    /// Its first mistake, with the place.
    pub fn load(path: &Path) -> Result<Self> {
        file::with_text(path, |text| Self::parse(text, Some(file::name(path))))
    }

    /// Reads the text of a problem file. Errors that an input later brings to light name `file`.
    ///
    /// # Errors
    /// As [`load`](Self::load).
    pub fn parse(text: &str, file: Option<String>) -> Result<Self> {
        let document = Entry::parse_toml(text, file.clone())?;
        let keys = document.table()?;
        let get = |key| entry(keys, key);
        let table = |entry: Option<_>| entry.map_or(Ok(&[][..]), Entry::table);
        let input = get("input").ok_or_else(|| {
            Error::new("this is not a problem file: it has no `input` above its first [table]")
        })?;
        if let Some(stray) = keys.iter().find(|entry| !KEYS.contains(&entry.key.as_str())) {
            return Err(stray.unknown_key(KEYS));
        }

        let lines =
            input.items().ok_or_else(|| input.expected(r#"a list, as ["n m", "grid n m"]"#))?;
        let vars = vars::read(table(get("vars"))?, &blocks::names_on_lines(&lines))?;
        let (blocks, size) = blocks::read(input, &lines, get("size"), &vars)?;
        let samples = [false, true].map(|greatest| vars::at_ends(&vars, greatest));

        let map = table(get("map"))?;
        if let Some(grid) = entry(map, "grid") {
            return Err(grid.error_at_key("[map] cannot have a `grid`: each input is one"));
        }
        let rules = map.iter().filter(|entry| entry.key != "tiles").cloned().collect();
        let rules = Template::new(
            Entry::new("map", Value::Table(rules)),
            &vars,
            &[],
            &samples,
            MapFile::read,
        )?;

        let fill = get("fill").map_or(Ok(tiles::PLAIN.to_owned()), fill_name)?;
        let fill = (!blocks.iter().any(Block::is_whole_board)).then_some(fill.as_str());
        let tiles = tiles::read(table(entry(map, "tiles"))?, &blocks, &vars, fill)
            .map_err(|error| at_default_tile(error, input))?;
        let tile = |name: &str, needed_by: &Entry| {
            tiles::find(&tiles, name)
                .ok_or_else(|| needed_by.error_at_value(tiles::unknown(name, &tiles)))
        };
        let mut listed = None;
        for (block, line) in blocks.iter().zip(&lines) {
            match block {
                Block::Cells(list) if list.value.is_none() => listed = Some(tile("listed", line)?),
                Block::Grid if tiles.iter().all(|tile| tile.character().is_none()) => {
                    return Err(line.error_at_value("a grid needs its characters in [map.tiles]"));
                }
                _ => {}
            }
        }

        let origin = get("origin").map_or(Ok(1), vars::integer)?;
        let place = |entry| end(entry, &vars, size, origin);
        let ends_on_border = get("goal").is_some_and(|goal| goal.choice(&[("border", ())]).is_ok());
        let is_given = |key| get(key).or(entry(map, key)).is_some();
        let budget =
            |entry: &Entry| Template::new(entry.clone(), &vars, &[], &samples, Entry::number);
        let mut problem = Self {
            name: get("name").map(Entry::name).transpose()?,
            cases: get("cases").map_or(Ok(Cases::One), |entry| cases(entry, &blocks))?,
            fill: fill.map(|name| tile(name, get("fill").unwrap_or(input))).transpose()?,
            other: tiles::find(&tiles, "other"),
            start: get("start").map(place).transpose()?,
            goal: get("goal").filter(|_| !ends_on_border).map(place).transpose()?,
            has_ends: [
                is_given("start") || tiles.iter().any(|tile| tile.is_start),
                is_given("goal") || tiles.iter().any(|tile| tile.is_goal),
            ],
            time_limit: get("time_limit").map_or(Ok(Duration::from_secs(1)), seconds)?,
            memory_limit: get("memory_limit").map_or(Ok(256), mebibytes)?,
            budget: get("budget").map(budget).transpose()?,
            counts_start: get("count_start").map_or(Ok(false), Entry::flag)?,
            answer: get("answer")
                .map_or(Ok("{cost}".into()), |entry| output(entry, &["{cost}", "{case}"]))?,
            no_route: get("no_route")
                .map_or(Ok("-1".into()), |entry| output(entry, &["{case}"]))?,
            is_fractional: false,
            blocks,
            vars,
            size,
            origin,
            tiles,
            listed,
            file,
            ends_on_border,
            rules,
        };
        if let Some(counts) = get("count") {
            tiles::set_counts(&mut problem, counts)?;
        }
        problem.is_fractional =
            !problem.try_rules(&samples[1]).map_err(|error| match get("map") {
                Some(map) if error.place.is_none() => map.error_at_key(error.message),
                _ => error,
            })?;
        Ok(problem)
    }

    /// Builds a map with one of each tile, which shows up rules that contradict each other.
    /// Says whether it is whole.
    fn try_rules(&self, values: &[i64]) -> Result<bool> {
        /// Even, and long enough for a wrap under any usual leap.
        const SIDE: u32 = 64;
        let mut rules = self.rules.fill(values);
        if let Value::Table(entries) = &mut rules.value {
            entries.retain(|entry| !["start", "goal", "link"].contains(&entry.key.as_str()));
        }
        let rules = MapFile::read(&rules)?;
        let moves = rules.keys.rules()?.moves;
        let mut draft = Draft::new(MapBuilder::new(SIDE, SIDE)?);
        for (tile, index) in (0..self.tiles.len()).zip(0..SIDE * SIDE) {
            let definition = self.definition(tile, values, 1)?;
            definition.check_sides(moves)?;
            let tile = definition.resolve(&mut draft.builder)?;
            draft.put(Cell::new(index % SIDE, index / SIDE), tile, &definition)?;
        }
        Ok(MapFile::build(draft, &[&rules])?.map.is_whole())
    }
}

fn entry<'a>(entries: &'a [Entry], key: &str) -> Option<&'a Entry> {
    entries.iter().find(|entry| entry.key == key)
}

/// A tile that the file does not write has no place of its own.
fn at_default_tile(error: Error, input: &Entry) -> Error {
    match error.place {
        Some(_) => error,
        None => input.error_at_value(format!(
            "a number that names no tile is its cell's cost, but {}. Define that tile in [map.tiles]",
            error.message
        )),
    }
}

fn fill_name(entry: &Entry) -> Result<String> {
    match vars::integer(entry).map(|number| number.to_string()).or_else(|_| entry.name())? {
        name if name == "other" => Err(entry.expected("a tile that needs no value")),
        name => Ok(name),
    }
}

fn cases(entry: &Entry, blocks: &[Block]) -> Result<Cases> {
    use Cases::{Count, Eof, One, Zeros};
    match entry.choice(&[("one", One), ("count", Count), ("zeros", Zeros), ("eof", Eof)])? {
        Zeros if !matches!(blocks, [Block::Line(_), ..]) => {
            Err(entry.error_at_value("\"zeros\" needs `input` to begin with a line of integers"))
        }
        cases => Ok(cases),
    }
}

/// The row and column of a start or a goal.
fn end(table: &Entry, vars: &[Var], size: [Term; 2], origin: i64) -> Result<[Term; 2]> {
    let form = || table.expected(r#"{ row = ..., col = ... }, or "border" for a goal"#);
    let entries = table.table().map_err(|_| form())?;
    if let Some(stray) = entries.iter().find(|entry| !["row", "col"].contains(&entry.key.as_str()))
    {
        return Err(stray.unknown_key(&["row", "col"]));
    }
    let read = |key, side: Term| {
        let entry = entry(entries, key).ok_or_else(form)?;
        let term = Term::read(entry, vars)?;
        let (at, last) = (term.extent(vars), origin.saturating_sub(1));
        let is_past_edge = match term.var == side.var {
            true => term.offset > side.offset.saturating_add(last),
            false => *at.start() > side.extent(vars).end().saturating_add(last),
        };
        if is_past_edge || *at.end() < origin {
            return Err(entry.error_at_value(format!(
                "this is outside every board, whose rows and columns count from {origin}"
            )));
        }
        Ok(term)
    };
    Ok([read("row", size[0])?, read("col", size[1])?])
}

fn seconds(entry: &Entry) -> Result<Duration> {
    let seconds =
        Some(entry.number()?.as_f64()).filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| entry.expected("seconds, from 0.001 to 3600"))
}

fn mebibytes(entry: &Entry) -> Result<u64> {
    let mebibytes = entry.count().filter(|count| (1..=1 << 20).contains(count));
    mebibytes.map(u64::from).ok_or_else(|| entry.expected("mebibytes, from 1 to 1048576"))
}

/// The text of an answer, in which only `fields` may stand in braces.
fn output(entry: &Entry, fields: &[&str]) -> Result<String> {
    let text =
        vars::integer(entry).map(|n| n.to_string()).or_else(|_| entry.text().map(Into::into))?;
    let is_name = |name: &str| !name.is_empty() && name.chars().all(char::is_alphanumeric);
    let names = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let mut found = names.filter(|name| is_name(name)).map(|name| format!("{{{name}}}"));
    match found.find(|field| !fields.contains(&field.as_str())) {
        Some(field) => Err(entry.error_at_value(format!(
            "found {}, expected {}",
            excerpt(&field),
            fields.join(" or ")
        ))),
        None => Ok(text),
    }
}
