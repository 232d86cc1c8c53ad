//! Why a scene could not be made or saved.

use std::io;
use std::path::{Path, PathBuf};

use crate::words::printable;

/// Why a scene could not be made or saved.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The route does not fit the map, or a search that the picture needs was refused.
    #[error(transparent)]
    Engine(#[from] runepath::Error),
    /// The file's extension names no format that this scene has.
    #[error("cannot tell what to write to {}: the name must end in {known}", shown(path))]
    Extension {
        /// The file asked for.
        path: PathBuf,
        /// The extensions that would do.
        known: &'static str,
    },
    /// The file could not be written.
    #[error("cannot write {}", shown(path))]
    Write {
        /// The file asked for.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
