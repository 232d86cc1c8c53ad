//! Cells and costs as arguments.

use std::str::FromStr;

use anyhow::{Result, bail};
use runepath::{Cell, Cost};
use runepath_formats::Level;

/// A cell as an argument.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// `3,4`: across and down, from 0.
    Xy(Cell),
    /// `r5c4`: row and column, from 1.
    RowColumn(Cell),
    /// `@512300,4180020`: a point in the coordinates of a georeferenced map.
    Point([f64; 2]),
}

impl FromStr for Place {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        fn pair<T: FromStr>(text: &str, separator: char) -> Option<(T, T)> {
            let (a, b) = text.split_once(separator)?;
            Some((a.trim().parse().ok()?, b.trim().parse().ok()?))
        }
        let text = text.trim().to_ascii_lowercase();
        if let Some(point) = text.strip_prefix('@') {
            let point =
                pair(point, ',').ok_or("expected a point as @X,Y, in the map's coordinates")?;
            return Ok(Self::Point(point.into()));
        }
        if let Some(cell) = pair::<u32>(&text, ',') {
            return Ok(Self::Xy(cell.into()));
        }
        match text.strip_prefix('r').and_then(|rest| pair::<u32>(rest, 'c')) {
            Some((row @ 1.., column @ 1..)) => Ok(Self::RowColumn((column - 1, row - 1).into())),
            Some(_) => Err("rows and columns count from 1"),
            None => Err("expected X,Y counted from 0 (as 3,4), row and column from 1 (as r5c4), \
                         or a point on a georeferenced map (as @512300,4180020)"),
        }
    }
}

impl Place {
    pub fn on(self, level: &Level) -> Result<Cell> {
        match self {
            // Statements count rows and columns from 1, so a bare pair could mean either.
            Self::Xy(cell @ Cell { x, y }) if level.is_contest => bail!(
                "`{x},{y}` is ambiguous on a contest file: write r{x}c{y} for row {x} and column \
                 {y}, counted from 1, or {} for x = {x} and y = {y}, counted from 0",
                level.name(cell)
            ),
            Self::Xy(cell) | Self::RowColumn(cell) => Ok(cell),
            Self::Point(point) => Ok(level.cell_at(point)?),
        }
    }
}

/// `3,4=2.5`: a cell with a cost, which is 0 if it is left out.
#[derive(Clone, Copy, Debug)]
pub struct Priced {
    pub place: Place,
    pub cost: Cost,
}

impl FromStr for Priced {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (place, cost) = text.split_once('=').unwrap_or((text, "0"));
        let cost = cost.trim().parse().ok().filter(|cost: &Cost| cost.is_payable());
        Ok(Self {
            place: place.parse()?,
            cost: cost.ok_or("expected a finite cost, 0 or more, after =")?,
        })
    }
}

impl Priced {
    /// Reads a cell whose cost cannot be left out.
    pub fn with_cost(text: &str) -> Result<Self, &'static str> {
        if text.contains('=') { text.parse() } else { Err("expected a cell and a cost, as 3,4=2") }
    }
}

pub fn budget(text: &str) -> Result<Cost, &'static str> {
    text.parse()
        .ok()
        .filter(|cost: &Cost| cost.as_f64() >= 0.0)
        .ok_or("expected a number, 0 or more")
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
    match () {
        () if level.is_contest => "r3c4 (row and column)",
        () if level.georeference.is_some() => "X,Y for a cell, or @X,Y for a point",
        () => "X,Y",
    }
}
