//! The setter's own programs: a reference solution, and a checker. Their faults are never blamed
//! on the solution under test.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use super::compile::Compilers;
use super::limits::{Limits, MIB};
use super::program::{Program, absolute, is_executable};
use super::report::{Verdict, excerpt, last_words};
use super::scratch::Scratch;
use super::solution::Solution;
use super::watch::{self, Run};
use crate::error::{Error, Result};
use crate::interrupt::{Interrupt, Stop};

/// An input up to this long is quoted where the reference fails on it.
const LONGEST_QUOTED: usize = 600;

/// A reference solution or a checker, ready to run.
#[derive(Clone, Debug)]
pub struct Helper {
    /// As in "the checker `check.cpp`".
    title: String,
    solution: Solution,
    limits: Limits,
    interrupt: Interrupt,
}

impl Helper {
    /// Takes a source file, a program, or a command in one word. `role` is what messages call it.
    /// It gets several times the `limits` of the solution.
    pub fn build(
        role: &str,
        path: &Path,
        compilers: &Compilers,
        limits: Limits,
        interrupt: &Interrupt,
    ) -> Result<Self> {
        let text = path.to_string_lossy();
        let title = format!("the {role} `{text}`");
        let command: Vec<OsString> = match path.is_file() {
            true => vec![if is_executable(path) { absolute(path) } else { path.into() }],
            false => text.split_whitespace().map(Into::into).collect(),
        };
        let time = limits.time.saturating_mul(5).max(Duration::from_secs(5));
        let limits = Limits { time, memory: limits.memory.max(2048 * MIB) };
        match Solution::build_for_any_io(&command, &[], compilers, limits, interrupt) {
            Ok(solution) => Ok(Self { title, solution, limits, interrupt: interrupt.clone() }),
            Err(Error::Compile(message)) => {
                Err(Error::Request(format!("{title} does not compile:\n{message}")))
            }
            Err(error) => Err(error),
        }
    }

    /// Its output for an input.
    pub(crate) fn answer(&self, input: &[u8]) -> Result<String> {
        let mut scratch = Scratch::new()?;
        self.solution.io.give(&mut scratch, input)?;
        let run = self.run(&self.solution.program, &scratch, self.interrupt.alone())?;
        let Some(mut message) = self.breakdown(&run, &scratch) else {
            return self.solution.io.answer(&scratch).map_err(Error::Request);
        };
        message += &match input.len() <= LONGEST_QUOTED {
            true => format!("\nIts input was:\n{}", String::from_utf8_lossy(input).trim_end()),
            false => format!("\nIts input had {} bytes; --size makes smaller ones.", input.len()),
        };
        Err(Error::Request(message))
    }

    /// What it finds wrong with an output, if anything. It is called as testlib's checkers are.
    pub(super) fn check(&self, files: [&[u8]; 3], stop: Stop) -> Result<Option<(Verdict, String)>> {
        /// Testlib's `_fail`, a panic in Rust, and a shell's word for a command that died.
        const fn is_own_failure(code: i32) -> bool {
            matches!(code, 3 | 101 | 126..=192)
        }
        let (mut scratch, mut program) = (Scratch::new()?, self.solution.program.clone());
        for (name, bytes) in ["input", "output", "answer"].into_iter().zip(files) {
            scratch.give(bytes, &[name], false)?;
            program.words.push(name.into());
        }
        let run = self.run(&program, &scratch, stop)?;
        let Some(breakdown) = self.breakdown(&run, &scratch) else { return Ok(None) };
        let said = scratch.errors() + &scratch.output();
        // Python and Java exit with 1 on an exception, which is also the code for a wrong answer.
        let has_thrown = ["Traceback (most recent call", "Exception in thread"]
            .iter()
            .any(|sign| said.contains(sign));
        if has_thrown || run.code.is_none_or(is_own_failure) {
            return Ok(Some((Verdict::NotJudged, breakdown)));
        }
        let reason = said
            .trim()
            .lines()
            .next()
            .map_or("refused by the checker".into(), |line| excerpt(line, 100));
        Ok(Some((Verdict::WrongAnswer, reason)))
    }

    fn run(&self, program: &Program, scratch: &Scratch, stop: Stop) -> Result<Run> {
        watch::run(program, scratch, self.limits.into(), stop).map_err(|error| match error {
            Error::Io { action, source } => {
                Error::Io { action: format!("{action} for {}", self.title), source }
            }
            error => error,
        })
    }

    fn breakdown(&self, run: &Run, scratch: &Scratch) -> Option<String> {
        let (verdict, reason) = run.fault.as_ref()?;
        let what = match verdict {
            Verdict::RuntimeError => "crashed",
            Verdict::TimeLimit => "timed out",
            _ => "passed a limit",
        };
        let said = last_words(&scratch.errors());
        let said = String::from_iter(said.lines().map(|line| format!("\n  | {line}")));
        Some(format!("{} {what} ({reason}), which is no fault of the solution{said}", self.title))
    }
}
