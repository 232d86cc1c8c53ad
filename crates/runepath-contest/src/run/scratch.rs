//! The folder of one run. The solution's streams are files in it, not pipes, so a solution that
//! never reads, or leaves a child holding its output, cannot block us.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::{MOST_OUTPUT, Solution};

/// How much of the end of standard error is read.
const ERROR_TAIL: u64 = 256 << 10;

pub(super) struct Scratch {
    /// Where the solution runs. The streams lie one level up, out of its way.
    work: PathBuf,
    stdout: PathBuf,
    stderr: PathBuf,
    /// The file that holds the solution's answer.
    answer: PathBuf,
    _root: TempDir,
}

impl Scratch {
    /// Lays out a folder with `input` in it, and a command that will run there.
    pub fn prepare(solution: &Solution, input: &[u8]) -> io::Result<(Self, Command)> {
        let root = TempDir::with_prefix("runepath-")?;
        let [work, stdin, stdout, stderr] =
            ["work", "stdin", "stdout", "stderr"].map(|name| root.path().join(name));
        fs::create_dir(&work)?;

        let mut command = solution.command();
        if let Some(name) = solution.file("in") {
            fs::write(work.join(name), input)?;
            command.stdin(Stdio::null());
        } else {
            fs::write(&stdin, input)?;
            command.stdin(File::open(stdin)?);
        }
        command.current_dir(&work).stdout(File::create(&stdout)?);
        command.stderr(File::options().create(true).append(true).open(&stderr)?);

        let answer = solution.file("out").map_or_else(|| stdout.clone(), |name| work.join(name));
        Ok((Self { work, stdout, stderr, answer, _root: root }, command))
    }

    pub fn is_flooded(&self) -> bool {
        size(&self.stdout).max(size(&self.answer)) > MOST_OUTPUT
    }

    /// Empties standard error if it has grown large. Judges ignore it, so that is no fault.
    pub fn drain_errors(&self) -> io::Result<()> {
        if size(&self.stderr) > MOST_OUTPUT {
            File::create(&self.stderr)?;
        }
        Ok(())
    }

    /// The solution's answer, unless it wrote no such file.
    pub fn answer(&self) -> Option<String> {
        self.answer.is_file().then(|| tail(&self.answer, MOST_OUTPUT))
    }

    /// The end of standard error.
    pub fn errors(&self) -> String {
        tail(&self.stderr, ERROR_TAIL)
    }

    /// The `chess` of a `chess.out` that the solution left, or of a `chess.in` that it missed.
    pub fn file_io_name(&self, errors: &str) -> Option<String> {
        let entries = fs::read_dir(&self.work).ok()?;
        let mut names = entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
        let mut words = errors.split(|c: char| !(c.is_alphanumeric() || "._-".contains(c)));
        let missed = words.find_map(|word| word.strip_suffix(".in"));
        (names.find_map(|name| name.strip_suffix(".out").map(str::to_owned)))
            .or(missed.filter(|&name| name != "System").map(str::to_owned))
            .filter(|name| !name.is_empty())
    }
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
