//! The maps of the Moving AI Lab's benchmarks.

use runepath::internal::Buffer;
use runepath::{Corners, Cost, MapBuilder, Mask, Moves, Side, Terrain};

use crate::board::Board;
use crate::draft::Draft;
use crate::grid::{self, Row};
use crate::legend::{Definition, Legend};
use crate::quote::excerpt;
use crate::{Error, Result};

const WATER: &str = "water";

/// Reads a map, with `tiles` laid over the format's own legend, and stretches it to a size.
pub fn read(text: &str, tiles: &Legend, stretch: Option<(u32, u32)>) -> Result<Draft> {
    let Header { has_corners, mut width, height, end } = Header::read(text)?;
    let body = &text[end..];
    let locate = |offset, message| Error::at_offset(text, end + offset, message);
    let mut rows: Vec<_> = grid::rows(body).iter().map(Row::trimmed).collect();
    let has_corners = has_corners && rows.len() != height;
    let expected = height.saturating_mul(if has_corners { 2 } else { 1 });
    if rows.len() != expected {
        let at = rows.get(expected).map_or(body.trim_end().len(), |row| row.offset);
        let each =
            if has_corners { ", for the corners' heights and again for the tiles" } else { "" };
        return Err(locate(
            at,
            format!("found {} rows, but `height` is {height}{each}", rows.len()),
        ));
    }
    let mut corners = Vec::new();
    if has_corners {
        // The header counts corners, and the tiles have a last row and column that are not used.
        corners.extend(rows.drain(..height));
        if let Some(odd) = corners.iter().find(|row| row.text.len() != width) {
            return Err(locate(
                odd.offset,
                format!("found {} heights, expected {width}", odd.width),
            ));
        }
        width = width.saturating_sub(1);
        rows.pop();
        rows.iter_mut().for_each(|row| *row = row.cut(width));
    }

    // Maps without water get no colours, which keeps them on the fastest searches.
    let has_water =
        memchr::memchr2(b'W', b'w', body.as_bytes()).is_some() && !tiles.contains_key(&'W');
    let legend = legend(tiles, has_water);
    let mut board = grid::board(&rows, width, false, &legend, &locate)?;
    let own = (width as u32, rows.len() as u32);
    let scale = Scale { own, size: stretch.unwrap_or(own) };
    let mut builder = MapBuilder::new(scale.size.0, scale.size.1)?;
    builder.rules_mut().moves = Moves::Eight;
    builder.rules_mut().corners = Corners::Never;
    if scale.size != own {
        board = scale.stretch(board)?;
    }
    let shores = if has_water { shores(&board, scale)? } else { Vec::new() };
    let cliffs = if has_corners { cliffs(&corners, &rows, scale)? } else { Vec::new() };
    let mut draft = board.paint(builder)?;
    for (side, cells) in shores.iter().chain(&cliffs) {
        draft.builder.no_entry(*side, cells)?;
    }
    if has_water {
        forbid_wading(&mut draft.builder, &legend)?;
    }
    if let Scale { own: (width, height), size: size @ (new_width, new_height) } = scale
        && size != own
    {
        draft.assumptions.push(format!(
            "the map is stretched from {width}x{height} to the scenario's {new_width}x{new_height}"
        ));
    }
    Ok(draft)
}

fn legend(tiles: &Legend, has_water: bool) -> Legend {
    let mut legend = Legend::new();
    legend.extend(".GS".chars().map(|symbol| (symbol, Definition::of(Terrain::Ground))));
    legend.extend("@OT".chars().map(|symbol| (symbol, Definition::of(Terrain::Wall))));
    legend.insert('W', Definition { color: Some(WATER.into()), ..Definition::of(Terrain::Ground) });
    legend.extend(tiles.clone());
    for symbol in "GSOTW".chars() {
        let tile = legend[&symbol].clone();
        legend.entry(symbol.to_ascii_lowercase()).or_insert(tile);
    }
    for tile in legend.values_mut().filter(|tile| has_water && tile.terrain == Terrain::Ground) {
        tile.color.get_or_insert_with(|| "land".into());
    }
    legend
}

/// Water is entered only from water, even where `--rules` lets a diagonal cut corners.
fn forbid_wading(builder: &mut MapBuilder, legend: &Legend) -> Result<()> {
    let water = builder.color(WATER)?;
    for name in legend.values().filter_map(|tile| tile.color.as_deref()) {
        let shore = builder.color(name)?;
        if shore != water {
            builder.change(shore, water, Cost::INFINITY)?;
        }
    }
    Ok(())
}

/// The sides of water that face land. Closing them stops a diagonal from cutting across the shore.
fn shores(board: &Board, scale: Scale) -> Result<Vec<(Side, Mask)>> {
    let tile = |(x, y)| &board.palette[usize::from(board.cells[y * scale.size.0 as usize + x])];
    let is_water = |tile: &Definition| tile.color.as_deref() == Some(WATER);
    scale.sides_where(|cell, _, beside| {
        is_water(tile(cell)) && !is_water(tile(beside)) && tile(beside).terrain != Terrain::Wall
    })
}

/// The sides along which two tiles differ in height. A tile in lower case is a ramp between its
/// four corners, and any other is flat at the height of its top left one.
fn cliffs(corners: &[Row], tiles: &[Row], scale: Scale) -> Result<Vec<(Side, Mask)>> {
    let edge = |(x, y): (usize, usize), side| {
        let is_ramp = tiles[y].text.as_bytes()[x].is_ascii_lowercase();
        let ends = match side {
            _ if !is_ramp => [(x, y); 2],
            Side::N => [(x, y), (x + 1, y)],
            Side::S => [(x, y + 1), (x + 1, y + 1)],
            Side::W => [(x, y), (x, y + 1)],
            _ => [(x + 1, y), (x + 1, y + 1)],
        };
        ends.map(|(x, y)| corners[y].text.as_bytes()[x])
    };
    scale.sides_where(|cell, side, beside| {
        let (cell, beside) = (scale.source(cell), scale.source(beside));
        cell != beside && edge(cell, side) != edge(beside, side.opposite())
    })
}

/// The file's own width and height, and those of the map that is made of it.
#[derive(Clone, Copy)]
struct Scale {
    own: (u32, u32),
    size: (u32, u32),
}

impl Scale {
    /// A cell takes the tile under its top left corner, as in the benchmarks' own code.
    fn source(self, (x, y): (usize, usize)) -> (usize, usize) {
        let scaled =
            |at, own: u32, new: u32| (at as u64 * u64::from(own) / u64::from(new)) as usize;
        (scaled(x, self.own.0, self.size.0), scaled(y, self.own.1, self.size.1))
    }

    fn cells(self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.size.1 as usize).flat_map(move |y| (0..self.size.0 as usize).map(move |x| (x, y)))
    }

    fn stretch(self, board: Board) -> Result<Board> {
        let mut cells = Buffer::zeroed(self.size.0 as usize * self.size.1 as usize)?;
        for (kind, (x, y)) in cells.iter_mut().zip(self.cells().map(|cell| self.source(cell))) {
            *kind = board.cells[y * self.own.0 as usize + x];
        }
        Ok(Board { cells, ..board })
    }

    /// For each side, the cells that pass a test with their neighbour there.
    fn sides_where(
        self,
        test: impl Fn((usize, usize), Side, (usize, usize)) -> bool,
    ) -> Result<Vec<(Side, Mask)>> {
        let (width, height) = (self.size.0 as usize, self.size.1 as usize);
        let mut sides = Vec::new();
        for (side, dx, dy) in [(Side::N, 0, -1), (Side::E, 1, 0), (Side::S, 0, 1), (Side::W, -1, 0)]
        {
            let mut cells = Mask::new(width * height)?;
            for (index, (x, y)) in self.cells().enumerate() {
                let beside = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
                cells.set(
                    index,
                    beside.0 < width && beside.1 < height && test((x, y), side, beside),
                );
            }
            sides.push((side, cells));
        }
        Ok(sides)
    }
}

struct Header {
    /// Whether the type is `octile-corner`, which gives heights before its tiles.
    has_corners: bool,
    width: usize,
    height: usize,
    /// Where the grid begins.
    end: usize,
}

impl Header {
    fn read(text: &str) -> Result<Self> {
        let (mut has_corners, mut width, mut height, mut end) = (false, None, None, 0);
        for line in text.split_inclusive('\n') {
            let start = end;
            end += line.len();
            let unexpected = |expected| {
                let message = format!("found {}, expected {expected}", excerpt(line.trim()));
                Error::at_offset(text, start, message)
            };
            let size = |word: &str| word.parse().map_err(|_| unexpected("a whole number of cells"));
            let words: Vec<_> = line.split_whitespace().take(3).map(str::to_lowercase).collect();
            match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
                [] | ["type", "octile"] => {}
                ["type", "octile-corner"] => has_corners = true,
                ["width", word] => width = Some(size(word)?),
                ["height", word] => height = Some(size(word)?),
                ["map"] => match width.zip(height) {
                    Some((width, height)) => return Ok(Self { has_corners, width, height, end }),
                    None => return Err(unexpected("`height` and `width` before it")),
                },
                _ => {
                    return Err(unexpected(
                        "a MovingAI header: `type octile`, `height H`, `width W`, `map` \
                         (for a plain grid, give `--format grid`)",
                    ));
                }
            }
        }
        Err(Error::at_offset(text, end, "the file ends before the line `map` of its header"))
    }
}
