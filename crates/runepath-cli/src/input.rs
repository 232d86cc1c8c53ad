//! The arguments that name a map, and cells on it.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Result, bail};
use runepath::Cell;
use runepath_contest::AnyProblem;
use runepath_formats::{Format, Level, Options};

use crate::{Threads, console};

// How to read a map. (A doc comment here would become the summary of each command that has these.)
#[derive(clap::Args)]
#[command(next_help_heading = "Reading the map")]
pub struct MapOptions {
    /// The map's format: toml, grid, movingai, tiled or contest [default: detected]
    #[arg(long)]
    format: Option<Format>,

    /// Read the map as this contest problem: runes, portals, slides or a problem file
    #[arg(long)]
    problem: Option<PathBuf>,

    /// Lay a map file without a grid over the map
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,

    /// A layer, property or value that marks walls, or "none". May be repeated
    #[arg(long, value_name = "NAME", allow_negative_numbers = true)]
    walls: Vec<String>,

    /// A layer, property or value that marks ground; all else is wall. May be repeated
    #[arg(long, value_name = "NAME", allow_negative_numbers = true)]
    floor: Vec<String>,

    /// Which level of an LDtk project to read [default: the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
}

impl MapOptions {
    /// Loads the map, and passes on what there is to know of how it was read.
    pub fn load(&self, path: &Path, threads: Threads) -> Result<Level> {
        self.load_stretched(path, threads, None)
    }

    /// As `load`, with a MovingAI map stretched to the size that a scenario gives.
    pub fn load_stretched(
        &self,
        path: &Path,
        threads: Threads,
        stretch: Option<(u32, u32)>,
    ) -> Result<Level> {
        let options = Options {
            format: self.format,
            rules: self.rules.clone(),
            walls: self.walls.clone(),
            floor: self.floor.clone(),
            level: self.level.clone(),
            stretch,
            threads: threads.count(),
            ..Options::default()
        };
        console::announce_waiting(path);
        let level = match &self.problem {
            Some(problem) => AnyProblem::find(problem)?.load(path, options)?,
            None => runepath_formats::load(path, &options)?,
        };
        level.notes.iter().for_each(console::note);
        Ok(level)
    }
}

/// A cell as an argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// `3,4`: across and down, from 0.
    Xy(Cell),
    /// `r5c4`: row and column, from 1.
    RowColumn(Cell),
}

impl FromStr for Place {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let pair = |text: &str, separator| -> Option<(u32, u32)> {
            let (a, b) = text.split_once(separator)?;
            Some((a.trim().parse().ok()?, b.trim().parse().ok()?))
        };
        let text = text.trim().to_ascii_lowercase();
        if let Some(cell) = pair(&text, ',') {
            return Ok(Self::Xy(cell.into()));
        }
        match text.strip_prefix('r').and_then(|rest| pair(rest, 'c')) {
            Some((row @ 1.., column @ 1..)) => Ok(Self::RowColumn((column - 1, row - 1).into())),
            Some(_) => Err("rows and columns count from 1"),
            None => Err("expected X,Y counted from 0 (as 3,4), or row and column from 1 (as r5c4)"),
        }
    }
}

impl Place {
    fn on(self, level: &Level) -> Result<Cell> {
        match self {
            // Statements count rows and columns from 1, so a bare pair could mean either.
            Self::Xy(cell @ Cell { x, y }) if level.is_contest => bail!(
                "`{x},{y}` is ambiguous on a contest file: write r{x}c{y} for row {x} and column \
                 {y}, counted from 1, or {} for x = {x} and y = {y}, counted from 0",
                level.name(cell)
            ),
            Self::Xy(cell) | Self::RowColumn(cell) => Ok(cell),
        }
    }
}

/// The cells of `--from`, or else the map's own starts.
pub fn starts(level: &Level, from: &[Place]) -> Result<Vec<Cell>> {
    match from {
        [] if level.starts.is_empty() => {
            bail!("this map has no start; give one with --from {}", form(level))
        }
        [] => Ok(level.starts.clone()),
        _ => from.iter().map(|place| Ok(level.check_start(place.on(level)?)?)).collect(),
    }
}

/// The cells of `--to`, or else the map's own goals.
pub fn goals(level: &Level, to: &[Place]) -> Result<Vec<Cell>> {
    match to {
        [] if level.goals.is_empty() => {
            bail!("this map has no goal; give one with --to {}", form(level))
        }
        [] => Ok(level.goals.clone()),
        _ => to.iter().map(|place| Ok(level.check_goal(place.on(level)?)?)).collect(),
    }
}

/// How to write a cell of this map.
fn form(level: &Level) -> &'static str {
    if level.is_contest { "r3c4 (row and column)" } else { "X,Y" }
}
