//! Walking a given route under the rules.

use crate::cell::Direction;
use crate::key::{Arithmetic, Key, with_arithmetic};
use crate::map::Shape;
use crate::walk::{Edge, State, Walker};
use crate::{Bill, Cell, Color, Error, Item, Map, Move, MoveKind, Result};

/// A move as someone reports it. What it leaves open, [`Map::replay`] fills in as cheaply as
/// the rules allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    /// Where the move ends.
    pub to: Cell,
    /// How it moves.
    pub kind: Option<MoveKind>,
    /// The colour that it gives a bridged blank.
    pub color: Option<Color>,
}

impl<C: Into<Cell>> From<C> for Claim {
    fn from(to: C) -> Self {
        Self { to: to.into(), kind: None, color: None }
    }
}

impl From<Move> for Claim {
    fn from(Move { to, kind, color, .. }: Move) -> Self {
        Self { to, kind: Some(kind), color }
    }
}

impl From<&Move> for Claim {
    fn from(step: &Move) -> Self {
        (*step).into()
    }
}

impl Map {
    /// Walks a route under the rules and itemises its cost. This shows that the route is legal,
    /// not that it is cheapest.
    ///
    /// The moves may be a route's [`Move`]s, whose costs are worked out afresh, or just the cells
    /// after the start.
    ///
    /// ```
    /// use runepath::{Error, Map};
    ///
    /// let map = Map::from_costs(3, 1, &[1, 5, 2])?;
    /// assert_eq!(map.replay((0, 0), [(1, 0), (2, 0)])?.total, 7);
    /// assert!(matches!(map.replay((0, 0), [(2, 0)]), Err(Error::IllegalMove { index: 0, .. })));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::IllegalMove`] names the first move that breaks a rule. Also [`Error::Outside`] or
    /// [`Error::StartNotGround`] for the start, and [`Error::Overflow`].
    pub fn replay(
        &self,
        start: impl Into<Cell>,
        moves: impl IntoIterator<Item = impl Into<Claim>>,
    ) -> Result<Bill> {
        let (start, claims) = (start.into(), &mut moves.into_iter().map(Into::into));
        with_arithmetic!(self.is_whole(), A => replay::<A>(self, start, claims))
    }
}

/// One way to read the claims so far.
#[derive(Clone, Copy)]
struct Reading {
    key: Key,
    state: State,
    /// The forced link that the next claim has to be.
    owed: Option<Item>,
    /// The last item, as an index into the undecided ones.
    last: Option<usize>,
}

fn replay<A: Arithmetic>(
    map: &Map,
    start: Cell,
    claims: &mut dyn Iterator<Item = Claim>,
) -> Result<Bill> {
    let walker = Walker::<A>::new(map, Shape::literal(map));
    let state = State::fresh(map.start_index(start)?);
    let mut readings = vec![Reading { key: 0, state, owed: None, last: None }];
    let (mut items, mut next) = (Vec::new(), Vec::<(Reading, Item)>::new());
    // Items that only some readings share, each with the one before it.
    let mut undecided: Vec<(Item, Option<usize>)> = Vec::new();
    let mut latest = (0, start);

    for (index, claim) in claims.enumerate() {
        latest = (index, claim.to);
        let mut reason = "";
        for reading in &readings {
            let mut accept = |item: Item, state, owed| {
                next.push((
                    Reading { key: A::add(reading.key, item.key()), state, owed, ..*reading },
                    item,
                ));
            };
            reason = match reading.owed {
                Some(link)
                    if link.to == claim.to && claim.kind.is_none_or(|kind| kind == link.kind) =>
                {
                    accept(link, reading.state, None);
                    continue;
                }
                Some(_) => "ignores the forced link that the step before it set off",
                None => matching_edges(&walker, reading.state, claim, |edge| {
                    let (item, owed) = Item::of::<A>(map, reading.state.cell, &edge);
                    accept(item, edge.to, owed);
                }),
            };
        }
        if next.is_empty() {
            return Err(Error::IllegalMove { index, to: claim.to, reason });
        }
        next.sort_by_key(|(reading, _)| (reading.state, reading.owed.is_some(), reading.key));
        next.dedup_by_key(|(reading, _)| (reading.state, reading.owed.is_some()));
        readings.clear();
        for (reading, item) in next.drain(..) {
            readings.push(Reading { last: Some(undecided.len()), ..reading });
            undecided.push((item, reading.last));
        }
        if let [only] = &mut readings[..] {
            decide(only.last.take(), &mut undecided, &mut items);
        }
    }

    let finished = readings.iter().filter(|reading| reading.owed.is_none());
    let best = finished.min_by_key(|reading| reading.key).ok_or(Error::IllegalMove {
        index: latest.0,
        to: latest.1,
        reason: "ends the route half way through a forced link",
    })?;
    decide(best.last, &mut undecided, &mut items);
    Ok(Bill { start, items, total: A::cost(best.key)? })
}

/// Moves the chain of items that ends at `last` to the bill, and drops all others.
fn decide(last: Option<usize>, undecided: &mut Vec<(Item, Option<usize>)>, items: &mut Vec<Item>) {
    let decided = items.len();
    items.extend(std::iter::successors(last, |&at| undecided[at].1).map(|at| undecided[at].0));
    items[decided..].reverse();
    undecided.clear();
}

/// Visits the moves from a state that fit a claim. Returns why there are none, if so.
fn matching_edges<A: Arithmetic>(
    walker: &Walker<A>,
    from: State,
    claim: Claim,
    mut visit: impl FnMut(Edge),
) -> &'static str {
    let map = walker.map;
    let Ok(to) = map.grid.index(claim.to) else { return "leaves the map" };
    if map.is_wall(to) {
        return "enters a wall";
    }
    let mut offer = |edge: Edge| {
        if edge.via == to && claim.kind.is_none_or(|kind| kind == edge.kind) {
            visit(edge);
        }
    };
    walker.links(from, &mut offer);
    walker.portal(from, to).into_iter().for_each(&mut offer);
    match claim.kind {
        Some(MoveKind::Link) => return "follows no link that may be taken from there",
        Some(MoveKind::Portal) => return "is not between two portals of one network",
        _ => {}
    }

    let here = map.grid.cell(from.cell);
    let mut directions = Direction::among(map.rules.moves.directions());
    let Some(direction) = directions.find(|&d| map.grid.neighbor(here, d) == Some(to)) else {
        return "is not to a neighbouring cell";
    };
    if !map.is_enterable(to) {
        return "enters a blank, which this map cannot bridge";
    }
    if map.exits_among(from.cell, direction.bit()) == 0 {
        return "cuts a corner";
    }
    let mut colors = walker.colors_to_take(from, to);
    if let Some(Color(code)) = claim.color.filter(|_| map.is_blank(to)) {
        let Ok(at) = colors.binary_search(&code) else {
            return "gives a blank a colour that the map does not name";
        };
        colors = &colors[at..=at];
    }
    let mut reason = "is a step onto a blank, or a bridge onto ground";
    for &color in colors {
        walker.step(from, direction, color).map_or_else(|broken| reason = broken, &mut offer);
    }
    reason
}
