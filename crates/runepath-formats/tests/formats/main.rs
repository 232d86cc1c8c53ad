//! Every map format, through the crate's public API.

mod cases;
mod grids;
mod images;
mod ldtk;
mod map_files;
mod movingai;
mod mutations;
mod problem_files;
mod queries;
mod rasters;
mod ros;
mod rule_keys;
mod rules_files;
mod tiled;
mod tiled_rules;
mod tiled_walls;
mod written;

use std::path::{Path, PathBuf};

use runepath::Cost;
use runepath_formats::{Format, Level, Options, Result};

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// A folder of the public data sets.
fn data(folder: &str) -> PathBuf {
    Path::new(&std::env::var_os("RUNEPATH_DATA").expect("RUNEPATH_DATA is set")).join(folder)
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

fn read(format: Format, text: &str) -> Result<Level> {
    runepath_formats::parse(text, &Options { format: Some(format), ..Options::default() })
}

/// The cost from the level's own starts to its own goals.
fn cost(level: &Level) -> Option<Cost> {
    level.map.query().from_any(&level.starts).to_any(&level.goals).cost().unwrap()
}

/// The walls of a level as rows of `#` and `.`, with `/` between them.
fn walls(level: &Level) -> String {
    let symbols: Vec<_> = (0..level.map.walls().len())
        .map(|index| if level.map.walls().get(index) { "#" } else { "." })
        .collect();
    symbols.chunks(level.map.width() as usize).map(<[_]>::concat).collect::<Vec<_>>().join("/")
}

#[track_caller]
fn assert_refused<T>(result: Result<T>, expected: &str) {
    let message =
        result.err().unwrap_or_else(|| panic!("accepted; expected {expected}")).to_string();
    assert!(message.contains(expected), "expected `{expected}` in: {message}");
}

/// Checks the place of an error as well as its words.
#[track_caller]
fn assert_refused_at<T>(result: Result<T>, place: (usize, usize), expected: &str) {
    let found = result.as_ref().err().and_then(|error| error.place);
    assert_refused(result, expected);
    assert_eq!(found.map(|found| (found.line, found.column)), Some(place), "{expected}");
}
