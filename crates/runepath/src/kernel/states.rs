//! The state kernel: Dijkstra's search over states, for any rules and in either direction.
//!
//! It knows no rule. The model tells it each step, and which states *dominate* others: one that
//! has spent and lacks no more can stand in for any other on its cell, at a known handicap such as
//! the price of a turn. So each cell keeps a *ceiling*, at or above which arriving is of no use.

use std::hint::select_unpredictable as select;

use crate::grid::simd::prefetch;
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
    Features::LONE_BRIDGES,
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
const KEYS: Features = Features::of(&[SEEN_BY_EXITS, Features::KEYS]);
const COMPILED_FOR: [Features; 4] = [HEADINGS, BRIDGES, KEYS, Features::ALL];

/// What a walker can spend or lack.
const MEANS: Features = Features::of(&[Features::SPAN, Features::CHARGES, Features::KEYS]);

/// `None` if it is not done after expanding `patience` states.
///
/// A field first counts generous limits on bridges without caring who has spent less. If no walker
/// comes to a limit, none had anything to gain by thrift, and the labels stand.
pub(super) fn search<A: Arithmetic>(
    model: &Model<A>,
    task: &Task,
    heuristic: Option<Heuristic>,
    patience: usize,
    (labels, buffer, hubs, lists): Space,
) -> Result<Option<Found>> {
    let generous = model.generous_bridging();
    if task.goals.is_empty() && generous != Features::NONE && model.handicaps()[0] != UNREACHED {
        let space = (&mut *labels, &mut *buffer, &mut *hubs, &mut *lists);
        let found = search_heeding(MEANS - generous, (model, task, &[]), None, patience, space)?;
        model.interrupt.result()?;
        if !labels.pages.memories().any(|memory| model.memory.is_at_limit(generous, memory)) {
            return Ok(found);
        }
    }
    search_heeding(MEANS, (model, task, &[]), heuristic, patience, (labels, buffer, hubs, lists))
}

/// A field that begins with some labels `known`, and takes no walker to gain by its keys.
pub(super) fn spread<A: Arithmetic>(
    model: &Model<A>,
    task: &Task,
    known: &[(State, Key)],
    space: Space,
) -> Result<Option<Found>> {
    search_heeding(MEANS - Features::KEYS, (model, task, known), None, usize::MAX, space)
}

/// Only `means` count in deciding which state dominates another.
fn search_heeding<A: Arithmetic>(
    means: Features,
    (model, task, known): (&Model<A>, &Task, &[(State, Key)]),
    heuristic: Option<Heuristic>,
    patience: usize,
    (labels, buffer, hubs, lists): Space,
) -> Result<Option<Found>> {
    let second_blank = model.memory.second_blank();
    let means = means - Features::SPAN.when(second_blank.is_some());
    let (cells, handicaps) = (model.board.grid.len(), model.handicaps());
    let exits = if model.has(Features::MANY_MOVES) { &[] } else { model.exit_plane()? };
    let has_ceilings = handicaps[0] != UNREACHED && !model.is_flat();
    let len = usize::from(has_ceilings) * cells;
    let with_memories = len + if model.has(means) { len } else { 0 };
    buffer.reserve::<u64>(with_memories, !task.goals.is_empty() && cells > 1 << 20)?;
    let (words, touched) = buffer.reset(with_memories)?;
    let ceilings = Ceilings {
        words,
        touched,
        means,
        stride: 1 + usize::from(model.has(means)),
        unfit: second_blank.unwrap_or(0),
    };
    labels.reset(cells)?;
    *hubs = Hubs::default();

    let mut kernel =
        Expander { exits, ceilings, handicaps, arrivals: &mut [Default::default(); _] };
    let expand = match COMPILED_FOR.iter().position(|&features| model.features.is_within(features))
    {
        Some(0) => Expander::expand::<A, 0>,
        Some(1) => Expander::expand::<A, 1>,
        Some(2) => Expander::expand::<A, 2>,
        _ => Expander::expand::<A, 3>,
    };
    let mut search = Search::new(model, task, heuristic, labels, hubs, lists)?;
    known.iter().try_for_each(|&(state, key)| search.relax(state, key))?;
    search.run(patience, &mut |search, batch, work| {
        batch.chunks(CHUNK).try_for_each(|chunk| expand(&mut kernel, search, chunk, work))
    })
}

struct Expander<'a> {
    exits: &'a [u8],
    ceilings: Ceilings<'a>,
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

        // A step onto a blank stays for as many rounds as it has colours to try.
        let (mut arrivals, mut round) = (Worklist::new(self.arrivals), 0);
        while !candidates.is_empty() {
            candidates.retain(
                #[inline(always)]
                |nth, direction| {
                    let ((key, (cell, _)), memory) = (chunk[nth], memories[nth % CHUNK]);
                    let (from, next) = (
                        State { cell, memory },
                        cell.wrapping_add(offsets[usize::from(direction.0)]),
                    );
                    let colors = model.colors_to_take(features, from, next);
                    let color = colors.get(round).copied().unwrap_or(0);
                    let cost = |cell| model.board.costs.price(cell);
                    let step =
                        model.plain_step(features, (from, direction, next), color, cost, |_, _| {});
                    let (key, state) =
                        (A::add(key, step.price), State { cell: next, memory: step.memory });
                    let mut is_of_use = step.breaches.are_none();
                    if !self.ceilings.words.is_empty() {
                        is_of_use &=
                            !self.ceilings.bar(model, features, next as usize, key, state.memory);
                        let handicap = select(
                            is_of_use,
                            model.handicap_of(features, state, self.handicaps),
                            UNREACHED,
                        );
                        self.ceilings.offer(model, features, state, key, handicap);
                    }
                    arrivals.push_if(is_of_use, (key, state));
                    features.has(Features::BLANK_COLORS) && colors.len() > round + 1
                },
            );
            arrive(search, arrivals.take(), &mut work.fallen)?;
            round += 1;
        }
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
            let is_of_use = |next, least| !self.ceilings.bar(model, features, next, least, best);
            lookahead.look::<A, MOVES>(candidates, (nth, cell, key), open, is_of_use);
        }
        search.tally(expanded, 0);
        rest
    }
}

/// For each cell its ceiling, inverted so that zero is none; and, where walkers differ in their
/// [`MEANS`], the memory of the state that set it. Empty where no state can stand in for another.
struct Ceilings<'a> {
    words: &'a mut [u64],
    touched: &'a mut Touched,
    means: Features,
    stride: usize,
    /// A state with any of these bits sets no ceiling.
    unfit: Memory,
}

impl Ceilings<'_> {
    /// Any cell may be asked about, even one off the map.
    #[inline(always)]
    fn bar<A: Arithmetic>(
        &self,
        model: &Model<A>,
        features: Features,
        cell: usize,
        key: Key,
        memory: Memory,
    ) -> bool {
        let (at, features) = (cell.wrapping_mul(self.stride), features & self.means);
        let is_above = self.words.get(at).is_some_and(|&inverted| key >= !inverted);
        match features.has(MEANS) {
            true => {
                is_above
                    & self.words.get(at.wrapping_add(1)).is_some_and(|&set_by| {
                        model.memory.is_as_well_off(features, set_by, memory)
                    })
            }
            false => is_above,
        }
    }

    /// Takes the ceiling of a state that has just arrived, if that may bar more. Dearer states come
    /// later, so of two that differ the one that is better off counts for more than the cheaper.
    #[inline(always)]
    fn offer<A: Arithmetic>(
        &mut self,
        model: &Model<A>,
        features: Features,
        state: State,
        key: Key,
        handicap: Key,
    ) {
        let (at, features) = (state.cell as usize * self.stride, features & self.means);
        let is_unfit = (handicap == UNREACHED) | (state.memory & self.unfit != 0);
        let (old, new) = (self.words[at], select(is_unfit, 0, !A::add(key, handicap)));
        let mut is_better = new > old;
        if features.has(MEANS) {
            let set_by = &mut self.words[at + 1];
            let gains = !model.memory.is_as_well_off(features, *set_by, state.memory);
            let keeps = model.memory.is_as_well_off(features, state.memory, *set_by);
            is_better = (new != 0) & ((old == 0) | gains | (keeps & is_better));
            *set_by = select(is_better, state.memory, *set_by);
        }
        self.words[at] = select(is_better, new, old);
        self.touched.mark::<u64>(at);
        // By the time that this cell is expanded, the rows beside it will have arrived.
        let (here, row) =
            (self.words.as_ptr().wrapping_add(at), model.board.grid.width as usize * self.stride);
        prefetch(here.wrapping_add(row));
        prefetch(here.wrapping_sub(row));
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
