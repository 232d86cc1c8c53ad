//! The characters that stand for cells, on the board and in its legend.

use runepath::{Cell, Cost, Terrain, Tile};

use super::sheet::Glyph;
use crate::grid::offset;
use crate::paint::{self, Rgb};
use crate::palette::{Key, Palette};

pub(super) const WALL: char = '#';
pub(super) const GROUND: char = '.';
pub(super) const BLANK: char = '_';
pub(super) const PORTAL: char = '○';
pub(super) const LINK: char = '◊';
pub(super) const JUMP: char = '@';
pub(super) const REACHED: char = '+';
/// A bridged blank whose colour has no letter.
const BRIDGED: char = '=';
/// A cost that is not one digit.
const COSTLY: char = '$';
/// A colour past the last free letter.
const COLORED: char = '%';

/// Tells a map's colours apart by letter.
pub(super) struct Alphabet(Vec<Option<char>>);

impl Alphabet {
    /// Each colour takes its initial if that is free, then another of its letters, then any. Since a
    /// bridge shows the capital, maps that have bridges keep those of the pins out of use.
    pub fn new(palette: &Palette, has_bridges: bool) -> Self {
        let mut free: Vec<char> =
            ('a'..='z').filter(|&c| !(has_bridges && "sgx".contains(c))).collect();
        let mut letters = vec![None; palette.colors.len()];
        for choices in [1, usize::MAX] {
            for (color, letter) in
                palette.colors.iter().zip(&mut letters).filter(|(_, letter)| letter.is_none())
            {
                let mut wanted = color.name.chars().chain('a'..='z').take(choices);
                let place =
                    wanted.find_map(|c| free.iter().position(|f| f.eq_ignore_ascii_case(&c)));
                *letter = place.map(|place| free.remove(place));
            }
        }
        Self(letters)
    }

    fn letter(&self, color: usize) -> char {
        self.0[color].unwrap_or(COLORED)
    }

    pub fn bridged(&self, color: Option<usize>) -> char {
        color.and_then(|color| self.0[color]).map_or(BRIDGED, |letter| letter.to_ascii_uppercase())
    }

    pub fn tile(&self, tile: &Tile, palette: &Palette) -> char {
        match (tile.terrain, tile.color) {
            (Terrain::Wall, _) => WALL,
            (Terrain::Blank, _) => BLANK,
            _ if tile.portal.is_some() => PORTAL,
            (_, Some(color)) => self.letter(color.index()),
            _ => palette.notable_cost(tile).map_or(GROUND, digit),
        }
    }

    /// What the legend shows for `key`. `bridges` are the colours that the route's bridges took.
    pub fn key(&self, key: Key, palette: &Palette, bridges: &[Option<usize>]) -> Glyph {
        let text = match key {
            Key::Start => return Glyph::bold("S", paint::START),
            Key::Goal => return Glyph::bold("G", paint::GOAL),
            Key::Closest => return Glyph::bold("X", paint::CLOSEST),
            Key::Jump => return Glyph::bold(JUMP, paint::JUMP),
            Key::Route => return Glyph::bold("→", paint::ROUTE),
            Key::Bridged => bridges.iter().map(|&color| self.bridged(color)).collect(),
            Key::Costly => format!("0-9 or {COSTLY}"),
            Key::Reached => REACHED.into(),
            Key::OutOfReach | Key::Ground => GROUND.into(),
            Key::Wall => WALL.into(),
            Key::Blank => BLANK.into(),
            Key::Color(color) => self.letter(color).into(),
            Key::Portal(_) => PORTAL.into(),
            Key::Link => LINK.into(),
        };
        Glyph::new(text, palette.backdrop(key))
    }
}

fn digit(cost: Cost) -> char {
    let digits = (0..10).zip('0'..='9');
    digits
        .into_iter()
        .find(|&(value, _)| cost == Cost::Int(value))
        .map_or(COSTLY, |(_, digit)| digit)
}

/// The arrow for going from one cell towards another.
pub(super) fn arrow(from: Cell, to: Cell) -> char {
    const ARROWS: [[char; 3]; 3] = [['↖', '↑', '↗'], ['←', '→', '→'], ['↙', '↓', '↘']];
    let (x, y) = offset(from, to);
    // Over a long way, a drift of under half the advance does not make a diagonal.
    let side = |this: i32, other: i32| {
        (if 2 * this.abs() < other.abs() { 1 } else { 1 + this.signum() }) as usize
    };
    ARROWS[side(y, x)][side(x, y)]
}

/// Ink that shows on `paint` without shouting, for what is only scenery.
pub(super) fn faint(paint: Rgb) -> Rgb {
    paint.mix(paint.contrast(), if paint == paint::WALL { 0.12 } else { 0.35 })
}
