//! Which steps a map allows: walls, corners, closed sides and limits on slopes.
//!
//! The rule is written on words with a bit for each cell. The same code then answers for one cell,
//! or for 64 at a time to make the plane of bytes that kernels read.

use fearless_simd::{Simd, dispatch, mask8x64, prelude::*, u8x64};

use super::features::Features;
use crate::board::Board;
use crate::grid::{Buffer, Direction, Mask, bits_where, simd};
use crate::types::{Breach, Cell, Corners, Moves, Result, Slope};

type Delta = (i32, i32);
const HERE: Delta = (0, 0);

/// What lies around some cells, with a bit for each of them.
trait Surroundings {
    fn on_map(&self, at: Delta) -> u64;
    /// This and the rest may say anything of a cell that is off the map.
    fn read(&self, mask: &Mask, at: Delta) -> u64;
    fn shifted(&self) -> u64;
    fn rises(&self, from: Delta, to: Delta, test: impl Fn(f64) -> bool) -> u64;
}

#[derive(Clone, Copy)]
pub(crate) struct Exits<'b> {
    board: &'b Board,
    /// Whether blanks can be entered.
    pub bridging: bool,
    /// Those of the features that are about exits.
    pub features: Features,
}

impl<'b> Exits<'b> {
    #[inline]
    pub fn new(board: &'b Board) -> Self {
        let (rules, steepest) = (&board.rules, board.heights.relief().steepest);
        let bridging =
            rules.bridge.is_some_and(|bridge| ![bridge.span, bridge.charges].contains(&Some(0)));
        // A little more, as the sum of two rounded differences may fall short of the whole.
        let greatest_rise = steepest * f64::from(board.lattice.reach[2]) * (1.0 + 1e-9);
        let features = Features::DIAGONALS.when(matches!(rules.moves, Moves::Eight))
            | Features::MOVE_LIST.when(matches!(rules.moves, Moves::List(_)))
            | Features::CLOSED_SIDES.when(board.census.closed_sides > 0)
            | Features::SLOPE_LIMITS
                .when(rules.slope.max_up.min(rules.slope.max_down) < greatest_rise);
        Self { board, bridging, features }
    }

    /// Whether a step is allowed just where the step back is.
    pub fn are_symmetric(self) -> bool {
        self.features.is_within(Features::DIAGONALS)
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
        let one = One { board: self.board, cell: self.board.grid.cell(cell) };
        let directions = Direction::among(among & self.board.lattice.directions(backward));
        directions.map(|d| (self.open(&one, d, backward) as u32 & 1) << d.0).sum()
    }

    /// Those that cross no joined edge, as the plane has them.
    pub fn plain(self, cell: u32, backward: bool) -> u8 {
        let (lattice, at) = (&self.board.lattice, self.board.grid.cell(cell));
        let is_plain =
            |&d: &Direction| lattice.grid.shifted(at, lattice.delta(d, backward)).is_some();
        self.of(cell, Direction::among(0xff).filter(is_plain).map(Direction::bit).sum(), backward)
            as u8
    }

    /// Why the step to an enterable neighbour is not allowed, if it is not.
    pub fn breach(self, cell: u32, direction: Direction) -> Option<Breach> {
        let one = One { board: self.board, cell: self.board.grid.cell(cell) };
        let barriers =
            self.barriers(&one, [HERE, self.board.lattice.delta(direction, false)], direction);
        let mut named =
            [Breach::ClosedSide, Breach::Corner, Breach::Steep].into_iter().zip(barriers);
        named.find(|(_, bits)| bits & 1 != 0).map(|(breach, _)| breach)
    }

    #[inline(always)]
    fn open(self, cells: &impl Surroundings, direction: Direction, backward: bool) -> u64 {
        let (board, there) = (self.board, self.board.lattice.delta(direction, backward));
        let mut open = cells.on_map(there) & !cells.read(&board.walls, there);
        if !self.bridging {
            open &= !cells.read(&board.blanks, there);
        }
        if board.lattice.alternates().is_some() {
            let has_step = |is_shifted| {
                u64::from(board.lattice.side(direction, is_shifted).is_some()).wrapping_neg()
            };
            open &= cells.shifted() & has_step(true) | !cells.shifted() & has_step(false);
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
    fn barriers(
        self,
        cells: &impl Surroundings,
        [from, to]: [Delta; 2],
        step: Direction,
    ) -> [u64; 3] {
        let (board, mut steep) = (self.board, 0);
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
            return [self.closed(cells, [from, to], step), 0, steep];
        }
        let (mut closed, mut blocked) = ([0; 2], [0; 2]);
        for way in 0..2 {
            let (first, second) = (step.sides()[way], step.sides()[1 - way]);
            let by = (from.0 + first.delta().0, from.1 + first.delta().1);
            closed[way] =
                self.closed(cells, [from, by], first) | self.closed(cells, [by, to], second);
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
    fn closed(self, cells: &impl Surroundings, [from, to]: [Delta; 2], step: Direction) -> u64 {
        if !self.features.has(Features::CLOSED_SIDES) {
            return 0;
        }
        let (Board { lattice, walls, closed: sides, .. }, mut closed) = (self.board, 0);
        let changes_line = lattice.alternates().is_some_and(|axis| [from.0, from.1][axis] != 0);
        let shifted = cells.shifted() ^ u64::from(changes_line).wrapping_neg();
        for (is_shifted, line) in [(false, !shifted), (true, shifted)] {
            if let Some(side) = lattice.side(step, is_shifted).filter(|_| line != 0) {
                let leaving =
                    cells.read(&sides.no_exit[side as usize], from) & !cells.read(walls, from);
                let entering = cells.read(&sides.no_entry[side.opposite() as usize], to)
                    & !cells.read(walls, to);
                closed |= line & (leaving | entering);
            }
        }
        closed
    }

    /// [`plain`](Self::plain) for every cell, with room to spare at the end.
    pub fn plane(self, backward: bool) -> Result<Buffer<u8>> {
        let mut plane = Buffer::for_filling(self.board.grid.len() + 64)?;
        dispatch!(simd::level(), simd => self.fill(simd, &mut plane, backward));
        Ok(plane)
    }

    #[inline(always)]
    fn fill<S: Simd>(self, simd: S, plane: &mut [u8], backward: bool) {
        let (board, grid) = (self.board, self.board.grid);
        let directions = board.lattice.directions(backward);
        for y in 0..grid.height {
            for x in (0..grid.width).step_by(64) {
                let start = (y * grid.width + x) as usize;
                let strip = Strip { simd, board, first: Cell { x, y }, start };
                let mut bytes = u8x64::splat(simd, 0);
                for direction in Direction::among(directions & 0xff) {
                    let is_open =
                        mask8x64::from_bitmask(simd, self.open(&strip, direction, backward));
                    bytes = is_open.select(bytes | direction.bit() as u8, bytes);
                }
                // What runs past the end of the row is overwritten by the next.
                bytes.store_slice(&mut plane[start..start + 64]);
            }
        }
    }
}

/// One cell, which sees across joined edges.
struct One<'b> {
    board: &'b Board,
    cell: Cell,
}

impl Surroundings for One<'_> {
    #[inline(always)]
    fn on_map(&self, at: Delta) -> u64 {
        self.board.lattice.shifted(self.cell, at).is_some().into()
    }

    #[inline(always)]
    fn read(&self, mask: &Mask, at: Delta) -> u64 {
        self.board.lattice.shifted(self.cell, at).is_some_and(|cell| mask.get(cell as usize)).into()
    }

    #[inline(always)]
    fn shifted(&self) -> u64 {
        u64::from(self.board.lattice.is_shifted(self.cell)).wrapping_neg()
    }

    #[inline(always)]
    fn rises(&self, from: Delta, to: Delta, test: impl Fn(f64) -> bool) -> u64 {
        let height = |at| {
            self.board
                .lattice
                .shifted(self.cell, at)
                .map_or(0.0, |cell| self.board.heights.get(cell))
        };
        test(height(to) - height(from)).into()
    }
}

/// Up to 64 cells of one row, which see no further than the edges.
struct Strip<'b, S> {
    simd: S,
    board: &'b Board,
    first: Cell,
    start: usize,
}

impl<S> Strip<'_, S> {
    #[inline(always)]
    fn start_at(&self, (dx, dy): Delta) -> isize {
        self.start as isize + dy as isize * self.board.grid.width as isize + dx as isize
    }
}

impl<S: Simd> Surroundings for Strip<'_, S> {
    #[inline(always)]
    fn on_map(&self, (dx, dy): Delta) -> u64 {
        let (grid, x) = (self.board.grid, self.first.x as i32 + dx);
        let below = |bit: i32| u64::MAX.unbounded_shr(64 - bit.clamp(0, 64) as u32);
        let has_row = self.first.y.wrapping_add_signed(dy) < grid.height;
        below(grid.width as i32 - x) & !below(-x) & u64::from(has_row).wrapping_neg()
    }

    #[inline(always)]
    fn read(&self, mask: &Mask, at: Delta) -> u64 {
        if mask.is_empty() { 0 } else { mask.window(self.start_at(at)) }
    }

    #[inline(always)]
    fn shifted(&self) -> u64 {
        let lattice = &self.board.lattice;
        let others = if lattice.alternates() == Some(0) { 0xaaaa_aaaa_aaaa_aaaa } else { 0 };
        u64::from(lattice.is_shifted(self.first)).wrapping_neg() ^ others
    }

    #[inline(always)]
    fn rises(&self, from: Delta, to: Delta, test: impl Fn(f64) -> bool) -> u64 {
        let (heights, mut rises) = (&self.board.heights, [0.0; 64]);
        let [from, to] = [self.start_at(from), self.start_at(to)];
        let strip = |start: isize| heights.values.get(start as usize..)?.first_chunk::<64>();
        match strip(from).zip(strip(to)) {
            Some((from, to)) => (0..64).for_each(|x| rises[x] = to[x] - from[x]),
            None => (0..64).for_each(|x| {
                rises[x as usize] = heights.get((to + x) as u32) - heights.get((from + x) as u32)
            }),
        }
        bits_where(
            self.simd,
            &rises,
            #[inline(always)]
            |&rise| test(rise),
        )
    }
}
