//! `slides`: USACO "Corn Maze".

use runepath::{Cell, Link, MapBuilder, Mask};

use crate::Result;
use crate::contest::fast::{self, Chunks};
use crate::contest::layout::read_rows;
use crate::contest::preset::{Board, Header, Preset, rows_and_columns};
use crate::contest::size::Size;
use crate::contest::words::Words;

pub(in crate::contest) const PRESET: Preset =
    Preset { name: "slides", aliases: &["cornmaze", "p1825"], header, fast, careful };

/// The tiles of a maze other than walls and ground.
#[derive(Default)]
struct Marks {
    starts: Vec<Cell>,
    goals: Vec<Cell>,
    slides: [Vec<Cell>; 26],
}

impl Marks {
    /// Notes a tile, or says what was expected in its place.
    fn note(&mut self, tile: char, cell: Cell) -> Result<(), &'static str> {
        let cells = match tile {
            '@' => &mut self.starts,
            '=' => &mut self.goals,
            'A'..='Z' => Some(&mut self.slides[tile as usize - 'A' as usize])
                .filter(|ends| ends.len() < 2)
                .ok_or("each letter twice, as the ends of a slide, but this is its third time")?,
            _ => return Err("one of # . @ = or a capital letter"),
        };
        cells.push(cell);
        Ok(())
    }
}

fn board(size: Size, walls: Mask, marks: Marks) -> Result<Board> {
    let mut builder = MapBuilder::new(size.width, size.height)?;
    builder.walls(walls)?;
    for ends in &marks.slides {
        if let [from, to] = ends[..] {
            builder.link(Link::new(from, to).two_way().forced());
        }
    }
    Ok(Board { builder, starts: marks.starts, goals: marks.goals })
}

fn header(words: &mut Words) -> Result<Header> {
    rows_and_columns(words).map(|size| Header { size, number: 0, least_bytes: size.cells() })
}

fn fast(chunks: &Chunks, Header { size, .. }: Header) -> Option<Board> {
    let ((walls, tiles), mut marks) = (fast::tiles(chunks, size, *b"#.")?, Marks::default());
    for (index, tile) in tiles {
        marks.note(tile.into(), size.cell(index)).ok()?;
    }
    let has_ends = !marks.starts.is_empty() && !marks.goals.is_empty();
    has_ends.then(|| board(size, walls, marks).ok())?
}

fn careful(mut words: Words, header: Header) -> Result<Board> {
    let (body, size) = (words.peek(), header.size);
    let (mut walls, mut marks) = (Mask::new(header.room(&words))?, Marks::default());
    read_rows(&mut words, size, |index, tile| {
        match tile {
            '#' => walls.set(index, true),
            '.' => {}
            _ => marks.note(tile, size.cell(index))?,
        }
        Ok::<_, &str>(())
    })?;
    words.end(format!("the {} rows that the first line promises", size.height))?;
    if marks.starts.is_empty() {
        return Err(words.error(body.offset, "found no start in the maze, expected one @"));
    }
    if marks.goals.is_empty() {
        return Err(words.error(body.offset, "found no exit in the maze, expected one ="));
    }
    board(size, walls, marks)
}
