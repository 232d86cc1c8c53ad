//! Where Tiled draws the cells of each orientation.
//!
//! In every one, the centres of cells are the whole points `u, v` of a slanted *lattice*. So one
//! affine map takes any shape to where a row of cells is a straight line, and what a tile covers is
//! the same wherever it stands. `v` counts rows, or columns where those are staggered.

use kurbo::{Affine, Point, Vec2};

use super::element::Element;
use crate::Result;

/// A point of the lattice.
pub type Node = [i64; 2];

/// The steps between neighbours, one of each opposite pair.
pub const STEPS: [Node; 3] = [[1, 0], [0, 1], [-1, 1]];

#[derive(Clone, Copy, PartialEq)]
pub enum Orientation {
    Orthogonal,
    Oblique,
    Isometric,
    Staggered,
    Hexagonal,
}

pub struct Layout {
    pub orientation: Orientation,
    /// A cell's width and height on the screen.
    pub cell: Vec2,
    /// From the pixels that objects are saved in to the screen.
    pub projection: Affine,
    /// From the lattice to the screen.
    pub centres: Affine,
    /// Whether columns are staggered, and not rows.
    pub is_transposed: bool,
    /// Whether the even lines are the shifted ones. `None` where none is.
    pub shifts_even: Option<bool>,
}

/// The projection of objects on diamonds of this size. Both their axes count in its height.
pub fn isometric(cell: Vec2) -> Affine {
    let across = cell.x / cell.y / 2.0;
    Affine::new([across, 0.5, -across, 0.5, 0.0, 0.0])
}

impl Layout {
    pub fn read(map: &Element) -> Result<Self> {
        let cell = Vec2::from(map.pair("tilewidth", "tileheight")?);
        if !(cell.x > 0.0 && cell.y > 0.0) {
            return Err(map.error("`tilewidth` and `tileheight` must be above 0"));
        }
        let word = |name| map.get(name).unwrap_or_default().to_lowercase();
        let (skew_x, skew_y) = map.pair("skewx", "skewy")?;
        let shear = Affine::skew(skew_x / cell.y, skew_y / cell.x);
        let (orientation, projection, unit) = match word("orientation").as_str() {
            "" | "orthogonal" => (Orientation::Orthogonal, Affine::IDENTITY, cell),
            "oblique" => (Orientation::Oblique, shear, cell),
            "isometric" => (Orientation::Isometric, isometric(cell), Vec2::splat(cell.y)),
            "staggered" => (Orientation::Staggered, Affine::IDENTITY, cell),
            "hexagonal" => (Orientation::Hexagonal, Affine::IDENTITY, cell),
            _ => return Err(map.invalid("orientation")),
        };
        let centres =
            projection * Affine::scale_non_uniform(unit.x, unit.y) * Affine::translate((0.5, 0.5));
        let mut layout = Self {
            orientation,
            cell,
            projection,
            centres,
            is_transposed: false,
            shifts_even: None,
        };
        if matches!(orientation, Orientation::Staggered | Orientation::Hexagonal) {
            let side = map.number("hexsidelength")?.filter(|_| layout.has_hexes()).unwrap_or(0.0);
            layout.stagger(word("staggeraxis") == "x", word("staggerindex") == "even", side);
        }
        match layout.centres.determinant().is_normal() {
            true => Ok(layout),
            false => Err(map.error("the cells of this map have no area")),
        }
    }

    fn stagger(&mut self, is_transposed: bool, shifts_even: bool, side: f64) {
        let swap = |v: Vec2| if is_transposed { Vec2::new(v.y, v.x) } else { v };
        let Vec2 { x: along, y: across } = swap(self.cell);
        // Tiled rounds each half down to a whole pixel.
        let (half, slant) = ((along / 2.0).floor().max(0.5), ((across - side) / 2.0).floor());
        let pitch = (slant + side).max(0.5);
        let first = if shifts_even { 2.0 * half } else { half };
        let [u, v, origin] = [(2.0 * half, 0.0), (half, pitch), (first, slant + side / 2.0)]
            .map(|vector| swap(vector.into()));
        self.centres = Affine::new([u.x, u.y, v.x, v.y, origin.x, origin.y]);
        (self.is_transposed, self.shifts_even) = (is_transposed, Some(shifts_even));
    }

    pub fn has_hexes(&self) -> bool {
        self.orientation == Orientation::Hexagonal
    }

    /// How far line `v` of the lattice slants away from Tiled's coordinates.
    #[inline]
    pub fn slant(&self, v: i64) -> i64 {
        self.shifts_even.map_or(0, |even| (v + i64::from(even)).div_euclid(2))
    }

    /// Tiled's `x, y` as a place along a line and the line's number, and back.
    #[inline]
    pub fn swap<T>(&self, [x, y]: [T; 2]) -> [T; 2] {
        if self.is_transposed { [y, x] } else { [x, y] }
    }

    #[inline]
    pub fn node(&self, cell: [i64; 2]) -> Node {
        let [along, v] = self.swap(cell);
        [along - self.slant(v), v]
    }

    /// The node of the cell that holds a point of the screen. A tie goes to the one nearer 0,0.
    pub fn nearest(&self, point: Point) -> Node {
        let Point { x: u, y: v } = self.centres.inverse() * point;
        let whole = |value: f64| (value * (1.0 - 1e-12)).round().clamp(-1e12, 1e12) as i64;
        match self.orientation {
            // These are squares to the axes u + v and u.
            Orientation::Staggered => [whole(u), whole(u + v) - whole(u)],
            Orientation::Hexagonal => {
                let error = |[a, b]: &Node| {
                    let (du, dv) = (*a as f64 - u, *b as f64 - v);
                    du * du + du * dv + dv * dv
                };
                let [a, b] = [whole(u.floor()), whole(v.floor())];
                let around = [[a, b], [a + 1, b], [a, b + 1], [a + 1, b + 1]];
                around.into_iter().min_by(|a, b| error(a).total_cmp(&error(b))).unwrap_or([a, b])
            }
            _ => [whole(u), whole(v)],
        }
    }

    /// The bottom left corner of a tile that stands on node 0,0.
    pub fn anchor(&self) -> Point {
        let corner = Vec2::new(-self.cell.x, self.cell.y) / 2.0;
        match self.orientation {
            Orientation::Oblique => self.projection * Point::new(0.0, self.cell.y),
            _ => self.centres * Point::ZERO + corner,
        }
    }

    /// The sides that each of [`STEPS`] and its opposite leave by. `None` between cells that are
    /// not neighbours.
    pub fn sides(&self) -> [Option<[&'static str; 2]>; 3] {
        let along = if self.is_transposed { ["s", "n"] } else { ["e", "w"] };
        let back = if self.is_transposed { ["ne", "sw"] } else { ["sw", "ne"] };
        match self.orientation {
            Orientation::Hexagonal => [Some(along), Some(["se", "nw"]), Some(back)],
            Orientation::Staggered => [None, Some(["se", "nw"]), Some(back)],
            _ => [Some(along), Some(["s", "n"]), None],
        }
    }

    /// A staggered map is routed as hexes with these two sides closed: its diamonds meet there only
    /// at a corner.
    pub fn absent_sides(&self) -> &'static [&'static str] {
        match (self.orientation, self.is_transposed) {
            (Orientation::Staggered, false) => &["e", "w"],
            (Orientation::Staggered, true) => &["n", "s"],
            _ => &[],
        }
    }

    /// The side that `side` becomes when its tile is flipped.
    pub fn flipped<'a>(&self, side: &'a str, flip: Affine) -> &'a str {
        let screen = |[u, v]: Node, sign: f64| {
            (self.centres * Point::new(u as f64, v as f64) - self.centres * Point::ZERO) * sign
        };
        let pairs =
            self.sides().into_iter().zip(STEPS).filter_map(|(sides, step)| Some((sides?, step)));
        let all: Vec<_> = pairs
            .flat_map(|([ahead, behind], step)| {
                [(ahead, screen(step, 1.0)), (behind, screen(step, -1.0))]
            })
            .collect();
        let Some((_, before)) = all.iter().find(|(name, _)| *name == side) else { return side };
        let after = (flip * before.to_point()).to_vec2();
        let likeness = |vector: &Vec2| vector.normalize().dot(after);
        all.iter()
            .max_by(|a, b| likeness(&a.1).total_cmp(&likeness(&b.1)))
            .map_or(side, |best| best.0)
    }
}
