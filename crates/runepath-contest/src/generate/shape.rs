//! A named kind of input.

use super::rng::Rng;
use super::{portals, runes, slides};
use crate::board::{Board, Spot};
use crate::{Case, Error, Problem, Result, Statement};

/// Draws a board of the given rows and columns. It may miss its shape's [`Aim`] now and then.
type Draw = fn(&mut Rng, Spot) -> Board;

/// A kind of input that is aimed at one kind of mistake.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// What `--shape` calls it.
    pub name: &'static str,
    /// What it is, in a few words.
    pub about: &'static str,
    /// Whether it breaks a guarantee of the statement.
    pub beyond_statement: bool,
    /// The sides that it takes in a set, in turn. The first is its default.
    pub(super) sizes: &'static [usize],
    least_side: usize,
    most_side: usize,
    aim: Aim,
    draw: Draw,
}

/// The answer that a shape is drawn for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Aim {
    Route,
    NoRoute,
}

impl Shape {
    /// Every shape of a problem, starting with the default one.
    pub fn all(problem: Problem) -> &'static [Shape] {
        match problem {
            Problem::Runes => runes::SHAPES,
            Problem::Portals => portals::SHAPES,
            Problem::Slides => slides::SHAPES,
        }
    }

    pub(super) const fn new(
        name: &'static str,
        about: &'static str,
        sizes: &'static [usize],
        draw: Draw,
    ) -> Self {
        let (least_side, most_side, aim) = (1, usize::MAX, Aim::Route);
        Self { name, about, beyond_statement: false, sizes, least_side, most_side, aim, draw }
    }

    pub(super) const fn at_least(self, least_side: usize) -> Self {
        Self { least_side, ..self }
    }

    pub(super) const fn at_most(self, most_side: usize) -> Self {
        Self { most_side, ..self }
    }

    pub(super) const fn without_route(self) -> Self {
        Self { aim: Aim::NoRoute, ..self }
    }

    pub(super) const fn beyond(self) -> Self {
        Self { beyond_statement: true, ..self }
    }

    /// Whether it can be drawn with no side longer than `side`.
    pub(super) fn fits(&self, side: usize) -> bool {
        self.least_side <= side
    }

    /// Whether it has more than a handful of boards to offer.
    pub(super) fn can_grow(&self) -> bool {
        self.most_side == usize::MAX
    }

    /// Draws boards, as near to `size` as the shape allows, until one is a fair input with the
    /// kind of answer that the shape is for.
    pub(super) fn make(
        &self,
        statement: Statement,
        size: Spot,
        rng: &mut Rng,
    ) -> Result<(Board, Case)> {
        // Every shape hits its aim at least one time in ten, so this is never used up by chance.
        const TRIES: usize = 1000;
        let least = self.least_side.max(smallest_side(statement.problem));
        let side = |side: usize| side.clamp(least, self.most_side);
        for _ in 0..TRIES {
            let board = (self.draw)(rng, (side(size.0), side(size.1)));
            let on_aim = |case: &Case| (case.answer == -1) == (self.aim == Aim::NoRoute);
            if let Some(case) = statement.admit(&board).filter(on_aim) {
                return Ok((board, case));
            }
        }
        Err(Error::Request(format!("found no `{}` board of {} by {}", self.name, size.0, size.1)))
    }
}

/// The side of the smallest fair board. That of `slides` needs room for a start inside its border.
pub(crate) fn smallest_side(problem: Problem) -> usize {
    match problem {
        Problem::Runes => 1,
        Problem::Portals => 2,
        Problem::Slides => 3,
    }
}
