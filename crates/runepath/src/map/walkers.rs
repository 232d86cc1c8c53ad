//! Maps for walkers that are larger than a cell.

use std::ops::Range;

use super::geometry::Metric;
use super::read::Map;
use crate::grid::{Grid, Mask, collect, filled};
use crate::types::{Cell, CostKind, Error, Hex, Obstacle, QueryFault, Result};

impl Map {
    /// The map for a walker of `size` by `size` cells, who is placed by its top left cell and pays
    /// the costs there. A cell is a wall unless that square is on the map and has no wall.
    ///
    /// ```
    /// let map = runepath::Map::from_costs(3, 3, &[1; 9])?.for_size(2)?;
    /// assert_eq!(map.walls().count(), 5);
    /// # Ok::<(), runepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::NoLargerWalker`] on a map with hexes, closed sides, doors or blanks,
    /// [`Error::BadQuery`] for the size 0, or [`Error::OutOfMemory`].
    pub fn for_size(&self, size: u32) -> Result<Self> {
        let (board, census) = (&self.board, &self.board.census);
        let obstacles = [
            (Obstacle::Hexes, board.lattice.hex.is_some()),
            (Obstacle::ClosedSides, self.has_closed_sides()),
            (Obstacle::Doors, census.door_keys() != 0),
            (Obstacle::Blanks, census.blanks > 0),
        ];
        if let Some((obstacle, _)) = obstacles.into_iter().find(|&(_, occurs)| occurs) {
            return Err(Error::NoLargerWalker(obstacle));
        }
        if size == 0 {
            return Err(Error::BadQuery(QueryFault::NoSize));
        }
        let mut walls = board.walls.try_clone()?;
        for axis in 0..2 {
            let (lines, wraps, before) =
                (Lines::along(board.grid, axis), board.lattice.wraps[axis], walls.try_clone()?);
            for line in 0..lines.count {
                // The open cells from here on, counted from the far end: twice round, if it is a ring.
                let mut open = 0;
                for at in (0..lines.len << u32::from(wraps)).rev() {
                    let cell = lines.cell(line, if at < lines.len { at } else { at - lines.len });
                    open = if before.get(cell) { 0 } else { open + 1 };
                    walls.set(
                        cell,
                        open < if wraps { lines.len.min(size.into()) } else { size.into() },
                    );
                }
            }
        }
        self.with_walls(&walls)
    }

    /// The map for a round walker. A cell is a wall if its [centre](Self::centre) is at most
    /// `radius` from that of a wall, the short way round joined edges.
    ///
    /// # Errors
    /// [`Error::BadCost`] for a radius that is negative or not finite, or [`Error::OutOfMemory`].
    pub fn inflated(&self, radius: f64) -> Result<Self> {
        if !(0.0..f64::INFINITY).contains(&radius) {
            return Err(Error::BadCost {
                what: CostKind::Radius,
                cell: None,
                value: radius.into(),
            });
        }
        let (board, lattice, metric) = (&self.board, &self.board.lattice, Metric::of(&self.board));
        // Lines run the way in which hexes touch, so that the cells of each are evenly spaced.
        let axis = usize::from(lattice.alternates() == Some(0));
        let (lines, stride) =
            (Lines::along(board.grid, axis), if lattice.hex.is_some() { 2 } else { 1 });
        let runs = (0..lines.count)
            .map(|line| lines.runs(line, &board.walls))
            .collect::<Result<Vec<_>>>()?;
        // The place of a line's first cell, where lines are numbered on past a joined edge.
        let origin = |line: i64| match lattice.hex {
            Some(Hex::Axial) => line,
            _ => lattice.is_shifted(Cell::new(line as u32, line as u32)).into(),
        };
        // Three cells of 0.1 are within a radius of 0.3.
        let most = (radius / metric.unit).powi(2) * (1.0 + 1e-9);
        let reach = |apart: i64| {
            let left = most - metric.weights[1 - axis] * (apart as f64).powi(2);
            (left >= 0.0).then(|| (left / metric.weights[axis]).sqrt().min(1e10) as i64)
        };

        let (mut walls, mut cover) =
            (Mask::new(board.grid.len())?, Cover::new(lines.len, lattice.wraps[axis])?);
        for line in 0..lines.count {
            for (apart, reach) in (0..lines.count).map_while(|apart| Some((apart, reach(apart)?))) {
                for other in [line - apart, line + apart] {
                    let wrapped =
                        if lattice.wraps[1 - axis] { other.rem_euclid(lines.count) } else { other };
                    let shift = origin(other) - origin(line);
                    let (before, after) =
                        ((reach - shift).div_euclid(stride), (reach + shift).div_euclid(stride));
                    for run in runs
                        .get(wrapped as usize)
                        .into_iter()
                        .flatten()
                        .filter(|_| before + after >= 0)
                    {
                        cover.add(run.start - before..run.end + after);
                    }
                }
                // Among many walls a line fills up long before the radius is used.
                if apart >= 8
                    && apart.count_ones() == 1
                    && cover.cells().all(|is_covered| is_covered)
                {
                    break;
                }
            }
            (0..)
                .zip(cover.cells())
                .for_each(|(at, is_covered)| walls.set(lines.cell(line, at), is_covered));
            cover.changes.fill(0);
        }
        self.with_walls(&walls)
    }

    fn with_walls(&self, walls: &Mask) -> Result<Self> {
        let mut board = self.board.try_clone()?;
        board.walls.union(walls);
        board.survey().map(|()| Self::of(board))
    }
}

/// A map as its rows, or as its columns.
#[derive(Clone, Copy)]
struct Lines {
    count: i64,
    len: i64,
    /// What the next line, and the next cell of a line, add to an index.
    strides: [i64; 2],
}

impl Lines {
    fn along(grid: Grid, axis: usize) -> Self {
        let (size, strides) = ([grid.width, grid.height].map(i64::from), [1, grid.width.into()]);
        Self { count: size[1 - axis], len: size[axis], strides: [strides[1 - axis], strides[axis]] }
    }

    fn cell(self, line: i64, at: i64) -> usize {
        (line * self.strides[0] + at * self.strides[1]) as usize
    }

    /// The stretches of a line that are in a mask.
    fn runs(self, line: i64, mask: &Mask) -> Result<Vec<Range<i64>>> {
        let (has, mut end) = (|at: &i64| mask.get(self.cell(line, *at)), 0);
        collect(std::iter::from_fn(|| {
            let start = (end..self.len).find(has)?;
            end = (start..self.len).find(|at| !has(at)).unwrap_or(self.len);
            Some(start..end)
        }))
    }
}

/// The cells of a line that some stretches cover.
struct Cover {
    /// By cell, how many more stretches begin than end.
    changes: Vec<i64>,
    is_ring: bool,
}

impl Cover {
    fn new(len: i64, is_ring: bool) -> Result<Self> {
        Ok(Self { changes: filled(len as usize + 1, 0)?, is_ring })
    }

    fn add(&mut self, Range { mut start, mut end }: Range<i64>) {
        let len = self.changes.len() as i64 - 1;
        if self.is_ring {
            (start, end) = (start.rem_euclid(len), start.rem_euclid(len) + (end - start));
        }
        for turn in 0..=i64::from(self.is_ring) {
            self.changes[(start - turn * len).clamp(0, len) as usize] += 1;
            self.changes[(end - turn * len).clamp(0, len) as usize] -= 1;
        }
    }

    fn cells(&self) -> impl Iterator<Item = bool> {
        self.changes[..self.changes.len() - 1].iter().scan(0, |depth, change| {
            *depth += change;
            Some(*depth > 0)
        })
    }
}
