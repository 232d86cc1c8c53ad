//! Maps and contest answers from files and text.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use runepath::{MapBuilder, Rules, Wrap};
use runepath_formats::contest::{self, Problem};
use runepath_formats::problem_file::ProblemFile;
use runepath_formats::{Format, Level, Options, file};

use crate::error::{OrRaise, os_error, wrong_type};
use crate::keywords::Keywords;
use crate::map::PyMap;
use crate::object::{Object, Optional};
use crate::state::{Origin, State};
use crate::{rules, scalar};

/// Reads any file that the command reads: a map file, a plain grid, a table of numbers, a raster,
/// an image, a MovingAI, Tiled, LDtk or ROS map, or a contest input.
///
/// The `options` are the command's:
///
/// - `format` and `problem` override detection. `problem` may be the path of a problem file.
/// - `walls` and `floor` are the layers, properties or values that mark walls and ground.
/// - `level` names one level of several, and `heights` is a second raster of heights.
/// - `rules` is a map file to lay over the map. Rules such as `moves=8` are laid over that.
/// - `threads` limits how many read a large file.
///
/// The map's `notes` say what was assumed. A mistake in the file raises `ValueError` with its place.
///
///     >>> runepath.load("examples/runes.in").route().cost
///     8
#[pyfunction]
#[pyo3(signature = (path, *, problem=None, **options))]
pub fn load<'py>(
    py: Python<'py>,
    path: PathBuf,
    problem: Option<PathBuf>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyMap>> {
    check_readable(&path)?;
    let (preset, problem_file) = read_problem(problem)?;
    let options = read_options("load", preset, Keywords::new(options)?)?;
    let level = py.detach(|| match problem_file {
        Some(problem) => problem.load_level(&path, &options),
        None => runepath_formats::load(&path, &options),
    });
    let title = path.file_name().filter(|_| !file::is_stdin(&path)).unwrap_or_default();
    map_of(py, level.or_raise()?, title.to_string_lossy().into_owned())
}

/// As `load`, from a string. Any text but a plain grid or a contest input needs its `format`.
///
///     >>> runepath.parse("S#G\n.3.").route()
///     <Route from (0, 0) to (0, 2), cost 6>
#[pyfunction]
#[pyo3(signature = (text, *, problem=None, **options))]
pub fn parse<'py>(
    py: Python<'py>,
    text: &str,
    problem: Option<PathBuf>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyMap>> {
    let (preset, problem_file) = read_problem(problem)?;
    let options = read_options("parse", preset, Keywords::new(options)?)?;
    let level = py.detach(|| match problem_file {
        Some(problem) => problem.level(text, &options),
        None => runepath_formats::parse(text, &options),
    });
    map_of(py, level.or_raise()?, String::new())
}

/// The answer to a contest input, given as `str` or `bytes`; -1 if there is no route.
///
/// `problem` is 'runes', 'portals' or 'slides'. Without it, the first line decides. It may also be
/// the path of a problem file: the answer is then the text of the output, a line for each case.
///
///     >>> runepath.solve("2 2 5\n0 -1\n0 0\n")
///     10
#[pyfunction]
#[pyo3(signature = (text, problem=None, *, threads=None))]
pub fn solve<'py>(
    text: &Object<'py>,
    problem: Option<PathBuf>,
    threads: Optional,
) -> PyResult<Object<'py>> {
    let bytes = text.extract().map(str::as_bytes).or_else(|_| text.extract::<&[u8]>());
    let bytes = bytes.map_err(|_| wrong_type("text", "str or bytes", text))?;
    let (py, threads) = (text.py(), scalar::threads(threads)?);
    match read_problem(problem)? {
        (_, Some(problem)) => {
            let costs = py.detach(|| problem.solve(bytes, threads)).or_raise()?;
            problem.output(&costs).into_bound_py_any(py)
        }
        (preset, None) => {
            let answer = py.detach(|| contest::solve(bytes, preset, threads)).or_raise()?;
            answer.unwrap_or(-1).into_bound_py_any(py)
        }
    }
}

/// The built-in problem of this name, or else the problem file at this path.
fn read_problem(given: Option<PathBuf>) -> PyResult<(Option<Problem>, Option<ProblemFile>)> {
    let Some(path) = given else { return Ok((None, None)) };
    match Problem::from_str(&path.to_string_lossy()) {
        Err(_) if path.exists() || path.extension().is_some() => {
            check_readable(&path)?;
            Ok((None, Some(ProblemFile::load(&path).or_raise()?)))
        }
        preset => Ok((Some(preset.or_raise()?), None)),
    }
}

fn read_options(
    function: &str,
    problem: Option<Problem>,
    mut keywords: Keywords,
) -> PyResult<Options> {
    let mut word = |name| {
        let read =
            |given: Object| given.extract().map_err(|_| wrong_type(name, "a string", &given));
        keywords.take(name).map(read).transpose()
    };
    let (format, level): (Option<String>, _) = (word("format")?, word("level")?);
    let mut path = |name| {
        let path = keywords.take(name).map(|given| given.extract::<PathBuf>()).transpose()?;
        path.as_deref().map_or(Ok(()), check_readable).map(|()| path)
    };
    let options = Options {
        format: format.as_deref().map(Format::from_str).transpose().or_raise()?,
        problem,
        level,
        rules: path("rules")?,
        heights: path("heights")?,
        walls: marks("walls", keywords.take("walls").as_ref())?,
        floor: marks("floor", keywords.take("floor").as_ref())?,
        threads: scalar::threads(keywords.take("threads").as_ref())?,
        keys: rules::take(&mut keywords, |_| Ok(()))?,
        ..Options::default()
    };
    keywords.finish(function).map(|()| options)
}

/// A name or a number, or a collection of them, as the command would be given them.
fn marks(name: &str, given: Optional) -> PyResult<Vec<String>> {
    let mark = |mark: &Object| {
        let number = |_| scalar::cost(name, mark).map(|number| number.to_string());
        let text = mark.extract().or_else(number);
        text.map_err(|_| wrong_type(name, "a name or a number, or a list of them", mark))
    };
    let Some(given) = given else { return Ok(Vec::new()) };
    match given.try_iter() {
        Ok(items) if !given.is_instance_of::<PyString>() => {
            items.map(|item| mark(&item?)).collect()
        }
        _ => Ok(vec![mark(given)?]),
    }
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
    let Level { map, starts, goals, budget, is_contest, notes, georeference, .. } = level;
    let origin = Origin { title, is_contest, starts, goals, budget, notes, georeference };
    let floats = map.always_floats() && are_whole(map.rules());
    Bound::new(py, PyMap::create(State::new(map, origin.into()), floats))
}

/// Whether these rules give whole answers on whole costs.
fn are_whole(rules: &Rules) -> bool {
    let probe = MapBuilder::new(1, 1).and_then(|mut builder| {
        builder.rules(Rules { wrap: Wrap::None, ..*rules });
        builder.build()
    });
    probe.is_ok_and(|map| map.is_whole())
}
