//! The integers of an input, and the numbers that are written in terms of them.

use std::ops::RangeInclusive;

use crate::quote::{excerpt, listing};
use crate::{Entry, Result};

/// A number, or a var with a number added to it, as in `"n-1"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    /// An index into the problem's vars.
    pub var: Option<usize>,
    /// What is added to the var, or the number itself.
    pub offset: i64,
}

/// A least and a greatest value.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    /// The least.
    pub least: Term,
    /// The greatest.
    pub most: Term,
}

/// An integer of the input.
#[derive(Clone, Debug)]
pub struct Var {
    /// Its name.
    pub name: String,
    /// What it may be, given the vars before it.
    pub bounds: Bounds,
    /// What it may be in any input.
    pub extent: RangeInclusive<i64>,
    /// Whether a line of integers gives it. If not, it has a value for each cell.
    pub is_on_line: bool,
}

impl Term {
    /// Its value, given one for each var.
    pub fn value(self, values: &[i64]) -> i64 {
        self.var.map_or(0, |var| values[var]).saturating_add(self.offset)
    }

    /// What it may be in any input.
    pub fn extent(self, vars: &[Var]) -> RangeInclusive<i64> {
        let (least, most) = self.var.map_or((0, 0), |var| vars[var].extent.clone().into_inner());
        least.saturating_add(self.offset)..=most.saturating_add(self.offset)
    }

    /// Reads `n`, `n-1` or `n+1`.
    pub(super) fn naming(text: &str, vars: &[Var]) -> Option<Self> {
        let (name, offset) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let offset = if offset.is_empty() { 0 } else { offset.replace(' ', "").parse().ok()? };
        Some(Self { var: Some(find(vars, name.trim())?), offset })
    }

    /// Reads a number or a name, whose var must be one that a line gives.
    pub(super) fn of_word(word: &str, vars: &[Var]) -> Result<Self, String> {
        let number = word.parse().ok().map(|offset| Self { var: None, offset });
        let term =
            number.or_else(|| Self::naming(word, vars)).ok_or_else(|| unknown(word, vars))?;
        match term.var.map(|var| &vars[var]) {
            Some(var) if !var.is_on_line => Err(not_on_line(var)),
            _ => Ok(term),
        }
    }

    pub(super) fn read(entry: &Entry, vars: &[Var]) -> Result<Self> {
        match entry.text() {
            Ok(word) => Self::of_word(word, vars).map_err(|fault| entry.error_at_value(fault)),
            Err(_) => Ok(Self { var: None, offset: integer(entry)? }),
        }
    }
}

impl Bounds {
    /// The range, given a value for each var.
    pub fn range(self, values: &[i64]) -> RangeInclusive<i64> {
        self.least.value(values)..=self.most.value(values)
    }

    /// The widest that the range can be.
    pub fn extent(self, vars: &[Var]) -> RangeInclusive<i64> {
        *self.least.extent(vars).start()..=*self.most.extent(vars).end()
    }

    /// Reads `[least, greatest]`, or one number that is both.
    pub(super) fn read(entry: &Entry, vars: &[Var]) -> Result<Self> {
        let [least, most] = match entry.items().as_deref() {
            None => [Term::read(entry, vars)?; 2],
            Some([least, most]) => [Term::read(least, vars)?, Term::read(most, vars)?],
            Some(_) => return Err(entry.expected("[least, greatest]")),
        };
        let bounds = Self { least, most };
        if bounds.extent(vars).is_empty() || least.var == most.var && least.offset > most.offset {
            return Err(entry.expected("[least, greatest], but the least is the greater"));
        }
        Ok(bounds)
    }
}

/// Reads `[vars]`. `on_lines` are the names that the input's lines of integers hold.
pub(super) fn read(entries: &[Entry], on_lines: &[&str]) -> Result<Vec<Var>> {
    let mut vars = Vec::new();
    for entry in entries {
        let name = entry.key.clone();
        if !name.starts_with(char::is_alphabetic) || name.contains([' ', '+', '-']) {
            let message = "a var's name begins with a letter, and has no space, + or -";
            return Err(entry.error_at_key(message));
        }
        let bounds = Bounds::read(entry, &vars).map_err(|mut error| {
            error.message = error.message.replace("the vars are", "the earlier vars are");
            error
        })?;
        let (extent, is_on_line) = (bounds.extent(&vars), on_lines.contains(&name.as_str()));
        vars.push(Var { name, bounds, extent, is_on_line });
    }
    Ok(vars)
}

/// Values for the vars, each at one end of its range.
pub(super) fn at_ends(vars: &[Var], greatest: bool) -> Vec<i64> {
    let end = |var: &Var| if greatest { *var.extent.end() } else { *var.extent.start() };
    vars.iter().map(end).collect()
}

pub(super) fn find(vars: &[Var], name: &str) -> Option<usize> {
    vars.iter().position(|var| var.name == name)
}

pub(super) fn unknown(name: &str, vars: &[Var]) -> String {
    let known = listing(vars.iter().map(|var| &var.name));
    format!("unknown var {}; the vars are {known}", excerpt(name))
}

pub(super) fn not_on_line(var: &Var) -> String {
    format!("the var {} is on no line of integers in `input`", excerpt(&var.name))
}

pub(super) fn integer(entry: &Entry) -> Result<i64> {
    let number = entry.number().ok().and_then(runepath::Cost::as_i64);
    number.ok_or_else(|| entry.expected("a whole number"))
}
