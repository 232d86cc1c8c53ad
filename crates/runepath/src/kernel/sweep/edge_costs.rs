//! What the steps within a patch pay: the model's exits and [`price`], for four rows at a time.

use fearless_simd::{prelude::*, u8x64};

use super::band::{Band, Delta, Padded, band_bits, load_layer, load_values};
use super::lanes::{Lane, MOST, Row, Square};
use super::patch_grid::Area;
use crate::grid::{Arithmetic, Direction, Layer, Price, each_width, ones};
use crate::model::{Features, Mark, Model, State, Step, price};
use crate::types::Result;

/// A pair of colour codes is `from * PAIR + to`.
pub(super) const PAIR: u16 = 256;
/// Each pair with a price of its own costs a pass over the patch.
pub(super) const MOST_PAIRS: usize = 32;

/// With no other features, all steps onto a cell pay the same, and only that cell decides whether
/// they are allowed.
const BY_CELL: Features = Features::of(&[
    Features::WRAP,
    Features::COSTS,
    Features::LENGTHS,
    Features::BRIDGES,
    Features::JUMPS,
    Features::PRICED_LINKS,
    Features::FORCED_LINKS,
    Features::AVOID,
    Features::NO_END,
    Features::EXTRA,
    Features::INITIAL,
]);

/// With none of these, the straight steps onto a cell all pay the same, and so do the diagonal ones.
const BY_SIDE: Features = Features::of(&[
    Features::OBLONG_CELLS,
    Features::MEAN,
    Features::SLOPES,
    Features::COLORS,
    Features::BACKWARD,
]);

const HERE: Delta = (0, 0);

/// The model's rates in lanes, and what the map holds in one patch.
pub(super) struct EdgeCosts<'a, A, L> {
    model: &'a Model<'a, A>,
    /// The model's plane of entries; empty where it would forbid nothing.
    entries: &'a [u8],
    lengths: [L; 8],
    slopes: [L; 2],
    bridge: L,
    /// The usual change of colour; and the pairs that have a price of their own, with that price.
    change: L,
    pairs: Vec<(L, L)>,
    costs: Padded<L>,
    heights: Padded<L>,
    colors: Padded<L>,
    bridges: Padded<L>,
    extras: Padded<L>,
}

impl<'a, A: Arithmetic, L: Lane> EdgeCosts<'a, A, L> {
    pub fn new(model: &'a Model<'a, A>) -> Result<Self> {
        let (colors, lane) = (&model.board.colors, |key| L::of(A::price(key)));
        let change = |price: Option<Price>| price.map_or(L::SHUT, L::of);
        let is_paid =
            |((from, to), _): &(&(u16, u16), _)| model.has(Features::COLORS) && from != to;
        let pair =
            |(&(from, to), &price)| (L::of(Price(u16::into(from * PAIR + to))), change(price));
        Ok(Self {
            model,
            entries: if model.exits.are_plain() { &[] } else { model.entry_plane()? },
            lengths: std::array::from_fn(|d| lane(model.length(Direction(d as u8)))),
            slopes: model.slopes.map(lane),
            bridge: lane(model.bridge),
            change: change(colors.usual_change()),
            pairs: colors.pairs.iter().filter(is_paid).map(pair).collect(),
            costs: Default::default(),
            heights: Default::default(),
            colors: Default::default(),
            bridges: Default::default(),
            extras: Default::default(),
        })
    }

    /// How many costs each cell has: one for each side, or one for all.
    pub fn sides(&self) -> usize {
        match self.model.board.lattice.directions(false) {
            _ if self.model.features.is_within(BY_CELL) => 1,
            ..16 => 4,
            _ => 8,
        }
    }

    /// Writes, by side and row, what a label gains as it spreads to a cell from its neighbour on
    /// that side. Going backward, that is the price of the step from the cell to the neighbour.
    #[inline(always)]
    pub fn write<S: Simd>(&mut self, simd: S, area: Area, sides: &mut [Square<L>]) {
        let (features, backward) = (self.model.features, self.model.is_backward());
        let mut entries = [[u8::MAX; 16]; MOST];
        for (y, row) in entries.iter_mut().enumerate().take(if self.entries.is_empty() {
            0
        } else {
            area.height
        }) {
            row.copy_from_slice(&self.entries[area.row(y)..][..16]);
        }
        self.load(simd, area);
        let (takes, withholds) = self.roles(area);
        for first in (0..L::SIDE).step_by(4) {
            let takes = band_bits(
                #[inline(always)]
                |row| takes[first + row],
            );
            if let [costs] = sides {
                let step = Steps {
                    simd,
                    patch: self,
                    first,
                    left: HERE,
                    entered: HERE,
                    side: Direction(0),
                };
                price(features & BY_CELL, &step, |_, _| {}).write_where(
                    simd,
                    takes,
                    &mut costs[first..],
                );
                continue;
            }
            let entries = u8x64::from_slice(simd, entries[first..first + 4].as_flattened());
            let mut prices = Band::splat(simd, L::default());
            for (side, costs) in (0..).map(Direction).zip(&mut *sides) {
                let (dx, dy) = side.delta();
                let mut open = takes & !(entries & side.bit() as u8).simd_eq(0).to_bitmask();
                if let Some(withholds) = &withholds {
                    open &= !band_bits(
                        #[inline(always)]
                        |row| {
                            withholds[(first + row + 1).wrapping_add_signed(dy as isize)] << 1
                                >> (dx + 1)
                        },
                    );
                }
                if side.0 % 4 == 0 || features.has(BY_SIDE) {
                    let (left, entered) =
                        if backward { (HERE, (dx, dy)) } else { ((dx, dy), HERE) };
                    prices = price(
                        features,
                        &Steps { simd, patch: self, first, left, entered, side },
                        |_, _| {},
                    );
                }
                prices.write_where(simd, open, &mut costs[first..]);
            }
        }
    }

    /// Asks for the memory that [`write`](Self::write) will read most of.
    #[inline]
    pub fn prefetch(&self, area: Area) {
        let board = self.model.board;
        each_width!(&board.costs.layer, _ => {}, prices => area.prefetch(prices));
        area.prefetch(self.entries);
        if self.model.has(Features::SLOPES) {
            area.prefetch(&board.heights.values);
        }
    }

    /// Reads the layers that the features need. Lanes outside the area hold anything.
    #[inline(always)]
    fn load<S: Simd>(&mut self, simd: S, area: Area) {
        let (model, board) = (self.model, self.model.board);
        let layers = [
            (true, &board.costs.layer, &mut self.costs),
            (model.has(Features::COLORS), &board.colors.layer, &mut self.colors),
            (
                model.has(Features::EXTRA),
                model.overlay.extra_layer().unwrap_or(&Layer::Uniform(0)),
                &mut self.extras,
            ),
        ];
        for (is_needed, layer, lanes) in layers {
            if is_needed {
                load_layer(layer, area, lanes);
            }
        }
        if model.has(Features::SLOPES) {
            load_values(&board.heights.values, area, &mut self.heights, L::of_height);
        }
        if model.has(Features::BRIDGES) {
            let (bridge, zero) =
                (L::Row::splat(simd, self.bridge), L::Row::splat(simd, L::default()));
            for y in 0..area.height {
                let blanks = L::Row::lanes(simd, board.blanks.window(area.row(y) as isize) as u32);
                blanks.select(bridge, zero).write(self.bridges.row(y));
            }
        }
        if model.has(Features::EXTRA) {
            for y in 0..area.height {
                for x in
                    ones(model.overlay.window(area.row(y), Mark::Extra) & !(u64::MAX << area.width))
                {
                    self.extras.row(y)[x] =
                        L::of(A::price(model.overlay.extra::<A>((area.row(y) + x) as u32)));
                }
            }
        }
    }

    /// By row, the cells that can take a label from a neighbour; and, with a margin and where there
    /// can be any, those that pass none on.
    #[inline(always)]
    fn roles(&self, area: Area) -> ([u32; MOST], Option<[u32; MOST + 2]>) {
        let (model, board) = (self.model, self.model.board);
        let (mut takes, within) = ([0; MOST], !(u32::MAX << area.width));
        for (y, row) in takes.iter_mut().enumerate().take(area.height) {
            let start = area.row(y) as isize;
            *row = within
                & if model.exits.bridging {
                    !board.walls.window(start)
                } else {
                    board.ground_window(start)
                } as u32;
        }
        if !model.has(Features::FORCED_LINKS | Features::AVOID | Features::STOP) {
            return (takes, None);
        }
        let mut withholds = [0; MOST + 2];
        for y in 0..area.height {
            let (not_entered, halting) = self.marks(area.row(y), within);
            takes[y] &= if model.is_backward() { u32::MAX } else { !not_entered };
            withholds[y + 1] = halting | if model.is_backward() { not_entered } else { 0 };
        }
        (takes, Some(withholds))
    }

    /// Of some cells from `start` on, those that no step ends on, since they are avoided or a forced
    /// link carries the walker off; and those where it halts.
    #[inline]
    fn marks(&self, start: usize, among: u32) -> (u32, u32) {
        let (model, board) = (self.model, self.model.board);
        let marked = |mark: Mark| {
            if model.has(mark.feature()) { model.overlay.window(start, mark) } else { 0 }
        };
        let those = |cells: u64, test: &dyn Fn(u32) -> bool| -> u32 {
            ones(cells & u64::from(among))
                .filter(|x| test((start + x) as u32))
                .map(|x| 1 << x)
                .sum()
        };
        let forced = those(board.links.ends.window(start as isize), &|cell| {
            board.forced_link(cell).is_some()
        });
        let halting =
            those(marked(Mark::Stop), &|cell| model.is_halted(model.features, State::on(cell)));
        (forced | marked(Mark::Avoid) as u32 & among, halting)
    }
}

/// The steps in one direction for four rows.
struct Steps<'p, 'a, S, A, L> {
    simd: S,
    patch: &'p EdgeCosts<'a, A, L>,
    first: usize,
    left: Delta,
    entered: Delta,
    side: Direction,
}

impl<S: Simd, A, L: Lane> Steps<'_, '_, S, A, L> {
    #[inline(always)]
    fn at(&self, layer: &Padded<L>, cell: Delta) -> Band<S, L> {
        layer.get(self.simd, self.first, cell)
    }
}

impl<S: Simd, A, L: Lane> Step for Steps<'_, '_, S, A, L> {
    type Amount = Band<S, L>;

    #[inline(always)]
    fn cost_left(&self) -> Band<S, L> {
        self.at(&self.patch.costs, self.left)
    }

    #[inline(always)]
    fn cost_entered(&self) -> Band<S, L> {
        self.at(&self.patch.costs, self.entered)
    }

    #[inline(always)]
    fn length(&self) -> Band<S, L> {
        Band::splat(self.simd, self.patch.lengths[usize::from(self.side.0 % 8)])
    }

    #[inline(always)]
    fn slopes(&self) -> [[Band<S, L>; 2]; 2] {
        let (before, after) = (
            self.at(&self.patch.heights, self.left).0,
            self.at(&self.patch.heights, self.entered).0,
        );
        let blank = Band::splat(self.simd, L::default());
        let rise = blank.map(
            #[inline(always)]
            |y| after[y].excess(self.simd, before[y]),
        );
        let fall = blank.map(
            #[inline(always)]
            |y| before[y].excess(self.simd, after[y]),
        );
        let [up, down] = self.patch.slopes;
        [[rise, Band::splat(self.simd, up)], [fall, Band::splat(self.simd, down)]]
    }

    #[inline(always)]
    fn bridge(&self) -> Band<S, L> {
        self.at(&self.patch.bridges, self.entered)
    }

    /// The table of changes, looked up by comparing.
    #[inline(always)]
    fn change(&self) -> Band<S, L> {
        let (simd, patch) = (self.simd, self.patch);
        let (from, to) =
            (self.at(&patch.colors, self.left).0, self.at(&patch.colors, self.entered).0);
        let (zero, usual) = (L::Row::splat(simd, L::default()), L::Row::splat(simd, patch.change));
        let pairs = Band::<S, L>(from)
            .map(
                #[inline(always)]
                |y| from[y] * L::of(Price(PAIR.into())) + to[y],
            )
            .0;
        let mut changes = Band::<S, L>(from).map(
            #[inline(always)]
            |y| (from[y].simd_eq(to[y]) | from[y].min(to[y]).simd_eq(zero)).select(zero, usual),
        );
        for &(pair, price) in &patch.pairs {
            let (price, so_far) = (L::Row::splat(simd, price), changes.0);
            changes = changes.map(
                #[inline(always)]
                |y| pairs[y].simd_eq(pair).select(price, so_far[y]),
            );
        }
        changes
    }

    #[inline(always)]
    fn extra(&self) -> Band<S, L> {
        self.at(&self.patch.extras, self.entered)
    }
}
