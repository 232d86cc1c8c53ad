//! The cell kernel: Dijkstra's search where a state is just a cell.
//!
//! It takes up to eight moves from the plane of exits, and is compiled once for plain costs and
//! once for all that it supports. Cells by a forced link or a joined edge go by the rules instead.

use crate::grid::simd::prefetch;
use crate::grid::{Arithmetic, Key, Price, UNREACHED, each_width};
use crate::model::{Features, Model, State};
use crate::search::dijkstra::{Rest, Search, Work};
use crate::search::heuristic::{Distance, Heuristic};
use crate::search::labels::Labels;
use crate::search::scratch::Scratch;
use crate::search::task::{Found, Task};
use crate::search::worklist::{CHUNK, Candidates, Worklist};
use crate::types::Result;

/// These need nothing but the plane of exits and the layer of costs.
const PLAIN: Features = Features::of(&[
    Features::DIAGONALS,
    Features::HEXES,
    Features::MOVE_LIST,
    Features::LEAPS,
    Features::CLOSED_SIDES,
    Features::SLOPE_LIMITS,
    Features::LONE_BRIDGES,
    Features::COSTS,
    Features::LENGTHS,
    Features::OBLONG_CELLS,
    Features::MEAN,
    Features::NO_END,
    Features::INITIAL,
]);

pub(super) const SUPPORTS: Features = Features::of(&[
    PLAIN,
    Features::WRAP,
    Features::SLOPES,
    Features::COLORS,
    Features::COLOR_TABLE,
    Features::BRIDGES,
    Features::JUMPS,
    Features::PRICED_LINKS,
    Features::FORCED_LINKS,
    Features::HUGE_JUMPS,
    Features::AVOID,
    Features::STOP,
    Features::EXTRA,
    Features::BACKWARD,
]);

pub(super) fn search<A: Arithmetic>(
    model: &Model<A>,
    task: &Task,
    distance: Option<Distance>,
    Scratch { labels, hubs, cell_lists, .. }: &mut Scratch,
) -> Result<Found> {
    let exits = &model.exit_plane()?[..model.board.grid.len()];
    labels.reset(exits.len())?;
    let search =
        Search::new(model, task, distance.map(Heuristic::Distance), labels, hubs, cell_lists)?;
    let found = each_width!(
        &model.board.costs.layer,
        price => run(search, exits, |_| Price(*price)),
        prices => {
            let prices = &prices[..];
            run(search, exits, move |cell| Price(prices[cell as usize].into()))
        }
    );
    Ok(found?.unwrap_or_default())
}

#[inline(always)]
fn run<A: Arithmetic>(
    search: Search<A, Labels>,
    exits: &[u8],
    cost: impl Fn(u32) -> Price + Copy,
) -> Result<Option<Found>> {
    let model = search.model;
    let expand = match (
        model.board.lattice.directions(model.is_backward()) < 16,
        model.features.is_within(PLAIN),
    ) {
        (true, true) => expand::<A, 4, true>,
        (true, false) => expand::<A, 4, false>,
        (false, true) => expand::<A, 8, true>,
        (false, false) => expand::<A, 8, false>,
    };
    search.run(usize::MAX, &mut |search, batch, work| expand(search, batch, work, exits, cost))
}

fn expand<A: Arithmetic, const MOVES: usize, const IS_PLAIN: bool>(
    search: &mut Search<A, Labels>,
    batch: &[(Key, u32)],
    work: &mut Work<u32>,
    exits: &[u8],
    cost: impl Fn(u32) -> Price + Copy,
) -> Result<()> {
    let (model, lookahead) = (search.model, search.lookahead);
    let features = model.features & if IS_PLAIN { PLAIN } else { SUPPORTS };
    for chunk in batch.chunks(CHUNK) {
        let (mut candidates, mut rest) = (Candidates::new(&mut work.candidates), Rest::default());
        let (inverted, bound, mut expanded) =
            (&search.labels.inverted()[..exits.len()], search.bound, 0);
        for (nth, &(key, cell)) in chunk.iter().enumerate() {
            let is_live = (inverted[cell as usize] == !key) & (key <= bound);
            expanded += usize::from(is_live);
            let open = search.sort_out(
                features,
                (nth, State::on(cell)),
                (is_live, exits[cell as usize]),
                &mut rest,
            );
            let is_of_use =
                |next: usize, least: Key| inverted.get(next).is_some_and(|&label| label < !least);
            lookahead.look::<A, MOVES>(&mut candidates, (nth, cell, key), open, is_of_use);
        }

        let (mut fallen, mut labelled) = (Worklist::new(&mut work.fallen), 0);
        let (labels, width) = (search.labels.inverted().as_ptr(), model.board.grid.width as usize);
        let mut lower = search.labels.lowerer();
        for (nth, direction) in candidates.iter() {
            let (key, cell) = chunk[nth];
            let next = cell.wrapping_add(lookahead.offsets[usize::from(direction.0)]);
            let step =
                model.plain_step(features, (State::on(cell), direction, next), 0, cost, |_, _| {});
            let new = A::add(key, step.price) | u64::from(!step.breaches.are_none()).wrapping_neg();
            let old = lower(next as usize, new);
            // By the time that this cell is expanded, the rows beside it will have arrived.
            prefetch(labels.wrapping_add(next as usize + width));
            prefetch(labels.wrapping_add((next as usize).wrapping_sub(width)));
            fallen.push_if(new < old, (new, next));
            labelled += usize::from(old == UNREACHED);
        }
        drop(lower);
        search.tally(expanded, labelled);
        search.enqueue(fallen.take())?;
        search.expand_rest(chunk, rest)?;
    }
    Ok(())
}
