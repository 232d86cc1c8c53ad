//! A folder or zip of inputs with their answers, and judging a solution on it.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError, RwLock};

use runepath_formats::{contest, text};
use zip::ZipArchive;

use crate::class::natural;
use crate::error::{Doing, Error, Result};
use crate::in_order::find_in_order;
use crate::interrupt::Unwanted;
use crate::run::{Allowance, Judge, Limits, MIB, Report, Verdict};
use crate::statement::Statement;

/// Several times the largest input of any of the problems, even as UTF-16.
const LARGEST_FILE: u64 = 256 * MIB;

/// Cases in natural order: `2.in` comes before `10.in`.
#[derive(Debug)]
pub struct Suite {
    /// The folder or zip that the paths of the cases start from.
    root: PathBuf,
    zip: Option<Mutex<ZipArchive<File>>>,
    cases: Vec<Files>,
}

#[derive(Debug)]
struct Files {
    name: String,
    input: PathBuf,
    answer: PathBuf,
}

impl Suite {
    /// Finds each `NAME.in` with its `NAME.ans` or else `NAME.out`: directly in a folder, or
    /// anywhere in a zip. `path` may also be one `.in` file. An input with no answer is an error.
    pub fn open(path: &Path) -> Result<Self> {
        let (root, zip, files) = if path.is_dir() {
            (path, None, list(path)?)
        } else if has_ending(path, "in") {
            fs::metadata(path).doing("read", path)?;
            let folder = path.parent().unwrap_or(path);
            let mut files = list(&Path::new(".").join(folder))?;
            files.retain(|file| file.file_stem() == path.file_stem());
            (folder, None, files)
        } else {
            let file = File::open(path).doing("read", path)?;
            let zip = ZipArchive::new(file).doing("find a folder or zip of cases at", path)?;
            let files = zip_names(&zip).doing("read", path)?;
            (path, Some(Mutex::new(zip)), files)
        };
        let cases = pair(root, &files)?;
        if cases.is_empty() {
            return Err(Error::Request(format!("there are no .in files in {}", path.display())));
        }
        Ok(Self { root: root.into(), zip, cases })
    }

    /// The name of each case, which is that of its input without the ending.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.cases.iter().map(|case| case.name.as_str())
    }

    /// What a solution may call its files: the cases' names without their numbers, and the names
    /// of the built-in problem that the first is an input of.
    pub fn stems(&self) -> Result<Vec<String>> {
        let is_numbering = |c: char| c.is_ascii_digit() || "_-.".contains(c);
        let files = self.names().filter_map(|name| name.rsplit('/').next());
        let mut stems = Vec::from_iter(files.map(|name| name.trim_end_matches(is_numbering)));
        stems.dedup();
        stems.truncate(4);
        if let Some(problem) = self.problem()? {
            stems.extend([problem.name()].iter().chain(problem.aliases()));
        }
        Ok(stems.into_iter().filter(|stem| !stem.is_empty()).map(Into::into).collect())
    }

    /// The limits of the problem that the first case is an input of; else the default ones.
    pub fn usual_limits(&self) -> Result<Limits> {
        Ok(self.problem()?.map(|problem| Statement::of(problem).limits()).unwrap_or_default())
    }

    fn problem(&self) -> Result<Option<contest::Problem>> {
        let input = self.read(&self.cases[0].input)?;
        Ok(contest::read(input.as_bytes(), None, 1).ok().map(|contest| contest.problem))
    }

    /// Runs each solution on every case, on the threads of the first. `each` is given the index of
    /// the judge, the name of the case and the report, all in order.
    /// A run that may have passed a limit only because of others beside it is run again alone.
    pub fn judge<E: From<Error> + Send>(
        &self,
        judges: &[Judge],
        mut each: impl FnMut(usize, &str, Report) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let (machine, count) = (RwLock::new(()), self.cases.len());
        let threads = judges.first().map_or(1, |judge| judge.threads).min(judges.len() * count);
        let is_slow = Vec::from_iter(judges.iter().map(|_| AtomicBool::new(false)));
        let work = |index: usize, unwanted: Unwanted| {
            let (judge, is_slow) = (&judges[index / count], &is_slow[index / count]);
            let Files { input, answer, .. } = &self.cases[index % count];
            let run = |allowance| {
                let (input, expected) = (self.read(input)?, self.read(answer)?);
                judge.run_within(allowance, input.as_bytes(), &expected, unwanted)
            };
            // A second run holds up every core. Once a solution has timed out alone, it gets a
            // little grace instead, and only a near miss is run again.
            let full = Allowance::from(judge.limits);
            let has_grace = is_slow.load(Relaxed) && threads > 1;
            let cpu = if has_grace { full.cpu + full.cpu / 4 } else { full.cpu };
            let shared = machine.read();
            let report = run(Allowance { cpu, ..full })?;
            drop(shared);
            let is_doubtful = match report.verdict {
                Verdict::TimeLimit if is_slow.load(Relaxed) && (has_grace || threads == 1) => false,
                // A stop by the clock may be owed to a busy disk, even on one thread.
                Verdict::TimeLimit => threads > 1 || report.cpu <= full.cpu,
                Verdict::MemoryLimit => threads > 1,
                _ => report.cpu > full.cpu,
            };
            let Some(_alone) = is_doubtful.then(|| machine.write()) else {
                return Ok(report.against(full.cpu));
            };
            let report = run(full)?;
            is_slow.fetch_or(report.verdict == Verdict::TimeLimit, Relaxed);
            Ok(report)
        };
        let failure =
            find_in_order(0..judges.len() * count, threads, work, |index, report: Result<_>| {
                let name = &self.cases[index % count].name;
                report.map_err(E::from).and_then(|report| each(index / count, name, report)).err()
            });
        failure.map_or(Ok(()), Err)
    }

    fn read(&self, file: &Path) -> Result<String> {
        let path = self.root.join(file);
        let bytes = match &self.zip {
            Some(zip) => {
                let mut zip = zip.lock().unwrap_or_else(PoisonError::into_inner);
                zip.by_name(&file.to_string_lossy()).map_err(io::Error::from).and_then(read_all)
            }
            None => File::open(&path).and_then(read_all),
        };
        let bytes = bytes.doing("read", &path)?;
        // No solution could read such a file, and none should be blamed for it.
        match text::not_text(&bytes) {
            Some(error) => Err(error.in_file(path.display()).into()),
            None => Ok(plain(&bytes)),
        }
    }
}

/// The text of a file as an online judge would serve it, however it was saved.
fn plain(bytes: &[u8]) -> String {
    let mut text = text::decode(bytes).into_owned();
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    if text::INVISIBLE.into_iter().any(|invisible| text.contains(invisible)) {
        text = text.replace(text::INVISIBLE, "");
    }
    if !text.is_ascii() {
        text = text.replace(|c: char| c.is_whitespace() && !c.is_ascii(), " ");
    }
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text
}

fn read_all(file: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if file.take(LARGEST_FILE + 1).read_to_end(&mut bytes)? as u64 > LARGEST_FILE {
        return Err(io::Error::other(format!("it is larger than {} MiB", LARGEST_FILE / MIB)));
    }
    Ok(bytes)
}

fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let names = |entries: fs::ReadDir| entries.map(|entry| Ok(entry?.file_name().into())).collect();
    fs::read_dir(folder).and_then(names).doing("read", folder)
}

fn zip_names(zip: &ZipArchive<File>) -> io::Result<Vec<PathBuf>> {
    zip.file_names().map(|name| Ok(PathBuf::from(&*name?))).collect()
}

fn pair(root: &Path, files: &[PathBuf]) -> Result<Vec<Files>> {
    // `.ans` comes last and wins: beside one, a `.out` is usually some solution's own output.
    let answers: HashMap<_, _> = (["out", "ans"].into_iter())
        .flat_map(|ending| files.iter().filter(move |file| has_ending(file, ending)))
        .map(|file| (file.with_extension(""), file))
        .collect();
    let mut inputs: Vec<_> = (files.iter().filter(|file| has_ending(file, "in")))
        .map(|file| (file.with_extension("").to_string_lossy().into_owned(), file))
        .collect();
    inputs.sort_by(|(a, _), (b, _)| natural(a, b));

    let paired = inputs.into_iter().map(|(name, input)| {
        let Some(&answer) = answers.get(&input.with_extension("")) else {
            let path = root.join(input);
            return Err(Error::Request(format!(
                "{} has no .out or .ans beside it",
                path.display()
            )));
        };
        Ok(Files { name, input: input.clone(), answer: answer.clone() })
    });
    paired.collect()
}

/// In any letter case. The `._NAME` files that macOS adds to archives have none.
fn has_ending(file: &Path, ending: &str) -> bool {
    let is_shadow = |name: &OsStr| name.as_encoded_bytes().starts_with(b"._");
    file.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending))
        && !file.file_name().is_some_and(is_shadow)
}
