//! One run of a stress test, with its input.

use std::time::{Duration, Instant};

use crate::error::{Error, Result};
use crate::generate::Case;
use crate::input::board::Spot;
use crate::input::sketch::Sketch;
use crate::interrupt::Unwanted;
use crate::run::{Allowance, Judge, Report, Verdict};

/// On a board of up to this area, even a search of every route takes no time.
pub(super) const TINY: usize = 25;
/// Boards up to this area are cheap to try, and small enough to study.
pub(super) const SMALL: usize = 150;

#[derive(Clone)]
pub(super) struct Trial {
    /// A board for each case of the input.
    pub boards: Vec<Sketch>,
    pub case: Case,
    pub report: Report,
    /// By the clock.
    pub took: Duration,
}

impl Trial {
    pub fn run(
        judge: &Judge,
        boards: Vec<Sketch>,
        case: Case,
        within: Allowance,
        unwanted: Unwanted,
    ) -> Result<Self> {
        let started = Instant::now();
        let report = judge.run_within(within, &case.input, &case.output, unwanted)?;
        match report.verdict {
            Verdict::NotJudged => Err(Error::Request(report.reason)),
            _ => Ok(Self { boards, case, report, took: started.elapsed() }),
        }
    }

    /// Repeats it alone, under the full limits.
    pub fn again(&self, judge: &Judge) -> Result<Self> {
        Self::run(judge, self.boards.clone(), self.case.clone(), judge.limits.into(), &|| false)
    }

    /// The rows and columns of its largest board.
    pub fn size(&self) -> Spot {
        let sizes = self.boards.iter().map(|board| board.size());
        sizes.max_by_key(|(rows, cols)| rows * cols).unwrap_or_default()
    }

    pub fn area(&self) -> usize {
        area(&self.boards)
    }

    pub fn fails_like(&self, other: &Self) -> bool {
        let (this, other) = (&self.report, &other.report);
        this.verdict == other.verdict
            && (this.verdict != Verdict::RuntimeError || this.reason == other.reason)
    }
}

pub(super) fn area(boards: &[Sketch]) -> usize {
    boards.iter().map(|board| board.size()).map(|(rows, cols)| rows * cols).sum()
}
