//! The maps of the Moving AI Lab's benchmarks.

use runepath::internal::Buffer;
use runepath::{Corners, Cost, MapBuilder, Moves, Terrain};

use crate::board::Kind;
use crate::draft::Draft;
use crate::legend::{Definition, Legend};
use crate::quote::excerpt;
use crate::{Error, Result, grid};

/// Reads a map, with `tiles` laid over the format's own legend, and stretches it to a size.
pub fn read(text: &str, tiles: &Legend, stretch: Option<(u32, u32)>) -> Result<Draft> {
    let Header { width, height, end } = Header::read(text)?;
    let body = &text[end..];
    let locate = |offset, message| Error::at_offset(text, end + offset, message);
    let rows: Vec<_> = grid::rows(body).iter().map(grid::Row::trimmed).collect();
    if rows.len() != height {
        let at = rows.get(height).map_or(body.trim_end().len(), |row| row.offset);
        return Err(locate(at, format!("found {} rows, but `height` is {height}", rows.len())));
    }

    // Water is entered only from water: a change of colour that is forbidden one way. Maps without
    // it get no colours, which keeps them on the fastest searches.
    let has_water = body.contains(['W', 'w']) && !tiles.contains_key(&'W');
    let mut legend = Legend::new();
    legend.extend(".GS".chars().map(|symbol| (symbol, Definition::of(Terrain::Ground))));
    legend.extend("@OT".chars().map(|symbol| (symbol, Definition::of(Terrain::Wall))));
    legend
        .insert('W', Definition { color: Some("water".into()), ..Definition::of(Terrain::Ground) });
    legend.extend(tiles.clone());
    for symbol in "GSOTW".chars() {
        let tile = legend[&symbol].clone();
        legend.entry(symbol.to_ascii_lowercase()).or_insert(tile);
    }
    for tile in legend.values_mut().filter(|tile| has_water && tile.terrain == Terrain::Ground) {
        tile.color.get_or_insert_with(|| "land".into());
    }

    let mut board = grid::board(&rows, width, false, &legend, &locate)?;
    let own = (width as u32, height as u32);
    let size = stretch.unwrap_or(own);
    let builder = MapBuilder::new(size.0, size.1)?;
    if size != own {
        board.cells = stretched(&board.cells, own, size)?;
    }
    let mut draft = board.paint(builder)?;
    if size != own {
        let (new_width, new_height) = size;
        draft.assumptions.push(format!(
            "the map is stretched from {width}x{height} to the scenario's {new_width}x{new_height}"
        ));
    }
    let builder = &mut draft.builder;
    builder.rules_mut().moves = Moves::Eight;
    builder.rules_mut().corners = Corners::Never;
    if has_water {
        let water = builder.color("water")?;
        for name in legend.values().filter_map(|tile| tile.color.as_deref()) {
            let shore = builder.color(name)?;
            if shore != water {
                builder.change(shore, water, Cost::INFINITY)?;
            }
        }
    }
    Ok(draft)
}

/// Gives each cell what lies under its top left corner, as the benchmarks' own code does.
fn stretched(cells: &[Kind], from: (u32, u32), to: (u32, u32)) -> Result<Buffer<Kind>> {
    let source = |index: usize, from: u32, to: u32| {
        (index as u64 * u64::from(from) / u64::from(to)) as usize
    };
    let mut stretched = Buffer::zeroed(to.0 as usize * to.1 as usize)?;
    for (y, row) in stretched.chunks_mut(to.0 as usize).enumerate() {
        let old = &cells[source(y, from.1, to.1) * from.0 as usize..];
        row.iter_mut().enumerate().for_each(|(x, cell)| *cell = old[source(x, from.0, to.0)]);
    }
    Ok(stretched)
}

struct Header {
    width: usize,
    height: usize,
    /// Where the grid begins.
    end: usize,
}

impl Header {
    fn read(text: &str) -> Result<Self> {
        let (mut width, mut height, mut end) = (None, None, 0);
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
                ["width", word] => width = Some(size(word)?),
                ["height", word] => height = Some(size(word)?),
                ["map"] => match width.zip(height) {
                    Some((width, height)) => return Ok(Self { width, height, end }),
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
