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
    /// CE: its source does not compile.
    CompileError,
    /// FAIL: the fault is not the solution's. A checker broke down, or a compiler is missing.
    NotJudged,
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
            Self::CompileError => "CE",
            Self::NotJudged => "FAIL",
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

impl Report {
    /// The report of a run that had more time than `limit`, as it reads against that.
    pub(crate) fn against(mut self, limit: Duration) -> Self {
        if self.verdict == Verdict::TimeLimit && self.cpu > limit {
            self.reason = format!("over {limit:?} of CPU");
        }
        self
    }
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

/// The first `most` characters of `text`.
pub(super) fn excerpt(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
