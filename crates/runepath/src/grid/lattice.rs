//! Where a step leads: squares, hexes, leaps and joined edges.
//!
//! A [`Direction`] is always one fixed offset, so that kernels can add it to an index. Hexes are
//! six of the eight square directions, chosen by whether a cell's line is shifted. What a walker
//! remembers is therefore not a direction but a *heading*: its place in the clockwise ring of the
//! ways to face, from 1. Where moves are listed, each direction is its own heading.
//!
//! A search that runs `backward` takes each step from its far end. Its directions are those from
//! a cell to the cells that can step onto it.

use super::size::{Direction, Grid};
use crate::types::{Cell, Hex, Moves, Offsets, RuleFault, Rules, Side};

#[derive(Clone, Debug, Default)]
pub(crate) struct Lattice {
    pub grid: Grid,
    /// Whether some move goes past the eight touching cells.
    pub leaps: bool,
    pub hex: Option<Hex>,
    /// Along x and y.
    pub wraps: [bool; 2],
    /// The longest move along x, along y, and along both together.
    pub reach: [u32; 3],
    /// Forward and backward.
    directions: [u32; 2],
    deltas: [(i16, i16); Offsets::MAX],
    /// The ways to face; 0 where moves are listed.
    ring: u8,
    /// In a line that is not shifted and in one that is: by direction, the side that a step
    /// leaves through and its heading; and by heading, the direction.
    sides: [[Option<Side>; 8]; 2],
    headings: [[u8; 8]; 2],
    by_heading: [[u8; 8]; 2],
}

impl Lattice {
    pub fn new(grid: Grid, rules: &Rules) -> Result<Self, RuleFault> {
        let mut lattice = Self { grid, wraps: [rules.wrap.x(), rules.wrap.y()], ..Self::default() };
        for direction in (0..8).map(Direction) {
            let (dx, dy) = direction.delta();
            lattice.deltas[usize::from(direction.0)] = (dx as i16, dy as i16);
        }
        match rules.moves {
            Moves::List(offsets) => lattice.list(&offsets),
            Moves::Hex(hex) => lattice.compass(rules.moves, Some(hex)),
            _ => lattice.compass(rules.moves, None),
        }
        let forward = lattice.directions[0];
        lattice.directions[1] = Direction::among(forward).map(|d| lattice.flip(d).bit()).sum();
        for direction in Direction::among(forward) {
            let (dx, dy) = lattice.delta(direction, false);
            let lengths = [dx.abs(), dy.abs(), dx.abs() + dy.abs()];
            lattice.reach = std::array::from_fn(|at| lattice.reach[at].max(lengths[at] as u32));
        }
        lattice.check_wraps().map(|()| lattice)
    }

    fn list(&mut self, offsets: &Offsets) {
        let touching = offsets.iter().map(|[dx, dy]| Some(Direction::with_delta((dx, dy))?.bit()));
        self.directions[0] = touching.sum::<Option<u32>>().unwrap_or_else(|| {
            self.leaps = true;
            for (delta, [dx, dy]) in self.deltas.iter_mut().zip(offsets.iter()) {
                *delta = (dx as i16, dy as i16);
            }
            u32::MAX >> (32 - offsets.iter().len())
        });
    }

    fn compass(&mut self, moves: Moves, hex: Option<Hex>) {
        (self.hex, self.ring) = (hex, moves.count());
        for (heading, side) in (1..).zip(moves.headings().iter()) {
            for line in 0..2 {
                let direction = direction_through(side, hex, line == 1);
                self.directions[0] |= direction.bit();
                self.sides[line][usize::from(direction.0)] = Some(side);
                self.headings[line][usize::from(direction.0)] = heading;
                self.by_heading[line][usize::from(heading - 1)] = direction.0;
            }
        }
    }

    fn check_wraps(&self) -> Result<(), RuleFault> {
        for (at, axis, len) in [(0, 'x', self.grid.width), (1, 'y', self.grid.height)] {
            let least = 2 * self.reach[at] + 1;
            if self.wraps[at] && len < least {
                return Err(RuleFault::ShortWrap { axis, least });
            }
            if self.wraps[at] && self.alternates() == Some(at) && len % 2 == 1 {
                return Err(RuleFault::OddWrap { axis });
            }
        }
        Ok(())
    }

    /// The axis along which shifted and unshifted lines of hexes alternate.
    #[inline(always)]
    pub fn alternates(&self) -> Option<usize> {
        match self.hex? {
            Hex::OddQ | Hex::EvenQ => Some(0),
            Hex::OddR | Hex::EvenR => Some(1),
            Hex::Axial => None,
        }
    }

    #[inline(always)]
    pub fn is_shifted(&self, Cell { x, y }: Cell) -> bool {
        let odd_lines = matches!(self.hex, Some(Hex::OddQ | Hex::OddR));
        self.alternates().is_some_and(|axis| ([x, y][axis] % 2 == 1) == odd_lines)
    }

    /// Every direction that some cell has.
    #[inline(always)]
    pub fn directions(&self, backward: bool) -> u32 {
        self.directions[usize::from(backward)]
    }

    /// The directions that one cell has.
    pub fn directions_at(&self, cell: Cell, backward: bool) -> impl Iterator<Item = Direction> {
        let is_shifted = self.is_shifted(cell);
        Direction::among(self.directions(backward))
            .filter(move |&d| self.hex.is_none() || self.side(d, is_shifted).is_some())
    }

    /// The direction of the same step taken from its other end.
    #[inline(always)]
    pub fn flip(&self, direction: Direction) -> Direction {
        if self.leaps { direction } else { direction.reversed() }
    }

    #[inline(always)]
    pub fn delta(&self, direction: Direction, backward: bool) -> (i32, i32) {
        let (dx, dy) = self.deltas[usize::from(direction.0) % Offsets::MAX];
        let sign = if self.leaps && backward { -1 } else { 1 };
        (sign * i32::from(dx), sign * i32::from(dy))
    }

    /// What a step that crosses no edge adds to an index, in wrapping arithmetic.
    #[inline(always)]
    pub fn offset(&self, direction: Direction, backward: bool) -> u32 {
        let (dx, dy) = self.delta(direction, backward);
        (dy as u32).wrapping_mul(self.grid.width).wrapping_add(dx as u32)
    }

    /// The cell that lies no more than a move from another, across joined edges.
    #[inline]
    pub fn shifted(&self, cell: Cell, (dx, dy): (i32, i32)) -> Option<u32> {
        let along = |at: u32, by: i32, len: u32, wraps: bool| match at.wrapping_add_signed(by) {
            to if to < len => Some(to),
            to => wraps.then(|| if by < 0 { to.wrapping_add(len) } else { to - len }),
        };
        let x = along(cell.x, dx, self.grid.width, self.wraps[0])?;
        Some(along(cell.y, dy, self.grid.height, self.wraps[1])? * self.grid.width + x)
    }

    /// Where a step that stays on the map leads.
    #[inline(always)]
    pub fn step(&self, cell: u32, direction: Direction, backward: bool) -> u32 {
        match self.wraps {
            [false, false] => cell.wrapping_add(self.offset(direction, backward)),
            _ => {
                self.shifted(self.grid.cell(cell), self.delta(direction, backward)).unwrap_or(cell)
            }
        }
    }

    /// The cells one step away on an empty map.
    pub fn neighbors(&self, cell: Cell, backward: bool) -> impl Iterator<Item = (Direction, u32)> {
        (self.directions_at(cell, backward))
            .filter_map(move |d| Some((d, self.shifted(cell, self.delta(d, backward))?)))
    }

    /// Whether a step from this cell may cross a joined edge.
    #[inline(always)]
    pub fn is_at_seam(&self, cell: u32) -> bool {
        let is_near = |axis: usize, at: u32, len: u32| {
            self.wraps[axis] & ((at < self.reach[axis]) | (at + self.reach[axis] >= len))
        };
        self.wraps != [false; 2] && {
            let Cell { x, y } = self.grid.cell(cell);
            is_near(0, x, self.grid.width) | is_near(1, y, self.grid.height)
        }
    }

    /// Every cell that [`is_at_seam`](Self::is_at_seam), some of them twice.
    pub fn seam(&self) -> impl Iterator<Item = u32> + Clone {
        let Grid { width, height } = self.grid;
        let lines = |axis: usize, len: u32| {
            let depth = if self.wraps[axis] { self.reach[axis] } else { 0 };
            (0..depth).chain(len - depth..len)
        };
        let columns = lines(0, width).flat_map(move |x| (0..height).map(move |y| y * width + x));
        columns.chain(lines(1, height).flat_map(move |y| y * width..(y + 1) * width))
    }

    /// The side through which a step leaves a cell; `None` if the cell has no such step, or moves
    /// are listed.
    #[inline(always)]
    pub fn side(&self, direction: Direction, is_shifted: bool) -> Option<Side> {
        self.sides[usize::from(is_shifted)][usize::from(direction.0 % 8)]
    }

    #[inline(always)]
    fn line(&self, cell: u32) -> usize {
        (self.alternates().is_some() && self.is_shifted(self.grid.cell(cell))).into()
    }

    #[inline(always)]
    pub fn heading(&self, cell: u32, direction: Direction) -> u8 {
        match self.ring {
            0 => direction.0 + 1,
            _ => self.headings[self.line(cell)][usize::from(direction.0 % 8)],
        }
    }

    /// The direction that goes on from a cell with a heading.
    #[inline(always)]
    pub fn ahead(&self, cell: u32, heading: u8) -> Direction {
        match self.ring {
            0 => Direction(heading - 1),
            _ => Direction(self.by_heading[self.line(cell)][usize::from(heading - 1) % 8]),
        }
    }

    /// The heading of the same steps taken from their other end.
    pub fn flip_heading(&self, heading: u8) -> u8 {
        match self.ring {
            0 => self.flip(Direction(heading - 1)).0 + 1,
            ring => (heading - 1 + ring / 2) % ring + 1,
        }
    }

    pub fn heading_of(&self, side: Side) -> Option<u8> {
        self.sides[0].iter().position(|&other| other == Some(side)).map(|at| self.headings[0][at])
    }

    /// The greatest heading.
    pub fn last_heading(&self) -> u32 {
        if self.ring == 0 { self.directions[0].count_ones().max(8) } else { self.ring.into() }
    }

    /// By how many of the gentlest turns two headings that lie `apart` in the ring differ.
    pub fn angle(&self, apart: usize) -> usize {
        if self.ring == 0 {
            apart.min(1)
        } else {
            apart.min(usize::from(self.ring).abs_diff(apart))
        }
    }

    /// A cell's centre in whole units. Along a line of hexes, the unit is half a cell.
    #[inline(always)]
    pub fn place(&self, cell: Cell) -> [u32; 2] {
        let (Cell { x, y }, shift) = (cell, u32::from(self.is_shifted(cell)));
        match self.hex {
            None => [x, y],
            Some(Hex::OddR | Hex::EvenR) => [2 * x + shift, y],
            Some(Hex::OddQ | Hex::EvenQ) => [x, 2 * y + shift],
            Some(Hex::Axial) => [2 * x + y, y],
        }
    }
}

fn direction_through(side: Side, hex: Option<Hex>, is_shifted: bool) -> Direction {
    let (dx, dy) = Direction([3, 7, 0, 4, 1, 5, 2, 6][side as usize]).delta();
    // A slanted side leads half a cell along the line: a whole one with the shift, none against it.
    let half = |along: i32, is_shifted: bool| if (along > 0) == is_shifted { along } else { 0 };
    let delta = match hex {
        Some(Hex::OddR | Hex::EvenR) if dy != 0 => (half(dx, is_shifted), dy),
        Some(Hex::OddQ | Hex::EvenQ) if dx != 0 => (dx, half(dy, is_shifted)),
        Some(Hex::Axial) if dy != 0 => (half(dx, dy < 0), dy),
        _ => (dx, dy),
    };
    Direction::with_delta(delta).expect("a side leads to a touching cell")
}
