//! Following each leg from a label to the labels at its end.

use std::iter::successors;

use super::{PLAIN, SUPPORTS, Slots, headings};
use crate::grid::{Arithmetic, Key, UNREACHED};
use crate::model::{Features, Model, State, Walker};
use crate::search::dijkstra::{Lists, Search, Store, Work};
use crate::search::heuristic::Heuristic;
use crate::search::hubs::Hubs;
use crate::search::labels::Labels;
use crate::search::task::{Found, Task};
use crate::search::worklist::{ROOM, Worklist};
use crate::types::Result;

/// A cell and one of its slots.
type Node = (u32, u32);

struct LegLabels<'a> {
    labels: &'a mut Labels,
    slots: Slots,
}

impl Store for LegLabels<'_> {
    type Node = Node;
    const IS_PAGED: bool = false;

    #[inline(always)]
    fn cell((cell, _): Node) -> u32 {
        cell
    }

    #[inline(always)]
    fn state(&self, (cell, _): Node) -> State {
        State::on(cell)
    }

    /// Only starts come this way.
    fn lower(&mut self, state: State, key: Key) -> Result<(Node, Key)> {
        let old = self.labels.lower(self.slots.index(state.cell, 0), key);
        Ok(((state.cell, 0), old.unwrap_or(key)))
    }

    #[inline(always)]
    fn touch(&mut self, (cell, slot): Node) {
        self.labels.touch(self.slots.index(cell, slot as u8));
    }
}

/// Leaves its labels in `labels`.
pub(in crate::kernel) fn search<A: Arithmetic>(
    model: &Model<A>,
    task: &Task,
    heuristic: Option<Heuristic>,
    (labels, hubs, lists): (&mut Labels, &mut Hubs, &mut Lists<Node>),
) -> Result<Found> {
    let (slots, exits) = (Slots::of(model), model.exit_plane()?);
    labels.reset(model.board.grid.len() * slots.0)?;
    let mut turns = [[UNREACHED; 9]; 9];
    for (before, after) in headings(model).flat_map(|a| headings(model).map(move |b| (a, b))) {
        turns[usize::from(before)][usize::from(after)] = model.turn_between(before, after);
    }
    let expand = match (model.has(Features::ICE), model.features.is_within(PLAIN)) {
        (true, true) => slide::<A, true>,
        (true, false) => slide::<A, false>,
        (false, true) => run::<A, true>,
        (false, false) => run::<A, false>,
    };
    let found = Search::new(model, task, heuristic, &mut LegLabels { labels, slots }, hubs, lists)?
        .run(usize::MAX, &mut |search, batch, work: &mut Work<Node>| {
            let fallen = Worklist::new(&mut work.fallen);
            let mut expander = Expander { search, fallen, exits, turns: &turns, labelled: 0 };
            expand(&mut expander, batch)?;
            expander.flush()
        })?;
    Ok(found.unwrap_or_default())
}

struct Expander<'e, 'a, 'l, A> {
    search: &'e mut Search<'a, A, LegLabels<'l>>,
    fallen: Worklist<'e, (Key, Node)>,
    exits: &'e [u8],
    /// By the headings before and after.
    turns: &'e [[Key; 9]; 9],
    labelled: usize,
}

impl<A: Arithmetic> Expander<'_, '_, '_, A> {
    #[inline(always)]
    fn label(&self, cell: u32, slot: u8) -> Key {
        let LegLabels { labels, slots } = &*self.search.labels;
        labels.get(slots.index(cell, slot))
    }

    /// Whether a queued node is still worth expanding.
    #[inline(always)]
    fn takes(&mut self, (key, (cell, slot)): (Key, Node)) -> bool {
        let is_live = (self.label(cell, slot as u8) == key) & (key <= self.search.bound);
        self.search.tally(is_live.into(), 0);
        is_live
    }

    /// [`make_room`](Self::make_room) must come before the slots of each cell.
    #[inline(always)]
    fn lower(&mut self, cell: u32, slot: u8, key: Key) {
        let LegLabels { labels, slots } = &mut *self.search.labels;
        let old = labels.lowerer()(slots.index(cell, slot), key);
        self.fallen.push_if(key < old, (key, (cell, slot.into())));
        self.labelled += usize::from((old == UNREACHED) & (key < old));
    }

    #[inline(always)]
    fn depart(&mut self, Walker { cell, heading, key }: Walker, turn: Key) {
        if turn != UNREACHED {
            self.lower(cell, heading, A::add(key, turn));
        }
    }

    #[inline(always)]
    fn make_room(&mut self) -> Result<()> {
        if self.fallen.len() + 8 > ROOM { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<()> {
        self.search.tally(0, std::mem::take(&mut self.labelled));
        self.search.enqueue(self.fallen.take())
    }
}

fn slide<A: Arithmetic, const IS_PLAIN: bool>(
    expander: &mut Expander<A>,
    batch: &[(Key, Node)],
) -> Result<()> {
    let (model, exits) = (expander.search.model, expander.exits);
    let features = model.features & if IS_PLAIN { PLAIN } else { SUPPORTS };
    for &node @ (key, (cell, _)) in batch {
        if !expander.takes(node) {
            continue;
        }
        expander.make_room()?;
        for heading in headings(model) {
            let Some(mut walker) = model.step_on(features, exits, Walker { cell, heading, key })
            else {
                continue;
            };
            while model.is_slippery(walker.cell)
                && let Some(onward) = model.step_on(features, exits, walker)
            {
                walker = onward;
            }
            expander.lower(walker.cell, 0, walker.key);
        }
    }
    Ok(())
}

fn run<A: Arithmetic, const IS_PLAIN: bool>(
    expander: &mut Expander<A>,
    batch: &[(Key, Node)],
) -> Result<()> {
    let (model, exits) = (expander.search.model, expander.exits);
    let features = model.features & if IS_PLAIN { PLAIN } else { SUPPORTS };
    let (least, most) = model.leg_lengths().into_inner();
    for &node @ (key, (cell, slot)) in batch {
        if !expander.takes(node) {
            continue;
        }
        if slot == 0 {
            expander.make_room()?;
            for heading in headings(model) {
                expander.depart(Walker { cell, heading, key }, model.first_turn(cell, heading));
            }
            continue;
        }
        let (heading, mut last) = (slot as u8, most);
        let turns = &expander.turns[usize::from(heading)];
        let leg = successors(Some(Walker { cell, heading, key }), |&walker| {
            model.step_on(features, exits, walker)
        });
        for (steps, walker) in (1..).zip(leg.skip(1)) {
            if steps >= least {
                expander.make_room()?;
                if expander.search.is_goal(walker.cell) {
                    expander.lower(walker.cell, 0, walker.key);
                    break;
                }
                for after in headings(model) {
                    expander.depart(Walker { heading: after, ..walker }, turns[usize::from(after)]);
                }
            }
            // A departure from here that is no dearer ends wherever a longer leg could.
            if expander.label(walker.cell, heading) <= walker.key {
                last = last.min(steps.saturating_add(least - 1));
            }
            if steps >= last {
                break;
            }
        }
    }
    Ok(())
}
