//! Putting a question to a map.

use super::options::Options;
use super::plan::Ends;
use crate::board::Number;
use crate::grid::{Arithmetic, Grid, Grow, Price};
use crate::index::Index;
use crate::map::Map;
use crate::model::{Hook, Interrupt, Mark, Model};
use crate::types::{Cell, Cost, CostKind, Error, Kernel, Result, Side};

impl Map {
    /// Begins a query with any number of starts and goals, a budget, or other options.
    pub fn query(&self) -> Query<'_> {
        let (starts, goals, options) = Default::default();
        Query {
            map: self,
            index: self.index.as_ref(),
            starts,
            goals,
            options,
            closest: false,
            kernel: None,
            threads: 1,
            hook: None,
            is_unfinished: false,
        }
    }
}

/// A question about a map, made by [`Map::query`].
///
/// Every answer is the true minimum, and the same query on the same map gives the same route on
/// every run and every CPU. A query never changes its map, so each thread can bring its own. A bad
/// cell or cost is reported when the query is run.
///
/// ```
/// let wall = f64::INFINITY;
/// let map = runepath::Map::from_costs(5, 1, &[1.0, 1.0, 1.0, wall, 1.0])?;
/// let query = map.query().from_any([(0, 0), (1, 0)]).to((4, 0));
/// assert_eq!(query.route()?, None);
///
/// let attempt = query.closest(true).route()?.expect("a start is always reachable");
/// assert_eq!((attempt.start.x, attempt.end().x, attempt.reached), (1, 2, false));
/// # Ok::<(), runepath::Error>(())
/// ```
#[derive(Clone)]
#[must_use = "a query does nothing until `route`, `cost` or `field` is called"]
pub struct Query<'m> {
    pub(super) map: &'m Map,
    /// The map's own, or one made for a batch.
    pub(super) index: Option<&'m Index>,
    pub(super) starts: Ends,
    pub(super) goals: Ends,
    pub(super) options: Options,
    pub(super) closest: bool,
    pub(super) kernel: Option<Kernel>,
    pub(super) threads: usize,
    pub(super) hook: Option<Hook<'m>>,
    pub(super) is_unfinished: bool,
}

impl<'m> Query<'m> {
    /// Adds a start, which must be ground.
    pub fn from(self, start: impl Into<Cell>) -> Self {
        self.from_any([start])
    }

    /// Adds starts. The route begins on whichever is best; with none, nothing is reached.
    pub fn from_any(self, starts: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        self.try_to(|query, grid| add_ends(&mut query.starts, grid, starts))
    }

    /// Adds a start whose routes cost so much more. A budget counts that.
    pub fn from_at(self, start: impl Into<Cell>, initial: impl Into<Cost>) -> Self {
        self.try_to(|query, grid| add_end_at(&mut query.starts, grid, start.into(), initial.into()))
    }

    /// Adds a goal. One on a wall is allowed, and never reached.
    pub fn to(self, goal: impl Into<Cell>) -> Self {
        self.to_any([goal])
    }

    /// Adds goals. The route ends on whichever is best; with none, nothing is reached.
    pub fn to_any(self, goals: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        self.try_to(|query, grid| add_ends(&mut query.goals, grid, goals))
    }

    /// Adds a target of a field, whose routes cost so much more. A budget counts that.
    pub fn to_at(self, target: impl Into<Cell>, initial: impl Into<Cost>) -> Self {
        self.try_to(|query, grid| add_end_at(&mut query.goals, grid, target.into(), initial.into()))
    }

    /// Adds cells that no move may enter, such as enemies. A walker may still start on one, and
    /// corners are not affected.
    pub fn avoid(self, cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        self.mark(cells, Mark::Avoid)
    }

    /// Adds cells that end a route which enters them, such as a zone of control.
    pub fn stop_at(self, cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        self.mark(cells, Mark::Stop)
    }

    /// Adds cells that a route may cross or stay on, but not move to and end on, such as allies.
    pub fn no_end(self, cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        self.mark(cells, Mark::NoEnd)
    }

    /// Adds a cost to each step into some cells, whatever its length. Jumps do not pay it.
    ///
    /// ```
    /// let map = runepath::Map::from_costs(3, 1, &[1, 1, 1])?;
    /// let query = map.query().from((0, 0)).to((2, 0));
    /// assert_eq!(query.clone().extra([((1, 0), 5)]).cost()?, Some(7.into()));
    /// assert_eq!(query.avoid([(1, 0)]).cost()?, None);
    /// # Ok::<(), runepath::Error>(())
    /// ```
    pub fn extra(
        self,
        costs: impl IntoIterator<Item = (impl Into<Cell>, impl Into<Cost>)>,
    ) -> Self {
        self.try_to(|query, grid| {
            let overlay = query.options.overlay_mut(grid)?;
            costs
                .into_iter()
                .try_for_each(|(cell, cost)| overlay.add_extra(grid, cell.into(), cost.into()))
        })
    }

    /// The same for every cell, in reading order. It replaces any earlier layer.
    pub fn extra_layer<T: Number>(self, costs: &[T]) -> Self {
        self.try_to(|query, grid| query.options.overlay_mut(grid)?.set_layer(grid, costs))
    }

    /// Gives the walker a heading at the start, in place of the map's.
    pub fn facing(mut self, side: Side) -> Self {
        self.options.facing = Some(side);
        self
    }

    /// The options so far, to use again with [`with`](Self::with). A mistake goes with them.
    pub fn options(&self) -> Options {
        self.options.clone()
    }

    /// Replaces the options with those of another query on a map of the same size. It keeps its
    /// budget if they have none.
    pub fn with(self, options: &Options) -> Self {
        self.try_to(|query, grid| {
            if options.overlay.is_some() && options.grid != grid {
                return Err(Error::WrongSize { expected: grid.len(), found: options.grid.len() });
            }
            query.options =
                Options { budget: options.budget.or(query.options.budget), ..options.clone() };
            Ok(())
        })
    }

    /// Has a search ask `stops` about every half millisecond, perhaps on other threads too, and end
    /// with [`Error::Cancelled`] once that says so.
    pub fn stop_when(self, stops: &'m (dyn Fn() -> bool + Sync)) -> Self {
        Self { hook: Some(stops), ..self }
    }

    /// Lets [`replay`](Self::replay) accept a route that has yet to collect some keys, as
    /// [`Route::within`](crate::Route::within) may give.
    pub fn unfinished(self, is_unfinished: bool) -> Self {
        Self { is_unfinished, ..self }
    }

    /// Leaves out all that costs more than this, and searches no further. With floats, a cost
    /// within a relative 1e-9 of the budget, and the map's [precision](Map::precision), counts as
    /// within it.
    pub fn budget(mut self, budget: impl Into<Cost>) -> Self {
        self.options.budget = Some(budget.into());
        self
    }

    /// Where no goal can be reached, leads instead to the reachable cell nearest one in a
    /// straight line. Ties go to the cheaper cell, and then to the first in reading order.
    pub fn closest(self, closest: bool) -> Self {
        Self { closest, ..self }
    }

    /// Lets [`cost`](Self::cost) use up to this many threads where that helps. The default is 1.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Insists on one kernel, for tests and benchmarks.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel: Some(kernel), ..self }
    }

    /// Whether its answers are exact integers.
    pub fn is_whole(&self) -> bool {
        self.map.is_whole()
            && self.options.overlay().is_whole()
            && self.starts.are_whole()
            && self.goals.are_whole()
    }

    fn mark(self, cells: impl IntoIterator<Item = impl Into<Cell>>, mark: Mark) -> Self {
        self.try_to(|query, grid| {
            let (overlay, mut cells) = (query.options.overlay_mut(grid)?, cells.into_iter());
            overlay.expect(cells.size_hint().0);
            cells.try_for_each(|cell| overlay.mark(grid.index(cell.into())?, mark))
        })
    }

    #[inline]
    fn try_to(mut self, change: impl FnOnce(&mut Self, Grid) -> Result<()>) -> Self {
        let grid = self.map.board.grid;
        if self.options.refusal.is_none()
            && let Err(error) = change(&mut self, grid)
        {
            self.options.refusal = Some(Box::new(error));
        }
        self
    }

    pub(super) fn with_model<A: Arithmetic, T>(
        &self,
        work: impl FnOnce(Model<A>) -> Result<T>,
    ) -> Result<T> {
        work(self.options.model(self.map, &Interrupt::new(self.hook))?)
    }
}

#[inline]
fn add_ends(
    ends: &mut Ends,
    grid: Grid,
    cells: impl IntoIterator<Item = impl Into<Cell>>,
) -> Result<()> {
    ends.are_given = true;
    cells.into_iter().try_for_each(|cell| ends.cells.try_push(grid.index(cell.into())?))
}

fn add_end_at(ends: &mut Ends, grid: Grid, cell: Cell, initial: Cost) -> Result<()> {
    let (price, without) = (
        Price::checked(initial, CostKind::Initial, Some(cell))?,
        ends.cells.len() - ends.initial.len(),
    );
    ends.initial.try_extend(std::iter::repeat_n(Price(0), without).chain([price]))?;
    add_ends(ends, grid, [cell])
}

impl std::fmt::Debug for Query<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let cells = |ends: &Ends| {
            ends.cells.iter().map(|&cell| self.map.board.grid.cell(cell)).collect::<Vec<_>>()
        };
        (f.debug_struct("Query"))
            .field("map", &self.map)
            .field("starts", &cells(&self.starts))
            .field("goals", &cells(&self.goals))
            .field("options", &self.options)
            .field("kernel", &self.kernel)
            .finish_non_exhaustive()
    }
}
