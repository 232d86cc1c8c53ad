//! Whole files as text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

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
    handle.map(File::from)
}

/// Lends the text of a file to `parse`, and names the file in any error.
pub(crate) fn with_text<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let parsed = read(path).and_then(|bytes| {
        let text = text::decode(&bytes);
        // Some spreadsheets still end their lines with a lone CR.
        let text = if text.contains('\n') { text } else { text.replace('\r', "\n").into() };
        parse(&text).map_err(|error| text::stray_nul(&text).unwrap_or(error))
    });
    parsed.map_err(|error| error.in_file(name(path)))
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
