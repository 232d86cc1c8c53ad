//! The rules of the manual, written a second time as plainly as possible.
//!
//! The engine's reference search and its replay share one rule function, so they would agree on a
//! misreading. Nothing here is shared with them but the plain data types.

use std::collections::{BTreeMap, VecDeque};

use runepath::{Cell, Corners, Link, MoveKind, Moves, Rules};
use rustc_hash::FxHashMap;

/// One cell. A wall hides the rest without erasing it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spot {
    pub wall: bool,
    pub blank: bool,
    pub cost: Option<f64>,
    pub color: Option<usize>,
    /// The network and the toll.
    pub portal: Option<(usize, f64)>,
}

#[derive(Clone, Debug)]
pub struct World {
    pub width: u32,
    pub height: u32,
    pub rules: Rules,
    pub spots: BTreeMap<Cell, Spot>,
    /// How many colours the map names, used or not.
    pub colors: usize,
    pub changes: BTreeMap<(usize, usize), f64>,
    pub links: Vec<Link>,
}

/// All that the rules can ask about a walker's past.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Walker {
    pub cell: Cell,
    heading: Option<(i32, i32)>,
    underfoot: Option<usize>,
    blanks_in_a_row: u32,
    blanks_in_all: u32,
}

/// One move, with all that it pays.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    pub kind: MoveKind,
    pub to: Cell,
    pub cost: f64,
    /// The colour that a bridge gives its blank.
    pub color: Option<usize>,
}

/// Something that a walker may choose to do: a move, and the forced link that it sets off.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    leg: Leg,
    forced: Option<Leg>,
    pub then: Walker,
}

impl Choice {
    pub fn legs(&self) -> impl Iterator<Item = Leg> {
        std::iter::once(self.leg).chain(self.forced)
    }
}

/// The least cost of each cell that has one.
pub type Costs = BTreeMap<Cell, f64>;

impl World {
    pub fn is_ground(&self, cell: Cell) -> bool {
        self.spots.get(&cell).is_some_and(|spot| !spot.wall && !spot.blank)
    }

    pub fn ground(&self) -> Vec<Cell> {
        self.spots.keys().copied().filter(|&cell| self.is_ground(cell)).collect()
    }

    /// A walker who starts afresh on `cell`.
    pub fn start(&self, cell: Cell) -> Walker {
        let underfoot = self.spots[&cell].color;
        Walker { cell, heading: None, underfoot, blanks_in_a_row: 0, blanks_in_all: 0 }
    }

    pub fn choices(&self, walker: Walker) -> Vec<Choice> {
        let mut choices = Vec::new();
        for direction in [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)] {
            self.add_steps(walker, direction, &mut choices);
        }
        let jumps =
            self.portals_from(walker.cell).into_iter().chain(self.links_from(walker.cell, false));
        choices.extend(jumps.map(|leg| Choice {
            leg,
            forced: None,
            then: self.land(walker, leg.to),
        }));
        choices
    }

    fn land(&self, walker: Walker, cell: Cell) -> Walker {
        Walker { blanks_in_all: walker.blanks_in_all, ..self.start(cell) }
    }

    fn portals_from(&self, from: Cell) -> Vec<Leg> {
        let Some((network, toll)) = self.spots[&from].portal else { return Vec::new() };
        let others = self.spots.iter().filter(|&(&to, spot)| to != from && !spot.wall);
        others
            .filter_map(|(&to, spot)| {
                let (_, other_toll) = spot.portal.filter(|portal| portal.0 == network)?;
                Some(Leg { kind: MoveKind::Portal, to, cost: toll + other_toll, color: None })
            })
            .collect()
    }

    fn links_from(&self, from: Cell, forced: bool) -> impl Iterator<Item = Leg> {
        self.links.iter().filter(move |link| link.forced == forced).filter_map(move |link| {
            let to = other_end(link, from).filter(|&to| self.is_ground(to))?;
            Some(Leg { kind: MoveKind::Link, to, cost: link.cost.as_f64(), color: None })
        })
    }

    /// Adds the step, or the bridges of each colour, in one direction.
    fn add_steps(&self, walker: Walker, (dx, dy): (i32, i32), choices: &mut Vec<Choice>) {
        let (rules, from) = (&self.rules, walker.cell);
        let to = Cell::new(from.x.wrapping_add_signed(dx), from.y.wrapping_add_signed(dy));
        let Some(spot) = self.spots.get(&to).filter(|spot| !spot.wall) else { return };
        let mut cost = spot.cost.unwrap_or(rules.step.as_f64());
        if dx != 0 && dy != 0 {
            let sides = [Cell::new(to.x, from.y), Cell::new(from.x, to.y)];
            let needed = match rules.corners {
                Corners::Never => 2,
                Corners::One => 1,
                Corners::Always => 0,
            };
            if rules.moves == Moves::Four
                || sides.iter().filter(|&&side| self.is_ground(side)).count() < needed
            {
                return;
            }
            cost *= rules.diagonal.as_f64();
        }
        if walker.heading.is_some_and(|heading| heading != (dx, dy)) {
            cost += rules.turn.as_f64();
        }

        let mut then = self.land(walker, to);
        then.heading = (!rules.turn.is_zero()).then_some((dx, dy));
        let (mut kind, mut colors) = (MoveKind::Step, vec![spot.color]);
        if spot.blank {
            let Some(bridge) = rules.bridge else { return };
            if bridge.span == Some(walker.blanks_in_a_row)
                || bridge.charges == Some(walker.blanks_in_all)
            {
                return;
            }
            // What has no limit is not counted, so that there are only so many walkers.
            then.blanks_in_a_row = bridge.span.map_or(0, |_| walker.blanks_in_a_row + 1);
            then.blanks_in_all = bridge.charges.map_or(0, |_| walker.blanks_in_all + 1);
            cost += bridge.cost.as_f64();
            kind = MoveKind::Bridge;
            if self.colors > 0 {
                colors = (0..self.colors).map(Some).collect();
            }
        }
        for underfoot in colors {
            let cost = cost + self.change(walker.underfoot, underfoot);
            let leg = Leg { kind, to, cost, color: underfoot.filter(|_| spot.blank) };
            let forced = self.links_from(to, true).next();
            let then = forced.map_or(Walker { underfoot, ..then }, |jump| self.land(then, jump.to));
            if cost.is_finite() {
                choices.push(Choice { leg, forced, then });
            }
        }
    }

    fn change(&self, from: Option<usize>, to: Option<usize>) -> f64 {
        match from.zip(to).filter(|(from, to)| from != to) {
            Some(pair) => self.changes.get(&pair).copied().unwrap_or(self.rules.change.as_f64()),
            None => 0.0,
        }
    }

    /// Tries every choice of every walker, over and over, until nothing gets cheaper.
    pub fn costs_from(&self, starts: &[Cell]) -> Costs {
        let mut pending: VecDeque<_> = starts.iter().map(|&cell| (self.start(cell), 0.0)).collect();
        let mut paid: FxHashMap<Walker, f64> = pending.iter().copied().collect();
        while let Some((walker, so_far)) = pending.pop_front() {
            if so_far > paid[&walker] {
                continue;
            }
            for choice in self.choices(walker) {
                let total = choice.legs().fold(so_far, |total, leg| total + leg.cost);
                let known = paid.entry(choice.then).or_insert(f64::INFINITY);
                if total < *known {
                    *known = total;
                    pending.push_back((choice.then, total));
                }
            }
        }
        let mut costs = Costs::new();
        for (walker, total) in paid {
            costs.entry(walker.cell).and_modify(|least| *least = least.min(total)).or_insert(total);
        }
        costs
    }

    /// What a walker who starts afresh on each cell pays to reach the nearest target.
    pub fn costs_to(&self, targets: &[Cell]) -> Costs {
        let from = |start| Some((start, cheapest(&self.costs_from(&[start]), targets)?));
        self.ground().into_iter().filter_map(from).collect()
    }
}

/// Where `link` leads from `from`, if it can be taken there.
pub fn other_end(link: &Link, from: Cell) -> Option<Cell> {
    if link.from == from {
        Some(link.to)
    } else {
        (link.two_way && link.to == from).then_some(link.from)
    }
}

pub fn cheapest(costs: &Costs, goals: &[Cell]) -> Option<f64> {
    goals.iter().filter_map(|goal| costs.get(goal).copied()).reduce(f64::min)
}
