//! The keys `[map.tiles]` and `[count]`.

use super::model::{Block, ProblemFile, Tile};
use super::template::Template;
use super::vars::{self, Bounds, Var};
use crate::legend::Definition;
use crate::quote::{excerpt, listing};
use crate::{Entry, Result, Value};

/// What the fill is called where the file names none.
pub(super) const PLAIN: &str = "(plain)";

/// The file's tiles, then the defaults that its blocks need.
pub(super) fn read(
    entries: &[Entry],
    blocks: &[Block],
    vars: &[Var],
    fill: Option<&str>,
) -> Result<Vec<Tile>> {
    let of_cell = Vec::from_iter(blocks.iter().filter_map(Block::value));
    let mut entries = entries.to_vec();
    if let Some(&var) = of_cell.first().filter(|_| entries.iter().all(|tile| tile.key != "other")) {
        entries.push(Entry::new("other", Value::table([("cost", vars[var].name.as_str())])));
    }
    entries.extend((fill == Some(PLAIN)).then(|| Entry::new(PLAIN, Value::Table(Vec::new()))));

    let numbers = Vec::from_iter(entries.iter().filter_map(|entry| entry.key.parse::<i64>().ok()));
    let unnamed = |number: &i64| !numbers.contains(number);
    let extents = || of_cell.iter().map(|&var| vars[var].extent.clone());
    let least = extents().filter_map(|mut extent| extent.find(unnamed)).min();
    let most = extents().filter_map(|mut extent| extent.rfind(unnamed)).max();

    let tile = |entry: &Entry| {
        let (name, number) = (entry.key.clone(), entry.key.parse::<i64>().ok());
        let is_word = ["other", "listed"].contains(&name.as_str()) || fill == Some(&name);
        if !(is_word || name.chars().count() == 1 || number.is_some_and(|n| n.to_string() == name))
        {
            let expected = "one character, a whole number, `other` or `listed`";
            return Err(entry
                .error_at_key(format!("found the tile {}, expected {expected}", excerpt(&name))));
        }
        let own_vars = if number.is_some() || name == "other" { &of_cell[..] } else { &[] };
        let samples = [(false, least), (true, most)].map(|(greatest, value)| {
            let mut values = vars::at_ends(vars, greatest);
            own_vars.iter().for_each(|&var| values[var] = number.or(value).unwrap_or(0));
            values
        });
        let keys = Template::new(entry.clone(), vars, own_vars, &samples, Definition::read)?;
        let Definition { terrain, start, goal, .. } = Definition::read(&keys.fill(&samples[0]))?;
        let is_plain = entry.table()?.is_empty();
        Ok(Tile { name, count: None, terrain, is_start: start, is_goal: goal, is_plain, keys })
    };
    entries.iter().map(tile).collect()
}

pub(super) fn find(tiles: &[Tile], name: &str) -> Option<usize> {
    tiles.iter().position(|tile| tile.name == name)
}

pub(super) fn unknown(name: &str, tiles: &[Tile]) -> String {
    let known = listing(tiles.iter().map(|tile| &tile.name).filter(|name| *name != PLAIN));
    format!("[map.tiles] has no tile {}; it has {known}", excerpt(name))
}

/// Gives the tiles their counts, and refuses those that no input can meet.
pub(super) fn set_counts(problem: &mut ProblemFile, table: &Entry) -> Result<()> {
    let sides = problem.size.map(|side| side.extent(&problem.vars));
    let smallest = sides[0].start().max(&1).saturating_mul(*sides[1].start().max(&1));
    let largest = sides[0].end().saturating_mul(*sides[1].end());
    let (mut least_cells, mut least_listed) = (0_i64, 0_i64);
    for entry in table.table()? {
        let tile = find(&problem.tiles, &entry.key);
        let tile = tile.ok_or_else(|| entry.error_at_key(unknown(&entry.key, &problem.tiles)))?;
        let count = Bounds::read(entry, &problem.vars)?;
        problem.tiles[tile].count = Some(count);

        let least = *count.extent(&problem.vars).start();
        least_cells = least_cells.saturating_add(least);
        if !is_unlisted(problem, tile) {
            least_listed = least_listed.saturating_add(least);
        }
        let fault = if least < 0 {
            "it is less than 0".to_owned()
        } else if least > 0 && room(problem, Some(tile)) == 0 && !is_unlisted(problem, tile) {
            "no entry of `input` can give this tile".to_owned()
        } else if least_cells > largest {
            format!(
                "the counts so far need {least_cells} cells, and the largest board has {largest}"
            )
        } else if least_listed > room(problem, None) {
            format!(
                "the counts so far need {least_listed} cells listed, and at most {} are",
                room(problem, None)
            )
        } else {
            continue;
        };
        return Err(entry.error_at_value(format!("this count cannot be met: {fault}")));
    }

    let most_of = |tile: usize| {
        let most =
            problem.tiles[tile].count.map_or(i64::MAX, |count| *count.extent(&problem.vars).end());
        if is_unlisted(problem, tile) { most } else { most.min(room(problem, Some(tile))) }
    };
    let most_cells = (0..problem.tiles.len()).map(most_of).fold(0, i64::saturating_add);
    if most_cells < smallest {
        return Err(table.error_at_key(format!(
            "these counts cannot be met: they allow {most_cells} cells, and the smallest board has {smallest}"
        )));
    }
    Ok(())
}

/// Whether a cell can have this tile without being listed.
fn is_unlisted(problem: &ProblemFile, tile: usize) -> bool {
    let mut boards = problem.blocks.iter().filter(|block| block.is_whole_board());
    problem.fill == Some(tile) || boards.any(|block| problem.can_write(block, tile))
}

/// How many cells the lists can give this tile, or any.
fn room(problem: &ProblemFile, tile: Option<usize>) -> i64 {
    let lines = problem.blocks.iter().map(|block| match block {
        Block::Cells(list) if tile.is_none_or(|tile| problem.can_write(block, tile)) => {
            *list.count.extent(&problem.vars).end()
        }
        _ => 0,
    });
    lines.fold(0, i64::saturating_add)
}
