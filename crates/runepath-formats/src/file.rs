//! Whole files, as bytes and as text.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::OnceLock;

use crate::{Error, Result, text};

/// Room for the most cells that a map may have, at eight bytes each.
const MAX_BYTES: u64 = 8 * runepath::MAX_CELLS as u64;

/// Whether a path is `-`, which stands for standard input.
pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A path as messages name it.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// Opens a path. Standard input becomes a [`File`] too, so that a redirected file can be measured
/// and read in place like any other.
///
/// # Errors
/// If the system refuses.
pub fn open(path: &Path) -> io::Result<File> {
    if !is_stdin(path) {
        return File::open(path);
    }
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    #[cfg(not(any(unix, windows)))]
    let handle: io::Result<File> = Err(io::ErrorKind::Unsupported.into());
    handle.map(File::from)
}

/// The file of the same name with this extension, in either letter case, if there is one.
#[cfg(feature = "rasters")]
pub(crate) fn beside(path: &Path, extension: &str) -> Option<std::path::PathBuf> {
    let names = [extension, &extension.to_uppercase()].map(|end| path.with_extension(end));
    names.into_iter().find(|name| !is_stdin(path) && name.is_file())
}

/// The file that another, which lies in `folder`, calls by this name. Windows writes `\` in it.
pub(crate) fn named(folder: Option<&Path>, name: &str) -> Option<std::path::PathBuf> {
    let path = folder?.join(name.replace('\\', "/"));
    (!is_stdin(&path) && path.is_file()).then_some(path)
}

/// Lends the text of a file to `parse`, and names the file in any error.
pub(crate) fn with_text<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    Input::file(path).with_text(parse).map_err(|error| error.in_file(name(path)))
}

/// A file that is read when it is first needed, or bytes that stand for one.
pub(crate) struct Input<'a> {
    pub path: Option<&'a Path>,
    bytes: OnceLock<Result<Cow<'a, [u8]>>>,
}

impl<'a> Input<'a> {
    pub fn file(path: &'a Path) -> Self {
        Self { path: Some(path), bytes: OnceLock::new() }
    }

    pub fn memory(bytes: &'a [u8]) -> Self {
        Self { path: None, bytes: Ok(bytes.into()).into() }
    }

    /// Where the files that this one names are looked for.
    pub fn folder(&self) -> Option<&'a Path> {
        self.path.and_then(Path::parent)
    }

    /// Whether this is a file that can be read in parts, and has not been read whole.
    #[cfg(feature = "rasters")]
    pub fn is_on_disk(&self) -> bool {
        self.bytes.get().is_none()
            && self.path.is_some_and(|path| !is_stdin(path) && path.is_file())
    }

    pub fn bytes(&self) -> Result<&[u8]> {
        let bytes =
            self.bytes.get_or_init(|| self.path.map_or(Ok(Vec::new()), read).map(Cow::Owned));
        bytes.as_deref().map_err(Error::clone)
    }

    pub fn with_text<T>(&self, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        let bytes = self.bytes()?;
        let text = text::decode(bytes);
        // Some spreadsheets still end their lines with a lone CR.
        let text = if text.contains('\n') { text } else { text.replace('\r', "\n").into() };
        parse(&text).map_err(|error| text::not_text(bytes).unwrap_or(error))
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let file = open(path)?;
    let size = file.metadata()?.len();
    let mut bytes = Vec::new();
    if size <= MAX_BYTES {
        bytes.try_reserve_exact(size as usize).map_err(io::Error::from)?;
        file.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    }
    if size.max(bytes.len() as u64) > MAX_BYTES {
        return Err(Error::new(format!("the file is past the limit of {} GiB", MAX_BYTES >> 30)));
    }
    Ok(bytes)
}
