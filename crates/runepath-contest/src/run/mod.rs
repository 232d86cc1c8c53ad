//! Running a solution under limits. This guards against mistakes; it is no sandbox.

mod meter;
mod process;
mod report;
mod scratch;
mod solution;

use std::fmt;
use std::path::Path;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use crate::error::Doing;
use crate::parallel::Unwanted;
use crate::{Error, Interrupt, Result};
use meter::{Meter, Usage};
use process::Running;
pub use report::{Report, Verdict};
use scratch::Scratch;
pub use solution::Solution;

/// The bytes in a mebibyte.
pub const MIB: u64 = 1 << 20;
const MOST_OUTPUT: u64 = 16 * MIB;

/// What a solution may use in one run. Displays every limit in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    /// Resident memory or static data, in bytes.
    pub memory: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: Duration::from_secs(1), memory: 256 * MIB }
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Allowance { cpu, wall, memory } = (*self).into();
        let [cpu, wall] = [cpu, wall].map(|time| time.as_millis() as f64 / 1e3);
        let [memory, output] = [memory, MOST_OUTPUT].map(|bytes| bytes / MIB);
        write!(f, "{cpu} s of CPU ({wall} s by the clock), {memory} MiB, {output} MiB of output")
    }
}

/// [`Limits`] with the wall-clock backstop that stops a solution which waits for ever.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: u64,
}

impl From<Limits> for Allowance {
    fn from(Limits { time, memory }: Limits) -> Self {
        Self {
            cpu: time,
            wall: time.saturating_mul(2).saturating_add(Duration::from_secs(1)),
            memory,
        }
    }
}

/// A solution, and the conditions under which it is run.
#[derive(Clone, Debug)]
pub struct Judge {
    /// What to run.
    pub solution: Solution,
    /// What one run may use.
    pub limits: Limits,
    /// How many runs may go on at once.
    pub threads: usize,
    /// Stops every run when raised.
    pub interrupt: Interrupt,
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
        let (scratch, command) =
            Scratch::prepare(&self.solution, input).doing("write in", &std::env::temp_dir())?;
        let running = Running::start(command, allowance, Meter::new()?)
            .map_err(|error| self.solution.cannot_start(error))?;
        let (ending, usage) = self.watch(running, &scratch, allowance, unwanted)?;

        let (answer, errors) = (scratch.answer(), scratch.errors());
        let fault = match (ending, &answer) {
            (Ending::Over(verdict, reason), _) => Some((verdict, reason)),
            (Ending::Exited(status), _) if !status.success() => {
                Some((Verdict::RuntimeError, status.to_string()))
            }
            (_, None) => {
                let name = self.solution.file("out").unwrap_or_else(|| "output".into());
                Some((Verdict::WrongAnswer, format!("wrote no {}", name.display())))
            }
            (_, Some(answer)) => {
                report::difference(expected, answer).map(|reason| (Verdict::WrongAnswer, reason))
            }
        };
        let wants_file_io = (fault.as_ref().and_then(|_| scratch.file_io_name(&errors)))
            .filter(|name| self.solution.file_io.as_ref() != Some(name));
        let (verdict, reason) = fault.unwrap_or((Verdict::Accepted, String::new()));
        let answer = report::excerpt(answer.unwrap_or_default().trim_ascii_end());
        let errors = report::last_words(&errors);
        let Usage { cpu, memory } = usage;
        Ok(Report { verdict, reason, cpu, memory, answer, errors, wants_file_io })
    }

    /// Waits until the solution exits or passes a limit. Nothing of it is left running.
    fn watch(
        &self,
        mut running: Running,
        scratch: &Scratch,
        allowance: Allowance,
        unwanted: Unwanted,
    ) -> Result<(Ending, Usage)> {
        let (started, static_data) = (Instant::now(), self.solution.static_data);
        loop {
            // Most runs take a millisecond or two, so the pauses start short.
            let pause = started.elapsed() / 8;
            std::thread::sleep(pause.clamp(Duration::from_micros(500), Duration::from_millis(10)));
            self.interrupt.check()?;
            if unwanted() {
                return Err(Error::Interrupted);
            }

            let status = (scratch.drain_errors().and_then(|()| running.poll()))
                .doing("watch", Path::new("the solution"))?;
            let usage = running.usage().max(Usage { memory: static_data, ..Usage::default() });
            let ending = if scratch.is_flooded() {
                Ending::Over(Verdict::OutputLimit, format!("wrote over {} MiB", MOST_OUTPUT / MIB))
            } else if static_data > allowance.memory {
                let [found, most] = [static_data, allowance.memory].map(|bytes| bytes / MIB);
                Ending::Over(
                    Verdict::MemoryLimit,
                    format!("{found} MiB of static data, over {most}"),
                )
            } else if usage.memory > allowance.memory {
                Ending::Over(Verdict::MemoryLimit, format!("over {} MiB", allowance.memory / MIB))
            } else if usage.cpu > allowance.cpu {
                Ending::Over(Verdict::TimeLimit, format!("over {:?} of CPU", allowance.cpu))
            } else if let Some(status) = status {
                Ending::Exited(status)
            } else if running.clock() > allowance.wall {
                Ending::Over(
                    Verdict::TimeLimit,
                    format!("still waiting after {:?}", allowance.wall),
                )
            } else {
                continue;
            };
            return Ok((ending, usage));
        }
    }
}

enum Ending {
    Exited(ExitStatus),
    /// It passed a limit, for this reason.
    Over(Verdict, String),
}
