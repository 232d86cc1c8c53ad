//! The colour flood: for maps where steps are free, and only changes and bridges cost.
//!
//! Covers 4 moves over ground in up to four colours, with one price for every change, and bridges
//! of span 1. A block of 8 x 8 cells has a lane of bits for each colour, which holds both the
//! ground of that colour and the blanks that have taken it.
//!
//! All that costs the same is one level: it spreads over its own colour until it can go no
//! further. The level then comes due twice more, one change later for the ground beside it, and
//! one bridge later for the blanks. A blank keeps the walker's colour, as it may where all changes
//! cost the same. Both delays are constant, so levels come due in the order in which they were made.

use std::array::from_fn;
use std::collections::VecDeque;

use bytemuck::Pod;
use fearless_simd::dispatch;

use super::Targets;
use super::spread::{Agenda, ITSELF, across, beside, within};
use crate::key::{Arithmetic, Key, Price};
use crate::map::Blocks;
use crate::search::probe::Probe;
use crate::search::{Found, Labels, Scratch, Task};
use crate::store::{Ledger, Touched};
use crate::walk::{Space, State, Walker};
use crate::{Map, Moves, Result};

type Lanes<const N: usize> = [u64; N];

/// The lanes that have been reached, then those of them that have yet to spread.
type Slot<const N: usize> = [Lanes<N>; 2];

pub(in crate::search) fn covers(map: &Map, task: &Task) -> bool {
    let (shape, bridge) = (map.shape, map.rules.bridge.unwrap_or_default());
    let bridges_fit = shape.span == Some(1) && shape.charges.is_none() && !bridge.cost.is_zero();
    let colors_fit =
        map.colors.count() <= 4 && map.colors.pairs.is_empty() && map.census.uncolored == 0;
    (shape.colored && colors_fit && (bridges_fit || !shape.bridging))
        && (map.rules.moves == Moves::Four && map.costs.uniform() == Some(Price(0)))
        && !(shape.turns || map.has_jumps() || task.backward)
}

pub(in crate::search) fn label<A: Arithmetic>(
    map: &Map,
    task: &Task,
    scratch: &mut Scratch,
) -> Result<Found> {
    scratch.labels.reset(Space::new(map, map.shape).len())?;
    search::<A>(map, task, &mut scratch.slots, Some(&mut scratch.labels))
}

pub(in crate::search) fn cost<A: Arithmetic>(
    map: &Map,
    task: &Task,
    scratch: &mut Scratch,
) -> Result<Option<Key>> {
    Ok(search::<A>(map, task, &mut scratch.slots, None)?.goal.map(|(_, key)| key))
}

fn search<A: Arithmetic>(
    map: &Map,
    task: &Task,
    ledger: &mut Ledger,
    labels: Option<&mut Labels>,
) -> Result<Found> {
    match map.color_lanes() {
        2 => Flood::<2>::new(map, ledger)
            .map(|flood| dispatch!(crate::simd::level(), _ => flood.run::<A>(task, labels))),
        _ => Flood::<4>::new(map, ledger)
            .map(|flood| dispatch!(crate::simd::level(), _ => flood.run::<A>(task, labels))),
    }
}

struct Level<const N: usize> {
    key: Key,
    blocks: Vec<(u32, Lanes<N>)>,
}

struct Flood<'a, const N: usize> {
    map: &'a Map,
    blocks: Blocks,
    ground: &'a [Lanes<N>],
    blanks: &'a [u64],
    slots: &'a mut [Slot<N>],
    touched: &'a mut Touched,
    /// Blocks, each with those around it that it has made due, as an [`Agenda`] takes them.
    due: Vec<(u32, u8)>,
}

impl<'a, const N: usize> Flood<'a, N>
where
    Lanes<N>: Pod,
{
    fn new(map: &'a Map, ledger: &'a mut Ledger) -> Result<Self> {
        let (blocks, (ground, blanks)) = (Blocks::new(map.grid), map.color_blocks()?);
        let (slots, touched) = ledger.reset(blocks.len())?;
        Ok(Self {
            map,
            blocks,
            ground: ground.as_chunks().0,
            blanks,
            slots,
            touched,
            due: Vec::new(),
        })
    }

    #[inline(always)]
    fn run<A: Arithmetic>(mut self, task: &Task, mut labels: Option<&mut Labels>) -> Found {
        let (map, goals) = (self.map, Targets::new(self.blocks, &task.goals));
        let change = map.colors.change(1, 2).map(A::key);
        let bridge = map.shape.bridging.then_some(Walker::<A>::new(map, map.shape).bridge);
        let mut agenda = Agenda::new(self.blocks.pitch);
        for (block, bit) in task.seeds.iter().map(|&seed| Blocks::new(map.grid).locate(seed)) {
            let due = self.offer(block, self.ground[block].map(|lane| lane & bit));
            self.due.push((block as u32, due << ITSELF));
        }

        let (mut levels, mut spare, mut now) = (VecDeque::<Level<N>>::new(), Vec::new(), 0);
        // For changes and for bridges, the first level that has yet to come due.
        let (mut cursors, delays) = ([0; 2], [change, bridge]);
        let (mut found, mut probe, mut work) = (Found::default(), Probe::new(map, task), 0);
        loop {
            let level = Level { key: now, blocks: self.spread(&mut agenda, spare) };
            work += level.blocks.len();
            found.goal = self.report(&level, &goals, labels.as_deref_mut());
            if !level.blocks.is_empty() {
                levels.push_back(level);
            }
            let due: [_; 2] =
                from_fn(|kind| Some(A::add(levels.get(cursors[kind])?.key, delays[kind]?)));
            let next = due.into_iter().flatten().min().filter(|&key| key <= task.budget);
            let Some(key) = next.filter(|_| found.goal.is_none() && !probe.rules_out(work)) else {
                return found;
            };
            (now, found.may_overflow) = (key, key >= A::TOO_LARGE);
            if due[0] == Some(key) {
                self.change_color(&levels[cursors[0]]);
            }
            if due[1] == Some(key) {
                self.bridge(&levels[cursors[1]]);
            }
            cursors = from_fn(|kind| cursors[kind] + usize::from(due[kind] == Some(key)));
            spare = Vec::new();
            if (0..2).all(|kind| cursors[kind] > 0 || delays[kind].is_none()) {
                spare = levels.pop_front().map_or(spare, |done| done.blocks);
                cursors = cursors.map(|cursor| cursor.saturating_sub(1));
            }
        }
    }

    /// Spreads the pending cells over ground of their own colour, and lists all that is new.
    #[inline(always)]
    fn spread(
        &mut self,
        agenda: &mut Agenda,
        mut reached: Vec<(u32, Lanes<N>)>,
    ) -> Vec<(u32, Lanes<N>)> {
        reached.clear();
        while !self.due.is_empty() {
            for &block in agenda.fill(self.due.drain(..)) {
                let (at, ground) = (block as usize, self.ground);
                let [seen, mut bits] = self.slots[at];
                let free: Lanes<N> = from_fn(|lane| ground[at][lane] & !seen[lane]);
                let grow =
                    |bits: Lanes<N>| from_fn(|lane| bits[lane] | within(bits[lane]) & free[lane]);
                // Several steps between tests, since the end of this loop cannot be predicted.
                loop {
                    let before = grow(grow(grow(bits)));
                    bits = grow(before);
                    if !any::<N>(from_fn(|lane| bits[lane] ^ before[lane])) {
                        break;
                    }
                }
                self.slots[at] = [from_fn(|lane| seen[lane] | bits[lane]), [0; N]];
                self.touched.mark::<Slot<N>>(at);
                reached.push((block, bits));
                self.step::<false>(block, bits, |other| ground[other]);
            }
        }
        reached
    }

    #[inline(always)]
    fn change_color(&mut self, level: &Level<N>) {
        let ground = self.ground;
        for &(block, lanes) in &level.blocks {
            let bits = lanes.iter().fold(0, |all, lane| all | lane);
            self.step::<true>(block, [bits; N], |other| ground[other]);
        }
    }

    #[inline(always)]
    fn bridge(&mut self, level: &Level<N>) {
        let blanks = self.blanks;
        for &(block, lanes) in &level.blocks {
            let ground = lanes.map(|lane| lane & !blanks[block as usize]);
            self.step::<true>(block, ground, |other| [blanks[other]; N]);
        }
    }

    /// Steps from cells of a block onto `targets` in the blocks beside it, and in itself if `WITHIN`.
    #[inline(always)]
    fn step<const WITHIN: bool>(
        &mut self,
        block: u32,
        bits: Lanes<N>,
        targets: impl Fn(usize) -> Lanes<N>,
    ) {
        let (at, mut due) = (block as usize, 0);
        if WITHIN {
            due = self.offer(at, from_fn(|lane| within(bits[lane]) & targets(at)[lane])) << ITSELF;
        }
        for (side, other) in beside(at, self.blocks.pitch).into_iter().enumerate() {
            due |= self
                .offer(other, from_fn(|lane| across(bits[lane], side) & targets(other)[lane]))
                << side;
        }
        self.due.push((block, due));
    }

    /// Makes cells pending. Returns 1 if they are the block's first, and otherwise 0.
    #[inline(always)]
    fn offer(&mut self, block: usize, bits: Lanes<N>) -> u8 {
        let [seen, pending] = &mut self.slots[block];
        let new: Lanes<N> = from_fn(|lane| bits[lane] & !seen[lane]);
        let is_first = any(new) & !any(*pending);
        *pending = from_fn(|lane| pending[lane] | new[lane]);
        is_first.into()
    }

    /// Records a level's labels, and returns a goal among them.
    #[inline(always)]
    fn report(
        &self,
        level: &Level<N>,
        goals: &Targets,
        labels: Option<&mut Labels>,
    ) -> Option<(State, Key)> {
        let (mut labels, mut goal) =
            (labels.map(|labels| (labels, Space::new(self.map, self.map.shape))), None);
        for &(block, lanes) in &level.blocks {
            let wanted = goals.among(block as usize, u64::MAX);
            if wanted == 0 && labels.is_none() {
                continue;
            }
            for (color, bits) in (1..).zip(lanes) {
                let state = |cell| match self.map.is_blank(cell) {
                    true => State { color, run: 1, ..State::fresh(cell) },
                    false => State::fresh(cell),
                };
                let states = |bits| self.blocks.cells(block as usize, bits).map(state);
                goal = goal.or_else(|| Some((states(bits & wanted).next()?, level.key)));
                if let Some((labels, space)) = &mut labels {
                    states(bits).for_each(|state| labels.set(space.index(state), level.key));
                }
            }
        }
        goal
    }
}

#[inline(always)]
fn any<const N: usize>(lanes: Lanes<N>) -> bool {
    lanes.iter().fold(0, |all, lane| all | lane) != 0
}
