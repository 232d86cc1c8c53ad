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

use super::edit::{Pass, shake};
use super::{Progress, SMALL, Stress, TINY, Trial};
use crate::board::Board;
use crate::generate::Rng;
use crate::parallel::{Unwanted, find_in_order};
use crate::run::Allowance;
use crate::{Error, Result, Verdict};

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
    stress: &'a Stress,
    allowance: Allowance,
    best: Trial,
    started: Instant,
    log: Mutex<Log>,
    hasher: RandomState,
}

/// What has been tried so far.
#[derive(Default)]
struct Log {
    /// The hashes of inputs that did not show the failure.
    misses: HashSet<u64>,
    /// The CPU time spent. Budgets count this, so that a busy machine shrinks just as far.
    effort: Duration,
}

impl<'a> Shrinker<'a> {
    pub fn new(stress: &'a Stress, allowance: Allowance, failure: Trial) -> Self {
        let (log, hasher) = Default::default();
        Self { stress, allowance, best: failure, started: Instant::now(), log, hasher }
    }

    /// The smallest failure found, and whether there was time to try everything.
    pub fn run(mut self, progress: &mut dyn FnMut(Progress)) -> Result<(Trial, bool)> {
        loop {
            let mut is_smaller = false;
            for pass in Pass::all(&self.best.board) {
                let (rows, cols) = self.best.board.size();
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
            let board = &self.best.board;
            let edits = pass.edits(board);
            let edited = |index: usize| Some(edits[index].apply(board)).filter(|new| new != board);
            let Some((index, failure)) = self.first_failure(next..edits.len(), edited)? else {
                break;
            };
            (next, self.best, is_smaller) = (index, failure, true);
        }
        Ok(is_smaller)
    }

    /// Tries smaller boards that no single edit leads to.
    fn long_shots(&mut self) -> Result<bool> {
        let (board, enough) = (&self.best.board, self.log().effort + LONG_SHOT_EFFORT);
        let cuts = Pass::Cut(1).edits(board);
        let shot = |number: usize| {
            let mut rng = Rng::new(board.area() as u64, number);
            if self.log().effort > enough || cuts.is_empty() {
                None
            } else if rng.coin() {
                let side = rng.within(board.rows.min(board.cols) - 1..=board.rows.max(board.cols));
                Some(self.stress.generator.sample(rng.below(1 << 30), side).make().ok()?.0)
            } else {
                Some(shake(cuts[rng.below(cuts.len())].apply(board), &mut rng))
            }
        };
        let smaller = |number| shot(number).filter(|new| new.area() < board.area());
        let found = self.first_failure(0..LONG_SHOTS, smaller)?;
        Ok(found.map(|(_, failure)| self.best = failure).is_some())
    }

    fn first_failure(
        &self,
        indices: Range<usize>,
        candidate: impl Fn(usize) -> Option<Board> + Sync,
    ) -> Result<Option<(usize, Trial)>> {
        let work = |index, unwanted: Unwanted| {
            candidate(index).map_or(Ok(None), |board| self.attempt(board, unwanted))
        };
        let found = find_in_order(indices, self.stress.judge.threads, work, |index, trial| {
            match self.stress.judge.interrupt.check().and(trial) {
                Ok(None) => self.is_out_of_time().then_some(Ok::<_, Error>(None)),
                found => Some(found.map(|trial| Some((index, trial?)))),
            }
        });
        found.unwrap_or(Ok(None))
    }

    /// The run on `board`, if that is a fair input and the solution fails on it in the same way.
    fn attempt(&self, board: Board, unwanted: Unwanted) -> Result<Option<Trial>> {
        self.log().effort += EFFORT_PER_CELL * board.area() as u32;
        let Some(case) = self.stress.generator.statement.admit(&board) else { return Ok(None) };
        let hash = self.hasher.hash_one(&case.input);
        // Most edits of a long trail just break it, and those are seldom worth a run.
        let is_broken = case.answer == -1 && self.best.case.answer != -1 && board.area() > TINY;
        if is_broken || self.log().misses.contains(&hash) {
            return Ok(None);
        }
        let trial = self.stress.trial(board, case, self.allowance, unwanted)?;
        let mut log = self.log();
        // A solution that timed out may have been waiting, not working.
        let timed_out = trial.report.verdict == Verdict::TimeLimit;
        log.effort += EFFORT_PER_RUN + if timed_out { trial.took } else { trial.report.cpu };
        if trial.fails_like(&self.best) {
            return Ok(Some(trial));
        }
        log.misses.insert(hash);
        Ok(None)
    }

    fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_out_of_time(&self) -> bool {
        let Trial { board, report, .. } = &self.best;
        let is_dear = board.area() > SMALL
            || matches!(report.verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
        self.started.elapsed() > PATIENCE || (is_dear && self.log().effort > EFFORT_WHEN_DEAR)
    }
}
