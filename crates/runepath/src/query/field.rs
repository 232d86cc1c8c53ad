//! The cheapest cost of every cell.

use std::sync::OnceLock;

use super::builder::Query;
use super::options::Options;
use super::plan::{Ends, Plan};
use super::replay::replay;
use crate::grid::{Arithmetic, Grid, Key, RUN, collect, with_arithmetic};
use crate::kernel;
use crate::map::Map;
use crate::model::{Features, Interrupt, Model, State};
use crate::search::hubs::Hubs;
use crate::search::labels::{Labels as SearchLabels, Snapshot};
use crate::search::pages::Pages;
use crate::search::scratch::Scratch;
use crate::search::task::Found;
use crate::search::trace::{Labelled, Spot, Tracer};
use crate::types::{Cell, Cost, Error, QueryFault, Result, Route};

impl Map {
    /// The cheapest cost from one cell to every other.
    ///
    /// # Errors
    /// As [`Query::field`].
    pub fn field_from(&self, source: impl Into<Cell>) -> Result<Field> {
        self.query().from(source).field()
    }

    /// The cheapest cost from every cell to one.
    ///
    /// # Errors
    /// As [`Query::field`].
    pub fn field_to(&self, target: impl Into<Cell>) -> Result<Field> {
        self.query().to(target).field()
    }
}

impl Query<'_> {
    /// With starts, for each cell the cheapest route from any that can end there. With goals
    /// instead, what a walker who starts afresh on each cell would pay to reach the nearest.
    ///
    /// # Errors
    /// As [`route`](Self::route), but [`Error::BadQuery`] unless there are either starts or goals.
    pub fn field(&self) -> Result<Field> {
        with_arithmetic!(self.is_whole(), A => self.with_model::<A, _>(|model| {
            let plan = self.field_plan(&model)?;
            let field = Field::search(self, model, plan, if self.starts.are_given { &self.starts } else { &self.goals })?;
            let mut suspects = field.cells.iter().take_while(|_| field.may_overflow);
            suspects.try_for_each(|(_, key)| A::cost(key).map(drop))?;
            drop(suspects);
            Ok(field)
        }))
    }

    pub(super) fn field_plan<A: Arithmetic>(&self, model: &Model<A>) -> Result<Plan> {
        let ends = match (self.starts.are_given, self.goals.are_given) {
            (true, false) => (&self.starts, false),
            (false, true) => (&self.goals, true),
            _ => return Err(Error::BadQuery(QueryFault::FieldEnds)),
        };
        Plan::new(model, ends, self.options.budget, self.kernel)
    }
}

/// For every cell, the cheapest cost from the nearest source or to the nearest target.
///
/// A field owns its numbers, and holds only the area that was reached.
///
/// ```
/// let map = runepath::Map::from_costs(4, 1, &[1, 2, 3, 4])?;
/// let field = map.query().from((0, 0)).budget(5).field()?;
/// assert_eq!(field.to_vec(), [Some(0.into()), Some(2.into()), Some(5.into()), None]);
/// assert_eq!(field.count(), 3);
/// assert_eq!(field.route(&map, (2, 0))?.map(|route| route.moves.len()), Some(2));
/// # Ok::<(), runepath::Error>(())
/// ```
#[derive(Clone)]
pub struct Field {
    pub(super) grid: Grid,
    pub(super) whole: bool,
    pub(super) revision: u64,
    pub(super) options: Options,
    pub(super) given: Ends,
    pub(super) plan: Plan,
    pub(super) cells: Snapshot,
    pub(super) labels: Labels,
    pub(super) hubs: Hubs,
    /// The flow, once a next move over free cells has needed it.
    pub(super) next_cells: OnceLock<Vec<i32>>,
    may_overflow: bool,
}

/// The labels that a search left, from which routes are traced.
#[derive(Clone)]
pub(super) enum Labels {
    /// They are the costs of the cells.
    Costs,
    Cells(Snapshot),
    States(Pages),
}

/// Evaluates `$body` with a tracer over a field's labels, in a function that returns a `Result`.
macro_rules! with_tracer {
    ($field:expr, $map:expr, $tracer:ident => $body:expr) => {{
        let (interrupt, task) = (Default::default(), &$field.plan.task());
        $crate::grid::with_arithmetic!($field.whole, A => {
            let model = &$field.model::<A>($map, &interrupt)?;
            let $tracer = Tracer { model, task, hubs: &$field.hubs, labels: $field.labelled() };
            $body
        })
    }};
}
pub(super) use with_tracer;

impl Field {
    /// Searches as planned from the ends that were given. `model` is that of a forward search.
    pub(super) fn search<A: Arithmetic>(
        query: &Query,
        model: Model<A>,
        plan: Plan,
        given: &Ends,
    ) -> Result<Self> {
        let (model, board) = (&plan.model(model)?, model.board);
        let ((cells, labels), found, hubs) = query.map.pool.with(|scratch| {
            let found = kernel::label(model, &plan.task(), scratch)?;
            Ok((
                read_costs(model, &plan, found, scratch)?,
                found,
                std::mem::take(&mut scratch.hubs),
            ))
        })?;
        let given = Ends {
            cells: collect(given.cells.iter().copied())?,
            initial: collect(given.initial.iter().copied())?,
            ..*given
        };
        Ok(Self {
            grid: board.grid,
            whole: A::EXACT,
            revision: board.revision,
            options: query.options(),
            may_overflow: found.may_overflow
                || !given.initial.is_empty()
                || model.has(Features::TURNS),
            given,
            plan,
            cells,
            labels,
            hubs,
            next_cells: OnceLock::new(),
        })
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.grid.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.grid.height
    }

    /// Whether the costs are exact integers.
    pub fn is_whole(&self) -> bool {
        self.whole
    }

    /// Whether the costs are towards targets rather than from sources.
    pub fn is_towards(&self) -> bool {
        self.plan.backward
    }

    /// The sources or targets, in reading order, less any target that cannot be entered.
    pub fn ends(&self) -> impl ExactSizeIterator<Item = Cell> + '_ {
        let mut ends = self.plan.seeds.clone();
        ends.extend(self.plan.stays.iter().filter(|_| self.plan.backward).map(|&(cell, _)| cell));
        ends.sort_unstable();
        ends.into_iter().map(|cell| self.grid.cell(cell))
    }

    /// The options of the query that made it.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The most that a cell may cost.
    pub fn budget(&self) -> Option<Cost> {
        self.options.budget
    }

    /// A cell's cost; `None` if it has no route within the budget, or lies outside the map.
    #[inline]
    pub fn get(&self, cell: impl Into<Cell>) -> Option<Cost> {
        self.cells.get(self.grid.index(cell.into()).ok()? as usize).map(|key| self.cost(key))
    }

    /// The cells that have a cost, in reading order, in time proportional to their number.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, Cost)> + '_ {
        self.cells.iter().map(|(index, key)| (self.grid.cell(index as u32), self.cost(key)))
    }

    /// How many cells have a cost.
    pub fn count(&self) -> usize {
        self.cells.count()
    }

    /// Every cell's cost, in reading order.
    pub fn to_vec(&self) -> Vec<Option<Cost>> {
        let mut costs = vec![None; self.grid.len()];
        self.write(0, &mut costs, |cost| cost);
        costs
    }

    /// Writes every cell's cost to a slice in reading order, as `convert` spells it.
    ///
    /// ```
    /// let field = runepath::Map::from_costs(3, 1, &[1.0, 0.5, f64::INFINITY])?.field_from((0, 0))?;
    /// let mut costs = [0.0; 3];
    /// field.fill(&mut costs, |cost| cost.map_or(f64::INFINITY, |cost| cost.as_f64()))?;
    /// assert_eq!(costs, [0.0, 0.5, f64::INFINITY]);
    /// # Ok::<(), runepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::WrongSize`].
    pub fn fill<T: Clone>(&self, out: &mut [T], convert: impl Fn(Option<Cost>) -> T) -> Result<()> {
        self.grid.check_len(out.len()).map(|()| self.write(0, out, convert))
    }

    /// As [`fill`](Self::fill), for as many cells as fit, from the `first` in reading order on.
    ///
    /// # Errors
    /// [`Error::WrongSize`] if they would run past the last cell.
    pub fn fill_from<T: Clone>(
        &self,
        first: usize,
        out: &mut [T],
        convert: impl Fn(Option<Cost>) -> T,
    ) -> Result<()> {
        let end = first.saturating_add(out.len());
        self.grid.check_len(end.max(self.grid.len())).map(|()| self.write(first, out, convert))
    }

    /// The cheapest route from a source to a cell, or from the cell to a target, read off the
    /// field without a search. `None` where the cell has no cost.
    ///
    /// # Errors
    /// [`Error::Outside`], or [`Error::StaleField`] unless `map` is as it was when searched.
    pub fn route(&self, map: &Map, cell: impl Into<Cell>) -> Result<Option<Route>> {
        Ok(with_tracer!(self, map, tracer => {
            let cell = self.grid.index(cell.into())?;
            self.cells.get(cell as usize).map(|key| self.trace(&tracer, map, cell, key)).transpose()?
        }))
    }

    fn trace<A: Arithmetic>(
        &self,
        tracer: &Tracer<A>,
        map: &Map,
        cell: u32,
        key: Key,
    ) -> Result<Route> {
        let (model, cost) = (tracer.model, A::cost(key)?);
        let Some(end) = Self::end_state(tracer, cell, key) else {
            return Ok(Route::staying(self.grid.cell(cell), cost, map.board.slack()));
        };
        let route = tracer.route(end.state, end.key)?;
        if model.is_flat() || !model.is_backward() {
            return Ok(route);
        }
        // Only walking it forward shows which move pays for each turn, where it could end, and
        // whether it comes round to where it has been.
        let forward = self.options.model::<A>(map, model.interrupt)?;
        let mut bill =
            replay(&forward, route.start, &mut route.moves.iter().map(Into::into), false)?;
        bill.straighten(forward.literal()?.start(cell).memory)?;
        let mut route = Route { cost, ..bill.try_route()? };
        tracer.end_early(&mut route);
        Ok(route)
    }

    /// The labelled state that gives a cell its cost; `None` if that is one of the plan's stays.
    pub(super) fn end_state<A: Arithmetic>(
        tracer: &Tracer<A>,
        cell: u32,
        cost: Key,
    ) -> Option<Spot> {
        let gives_cost = |&(state, key, _): &(State, Key, u32)| {
            tracer.model.finish(state).is_ok_and(|more| A::add(key, more) == cost)
        };
        tracer.labels.on(cell).find(gives_cost).map(Spot::new)
    }

    /// The model that it was searched in.
    pub(super) fn model<'m, A: Arithmetic>(
        &'m self,
        map: &'m Map,
        interrupt: &'m Interrupt,
    ) -> Result<Model<'m, A>> {
        if map.board.revision != self.revision {
            return Err(Error::StaleField);
        }
        self.plan.model(self.options.model(map, interrupt)?)
    }

    pub(super) fn labelled(&self) -> Labelled<'_> {
        match &self.labels {
            Labels::States(pages) => Labelled::States(pages),
            _ => Labelled::Kept(self.labels_by_cell()),
        }
    }

    pub(super) fn labels_are_costs(&self) -> bool {
        matches!(self.labels, Labels::Costs)
    }

    fn labels_by_cell(&self) -> &Snapshot {
        match &self.labels {
            Labels::Cells(labels) => labels,
            _ => &self.cells,
        }
    }

    /// The cells that have a cost or, in a flat search, a label.
    pub(super) fn labelled_cells(&self) -> impl Iterator<Item = u32> {
        self.labels_by_cell().iter().map(|(cell, _)| cell as u32)
    }

    /// No label's index is as great.
    pub(super) fn label_count(&self) -> usize {
        match &self.labels {
            Labels::States(pages) => pages.len(),
            _ => self.grid.len(),
        }
    }

    #[inline(always)]
    fn cost(&self, key: Key) -> Cost {
        key_to_cost(self.whole, key)
    }

    #[inline(always)]
    fn write<T: Clone>(&self, from: usize, out: &mut [T], convert: impl Fn(Option<Cost>) -> T) {
        let (mut written, end) = (0, from + out.len());
        with_arithmetic!(self.whole, A => for (first, keys) in self.cells.runs(from).take_while(|&(first, _)| first < end) {
            let start = first.saturating_sub(from);
            out[written..start].fill(convert(None));
            written = end.min(first + RUN) - from;
            let write = |(out, key): (&mut T, Option<Key>)| *out = convert(key.map(|key| key_to_cost(A::EXACT, key)));
            match from.saturating_sub(first) {
                0 => out[start..written].iter_mut().zip(keys).for_each(write),
                skipped => out[..written].iter_mut().zip(keys.skip(skipped)).for_each(write),
            }
        });
        out[written..].fill(convert(None));
    }
}

/// Takes the labels that a search left in `scratch`, and reads each cell's cost off them.
fn read_costs<A: Arithmetic>(
    model: &Model<A>,
    plan: &Plan,
    found: Found,
    scratch: &mut Scratch,
) -> Result<(Snapshot, Labels)> {
    let hides_labels =
        model.has(Features::NO_END) || (model.is_backward() && model.has(Features::BRIDGES));
    let (costs, cells) = (&mut scratch.side_table, model.board.grid.len());
    let labels = match found.is_paged {
        // Routes are then traced, and numbered, by cell whichever kernel ran.
        true if model.is_flat() => {
            scratch.labels.reset(cells)?;
            scratch
                .states
                .pages
                .iter()
                .for_each(|(state, key, _)| scratch.labels.set(state.cell as usize, key));
            return read_costs(model, plan, Found { is_paged: false, ..found }, scratch);
        }
        true => Labels::States(scratch.states.snapshot()?),
        false if hides_labels => Labels::Cells(scratch.labels.snapshot(plan.budget)?),
        false => return Ok((scratch.labels.snapshot(plan.budget)?, Labels::Costs)),
    };
    costs.reset(cells)?;
    let read = |costs: &mut SearchLabels, (round, (state, key)): (usize, (State, Key))| {
        if let Ok(more) = model.finish(state) {
            costs.lower(state.cell as usize, A::add(key, more));
        }
        model.interrupt.poll_at(round)
    };
    match &labels {
        Labels::States(pages) if model.finishes_anywhere() => {
            for (round, (first, inverted)) in pages.runs().enumerate() {
                model.interrupt.poll_at(round)?;
                let least = costs.inverted_range(first, inverted.len().min(cells - first));
                least
                    .iter_mut()
                    .zip(inverted)
                    .for_each(|(least, &label)| *least = label.max(*least));
            }
        }
        Labels::States(pages) => pages
            .iter()
            .map(|(state, key, _)| (state, key))
            .enumerate()
            .try_for_each(|label| read(costs, label))?,
        Labels::Cells(cells) => cells
            .iter()
            .map(|(cell, key)| (State::on(cell as u32), key))
            .enumerate()
            .try_for_each(|label| read(costs, label))?,
        Labels::Costs => {}
    }
    plan.stays.iter().for_each(|&(cell, key)| _ = costs.lower(cell as usize, key));
    Ok((costs.snapshot(plan.budget)?, labels))
}

/// For keys that are known to be in range.
#[inline(always)]
fn key_to_cost(whole: bool, key: Key) -> Cost {
    if whole { Cost::Int(key as i64) } else { Cost::Float(f64::from_bits(key)) }
}

impl std::fmt::Debug for Field {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (f.debug_struct("Field"))
            .field("width", &self.width())
            .field("height", &self.height())
            .field("is_towards", &self.is_towards())
            .finish_non_exhaustive()
    }
}
