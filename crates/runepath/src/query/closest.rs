//! The reachable cell nearest a goal, as the crow flies.

use crate::board::Board;
use crate::grid::{Arithmetic, RUN, collect};
use crate::map::Metric;
use crate::model::{Mark, Model};
use crate::search::labels::Snapshot;
use crate::types::{Cell, Result};

type Place = [i64; 2];

/// The least and the greatest corner of a rectangle of places.
type Area = [Place; 2];

/// For at most this many goals, the cells this near to each are tried one by one.
const FEW_GOALS: usize = 8;
const NEARBY: i32 = 4;

/// The places of the goals, as a k-d tree: the middle of each slice parts the rest of it, along x
/// and y in turn.
pub(super) struct Goals<'a> {
    board: &'a Board,
    cells: &'a [u32],
    metric: Metric<'a>,
    places: Vec<Place>,
    extent: Area,
}

impl<'a> Goals<'a> {
    pub fn new(board: &'a Board, cells: &'a [u32]) -> Result<Self> {
        let metric = Metric::of(board);
        let mut places =
            collect(cells.iter().flat_map(|&cell| metric.images(board.grid.cell(cell))))?;
        arrange(&mut places, 0);
        Ok(Self { board, cells, metric, extent: area_of(places.iter().copied()), places })
    }

    /// In reading order, the cells nearest to a goal of all that a route might end on. Empty if
    /// those are not close by.
    pub fn nearest_open<A: Arithmetic>(&self, model: &Model<A>) -> Vec<u32> {
        let (board, lattice) = (self.board, &self.board.lattice);
        let is_small = board.grid.width.min(board.grid.height) <= 2 * NEARBY as u32;
        if self.cells.len() > FEW_GOALS || is_small {
            return Vec::new();
        }
        let deltas =
            || (-NEARBY..=NEARBY).flat_map(|dy| (-NEARBY..=NEARBY).map(move |dx| (dx, dy)));
        let nearby = self.cells.iter().flat_map(|&goal| {
            deltas().filter_map(move |delta| lattice.shifted(board.grid.cell(goal), delta))
        });
        let is_barred =
            |cell| model.is_marked(cell, Mark::Avoid) || model.is_marked(cell, Mark::NoEnd);
        let is_open = |&cell: &u32| {
            model.exits.is_enterable(cell) && (!is_barred(cell) || model.is_seed(cell))
        };
        let mut open: Vec<_> =
            nearby.filter(is_open).map(|cell| (self.distance(cell, f64::INFINITY), cell)).collect();
        open.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        open.dedup();
        // Nothing outside the squares that were looked at is nearer than this.
        let surely_all =
            self.metric.squared([NEARBY.into(), 0]).min(self.metric.squared([0, NEARBY.into()]));
        let nearest =
            open.chunk_by(|a, b| a.0 == b.0).next().filter(|same| same[0].0 <= surely_all);
        nearest.unwrap_or_default().iter().map(|&(_, cell)| cell).collect()
    }

    /// The labelled cell nearest any goal. Ties go to the cheaper, and then to the first.
    pub fn closest(&self, labels: &Snapshot) -> Option<Cell> {
        let grid = self.board.grid;
        // A first look at a few cells lets the second pass over most runs as a whole.
        let samples = labels
            .runs(0)
            .step_by(7)
            .filter_map(|(first, mut keys)| Some(first + keys.position(|key| key.is_some())?));
        let mut nearest = samples
            .fold(f64::INFINITY, |nearest, cell| nearest.min(self.distance(cell as u32, nearest)));
        let mut best = None;
        for (first, keys) in labels.runs(0) {
            let [from, to] = [first, grid.len().min(first + RUN) - 1]
                .map(|cell| grid.cell(cell.min(grid.len() - 1) as u32));
            let ends =
                [from, Cell { x: from.x + 1, ..from }, to].map(|cell| self.metric.place(cell));
            if from.y == to.y
                && ends[0][0] <= ends[2][0]
                && self.least(area_of(ends), nearest) > nearest
            {
                continue;
            }
            for (cell, key) in
                (first as u32..).zip(keys).filter_map(|(cell, key)| Some((cell, key?)))
            {
                let distance = self.distance(cell, nearest);
                if distance < nearest
                    || (distance == nearest && best.is_none_or(|(least, _)| key < least))
                {
                    (nearest, best) = (distance, Some((key, cell)));
                }
            }
        }
        best.map(|(_, cell)| grid.cell(cell))
    }

    fn distance(&self, cell: u32, bound: f64) -> f64 {
        self.least([self.metric.place(self.board.grid.cell(cell)); 2], bound)
    }

    /// The squared distance from an area to the nearest goal, or infinity if that is past `bound`.
    fn least(&self, area: Area, bound: f64) -> f64 {
        let mut least = bound.next_up();
        self.descend(&self.places, self.extent, 0, area, &mut least);
        if least <= bound { least } else { f64::INFINITY }
    }

    fn descend(&self, places: &[Place], extent: Area, axis: usize, area: Area, least: &mut f64) {
        let gap = |[low, high]: Area| {
            self.metric.squared(
                [0, 1].map(|at| (low[at] - area[1][at]).max(area[0][at] - high[at]).max(0)),
            )
        };
        if places.is_empty() || gap(extent) >= *least {
            return;
        }
        let (middle, mut extents) = (places.len() / 2, [extent; 2]);
        *least = least.min(gap([places[middle]; 2]));
        (extents[0][1][axis], extents[1][0][axis]) = (places[middle][axis], places[middle][axis]);
        let (halves, nearer) = (
            [&places[..middle], &places[middle + 1..]],
            usize::from(area[0][axis] > places[middle][axis]),
        );
        for half in [nearer, 1 - nearer] {
            self.descend(halves[half], extents[half], 1 - axis, area, least);
        }
    }
}

fn arrange(places: &mut [Place], axis: usize) {
    if places.len() > 1 {
        let (before, _, after) = places
            .select_nth_unstable_by_key(places.len() / 2, |place| (place[axis], place[1 - axis]));
        arrange(before, 1 - axis);
        arrange(after, 1 - axis);
    }
}

fn area_of(places: impl IntoIterator<Item = Place>) -> Area {
    places.into_iter().fold([[i64::MAX / 2; 2], [i64::MIN / 2; 2]], |[low, high], [x, y]| {
        [[low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]]
    })
}
