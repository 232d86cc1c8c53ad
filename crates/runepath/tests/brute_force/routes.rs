//! Routes and their costs: one at a time, within budgets, to the closest cell, and in batches.

use runepath::{Cell, Kernel, Query};

use crate::cases::{Case, Size, Trial, for_cases, pick};
use crate::check::{Checker, budget_among, on_every_kernel};

fn cheapest(trial: &Trial, costs: &[f64], goals: &[Cell]) -> f64 {
    goals.iter().map(|&goal| costs[trial.world.index(goal)]).fold(f64::INFINITY, f64::min)
}

fn routes(trial: &Trial) -> bool {
    let (check, rng, goals) = (Checker::new(trial, &trial.starts), &mut trial.rng(), trial.goals());
    let costs = check.least(&check.costs_by_seed(false));
    let ask = |query: Query, goals: &[Cell], expected| {
        let query = query.to_any(goals);
        for (kernel, cost) in on_every_kernel(&query, Query::cost) {
            check.cost(cost, expected, ("cost", kernel, goals));
        }
        check.cost(query.clone().threads(2).cost().unwrap(), expected, "two threads");
        let routes = on_every_kernel(&query, Query::route);
        for (kernel, route) in &routes {
            check.route(route.as_ref(), expected, false, (kernel, goals));
            assert!(route.iter().all(|it| it.reached && goals.contains(&it.end())), "{route:?}");
        }
        assert_eq!(query.route().unwrap(), routes[0].1, "the same query gave another route");
    };

    let (query, least) = (trial.with_starts(trial.query()), cheapest(trial, &costs, &goals));
    ask(query.clone(), &goals, least);
    let budget = if rng.bool() { budget_among(rng, &[least]) } else { budget_among(rng, &costs) };
    ask(query.clone().budget(budget), &goals, check.capped(least, budget));
    let other = [trial.any_cell(rng)];
    ask(query, &other, cheapest(trial, &costs, &other));
    least.is_finite()
}

#[test]
fn are_cheapest_on_tiny_worlds() {
    for_cases(6000, Size::Tiny, routes);
}

#[test]
fn are_cheapest_on_large_worlds() {
    for_cases(400, Size::Large, routes);
}

#[test]
fn the_worlds_reach_every_kernel() {
    for size in [Size::Tiny, Size::Large] {
        let mut counts = vec![0; Kernel::ALL.len()];
        for case in (0..400).map(|seed| Case::random(seed, size)) {
            let trial = case.trial().unwrap();
            let query = trial.with_starts(trial.query()).to_any(trial.goals());
            for (count, &kernel) in counts.iter_mut().zip(Kernel::ALL) {
                *count += u32::from(query.clone().kernel(kernel).plan().is_ok());
            }
        }
        assert!(counts.iter().all(|&count| count >= 4), "{counts:?} for {:?}", Kernel::ALL);
    }
}

fn closest(trial: &Trial) -> bool {
    let (check, rng, world) = (Checker::new(trial, &trial.starts), &mut trial.rng(), &trial.world);
    let mut costs = check.least(&check.costs_by_seed(false));
    let budget = if rng.bool() { budget_among(rng, &costs) } else { f64::INFINITY };
    costs.iter_mut().for_each(|cost| *cost = check.capped(*cost, budget));
    let cost = |cell: Cell| costs[world.index(cell)];
    let (reached, unreached): (Vec<Cell>, Vec<Cell>) =
        world.cells().partition(|&cell| cost(cell).is_finite());
    let mut goals = trial.goals();
    if !unreached.is_empty() && rng.u8(..8) > 0 {
        goals = (0..pick(rng, &[1, 1, 1, 2, 3, 40])).map(|_| pick(rng, &unreached)).collect();
    }

    let query = trial.with_starts(trial.query()).to_any(&goals).budget(budget).closest(true);
    let route = query.route().unwrap();
    assert_eq!(query.cost().unwrap(), route.as_ref().map(|route| route.cost));
    let least = cheapest(trial, &costs, &goals);
    if least.is_finite() || reached.is_empty() || goals.is_empty() {
        check.route(route.as_ref(), least, false, &goals);
        assert!(route.is_none_or(|route| route.reached && goals.contains(&route.end())));
        return false;
    }

    let gap = |&cell: &Cell| goals.iter().map(|&goal| world.distance(cell, goal)).reduce(f64::min);
    let gaps: Vec<f64> = reached.iter().filter_map(gap).collect();
    let least_gap = gaps.iter().copied().fold(f64::INFINITY, f64::min);
    let nearest = reached.iter().zip(&gaps).filter(|&(_, &gap)| gap <= least_gap * (1.0 + 1e-9));
    let mut best: Vec<Cell> = nearest.map(|(&cell, _)| cell).collect();
    let least = cheapest(trial, &costs, &best);
    best.retain(|&cell| check.agree(cost(cell), least));
    // Rounding may part two costs that are equal on paper.
    best.truncate(if check.is_whole { 1 } else { usize::MAX });
    let what = ("goals", &goals, "budget", budget, "best", &best);
    assert!(
        route.as_ref().is_some_and(|it| !it.reached && best.contains(&it.end())),
        "{what:?}: {route:?}"
    );
    check.route(route.as_ref(), least, false, what);
    true
}

#[test]
fn end_on_the_closest_cell_on_tiny_worlds() {
    for_cases(3000, Size::Tiny, closest);
}

#[test]
fn end_on_the_closest_cell_on_large_worlds() {
    for_cases(150, Size::Large, closest);
}

/// Many pairs share a start, many share a goal, and a few share neither.
fn batches(trial: &Trial) -> bool {
    let (rng, world, ground) = (&mut trial.rng(), &trial.world, trial.world.ground());
    let starts: Vec<Cell> = (0..4).filter_map(|_| rng.choice(&ground).copied()).collect();
    let seeds: Vec<_> = ground.iter().map(|&cell| (cell, 0.0)).collect();
    let check = Checker::new(trial, &seeds);
    let mut cases = Vec::new();
    for (&start, costs) in starts.iter().zip(check.rulebook.costs_from_each(&starts)) {
        let goals = (0..pick(rng, &[1, 1, 2, 30])).map(|_| trial.any_cell(rng));
        cases.extend(goals.map(|goal| ((start, goal), costs[world.index(goal)])));
    }
    if !ground.is_empty() && rng.bool() {
        let goal = trial.any_cell(rng);
        let costs = check.rulebook.costs_to_each(&[goal]).remove(0);
        let starts = (0..30).map(|_| pick(rng, &ground));
        cases.extend(starts.map(|start| ((start, goal), costs[world.index(start)])));
    }
    rng.shuffle(&mut cases);

    let (pairs, expected): (Vec<(Cell, Cell)>, Vec<f64>) = cases.into_iter().unzip();
    let query = trial.query();
    let costs = query.clone().batch(&pairs).threads(rng.usize(1..=3)).run().unwrap();
    let routes = query.clone().batch(&pairs).threads(rng.usize(1..=3)).routes().unwrap();
    assert_eq!((costs.len(), routes.len()), (pairs.len(), pairs.len()));
    for (index, &(start, goal)) in pairs.iter().enumerate() {
        check.cost(costs[index], expected[index], (start, goal));
        check.route(routes[index].as_ref(), expected[index], false, (start, goal));
        assert_eq!(routes[index], query.clone().from(start).to(goal).route().unwrap());
    }
    expected.iter().any(|cost| cost.is_finite())
}

#[test]
fn come_in_batches_on_tiny_worlds() {
    for_cases(500, Size::Tiny, batches);
}

#[test]
fn come_in_batches_on_large_worlds() {
    for_cases(60, Size::Large, batches);
}

#[test]
fn are_cut_to_the_longest_part_within_a_budget() {
    for_cases(2000, Size::Tiny, |trial| {
        let (check, rng) = (Checker::new(trial, &[]), &mut trial.rng());
        let query = trial.query().from_any(trial.starts.iter().map(|start| start.0));
        let Some(route) = query.to_any(trial.goals()).route().unwrap() else { return false };
        // The number of moves and the cost of each first part that may end where it does.
        let (mut parts, mut so_far) = (vec![(0, 0.0)], (0, 0.0));
        for choice in check.walk(&route) {
            so_far = (so_far.0 + choice.legs().count(), so_far.1 + choice.cost());
            parts.extend(check.rulebook.may_pause(choice.then).then_some(so_far));
        }
        let budget = budget_among(rng, &parts.iter().map(|part| part.1).collect::<Vec<_>>());
        let fits = |part: &&(usize, f64)| check.capped(part.1, budget).is_finite();
        let &(moves, cost) = parts.iter().rfind(fits).unwrap();

        let part = route.within(budget).unwrap();
        assert_eq!((part.start, &part.moves[..]), (route.start, &route.moves[..moves]), "{budget}");
        check.cost(Some(part.cost), cost, &part);
        check.bill(&trial.query().unfinished(true).replay(part.start, &part.moves).unwrap());
        true
    });
}
