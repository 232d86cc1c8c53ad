//! Map files, and rules files, which are map files without a grid.
//!
//! Either is a list of things to say to a [`Draft`]. A rules file simply speaks last.

mod parse;
mod value;

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::Range;
use std::path::Path;

use runepath::{Bridge, Cell, Corners, Cost, Link, Moves, Rules};

use crate::draft::Draft;
use crate::legend::{self, Legend};
use crate::level::Level;
use crate::{Error, Result, file, grid};

#[derive(Default)]
pub struct MapFile<'a> {
    source: Cow<'a, str>,
    /// Named in errors that come up after parsing, when several files may be in play.
    path: Option<&'a Path>,
    grid: Option<Grid>,
    pub tiles: Legend,
    settings: Vec<Setting>,
    changes: Vec<(String, String, Cost)>,
    links: Vec<PlacedLink>,
    starts: Vec<Placed>,
    goals: Vec<Placed>,
}

struct Grid {
    text: String,
    span: Range<usize>,
}

/// A cell and where it was written.
struct Placed {
    value: Cell,
    offset: usize,
}

struct PlacedLink {
    link: Link,
    from_offset: usize,
    to_offset: usize,
}

/// One key of the rules.
#[derive(Clone, Copy)]
enum Setting {
    Step(Cost),
    Moves(Moves),
    Diagonal(Cost),
    Corners(Corners),
    Change(Cost),
    Turn(Cost),
    /// The `[bridge]` table itself, which allows bridging even when it is empty.
    Bridge,
    BridgeCost(Cost),
    Span(Option<u32>),
    Charges(Option<u32>),
}

impl Setting {
    fn apply(self, rules: &mut Rules) {
        fn bridge(rules: &mut Rules) -> &mut Bridge {
            rules.bridge.get_or_insert_default()
        }
        match self {
            Self::Step(cost) => rules.step = cost,
            Self::Moves(moves) => rules.moves = moves,
            Self::Diagonal(factor) => rules.diagonal = factor,
            Self::Corners(corners) => rules.corners = corners,
            Self::Change(cost) => rules.change = cost,
            Self::Turn(cost) => rules.turn = cost,
            Self::Bridge => _ = bridge(rules),
            Self::BridgeCost(cost) => bridge(rules).cost = cost,
            Self::Span(span) => bridge(rules).span = span,
            Self::Charges(charges) => bridge(rules).charges = charges,
        }
    }
}

impl<'a> MapFile<'a> {
    pub fn parse(source: &'a str) -> Result<Self> {
        parse::parse(source)
    }

    pub fn parse_rules(source: &'a str, path: &'a Path) -> Result<Self> {
        let file = Self { path: Some(path), ..Self::parse(source)? };
        match &file.grid {
            Some(grid) => Err(file.error(grid.span.start, "a rules file cannot have a `grid`")),
            None => Ok(file),
        }
    }

    fn error(&self, offset: usize, message: impl Display) -> Error {
        Error { file: self.path.map(file::name), ..Error::at_offset(&self.source, offset, message) }
    }

    /// Reads the grid with `tiles` laid over the file's own, and applies the file's rules.
    pub fn draft(&self, tiles: Legend) -> Result<Draft> {
        let Some(Grid { text, span }) = &self.grid else {
            return Err(Error::new(
                "this map file has no `grid`; a file of rules alone goes after `--rules`",
            ));
        };
        let mut legend = legend::built_in();
        legend.extend(self.tiles.clone());
        legend.extend(tiles);
        let locate = |offset, message| {
            let offset = value::offset_in_literal(&self.source[span.clone()], offset);
            self.error(span.start + offset, message)
        };
        let mut draft = grid::read(text, &legend, &locate)?;
        draft.name_colors(&legend)?;
        self.set_rules(&mut draft)?;
        Ok(draft)
    }

    pub fn set_rules(&self, draft: &mut Draft) -> Result<()> {
        for setting in &self.settings {
            setting.apply(draft.builder.rules_mut());
        }
        for (from, to, cost) in &self.changes {
            let (from, to) = (draft.color(from)?, draft.color(to)?);
            draft.builder.change(from, to, *cost)?;
        }
        Ok(())
    }

    /// Adds the links to a finished map, against which each can be checked.
    pub fn add_links(&self, level: &mut Level) -> Result<()> {
        for PlacedLink { link, from_offset, to_offset } in &self.links {
            for (cell, offset) in [(link.from, *from_offset), (link.to, *to_offset)] {
                let checked = level.check_ground(cell, "a link's end");
                checked.map_err(|error| self.error(offset, error))?;
            }
            level.map.add_link(*link).map_err(|e| self.error(*from_offset, e))?;
        }
        Ok(())
    }

    /// Forgets the start and goal that `rules` replace, which then need not suit the map.
    pub fn yield_ends(&mut self, rules: &Self) {
        self.starts.retain(|_| rules.starts.is_empty());
        self.goals.retain(|_| rules.goals.is_empty());
    }

    /// Replaces the starts and goals of the grid with those of the keys.
    pub fn set_ends(&self, level: &mut Level) -> Result<()> {
        let checked = |cells: &[Placed], check: &dyn Fn(Cell) -> Result<Cell>| {
            let place =
                |cell: &Placed| check(cell.value).map_err(|error| self.error(cell.offset, error));
            cells.iter().map(place).collect::<Result<Vec<_>>>()
        };
        if !self.starts.is_empty() {
            level.starts = checked(&self.starts, &|cell| level.check_start(cell))?;
        }
        if !self.goals.is_empty() {
            level.goals = checked(&self.goals, &|cell| level.check_goal(cell))?;
        }
        Ok(())
    }
}
