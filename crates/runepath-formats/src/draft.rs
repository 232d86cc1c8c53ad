//! A level between reading and building.

use runepath::{Cell, Color, MapBuilder, Rules, Tile};

use crate::contest::Problem;
use crate::legend::{Definition, Legend};
use crate::level::Level;
use crate::{Georeference, Result, RuleKeys};

/// What every reader gives: a map whose rules can still change.
pub struct Draft {
    pub builder: MapBuilder,
    /// Rules that suit the format. They yield to any that are given, and the user is told of them.
    pub assumed: RuleKeys,
    /// Rules that the user wrote.
    pub given: RuleKeys,
    /// Why the format itself has given some, for a user whose own contradict them.
    pub why_given: Option<&'static str>,
    pub starts: Vec<Cell>,
    pub goals: Vec<Cell>,
    pub problem: Option<Problem>,
    pub georeference: Option<Georeference>,
    /// Phrases for the one note of what was assumed, such as `walls: 5 cells, from no data`.
    pub assumptions: Vec<String>,
    /// Other remarks, each a note of its own.
    pub notes: Vec<String>,
    /// Whether the format ignores the letter case of colours, and so has named them in lower case.
    pub lower_case_colors: bool,
}

impl Draft {
    pub fn new(builder: MapBuilder) -> Self {
        Self {
            builder,
            assumed: RuleKeys::default(),
            given: RuleKeys::default(),
            why_given: None,
            starts: Vec::new(),
            goals: Vec::new(),
            problem: None,
            georeference: None,
            assumptions: Vec::new(),
            notes: Vec::new(),
            lower_case_colors: false,
        }
    }

    /// Sets a cell to `tile`, which `definition` resolved to.
    pub fn put(&mut self, cell: Cell, tile: Tile, definition: &Definition) -> Result<()> {
        self.builder.set(cell, tile)?;
        if definition.start {
            self.starts.push(cell);
        }
        if definition.goal {
            self.goals.push(cell);
        }
        Ok(())
    }

    pub fn color(&mut self, name: &str) -> Result<Color> {
        Ok(match self.lower_case_colors {
            true => self.builder.color(&name.to_lowercase())?,
            false => self.builder.color(name)?,
        })
    }

    /// A bridge may take any colour that the legend names, whether or not a cell has it.
    pub fn name_colors(&mut self, legend: &Legend) -> Result<()> {
        for name in legend.values().filter_map(|tile| tile.color.as_deref()) {
            self.color(name)?;
        }
        Ok(())
    }

    /// Lays the given rules over the assumed ones, and says what is left of those.
    pub fn settle_rules(&mut self) -> Result<Rules> {
        let mut keys = std::mem::take(&mut self.assumed);
        keys.yield_to(&self.given);
        self.assumptions.extend((!keys.is_empty()).then(|| format!("assumed: {keys}")));
        keys.extend(&self.given);
        keys.apply(self.builder.rules_mut()).map_err(|mut error| {
            error.message.extend(self.why_given.map(|why| format!("\n{why}")));
            error
        })?;
        Ok(*self.builder.rules_mut())
    }

    pub fn build(mut self) -> Result<Level> {
        if !self.assumptions.is_empty() {
            self.notes.insert(0, self.assumptions.join("; "));
        }
        let Self { builder, given, starts, goals, problem, georeference, notes, .. } = self;
        let map = builder.build().map_err(|error| given.locate(error))?;
        let is_contest = problem.is_some();
        Ok(Level { map, starts, goals, budget: None, is_contest, problem, georeference, notes })
    }
}
