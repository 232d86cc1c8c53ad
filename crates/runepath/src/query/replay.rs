//! Walking a given route under the rules.

use super::bill::{Bill, Item};
use super::builder::Query;
use crate::grid::{Arithmetic, Grow, Key, with_arithmetic};
use crate::map::Map;
use crate::model::{Charge, Edge, Features, Model, Palette, Passage, State};
use crate::types::{Breach, Cell, Color, Error, Move, MoveKind, Result};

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
    /// [`Error::IllegalMove`] names the first move that breaks a rule, or the last if the route may
    /// not end there. Also [`Error::Outside`] or
    /// [`Error::StartNotGround`] for the start, and [`Error::Overflow`].
    pub fn replay(
        &self,
        start: impl Into<Cell>,
        moves: impl IntoIterator<Item = impl Into<Claim>>,
    ) -> Result<Bill> {
        self.query().replay(start, moves)
    }
}

impl Query<'_> {
    /// [`Map::replay`] under this query's options. Its starts, goals and budget play no part.
    ///
    /// # Errors
    /// As [`Map::replay`].
    pub fn replay(
        &self,
        start: impl Into<Cell>,
        moves: impl IntoIterator<Item = impl Into<Claim>>,
    ) -> Result<Bill> {
        let (start, claims) = (start.into(), &mut moves.into_iter().map(Into::into));
        with_arithmetic!(self.is_whole(), A => self.with_model::<A, _>(|model| replay(&model, start, claims, self.is_unfinished)))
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

pub(super) fn replay<A: Arithmetic>(
    model: &Model<A>,
    start: Cell,
    claims: &mut dyn Iterator<Item = Claim>,
    is_unfinished: bool,
) -> Result<Bill> {
    let (mut model, board) = (model.literal()?, model.board);
    let state = model.start(board.start_index(start)?);
    let mut readings = vec![Reading { key: 0, state, owed: None, last: None }];
    let (mut items, mut next) = (Vec::new(), Vec::<(Reading, Item)>::new());
    items.make_room(claims.size_hint().0)?;
    // Items that only some readings share, each with the one before it.
    let mut undecided: Vec<(Item, Option<usize>)> = Vec::new();
    let (mut latest, mut held) = (None, board.locks.key_bit(state.cell));

    for (index, claim) in claims.enumerate() {
        model.interrupt.poll_at(index)?;
        latest = Some((index, claim.to));
        let refuse = |reason| Error::IllegalMove { index, to: claim.to, reason };
        let to = board.grid.index(claim.to).map_err(|_| refuse(Breach::Outside))?;
        model.palette = match claim.color.filter(|_| board.is_blank(to)) {
            Some(color) => {
                Palette::Only(board.colors.check(color).map_err(|_| refuse(Breach::UnknownColor))?)
            }
            None => Palette::All,
        };
        let (mut reason, key) =
            (Breach::ForcedLink, board.locks.first_of(board.locks.key_bit(to) & !held));
        held |= board.locks.key_bit(to);
        for reading in &readings {
            let mut accept = |item: Item, state, owed| {
                next.push((
                    Reading { key: A::add(reading.key, item.total), state, owed, ..*reading },
                    Item { key, ..item },
                ));
            };
            match reading.owed {
                Some(link)
                    if link.to == claim.to && claim.kind.is_none_or(|kind| kind == link.kind) =>
                {
                    accept(link, reading.state, None)
                }
                Some(_) => {}
                None => {
                    reason =
                        matching_edges(&model, reading.state, (to, claim.kind), |passage, edge| {
                            let (item, owed) = itemise(&model, reading.state, passage, edge);
                            accept(item, edge.next, owed);
                        });
                }
            }
        }
        if next.is_empty() {
            return Err(refuse(reason));
        }
        next.sort_by_key(|(reading, _)| (reading.state, reading.owed.is_some(), reading.key));
        next.dedup_by_key(|(reading, _)| (reading.state, reading.owed.is_some()));
        readings.clear();
        for (reading, item) in next.drain(..) {
            readings.push(Reading { last: Some(undecided.len()), ..reading });
            undecided.try_push((item, reading.last))?;
        }
        if let [only] = &mut readings[..] {
            decide(only.last.take(), &mut undecided, &mut items)?;
        }
    }

    let ending = |reading: &Reading| match (reading.owed, latest) {
        (Some(_), _) => Err(Breach::HalfLink),
        (_, None) if is_unfinished || model.may_stay(state.cell) => Ok(()),
        (_, None) => Err(Breach::KeysLeft),
        _ if is_unfinished => model.may_pause(reading.state),
        _ => model.finish(reading.state).map(drop),
    };
    let best = readings
        .iter()
        .min_by_key(|reading| (ending(reading).is_err(), reading.key))
        .expect("a claim leaves a reading");
    let (index, to) = latest.unwrap_or((0, start));
    ending(best).map_err(|reason| Error::IllegalMove { index, to, reason })?;
    decide(best.last, &mut undecided, &mut items)?;
    Ok(Bill { start, items, total: A::cost(best.key)?, slack: board.slack() })
}

/// Moves the chain of items that ends at `last` to the bill, and drops all others.
fn decide(
    last: Option<usize>,
    undecided: &mut Vec<(Item, Option<usize>)>,
    items: &mut Vec<Item>,
) -> Result<()> {
    let decided = items.len();
    items
        .try_extend(std::iter::successors(last, |&at| undecided[at].1).map(|at| undecided[at].0))?;
    items[decided..].reverse();
    undecided.clear();
    Ok(())
}

/// Visits the moves from a state to a cell, of one kind or any. Returns why there are none, if so.
fn matching_edges<A: Arithmetic>(
    model: &Model<A>,
    from: State,
    (to, kind): (u32, Option<MoveKind>),
    mut visit: impl FnMut(Passage, Edge),
) -> Breach {
    let board = model.board;
    if board.is_wall(to) {
        return Breach::Wall;
    }
    let is_step = !matches!(kind, Some(MoveKind::Link | MoveKind::Portal));
    let step = board
        .lattice
        .neighbors(board.grid.cell(from.cell), false)
        .find(|&(_, next)| next == to && is_step);
    let step = match step.map(|(direction, _)| direction) {
        None if kind == Some(MoveKind::Link) => Err(Breach::NoLink),
        None if kind == Some(MoveKind::Portal) => Err(Breach::NoPortal),
        None => Err(Breach::NotNeighbor),
        Some(_) if !model.exits.is_enterable(to) => Err(Breach::NoBridge),
        Some(direction) => {
            model.exits.breach(from.cell, direction).map_or(Ok(Passage::Step(direction)), Err)
        }
    };
    let mut reason = step.err().unwrap_or(Breach::WrongKind);
    let may_be = |jump| kind.is_none_or(|kind| kind == jump);
    let links =
        board.optional_links(from.cell).filter(|link| link.other == to && may_be(MoveKind::Link));
    let portal =
        (model.has(Features::PORTALS) && may_be(MoveKind::Portal)).then_some(Passage::Portal(to));
    for passage in links.map(Passage::Link).chain(portal).chain(step) {
        model.follow(from, passage, &mut |edge| match edge {
            Ok(edge) if may_be(edge.kind) => visit(passage, edge),
            Ok(_) | Err(Breach::NoPortal) => {}
            Err(Breach::Stopped)
                if matches!(passage, Passage::Portal(_)) && !board.portals.contains(to) => {}
            Err(breach) => reason = breach,
        });
    }
    reason
}

/// The item for an edge's move, and for the forced link after it if there is one.
fn itemise<A: Arithmetic>(
    model: &Model<A>,
    from: State,
    passage: Passage,
    edge: Edge,
) -> (Item, Option<Item>) {
    let (board, may_end) = (model.board, model.may_pause(edge.next).is_ok());
    let jump = |price| {
        std::array::from_fn(|charge| if charge == Charge::Jump as usize { price } else { 0 })
    };
    let (mut parts, mut offset) = (jump(edge.price), None);
    if let Passage::Step(direction) = passage {
        (parts, offset) = (jump(0), Some(board.lattice.delta(direction, false).into()));
        _ = model.step(
            model.features,
            (from, direction, edge.entered),
            edge.color,
            |charge, key| parts[charge as usize] = key,
        );
    }
    let item = Item {
        kind: edge.kind,
        from: board.grid.cell(from.cell),
        to: board.grid.cell(edge.entered),
        color: board.colors.of_code(edge.color),
        forced: false,
        offset,
        slid: model.sliding(from).is_some(),
        key: None,
        memory: edge.next.memory,
        may_end: may_end && edge.forced.is_none(),
        total: edge.price,
        parts,
        whole: A::EXACT,
    };
    let link = edge.forced.map(|(landing, total)| Item {
        kind: MoveKind::Link,
        from: item.to,
        to: board.grid.cell(landing),
        forced: true,
        offset: None,
        slid: false,
        may_end,
        total,
        parts: jump(total),
        ..item
    });
    (item, link)
}
