//! Rows of coloured characters between rulers, sized to a screen.

use runepath::Cell;

use super::canvas::Canvas;
use super::glyphs::Glyph;
use super::screen::{DIM, Screen};
use crate::barriers::Barrier;
use crate::grid::{Grid, Window};
use crate::lattice::Lattice;
use crate::words::{Notation, round_step};

/// How a window is laid on a screen.
#[derive(Clone, Copy)]
pub(super) struct Fit {
    pub grid: Grid,
    /// The characters that each block takes.
    pub pitch: usize,
    has_rulers: bool,
    /// Where the cells go, if they are spread apart.
    pub canvas: Option<Canvas>,
}

impl Fit {
    /// One block for each cell, `pitch` characters wide, if the screen holds that.
    pub fn exact(window: Window, pitch: usize, screen: &Screen) -> Option<Self> {
        let (width, height) = (window.width as usize * pitch, window.height as usize);
        let fits = |gutter, header| {
            width + gutter <= screen.width() && height + header <= screen.rows.into()
        };
        let fit = Self {
            grid: Grid::new(window, 1, 1),
            pitch,
            has_rulers: fits(gutter(window), 1),
            canvas: None,
        };
        fits(0, 0).then_some(fit)
    }

    /// As [`Self::exact`], with the cells spread apart.
    pub fn spread(
        window: Window,
        pitch: usize,
        lattice: Lattice,
        has_barriers: bool,
        screen: &Screen,
    ) -> Option<Self> {
        let fit = Self::exact(window, pitch, screen)?;
        let canvas = Canvas::new(window, lattice, pitch, has_barriers);
        let [width, height] = canvas.size;
        let fits = width + gutter(window) <= screen.width() && height < screen.rows.into();
        fits.then_some(Self { canvas: Some(canvas), ..fit })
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
            Self {
                grid: Grid::new(window, across, down.max(across)),
                pitch: 1,
                has_rulers: true,
                canvas: None,
            }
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
    pub fn lines(&self, barriers: &[Barrier], notation: Notation, screen: &Screen) -> Vec<String> {
        let Fit { grid, has_rulers, canvas, .. } = self.fit;
        let window = grid.window;
        let rows = canvas.map_or_else(
            || {
                let rows = self.glyphs.chunks(grid.columns() as usize);
                rows.map(|row| row.iter().cloned().map(Some).collect()).collect()
            },
            |canvas| canvas.lines(&self.glyphs, barriers),
        );
        let mut numbers = vec![String::new(); rows.len()];
        for row in 0..grid.rows() {
            let y = window.top + row * grid.down;
            let line =
                canvas.map_or(row as usize, |c| c.position_of(Cell { x: window.left, y })[1]);
            numbers[line] = (y + notation.base()).to_string();
        }
        let mut lines = Vec::new();
        for (number, row) in numbers.iter().zip(&rows) {
            let mut line = String::new();
            if has_rulers {
                line = screen.styled(&format!("{number:>0$} ", gutter(window) - 1), DIM);
            }
            let style = |glyph: &Option<Glyph>| glyph.as_ref().map(|g| (g.ink, g.paint, g.bold));
            for run in row.chunk_by(|a, b| style(a) == style(b)) {
                let text: String =
                    run.iter().map(|glyph| glyph.as_ref().map_or(" ", |g| &g.text)).collect();
                line +=
                    &screen.styled(&text, run[0].as_ref().map(Glyph::style).unwrap_or_default());
            }
            lines.push(line.trim_end().to_owned());
        }
        if has_rulers {
            lines.insert(0, screen.styled(&self.column_numbers(notation), DIM));
        }
        lines
    }

    fn column_numbers(&self, notation: Notation) -> String {
        let Fit { grid, pitch, canvas, .. } = self.fit;
        let first = grid.window.left + notation.base();
        let last = first + grid.window.width - 1;
        let room = (last.max(1).ilog10() + 2).div_ceil(pitch as u32);
        let step = round_step(if room == 1 { 1 } else { room.max(5) } * grid.across);
        let mut ruler = String::new();
        for number in (first.next_multiple_of(step)..=last).step_by(step as usize) {
            let cell = Cell { x: number - notation.base(), y: grid.window.top };
            let packed = ((number - first) / grid.across) as usize * pitch;
            let column = canvas.map_or(packed, |canvas| canvas.position_of(cell)[0]);
            let end = gutter(grid.window) + column + self.anchor + 1;
            ruler += &format!("{number:>0$}", end.saturating_sub(ruler.len()));
        }
        ruler
    }
}
