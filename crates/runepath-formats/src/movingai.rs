//! The maps of the Moving AI Lab's benchmarks.

use runepath::{Corners, Cost, Moves, Terrain};

use crate::draft::Draft;
use crate::legend::{Definition, Legend};
use crate::quote::excerpt;
use crate::{Error, Result, grid};

/// Reads a map, with `tiles` laid over the format's own legend.
pub fn read(text: &str, tiles: Legend) -> Result<Draft> {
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
    let has_water = body.contains('W') && !tiles.contains_key(&'W');
    let mut legend = Legend::new();
    legend.extend(".GS".chars().map(|symbol| (symbol, Definition::of(Terrain::Ground))));
    legend.extend("@OT".chars().map(|symbol| (symbol, Definition::of(Terrain::Wall))));
    legend
        .insert('W', Definition { color: Some("water".into()), ..Definition::of(Terrain::Ground) });
    legend.extend(tiles);
    for tile in legend.values_mut().filter(|tile| has_water && tile.terrain == Terrain::Ground) {
        tile.color.get_or_insert_with(|| "land".into());
    }

    let mut draft = grid::draft(&rows, width, false, &legend, &locate)?;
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
