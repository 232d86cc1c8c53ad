//! Maps where only walls matter, and the subgoal kernel on them.

use std::f64::consts::SQRT_2;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use fastrand::Rng;

use super::assert_legal;
use crate::{Cell, Corners, Cost, Error, Hex, Kernel, Map, Moves, Rules, Terrain, Tile};

pub(crate) fn eight(diagonal: f64) -> Rules {
    Rules { moves: Moves::Eight, diagonal: diagonal.into(), ..Rules::default() }
}

/// Any lattice that has subgoals.
pub(crate) fn random_rules(rng: &mut Rng) -> Rules {
    let diagonal = rng.choice([1.0, 1.001, 1.1, SQRT_2, SQRT_2, 1.5, 1.999_999, 2.0]).unwrap();
    let corners = rng.choice([Corners::Never, Corners::One, Corners::Always]).unwrap();
    let hex = rng.choice([Hex::Axial, Hex::OddR, Hex::EvenR, Hex::OddQ, Hex::EvenQ]).unwrap();
    let rules = match rng.u8(..12) {
        0..2 => Rules::default(),
        2..5 => Rules { moves: Moves::Hex(hex), ..Rules::default() },
        5 => Rules { moves: Moves::Eight, corners, cell_size: Some([30.0; 2]), ..Rules::default() },
        _ => Rules { corners, ..eight(diagonal) },
    };
    let steps =
        [Cost::Int(1), Cost::Int(1), Cost::Int(0), Cost::Int((1 << 53) + 1), Cost::Float(0.3)];
    Rules { step: rng.choice(steps).unwrap(), ..rules }
}

/// Blocks of up to `block` cells a side, which would cover `share` of the map if none overlapped.
pub(crate) fn scattered(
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

/// Its sides fall on both sides of the edges of words, and of the first radius of a search.
pub(crate) fn small_map(rng: &mut Rng) -> Map {
    let mut size =
        [rng.choice([1, 2, 7, 20, 30, 61, 62, 63, 64, 130, 400]).unwrap(), rng.u32(1..24)];
    rng.shuffle(&mut size);
    let (block, share) = (rng.choice([1, 1, 3, 9]).unwrap(), rng.f64() * rng.f64() * 0.6);
    let rules = random_rules(rng);
    scattered(rng, size, block, share, rules)
}

pub(crate) fn any_cell(rng: &mut Rng, map: &Map) -> Cell {
    Cell::new(rng.u32(..map.width()), rng.u32(..map.height()))
}

/// Each start is on the ground. The top left cell must be.
pub(crate) fn random_pairs(rng: &mut Rng, map: &Map, count: usize) -> Vec<(Cell, Cell)> {
    let pairs = std::iter::repeat_with(|| (any_cell(rng, map), any_cell(rng, map)));
    pairs.filter(|&(start, _)| map.terrain(start) == Some(Terrain::Ground)).take(count).collect()
}

/// Any cell but the top left one, where there is another.
pub(crate) fn editable_cell(rng: &mut Rng, map: &Map) -> Option<Cell> {
    Some(any_cell(rng, map)).filter(|&cell| cell != Cell::new(0, 0))
}

pub(crate) fn rounds(least: u64) -> u64 {
    least * std::env::var("RUNEPATH_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

#[test]
fn subgoals_match_the_reference_and_no_route_depends_on_the_past() {
    let mut outcomes = [0; 2];
    for seed in 0..rounds(400) {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let mut map = small_map(rng);
        for _ in 0..4 {
            let (start, fresh) = (random_pairs(rng, &map, 1)[0].0, map.clone());
            let field = map.query().from(start).kernel(Kernel::Reference).field().unwrap();
            for _ in 0..12 {
                let goal = any_cell(rng, &map);
                let budget = field
                    .get(any_cell(rng, &map))
                    .filter(|_| rng.u8(..4) == 0)
                    .unwrap_or(Cost::INFINITY);
                let [query, afresh] = [&map, &fresh].map(|map| {
                    map.query().from(start).to(goal).budget(budget).kernel(Kernel::Subgoals)
                });
                let is_within = |cost: &Cost| match cost {
                    Cost::Int(_) => *cost <= budget,
                    Cost::Float(cost) => *cost <= budget.as_f64() * (1.0 + 1e-9),
                };
                let (route, expected) = (query.route().unwrap(), field.get(goal).filter(is_within));
                assert_eq!(route, afresh.route().unwrap(), "{query:?}");
                assert_eq!(query.cost().unwrap(), route.as_ref().map(|route| route.cost));
                assert_legal(&map, route, expected, &query);
                outcomes[usize::from(expected.is_some())] += 1;
            }
            for _ in 0..rng.choice([1, 1, 2, 5, 300]).unwrap() {
                editable_cell(rng, &map)
                    .into_iter()
                    .for_each(|cell| map.set_wall(cell, rng.u8(..4) == 0).unwrap());
            }
        }
    }
    assert!(outcomes[1] > outcomes[0] && outcomes[0] * 20 > outcomes[1], "{outcomes:?}");
}

#[test]
fn a_near_goal_can_be_a_long_way_round() {
    let wall = |cell: Cell| if cell.y == 5 && cell.x < 2999 { Tile::WALL } else { Tile::GROUND };
    let mut map = Map::from_fn(3000, 11, Rules::default(), wall).unwrap();
    let cost =
        |map: &Map| map.query().from((0, 4)).to((0, 6)).kernel(Kernel::Subgoals).cost().unwrap();
    assert_eq!(cost(&map), Some(6000.into()));
    map.set_wall((1500, 5), false).unwrap();
    assert_eq!(cost(&map), Some(3002.into()));
    [1500, 2999].into_iter().for_each(|x| map.set_wall((x, 5), true).unwrap());
    assert_eq!(cost(&map), None);
}

/// The hook is asked once for each stretch of work, so it counts that work.
#[test]
fn a_walled_in_goal_is_soon_found_out_and_a_long_search_can_be_stopped() {
    let mut map = scattered(&mut Rng::with_seed(1), [700, 700], 1, 0.3, eight(SQRT_2));
    let room = (0..81).map(|at| (at % 9, at / 9));
    for (x, y) in room {
        map.set_wall((690 + x, 690 + y), x % 8 == 0 || y % 8 == 0 || (x, y) == (4, 4)).unwrap();
        map.set_wall((x, y), false).unwrap();
    }
    let polls = AtomicU32::new(0);
    let stop = || polls.fetch_add(1, Relaxed) > 0;
    let query = map.query().from((0, 0)).kernel(Kernel::Subgoals).stop_when(&stop);
    assert_eq!((query.clone().to((692, 692)).cost(), polls.load(Relaxed)), (Ok(None), 0));
    let far = (600..690)
        .map(|x| (x, 680))
        .find(|&goal| matches!(map.cost((0, 0), goal), Ok(Some(_))))
        .unwrap();
    assert_eq!(query.to(far).cost(), Err(Error::Cancelled));
}

#[test]
fn the_kernel_is_chosen_by_how_many_corners_there_are() {
    for (block, is_chosen) in [(30, true), (1, false)] {
        let mut map = scattered(&mut Rng::with_seed(2), [200, 200], block, 0.25, eight(SQRT_2));
        map.set_wall((199, 199), false).unwrap();
        let kernel = map.query().from((0, 0)).to((199, 199)).plan().unwrap();
        assert_eq!(kernel == Kernel::Subgoals, is_chosen);
    }
}
