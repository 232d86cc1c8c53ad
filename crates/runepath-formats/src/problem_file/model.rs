//! What a problem file says.

use std::time::Duration;

use runepath::Terrain;

use super::template::Template;
use super::vars::{Bounds, Term, Var};
use crate::Result;
use crate::legend::Definition;
use crate::quote::listing;

/// A contest's grid problem: the layout and limits of its input, its rules and its answer.
/// Vars and tiles are named by their index.
#[derive(Clone, Debug)]
pub struct ProblemFile {
    /// Its title.
    pub name: Option<String>,
    /// The parts of one case, in order.
    pub blocks: Vec<Block>,
    /// How a file holds its cases.
    pub cases: Cases,
    /// The integers of a case.
    pub vars: Vec<Var>,
    /// The rows and columns of the board.
    pub size: [Term; 2],
    /// The number of the first row and column.
    pub origin: i64,
    /// Every tile, with those that the file leaves to their defaults.
    pub tiles: Vec<Tile>,
    /// The tile of the cells that no block gives.
    pub fill: Option<usize>,
    /// The tile of a number that names none.
    pub other: Option<usize>,
    /// The tile of a cell that is listed without a value.
    pub listed: Option<usize>,
    /// The start's row and column, unless tiles mark it.
    pub start: Option<[Term; 2]>,
    /// The goal's row and column, unless tiles mark it or it is the border.
    pub goal: Option<[Term; 2]>,
    /// Whether every cell on the edge is a goal.
    pub ends_on_border: bool,
    /// The CPU time that a solution gets.
    pub time_limit: Duration,
    /// The mebibytes that a solution gets.
    pub memory_limit: u64,
    /// Whether its rules can give an answer that is not whole.
    pub is_fractional: bool,
    /// The name of the file that it was read from.
    pub file: Option<String>,
    /// `[map]` without its tiles.
    pub(super) rules: Template,
    pub(super) budget: Option<Template>,
    pub(super) counts_start: bool,
    pub(super) answer: String,
    pub(super) no_route: String,
    /// Whether there is any way to give a start, and a goal.
    pub(super) has_ends: [bool; 2],
}

/// How a file holds its cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cases {
    /// It is one case.
    One,
    /// Its first line holds their number.
    Count,
    /// A line of zeros ends them.
    Zeros,
    /// They run to its end.
    Eof,
}

/// An entry of `input`.
#[derive(Clone, Debug)]
pub enum Block {
    /// A line with these vars.
    Line(Vec<usize>),
    /// A character for each cell.
    Grid,
    /// A number for each cell, in the range of this var.
    Numbers(usize),
    /// A line for each of some cells.
    Cells(List),
}

/// Lines that each give a cell.
#[derive(Clone, Copy, Debug)]
pub struct List {
    /// How many there are.
    pub count: Term,
    /// The vars that bound the row and the column, beside the board's edges.
    pub position: [Option<usize>; 2],
    /// The var that bounds the value, if the lines have one.
    pub value: Option<usize>,
}

/// One kind of cell.
#[derive(Clone, Debug)]
pub struct Tile {
    /// A character, a number, `other`, `listed`, or whatever `fill` names.
    pub name: String,
    /// How many of it a valid case has.
    pub count: Option<Bounds>,
    /// Whether it is ground, a wall or a blank.
    pub terrain: Terrain,
    /// Whether routes begin on it.
    pub is_start: bool,
    /// Whether routes end on it.
    pub is_goal: bool,
    /// Whether it is ground and nothing more.
    pub is_plain: bool,
    pub(super) keys: Template,
}

impl Block {
    /// The var that bounds the values of its cells.
    pub fn value(&self) -> Option<usize> {
        match self {
            Self::Numbers(var) => Some(*var),
            Self::Cells(list) => list.value,
            Self::Line(_) | Self::Grid => None,
        }
    }

    /// Whether it gives every cell.
    pub fn is_whole_board(&self) -> bool {
        matches!(self, Self::Grid | Self::Numbers(_))
    }
}

impl Tile {
    /// How a grid writes it.
    pub fn character(&self) -> Option<char> {
        self.name.parse().ok()
    }

    /// How a block of numbers writes it.
    pub fn number(&self) -> Option<i64> {
        self.name.parse().ok()
    }
}

/// The tile of each character and number.
#[derive(Clone, Debug)]
pub struct Spelling {
    characters: Vec<(char, usize)>,
    numbers: Vec<(i64, usize)>,
    other: Option<usize>,
}

impl Spelling {
    /// The tile that a grid's character stands for.
    pub fn character(&self, character: char) -> Option<usize> {
        self.characters.iter().find(|(known, _)| *known == character).map(|&(_, tile)| tile)
    }

    /// The tile that a number stands for, in a problem that has numbers for cells.
    pub fn number(&self, number: i64) -> usize {
        let named = self.numbers.iter().find(|(known, _)| *known == number);
        named.map(|&(_, tile)| tile).or(self.other).expect("cells with numbers have `other`")
    }

    /// Words for the characters that a grid may hold.
    pub fn characters(&self) -> String {
        format!("one of the tiles {}", listing(self.characters.iter().map(|(c, _)| c)))
    }
}

impl ProblemFile {
    /// A table for looking up the cells of an input.
    pub fn spelling(&self) -> Spelling {
        let tiles = || self.tiles.iter().enumerate();
        Spelling {
            characters: tiles().filter_map(|(at, tile)| Some((tile.character()?, at))).collect(),
            numbers: tiles().filter_map(|(at, tile)| Some((tile.number()?, at))).collect(),
            other: self.other,
        }
    }

    /// What a tile is, given the values of the vars. `number` is that of a cell of `other`.
    pub(super) fn definition(
        &self,
        tile: usize,
        values: &[i64],
        number: i64,
    ) -> Result<Definition> {
        let (tile, mut values) = (&self.tiles[tile], values.to_vec());
        for var in self.blocks.iter().filter_map(Block::value) {
            values[var] = tile.number().unwrap_or(number);
        }
        Definition::read(&tile.keys.fill(&values))
    }

    /// Whether a block can give a cell this tile.
    pub fn can_write(&self, block: &Block, tile: usize) -> bool {
        let Some(var) = block.value() else {
            return match block {
                Block::Grid => self.tiles[tile].character().is_some(),
                Block::Cells(_) => self.listed == Some(tile),
                _ => false,
            };
        };
        let extent = &self.vars[var].extent;
        match self.tiles[tile].number() {
            Some(number) => extent.contains(&number),
            None => self.other == Some(tile) && unnamed(extent.clone(), &self.tiles).is_some(),
        }
    }
}

/// The first of some numbers that no tile is named for.
pub fn unnamed(mut numbers: impl Iterator<Item = i64>, tiles: &[Tile]) -> Option<i64> {
    numbers.find(|&number| tiles.iter().all(|tile| tile.number() != Some(number)))
}
