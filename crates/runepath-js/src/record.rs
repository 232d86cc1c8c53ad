//! Routes as words in the module's memory, which `js/src/route.ts` copies out and reads.
//!
//! A route is one entry for itself and then one for each move. An entry is [`WORDS`] words: a cell's
//! `x` and `y`, flags, and the low and high halves of a cost. A route's flags hold the number of its
//! moves where a move's hold its colour.

use std::cell::RefCell;

use runepath::{Cell, Cost, Map, Move, MoveKind, Route};

const WORDS: usize = 5;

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
        let count = routes.len() + routes.iter().flatten().map(|r| r.moves.len()).sum::<usize>();
        let bytes = count.saturating_mul(4 * WORDS);
        entries.try_reserve(count).map_err(|_| runepath::Error::OutOfMemory { bytes })?;
        for route in routes {
            let Some(route) = route else {
                entries.push(NO_ROUTE);
                continue;
            };
            let count = (route.moves.len() as u32) << COUNT_SHIFT;
            entries.push(entry(route.start, count | (ENDS * u32::from(route.reached)), route.cost));
            entries.extend(route.moves.iter().map(|step| {
                let color = step.color.map_or(0, |color| color.index() as u32 + 1);
                let kind = KINDS.iter().position(|&kind| kind == step.kind).unwrap_or(0) as u32;
                let flags = color << COUNT_SHIFT | kind << KIND_SHIFT;
                let flags = flags | (ENDS * u32::from(step.may_end));
                entry(step.to, flags, step.cost)
            }));
        }
        Ok(entries.as_ptr().addr())
    })
}

#[inline]
fn entry(Cell { x, y }: Cell, flags: u32, cost: Cost) -> [u32; WORDS] {
    let (flags, bits) = match cost {
        Cost::Int(whole) => (flags, whole as u64),
        Cost::Float(number) => (flags | IS_FLOAT, number.to_bits()),
    };
    [x, y, flags, bits as u32, (bits >> 32) as u32]
}

/// The route that [`write`] made these words of, with the colours of `map`.
pub fn read(words: &[u32], map: &Map) -> Route {
    let mut entries = words.as_chunks::<WORDS>().0.iter().map(|&[x, y, flags, low, high]| {
        let bits = u64::from(high) << 32 | u64::from(low);
        let is_float = flags & IS_FLOAT != 0;
        let cost =
            if is_float { Cost::Float(f64::from_bits(bits)) } else { Cost::Int(bits as i64) };
        (Cell::new(x, y), flags, cost)
    });
    let (start, flags, cost) = entries.next().expect("a route has an entry of its own");
    let moves = entries.map(|(to, flags, cost)| {
        let name =
            (flags >> COUNT_SHIFT).checked_sub(1).and_then(|i| map.color_names().get(i as usize));
        Move {
            kind: KINDS[(flags >> KIND_SHIFT & 3) as usize],
            to,
            cost,
            color: name.and_then(|name| map.color(name)),
            may_end: flags & ENDS != 0,
        }
    });
    Route { start, moves: moves.collect(), cost, reached: flags & ENDS != 0, slack: map.slack() }
}
