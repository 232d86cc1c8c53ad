//! The folder of one run. The solution's streams are files in it, not pipes, so a solution that
//! never reads, or leaves a child holding its output, cannot block us.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::limits::MOST_OUTPUT;
use crate::error::{Doing, Result};

/// How much of the end of standard error is read.
const ERROR_TAIL: u64 = 256 << 10;

pub(super) struct Scratch {
    /// Where the program runs. The streams lie one level up, out of its way.
    work: PathBuf,
    stdin: Option<PathBuf>,
    stdout: PathBuf,
    stderr: PathBuf,
    /// The files that the program was given.
    given: Vec<PathBuf>,
    root: TempDir,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let root = TempDir::with_prefix("runepath-").doing("write in", &std::env::temp_dir())?;
        let [work, stdout, stderr] =
            ["work", "stdout", "stderr"].map(|name| root.path().join(name));
        fs::create_dir(&work).doing("write in", root.path())?;
        Ok(Self { work, stdin: None, stdout, stderr, given: Vec::new(), root })
    }

    /// Puts the same bytes under each of these names, and on standard input if `is_piped`.
    pub fn give(&mut self, bytes: &[u8], names: &[impl AsRef<Path>], is_piped: bool) -> Result<()> {
        let original = self.root.path().join(format!("input-{}", self.given.len()));
        fs::write(&original, bytes).doing("write", &original)?;
        for path in names.iter().map(|name| self.work.join(name)) {
            let linked = fs::hard_link(&original, &path).or_else(|_| fs::write(&path, bytes));
            linked.doing("write", &path)?;
            self.given.push(path);
        }
        self.stdin = is_piped.then_some(original);
        Ok(())
    }

    /// Makes a command run here.
    pub fn attach(&self, mut command: Command) -> Result<Command> {
        let mut open = || {
            command.stdin(
                self.stdin.as_ref().map(File::open).transpose()?.map_or(Stdio::null(), Stdio::from),
            );
            command.current_dir(&self.work).stdout(File::create(&self.stdout)?);
            command.stderr(File::options().create(true).append(true).open(&self.stderr)?);
            io::Result::Ok(())
        };
        open().doing("write in", self.root.path()).map(|()| command)
    }

    /// The files that the program has made, in order.
    pub fn made(&self) -> Vec<PathBuf> {
        let paths =
            fs::read_dir(&self.work).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut made =
            Vec::from_iter(paths.filter(|path| !self.given.contains(path) && path.is_file()));
        made.sort();
        made
    }

    pub fn is_flooded(&self) -> bool {
        self.made().iter().chain([&self.stdout]).any(|file| size(file) > MOST_OUTPUT)
    }

    /// Empties standard error if it has grown large. Judges ignore it, so that is no fault.
    pub fn drain_errors(&self) -> io::Result<()> {
        if size(&self.stderr) > MOST_OUTPUT {
            File::create(&self.stderr)?;
        }
        Ok(())
    }

    pub fn output(&self) -> String {
        read(&self.stdout)
    }

    /// The end of standard error.
    pub fn errors(&self) -> String {
        tail(&self.stderr, ERROR_TAIL)
    }
}

/// A file that a program wrote.
pub(super) fn read(path: &Path) -> String {
    tail(path, MOST_OUTPUT)
}

fn size(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |metadata| metadata.len())
}

/// The last `most` bytes of a file. One that the solution has made unreadable counts as empty.
fn tail(path: &Path, most: u64) -> String {
    let read = || {
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        file.seek(SeekFrom::Start(size(path).saturating_sub(most)))?;
        file.take(most).read_to_end(&mut bytes).map(|_| bytes)
    };
    String::from_utf8_lossy(&read().unwrap_or_default()).into_owned()
}
