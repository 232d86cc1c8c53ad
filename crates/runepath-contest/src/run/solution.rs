//! The command under test.

use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};
use std::process::Command;

use crate::{Error, Result};

/// A program with its arguments, and the way it takes its input.
#[derive(Clone, Debug)]
pub struct Solution {
    program: OsString,
    arguments: Vec<OsString>,
    /// The `chess` of `chess.in` and `chess.out`; none for standard input and output.
    pub(super) file_io: Option<String>,
}

impl Solution {
    /// Takes a command as it was typed in the current folder. With `file_io = Some("chess")`, the
    /// solution reads `chess.in` and writes `chess.out`.
    ///
    /// Runs happen in scratch folders, so words that name a file here become absolute paths.
    pub fn new(command: &[impl AsRef<OsStr>], file_io: Option<&str>) -> Result<Self> {
        let Some((program, arguments)) = command.split_first() else {
            return Err(Error::Request("no command to run".into()));
        };
        let file_io = file_io.map(|name| name.strip_suffix(".in").unwrap_or(name).to_owned());
        if let Some(name) = file_io.as_deref()
            && Path::new(name).file_name() != Some(name.as_ref())
        {
            return Err(Error::Request(format!(
                "--file-io takes a name like `chess`, not `{name}`"
            )));
        }

        let mut solution = Self { program: locate(program.as_ref()), arguments: vec![], file_io };
        let in_scratch = [solution.file("in"), solution.file("out")];
        for word in arguments.iter().map(Path::new) {
            let moves = word.exists() && !in_scratch.contains(&Some(word.into()));
            solution.arguments.push(if moves { absolute(word) } else { word.into() });
        }
        Ok(solution)
    }

    /// The file with this ending that the solution opens, if it opens files.
    pub(super) fn file(&self, ending: &str) -> Option<PathBuf> {
        self.file_io.as_ref().map(|name| format!("{name}.{ending}").into())
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        command
    }

    /// Explains a failure to start, with the likely slip.
    pub(super) fn cannot_start(&self, source: std::io::Error) -> Error {
        let program = Path::new(&self.program);
        let name = program.display();
        let advice = match program.extension().and_then(OsStr::to_str) {
            _ if name.to_string().contains(' ') && !program.exists() => {
                " (no shell is used: leave out the quotes)".into()
            }
            Some("c" | "cc" | "cpp" | "java" | "pas" | "rs") => " (compile it first)".into(),
            Some("py") => " (put `python3` before it)".into(),
            _ if program.is_relative() && program.is_file() => format!(" (write `./{name}`)"),
            _ => String::new(),
        };
        Error::Io { action: format!("run `{name}`{advice}"), source }
    }
}

/// Leaves a bare name to be looked up on the `PATH`, unless Windows would find it here first.
fn locate(program: &OsStr) -> OsString {
    let path = Path::new(program);
    let is_bare = path.file_name() == Some(program);
    let runs_from_here = cfg!(windows) && path.with_extension("exe").is_file();
    if is_bare && !runs_from_here { program.into() } else { absolute(path) }
}

fn absolute(path: &Path) -> OsString {
    path::absolute(path).map_or_else(|_| path.into(), Into::into)
}
