//! What the walker remembers: a small automaton whose states are words.
//!
//! A search that runs backward remembers the route *ahead* instead. Turns, runs and bridges read
//! the same in both directions, so one set of transitions serves. Only keys differ: going forward
//! the word has those that are missing, and going backward those that the way ahead needs, and
//! those that it must not have because a locked door ends a slide. Either way, fewer is better.

use std::hint::select_unpredictable as select;

use super::features::Features;
use crate::board::Board;
use crate::grid::{Arithmetic, Key, Price, UNREACHED};
use crate::types::{Breach, Error, Result};

/// All of the past that can still matter. What cannot is left at zero.
pub(crate) type Memory = u64;

/// Standing on a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct State {
    pub cell: u32,
    pub memory: Memory,
}

impl State {
    /// In a flat model.
    #[inline(always)]
    pub fn on(cell: u32) -> Self {
        Self { cell, memory: 0 }
    }
}

/// Some bits of a memory; none for a rule that does not occur.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bits {
    shift: u32,
    pub mask: Memory,
}

impl Bits {
    #[inline(always)]
    pub fn get(self, memory: Memory) -> u64 {
        (memory & self.mask) >> self.shift
    }

    #[inline(always)]
    pub fn holding(self, value: u64) -> Memory {
        value << self.shift & self.mask
    }
}

/// Going backward, how long the run that is being traced has to become.
#[derive(Clone, Copy)]
pub(super) enum Demand {
    /// None, since it ends on a forced link.
    Waived = 1,
    /// The maximum, since that is what ends a slide.
    Longest = 2,
}

/// What the memory needs to know about one step.
#[derive(Clone, Copy, Default)]
pub(super) struct Stride {
    pub heading: u8,
    /// Of the cell that the search comes to.
    pub is_blank: bool,
    pub is_ice: bool,
    pub color: u16,
    /// Of the cell that the walker enters, as sets of keys.
    pub key: u16,
    pub door: u16,
}

/// The rules that a move breaks, gathered without a branch.
#[derive(Clone, Copy, Default)]
pub(crate) struct Breaches(u16);

impl Breaches {
    const ALL: [Breach; 8] = {
        use Breach::*;
        [Avoided, Locked, RunTooShort, RunTooLong, Turn, Span, Charges, Change]
    };

    #[inline(always)]
    pub fn add_if(&mut self, occurs: bool, breach: Breach) {
        let bit = Self::ALL.iter().position(|&listed| listed == breach);
        self.0 |= u16::from(occurs) << bit.expect("a breach that a step can make");
    }

    #[inline(always)]
    pub fn are_none(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn result(self) -> Result<(), Breach> {
        Self::ALL.get(self.0.trailing_zeros() as usize).map_or(Ok(()), |&breach| Err(breach))
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Automaton {
    backward: bool,
    /// The heading of the last step, and the steps in a row with it. `facing` gives a heading with
    /// a run of 0.
    pub heading: Bits,
    pub run: Bits,
    demand: Bits,
    /// The blanks in a row up to this one, and its colour.
    pub span: Bits,
    pub color: Bits,
    pub halted: Bits,
    /// These outlast a jump.
    pub used: Bits,
    pub keys: Bits,
    banned: Bits,
    /// By [`Demand`], the run that must be reached.
    least_run: [u32; 4],
    /// Runs are counted up to `counted_run`.
    most_run: u32,
    counted_run: u32,
    most_span: u32,
    pub charges: u32,
    /// By how far apart two headings are.
    turns: [Key; 8],
    /// The keys that open a door or are to be collected, and those that are to be collected.
    useful_keys: u16,
    pub wanted_keys: u16,
    /// Where holding a key can be a harm, as it lets a slide run on.
    unordered: Memory,
}

impl Automaton {
    pub fn new<A: Arithmetic>(board: &Board, features: Features) -> Result<Self> {
        if !features.has(Features::MEMORY) {
            return Ok(Self::default());
        }
        let (rules, backward) = (&board.rules, features.has(Features::BACKWARD));
        let bridge = rules.bridge.unwrap_or_default();
        let limit = |feature, limit: Option<u32>| {
            limit.filter(|_| features.has(feature)).unwrap_or(u32::MAX)
        };
        let least_run = if features.has(Features::MIN_RUN) { rules.run.min } else { 1 };
        let most_run = limit(Features::MAX_RUN, rules.run.max);
        let counted_run = if features.has(Features::MAX_RUN) { most_run } else { least_run };
        let (most_span, charges) =
            (limit(Features::SPAN, bridge.span), limit(Features::CHARGES, bridge.charges));
        let wanted_keys = if rules.collect && features.has(Features::KEYS) {
            board.census.lying_keys()
        } else {
            0
        };
        let useful_keys = wanted_keys | board.census.door_keys();

        let mut taken = 0;
        let mut bits = |features_needing: Features, greatest: u32| {
            let width =
                if features.has(features_needing) { 32 - greatest.leading_zeros() } else { 0 };
            let shift: u32 = taken;
            taken += width;
            Bits { shift: shift % 64, mask: ((1 << width) - 1) << (shift % 64) }
        };
        let (running, only_backward) =
            (Features::RUNS | Features::ICE, |needing: Features| needing.when(backward));
        let mut automaton = Self {
            backward,
            heading: bits(Features::TURNS | running, board.lattice.last_heading()),
            run: bits(running, counted_run),
            span: bits(Features::SPAN, most_span),
            halted: bits(Features::HALTS, 1),
            demand: bits(only_backward(Features::RUNS), Demand::Longest as u32),
            color: bits(Features::BLANK_COLORS, board.colors.count() as u32),
            used: bits(Features::CHARGES, charges),
            keys: bits(Features::KEYS, useful_keys.into()),
            banned: bits(
                only_backward(Features::KEYS.when(features.has(Features::ICE))),
                useful_keys.into(),
            ),
            least_run: [least_run, 0, most_run, 0],
            most_run,
            counted_run,
            most_span,
            charges,
            turns: [0; 8],
            useful_keys,
            wanted_keys,
            unordered: 0,
        };
        if features.has(Features::ICE) && !backward {
            automaton.unordered = automaton.keys.mask;
        }
        if features.has(Features::TURNS) {
            let costs = rules.turn_costs();
            for (apart, key) in automaton.turns.iter_mut().enumerate().skip(1) {
                let cost = costs[board.lattice.angle(apart).clamp(1, costs.len()) - 1];
                *key = if cost.is_payable() { A::key(Price::of(cost)) } else { UNREACHED };
            }
        }
        if taken > 64 { Err(Error::TooManyStates) } else { Ok(automaton) }
    }

    /// What a search remembers before it has come to any cell.
    pub fn origin(&self) -> Memory {
        self.keys.holding(if self.backward { self.wanted_keys } else { self.useful_keys }.into())
    }

    /// The memory after a step, and what its turn pays.
    #[inline(always)]
    pub(super) fn step(
        &self,
        features: Features,
        before: Memory,
        stride: Stride,
        breaches: &mut Breaches,
    ) -> (Memory, Key) {
        let (mut after, mut turn) = (self.lasting(before), 0);
        if features.has(Features::TURNS | Features::RUNS | Features::ICE) {
            let mut motion = self.heading.holding(stride.heading.into());
            if features.has(Features::TURNS) {
                turn = self.turn(before, stride.heading);
                breaches.add_if(turn == UNREACHED, Breach::Turn);
            }
            if features.has(Features::RUNS) {
                let is_straight = before & self.heading.mask == motion;
                let run = select(is_straight, self.run.get(before), 0) + 1;
                breaches.add_if(!is_straight & !self.run_may_end(before), Breach::RunTooShort);
                breaches.add_if(run > self.most_run.into(), Breach::RunTooLong);
                motion |= self.run.holding(run.min(self.counted_run.into()));
                motion |= select(is_straight, before & self.demand.mask, 0);
            } else {
                motion |= self.run.holding(stride.is_ice.into());
            }
            after |=
                select(features.has(Features::TURNS | Features::RUNS) | stride.is_ice, motion, 0);
        }
        if features.has(Features::SPAN | Features::CHARGES | Features::BLANK_COLORS) {
            breaches.add_if(
                stride.is_blank & (self.span.get(before) >= self.most_span.into()),
                Breach::Span,
            );
            breaches.add_if(
                stride.is_blank & (self.used.get(before) >= self.charges.into()),
                Breach::Charges,
            );
            let bridged = self.bridged(after | before & self.span.mask, stride.color);
            after = select(stride.is_blank, bridged, after);
        }
        if features.has(Features::KEYS) {
            after = self.enter(after, stride.key, stride.door, breaches);
        }
        (after, turn)
    }

    /// Counts one more blank, which takes a colour.
    #[inline(always)]
    pub fn bridged(&self, memory: Memory, color: u16) -> Memory {
        memory.wrapping_add(self.span.holding(1) | self.used.holding(1))
            | self.color.holding(color.into())
    }

    /// The walker enters a cell that may have a key and a door.
    #[inline(always)]
    pub(super) fn enter(
        &self,
        memory: Memory,
        key: u16,
        door: u16,
        breaches: &mut Breaches,
    ) -> Memory {
        let (lying, locking) = (self.keys.holding(key.into()), self.keys.holding(door.into()));
        if self.backward {
            breaches.add_if(memory & self.banned.holding((key | door).into()) != 0, Breach::Locked);
            memory & !lying | locking
        } else {
            breaches.add_if(memory & locking != 0, Breach::Locked);
            memory & !lying
        }
    }

    /// Going backward, notes that the walker must not hold a key.
    pub(super) fn ban(&self, memory: Memory, key: u16) -> Option<Memory> {
        (memory & self.keys.holding(key.into()) == 0)
            .then(|| memory | self.banned.holding(key.into()))
    }

    pub(super) fn demanding(&self, memory: Memory, demand: Demand) -> Memory {
        memory & !self.demand.mask | self.demand.holding(demand as u64)
    }

    /// What a turn from the remembered heading pays; `UNREACHED` if it is forbidden.
    #[inline(always)]
    pub(super) fn turn(&self, memory: Memory, heading: u8) -> Key {
        let before = self.heading.get(memory) as u8;
        self.turns[usize::from(select(before == 0, 0, before.abs_diff(heading).min(7)))]
    }

    /// The most that a turn pays; `None` if some are forbidden.
    pub fn dearest_turn(&self) -> Option<Key> {
        self.turns.into_iter().max().filter(|&key| key != UNREACHED)
    }

    pub fn dearest_allowed_turn(&self) -> Key {
        self.turns.into_iter().filter(|&key| key != UNREACHED).max().unwrap_or(0)
    }

    /// Whether the walker may turn, choose to jump, or end.
    #[inline(always)]
    pub(super) fn run_may_end(&self, memory: Memory) -> bool {
        let run = self.run.get(memory);
        (run == 0) | (run >= self.least_run[self.demand.get(memory) as usize % 4].into())
    }

    /// What is left of a memory after a jump.
    #[inline(always)]
    pub fn lasting(&self, memory: Memory) -> Memory {
        memory & (self.used.mask | self.keys.mask | self.banned.mask)
    }

    /// A walker who is as well off as this, on the cell of some step from a memory, is as well off
    /// as the one who takes that step. On ground the span is 0 for both, on a blank it has grown, and a key that is picked up
    /// there is picked up by both. Going backward keys count for the cell that is left, so there
    /// this claims nothing about them.
    #[inline(always)]
    pub fn best_after_step(&self, memory: Memory) -> Memory {
        let longer = select(memory & self.span.mask == self.span.mask, 0, self.span.holding(1));
        (memory + longer) & !select(self.backward, self.keys.mask, 0)
    }

    /// With a span of at most 2: the bits of a walker who is on its second blank. Any other is as well
    /// off in span as all on its cell.
    pub fn second_blank(&self) -> Option<Memory> {
        (self.most_span <= 2).then(|| self.span.holding(2))
    }

    /// Whether a walker could bridge no further because of one of some limits.
    pub fn is_at_limit(&self, limits: Features, memory: Memory) -> bool {
        (limits.has(Features::SPAN) && self.span.get(memory) >= self.most_span.into())
            || (limits.has(Features::CHARGES) && self.used.get(memory) >= self.charges.into())
    }

    /// Whether a walker with the first memory has spent and lacks no more than one with the second.
    #[inline(always)]
    pub fn is_as_well_off(&self, features: Features, first: Memory, second: Memory) -> bool {
        let lacks_more = first & !second & (self.keys.mask | self.banned.mask)
            | (first ^ second) & self.unordered
            != 0;
        let spent_more = |bits: Bits| first & bits.mask > second & bits.mask;
        !((features.has(Features::KEYS) & lacks_more)
            | (features.has(Features::CHARGES) & spent_more(self.used))
            | (features.has(Features::SPAN) & spent_more(self.span)))
    }
}
