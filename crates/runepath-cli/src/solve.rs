//! `runepath solve`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use runepath_contest::{Answer, AnyProblem};
use runepath_formats::{contest, file};

use crate::{Outcome, Threads, console};

/// A file this small is solved in about the time that it takes to count the cores.
const SMALL_FILE: u64 = 16 << 10;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  runepath solve examples/runes.in
  runepath solve --problem portals < examples/portals.in
  runepath solve --problem examples/problems/tolls.toml examples/problems/tolls.in")]
pub struct Args {
    /// The inputs; each case gets one line, its answer or -1. - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,

    /// runes (chess, p3956), portals (cf1520g), slides (cornmaze, p1825) or a problem file [default: detected]
    #[arg(long)]
    problem: Option<PathBuf>,
}

pub fn run(args: &Args, threads: Threads) -> Result<Outcome> {
    let problem = args.problem.as_deref().map(AnyProblem::find).transpose()?;
    problem.iter().try_for_each(AnyProblem::check_ends)?;
    let mut outcome = Outcome::Done;
    for path in &args.files {
        console::announce_waiting(path);
        match solve(path, problem.as_ref(), threads) {
            Ok(answer) => console::print(|out| out.write_all(answer.output.as_bytes()))?,
            Err(error) => {
                console::error(&error.in_file(file::name(path)).into());
                outcome = Outcome::BadInput;
            }
        }
    }
    Ok(outcome)
}

fn solve(
    path: &Path,
    problem: Option<&AnyProblem>,
    threads: Threads,
) -> runepath_formats::Result<Answer> {
    let file = file::open(path)?;
    let is_small = file.metadata().is_ok_and(|about| about.is_file() && about.len() < SMALL_FILE);
    let threads = if is_small { 1 } else { threads.count() };
    match problem {
        Some(problem) => problem.solve(&file, threads),
        None => contest::solve(&file, None, threads).map(Answer::from),
    }
}
