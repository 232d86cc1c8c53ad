//! The rounds of a stress test.

use std::time::Duration;

use super::finding::{Counterexample, Finding, Progress, Tried};
use super::schedule;
use super::shrink::Shrinker;
use super::trial::{SMALL, TINY, Trial, area};
use crate::error::Result;
use crate::generate::Generator;
use crate::in_order::find_in_order;
use crate::interrupt::Unwanted;
use crate::run::{Allowance, Judge, Verdict};

/// A solution that spends this long on a tiny board is most likely in an endless loop.
const SUSPICIOUS: Duration = Duration::from_secs(1);

/// A stress test: inputs from tiny to full size, until the solution fails on one.
#[derive(Clone)]
pub struct Stress {
    /// Where the inputs come from.
    pub generator: Generator,
    /// The solution and its limits.
    pub judge: Judge,
    /// How many inputs to try.
    pub rounds: usize,
}

/// How far the rounds have come.
struct Search {
    tried: Tried,
    /// The time of the solution's quickest pass, which is mostly that of starting it.
    quickest: Option<Duration>,
    /// Whether to stop at [`SUSPICIOUS`] on tiny boards. One false alarm ends that.
    suspects_loops: bool,
}

/// See the fields of [`Counterexample`].
struct Shrunk {
    trial: Trial,
    fully_shrunk: bool,
    repeats: bool,
}

impl Stress {
    /// Runs the rounds, and shrinks the first input on which the solution fails. For a solution
    /// that does not depend on chance or speed, the generator's seed decides which round that is.
    pub fn run(&self, mut progress: impl FnMut(Progress) + Send) -> Result<Finding> {
        self.generator.check_answers()?;
        let mut search = Search { tried: Tried::default(), quickest: None, suspects_loops: true };
        while let Some((shape, mut first)) = self.next_failure(&mut search, &mut progress)? {
            if let Some(shrunk) = self.examine(&mut first, search.quickest, &mut progress)? {
                return Ok(Finding::Failure(Counterexample {
                    size: shrunk.trial.size(),
                    boards: shrunk.trial.boards.len(),
                    case: shrunk.trial.case,
                    report: shrunk.trial.report,
                    round: search.tried.rounds + 1,
                    shape: shape.into(),
                    first_size: first.size(),
                    fully_shrunk: shrunk.fully_shrunk,
                    repeats: shrunk.repeats,
                }));
            }
            search.tried.add(shape, &first);
            search.suspects_loops = false;
        }
        Ok(Finding::Nothing(search.tried))
    }

    /// Goes on with the rounds, and returns the shape and run of the first that seems to fail.
    fn next_failure(
        &self,
        search: &mut Search,
        progress: &mut (dyn FnMut(Progress) + Send),
    ) -> Result<Option<(&str, Trial)>> {
        let (rounds, suspects_loops) = (search.tried.rounds..self.rounds, search.suspects_loops);
        let play = |round, unwanted: Unwanted| {
            let planned = schedule::plan(&self.generator, round, self.rounds);
            let (boards, case) = planned.draw()?;
            let case = self.generator.answered(case)?;
            let mut allowance = Allowance::from(self.judge.limits);
            if suspects_loops && area(&boards) <= TINY {
                allowance.cpu = allowance.cpu.min(SUSPICIOUS);
            }
            Ok((
                planned.shape.name.as_str(),
                Trial::run(&self.judge, boards, case, allowance, unwanted)?,
            ))
        };
        let take = |_, played: Result<(_, Trial)>| match played {
            Ok((shape, trial)) if trial.report.verdict == Verdict::Accepted => {
                search.quickest = Some(trial.took.min(search.quickest.unwrap_or(trial.took)));
                search.tried.add(shape, &trial);
                progress(Progress::Passed(search.tried.rounds));
                None
            }
            failure => Some(failure),
        };
        find_in_order(rounds, self.judge.threads, play, take).transpose()
    }

    /// Shrinks a failure. If it was a false alarm, returns `None` and puts the passing run in its
    /// place.
    fn examine(
        &self,
        failure: &mut Trial,
        quickest: Option<Duration>,
        progress: &mut (dyn FnMut(Progress) + Send),
    ) -> Result<Option<Shrunk>> {
        let full = Allowance::from(self.judge.limits);
        // An endless loop shows as well under a short limit, which makes each step far cheaper.
        // A solution that is merely slow passes the result under the full one.
        let cpu = quickest.map_or(full.cpu / 30, |time| 4 * time).max(Duration::from_millis(30));
        let may_loop = failure.report.verdict == Verdict::TimeLimit && failure.area() <= SMALL;
        if may_loop && cpu < full.cpu / 2 {
            let shrunk =
                self.shrink(failure, Allowance { cpu, wall: 3 * cpu, ..full }, progress)?;
            if shrunk.repeats {
                return Ok(Some(shrunk));
            }
        }
        if matches!(failure.report.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) {
            *failure = failure.again(&self.judge)?;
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
        progress: &mut (dyn FnMut(Progress) + Send),
    ) -> Result<Shrunk> {
        let (smallest, fully_shrunk) =
            Shrinker::new(&self.generator, &self.judge, allowance, failure.clone())
                .run(progress)?;
        let second = smallest.again(&self.judge)?;
        let repeats = second.fails_like(&smallest);
        Ok(Shrunk { trial: if repeats { second } else { smallest }, fully_shrunk, repeats })
    }
}
