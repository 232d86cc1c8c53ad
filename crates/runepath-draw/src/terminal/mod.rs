//! A scene as text: the board or a table of costs, a legend, and the bill.

mod board;
mod glyphs;
mod sheet;

use std::io;

use anstream::{AutoStream, ColorChoice};
use anstyle::{RgbColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::bill::{Line, Table};
use crate::paint::Rgb;
use crate::palette::Palette;
use crate::scene::Scene;
use crate::words::{flowed, wrapped};

/// A longer bill is summarised.
const BILL_LINES: usize = 40;
const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

/// Where text is going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Screen {
    /// The most characters in a line.
    pub columns: u16,
    /// The most lines that the board may take.
    pub rows: u16,
    /// Whether to use escape codes for colour.
    pub color: bool,
}

impl Screen {
    /// A pipe or a file: 120 columns by 60 rows, without colour.
    pub const PLAIN: Self = Self { columns: 120, rows: 60, color: false };

    /// Standard output. A terminal has its own size, and colour unless `NO_COLOR` is set.
    pub fn stdout() -> Self {
        let color = AutoStream::auto(io::stdout()).current_choice() != ColorChoice::Never;
        match terminal_size::terminal_size_of(io::stdout()) {
            Some((columns, rows)) => Self { columns: columns.0, rows: rows.0, color },
            None => Self { color, ..Self::PLAIN },
        }
    }

    fn width(&self) -> usize {
        usize::from(self.columns)
    }

    fn styled(&self, text: &str, style: Style) -> String {
        if self.color { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }

    fn paragraph(&self, text: &str, style: Style) -> impl Iterator<Item = String> {
        wrapped(text, self.width()).into_iter().map(move |line| self.styled(&line, style))
    }
}

/// The nearest of the 256 colours that every colour terminal has.
fn terminal_color(Rgb([red, green, blue]): Rgb) -> anstyle::Color {
    anstyle_lossy::rgb_to_xterm(RgbColor(red, green, blue)).into()
}

impl Scene<'_> {
    /// The scene as lines of text: a headline, the board, its legend and a route's bill.
    ///
    /// A board too big for `screen` is scaled down. A field is a table of costs where that fits,
    /// and a heat map otherwise.
    pub fn text(&self, screen: &Screen) -> String {
        let palette = Palette::new(self);
        let sheet = board::draw(self, &palette, screen);
        let keys = sheet.legend.iter().map(|(glyph, label)| {
            let entry = format!("{} {label}", screen.styled(&glyph.text, glyph.style()));
            (entry, glyph.text.width() + 1 + label.width())
        });
        let mut legend = flowed(keys, "   ", screen.width());
        for note in sheet.notes.iter().chain(&self.cropping()) {
            legend.extend(screen.paragraph(note, DIM));
        }
        let bill = self.bill.as_ref().filter(|bill| !bill.route.moves.is_empty());
        let sections = [
            screen.paragraph(&self.headline(), BOLD).collect(),
            sheet.lines(self.notation, screen),
            legend,
            bill.map_or_else(Vec::new, |bill| {
                bill_lines(&bill.table(BILL_LINES, self.notation), screen)
            }),
        ];
        let sections = sections.iter().filter(|lines| !lines.is_empty());
        sections.map(|lines| lines.join("\n") + "\n").collect::<Vec<_>>().join("\n")
    }
}

fn bill_lines(table: &Table, screen: &Screen) -> Vec<String> {
    let [to, cost, total] = table.widths();
    let numbers = to + cost + total + 6;
    // The last row may wrap: it should not push the numbers far from the other descriptions.
    let longest = table
        .lines
        .iter()
        .map(|line| line.what.width())
        .fold(table.foot.what.width().min(48), usize::max);
    let what = longest.min(screen.width().saturating_sub(numbers).max(16));
    let row = |line: &Line, style| {
        let parts = wrapped(&line.what, what).into_iter().enumerate();
        let lines = parts.map(|(index, part)| {
            if index > 0 {
                return format!("{:to$}  {part}", "");
            }
            let pad = what.saturating_sub(part.width());
            format!(
                "{:to$}  {part}{:pad$}  {:>cost$}  {:>total$}",
                line.to, "", line.cost, line.total
            )
        });
        lines.map(|text| screen.styled(&text, style)).collect::<Vec<_>>()
    };
    let mut lines = row(&table.head, DIM);
    lines.extend(table.lines.iter().flat_map(|line| row(line, Style::new())));
    lines.push(screen.styled(&"-".repeat(numbers + what), DIM));
    lines.extend(row(&table.foot, BOLD));
    lines
}
