//! Rows of coloured characters between rulers, sized to a screen.

use anstyle::Style;

use super::screen::{DIM, Screen, terminal_color};
use crate::grid::{Grid, Window};
use crate::paint::Rgb;
use crate::words::{Notation, round_step};

/// A few characters on a background.
#[derive(Clone, PartialEq)]
pub(super) struct Glyph {
    pub text: String,
    pub ink: Rgb,
    pub paint: Rgb,
    pub bold: bool,
}

impl Glyph {
    pub fn new(text: impl Into<String>, paint: Rgb) -> Self {
        Self { text: text.into(), ink: paint.contrast(), paint, bold: false }
    }

    pub fn bold(text: impl Into<String>, paint: Rgb) -> Self {
        Self { bold: true, ..Self::new(text, paint) }
    }

    pub fn style(&self) -> Style {
        let style = if self.bold { Style::new().bold() } else { Style::new() };
        style.fg_color(Some(terminal_color(self.ink))).bg_color(Some(terminal_color(self.paint)))
    }
}

/// How a window is laid on a screen.
#[derive(Clone, Copy)]
pub(super) struct Fit {
    pub grid: Grid,
    /// The characters that each block takes.
    pub pitch: usize,
    has_rulers: bool,
}

impl Fit {
    /// One block for each cell, `pitch` characters wide, if the screen holds that.
    pub fn exact(window: Window, pitch: usize, screen: &Screen) -> Option<Self> {
        let (width, height) = (window.width as usize * pitch, window.height as usize);
        let fits = |gutter, header| {
            width + gutter <= screen.width() && height + header <= screen.rows.into()
        };
        let fit =
            Self { grid: Grid::new(window, 1, 1), pitch, has_rulers: fits(gutter(window), 1) };
        fits(0, 0).then_some(fit)
    }

    /// The largest view of the board that the screen holds.
    pub fn best(window: Window, screen: &Screen) -> Self {
        let roomy = Self::exact(window, 3, screen).filter(|fit| fit.has_rulers);
        let exact = roomy
            .or_else(|| [2, 1].into_iter().find_map(|pitch| Self::exact(window, pitch, screen)));
        exact.unwrap_or_else(|| {
            let columns = screen.width().saturating_sub(gutter(window)).max(1) as u32;
            let down = window.height.div_ceil(u32::from(screen.rows).saturating_sub(1).max(1));
            // A character is twice as high as it is wide.
            let across = window.width.div_ceil(columns).max(down.div_ceil(2));
            Self { grid: Grid::new(window, across, down.max(across)), pitch: 1, has_rulers: true }
        })
    }
}

/// The columns taken by row numbers and the space after them.
fn gutter(window: Window) -> usize {
    (window.top + window.height).ilog10() as usize + 2
}

/// A board as text.
pub(super) struct Sheet {
    pub fit: Fit,
    /// One for each block of the grid, `fit.pitch` characters long.
    pub glyphs: Vec<Glyph>,
    /// The character of a block that its column's number ends over.
    pub anchor: usize,
    pub legend: Vec<(Glyph, String)>,
    pub notes: Vec<String>,
}

impl Sheet {
    pub fn lines(&self, notation: Notation, screen: &Screen) -> Vec<String> {
        let Fit { grid, has_rulers, .. } = self.fit;
        let mut lines = Vec::new();
        if has_rulers {
            lines.push(screen.styled(&self.column_numbers(notation), DIM));
        }
        for (row, glyphs) in (0..).zip(self.glyphs.chunks(grid.columns() as usize)) {
            let mut line = String::new();
            if has_rulers {
                let number = grid.window.top + row * grid.down + notation.base();
                line = screen.styled(&format!("{number:>0$} ", gutter(grid.window) - 1), DIM);
            }
            for run in glyphs.chunk_by(|a, b| (a.ink, a.paint, a.bold) == (b.ink, b.paint, b.bold))
            {
                let text: String = run.iter().map(|glyph| glyph.text.as_str()).collect();
                line += &screen.styled(&text, run[0].style());
            }
            lines.push(line.trim_end().to_owned());
        }
        lines
    }

    fn column_numbers(&self, notation: Notation) -> String {
        let Fit { grid, pitch, .. } = self.fit;
        let first = grid.window.left + notation.base();
        let last = first + grid.window.width - 1;
        let room = (last.max(1).ilog10() + 2).div_ceil(pitch as u32);
        let step = round_step(if room == 1 { 1 } else { room.max(5) } * grid.across);
        let mut ruler = String::new();
        for number in (first.next_multiple_of(step)..=last).step_by(step as usize) {
            let end = gutter(grid.window)
                + ((number - first) / grid.across) as usize * pitch
                + self.anchor
                + 1;
            ruler += &format!("{number:>0$}", end.saturating_sub(ruler.len()));
        }
        ruler
    }
}
