//! `runepath completions`

use std::io::Write;

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::{Cli, Outcome, console};

#[derive(clap::Args)]
#[command(after_help = "Example:
  runepath completions bash > ~/.local/share/bash-completion/completions/runepath")]
pub struct Args {
    /// The shell to write the script for
    shell: Shell,
}

pub fn run(args: &Args) -> Result<Outcome> {
    // The generator panics if its writer fails, so it gets one that cannot.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "runepath", &mut script);
    console::print(|out| out.write_all(&script))?;
    Ok(Outcome::Done)
}
