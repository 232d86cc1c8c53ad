//! Grids of characters: plain grids, and the grids inside map files and MovingAI maps.

use runepath::internal::Buffer;
use runepath::{MapBuilder, Terrain};
use rustc_hash::FxHashMap;

use crate::board::{Board, Kind, next_kind};
use crate::draft::Draft;
use crate::legend::{Definition, Legend, SPACES};
use crate::quote::listing;
use crate::{Error, Result};

/// Makes an error that points at a byte of the grid's text, wherever that stands in its file.
pub type Locate<'a> = &'a dyn Fn(usize, String) -> Error;

/// Reads a grid whose size is whatever its rows make it.
pub fn read(text: &str, legend: &Legend, locate: Locate) -> Result<Draft> {
    let mut rows = rows(text);
    if rows.is_empty() {
        return Err(locate(0, "the grid is empty".to_owned()));
    }
    // Whitespace past the last tile of every row is an editor's litter.
    let widest = rows.iter().map(|row| row.trimmed().width).max().unwrap_or(0);
    if let Some(gap) = rows.iter().find(|row| row.width < widest && row.text.trim().is_empty()) {
        let message = "found an empty line inside the grid; remove it, or fill it with tiles";
        return Err(locate(gap.offset, message.to_owned()));
    }
    rows.iter_mut().for_each(|row| *row = row.cut(widest));
    let spaces_are_tiles = rows.iter().any(|row| has_space(row.text.trim_end()));
    let width = if spaces_are_tiles { widest } else { usual_width(&rows) };
    let board = board(&rows, width, spaces_are_tiles, legend, locate)?;
    let mut draft = board.paint(MapBuilder::new(width as u32, rows.len() as u32)?)?;
    if spaces_are_tiles && legend.get(&' ').is_some_and(|tile| tile.terrain == Terrain::Ground) {
        draft.notes.extend(spaces_as_layout(&rows).map(|layout| {
            format!("note: {layout}; each space is a cell of ground, which routes may cross")
        }));
    }
    Ok(draft)
}

/// Says how the spaces of a grid look like mere layout, if they do.
pub fn spaces_as_layout(rows: &[Row]) -> Option<&'static str> {
    let is_spaced_out =
        |row: &Row| row.text.chars().skip(1).step_by(2).all(|c| SPACES.contains(&c));
    if rows.len() < 2 {
        None
    } else if rows.iter().all(|row| row.text.starts_with(SPACES)) {
        Some("every row of the grid is indented")
    } else {
        rows.iter().all(is_spaced_out).then_some("every second column of the grid is spaces")
    }
}

/// One line of a grid.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// Where it begins in the grid's text.
    pub offset: usize,
    pub text: &'a str,
    pub width: usize,
}

impl<'a> Row<'a> {
    fn new(offset: usize, text: &'a str) -> Self {
        Self { offset, text, width: text.chars().count() }
    }

    pub fn cut(&self, width: usize) -> Self {
        match self.width > width {
            true => Self::new(self.offset, self.text.split_at(self.end_of(width)).0),
            false => *self,
        }
    }

    /// Where the first so many tiles end.
    fn end_of(&self, tiles: usize) -> usize {
        self.text.char_indices().nth(tiles).map_or(self.text.len(), |(at, _)| at)
    }

    pub fn trimmed(&self) -> Self {
        let text = self.text.trim_end();
        Self { text, width: self.width - self.text[text.len()..].chars().count(), ..*self }
    }
}

/// The lines of `text`, without the outer ones that hold only whitespace.
pub fn rows(text: &str) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    let (mut offset, mut filled) = (0, 0);
    for line in text.split_inclusive('\n') {
        let is_blank = line.trim().is_empty();
        if !(is_blank && rows.is_empty()) {
            rows.push(Row::new(offset, line.trim_end_matches(['\n', '\r', '\t'])));
        }
        if !is_blank {
            filled = rows.len();
        }
        offset += line.len();
    }
    rows.truncate(filled);
    rows
}

fn has_space(text: &str) -> bool {
    text.contains(' ') || !text.is_ascii() && text.contains(SPACES)
}

/// The most common width, so that the odd row out gets the blame. Of equals, the greatest.
fn usual_width(rows: &[Row]) -> usize {
    let mut widths: Vec<_> = rows.iter().map(|row| row.width).collect();
    widths.sort_unstable();
    widths.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map_or(0, |run| run[0])
}

/// Reads rows of `width` tiles. With `pad`, short ones are taken to have lost their last spaces.
pub fn board(
    rows: &[Row],
    width: usize,
    pad: bool,
    legend: &Legend,
    locate: Locate,
) -> Result<Board> {
    let mut kinds = Kinds::new(legend);
    if let Some(odd) = rows.iter().find(|row| !pad && row.width != width) {
        // A stray character is the likelier cause, and the more useful thing to be shown.
        kinds.fill(&mut vec![0; odd.width], odd, locate)?;
        let (fault, found) = (if odd.width < width { "short" } else { "long" }, odd.width);
        let message = format!("this row is too {fault}: found {found} tiles, expected {width}");
        return Err(locate(odd.offset + odd.end_of(width), message));
    }
    MapBuilder::check_size(width as u64, rows.len() as u64)?;
    let mut cells = Buffer::zeroed(width * rows.len())?;
    for (row, cells) in rows.iter().zip(cells.chunks_mut(width)) {
        let (written, padding) = cells.split_at_mut(row.width);
        kinds.fill(written, row, locate)?;
        if !padding.is_empty() {
            padding.fill(kinds.of(' ').map_err(Error::new)?);
        }
    }
    Ok(Board { cells, palette: kinds.palette })
}

/// Numbers the characters of a grid in the order in which they are met.
struct Kinds<'a> {
    legend: &'a Legend,
    palette: Vec<Definition>,
    ascii: [Kind; 256],
    other: FxHashMap<char, Kind>,
}

const UNSEEN: Kind = Kind::MAX;

impl<'a> Kinds<'a> {
    fn new(legend: &'a Legend) -> Self {
        Self { legend, palette: Vec::new(), ascii: [UNSEEN; 256], other: FxHashMap::default() }
    }

    fn fill(&mut self, cells: &mut [Kind], row: &Row, locate: Locate) -> Result<()> {
        // Nearly every row is ASCII with nothing new in it: one table look-up for each byte.
        if row.text.len() == row.width {
            for (cell, &byte) in cells.iter_mut().zip(row.text.as_bytes()) {
                *cell = self.ascii[usize::from(byte)];
            }
            if !cells.contains(&UNSEEN) {
                return Ok(());
            }
        }
        for (cell, (at, symbol)) in cells.iter_mut().zip(row.text.char_indices()) {
            *cell = self.of(symbol).map_err(|fault| locate(row.offset + at, fault))?;
        }
        Ok(())
    }

    fn of(&mut self, symbol: char) -> Result<Kind, String> {
        let slot = match symbol.is_ascii() {
            true => &mut self.ascii[symbol as usize],
            false => self.other.entry(symbol).or_insert(UNSEEN),
        };
        if *slot == UNSEEN {
            if symbol == char::REPLACEMENT_CHARACTER {
                return Err("this tile is not valid UTF-8; save the file in that encoding".into());
            }
            let as_space = || self.legend.get(&' ').filter(|_| SPACES.contains(&symbol));
            let Some(definition) = self.legend.get(&symbol).or_else(as_space) else {
                return Err(format!(
                    "unknown tile {symbol:?}; define it under [tiles] in a map file or a \
                     `--rules` file\nThe known tiles are {}.",
                    listing(self.legend.keys())
                ));
            };
            *slot = next_kind(self.palette.len())?;
            self.palette.push(definition.clone());
        }
        Ok(*slot)
    }
}
