//! Tables of numbers, as programs and spreadsheets save them.

use std::ops::Range;

use csv::{ReaderBuilder, StringRecord};
use runepath::{Cost, MapBuilder};

use super::band::Band;
use super::values::{Parsed, parse_number};
use crate::quote::excerpt;
use crate::{Error, Result};

/// What `--walls` calls a cell with nothing in it.
const EMPTY: &str = "empty";

/// Reads a table. The cells that hold a word among `walls` have no data.
pub fn read(text: &str, walls: &[String]) -> Result<Band> {
    let is_word = |mark: &&str| parse_number(mark).is_none() && !mark.eq_ignore_ascii_case("none");
    let words = walls.iter().map(|mark| mark.trim()).filter(is_word);
    let words = words.map(|word| if word.eq_ignore_ascii_case(EMPTY) { "" } else { word });
    let mut table = Table {
        text,
        delimiter: delimiter(text),
        wall_words: words.collect(),
        numbers: Parsed::with_capacity(0)?,
        gaps: Vec::new(),
        columns: None,
        decimals: Decimals::default(),
        headings: 0,
        labels: 0,
    };
    let mut reader = ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(table.delimiter);
    let mut records = reader.from_reader(text.as_bytes()).into_records().peekable();
    while let Some(record) = records.next().transpose().map_err(Error::new)? {
        let below = records.peek().and_then(|below| below.as_ref().ok());
        match below.and_then(|below| table.named_columns(&record, below)) {
            Some(columns) => (table.labels, table.columns) = (columns.0, Some(columns)),
            None => table.add_row(&record)?,
        }
    }
    table.finish()
}

/// Judged by a line in the middle, which no title or footer is likely to be.
fn delimiter(text: &str) -> u8 {
    let lines = || text.lines().filter(|line| line.contains(|c: char| c.is_ascii_digit()));
    let line = lines().nth(lines().count() / 2).unwrap_or_default().trim_end();
    let mut likeliest = b";\t,".iter().copied();
    likeliest.find(|delimiter| line.as_bytes().contains(delimiter)).unwrap_or(b' ')
}

struct Table<'a> {
    text: &'a str,
    delimiter: u8,
    wall_words: Vec<&'a str>,
    numbers: Parsed,
    /// The indices of the cells that hold one of `wall_words`.
    gaps: Vec<u32>,
    /// The first column that the table fills, and how many.
    columns: Option<(usize, usize)>,
    decimals: Decimals,
    headings: usize,
    /// Where rows have names, how many columns lie before their cells.
    labels: usize,
}

impl Table<'_> {
    /// The columns that a line names, if it leaves a corner empty above the names of the rows.
    /// That is how pandas and spreadsheets label a table.
    fn named_columns(&self, line: &StringRecord, below: &StringRecord) -> Option<(usize, usize)> {
        (self.columns.is_none() && self.delimiter != b' ').then_some(())?;
        let [line, below] = [line, below].map(|row| Vec::from_iter(row.iter().map(str::trim)));
        let (filled, below_first) = (filled(&line), filled(&below).start);
        let names = &line[filled.clone()];
        let counts = names.iter().zip(0_u32..).all(|(name, nth)| name.parse() == Ok(nth));
        let has_corner = filled.start == below_first + 1 && !self.is_heading(&below);
        (has_corner && names.len() > 1 && (counts || self.is_heading(names)))
            .then_some((filled.start, names.len()))
    }

    fn add_row(&mut self, record: &StringRecord) -> Result<()> {
        let mut fields = Vec::from_iter(record.iter().map(str::trim));
        let mut first = self.labels;
        if self.delimiter == b' ' {
            fields.retain(|field| !field.is_empty());
        } else if !self.wall_words.contains(&"") {
            // A sheet's table need not begin in its first column, nor end in its last.
            let filled = filled(&fields);
            fields.truncate(filled.end);
            first = first.max(filled.start);
        }
        first = first.min(fields.len());
        if fields.is_empty() {
            return Ok(());
        }
        if self.columns.is_none() && self.is_heading(&fields[first..]) {
            self.headings += 1;
            return Ok(());
        }
        let (start, width) = *self.columns.get_or_insert((first, fields.len() - first));
        for (column, &field) in fields.iter().enumerate().skip(start.min(first)) {
            let number = match parse_number(field) {
                Some(number) => number,
                None if self.is_wall(field) => {
                    self.gaps.push(self.numbers.len() as u32);
                    Cost::ZERO
                }
                None => return Err(self.error(record, column, not_a_number(field))),
            };
            if let Cost::Float(_) = number {
                let doubt = self.decimals.witness(field, self.delimiter);
                let doubt = doubt.map_err(|fault| self.error(record, column, fault))?;
                if let Some(fault) = doubt {
                    self.decimals.doubt = Some(self.error(record, column, fault));
                }
            }
            self.numbers.push(number);
        }
        let found = fields.len() - start.min(first);
        if (start.min(first), found) != (start, width) {
            let fault =
                format!("found {found} cells in this row, expected {width} as in the first");
            return Err(self.error(record, fields.len().min(start + width), fault));
        }
        Ok(MapBuilder::check_size(width as u64, (self.numbers.len() / width) as u64).map(drop)?)
    }

    fn is_wall(&self, field: &str) -> bool {
        self.wall_words.iter().any(|word| word.eq_ignore_ascii_case(field))
    }

    /// Whether a line above the numbers is a title or the names of columns. A row of one word over
    /// and over is more likely a row of walls.
    fn is_heading(&self, fields: &[&str]) -> bool {
        let is_cell = |field: &&str| parse_number(field).is_some() || self.is_wall(field);
        let filled = Vec::from_iter(fields.iter().copied().filter(|field| !field.is_empty()));
        match filled[..] {
            [] => false,
            [first, second, ..] if first == second => false,
            // Spaces part the words of a title too, and some may be numbers.
            [first, ..] if self.delimiter == b' ' => !is_cell(&first) && first.chars().count() > 3,
            _ => !filled.iter().any(is_cell),
        }
    }

    fn error(&self, record: &StringRecord, column: usize, message: String) -> Error {
        // A record's position is that of the empty lines before it.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let rest = self.text.get(start..).unwrap_or_default().trim_start_matches(['\r', '\n']);
        let line = rest.lines().next().unwrap_or_default();
        let fields = line.split(char::from(self.delimiter));
        let field = fields.filter(|field| self.delimiter != b' ' || !field.is_empty()).nth(column);
        let field = field.unwrap_or(&line[line.len()..]).trim_start();
        Error::at_offset(
            self.text,
            field.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr()),
            message,
        )
    }

    fn finish(self) -> Result<Band> {
        let Some((_, width)) = self.columns.filter(|_| self.numbers.len() > 0) else {
            return Err(Error::new("found no numbers, expected a table of them"));
        };
        if let Some(doubt) = self.decimals.doubt.filter(|_| !self.decimals.is_sure) {
            return Err(doubt);
        }
        let size = (width as u32, (self.numbers.len() / width) as u32);
        let mut band = Band::new(size, self.numbers.finish())?;
        self.gaps.iter().for_each(|&index| band.no_data.set(index as usize, true));
        let lines = if self.headings == 1 { "line" } else { "lines" };
        let note = format!("note: left out {} {lines} of text above the table", self.headings);
        band.notes.extend((self.headings > 0).then_some(note));
        if self.labels > 0 {
            band.notes.push("note: left out the names of the rows and columns".into());
        } else if width > 3 && size.1 > 1 && (0..width).all(|x| band.values.get(x) == x as u64) {
            // This is how pandas names columns that have no names.
            band.notes
                .push("note: the first row counts from 0; if it is a heading, remove it".into());
        }
        Ok(band)
    }
}

/// From the first field that holds anything to the last.
fn filled(fields: &[&str]) -> Range<usize> {
    let is_filled = |field: &&str| !field.is_empty();
    let end = fields.iter().rposition(is_filled).map_or(0, |last| last + 1);
    fields.iter().position(is_filled).unwrap_or(0)..end
}

fn not_a_number(field: &str) -> String {
    let (found, mark) = match field {
        "" => ("an empty cell".to_owned(), EMPTY.to_owned()),
        _ => (excerpt(field), "WORD".to_owned()),
    };
    format!("found {found}, expected a number; if it is a wall, give `--walls {mark}`")
}

/// What the numbers so far say of the decimal mark. `1,234` alone does not say.
#[derive(Default)]
struct Decimals {
    mark: Option<char>,
    is_sure: bool,
    doubt: Option<Error>,
}

impl Decimals {
    /// Notes a number. Gives the first doubt that there is about one.
    fn witness(&mut self, number: &str, delimiter: u8) -> Result<Option<String>, String> {
        let Some(at) = number.find(['.', ',']) else { return Ok(None) };
        let mark = char::from(number.as_bytes()[at]);
        if *self.mark.get_or_insert(mark) != mark {
            return Err(format!(
                "found {}, after numbers with the other decimal mark",
                excerpt(number)
            ));
        }
        let (whole, fraction) = (number[..at].trim_start_matches('-'), &number[at + 1..]);
        let may_be_thousands =
            (1..=3).contains(&whole.len()) && !whole.starts_with('0') && fraction.len() == 3;
        // Spreadsheets take to semicolons where the comma is the decimal mark.
        self.is_sure |= !may_be_thousands || (mark == ',') == (delimiter == b';');
        Ok((!self.is_sure && self.doubt.is_none()).then(|| {
            format!("the `{mark}` of `{number}` may mark thousands or decimals; save the numbers without grouping, or with another count of decimals")
        }))
    }
}
