//! Limits that multiply the states of a search, though they cannot bind or are not likely to.

use super::compile::Model;
use super::features::Features;
use crate::board::Board;
use crate::grid::Arithmetic;

/// A limit of at least this many is likely not to bind. It makes at least as many times the states,
/// so a search without it costs little beside one with it.
const GENEROUS: u32 = 8;

impl<A: Arithmetic> Model<'_, A> {
    /// The limits on bridges that are worth trying without.
    pub fn generous_bridging(&self) -> Features {
        let bridge = self.board.rules.bridge.unwrap_or_default();
        self.features
            & (Features::SPAN.when(bridge.span >= Some(GENEROUS))
                | Features::CHARGES.when(bridge.charges >= Some(GENEROUS)))
    }

    /// The limits that one route is worth trying without.
    #[inline]
    pub fn generous_limits(&self) -> Features {
        if !self.has(Features::MAX_RUN | Features::SPAN | Features::CHARGES) {
            return Features::NONE;
        }
        let (rules, bridge) = (&self.board.rules, self.board.rules.bridge.unwrap_or_default());
        // A run's maximum can end a slide, so on ice lifting it would forbid routes too. With a
        // minimum as well, it seldom fails to bind.
        let is_run_generous =
            rules.run.max >= Some(GENEROUS) && !self.has(Features::ICE | Features::MIN_RUN);
        let limits = self.generous_bridging() | Features::MAX_RUN.when(is_run_generous);
        // A search with no memory at all is quicker still, and few routes have many blanks in a row.
        let is_all = (self.features & Features::MEMORY).is_within(limits | Features::SPAN);
        self.features & (limits | Features::SPAN.when(is_all && bridge.span > Some(1)))
    }
}

/// The limits that are too generous to bind.
#[inline]
pub(super) fn idle_limits(board: &Board, features: Features) -> Features {
    if !features.has(Features::MAX_RUN | Features::SPAN | Features::CHARGES) {
        return Features::NONE;
    }
    let (rules, bridge) = (&board.rules, board.rules.bridge.unwrap_or_default());
    let longest_line = if features.has(Features::WRAP) {
        u32::MAX
    } else {
        board.grid.width.max(board.grid.height)
    };
    let run_is_idle = rules.run.max.is_none_or(|max| max >= longest_line);

    // A cheapest route never stands on a blank twice with the same memory, so a limit of at least
    // the number of ways to do so cannot bind.
    let ways = [
        (Features::BLANK_COLORS, board.colors.count() as u32),
        (Features::TURNS | Features::RUNS, rules.moves.count().into()),
        (Features::RUNS, rules.run.max.filter(|_| !run_is_idle).unwrap_or(rules.run.min)),
        (Features::KEYS, board.locks.names.list.len() as u32 + 1),
    ];
    let ways = ways
        .into_iter()
        .filter(|&(feature, _)| features.has(feature))
        .map(|(_, count)| u128::from(count));
    let stands = board.census.blanks as u128 * ways.product::<u128>();
    let charges = bridge.charges.map_or(u128::MAX, u128::from);
    let span = bridge.span.map(u128::from).filter(|&span| span < stands.min(charges));
    // The exits see to a span of 1. A blank's colour must be remembered anyway.
    let is_in_exits = span == Some(1) && !features.has(Features::BLANK_COLORS);
    Features::MAX_RUN.when(run_is_idle)
        | Features::SPAN.when(span.is_none() || is_in_exits)
        | Features::CHARGES.when(charges >= stands * span.unwrap_or(1))
}
