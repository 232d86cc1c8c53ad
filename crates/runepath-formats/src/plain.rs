//! Plain grids: files that hold nothing but the grid.
//!
//! The built-in legend can read much that was never meant for it. Such a file is refused until a
//! rules file defines the tiles in doubt.

use crate::draft::Draft;
use crate::grid::{self, Row};
use crate::legend::{self, Legend};
use crate::quote::excerpt;
use crate::{Error, Result};

const TABLE: &str = "this is a table of numbers, not a grid of characters; to read it as costs, \
                     give `--format numbers` with `--walls VALUE` or `--walls none`";

const SETTLE: &str = "Say so in a file such as this, and give it with `--rules FILE`:

    [tiles]
    0 = {}                # ground; or { cost = 0 }
    1 = { wall = true }";

/// Reads a grid in the built-in legend, with `tiles` laid over that.
pub fn read(text: &str, tiles: &Legend) -> Result<Draft> {
    let digits_defined = tiles.keys().any(char::is_ascii_digit);
    let mut legend = legend::built_in();
    legend.extend(tiles.clone());
    let locate = |offset, message| Error::at_offset(text, offset, message);
    match Numbers::find(text) {
        Some(Numbers::Binary) if digits_defined => {}
        Some(Numbers::SeparatedDigits) if digits_defined => {
            let text = text.replace(is_separator, "");
            return grid::read(&text, &legend, &|at, message| Error::at_offset(&text, at, message));
        }
        Some(Numbers::Binary) => return Err(Numbers::Binary.refusal()),
        Some(numbers) if !tiles.contains_key(&' ') => return Err(numbers.refusal()),
        _ => {}
    }
    if !tiles.contains_key(&' ') {
        check_layout(&grid::rows(text)).map_err(|(offset, fault)| locate(offset, fault))?;
    }
    grid::read(text, &legend, &locate)
}

/// Whether the text is numbers with something between them.
pub fn is_table(text: &str) -> bool {
    matches!(Numbers::find(text), Some(Numbers::SeparatedDigits | Numbers::Separated))
}

/// Refuses a header, and spaces that were put in for the eye.
fn check_layout(rows: &[Row]) -> Result<(), (usize, String)> {
    let [first, second, ..] = rows else { return Ok(()) };
    let words: Vec<_> = first.text.split_whitespace().take(4).collect();
    let is_whole = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
    let stands_apart = words.len() > 1 || first.trimmed().width < second.trimmed().width;
    if words.len() <= 3 && words.iter().all(is_whole) && stands_apart {
        let header = excerpt(first.text.trim());
        let fault =
            format!("{header} looks like the grid's size, not a row of it; remove this line");
        return Err((first.offset, fault));
    }
    // Where nothing else is ground, the spaces between the tiles must be.
    let has_ground = || rows.iter().any(|row| row.text.starts_with(' ') || row.text.contains('.'));
    match grid::spaces_as_layout(rows).filter(|_| has_ground()) {
        Some(layout) => Err((
            first.offset,
            format!(
                "{layout}, and routes could cross them; remove the spaces or, if they are ground, \
             say `tiles.\" \" = {{}}` in a `--rules` file"
            ),
        )),
        None => Ok(()),
    }
}

/// Grids of numbers, with at most a few other tiles among them.
enum Numbers {
    Binary,
    SeparatedDigits,
    Separated,
}

fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';') || c.is_whitespace() && c != '\n'
}

impl Numbers {
    fn find(text: &str) -> Option<Self> {
        let is_number = |field: &str| field.parse::<f64>().is_ok();
        let is_one_tile = |field: &str| field.chars().nth(1).is_none();
        let fields = || text.split(|c| c == '\n' || is_separator(c)).filter(|f| !f.is_empty());
        if fields().all(|field| is_one_tile(field) || is_number(field))
            && fields().any(is_number)
            && text.lines().any(|line| line.trim().contains(is_separator))
        {
            let digits = fields().all(is_one_tile);
            return Some(if digits { Self::SeparatedDigits } else { Self::Separated });
        }
        let binary = text.chars().all(|c| "01SGE".contains(c) || c.is_whitespace());
        (binary && text.contains(['0', '1'])).then_some(Self::Binary)
    }

    fn refusal(self) -> Error {
        Error::new(match self {
            Self::Binary => {
                format!("this grid has no digits but 0 and 1: which digit is the wall?\n{SETTLE}")
            }
            Self::SeparatedDigits => format!("{TABLE}\nOr its digits may be tiles. {SETTLE}"),
            Self::Separated => TABLE.to_owned(),
        })
    }
}
