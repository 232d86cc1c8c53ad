//! A part of a map file in which vars stand for numbers.
//!
//! A name in quotes need not be a var: `key = "r"` and `fence = ["n"]` are text even where `r` and
//! `n` are vars. Only the map file's reader knows which keys take numbers, so it is asked.

use super::vars::{self, Term, Var};
use crate::{Entry, Error, Place, Result, Value};

#[derive(Clone, Debug)]
pub(super) struct Template {
    entry: Entry,
    /// What stands for each piece of text in the entry, in order.
    holes: Vec<Option<Term>>,
}

/// A piece of text, with the places at which a complaint about it may point.
struct Quoted<'a> {
    entry: &'a Entry,
    places: Vec<Option<Place>>,
}

impl Template {
    /// `reader` must accept the entry with each of the `samples` as the values of the vars. The
    /// vars in `of_cell` may be named beside those that a line gives.
    pub fn new<T>(
        entry: Entry,
        vars: &[Var],
        of_cell: &[usize],
        samples: &[Vec<i64>],
        reader: impl Fn(&Entry) -> Result<T>,
    ) -> Result<Self> {
        let mut texts = Vec::new();
        quoted(&entry, &[], &mut texts);
        let holes = texts.iter().map(|text| Term::naming(text.entry.text().ok()?, vars)).collect();
        let mut template = Self { entry: entry.clone(), holes };
        let blamed = |error: &Error| {
            Vec::from_iter((0..texts.len()).filter(|&at| texts[at].places.contains(&error.place)))
        };

        for values in samples {
            while let Err(error) = reader(&template.fill(values)) {
                let suspects = blamed(&error);
                let mut as_text = template.clone();
                suspects.iter().for_each(|&at| as_text.holes[at] = None);
                let is_cured = reader(&as_text.fill(values))
                    .err()
                    .is_none_or(|next| !blamed(&next).iter().any(|at| suspects.contains(at)));
                if as_text.holes == template.holes || !is_cured {
                    let suspect = suspects.first().map(|&at| (texts[at].entry, template.holes[at]));
                    return Err(explained(error, suspect, vars, values));
                }
                template = as_text;
            }
        }
        for (text, hole) in texts.iter().zip(&template.holes) {
            if let Some(var) = hole.and_then(|term| term.var)
                && !(vars[var].is_on_line || of_cell.contains(&var))
            {
                return Err(text.entry.error_at_value(vars::not_on_line(&vars[var])));
            }
        }
        Ok(template)
    }

    /// The entry with a number for each var.
    pub fn fill(&self, values: &[i64]) -> Entry {
        fn visit(entry: &mut Entry, numbers: &mut impl Iterator<Item = Option<i64>>) {
            match &mut entry.value {
                Value::List(inner) | Value::Table(inner) => {
                    inner.iter_mut().for_each(|entry| visit(entry, numbers));
                }
                text @ Value::Text(_) => {
                    if let Some(number) = numbers.next().flatten() {
                        *text = number.into();
                    }
                }
                _ => {}
            }
        }
        let mut entry = self.entry.clone();
        visit(&mut entry, &mut self.holes.iter().map(|hole| hole.map(|term| term.value(values))));
        entry
    }
}

/// Lists the pieces of text in `entry`. `outer` are the places of the lists that hold it.
fn quoted<'a>(entry: &'a Entry, outer: &[Option<Place>], texts: &mut Vec<Quoted<'a>>) {
    let places =
        || [outer, &[entry.error_at_key("").place, entry.error_at_value("").place]].concat();
    match &entry.value {
        Value::Table(inner) => inner.iter().for_each(|entry| quoted(entry, &[], texts)),
        Value::List(inner) => inner.iter().for_each(|entry| quoted(entry, &places(), texts)),
        Value::Text(_) => texts.push(Quoted { entry, places: places() }),
        _ => {}
    }
}

/// Adds what the reader cannot know: that a piece of text is a var, or is none.
fn explained(
    mut error: Error,
    suspect: Option<(&Entry, Option<Term>)>,
    vars: &[Var],
    values: &[i64],
) -> Error {
    match suspect {
        Some((entry, Some(term))) => {
            error.message += &format!("; {} can be {}", entry.value, term.value(values));
        }
        Some((entry, None)) if error.message.contains("number") => {
            error.message += &format!("; {}", vars::unknown(entry.text().unwrap_or(""), vars));
        }
        _ => {}
    }
    error
}
