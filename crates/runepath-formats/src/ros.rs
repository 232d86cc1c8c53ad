//! The occupancy maps of ROS: a YAML file that names a picture, as its map server reads them.

use std::collections::BTreeMap;
use std::path::Path;

use yaml_rust2::parser::{Event, Parser};

use crate::bitmap::{self, Pixel};
use crate::draft::Draft;
use crate::file::{self, Input};
use crate::marks::folded;
use crate::{Entry, Error, Georeference, Result, Value, quote};

/// The grey that ROS saves for a cell that was never seen.
const UNKNOWN: Pixel = Pixel { color: [205.0 / 255.0; 3], alpha: 1.0 };

/// Reads a map whose picture is found from `folder`.
pub fn read(text: &str, folder: Option<&Path>) -> Result<Draft> {
    let keys = Keys::parse(text)?;
    let occupancy = Occupancy::read(&keys)?;
    let resolution = keys
        .read("resolution", "a number above 0", |words| number(words).filter(|&size| size > 0.0))?;
    let [x, y, yaw] = keys.read("origin", "[x, y, yaw]", |words| match words {
        [x, y, yaw] => Some([finite(x)?, finite(y)?, finite(yaw)?]),
        _ => None,
    })?;
    let source = keys.read("image", "the name of a file", |words| words.first().cloned())?;
    let path = file::named(folder, &source)
        .ok_or_else(|| Error::new(format!("cannot find `{source}`, the picture of this map")))?;
    let picture = Input::file(&path);
    let picture = picture.bytes().and_then(|bytes| bitmap::mask(bytes, |p| !occupancy.is_free(p)));
    let (builder, walls) = picture.map_err(|error| error.in_file(path.display()))?;

    // The origin is the bottom left corner, and the map is turned around it.
    let (sin, cos) = yaw.sin_cos();
    let (sin, cos, rows) = (sin * resolution, cos * resolution, f64::from(builder.height()));
    let place = Georeference::new([x - rows * sin, cos, sin, y + rows * cos, sin, -cos])?;
    let mut draft = Draft { georeference: Some(place), ..Draft::new(builder) };
    let count = quote::cells(walls.count());
    draft.assumptions.push(format!("walls: {count}, from the occupied and unknown pixels"));
    if occupancy.is_free(UNKNOWN) {
        let phrase = "`free_thresh` makes ROS's grey for unknown (205) free; 0.196 would not";
        draft.assumptions.push(phrase.to_owned());
    }
    draft.builder.walls(walls)?;
    draft.assumed.set("moves", 8)?.set("cell_size", resolution)?;
    Ok(draft)
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Trinary,
    Scale,
    Raw,
}

/// How the shade of a pixel tells whether its cell is free.
struct Occupancy {
    mode: Mode,
    negate: bool,
    free_below: f64,
    occupied_above: f64,
}

impl Occupancy {
    fn read(keys: &Keys) -> Result<Self> {
        let word = |words: &[String]| folded(&words.join(" "));
        let mode = |words: &[String]| match word(words).as_str() {
            "trinary" => Some(Mode::Trinary),
            "scale" => Some(Mode::Scale),
            "raw" => Some(Mode::Raw),
            _ => None,
        };
        let flag = |words: &[String]| match word(words).as_str() {
            "1" | "true" | "yes" | "on" => Some(true),
            "0" | "false" | "no" | "off" => Some(false),
            _ => None,
        };
        Ok(Self {
            mode: match keys.0.contains_key("mode") {
                true => keys.read("mode", "trinary, scale or raw", mode)?,
                false => Mode::Trinary,
            },
            negate: keys.read("negate", "0 or 1", flag)?,
            free_below: keys.read("free_thresh", "a number", number)?,
            occupied_above: keys.read("occupied_thresh", "a number", number)?,
        })
    }

    fn is_free(&self, Pixel { color, alpha }: Pixel) -> bool {
        let shade = color.iter().sum::<f64>() / 3.0;
        let occupancy = match self.mode {
            // A raw pixel is a percentage, and past 100 is unknown.
            Mode::Raw => (shade * 255.0).round() / 100.0,
            _ if self.negate => shade,
            _ => 1.0 - shade,
        };
        let is_unknown = self.mode != Mode::Raw && alpha < 1.0;
        !is_unknown && occupancy < self.free_below && occupancy <= self.occupied_above
    }
}

fn finite(word: &str) -> Option<f64> {
    word.parse().ok().filter(|number: &f64| number.is_finite())
}

fn number(words: &[String]) -> Option<f64> {
    if let [word] = words { finite(word) } else { None }
}

/// The file's outermost keys, each with its line and the scalars of its value.
struct Keys(BTreeMap<String, (usize, Vec<String>)>);

impl Keys {
    /// Reads events and builds no tree, so that aliases cannot expand.
    fn parse(text: &str) -> Result<Self> {
        let (mut parser, mut keys) = (Parser::new_from_str(text), BTreeMap::new());
        let (mut depth, mut key, mut words) = (0, None, Vec::new());
        loop {
            let (event, mark) = parser.next_token().map_err(|error| {
                let (line, column) = (error.marker().line(), error.marker().col() + 1);
                Error::at(line, column, format!("not valid YAML: {}", error.info()))
            })?;
            match event {
                Event::MappingStart(..) | Event::SequenceStart(..) => depth += 1,
                Event::MappingEnd | Event::SequenceEnd => depth -= 1,
                Event::Scalar(word, ..) if depth == 1 && key.is_none() => {
                    key = Some((word, mark.line()));
                    continue;
                }
                Event::Scalar(word, ..) => words.push(word),
                Event::DocumentEnd | Event::StreamEnd => return Ok(Self(keys)),
                _ => {}
            }
            if depth == 1
                && let Some((key, line)) = key.take()
            {
                keys.insert(key, (line, std::mem::take(&mut words)));
            }
        }
    }

    fn read<T>(
        &self,
        key: &str,
        expected: &str,
        read: impl Fn(&[String]) -> Option<T>,
    ) -> Result<T> {
        let Some((line, words)) = self.0.get(key) else {
            return Err(Error::new(format!("this is not a whole ROS map: it has no `{key}`")));
        };
        let found = || Entry::new(key, Value::from_property(&words.join(", "))).expected(expected);
        read(words).ok_or_else(|| Error::at(*line, 1, found()))
    }
}
