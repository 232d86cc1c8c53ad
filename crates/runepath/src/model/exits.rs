//! Which steps a map allows: walls, corners, closed sides, limits on slopes, and a span of 1.
//!
//! The rule is written on words with a bit for each cell. The same code then answers for one cell,
//! or for 512 at a time to make the plane of bytes that kernels read.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::{Simd, dispatch, mask8x64, prelude::*, u8x64, u64x8};

use super::features::Features;
use crate::board::Board;
use crate::grid::{Buffer, Direction, Mask, bits_where, insert_words, simd};
use crate::types::{Breach, Cell, Corners, Moves, Result, Slope};

type Delta = (i32, i32);
const HERE: Delta = (0, 0);

/// What lies around some cells, with a bit for each of them.
/// Of a cell that is off the map it may say anything.
trait Surroundings {
    type Word: Copy
        + BitAnd<Output = Self::Word>
        + BitOr<Output = Self::Word>
        + BitXor<Output = Self::Word>
        + Not<Output = Self::Word>;

    fn every(&self, bit: bool) -> Self::Word;
    fn read(&self, mask: &Mask, at: Delta) -> Self::Word;
    /// The cells of shifted lines of hexes.
    fn shifted(&self) -> Self::Word;
    fn rises(&self, from: Delta, to: Delta, test: impl Fn(f64) -> bool) -> Self::Word;
}

#[derive(Clone, Copy)]
pub(crate) struct Exits<'b> {
    board: &'b Board,
    /// Whether blanks can be entered.
    pub bridging: bool,
    /// Whether they can, but not from a blank.
    has_span_of_one: bool,
    /// Those of the features that are about exits.
    pub features: Features,
}

impl<'b> Exits<'b> {
    #[inline]
    pub fn new(board: &'b Board) -> Self {
        let (rules, steepest) = (&board.rules, board.heights.relief().steepest);
        let bridging =
            rules.bridge.is_some_and(|bridge| ![bridge.span, bridge.charges].contains(&Some(0)));
        let has_span_of_one = bridging && rules.bridge.is_some_and(|bridge| bridge.span == Some(1));
        // A little more, as the sum of two rounded differences may fall short of the whole.
        let greatest_rise = steepest * f64::from(board.lattice.reach[2]) * (1.0 + 1e-9);
        let features = Features::DIAGONALS.when(matches!(rules.moves, Moves::Eight))
            | Features::MOVE_LIST.when(matches!(rules.moves, Moves::List(_)))
            | Features::CLOSED_SIDES.when(board.census.closed_sides > 0)
            | Features::LONE_BRIDGES.when(has_span_of_one && board.census.blanks > 1)
            | Features::SLOPE_LIMITS
                .when(rules.slope.max_up.min(rules.slope.max_down) < greatest_rise);
        Self { board, bridging, has_span_of_one, features }
    }

    /// Whether a step is allowed just where the step back is.
    pub fn are_symmetric(self) -> bool {
        self.features.is_within(Features::DIAGONALS | Features::LONE_BRIDGES)
    }

    /// Whether every step between two touching cells that can be stood on is allowed.
    pub fn are_plain(self) -> bool {
        let cuts_corners = self.board.rules.corners == Corners::Always;
        self.features.is_within(Features::DIAGONALS.when(cuts_corners))
            && self.board.lattice.hex.is_none()
    }

    /// Whether a walker can ever stand here.
    #[inline(always)]
    pub fn is_enterable(self, cell: u32) -> bool {
        !self.board.is_wall(cell) && (self.bridging || !self.board.is_blank(cell))
    }

    /// Those of some directions in which a walker can step from a cell, or onto it if `backward`.
    /// Whether one can stand on the cell itself is not asked.
    #[inline]
    pub fn of(self, cell: u32, among: u32, backward: bool) -> u32 {
        let (one, lattice) = (One::new(self.board, cell), &self.board.lattice);
        let (is_plain, mut exits) = (self.are_plain() && !self.has_span_of_one, 0);
        for direction in Direction::among(among & lattice.directions(backward)) {
            let is_open = one.index(lattice.delta(direction, backward)).is_some_and(|next| {
                if is_plain {
                    self.is_enterable(next)
                } else {
                    self.open(&one, direction, backward)
                }
            });
            exits |= u32::from(is_open) << direction.0;
        }
        exits
    }

    /// Brings some directions of a cell up to date in a [`plane`](Self::plane).
    pub fn refresh(self, plane: &mut [u8], cell: u32, among: u32, backward: bool) {
        let (lattice, at) = (&self.board.lattice, self.board.grid.cell(cell));
        let crosses_no_edge =
            |&d: &Direction| lattice.grid.shifted(at, lattice.delta(d, backward)).is_some();
        let open = self.of(
            cell,
            Direction::among(among).filter(crosses_no_edge).map(Direction::bit).sum(),
            backward,
        );
        plane[cell as usize] = plane[cell as usize] & !among as u8 | open as u8;
    }

    /// Why the step to an enterable neighbour is not allowed, if it is not.
    pub fn breach(self, cell: u32, direction: Direction) -> Option<Breach> {
        let one = One::new(self.board, cell);
        let barriers =
            self.barriers(&one, [HERE, self.board.lattice.delta(direction, false)], direction);
        let mut named =
            [Breach::ClosedSide, Breach::Corner, Breach::Steep].into_iter().zip(barriers);
        named.find(|&(_, occurs)| occurs).map(|(breach, _)| breach)
    }

    #[inline(always)]
    fn open<C: Surroundings>(self, cells: &C, direction: Direction, backward: bool) -> C::Word {
        let (board, there) = (self.board, self.board.lattice.delta(direction, backward));
        let mut open = !cells.read(&board.walls, there);
        if !self.bridging {
            open = open & !cells.read(&board.blanks, there);
        } else if self.has_span_of_one {
            open = open & !(cells.read(&board.blanks, HERE) & cells.read(&board.blanks, there));
        }
        if board.lattice.alternates().is_some() {
            let [unshifted, shifted] =
                [false, true].map(|line| board.lattice.side(direction, line).is_some());
            open = open
                & (cells.shifted() & cells.every(shifted)
                    | !cells.shifted() & cells.every(unshifted));
        }
        let (ends, step) = match backward {
            true => ([there, HERE], board.lattice.flip(direction)),
            false => ([HERE, there], direction),
        };
        let [closed, cut, steep] = self.barriers(cells, ends, step);
        open & !(closed | cut | steep)
    }

    /// Where a step crosses a closed side, cuts a corner, and is too steep.
    #[inline(always)]
    fn barriers<C: Surroundings>(
        self,
        cells: &C,
        [from, to]: [Delta; 2],
        step: Direction,
    ) -> [C::Word; 3] {
        let (board, nowhere) = (self.board, cells.every(false));
        let mut steep = nowhere;
        if self.features.has(Features::SLOPE_LIMITS) {
            let Slope { max_up, max_down, .. } = board.rules.slope;
            steep = cells.rises(
                from,
                to,
                #[inline(always)]
                |rise| (rise > max_up) | (-rise > max_down),
            );
        }
        if !(self.features.has(Features::DIAGONALS) && step.is_diagonal()) {
            return [self.closed(cells, [from, to], step), nowhere, steep];
        }
        let (mut closed, mut blocked) = ([nowhere; 2], [nowhere; 2]);
        for way in 0..2 {
            let (first, second) = (step.sides()[way], step.sides()[1 - way]);
            let by = (from.0 + first.delta().0, from.1 + first.delta().1);
            for (ends, step) in [([from, by], first), ([by, to], second)] {
                closed[way] = closed[way] | self.closed(cells, ends, step);
            }
            if board.rules.corners != Corners::Always {
                let not_ground = cells.read(&board.walls, by) | cells.read(&board.blanks, by);
                blocked[way] = closed[way] | not_ground | cells.read(&board.locks.door_cells, by);
            }
        }
        match board.rules.corners {
            Corners::Never => [closed[0] | closed[1], blocked[0] | blocked[1], steep],
            Corners::One | Corners::Always => {
                [closed[0] & closed[1], blocked[0] & blocked[1], steep]
            }
        }
    }

    /// Where the side between two cells is closed to a step. A wall has no sides.
    #[inline(always)]
    fn closed<C: Surroundings>(
        self,
        cells: &C,
        [from, to]: [Delta; 2],
        step: Direction,
    ) -> C::Word {
        let (Board { lattice, walls, closed: sides, .. }, mut closed) =
            (self.board, cells.every(false));
        if !self.features.has(Features::CLOSED_SIDES) {
            return closed;
        }
        let changes_line = lattice.alternates().is_some_and(|axis| [from.0, from.1][axis] != 0);
        let shifted = cells.shifted() ^ cells.every(changes_line);
        for is_shifted in
            [false, true].into_iter().take(1 + usize::from(lattice.alternates().is_some()))
        {
            if let Some(side) = lattice.side(step, is_shifted) {
                let leaving =
                    cells.read(&sides.no_exit[side as usize], from) & !cells.read(walls, from);
                let entering = cells.read(&sides.no_entry[side.opposite() as usize], to)
                    & !cells.read(walls, to);
                closed = closed | (shifted ^ cells.every(!is_shifted)) & (leaving | entering);
            }
        }
        closed
    }

    /// For every cell, those of its first eight directions that are open and cross no joined edge.
    /// There is room to spare at the end.
    pub fn plane(self, backward: bool) -> Result<Buffer<u8>> {
        let (board, grid, lattice) = (self.board, self.board.grid, &self.board.lattice);
        let (mut plane, shifted) =
            (Buffer::for_filling(grid.len().next_multiple_of(STRIP) + 64)?, &self.shifted_cells()?);
        let directions = || Direction::among(lattice.directions(backward) & 0xff);
        dispatch!(simd::level(), simd => for (start, bytes) in (0..).step_by(STRIP).zip(plane.as_chunks_mut::<STRIP>().0) {
            let (strip, mut rows) = (Strip { simd, board, shifted, start }, [u8x64::splat(simd, 0); 8]);
            for direction in directions() {
                for (row, &open) in rows.iter_mut().zip(self.open(&strip, direction, backward).as_slice()) {
                    *row = mask8x64::from_bitmask(simd, open).select(*row | direction.bit() as u8, *row);
                }
            }
            for (row, bytes) in rows.into_iter().zip(bytes.as_chunks_mut::<64>().0) {
                row.store_slice(bytes);
            }
        });

        // Strips see open cells beyond the map, and the end of each row touches the next.
        let (width, height) = (grid.width as usize, grid.height as usize);
        let margin = |by: i32, len: usize| match (by.unsigned_abs() as usize).min(len) {
            within if by < 0 => 0..within,
            within => len - within..len,
        };
        for direction in directions() {
            let ((dx, dy), others) = (lattice.delta(direction, backward), !direction.bit() as u8);
            let rows = margin(dy, height);
            plane[rows.start * width..rows.end * width]
                .iter_mut()
                .for_each(|exits| *exits &= others);
            for x in margin(dx, width) {
                plane[x..grid.len()].iter_mut().step_by(width).for_each(|exits| *exits &= others);
            }
        }
        Ok(plane)
    }

    fn shifted_cells(self) -> Result<Mask> {
        let (grid, lattice, mut cells) = (self.board.grid, &self.board.lattice, Mask::default());
        cells.admit(lattice.alternates().is_some(), grid.len())?;
        let others = if lattice.alternates() == Some(0) { 0xaaaa_aaaa_aaaa_aaaa } else { 0 };
        for y in 0..if cells.is_empty() { 0 } else { grid.height } {
            let word = u64::from(lattice.is_shifted(Cell::new(0, y))).wrapping_neg() ^ others;
            for x in (0..grid.width).step_by(64) {
                insert_words(
                    &mut cells,
                    (y * grid.width + x) as usize,
                    &[word & u64::MAX >> 64u32.saturating_sub(grid.width - x)],
                );
            }
        }
        Ok(cells)
    }
}

/// One cell, which sees across joined edges.
struct One<'b> {
    board: &'b Board,
    cell: Cell,
}

impl<'b> One<'b> {
    #[inline(always)]
    fn new(board: &'b Board, cell: u32) -> Self {
        Self { board, cell: board.grid.cell(cell) }
    }

    #[inline(always)]
    fn index(&self, at: Delta) -> Option<u32> {
        self.board.lattice.shifted(self.cell, at)
    }
}

impl Surroundings for One<'_> {
    type Word = bool;

    #[inline(always)]
    fn every(&self, bit: bool) -> bool {
        bit
    }

    #[inline(always)]
    fn read(&self, mask: &Mask, at: Delta) -> bool {
        !mask.is_empty() && self.index(at).is_some_and(|cell| mask.get(cell as usize))
    }

    #[inline(always)]
    fn shifted(&self) -> bool {
        self.board.lattice.is_shifted(self.cell)
    }

    #[inline(always)]
    fn rises(&self, from: Delta, to: Delta, test: impl Fn(f64) -> bool) -> bool {
        let height = |at| self.index(at).map_or(0.0, |cell| self.board.heights.get(cell));
        test(height(to) - height(from))
    }
}

const STRIP: usize = 512;

/// [`STRIP`] cells in reading order.
struct Strip<'b, S> {
    simd: S,
    board: &'b Board,
    shifted: &'b Mask,
    start: usize,
}

impl<S> Strip<'_, S> {
    #[inline(always)]
    fn start_at(&self, (dx, dy): Delta) -> isize {
        self.start as isize + dy as isize * self.board.grid.width as isize + dx as isize
    }
}

impl<S: Simd> Surroundings for Strip<'_, S> {
    type Word = u64x8<S>;

    #[inline(always)]
    fn every(&self, bit: bool) -> u64x8<S> {
        u64x8::splat(self.simd, u64::from(bit).wrapping_neg())
    }

    #[inline(always)]
    fn read(&self, mask: &Mask, at: Delta) -> u64x8<S> {
        if mask.is_empty() {
            self.every(false)
        } else {
            mask.wide_window(self.simd, self.start_at(at))
        }
    }

    #[inline(always)]
    fn shifted(&self) -> u64x8<S> {
        self.read(self.shifted, HERE)
    }

    #[inline(always)]
    fn rises(&self, from: Delta, to: Delta, test: impl Fn(f64) -> bool) -> u64x8<S> {
        let (heights, mut words) = (&self.board.heights, [0; 8]);
        for (skipped, word) in (0..).step_by(64).zip(&mut words) {
            let ([from, to], mut rises) =
                ([from, to].map(|at| self.start_at(at) + skipped), [0.0; 64]);
            let run = |start: isize| heights.values.get(start as usize..)?.first_chunk::<64>();
            match run(from).zip(run(to)) {
                Some((from, to)) => (0..64).for_each(|x| rises[x] = to[x] - from[x]),
                None => (0..64).for_each(|x| {
                    rises[x as usize] =
                        heights.get((to + x) as u32) - heights.get((from + x) as u32)
                }),
            }
            *word = bits_where(
                self.simd,
                &rises,
                #[inline(always)]
                |&rise| test(rise),
            );
        }
        u64x8::from_slice(self.simd, &words)
    }
}
