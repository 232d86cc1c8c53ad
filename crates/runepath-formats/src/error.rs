//! What went wrong in a file, and where.

use std::fmt;

/// The result of reading a file.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A line and a column, both counted from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line.
    pub line: usize,
    /// The column.
    pub column: usize,
}

impl Place {
    /// The place of a byte of `text`. A line ends at LF, CRLF or a lone CR.
    pub(crate) fn of(text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let breaks = memchr::memchr2_iter(b'\n', b'\r', before.as_bytes());
        let line = breaks.filter(|&at| !text[at..].starts_with("\r\n")).count() + 1;
        let column = before.chars().rev().take_while(|c| !matches!(c, '\n' | '\r')).count() + 1;
        Self { line, column }
    }
}

/// A file could not be read. Displays as `file:line:column: message`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// The file's name, where it is known.
    pub file: Option<String>,
    /// The place in the file, where the fault has one.
    pub place: Option<Place>,
    /// What was found and what was expected.
    pub message: String,
    /// Whether the file may well be sound, and the system refused the memory to read it.
    pub is_out_of_memory: bool,
}

impl Error {
    /// A fault of the file as a whole.
    pub fn new(message: impl fmt::Display) -> Self {
        Self { file: None, place: None, message: message.to_string(), is_out_of_memory: false }
    }

    /// A fault at a line and column, both counted from 1.
    pub fn at(line: usize, column: usize, message: impl fmt::Display) -> Self {
        Self { place: Some(Place { line, column }), ..Self::new(message) }
    }

    /// A fault at a byte of `text`.
    pub(crate) fn at_offset(text: &str, offset: usize, message: impl fmt::Display) -> Self {
        let Place { line, column } = Place::of(text, offset);
        Self::at(line, column, message)
    }

    /// Names the file, unless the error already names one.
    #[must_use]
    pub fn in_file(mut self, name: impl fmt::Display) -> Self {
        self.file.get_or_insert_with(|| name.to_string());
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.place) {
            (Some(file), Some(Place { line, column })) => write!(f, "{file}:{line}:{column}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(Place { line, column })) => write!(f, "line {line}, column {column}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self {
            is_out_of_memory: error.kind() == std::io::ErrorKind::OutOfMemory,
            ..Self::new(error)
        }
    }
}

impl From<runepath::Error> for Error {
    fn from(error: runepath::Error) -> Self {
        let is_out_of_memory = matches!(error, runepath::Error::OutOfMemory { .. });
        Self { is_out_of_memory, ..Self::new(error) }
    }
}
