//! The cheapest cost of every cell.

use crate::cell::Grid;
use crate::key::{Arithmetic, Key, with_arithmetic};
use crate::search::{Found, Hubs, Scratch, Snapshot, Task};
use crate::trace::Tracer;
use crate::walk::{Space, State, Walker};
use crate::{Cell, Cost, Error, Map, Result, Route};

/// For every cell, the cheapest cost from the nearest source or to the nearest target.
///
/// A field owns its numbers, and holds only the area that was reached.
///
/// ```
/// let map = runepath::Map::from_costs(4, 1, &[1, 2, 3, 4])?;
/// let field = map.query().from((0, 0)).budget(5).field()?;
/// assert_eq!(field.to_vec(), [Some(0.into()), Some(2.into()), Some(5.into()), None]);
/// assert_eq!(field.route(&map, (2, 0))?.map(|route| route.moves.len()), Some(2));
/// # Ok::<(), runepath::Error>(())
/// ```
#[derive(Clone)]
pub struct Field {
    grid: Grid,
    whole: bool,
    revision: u64,
    task: Task,
    cells: Snapshot,
    /// The labels of states, where a state is more than a cell.
    states: Option<Snapshot>,
    hubs: Hubs,
}

impl Field {
    /// Takes the labels that a search left in `scratch`.
    pub(crate) fn collect(map: &Map, task: Task, scratch: &mut Scratch) -> Result<Self> {
        let (mut cells, mut states) = (scratch.labels.snapshot(task.budget), None);
        if !map.shape.is_flat() || (task.backward && map.shape.bridging) {
            let (space, cheapest) = (Space::new(map, map.shape), &mut scratch.side_table);
            cheapest.reset(map.grid.len())?;
            for (index, key) in cells.iter() {
                let cell = space.cell(index);
                if !task.backward
                    || (!map.is_blank(cell) && index == space.index(State::fresh(cell)))
                {
                    cheapest.lower(cell as usize, key);
                }
            }
            states = Some(std::mem::replace(&mut cells, cheapest.snapshot(task.budget)));
        }
        let hubs = std::mem::take(&mut scratch.hubs);
        Ok(Self {
            grid: map.grid,
            whole: map.is_whole(),
            revision: map.revision,
            task,
            cells,
            states,
            hubs,
        })
    }

    /// Fails if any cell's cost is out of range.
    pub(crate) fn check_range<A: Arithmetic>(&self, found: Found) -> Result<()> {
        let mut suspects = self.cells.iter().take_while(|_| found.may_overflow);
        suspects.try_for_each(|(_, key)| A::cost(key).map(drop))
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
        self.task.backward
    }

    /// The sources or targets, in reading order, less any target that cannot be entered.
    pub fn ends(&self) -> impl ExactSizeIterator<Item = Cell> + '_ {
        self.task.seeds.iter().map(|&cell| self.grid.cell(cell))
    }

    /// A cell's cost; `None` if it has no route within the budget, or lies outside the map.
    #[inline]
    pub fn get(&self, cell: impl Into<Cell>) -> Option<Cost> {
        self.cells.get(self.grid.index(cell.into()).ok()? as usize).map(|key| self.cost(key))
    }

    /// The cells that have a cost, in reading order, in time proportional to their number.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, Cost)> + '_ {
        self.keys().map(|(cell, key)| (cell, self.cost(key)))
    }

    /// Every cell's cost, in reading order.
    pub fn to_vec(&self) -> Vec<Option<Cost>> {
        let mut costs = vec![None; self.grid.len()];
        self.write(&mut costs, |cost| cost);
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
        if out.len() != self.grid.len() {
            return Err(Error::WrongSize { expected: self.grid.len(), found: out.len() });
        }
        self.write(out, convert);
        Ok(())
    }

    /// The cheapest route from a source to a cell, or from the cell to a target, read off the
    /// field without a search. `None` where the cell has no cost.
    ///
    /// # Errors
    /// [`Error::Outside`], or [`Error::StaleField`] unless `map` is as it was when searched.
    pub fn route(&self, map: &Map, cell: impl Into<Cell>) -> Result<Option<Route>> {
        if map.revision != self.revision {
            return Err(Error::StaleField);
        }
        let cell = self.grid.index(cell.into())?;
        let Some(key) = self.cells.get(cell as usize) else { return Ok(None) };
        let (space, labels) =
            (Space::new(map, map.shape), self.states.as_ref().unwrap_or(&self.cells));
        let label = |state| labels.get(space.index(state));
        with_arithmetic!(self.whole, A => {
            let mut end = self.task.backward.then_some(State::fresh(cell));
            for used in 0..map.shape.tiers() as u32 {
                Walker::<A>::new(map, map.shape).states_on(cell, used, |state| {
                    end = end.or_else(|| (label(state) == Some(key)).then_some(state));
                });
            }
            end.map(|end| Tracer::<A, _>::new(map, &self.task, &self.hubs, label).route(end, key)).transpose()
        })
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = (Cell, Key)> + '_ {
        self.cells.iter().map(|(index, key)| (self.grid.cell(index as u32), key))
    }

    #[inline(always)]
    fn cost(&self, key: Key) -> Cost {
        key_to_cost(self.whole, key)
    }

    #[inline(always)]
    fn write<T: Clone>(&self, out: &mut [T], convert: impl Fn(Option<Cost>) -> T) {
        let mut written = 0;
        with_arithmetic!(self.whole, A => for (first, keys) in self.cells.runs() {
            out[written..first].fill(convert(None));
            written = out.len().min(first + crate::store::RUN);
            for (out, key) in out[first..written].iter_mut().zip(keys) {
                *out = convert(key.map(|key| key_to_cost(A::EXACT, key)));
            }
        });
        out[written..].fill(convert(None));
    }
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
