//! The cell kernel: Dijkstra's search where a state is just a cell.
//!
//! Covers costs, colours, 8 moves, portals and links, in both directions; not turns or bridges.
//!
//! On a random map no branch about a neighbour can be predicted, so there are none. A closed exit
//! leads back to the cell itself, whose label cannot fall; every neighbour is written to a list
//! whose end moves on only if its label did fall. Cells near a link go by the rules instead.

use std::hint::select_unpredictable;

use super::dijkstra::{Node, Search};
use super::{Found, Scratch, Task};
use crate::cell::Direction;
use crate::key::{Arithmetic, Key, Price, UNREACHED};
use crate::store::each_width;
use crate::walk::{Space, State};
use crate::{Map, Moves, Result};

impl Node for u32 {
    #[inline(always)]
    fn of(state: State) -> Self {
        state.cell
    }

    #[inline(always)]
    fn state(self) -> State {
        State::fresh(self)
    }

    #[inline(always)]
    fn index(self, _: &Space) -> usize {
        self as usize
    }
}

pub(super) fn search<A: Arithmetic>(
    map: &Map,
    task: &Task,
    scratch: &mut Scratch,
) -> Result<Found> {
    let exits = map.exits()?;
    let Scratch { labels, hubs, cell_lists, .. } = scratch;
    let search = Search::<A, u32>::new(map, task, labels, hubs, cell_lists)?;
    Ok(search.run(|search, batch| {
        each_width!(
            &map.costs.layer,
            price => expand_any(search, batch, exits, |_| Price(*price)),
            prices => {
                let prices = &prices[..exits.len()];
                expand_any(search, batch, exits, |cell| Price(prices[cell].into()))
            }
        )
    }))
}

#[inline(always)]
fn expand_any<A: Arithmetic>(
    search: &mut Search<A, u32>,
    batch: &[(Key, u32)],
    exits: &[u8],
    price: impl Fn(usize) -> Price,
) {
    let map = search.walker.map;
    match (map.rules.moves, map.shape.colored || map.has_jumps() || search.task.backward) {
        (Moves::Four, false) => expand::<A, 4, false>(search, batch, exits, price),
        (Moves::Four, true) => expand::<A, 4, true>(search, batch, exits, price),
        (Moves::Eight, false) => expand::<A, 8, false>(search, batch, exits, price),
        (Moves::Eight, true) => expand::<A, 8, true>(search, batch, exits, price),
    }
}

/// Without `RICH`, the search runs forward over costs alone.
#[inline(never)]
fn expand<A: Arithmetic, const MOVES: usize, const RICH: bool>(
    search: &mut Search<A, u32>,
    batch: &[(Key, u32)],
    exits: &[u8],
    price: impl Fn(usize) -> Price,
) {
    let (walker, backward, bound) = (search.walker, RICH && search.task.backward, search.bound);
    let map = walker.map;
    let offsets: [u32; MOVES] = std::array::from_fn(|d| map.grid.offset(Direction(d as u8)));
    let mut fallen = std::mem::take(&mut search.lists.spare);
    if fallen.len() < batch.len() * MOVES {
        fallen.resize(batch.len() * MOVES * 2, (0, 0));
    }

    let (mut count, mut expanded, mut labelled) = (0, 0, 0);
    for &(key, cell) in batch {
        let is_live = (search.labels.get(cell as usize) == key) & (key <= bound);
        expanded += usize::from(is_live);
        let open = select_unpredictable(is_live, exits[cell as usize], 0);
        if RICH && (map.portals.contains(cell) | map.links.are_near(cell)) && is_live {
            search.try_portal(State::fresh(cell), key);
            if map.links.are_near(cell) {
                search.expand_by_rules(&walker, State::fresh(cell), key, open);
                continue;
            }
        }
        let labels = &mut search.labels.inverted()[..exits.len()];
        for (d, &offset) in offsets.iter().enumerate() {
            let next = select_unpredictable(open >> d & 1 != 0, cell.wrapping_add(offset), cell);
            let (from, to) = if backward { (next, cell) } else { (cell, next) };
            let mut total = walker.entry(price(to as usize), Direction(d as u8));
            let mut forbidden = 0;
            if RICH && map.shape.colored {
                let change = map.colors.change(map.colors.code(from), map.colors.code(to));
                total = A::add(total, A::key(change.unwrap_or_default()));
                forbidden = select_unpredictable(change.is_some(), 0, UNREACHED);
            }
            let new = A::add(key, total) | forbidden;
            let old = !labels[next as usize];
            labels[next as usize] = !new.min(old);
            fallen[count] = (new, next);
            count += usize::from(new < old);
            labelled += usize::from(old == UNREACHED);
        }
    }
    search.expanded += expanded;
    search.labelled += labelled;

    for &(key, cell) in &fallen[..count] {
        search.labels.touch(cell as usize);
        search.enqueue(key, cell);
    }
    search.lists.spare = fallen;
}
