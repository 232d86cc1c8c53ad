//! One run of a solution, and its verdict.

use super::compare::{Inexact, difference};
use super::helper::Helper;
use super::limits::{Allowance, Limits};
use super::meter::Usage;
use super::report::{Report, Verdict, excerpt, last_words};
use super::scratch::Scratch;
use super::solution::Solution;
use super::watch::{self, Run};
use crate::error::Result;
use crate::interrupt::{Interrupt, Stop, Unwanted};

/// A solution, and the conditions under which it is run.
#[derive(Clone, Debug)]
pub struct Judge {
    /// What to run.
    pub solution: Solution,
    /// What one run may use.
    pub limits: Limits,
    /// Which outputs are right.
    pub comparison: Comparison,
    /// How many runs may go on at once.
    pub threads: usize,
    /// Stops every run when raised.
    pub interrupt: Interrupt,
}

/// How an output is held against the right one. Whitespace at the ends of lines never counts.
#[derive(Clone, Debug)]
pub enum Comparison {
    /// They must be the same.
    Exact,
    /// A number that is written with a decimal point may be missed by 1e-6, absolute or relative.
    Decimals,
    /// Any number may.
    Numbers,
    /// A program decides.
    Checker(Box<Helper>),
}

impl Judge {
    /// Runs the solution once on `input`, in a scratch folder of its own.
    pub fn run(&self, input: &[u8], expected: &str) -> Result<Report> {
        self.run_within(self.limits.into(), input, expected, &|| false)
    }

    /// As [`Self::run`]. A run that becomes `unwanted` ends as if interrupted.
    pub(crate) fn run_within(
        &self,
        allowance: Allowance,
        input: &[u8],
        expected: &str,
        unwanted: Unwanted,
    ) -> Result<Report> {
        let (Solution { program, io }, stop) = (&self.solution, self.interrupt.or(unwanted));
        let mut scratch = Scratch::new()?;
        io.give(&mut scratch, input)?;
        let Run { fault, usage: Usage { cpu, memory }, .. } =
            watch::run(program, &scratch, allowance, stop)?;

        let (answer, errors) = (io.answer(&scratch), scratch.errors());
        let fault = match (fault, &answer) {
            (None, Ok(answer)) => self.compare(input, answer, expected, stop)?,
            (None, Err(reason)) => Some((Verdict::WrongAnswer, reason.clone())),
            (fault, _) => fault,
        };
        let wants_file_io = fault.as_ref().and_then(|_| io.wanted(&scratch, &errors));
        let (verdict, reason) = fault.unwrap_or((Verdict::Accepted, String::new()));
        let answer = excerpt(answer.unwrap_or_default().trim_ascii_end(), 200);
        Ok(Report {
            verdict,
            reason,
            cpu,
            memory,
            answer,
            errors: last_words(&errors),
            wants_file_io,
        })
    }

    fn compare(
        &self,
        input: &[u8],
        answer: &str,
        expected: &str,
        stop: Stop,
    ) -> Result<Option<(Verdict, String)>> {
        let inexact = match &self.comparison {
            Comparison::Exact => Inexact::None,
            Comparison::Decimals => Inexact::Decimals,
            Comparison::Numbers => Inexact::All,
            Comparison::Checker(checker) => {
                return checker.check([input, answer.as_bytes(), expected.as_bytes()], stop);
            }
        };
        Ok(difference(expected, answer, inexact).map(|reason| (Verdict::WrongAnswer, reason)))
    }
}
