//! The three problems, and their names.

use std::fmt;
use std::str::FromStr;

use crate::Error;
use crate::quote::excerpt;

/// A contest problem: a file format and a choice of rules.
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

    /// `runes`, `portals` or `slides`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Runes => "runes",
            Self::Portals => "portals",
            Self::Slides => "slides",
        }
    }

    /// The other names that it goes by.
    pub fn aliases(self) -> &'static [&'static str] {
        match self {
            Self::Runes => &["chess", "p3956"],
            Self::Portals => &["cf1520g"],
            Self::Slides => &["cornmaze", "p1825"],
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
