//! The input of a described problem, read to the byte.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use runepath_formats::problem_file::{Block, Cases, List, ProblemFile, Spelling};
use runepath_formats::{Error, Result};

use crate::input::scanner::{Place, Scanner};

pub(super) fn input(problem: &ProblemFile, text: &mut Scanner) -> Result<()> {
    let (input, spelling) = (text.rest(), problem.spelling());
    let zeros = match (problem.cases, &problem.blocks[..]) {
        (Cases::Zeros, [Block::Line(vars), ..]) => Some(vec!["0"; vars.len()].join(" ") + "\n"),
        _ => None,
    };
    let mut left = None;
    if problem.cases == Cases::Count {
        left = Some(text.number("the number of cases", 1..=i32::MAX.into())?);
        text.end_of_line()?;
    }
    if let Some(zeros) = zeros.as_ref().filter(|zeros| input.starts_with(zeros.as_bytes())) {
        return Err(text.place().error(format!("expected a case before `{}`", zeros.trim_end())));
    }
    loop {
        let values = vec![0; problem.vars.len()];
        Case { problem, spelling: &spelling, text, values, places: Vec::new(), tiles: Vec::new() }
            .check()?;
        left = left.map(|left| left - 1);
        match &zeros {
            Some(zeros) if text.rest().is_empty() => {
                return Err(text
                    .place()
                    .error(format!("expected `{}`, which ends the cases", zeros.trim_end())));
            }
            Some(zeros) if text.rest().starts_with(zeros.as_bytes()) => {
                zeros.trim_end().chars().try_for_each(|_| text.character("", Some).map(drop))?;
                text.end_of_line()?;
                break;
            }
            None if problem.cases == Cases::One
                || left.map_or(text.rest().is_empty(), |left| left == 0) =>
            {
                break;
            }
            _ => {}
        }
    }
    text.end_of_file()?;
    problem.check_maps(input)
}

struct Case<'a, 't> {
    problem: &'a ProblemFile,
    spelling: &'a Spelling,
    text: &'a mut Scanner<'t>,
    values: Vec<i64>,
    /// The vars that have been read, and where.
    places: Vec<(usize, Place)>,
    /// The tile of each cell, if a block gives them all.
    tiles: Vec<u16>,
}

impl Case<'_, '_> {
    fn check(mut self) -> Result<()> {
        let (problem, start) = (self.problem, self.text.place());
        let mut listed = HashMap::new();
        for block in &problem.blocks {
            match block {
                Block::Line(vars) => self.line(vars)?,
                Block::Grid => self.grid()?,
                Block::Numbers(var) => self.numbers(*var)?,
                Block::Cells(list) => self.list(list, &mut listed)?,
            }
        }

        let [rows, cols] = self.size();
        let mut counts = vec![0; problem.tiles.len()];
        self.tiles.iter().for_each(|&tile| counts[usize::from(tile)] += 1);
        problem.fill.iter().for_each(|&fill| counts[fill] = rows.saturating_mul(cols));
        for ((row, col), (tile, _)) in listed {
            let beneath =
                problem.fill.unwrap_or_else(|| self.tiles[(row * cols + col) as usize].into());
            counts[beneath] -= 1;
            counts[tile] += 1;
        }
        for (tile, found) in problem.tiles.iter().zip(counts) {
            if let Some(range) = tile
                .count
                .map(|count| count.range(&self.values))
                .filter(|range| !range.contains(&found))
            {
                let fault = format!(
                    "this case has {found} of the tile `{}`, not {}",
                    tile.name,
                    in_words(&range)
                );
                self.text.broken(start, &fault)?;
            }
        }
        Ok(())
    }

    fn size(&self) -> [i64; 2] {
        self.problem.size.map(|side| side.value(&self.values).max(0))
    }

    fn range(&self, var: usize) -> RangeInclusive<i64> {
        self.problem.vars[var].bounds.range(&self.values)
    }

    fn line(&mut self, vars: &[usize]) -> Result<()> {
        for (at, &var) in vars.iter().enumerate() {
            let declared = &self.problem.vars[var];
            self.places.push((var, self.text.place()));
            self.values[var] = self.text.number(&declared.name, declared.extent.clone())?;
            if at + 1 < vars.len() { self.text.space()? } else { self.text.end_of_line()? }
        }
        // A bound may name a var that the input gives later.
        let is_known = |var: Option<usize>| {
            var.is_none_or(|var| self.places.iter().any(|(read, _)| *read == var))
        };
        let fault = |&(var, place): &(usize, Place)| -> Option<Error> {
            let (declared, found, range) =
                (&self.problem.vars[var], self.values[var], self.range(var));
            let is_due = is_known(declared.bounds.least.var) && is_known(declared.bounds.most.var);
            (is_due && !range.contains(&found)).then(|| {
                place.error(format!(
                    "expected {}, {}; found `{found}`",
                    declared.name,
                    in_words(&range)
                ))
            })
        };
        self.places.iter().find_map(fault).map_or(Ok(()), Err)
    }

    fn grid(&mut self) -> Result<()> {
        let ([rows, cols], what) = (self.size(), self.spelling.characters());
        for _ in 0..rows {
            for _ in 0..cols {
                let tile =
                    self.text.character(&what, |character| self.spelling.character(character))?;
                self.tiles.push(tile as u16);
            }
            self.text.end_of_line()?;
        }
        Ok(())
    }

    fn numbers(&mut self, var: usize) -> Result<()> {
        let [rows, cols] = self.size();
        for _ in 0..if cols > 0 { rows } else { 0 } {
            for col in 1..=cols {
                let tile = self.value(var)?;
                self.tiles.push(tile as u16);
                if col < cols { self.text.space()? } else { self.text.end_of_line()? }
            }
        }
        Ok(())
    }

    fn value(&mut self, var: usize) -> Result<usize> {
        let range = self.range(var);
        Ok(self.spelling.number(self.text.number(&self.problem.vars[var].name, range)?))
    }

    /// `listed` holds the tile and the line of each cell that is on any list.
    fn list(
        &mut self,
        list: &List,
        listed: &mut HashMap<(i64, i64), (usize, usize)>,
    ) -> Result<()> {
        let origin = self.problem.origin;
        let [rows, cols] = [0, 1].map(|axis| {
            let (least, most) =
                list.position[axis].map_or(i64::MIN..=i64::MAX, |var| self.range(var)).into_inner();
            least.max(origin)..=most.min(origin.saturating_add(self.size()[axis] - 1))
        });
        for _ in 0..list.count.value(&self.values) {
            let place = self.text.place();
            let row = self.text.number("a row", rows.clone())?;
            self.text.space()?;
            let col = self.text.number("a column", cols.clone())?;
            let tile = match list.value {
                Some(var) => self.text.space().and_then(|()| self.value(var))?,
                None => self.problem.listed.expect("a list without values has this tile"),
            };
            self.text.end_of_line()?;
            if let Some((_, line)) = listed.insert((row - origin, col - origin), (tile, place.line))
            {
                self.text.broken(place, &format!("this cell was already listed on line {line}"))?;
            }
        }
        Ok(())
    }
}

fn in_words(range: &RangeInclusive<i64>) -> String {
    match (range.start(), range.end()) {
        (least, most) if least == most => least.to_string(),
        (least, most) => format!("{least} to {most}"),
    }
}
