//! `runepath solve`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use runepath_formats::contest::{self, Problem};
use runepath_formats::file;

use crate::{Outcome, Threads, console};

/// A file this small is solved in about the time that it takes to count the cores.
const SMALL_FILE: u64 = 16 << 10;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  runepath solve examples/runes.in
  runepath solve --problem portals < examples/portals.in")]
pub struct Args {
    /// The inputs; each gets one line, its answer or -1. - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,

    /// runes (chess, p3956), portals (cf1520g) or slides (cornmaze, p1825) [default: detected]
    #[arg(long)]
    problem: Option<Problem>,
}

pub fn run(args: &Args, threads: Threads) -> Result<Outcome> {
    let mut outcome = Outcome::Done;
    for path in &args.files {
        console::announce_waiting(path);
        match solve(path, args.problem, threads) {
            Ok(answer) => console::print(|out| writeln!(out, "{}", answer.unwrap_or(-1)))?,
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
    problem: Option<Problem>,
    threads: Threads,
) -> runepath_formats::Result<Option<i64>> {
    let file = file::open(path)?;
    let is_small = file.metadata().is_ok_and(|about| about.is_file() && about.len() < SMALL_FILE);
    contest::solve(&file, problem, if is_small { 1 } else { threads.count() })
}
