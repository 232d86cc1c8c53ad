//! The subgoal kernel: one route between two cells, where every cell costs the same.
//!
//! It is A* over the [subgoals](crate::model::subgoals) alone, whose graph keeps every distance.
//! The graph is scanned from planes of bits as the search meets it, and cached until an edit nearby.
//! Between two waypoints, a route is two straight legs.

use crate::grid::{Arithmetic, Direction, Grow, Key, Price, UNREACHED};
use crate::model::subgoals::{EqualSteps, Point, Subgoals};
use crate::model::{Features, Mark, Model};
use crate::search::scratch::Scratch;
use crate::search::task::Task;
use crate::types::{Cell, Move, MoveKind, Result, Route};

pub(super) const SUPPORTS: Features = EqualSteps::SUPPORTS;

/// How many runs of cells between the two ends are sampled.
const SAMPLES: u32 = 8;

/// The corners to a cell at which a search over cells is as fast, with 4 moves and with more. Each
/// lone wall has four.
const MOST_CORNERS: [f64; 2] = [0.16, 0.25];

/// With 4 moves, the flood is the faster among lone walls from about one in 130 cells.
const MOST_LONE_CORNERS: f64 = 0.03;

/// Past this many marks expected on a route, trying one that ignores them is a waste.
const MOST_MARKS_MET: u64 = 2;

pub(super) fn fits<A: Arithmetic>(model: &Model<A>, task: &Task) -> bool {
    task.seeds.len() == 1 && task.goals.len() == 1 && EqualSteps::of(model).is_some()
}

/// Whether the walls between the ends have few enough corners. Among many, scanning round each
/// takes longer than a search over cells, at least until they are cached.
pub(super) fn pays<A: Arithmetic>(model: &Model<A>, task: &Task) -> bool {
    let (board, grid) = (model.board, model.board.grid);
    let [from, to] = [task.seeds[0], task.goals[0]].map(|end| grid.cell(end));
    let run = grid.width.min(64);
    let count_at = |nth: u32| {
        let between = |a: u32, b: u32| {
            ((u64::from(a) * u64::from(nth) + u64::from(b) * u64::from(SAMPLES - 1 - nth))
                / u64::from(SAMPLES - 1)) as u32
        };
        let x = between(from.x, to.x).saturating_sub(run / 2).min(grid.width - run);
        let y = (between(from.y, to.y) + nth)
            .saturating_sub(SAMPLES / 2)
            .min(grid.height.saturating_sub(2));
        let row = |y: u32| board.ground_window(y as isize * grid.width as isize + x as isize);
        let (upper, lower) = (row(y), row(y + 1));
        // A square of four cells holds a corner if an odd number of them are walls.
        let edges = upper ^ lower;
        let count = |bits: u64| (bits & !(u64::MAX << (run - 1))).count_ones();
        [count(edges ^ edges >> 1), count(!upper)]
    };
    let [corners, walls] = (0..SAMPLES)
        .map(count_at)
        .fold([0, 0], |sums, counts| [sums[0] + counts[0], sums[1] + counts[1]]);
    let most = match model.has(Features::DIAGONALS | Features::HEXES) {
        true => MOST_CORNERS[1],
        false if corners > 2 * walls => MOST_LONE_CORNERS,
        false => MOST_CORNERS[0],
    };
    f64::from(corners) <= most * f64::from(SAMPLES * run)
}

/// The model without the query's marks, if its route is quick to find and may well miss them all.
pub(super) fn without_marks<'m, A: Arithmetic>(
    model: &Model<'m, A>,
    task: &Task,
) -> Option<Model<'m, A>> {
    if !model.has(Features::MARKS) || task.kernel.is_some() || model.overlay.extra_layer().is_some()
    {
        return None;
    }
    let plain = model.without(Features::MARKS).ok().filter(|plain| fits(plain, task))?;
    let grid = model.board.grid;
    let [from, to] = [task.seeds[0], task.goals[0]].map(|end| grid.cell(end));
    let distance = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
    let is_sparse = model.overlay.marked_runs() as u64 * u64::from(distance)
        <= MOST_MARKS_MET * grid.len() as u64;
    (is_sparse && pays(&plain, task)).then_some(plain)
}

/// A shortest route over equal ground, before its moves are listed.
pub(crate) struct Outline<'a> {
    pub subgoals: &'a Subgoals,
    /// The legs between each two can be walked in either order, unless there are only two.
    pub waypoints: &'a [Point],
    /// The cost of every cell.
    pub cost: Price,
    /// How many straight and diagonal steps are as long as it is.
    pub steps: [u64; 2],
}

/// Some steps in a row in one direction.
#[derive(Clone, Copy)]
pub(crate) struct Leg {
    pub from: Point,
    step: [i32; 2],
    pub count: u32,
}

impl Leg {
    /// Where it is after so many steps.
    #[inline(always)]
    pub fn point(self, steps: u32) -> Point {
        [0, 1].map(|axis| self.from[axis] + self.step[axis] * steps as i32)
    }

    #[inline(always)]
    pub fn points(self) -> impl Iterator<Item = Point> {
        (1..self.count + 1).map(move |steps| self.point(steps))
    }
}

/// `None` if there is no route. One that is found may still be over the budget.
pub(super) fn search<'a, A: Arithmetic>(
    model: &Model<'a, A>,
    task: &Task,
    scratch: &'a mut Scratch,
) -> Result<Option<Outline<'a>>> {
    let Some((layout, cost)) = EqualSteps::of(model).zip(model.board.costs.uniform()) else {
        return Ok(None);
    };
    let subgoals = model.views.subgoals(model.board, layout)?;
    let Scratch { subgoal_search, waypoints, .. } = scratch;
    Outline::new(model, task, (subgoals, cost), waypoints, |ends, waypoints| {
        let mut limit = u64::MAX;
        if task.budget != UNREACHED {
            let steps = A::to_f64(task.budget) / A::to_f64(model.step_over(cost, Direction(0)));
            limit = ((steps + 1.0) * subgoals.metric.unit() as f64).min(f64::MAX) as u64;
        }
        let length = subgoal_search.search(subgoals, ends, limit, model.interrupt, waypoints)?;
        Ok(length.map(|length| subgoals.metric.steps(length)))
    })
}

impl<'a> Outline<'a> {
    /// Takes the clear way between the task's ends if there is one, and else what `search` finds.
    #[inline]
    pub fn new<A: Arithmetic>(
        model: &Model<A>,
        task: &Task,
        (subgoals, cost): (&'a Subgoals, Price),
        waypoints: &'a mut Vec<Point>,
        search: impl FnOnce([Point; 2], &mut Vec<Point>) -> Result<Option<[u64; 2]>>,
    ) -> Result<Option<Self>> {
        let [from, to] = [task.seeds[0], task.goals[0]]
            .map(|end| subgoals.layout.frame.point(model.board.grid.cell(end)));
        waypoints.clear();
        let steps = if subgoals.is_clear(from, to) {
            waypoints.try_extend([from, to])?;
            Some(subgoals.metric.steps(subgoals.metric.between(from, to)))
        } else {
            search([from, to], waypoints)?
        };
        Ok(steps.map(|steps| Self { subgoals, waypoints, cost, steps }))
    }

    /// Of a straight step and a diagonal one.
    fn prices<A: Arithmetic>(&self, model: &Model<A>) -> [Key; 2] {
        [0, 4].map(|direction| model.step_over(self.cost, Direction(direction)))
    }

    /// What it costs, if that is within the task's budget.
    pub fn key<A: Arithmetic>(&self, model: &Model<A>, task: &Task) -> Option<Key> {
        let parts = self.prices(model).into_iter().zip(self.steps).filter(|&(_, count)| count > 0);
        let total = parts.fold(0, |total, (price, count)| {
            A::add(total, A::multiply(price, A::key(Price(count))))
        });
        (total <= task.budget).then_some(total)
    }

    #[inline(always)]
    pub fn for_each_leg(&self, mut visit: impl FnMut(Leg)) {
        let mut heading = [0, 0];
        for pair in self.waypoints.windows(2) {
            let ([first, second], mut from) =
                (self.subgoals.layout.geometry.legs(pair[0], pair[1]), pair[0]);
            // Going straight on saves a turn.
            for (step, count) in if second.0 == heading { [second, first] } else { [first, second] }
            {
                let leg = Leg { from, step, count };
                if count > 0 {
                    (from, heading) = (leg.point(count), step);
                    visit(leg);
                }
            }
        }
    }

    /// Whether every cell of it still has its cost, and none that it enters has a mark.
    pub fn is_unmarked<A: Arithmetic>(&self, model: &Model<A>) -> bool {
        let (board, frame) = (model.board, self.subgoals.layout.frame);
        let index = |point| {
            let Cell { x, y } = frame.cell(point);
            y * board.grid.width + x
        };
        let has_its_cost =
            |cell| !model.has(Features::COSTS) || board.costs.price(cell) == self.cost;
        let is_plain = |cell: u32| {
            has_its_cost(cell)
                && ![Mark::Avoid, Mark::Stop, Mark::NoEnd]
                    .into_iter()
                    .any(|mark| model.is_marked(cell, mark))
                && (!model.has(Features::EXTRA) || model.overlay.extra::<A>(cell) == 0)
        };
        let mut is_unmarked = board.costs.price(index(self.waypoints[0])) == self.cost;
        if model.has(Features::COSTS | Features::MARKS) {
            self.for_each_leg(|leg| {
                is_unmarked = is_unmarked && leg.points().map(index).all(is_plain)
            });
        }
        is_unmarked
    }

    /// Lists its moves, if it is within the budget.
    pub fn route<A: Arithmetic>(&self, model: &Model<A>, task: &Task) -> Result<Option<Route>> {
        let Some(cost) = self.key(model, task).map(A::cost).transpose()? else { return Ok(None) };
        let (geometry, frame) = (self.subgoals.layout.geometry, self.subgoals.layout.frame);
        // A price that is out of range is one that the route does not pay.
        let prices = self.prices(model).map(|price| A::cost(price).unwrap_or(cost));
        let mut moves = Vec::new();
        moves.make_room(
            self.waypoints.windows(2).map(|pair| geometry.steps_between(pair[0], pair[1])).sum(),
        )?;

        self.for_each_leg(|leg| {
            let cost = prices[usize::from(leg.step[0] != 0 && leg.step[1] != 0)];
            let step = |to| Move { kind: MoveKind::Step, to, cost, color: None, may_end: true };
            if frame.is_staggered() {
                moves.extend(leg.points().map(|point| step(frame.cell(point))));
            } else {
                moves
                    .extend(leg.points().map(|[x, y]| step(Cell::new(x as u32 - 1, y as u32 - 1))));
            }
        });
        Ok(Some(Route {
            start: frame.cell(self.waypoints[0]),
            moves,
            cost,
            reached: true,
            slack: model.board.slack(),
        }))
    }
}
