//! Making a failing input small.
//!
//! Edits are tried from coarse to fine until none keeps the failure. That can end on a board that
//! is only locally smallest, so smaller boards are then tried at random, and any that fails starts
//! the edits again. Runs go on side by side, yet the first to fail *in order* is always taken, so
//! the number of threads does not change the course that shrinking takes.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::finding::Progress;
use super::pass::Pass;
use super::trial::{SMALL, TINY, Trial, area};
use crate::error::{Error, Result};
use crate::generate::Generator;
use crate::in_order::find_in_order;
use crate::input::rng::Rng;
use crate::input::sketch::Sketch;
use crate::interrupt::Unwanted;
use crate::run::{Allowance, Judge, Verdict};

/// How long to go on at most, by the clock. Only a very slow starter needs that much.
const PATIENCE: Duration = Duration::from_secs(30);
/// The effort allowed while the board stays large, or each failure uses up the time or memory.
const EFFORT_WHEN_DEAR: Duration = Duration::from_secs(4);
/// How many smaller boards to try at random before giving up, and the effort allowed for them.
const LONG_SHOTS: usize = 1000;
const LONG_SHOT_EFFORT: Duration = Duration::from_millis(1500);
/// Roughly what it takes to edit, write, check and solve one cell of a board.
const EFFORT_PER_CELL: Duration = Duration::from_nanos(40);
/// Roughly what it takes to lay out a scratch folder and start a process.
const EFFORT_PER_RUN: Duration = Duration::from_millis(1);

pub(super) struct Shrinker<'a> {
    generator: &'a Generator,
    judge: &'a Judge,
    allowance: Allowance,
    best: Trial,
    started: Instant,
    log: Mutex<Log>,
    hasher: RandomState,
}

/// What has been tried so far.
#[derive(Default)]
struct Log {
    /// The hashes of inputs that did not show the failure, or have been left behind.
    settled: HashSet<u64>,
    /// The CPU time spent. Budgets count this, so that a busy machine shrinks just as far.
    effort: Duration,
}

impl<'a> Shrinker<'a> {
    pub fn new(
        generator: &'a Generator,
        judge: &'a Judge,
        allowance: Allowance,
        failure: Trial,
    ) -> Self {
        let (log, hasher) = Default::default();
        Self { generator, judge, allowance, best: failure, started: Instant::now(), log, hasher }
    }

    /// The smallest failure found, and whether there was time to try everything.
    pub fn run(mut self, progress: &mut dyn FnMut(Progress)) -> Result<(Trial, bool)> {
        loop {
            let mut is_smaller = false;
            let (rows, cols) = self.best.size();
            for pass in Pass::all(rows.max(cols)) {
                let (rows, cols) = self.best.size();
                progress(Progress::Shrinking { verdict: self.best.report.verdict, rows, cols });
                is_smaller |= self.sweep(pass)?;
            }
            if self.is_out_of_time() {
                return Ok((self.best, false));
            }
            if !is_smaller && !self.long_shots()? {
                return Ok((self.best, true));
            }
        }
    }

    /// Tries each edit of a pass once, keeping those that still fail.
    fn sweep(&mut self, pass: Pass) -> Result<bool> {
        let (mut next, mut is_smaller) = (0, false);
        while !self.is_out_of_time() {
            let boards = self.best.boards.clone();
            let candidates = pass.candidates(&boards);
            let edited = |index: usize| Some(candidates[index]());
            let Some((index, failure)) = self.first_failure(next..candidates.len(), edited)? else {
                break;
            };
            self.move_to(failure);
            (next, is_smaller) = (index, true);
        }
        Ok(is_smaller)
    }

    /// Tries smaller boards that no single edit leads to.
    fn long_shots(&mut self) -> Result<bool> {
        let [board] = &self.best.boards.clone()[..] else { return Ok(false) };
        let (enough, (rows, cols)) = (self.log().effort + LONG_SHOT_EFFORT, board.size());
        let cuts = Pass::Cut(1).edits(board);
        let shot = |number: usize| {
            let mut rng = Rng::new((rows * cols) as u64, number);
            if self.log().effort > enough || cuts.is_empty() {
                None
            } else if rng.coin() {
                let side = rng.within(rows.min(cols) - 1..=rows.max(cols)).max(1);
                self.generator.sample(rng.below(1 << 30), side).draw().ok()?.0.pop()
            } else {
                Some(cuts[rng.below(cuts.len())]().shaken(&mut rng))
            }
        };
        let smaller = |number| Some(vec![shot(number)?]).filter(|new| area(new) < rows * cols);
        let found = self.first_failure(0..LONG_SHOTS, smaller)?;
        Ok(found.map(|(_, failure)| self.move_to(failure)).is_some())
    }

    /// No input is taken twice, so shrinking ends even where one edit undoes another.
    fn move_to(&mut self, failure: Trial) {
        let left = std::mem::replace(&mut self.best, failure);
        self.log().settled.insert(self.hasher.hash_one(&left.case.input));
    }

    fn first_failure(
        &self,
        indices: Range<usize>,
        candidate: impl Fn(usize) -> Option<Vec<Sketch>> + Sync,
    ) -> Result<Option<(usize, Trial)>> {
        let work = |index, unwanted: Unwanted| {
            candidate(index).map_or(Ok(None), |boards| self.attempt(boards, unwanted))
        };
        let found = find_in_order(indices, self.judge.threads, work, |index, trial| {
            match self.judge.interrupt.check().and(trial) {
                Ok(None) => self.is_out_of_time().then_some(Ok::<_, Error>(None)),
                found => Some(found.map(|trial| Some((index, trial?)))),
            }
        });
        found.unwrap_or(Ok(None))
    }

    /// The run on `boards`, if they are a fair input and the solution fails on it in the same way.
    fn attempt(&self, boards: Vec<Sketch>, unwanted: Unwanted) -> Result<Option<Trial>> {
        let input = self.generator.write(&boards);
        let hash = self.hasher.hash_one(&input);
        if input == self.best.case.input || self.log().settled.contains(&hash) {
            return Ok(None);
        }
        self.log().effort += EFFORT_PER_CELL * area(&boards) as u32;
        let Ok(case) = self.generator.admit(input) else { return Ok(None) };
        // Most edits of a long trail just break it, and those are seldom worth a run.
        let is_broken = (self.best.case.has_route, case.has_route) == (Some(true), Some(false));
        if is_broken && area(&boards) > TINY {
            return Ok(None);
        }
        let case = self.generator.answered(case)?;
        let trial = Trial::run(self.judge, boards, case, self.allowance, unwanted)?;
        let mut log = self.log();
        // A solution that timed out may have been waiting, not working.
        let timed_out = trial.report.verdict == Verdict::TimeLimit;
        log.effort += EFFORT_PER_RUN + if timed_out { trial.took } else { trial.report.cpu };
        if trial.fails_like(&self.best) {
            return Ok(Some(trial));
        }
        log.settled.insert(hash);
        Ok(None)
    }

    fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_out_of_time(&self) -> bool {
        let report = &self.best.report;
        let is_dear = self.best.area() > SMALL
            || matches!(report.verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
        self.started.elapsed() > PATIENCE || (is_dear && self.log().effort > EFFORT_WHEN_DEAR)
    }
}
