//! The built-in problems, by name or by the look of an input.

use std::fmt;
use std::str::FromStr;

use super::preset::Preset;
use super::presets::{portals, runes, slides};
use super::words::Words;
use crate::Error;
use crate::quote::excerpt;

/// A built-in contest problem: a file format and a choice of rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Problem {
    /// NOIP 2017 "Chessboard", Luogu P3956.
    Runes,
    /// Codeforces 1520G "To Go Or Not To Go?".
    Portals,
    /// USACO "Corn Maze", Luogu P1825.
    Slides,
}

impl Problem {
    /// Every problem.
    pub const ALL: [Self; 3] = [Self::Runes, Self::Portals, Self::Slides];

    pub(super) fn preset(self) -> &'static Preset {
        &[runes::PRESET, portals::PRESET, slides::PRESET][self as usize]
    }

    /// `runes`, `portals` or `slides`.
    pub fn name(self) -> &'static str {
        self.preset().name
    }

    /// The other names that it goes by.
    pub fn aliases(self) -> &'static [&'static str] {
        self.preset().aliases
    }

    /// Tells the problem by the first line of an input.
    pub(super) fn detect(mut words: Words) -> Result<Self, Error> {
        let first = words.peek();
        match words.skip_line() {
            3 => Ok(Self::Portals),
            2 if words.peek().text.starts_with(|c: char| c.is_ascii_digit() || c == '-') => {
                Ok(Self::Runes)
            }
            2 => Ok(Self::Slides),
            0 => Err(words.unexpected(first, "a contest input, but it is empty")),
            count => Err(words.error(
                first.offset,
                format!(
                    "found {count} {} on the first line, expected two numbers (runes, slides) or three \
                     (portals); with --problem, numbers may be laid out in any way",
                    if count == 1 { "word" } else { "words" }
                ),
            )),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Problem {
    type Err = Error;

    /// Takes a name or an alias, in any letter case.
    fn from_str(name: &str) -> Result<Self, Error> {
        let goes_by = |problem: &Self| {
            let mut names = problem.aliases().iter().copied().chain([problem.name()]);
            names.any(|known| known.eq_ignore_ascii_case(name))
        };
        Self::ALL.into_iter().find(goes_by).ok_or_else(|| {
            let known = Self::ALL
                .map(|problem| format!("{problem} (also {})", problem.aliases().join(", ")));
            Error::new(format!(
                "unknown problem {}, expected one of {}",
                excerpt(name),
                known.join(", ")
            ))
        })
    }
}
