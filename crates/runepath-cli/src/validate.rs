//! `runepath validate`

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use runepath_contest::{AnyProblem, MIB};
use runepath_formats::file;

use crate::contest::StatementArgs;
use crate::{Outcome, console};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  runepath validate runes cases/*.in")]
pub struct Args {
    #[command(flatten)]
    statement: StatementArgs,

    /// The inputs to check; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let statement = args.statement.get()?;
    // No valid input is this long, so a longer file has a fault within it.
    let enough = if matches!(statement.problem(), AnyProblem::Preset(_)) { 64 } else { 1024 } * MIB;
    let mut outcome = Outcome::Done;
    for path in &args.files {
        let name = path.display();
        let input = match read(path, enough).with_context(|| format!("cannot read {name}")) {
            Ok(input) => input,
            Err(error) => {
                console::error(&error);
                outcome = Outcome::BadInput;
                continue;
            }
        };
        let line = match statement.validate(&input) {
            Ok(()) => format!("{name}: valid"),
            Err(fault) => {
                if outcome == Outcome::Done {
                    outcome = Outcome::Negative;
                }
                fault.in_file(name).to_string()
            }
        };
        console::print(|out| writeln!(out, "{}", console::printable(&line)))?;
    }
    Ok(outcome)
}

fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    console::announce_waiting(path);
    let mut input = Vec::new();
    file::open(path)?.take(most).read_to_end(&mut input)?;
    Ok(input)
}
