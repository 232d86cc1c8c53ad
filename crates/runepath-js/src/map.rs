//! A map: reading one, editing it, and asking it for routes.

use runepath::{Cell, Link, Route};
use runepath_formats::{Format, Level, Options};
use wasm_bindgen::prelude::*;

use crate::convert::{self, Result};
use crate::question::Question;
use crate::record;

/// A map, with what its file said about it.
#[wasm_bindgen]
pub struct Map(pub(crate) Level);

impl From<runepath::Map> for Map {
    fn from(map: runepath::Map) -> Self {
        let (starts, goals, budget, is_contest, problem, georeference, notes) = Default::default();
        Self(Level { map, starts, goals, budget, is_contest, problem, georeference, notes })
    }
}

#[wasm_bindgen]
impl Map {
    /// Reads a file's bytes, with `rules` laid over it.
    pub fn parse(
        bytes: &[u8],
        format: Option<String>,
        problem: Option<String>,
        walls: Vec<String>,
        floor: Vec<String>,
        level: Option<String>,
        rules: JsValue,
    ) -> Result<Self> {
        let options = Options {
            format: format.map(|name| name.parse()).transpose()?.or_else(|| map_file(bytes)),
            problem: problem.map(|name| name.parse()).transpose()?,
            keys: convert::rule_keys(rules)?,
            walls,
            floor,
            level,
            ..Options::default()
        };
        Ok(Self(runepath_formats::parse_bytes(bytes, &options)?))
    }

    /// The width and the height.
    pub fn size(&self) -> Vec<u32> {
        vec![self.0.map.width(), self.0.map.height()]
    }

    /// The file's own starts.
    pub fn starts(&self) -> Vec<u32> {
        convert::pairs(self.0.starts.iter().copied())
    }

    /// The file's own goals.
    pub fn goals(&self) -> Vec<u32> {
        convert::pairs(self.0.goals.iter().copied())
    }

    /// How the file was read.
    pub fn notes(&self) -> Vec<String> {
        self.0.notes.clone()
    }

    /// The colours, in the order that routes number them.
    pub fn color_names(&self) -> Vec<String> {
        self.0.map.color_names().to_vec()
    }

    /// A byte for each cell.
    pub fn walls(&self) -> Vec<u8> {
        let walls = self.0.map.walls();
        (0..walls.len()).map(|index| walls.get(index).into()).collect()
    }

    /// Changes a cell's cost.
    pub fn set_cost(&mut self, x: u32, y: u32, cost: JsValue) -> Result<()> {
        Ok(self.0.map.set_cost((x, y), convert::cost(cost)?)?)
    }

    /// Puts a wall on a cell, or takes it away.
    pub fn set_wall(&mut self, x: u32, y: u32, wall: bool) -> Result<()> {
        Ok(self.0.map.set_wall((x, y), wall)?)
    }

    /// Adds a link between two cells.
    pub fn add_link(
        &mut self,
        ends: &[u32],
        cost: JsValue,
        two_way: bool,
        forced: bool,
    ) -> Result<()> {
        let (from, to) = pair(ends);
        Ok(self.0.map.add_link(Link { from, to, cost: convert::cost(cost)?, two_way, forced })?)
    }

    /// Removes the links between two cells, and counts them.
    pub fn remove_link(&mut self, ends: &[u32]) -> Result<usize> {
        let (from, to) = pair(ends);
        Ok(self.0.map.remove_link(from, to)?.len())
    }

    /// The address of the route between two cells: the commonest question, asked in one call.
    pub fn route_between(&self, x1: u32, y1: u32, x2: u32, y2: u32) -> Result<usize> {
        Ok(record::write(&[self.0.map.route((x1, y1), (x2, y2))?])?)
    }

    /// The address of a question's route.
    pub fn route(&self, question: Question) -> Result<usize> {
        Ok(record::write(&[question.route(&self.0.map).route()?])?)
    }

    /// That route's cost, or null.
    pub fn cost(&self, question: Question) -> Result<JsValue> {
        Ok(question.route(&self.0.map).cost()?.map_or(JsValue::NULL, convert::to_js))
    }

    /// The address of the route through these cells, if it is legal.
    pub fn replay_cells(&self, question: Question, cells: &[u32]) -> Result<usize> {
        let mut cells = convert::cells(cells);
        let start = cells.next().ok_or_else(|| JsError::new("a route has at least one cell"))?;
        let query = question.options(&self.0.map);
        Ok(record::write(&[Some(query.replay(start, cells)?.route())])?)
    }

    /// The address of a route with its costs worked out afresh, if it is legal.
    pub fn replay(&self, question: Question, route: &[u32]) -> Result<usize> {
        let Route { start, moves, .. } = record::read(route, &self.0.map);
        let query = question.options(&self.0.map);
        Ok(record::write(&[Some(query.replay(start, moves)?.route())])?)
    }

    /// For each move in turn: its seven charges, the key that it picks up, and whether it slid.
    pub fn bill(&self, question: Question, route: &[u32]) -> Result<Vec<JsValue>> {
        let map = &self.0.map;
        let Route { start, moves, .. } = record::read(route, map);
        let bill = question.options(map).unfinished(true).replay(start, moves)?;
        let mut values = Vec::new();
        for item in &bill.items {
            let (entry, change, turn) = (item.entry(), item.change(), item.turn());
            let charges =
                [entry, change, turn, item.slope(), item.extra(), item.bridge(), item.jump()];
            values.extend(charges.map(convert::to_js));
            values.extend([item.key.map(|key| map.key_name(key)).into(), item.slid.into()]);
        }
        Ok(values)
    }

    /// The address of the longest first part of a route that is within a budget.
    pub fn within(&self, route: &[u32], budget: JsValue) -> Result<usize> {
        let part = record::read(route, &self.0.map).within(convert::cost(budget)?)?;
        Ok(record::write(&[Some(part)])?)
    }

    /// The address of a route for each pair of cells.
    pub fn routes(&self, question: Question, pairs: &[u32]) -> Result<usize> {
        let pairs: Vec<_> = pairs.as_chunks::<4>().0.iter().map(|ends| pair(ends)).collect();
        let query = question.options(&self.0.map);
        Ok(record::write(&query.batch(&pairs).threads(1).routes()?)?)
    }

    /// A cost or null for each pair of cells.
    pub fn costs(&self, question: Question, pairs: &[u32]) -> Result<Vec<JsValue>> {
        let pairs: Vec<_> = pairs.as_chunks::<4>().0.iter().map(|ends| pair(ends)).collect();
        let query = question.options(&self.0.map);
        let costs = query.batch(&pairs).threads(1).run()?;
        Ok(costs.into_iter().map(|cost| cost.map_or(JsValue::NULL, convert::to_js)).collect())
    }

    /// The cells at most so many steps away on an empty map.
    pub fn around(&self, x: u32, y: u32, radius: u32) -> Result<Vec<u32>> {
        Ok(convert::pairs(self.0.map.around((x, y), radius)?))
    }

    /// The map for a walker of `size` by `size` cells.
    pub fn for_size(&self, size: u32) -> Result<Self> {
        Ok(self.0.map.for_size(size)?.into())
    }

    /// The map with its walls grown by `radius`.
    pub fn inflated(&self, radius: f64) -> Result<Self> {
        Ok(self.0.map.inflated(radius)?.into())
    }

    /// Builds the index.
    pub fn prepare(&mut self) -> Result<()> {
        self.0.map.prepare()?;
        Ok(())
    }

    /// Whether an index is in use.
    pub fn is_prepared(&self) -> bool {
        self.0.map.is_prepared()
    }
}

/// Text has no extension to go by. A map file has a `grid` key, which nothing else begins a line with.
fn map_file(bytes: &[u8]) -> Option<Format> {
    let is_key = |line: &str| {
        let key = line.split_once('=').map(|(key, _)| key.trim().trim_matches(['"', '\'']));
        key == Some("grid")
    };
    runepath_formats::text::decode(bytes).lines().any(is_key).then_some(Format::MapFile)
}

fn pair(ends: &[u32]) -> (Cell, Cell) {
    (Cell::new(ends[0], ends[1]), Cell::new(ends[2], ends[3]))
}
