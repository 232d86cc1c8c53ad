//! From a source file to a program.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use runepath_formats::text;
use tempfile::TempDir;
use walkdir::WalkDir;

use super::language::Language;
use super::limits::{Limits, MIB};
use super::program::{Program, absolute, is_executable};
use super::report::Verdict;
use super::scratch::Scratch;
use super::watch;
use crate::error::{Doing, Error, Result};
use crate::interrupt::Interrupt;

const COMPILER_LIMITS: Limits = Limits { time: Duration::from_secs(30), memory: 2048 * MIB };
const LARGEST_SOURCE: u64 = 16 * MIB;
const MOST_LINES_SHOWN: usize = 20;

const CHECK_PYTHON: &str = "import sys; sys.tracebacklimit = 0; \
                            compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

/// The command that compiles or interprets each language.
#[derive(Clone, Debug, Default)]
pub struct Compilers {
    given: HashMap<Language, String>,
}

impl Compilers {
    /// Replaces the command for the files of one ending, as in `cpp=clang++ -O2 -std=c++14`.
    pub fn set(&mut self, setting: &str) -> Result<()> {
        let parts = setting.split_once('=').filter(|(_, command)| !command.trim().is_empty());
        let known =
            parts.and_then(|(ending, command)| Some((Language::of_ending(ending)?, command)));
        let (language, command) = known.ok_or_else(|| {
            Error::Request(format!(
                "--compiler takes cpp, c, java, py or rs and a command, as in \
                 `cpp=g++ -O2 -std=c++14`, not `{setting}`"
            ))
        })?;
        self.given.insert(language, command.to_owned());
        Ok(())
    }

    /// The program of a command that is a lone source file, with the texts that may name the files
    /// which it opens. `None` for any other command.
    pub(super) fn build(
        &self,
        command: &[impl AsRef<OsStr>],
        limits: Limits,
        interrupt: &Interrupt,
    ) -> Result<Option<(Program, Vec<String>)>> {
        let [source] = command else { return Ok(None) };
        let source = Path::new(source);
        let is_quoted_command = !source.exists() && source.to_string_lossy().contains(' ');
        let Some(language) = Language::of(source).filter(|_| !is_quoted_command) else {
            return Ok(None);
        };
        let bytes = beginning(source).doing("read", source)?;
        let mut texts = vec![text::decode(&bytes).into_owned()];
        if bytes.starts_with(b"#!") && is_executable(source) {
            return Ok(Some((Program::new(vec![absolute(source)]), texts)));
        }
        if bytes.len() as u64 > LARGEST_SOURCE {
            return Err(Error::Compile(format!("the source is over {} MiB", LARGEST_SOURCE / MIB)));
        }

        let folder = TempDir::with_prefix("runepath-").doing("write in", &std::env::temp_dir())?;
        let mut file = PathBuf::from(absolute(source));
        // No compiler reads UTF-16, and Java's wants UTF-8 in a file that is named for its class.
        if language == Language::Java || matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
            let class = public_class(&texts[0]).filter(|_| language == Language::Java);
            let ending = source.extension().unwrap_or_default().to_ascii_lowercase();
            file = folder.path().join(class.unwrap_or("Main")).with_extension(ending);
            fs::write(&file, &texts[0]).doing("write", &file)?;
        }

        let tool = self.given.get(&language).cloned().unwrap_or_else(|| language.usual_command());
        let tool = Vec::from_iter(tool.split_whitespace());
        let mut compiler = Program::typed(&tool, &[])?;
        let interpreter = compiler.words.clone();
        let binary = folder.path().join("solution").with_extension(std::env::consts::EXE_EXTENSION);
        let (before, target, after): (&[_], _, &[_]) = match language {
            Language::Cpp => (&["-x", "c++", "-o"], Some(binary.as_path()), &[]),
            Language::C => (&["-x", "c", "-o"], Some(binary.as_path()), &["-lm"]),
            Language::Rust => (&["--crate-name", "solution", "-o"], Some(binary.as_path()), &[]),
            Language::Java => (&["-encoding", "UTF-8", "-d"], Some(folder.path()), &[]),
            Language::Python => (&["-c", CHECK_PYTHON], None, &[]),
        };
        compiler.words.extend(before.iter().map(OsString::from));
        compiler.words.extend(target.into_iter().chain([file.as_path()]).map(OsString::from));
        compiler.words.extend(after.iter().map(OsString::from));
        compile(&compiler, interrupt).map_err(|error| match error {
            Error::Io { source: cause, .. } if cause.kind() == ErrorKind::NotFound => {
                Error::Request(format!(
                    "{} needs `{}`, which is not installed; --compiler can name another",
                    source.display(),
                    tool[0]
                ))
            }
            Error::Compile(message) => {
                Error::Compile(message.replace(&*file.to_string_lossy(), &source.to_string_lossy()))
            }
            error => error,
        })?;

        let words = match language {
            Language::Python => [interpreter, vec!["-B".into(), file.into()]].concat(),
            Language::Java => java(&interpreter[0], folder.path(), &file, limits)?,
            Language::Rust => vec![binary.into()],
            Language::Cpp | Language::C => {
                // Macros can hide a file's name in the source, but not in the program.
                texts
                    .extend(beginning(&binary).map(|bytes| String::from_utf8_lossy(&bytes).into()));
                vec![binary.into()]
            }
        };
        Ok(Some((Program { _build: Some(Arc::new(folder)), ..Program::new(words) }, texts)))
    }
}

fn beginning(file: &Path) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(file)?.take(LARGEST_SOURCE + 1).read_to_end(&mut bytes).map(|_| bytes)
}

fn compile(compiler: &Program, interrupt: &Interrupt) -> Result<()> {
    let scratch = Scratch::new()?;
    match watch::run(compiler, &scratch, COMPILER_LIMITS.into(), interrupt.alone())?.fault {
        None => Ok(()),
        Some((Verdict::RuntimeError, status)) => {
            let message = scratch.errors() + &scratch.output();
            let lines = Vec::from_iter(message.lines());
            // Warnings can fill pages before the first error. The line before it says where it is.
            let first = lines.iter().position(|line| line.contains("error")).unwrap_or(0);
            let shown = lines.iter().skip(first.saturating_sub(1)).take(MOST_LINES_SHOWN);
            let shown = Vec::from_iter(shown.map(|line| &line[..line.floor_char_boundary(400)]));
            Err(Error::Compile(if shown.is_empty() { status } else { shown.join("\n") }))
        }
        Some((_, reason)) => Err(Error::Compile(format!("the compiler was stopped: {reason}"))),
    }
}

fn public_class(source: &str) -> Option<&str> {
    let code = source.lines().flat_map(|line| line.split("//").next());
    let words =
        code.flat_map(|line| line.split(|c: char| !(c.is_alphanumeric() || "_$".contains(c))));
    let words = Vec::from_iter(words.filter(|word| !["", "final", "abstract"].contains(word)));
    words.windows(3).find(|words| words[..2] == ["public", "class"]).map(|words| words[2])
}

/// The command that runs the compiled class which has a `main`.
fn java(compiler: &OsStr, folder: &Path, source: &Path, limits: Limits) -> Result<Vec<OsString>> {
    let has_main = |class: &PathBuf| {
        let pool = String::from_utf8_lossy(&fs::read(class).unwrap_or_default()).into_owned();
        pool.contains("\u{4}main") && pool.contains("([Ljava/lang/String;)V")
    };
    let files = WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .flatten()
        .map(|entry| entry.into_path());
    let classes = files.filter(|file| file.extension() == Some("class".as_ref())).filter(has_main);
    let class = classes.min_by_key(|class| class.file_stem() != source.file_stem());
    let class = class.ok_or_else(|| Error::Compile("no class has a `main` method".into()))?;
    let class = class.strip_prefix(folder).unwrap_or(&class).with_extension("");

    // Left alone, the heap grows to a share of the whole machine before it is first collected.
    let heap = format!("-Xmx{}m", (limits.memory / MIB).max(16));
    let flags =
        [&heap, "-Xss256m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-cp"].map(OsString::from);
    let class = class.to_string_lossy().replace(['/', '\\'], ".");
    let java = Path::new(compiler).with_file_name("java");
    Ok([java.into()].into_iter().chain(flags).chain([folder.into(), class.into()]).collect())
}
