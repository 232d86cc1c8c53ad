//! Every kernel against the reference, on every instruction set that the CPU has.

mod boards;
pub(crate) mod equal_ground;

use boards::{Family, add_link, any_cell, ground_cell, pick, random_map};
use fastrand::Rng;

use crate::grid::simd::on_each_level;
use crate::{Cell, Cost, Error, Kernel, Map, MapBuilder, Mask, Moves, Query, Route, Rules, Tile};

pub(crate) fn assert_close(
    found: Option<Cost>,
    expected: Option<Cost>,
    context: impl std::fmt::Debug,
) {
    let is_close = match (found, expected) {
        (Some(Cost::Float(a)), Some(Cost::Float(b))) => (a - b).abs() <= 1e-9 * b,
        (Some(Cost::Int(a)), Some(Cost::Int(b))) => a == b,
        (a, b) => a.is_none() && b.is_none(),
    };
    assert!(is_close, "found {found:?}, expected {expected:?}: {context:?}");
}

pub(crate) fn assert_legal(map: &Map, route: Option<Route>, expected: Option<Cost>, query: &Query) {
    assert_close(route.as_ref().map(|route| route.cost), expected, query);
    let bill = route.map(|route| map.replay(route.start, &route.moves).unwrap());
    assert_close(bill.map(|bill| bill.total), expected, query);
}

/// `None` where the kernel does not cover the query.
fn covered<T>(result: crate::Result<T>) -> Option<T> {
    (!matches!(result, Err(Error::KernelUnfit(_)))).then(|| result.unwrap())
}

/// Compares a cost, a route and both fields. Says whether the kernel found a route.
fn check(rng: &mut Rng, map: &Map, kernel: Kernel) -> Option<bool> {
    let count = if rng.u8(..4) == 0 { 3 } else { 1 };
    let starts = (0..count).map(|_| ground_cell(rng, map)).collect::<Option<Vec<_>>>()?;
    let goals: Vec<_> = (0..count).map(|_| any_cell(rng, map)).collect();
    let mut query = map.query();
    if rng.u8(..4) == 0 {
        query = query.budget(map.cost(starts[0], any_cell(rng, map)).unwrap().unwrap_or_default());
    }

    for query in [query.clone().from_any(&starts), query.clone().to_any(&goals)] {
        let Some(field) = covered(query.clone().kernel(kernel).field()) else { continue };
        let expected = query.clone().kernel(Kernel::Reference).field().unwrap();
        let costs = field.to_vec().into_iter().zip(expected.to_vec()).enumerate();
        costs.for_each(|(cell, (found, expected))| assert_close(found, expected, (cell, &query)));
        let cell = any_cell(rng, map);
        assert_legal(map, field.route(map, cell).unwrap(), expected.get(cell), &query);
    }

    let query = query.from_any(&starts).to_any(&goals);
    let expected = query.clone().kernel(Kernel::Reference).cost().unwrap();
    let query = query.kernel(kernel);
    assert_close(covered(query.cost())?, expected, &query);
    if let Some(route) = covered(query.route()) {
        assert_legal(map, route, expected, &query);
    }
    Some(expected.is_some())
}

fn agrees_with_the_reference(kernel: Kernel, family: Family) {
    let scale: u64 = std::env::var("RUNEPATH_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let (rounds, mut outcomes) = (if family == Family::Zoned { 15 } else { 100 } * scale, [0; 2]);
    on_each_level(|level| {
        for seed in level * rounds..(level + 1) * rounds {
            println!("seed {seed}");
            let rng = &mut Rng::with_seed(seed);
            let mut map = random_map(rng, family);
            // The second query reuses the first's memory and planes, which edits must keep up.
            for _ in 0..2 {
                check(rng, &map, kernel)
                    .into_iter()
                    .for_each(|reached| outcomes[usize::from(reached)] += 1);
                (0..6).for_each(|_| map.set_wall(any_cell(rng, &map), rng.bool()).unwrap());
                if family == Family::FreeLinks {
                    add_link(rng, &mut map, None);
                }
            }
        }
    });
    let [unreached, reached] = outcomes;
    assert!(
        2 * reached > unreached && unreached > rounds / 5,
        "{reached} routes, {unreached} without one"
    );
}

#[test]
fn the_flood_on_uniform_maps() {
    agrees_with_the_reference(Kernel::Flood, Family::Uniform);
}

#[test]
fn the_flood_with_free_links() {
    agrees_with_the_reference(Kernel::Flood, Family::FreeLinks);
}

#[test]
fn the_flood_with_one_portal_network() {
    agrees_with_the_reference(Kernel::Flood, Family::OneNetwork);
}

#[test]
fn the_colour_flood() {
    agrees_with_the_reference(Kernel::ColorFlood, Family::FreeSteps);
}

#[test]
fn the_sweep() {
    agrees_with_the_reference(Kernel::Sweep, Family::CostsAndJumps);
}

#[test]
fn the_sweep_with_colours_bridges_and_diagonals() {
    agrees_with_the_reference(Kernel::Sweep, Family::Weighted);
}

#[test]
fn the_sweep_on_large_maps() {
    agrees_with_the_reference(Kernel::Sweep, Family::Zoned);
}

#[test]
fn the_state_kernel_on_large_maps() {
    agrees_with_the_reference(Kernel::States, Family::Zoned);
}

#[test]
fn the_cell_kernel() {
    agrees_with_the_reference(Kernel::Cells, Family::Weighted);
}

#[test]
fn the_cell_kernel_on_large_maps() {
    agrees_with_the_reference(Kernel::Cells, Family::Zoned);
}

/// Long enough routes, with enough ties, that the search dives.
#[test]
fn dives_over_open_ground_stay_exact() {
    let rng = &mut Rng::with_seed(4);
    for round in 0..36 {
        let (moves, diagonal, turn) =
            [(Moves::Eight, 1.0, 0), (Moves::Eight, 1.4, 0), (Moves::Four, 1.0, 2)][round % 3];
        let rules =
            Rules { moves, diagonal: diagonal.into(), turn: turn.into(), ..Rules::default() };
        let (walls, dear) = (pick(rng, &[0, 1, 30]), pick(rng, &[0, 30]));
        let tile_at = |cell: Cell| match rng.u16(..1000) {
            roll if roll < walls && cell.x > 0 => Tile::WALL,
            roll => Tile::GROUND.with_cost(1 + u8::from(roll < dear)),
        };
        let map = Map::from_fn(160, 100, rules, tile_at).unwrap();
        let query = map.query().from((0, rng.u32(..20))).to((159, rng.u32(50..100)));
        let expected = query.clone().kernel(Kernel::Reference).cost().unwrap();
        let query = query.kernel(if turn == 0 { Kernel::Cells } else { Kernel::States });
        assert_legal(&map, query.route().unwrap(), expected, &query);
    }
}

#[test]
fn the_state_kernel() {
    agrees_with_the_reference(Kernel::States, Family::Anything);
}

#[test]
fn legs_on_ice() {
    agrees_with_the_reference(Kernel::Legs, Family::Slides);
}

#[test]
fn legs_with_runs() {
    agrees_with_the_reference(Kernel::Legs, Family::Runs);
}

#[test]
fn a_batch_that_shares_starts_or_goals_agrees_with_single_queries() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let family =
            pick(rng, &[Family::Uniform, Family::FreeLinks, Family::Weighted, Family::Anything]);
        let (map, mut pairs) = (random_map(rng, family), Vec::new());
        for _ in 0..pick(rng, &[1, 2, 12]) {
            let (start, goal, is_outward) =
                (ground_cell(rng, &map), any_cell(rng, &map), rng.bool());
            pairs.extend((0..pick(rng, &[5, 40, 150])).filter_map(|_| match is_outward {
                true => Some((start?, any_cell(rng, &map))),
                false => Some((ground_cell(rng, &map)?, goal)),
            }));
        }
        rng.shuffle(&mut pairs);
        let costs = map.batch(&pairs).threads(1).run().unwrap();
        assert_eq!(map.batch(&pairs).threads(2).run().unwrap(), costs);
        for (&(start, goal), cost) in pairs.iter().zip(costs) {
            assert_close(cost, map.cost(start, goal).unwrap(), (seed, start, goal));
        }
    }
}

#[test]
fn a_batch_is_not_failed_by_cells_that_nobody_asked_for() {
    let mut map = Map::from_costs(5, 1, &[1, 1, 1, i64::MAX, i64::MAX]).unwrap();
    map.set_cost((1, 0), i64::MAX - 1).unwrap();
    let pairs = [(Cell::new(0, 0), Cell::new(2, 0)); 20];
    assert_eq!(map.batch(&pairs).run(), Ok(vec![Some(i64::MAX.into()); 20]));
}

/// Large enough that the aimed flood gives up and the two waves run on two threads.
#[test]
fn large_winding_maps_give_the_same_cost_on_any_thread_count() {
    let (side, rng) = (520, &mut Rng::with_seed(1));
    for toll in [0, 1_000, 40_000, 1_000_000] {
        let mut builder = MapBuilder::new(side, side).unwrap();
        let network = builder.network("main").unwrap();
        builder
            .fill(|Cell { x, y }| match x % 2 == 1 && y != (x / 2 % 2) * (side - 1) {
                true => Tile::WALL,
                false if toll > 0 && rng.u16(..9000) == 0 => {
                    Tile::GROUND.with_portal(network, rng.u32(toll..2 * toll))
                }
                false => Tile::GROUND,
            })
            .unwrap();
        let map = builder.build().unwrap();
        let query = map.query().from((0, 0)).to((side - 2, 7));
        let expected = query.clone().kernel(Kernel::Reference).cost().unwrap();
        assert_eq!(
            [1, 2].map(|threads| query.clone().threads(threads).cost().unwrap()),
            [expected; 2]
        );
        assert_legal(&map, query.route().unwrap(), expected, &query);
    }
}

/// The typical step is huge, so all the cheap cells fall in one bucket until it narrows.
#[test]
fn costs_far_below_the_typical_one_stay_exact() {
    let rng = &mut Rng::with_seed(2);
    for unit in [1.0, 1e-12] {
        let cost =
            |cell: u32| if cell % 400 < 150 { f64::from(1 << rng.u32(..12)) * unit } else { 1e12 };
        let map = Map::from_costs(400, 150, &(0..60_000).map(cost).collect::<Vec<_>>()).unwrap();
        let [found, expected] = [Kernel::Cells, Kernel::Reference]
            .map(|kernel| map.query().from((0, 0)).kernel(kernel).field().unwrap().to_vec());
        assert_eq!(found, expected);
    }
}

#[test]
fn the_smallest_floats_give_routes_that_add_up() {
    let rng = &mut Rng::with_seed(5);
    for moves in [Moves::Four, Moves::Eight] {
        let tile_at = |_| Tile::GROUND.with_cost(1e-320 * f64::from(rng.u8(1..4)));
        let map = Map::from_fn(60, 40, Rules { moves, ..Rules::default() }, tile_at).unwrap();
        let query = map.query().from((0, 0)).to((59, 30));
        let expected = query.clone().kernel(Kernel::Reference).cost().unwrap();
        assert_legal(&map, query.route().unwrap(), expected, &query);
    }
}

/// The cheap lane has patches visited early, and the dear one beside it is carried along, until
/// its labels are too far ahead for a patch's lanes.
#[test]
fn the_sweep_keeps_labels_that_run_far_ahead() {
    let rng = &mut Rng::with_seed(3);
    for (dear, length) in [(100.0, 3000), (16_000_000.0, 600)] {
        for is_tall in [false, true] {
            let (width, height) = if is_tall { (9, length) } else { (length, 9) };
            let cost = |cell: u32| {
                let (x, y) = (cell % width, cell / width);
                match if is_tall { (y, x) } else { (x, y) } {
                    (0, _) | (_, 0) => 1.0,
                    (_, 1 | 5) => f64::INFINITY,
                    _ => dear - f64::from(rng.u8(..50)),
                }
            };
            let map =
                Map::from_costs(width, height, &(0..width * height).map(cost).collect::<Vec<_>>())
                    .unwrap();
            let [found, expected] = [Kernel::Sweep, Kernel::Reference]
                .map(|kernel| map.query().from((0, 0)).kernel(kernel).field().unwrap().to_vec());
            assert!(found == expected, "{width} x {height}, costs near {dear}");
        }
    }
}

#[test]
fn slices_of_every_type_pack_to_their_values() {
    fn check<T: crate::Number>(rng: &mut Rng, values: &[T]) {
        for most in 1..=values.len() {
            let costs: Vec<T> = (0..rng.usize(1..200)).map(|_| values[rng.usize(..most)]).collect();
            let mut builder = MapBuilder::new(costs.len() as u32, 1).unwrap();
            builder.walls(Mask::from_slice(&costs, |&cost| cost.into() < 0).unwrap()).unwrap();
            builder.costs(&costs).unwrap();
            let map = builder.build().unwrap();
            for (x, &cost) in (0..).zip(&costs) {
                assert_eq!(
                    map.tile((x, 0)).unwrap().cost,
                    Some(cost.into()).filter(|cost: &Cost| cost.is_payable())
                );
            }
        }
    }
    on_each_level(|seed| {
        let rng = &mut Rng::with_seed(seed);
        check(rng, &[1, 0, u8::MAX]);
        check(rng, &[1, -1, i8::MIN, i8::MAX]);
        check(rng, &[1, 256, -256, i16::MAX]);
        check(rng, &[1, 256, 1 << 31, u32::MAX]);
        check(rng, &[1, -255, 1 << 31, 1 << 32, i64::MAX, i64::MIN]);
        check(rng, &[1, 1 << 32, 1 << 63, u64::MAX]);
        check(rng, &[1.0, -0.0, f32::INFINITY, 256.0, -1.0, 8_388_609.0, 0.5, f32::MAX]);
        check(
            rng,
            &[
                1.0,
                f64::INFINITY,
                256.0,
                4_294_967_297.0,
                1.0 + f64::EPSILON,
                -0.0,
                4.5e15 - 0.5,
                4.6e15,
                1e300,
            ],
        );
    });
}
