//! The keys of a map file.

use std::borrow::Cow;

use runepath::{Corners, Cost, Link, Moves, Terrain};
use toml::de::DeTable;

use super::value::{self, Entry};
use super::{Grid, MapFile, Placed, PlacedLink, Setting};
use crate::legend::{Definition, SPACES};
use crate::quote::excerpt;
use crate::{Error, Result};

const KEYS: &[&str] = &[
    "grid", "step", "moves", "diagonal", "corners", "change", "turn", "start", "goal", "tiles",
    "changes", "bridge", "link",
];

pub fn parse(text: &str) -> Result<MapFile<'_>> {
    let source = with_plain_spaces(text);
    let document = DeTable::parse(&source).map_err(|error| {
        let offset = source.floor_char_boundary(error.span().map_or(0, |span| span.start));
        let line = source[source[..offset].rfind('\n').map_or(0, |at| at + 1)..].lines().next();
        let line = excerpt(line.unwrap_or_default().trim());
        Error::at_offset(&source, offset, format!("{line} is not valid TOML: {}", error.message()))
    })?;
    let mut file = MapFile { source: source.clone(), ..MapFile::default() };
    for entry in value::entries(&source, document.get_ref()) {
        match entry.key {
            "grid" => file.grid = Some(Grid { text: entry.text()?.to_owned(), span: entry.span }),
            "step" => file.settings.push(Setting::Step(entry.cost()?)),
            "moves" => file.settings.push(Setting::Moves(moves(&entry)?)),
            "diagonal" => file.settings.push(Setting::Diagonal(entry.cost()?)),
            "corners" => file.settings.push(Setting::Corners(corners(&entry)?)),
            "change" => file.settings.push(Setting::Change(entry.cost_or_inf()?)),
            "turn" => file.settings.push(Setting::Turn(entry.cost()?)),
            "bridge" => file.settings.extend(bridge(&entry)?),
            "start" => file.starts = cells(&entry)?,
            "goal" => file.goals = cells(&entry)?,
            "tiles" => file.tiles = entry.table()?.iter().map(tile).collect::<Result<_>>()?,
            "changes" => file.changes = changes(&entry)?,
            "link" => {
                let links = entry.items().ok_or_else(|| entry.expected("`[[link]]`"))?;
                file.links = links.iter().map(link).collect::<Result<_>>()?;
            }
            _ => return Err(entry.unknown_key(KEYS)),
        }
    }
    Ok(file)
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

/// TOML puts a key in the last table opened, which is easy to forget when adding one at the end.
fn unknown_inner_key(entry: &Entry, known: &[&str]) -> Error {
    match KEYS.contains(&entry.key) {
        true => entry.error_at_key(format!(
            "unknown key `{}` in this table; move it above the first [table] of the file",
            entry.key
        )),
        false => entry.unknown_key(known),
    }
}

fn moves(entry: &Entry) -> Result<Moves> {
    match entry.count() {
        Some(4) => Ok(Moves::Four),
        Some(8) => Ok(Moves::Eight),
        _ => Err(entry.expected("4 or 8")),
    }
}

fn corners(entry: &Entry) -> Result<Corners> {
    Corners::from_name(entry.text().unwrap_or_default())
        .ok_or_else(|| entry.expected(r#""never", "one" or "always""#))
}

fn bridge(table: &Entry) -> Result<Vec<Setting>> {
    let mut settings = vec![Setting::Bridge];
    for entry in table.table()? {
        settings.push(match entry.key {
            "cost" => Setting::BridgeCost(entry.cost()?),
            "span" => Setting::Span(entry.limit()?),
            "charges" => Setting::Charges(entry.limit()?),
            _ => return Err(unknown_inner_key(&entry, &["cost", "span", "charges"])),
        });
    }
    Ok(settings)
}

fn placed(entry: &Entry) -> Result<Placed> {
    Ok(Placed { value: entry.cell()?, offset: entry.span.start })
}

/// One cell, or a list of them.
fn cells(entry: &Entry) -> Result<Vec<Placed>> {
    match entry.items() {
        Some(items) if items.first().is_some_and(|first| first.items().is_some()) => {
            items.iter().map(placed).collect()
        }
        _ => Ok(vec![placed(entry)?]),
    }
}

fn changes(table: &Entry) -> Result<Vec<(String, String, Cost)>> {
    let mut changes = Vec::new();
    for from in table.table()? {
        for to in from.table().map_err(|_| from.expected("two colours, as in `red.blue = 2`"))? {
            if from.key == to.key && to.cost_or_inf()? != Cost::ZERO {
                return Err(to.error_at_key("a step between cells of one colour pays no change"));
            }
            changes.push((from.key.to_owned(), to.key.to_owned(), to.cost_or_inf()?));
        }
    }
    Ok(changes)
}

fn link(table: &Entry) -> Result<PlacedLink> {
    let (mut from, mut to) = (None, None);
    let (mut cost, mut two_way, mut forced) = (Cost::ZERO, false, false);
    for entry in table.table()? {
        match entry.key {
            "from" => from = Some(placed(&entry)?),
            "to" => to = Some(placed(&entry)?),
            "cost" => cost = entry.cost()?,
            "two_way" => two_way = entry.flag()?,
            "forced" => forced = entry.flag()?,
            _ => {
                return Err(unknown_inner_key(
                    &entry,
                    &["from", "to", "cost", "two_way", "forced"],
                ));
            }
        }
    }
    let (from, to) =
        from.zip(to).ok_or_else(|| table.error_at_value("a link needs both `from` and `to`"))?;
    let link = Link { from: from.value, to: to.value, cost, two_way, forced };
    Ok(PlacedLink { link, from_offset: from.offset, to_offset: to.offset })
}

fn tile(table: &Entry) -> Result<(char, Definition)> {
    let symbol = table.key.parse().map_err(|_| match KEYS.contains(&table.key) {
        true => unknown_inner_key(table, &[]),
        false => table.error_at_key(format!("{} is not one character", excerpt(table.key))),
    })?;
    let entries = table.table()?;
    let mut tile = Definition::of(Terrain::Ground);
    let (mut wall, mut blank, mut network, mut toll) = (false, false, None, Cost::ZERO);
    for entry in &entries {
        match entry.key {
            "wall" => wall = entry.flag()?,
            "blank" => blank = entry.flag()?,
            "cost" => tile.cost = Some(entry.cost()?),
            "color" => tile.color = Some(entry.name()?),
            "portal" => network = Some(entry.name()?),
            "toll" => toll = entry.cost()?,
            "start" => tile.start = entry.flag()?,
            "goal" => tile.goal = entry.flag()?,
            _ => {
                let known = ["wall", "blank", "cost", "color", "portal", "toll", "start", "goal"];
                return Err(unknown_inner_key(entry, &known));
            }
        }
    }
    for entry in &entries {
        let conflict = match entry.key {
            "wall" => continue,
            _ if wall => "a wall",
            "color" | "portal" if blank => "a blank",
            "start" if blank && tile.start => "a blank",
            "toll" if network.is_none() => "a tile without `portal`",
            _ => continue,
        };
        return Err(entry.error_at_key(format!("{conflict} cannot have `{}`", entry.key)));
    }
    if wall || blank {
        tile.terrain = if wall { Terrain::Wall } else { Terrain::Blank };
    }
    tile.portal = network.map(|network| (network, toll));
    Ok((symbol, tile))
}
