//! A route's cost as lines for people: like steps folded, every other charge named.

use std::ops::{Add, Range};

use runepath::{Cell, Cost, Item, Map, Move, MoveKind, Moves, Options, Pricing, Route, Side, Tile};
use unicode_width::UnicodeWidthStr;

use crate::error::Error;
use crate::grid::offset;
use crate::lattice::Lattice;
use crate::words::{Notation, amount, counted, name_for_people, portal_label};

/// A route with what the rules charged for each move.
pub(crate) struct Bill<'a> {
    map: &'a Map,
    pub route: Route,
    pub items: Vec<Item>,
    facing: Option<Side>,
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
    pub fn new(map: &'a Map, options: &Options, route: &Route) -> Result<Self, Error> {
        let bill = map.query().with(options).unfinished(true).replay(route.start, &route.moves)?;
        let route = Route { reached: route.reached, ..bill.route() };
        Ok(Self { map, route, items: bill.items, facing: options.facing().or(map.rules().facing) })
    }

    /// The moves, each with the cell that it leaves.
    pub fn moves(&self) -> impl Iterator<Item = (Cell, &Move)> {
        self.route.cells().zip(&self.route.moves)
    }

    /// What has been paid after each move.
    pub fn totals(&self) -> impl Iterator<Item = Cost> {
        self.items.iter().scan(Cost::ZERO, |total, item| {
            *total += item.cost();
            Some(*total)
        })
    }

    /// Whether no line joins the ends of the `index`th move.
    pub fn is_break(&self, index: usize) -> bool {
        is_jump(&self.route.moves[index]) || is_wrapped(&self.items[index])
    }

    /// The bill in at most `limit` lines. If it has more, each line sums up a stretch of the route.
    pub fn table(&self, limit: usize, notation: Notation) -> Table {
        let (mut total, mut jumps) = (Cost::ZERO, 0);
        let stretches = self.stretches(limit);
        let is_summary = stretches.len() < self.runs(&self.items).count();
        let lines = stretches.into_iter().map(|stretch| {
            let items = &self.items[stretch.clone()];
            total = items.iter().map(Item::cost).fold(total, Add::add);
            jumps += self.route.moves[stretch.clone()].iter().filter(|step| is_jump(step)).count();
            Line {
                moves: stretch.end,
                to: notation.cell(self.items[stretch.end - 1].to),
                what: match items {
                    [_] if is_jump(&self.route.moves[stretch.start]) => {
                        format!("jump {jumps} by {}", self.charges(stretch.start))
                    }
                    [only] if !self.is_plain(only) => self.charges(stretch.start),
                    [first, ..] if self.runs(items).count() == 1 => self.steps(items.len(), first),
                    _ => by_kind(items),
                },
                cost: amount(items.iter().map(Item::cost).sum()),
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
        let (all, jumps) = (
            self.runs(&self.items).count(),
            self.route.moves.iter().filter(|m| is_jump(m)).count(),
        );
        // A summary takes half the lines. The rest are for a few jumps, which keep lines of their
        // own and may each cut a stretch in two.
        let lone_jumps = if 4 * jumps <= limit { jumps } else { 0 };
        let per_line = if all <= limit { 1 } else { all.div_ceil(limit / 2) };
        let mut stretches: Vec<Range<usize>> = Vec::new();
        let (mut next, mut room) = (0, 0);
        for run in self.runs(&self.items) {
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

    /// Names each charge of the `index`th move, and any door or key that it meets.
    pub fn charges(&self, index: usize) -> String {
        let item = &self.items[index];
        let [left, entered] = self.tiles(item);
        let mut text = match (item.kind, left.portal, entered.portal) {
            (MoveKind::Portal, Some(portal), Some(exit)) => format!(
                "{}: toll in ({}) + toll out ({})",
                portal_label(&name_for_people(self.map.network_name(portal.network))),
                amount(portal.toll),
                amount(exit.toll),
            ),
            (MoveKind::Link, ..) => if item.forced { "forced link" } else { "link" }.into(),
            _ if pays_entry_alone(item) => self.step_noun(item),
            _ => self.step_charges(index),
        };
        if is_wrapped(item) {
            text += ", across the edge";
        }
        for (key, words) in [(entered.door, "through door"), (item.key, "takes key")] {
            if let Some(key) = key {
                text += &format!(", {words} \"{}\"", name_for_people(self.map.key_name(key)));
            }
        }
        text
    }

    fn step_charges(&self, index: usize) -> String {
        let item = &self.items[index];
        let [left, entered] = self.tiles(item);
        let name = |color| name_for_people(self.map.color_name(color));
        let before = left.color.or_else(|| self.items[index.checked_sub(1)?].color);
        let [from, to] =
            [before, item.color.or(entered.color)].map(|color| color.map(name).unwrap_or_default());
        let bridge = if item.color.is_some() { format!("bridge as {to}") } else { "bridge".into() };
        let rise = entered.height - left.height;
        let slope = if rise > 0.0 { "climb" } else { "descent" };
        let paid = |what: String, cost: Cost| (!cost.is_zero(), what, cost);
        sum_of([
            paid(self.step_noun(item), item.entry()),
            (item.kind == MoveKind::Bridge, bridge, item.bridge()),
            paid(format!("{slope} of {}", amount(rise.abs().into())), item.slope()),
            paid(format!("colour change {from} → {to}"), item.change()),
            paid(self.turn_noun(index), item.turn()),
            paid("extra".into(), item.extra()),
        ])
    }

    fn tiles(&self, item: &Item) -> [Tile; 2] {
        [item.from, item.to].map(|cell| self.map.tile(cell).unwrap_or_default())
    }

    /// The two costs whose mean a step pays, where they differ.
    fn mean_of(&self, item: &Item) -> Option<[Cost; 2]> {
        let tiles = (self.map.rules().pricing == Pricing::Mean).then(|| self.tiles(item))?;
        Some(tiles.map(|tile| tile.cost.unwrap_or_default())).filter(|[from, to]| from != to)
    }

    fn gait(&self, item: &Item) -> &'static str {
        let is_diagonal = self.map.rules().moves == Moves::Eight
            && item.offset.is_some_and(|[x, y]| x != 0 && y != 0);
        match (item.slid, is_diagonal) {
            _ if is_leap(item) => "leap",
            (true, true) => "diagonal slide",
            (true, false) => "slide",
            (false, true) => "diagonal step",
            (false, false) => "step",
        }
    }

    fn step_noun(&self, item: &Item) -> String {
        match self.mean_of(item).map(|costs| costs.map(amount)) {
            Some([from, to]) => format!("{} at the mean of {from} and {to}", self.gait(item)),
            None => self.gait(item).into(),
        }
    }

    /// Where each angle has its own price, the angle is named.
    fn turn_noun(&self, index: usize) -> String {
        let lattice = Lattice::of(self.map);
        let span = |item: &Item| Some(lattice.span(item.from, item.offset?));
        let before = match index.checked_sub(1) {
            Some(before) => span(&self.items[before]),
            None => self.facing.map(|side| lattice.towards(side)),
        };
        let spans =
            before.zip(span(&self.items[index])).filter(|_| self.map.rules().turns.is_some());
        match spans.map(|(before, after)| lattice.angle(before, after)) {
            Some(180) => "U-turn".into(),
            Some(angle) => format!("{angle}° turn"),
            None => "turn".into(),
        }
    }

    /// Whether a move is a step with nothing to tell but its price, which may fold with its like.
    fn is_plain(&self, item: &Item) -> bool {
        let is_door = || !self.map.key_names().is_empty() && self.tiles(item)[1].door.is_some();
        pays_entry_alone(item)
            && item.key.is_none()
            && !is_wrapped(item)
            && !is_door()
            && self.mean_of(item).is_none()
    }

    /// `count` plain steps like `item`.
    fn steps(&self, count: usize, item: &Item) -> String {
        match self.gait(item) {
            noun if item.cost().is_zero() => counted(count, &format!("free {noun}")),
            noun if count == 1 => counted(count, noun),
            noun => format!("{} × {}", counted(count, noun), amount(item.cost())),
        }
    }

    /// Runs of like steps, and every other move by itself. Leaps fold only along a line, since the
    /// bill is where a reader finds their order.
    fn runs<'b>(&self, items: &'b [Item]) -> impl Iterator<Item = &'b [Item]> {
        items.chunk_by(|a, b| {
            a.entry() == b.entry()
                && self.gait(a) == self.gait(b)
                && (!is_leap(a) || a.offset == b.offset)
                && self.is_plain(a)
                && self.is_plain(b)
        })
    }
}

pub(crate) fn is_jump(step: &Move) -> bool {
    matches!(step.kind, MoveKind::Portal | MoveKind::Link)
}

/// Whether a step passes over cells.
pub(crate) fn is_leap(item: &Item) -> bool {
    item.offset.is_some_and(|[x, y]| x.abs().max(y.abs()) > 1)
}

/// Whether a step leaves by one edge of the map and enters by the other.
pub(crate) fn is_wrapped(item: &Item) -> bool {
    item.offset.is_some_and(|step| step != <[i32; 2]>::from(offset(item.from, item.to)))
}

fn pays_entry_alone(item: &Item) -> bool {
    let surcharges = [item.change(), item.turn(), item.slope(), item.extra()];
    item.kind == MoveKind::Step && surcharges.into_iter().all(Cost::is_zero)
}

/// `12 steps (12) + 2 turns (6)`: how often each rule charged, and how much.
fn by_kind(items: &[Item]) -> String {
    let mut tallies = [(0, Cost::ZERO); 8];
    for item in items {
        let charges = [
            (matches!(item.kind, MoveKind::Step | MoveKind::Bridge), item.entry()),
            (item.kind == MoveKind::Bridge, item.bridge()),
            (!item.slope().is_zero(), item.slope()),
            (!item.change().is_zero(), item.change()),
            (!item.turn().is_zero(), item.turn()),
            (!item.extra().is_zero(), item.extra()),
            (item.kind == MoveKind::Portal, item.cost()),
            (item.kind == MoveKind::Link, item.cost()),
        ];
        for ((count, sum), (_, cost)) in
            tallies.iter_mut().zip(charges).filter(|(_, charge)| charge.0)
        {
            (*count, *sum) = (*count + 1, *sum + cost);
        }
    }
    let nouns =
        ["step", "bridge", "slope", "colour change", "turn", "extra", "portal jump", "link"];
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
