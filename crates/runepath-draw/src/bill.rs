//! A route's cost as lines for people: like steps folded, every other charge named.

use std::ops::Range;

use runepath::{Cell, Cost, Item, Map, Move, MoveKind, Route};
use unicode_width::UnicodeWidthStr;

use crate::error::Error;
use crate::words::{Notation, amount, counted, name_for_people, portal_label};

/// A route with what the rules charged for each move.
pub(crate) struct Bill<'a> {
    map: &'a Map,
    pub route: Route,
    items: Vec<Item>,
}

/// A bill as text.
pub(crate) struct Table {
    pub head: Line,
    pub lines: Vec<Line>,
    /// The whole route, by kind of charge.
    pub foot: Line,
}

#[derive(Default)]
pub(crate) struct Line {
    /// The number of moves made by the end of the line.
    pub moves: usize,
    pub to: String,
    pub what: String,
    pub cost: String,
    pub total: String,
}

impl Table {
    pub fn rows(&self) -> impl Iterator<Item = &Line> {
        std::iter::once(&self.head).chain(&self.lines).chain([&self.foot])
    }

    /// The widths of the columns `to`, `cost` and `total`.
    pub fn widths(&self) -> [usize; 3] {
        self.rows().fold([0; 3], |[to, cost, total], line| {
            [to.max(line.to.width()), cost.max(line.cost.width()), total.max(line.total.width())]
        })
    }
}

impl<'a> Bill<'a> {
    /// Prices `route` afresh, so that the lines add up whatever it claims to cost.
    pub fn new(map: &'a Map, route: &Route) -> Result<Self, Error> {
        let bill = map.replay(route.start, &route.moves)?;
        Ok(Self { map, route: Route { reached: route.reached, ..bill.route() }, items: bill.items })
    }

    /// The moves, each with the cell that it leaves.
    pub fn moves(&self) -> impl Iterator<Item = (Cell, &Move)> {
        self.route.cells().zip(&self.route.moves)
    }

    /// What has been paid after each move.
    pub fn totals(&self) -> impl Iterator<Item = Cost> {
        self.items.iter().scan(Cost::ZERO, |total, item| {
            *total = plus(*total, item.cost());
            Some(*total)
        })
    }

    /// Whether no line joins the ends of the `index`th move.
    pub fn is_break(&self, index: usize) -> bool {
        is_jump(&self.route.moves[index])
    }

    /// The bill in at most `limit` lines. If it has more, each line sums up a stretch of the route.
    pub fn table(&self, limit: usize, notation: Notation) -> Table {
        let (mut total, mut jumps) = (Cost::ZERO, 0);
        let stretches = self.stretches(limit);
        let is_summary = stretches.len() < runs(&self.items).count();
        let lines = stretches.into_iter().map(|stretch| {
            let items = &self.items[stretch.clone()];
            total = items.iter().map(Item::cost).fold(total, plus);
            jumps += self.route.moves[stretch.clone()].iter().filter(|step| is_jump(step)).count();
            Line {
                moves: stretch.end,
                to: notation.cell(self.items[stretch.end - 1].to),
                what: match items {
                    [_] if is_jump(&self.route.moves[stretch.start]) => {
                        format!("jump {jumps} by {}", self.charges(stretch.start))
                    }
                    [only] if !is_plain(only) => self.charges(stretch.start),
                    [first, ..] if runs(items).count() == 1 => steps(items.len(), first),
                    _ => by_kind(items),
                },
                cost: amount(items.iter().map(Item::cost).fold(Cost::ZERO, plus)),
                total: amount(total),
            }
        });
        let what = if is_summary { "Pays for (summarised)" } else { "Pays for" };
        let [to, what, cost, total] = ["To", what, "Cost", "Total"].map(String::from);
        Table {
            head: Line { moves: 0, to, what, cost, total },
            lines: lines.collect(),
            foot: Line {
                moves: self.items.len(),
                to: "All".into(),
                what: by_kind(&self.items),
                total: amount(self.route.cost),
                ..Line::default()
            },
        }
    }

    /// The moves that each line covers.
    fn stretches(&self, limit: usize) -> Vec<Range<usize>> {
        let (all, jumps) =
            (runs(&self.items).count(), self.route.moves.iter().filter(|m| is_jump(m)).count());
        // A summary takes half the lines. The rest are for a few jumps, which keep lines of their
        // own and may each cut a stretch in two.
        let lone_jumps = if 4 * jumps <= limit { jumps } else { 0 };
        let per_line = if all <= limit { 1 } else { all.div_ceil(limit / 2) };
        let mut stretches: Vec<Range<usize>> = Vec::new();
        let (mut next, mut room) = (0, 0);
        for run in runs(&self.items) {
            let stands_alone = lone_jumps > 0 && is_jump(&self.route.moves[next]);
            if room == 0 || stands_alone {
                stretches.push(next..next);
                room = if stands_alone { 1 } else { per_line };
            }
            (next, room) = (next + run.len(), room - 1);
            stretches.last_mut().expect("the first run opens a stretch").end = next;
        }
        stretches
    }

    /// Names each charge of the `index`th move.
    pub fn charges(&self, index: usize) -> String {
        let item = &self.items[index];
        let [left, entered] =
            [item.from, item.to].map(|cell| self.map.tile(cell).unwrap_or_default());
        match (item.kind, left.portal, entered.portal) {
            (MoveKind::Portal, Some(portal), Some(exit)) => format!(
                "{}: toll in ({}) + toll out ({})",
                portal_label(&name_for_people(self.map.network_name(portal.network))),
                amount(portal.toll),
                amount(exit.toll),
            ),
            (MoveKind::Link, ..) => if item.forced { "forced link" } else { "link" }.into(),
            _ if is_plain(item) => step_noun(item).into(),
            _ => {
                let name = |color| name_for_people(self.map.color_name(color));
                let left = left.color.or_else(|| self.items[index.checked_sub(1)?].color);
                let entered = item.color.or(entered.color);
                let [from, to] = [left, entered].map(|color| color.map(name).unwrap_or_default());
                let bridge =
                    if item.color.is_some() { format!("bridge as {to}") } else { "bridge".into() };
                sum_of([
                    (!item.entry().is_zero(), step_noun(item).into(), item.entry()),
                    (item.kind == MoveKind::Bridge, bridge, item.bridge()),
                    (
                        !item.change().is_zero(),
                        format!("colour change {from} → {to}"),
                        item.change(),
                    ),
                    (!item.turn().is_zero(), "turn".into(), item.turn()),
                ])
            }
        }
    }
}

pub(crate) fn is_jump(step: &Move) -> bool {
    matches!(step.kind, MoveKind::Portal | MoveKind::Link)
}

/// Whether a move is a step that pays for nothing but the cell.
fn is_plain(item: &Item) -> bool {
    item.kind == MoveKind::Step && item.change().is_zero() && item.turn().is_zero()
}

fn step_noun(item: &Item) -> &'static str {
    if item.from.x != item.to.x && item.from.y != item.to.y { "diagonal step" } else { "step" }
}

/// `count` plain steps like `item`.
fn steps(count: usize, item: &Item) -> String {
    match step_noun(item) {
        noun if item.cost().is_zero() => counted(count, &format!("free {noun}")),
        noun if count == 1 => counted(count, noun),
        noun => format!("{} × {}", counted(count, noun), amount(item.cost())),
    }
}

/// Runs of like steps, and every other move by itself.
fn runs(items: &[Item]) -> impl Iterator<Item = &[Item]> {
    items.chunk_by(|a, b| {
        is_plain(a) && is_plain(b) && a.entry() == b.entry() && step_noun(a) == step_noun(b)
    })
}

/// `12 steps (12) + 2 turns (6)`: how often each rule charged, and how much.
fn by_kind(items: &[Item]) -> String {
    let mut tallies = [(0, Cost::ZERO); 6];
    for item in items {
        let charges = [
            (matches!(item.kind, MoveKind::Step | MoveKind::Bridge), item.entry()),
            (item.kind == MoveKind::Bridge, item.bridge()),
            (!item.change().is_zero(), item.change()),
            (!item.turn().is_zero(), item.turn()),
            (item.kind == MoveKind::Portal, item.cost()),
            (item.kind == MoveKind::Link, item.cost()),
        ];
        for ((count, sum), (_, cost)) in
            tallies.iter_mut().zip(charges).filter(|(_, charge)| charge.0)
        {
            (*count, *sum) = (*count + 1, plus(*sum, cost));
        }
    }
    let nouns = ["step", "bridge", "colour change", "turn", "portal jump", "link"];
    sum_of(
        tallies
            .into_iter()
            .zip(nouns)
            .map(|((count, sum), noun)| (count > 0, counted(count, noun), sum)),
    )
}

/// `this (1) + that (2)`, of the charges that apply.
fn sum_of(charges: impl IntoIterator<Item = (bool, String, Cost)>) -> String {
    let charges = charges.into_iter().filter(|&(applies, ..)| applies);
    charges
        .map(|(_, what, cost)| format!("{what} ({})", amount(cost)))
        .collect::<Vec<_>>()
        .join(" + ")
}

/// Parts of one bill cannot overflow: replay has added them all.
fn plus(a: Cost, b: Cost) -> Cost {
    match (a, b) {
        (Cost::Int(a), Cost::Int(b)) => Cost::Int(a + b),
        _ => Cost::Float(a.as_f64() + b.as_f64()),
    }
}
