//! A folder of work, as a class hands it in.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::error::{Doing, Error, Result};
use crate::run::is_source;

/// The students that a folder holds, in natural order.
#[derive(Clone, Debug)]
pub struct Class {
    /// One for each source file and each folder.
    pub students: Vec<Student>,
    /// The other files, which are nobody's solution.
    pub strays: Vec<PathBuf>,
}

/// One student's work.
#[derive(Clone, Debug)]
pub struct Student {
    /// The name of the folder, or of the file without its ending.
    pub name: String,
    /// Every source file, the likeliest solution first. That is the one to judge.
    pub sources: Vec<PathBuf>,
    /// Whatever else was handed in.
    pub others: Vec<PathBuf>,
}

impl Class {
    /// Looks through `folder`, but for `data` should the cases lie in it too. Among a student's
    /// sources, those named for one of `stems`, or in a folder so named, come first.
    pub fn open(folder: &Path, data: &Path, stems: &[String]) -> Result<Self> {
        let entries =
            fs::read_dir(folder).and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> = entries.doing("read the folder", folder)?;
        let data = data.canonicalize().ok();
        paths.retain(|path| {
            !is_litter(path) && (data.is_none() || path.canonicalize().ok() != data)
        });
        paths.sort_by(|a, b| natural(&name(a), &name(b)));

        let (work, strays): (Vec<_>, _) =
            paths.into_iter().partition(|path| path.is_dir() || is_source(path));
        let short = |path: &PathBuf| {
            if path.is_dir() { name(path) } else { name(&path.with_extension("")) }
        };
        let shorts = Vec::from_iter(work.iter().map(short));
        let students = Vec::from_iter(work.iter().zip(&shorts).map(|(path, short)| {
            let is_shared = shorts.iter().filter(|other| *other == short).count() > 1;
            let (sources, others) = files(path, stems).into_iter().partition(|f| is_source(f));
            Student { name: if is_shared { name(path) } else { short.clone() }, sources, others }
        }));
        if students.is_empty() {
            let folder = folder.display();
            return Err(Error::Request(format!("{folder} holds no source file and no folder")));
        }
        Ok(Self { students, strays })
    }
}

/// A student's files, the likeliest solution first.
fn files(work: &Path, stems: &[String]) -> Vec<PathBuf> {
    let found = WalkDir::new(work).into_iter().filter_entry(|entry| !is_litter(entry.path()));
    let files = found.flatten().map(|entry| entry.into_path());
    let mut files = Vec::from_iter(files.filter(|file| file.is_file()));
    let is_among = |path: &Path, names: &[&str]| {
        let stem = path.file_stem().unwrap_or_default();
        names.iter().any(|name| stem.eq_ignore_ascii_case(name))
    };
    let stems = Vec::from_iter(stems.iter().map(String::as_str));
    let rank = |file: &PathBuf| {
        let likeness = [
            is_among(file, &stems),
            file.parent().is_some_and(|folder| is_among(folder, &stems)),
            is_among(file, &["main", "solution", "sol", &name(work)]),
            !is_among(
                file,
                &["gen", "brute", "bf", "test", "check", "checker", "data", "baoli", "duipai"],
            ),
        ];
        (likeness.map(|is_like| !is_like), file.components().count())
    };
    files.sort_by(|a, b| {
        rank(a).cmp(&rank(b)).then_with(|| natural(&a.to_string_lossy(), &b.to_string_lossy()))
    });
    files
}

/// What systems and editors leave behind unasked.
fn is_litter(path: &Path) -> bool {
    let name = name(path);
    name.starts_with('.')
        || ["__MACOSX", "__pycache__", "CMakeFiles", "Thumbs.db", "desktop.ini"]
            .contains(&name.as_str())
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The order in which `2` comes before `10`.
pub(crate) fn natural(a: &str, b: &str) -> std::cmp::Ordering {
    natord::compare_ignore_case(a, b).then_with(|| a.cmp(b))
}
