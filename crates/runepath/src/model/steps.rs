//! One step under all the rules, in the form that kernels call from their innermost loops.
//!
//! Each function takes the `features` to heed. A kernel masks them with a constant, and the
//! compiler then drops the rules that it does not support.

use std::hint::select_unpredictable as select;
use std::marker::PhantomData;

use super::compile::{Model, Palette};
use super::features::Features;
use super::memory::{Breaches, Memory, State, Stride};
use super::overlay::Mark;
use super::prices::{Amount, Charge, Step, price};
use crate::grid::{Arithmetic, Direction, Key, Price, UNREACHED};
use crate::types::Breach;

/// What comes of a step, forced links aside.
#[derive(Clone, Copy)]
pub(crate) struct Outcome {
    pub memory: Memory,
    pub price: Key,
    pub breaches: Breaches,
}

impl<'m, A: Arithmetic> Model<'m, A> {
    /// The step from a state to the cell `next`, through one of its exits, giving `color` to a
    /// blank there. `cost` reads the layer of costs.
    #[inline(always)]
    pub fn plain_step(
        &self,
        features: Features,
        (from, direction, next): (State, Direction, u32),
        color: u16,
        cost: impl Fn(u32) -> Price,
        mut itemise: impl FnMut(Charge, Key),
    ) -> Outcome {
        let (board, backward) = (self.board, features.has(Features::BACKWARD));
        let (left, entered) = if backward { (next, from.cell) } else { (from.cell, next) };
        let (mut breaches, mut change) = (Breaches::default(), Price(0));
        if features.has(Features::COLORS) {
            let (here, there) = (self.color_of(features, from), color | board.colors.code(next));
            let allowed = if backward {
                board.colors.change(there, here)
            } else {
                board.colors.change(here, there)
            };
            breaches.add_if(allowed.is_none(), Breach::Change);
            change = allowed.unwrap_or_default();
        }
        if features.has(Features::AVOID) {
            breaches.add_if(self.overlay.has(entered, Mark::Avoid), Breach::Avoided);
        }
        let step = OneStep { model: self, left, entered, direction, change, cost };
        let mut price = price(
            features,
            &step,
            #[inline(always)]
            |charge, amount| itemise(charge, amount.0),
        )
        .0;
        let mut memory = 0;
        if features.has(Features::MEMORY) {
            let mut stride = Stride { color, ..Stride::default() };
            if features.has(Features::TURNS | Features::RUNS | Features::ICE) {
                stride.heading = board.lattice.heading(from.cell, direction);
            }
            stride.is_blank = features.has(Features::BRIDGES) && board.is_blank(next);
            stride.is_ice = features.has(Features::ICE) && board.ice.get(next as usize);
            if features.has(Features::KEYS) {
                (stride.key, stride.door) =
                    (board.locks.key_bit(entered), board.locks.door_bit(entered));
            }
            let turn;
            (memory, turn) = self.memory.step(features, from.memory, stride, &mut breaches);
            if features.has(Features::TURNS) {
                itemise(Charge::Turn, turn);
                price = A::add(price, turn);
            }
            if features.has(Features::HALTS) {
                memory |= self.halt_on(next);
            }
        }
        Outcome { memory, price, breaches }
    }

    #[inline(always)]
    pub(super) fn halt_on(&self, cell: u32) -> Memory {
        self.memory.halted.holding(self.is_marked(cell, Mark::Stop).into())
    }

    /// Only a blank has a colour in the memory, and only ground has one on the board.
    #[inline(always)]
    pub fn color_of(&self, features: Features, state: State) -> u16 {
        let taken = if features.has(Features::BLANK_COLORS) {
            self.memory.color.get(state.memory)
        } else {
            0
        };
        taken as u16 | self.board.colors.code(state.cell)
    }

    /// The colour codes to try for the next cell.
    #[inline(always)]
    pub fn colors_to_take(&self, features: Features, from: State, next: u32) -> &'m [u16] {
        let colors = &self.board.colors;
        match self.palette {
            _ if !features.has(Features::BLANK_COLORS) => &[0],
            Palette::Thrifty => {
                let on_blank =
                    colors.worth_taking(self.color_of(features, from), self.is_backward());
                select(self.board.is_blank(next), on_blank, &[0])
            }
            _ if !self.board.is_blank(next) => &[0],
            Palette::All => colors.codes(),
            Palette::Only(code) => &colors.codes()[usize::from(code - 1)..][..1],
        }
    }

    /// Whether the search can go nowhere from a state, because the walker must stop there.
    #[inline(always)]
    pub fn is_halted(&self, features: Features, state: State) -> bool {
        match features.has(Features::HALTS) {
            true => state.memory & self.memory.halted.mask != 0,
            false => {
                features.has(Features::STOP)
                    && self.overlay.has(state.cell, Mark::Stop)
                    && !self.is_seed(state.cell)
            }
        }
    }

    /// Whether a walker who has come to a state may be sliding. Going backward: whether one who
    /// steps onto its cell may be.
    #[inline(always)]
    pub(super) fn is_on_ice(&self, features: Features, state: State) -> bool {
        features.has(Features::ICE)
            && self.board.ice.get(state.cell as usize)
            && (features.has(Features::BACKWARD) || self.memory.run.get(state.memory) > 0)
    }

    /// The direction in which a walker is made to slide on, given the exits of its cell.
    #[inline(always)]
    pub(super) fn slide(
        &self,
        features: Features,
        state: State,
        exits: impl FnOnce(u32) -> u32,
    ) -> Option<Direction> {
        if features.has(Features::BACKWARD)
            || !self.is_on_ice(features, state)
            || self.is_halted(features, state)
        {
            return None;
        }
        let (board, ahead) = (self.board, self.ahead(state));
        let next = board.lattice.step(state.cell, ahead, false);
        let is_legal = exits(ahead.bit()) != 0 && !board.is_blank(next) && {
            // Going straight on over ground, only these can break a rule.
            let barring =
                Features::of(&[Features::COLORS, Features::AVOID, Features::RUNS, Features::KEYS]);
            let landing = board.forced_link(next).map(|link| link.other);
            let step = self.plain_step(
                features & barring,
                (state, ahead, next),
                0,
                |_| Price(0),
                |_, _| {},
            );
            step.breaches.are_none()
                && landing.is_none_or(|cell| !self.is_marked(cell, Mark::Avoid))
        };
        is_legal.then_some(ahead)
    }

    #[inline(always)]
    fn ahead(&self, state: State) -> Direction {
        self.board.lattice.ahead(state.cell, (self.memory.heading.get(state.memory) as u8).max(1))
    }

    /// Those of its cell's exits that a state leaves open.
    #[inline(always)]
    pub fn open_exits(&self, features: Features, state: State, mut exits: u32) -> u32 {
        if features.has(Features::RUNS) {
            exits &=
                select(self.memory.run_may_end(state.memory), u32::MAX, self.ahead(state).bit());
        }
        if let Some(ahead) = self.slide(features, state, |ahead| exits & ahead) {
            exits = ahead.bit();
        }
        if self.is_halted(features, state) { 0 } else { exits }
    }

    /// Whether the steps from a state need more than [`plain_step`](Self::plain_step) through the
    /// exits of the plane, which are given.
    #[inline(always)]
    pub fn is_irregular(&self, features: Features, state: State, exits: u32) -> bool {
        let (board, backward) = (self.board, features.has(Features::BACKWARD));
        let leads_to_link =
            |d| board.links.end_on(state.cell.wrapping_add(board.lattice.offset(d, false)));
        features.has(Features::MANY_MOVES)
            || (features.has(Features::WRAP) && board.lattice.is_at_seam(state.cell))
            || (backward && self.is_on_ice(features, state))
            || (features.has(Features::FORCED_LINKS)
                && if backward {
                    board.links.end_on(state.cell)
                } else {
                    Direction::among(exits).any(leads_to_link)
                })
    }

    /// Whether a jump may begin or end on a cell.
    #[inline(always)]
    pub fn has_jumps_on(&self, features: Features, cell: u32) -> bool {
        (features.has(Features::PORTALS) && self.board.portals.contains(cell))
            | (features.has(Features::LINKS) && self.board.links.end_on(cell))
    }

    /// The most that the way on from a state can cost above that from any other on its cell which
    /// is [no better off](super::memory::Automaton::is_as_well_off): for ground, and for a blank.
    /// `UNREACHED` where there is no such bound.
    pub fn handicaps(&self) -> [Key; 2] {
        let turn = self.memory.dearest_turn().filter(|_| !self.has(Features::RUNS));
        let recolor = if self.has(Features::BLANK_COLORS) {
            self.board.colors.dearest_change()
        } else {
            Some(Price(0))
        };
        [turn, turn.zip(recolor).map(|(turn, change)| A::add(turn, A::key(change)))]
            .map(|key| key.unwrap_or(UNREACHED))
    }

    /// That of one state, given the [`handicaps`](Self::handicaps).
    #[inline(always)]
    pub fn handicap_of(
        &self,
        features: Features,
        state: State,
        [on_ground, on_blank]: [Key; 2],
    ) -> Key {
        let has_color =
            features.has(Features::BLANK_COLORS) && state.memory & self.memory.color.mask != 0;
        let is_held = (features.has(Features::ICE) && self.board.ice.get(state.cell as usize))
            | (features.has(Features::HALTS) && self.is_halted(features, state));
        select(is_held, UNREACHED, select(has_color, on_blank, on_ground))
    }

    /// No step in this direction pays less. Where cells are equal and only walls count, all pay it.
    #[inline]
    pub fn cheapest_step(&self, direction: Direction) -> Key {
        self.step_over(
            self.board.costs.uniform().unwrap_or_else(|| self.board.costs.floor()),
            direction,
        )
    }

    /// What a step pays between two cells of one cost, where only walls count.
    #[inline]
    pub fn step_over(&self, cost: Price, direction: Direction) -> Key {
        // The mean of two of the very smallest floats can round to less than either.
        let step = OneStep {
            model: self,
            left: 0,
            entered: 0,
            direction,
            change: Price(0),
            cost: |_| cost,
        };
        price(self.features & (Features::MEAN | Features::LENGTHS), &step, |_, _| {}).0
    }

    /// No step pays more.
    pub fn dearest_step(&self) -> f64 {
        let most = Extremes { model: self };
        price(self.features, &most, |_, _| {}) + A::to_f64(self.memory.dearest_allowed_turn())
    }
}

/// A key that knows its arithmetic.
#[derive(Clone, Copy)]
struct Keyed<A>(Key, PhantomData<A>);

#[inline(always)]
fn keyed<A>(key: Key) -> Keyed<A> {
    Keyed(key, PhantomData)
}

impl<A: Arithmetic> Amount for Keyed<A> {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        keyed(A::add(self.0, other.0))
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        keyed(A::multiply(self.0, other.0))
    }

    #[inline(always)]
    fn halved(self) -> Self {
        keyed(A::near(A::to_f64(self.0) * 0.5))
    }
}

struct OneStep<'a, 'm, A, C> {
    model: &'a Model<'m, A>,
    left: u32,
    entered: u32,
    direction: Direction,
    change: Price,
    cost: C,
}

impl<A: Arithmetic, C: Fn(u32) -> Price> Step for OneStep<'_, '_, A, C> {
    type Amount = Keyed<A>;

    #[inline(always)]
    fn cost_left(&self) -> Keyed<A> {
        keyed(A::key((self.cost)(self.left)))
    }

    #[inline(always)]
    fn cost_entered(&self) -> Keyed<A> {
        keyed(A::key((self.cost)(self.entered)))
    }

    #[inline(always)]
    fn length(&self) -> Keyed<A> {
        keyed(self.model.length(self.direction))
    }

    #[inline(always)]
    fn slopes(&self) -> [[Keyed<A>; 2]; 2] {
        let heights = &self.model.board.heights;
        let (before, after, [up, down]) =
            (heights.get(self.left), heights.get(self.entered), self.model.slopes);
        [[A::excess(after, before), up], [A::excess(before, after), down]]
            .map(|pair| pair.map(keyed))
    }

    #[inline(always)]
    fn bridge(&self) -> Keyed<A> {
        keyed(select(self.model.board.is_blank(self.entered), self.model.bridge, 0))
    }

    #[inline(always)]
    fn change(&self) -> Keyed<A> {
        keyed(A::key(self.change))
    }

    #[inline(always)]
    fn extra(&self) -> Keyed<A> {
        keyed(self.model.overlay.extra::<A>(self.entered))
    }
}

impl Amount for f64 {
    fn plus(self, other: Self) -> Self {
        self + other
    }

    fn times(self, other: Self) -> Self {
        self * other
    }

    fn halved(self) -> Self {
        self * 0.5
    }
}

/// A step that has the worst of everything.
struct Extremes<'a, 'm, A> {
    model: &'a Model<'m, A>,
}

impl<A: Arithmetic> Step for Extremes<'_, '_, A> {
    type Amount = f64;

    fn cost_left(&self) -> f64 {
        self.model.board.costs.most
    }

    fn cost_entered(&self) -> f64 {
        self.model.board.costs.most
    }

    fn length(&self) -> f64 {
        A::to_f64(self.model.lengths.into_iter().max().unwrap_or(0))
    }

    fn slopes(&self) -> [[f64; 2]; 2] {
        let [up, down] = self.model.slopes;
        [[self.model.greatest_rise().min(f64::MAX), A::to_f64(up.max(down))], [0.0; 2]]
    }

    fn bridge(&self) -> f64 {
        A::to_f64(self.model.bridge)
    }

    fn change(&self) -> f64 {
        self.model.board.colors.dearest_allowed().as_f64()
    }

    fn extra(&self) -> f64 {
        self.model.overlay.dearest_extra()
    }
}
