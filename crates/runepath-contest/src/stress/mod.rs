//! Searching for an input on which a solution fails.

mod edit;
mod schedule;
mod shrink;

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use crate::board::Board;
use crate::parallel::{Unwanted, find_in_order};
use crate::run::Allowance;
use crate::{Case, Generator, Judge, Report, Result, Verdict};
use shrink::Shrinker;

/// A stress test: inputs from tiny to full size, until the solution fails on one.
#[derive(Clone, Debug)]
pub struct Stress {
    /// Where the inputs come from.
    pub generator: Generator,
    /// The solution and its limits.
    pub judge: Judge,
    /// How many inputs to try.
    pub rounds: usize,
}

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
    pub shapes: BTreeSet<&'static str>,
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
    /// Its rows and columns.
    pub size: (usize, usize),
    /// How the solution did on it.
    pub report: Report,
    /// The round that first failed, from 1.
    pub round: usize,
    /// The shape of that round's input.
    pub shape: &'static str,
    /// The rows and columns of that round's input.
    pub first_size: (usize, usize),
    /// Whether shrinking ran out of ideas rather than of time.
    pub fully_shrunk: bool,
    /// Whether the solution failed on it again when run alone. If not, it depends on chance.
    pub repeats: bool,
}

/// One run, with its input.
#[derive(Clone)]
struct Trial {
    board: Board,
    case: Case,
    report: Report,
    /// By the clock.
    took: Duration,
}

impl Trial {
    fn fails_like(&self, other: &Self) -> bool {
        let (this, other) = (&self.report, &other.report);
        this.verdict == other.verdict
            && (this.verdict != Verdict::RuntimeError || this.reason == other.reason)
    }
}

impl Stress {
    /// Runs the rounds, and shrinks the first input on which the solution fails. For a solution
    /// that does not depend on chance or speed, the generator's seed decides the outcome.
    pub fn run(&self, mut progress: impl FnMut(Progress)) -> Result<Finding> {
        let mut tried = Tried::default();
        let mut quickest = None;
        loop {
            let work = |round, unwanted: Unwanted| {
                let planned = schedule::plan(&self.generator, round, self.rounds);
                let (board, case) = planned.make()?;
                let trial = self.trial(board, case, self.judge.limits.into(), unwanted)?;
                Ok((planned.shape.name, trial))
            };
            let rounds = tried.rounds..self.rounds;
            let failure =
                find_in_order(rounds, self.judge.threads, work, |_, result: Result<_>| {
                    let (shape, trial) = match result {
                        Ok((shape, trial)) if trial.report.verdict == Verdict::Accepted => {
                            (shape, trial)
                        }
                        failure => return Some(failure),
                    };
                    quickest = Some(trial.took.min(quickest.unwrap_or(trial.took)));
                    tried.add(shape, &trial);
                    progress(Progress::Passed(tried.rounds));
                    None
                });
            let Some((shape, mut first)) = failure.transpose()? else {
                return Ok(Finding::Nothing(tried));
            };

            if let Some(Shrunk { trial, fully_shrunk, repeats }) =
                self.examine(&mut first, quickest, &mut progress)?
            {
                return Ok(Finding::Failure(Counterexample {
                    case: trial.case,
                    size: trial.board.size(),
                    report: trial.report,
                    round: tried.rounds + 1,
                    shape,
                    first_size: first.board.size(),
                    fully_shrunk,
                    repeats,
                }));
            }
            tried.add(shape, &first);
        }
    }

    /// Shrinks a failure. If it was owed to the load, returns `None` and puts the passing run in
    /// its place. `quickest` is the time of the solution's quickest pass.
    fn examine(
        &self,
        failure: &mut Trial,
        quickest: Option<Duration>,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Option<Shrunk>> {
        let full = Allowance::from(self.judge.limits);
        // An endless loop shows as well under a short limit, which makes each step far cheaper.
        // A solution that is merely slow passes the result under the full one.
        let cpu = quickest.map_or(full.cpu / 10, |time| (4 * time).max(Duration::from_millis(30)));
        if failure.report.verdict == Verdict::TimeLimit && cpu < full.cpu / 2 {
            let short = Allowance { cpu, wall: 3 * cpu, ..full };
            let shrunk = self.shrink(failure, short, progress)?;
            if shrunk.repeats {
                return Ok(Some(shrunk));
            }
        }
        if matches!(failure.report.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) {
            *failure = self.again(failure)?;
        }
        if failure.report.verdict == Verdict::Accepted {
            return Ok(None);
        }
        let shrunk = self.shrink(failure, full, progress)?;
        // Shrinking a time-out ends at the very edge of the limit, where a run may go either way.
        if !shrunk.repeats && failure.report.verdict == Verdict::TimeLimit {
            return Ok(Some(Shrunk { trial: failure.clone(), fully_shrunk: false, repeats: true }));
        }
        Ok(Some(shrunk))
    }

    fn shrink(
        &self,
        failure: &Trial,
        allowance: Allowance,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Shrunk> {
        let (smallest, fully_shrunk) =
            Shrinker::new(self, allowance, failure.clone()).run(progress)?;
        let second = self.again(&smallest)?;
        let repeats = second.fails_like(&smallest);
        Ok(Shrunk { trial: if repeats { second } else { smallest }, fully_shrunk, repeats })
    }

    /// Repeats a run alone, under the full limits.
    fn again(&self, trial: &Trial) -> Result<Trial> {
        self.trial(trial.board.clone(), trial.case.clone(), self.judge.limits.into(), &|| false)
    }

    fn trial(
        &self,
        board: Board,
        case: Case,
        within: Allowance,
        unwanted: Unwanted,
    ) -> Result<Trial> {
        let started = Instant::now();
        let report = self.judge.run_within(within, &case.input, &case.output(), unwanted)?;
        Ok(Trial { board, case, report, took: started.elapsed() })
    }
}

struct Shrunk {
    trial: Trial,
    fully_shrunk: bool,
    repeats: bool,
}

impl Tried {
    fn add(&mut self, shape: &'static str, trial: &Trial) {
        self.rounds += 1;
        self.without_route += usize::from(trial.case.answer == -1);
        self.shapes.insert(shape);
        if trial.board.area() > self.largest.0 * self.largest.1 {
            self.largest = trial.board.size();
        }
        self.most_cpu = self.most_cpu.max(trial.report.cpu);
        self.most_memory = self.most_memory.max(trial.report.memory);
    }
}
