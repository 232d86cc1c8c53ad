//! What is to be shown. Every output draws from this.

use runepath::{Cell, Cost, Field, Map, Move, Query, Route, Tile};

use crate::bill::{Bill, is_jump};
use crate::error::Error;
use crate::grid::Window;
use crate::obstacle::obstacle;
use crate::words::{Notation, amount, counted, printable, shortened};

/// A map with a longer side is cropped to a field that covers little of it.
const ALWAYS_WHOLE: u32 = 40;

/// A map, and on it a route, a field or nothing.
///
/// Name the starts and goals first, then add the route or the field, then draw it any number of
/// times. Drawing takes time in proportion to the cells shown and the moves of the route.
pub struct Scene<'a> {
    pub(crate) map: &'a Map,
    pub(crate) title: String,
    pub(crate) notation: Notation,
    pub(crate) starts: Vec<Cell>,
    pub(crate) goals: Vec<Cell>,
    budget: Option<Cost>,
    pub(crate) window: Window,
    pub(crate) bill: Option<Bill<'a>>,
    pub(crate) shading: Shading<'a>,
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

    /// Adds a route and its bill. Its ends are marked, whether or not they were named.
    ///
    /// A route that reached no goal is drawn as the closest approach, over all that can be reached.
    ///
    /// # Errors
    ///
    /// If the route cannot be walked on this map, as may happen after an edit.
    pub fn route(mut self, route: &Route) -> Result<Self, Error> {
        let bill = Bill::new(self.map, route)?;
        if !self.starts.contains(&route.start) {
            self.starts.push(route.start);
        }
        if !route.reached {
            self.shading = Shading::Reach(self.costs_from_starts()?.into());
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

    /// Adds a field of this map as a heat map, with its sources or targets marked unless some were
    /// named. A small field on a large map is shown close up.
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
            .filter(|close| side > ALWAYS_WHOLE && close.longer_side() <= side / 2)
            .unwrap_or(self.window);
        Self { window, shading: Shading::Heat { field, dearest }, ..self }
    }

    /// What a cell of the window holds.
    pub(crate) fn tile(&self, cell: Cell) -> Tile {
        self.map.tile(cell).unwrap_or(Tile::WALL)
    }

    /// Whether every cost in the scene is an integer.
    pub(crate) fn is_whole(&self) -> bool {
        self.map.is_whole()
    }

    pub(crate) fn costs_from_starts(&self) -> Result<Field, Error> {
        Ok(self.query_from_starts().field()?)
    }

    fn query_from_starts(&self) -> Query<'a> {
        // A far cell whose cost overflows must not spoil the picture of a route that does not go there.
        let budget = if self.map.is_whole() { Cost::Int(i64::MAX) } else { Cost::Float(f64::MAX) };
        self.map.query().from_any(self.starts.iter().copied()).budget(self.budget.unwrap_or(budget))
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
        self.bill.as_ref().filter(|bill| !bill.route.reached).map(|bill| bill.route.end())
    }

    /// One sentence that says what is shown.
    pub(crate) fn headline(&self) -> String {
        let (starts, goals) =
            (self.any_of(&self.starts, "start"), self.any_of(&self.goals, "goal"));
        let within = self.budget.map(|budget| format!(" within a budget of {}", amount(budget)));
        let within = within.unwrap_or_default();
        match (&self.shading, &self.bill) {
            (Shading::Heat { field, dearest }, _) => {
                let ends = match (starts, goals) {
                    (Some(starts), _) => format!(" from {starts}"),
                    (None, Some(goals)) => format!(" to {goals}"),
                    (None, None) => String::new(),
                };
                match field.iter().count() {
                    0 => format!("Costs{ends}{within}: no cell has a route"),
                    cells => format!(
                        "Costs{ends}{within}: {}, up to {}",
                        counted(cells, "cell"),
                        amount(*dearest)
                    ),
                }
            }
            (Shading::Reach(_), bill) => {
                let to = goals.map(|goals| format!(" to {goals}")).unwrap_or_default();
                let approach = bill.as_ref().map(|bill| {
                    let end = self.notation.cell(bill.route.end());
                    format!(": the closest approach is {end}, at cost {}", amount(bill.route.cost))
                });
                format!(
                    "No route from {}{to}{within}{}",
                    starts.unwrap_or_default(),
                    approach.unwrap_or_default()
                )
            }
            (Shading::None, Some(bill)) => format!(
                "Cost {} from {} to {}, in {}",
                amount(bill.route.cost),
                self.notation.cell(bill.route.start),
                self.notation.cell(bill.route.end()),
                counted(bill.route.moves.len(), "move"),
            ),
            (Shading::None, None) => format!("{} cells", self.size()),
        }
    }

    /// What a picture says under its headline.
    pub(crate) fn notes(&self) -> impl Iterator<Item = String> {
        let title = Some(self.title.clone()).filter(|title| !title.is_empty());
        [self.why_no_route(), title, self.cropping()].into_iter().flatten()
    }

    pub(crate) fn why_no_route(&self) -> Option<String> {
        let Shading::Reach(reach) = &self.shading else { return None };
        obstacle(self.map, reach, &self.goals, self.notation)
    }

    /// What it means for a cell to have no cost.
    pub(crate) fn unreached(&self) -> String {
        let is_towards = matches!(self.shading, Shading::Heat { field, .. } if field.is_towards());
        match self.budget {
            Some(budget) => format!("not within the budget of {}", amount(budget)),
            None if is_towards => "no route from here".into(),
            None if self.map.links().any(|link| link.forced) => "no route ends here".into(),
            None => "out of reach".into(),
        }
    }

    /// Says which part of the map is shown, unless it all is.
    pub(crate) fn cropping(&self) -> Option<String> {
        (self.window != Window::whole(self.map)).then(|| {
            let [first, last] =
                [self.window.first(), self.window.last()].map(|c| self.notation.cell(c));
            format!("Showing {first} to {last} of {} cells.", self.size())
        })
    }

    fn size(&self) -> String {
        self.notation.size(self.map.width(), self.map.height())
    }

    fn any_of(&self, cells: &[Cell], noun: &str) -> Option<String> {
        match cells {
            [] => None,
            [only] => Some(self.notation.cell(*only)),
            _ => Some(format!("any of {}", counted(cells.len(), noun))),
        }
    }
}
