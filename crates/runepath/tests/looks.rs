//! Among equally cheap routes, the one returned is one that a person would draw.

use std::collections::HashSet;

use fastrand::Rng;
use runepath::{Bridge, Cell, Error, Kernel, Map, Moves, Route, Rules, Side, Tile, Turns, Wrap};

fn turns(route: &Route) -> usize {
    let cells: Vec<Cell> = route.cells().collect();
    let heading =
        |pair: &[Cell]| (pair[1].x.wrapping_sub(pair[0].x), pair[1].y.wrapping_sub(pair[0].y));
    cells.windows(3).filter(|three| heading(&three[..2]) != heading(&three[1..])).count()
}

#[test]
fn open_ground_takes_at_most_one_turn() {
    let rng = &mut Rng::with_seed(1);
    for (moves, step) in [
        (Moves::Four, 1.0),
        (Moves::Four, 0.1),
        (Moves::Four, 0.0),
        (Moves::Eight, 1.0),
        (Moves::Eight, 0.3),
        (Moves::Eight, 0.0),
    ] {
        let rules = Rules { moves, step: step.into(), ..Rules::default() };
        let map = Map::from_fn(150, 90, rules, |_| Tile::GROUND).unwrap();
        let mut routes = 0;
        for &kernel in
            Kernel::ALL.iter().filter(|&&kernel| kernel != Kernel::Reference).cycle().take(20)
        {
            let [start, goal] = [(); 2].map(|()| Cell::new(rng.u32(..150), rng.u32(..90)));
            let route = match map.query().from(start).to(goal).kernel(kernel).route() {
                Err(Error::KernelUnfit(_)) => continue,
                route => route.unwrap().unwrap(),
            };
            let turns = turns(&route);
            assert!(turns <= 1, "{turns} turns from {start} to {goal}: {kernel:?}, {rules:?}");
            routes += 1;
        }
        assert!(routes >= 4, "only {routes} routes for {rules:?}");
    }
}

#[test]
fn free_cells_are_crossed_by_the_shortest_way() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..100 {
        let side = rng.u32(2..70);
        let is_wall: Vec<bool> =
            (0..side * side).map(|cell| cell > 0 && rng.u8(..5) == 0).collect();
        let [free, paid] = [0.0, 1.0].map(|cost| {
            let costs: Vec<f64> =
                is_wall.iter().map(|&wall| if wall { f64::INFINITY } else { cost }).collect();
            Map::from_costs(side, side, &costs)
                .unwrap()
                .route((0, 0), (side - 1, side / 2))
                .unwrap()
        });
        assert_eq!(free.map(|route| route.moves.len()), paid.map(|route| route.moves.len()));
    }
}

#[test]
fn costs_lost_in_rounding_cause_no_loop() {
    let rng = &mut Rng::with_seed(3);
    let costs: Vec<f64> =
        (0..1600).map(|cell| if cell % 40 == 1 { 1e30 } else { 0.5 + rng.f64() }).collect();
    let route = Map::from_costs(40, 40, &costs).unwrap().route((0, 0), (39, 39)).unwrap().unwrap();
    assert_eq!(route.cost, 1e30);
    assert_eq!(route.cells().collect::<HashSet<_>>().len(), route.moves.len() + 1);
}

#[test]
fn flow_and_next_break_a_tie_across_a_joined_edge_alike() {
    let rules = Rules { wrap: Wrap::Both, ..Rules::default() };
    let map = Map::from_fn(64, 64, rules, |_| Tile::GROUND).unwrap();
    let field = map.field_to((31, 31)).unwrap();
    let flow = field.flow(&map).unwrap();
    for (cell, _) in field.iter() {
        assert_eq!(flow.next(cell), field.next(&map, cell).unwrap(), "from {cell}");
    }
}

#[test]
fn ice_elsewhere_makes_no_free_loop() {
    let rules = Rules {
        step: 0.into(),
        turns: Turns::new(&[0.into(), f64::INFINITY.into()]),
        bridge: Some(Bridge { cost: 1.into(), span: Some(2), charges: None }),
        ..Rules::default()
    };
    let tile_at = |Cell { x, y }| match (x, y) {
        (0, 0) | (3, 1) => Tile::BLANK,
        (0, 1) => Tile::WALL,
        (4, 1) => Tile::GROUND.with_ice(),
        _ => Tile::GROUND,
    };
    let map = Map::from_fn(5, 3, rules, tile_at).unwrap();
    let field = map.query().from((1, 0)).facing(Side::N).budget(1.5).field().unwrap();
    assert_eq!(field.route(&map, (0, 0)).unwrap().unwrap().moves.len(), 1);
}
