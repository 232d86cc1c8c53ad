//! Which models have subgoals, and what the length of a diagonal step rules out.

use super::geometry::{Frame, Geometry, Point};
use crate::board::Board;
use crate::grid::Arithmetic;
use crate::model::compile::Model;
use crate::model::features::Features;
use crate::types::{Corners, Moves};

/// Some of east, south, west and north, a bit for each.
pub(crate) type Ways = u8;
pub(crate) const EAST: Ways = 1;
pub(crate) const WEST: Ways = 4;

/// How a map whose steps depend on nothing but walls is laid out.
#[derive(Clone, Copy)]
pub(crate) struct EqualSteps {
    pub geometry: Geometry,
    pub frame: Frame,
    /// The length of a diagonal step, in straight ones.
    pub diagonal: f64,
}

impl EqualSteps {
    /// The rules under which subgoals keep every distance.
    pub const SUPPORTS: Features =
        Features::of(&[Features::DIAGONALS, Features::HEXES, Features::LENGTHS]);

    /// `None` where they do not.
    #[inline]
    pub fn of<A: Arithmetic>(model: &Model<A>) -> Option<Self> {
        let Board { rules, grid, .. } = model.board;
        let geometry = match rules.moves {
            _ if !model.features.is_within(Self::SUPPORTS) => return None,
            Moves::Four => Geometry::Four,
            Moves::Eight => Geometry::Eight(rules.corners),
            Moves::Hex(hex) => Geometry::Hex(hex),
            Moves::List(_) => return None,
        };
        let [straight, _, slanted] = model.lengths.map(A::to_f64);
        let diagonal = if model.has(Features::DIAGONALS) { slanted / straight } else { 1.0 };
        let frame = Frame::new(geometry, [grid.width, grid.height])?;
        (1.0..=2.0).contains(&diagonal).then_some(Self { geometry, frame, diagonal })
    }

    /// The ways that lead from one point to another in sight, and the ways in which an edge that
    /// comes next would always make a route longer than it need be.
    #[inline(always)]
    pub fn ways(&self, from: Point, to: Point) -> (Ways, Ways) {
        let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
        let along = |delta: i32| EAST * Ways::from(delta > 0) + WEST * Ways::from(delta < 0);
        // Two diagonal steps at a right angle can round a cut corner, or tie with two straight ones.
        let may_zigzag = matches!(self.geometry, Geometry::Eight(corners) if corners != Corners::Never || self.diagonal == 1.0);
        let back = |delta: i32, other: i32| {
            along(-delta) * Ways::from(!may_zigzag | (delta.abs() > other.abs()))
        };
        (along(dx) | along(dy) << 1, back(dx, dy) | back(dy, dx) << 1)
    }
}
