//! Bytes to text, and text to words.

use std::borrow::Cow;

use crate::Error;

/// What comes unseen with text pasted from a web page, and the end-of-file mark of DOS editors.
/// Contest files take these for spaces.
pub const INVISIBLE: [char; 3] = ['\u{200b}', '\u{feff}', '\u{1a}'];

/// Decodes UTF-8, or the encoding that a byte order mark names.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// The error for a NUL character, if `text` has one. No format allows it, and its likely cause is
/// a better thing to report than whatever a parser tripped over.
pub fn stray_nul(text: &str) -> Option<Error> {
    let message = "found a NUL character, so this is UTF-16 without a byte order mark, or not \
                   text; save the file as UTF-8";
    text.find('\0').map(|offset| Error::at_offset(text, offset, message))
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
