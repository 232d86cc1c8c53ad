//! Why there is no route.
//!
//! A flood spreads from the goals over everything but walls, heeding no rule, until it meets a cell
//! that the walker can reach. The engine is then asked to replay that one step, and its refusal is
//! the reason. If the flood meets none, walls alone are to blame.

use std::collections::{HashMap, HashSet, VecDeque};

use runepath::{Breach, Cell, Claim, Field, Map, Moves, Query, Terrain};

use crate::grid::Window;
use crate::words::Notation;

/// The engine is asked about this many steps at most: each takes a replay of a whole route.
const MOST_TRIES: usize = 16;

/// A search that found no route.
pub(crate) struct Failure<'a> {
    pub map: &'a Map,
    /// The query's options.
    pub query: Query<'a>,
    pub starts: &'a [Cell],
    pub goals: &'a [Cell],
    /// The cells where a route from the starts can end.
    pub reach: &'a Field,
}

impl Failure<'_> {
    /// A sentence on what is in the way.
    pub fn obstacle(&self, notation: Notation) -> Option<String> {
        let the_goal = match (self.starts, self.goals) {
            ([], _) | (_, []) => return None,
            (_, [_]) => "the goal",
            _ => "every goal",
        };
        if !self.goals.iter().any(|&goal| self.is_open(goal)) {
            return Some(format!("There is a wall on {the_goal}."));
        }
        let mut gaps = self.gaps().take(MOST_TRIES).peekable();
        if gaps.peek().is_none() {
            return Some(format!("Walls cut {the_goal} off."));
        }
        if self.map.rules().collect && self.reach.iter().next().is_none() {
            return Some("No route collects every key.".into());
        }
        let refusal = gaps.find_map(|[from, to]| {
            let reason = self.refusal(from, to)?;
            let [from, to] = [from, to].map(|cell| notation.cell(cell));
            Some(format!("The step from {from} to {to} {reason}."))
        });
        refusal.or_else(|| Some(format!("The rules let no route end on {the_goal}.")))
    }

    /// Why the cheapest route to `from` cannot go on to `to`.
    fn refusal(&self, from: Cell, to: Cell) -> Option<Breach> {
        let route = self.reach.route(self.map, from).ok()??;
        let claims = route.moves.iter().map(Claim::from).chain([to.into()]);
        let runepath::Error::IllegalMove { reason, .. } =
            self.query.replay(route.start, claims).err()?
        else {
            return None;
        };
        // That a route cannot end on a cell says nothing of one that would pass it.
        let is_about_ending = matches!(
            reason,
            Breach::Slide | Breach::RunTooShort | Breach::NoEnd | Breach::HalfLink
        );
        (!is_about_ending || self.goals.contains(&to)).then_some(reason)
    }

    fn is_open(&self, cell: Cell) -> bool {
        self.map.terrain(cell).is_some_and(|terrain| terrain != Terrain::Wall)
    }

    /// The steps out of reach that would lead on to a goal if no rule barred the way, nearest first.
    fn gaps(&self) -> impl Iterator<Item = [Cell; 2]> {
        let (map, starts) = (self.map, HashSet::<_>::from_iter(self.starts));
        let index = |cell: Cell| cell.y as usize * map.width() as usize + cell.x as usize;
        let mut is_seen = vec![false; map.width() as usize * map.height() as usize];
        let goals = self.goals.iter().filter(|&&goal| self.is_open(goal));
        let mut queue: VecDeque<_> = goals.map(|&goal| [goal, goal]).collect();
        let mut jumps = Jumps::new(map);
        std::iter::from_fn(move || {
            loop {
                let [cell, next] = queue.pop_front()?;
                if self.reach.get(cell).is_some() || starts.contains(&cell) {
                    return Some([cell, next]);
                }
                if !std::mem::replace(&mut is_seen[index(cell)], true) {
                    let sources =
                        step_sources(map, cell).into_iter().chain(jumps.take_sources(cell));
                    let fresh = sources.filter(|&from| self.is_open(from) && !is_seen[index(from)]);
                    queue.extend(fresh.map(|from| [from, cell]));
                }
            }
        })
    }
}

/// The cells from which a step leads to `cell`. Some may be off the map.
fn step_sources(map: &Map, cell: Cell) -> Vec<Cell> {
    let Moves::List(offsets) = map.rules().moves else {
        return map.steps_from(cell).into_iter().map(|(_, neighbor)| neighbor).collect();
    };
    let back = |at: u32, offset: i32, length: u32, wraps: bool| {
        let at = i64::from(at) - i64::from(offset);
        (if wraps { at.rem_euclid(length.into()) } else { at }) as u32
    };
    let wrap = map.rules().wrap;
    let source = |[dx, dy]: [i32; 2]| Cell {
        x: back(cell.x, dx, map.width(), wrap.x()),
        y: back(cell.y, dy, map.height(), wrap.y()),
    };
    offsets.iter().map(source).collect()
}

/// Where portals and links lead from.
struct Jumps<'a> {
    map: &'a Map,
    networks: Vec<Vec<Cell>>,
    links: HashMap<Cell, Vec<Cell>>,
}

impl<'a> Jumps<'a> {
    fn new(map: &'a Map) -> Self {
        let networks = vec![Vec::new(); map.network_names().len()];
        let mut jumps = Self { map, networks, links: Default::default() };
        if !jumps.networks.is_empty() {
            for cell in Window::whole(map).cells() {
                if let Some(portal) = map.tile(cell).and_then(|tile| tile.portal) {
                    jumps.networks[portal.network.index()].push(cell);
                }
            }
        }
        for link in map.links() {
            jumps.links.entry(link.to).or_default().push(link.from);
            if link.two_way {
                jumps.links.entry(link.from).or_default().push(link.to);
            }
        }
        jumps
    }

    /// The cells from which a jump lands on `cell`. A network gives its portals once.
    fn take_sources(&mut self, cell: Cell) -> Vec<Cell> {
        let mut sources = self.links.remove(&cell).unwrap_or_default();
        if let Some(portal) = self.map.tile(cell).and_then(|tile| tile.portal) {
            sources.append(&mut self.networks[portal.network.index()]);
        }
        sources
    }
}
