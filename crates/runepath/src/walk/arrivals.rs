//! The rules read backwards.
//!
//! Entry costs, colour tables and forced links are not symmetric. So this only lists the states
//! that might come before a state, and leaves it to the forward rules to confirm and price them.

use super::{Edge, State, Walker, jump};
use crate::MoveKind;
use crate::cell::Direction;
use crate::key::Arithmetic;

impl<A: Arithmetic> Walker<'_, A> {
    /// Every move into a state, with the state that it leaves.
    pub fn arrivals(&self, to: State, mut visit: impl FnMut(State, Edge)) {
        self.steps_into(to, self.map.exits_of(to.cell), &mut visit);
        self.links_into(to, &mut visit);
        if to.heading.is_none() {
            for portal in self.fellow_portals(to.cell).filter(|&cell| !self.map.is_wall(cell)) {
                self.states_on(portal, to.used, |from| {
                    self.portal(from, to.cell).into_iter().for_each(|edge| visit(from, edge));
                });
            }
        }
    }

    /// The steps and bridges that end in a state, from the sides that its `exits` lead to.
    #[inline(always)]
    pub fn steps_into(&self, to: State, exits: u8, visit: impl FnMut(State, Edge)) {
        let sides = match to.heading {
            Some(heading) => exits & heading.reversed().bit(),
            None if self.shape.turns => 0,
            None => exits,
        };
        self.steps_onto(to.cell, to, sides, visit);
    }

    /// The optional links that end in a state, and the steps that set off a forced link to it.
    #[inline(always)]
    pub fn links_into(&self, to: State, mut visit: impl FnMut(State, Edge)) {
        let links = if to.heading.is_none() { self.map.links.arriving(to.cell) } else { &[] };
        for link in links.iter().filter(|link| !self.map.is_wall(link.other)) {
            if link.forced {
                self.steps_onto(link.other, to, self.map.exits_of(link.other), &mut visit);
            } else {
                self.states_on(link.other, to.used, |from| {
                    visit(from, jump(MoveKind::Link, from, to.cell, A::key(link.price)));
                });
            }
        }
    }

    /// Every way to stand on a cell with this many charges used.
    #[inline(always)]
    pub fn states_on(&self, cell: u32, used: u32, mut visit: impl FnMut(State)) {
        self.states_among(State { cell, used, ..State::default() }, None, &mut visit);
    }

    /// As `states_on`, but on a blank only those that can come before the blank state `next`.
    #[inline(always)]
    fn states_among(&self, on: State, next: Option<State>, mut visit: impl FnMut(State)) {
        let shape = self.shape;
        let (mut colors, mut runs) = (0..1, 0..1);
        if self.map.is_blank(on.cell) {
            colors = match next {
                Some(next) if self.keeps_color => u32::from(next.color)..u32::from(next.color) + 1,
                _ => shape.blank_colors.min(1)..shape.blank_colors + 1,
            };
            runs = match (shape.span, next) {
                (None, _) => 0..1,
                (Some(span), None) => 1..span + 1,
                (Some(_), Some(next)) => next.run.max(2) - 1..next.run,
            };
        }
        let headings = if shape.turns { self.map.rules.moves.directions() } else { 0 };
        for color in colors.map(|color| color as u16) {
            for run in runs.clone() {
                visit(State { color, run, ..on });
                for heading in Direction::among(headings) {
                    visit(State { color, run, heading: Some(heading), ..on });
                }
            }
        }
    }

    #[inline(always)]
    fn steps_onto(&self, via: u32, to: State, sides: u8, mut visit: impl FnMut(State, Edge)) {
        let blank = self.map.is_blank(via);
        let Some(used) = to.used.checked_sub((blank && self.shape.charges.is_some()).into()) else {
            return;
        };
        for side in Direction::among(sides) {
            let on = State { used, ..State::fresh(via.wrapping_add(self.map.grid.offset(side))) };
            let mut confirm = |from| match self.step(from, side.reversed(), to.color) {
                Ok(edge) if edge.to == to => visit(from, edge),
                _ => {}
            };
            self.states_among(on, blank.then_some(to), &mut confirm);
        }
    }
}
