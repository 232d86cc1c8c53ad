//! Bytes to text, and text to words.

use std::borrow::Cow;

use crate::Error;

/// What comes unseen with text pasted from a web page, and the end-of-file mark of DOS editors.
/// Contest files take these for spaces.
pub const INVISIBLE: [char; 3] = ['\u{200b}', '\u{feff}', '\u{1a}'];

/// Decodes UTF-8, or the encoding that a byte order mark names.
#[cfg(not(target_family = "wasm"))]
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Decodes UTF-8. A WebAssembly module's host has decoders, and ours would double its size.
#[cfg(target_family = "wasm")]
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))
}

/// The error for bytes that are not text, if they are not. What they seem to be is a better thing
/// to report than whatever a parser tripped over.
pub fn not_text(bytes: &[u8]) -> Option<Error> {
    let text = decode(bytes);
    let kind = infer::get(bytes).filter(|kind| kind.matcher_type() != infer::MatcherType::Text);
    let has_nul = text.contains('\0');
    if let Some(kind) = kind.filter(|_| has_nul || text.contains(char::REPLACEMENT_CHARACTER)) {
        let (extension, mime) = (kind.extension(), kind.mime_type());
        return Some(Error::new(format!(
            "this is not text: it seems to be a .{extension} file ({mime})"
        )));
    }
    let offset = text.find('\0')?;
    let is_typed = |unit: &[u8]| matches!(unit, [0, b'\t'..=b'~'] | [b'\t'..=b'~', 0]);
    let message = match bytes.chunks(2).filter(|unit| is_typed(unit)).count() > bytes.len() / 4 {
        true => "found a NUL character, as in UTF-16 without a byte order mark; save as UTF-8",
        false => "found a NUL character, so this seems to be a binary file, not text",
    };
    Some(Error::at_offset(&text, offset, message))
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
