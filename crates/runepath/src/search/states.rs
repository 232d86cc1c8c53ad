//! The state kernel: Dijkstra's search over the rules themselves, for any map.
//!
//! Searching forward, it skips what another state does at least as well:
//! - Any state on a cell can stand in for any other there by paying for a turn and, on a blank, a
//!   change of colour. So each cell has a *ceiling*, at or above which arriving is of no use.
//! - Only the cheapest heading needs to turn; the others go straight on.
//! - A state is dominated by one that is no dearer and has used fewer charges.
//!
//! A search for a route is A*. Where distance is a poor bound, the cell kernel first finds a
//! better one: the cost to the goals with turns, spans, charges and the colours of blanks left out.

use std::hint::select_unpredictable;

use super::dijkstra::{Node, Search, Work};
use super::goals::Guide;
use super::scale::typical_cost;
use super::sieve::{CHUNK, Leads, Sieve, sort_out_jumper};
use super::{Found, Labels, Scratch, Task};
use crate::key::{Arithmetic, Key, Price, UNREACHED};
use crate::map::Shape;
use crate::walk::{Edge, Space, State, Walker};
use crate::{Map, MoveKind, Moves, Result};

impl Node for State {
    #[inline(always)]
    fn of(state: State) -> Self {
        state
    }

    #[inline(always)]
    fn state(self) -> State {
        self
    }

    #[inline(always)]
    fn index(self, space: &Space) -> usize {
        space.index(self)
    }
}

pub(super) fn search<A: Arithmetic>(
    map: &Map,
    task: &Task,
    scratch: &mut Scratch,
) -> Result<Found> {
    let walker = Walker::<A>::new(map, map.shape).thrifty();
    let mut guide = Guide::by_distance(&walker, &task.goals);
    if !task.goals.is_empty()
        && (guide.is_none() || map.shape.colored || map.shape.charges.is_some())
    {
        let (mut relaxed, (surcharge, charges)) =
            (Walker::<A>::new(map, map.shape.relaxed()), surcharge::<A>(map));
        relaxed.bridge = A::add(relaxed.bridge, surcharge);
        let (seeds, goals) = (task.goals.clone(), task.seeds.clone());
        let budget = task.budget.saturating_add(surcharge * u64::from(charges));
        let back = Task { seeds, goals, backward: true, budget, ..*task };
        let Some((_, reach)) = super::cells::search(relaxed, &back, None, scratch)?.goal else {
            return Ok(Found::default());
        };
        std::mem::swap(&mut scratch.labels, &mut scratch.relaxed);
        guide = Some(Guide::Relaxed { costs: &scratch.relaxed, reach, surcharge, charges });
    }
    let Scratch { labels, spare_labels: ceilings, fewest_used, hubs, state_lists, .. } = scratch;
    let (search, exits) =
        (Search::new(walker, task, guide, labels, hubs, state_lists)?, map.exits()?);
    if task.backward {
        return Ok(search.run(&mut |search, batch, _| {
            for &(key, state) in batch {
                if search.labels.get(search.space.index(state)) == key && key <= search.bound {
                    search.tally(1, 0);
                    search.expand_by_rules(state, key, exits[state.cell as usize]);
                }
            }
        }));
    }

    ceilings.reset(exits.len().saturating_mul(map.shape.tiers()))?;
    fewest_used.reset(if map.shape.charges.is_some() { search.space.tier() } else { 0 })?;
    let recolor =
        if map.shape.blank_colors == 0 { Some(Price(0)) } else { map.colors.dearest_change() };
    let blank_slack = recolor.map(|price| A::add(walker.turn, A::key(price)));
    let mut forward = Forward { exits, ceilings, fewest_used, blank_slack };
    let expand = match (map.shape.turns, map.shape.bridging) {
        (true, false) => Forward::expand::<A, true, false>,
        (false, true) => Forward::expand::<A, false, true>,
        _ => Forward::expand::<A, true, true>,
    };
    Ok(search.run(&mut |search, batch, work| expand(&mut forward, search, batch, work)))
}

/// Unlimited bridges are a poor model of a few. So the relaxed search pays this much more for each,
/// and the guide takes it off again for each of the charges that are left. Returns both.
fn surcharge<A: Arithmetic>(map: &Map) -> (Key, u32) {
    match map.shape.charges {
        // With floats, taking it off could round the bound up.
        Some(charges @ ..=8) if A::EXACT => ((10.0 * typical_cost(map)).min(1e15) as Key, charges),
        _ => (0, 0),
    }
}

struct Forward<'a> {
    exits: &'a [u8],
    /// By charges used, then by cell.
    ceilings: &'a mut Labels,
    /// For each state but for its charges, the fewest with which it has been expanded.
    fewest_used: &'a mut Labels,
    /// The most that one state on a blank can save over another; `None` if there is no limit.
    blank_slack: Option<Key>,
}

impl Forward<'_> {
    /// `TURNS` and `BRIDGES` may be false only where the rule is absent, which then compiles away.
    fn expand<A: Arithmetic, const TURNS: bool, const BRIDGES: bool>(
        &mut self,
        search: &mut Search<A, State>,
        batch: &[(Key, State)],
        work: &mut Work<State>,
    ) {
        let mut walker = search.walker;
        if !BRIDGES {
            walker.shape = Shape { colored: walker.shape.colored, ..Shape::default() };
        }
        walker.shape.turns = TURNS && search.walker.shape.turns;
        let space = search.space.under(walker.shape);
        for chunk in batch.chunks(CHUNK) {
            let mut leads = Leads::new(&mut work.leads);
            let jumpers = self.scout(search, &walker, &space, chunk, &mut leads);

            let (mut fallen, mut labelled) = (Sieve::new(&mut work.fallen), 0);
            for (node, direction) in leads.iter() {
                let (key, state) = chunk[node];
                let next = state.cell.wrapping_add(walker.map.grid.offset(direction));
                let (first, last) = walker.colors_to_take(state, next);
                for color in u32::from(first)..u32::from(last) + 1 {
                    let Ok(edge) = walker.plain_step(state, direction, color as u16) else {
                        continue;
                    };
                    let new = A::add(key, edge.fare.total::<A>());
                    let new = new | self.bar(&walker, edge, new);
                    let old = search.labels.lowerer()(space.index(edge.to), new);
                    labelled += usize::from((old == UNREACHED) & (new < old));
                    fallen.push_if(new < old, (new, edge.to));
                    if BRIDGES && fallen.is_full() {
                        search.enqueue(fallen.take());
                    }
                }
            }
            search.tally(0, labelled);
            search.enqueue(fallen.take());
            search.expand_jumpers(chunk, jumpers, self.exits);
        }
    }

    /// Lists the leads from a chunk. Returns a bit for each node that must go by the rules.
    #[inline(always)]
    fn scout<A: Arithmetic>(
        &mut self,
        search: &mut Search<A, State>,
        walker: &Walker<A>,
        space: &Space,
        chunk: &[(Key, State)],
        leads: &mut Leads,
    ) -> u64 {
        let (map, scout, mut jumpers, mut expanded) = (walker.map, search.scout, 0, 0);
        for (node, &(key, state)) in chunk.iter().enumerate() {
            let index = space.index(state);
            let mut is_live = (search.labels.get(index) == key) & (key <= search.bound);
            expanded += usize::from(is_live);
            if walker.shape.charges.is_some() && is_live {
                is_live = self.uses_fewest(search.labels, space.tier(), state, index);
            }
            let mut open = self.exits[state.cell as usize];
            if walker.shape.turns
                && let Some(heading) = state.heading
            {
                let first = index - 1 - usize::from(heading.0);
                let is_cheapest = search.labels.least(first..first + space.headings) == key;
                open &= select_unpredictable(is_cheapest, u8::MAX, heading.bit());
            }
            open &= sort_out_jumper(map, state.cell, is_live, node, &mut jumpers);
            let ceilings = &self.ceilings.inverted()[state.used as usize * self.exits.len()..];
            match map.rules.moves {
                Moves::Four => scout.look::<A, 4>(leads, ceilings, (node, state.cell, key), open),
                Moves::Eight => scout.look::<A, 8>(leads, ceilings, (node, state.cell, key), open),
            }
        }
        search.tally(expanded, 0);
        jumpers
    }

    /// All ones if an arrival at this key is at or above its cell's ceiling; else zero, and the
    /// ceiling comes down to suit.
    #[inline(always)]
    fn bar<A: Arithmetic>(&mut self, walker: &Walker<A>, edge: Edge, key: Key) -> Key {
        let slack =
            if edge.kind == MoveKind::Bridge { self.blank_slack } else { Some(walker.turn) };
        // A state that is late in its run of blanks cannot stand in for an earlier one.
        let ceiling =
            slack.filter(|_| edge.to.run <= 1).map_or(UNREACHED, |slack| A::add(key, slack));
        let index = edge.to.used as usize * self.exits.len() + edge.to.cell as usize;
        self.ceilings.touch(index);
        select_unpredictable(key < self.ceilings.lowerer()(index, ceiling), 0, UNREACHED)
    }

    /// Whether no like state with fewer charges used is as cheap.
    #[inline(always)]
    fn uses_fewest(&mut self, labels: &Labels, tier: usize, state: State, index: usize) -> bool {
        let untiered = index - state.used as usize * tier;
        let fewest = self.fewest_used.get(untiered);
        self.fewest_used.lower(untiered, state.used.into());
        fewest >= state.used.into()
            || labels.get(untiered + fewest as usize * tier) > labels.get(index)
    }
}
