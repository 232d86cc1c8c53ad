//! Maps and contest answers from files and text.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use pyo3::prelude::*;
use runepath_formats::contest::{self, Problem};
use runepath_formats::{Format, Level, Options, file};

use crate::error::{OrRaise, os_error, wrong_type};
use crate::map::PyMap;
use crate::object::Object;
use crate::scalar;
use crate::state::{Origin, State};

/// Reads any file that the command reads: a map file, a plain grid, a MovingAI or Tiled map, or
/// a contest input.
///
/// The options are the command's. `format` and `problem` override detection, `rules` is a map file
/// to lay over the map, and `walls` names the Tiled layer or property that marks walls. The map's
/// `notes` say what was taken for walls. A mistake in the file raises `ValueError` with its place.
///
///     >>> runepath.load("examples/runes.in").route().cost
///     8
#[pyfunction]
#[pyo3(signature = (path, *, format=None, problem=None, rules=None, walls=None, threads=None))]
pub fn load<'py>(
    py: Python<'py>,
    path: PathBuf,
    format: Option<&str>,
    problem: Option<&str>,
    rules: Option<PathBuf>,
    walls: Option<String>,
    threads: Option<&Object>,
) -> PyResult<Bound<'py, PyMap>> {
    check_readable(&path)?;
    let options = options(format, problem, rules, walls, threads)?;
    let level = py.detach(|| runepath_formats::load(&path, &options)).or_raise()?;
    let title = path.file_name().filter(|_| !file::is_stdin(&path)).unwrap_or_default();
    map_of(py, level, title.to_string_lossy().into_owned())
}

/// As `load`, from a string. Any text but a plain grid or a contest input needs its `format`.
///
///     >>> runepath.parse("S#G\n.3.").route()
///     <Route from (0, 0) to (0, 2), cost 6>
#[pyfunction]
#[pyo3(signature = (text, *, format=None, problem=None, rules=None, walls=None, threads=None))]
pub fn parse<'py>(
    py: Python<'py>,
    text: &str,
    format: Option<&str>,
    problem: Option<&str>,
    rules: Option<PathBuf>,
    walls: Option<String>,
    threads: Option<&Object>,
) -> PyResult<Bound<'py, PyMap>> {
    let options = options(format, problem, rules, walls, threads)?;
    map_of(py, py.detach(|| runepath_formats::parse(text, &options)).or_raise()?, String::new())
}

/// The answer to a contest input, given as `str` or `bytes`; -1 if there is no route.
///
/// `problem` is 'runes', 'portals' or 'slides'. Without it, the first line decides.
///
///     >>> runepath.solve("2 2 5\n0 -1\n0 0\n")
///     10
#[pyfunction]
#[pyo3(signature = (text, problem=None, *, threads=None))]
pub fn solve(text: &Object, problem: Option<&str>, threads: Option<&Object>) -> PyResult<i64> {
    let bytes = text.extract().map(str::as_bytes).or_else(|_| text.extract::<&[u8]>());
    let bytes = bytes.map_err(|_| wrong_type("text", "str or bytes", text))?;
    let Options { problem, threads, .. } = options(None, problem, None, None, threads)?;
    let answer = text.py().detach(|| contest::solve(bytes, problem, threads)).or_raise()?;
    Ok(answer.unwrap_or(-1))
}

fn options(
    format: Option<&str>,
    problem: Option<&str>,
    rules: Option<PathBuf>,
    walls: Option<String>,
    threads: Option<&Object>,
) -> PyResult<Options> {
    rules.as_deref().map_or(Ok(()), check_readable)?;
    Ok(Options {
        format: format.map(Format::from_str).transpose().or_raise()?,
        problem: problem.map(Problem::from_str).transpose().or_raise()?,
        rules,
        walls: walls.into_iter().collect(),
        threads: scalar::threads(threads)?,
        ..Options::default()
    })
}

/// The readers give one type of error for all faults, but Python programs catch `OSError` for these.
fn check_readable(path: &Path) -> PyResult<()> {
    let check = || match path.metadata()? {
        kind if kind.is_dir() => Err(std::io::ErrorKind::IsADirectory.into()),
        // A pipe must be opened only once.
        kind if kind.is_file() => file::open(path).map(drop),
        _ => Ok(()),
    };
    if file::is_stdin(path) { Ok(()) } else { check().map_err(|error| os_error(error, path)) }
}

fn map_of(py: Python<'_>, level: Level, title: String) -> PyResult<Bound<'_, PyMap>> {
    let Level { map, starts, goals, problem, notes, .. } = level;
    let origin = Origin { title, is_contest: problem.is_some(), starts, goals, notes };
    Bound::new(py, PyMap::create(State::new(map, origin.into()), false))
}
