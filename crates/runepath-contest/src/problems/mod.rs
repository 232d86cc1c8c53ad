//! Each problem as one value: its limits, its format and its shapes.

mod definition;
mod described;
mod portals;
mod runes;
mod slides;

use std::path::Path;
use std::sync::Arc;

pub(crate) use definition::Definition;
use runepath_formats::contest::{self, Problem, Source};
use runepath_formats::problem_file::ProblemFile;
use runepath_formats::{Error, Level, Options};

/// A built-in problem, or one that a file describes.
#[derive(Clone, Debug)]
pub enum AnyProblem {
    /// `runes`, `portals` or `slides`.
    Preset(Problem),
    /// A problem file.
    File(Arc<ProblemFile>),
}

/// The right output for an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// A line for each case.
    pub output: String,
    /// Whether any case has a route.
    pub has_route: bool,
}

impl From<Option<i64>> for Answer {
    /// As the built-in problems write it.
    fn from(cost: Option<i64>) -> Self {
        Self { output: format!("{}\n", cost.unwrap_or(-1)), has_route: cost.is_some() }
    }
}

impl From<Problem> for AnyProblem {
    fn from(problem: Problem) -> Self {
        Self::Preset(problem)
    }
}

impl From<ProblemFile> for AnyProblem {
    fn from(problem: ProblemFile) -> Self {
        Self::File(Arc::new(problem))
    }
}

impl AnyProblem {
    /// Takes the name of a built-in problem, or else the path of a problem file.
    pub fn find(path: &Path) -> Result<Self, Error> {
        match path.to_string_lossy().parse::<Problem>() {
            Ok(preset) => Ok(preset.into()),
            Err(_) if path.exists() || path.extension().is_some() => {
                Ok(ProblemFile::load(path)?.into())
            }
            Err(error) => Err(Error::new(format!("{error}, or the path of a problem file"))),
        }
    }

    /// Solves an input, on up to `threads` threads.
    pub fn solve<'a>(&self, input: impl Into<Source<'a>>, threads: usize) -> Result<Answer, Error> {
        match self {
            Self::Preset(problem) => {
                contest::solve(input, Some(*problem), threads).map(Answer::from)
            }
            Self::File(problem) => problem.solve(input, threads).map(|costs| Answer {
                output: problem.output(&costs),
                has_route: costs.iter().any(Option::is_some),
            }),
        }
    }

    /// The map of the first case of the input at `path`.
    pub fn load(&self, path: &Path, options: Options) -> Result<Level, Error> {
        match self {
            Self::Preset(problem) => {
                runepath_formats::load(path, &Options { problem: Some(*problem), ..options })
            }
            Self::File(problem) => problem.load_level(path, &options),
        }
    }

    /// The map of an input's first case.
    pub fn level(&self, input: &[u8]) -> Result<Level, Error> {
        match self {
            Self::Preset(problem) => runepath_formats::parse_bytes(
                input,
                &Options { problem: Some(*problem), ..Options::default() },
            ),
            Self::File(problem) => problem.level(input, &Options::default()),
        }
    }

    /// Fails if the problem asks for no route, so that only a reference can answer it.
    pub fn check_ends(&self) -> Result<(), Error> {
        match self {
            Self::Preset(_) => Ok(()),
            Self::File(problem) => problem.check_ends(),
        }
    }

    pub(crate) fn definition(&self) -> Definition {
        match self {
            Self::Preset(Problem::Runes) => runes::definition(),
            Self::Preset(Problem::Portals) => portals::definition(),
            Self::Preset(Problem::Slides) => slides::definition(),
            Self::File(problem) => described::definition(problem),
        }
    }
}
