//! Saving a scene in the format that a file's name asks for.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::error::Error;
use crate::numbers;
use crate::scene::{Scene, Shading};

/// A kind of file that a scene can be saved as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A vector picture.
    Svg,
    /// A bitmap.
    Png,
    /// The interactive page.
    Html,
    /// A field's costs as text.
    Csv,
    /// A field's costs as a NumPy array.
    Npy,
}

impl Format {
    /// The format that [`Scene::save`] would write to `path`, which can be asked before any search.
    ///
    /// # Errors
    ///
    /// If the extension names no format, or one that needs a field where there is none.
    pub fn of(path: &Path, is_field: bool) -> Result<Self, Error> {
        let refuse = |known| Err(Error::Extension { path: path.to_owned(), known });
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => Ok(Self::Svg),
            Some("png") => Ok(Self::Png),
            Some("html" | "htm") => Ok(Self::Html),
            Some("csv") if is_field => Ok(Self::Csv),
            Some("npy") if is_field => Ok(Self::Npy),
            _ if is_field => refuse(".svg, .png, .html, .csv or .npy"),
            _ => refuse(".svg, .png or .html"),
        }
    }
}

impl Scene<'_> {
    /// Writes `.svg`, `.png` or `.html`, or a field's numbers as `.csv` or `.npy`, by the extension.
    ///
    /// The file appears whole or not at all, and one that it replaces is kept until then.
    ///
    /// # Errors
    ///
    /// If the extension is none of those, or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let bytes = |bytes: &[u8]| replace_file(path, |out| out.write_all(bytes));
        let field = match &self.shading {
            Shading::Heat { field, .. } => Some(field),
            _ => None,
        };
        let written = match (Format::of(path, field.is_some())?, field) {
            (Format::Svg, _) => bytes(self.svg().as_bytes()),
            (Format::Png, _) => bytes(&self.png()),
            (Format::Html, _) => bytes(self.html()?.as_bytes()),
            (Format::Csv, Some(field)) => replace_file(path, |out| numbers::csv(out, self, field)),
            (Format::Npy, Some(field)) => replace_file(path, |out| numbers::npy(out, self, field)),
            (Format::Csv | Format::Npy, None) => unreachable!("only a field has these formats"),
        };
        written.map_err(|source| Error::Write { path: path.to_owned(), source })
    }
}

/// Fills a temporary file beside `path`, then renames it into place.
///
/// # Errors
///
/// Those of `fill`, or of the system. The file is then as it was.
pub fn replace_file(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> io::Result<()> {
    let write = |file: &File| {
        let mut out = BufWriter::with_capacity(1 << 16, file);
        fill(&mut out)?;
        out.flush()
    };
    // A symbolic link is written through, not replaced.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // Renaming over a pipe or a device would destroy it.
        return write(&File::create(&path)?);
    }
    // `create_new` gives the permissions of an ordinary new file, where a temporary one is private.
    let folder = path.parent().unwrap_or(&path);
    let draft = tempfile::Builder::new()
        .prefix(".runepath-")
        .make_in(folder, |name| File::create_new(name))?;
    if let Some(old) = old {
        if old.permissions().readonly() {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        draft.as_file().set_permissions(old.permissions())?;
    }
    write(draft.as_file())?;
    // Some file systems report a full disk only now.
    draft.as_file().sync_data()?;
    draft.persist(&path).map(drop).map_err(|failure| failure.error)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_keeps_the_old_file_and_leaves_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("route.svg");
        fs::write(&path, "old").unwrap();
        let failure = replace_file(&path, |out| {
            out.write_all(&vec![0; 1 << 20])?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert_eq!(failure.unwrap_err().kind(), io::ErrorKind::StorageFull);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
