//! Holding the engine's answers to the brute force's.

use runepath::{Cell, Cost, Field, Move, Route};

use crate::random::Case;
use crate::world::{Choice, Costs, Leg, Walker};

impl Case {
    /// Equal exactly on a whole map, and otherwise within the promised tolerance.
    pub fn same(&self, found: Cost, expected: f64) -> bool {
        match found {
            Cost::Int(found) => self.map.is_whole() && found as f64 == expected,
            Cost::Float(found) => {
                !self.map.is_whole() && (found - expected).abs() <= 1e-9 * expected
            }
        }
    }

    pub fn within(&self, cost: f64, budget: f64) -> bool {
        cost <= if self.map.is_whole() { budget } else { budget * (1.0 + 1e-9) }
    }

    #[track_caller]
    pub fn check_cost(&self, found: Option<Cost>, expected: Option<f64>) {
        let agree = found
            .zip(expected)
            .map_or(found.is_none() && expected.is_none(), |(a, b)| self.same(a, b));
        assert!(agree, "found {found:?}, expected {expected:?}");
    }

    /// Checks that `route` is legal, is billed rightly move by move, and never goes in a circle.
    pub fn check_walk(&self, route: &Route) {
        let mut walkers: Vec<Walker> = vec![self.world.start(route.start)];
        let (mut rest, mut total) = (&route.moves[..], 0.0);
        while !rest.is_empty() {
            let is_next = |choice: &Choice| {
                let mut moves = rest.iter();
                choice.legs().all(|leg| moves.next().is_some_and(|step| self.is_move(leg, step)))
            };
            let choice = self.world.choices(*walkers.last().unwrap()).into_iter().find(is_next);
            let choice = choice.unwrap_or_else(|| panic!("{:?} is illegal in {route:?}", rest[0]));
            assert!(!walkers.contains(&choice.then), "a loop in {route:?}");
            walkers.push(choice.then);
            total += choice.legs().map(|leg| leg.cost).sum::<f64>();
            rest = &rest[choice.legs().count()..];
        }
        self.check_cost(Some(route.cost), Some(total));
        self.check_cost(
            Some(self.map.replay(route.start, &route.moves).unwrap().total),
            Some(total),
        );
    }

    fn is_move(&self, leg: Leg, step: &Move) -> bool {
        (leg.kind, leg.to, leg.color) == (step.kind, step.to, step.color.map(|color| color.index()))
            && self.same(step.cost, leg.cost)
    }

    /// Checks a route that must cost `expected`, or must not exist.
    pub fn check_route(
        &self,
        route: Option<&Route>,
        starts: &[Cell],
        goals: &[Cell],
        expected: Option<f64>,
    ) {
        self.check_cost(route.map(|route| route.cost), expected);
        if let Some(route) = route {
            assert!(
                route.reached && starts.contains(&route.start) && goals.contains(&route.end()),
                "{route:?}"
            );
            self.check_walk(route);
        }
    }

    /// Checks every cell of a field from or towards `ends`, and some routes read off it.
    pub fn check_field(&mut self, field: &Field, ends: &[Cell], expected: &Costs) {
        let cells: Vec<Cell> = field.iter().map(|(cell, _)| cell).collect();
        assert_eq!(cells, expected.keys().copied().collect::<Vec<_>>());
        for (&cell, dense) in self.world.spots.keys().zip(field.to_vec()) {
            self.check_cost(field.get(cell), expected.get(&cell).copied());
            assert_eq!(dense, field.get(cell));
        }
        for (cell, cost) in field.iter() {
            assert_eq!(field.get(cell), Some(cost));
        }
        for _ in 0..6 {
            let cell = [self.goal()];
            let (starts, goals) =
                if field.is_towards() { (&cell[..], ends) } else { (ends, &cell[..]) };
            let route = field.route(&self.map, cell[0]).unwrap();
            self.check_route(route.as_ref(), starts, goals, expected.get(&cell[0]).copied());
        }
    }
}
