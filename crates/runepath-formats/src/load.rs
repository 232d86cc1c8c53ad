//! From a file of any format to a level.

use std::path::Path;

use runepath::Slope;

use crate::contest::{self, Problem};
use crate::draft::Draft;
use crate::file::Input;
use crate::legend::Legend;
use crate::map_file::MapFile;
use crate::text::words;
use crate::{Error, Format, Level, Options, Result, file, ldtk, movingai, plain, raster, tiled};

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
    read(Input::file(path), options).map_err(|error| error.in_file(file::name(path)))
}

/// Reads a map from text. With no extension to go by, only formats that their content gives
/// away are detected, and a Tiled map must embed its tilesets.
///
/// # Errors
/// As [`load`].
pub fn parse(text: &str, options: &Options) -> Result<Level> {
    parse_bytes(text.as_bytes(), options)
}

/// As [`parse`], from the bytes of a file.
///
/// # Errors
/// As [`load`].
pub fn parse_bytes(bytes: &[u8], options: &Options) -> Result<Level> {
    read(Input::memory(bytes), options)
}

fn read(input: Input, options: &Options) -> Result<Level> {
    let mut rules =
        options.rules.as_deref().map(MapFile::load_rules).transpose()?.unwrap_or_default();
    rules.keys.extend(&options.keys);
    let format = choose_format(&input, options)?;
    let (tiles, mut own) = (&rules.tiles, MapFile::default());
    let mut draft = match format {
        Format::MapFile => {
            own = input.with_text(MapFile::parse)?;
            own.draft(tiles)?
        }
        Format::Grid => input.with_text(|text| read_grid(text, tiles, options))?,
        Format::MovingAi => input.with_text(|text| movingai::read(text, tiles, options.stretch))?,
        Format::Tiled => input.with_text(|text| tiled::read(text, input.folder(), options))?,
        Format::Ldtk => input.with_text(|text| ldtk::read(text, input.folder(), options))?,
        #[cfg(feature = "images")]
        Format::Image => crate::bitmap::read(input.bytes()?)?,
        #[cfg(feature = "images")]
        Format::Ros => input.with_text(|text| crate::ros::read(text, input.folder()))?,
        #[cfg(not(feature = "images"))]
        Format::Image | Format::Ros => return Err(Error::new("this build reads no pictures")),
        Format::Contest => input.with_text(|text| read_contest(text, tiles, options))?,
        Format::Numbers | Format::Npy | Format::Asc | Format::GeoTiff => {
            raster::read_costs(&input, format, &rules, options)?
        }
    };
    drop(input);
    if let Some(heights) = &options.heights {
        raster::add_heights(&mut draft, heights, options)?;
    }
    note_idle_options(&mut draft, format, tiles, options);
    draft.name_colors(tiles)?;
    let mut level = MapFile::build(draft, &[&own, &rules])?;
    if options.heights.is_some() && level.map.rules().slope == Slope::default() {
        level.notes.push("note: the heights cost nothing without a [slope] in `--rules`".into());
    }
    Ok(level)
}

fn choose_format(input: &Input, options: &Options) -> Result<Format> {
    match (options.format, &options.problem) {
        (None | Some(Format::Contest), Some(_)) => Ok(Format::Contest),
        (Some(other), Some(_)) => {
            Err(Error::new(format!("`--problem` is for contest files, not {}", other.name())))
        }
        (Some(format), None) => Ok(format),
        (None, None) => {
            // To name a wall's value is to say that rows of numbers are a table.
            let has_marks = !(options.walls.is_empty() && options.floor.is_empty());
            let format = Format::detect(input)?;
            let is_table = match format {
                Format::Grid if has_marks => input.with_text(|text| Ok(plain::is_table(text)))?,
                Format::Contest if has_marks => input.with_text(|text| Ok(is_even_table(text)))?,
                _ => false,
            };
            Ok(if is_table { Format::Numbers } else { format })
        }
    }
}

/// Tells of what the user asked for that means nothing to this format.
fn note_idle_options(draft: &mut Draft, format: Format, tiles: &Legend, options: &Options) {
    let has_characters = match format {
        Format::Contest => draft.problem == Some(Problem::Slides),
        _ => matches!(format, Format::MapFile | Format::Grid | Format::MovingAi | Format::Numbers),
    };
    if !has_characters && !tiles.is_empty() {
        draft.notes.push("note: [tiles] changes no cell, as this map has no characters".into());
    }
    let has_marks = format.is_raster() || matches!(format, Format::Tiled | Format::Ldtk);
    for (option, is_idle) in [
        ("--walls", !options.walls.is_empty() && !has_marks),
        ("--floor", !options.floor.is_empty() && !has_marks),
        ("--level", options.level.is_some() && format != Format::Ldtk),
    ] {
        let note = || format!("note: `{option}` changes nothing in the format `{}`", format.name());
        draft.notes.extend(is_idle.then(note));
    }
}

fn read_grid(text: &str, tiles: &Legend, options: &Options) -> Result<Draft> {
    plain::read(text, tiles).map_err(|mut error| {
        let at_once = error.place.is_some_and(|place| place.line == 1);
        if options.format.is_none() && at_once && !text.trim().is_empty() {
            error.message += "\nIf this is not a plain grid, give its `--format`.";
        }
        error
    })
}

/// Whether the text is equally long rows of numbers.
fn is_even_table(text: &str) -> bool {
    let mut widths = text.trim().lines().map(|line| line.split_whitespace().count());
    let first = widths.next();
    widths.all(|width| Some(width) == first) && plain::is_table(text)
}

/// What to do if a text that fails as a contest file was meant as something else.
fn other_reading(text: &str, tiles: &Legend) -> Option<&'static str> {
    if is_even_table(text) {
        return Some(
            "If it is a table of cells, give `--format numbers` for costs, or `--format grid` for tiles",
        );
    }
    let (_, rest) = text.trim_start().split_once('\n')?;
    let has_start = plain::read(rest, tiles).is_ok_and(|grid| !grid.starts.is_empty());
    has_start.then_some("If it is a plain grid under its size, remove that line")
}

fn read_contest(text: &str, tiles: &Legend, options: &Options) -> Result<Draft> {
    let contest = contest::read(text, options.problem, options.threads.max(1));
    let contest =
        contest.map_err(|mut error| {
            if options.format.is_none() && options.problem.is_none() {
                error.message.extend(other_reading(text, tiles).map(|advice| {
                    format!("\nIts first line makes this a contest file. {advice}.")
                }));
            }
            error
        })?;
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
