//! What `gen`, `validate`, `judge` and `stress` have in common.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Context, Result};
use runepath_contest::{
    Error, Generator, Interrupt, Judge, Limits, MIB, Overwrite, Problem, Report, Solution,
    Statement,
};

use crate::{Outcome, Threads, console};

#[derive(clap::Args)]
pub struct StatementArgs {
    /// runes, portals or slides
    problem: Problem,

    /// Lift the statement's guarantees, and keep only its format and limits
    #[arg(long)]
    beyond_statement: bool,
}

impl StatementArgs {
    pub fn get(&self) -> Statement {
        Statement { problem: self.problem, guarantees: !self.beyond_statement }
    }
}

#[derive(clap::Args)]
pub struct GeneratorArgs {
    #[command(flatten)]
    pub statement: StatementArgs,

    /// Make only this kind of input; `runepath gen --help` lists them
    #[arg(long)]
    pub shape: Option<String>,

    /// The longer side of the board; where shapes are mixed, the longest
    #[arg(long, value_name = "N")]
    pub size: Option<usize>,

    /// Another seed gives other inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,

    /// Replace files that are in the way
    #[arg(long)]
    force: bool,
}

impl GeneratorArgs {
    pub fn get(&self) -> Result<Generator> {
        let mut generator = Generator::new(self.statement.get(), self.seed);
        if let Some(name) = &self.shape {
            generator = generator.shape(name)?;
        }
        if let Some(side) = self.size {
            generator = generator.size(side)?;
        }
        Ok(generator)
    }

    pub fn overwrite(&self) -> Overwrite {
        if self.force { Overwrite::Allowed } else { Overwrite::Never }
    }
}

#[derive(clap::Args)]
pub struct JudgeArgs {
    /// Seconds of CPU time for each run [default: the contest's]
    #[arg(long, value_name = "S", value_parser = seconds)]
    time_limit: Option<Duration>,

    /// Mebibytes of memory for each run [default: the contest's]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u64).range(1..=1 << 20))]
    memory_limit: Option<u64>,

    /// The solution reads NAME.in and writes NAME.out
    #[arg(long, value_name = "NAME")]
    file_io: Option<String>,

    /// The solution, such as `./sol` or `python3 sol.py`. It runs with all your rights
    #[arg(last = true, required = true, value_name = "CMD")]
    command: Vec<OsString>,
}

impl JudgeArgs {
    /// The judge, with `usual` limits where none were given.
    pub fn get(&self, usual: Limits, threads: Threads, interrupt: Interrupt) -> Result<Judge> {
        let limits = Limits {
            time: self.time_limit.unwrap_or(usual.time),
            memory: self.memory_limit.map_or(usual.memory, |mebibytes| mebibytes * MIB),
        };
        let solution = Solution::new(&self.command, self.file_io.as_deref())?;
        if let [first, second, ..] = solution.named() {
            let (first, second) = (first.display(), second.display());
            console::note(format_args!(
                "note: only {first} is judged; {second} looks like another solution, but is passed to it as an argument"
            ));
        }
        Ok(Judge { solution, limits, threads: threads.count(), interrupt })
    }

    /// The arguments again, to end a command that the user can paste.
    pub fn words(&self) -> Vec<String> {
        let mut words = option("--time-limit", self.time_limit.map(|time| time.as_secs_f64()));
        words.extend(option("--memory-limit", self.memory_limit));
        words.extend(option("--file-io", self.file_io.as_ref()));
        words.push("--".into());
        words.extend(self.command.iter().map(|word| word.to_string_lossy().into_owned()));
        words
    }
}

/// The words of an option that may not have been given.
pub fn option(name: &str, value: Option<impl ToString>) -> Vec<String> {
    value.map(|value| vec![name.into(), value.to_string()]).unwrap_or_default()
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds, from 0.001 to 3600")
}

/// Runs a job that has processes or scratch files to clear away if it is stopped, as by Ctrl-C.
pub fn interruptible(job: impl FnOnce(Interrupt) -> Result<Outcome>) -> Result<Outcome> {
    let interrupt = Interrupt::default();
    let flag = interrupt.clone();
    on_stop(move || flag.raise()).context("cannot watch for Ctrl-C")?;
    job(interrupt).or_else(|error| match error.downcast_ref() {
        Some(Error::Interrupted) => {
            console::note("interrupted");
            Ok(Outcome::Interrupted)
        }
        Some(Error::Exists(_)) => anyhow::bail!("{error}; --force replaces it"),
        _ => Err(error),
    })
}

/// Calls `stop` on Ctrl-C, on a request to end, and on a hang-up unless `nohup` has ruled that out.
#[cfg(unix)]
fn on_stop(stop: impl FnMut() + Send + 'static) -> Result<(), ctrlc::Error> {
    use libc::{SIG_DFL, SIG_IGN, SIGCHLD, SIGHUP};
    // SAFETY: only the two built-in dispositions are set, so no code of ours runs in a handler.
    let set = |signal, disposition| unsafe { libc::signal(signal, disposition) };
    // Where a parent has left this ignored, children vanish with their exit status.
    set(SIGCHLD, SIG_DFL);
    let outlives_terminal = set(SIGHUP, SIG_IGN) == SIG_IGN;
    ctrlc::set_handler(stop)?;
    if outlives_terminal {
        set(SIGHUP, SIG_IGN);
    }
    Ok(())
}

#[cfg(not(unix))]
use ctrlc::set_handler as on_stop;

/// Time and memory, as in `12 ms` and `3.4 MiB`.
pub fn usage(cpu: Duration, memory: u64) -> [String; 2] {
    [format!("{} ms", cpu.as_millis()), format!("{:.1} MiB", memory as f64 / MIB as f64)]
}

/// Passes on what may explain a failed run: its last words, and a missing `--file-io`.
pub fn explain(name: &str, report: &Report) {
    if !report.errors.is_empty() {
        let last = report.errors.replace('\n', "\n  | ");
        console::note(format_args!("standard error on {name} ended with:\n  | {last}"));
    }
    if let Some(file) = &report.wants_file_io {
        console::note(format_args!(
            "note: the solution seems to use {file}.in and {file}.out; try --file-io {file}"
        ));
    }
}
