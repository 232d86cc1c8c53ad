//! Compiling a board and a query's options to a model, which takes some tens of nanoseconds.

use std::hint::select_unpredictable;
use std::marker::PhantomData;

use super::exits::Exits;
use super::features::Features;
use super::interrupt::Interrupt;
use super::limits::idle_limits;
use super::memory::Automaton;
use super::overlay::{Mark, Overlay};
use super::views::Views;
use crate::board::Board;
use crate::grid::{Arithmetic, Direction, Key, Price};
use crate::types::{Cost, Pricing, Result, Side};

/// The colours that are offered for a blank.
#[derive(Clone, Copy)]
pub(crate) enum Palette {
    /// Those that some cheapest route may need.
    Thrifty,
    All,
    Only(u16),
}

/// The rules of one query, in one arithmetic and one direction.
#[derive(Clone, Copy)]
pub(crate) struct Model<'m, A> {
    pub board: &'m Board,
    pub views: &'m Views,
    pub overlay: &'m Overlay,
    pub interrupt: &'m Interrupt<'m>,
    pub features: Features,
    pub exits: Exits<'m>,
    pub memory: Automaton,
    /// The heading at the start, or 0.
    pub(super) facing: u8,
    /// The seeds, sorted. In a flat model they do not stop the walker, since coming back to one
    /// could gain nothing.
    pub(super) seeds: &'m [u32],
    /// Along x, along y, and diagonally.
    pub lengths: [Key; 3],
    /// For a unit of rising and of falling.
    pub slopes: [Key; 2],
    pub bridge: Key,
    pub palette: Palette,
    arithmetic: PhantomData<A>,
}

impl<'m, A: Arithmetic> Model<'m, A> {
    /// The model of a forward search.
    #[inline]
    pub fn new(
        (board, views): (&'m Board, &'m Views),
        overlay: &'m Overlay,
        facing: Option<Side>,
        interrupt: &'m Interrupt<'m>,
    ) -> Result<Self> {
        let (rules, exits) = (&board.rules, Exits::new(board));
        let key = |cost: Cost| A::key(Price::of(cost));
        let has_diagonals = exits.features.has(Features::DIAGONALS);
        let lengths = match rules.cell_size {
            // `hypot` may round differently from one system to another.
            Some([x, y]) => [x, y, x.max(y) * (1.0 + (x.min(y) / x.max(y)).powi(2)).sqrt()]
                .map(|length| key(length.into())),
            None => {
                [1.into(), 1.into(), if has_diagonals { rules.diagonal } else { 1.into() }].map(key)
            }
        };
        let features = exits.features
            | overlay.features
            | Features::LENGTHS.when(lengths != [key(1.into()); 3])
            | Features::OBLONG_CELLS.when(lengths[0] != lengths[1])
            | occurring(board, exits.bridging);
        Self {
            board,
            views,
            overlay,
            interrupt,
            features,
            exits,
            memory: Automaton::default(),
            facing: facing
                .or(rules.facing)
                .and_then(|side| board.lattice.heading_of(side))
                .unwrap_or(0),
            seeds: &[],
            lengths,
            slopes: [rules.slope.up, rules.slope.down].map(key),
            bridge: key(rules.bridge.unwrap_or_default().cost),
            palette: Palette::Thrifty,
            arithmetic: PhantomData,
        }
        .with_features(features - idle_limits(board, features))
    }

    /// The model of a search from some sorted seeds, with `INITIAL` and `BACKWARD` as they apply.
    #[inline]
    pub fn searching(self, seeds: &'m [u32], features: Features) -> Result<Self> {
        let model = Self { seeds, ..self };
        if features == Features::NONE {
            Ok(model)
        } else {
            model.with_features(self.features | features)
        }
    }

    /// The model that remembers all that the rules mention, as checking a given route must.
    pub fn literal(self) -> Result<Self> {
        let colors = Features::BLANK_COLORS
            .when(self.has(Features::BRIDGES) && self.board.colors.count() > 0);
        let halts = Features::HALTS.when(self.has(Features::STOP));
        let features = self.features | occurring(self.board, self.exits.bridging) | colors | halts;
        Self { palette: Palette::All, ..self }.with_features(features)
    }

    /// The model in which some rules are lifted.
    pub fn without(self, lifted: Features) -> Result<Self> {
        self.with_features(self.features - lifted)
    }

    /// The flat model of the opposite search, with another overlay. No route costs more in it.
    pub fn relaxed_reverse(self, overlay: &'m Overlay) -> Self {
        let lifted = Features::MEMORY
            | Features::STOP
            | Features::NO_END
            | Features::INITIAL
            | Features::BACKWARD;
        let features = ((self.features | overlay.features) - lifted)
            | Features::BACKWARD.when(!self.is_backward());
        Self { overlay, features, memory: Automaton::default(), seeds: &[], ..self }
    }

    #[inline]
    fn with_features(self, mut features: Features) -> Result<Self> {
        if features.has(Features::STOP) && features.has(Features::MEMORY | Features::INITIAL) {
            features = features | Features::HALTS;
        }
        Ok(Self { features, memory: Automaton::new::<A>(self.board, features)?, ..self })
    }

    /// Whether it has any of some features.
    #[inline(always)]
    pub fn has(&self, features: Features) -> bool {
        self.features.has(features)
    }

    /// Whether a state is just a cell.
    #[inline(always)]
    pub fn is_flat(&self) -> bool {
        !self.has(Features::MEMORY)
    }

    #[inline(always)]
    pub fn is_backward(&self) -> bool {
        self.has(Features::BACKWARD)
    }

    #[inline(always)]
    pub fn is_marked(&self, cell: u32, mark: Mark) -> bool {
        self.has(mark.feature()) && self.overlay.has(cell, mark)
    }

    #[inline]
    pub fn is_seed(&self, cell: u32) -> bool {
        self.seeds.binary_search(&cell).is_ok()
    }

    /// For each cell, the directions in which the search can go on from it by a step that crosses
    /// no joined edge. Not for `MANY_MOVES`.
    pub fn exit_plane(&self) -> Result<&'m [u8]> {
        self.views.exits(self.exits, self.is_backward())
    }

    /// The same for the directions from which the search can come to it.
    pub fn entry_plane(&self) -> Result<&'m [u8]> {
        self.views.exits(self.exits, !self.is_backward())
    }

    /// [`Exits::of`], from the plane if that is made.
    #[inline(always)]
    pub fn exits_of(&self, cell: u32, among: u32, backward: bool) -> u32 {
        match self.views.made_exits(self.exits, backward) {
            Some(plane)
                if !self.has(Features::MANY_MOVES) && !self.board.lattice.is_at_seam(cell) =>
            {
                u32::from(plane[cell as usize]) & among
            }
            _ => self.exits.of(cell, among, backward),
        }
    }

    #[inline(always)]
    pub fn length(&self, direction: Direction) -> Key {
        self.lengths[usize::from(select_unpredictable(direction.is_diagonal(), 2, direction.0 % 2))]
    }

    /// The most that a step can rise or fall.
    pub fn greatest_rise(&self) -> f64 {
        let slope = self.board.rules.slope;
        let possible =
            self.board.heights.relief().steepest * f64::from(self.board.lattice.reach[2]);
        possible.min(slope.max_up.max(slope.max_down))
    }
}

/// The features of a board, but for those of its exits and lengths.
#[inline]
fn occurring(board: &Board, may_bridge: bool) -> Features {
    use Features as F;
    let Board { rules, lattice, census, colors, links, .. } = board;
    let (bridge, has_bridges) = (rules.bridge.unwrap_or_default(), may_bridge && census.blanks > 0);
    let has_costs = board.costs.uniform().is_none();
    let has_slopes = board.heights.relief().steepest > 0.0
        && !(rules.slope.up.is_zero() && rules.slope.down.is_zero());
    let has_keys = !board.locks.names.list.is_empty()
        && (census.door_keys() != 0 || (rules.collect && census.lying_keys() != 0));
    F::HEXES.when(lattice.hex.is_some())
        | F::LEAPS.when(lattice.leaps)
        | F::MANY_MOVES.when(lattice.directions(false) > 0xff)
        | F::WRAP.when(lattice.wraps != [false; 2])
        | F::COSTS.when(has_costs)
        | F::MEAN.when(has_costs && rules.pricing == Pricing::Mean)
        | F::SLOPES.when(has_slopes)
        | (F::COLORS | F::COLOR_TABLE.when(!colors.pairs.is_empty())).when(colors.matter())
        | F::TURNS.when(!rules.turn_costs().iter().all(|cost| cost.is_zero()))
        | F::MIN_RUN.when(rules.run.min > 1)
        | F::MAX_RUN.when(rules.run.max.is_some())
        | F::ICE.when(census.ice > 0)
        | (F::BRIDGES
            | F::SPAN.when(bridge.span.is_some())
            | F::CHARGES.when(bridge.charges.is_some())
            | F::BLANK_COLORS.when(colors.matter()))
        .when(has_bridges)
        | F::KEYS.when(has_keys)
        | F::LINKS.when(links.any())
        | F::PRICED_LINKS.when(!links.are_free())
        | F::FORCED_LINKS.when(links.any_forced())
        | F::PORTALS.when(board.portals.any())
        | F::HUGE_JUMPS.when(links.any_huge() || census.huge_tolls > 0)
}
