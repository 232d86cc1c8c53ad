//! Every query, through the public API, against a brute force on random mixes of every rule.
//!
//! Set `RUNEPATH_ROUNDS` to try that many times more worlds.

mod check;
mod random;
mod world;

use std::panic::{AssertUnwindSafe, catch_unwind};

use random::{Case, pick};
use runepath::{Cell, Claim, Error, Kernel, MoveKind};
use world::{Costs, Leg, cheapest};

/// Runs `test` on `count` worlds of up to `cells` cells, before and after edits.
///
/// `test` says whether its query had an answer. Both outcomes must turn up, but a run made mostly
/// of "no route" would prove little.
fn for_worlds(count: u64, cells: u32, test: impl Fn(&mut Case) -> bool) {
    let rounds: u64 = std::env::var("RUNEPATH_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let (mut answered, mut unanswered) = (0, 0);
    for seed in 0..count * rounds {
        let mut case = Case::new(seed << 16 | u64::from(cells), cells);
        for edits in [0, case.rng.u8(1..6)] {
            let outcome = catch_unwind(AssertUnwindSafe(|| {
                (0..edits).for_each(|_| case.edit());
                test(&mut case)
            }));
            match outcome {
                Ok(true) => answered += 1,
                Ok(false) => unanswered += 1,
                Err(_) => panic!("world {seed}, after {edits} edits: {:?}", case.world),
            }
        }
    }
    assert!(
        unanswered > 0 && answered > unanswered,
        "{answered} with an answer, {unanswered} without"
    );
}

/// Mostly a cost that some cell has, since a budget is most easily got wrong at its very edge.
fn budget_among(case: &mut Case, costs: &Costs) -> f64 {
    let extra = if case.rng.u8(..3) == 0 { case.price() / 2.0 } else { 0.0 };
    costs.get(&case.goal()).copied().unwrap_or(0.0) + extra
}

fn routes(case: &mut Case) -> bool {
    let (starts, goals) = (case.some(Case::start), case.some(Case::goal));
    let expected = cheapest(&case.world.costs_from(&starts), &goals);
    let query = case.map.query().from_any(&starts).to_any(&goals);
    let route = query.route().unwrap();
    case.check_route(route.as_ref(), &starts, &goals, expected);
    case.check_cost(query.cost().unwrap(), expected);
    case.check_cost(query.clone().threads(2).cost().unwrap(), expected);
    for &kernel in Kernel::ALL {
        let query = query.clone().kernel(kernel);
        match query.cost() {
            Err(Error::KernelUnfit(_)) => {}
            forced => case.check_cost(forced.unwrap(), expected),
        }
        match query.route() {
            Err(Error::KernelUnfit(_)) => {}
            forced => case.check_route(forced.unwrap().as_ref(), &starts, &goals, expected),
        }
    }
    assert_eq!(query.route().unwrap(), route, "the same query gave another route");
    expected.is_some()
}

fn fields_from(case: &mut Case) -> bool {
    let sources = case.some(Case::start);
    let mut expected = case.world.costs_from(&sources);
    let field = case.map.query().from_any(&sources).field().unwrap();
    case.check_field(&field, &sources, &expected);

    let budget = budget_among(case, &expected);
    expected.retain(|_, &mut cost| case.within(cost, budget));
    let field = case.map.query().from_any(&sources).budget(budget).field().unwrap();
    case.check_field(&field, &sources, &expected);
    expected.len() > 1
}

#[test]
fn the_worlds_reach_every_kernel() {
    for &kernel in Kernel::ALL {
        let fits = |&seed: &u64| {
            let mut case = Case::new(seed, 48);
            let (start, goal) = (case.start(), case.goal());
            case.map.query().from(start).to(goal).kernel(kernel).cost().is_ok()
        };
        let count = (0..1000).filter(fits).count();
        assert!(count >= 30, "{kernel:?} covers only {count} worlds in 1000");
    }
}

#[test]
fn routes_are_cheapest() {
    for_worlds(4000, 48, routes);
}

#[test]
fn routes_are_cheapest_on_maps_wider_than_a_word() {
    for_worlds(300, 700, routes);
}

#[test]
fn fields_from_sources() {
    for_worlds(2000, 48, fields_from);
}

#[test]
fn fields_from_sources_on_maps_wider_than_a_word() {
    for_worlds(200, 700, fields_from);
}

#[test]
fn fields_to_targets_match_a_search_from_every_cell() {
    for_worlds(1500, 30, |case| {
        let targets = case.some(Case::goal);
        let mut expected = case.world.costs_to(&targets);
        let field = case.map.query().to_any(&targets).field().unwrap();
        case.check_field(&field, &targets, &expected);

        let budget = budget_among(case, &expected);
        expected.retain(|_, &mut cost| case.within(cost, budget));
        let field = case.map.query().to_any(&targets).budget(budget).field().unwrap();
        case.check_field(&field, &targets, &expected);
        !expected.is_empty()
    });
}

#[test]
fn budgets_cut_off_only_dearer_routes() {
    for_worlds(2000, 48, |case| {
        let (starts, goals) = (case.some(Case::start), case.some(Case::goal));
        let costs = case.world.costs_from(&starts);
        let budget = budget_among(case, &costs);
        let expected = cheapest(&costs, &goals).filter(|&cost| case.within(cost, budget));
        let query = case.map.query().from_any(&starts).to_any(&goals).budget(budget);
        case.check_route(query.route().unwrap().as_ref(), &starts, &goals, expected);
        case.check_cost(query.cost().unwrap(), expected);
        expected.is_some()
    });
}

#[test]
fn closest_leads_to_the_nearest_reachable_cell() {
    for_worlds(2000, 48, |case| {
        let (starts, mut goals) = (case.some(Case::start), case.some(Case::any_cell));
        let mut costs = case.world.costs_from(&starts);
        let budget = if case.rng.bool() { budget_among(case, &costs) } else { f64::INFINITY };
        costs.retain(|_, &mut cost| case.within(cost, budget));
        let out_of_reach: Vec<Cell> =
            case.world.spots.keys().copied().filter(|cell| !costs.contains_key(cell)).collect();
        if !out_of_reach.is_empty() && case.rng.u8(..8) > 0 {
            goals.fill_with(|| pick(&mut case.rng, &out_of_reach));
        }

        let query = case.map.query().from_any(&starts).to_any(&goals).budget(budget).closest(true);
        let route = query.route().unwrap().expect("a start is always within reach");
        if let Some(cost) = cheapest(&costs, &goals) {
            case.check_route(Some(&route), &starts, &goals, Some(cost));
            return false;
        }
        let gap = |cell: &Cell| {
            goals
                .iter()
                .map(|goal| goal.x.abs_diff(cell.x).pow(2) + goal.y.abs_diff(cell.y).pow(2))
                .min()
        };
        let rank = |(cell, cost): (&Cell, &f64)| (gap(cell), cost.to_bits(), cell.y, cell.x);
        let (nearest, &cost) = costs.iter().min_by_key(|&entry| rank(entry)).unwrap();
        assert!(!route.reached && starts.contains(&route.start));
        assert_eq!(gap(&route.end()), gap(nearest));
        // Rounding may part two costs that are equal on paper.
        assert!(
            route.end() == *nearest || !case.map.is_whole(),
            "{route:?} should end on {nearest}"
        );
        case.check_cost(Some(route.cost), Some(cost));
        case.check_walk(&route);
        true
    });
}

#[test]
fn batches_answer_in_order() {
    for_worlds(500, 120, |case| {
        let starts = case.some(Case::start);
        let costs: Vec<Costs> =
            starts.iter().map(|&start| case.world.costs_from(&[start])).collect();
        let pairs: Vec<_> =
            (0..12).map(|index| (starts[index % starts.len()], case.goal())).collect();
        let found = case.map.batch(&pairs).threads(case.rng.usize(1..=3)).run().unwrap();
        assert_eq!(found.len(), pairs.len());
        for ((&found, (_, goal)), costs) in found.iter().zip(&pairs).zip(costs.iter().cycle()) {
            case.check_cost(found, costs.get(goal).copied());
        }
        found[0].is_some()
    });
}

/// Wanders at random, then claims one more move that is as likely as not to be illegal.
#[test]
fn replay_bills_legal_walks_and_refuses_the_rest() {
    for_worlds(4000, 30, |case| {
        let start = case.start();
        let (mut walker, mut legs) = (case.world.start(start), Vec::<Leg>::new());
        for _ in 0..case.rng.u8(..16) {
            let choices = case.world.choices(walker);
            let Some(wish) = case.rng.choice(&choices) else { break };
            // Replay takes the cheapest of several links between the same two cells.
            let alike = choices.iter().filter(|choice| {
                claim(case, choice.legs().next().unwrap())
                    == claim(case, wish.legs().next().unwrap())
            });
            let choice =
                alike.min_by_key(|choice| choice.legs().next().unwrap().cost.to_bits()).unwrap();
            legs.extend(choice.legs());
            walker = choice.then;
        }
        let mut claims: Vec<Claim> = legs.iter().map(|&leg| claim(case, leg)).collect();
        let bill = case.map.replay(start, claims.clone()).unwrap();
        assert_eq!(bill.items.len(), legs.len());
        for (item, leg) in bill.items.iter().zip(&legs) {
            let parts = [item.entry(), item.change(), item.turn(), item.bridge(), item.jump()];
            case.check_cost(Some(item.cost()), Some(leg.cost));
            case.check_cost(Some(item.cost()), Some(parts.iter().map(|part| part.as_f64()).sum()));
        }
        case.check_cost(Some(bill.total), Some(legs.iter().map(|leg| leg.cost).sum()));

        let [x, y] =
            [walker.cell.x, walker.cell.y].map(|at| at.saturating_add_signed(case.rng.i32(-1..=1)));
        let to = if case.rng.u8(..4) == 0 { case.any_cell() } else { Cell::new(x, y) };
        let kind = pick(
            &mut case.rng,
            &[MoveKind::Step, MoveKind::Step, MoveKind::Bridge, MoveKind::Portal, MoveKind::Link],
        );
        claims.push(Claim { to, kind: Some(kind), color: None });
        // A walk may not end half way through a forced link, so only a choice of one leg will do.
        let is_legal = case
            .world
            .choices(walker)
            .iter()
            .any(|choice| choice.legs().map(|leg| (leg.kind, leg.to)).eq([(kind, to)]));
        match case.map.replay(start, claims.clone()) {
            Ok(_) => assert!(is_legal, "accepted {claims:?} from {start}"),
            Err(Error::IllegalMove { index, .. }) => assert!(
                !is_legal && index == legs.len(),
                "refused move {index} of {claims:?} from {start}"
            ),
            Err(error) => panic!("{error}"),
        }
        !legs.is_empty()
    });
}

fn claim(case: &Case, leg: Leg) -> Claim {
    let color = leg.color.and_then(|color| case.map.color(&color.to_string()));
    Claim { to: leg.to, kind: Some(leg.kind), color }
}
