//! What is to be shown. Every output draws from this.

use runepath::{Cell, Cost, Field, Item, Map, Move, Options, Query, Route, Side, Terrain, Tile};

use crate::bill::{Bill, is_jump};
use crate::error::Error;
use crate::grid::Window;
use crate::paint::{self, Rgb};
use crate::words::{Notation, printable, shortened};

/// A map with a longer side is cropped to a field that covers little of it.
const ALWAYS_WHOLE: u32 = 40;

/// A map, and on it a route, a field or nothing.
///
/// Name the starts, goals and options first, then add the route or the field, then draw it any number of
/// times. Drawing takes time in proportion to the cells shown and the moves of the route.
pub struct Scene<'a> {
    pub(crate) map: &'a Map,
    pub(crate) title: String,
    pub(crate) notation: Notation,
    pub(crate) starts: Vec<Cell>,
    pub(crate) goals: Vec<Cell>,
    pub(crate) budget: Option<Cost>,
    pub(crate) options: Options,
    /// The cells that the options name, sorted.
    pub(crate) zones: Vec<(Cell, Zone)>,
    pub(crate) window: Window,
    pub(crate) bill: Option<Bill<'a>>,
    pub(crate) shading: Shading<'a>,
    /// Each cell's nearest source or target, where the field is shown as territories.
    pub(crate) owners: Option<Vec<i32>>,
}

/// What one query says of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Zone {
    Avoided,
    Stop,
    NoEnd,
}

impl Zone {
    pub const ALL: [Self; 3] = [Self::Avoided, Self::Stop, Self::NoEnd];

    pub fn label(self) -> &'static str {
        match self {
            Self::Avoided => "avoided",
            Self::Stop => "a route that enters stops",
            Self::NoEnd => "no route may end here",
        }
    }

    pub fn paint(self) -> Rgb {
        [paint::AVOIDED, paint::STOP, paint::NO_END][self as usize]
    }

    pub fn tint(self, floor: Rgb) -> Rgb {
        floor.mix(self.paint(), 0.25)
    }
}

/// What the colour of a cell says, beyond what the cell is.
pub(crate) enum Shading<'a> {
    None,
    /// Whether it can be reached, when no goal can.
    Reach(Box<Field>),
    /// Its cost in a field, against the dearest there.
    Heat {
        field: &'a Field,
        dearest: Cost,
    },
}

impl<'a> Scene<'a> {
    /// The bare map.
    pub fn new(map: &'a Map) -> Self {
        Self {
            map,
            title: String::new(),
            notation: Notation::default(),
            starts: Vec::new(),
            goals: Vec::new(),
            budget: None,
            options: Options::default(),
            zones: Vec::new(),
            owners: None,
            window: Window::whole(map),
            bill: None,
            shading: Shading::None,
        }
    }

    /// Heads pictures with `title`, such as the map's file name. Any text is safe.
    #[must_use]
    pub fn title(self, title: &str) -> Self {
        Self { title: shortened(&printable(title), 60), ..self }
    }

    /// Writes cells in `notation`.
    #[must_use]
    pub fn notation(self, notation: Notation) -> Self {
        Self { notation, ..self }
    }

    /// Marks the starts of a route, or the sources of a field.
    #[must_use]
    pub fn starts(self, cells: &[Cell]) -> Self {
        Self { starts: cells.to_vec(), ..self }
    }

    /// Marks the goals of a route, or the targets of a field.
    #[must_use]
    pub fn goals(self, cells: &[Cell]) -> Self {
        Self { goals: cells.to_vec(), ..self }
    }

    /// Names the budget that the search was given.
    #[must_use]
    pub fn budget(self, budget: Option<Cost>) -> Self {
        Self { budget: budget.filter(|&budget| budget != Cost::INFINITY), ..self }
    }

    /// Names the options that the search was given. The bill charges by them, and the board shows them.
    #[must_use]
    pub fn options(self, options: &Options) -> Self {
        let lists = [options.avoided(), options.stops(), options.no_ends()];
        let named = lists.into_iter().zip(Zone::ALL);
        let mut zones: Vec<_> = named
            .flat_map(|(cells, zone)| cells.into_iter().map(move |cell| (cell, zone)))
            .collect();
        zones.sort_unstable();
        let budget = options.budget().or(self.budget);
        Self { options: options.clone(), zones, ..self.budget(budget) }
    }

    /// Adds a route and its bill. Its ends are marked, whether or not they were named.
    ///
    /// A route that reached no goal is drawn as the closest approach, over all that can be reached.
    ///
    /// # Errors
    ///
    /// If the route cannot be walked on this map, as may happen after an edit.
    pub fn route(mut self, route: &Route) -> Result<Self, Error> {
        let bill = Bill::new(self.map, &self.options, route)?;
        if !self.starts.contains(&route.start) {
            self.starts.push(route.start);
        }
        if !route.reached {
            let reach = self.costs_from_starts()?;
            // Otherwise it is only the first part of a route that does arrive.
            if !self.goals.iter().any(|&goal| reach.get(goal).is_some()) {
                self.shading = Shading::Reach(reach.into());
            }
        } else if !self.goals.contains(&bill.route.end()) {
            self.goals.push(bill.route.end());
        }
        Ok(Self { bill: Some(bill), ..self })
    }

    /// Shows that no goal can be reached: searches for what can be, and for the closest approach.
    ///
    /// # Errors
    ///
    /// If the starts and goals do not make a valid query.
    pub fn no_route(self) -> Result<Self, Error> {
        let query = self.query_from_starts().to_any(self.goals.iter().copied());
        match query.closest(true).route()? {
            Some(approach) => self.route(&approach),
            None => Ok(Self { shading: Shading::Reach(self.costs_from_starts()?.into()), ..self }),
        }
    }

    /// Adds a field of this map as a heat map, with its own options and budget, and with its sources or
    /// targets marked unless some were named. One towards targets shows each cell's next move. A small field on a large map is shown close up.
    #[must_use]
    pub fn field(mut self, field: &'a Field) -> Self {
        if self.starts.is_empty() && self.goals.is_empty() {
            let ends = if field.is_towards() { &mut self.goals } else { &mut self.starts };
            ends.extend(field.ends());
        }
        let costs = field.iter().map(|(_, cost)| cost);
        let dearest = costs.fold(Cost::ZERO, |most, cost| if cost > most { cost } else { most });
        let side = self.window.longer_side();
        let cells = field.iter().map(|(cell, _)| cell).filter(|&cell| self.window.contains(cell));
        let window = Window::around(cells, self.map)
            .filter(|close| {
                self.bill.is_none() && side > ALWAYS_WHOLE && close.longer_side() <= side / 2
            })
            .unwrap_or(self.window);
        let scene = self.options(field.options());
        Self { window, shading: Shading::Heat { field, dearest }, ..scene }
    }

    /// Shows the field as territories: each cell has the index of its nearest source or target in
    /// place of its cost. A scene with no field stays as it is.
    ///
    /// # Errors
    ///
    /// If the map has been edited since the field was made.
    pub fn nearest(self) -> Result<Self, Error> {
        let Shading::Heat { field, .. } = self.shading else { return Ok(self) };
        Ok(Self { owners: Some(field.nearest(self.map)?), ..self })
    }

    pub(crate) fn owner(&self, cell: Cell) -> Option<usize> {
        let index = cell.y as usize * self.map.width() as usize + cell.x as usize;
        usize::try_from(self.owners.as_ref()?[index]).ok()
    }

    /// What is shown for a cell of the field: its cost, or its owner.
    pub(crate) fn number(&self, field: &Field, cell: Cell) -> Option<Cost> {
        match self.owners {
            Some(_) => self.owner(cell).map(|owner| Cost::Int(owner as i64)),
            None => field.get(cell),
        }
    }

    pub(crate) fn zones_at(&self, cell: Cell) -> impl Iterator<Item = Zone> {
        let rest = &self.zones[self.zones.partition_point(|&(held, _)| held < cell)..];
        rest.iter().take_while(move |&&(held, _)| held == cell).map(|&(_, zone)| zone)
    }

    /// What the query adds to a step into a cell, if anything.
    pub(crate) fn extra(&self, cell: Cell) -> Option<Cost> {
        self.options.has_extra().then(|| self.options.extra_at(cell)).filter(|cost| !cost.is_zero())
    }

    pub(crate) fn facing(&self) -> Option<Side> {
        self.options.facing().or(self.map.rules().facing)
    }

    /// What a cell of the window holds. Inlined, so that no caller pays for a part that it ignores.
    #[inline(always)]
    pub(crate) fn tile(&self, cell: Cell) -> Tile {
        self.map.tile(cell).unwrap_or(Tile::WALL)
    }

    pub(crate) fn is_wall(&self, cell: Cell) -> bool {
        self.map.terrain(cell) == Some(Terrain::Wall)
    }

    pub(crate) fn costs_from_starts(&self) -> Result<Field, Error> {
        Ok(self.query_from_starts().field()?)
    }

    fn query_from_starts(&self) -> Query<'a> {
        // A far cell whose cost overflows must not spoil the picture of a route that does not go there.
        let budget = if self.map.is_whole() { Cost::Int(i64::MAX) } else { Cost::Float(f64::MAX) };
        self.query().from_any(&self.starts).budget(self.budget.unwrap_or(budget))
    }

    /// With the options, but not the budget.
    pub(crate) fn query(&self) -> Query<'a> {
        self.map.query().with(&self.options).budget(Cost::INFINITY)
    }

    /// The route's moves, itemised.
    pub(crate) fn items(&self) -> &[Item] {
        self.bill.as_ref().map_or(&[], |bill| &bill.items)
    }

    /// The route's moves, each with the cell that it leaves.
    pub(crate) fn moves(&self) -> impl Iterator<Item = (Cell, &Move)> {
        self.bill.iter().flat_map(Bill::moves)
    }

    /// Where each of the route's portals and links leaves and lands.
    pub(crate) fn jumps(&self) -> impl Iterator<Item = [Cell; 2]> {
        self.moves().filter(|(_, step)| is_jump(step)).map(|(from, step)| [from, step.to])
    }

    /// Where the route ends, if that is short of a goal.
    pub(crate) fn closest(&self) -> Option<Cell> {
        self.bill
            .as_ref()
            .filter(|_| matches!(self.shading, Shading::Reach(_)))
            .map(|bill| bill.route.end())
    }
}
