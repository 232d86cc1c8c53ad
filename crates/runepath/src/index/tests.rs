use std::f64::consts::SQRT_2;

use fastrand::Rng;

use super::*;
use crate::model::{Interrupt, Overlay};
use crate::{Bridge, Cell, Cost, Error, Kernel, Link, Map, Moves, Rules, Terrain, Tile};

fn eight(diagonal: f64) -> Rules {
    Rules { moves: Moves::Eight, diagonal: diagonal.into(), ..Rules::default() }
}

/// Blocks of up to `block` cells a side, which would cover `share` of the map if none overlapped.
fn scattered(
    rng: &mut Rng,
    [width, height]: [u32; 2],
    block: u32,
    share: f64,
    rules: Rules,
) -> Map {
    let mut tiles = vec![Tile::GROUND; (width * height) as usize];
    let mut to_cover = share * f64::from(width * height);
    while to_cover > 0.0 {
        let (left, top) = (rng.u32(..width), rng.u32(..height));
        let (right, bottom) =
            (width.min(left + rng.u32(1..=block)), height.min(top + rng.u32(1..=block)));
        let tile = if rng.u8(..8) == 0 { Tile::BLANK } else { Tile::WALL };
        for y in top..bottom {
            tiles[(y * width + left) as usize..(y * width + right) as usize].fill(tile);
        }
        to_cover -= f64::from((right - left) * (bottom - top));
    }
    tiles[0] = Tile::GROUND;
    Map::from_fn(width, height, rules, |cell| tiles[(cell.y * width + cell.x) as usize]).unwrap()
}

fn random_pairs(rng: &mut Rng, map: &Map, count: usize) -> Vec<(Cell, Cell)> {
    let mut cell = || Cell::new(rng.u32(..map.width()), rng.u32(..map.height()));
    let pairs = std::iter::repeat_with(|| (cell(), cell()));
    pairs.filter(|&(start, _)| map.terrain(start) == Some(Terrain::Ground)).take(count).collect()
}

fn with_model<T>(map: &Map, work: impl FnOnce(&Model<Real>) -> T) -> T {
    work(
        &Model::new((&map.board, &map.views), Overlay::empty(), None, &Interrupt::default())
            .unwrap(),
    )
}

fn prepare(map: &Map) -> Result<Oracle, GaveUp> {
    with_model(map, |model| Oracle::new(model, 0, &mut Allowance::new(u64::MAX, &mut || true)))
}

fn pays(map: &Map, pairs: &[(Cell, Cell)]) -> bool {
    let cost = |start, goal| map.cost(start, goal);
    with_model(map, |model| prepare_if_it_pays(model, pairs, &cost, &mut || true).is_some())
}

fn agree(found: Option<Cost>, expected: Option<Cost>) -> bool {
    match (found, expected) {
        (Some(Cost::Float(found)), Some(Cost::Float(expected))) => {
            (found - expected).abs() <= 1e-12 * expected
        }
        (Some(Cost::Int(found)), Some(Cost::Int(expected))) => found == expected,
        _ => found.is_none() && expected.is_none(),
    }
}

/// Holds prepared costs to the reference search's, and returns the share that had a route.
fn compare(rng: &mut Rng, map: &Map, starts: usize, goals: usize) -> f64 {
    let oracle = prepare(map).unwrap();
    let (mut climber, mut reached) = (oracle.climber(), 0);
    for (start, _) in random_pairs(rng, map, starts) {
        let field = map.query().from(start).kernel(Kernel::Reference).field().unwrap();
        for (_, goal) in random_pairs(rng, map, goals) {
            let (found, expected) = (climber.cost(start, goal).unwrap(), field.get(goal));
            assert!(
                agree(found, expected),
                "{start} to {goal} is {expected:?}, not {found:?}, on {map:?}"
            );
            reached += usize::from(expected.is_some());
        }
    }
    reached as f64 / (starts * goals) as f64
}

#[test]
fn matches_the_reference_on_small_maps() {
    let (mut rng, mut reached) = (Rng::with_seed(1), 0.0);
    for _ in 0..1000 {
        let mut rules = rng
            .choice([Rules::default(), eight(1.0), eight(1.1), eight(SQRT_2), eight(2.0)])
            .unwrap();
        rules.step = rng
            .choice([Cost::Int(1), Cost::Int(0), Cost::Int((1 << 53) + 1), Cost::Float(0.3)])
            .unwrap();
        let mut size =
            [rng.choice([1, 2, 7, 20, 30, 61, 62, 63, 64, 65, 130]).unwrap(), rng.u32(1..24)];
        rng.shuffle(&mut size);
        let (block, share) = (rng.choice([1, 1, 3, 9]).unwrap(), rng.f64() * rng.f64() * 0.6);
        let map = scattered(&mut rng, size, block, share, rules);
        reached += compare(&mut rng, &map, 3, 40);
    }
    assert!((500.0..950.0).contains(&reached), "{reached} in 1000 queries had a route");
}

#[test]
fn matches_the_reference_where_tables_are_big_enough_to_scout() {
    let mut rng = Rng::with_seed(2);
    for (rules, share) in [(eight(SQRT_2), 0.04), (Rules::default(), 0.1), (eight(1.0), 0.15)] {
        let map = scattered(&mut rng, [260, 240], 1, share, rules);
        assert!(compare(&mut rng, &map, 4, 50) > 0.5);
    }
}

#[test]
fn a_total_past_the_integer_range_is_an_error() {
    let map = Map::from_costs(3, 1, &[i64::MAX >> 10; 3]).unwrap();
    assert_eq!(
        prepare(&map).unwrap().climber().cost((0, 0).into(), (2, 0).into()),
        Ok(Some(Cost::Int((i64::MAX >> 10) * 2)))
    );
    let map =
        Map::from_fn(3, 1, Rules { step: i64::MAX.into(), ..Rules::default() }, |_| Tile::GROUND)
            .unwrap();
    assert_eq!(
        prepare(&map).unwrap().climber().cost((0, 0).into(), (2, 0).into()),
        Err(Error::Overflow)
    );
}

#[test]
fn any_other_rule_is_left_to_the_searches() {
    let with = |rules| scattered(&mut Rng::with_seed(3), [30, 30], 1, 0.1, rules);
    let (mut costly, mut linked) = (with(Rules::default()), with(Rules::default()));
    costly.set_cost((0, 0), 2).unwrap();
    linked
        .add_link(Link::new((0, 0), random_pairs(&mut Rng::with_seed(4), &linked, 1)[0].0))
        .unwrap();
    let others = [
        eight(0.9),
        eight(2.1),
        Rules { corners: crate::Corners::One, ..eight(1.0) },
        Rules { turn: 1.into(), ..Rules::default() },
        Rules { bridge: Some(Bridge::default()), ..Rules::default() },
        Rules { bridge: Some(Bridge { span: None, ..Bridge::default() }), ..Rules::default() },
    ];
    for map in others.map(with).into_iter().chain([costly, linked]) {
        assert!(prepare(&map).is_err(), "{map:?}");
    }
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
        assert!(agree(cost, map.cost(start, goal).unwrap()), "{start} to {goal}");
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
