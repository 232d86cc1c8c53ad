//! Running the `runepath` command as a whole process.

use std::env::{consts::EXE_EXTENSION, current_exe};
use std::ffi::OsString;
use std::fs::File;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use crate::timing::timed;

/// The first argument that makes this program a [`launch`]er.
pub const LAUNCH: &str = "launch";

/// What a run of the command took.
pub struct Usage {
    pub seconds: f64,
    pub peak_bytes: u64,
}

/// Runs the `runepath` that was built beside this program, with its standard output sent to a file.
///
/// A process's peak memory starts at its parent's, so the command is started by a fresh, small
/// copy of this program.
pub fn runepath(args: &[&str], folder: &Path, stdout: &Path) -> Result<Usage> {
    let launcher = Command::new(current_exe()?)
        .arg(LAUNCH)
        .arg(stdout)
        .args(args)
        .current_dir(folder)
        .output()?;
    ensure!(
        launcher.status.success(),
        "runepath {args:?}: {}",
        String::from_utf8_lossy(&launcher.stderr)
    );
    let (seconds, peak_bytes) = serde_json::from_slice(&launcher.stdout)?;
    Ok(Usage { seconds, peak_bytes })
}

/// The other half of [`runepath()`]: takes the output file and the arguments, and prints the usage.
pub fn launch(mut args: impl Iterator<Item = OsString>) -> Result<()> {
    let stdout = File::create(args.next().context("no output file")?)?;
    let mut command =
        Command::new(current_exe()?.with_file_name("runepath").with_extension(EXE_EXTENSION));
    command.args(args).stdout(stdout);
    let (end, seconds) = timed(|| command.spawn()?.wait4());
    let end = end.context("build the command first: cargo build --release")?;
    ensure!(end.status.success(), "{}", end.status);
    println!("{}", serde_json::to_string(&(seconds, end.rusage.maxrss))?);
    Ok(())
}
