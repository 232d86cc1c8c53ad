//! Files of many queries: MovingAI scenarios, and plain lists of `x1 y1 x2 y2`.

use std::path::{Path, PathBuf};

use runepath::{Cell, Cost, Terrain};

use crate::quote::excerpt;
use crate::{Error, Level, Result, file};

/// Scenarios round their lengths, some to two decimals.
const ROUNDING: f64 = 0.01;

/// The queries of one file, in order.
///
/// ```
/// use runepath_formats::{Options, parse, queries::Queries};
///
/// let level = parse("...\n.#.\n", &Options::default())?;
/// let queries = Queries::parse("0 1 2 1\n")?;
/// let (start, goal) = queries.list[0].ends_on(&level)?.expect("the start is ground");
/// assert_eq!(level.map.cost(start, goal)?, Some(4.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Queries {
    /// The queries.
    pub list: Vec<Query>,
    /// The maps that a scenario names, as it writes them.
    pub maps: Vec<String>,
}

/// One line of a query file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Query {
    /// Its line in the file, from 1.
    pub line: usize,
    /// Where the route begins.
    pub start: Cell,
    /// Where the route ends.
    pub goal: Cell,
    /// What a scenario says besides.
    pub listed: Option<Listed>,
}

/// What a scenario says of a query.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Listed {
    /// Its map, as an index into [`Queries::maps`].
    pub map: usize,
    /// The width and height of that map.
    pub size: (u32, u32),
    /// The cost of the cheapest route, rounded.
    pub length: f64,
}

impl Listed {
    /// Whether `cost` is the listed length, but for rounding. A pair with no route is listed as 0.
    pub fn agrees_with(&self, cost: Option<Cost>) -> bool {
        // The slack keeps a difference of exactly 0.01, in decimal, on the right side.
        cost.map_or(self.length <= 0.0, |cost| {
            (cost.as_f64() - self.length).abs() <= ROUNDING + 1e-9
        })
    }
}

impl Query {
    /// The start and the goal, checked against the map. `None` for a scenario's query that starts
    /// on a wall, as published ones do: it has no route.
    ///
    /// # Errors
    /// If the start of any other query is not ground, a cell is outside the map, or the query is listed for a map of
    /// another size. The error points at the query's line.
    pub fn ends_on(&self, level: &Level) -> Result<Option<(Cell, Cell)>> {
        let here = |error: Error| Error::at(self.line, 1, error);
        let (width, height) = (level.map.width(), level.map.height());
        if let Some(Listed { size: (w, h), .. }) = self.listed
            && (w, h) != (width, height)
        {
            let message = format!("this query is for a map of {w}x{h}, not {width}x{height}");
            return Err(Error::at(self.line, 1, message));
        }
        let goal = level.check_goal(self.goal).map_err(here)?;
        if self.listed.is_some() && level.map.terrain(self.start) == Some(Terrain::Wall) {
            return Ok(None);
        }
        Ok(Some((level.check_start(self.start).map_err(here)?, goal)))
    }
}

impl Queries {
    /// Reads a file; `-` is standard input.
    ///
    /// # Errors
    /// If it cannot be read, or a line is not a query.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        file::with_text(path.as_ref(), Self::parse)
    }

    /// Reads a scenario, which begins with `version`, or else a plain list.
    ///
    /// # Errors
    /// If a line is not a query.
    pub fn parse(text: &str) -> Result<Self> {
        let mut queries = Self::default();
        let mut is_scenario = false;
        let mut fields = Vec::new();
        for (text, number) in text.lines().flat_map(|line| line.split('\r')).zip(1..) {
            let content = if is_scenario { text } else { text.split('#').next().unwrap_or(text) };
            fields.clear();
            fields.extend(content.split(is_separator).filter(|field| !field.is_empty()));
            let line = Line { text, number, fields: &fields };
            if !is_scenario {
                line.check_no_gap()?;
            }
            match fields[..] {
                [] => {}
                [word, _] if word.eq_ignore_ascii_case("version") => is_scenario = true,
                _ if is_scenario => queries.push_scenario(&line)?,
                _ if line.is_heading() => {}
                [x1, y1, x2, y2] => queries.list.push(line.query([x1, y1, x2, y2], None)?),
                _ => return Err(line.wrong_count(4, "`x1 y1 x2 y2`")),
            }
        }
        Ok(queries)
    }

    fn push_scenario(&mut self, line: &Line) -> Result<()> {
        let [bucket, first, .., width, height, x1, y1, x2, y2, length] = *line.fields else {
            return Err(line.wrong_count(9, "`bucket map width height x1 y1 x2 y2 length`"));
        };
        line.whole(bucket)?;
        // A map's name may hold separators, so it is all that stands between its neighbours.
        let name = &line.text[line.offset(first)..line.offset(width)];
        let name = name.trim_end_matches(is_separator);
        if self.maps.last().is_none_or(|last| last != name) {
            self.maps.push(name.to_owned());
        }
        let listed = Listed {
            map: self.maps.len() - 1,
            size: (line.whole(width)?, line.whole(height)?),
            length: (length.parse().ok())
                .filter(|length: &f64| length.is_finite())
                .ok_or_else(|| line.unexpected(length, "a length"))?,
        };
        self.list.push(line.query([x1, y1, x2, y2], Some(listed))?);
        Ok(())
    }
}

/// Finds a map that the scenario file at `scenario` names. The folders in the name are often those
/// of its author's machine, so a file beside the scenario comes first.
///
/// # Errors
/// If there is no such file.
pub fn find_map(scenario: &Path, name: &str) -> Result<PathBuf> {
    let written = PathBuf::from(name.replace('\\', "/"));
    let folder = scenario.parent().unwrap_or(Path::new(""));
    let beside = folder.join(written.file_name().unwrap_or_default());
    [beside, folder.join(&written), written].into_iter().find(|path| path.is_file()).ok_or_else(
        || {
            let message =
                format!("cannot find the map `{name}`; put it beside this file, or give `--map`");
            Error::new(message).in_file(file::name(scenario))
        },
    )
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"')
}

struct Line<'a> {
    text: &'a str,
    number: usize,
    /// Slices of `text`.
    fields: &'a [&'a str],
}

impl Line<'_> {
    fn is_heading(&self) -> bool {
        let names = ["x1", "y1", "x2", "y2"];
        self.fields.len() == 4
            && self.fields.iter().zip(names).all(|(a, b)| a.eq_ignore_ascii_case(b))
    }

    /// Refuses an empty field before the last, which would shift those after it.
    fn check_no_gap(&self) -> Result<()> {
        let mut end = 0;
        for (nth, field) in self.fields.iter().enumerate() {
            let mut commas = self.text[end..self.offset(field)].match_indices([',', ';']);
            if let Some((at, _)) = commas.nth(nth.min(1)) {
                return Err(self.error(end + at, "found an empty field, expected a number".into()));
            }
            end = self.offset(field) + field.len();
        }
        Ok(())
    }

    fn query(&self, [x1, y1, x2, y2]: [&str; 4], listed: Option<Listed>) -> Result<Query> {
        let start = (self.whole(x1)?, self.whole(y1)?).into();
        let goal = (self.whole(x2)?, self.whole(y2)?).into();
        Ok(Query { line: self.number, start, goal, listed })
    }

    fn whole(&self, field: &str) -> Result<u32> {
        // Spreadsheets and NumPy write 3 as 3.0 or 3.0e+00.
        let spelled_as_float = || {
            let value: f64 = field.parse().ok()?;
            (f64::from(value as u32) == value).then_some(value as u32)
        };
        (field.parse().ok().or_else(spelled_as_float))
            .ok_or_else(|| self.unexpected(field, "a whole number, 0 or more"))
    }

    fn offset(&self, field: &str) -> usize {
        field.as_ptr().addr() - self.text.as_ptr().addr()
    }

    fn error(&self, offset: usize, message: String) -> Error {
        Error::at(self.number, self.text[..offset].chars().count() + 1, message)
    }

    fn unexpected(&self, field: &str, expected: &str) -> Error {
        self.error(self.offset(field), format!("found {}, expected {expected}", excerpt(field)))
    }

    fn wrong_count(&self, count: usize, expected: &str) -> Error {
        let offset = self.fields.get(count).map_or(self.text.len(), |field| self.offset(field));
        let found = excerpt(self.text.trim());
        self.error(offset, format!("found {found}, expected the {count} fields {expected}"))
    }
}
