//! The program under test.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::compile::Compilers;
use super::file_io::Io;
use super::limits::Limits;
use super::program::Program;
use crate::error::Result;
use crate::interrupt::Interrupt;

/// A program, and the way it takes its input.
#[derive(Clone, Debug)]
pub struct Solution {
    pub(super) program: Program,
    pub(super) io: Io,
}

impl Solution {
    /// Takes a command as it was typed in the current folder. With `file_io = Some("chess")`, the
    /// solution reads `chess.in` and writes `chess.out`.
    pub fn new(command: &[impl AsRef<OsStr>], file_io: Option<&str>) -> Result<Self> {
        let io = Io::named(file_io)?;
        Ok(Self { program: Program::typed(command, &io.own_files())?, io })
    }

    /// As [`new`](Self::new), but a lone source file is compiled, or given to its interpreter.
    /// One that does not compile is an [`Error::Compile`](crate::Error::Compile).
    pub fn build(
        command: &[impl AsRef<OsStr>],
        file_io: Option<&str>,
        compilers: &Compilers,
        limits: Limits,
        interrupt: &Interrupt,
    ) -> Result<Self> {
        let typed = Self::new(command, file_io)?;
        Ok(match compilers.build(command, limits, interrupt)? {
            Some((program, _)) => Self { program, ..typed },
            None => typed,
        })
    }

    /// As [`build`](Self::build), for a solution that may use either standard input or files: those
    /// that it names itself, or `STEM.in` for one of `stems`.
    pub(crate) fn build_for_any_io(
        command: &[impl AsRef<OsStr>],
        stems: &[String],
        compilers: &Compilers,
        limits: Limits,
        interrupt: &Interrupt,
    ) -> Result<Self> {
        let typed = || Program::typed(command, &[]).map(|program| (program, Vec::new()));
        let (program, texts) =
            compilers.build(command, limits, interrupt)?.map_or_else(typed, Ok)?;
        let own_stem = command.last().and_then(|file| Path::new(file).file_stem()?.to_str());
        let stems = Vec::from_iter(stems.iter().cloned().chain(own_stem.map(str::to_owned)));
        Ok(Self { program, io: Io::either(&texts, &stems) })
    }

    /// The words of the command that seem to be solutions. Only the first is run.
    pub fn named(&self) -> &[PathBuf] {
        &self.program.named
    }
}
