//! The `runepath` command: a module per command, each with its `Args` and its `run`.

mod batch;
mod completions;
mod console;
mod contest;
mod field;
mod generate;
mod input;
mod json;
mod judge;
mod mark;
mod place;
mod progress;
mod query;
mod route;
mod show;
mod solve;
mod stress;
mod validate;

use std::num::NonZeroUsize;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// Exact, very fast cheapest routes on tile grids with rules.
#[derive(Parser)]
#[command(name = "runepath", version, after_help = EXIT_CODES)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Use at most N threads [default: one per core]
    #[arg(long, global = true, value_name = "N", display_order = 100)]
    threads: Option<NonZeroUsize>,
}

const EXIT_CODES: &str = "Exit codes: 0 done, 1 a negative result, 2 bad input or usage.";

// Only the command that runs has its arguments built, which keeps start-up short.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Answer contest files: runes, portals, slides, or those of a problem file
    Solve(solve::Args),
    /// Find the cheapest route on a map
    Route(route::Args),
    /// Give every cell's cost from sources, or towards targets
    Field(field::Args),
    /// Answer many queries, on all cores
    Batch(batch::Args),
    /// Make a test input for a contest problem, or a set of them with answers
    Gen(generate::Args),
    /// Check that inputs keep a contest's exact format and limits
    Validate(validate::Args),
    /// Run a solution on a folder or zip of cases
    Judge(judge::Args),
    /// Find a small input on which a solution fails
    Stress(stress::Args),
    /// Judge a whole class, and give each student a score
    Mark(mark::Args),
    /// Print a script that teaches a shell to complete runepath's arguments
    Completions(completions::Args),
}

/// How a command ended, which is also its exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    /// The job is done.
    Done = 0,
    /// The job is done and the answer is "no": no route, a wrong length, a failed solution.
    Negative = 1,
    /// Bad input or usage. A command that returns this has already said why.
    BadInput = 2,
    /// Stopped by Ctrl-C, after clearing up.
    Interrupted = 130,
}

/// The value of `--threads`.
#[derive(Clone, Copy)]
struct Threads(Option<NonZeroUsize>);

impl Threads {
    /// How many threads to use. Counting the cores takes system calls, so it is done on demand.
    fn count(self) -> usize {
        self.0.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
    }
}

fn run(cli: Cli) -> Result<Outcome> {
    let threads = Threads(cli.threads);
    match cli.command {
        Command::Solve(args) => solve::run(&args, threads),
        Command::Route(args) => route::run(&args, threads),
        Command::Field(args) => field::run(&args, threads),
        Command::Batch(args) => batch::run(&args, threads),
        Command::Gen(args) => generate::run(&args),
        Command::Validate(args) => validate::run(&args),
        Command::Judge(args) => judge::run(&args, threads),
        Command::Stress(args) => stress::run(&args, threads),
        Command::Mark(args) => mark::run(&args, threads),
        Command::Completions(args) => completions::run(&args),
    }
}

/// Shows the help, the version or a mistake in the arguments.
fn explain(message: &clap::Error) -> Result<Outcome> {
    if message.use_stderr() {
        console::note(message.to_string().trim_end());
        return Ok(Outcome::BadInput);
    }
    console::printed(message.print()).map(|()| Outcome::Done)
}

fn main() -> ExitCode {
    let result = Cli::try_parse().map_or_else(|message| explain(&message), run);
    let outcome = result.unwrap_or_else(|error| {
        console::error(&error);
        Outcome::BadInput
    });
    ExitCode::from(outcome as u8)
}
