//! A scene as text: the board or a table of costs, a legend, and the bill.

mod board;
mod canvas;
mod glyphs;
mod screen;
mod sheet;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

pub use self::screen::Screen;
use self::screen::{BOLD, DIM};
use self::sheet::Sheet;
use crate::bill::{Line, Table};
use crate::palette::Palette;
use crate::scene::Scene;
use crate::words::{flowed, wrapped};

/// A longer bill is summarised.
const BILL_LINES: usize = 40;

impl Scene<'_> {
    /// The scene as lines of text: a headline, the board, its legend and a route's bill.
    ///
    /// A board too big for `screen` is scaled down. A field is a table of costs where that fits,
    /// and a heat map otherwise.
    pub fn text(&self, screen: &Screen) -> String {
        let palette = Palette::new(self);
        let (sheet, flow) = board::draw(self, &palette, screen);
        let lines = |sheet: &Sheet| sheet.lines(&palette.barriers, self.notation, screen);
        let keys = sheet.legend.iter().map(|(glyph, label)| {
            let entry = format!("{} {label}", screen.styled(&glyph.text, glyph.style()));
            (entry, glyph.text.width() + 1 + label.width())
        });
        let mut legend = flowed(keys, "   ", screen.width());
        for note in sheet.notes.iter().chain(&self.cropping()) {
            legend.extend(screen.paragraph(note, DIM));
        }
        legend.extend(self.why_no_route().iter().flat_map(|why| screen.paragraph(why, BOLD)));
        let bill = self.bill.as_ref().filter(|bill| !bill.route.moves.is_empty());
        let sections = [
            screen.paragraph(&self.headline(), BOLD).collect(),
            lines(&sheet),
            legend,
            flow.iter()
                .flat_map(|flow| screen.paragraph("Next moves", BOLD).chain(lines(flow)))
                .collect(),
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
