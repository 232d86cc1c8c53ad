//! What a statement allows and promises.

use std::ops::RangeInclusive;
use std::sync::Arc;

use runepath_formats::Error;

use crate::input::scanner::Scanner;
use crate::input::shape::Shape;
use crate::problems::{AnyProblem, Definition};
use crate::run::{Comparison, Limits};

/// A problem with its limits and, unless they are lifted, its guarantees.
#[derive(Clone)]
pub struct Statement {
    pub(crate) problem: AnyProblem,
    pub(crate) definition: Arc<Definition>,
    pub(crate) guarantees: bool,
}

impl Statement {
    /// The statement as the contest set it.
    pub fn of(problem: impl Into<AnyProblem>) -> Self {
        let problem = problem.into();
        Self { definition: Arc::new(problem.definition()), problem, guarantees: true }
    }

    /// Keeps or lifts the promises that a solution may rely on. The format and the limits stay.
    #[must_use]
    pub fn guarantees(self, guarantees: bool) -> Self {
        Self { guarantees, ..self }
    }

    /// Which problem it states.
    pub fn problem(&self) -> &AnyProblem {
        &self.problem
    }

    /// The problem's name, in a form that suits a file.
    pub fn name(&self) -> &str {
        &self.definition.name
    }

    /// How many rows, or columns, a board may have.
    pub fn sides(&self) -> RangeInclusive<usize> {
        self.definition.sides.clone()
    }

    /// The time and memory that the contest gave a solution.
    pub fn limits(&self) -> Limits {
        self.definition.limits
    }

    /// How exact an answer must be.
    pub fn comparison(&self) -> Comparison {
        self.definition.comparison.clone()
    }

    /// Every shape of the problem, starting with the default one.
    pub fn shapes(&self) -> &[Shape] {
        &self.definition.shapes
    }

    /// Checks that `input` keeps the format to the byte, the limits and the guarantees.
    /// The error is the first fault, with its line and column.
    pub fn validate(&self, input: &[u8]) -> Result<(), Error> {
        (self.definition.validate)(&mut Scanner::new(input, self.guarantees))
    }
}
