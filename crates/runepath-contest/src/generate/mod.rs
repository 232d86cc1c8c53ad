//! Inputs of named shapes, alone or as a balanced set.

mod corridors;
mod portals;
mod rng;
mod runes;
mod shape;
mod slides;

use crate::board::{Board, Spot};
use crate::{Case, Error, Result, Statement};
pub(crate) use rng::Rng;
pub use shape::Shape;
pub(crate) use shape::smallest_side;

/// Makes inputs that pass [`Statement::validate`]. The same settings give the same bytes on
/// every platform.
#[derive(Clone, Debug)]
pub struct Generator {
    pub(crate) statement: Statement,
    seed: u64,
    shapes: Vec<&'static Shape>,
    size: Option<usize>,
}

/// A case that is chosen but not yet drawn, since a set at full size is too large to hold.
#[derive(Clone, Copy, Debug)]
pub struct Planned {
    /// The shape that it has.
    pub shape: &'static Shape,
    statement: Statement,
    size: Spot,
    seed: u64,
}

impl Generator {
    /// How many cases a set needs to hold every shape of any problem.
    pub const FULL_SET: usize = 20;

    /// A generator of every shape that `statement` allows.
    pub fn new(statement: Statement, seed: u64) -> Self {
        let allowed = |shape: &&Shape| !(shape.beyond_statement && statement.guarantees);
        let shapes = Shape::all(statement.problem).iter().filter(allowed).collect();
        Self { statement, seed, shapes, size: None }
    }

    /// Keeps to the shape of this name, in any letter case.
    pub fn shape(self, name: &str) -> Result<Self> {
        let all = Shape::all(self.statement.problem);
        match all.iter().find(|shape| shape.name.eq_ignore_ascii_case(name)) {
            Some(shape) if shape.beyond_statement && self.statement.guarantees => {
                Err(Error::Request(format!(
                    "the shape `{name}` breaks a guarantee of the statement; \
                     --beyond-statement allows that"
                )))
            }
            Some(shape) => Ok(Self { shapes: vec![shape], ..self }),
            None => {
                let names: Vec<_> = all.iter().map(|shape| shape.name).collect();
                let (problem, names) = (self.statement.problem.name(), names.join(", "));
                Err(Error::Request(format!("{problem} has no shape `{name}`; it has {names}")))
            }
        }
    }

    /// Sets the longer side of a single case or shape, and the longest side in a mixed set.
    /// A shape that cannot be drawn at this size comes as near as it can.
    pub fn size(self, side: usize) -> Result<Self> {
        let sides = self.statement.sides();
        if !sides.contains(&side) {
            let (problem, (least, most)) = (self.statement.problem.name(), sides.into_inner());
            return Err(Error::Request(format!(
                "a board of {problem} has {least} to {most} cells a side, not {side}"
            )));
        }
        Ok(Self { size: Some(side), ..self })
    }

    /// One case, of the chosen shape or else the default one.
    pub fn case(&self) -> Result<Case> {
        let shape = self.shapes[0];
        let side = self.size.unwrap_or(shape.sizes[0]);
        self.plan(shape, (side, side), &mut Rng::new(self.seed, 0)).case()
    }

    /// A set of `count` cases, smallest first, that takes the shapes in turn.
    pub fn set(&self, count: usize) -> Vec<Planned> {
        self.numbered_set(0, count)
    }

    /// One of the many different sets that the seed gives.
    pub(crate) fn numbered_set(&self, number: usize, count: usize) -> Vec<Planned> {
        let shapes = self.shapes_within(self.longest_side());
        let turns = (0..).flat_map(|turn| shapes.iter().map(move |&shape| (turn, shape)));
        let mut rng = Rng::new(self.seed, number);
        let mut set: Vec<_> = turns
            .filter(|(turn, shape)| *turn == 0 || shape.can_grow() || shapes.len() == 1)
            .take(count)
            .map(|(turn, shape)| {
                let side = match self.size {
                    Some(side) if self.shapes.len() == 1 => side,
                    _ => shape.sizes[turn % shape.sizes.len()].min(self.longest_side()),
                };
                self.plan(shape, (side, side), &mut rng)
            })
            .collect();
        set.sort_by_key(|planned| planned.size);
        set
    }

    /// The case of this number in an endless series of any shape and proportions, with no side
    /// longer than `side`.
    pub(crate) fn sample(&self, number: usize, side: usize) -> Planned {
        let side = side.min(self.longest_side());
        let mut rng = Rng::new(!self.seed, number);
        let mut shapes = self.shapes_within(side);
        if shapes.len() > 1 && side > smallest_side(self.statement.problem) {
            shapes.retain(|shape| shape.can_grow());
        }
        let shape = rng.pick(&shapes);
        let other = rng.within(side.div_ceil(2)..=side);
        let size = if rng.coin() { (side, other) } else { (other, side) };
        self.plan(shape, size, &mut rng)
    }

    fn longest_side(&self) -> usize {
        self.size.unwrap_or(*self.statement.sides().end())
    }

    /// The shapes that can be this small, or all of them if none can.
    fn shapes_within(&self, side: usize) -> Vec<&'static Shape> {
        let fitting: Vec<_> =
            self.shapes.iter().copied().filter(|shape| shape.fits(side)).collect();
        if fitting.is_empty() { self.shapes.clone() } else { fitting }
    }

    fn plan(&self, shape: &'static Shape, size: Spot, rng: &mut Rng) -> Planned {
        Planned { shape, statement: self.statement, size, seed: rng.bits() }
    }
}

impl Planned {
    /// Draws and solves it.
    pub fn case(&self) -> Result<Case> {
        Ok(self.make()?.1)
    }

    pub(crate) fn make(&self) -> Result<(Board, Case)> {
        self.shape.make(self.statement, self.size, &mut Rng::new(self.seed, 0))
    }
}
