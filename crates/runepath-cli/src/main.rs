//! The `runepath` command: a module per command, each with its `Args` and its `run`.

mod completions;
mod console;

use std::num::NonZeroUsize;
use std::process::ExitCode;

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

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    Completions(completions::Args),
}

/// How a command ended, which is also its exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The job is done.
    Done = 0,
    /// The job is done and the answer is "no": no route, a wrong length, a failed solution.
    Negative = 1,
    /// Bad input or usage. A command that returns this has already said why.
    BadInput = 2,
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

fn main() -> ExitCode {
    let cli = Cli::parse();
    let threads = Threads(cli.threads);
    let _ = threads.count();
    let result = match cli.command {
        Command::Completions(args) => completions::run(&args),
    };
    let outcome = result.unwrap_or_else(|error| {
        if error.is::<console::ClosedPipe>() {
            return Outcome::Done;
        }
        console::error(&error);
        Outcome::BadInput
    });
    ExitCode::from(outcome as u8)
}
