//! From the cases of an input to maps and answers.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use runepath::{Cell, Cost};

use super::model::{ProblemFile, Tile};
use super::read::{Case, each_case};
use super::vars::Term;
use crate::contest::Source;
use crate::contest::size::Size;
use crate::map_file::MapFile;
use crate::{Error, Level, Options, Result, file};

impl ProblemFile {
    /// The least cost of each case of an input, or `None` where it has no route. Large inputs are
    /// shared among up to `threads` threads.
    ///
    /// # Errors
    /// The first fault in the input, with its place; or as [`check_ends`](Self::check_ends).
    pub fn solve<'a>(
        &self,
        input: impl Into<Source<'a>>,
        threads: usize,
    ) -> Result<Vec<Option<Cost>>> {
        self.check_ends()?;
        let mut costs = Vec::new();
        each_case(self, input.into(), threads, |case| {
            let level = self.build(case, &MapFile::default())?;
            costs.push(self.cheapest(&level, threads)?.map(|(cost, _)| cost));
            Ok(())
        })?;
        Ok(costs)
    }

    /// The output that the problem asks for, given the cost of each case.
    pub fn output(&self, costs: &[Option<Cost>]) -> String {
        let mut output = String::new();
        for (cost, case) in costs.iter().zip(1..) {
            let line = match *cost {
                Some(Cost::Int(cost)) if !self.is_fractional => {
                    self.answer.replace("{cost}", &cost.to_string())
                }
                Some(cost) => self.answer.replace("{cost}", &format!("{:.6}", cost.as_f64())),
                None => self.no_route.clone(),
            };
            _ = writeln!(output, "{}", line.replace("{case}", &case.to_string()));
        }
        output
    }

    /// Checks that each case of an input makes a map, with a start that can be stood on.
    ///
    /// # Errors
    /// The first fault in the input, with its place.
    pub fn check_maps(&self, input: &[u8]) -> Result<()> {
        each_case(self, input.into(), 1, |case| self.build(case, &MapFile::default()).map(drop))
    }

    /// Checks that the problem asks for a route. One that does not can still describe inputs.
    ///
    /// # Errors
    /// If it has no way to give a start or a goal.
    pub fn check_ends(&self) -> Result<()> {
        let Some((end, _)) = ["start", "goal"].into_iter().zip(self.has_ends).find(|(_, has)| !has)
        else {
            return Ok(());
        };
        let message = format!(
            "this problem has no {end}: give a tile `{end} = true`, or write `{end} = {{ row = 1, \
             col = 1 }}` above the first [table]. If it asks for no route, `--reference` can \
             supply its answers"
        );
        Err(Error { file: self.file.clone(), ..Error::new(message) })
    }

    /// The first case of the input at `path`, with the rules of `options` laid over it.
    ///
    /// # Errors
    /// As [`check_maps`](Self::check_maps).
    pub fn load_level(&self, path: &Path, options: &Options) -> Result<Level> {
        let level =
            file::open(path).map_err(Error::from).and_then(|file| self.level(&file, options));
        level.map_err(|error| error.in_file(file::name(path)))
    }

    /// As [`load_level`](Self::load_level), from any source.
    ///
    /// # Errors
    /// As [`check_maps`](Self::check_maps).
    pub fn level<'a>(&self, input: impl Into<Source<'a>>, options: &Options) -> Result<Level> {
        let mut rules =
            options.rules.as_deref().map(MapFile::load_rules).transpose()?.unwrap_or_default();
        rules.keys.extend(&options.keys);
        let (mut first, mut count) = (None, 0);
        each_case(self, input.into(), options.threads.max(1), |case| {
            count += 1;
            if first.is_none() {
                first = Some(self.build(case, &rules)?);
            }
            Ok(())
        })?;
        let mut level = first.ok_or_else(|| Error::new("this input holds no case"))?;
        if count > 1 {
            level.notes.push(format!("note: this is the first of {count} cases"));
        }
        if self.counts_start && !level.starts.is_empty() {
            if let Some((_, starts)) = self.cheapest(&level, 1)? {
                level.starts = starts;
            }
            let paid = self.start_cost(&level, level.starts[0]);
            level.budget = level.budget.map(|budget| less(budget, paid).unwrap_or(Cost::ZERO));
            level.notes.push(format!("note: the answer also counts the start's cost, {paid}"));
        }
        Ok(level)
    }

    fn build(&self, Case { values, planes }: Case, rules: &MapFile) -> Result<Level> {
        let size = planes.size;
        let draft = planes.paint(self, |tile, number| {
            let given =
                self.tiles[tile].character().and_then(|character| rules.tiles.get(&character));
            given.map_or_else(|| self.definition(tile, &values, number), |given| Ok(given.clone()))
        })?;
        let mut level =
            MapFile::build(draft, &[&MapFile::read(&self.rules.fill(&values))?, rules])?;
        level.is_contest = true;
        level.budget =
            self.budget.as_ref().map(|budget| budget.fill(&values).number()).transpose()?;

        if let Some(start) = self.start {
            level.starts = vec![level.check_start(self.cell("start", start, &values, size)?)?];
        }
        if let Some(goal) = self.goal {
            level.goals = vec![self.cell("goal", goal, &values, size)?];
        } else if self.ends_on_border {
            let Size { width, height } = size;
            let rows = (0..width).flat_map(|x| [(x, 0), (x, height - 1)]);
            let columns = (0..height).flat_map(|y| [(0, y), (width - 1, y)]);
            level.goals = rows.chain(columns).map(|(x, y)| Cell::new(x, y)).collect();
        }
        // Only a count can say that a case may lack its start.
        let is_needed = |tile: &&Tile| {
            tile.is_start && tile.count.is_none_or(|count| count.least.value(&values) > 0)
        };
        match self.tiles.iter().find(is_needed).filter(|_| level.starts.is_empty()) {
            Some(tile) => {
                Err(Error::new(format!("found no start in this case, expected a `{}`", tile.name)))
            }
            None => Ok(level),
        }
    }

    fn cell(&self, role: &str, place: [Term; 2], values: &[i64], size: Size) -> Result<Cell> {
        let [row, column] = place.map(|term| term.value(values));
        let index = |at: i64, side| {
            u32::try_from(at.checked_sub(self.origin)?).ok().filter(|&at| at < side)
        };
        let cell = index(column, size.width).zip(index(row, size.height));
        cell.map(|(x, y)| Cell::new(x, y)).ok_or_else(|| {
            let Size { width, height } = size;
            Error::new(format!(
                "the {role}, at row {row} and column {column}, is outside the board of {height} by {width}"
            ))
        })
    }

    fn start_cost(&self, level: &Level, start: Cell) -> Cost {
        let own = || level.map.tile(start).and_then(|tile| tile.cost);
        if self.counts_start { own().unwrap_or(level.map.rules().step) } else { Cost::ZERO }
    }

    /// The answer, and the starts of one cost among which its route begins.
    fn cheapest(&self, level: &Level, threads: usize) -> Result<Option<(Cost, Vec<Cell>)>> {
        let mut by_cost = BTreeMap::<_, Vec<_>>::new();
        for &start in level.starts.iter().filter(|_| !level.goals.is_empty()) {
            by_cost
                .entry(self.start_cost(level, start).as_f64().to_bits())
                .or_default()
                .push(start);
        }
        let mut best: Option<(Cost, _)> = None;
        for starts in by_cost.into_values() {
            let paid = self.start_cost(level, starts[0]);
            let mut query =
                level.map.query().from_any(&starts).to_any(&level.goals).threads(threads);
            match level.budget.map(|budget| less(budget, paid)) {
                Some(Some(left)) => query = query.budget(left),
                Some(None) => continue,
                None => {}
            }
            let Some(cost) = query.cost()? else { continue };
            let total = match (paid.as_i64(), cost) {
                (Some(paid), Cost::Int(cost)) => {
                    paid.checked_add(cost).ok_or(runepath::Error::Overflow)?.into()
                }
                _ => Cost::Float(paid.as_f64() + cost.as_f64()),
            };
            if best.as_ref().is_none_or(|(least, _)| total < *least) {
                best = Some((total, starts));
            }
        }
        Ok(best)
    }
}

/// What is left of a budget, unless it is overspent.
fn less(budget: Cost, paid: Cost) -> Option<Cost> {
    (paid <= budget).then(|| match budget.as_i64().zip(paid.as_i64()) {
        Some((budget, paid)) => Cost::Int(budget - paid),
        None => Cost::Float(budget.as_f64() - paid.as_f64()),
    })
}
