//! What a stress test reports.

use std::collections::BTreeSet;
use std::time::Duration;

use super::trial::Trial;
use crate::generate::Case;
use crate::run::{Report, Verdict};

/// What a stress test is doing.
#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// The solution has passed this many rounds.
    Passed(usize),
    /// It failed, and this is the size of the smallest board so far.
    Shrinking {
        /// How it failed.
        verdict: Verdict,
        /// The board's rows.
        rows: usize,
        /// The board's columns.
        cols: usize,
    },
}

/// The outcome of a stress test.
#[derive(Clone, Debug)]
pub enum Finding {
    /// The solution passed every round.
    Nothing(Tried),
    /// It failed one.
    Failure(Counterexample),
}

/// What the rounds that a solution passed were like.
#[derive(Clone, Debug, Default)]
pub struct Tried {
    /// How many there were.
    pub rounds: usize,
    /// How many had no route.
    pub without_route: usize,
    /// The names of their shapes.
    pub shapes: BTreeSet<String>,
    /// The rows and columns of the largest board.
    pub largest: (usize, usize),
    /// The most CPU time that a run took.
    pub most_cpu: Duration,
    /// The most memory that a run took, in bytes.
    pub most_memory: u64,
}

/// A fair input on which a solution fails.
#[derive(Clone, Debug)]
pub struct Counterexample {
    /// The input, after shrinking, with the right answer.
    pub case: Case,
    /// How many cases of the problem it holds.
    pub boards: usize,
    /// The rows and columns of the largest.
    pub size: (usize, usize),
    /// How the solution did on it.
    pub report: Report,
    /// The round that first failed, from 1.
    pub round: usize,
    /// The shape of that round's input.
    pub shape: String,
    /// The rows and columns of that round's input.
    pub first_size: (usize, usize),
    /// Whether shrinking ran out of ideas rather than of time.
    pub fully_shrunk: bool,
    /// Whether the solution failed on it again when run alone. If not, it depends on chance.
    pub repeats: bool,
}

impl Tried {
    pub(super) fn add(&mut self, shape: &str, trial: &Trial) {
        self.rounds += 1;
        self.without_route += usize::from(trial.case.has_route == Some(false));
        self.shapes.insert(shape.into());
        let (rows, cols) = trial.size();
        if rows * cols > self.largest.0 * self.largest.1 {
            self.largest = (rows, cols);
        }
        self.most_cpu = self.most_cpu.max(trial.report.cpu);
        self.most_memory = self.most_memory.max(trial.report.memory);
    }
}
