//! The state kernel: Dijkstra's search over the rules themselves, for any map.
//!
//! Searching forward, it skips what another state on the same site does at least as well:
//! - Only the cheapest heading needs to turn. The others go straight on, and not even that once
//!   they are a whole turn dearer.
//! - A state is dominated by one that is no dearer and has used fewer charges, or stands earlier
//!   in its run of blanks.

use fearless_simd::dispatch;

use super::dijkstra::{Node, Search};
use super::{Found, Labels, Scratch, Task};
use crate::key::Arithmetic;
use crate::walk::{Space, State};
use crate::{Map, Result};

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
    let exits = map.exits()?;
    let Scratch { labels, spare_labels: fewest_used, hubs, state_lists, .. } = scratch;
    let search = Search::<A, State>::new(map, task, labels, hubs, state_lists)?;
    if map.shape.charges.is_some() {
        fewest_used.reset(search.space.tier())?;
    }
    let walker = search.walker;
    Ok(dispatch!(crate::simd::level(), _ => search.run(#[inline(always)] |search, batch| {
        for &(key, state) in batch {
            let index = search.space.index(state);
            if search.labels.get(index) != key || key > search.bound {
                continue;
            }
            search.expanded += 1;
            let useful = match task.backward {
                true => Some(u8::MAX),
                false => useful_directions(search, fewest_used, state, index),
            };
            if let Some(directions) = useful {
                search.try_portal(state, key);
                search.expand_by_rules(&walker, state, key, exits[state.cell as usize] & directions);
            }
        }
    })))
}

/// The directions in which no other state does as well; `None` if this one is of no use at all.
#[inline(always)]
fn useful_directions<A: Arithmetic>(
    search: &Search<A, State>,
    fewest_used: &mut Labels,
    state: State,
    index: usize,
) -> Option<u8> {
    let (labels, space) = (&*search.labels, &search.space);
    let key = labels.get(index);
    if state.run > 1 && labels.get(index - space.headings) <= key {
        return None;
    }
    if search.walker.shape.charges.is_some() {
        let untiered = index - state.used as usize * space.tier();
        let fewest = fewest_used.get(untiered);
        if fewest < state.used.into()
            && labels.get(untiered + fewest as usize * space.tier()) <= key
        {
            return None;
        }
        fewest_used.lower(untiered, state.used.into());
    }
    let Some(heading) = state.heading else { return Some(u8::MAX) };
    let first = index - 1 - usize::from(heading.0);
    let cheapest = labels.least(first..first + space.headings);
    if key == cheapest {
        Some(u8::MAX)
    } else {
        (key < A::add(cheapest, search.walker.turn)).then_some(heading.bit())
    }
}
