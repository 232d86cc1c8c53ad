//! The colours that every output shares.

use std::fmt;

/// An sRGB colour. It displays as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rgb(pub [u8; 3]);

pub(crate) const PAPER: Rgb = Rgb::hex(0xffffff);
pub(crate) const INK: Rgb = Rgb::hex(0x1b2130);
pub(crate) const MUTED: Rgb = Rgb::hex(0x667085);
pub(crate) const RULE: Rgb = Rgb::hex(0xd5d9e0);

pub(crate) const WALL: Rgb = Rgb::hex(0x3b4252);
pub(crate) const GROUND: Rgb = Rgb::hex(0xf2eee4);
pub(crate) const DEAREST_GROUND: Rgb = Rgb::hex(0xb99c70);
pub(crate) const BLANK: Rgb = Rgb::hex(0xd3e0ee);
pub(crate) const ICE: Rgb = Rgb::hex(0xc4f1f9);
/// The highest ground is moved `RELIEF` of the way to this.
pub(crate) const HIGHEST: Rgb = Rgb::hex(0x5f8f45);
pub(crate) const RELIEF: f32 = 0.7;
pub(crate) const REACHED: Rgb = Rgb::hex(0x9fe0c0);
pub(crate) const OUT_OF_REACH: Rgb = Rgb::hex(0xe6e6e6);

pub(crate) const ROUTE: Rgb = Rgb::hex(0x1d4ed8);
pub(crate) const JUMP: Rgb = Rgb::hex(0x8b2fd6);
pub(crate) const START: Rgb = Rgb::hex(0x0b7a4b);
pub(crate) const GOAL: Rgb = Rgb::hex(0xc2185b);
pub(crate) const CLOSEST: Rgb = Rgb::hex(0xc2570c);
pub(crate) const WRAP: Rgb = Rgb::hex(0x0e8a9c);
pub(crate) const AVOIDED: Rgb = Rgb::hex(0xc81e1e);
pub(crate) const STOP: Rgb = Rgb::hex(0xd97706);
pub(crate) const NO_END: Rgb = Rgb::hex(0x3b6fb6);

impl Rgb {
    const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self([red, green, blue])
    }

    /// This colour moved `share` of the way, from 0 to 1, towards `other`.
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * share + 0.5) as u8
        }))
    }

    /// Ink or paper, whichever is easier to read on this colour.
    pub fn contrast(self) -> Self {
        let [red, green, blue] = self.0.map(u32::from);
        if 299 * red + 587 * green + 114 * blue > 125_000 { INK } else { PAPER }
    }
}

impl From<colorous::Color> for Rgb {
    fn from(color: colorous::Color) -> Self {
        Self(color.into_array())
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// The paint for a map's `index`th colour: what its name says, softened so that a route shows on it.
pub(crate) fn of_color(name: &str, index: usize) -> Rgb {
    let stock = colorous::TABLEAU10[index % colorous::TABLEAU10.len()];
    match meaning(name).unwrap_or(stock.into()) {
        // Softened like the rest, these would be acid, violet and olive.
        Rgb([255, 255, 0]) => Rgb::hex(0xf9d648),
        Rgb([0, 0, 255]) => Rgb::hex(0x5b9bf0),
        Rgb([0, 128, 0]) => Rgb::hex(0x4cae62),
        paint => paint.mix(Rgb::hex(0xd8d0c4), 0.38),
    }
}

/// The paint for a map's `index`th portal network, dark enough for a thin ring.
pub(crate) fn of_network(name: &str, index: usize) -> Rgb {
    let stock =
        if index == 0 { JUMP } else { colorous::DARK2[index % colorous::DARK2.len()].into() };
    meaning(name).map_or(stock, |paint| paint.mix(INK, 0.25))
}

/// The paint for a map's `index`th key and its doors, dark enough for a thin line.
pub(crate) fn of_key(name: &str, index: usize) -> Rgb {
    let stock = colorous::DARK2[(index + 1) % colorous::DARK2.len()].into();
    let darkened = |paint: Rgb| paint.mix(INK, if paint.contrast() == INK { 0.42 } else { 0.2 });
    meaning(name).map_or(stock, darkened)
}

pub(crate) fn of_territory(owner: usize) -> Rgb {
    Rgb::from(colorous::TABLEAU10[owner % colorous::TABLEAU10.len()]).mix(PAPER, 0.45)
}

pub(crate) fn of_barrier(is_cliff: bool) -> Rgb {
    if is_cliff { Rgb::hex(0x9a3412) } else { INK }
}

/// `paint` on a cell that costs extra.
pub(crate) fn with_extra(paint: Rgb) -> Rgb {
    paint.mix(Rgb::hex(0xf0609a), 0.3)
}

/// The heat map's paint at `share` of its scale. Viridis keeps its order for colour-blind readers;
/// it is lightened, and its darkest end left out, so that it does not pass for wall.
pub(crate) fn heat(share: f64) -> Rgb {
    Rgb::from(colorous::VIRIDIS.eval_continuous(1.0 - 0.8 * share)).mix(PAPER, 0.2)
}

/// The CSS colour that a name spells (`#c0ffee`, `Dark Red`) or mentions (`red_key`).
fn meaning(name: &str) -> Option<Rgb> {
    let is_separator = |c: char| !c.is_ascii_alphabetic();
    if let Some(digits) = name.strip_prefix('#') {
        // Eight digits come from Tiled, which puts the opacity first where CSS puts it last.
        let digits = if digits.len() == 8 { digits.get(2..)? } else { digits };
        let [red, green, blue, _] = csscolorparser::parse(&format!("#{digits}")).ok()?.to_rgba8();
        return Some(Rgb([red, green, blue]));
    }
    let joined = name.replace(is_separator, "");
    let mut words = std::iter::once(joined.as_str()).chain(name.split(is_separator));
    words.find_map(|word| csscolorparser::NAMED_COLORS.get(word.into())).map(|&rgb| Rgb(rgb))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_mean_their_colours() {
        assert_eq!(meaning("Dark Red"), Some(Rgb::hex(0x8b0000)));
        assert_eq!(meaning("blue_key"), Some(Rgb::hex(0x0000ff)));
        assert_eq!(meaning("#c0ffee"), Some(Rgb::hex(0xc0ffee)));
        assert_eq!(meaning("#ff0000ff"), Some(Rgb::hex(0x0000ff)), "Tiled's blue");
        assert_eq!(meaning("face"), None, "a word is not a hex code");
    }
}
