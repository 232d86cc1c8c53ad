//! Bytes to text, and text to words.

use std::borrow::Cow;

/// What comes unseen with text pasted from a web page, and the end-of-file mark of DOS editors.
/// Contest files take these for spaces.
pub const INVISIBLE: [char; 3] = ['\u{200b}', '\u{feff}', '\u{1a}'];

/// Decodes UTF-8, or the encoding that a byte order mark names.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Whether a character parts the words of a contest file.
#[inline]
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || INVISIBLE.into_iter().any(|invisible| c == invisible)
}

/// The words of a contest file.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_space).filter(|word| !word.is_empty())
}
