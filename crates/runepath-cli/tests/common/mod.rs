//! Runs the command as a user would.

#![allow(dead_code, reason = "each test binary uses its own part")]

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The files with this extension in a folder, in order.
pub fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let all = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        all.filter(|path| path.extension() == Some(extension.as_ref())).collect();
    files.sort();
    files
}

/// A folder of the public data sets.
pub fn data(folder: &str) -> PathBuf {
    Path::new(&std::env::var_os("RUNEPATH_DATA").expect("RUNEPATH_DATA is set")).join(folder)
}

/// The command in the repository's root, with `arguments` split at spaces.
pub fn runepath(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_runepath"));
    command.args(arguments.split_whitespace()).current_dir(repository());
    command
}

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code(), out, err }
    }
}

pub fn run(command: &mut Command) -> Ran {
    command.output().unwrap().into()
}

/// Runs a command with `input` in a pipe to it.
pub fn pipe(input: impl AsRef<[u8]>, command: &mut Command) -> Ran {
    let command = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // A command may well refuse its arguments without reading.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    child.wait_with_output().unwrap().into()
}

impl Ran {
    /// Standard output, after checking the exit code.
    #[track_caller]
    pub fn exits(&self, code: i32) -> &str {
        assert_eq!(self.code, Some(code), "{self:?}");
        &self.out
    }

    #[track_caller]
    pub fn refuses(&self, words: &str) {
        assert_eq!(self.exits(2), "");
        assert!(self.err.contains(words), "expected `{words}` in: {}", self.err);
    }
}
