//! Why there is no route.
//!
//! A flood spreads from the goals over everything but walls, heeding no rule, until it meets a cell
//! that the walker can reach. The engine is then asked to replay that one step, and its refusal is
//! the reason. If the flood meets none, walls alone are to blame.

use std::collections::{HashMap, VecDeque};

use runepath::{Cell, Claim, Field, Map, Moves, Terrain};

use crate::grid::Window;
use crate::words::Notation;

/// The engine is asked about this many steps at most: each takes a replay of a whole route.
const MOST_TRIES: usize = 8;

/// A sentence on what keeps the cells in `reach` from `goals`.
pub(crate) fn obstacle(
    map: &Map,
    reach: &Field,
    goals: &[Cell],
    notation: Notation,
) -> Option<String> {
    let the_goal = if goals.len() == 1 { "the goal" } else { "every goal" };
    let is_open = |cell: Cell| map.terrain(cell).is_some_and(|terrain| terrain != Terrain::Wall);
    if !goals.iter().any(|&goal| is_open(goal)) {
        return goals.first().map(|_| format!("There is a wall on {the_goal}."));
    }
    let mut gaps = gaps(map, reach, goals.iter().copied().filter(|&goal| is_open(goal))).peekable();
    if gaps.peek().is_none() {
        return Some(format!("Walls cut {the_goal} off."));
    }
    gaps.take(MOST_TRIES).find_map(|[from, to]| {
        let route = reach.route(map, from).ok()??;
        let claims = route.moves.iter().map(Claim::from).chain([to.into()]);
        let runepath::Error::IllegalMove { reason, .. } = map.replay(route.start, claims).err()?
        else {
            return None;
        };
        let [from, to] = [from, to].map(|cell| notation.cell(cell));
        Some(format!("The step from {from} to {to} {reason}."))
    })
}

/// The steps out of `reach` that would lead on to a goal if no rule barred the way, nearest first.
fn gaps(
    map: &Map,
    reach: &Field,
    goals: impl Iterator<Item = Cell>,
) -> impl Iterator<Item = [Cell; 2]> {
    let index = |cell: Cell| cell.y as usize * map.width() as usize + cell.x as usize;
    let mut is_seen = vec![false; map.width() as usize * map.height() as usize];
    let mut queue: VecDeque<_> = goals.map(|goal| [goal, goal]).collect();
    let mut jumps = Jumps::new(map);
    std::iter::from_fn(move || {
        loop {
            let [cell, next] = queue.pop_front()?;
            if reach.get(cell).is_some() {
                return Some([cell, next]);
            }
            if !std::mem::replace(&mut is_seen[index(cell)], true) {
                let sources = neighbors(map, cell).chain(jumps.take_sources(cell));
                let open = sources.filter(|&source| {
                    map.terrain(source).is_some_and(|terrain| terrain != Terrain::Wall)
                        && !is_seen[index(source)]
                });
                queue.extend(open.map(|source| [source, cell]));
            }
        }
    })
}

fn neighbors(map: &Map, Cell { x, y }: Cell) -> impl Iterator<Item = Cell> {
    let offsets = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
    let count = if map.rules().moves == Moves::Four { 4 } else { 8 };
    let cell = move |(dx, dy)| Cell { x: x.wrapping_add_signed(dx), y: y.wrapping_add_signed(dy) };
    offsets.into_iter().take(count).map(cell)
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
