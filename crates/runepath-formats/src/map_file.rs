//! Map files, and rules files, which are map files without a grid.
//!
//! Either is a list of things to say to a [`Draft`]. A rules file simply speaks last.

use std::collections::BTreeMap;
use std::path::Path;

use runepath::Error::BadLink;
use runepath::{Cell, Cost, Link, LinkFault};

use crate::draft::Draft;
use crate::legend::{self, Definition, Legend};
use crate::level::Level;
use crate::quote::{excerpt, nearest};
use crate::{Entry, Error, Result, RuleKeys, file, grid};

/// How many colours that no tile has are told of.
const MOST_NOTES: usize = 10;

#[derive(Clone, Default)]
pub struct MapFile {
    grid: Option<Entry>,
    pub tiles: Legend,
    pub keys: RuleKeys,
    changes: Vec<Change>,
    links: Vec<PlacedLink>,
    starts: Vec<Entry>,
    goals: Vec<Entry>,
}

#[derive(Clone)]
struct Change {
    colors: [String; 2],
    cost: Cost,
}

#[derive(Clone)]
struct PlacedLink {
    link: Link,
    ends: [Entry; 2],
}

impl MapFile {
    pub fn parse(text: &str) -> Result<Self> {
        let mut table = Entry::parse_toml(text, None)?;
        // The grid can be far too large to copy.
        let grid = table.remove("grid").map(|grid| grid.text().map(drop).map(|()| grid));
        Ok(Self { grid: grid.transpose()?, ..Self::read(&table)? })
    }

    pub fn load_rules(path: &Path) -> Result<Self> {
        let parse = |text: &str| Self::read(&Entry::parse_toml(text, Some(file::name(path)))?);
        let rules = file::with_text(path, parse)?;
        match &rules.grid {
            Some(grid) => Err(grid.error_at_value("a rules file cannot have a `grid`")),
            None => Ok(rules),
        }
    }

    /// Reads a table of a map file's keys.
    pub fn read(table: &Entry) -> Result<Self> {
        let mut file = Self::default();
        for entry in table.table()? {
            match entry.key.as_str() {
                "grid" => file.grid = Some(entry.text().map(|_| entry.clone())?),
                "start" => file.starts = cells(entry)?,
                "goal" => file.goals = cells(entry)?,
                "tiles" => file.tiles = entry.table()?.iter().map(tile).collect::<Result<_>>()?,
                "changes" => file.changes = changes(entry)?,
                "link" => {
                    let links = entry.items().ok_or_else(|| entry.expected("`[[link]]`"))?;
                    file.links = links.iter().map(link).collect::<Result<_>>()?;
                }
                _ if entry.is_outer_key() => _ = file.keys.insert(entry)?,
                _ => return Err(entry.unknown_outer_key()),
            }
        }
        Ok(file)
    }

    /// Reads the grid, with `tiles` laid over the file's own.
    pub fn draft(&self, tiles: &Legend) -> Result<Draft> {
        let Some(grid) = &self.grid else {
            return Err(Error::new(
                "this map file has no `grid`; a file of rules alone goes after `--rules`",
            ));
        };
        let mut legend = legend::built_in();
        legend.extend(self.tiles.clone());
        legend.extend(tiles.clone());
        let locate = |offset, message| grid.error_in_text(offset, message);
        let mut draft = grid::read(grid.text()?, &legend, &locate)?;
        draft.name_colors(&legend)?;
        Ok(draft)
    }

    /// Makes the level of a draft, with all that these files say but their grids and tiles. Each
    /// file overrides those before it.
    pub fn build(mut draft: Draft, files: &[&Self]) -> Result<Level> {
        let on_tiles = draft.builder.color_names().to_vec();
        for file in files {
            draft.given.extend(&file.keys);
            file.set_changes(&mut draft)?;
        }
        let strays = draft.builder.color_names()[on_tiles.len()..].iter();
        draft.notes.extend(strays.take(MOST_NOTES).map(|color| {
            let hint = nearest(color, &on_tiles).map(|near| format!("; the nearest is {near}"));
            let (color, hint) = (excerpt(color), hint.unwrap_or_default());
            format!("note: [changes] names the colour {color}, which no tile has{hint}")
        }));
        let moves = draft.settle_rules()?.moves;
        let tiles: BTreeMap<_, _> = files.iter().flat_map(|file| &file.tiles).collect();
        tiles.values().try_for_each(|tile| tile.check_sides(moves))?;
        let mut level = draft.build()?;
        files.iter().try_for_each(|file| file.add_links(&mut level))?;

        // Ends that a later file replaces need not suit the map.
        if let Some(file) = files.iter().rfind(|file| !file.starts.is_empty()) {
            level.starts = checked(&file.starts, |cell| level.check_start(cell))?;
        }
        if let Some(file) = files.iter().rfind(|file| !file.goals.is_empty()) {
            level.goals = checked(&file.goals, |cell| level.check_goal(cell))?;
        }
        Ok(level)
    }

    fn set_changes(&self, draft: &mut Draft) -> Result<()> {
        for Change { colors: [from, to], cost } in &self.changes {
            let (from, to) = (draft.color(from)?, draft.color(to)?);
            draft.builder.change(from, to, *cost)?;
        }
        Ok(())
    }

    /// Adds the links to a finished map, against which each can be checked.
    fn add_links(&self, level: &mut Level) -> Result<()> {
        for PlacedLink { link, ends } in &self.links {
            checked(ends, |cell| level.check_ground(cell, "a link's end"))?;
            level.map.add_link(*link).map_err(|error| {
                let is_to =
                    matches!(error, BadLink { fault: LinkFault::Door(end), .. } if end == link.to);
                ends[usize::from(is_to)].error_at_value(error)
            })?;
        }
        Ok(())
    }
}

fn checked(cells: &[Entry], check: impl Fn(Cell) -> Result<Cell>) -> Result<Vec<Cell>> {
    cells.iter().map(|entry| check(entry.cell()?).map_err(|e| entry.error_at_value(e))).collect()
}

/// One cell, or a list of them.
fn cells(entry: &Entry) -> Result<Vec<Entry>> {
    let list = entry.items().filter(|items| items.first().and_then(Entry::items).is_some());
    let cells = list.unwrap_or_else(|| vec![entry.clone()]);
    checked(&cells, Ok).map(|_| cells)
}

fn changes(table: &Entry) -> Result<Vec<Change>> {
    let mut changes = Vec::new();
    for from in table.table()? {
        for to in from.table().map_err(|_| from.expected("two colours, as in `red.blue = 2`"))? {
            let cost = to.cost_or_inf()?;
            if from.key == to.key && cost != Cost::ZERO {
                return Err(to.error_at_key("a step between cells of one colour pays no change"));
            }
            changes.push(Change { colors: [from.key.clone(), to.key.clone()], cost });
        }
    }
    Ok(changes)
}

fn link(table: &Entry) -> Result<PlacedLink> {
    let (mut from, mut to) = (None, None);
    let (mut cost, mut two_way, mut forced) = (Cost::ZERO, false, false);
    for entry in table.table()? {
        match entry.key.as_str() {
            "from" => from = Some(entry),
            "to" => to = Some(entry),
            "cost" => cost = entry.cost()?,
            "two_way" => two_way = entry.flag()?,
            "forced" => forced = entry.flag()?,
            _ => return Err(entry.unknown_inner_key(&["from", "to", "cost", "two_way", "forced"])),
        }
    }
    let (from, to) =
        from.zip(to).ok_or_else(|| table.error_at_value("a link needs both `from` and `to`"))?;
    let link = Link { from: from.cell()?, to: to.cell()?, cost, two_way, forced };
    Ok(PlacedLink { link, ends: [from.clone(), to.clone()] })
}

fn tile(table: &Entry) -> Result<(char, Definition)> {
    let symbol = table.key.parse().map_err(|_| match table.is_outer_key() {
        true => table.unknown_inner_key(&[]),
        false => table.error_at_key(format!("{} is not one character", excerpt(&table.key))),
    })?;
    Ok((symbol, Definition::read(table)?))
}
