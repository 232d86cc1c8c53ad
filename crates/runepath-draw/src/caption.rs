//! What a scene says in words: its headline, and the notes under it.

use runepath::Cell;

use crate::grid::Window;
use crate::obstacle::Failure;
use crate::scene::{Scene, Shading, Zone};
use crate::words::{amount, counted};

impl Scene<'_> {
    /// One sentence that says what is shown.
    pub(crate) fn headline(&self) -> String {
        let (starts, goals) =
            (self.any_of(&self.starts, "start"), self.any_of(&self.goals, "goal"));
        let within = self.budget.map(|budget| format!(" within a budget of {}", amount(budget)));
        let within = within.unwrap_or_default();
        match (&self.shading, &self.bill) {
            (Shading::Heat { field, dearest }, None) => {
                let what = if self.owners.is_some() { "Territories" } else { "Costs" };
                let ends = match (starts, goals) {
                    (Some(starts), _) => format!(" from {starts}"),
                    (None, Some(goals)) => format!(" to {goals}"),
                    (None, None) => String::new(),
                };
                match field.iter().count() {
                    0 => format!("{what}{ends}{within}: no cell has a route"),
                    cells => format!(
                        "{what}{ends}{within}: {}, up to {}",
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
            (_, Some(bill)) => format!(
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
        let Self { map, starts, goals, .. } = self;
        let unlimited;
        let mut reach = reach.as_ref();
        if self.budget.is_some() {
            unlimited = self.query().from_any(starts).field().ok()?;
            reach = &unlimited;
            if let Some(cost) = goals.iter().filter_map(|&goal| reach.get(goal)).min() {
                return Some(format!("The cheapest route costs {}.", amount(cost)));
            }
        }
        Failure { map, query: self.query(), starts, goals, reach }.obstacle(self.notation)
    }

    /// What it means for a cell to have no cost.
    pub(crate) fn unreached(&self) -> String {
        let is_towards = matches!(self.shading, Shading::Heat { field, .. } if field.is_towards());
        match self.budget {
            Some(budget) => format!("not within the budget of {}", amount(budget)),
            None if is_towards => "no route from here".into(),
            None if self.can_pass_without_ending() => "no route ends here".into(),
            None => "out of reach".into(),
        }
    }

    fn can_pass_without_ending(&self) -> bool {
        let rules = self.map.rules();
        rules.collect
            || rules.run.min > 1
            || self.map.has_ice()
            || self.map.links().any(|link| link.forced)
            || self.zones.iter().any(|&(_, zone)| zone == Zone::NoEnd)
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
