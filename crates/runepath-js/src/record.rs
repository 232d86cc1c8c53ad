//! Routes as words in the module's memory, which `js/src/route.ts` copies out and reads.
//!
//! A route is one entry for itself and then one for each run of like moves, so a straight stretch
//! costs no more to hand over than a step. An entry is [`WORDS`] words:
//!
//! | | two words | flags | two words | a count |
//! | --- | --- | --- | --- | --- |
//! | the route | its start | with the number of its runs | its cost | its moves |
//! | a run | how far each move goes | with their kind and colour | the cost of each | its moves |

use std::cell::RefCell;

use runepath::{Cell, Cost, Map, Move, MoveKind, Route};

const WORDS: usize = 6;
const FLAGS: usize = 2;
const MOVES: usize = 5;

const IS_FLOAT: u32 = 1;
/// A route reached a goal; a move may be a route's last.
const ENDS: u32 = 2;
const KIND_SHIFT: u32 = 2;
const COUNT_SHIFT: u32 = 4;
const NO_ROUTE: [u32; WORDS] = [u32::MAX; WORDS];

const KINDS: [MoveKind; 4] = [MoveKind::Step, MoveKind::Bridge, MoveKind::Portal, MoveKind::Link];

/// A longer buffer is let go before the next answer.
const KEPT_ENTRIES: usize = 1 << 16;

thread_local! {
    static ENTRIES: RefCell<Vec<[u32; WORDS]>> = const { RefCell::new(Vec::new()) };
}

/// Writes routes one after another, and gives the address at which they stay until the next call.
pub fn write(routes: &[Option<Route>]) -> runepath::Result<usize> {
    ENTRIES.with_borrow_mut(|entries| {
        entries.clear();
        entries.shrink_to(KEPT_ENTRIES);
        for route in routes {
            let most = 1 + route.as_ref().map_or(0, |route| route.moves.len());
            let bytes = most.saturating_mul(4 * WORDS);
            entries.try_reserve(most).map_err(|_| runepath::Error::OutOfMemory { bytes })?;
            match route {
                Some(route) => push_route(entries, route),
                None => entries.push(NO_ROUTE),
            }
        }
        Ok(entries.as_ptr().addr())
    })
}

fn push_route(entries: &mut Vec<[u32; WORDS]>, route: &Route) {
    let (head, mut from) = (entries.len(), route.start);
    entries.push(entry([from.x, from.y], ENDS * u32::from(route.reached), route.cost));
    let mut run = NO_ROUTE;
    for step in &route.moves {
        let color = step.color.map_or(0, |color| color.index() as u32 + 1);
        let kind = match step.kind {
            MoveKind::Step => 0,
            MoveKind::Bridge => 1,
            MoveKind::Portal => 2,
            MoveKind::Link => 3,
        };
        let flags = color << COUNT_SHIFT | kind << KIND_SHIFT | (ENDS * u32::from(step.may_end));
        let offset = [step.to.x.wrapping_sub(from.x), step.to.y.wrapping_sub(from.y)];
        let next = entry(offset, flags, step.cost);
        // Arrays would be compared by a call to `memcmp`, which is slow in WebAssembly.
        let ([a, b, c, d, e, _], [v, w, x, y, z, _]) = (next, run);
        if (a ^ v) | (b ^ w) | (c ^ x) | (d ^ y) | (e ^ z) == 0 {
            let last = entries.len() - 1;
            entries[last][MOVES] += 1;
        } else {
            run = next;
            entries.push(next);
        }
        from = step.to;
    }
    entries[head][FLAGS] |= ((entries.len() - head - 1) as u32) << COUNT_SHIFT;
    entries[head][MOVES] = route.moves.len() as u32;
}

#[inline(always)]
fn entry([x, y]: [u32; 2], flags: u32, cost: Cost) -> [u32; WORDS] {
    let (flags, bits) = match cost {
        Cost::Int(whole) => (flags, whole as u64),
        Cost::Float(number) => (flags | IS_FLOAT, number.to_bits()),
    };
    [x, y, flags, bits as u32, (bits >> 32) as u32, 1]
}

/// The route that [`write`] made these words of, with the colours of `map`.
pub fn read(words: &[u32], map: &Map) -> Route {
    let cost = |&[_, _, flags, low, high, _]: &[u32; WORDS]| {
        let bits = u64::from(high) << 32 | u64::from(low);
        match flags & IS_FLOAT {
            0 => Cost::Int(bits as i64),
            _ => Cost::Float(f64::from_bits(bits)),
        }
    };
    let entries = words.as_chunks::<WORDS>().0;
    let (head, runs) = entries.split_first().expect("a route has an entry of its own");
    let start = Cell::new(head[0], head[1]);
    let (mut to, mut moves) = (start, Vec::new());
    for run @ &[dx, dy, flags, .., count] in runs {
        let kind = KINDS[(flags >> KIND_SHIFT & 3) as usize];
        let name =
            (flags >> COUNT_SHIFT).checked_sub(1).and_then(|i| map.color_names().get(i as usize));
        let color = name.and_then(|name| map.color(name));
        for _ in 0..count {
            to = Cell::new(to.x.wrapping_add(dx), to.y.wrapping_add(dy));
            moves.push(Move { kind, to, cost: cost(run), color, may_end: flags & ENDS != 0 });
        }
    }
    Route { start, moves, cost: cost(head), reached: head[FLAGS] & ENDS != 0, slack: map.slack() }
}
