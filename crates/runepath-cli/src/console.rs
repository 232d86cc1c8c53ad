//! Standard output and standard error, without the panics of `println!`.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};
use std::path::Path;

use anyhow::{Context, Result};
use runepath_formats::file;

/// Buffered standard output.
pub type Stdout = BufWriter<StdoutLock<'static>>;

/// Lends standard output to `write`, then flushes it.
pub fn print(write: impl FnOnce(&mut Stdout) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    printed(write(&mut out).and_then(|()| out.flush()))
}

/// Judges a write to standard output. A reader that has had enough, as `head` does, is no fault:
/// the command goes on, so that its exit code still tells the result.
pub fn printed(result: io::Result<()>) -> Result<()> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

/// Writes a remark to standard error.
pub fn note(message: impl Display) {
    let line = printable(&message.to_string()) + "\n";
    // There is nowhere left to report a failure of standard error.
    let _ = io::stderr().write_all(line.as_bytes());
}

/// Writes an error and its causes to standard error.
pub fn error(error: &anyhow::Error) {
    note(format_args!("error: {error:#}"));
}

/// Says so if `path` is standard input and that is a terminal, lest the command seem to hang.
pub fn announce_waiting(path: &Path) {
    if file::is_stdin(path) && io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        note(format_args!("Waiting for input: type or paste it, then press {end}."));
    }
}

/// Spells out the characters that would command a terminal or reorder its text. Line breaks stay.
pub fn printable(text: &str) -> String {
    text.split('\n').map(runepath_draw::printable).collect::<Vec<_>>().join("\n")
}
