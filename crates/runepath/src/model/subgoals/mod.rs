//! Subgoals: the few cells at which a shortest route over equal ground may have to bend.
//!
//! On an empty map, a shortest route makes the two moves of one *cone*, in any order. A *subgoal*
//! of a cone is a cell beside a wall that keeps those two moves from being swapped there. Take a
//! shortest route, and split it wherever swaps can bring it onto a subgoal of the cone that it is
//! moving in. Each piece can then be shuffled freely, so it fills a parallelogram with no wall and
//! no such subgoal, and is as long as on an empty map. Its ends are *in sight* of each other, and
//! the graph of subgoals in sight keeps every distance.
//!
//! This is the simple subgoal graph of Uras, Koenig and Hernández (ICAPS 2013), less the edges that
//! meet a wall head on, for any lattice. As in jump point search (Harabor and Grastien, 2014), it is
//! never stored: a row of a cone is scanned by one load from a plane of bits.

mod bit_rows;
mod equal_steps;
mod geometry;
mod metric;
mod onlookers;
mod sight;

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use bit_rows::BitRows;
pub(crate) use equal_steps::{EAST, EqualSteps, WEST, Ways};
pub(crate) use geometry::{ALL_CONES, Cones, Geometry, Point};
pub(crate) use metric::{Length, Metric};
pub(crate) use sight::BOUNDLESS;

use crate::board::Board;
use crate::grid::ones;
use crate::types::{Cell, Result};

/// How many of the latest edits are remembered.
const REMEMBERED_EDITS: usize = 256;

static NEXT_IDENTITY: AtomicU64 = AtomicU64::new(1);

/// One map at one time. The default is that of no map.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Version {
    identity: u64,
    edit_count: u64,
}

/// The ground of a map and its subgoals, in at most six bits for each point.
pub(crate) struct Subgoals {
    pub layout: EqualSteps,
    pub metric: Metric<u64>,
    /// By rows, and by columns if a cone needs that.
    ground: Vec<BitRows>,
    /// For each cone, along its axis: its subgoals, and all that is not ground.
    stops: Vec<BitRows>,
    version: Version,
    /// Where the latest edits were, as a ring.
    edits: [Point; REMEMBERED_EDITS],
}

/// A point or an offset as a cone along `axis` sees it, or the other way round.
#[inline(always)]
fn along(axis: usize, [x, y]: [i32; 2]) -> [i32; 2] {
    if axis == 0 { [x, y] } else { [y, x] }
}

impl Subgoals {
    pub fn new(board: &Board, layout: EqualSteps) -> Result<Self> {
        let EqualSteps { geometry, frame, diagonal } = layout;
        let (width, height) = (board.grid.width as usize, board.grid.height as usize);
        let window = |x, y| board.ground_window((y * width + x) as isize);
        let rows = if frame.is_turned {
            let columns =
                laid_out([width, height], [width, height], |_| [0, 0], window)?.transposed()?;
            let window = |x, y| columns.word(columns.position([x as i32, y as i32]) / 64);
            laid_out(frame.size, [height, width], |y| [frame.row_start(y), 1], window)?
        } else {
            laid_out(frame.size, [width, height], |y| [frame.row_start(y), 1], window)?
        };
        let columns = (geometry != Geometry::Four).then(|| rows.transposed()).transpose()?;
        let mut subgoals = Self {
            layout,
            metric: Metric::new(geometry, diagonal),
            ground: std::iter::once(rows).chain(columns).collect(),
            stops: Vec::new(),
            version: Version {
                identity: NEXT_IDENTITY.fetch_add(1, Ordering::Relaxed),
                edit_count: 0,
            },
            edits: [[0; 2]; _],
        };
        for (index, cone) in geometry.cones().iter().enumerate() {
            let ground = &subgoals.ground[cone.axis];
            let words = ground.word_range();
            subgoals.stops.push(BitRows::new(ground.size())?);
            subgoals.find_stops(index, words);
        }
        Ok(subgoals)
    }

    fn find_stops(&mut self, index: usize, words: Range<usize>) {
        let cone = self.layout.geometry.cones()[index];
        let (ground, stops) = (&self.ground[cone.axis], &mut self.stops[index]);
        let pattern =
            self.layout.geometry.subgoal_pattern(cone).map(|offset| ground.offset(offset));
        let at = |offset: isize| {
            ground.windows((words.start * 64).wrapping_add_signed(offset), words.len())
        };
        let matches = |sign: isize| {
            let [wall, first, second] = pattern.map(|offset| at(sign * offset));
            wall.zip(first).zip(second).map(|((wall, first), second)| !wall & first & second)
        };
        let all = at(0).zip(matches(1)).zip(matches(-1));
        stops.set_words(words.start, all.map(|((here, one), other)| !here | one | other));
    }

    /// Follows an edit, in constant time.
    pub fn set_ground(&mut self, cell: Cell, is_ground: bool) {
        let point = self.layout.frame.point(cell);
        if self.is_ground(point) == is_ground {
            return;
        }
        for (axis, ground) in self.ground.iter_mut().enumerate() {
            ground.set(ground.position(along(axis, point)), is_ground);
        }
        for (index, cone) in self.layout.geometry.cones().iter().enumerate() {
            let [x, y] = along(cone.axis, point);
            for row in y - 1..=y + 1 {
                let [first, last] =
                    [x - 1, x + 1].map(|x| self.stops[index].position([x, row]) / 64);
                self.find_stops(index, first..last + 1);
            }
        }
        self.edits[self.version.edit_count as usize % REMEMBERED_EDITS] = point;
        self.version.edit_count += 1;
    }

    pub fn version(&self) -> Version {
        self.version
    }

    /// Where the map has been edited since `version`, unless that is another map's or too long ago.
    pub fn edits_since(&self, version: Version) -> Option<impl Iterator<Item = Point> + Clone> {
        let is_known = version.identity == self.version.identity
            && self.version.edit_count - version.edit_count <= REMEMBERED_EDITS as u64;
        let edits = version.edit_count..self.version.edit_count;
        is_known.then(|| edits.map(|edit| self.edits[edit as usize % REMEMBERED_EDITS]))
    }

    #[inline(always)]
    pub fn is_ground(&self, point: Point) -> bool {
        self.ground[0].get(point)
    }

    /// The cones of which a point on the ground is a subgoal.
    pub fn cones_at(&self, point: Point) -> Cones {
        let cones = self.layout.geometry.cones().iter().zip(&self.stops).enumerate();
        cones.fold(0, |set, (index, (cone, stops))| {
            set | Cones::from(stops.get(along(cone.axis, point))) << index
        })
    }

    /// No fewer than there are subgoals, and in most maps at most twice as many.
    pub fn count(&self) -> u64 {
        let planes = self
            .layout
            .geometry
            .cones()
            .iter()
            .map(|cone| &self.ground[cone.axis])
            .zip(&self.stops);
        let words = planes.flat_map(|(ground, stops)| {
            ground.word_range().map(|word| ground.word(word) & stops.word(word))
        });
        words.map(|word| u64::from(word.count_ones())).sum()
    }

    /// Every subgoal, once for each of its cones.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.layout.geometry.cones().iter().zip(&self.stops).flat_map(|(cone, stops)| {
            let (ground, width) = (&self.ground[cone.axis], stops.size()[0]);
            (0..).step_by(64).zip(ground.word_range()).flat_map(move |(first, word)| {
                let point =
                    move |at: usize| along(cone.axis, [(at % width) as i32, (at / width) as i32]);
                ones(ground.word(word) & stops.word(word)).map(move |bit| point(first + bit))
            })
        })
    }
}

/// Rows of `size` bits, with row `y` of `cells` moved by `shift(y)`.
fn laid_out(
    size: [usize; 2],
    cells: [usize; 2],
    shift: impl Fn(i32) -> [i32; 2],
    window: impl Fn(usize, usize) -> u64,
) -> Result<BitRows> {
    let mut rows = BitRows::new(size)?;
    for y in 0..cells[1] {
        let [dx, dy] = shift(y as i32);
        let start = rows.position([dx, y as i32 + dy]);
        for x in (0..cells[0]).step_by(64) {
            rows.insert(start + x, window(x, y) & u64::MAX >> 64usize.saturating_sub(cells[0] - x));
        }
    }
    Ok(rows)
}
