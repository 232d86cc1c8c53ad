//! The command under test.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use object::{Object, ObjectSection, ReadCache, SectionKind};

use crate::{Error, Result};

/// A program with its arguments, and the way it takes its input.
#[derive(Clone, Debug)]
pub struct Solution {
    program: OsString,
    arguments: Vec<OsString>,
    /// The `chess` of `chess.in` and `chess.out`; none for standard input and output.
    pub(super) file_io: Option<String>,
    /// The bytes of its global variables, which count whether or not it touches them.
    pub(super) static_data: u64,
    /// The words of the command that seem to be solutions.
    named: Vec<PathBuf>,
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

        let words = command.iter().map(Path::new);
        let named: Vec<PathBuf> = words.filter(|word| is_solution(word)).map(Into::into).collect();
        let first = [Path::new(program)].into_iter().chain(named.first().map(PathBuf::as_path));
        let static_data = first.filter_map(static_data).max().unwrap_or(0);
        let program = locate(program.as_ref());
        let mut solution = Self { program, arguments: vec![], file_io, static_data, named };
        let in_scratch = [solution.file("in"), solution.file("out")];
        for word in arguments.iter().map(Path::new) {
            let moves = word.exists() && !in_scratch.contains(&Some(word.into()));
            solution.arguments.push(if moves { absolute(word) } else { word.into() });
        }
        Ok(solution)
    }

    /// The words of the command that seem to be solutions. Only the first is run.
    pub fn named(&self) -> &[PathBuf] {
        &self.named
    }

    /// The file with this ending that the solution opens, if it opens files.
    pub(super) fn file(&self, ending: &str) -> Option<PathBuf> {
        self.file_io.as_ref().map(|name| format!("{name}.{ending}").into())
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        if std::env::var_os("UBSAN_OPTIONS").is_none() {
            // Else a build with `-fsanitize=undefined` reports the fault, goes on, and may pass.
            command.env("UBSAN_OPTIONS", "halt_on_error=1");
        }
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

/// Whether a word names a source file, or a program that is not an installed tool.
fn is_solution(word: &Path) -> bool {
    let ends_in = |endings: &[&str]| {
        word.extension()
            .is_some_and(|found| endings.iter().any(|end| found.eq_ignore_ascii_case(end)))
    };
    #[cfg(unix)]
    let is_program = word.metadata().is_ok_and(|about| {
        std::os::unix::fs::PermissionsExt::mode(&about.permissions()) & 0o111 != 0
    });
    #[cfg(windows)]
    let is_program = ends_in(&["exe"]);
    let is_tool = word.parent().is_some_and(|folder| folder.ends_with("bin"));
    word.is_file() && (ends_in(&["c", "cc", "cpp", "java", "py", "rs"]) || is_program && !is_tool)
}

/// The size of a compiled program's global variables. Judges that limit address space count them.
/// Limiting that here would stop sanitizers, Java and Go, which reserve far more than they use.
fn static_data(program: &Path) -> Option<u64> {
    use SectionKind::{Data, Tls, UninitializedData, UninitializedTls};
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

fn absolute(path: &Path) -> OsString {
    path::absolute(path).map_or_else(|_| path.into(), Into::into)
}
