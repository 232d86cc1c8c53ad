//! The characters that stand for cells, on the board and in its legend.

use anstyle::Style;
use runepath::{Cost, Terrain, Tile};

use super::screen::terminal_color;
use crate::barriers::BarrierKind;
use crate::legend::Entry;
use crate::paint::{self, Rgb};
use crate::palette::{Named, Palette};
use crate::scene::Zone;

pub(super) const WALL: char = '#';
pub(super) const GROUND: char = '.';
pub(super) const BLANK: char = '_';
pub(super) const PORTAL: char = '○';
pub(super) const LINK: char = '◊';
pub(super) const JUMP: char = '@';
pub(super) const REACHED: char = '+';
pub(super) const EXTRA: char = '!';
const ICE: char = '*';
const HEIGHTS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// A bridged blank whose colour has no letter.
const BRIDGED: char = '=';
/// A cost that is not one digit.
const COSTLY: char = '$';
/// A colour past the last free letter.
const COLORED: char = '%';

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

fn letter(named: &Named) -> char {
    named.letter.unwrap_or(COLORED)
}

pub(super) fn bridged(color: Option<usize>, palette: &Palette) -> char {
    let letter = color.and_then(|color| palette.colors[color].letter);
    letter.map_or(BRIDGED, |letter| letter.to_ascii_uppercase())
}

/// Of all that a tile is, what matters most to a route.
pub(super) fn tile(tile: &Tile, palette: &Palette) -> char {
    let height = |share: f64| HEIGHTS[(share * (HEIGHTS.len() - 1) as f64).round() as usize];
    match (tile.terrain, tile.door, tile.key, tile.color) {
        (Terrain::Wall, ..) => WALL,
        (Terrain::Blank, ..) => BLANK,
        (_, Some(door), ..) => letter(&palette.keys[door.index()]).to_ascii_uppercase(),
        (_, _, Some(key), _) => letter(&palette.keys[key.index()]),
        _ if tile.portal.is_some() => PORTAL,
        _ if tile.ice => ICE,
        (.., Some(color)) => letter(&palette.colors[color.index()]),
        _ => {
            let cost = palette.notable_cost(tile).map(digit);
            cost.or_else(|| palette.relief(tile).filter(|&share| share > 0.0).map(height))
                .unwrap_or(GROUND)
        }
    }
}

pub(super) fn zone(zone: Zone) -> char {
    match zone {
        Zone::Avoided => '×',
        Zone::Stop => '■',
        Zone::NoEnd => '~',
    }
}

/// Territories past the last letter use the characters again.
pub(super) fn territory(owner: usize) -> char {
    char::from_digit((owner % 36) as u32, 36).unwrap_or(COLORED)
}

/// A barrier on the side of a cell that lies in the direction `out`.
pub(super) fn barrier(kind: BarrierKind, out: [i64; 2]) -> Glyph {
    let signs = match kind {
        BarrierKind { is_one_way: true, .. } => [['⇘', '⇓', '⇙'], ['⇒', ' ', '⇐'], ['⇗', '⇑', '⇖']],
        BarrierKind { is_cliff: true, .. } => [['╱', '═', '╲'], ['║', ' ', '║'], ['╲', '═', '╱']],
        _ => [['╱', '─', '╲'], ['│', ' ', '│'], ['╲', '─', '╱']],
    };
    let [x, y] = out.map(|distance| (1 + distance.signum()) as usize);
    Glyph { ink: paint::of_barrier(kind.is_cliff), ..Glyph::bold(signs[y][x], paint::GROUND) }
}

/// What the legend shows for an entry. `bridges` are the colours that the route's bridges took.
pub(super) fn entry(entry: Entry, palette: &Palette, bridges: &[Option<usize>]) -> Glyph {
    let text = match entry {
        Entry::Start | Entry::Facing => return Glyph::bold("S", paint::START),
        Entry::Goal => return Glyph::bold("G", paint::GOAL),
        Entry::Closest => return Glyph::bold("X", paint::CLOSEST),
        Entry::Jump => return Glyph::bold(JUMP, paint::JUMP),
        Entry::Route => return Glyph::bold("→", paint::ROUTE),
        Entry::Wrap => return Glyph::bold("↔", paint::WRAP),
        Entry::Barrier(kind) => return barrier(kind, [-2, 0]),
        Entry::Flow => "→".into(),
        Entry::Bridged => bridges.iter().map(|&color| bridged(color, palette)).collect(),
        Entry::Costly => format!("0-9 or {COSTLY}"),
        Entry::Heights => format!("{} to {}", HEIGHTS[0], HEIGHTS[HEIGHTS.len() - 1]),
        Entry::Ice => ICE.into(),
        Entry::Reached => REACHED.into(),
        Entry::OutOfReach | Entry::Ground => GROUND.into(),
        Entry::Wall => WALL.into(),
        Entry::Blank => BLANK.into(),
        Entry::Zone(kind) => zone(kind).into(),
        Entry::Extra => EXTRA.into(),
        Entry::Color(color) => letter(&palette.colors[color]).into(),
        Entry::Key(key) => letter(&palette.keys[key]).into(),
        Entry::Door(key) => letter(&palette.keys[key]).to_ascii_uppercase().into(),
        Entry::Portal(_) => PORTAL.into(),
        Entry::Territory(owner) => territory(owner).into(),
        Entry::Link => LINK.into(),
    };
    Glyph::new(text, entry.backdrop(palette))
}

fn digit(cost: Cost) -> char {
    let digits = (0..10).zip('0'..='9');
    digits
        .into_iter()
        .find(|&(value, _)| cost == Cost::Int(value))
        .map_or(COSTLY, |(_, digit)| digit)
}

/// The arrow for going so far to the right and down.
pub(super) fn arrow([x, y]: [i64; 2]) -> char {
    const ARROWS: [[char; 3]; 3] = [['↖', '↑', '↗'], ['←', '→', '→'], ['↙', '↓', '↘']];
    // Over a long way, a drift of under half the advance does not make a diagonal.
    let side = |this: i64, other: i64| {
        (if 2 * this.abs() < other.abs() { 1 } else { 1 + this.signum() }) as usize
    };
    ARROWS[side(y, x)][side(x, y)]
}

/// Ink that shows on `paint` without shouting, for what is only scenery.
pub(super) fn faint(paint: Rgb) -> Rgb {
    paint.mix(paint.contrast(), if paint == paint::WALL { 0.12 } else { 0.35 })
}
