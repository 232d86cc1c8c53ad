//! What can go wrong on our side. A solution that fails is a [`Verdict`](crate::Verdict) instead.

use std::io;
use std::path::{Path, PathBuf};

/// The result of a fallible call in this crate.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job could not be done.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The request cannot be met as it stands; the message says what to change.
    #[error("{0}")]
    Request(String),
    /// A source file does not compile. This is what its compiler said.
    #[error("{0}")]
    Compile(String),
    /// A file is in the way, and overwriting was not allowed.
    #[error("{} already exists", .0.display())]
    Exists(PathBuf),
    /// The system refused something.
    #[error("cannot {action}")]
    Io {
        /// What was being done, such as `read cases/1.in`.
        action: String,
        /// The system's reason.
        source: io::Error,
    },
    /// A file could not be understood.
    #[error(transparent)]
    Format(#[from] runepath_formats::Error),
    /// The job's [`Interrupt`](crate::Interrupt) was raised.
    #[error("interrupted")]
    Interrupted,
}

/// Says what was being done when an I/O call failed.
pub(crate) trait Doing<T> {
    fn doing(self, verb: &str, path: &Path) -> Result<T>;
}

impl<T, E: Into<io::Error>> Doing<T> for Result<T, E> {
    fn doing(self, verb: &str, path: &Path) -> Result<T> {
        self.map_err(|source| Error::Io {
            action: format!("{verb} {}", path.display()),
            source: source.into(),
        })
    }
}
