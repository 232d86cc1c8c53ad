//! `runepath validate`

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use runepath_contest::MIB;
use runepath_formats::file;

use crate::contest::StatementArgs;
use crate::{Outcome, console};

/// No valid input is this long, so a longer file has a fault within it.
const ENOUGH: u64 = 64 * MIB;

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
    let mut outcome = Outcome::Done;
    for path in &args.files {
        let name = path.display();
        let input = match read(path).with_context(|| format!("cannot read {name}")) {
            Ok(input) => input,
            Err(error) => {
                console::error(&error);
                outcome = Outcome::BadInput;
                continue;
            }
        };
        let line = match args.statement.get().validate(&input) {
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

fn read(path: &Path) -> io::Result<Vec<u8>> {
    console::announce_waiting(path);
    let mut input = Vec::new();
    file::open(path)?.take(ENOUGH).read_to_end(&mut input)?;
    Ok(input)
}
