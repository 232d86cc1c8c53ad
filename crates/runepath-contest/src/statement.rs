//! What each statement allows and promises.

use std::ops::RangeInclusive;
use std::time::Duration;

use runepath_formats::contest::{self, Problem};

use crate::board::Board;
use crate::{Limits, MIB, validate};

/// The most coloured cells that a `runes` input may list.
pub(crate) const MOST_RUNES: usize = 1000;
/// The dearest step or toll in `portals`.
pub(crate) const DEAREST: u32 = 1_000_000_000;

/// A problem with its limits and, unless they are lifted, its guarantees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Statement {
    /// Which problem.
    pub problem: Problem,
    /// Whether inputs keep the promises that a solution may rely on, such as a coloured start.
    pub guarantees: bool,
}

/// An input and its right answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// The input, as ASCII lines that end in LF.
    pub input: Vec<u8>,
    /// The least cost, or -1 where there is no route.
    pub answer: i64,
}

impl Case {
    /// The text of the answer file.
    pub fn output(&self) -> String {
        format!("{}\n", self.answer)
    }
}

impl Statement {
    /// The statement as the contest set it.
    pub fn of(problem: Problem) -> Self {
        Self { problem, guarantees: true }
    }

    /// How many rows, or columns, a board may have.
    pub fn sides(self) -> RangeInclusive<usize> {
        match self.problem {
            Problem::Runes => 1..=100,
            Problem::Portals => 2..=2000,
            Problem::Slides => 2..=300,
        }
    }

    /// The time and memory that the contest gave a solution.
    pub fn limits(self) -> Limits {
        let (seconds, mebibytes) = match self.problem {
            Problem::Runes => (1, 256),
            Problem::Portals => (3, 512),
            Problem::Slides => (1, 128),
        };
        Limits { time: Duration::from_secs(seconds), memory: mebibytes * MIB }
    }

    /// Checks that `input` keeps the format to the byte, the limits and the guarantees.
    /// The error is the first fault, with its line and column.
    pub fn validate(self, input: &[u8]) -> Result<(), runepath_formats::Error> {
        validate::check(self, input)
    }

    /// The case that `board` makes, or `None` if it is no fair input. Every generated or shrunk
    /// board passes through here before a solution sees it.
    pub(crate) fn admit(self, board: &Board) -> Option<Case> {
        let input = board.to_input();
        self.validate(&input).ok()?;
        let answer = self.solve(&input).ok()?.unwrap_or(-1);
        Some(Case { input, answer })
    }

    pub(crate) fn solve(self, input: &[u8]) -> Result<Option<i64>, runepath_formats::Error> {
        // One thread, since the callers already keep every core busy with a board of its own.
        contest::solve(input, Some(self.problem), 1)
    }
}
