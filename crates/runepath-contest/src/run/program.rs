//! A program with its arguments.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use object::{Object, ObjectSection, ReadCache, SectionKind};
use tempfile::TempDir;

use super::language::is_source;
use crate::error::{Error, Result};

#[derive(Clone, Debug)]
pub(super) struct Program {
    /// The program, then its arguments.
    pub words: Vec<OsString>,
    /// The bytes of its global variables, which count whether or not it touches them.
    pub static_data: u64,
    /// The words that seem to be solutions, as they were typed.
    pub named: Vec<PathBuf>,
    /// The folder that it was compiled into, which goes with the last clone.
    pub _build: Option<Arc<TempDir>>,
}

impl Program {
    /// Takes words that mean the same in any folder.
    pub fn new(words: Vec<OsString>) -> Self {
        let static_data = static_data(words[0].as_ref()).unwrap_or(0);
        Self { words, static_data, named: Vec::new(), _build: None }
    }

    /// Takes a command as it was typed in the current folder. Runs happen in scratch folders, so
    /// words that name a file here become absolute paths, but for those `in_scratch`.
    pub fn typed(command: &[impl AsRef<OsStr>], in_scratch: &[String]) -> Result<Self> {
        let Some((program, arguments)) = command.split_first() else {
            return Err(Error::Request("no command to run".into()));
        };
        let arguments = arguments.iter().map(Path::new).map(|word| {
            let moves = word.exists() && !in_scratch.iter().any(|name| word == Path::new(name));
            if moves { absolute(word) } else { word.into() }
        });
        let mut program =
            Self::new([locate(program.as_ref())].into_iter().chain(arguments).collect());
        program.named.extend(command.iter().map(PathBuf::from).filter(|word| is_solution(word)));
        let wrapped = program.named.first().and_then(|file| static_data(file));
        program.static_data = program.static_data.max(wrapped.unwrap_or(0));
        Ok(program)
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        if std::env::var_os("UBSAN_OPTIONS").is_none() {
            // Else a build with `-fsanitize=undefined` reports the fault, goes on, and may pass.
            command.env("UBSAN_OPTIONS", "halt_on_error=1");
        }
        command
    }

    /// Explains a failure to start, with the likely slip.
    pub fn cannot_start(&self, source: std::io::Error) -> Error {
        let program = Path::new(&self.words[0]);
        let name = program.display();
        let advice = match program.extension().and_then(OsStr::to_str) {
            _ if name.to_string().contains(' ') && !program.exists() => {
                " (no shell is used: leave out the quotes)".into()
            }
            _ if is_source(program) && self.words.len() > 1 => {
                " (a source file must stand alone; `mark` judges several)".into()
            }
            Some("pas" | "go" | "cs" | "kt") => " (compile it first)".into(),
            _ if program.is_relative() && program.is_file() => format!(" (write `./{name}`)"),
            _ => String::new(),
        };
        Error::Io { action: format!("run `{name}`{advice}"), source }
    }
}

/// Whether a word names a source file, or a program that is not an installed tool.
fn is_solution(word: &Path) -> bool {
    let is_tool = word.parent().is_some_and(|folder| folder.ends_with("bin"));
    word.is_file() && (is_source(word) || is_executable(word) && !is_tool)
}

pub(super) fn is_executable(file: &Path) -> bool {
    #[cfg(unix)]
    return file
        .metadata()
        .is_ok_and(|about| std::os::unix::fs::MetadataExt::mode(&about) & 0o111 != 0);
    #[cfg(not(unix))]
    return file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("exe"));
}

/// The size of a compiled program's global variables. Judges that limit address space count them.
/// Limiting that here would stop sanitizers, Java and Go, which reserve far more than they use.
fn static_data(program: &Path) -> Option<u64> {
    use SectionKind::{Data, Tls, UninitializedData, UninitializedTls};
    // Opening a pipe would wait.
    program.is_file().then_some(())?;
    let cache = ReadCache::new(File::open(program).ok()?);
    let file = object::File::parse(&cache).ok()?;
    let variables = file.sections().filter(|section| {
        matches!(section.kind(), Data | UninitializedData | Tls | UninitializedTls)
    });
    Some(variables.fold(0, |bytes, section| section.size().saturating_add(bytes)))
}

/// Leaves a bare name to be looked up on the `PATH`, unless Windows would find it here first.
fn locate(program: &OsStr) -> OsString {
    let path = Path::new(program);
    let is_bare = path.file_name() == Some(program);
    let runs_from_here = cfg!(windows) && path.with_extension("exe").is_file();
    if is_bare && !runs_from_here { program.into() } else { absolute(path) }
}

pub(super) fn absolute(path: &Path) -> OsString {
    path::absolute(path).map_or_else(|_| path.into(), Into::into)
}
