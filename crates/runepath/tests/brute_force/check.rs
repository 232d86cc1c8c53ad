//! Holding the engine's costs, routes and bills to the oracle's.

use std::fmt::Debug;

use fastrand::Rng;
use runepath::{Bill, Cell, Claim, Cost, Error, Kernel, Query, Result, Route};

use crate::cases::Trial;
use crate::oracle::{Choice, Costs, Rulebook};

/// Checks the answers to queries whose sources, or else whose targets, are `seeds`.
pub struct Checker<'t> {
    pub trial: &'t Trial<'t>,
    pub rulebook: Rulebook<'t>,
    seeds: &'t [(Cell, f64)],
    /// Whether answers must be exact integers.
    pub is_whole: bool,
}

impl<'t> Checker<'t> {
    pub fn new(trial: &'t Trial, seeds: &'t [(Cell, f64)]) -> Self {
        let mut added = seeds.iter().chain(&trial.case.options.extra);
        let is_whole = trial.map.is_whole() && added.all(|(_, cost)| cost.fract() == 0.0);
        Self { trial, rulebook: trial.rulebook(), seeds, is_whole }
    }

    /// For each seed, every cell's cost from it or to it, with the seed's own value.
    pub fn costs_by_seed(&self, towards: bool) -> Vec<Costs> {
        let cells: Vec<Cell> = self.seeds.iter().map(|&(cell, _)| cell).collect();
        let mut each = match towards {
            true => self.rulebook.costs_to_each(&cells),
            false => self.rulebook.costs_from_each(&cells),
        };
        for (costs, (_, initial)) in each.iter_mut().zip(self.seeds) {
            costs.iter_mut().for_each(|cost| *cost += initial);
        }
        each
    }

    pub fn least(&self, each: &[Costs]) -> Costs {
        let lower = |a: Costs, b: &Costs| a.iter().zip(b).map(|(a, b)| a.min(*b)).collect();
        each.iter().fold(self.rulebook.no_costs(), lower)
    }

    /// The value of the seed on a cell; infinite if there is none.
    pub fn initial(&self, cell: Cell) -> f64 {
        let here = self.seeds.iter().filter(|seed| seed.0 == cell);
        here.map(|seed| seed.1).fold(f64::INFINITY, f64::min)
    }

    /// A cost, or infinity if it is over the budget.
    pub fn capped(&self, cost: f64, budget: f64) -> f64 {
        let slack = if self.is_whole { 1.0 } else { 1.0 + 1e-9 };
        if cost <= budget * slack { cost } else { f64::INFINITY }
    }

    /// Equal exactly where costs are whole, and otherwise within the promised tolerance.
    pub fn agree(&self, found: f64, expected: f64) -> bool {
        found == expected
            || !self.is_whole && (found - expected).abs() <= 1e-9 * found.min(expected)
    }

    /// An infinite `expected` stands for no cost.
    #[track_caller]
    pub fn cost(&self, found: Option<Cost>, expected: f64, what: impl Debug) {
        let value = found.map_or(f64::INFINITY, Cost::as_f64);
        assert!(self.agree(value, expected), "{what:?}: found {found:?}, expected {expected}");
        let has_its_type = found.is_none_or(|it| matches!(it, Cost::Int(_)) == self.is_whole);
        assert!(has_its_type, "{what:?}: {found:?} is of the wrong type");
    }

    /// Checks a route that must cost `expected`, or must not exist. Its seed is its start, unless
    /// it was read off a field `towards` targets.
    #[track_caller]
    pub fn route(&self, route: Option<&Route>, expected: f64, towards: bool, what: impl Debug) {
        self.cost(route.map(|route| route.cost), expected, (&what, route));
        let Some(route) = route else { return };
        let (choices, what) = (self.walk(route), (what, route));
        let paid: f64 = choices.iter().map(Choice::cost).sum();
        let initial = self.initial(if towards { route.end() } else { route.start });
        self.cost(Some(route.cost), initial + paid, &what);

        let mut walkers = vec![self.rulebook.start(route.start)];
        for choice in &choices {
            assert!(!walkers.iter().any(|it| it.recurs_as(choice.then)), "a loop: {what:?}");
            walkers.push(choice.then);
        }
        assert!(self.rulebook.may_end(walkers[choices.len()]), "it may not end there: {what:?}");
        let bill = self.trial.query().replay(route.start, &route.moves);
        let bill = bill.unwrap_or_else(|error| panic!("{error}: {what:?}"));
        assert!(self.agree(bill.total.as_f64(), paid), "{bill:?} for {what:?}");
    }

    /// Checks that a route's moves are legal and rightly described.
    #[track_caller]
    pub fn walk(&self, route: &Route) -> Vec<Choice> {
        let claims: Vec<Claim> = route.moves.iter().map(Claim::from).collect();
        let choices = self.rulebook.follow(route.start, &claims);
        let choices = choices.unwrap_or_else(|index| panic!("move {index} is illegal: {route:?}"));
        let mut moves = route.moves.iter();
        for choice in &choices {
            for (leg, step) in choice.legs().zip(&mut moves) {
                let may_end = leg.to == choice.then.cell && self.rulebook.may_pause(choice.then);
                assert_eq!(step.may_end, may_end, "{step:?} of {route:?}");
                assert_eq!(step.color.map(|color| color.index()), leg.color, "{route:?}");
                self.cost(Some(step.cost), leg.cost(), (step, route));
            }
        }
        choices
    }

    /// Checks every part of every item.
    pub fn bill(&self, bill: &Bill) {
        let choices = self.walk(&bill.route());
        let legs = choices.iter().flat_map(|choice| choice.legs().zip([false, true]));
        let mut from = bill.start;
        for (item, (leg, forced)) in bill.items.iter().zip(legs) {
            let key = item.key.map(|key| key.index());
            assert_eq!(
                (item.from, item.forced, key, item.slid),
                (from, forced, leg.key, leg.slid),
                "{item:?}"
            );
            let parts = [
                ("entry", item.entry(), leg.charges.entry),
                ("change", item.change(), leg.charges.change),
                ("turn", item.turn(), leg.charges.turn),
                ("bridge", item.bridge(), leg.charges.bridge),
                ("slope", item.slope(), leg.charges.slope),
                ("extra", item.extra(), leg.charges.extra),
                ("jump", item.jump(), leg.charges.jump),
                ("all", item.cost(), leg.cost()),
            ];
            for (name, found, expected) in parts {
                self.cost(Some(found), expected, (name, item));
            }
            from = item.to;
        }
        self.cost(Some(bill.total), choices.iter().map(Choice::cost).sum(), bill);
    }
}

/// Mostly a cost that some cell has, since a budget is most easily got wrong at its very edge.
pub fn budget_among(rng: &mut Rng, costs: &[f64]) -> f64 {
    let finite: Vec<f64> = costs.iter().copied().filter(|cost| cost.is_finite()).collect();
    let cost = rng.choice(finite).unwrap_or(3.0);
    (cost + [0.0, 0.0, 0.0, 0.5, -0.5][rng.usize(..5)]).max(0.0)
}

/// The answer of the kernel that the query picks, and of each kernel that accepts it.
pub fn on_every_kernel<'m, T>(
    query: &Query<'m>,
    ask: impl Fn(&Query<'m>) -> Result<T>,
) -> Vec<(Option<Kernel>, T)> {
    let mut answers = vec![(None, ask(query).unwrap())];
    for &kernel in Kernel::ALL {
        match ask(&query.clone().kernel(kernel)) {
            Err(Error::KernelUnfit(_)) if kernel != Kernel::Reference => {}
            Err(error) => panic!("{kernel:?}: {error}"),
            Ok(answer) => answers.push((Some(kernel), answer)),
        }
    }
    answers
}
