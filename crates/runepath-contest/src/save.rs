//! Writing cases to disk: whole or not at all, and never over a file unasked.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::error::{Doing, Error, Result};
use crate::generate::{Case, Planned};
use crate::interrupt::Interrupt;

/// Whether files that are in the way may be replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    /// Leave them alone.
    Never,
    /// Replace them.
    Allowed,
}

/// Saves `case` in `folder` as `STEM.in` and `STEM.out`, and returns the path of the input.
/// Where those are taken and must stay, it uses the first free one of `STEM-2`, `STEM-3` and so on.
pub fn save_case(case: &Case, folder: &Path, stem: &str, overwrite: Overwrite) -> Result<PathBuf> {
    let mut names = file_names(stem);
    for number in 2.. {
        if overwrite == Overwrite::Allowed || first_taken(folder, &names).is_none() {
            break;
        }
        names = file_names(&format!("{stem}-{number}"));
    }
    let staging = Staging::new(folder, &names, overwrite)?;
    staging.write(&names[0], &case.input)?;
    staging.write(&names[1], case.output.as_bytes())?;
    staging.commit()?;
    Ok(folder.join(&names[0]))
}

/// Saves a set as `runes01.in`, `runes01.out` and so on, in the folder `target`, or in the zip
/// `target` if its name ends in `.zip`. Returns the name of each case, such as `runes01`.
pub fn save_set(
    problem: &str,
    set: &[Planned],
    target: &Path,
    overwrite: Overwrite,
    interrupt: &Interrupt,
) -> Result<Vec<String>> {
    let digits = set.len().to_string().len().max(2);
    let stems: Vec<_> = (1..=set.len()).map(|n| format!("{problem}{n:0digits$}")).collect();
    let each_file = |write: &mut dyn FnMut(&Path, &[u8]) -> Result<()>| {
        set.iter().zip(&stems).try_for_each(|(planned, stem)| {
            interrupt.check()?;
            let (case, [input, output]) = (planned.case()?, file_names(stem));
            write(&input, &case.input)?;
            write(&output, case.output.as_bytes())
        })
    };

    let is_zip = target.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"));
    if let (true, Some(folder), Some(name)) = (is_zip, target.parent(), target.file_name()) {
        let names = [PathBuf::from(name)];
        let staging = Staging::new(folder, &names, overwrite)?;
        let mut zip = ZipWriter::new(BufWriter::new(staging.create(&names[0])?));
        each_file(&mut |name, bytes| add_to_zip(&mut zip, name, bytes).doing("write", target))?;
        zip.finish().doing("write", target)?.flush().doing("write", target)?;
        staging.commit()?;
    } else {
        let names: Vec<_> = stems.iter().flat_map(|stem| file_names(stem)).collect();
        let staging = Staging::new(target, &names, overwrite)?;
        each_file(&mut |name, bytes| staging.write(name, bytes))?;
        staging.commit()?;
    }
    Ok(stems)
}

/// Saves one file, over any that is there.
pub fn save_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let names = [PathBuf::from(path.file_name().unwrap_or_default())];
    let staging = Staging::new(path.parent().unwrap_or(path), &names, Overwrite::Allowed)?;
    staging.write(&names[0], bytes)?;
    staging.commit()
}

fn add_to_zip(zip: &mut ZipWriter<BufWriter<File>>, name: &Path, bytes: &[u8]) -> io::Result<()> {
    // These options carry a fixed date; the system is fixed too, so that a seed decides every byte.
    let options = SimpleFileOptions::default().system(zip::System::Unix).compression_level(Some(2));
    zip.start_file(name.to_string_lossy(), options)?;
    zip.write_all(bytes)
}

fn file_names(stem: &str) -> [PathBuf; 2] {
    ["in", "out"].map(|ending| format!("{stem}.{ending}").into())
}

fn first_taken(folder: &Path, names: &[PathBuf]) -> Option<PathBuf> {
    names.iter().map(|name| folder.join(name)).find(|path| path.symlink_metadata().is_ok())
}

/// A hidden folder in which files are written, to be moved beside it once all are complete.
struct Staging<'a> {
    folder: &'a Path,
    names: &'a [PathBuf],
    hidden: TempDir,
}

impl<'a> Staging<'a> {
    fn new(folder: &'a Path, names: &'a [PathBuf], overwrite: Overwrite) -> Result<Self> {
        if let (Overwrite::Never, Some(path)) = (overwrite, first_taken(folder, names)) {
            return Err(Error::Exists(path));
        }
        // No file can replace a folder, and finding that out half way would leave a mixed set.
        if let Some(path) = names
            .iter()
            .map(|name| folder.join(name))
            .find(|path| path.symlink_metadata().is_ok_and(|found| found.is_dir()))
        {
            return Err(io::Error::from(io::ErrorKind::IsADirectory)).doing("write", &path);
        }
        fs::create_dir_all(folder).doing("create the folder", folder)?;
        let hidden = TempDir::with_prefix_in(".runepath-", folder).doing("write in", folder)?;
        Ok(Self { folder, names, hidden })
    }

    fn create(&self, name: &Path) -> Result<File> {
        File::create(self.hidden.path().join(name)).doing("write", &self.folder.join(name))
    }

    fn write(&self, name: &Path, bytes: &[u8]) -> Result<()> {
        self.create(name)?.write_all(bytes).doing("write", &self.folder.join(name))
    }

    fn commit(self) -> Result<()> {
        self.names.iter().try_for_each(|name| {
            let path = self.folder.join(name);
            fs::rename(self.hidden.path().join(name), &path).doing("write", &path)
        })
    }
}
