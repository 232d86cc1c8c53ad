//! What `gen`, `validate`, `judge`, `stress` and `mark` have in common.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use runepath_contest::{
    AnyProblem, Comparison, Compilers, Error, Generator, Helper, Interrupt, Judge, Limits, MIB,
    Overwrite, Report, Solution, Statement, Suite,
};

use crate::{Outcome, Threads, console};

#[derive(clap::Args)]
pub struct StatementArgs {
    /// runes, portals, slides, or the path of a problem file
    problem: PathBuf,

    /// Lift the statement's guarantees, and keep only its format and limits
    #[arg(long)]
    beyond_statement: bool,
}

impl StatementArgs {
    pub fn get(&self) -> Result<Statement> {
        Ok(Statement::of(AnyProblem::find(&self.problem)?).guarantees(!self.beyond_statement))
    }
}

#[derive(clap::Args)]
pub struct GeneratorArgs {
    #[command(flatten)]
    pub statement: StatementArgs,

    /// Make only this kind of input; `runepath gen PROBLEM --shapes` lists them
    #[arg(long)]
    shape: Option<String>,

    /// The longer side of the board; where shapes are mixed, the longest
    #[arg(long, value_name = "N")]
    size: Option<usize>,

    /// Another seed gives other inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,

    /// Take the right answers from this source file or program
    #[arg(long, value_name = "PROGRAM")]
    pub reference: Option<PathBuf>,

    /// Replace files that are in the way
    #[arg(long)]
    force: bool,
}

impl GeneratorArgs {
    /// The generator, as yet without its reference.
    pub fn get(&self, statement: &Statement) -> Result<Generator> {
        let mut generator = Generator::new(statement.clone(), self.seed);
        if let Some(name) = &self.shape {
            generator = generator.shape(name)?;
        }
        if let Some(side) = self.size {
            generator = generator.size(side)?;
        }
        Ok(generator)
    }

    /// Makes sure that a generator can give answers.
    pub fn answering(
        &self,
        generator: Generator,
        compilers: &Compilers,
        limits: Limits,
        interrupt: &Interrupt,
    ) -> Result<Generator> {
        Ok(match &self.reference {
            Some(program) => generator.reference(Helper::build(
                "reference",
                program,
                compilers,
                limits,
                interrupt,
            )?),
            None => generator.check_answers().map(|()| generator)?,
        })
    }

    pub fn overwrite(&self) -> Overwrite {
        if self.force { Overwrite::Allowed } else { Overwrite::Never }
    }

    /// The problem, if `judge` needs to be told of it.
    pub fn problem_file(&self, statement: &Statement) -> Option<&Path> {
        matches!(statement.problem(), AnyProblem::File(_)).then_some(&self.statement.problem)
    }

    /// The arguments that decide which inputs are made, with `rounds` among them.
    pub fn words(&self, rounds: u32) -> Vec<String> {
        let mut words = vec![self.statement.problem.display().to_string()];
        words.extend(option("--seed", Some(self.seed)));
        words.extend(option("--rounds", Some(rounds)));
        words.extend(option("--shape", self.shape.as_ref()));
        words.extend(option("--size", self.size));
        words.extend(self.statement.beyond_statement.then(|| "--beyond-statement".into()));
        words.extend(option("--reference", self.reference.as_deref().map(Path::display)));
        words
    }
}

#[derive(clap::Args)]
pub struct CompilerArgs {
    /// Compile one kind of source file so, as in "cpp=g++ -O2 -std=c++14". May be repeated
    #[arg(long, value_name = "ENDING=COMMAND")]
    compiler: Vec<String>,
}

impl CompilerArgs {
    pub fn get(&self) -> Result<Compilers> {
        let mut compilers = Compilers::default();
        self.compiler.iter().try_for_each(|setting| compilers.set(setting))?;
        Ok(compilers)
    }
}

#[derive(clap::Args)]
pub struct SuiteArgs {
    /// A folder or zip of .in files with their .out or .ans files; or one such .in file
    #[arg(value_name = "DATA")]
    pub cases: PathBuf,

    /// The problem whose limits hold: a name or a problem file [default: detected]
    #[arg(long)]
    problem: Option<PathBuf>,
}

impl SuiteArgs {
    pub fn get(&self) -> Result<(Suite, Option<Statement>)> {
        let problem = self.problem.as_deref().map(AnyProblem::find).transpose()?;
        Ok((Suite::open(&self.cases)?, problem.map(Statement::of)))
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
    pub file_io: Option<String>,

    /// Let this source file or program decide. It is given the input, output and answer files, and exit 0 accepts
    #[arg(long, value_name = "PROGRAM")]
    checker: Option<PathBuf>,

    #[command(flatten)]
    compilers: CompilerArgs,
}

/// The conditions of every run.
pub struct Conditions {
    pub limits: Limits,
    pub comparison: Comparison,
    pub compilers: Compilers,
}

impl JudgeArgs {
    /// The conditions, with `usual` limits where none were given.
    pub fn get(
        &self,
        usual: Limits,
        statement: Option<&Statement>,
        interrupt: &Interrupt,
    ) -> Result<Conditions> {
        let limits = Limits {
            time: self.time_limit.unwrap_or(usual.time),
            memory: self.memory_limit.map_or(usual.memory, |mebibytes| mebibytes * MIB),
        };
        let compilers = self.compilers.get()?;
        let comparison = match &self.checker {
            Some(program) => Comparison::Checker(
                Helper::build("checker", program, &compilers, limits, interrupt)?.into(),
            ),
            None => statement.map_or(Comparison::Exact, Statement::comparison),
        };
        Ok(Conditions { limits, comparison, compilers })
    }

    /// As [`Self::get`], for a suite.
    pub fn for_suite(
        &self,
        suite: &Suite,
        statement: Option<&Statement>,
        interrupt: &Interrupt,
    ) -> Result<Conditions> {
        let detected = suite.usual_limits()?;
        self.get(statement.map_or(detected, Statement::limits), statement, interrupt)
    }
}

#[derive(clap::Args)]
pub struct SolutionArgs {
    #[command(flatten)]
    pub judge: JudgeArgs,

    /// The solution: a source file, or a command such as `./sol`. It runs with all your rights
    #[arg(last = true, required = true, value_name = "CMD")]
    command: Vec<OsString>,
}

impl SolutionArgs {
    /// Compiles the solution if need be, and announces the limits.
    pub fn get(
        &self,
        conditions: Conditions,
        threads: Threads,
        interrupt: Interrupt,
    ) -> Result<Judge> {
        let Conditions { limits, comparison, compilers } = conditions;
        let file_io = self.judge.file_io.as_deref();
        let solution = Solution::build(&self.command, file_io, &compilers, limits, &interrupt)?;
        if let [first, second, ..] = solution.named() {
            let (first, second) = (first.display(), second.display());
            console::note(format_args!(
                "note: only {first} is judged; {second} looks like another solution, but is passed \
                 to it as an argument. `runepath mark` judges several"
            ));
        }
        console::print(|out| writeln!(out, "Limits: {limits}"))?;
        Ok(Judge { solution, limits, comparison, threads: threads.count(), interrupt })
    }

    /// The arguments again, to end a command that the user can paste.
    pub fn words(&self) -> Vec<String> {
        let JudgeArgs { time_limit, memory_limit, file_io, checker, compilers } = &self.judge;
        let mut words = option("--time-limit", time_limit.map(|time| time.as_secs_f64()));
        words.extend(option("--memory-limit", *memory_limit));
        words.extend(option("--file-io", file_io.as_ref()));
        words.extend(option("--checker", checker.as_deref().map(Path::display)));
        words.extend(
            compilers.compiler.iter().flat_map(|setting| option("--compiler", Some(setting))),
        );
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
        Some(Error::Compile(message)) => {
            let message = console::printable(message);
            console::print(|out| writeln!(out, "CE: the solution does not compile\n{message}"))?;
            Ok(Outcome::Negative)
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
