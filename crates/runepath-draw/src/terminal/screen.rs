//! Where text is going: how much room there is, and whether it takes colour.

use anstyle::{RgbColor, Style};

use crate::paint::Rgb;
use crate::words::wrapped;

pub(super) const BOLD: Style = Style::new().bold();
pub(super) const DIM: Style = Style::new().dimmed();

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
    #[cfg(any(unix, windows))]
    pub fn stdout() -> Self {
        use std::io;

        use anstream::{AutoStream, ColorChoice};

        let color = AutoStream::auto(io::stdout()).current_choice() != ColorChoice::Never;
        match terminal_size::terminal_size_of(io::stdout()) {
            Some((columns, rows)) => Self { columns: columns.0, rows: rows.0, color },
            None => Self { color, ..Self::PLAIN },
        }
    }

    pub(super) fn width(&self) -> usize {
        usize::from(self.columns)
    }

    pub(super) fn styled(&self, text: &str, style: Style) -> String {
        if self.color { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }

    pub(super) fn paragraph(&self, text: &str, style: Style) -> impl Iterator<Item = String> {
        wrapped(text, self.width()).into_iter().map(move |line| self.styled(&line, style))
    }
}

/// The nearest of the 256 colours that every colour terminal has.
pub(super) fn terminal_color(Rgb([red, green, blue]): Rgb) -> anstyle::Color {
    anstyle_lossy::rgb_to_xterm(RgbColor(red, green, blue)).into()
}
