//! A named kind of input.

use std::sync::Arc;

use super::board::Spot;
use super::rng::Rng;
use super::sketch::{Drawing, Sketch};

type Draw = dyn Fn(&mut Rng, Spot) -> Sketch + Send + Sync;

/// A kind of input that is aimed at one kind of mistake.
#[derive(Clone)]
pub struct Shape {
    /// What `--shape` calls it.
    pub name: String,
    /// What it is, in a few words.
    pub about: String,
    /// Whether it breaks a guarantee of the statement.
    pub beyond_statement: bool,
    /// The sides that it takes in a set, in turn. The first is its default.
    pub(crate) sizes: Vec<usize>,
    /// Whether it is drawn to have a route. It may miss now and then.
    pub(crate) has_route: bool,
    least_side: usize,
    most_side: usize,
    draw: Arc<Draw>,
}

impl Shape {
    pub(crate) fn new<D: Drawing + 'static>(
        name: &str,
        about: &str,
        sizes: &[usize],
        draw: impl Fn(&mut Rng, Spot) -> D + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            about: about.into(),
            beyond_statement: false,
            sizes: sizes.into(),
            has_route: true,
            least_side: 1,
            most_side: usize::MAX,
            draw: Arc::new(move |rng, size| Arc::new(draw(rng, size))),
        }
    }

    pub(crate) fn at_least(self, least_side: usize) -> Self {
        Self { least_side, ..self }
    }

    pub(crate) fn at_most(self, most_side: usize) -> Self {
        Self { most_side, ..self }
    }

    pub(crate) fn without_route(self) -> Self {
        Self { has_route: false, ..self }
    }

    pub(crate) fn beyond(self) -> Self {
        Self { beyond_statement: true, ..self }
    }

    /// Whether it can be drawn with no side longer than `side`.
    pub(crate) fn fits(&self, side: usize) -> bool {
        self.least_side <= side
    }

    /// Whether it has more than a handful of boards to offer.
    pub(crate) fn can_grow(&self) -> bool {
        self.most_side == usize::MAX
    }

    /// Draws a case as near to `size` as the shape allows, with no side under `smallest_side`.
    pub(crate) fn draw(&self, rng: &mut Rng, size: Spot, smallest_side: usize) -> Sketch {
        let side = |side: usize| side.min(self.most_side).max(self.least_side).max(smallest_side);
        (self.draw)(rng, (side(size.0), side(size.1)))
    }
}
