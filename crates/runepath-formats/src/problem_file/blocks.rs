//! The keys `input` and `size`.

use super::model::{Block, List};
use super::vars::{self, Term, Var};
use crate::contest::size::Size;
use crate::quote::excerpt;
use crate::{Entry, Result};

const FORMS: [&str; 3] =
    ["grid ROWS COLUMNS", "numbers ROWS COLUMNS VALUE", "cells COUNT ROW COLUMN [VALUE]"];

/// The names on the lines of integers.
pub(super) fn names_on_lines(entries: &[Entry]) -> Vec<&str> {
    let lines = entries.iter().filter_map(|entry| entry.text().ok());
    lines.filter(|line| form(line).is_none()).flat_map(str::split_whitespace).collect()
}

fn form(text: &str) -> Option<&'static str> {
    let word = text.split_whitespace().next();
    FORMS.into_iter().find(|form| form.split(' ').next() == word)
}

/// The blocks, and the rows and columns of the board.
pub(super) fn read(
    input: &Entry,
    entries: &[Entry],
    size: Option<&Entry>,
    vars: &[Var],
) -> Result<(Vec<Block>, [Term; 2])> {
    let mut reader =
        Reader { vars, is_read: vec![false; vars.len()], blocks: Vec::new(), size: None };
    if let Some(entry) = size {
        let items = entry.items().unwrap_or_default();
        let [rows, columns] = &items[..] else { return Err(entry.expected("[rows, columns]")) };
        let size = [Term::read(rows, vars)?, Term::read(columns, vars)?];
        reader.set_size(size).map_err(|fault| entry.error_at_value(fault))?;
    }
    let is_unsized = reader.size.is_none();
    for entry in entries {
        let block = reader.block(entry.text()?).map_err(|fault| entry.error_at_value(fault))?;
        reader.blocks.push(block);
    }
    match reader.size.filter(|_| !entries.is_empty()) {
        Some(size) => Ok((reader.blocks, size)),
        None if is_unsized => Err(input.error_at_value(NO_SIZE)),
        None => Err(input.expected("at least one line or block")),
    }
}

const NO_SIZE: &str = "the board has no size: give it as `size = [rows, columns]`, or by a `grid` \
                       or `numbers` block before any `cells`";

struct Reader<'a> {
    vars: &'a [Var],
    /// Which vars the blocks so far have given.
    is_read: Vec<bool>,
    blocks: Vec<Block>,
    size: Option<[Term; 2]>,
}

impl Reader<'_> {
    fn block(&mut self, text: &str) -> Result<Block, String> {
        let words = Vec::from_iter(text.split_whitespace());
        match (&words[..], form(text)) {
            (&["grid", rows, columns], _) => self.board(rows, columns).map(|()| Block::Grid),
            (&["numbers", rows, columns, value], _) => {
                self.board(rows, columns)?;
                Ok(Block::Numbers(self.of_cell(value)?))
            }
            (&["cells", count, row, column, ref value @ ..], _) if value.len() < 2 => {
                self.size.ok_or(NO_SIZE)?.into_iter().try_for_each(|side| self.known(side))?;
                let count = self.term(count)?;
                if *count.extent(self.vars).start() < 0 {
                    return Err("the number of cells can be less than 0".into());
                }
                let position = [row, column].map(|name| vars::find(self.vars, name));
                position.into_iter().flatten().try_for_each(|var| self.bounded(var))?;
                let value = value.first().map(|name| self.of_cell(name)).transpose()?;
                Ok(Block::Cells(List { count, position, value }))
            }
            (_, Some(form)) => {
                Err(format!("found {}, expected its size too: `{form}`", excerpt(text)))
            }
            ([], _) => Err("found an empty entry, expected a line of vars or a block".into()),
            (names, _) => names
                .iter()
                .map(|name| self.on_line(name))
                .collect::<Result<_, _>>()
                .map(Block::Line),
        }
    }

    fn board(&mut self, rows: &str, columns: &str) -> Result<(), String> {
        if self.blocks.iter().any(|block| !matches!(block, Block::Line(_))) {
            return Err("this block would replace the cells of an earlier one".into());
        }
        self.set_size([self.term(rows)?, self.term(columns)?])
    }

    fn set_size(&mut self, size: [Term; 2]) -> Result<(), String> {
        if self.size.replace(size).is_some_and(|given| given != size) {
            return Err("this block's rows and columns are not those of `size`".into());
        }
        let [rows, columns] = size.map(|side| side.extent(self.vars));
        if *rows.end().min(columns.end()) < 1 {
            return Err("a board needs at least one row and one column".into());
        }
        let smallest = Size::new(*rows.start().max(&1), *columns.start().max(&1));
        smallest.map(drop).map_err(|error| error.to_string())
    }

    fn term(&self, word: &str) -> Result<Term, String> {
        Term::of_word(word, self.vars).and_then(|term| self.known(term).map(|()| term))
    }

    fn known(&self, term: Term) -> Result<(), String> {
        match term.var.filter(|&var| !self.is_read[var]) {
            Some(var) => Err(format!("this needs `{}`, which comes later", self.vars[var].name)),
            None => Ok(()),
        }
    }

    fn bounded(&self, var: usize) -> Result<(), String> {
        let bounds = self.vars[var].bounds;
        self.known(bounds.least).and(self.known(bounds.most))
    }

    fn var(&self, name: &str) -> Result<usize, String> {
        vars::find(self.vars, name).ok_or_else(|| vars::unknown(name, self.vars))
    }

    fn of_cell(&self, name: &str) -> Result<usize, String> {
        let var = self.var(name)?;
        if self.vars[var].is_on_line {
            return Err(format!("{} is on a line, so it cannot be a cell's value", excerpt(name)));
        }
        self.bounded(var).map(|()| var)
    }

    fn on_line(&mut self, name: &str) -> Result<usize, String> {
        let var = self.var(name)?;
        match std::mem::replace(&mut self.is_read[var], true) {
            true => Err(format!("{} is read twice", excerpt(name))),
            false => Ok(var),
        }
    }
}
