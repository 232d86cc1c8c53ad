//! Fields in both directions, and what is read off them: routes, nearest ends and next moves.

use runepath::{Cell, Error, Field, Query, QueryFault};

use crate::cases::{Size, Trial, for_cases};
use crate::check::{Checker, budget_among, on_every_kernel};
use crate::oracle::Costs;

fn fields(trial: &Trial, towards: bool) -> bool {
    let (seeds, query) = match towards {
        true => (&trial.case.goals, trial.with_targets(trial.query())),
        false => (&trial.starts, trial.with_starts(trial.query())),
    };
    let (check, rng) = (Checker::new(trial, seeds), &mut trial.rng());
    let by_seed = check.costs_by_seed(towards);
    let costs = check.least(&by_seed);
    for budget in [f64::INFINITY, budget_among(rng, &costs)] {
        let expected: Costs = costs.iter().map(|&cost| check.capped(cost, budget)).collect();
        for (kernel, field) in on_every_kernel(&query.clone().budget(budget), Query::field) {
            let what = &format!("{kernel:?} within {budget}");
            let samples = [(); 3].map(|()| trial.any_cell(rng));
            assert_eq!((field.is_towards(), field.is_whole()), (towards, check.is_whole));
            check_costs(&check, &field, &expected, what);
            check_routes(&check, &field, &expected, &samples, what);
            check_nearest(&check, &field, &expected, &by_seed, what);
            check_flow(&check, &field, &expected, &samples, what);
        }
    }
    costs.iter().filter(|cost| cost.is_finite()).count() > 1
}

fn check_costs(check: &Checker, field: &Field, expected: &Costs, what: &str) {
    let (dense, mut sparse) = (field.to_vec(), field.iter());
    assert_eq!(dense.len(), expected.len());
    for (index, cell) in check.trial.world.cells().enumerate() {
        check.cost(field.get(cell), expected[index], (what, cell));
        assert_eq!(dense[index], field.get(cell));
        assert!(dense[index].is_none_or(|cost| sparse.next() == Some((cell, cost))), "{what}");
    }
    assert_eq!(sparse.next(), None);
}

fn check_routes(check: &Checker, field: &Field, expected: &Costs, samples: &[Cell], what: &str) {
    let (Trial { world, map, .. }, towards) = (check.trial, field.is_towards());
    for &cell in samples {
        let route = field.route(map, cell).unwrap();
        check.route(route.as_ref(), expected[world.index(cell)], towards, (what, cell));
        assert!(route.is_none_or(|route| cell == if towards { route.start } else { route.end() }));
    }
}

fn check_nearest(check: &Checker, field: &Field, expected: &Costs, by_seed: &[Costs], what: &str) {
    let nearest = field.nearest(&check.trial.map).unwrap();
    assert_eq!(nearest.len(), expected.len());
    for (index, cell) in check.trial.world.cells().enumerate() {
        let is_right = match nearest[index] {
            -1 => expected[index].is_infinite(),
            seed => {
                let cost = by_seed[seed as usize][index];
                cost.is_finite() && check.agree(cost, expected[index])
            }
        };
        assert!(is_right, "{what}: seed {} is not the nearest to {cell}", nearest[index]);
    }
}

fn check_flow(check: &Checker, field: &Field, expected: &Costs, samples: &[Cell], what: &str) {
    let Trial { world, map, case, .. } = check.trial;
    let has_stops = !case.options.stop_at.is_empty() || !case.options.no_end.is_empty();
    let flow = match field.flow(map) {
        Ok(flow) => flow,
        Err(error) => {
            let fault = match field.is_towards() {
                true => QueryFault::NoSingleNextMove,
                false => QueryFault::NotTowards,
            };
            assert_eq!(error, Error::BadQuery(fault));
            assert!(!field.is_towards() || has_stops || check.rulebook.may_need_memory());
            assert_eq!(field.next(map, samples[0]), Err(error));
            return;
        }
    };
    assert!(field.is_towards() && !has_stops, "{what}: a flow where there is none");

    for (index, cell) in world.cells().enumerate() {
        let next = flow.next(cell);
        assert_eq!(flow.as_slice()[index], next.map_or(-1, |next| world.index(next) as i32));
        let is_lost = expected[index].is_infinite() && !world.at(cell).blank;
        assert!(!is_lost || next.is_none(), "{what}: {cell} has no route, but leads to {next:?}");
    }
    let starts = if expected.len() <= 20 { world.cells().collect() } else { samples.to_vec() };
    for start in starts {
        assert_eq!(field.next(map, start), Ok(flow.next(start)), "{what}: from {start}");
        let cost = expected[world.index(start)];
        if cost.is_finite() {
            let path = std::iter::successors(Some(start), |&cell| flow.next(cell));
            let path: Vec<Cell> = path.take(expected.len() + 1).collect();
            assert!(path.len() <= expected.len(), "{what}: a circle from {start}");
            let paid = check.rulebook.cost_through(&path).unwrap_or(f64::INFINITY)
                + check.initial(path[path.len() - 1]);
            assert!(check.agree(paid, cost), "{what}: {path:?} pays {paid}, not {cost}");
        }
    }
}

#[test]
fn from_sources_on_tiny_worlds() {
    for_cases(2500, Size::Tiny, |trial| fields(trial, false));
}

#[test]
fn from_sources_on_large_worlds() {
    for_cases(200, Size::Large, |trial| fields(trial, false));
}

#[test]
fn to_targets_on_tiny_worlds() {
    for_cases(2500, Size::Tiny, |trial| fields(trial, true));
}

#[test]
fn to_targets_on_large_worlds() {
    for_cases(200, Size::Large, |trial| fields(trial, true));
}
