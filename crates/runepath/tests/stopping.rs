//! Any query can be stopped, on any kernel, and the map answers rightly afterwards.

use std::fmt::Debug;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use fastrand::Rng;
use runepath::{Cell, Error, Kernel, Map, MapBuilder, Moves, Query, Result, Rules, Run, Tile};

const SIDE: u32 = 1200;
const GOAL: Cell = Cell::new(SIDE - 2, SIDE - 2);

/// Pillars, and long walls round which a route must wind, so that no kernel has a short cut.
fn maze(rules: Rules, colors: usize) -> Map {
    let (mut builder, rng) = (MapBuilder::new(SIDE, SIDE).unwrap(), &mut Rng::with_seed(1));
    let colors: Vec<_> =
        (0..colors).map(|name| builder.color(&name.to_string()).unwrap()).collect();
    let tile_at = |Cell { x, y }| {
        let is_long_wall = y % 8 == 5 && x != if y % 16 == 5 { GOAL.x } else { 0 };
        match is_long_wall || x % 2 == 1 && y % 2 == 1 && rng.bool() {
            true => Tile::WALL,
            false => Tile { color: rng.choice(&colors).copied(), ..Tile::GROUND },
        }
    };
    builder.rules(rules).fill(tile_at).unwrap();
    builder.build().unwrap()
}

/// The query is told to stop only when it asks a second time, and so in the midst of its work.
#[track_caller]
fn assert_stops<T>(query: &Query, ask: impl Fn(&Query) -> Result<T>, what: impl Debug) {
    let asked = AtomicU32::new(0);
    let outcome = ask(&query.clone().stop_when(&|| asked.fetch_add(1, Relaxed) > 0));
    assert_eq!(outcome.err(), Some(Error::Cancelled), "{what:?}, asked {asked:?} times");
}

#[test]
fn every_kernel_stops() {
    let maps = [
        maze(Rules::default(), 0),
        maze(Rules { moves: Moves::Eight, ..Rules::default() }, 0),
        maze(Rules { step: 0.into(), change: 1.into(), ..Rules::default() }, 3),
        maze(Rules { turn: 1.into(), ..Rules::default() }, 0),
        maze(Rules { run: Run { min: 1, max: Some(3) }, ..Rules::default() }, 0),
    ];
    let mut untried = Kernel::ALL.to_vec();
    for (number, map) in maps.iter().enumerate() {
        let nearby = || map.query().from((0, 0)).to((40, 4));
        let expected = nearby().cost().unwrap().unwrap().as_f64();
        for &kernel in Kernel::ALL {
            let query = map.query().kernel(kernel);
            let route = query.clone().from((0, 0)).to(GOAL);
            if route.plan().is_ok() {
                untried.retain(|&other| other != kernel);
                assert_stops(&route, |query| query.route(), (number, kernel, "route"));
                assert_stops(&route, |query| query.cost(), (number, kernel, "cost"));
                assert_stops(&route.threads(2), |query| query.cost(), (number, kernel, "threads"));
                let found = nearby().kernel(kernel).cost().unwrap().unwrap().as_f64();
                assert!((found - expected).abs() < 1e-9, "{kernel:?} found {found} after a stop");
            }
            for field in [query.clone().from((0, 0)), query.to(GOAL)] {
                if field.plan().is_ok() {
                    assert_stops(&field, |query| query.field(), (number, kernel, "field"));
                }
            }
        }
    }
    assert_eq!(untried, []);
}

#[test]
fn closest_and_batches_stop() {
    let map = maze(Rules::default(), 0);
    let in_a_wall = map.query().from((0, 0)).to((9, SIDE - 3)).closest(true);
    assert_stops(&in_a_wall, |query| query.route(), "closest");
    let pairs: Vec<_> = (0..4).map(|x| (Cell::new(x, 0), Cell::new(x, GOAL.y))).collect();
    assert_stops(&map.query(), |query| query.clone().batch(&pairs).run(), "costs");
    assert_stops(&map.query(), |query| query.clone().batch(&pairs).routes(), "routes");
}

#[test]
fn a_hook_that_never_stops_changes_no_route() {
    let map = maze(Rules::default(), 0);
    let query = map.query().from((0, 0)).to(GOAL);
    assert_eq!(query.clone().stop_when(&|| false).route(), query.route());
}
