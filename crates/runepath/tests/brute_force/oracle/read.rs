//! Reading a route that someone else gives.

use runepath::{Cell, Claim};

use super::walk::{Choice, Leg, Rulebook, Walker};

/// One way to read the claims so far.
#[derive(Clone, Copy)]
pub struct Reading {
    pub walker: Walker,
    pub cost: f64,
    /// The forced link that the next claim has to be.
    pub owed: Option<Leg>,
}

fn fits(leg: &Leg, claim: &Claim) -> bool {
    leg.to == claim.to
        && claim.kind.is_none_or(|kind| kind == leg.kind)
        && claim.color.is_none_or(|color| Some(color.index()) == leg.color)
}

/// Keeps the cheapest of the readings that have the same future.
fn distinct(mut readings: Vec<Reading>) -> Vec<Reading> {
    readings.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    let future = |reading: &Reading| (reading.walker, reading.owed.is_some());
    let mut kept: Vec<Reading> = Vec::new();
    for reading in readings {
        if !kept.iter().any(|other| future(other) == future(&reading)) {
            kept.push(reading);
        }
    }
    kept
}

impl Rulebook<'_> {
    /// The choices that make up a route whose moves leave nothing open, or the first illegal move.
    /// Of several links between two cells, it takes the cheapest.
    pub fn follow(&self, start: Cell, claims: &[Claim]) -> Result<Vec<Choice>, usize> {
        let (mut walker, mut done, mut taken) = (self.start(start), 0, Vec::new());
        while done < claims.len() {
            let is_next = |choice: &Choice| {
                let mut rest = claims[done..].iter();
                choice.legs().all(|leg| rest.next().is_some_and(|claim| fits(&leg, claim)))
            };
            let choices = self.choices(walker).into_iter().filter(is_next);
            let choice = choices.min_by(|a, b| a.cost().total_cmp(&b.cost())).ok_or(done)?;
            (walker, done) = (choice.then, done + choice.legs().count());
            taken.push(choice);
        }
        Ok(taken)
    }

    /// Every way to read some claims, cheapest first, or the first claim that none allows.
    pub fn read(&self, start: Cell, claims: &[Claim]) -> Result<Vec<Reading>, usize> {
        let mut readings = vec![Reading { walker: self.start(start), cost: 0.0, owed: None }];
        for (index, claim) in claims.iter().enumerate() {
            let mut next = Vec::new();
            for reading in readings {
                match reading.owed {
                    Some(link) if fits(&link, claim) => {
                        next.push(Reading { owed: None, ..reading })
                    }
                    Some(_) => {}
                    None => next.extend(self.extend(reading, |choice| fits(&choice.leg, claim))),
                }
            }
            readings = Some(distinct(next)).filter(|next| !next.is_empty()).ok_or(index)?;
        }
        Ok(readings)
    }

    /// The cheapest legal route that stands on these cells in turn. It does not stand on the first
    /// cell of a forced link.
    pub fn cost_through(&self, cells: &[Cell]) -> Option<f64> {
        let mut readings = vec![Reading { walker: self.start(cells[0]), cost: 0.0, owed: None }];
        for &cell in &cells[1..] {
            let onward = |reading| self.extend(reading, move |choice| choice.then.cell == cell);
            readings = distinct(readings.into_iter().flat_map(onward).collect());
            readings.iter_mut().for_each(|reading| reading.owed = None);
        }
        readings.iter().find(|reading| self.may_end(reading.walker)).map(|reading| reading.cost)
    }

    fn extend(&self, reading: Reading, fits: impl Fn(&Choice) -> bool) -> Vec<Reading> {
        let choices = self.choices(reading.walker).into_iter().filter(fits);
        choices
            .map(|it| Reading { walker: it.then, cost: reading.cost + it.cost(), owed: it.forced })
            .collect()
    }
}
