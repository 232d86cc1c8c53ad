//! Inputs of named shapes, alone or as a balanced set.

use crate::error::{Error, Result};
use crate::input::board::Spot;
use crate::input::rng::Rng;
use crate::input::shape::Shape;
use crate::input::sketch::Sketch;
use crate::run::Helper;
use crate::statement::Statement;

/// Makes inputs that pass [`Statement::validate`]. The same settings give the same bytes on
/// every platform.
#[derive(Clone)]
pub struct Generator {
    pub(crate) statement: Statement,
    seed: u64,
    shapes: Vec<Shape>,
    size: Option<usize>,
    reference: Option<Helper>,
}

/// An input and its right answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// The input, as lines that end in LF.
    pub input: Vec<u8>,
    /// The text of the answer file.
    pub output: String,
    /// Whether the input has a route. `None` where a route is not what is asked for.
    pub has_route: Option<bool>,
}

/// A case that is chosen but not yet drawn, since a set at full size is too large to hold.
#[derive(Clone, Copy)]
pub struct Planned<'a> {
    /// The shape that it has.
    pub shape: &'a Shape,
    generator: &'a Generator,
    size: Spot,
    seed: u64,
}

impl Generator {
    /// A generator of every shape that `statement` allows.
    pub fn new(statement: Statement, seed: u64) -> Self {
        let allowed = |shape: &&Shape| !(shape.beyond_statement && statement.guarantees);
        let shapes = statement.shapes().iter().filter(allowed).cloned().collect();
        Self { statement, seed, shapes, size: None, reference: None }
    }

    /// Takes the right answers from a program, in place of the engine.
    #[must_use]
    pub fn reference(self, reference: Helper) -> Self {
        Self { reference: Some(reference), ..self }
    }

    /// Keeps to the shape of this name. Letter case matters only where it tells two apart.
    pub fn shape(self, name: &str) -> Result<Self> {
        let all = self.statement.shapes();
        let alike = all.iter().filter(|shape| shape.name.eq_ignore_ascii_case(name));
        match alike.min_by_key(|shape| shape.name != name) {
            Some(shape) if shape.beyond_statement && self.statement.guarantees => {
                Err(Error::Request(format!(
                    "the shape `{name}` breaks a guarantee of the statement; \
                     --beyond-statement allows that"
                )))
            }
            Some(shape) => Ok(Self { shapes: vec![shape.clone()], ..self }),
            None => {
                let names: Vec<_> = all.iter().map(|shape| shape.name.as_str()).collect();
                let (problem, names) = (self.statement.name(), names.join(", "));
                Err(Error::Request(format!("{problem} has no shape `{name}`; it has {names}")))
            }
        }
    }

    /// Sets the longer side of a single case or shape, and the longest side in a mixed set.
    /// A shape that cannot be drawn at this size comes as near as it can.
    pub fn size(self, side: usize) -> Result<Self> {
        let sides = self.statement.sides();
        if !sides.contains(&side) {
            let (problem, (least, most)) = (self.statement.name(), sides.into_inner());
            return Err(Error::Request(format!(
                "a board of {problem} has {least} to {most} cells a side, not {side}"
            )));
        }
        Ok(Self { size: Some(side), ..self })
    }

    /// Fails if nothing can give the right answers.
    pub fn check_answers(&self) -> Result<()> {
        Ok(self
            .reference
            .as_ref()
            .map_or_else(|| self.statement.problem.check_ends(), |_| Ok(()))?)
    }

    /// One case, of the chosen shape or else the default one.
    pub fn one(&self) -> Planned<'_> {
        let shape = &self.shapes[0];
        let side = self.size.unwrap_or(shape.sizes[0]);
        self.plan(shape, (side, side), &mut Rng::new(self.seed, 0))
    }

    /// How many cases a set has unless the user says: enough to hold every shape.
    pub fn full_set(&self) -> usize {
        self.shapes.len().max(20)
    }

    /// A set of `count` cases, smallest first, that takes the shapes in turn.
    pub fn set(&self, count: usize) -> Vec<Planned<'_>> {
        self.numbered_set(0, count)
    }

    /// One of the many different sets that the seed gives.
    pub(crate) fn numbered_set(&self, number: usize, count: usize) -> Vec<Planned<'_>> {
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
    pub(crate) fn sample(&self, number: usize, side: usize) -> Planned<'_> {
        let side = side.min(self.longest_side());
        let mut rng = Rng::new(!self.seed, number);
        let mut shapes = self.shapes_within(side);
        if shapes.len() > 1 && side > self.statement.definition.smallest_side {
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
    fn shapes_within(&self, side: usize) -> Vec<&Shape> {
        let fitting: Vec<_> = self.shapes.iter().filter(|shape| shape.fits(side)).collect();
        if fitting.is_empty() { self.shapes.iter().collect() } else { fitting }
    }

    fn plan<'a>(&'a self, shape: &'a Shape, size: Spot, rng: &mut Rng) -> Planned<'a> {
        Planned { shape, generator: self, size, seed: rng.bits() }
    }

    pub(crate) fn write(&self, sketches: &[Sketch]) -> Vec<u8> {
        (self.statement.definition.write)(sketches)
    }

    /// The case of an input, with the engine's answer if it has one, unless it is no fair input.
    /// Every generated or shrunk input passes through here before a solution sees it.
    pub(crate) fn admit(&self, input: Vec<u8>) -> Result<Case, runepath_formats::Error> {
        let problem = &self.statement.problem;
        self.statement.validate(&input)?;
        // One thread, since the callers already keep every core busy with a board of its own.
        let answer =
            problem.check_ends().is_ok().then(|| problem.solve(&input[..], 1)).transpose()?;
        let (output, has_route) = answer.map(|answer| (answer.output, answer.has_route)).unzip();
        Ok(Case { input, output: output.unwrap_or_default(), has_route })
    }

    /// An admitted case with the answer that a solution is held to.
    pub(crate) fn answered(&self, case: Case) -> Result<Case> {
        match &self.reference {
            Some(reference) => {
                Ok(Case { output: reference.answer(&case.input)?, has_route: None, ..case })
            }
            None => self.check_answers().map(|()| case),
        }
    }
}

impl Planned<'_> {
    /// Draws and solves it.
    pub fn case(&self) -> Result<Case> {
        self.generator.answered(self.draw()?.1)
    }

    /// Draws it, without asking a reference for its answer.
    pub fn input(&self) -> Result<Vec<u8>> {
        Ok(self.draw()?.1.input)
    }

    /// Its boards, and the case that they are admitted as.
    pub(crate) fn draw(&self) -> Result<(Vec<Sketch>, Case)> {
        /// Beside the board that was planned, others need not be large to show a stale array.
        const COMPANION_SIDE: usize = 12;
        let (generator, rng) = (self.generator, &mut Rng::new(self.seed, 0));
        let (sketch, case) = self.draw_board(rng)?;
        let mut sketches = vec![sketch];
        if !generator.statement.definition.has_many_cases {
            return Ok((sketches, case));
        }
        for _ in 0..rng.below(4) {
            let side = rng.within(1..=self.size.0.max(self.size.1).min(COMPANION_SIDE));
            sketches.push(generator.sample(rng.below(1 << 30), side).draw_board(rng)?.0);
        }
        rng.shuffle(&mut sketches);
        let case = generator.admit(generator.write(&sketches))?;
        Ok((sketches, case))
    }

    /// Draws boards until one is a fair input with the kind of answer that the shape is for. The
    /// rules of a problem file may rule that answer out, or the shape itself: then the nearest
    /// fair board will do.
    fn draw_board(&self, rng: &mut Rng) -> Result<(Sketch, Case)> {
        // A sure shape hits its aim at least one time in ten, so this is never used up by chance.
        const TRIES: usize = 1000;
        const MOST_CELLS_DRAWN: usize = 1 << 27;
        let (generator, (rows, cols)) = (self.generator, self.size);
        let definition = &generator.statement.definition;
        let patience =
            if definition.are_shapes_sure { TRIES } else { (200_000 / (rows * cols)).clamp(2, 12) };
        let (mut off_aim, mut fault) = (None, String::new());
        let mut cells_drawn = 0;
        for tried in 0..TRIES {
            if tried >= patience
                && let Some(fair) = off_aim
            {
                return Ok(fair);
            }
            let (shape, growth) = match tried / patience {
                0..3 => (self.shape, 0),
                lap => (&definition.shapes[0], lap - 3),
            };
            let sketch = shape.draw(rng, (rows + growth, cols + growth), definition.smallest_side);
            cells_drawn += sketch.size().0 * sketch.size().1;
            match generator.admit(generator.write(std::slice::from_ref(&sketch))) {
                Ok(case) if case.has_route.is_none_or(|has| has == shape.has_route) => {
                    return Ok((sketch, case));
                }
                Ok(case) => off_aim = Some((sketch, case)),
                Err(error) => fault = format!("; in the last one tried, {}", error.message),
            }
            if cells_drawn > MOST_CELLS_DRAWN && off_aim.is_none() && !definition.are_shapes_sure {
                break;
            }
        }
        Err(Error::Request(format!(
            "found no valid `{}` board of {rows} by {cols}{fault}",
            self.shape.name
        )))
    }
}
