//! Where a step can go.

use super::side::{Side, Sides};

/// Which cells a step can reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Moves {
    /// Up, down, left and right.
    #[default]
    Four,
    /// The diagonals as well.
    Eight,
    /// The six neighbours of a hexagon, all at length 1.
    Hex(Hex),
    /// These offsets. Each has length 1, leaps over what lies between, and is its own direction.
    List(Offsets),
}

impl Moves {
    /// How many directions there are.
    pub fn count(self) -> u8 {
        match self {
            Self::Four => 4,
            Self::Eight => 8,
            Self::Hex(_) => 6,
            Self::List(offsets) => offsets.len,
        }
    }

    /// The sides that a tile may close.
    pub fn sides(self) -> Sides {
        if self == Self::Eight { Self::Four.headings() } else { self.headings() }
    }

    /// The ways that a walker may face.
    pub fn headings(self) -> Sides {
        use Side::*;
        match self {
            Self::Four => Sides::from_iter([N, E, S, W]),
            Self::Eight => Sides::from_iter(Side::ALL),
            Self::Hex(Hex::OddQ | Hex::EvenQ) => Sides::from_iter([N, NE, SE, S, SW, NW]),
            Self::Hex(_) => Sides::from_iter([NE, E, SE, SW, W, NW]),
            Self::List(_) => Sides::NONE,
        }
    }
}

/// How hexagons are laid out in rows and columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Hex {
    /// Odd rows are shifted right.
    OddR,
    /// Even rows are shifted right.
    EvenR,
    /// Odd columns are shifted down.
    OddQ,
    /// Even columns are shifted down.
    EvenQ,
    /// Each row is shifted right of the one above: `se` is (0, 1), and `ne` is (1, -1).
    Axial,
}

impl Hex {
    /// Every layout.
    pub const ALL: [Self; 5] = [Self::OddR, Self::EvenR, Self::OddQ, Self::EvenQ, Self::Axial];

    /// Its name in map files, such as `odd-r`.
    pub fn name(self) -> &'static str {
        ["odd-r", "even-r", "odd-q", "even-q", "axial"][self as usize]
    }

    /// The layout of this [`name`](Self::name), in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|layout| layout.name().eq_ignore_ascii_case(name))
    }
}

/// A list of moves, each as `[dx, dy]`.
///
/// ```
/// let right_and_down = runepath::Offsets::new(&[[1, 0], [0, 1]]).expect("two distinct moves");
/// assert_eq!(runepath::Moves::List(right_and_down).count(), 2);
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Vec<[i32; 2]>", into = "Vec<[i32; 2]>"))]
pub struct Offsets {
    len: u8,
    list: [[i16; 2]; Self::MAX],
}

impl Offsets {
    /// The most moves that a list can have.
    pub const MAX: usize = 32;

    /// `None` unless there are 1 to 32 distinct offsets, none `[0, 0]` and none past 32,767.
    pub fn new(offsets: &[[i32; 2]]) -> Option<Self> {
        let mut list = [[0; 2]; Self::MAX];
        for (nth, &[dx, dy]) in offsets.iter().enumerate() {
            let offset = [dx.try_into().ok()?, dy.try_into().ok()?];
            // Unused places hold [0, 0], so that is refused as a repeat.
            if list.contains(&offset) || offset.contains(&i16::MIN) {
                return None;
            }
            *list.get_mut(nth)? = offset;
        }
        (!offsets.is_empty()).then_some(Self { len: offsets.len() as u8, list })
    }

    /// The offsets, in the order given.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = [i32; 2]> + Clone + '_ {
        self.list[..self.len.into()].iter().map(|offset| offset.map(i32::from))
    }
}

impl TryFrom<Vec<[i32; 2]>> for Offsets {
    type Error = &'static str;

    fn try_from(offsets: Vec<[i32; 2]>) -> Result<Self, Self::Error> {
        Self::new(&offsets).ok_or("expected 1 to 32 distinct offsets, none of them [0, 0]")
    }
}

impl From<Offsets> for Vec<[i32; 2]> {
    fn from(offsets: Offsets) -> Self {
        offsets.iter().collect()
    }
}

impl std::fmt::Debug for Offsets {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// Which opposite edges of a map join.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Wrap {
    /// Neither pair.
    #[default]
    None,
    /// The left and the right.
    X,
    /// The top and the bottom.
    Y,
    /// Both pairs.
    Both,
}

impl Wrap {
    /// Whether the left and right edges join.
    pub fn x(self) -> bool {
        matches!(self, Self::X | Self::Both)
    }

    /// Whether the top and bottom edges join.
    pub fn y(self) -> bool {
        matches!(self, Self::Y | Self::Both)
    }
}

/// When a diagonal step may cut a corner. It has two ways round, each by a side cell. A way is
/// *clear* if it crosses no closed side, and *open* if its cell is also ground without a door.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Corners {
    /// Both ways must be open.
    #[default]
    Never,
    /// One must be open.
    One,
    /// One must be clear.
    Always,
}

impl Corners {
    /// Its name in map files: `never`, `one` or `always`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Never => "never",
            Self::One => "one",
            Self::Always => "always",
        }
    }

    /// The rule of this [`name`](Self::name), in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        [Self::Never, Self::One, Self::Always]
            .into_iter()
            .find(|rule| rule.name().eq_ignore_ascii_case(name))
    }
}
