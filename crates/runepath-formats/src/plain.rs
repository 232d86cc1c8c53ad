//! Plain grids: files that hold nothing but the grid.

use crate::draft::Draft;
use crate::legend::{self, Legend};
use crate::{Error, Result, grid};

const SETTLE: &str = "Say so in a file such as this, and give it with `--rules FILE`:

    [tiles]
    0 = {}                # ground; or { cost = 0 }
    1 = { wall = true }";

/// Reads a grid in the built-in legend, with `tiles` laid over that.
pub fn read(text: &str, tiles: Legend) -> Result<Draft> {
    let digits_defined = tiles.keys().any(char::is_ascii_digit);
    let mut legend = legend::built_in();
    legend.extend(tiles);
    let joined;
    let text = match Numbers::find(text) {
        None => text,
        Some(Numbers::Binary) if digits_defined => text,
        Some(Numbers::SeparatedDigits) if digits_defined => {
            joined = text.replace(is_separator, "");
            &joined
        }
        Some(numbers) => return Err(numbers.refusal()),
    };
    grid::read(text, &legend, &|offset, message| Error::at_offset(text, offset, message))
}

/// Grids that the built-in legend could read, but probably not as their author meant.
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
        if !text.chars().all(|c| c.is_ascii_digit() || is_separator(c) || "\n.-".contains(c)) {
            return None;
        }
        if text.lines().any(|line| line.trim().contains(is_separator)) {
            let fields = || text.split(|c| c == '\n' || is_separator(c)).filter(|f| !f.is_empty());
            if !fields().all(|field| field.parse::<f64>().is_ok()) {
                return None;
            }
            let digits = fields().all(|field| field.len() == 1);
            return Some(if digits { Self::SeparatedDigits } else { Self::Separated });
        }
        let binary = text.chars().all(|c| matches!(c, '0' | '1') || c.is_whitespace());
        (binary && !text.trim().is_empty()).then_some(Self::Binary)
    }

    fn refusal(self) -> Error {
        Error::new(match self {
            Self::Binary => {
                format!("this grid has only 0 and 1: which digit is the wall?\n{SETTLE}")
            }
            Self::SeparatedDigits => format!(
                "this is a table of numbers: are they costs, and which is the wall?\n{SETTLE}"
            ),
            Self::Separated => "this is a table of numbers, but a grid has one character for each \
                cell\nWrite a map file (.toml) that gives each number a character:

    grid = \"\"\"
    S.a
    x.G
    \"\"\"
    [tiles]
    a = { cost = 12 }
    x = { wall = true }"
                .to_owned(),
        })
    }
}
