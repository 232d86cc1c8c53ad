//! From a file of any format to a level.

use std::path::{Path, PathBuf};

use crate::contest::{self, Problem};
use crate::draft::Draft;
use crate::legend::Legend;
use crate::map_file::MapFile;
use crate::text::words;
use crate::{Error, Format, Level, Result, file, movingai, plain, tiled};

/// How to read a map. The default detects everything and changes nothing.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The format, if it is not to be detected.
    pub format: Option<Format>,
    /// The contest problem, if it is not to be detected. It implies [`Format::Contest`].
    pub problem: Option<Problem>,
    /// A map file without a grid, to lay over the map key by key.
    pub rules: Option<PathBuf>,
    /// For Tiled: the layer or property that marks walls, or `none`.
    pub walls: Option<String>,
    /// How many threads may share a large contest file. 0 is taken as 1.
    pub threads: usize,
}

/// Reads a map of any [`Format`], in time and memory proportional to its size. `-` is standard
/// input.
///
/// # Errors
/// If a file cannot be read or holds a mistake. The error names the file, and the place in it.
pub fn load(path: impl AsRef<Path>, options: &Options) -> Result<Level> {
    let path = path.as_ref();
    if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("scen"))
        && options.format.is_none()
    {
        let message = "this is a scenario, not a map; `runepath batch` answers its queries";
        return Err(Error::new(message).in_file(path.display()));
    }
    file::with_text(path, |text| {
        with_rules(options, |rules| read(text, Some(path), rules, options))
    })
}

/// Reads a map from text. With no extension to go by, only plain grids and contest files are
/// detected, and a Tiled map must embed its tilesets.
///
/// # Errors
/// As [`load`].
pub fn parse(text: &str, options: &Options) -> Result<Level> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    with_rules(options, |rules| read(text, None, rules, options))
}

fn with_rules(options: &Options, read: impl FnOnce(&MapFile) -> Result<Level>) -> Result<Level> {
    match &options.rules {
        // The inner result is the map's, and must not be blamed on the rules file.
        Some(path) => file::with_text(path, |text| Ok(read(&MapFile::parse_rules(text, path)?)))?,
        None => read(&MapFile::default()),
    }
}

fn read(text: &str, path: Option<&Path>, rules: &MapFile, options: &Options) -> Result<Level> {
    let format = match (options.format, options.problem) {
        (None | Some(Format::Contest), Some(_)) => Format::Contest,
        (Some(other), Some(_)) => {
            return Err(Error::new(format!(
                "`--problem` is for contest files, not {}",
                other.name()
            )));
        }
        (format, None) => format.unwrap_or_else(|| Format::detect(path, text)),
    };
    let is_guess = options.format.is_none() && options.problem.is_none();
    let tiles = rules.tiles.clone();
    let mut own = MapFile::default();
    let mut draft = match format {
        Format::MapFile => {
            own = MapFile::parse(text)?;
            own.yield_ends(rules);
            own.draft(tiles)?
        }
        Format::Grid => plain::read(text, tiles).map_err(|mut error| {
            if is_guess
                && error.place.is_some_and(|place| place.line == 1)
                && !text.trim().is_empty()
            {
                error.message += "\nIf this is not a plain grid, give its `--format`.";
            }
            error
        })?,
        Format::MovingAi => movingai::read(text, tiles)?,
        Format::Tiled => tiled::read(text, path.and_then(Path::parent), options.walls.as_deref())?,
        Format::Contest => read_contest(text, &tiles, options).map_err(|mut error| {
            if is_guess && is_digit_table(text) {
                error.message += "\nIts first line makes this a contest file. If it is a table of \
                                  cells, give `--format grid`.";
            }
            error
        })?,
    };
    let has_characters =
        format != Format::Tiled && draft.problem.is_none_or(|p| p == Problem::Slides);
    if !has_characters && !rules.tiles.is_empty() {
        draft.notes.push("note: [tiles] changes no cell, as this map has no characters".into());
    }
    if format != Format::Tiled && options.walls.is_some() {
        draft.notes.push("note: `--walls` changes nothing, as this is not a Tiled map".into());
    }
    draft.name_colors(&rules.tiles)?;
    rules.set_rules(&mut draft)?;

    let mut level = draft.build()?;
    for file in [&own, rules] {
        file.add_links(&mut level)?;
        file.set_ends(&mut level)?;
    }
    Ok(level)
}

/// Whether the text is equally long rows of single digits.
fn is_digit_table(text: &str) -> bool {
    let is_digit = |word: &str| matches!(word.as_bytes(), [b'0'..=b'9']);
    let mut widths = text.trim().lines().map(|line| line.split_whitespace().count());
    let first = widths.next();
    text.split_whitespace().all(is_digit) && widths.all(|width| Some(width) == first)
}

fn read_contest(text: &str, tiles: &Legend, options: &Options) -> Result<Draft> {
    let contest = contest::read(text, options.problem, options.threads.max(1))?;
    let mut draft = Draft {
        starts: contest.starts,
        goals: contest.goals,
        problem: Some(contest.problem),
        ..Draft::new(contest.builder)
    };
    if contest.problem == Problem::Slides && !tiles.is_empty() {
        draft.starts.retain(|_| !tiles.contains_key(&'@'));
        draft.goals.retain(|_| !tiles.contains_key(&'='));
        // The file has been checked: after its two numbers comes one character for each cell.
        let symbols = words(text).skip(2).flat_map(str::chars);
        let width = draft.builder.width();
        for (symbol, index) in symbols.zip(0..) {
            if let Some(definition) = tiles.get(&symbol) {
                let tile = definition.resolve(&mut draft.builder)?;
                draft.put((index % width, index / width).into(), tile, definition)?;
            }
        }
    }
    Ok(draft)
}
