//! How a run went.

use std::fmt;
use std::time::Duration;

/// A judge's word on one run. Displays as its usual abbreviation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// AC: the right answer, within the limits.
    Accepted,
    /// WA: it ended well and within the limits, with another answer.
    WrongAnswer,
    /// RE: it crashed, or its exit code was not 0.
    RuntimeError,
    /// TLE: too much CPU time, or it was still waiting at the wall-clock limit.
    TimeLimit,
    /// MLE: too much resident memory or static data.
    MemoryLimit,
    /// OLE: too much output.
    OutputLimit,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::RuntimeError => "RE",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
        })
    }
}

/// One run of a solution. The texts hold whatever it wrote: escape them before display.
#[derive(Clone, Debug)]
pub struct Report {
    /// The verdict.
    pub verdict: Verdict,
    /// Why, in a few words; empty when accepted.
    pub reason: String,
    /// User and system time.
    pub cpu: Duration,
    /// The peak of resident memory, or the static data if that is more, in bytes.
    pub memory: u64,
    /// The start of what it gave as its answer.
    pub answer: String,
    /// The last lines of its standard error, after the line that names the cause of a crash.
    pub errors: String,
    /// Where it failed and seems to want `NAME.in` and `NAME.out`, that name.
    pub wants_file_io: Option<String>,
}

/// The first difference between two answers, but for ASCII whitespace at the ends of lines and of
/// the whole.
pub(super) fn difference(expected: &str, given: &str) -> Option<String> {
    let [mut expected, mut given] =
        [expected, given].map(|text| text.trim_ascii_end().lines().map(str::trim_ascii_end));
    let show = |line: Option<&str>| match line {
        None => "nothing".to_owned(),
        Some("") => "an empty line".to_owned(),
        Some(line) if line.bytes().all(|byte| byte.is_ascii_graphic()) => excerpt(line),
        Some(line) => format!("{:?}", excerpt(line)),
    };
    let (number, (expected, given)) = (1..)
        .map(|number| (number, (expected.next(), given.next())))
        .take_while(|(_, lines)| *lines != (None, None))
        .find(|(_, (expected, given))| expected != given)?;
    let place = if number > 1 { format!("line {number}: ") } else { String::new() };
    Some(format!("{place}expected {}, got {}", show(expected), show(given)))
}

/// The lines of standard error that are worth showing.
pub(super) fn last_words(errors: &str) -> String {
    const LAST_LINES: usize = 8;
    const LONGEST_LINE: usize = 400;
    /// How sanitizers, Java, Rust and Go begin their reports, which can run to pages.
    const HEADLINES: [&str; 5] =
        ["runtime error: ", "==ERROR: ", "Exception in thread ", " panicked at ", "fatal error: "];

    let mut lines: Vec<_> = errors.trim_end().lines().collect();
    // What follows a sanitizer's summary is a dump of its own memory.
    if let Some(summary) = lines.iter().rposition(|line| line.starts_with("SUMMARY: ")) {
        lines.truncate(summary + 1);
    }
    let (earlier, last) = lines.split_at(lines.len().saturating_sub(LAST_LINES));
    let headline = earlier.iter().find(|line| HEADLINES.iter().any(|words| line.contains(words)));
    let shown = headline.into_iter().flat_map(|line| [line, &"..."]).chain(last);
    Vec::from_iter(shown.map(|line| &line[..line.floor_char_boundary(LONGEST_LINE)])).join("\n")
}

/// As much of `text` as fits beside other things on a line.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::difference;

    #[test]
    fn only_trailing_whitespace_is_ignored() {
        for given in ["8", "8\n", "8 \t\r\n", "8\n\n \n"] {
            assert_eq!(difference("8\n", given), None, "{given:?}");
        }
        for (given, reason) in [
            ("", "expected 8, got nothing"),
            ("8\u{a0}\n", "expected 8, got \"8\\u{a0}\""),
            ("8\n\u{3000}", "line 2: expected nothing, got \"\\u{3000}\""),
            ("08\n", "expected 8, got 08"),
            (" 8\n", "expected 8, got \" 8\""),
            ("\n8\n", "expected 8, got an empty line"),
            ("8\n8\n", "line 2: expected nothing, got 8"),
        ] {
            assert_eq!(difference("8\n", given).as_deref(), Some(reason));
        }
    }
}
