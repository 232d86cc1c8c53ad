//! Expanding states forward, while skipping what another state does at least as well:
//! - Any state on a cell can stand in for any other there by paying for a turn and, on a blank, a
//!   change of colour. So each cell has a *ceiling*, at or above which arriving is of no use.
//! - Only the cheapest heading needs to turn; the others go straight on.
//! - A state is dominated by one that is no dearer and has used fewer charges.

use std::hint::select_unpredictable;

use super::Slot;
use super::steps::{self, Step};
use crate::key::{Arithmetic, Key, Price, UNREACHED};
use crate::search::dijkstra::{Search, Work, is_sparse};
use crate::search::sieve::{CHUNK, Leads, ROOM, Sieve, retain, sort_out_jumper};
use crate::search::{Found, Labels};
use crate::walk::{Space, State};
use crate::{Moves, Result};

/// What the forward search keeps between queries.
#[derive(Default)]
pub(in crate::search) struct Memory {
    /// By charges used, then by cell. Without turns the labels serve instead. That of ground is its
    /// ceiling. A blank of several states keeps theirs elsewhere, so its cell's label is free; a
    /// field reads that too, but takes the least for a cell, and a ceiling is never less.
    ceilings: Labels,
    /// For each state but for its charges, the fewest with which it has been expanded.
    fewest_used: Labels,
    steps: Option<Box<[[Step; ROOM]; 2]>>,
}

impl Memory {
    pub fn bytes(&self) -> usize {
        self.ceilings.bytes() + self.fewest_used.bytes()
    }
}

struct Forward<'a> {
    exits: &'a [u8],
    ceilings: Option<&'a mut Labels>,
    fewest_used: &'a mut Labels,
    /// The most that one state on a blank can save over another; `None` if there is no limit.
    blank_slack: Option<Key>,
}

pub(super) fn run<A: Arithmetic>(
    search: Search<A, Slot>,
    exits: &[u8],
    memory: &mut Memory,
) -> Result<Found> {
    let Memory { ceilings, fewest_used, steps } = memory;
    let (walker, space) = (search.walker, search.space);
    let (map, shape) = (walker.map, walker.shape);
    let is_sparse = is_sparse(&walker, search.task);
    ceilings.reset_for(if shape.turns { space.len() / space.headings } else { 0 }, is_sparse)?;
    fewest_used.reset_for(if shape.charges.is_some() { space.tier() } else { 0 }, is_sparse)?;
    let recolor =
        if shape.blank_colors == 0 { Some(Price(0)) } else { map.colors.dearest_change() };
    let blank_slack = recolor.map(|price| A::add(walker.turn, A::key(price)));
    let mut forward =
        Forward { exits, ceilings: shape.turns.then_some(ceilings), fewest_used, blank_slack };
    let steps = steps.get_or_insert_with(|| Box::new([[Step::default(); _]; _]));
    Ok(search.run(&mut |search, batch, work| {
        batch.chunks(CHUNK).for_each(|chunk| forward.expand(search, chunk, work, steps));
    }))
}

impl Forward<'_> {
    fn expand<A: Arithmetic>(
        &mut self,
        search: &mut Search<A, Slot>,
        chunk: &[(Key, Slot)],
        work: &mut Work<Slot>,
        [room, spare]: &mut [[Step; ROOM]; 2],
    ) {
        let (mut open, mut leads) = ([0; CHUNK], Leads::new(&mut work.leads));
        let jumpers = self.open_exits(search, chunk, &mut open[..chunk.len()]);
        match search.walker.map.rules.moves {
            Moves::Four => self.look::<A, 4>(search, chunk, &open, &mut leads),
            Moves::Eight => self.look::<A, 8>(search, chunk, &open, &mut leads),
        }

        let (walker, shape) = (search.walker, search.walker.shape);
        let (mut steps, mut bridges) =
            (steps::list(&walker, &search.scout.offsets, (chunk, &leads), room), &[][..]);
        if shape.bridging {
            (steps, bridges) = steps::part(&walker.map.blanks, steps, spare);
        }
        if shape.colored {
            steps = steps::change_color(&walker, steps);
        }
        if shape.turns {
            steps = self.bar(search, steps, Some(walker.turn));
        }
        arrive(search, steps, &mut work.fallen, |space, state| space.on_ground(state));
        if !bridges.is_empty() {
            steps::bridge(&walker, bridges, room, |mut steps| {
                if shape.turns || shape.blank_variants() > 1 {
                    steps = self.bar(search, steps, self.blank_slack);
                }
                arrive(search, steps, &mut work.fallen, |space, state| space.on_blank(state));
            });
        }
        search.expand_jumpers(chunk, jumpers, self.exits);
    }

    /// Writes the directions in which each node may gain by stepping. Returns a bit for each node
    /// that must go by the rules.
    #[inline(never)]
    fn open_exits<A: Arithmetic>(
        &mut self,
        search: &mut Search<A, Slot>,
        chunk: &[(Key, Slot)],
        open: &mut [u8],
    ) -> u64 {
        let (map, shape, space) = (search.walker.map, search.walker.shape, &search.space);
        let (labels, mut expanded, mut jumpers) = (&*search.labels, 0, 0);
        for (open, &(key, slot)) in open.iter_mut().zip(chunk) {
            let is_live = (labels.get(slot.index) == key) & (key <= search.bound);
            expanded += usize::from(is_live);
            *open = u8::from(is_live).wrapping_neg();
        }
        if shape.charges.is_some() {
            for (open, &(key, slot)) in open.iter_mut().zip(chunk).filter(|(open, _)| **open != 0) {
                *open = u8::from(self.uses_fewest(labels, space.tier(), key, slot)).wrapping_neg();
            }
        }
        if map.has_jumps() {
            for (node, (open, (_, slot))) in open.iter_mut().zip(chunk).enumerate() {
                *open = sort_out_jumper(map, slot.state.cell, *open != 0, node, &mut jumpers);
            }
        }
        if shape.turns {
            for (open, &(key, Slot { state, index })) in open.iter_mut().zip(chunk) {
                let Some(heading) = state.heading else { continue };
                let first = index - 1 - usize::from(heading.0);
                let is_cheapest = labels.least(first..first + space.headings) == key;
                *open &= select_unpredictable(is_cheapest, u8::MAX, heading.bit());
            }
        }
        search.tally(expanded, 0);
        jumpers
    }

    /// Whether no like state with fewer charges used is as cheap.
    #[inline(always)]
    fn uses_fewest(
        &mut self,
        labels: &Labels,
        tier: usize,
        key: Key,
        Slot { state, index }: Slot,
    ) -> bool {
        let (used, untiered) = (Key::from(state.used), index - state.used as usize * tier);
        self.fewest_used.touch(untiered);
        let fewest = self.fewest_used.lowerer()(untiered, used).min(used);
        (fewest == used) | (labels.get(untiered + fewest as usize * tier) > key)
    }

    /// Lists the steps that might come in below the ceiling of the next cell.
    #[inline(never)]
    fn look<A: Arithmetic, const MOVES: usize>(
        &self,
        search: &Search<A, Slot>,
        chunk: &[(Key, Slot)],
        open: &[u8; CHUNK],
        leads: &mut Leads,
    ) {
        let ceilings = self.ceilings.as_deref().unwrap_or(search.labels).inverted();
        for (node, (&(key, Slot { state, .. }), open)) in chunk.iter().zip(open).enumerate() {
            let exits = open & self.exits[state.cell as usize];
            search.scout.look::<A, MOVES>(
                leads,
                ceilings,
                (node, search.space.place(state), key),
                exits,
            );
        }
    }

    /// Drops the steps that arrive at or above a ceiling, and brings the ceilings down to suit the
    /// others, which can stand in for any state at `slack` more.
    #[inline(never)]
    fn bar<'s, A: Arithmetic>(
        &mut self,
        search: &mut Search<A, Slot>,
        steps: &'s mut [Step],
        slack: Option<Key>,
    ) -> &'s mut [Step] {
        let (space, ceilings) =
            (search.space, self.ceilings.as_deref_mut().unwrap_or(search.labels));
        retain(steps, |step| {
            let (key, place) = (A::add(step.key, step.fare), space.place(step.to));
            // A state that is late in its run of blanks cannot stand in for an earlier one.
            let stands_in = slack.is_some() & (step.to.run <= 1);
            let ceiling =
                select_unpredictable(stands_in, A::add(key, slack.unwrap_or(0)), UNREACHED);
            ceilings.touch(place);
            key < ceilings.lowerer()(place, ceiling)
        })
    }
}

/// Lowers the labels at the ends of steps, and queues those that fell.
#[inline(never)]
fn arrive<A: Arithmetic>(
    search: &mut Search<A, Slot>,
    steps: &[Step],
    fallen: &mut [(Key, Slot); ROOM],
    index_of: impl Fn(&Space, State) -> usize,
) {
    let (space, mut fallen, mut labelled) = (search.space, Sieve::new(fallen), 0);
    let mut lower = search.labels.lowerer();
    for step in steps {
        let (new, index) = (A::add(step.key, step.fare), index_of(&space, step.to));
        let old = lower(index, new);
        labelled += usize::from(old == UNREACHED);
        fallen.push_if(new < old, (new, Slot { state: step.to, index }));
    }
    drop(lower);
    search.tally(0, labelled);
    search.enqueue(fallen.take());
}
