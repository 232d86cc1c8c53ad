//! The cell kernel: Dijkstra's search where a state is just a cell.
//!
//! Covers costs, colours, 8 moves, portals, links and unlimited bridges, in both directions. It
//! prices steps straight from the layers; cells near a link go by the rules instead.

use std::hint::select_unpredictable;

use super::dijkstra::{Node, Search, Work};
use super::goals::{Distance, Guide};
use super::sieve::{CHUNK, Leads, Sieve, sort_out_jumper};
use super::{Found, Scratch, Task};
use crate::key::{Arithmetic, Key, Price, UNREACHED};
use crate::simd::prefetch;
use crate::store::each_width;
use crate::walk::{Space, State, Walker};
use crate::{Moves, Result};

impl Node for u32 {
    #[inline(always)]
    fn of(state: State, _: &Space) -> Self {
        state.cell
    }

    #[inline(always)]
    fn state(self) -> State {
        State::fresh(self)
    }

    #[inline(always)]
    fn index(self) -> usize {
        self as usize
    }
}

/// The walker's shape must be flat.
pub(super) fn search<A: Arithmetic>(
    walker: Walker<A>,
    task: &Task,
    distance: Option<Distance>,
    scratch: &mut Scratch,
) -> Result<Found> {
    let (map, Scratch { labels, hubs, cell_lists, .. }) = (walker.map, scratch);
    let (search, exits) = (
        Search::new(walker, task, distance.map(Guide::Distance), labels, hubs, cell_lists)?,
        map.exits()?,
    );
    Ok(each_width!(
        &map.costs.layer,
        price => run(search, exits, |_| Price(*price)),
        prices => {
            let prices = &prices[..];
            run(search, exits, move |cell| Price(prices[cell as usize].into()))
        }
    ))
}

#[inline(always)]
fn run<A: Arithmetic>(
    search: Search<A, u32>,
    exits: &[u8],
    price: impl Fn(u32) -> Price + Copy,
) -> Found {
    let Walker { map, shape, .. } = search.walker;
    let is_rich = shape.colored || shape.bridging || map.has_jumps() || search.task.backward;
    let expand = match (map.rules.moves, is_rich) {
        (Moves::Four, false) => expand::<A, 4, false>,
        (Moves::Four, true) => expand::<A, 4, true>,
        (Moves::Eight, false) => expand::<A, 8, false>,
        (Moves::Eight, true) => expand::<A, 8, true>,
    };
    search.run(&mut |search, batch, work| expand(search, batch, work, exits, price))
}

/// Without `RICH`, the search runs forward over costs alone.
fn expand<A: Arithmetic, const MOVES: usize, const RICH: bool>(
    search: &mut Search<A, u32>,
    batch: &[(Key, u32)],
    work: &mut Work<u32>,
    exits: &[u8],
    price: impl Fn(u32) -> Price,
) {
    let (walker, scout, backward) = (search.walker, search.scout, RICH && search.task.backward);
    let map = walker.map;
    for chunk in batch.chunks(CHUNK) {
        let (mut leads, mut jumpers) = (Leads::new(&mut work.leads), 0u64);
        let (inverted, bound, mut expanded) =
            (&search.labels.inverted()[..exits.len()], search.bound, 0);
        for (node, &(key, cell)) in chunk.iter().enumerate() {
            let is_live = (inverted[cell as usize] == !key) & (key <= bound);
            expanded += usize::from(is_live);
            let open = exits[cell as usize]
                & match RICH {
                    true => sort_out_jumper(map, cell, is_live, node, &mut jumpers),
                    false => u8::from(is_live).wrapping_neg(),
                };
            scout.look::<A, MOVES>(&mut leads, inverted, (node, cell as usize, key), open);
        }

        let (mut fallen, mut labelled) = (Sieve::new(&mut work.fallen), 0);
        let (labels, width) = (search.labels.inverted().as_ptr(), map.width() as usize);
        let mut lower = search.labels.lowerer();
        for (node, direction) in leads.iter() {
            let (key, cell) = chunk[node];
            let next = cell.wrapping_add(scout.offsets[usize::from(direction.0)]);
            let (from, to) = if backward { (next, cell) } else { (cell, next) };
            let mut total =
                if MOVES == 8 { walker.entry(price(to), direction) } else { A::key(price(to)) };
            if RICH && walker.shape.bridging {
                total = A::add(total, select_unpredictable(map.is_blank(to), walker.bridge, 0));
            }
            let mut forbidden = 0;
            if RICH && walker.shape.colored {
                let change = map.colors.change(map.colors.code(from), map.colors.code(to));
                total = A::add(total, A::key(change.unwrap_or_default()));
                forbidden = select_unpredictable(change.is_some(), 0, UNREACHED);
            }

            let new = A::add(key, total) | forbidden;
            let old = lower(next as usize, new);
            // By the time that this cell is expanded, the rows beside it will have arrived.
            prefetch(labels.wrapping_add(next as usize + width));
            prefetch(labels.wrapping_add((next as usize).wrapping_sub(width)));
            fallen.push_if(new < old, (new, next));
            labelled += usize::from(old == UNREACHED);
        }
        drop(lower);
        search.tally(expanded, labelled);
        search.enqueue(fallen.take());
        search.expand_jumpers(chunk, jumpers, exits);
    }
}
