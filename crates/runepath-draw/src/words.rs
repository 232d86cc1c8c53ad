//! Cells, costs and users' names as text for people.

use runepath::{Cell, Cost};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// How cells are written in text for people.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    /// `3,2`: x and y, from 0.
    #[default]
    Xy,
    /// `r3c4`: row and column, from 1, as contest statements count.
    RowColumn,
    /// `(2, 3)`: row and column, from 0, as NumPy indexes.
    Index,
}

impl Notation {
    pub(crate) fn cell(self, cell: Cell) -> String {
        match self {
            Self::Xy => format!("{},{}", cell.x, cell.y),
            Self::RowColumn => cell.row_column().to_string(),
            Self::Index => format!("({}, {})", cell.y, cell.x),
        }
    }

    /// A size, with its sides in the order in which a cell gives them.
    pub(crate) fn size(self, width: u32, height: u32) -> String {
        match self {
            Self::Xy => format!("{width} × {height}"),
            Self::RowColumn | Self::Index => format!("{height} × {width}"),
        }
    }

    /// The number of the first row and of the first column.
    pub(crate) fn base(self) -> u32 {
        u32::from(self == Self::RowColumn)
    }
}

/// A whole cost in full; any other to four decimals, or to four digits where it is tiny or huge.
pub(crate) fn amount(cost: Cost) -> String {
    match cost {
        Cost::Int(whole) => whole.to_string(),
        Cost::Float(value) if value == 0.0 || (0.01..1e15).contains(&value.abs()) => {
            format!("{value:.4}").trim_end_matches('0').trim_end_matches('.').to_owned()
        }
        Cost::Float(value) => format!("{value:.3e}"),
    }
}

/// `1 step`, `2 steps`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The name of a colour or a network, safe to show and short enough for a legend.
pub(crate) fn name_for_people(name: &str) -> String {
    shortened(&printable(name), 32)
}

/// `portal "blue"`, or just `portal` where the network's name says no more than that.
pub(crate) fn portal_label(network: &str) -> String {
    if matches!(network, "" | "main" | "portal" | "portals") {
        "portal".into()
    } else {
        format!("portal \"{network}\"")
    }
}

/// `text` with its first letter as a capital.
pub(crate) fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// `text` with everything that could steer a terminal, break or reorder a line, or spoil XML spelt
/// out as an escape.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        let steers = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if c.is_control() || steers || matches!(c, '\u{fffe}' | '\u{ffff}') {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// `text`, cut with an ellipsis if it is wider than `columns`.
pub(crate) fn shortened(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.to_owned();
    }
    let mut used = 0;
    let fits = |c: &char| {
        used += c.width().unwrap_or(0);
        used < columns
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

/// `pieces` joined by `gap` into lines of at most `columns`; each piece comes with its width.
pub(crate) fn flowed(
    pieces: impl IntoIterator<Item = (String, usize)>,
    gap: &str,
    columns: usize,
) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let mut used = 0;
    for (piece, width) in pieces {
        used += gap.len() + width;
        match lines.last_mut() {
            Some(line) if used <= columns => line.extend([gap, &piece]),
            _ => {
                lines.push(piece);
                used = width;
            }
        }
    }
    lines
}

/// `text` broken into lines of at most `columns`: after the terms of a sum, or else at spaces.
pub(crate) fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let terms = text.split_inclusive(" + ").map(str::trim_end);
    let pieces = terms
        .flat_map(|term| term.splitn(if term.width() <= columns { 1 } else { usize::MAX }, ' '));
    flowed(pieces.map(|piece| (piece.to_owned(), piece.width())), " ", columns)
}

/// `text` made safe between tags and inside a quoted attribute.
pub(crate) fn markup(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// The least of 1, 2, 5, 10, 20, 50… that is at least `least`: the distance between a ruler's labels.
pub(crate) fn round_step(least: u32) -> u32 {
    let steps = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u32.pow(power)));
    steps.into_iter().find(|&step| step >= least).unwrap_or(least)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_are_short_but_never_rounded_to_nothing() {
        let shown = [0.0, 20.0, 2.5, 2f64.sqrt(), 1e-7, 1e300].map(|v| amount(Cost::Float(v)));
        assert_eq!(shown, ["0", "20", "2.5", "1.4142", "1.000e-7", "1.000e300"]);
        assert_eq!(amount(Cost::Int(i64::MAX)), "9223372036854775807");
    }

    #[test]
    fn each_notation_names_the_same_cell() {
        let names = [Notation::Xy, Notation::RowColumn, Notation::Index]
            .map(|n| n.cell(Cell { x: 3, y: 2 }));
        assert_eq!(names, ["3,2", "r3c4", "(2, 3)"]);
    }

    #[test]
    fn escapes_are_spelt_out_and_wide_names_cut() {
        assert_eq!(printable("\u{1b}[2J\n\u{202e}é"), r"\u{1b}[2J\n\u{202e}é");
        assert_eq!(shortened("红红红红", 6), "红红…");
    }
}
