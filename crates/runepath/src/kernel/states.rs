//! The state kernel: Dijkstra's search over states, for any rules and in either direction.
//!
//! It knows no rule. The model tells it each step, and which states *dominate* others: one that
//! has spent and lacks no more can stand in for any other on its cell, at a known handicap such as
//! the price of a turn. So each cell keeps a *ceiling*, at or above which arriving is of no use.

use std::hint::select_unpredictable as select;

use bytemuck::{Pod, Zeroable};

use crate::grid::{Arithmetic, DirtyBuffer, Key, Touched, UNREACHED};
use crate::model::{Features, Memory, Model, State};
use crate::search::dijkstra::{Lists, Rest, Search, Store, Work};
use crate::search::heuristic::Heuristic;
use crate::search::hubs::Hubs;
use crate::search::pages::StateLabels;
use crate::search::task::{Found, Task};
use crate::search::worklist::{CHUNK, Candidates, ROOM, Worklist};
use crate::types::Result;

type Node = <StateLabels as Store>::Node;

/// The parts of a scratch that the search works in.
type Space<'a> = (&'a mut StateLabels, &'a mut DirtyBuffer, &'a mut Hubs, &'a mut Lists<Node>);

/// The search is compiled once more for each of these sets of features, which are common.
const SEEN_BY_EXITS: Features = Features::of(&[
    Features::DIAGONALS,
    Features::CLOSED_SIDES,
    Features::SLOPE_LIMITS,
    Features::COSTS,
    Features::LENGTHS,
    Features::NO_END,
]);
const HEADINGS: Features =
    Features::of(&[SEEN_BY_EXITS, Features::TURNS, Features::RUNS, Features::ICE]);
const BRIDGES: Features = Features::of(&[
    SEEN_BY_EXITS,
    Features::COLORS,
    Features::COLOR_TABLE,
    Features::BRIDGES,
    Features::SPAN,
    Features::CHARGES,
    Features::BLANK_COLORS,
]);
const COMPILED_FOR: [Features; 3] = [HEADINGS, BRIDGES, Features::ALL];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Ceiling {
    /// Inverted, so that zero is none.
    key: u64,
    /// That of the state which set it.
    memory: Memory,
}

/// `None` if it is not done after expanding `patience` states.
pub(super) fn search<A: Arithmetic>(
    model: &Model<A>,
    task: &Task,
    heuristic: Option<Heuristic>,
    patience: usize,
    (labels, buffer, hubs, lists): Space,
) -> Result<Option<Found>> {
    let (cells, handicaps) = (model.board.grid.len(), model.handicaps());
    let exits = if model.has(Features::MANY_MOVES) { &[] } else { model.exit_plane()? };
    let ceiling_count = if handicaps[0] == UNREACHED { 0 } else { cells };
    buffer.reserve::<Ceiling>(ceiling_count, !task.goals.is_empty() && cells > 1 << 20)?;
    let (ceilings, touched) = buffer.reset(ceiling_count)?;
    labels.reset(cells)?;
    *hubs = Hubs::default();

    let mut kernel =
        Expander { exits, ceilings, touched, handicaps, arrivals: &mut [Default::default(); _] };
    let expand = match COMPILED_FOR.iter().position(|&features| model.features.is_within(features))
    {
        Some(0) => Expander::expand::<A, 0>,
        Some(1) => Expander::expand::<A, 1>,
        _ => Expander::expand::<A, 2>,
    };
    Search::new(model, task, heuristic, labels, hubs, lists)?.run(
        patience,
        &mut |search, batch, work| {
            batch.chunks(CHUNK).try_for_each(|chunk| expand(&mut kernel, search, chunk, work))
        },
    )
}

struct Expander<'a> {
    exits: &'a [u8],
    /// Empty where no state can stand in for another.
    ceilings: &'a mut [Ceiling],
    touched: &'a mut Touched,
    handicaps: [Key; 2],
    arrivals: &'a mut [(Key, State); ROOM],
}

impl Expander<'_> {
    fn expand<A: Arithmetic, const VARIANT: usize>(
        &mut self,
        search: &mut Search<A, StateLabels>,
        chunk: &[(Key, Node)],
        work: &mut Work<Node>,
    ) -> Result<()> {
        let (model, offsets) = (search.model, search.lookahead.offsets);
        let features = model.features & const { COMPILED_FOR[VARIANT] };
        let (mut memories, mut candidates) = ([0; CHUNK], Candidates::new(&mut work.candidates));
        let rest = match model.board.lattice.directions(model.is_backward()) {
            ..16 => self.look::<A, 4>(features, search, chunk, &mut memories, &mut candidates),
            _ => self.look::<A, 8>(features, search, chunk, &mut memories, &mut candidates),
        };

        let mut arrivals = Worklist::new(self.arrivals);
        for (nth, direction) in candidates.iter() {
            let ((key, (cell, _)), memory) = (chunk[nth], memories[nth % CHUNK]);
            let (from, next) =
                (State { cell, memory }, cell.wrapping_add(offsets[usize::from(direction.0)]));
            for &color in model.colors_to_take(features, from, next) {
                let cost = |cell| model.board.costs.price(cell);
                let step =
                    model.plain_step(features, (from, direction, next), color, cost, |_, _| {});
                let (key, state) =
                    (A::add(key, step.price), State { cell: next, memory: step.memory });
                let mut is_of_use = step.breaches.are_none();
                if let Some(ceiling) = self.ceilings.get_mut(next as usize) {
                    is_of_use &= !ceiling.bars(model, key, state.memory);
                    ceiling.offer(
                        model,
                        state.memory,
                        select(
                            is_of_use,
                            model.handicap_of(features, state, self.handicaps),
                            UNREACHED,
                        ),
                        key,
                    );
                    self.touched.mark::<Ceiling>(next as usize);
                }
                arrivals.push_if(is_of_use, (key, state));
                if features.has(Features::BLANK_COLORS) && arrivals.is_full() {
                    arrive(search, arrivals.take(), &mut work.fallen)?;
                }
            }
        }
        arrive(search, arrivals.take(), &mut work.fallen)?;
        search.expand_rest(chunk, rest)
    }

    /// Lists the steps that might come in below the ceiling of the next cell.
    #[inline(always)]
    fn look<A: Arithmetic, const MOVES: usize>(
        &self,
        features: Features,
        search: &mut Search<A, StateLabels>,
        chunk: &[(Key, Node)],
        memories: &mut [Memory; CHUNK],
        candidates: &mut Candidates,
    ) -> Rest {
        let (model, lookahead, mut rest, mut expanded) =
            (search.model, search.lookahead, Rest::default(), 0);
        for (nth, (&(key, (cell, index)), memory)) in chunk.iter().zip(memories).enumerate() {
            let is_live = (search.labels.key(index) == key) & (key <= search.bound);
            expanded += usize::from(is_live);
            *memory = search.labels.memory(index);
            let (state, exits) = (
                State { cell, memory: *memory },
                self.exits.get(cell as usize).copied().unwrap_or(0),
            );
            let open = search.sort_out(features, (nth, state), (is_live, exits), &mut rest);
            let best = model.memory.best_after_step(state.memory);
            let is_of_use = |next: usize, least| {
                self.ceilings.get(next).is_none_or(|ceiling| !ceiling.bars(model, least, best))
            };
            lookahead.look::<A, MOVES>(candidates, (nth, cell, key), open, is_of_use);
        }
        search.tally(expanded, 0);
        rest
    }
}

impl Ceiling {
    #[inline(always)]
    fn bars<A: Arithmetic>(self, model: &Model<A>, key: Key, memory: Memory) -> bool {
        (key >= !self.key) & model.memory.is_as_well_off(self.memory, memory)
    }

    /// Takes the ceiling of a state that has just arrived, if that may bar more. Dearer states come
    /// later, so of two that differ the one that is better off counts for more than the cheaper.
    #[inline(always)]
    fn offer<A: Arithmetic>(&mut self, model: &Model<A>, memory: Memory, handicap: Key, key: Key) {
        let new = Self { key: !A::add(key, handicap), memory };
        let (gains, loses) = (
            !model.memory.is_as_well_off(self.memory, memory),
            !model.memory.is_as_well_off(memory, self.memory),
        );
        let is_better = (self.key == 0) | gains | (!loses & (new.key > self.key));
        *self = select(is_better & (handicap != UNREACHED), new, *self);
    }
}

/// Lowers the labels at the ends of steps, and queues those that fell.
#[inline(never)]
fn arrive<A: Arithmetic>(
    search: &mut Search<A, StateLabels>,
    arrivals: &[(Key, State)],
    fallen: &mut [(Key, Node); ROOM],
) -> Result<()> {
    let (mut fallen, mut labelled) = (Worklist::new(fallen), 0);
    for &(key, state) in arrivals {
        let (index, old) = search.labels.lower(state, key)?;
        labelled += usize::from(old == UNREACHED);
        fallen.push_if(key < old, (key, (state.cell, index)));
    }
    search.tally(0, labelled);
    search.enqueue(fallen.take())
}
