use std::f64::consts::SQRT_2;

use fastrand::Rng;

use super::cch::Allowance;
use super::{Index, prepare_if_it_pays};
use crate::grid::Real;
use crate::grid::simd::on_each_level;
use crate::model::{Interrupt, Model, Overlay};
use crate::tests::equal_ground::*;
use crate::tests::{assert_close, assert_legal};
use crate::{Bridge, Cell, Cost, Error, Kernel, Link, Map, Pricing, Query, Rules, Slope, Tile};

fn with_model<T>(map: &Map, work: impl FnOnce(&Model<Real>) -> T) -> T {
    let interrupt = Interrupt::default();
    work(&Model::new((&map.board, &map.views), Overlay::empty(), None, &interrupt).unwrap())
}

fn prepared(mut map: Map) -> Map {
    map.prepare().unwrap();
    map
}

/// Whether or not that helps.
fn with_hierarchy(mut map: Map) -> Map {
    let build = |model: &Model<Real>| {
        Index::hierarchy(model, 0, &mut || true, &mut Allowance::new(u64::MAX, &mut || true))
    };
    map.index = Some(with_model(&map, build).unwrap());
    map
}

fn pays(map: &Map, pairs: &[(Cell, Cell)]) -> bool {
    let cost = |start, goal| map.cost(start, goal);
    with_model(map, |model| prepare_if_it_pays(model, pairs, &cost, &mut || true).is_some())
}

/// Holds routes and costs from one start to the reference search's, and counts those with a route.
fn compare(rng: &mut Rng, map: &Map, options: &Query, goals: usize) -> usize {
    let query = options.clone().from(random_pairs(rng, map, 1)[0].0);
    let field = query.clone().kernel(Kernel::Reference).field().unwrap();
    let is_reached = |_: &usize| {
        let goal = any_cell(rng, map);
        let (query, expected) = (query.clone().to(goal), field.get(goal));
        assert_close(query.cost().unwrap(), expected, &query);
        let route = query.route().unwrap();
        assert_close(route.as_ref().map(|route| route.cost), expected, &query);
        let bill = route.map(|route| options.replay(route.start, &route.moves).unwrap());
        assert_close(bill.map(|bill| bill.total), expected, &query);
        expected.is_some()
    };
    (0..goals).filter(is_reached).count()
}

/// Compares a prepared map as it is, under options, and after edits. Returns how many of the 64
/// queries had a route.
fn compare_through_edits(rng: &mut Rng, mut map: Map) -> usize {
    let mut reached = compare(rng, &map, &map.query(), 24);
    for round in 0..5 {
        for _ in 0..rng.u8(..6) {
            let Some(cell) = editable_cell(rng, &map) else { continue };
            let tile = map.tile_beneath(cell).unwrap();
            match rng.u8(..if round < 3 { 3 } else { 7 }) {
                0 | 1 => map.set_wall(cell, true),
                2 => map.set_cost(
                    cell,
                    tile.cost.unwrap()
                        + rng.choice([Cost::Int(1), Cost::Int(900), Cost::Float(2.5)]).unwrap(),
                ),
                3 => map.set_wall(cell, false),
                4 => map.set_cost(cell, 0),
                5 => map.set_tile(cell, tile.with_height(3.0)),
                _ => map.add_link(Link::new((0, 0), cell)).or(Ok(())),
            }
            .unwrap();
        }
        let (query, cells) = (map.query(), [(); 6].map(|()| any_cell(rng, &map)));
        let query = match rng.u8(..6) {
            0 => query.avoid(cells),
            1 => query.extra(cells.map(|cell| (cell, 4))),
            2 => query.stop_at(cells),
            3 => query.no_end(cells),
            _ => query,
        };
        reached += compare(rng, &map, &query, 8);
    }
    reached
}

#[test]
fn a_hierarchy_matches_the_reference_through_edits_and_options() {
    let mut reached = 0;
    for seed in 0..rounds(400) {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let map = prepared(small_map(rng));
        assert!(map.is_prepared(), "{map:?}");
        reached += compare_through_edits(rng, map) as u64;
    }
    assert!((30..60).contains(&(reached / rounds(400))), "{reached} routes");
}

#[test]
fn landmarks_match_the_reference_through_edits_and_options() {
    let mut reached = 0;
    for seed in 0..rounds(40) {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let mut rules = Rules { step: 1.into(), ..random_rules(rng) };
        match rng.u8(..4) {
            0 => rules.pricing = Pricing::Mean,
            1 => rules.slope = Slope { up: 2.into(), max_down: 2.0, ..Slope::default() },
            _ => {}
        }
        let (least, unit) = (rng.u8(..2), rng.choice([1.0, 1.0, 0.37, 5000.0]).unwrap());
        let (width, height, walls) = (rng.u32(30..70), rng.u32(30..50), rng.u8(..30));
        let tile = |cell: Cell| match Tile::GROUND.with_cost(f64::from(rng.u8(least..10)) * unit) {
            _ if cell != Cell::new(0, 0) && rng.u8(..100) < walls => Tile::WALL,
            tile => tile.with_height(rng.u8(..4)),
        };
        let map = prepared(Map::from_fn(width, height, rules, tile).unwrap());
        assert!(map.is_prepared(), "{map:?}");
        reached += compare_through_edits(rng, map) as u64;
    }
    assert!((30..62).contains(&(reached / rounds(40))), "{reached} routes");
}

#[test]
fn tables_that_are_big_enough_to_scout_match_the_reference() {
    on_each_level(|seed| {
        let rng = &mut Rng::with_seed(seed);
        let (rules, share) =
            [(eight(SQRT_2), 0.04), (Rules::default(), 0.1), (eight(1.0), 0.1)][seed as usize % 3];
        let map = with_hierarchy(scattered(rng, [260, 240], 1, share, rules));
        assert!(compare(rng, &map, &map.query(), 60) > 30);
    });
}

#[test]
fn a_route_too_long_for_narrow_lengths_is_exact() {
    let winding =
        |Cell { x, y }| if y % 4 == 3 && x != y / 4 % 2 * 399 { Tile::WALL } else { Tile::GROUND };
    let map = with_hierarchy(Map::from_fn(400, 399, eight(SQRT_2), winding).unwrap());
    let query = map.query().from((399, 0)).to((0, 398));
    let expected = query.clone().kernel(Kernel::Reference).cost().unwrap();
    assert!(expected.unwrap() > 39_000);
    assert_legal(&map, query.route().unwrap(), expected, &query);
    assert_eq!(query.cost(), query.kernel(Kernel::Subgoals).cost());
}

#[test]
fn only_an_edit_that_may_ease_a_route_sets_the_index_aside() {
    let mut map =
        prepared(Map::from_costs(3, 2, &[1.0, f64::INFINITY, 1.0, 1.0, 1.0, 1.0]).unwrap());
    type Edit = fn(&mut Map) -> crate::Result<()>;
    let edits: [(Edit, bool); 8] = [
        (|map| map.set_wall((1, 1), true), true),
        (|map| map.set_wall((1, 0), false), false),
        (|map| map.set_wall((1, 0), true), true),
        (|map| map.set_cost((2, 1), 0.5), false),
        (|map| map.set_cost((2, 1), 7), true),
        (|map| map.add_link(Link::new((0, 0), (2, 0))), false),
        (|map| map.remove_link((0, 0), (2, 0)).map(drop), true),
        (|map| map.set_wall((1, 0), false).and_then(|()| map.prepare()), true),
    ];
    for (nth, (edit, is_prepared)) in edits.into_iter().enumerate() {
        edit(&mut map).unwrap();
        assert_eq!([map.is_prepared(), map.clone().is_prepared()], [is_prepared; 2], "edit {nth}");
    }
}

#[test]
fn a_total_past_the_integer_range_is_an_error() {
    let across = |step: i64| {
        let rules = Rules { step: step.into(), ..Rules::default() };
        prepared(Map::from_fn(3, 1, rules, |_| Tile::GROUND).unwrap()).cost((0, 0), (2, 0))
    };
    assert_eq!(across(i64::MAX / 2), Ok(Some(Cost::Int(i64::MAX - 1))));
    assert_eq!(across(i64::MAX), Err(Error::Overflow));
}

#[test]
fn other_rules_are_left_to_the_searches() {
    let others = [
        eight(0.9),
        eight(2.1),
        Rules { turn: 1.into(), ..Rules::default() },
        Rules { bridge: Some(Bridge::default()), ..Rules::default() },
        Rules { bridge: Some(Bridge { span: None, ..Bridge::default() }), ..Rules::default() },
    ];
    for rules in others {
        assert!(
            !prepared(scattered(&mut Rng::with_seed(3), [30, 30], 1, 0.1, rules)).is_prepared(),
            "{rules:?}"
        );
    }
}

#[test]
fn a_map_whose_routes_are_direct_gets_no_large_index() {
    let with =
        |share| prepared(scattered(&mut Rng::with_seed(4), [400, 400], 1, share, eight(SQRT_2)));
    assert_eq!([0.005, 0.3].map(|share| with(share).is_prepared()), [false, true]);
}

#[test]
fn a_batch_crosses_a_river_of_blanks() {
    let bridge = Some(Bridge { cost: 2.into(), span: None, charges: None });
    let river = |cell: Cell| if cell.x == 100 { Tile::BLANK } else { Tile::GROUND };
    let map = Map::from_fn(200, 200, Rules { bridge, ..eight(2.0) }, river).unwrap();
    let pairs: Vec<_> = (0..200).map(|y| (Cell::new(0, y), Cell::new(199, y))).collect();
    assert_eq!(map.batch(&pairs).run().unwrap(), [Some(201.into()); 200]);
}

#[test]
fn only_many_long_queries_pay() {
    let mut rng = Rng::with_seed(5);
    let map = scattered(&mut rng, [200, 200], 1, 0.25, eight(SQRT_2));
    let long = random_pairs(&mut rng, &map, 2000);
    let short: Vec<_> =
        long.iter().map(|&(start, _)| (start, Cell::new(start.x ^ 1, start.y))).collect();
    let pays = |pairs| pays(&map, pairs);
    assert_eq!([&long[..], &long[..5], &short, &[]].map(pays), [true, false, false, false]);
}

#[test]
fn a_prepared_batch_agrees_with_single_queries_on_any_number_of_threads() {
    let mut rng = Rng::with_seed(6);
    let map = scattered(&mut rng, [120, 120], 9, 0.3, eight(SQRT_2));
    let pairs = random_pairs(&mut rng, &map, 500);
    assert!(pays(&map, &pairs));
    let costs = map.batch(&pairs).threads(1).run().unwrap();
    assert_eq!(map.batch(&pairs).threads(3).run().unwrap(), costs);
    for (&(start, goal), cost) in pairs.iter().zip(costs) {
        assert_close(cost, map.cost(start, goal).unwrap(), (start, goal));
    }
}

#[test]
fn preparation_can_be_cancelled() {
    let mut rng = Rng::with_seed(7);
    let map = scattered(&mut rng, [200, 200], 1, 0.25, eight(SQRT_2));
    let pairs = random_pairs(&mut rng, &map, 2000);
    let mut reports = Vec::new();
    let outcome = map.batch(&pairs).run_with(|done| {
        reports.push(done);
        std::ops::ControlFlow::Break(())
    });
    assert_eq!((outcome, reports), (Err(Error::Cancelled), vec![0]));
}
