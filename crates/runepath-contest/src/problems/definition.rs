//! All that the tools need to know of a problem, beside its answers.

use std::ops::RangeInclusive;
use std::time::Duration;

use runepath_formats::Error;
use runepath_formats::contest::Problem;

use crate::input::scanner::Scanner;
use crate::input::shape::Shape;
use crate::input::sketch::Sketch;
use crate::run::{Comparison, Limits, MIB};

type Validate = dyn Fn(&mut Scanner) -> Result<(), Error> + Send + Sync;
type Write = dyn Fn(&[Sketch]) -> Vec<u8> + Send + Sync;

pub(crate) struct Definition {
    /// What the files of its cases are called.
    pub name: String,
    pub limits: Limits,
    pub comparison: Comparison,
    /// How many rows, or columns, a board may have.
    pub sides: RangeInclusive<usize>,
    /// The side of the smallest fair board.
    pub smallest_side: usize,
    /// The default one first.
    pub shapes: Vec<Shape>,
    /// Whether every shape is known to give the kind of answer that it is drawn for.
    pub are_shapes_sure: bool,
    pub has_many_cases: bool,
    /// The statement's input section, as code.
    pub validate: Box<Validate>,
    /// Makes an input of some cases.
    pub write: Box<Write>,
}

impl Definition {
    pub fn preset(
        problem: Problem,
        (seconds, mebibytes): (u64, u64),
        sides: RangeInclusive<usize>,
        shapes: Vec<Shape>,
        validate: fn(&mut Scanner) -> Result<(), Error>,
    ) -> Self {
        Self {
            name: problem.name().into(),
            limits: Limits { time: Duration::from_secs(seconds), memory: mebibytes * MIB },
            comparison: Comparison::Exact,
            smallest_side: *sides.start(),
            sides,
            shapes,
            are_shapes_sure: true,
            has_many_cases: false,
            validate: Box::new(validate),
            write: Box::new(|cases| {
                let mut text = Vec::new();
                cases[0].write(&mut text);
                text
            }),
        }
    }
}
