//! Neighbours, ranges, and the maps of larger walkers.

use std::collections::BTreeSet;

use runepath::{Cell, Error, Map, Moves};

use crate::cases::{Size, Trial, for_cases, pick};
use crate::check::Checker;
use crate::oracle::{Spot, compass};

#[test]
fn neighbours_and_centres_are_as_drawn() {
    for_cases(500, Size::Tiny, |Trial { world, map, .. }| {
        // Only the offset between two centres is fixed on hexes.
        let from_corner = |[x, y]: [f64; 2], [x0, y0]: [f64; 2]| [x - x0, y - y0];
        let corner = Cell::new(0, 0);
        for cell in world.cells() {
            for (direction, &side) in compass(&world.rules.moves).iter().enumerate() {
                assert_eq!(
                    map.neighbor(cell, side),
                    world.neighbor(cell, direction),
                    "{cell} {side}"
                );
            }
            let [x, y] = from_corner(map.centre(cell), map.centre(corner));
            let [ex, ey] = from_corner(world.centre(cell), world.centre(corner));
            assert!((x - ex).hypot(y - ey) < 1e-9, "{cell} is drawn at {x}, {y}");
        }
        true
    });
}

fn around(trial: &Trial) -> bool {
    let (rng, world) = (&mut trial.rng(), &trial.world);
    let (centre, radius) = (trial.any_cell(rng), pick(rng, &[0, 1, 1, 2, 2, 3, 5, 9]));
    let mut expected = BTreeSet::from([centre]);
    for _ in 0..radius {
        for cell in expected.clone() {
            expected.extend((0..world.directions()).filter_map(|it| world.neighbor(cell, it)));
        }
    }
    let mut found = trial.map.around(centre, radius).unwrap();
    found.sort();
    assert_eq!(found, Vec::from_iter(expected), "{radius} steps from {centre}");
    true
}

#[test]
fn around_counts_steps_on_an_empty_map() {
    for_cases(1000, Size::Tiny, around);
    for_cases(50, Size::Large, around);
}

/// Checks that `map` is the trial's with these walls, and answers as such a world does.
fn check_walled(trial: &Trial, map: Map, is_wall: impl Fn(Cell) -> bool, what: &str) {
    let mut world = trial.world.clone();
    for cell in world.cells() {
        world.at_mut(cell).wall = is_wall(cell);
        assert_eq!(map.walls().get(world.index(cell)), world.at(cell).wall, "{what}: {cell}");
    }
    let starts = trial.rng().choice(world.ground()).map(|cell| (cell, 0.0)).into_iter().collect();
    let walled = Trial { case: trial.case, world, map, starts };
    let check = Checker::new(&walled, &walled.starts);
    let field = walled.with_starts(walled.query()).field().unwrap();
    for (cell, cost) in walled.world.cells().zip(check.least(&check.costs_by_seed(false))) {
        check.cost(field.get(cell), cost, (what, cell));
    }
}

fn for_size(trial: &Trial) -> bool {
    let (world, size) = (&trial.world, pick(&mut trial.rng(), &[1, 2, 2, 2, 3, 3, 4, 7]));
    let is_hex = matches!(world.rules.moves, Moves::Hex(_));
    let is_obstacle = |spot: &Spot| spot.blank || spot.door.is_some() || spot.has_closed_sides();
    let map = match trial.map.for_size(size as u32) {
        Err(Error::NoLargerWalker(_)) if is_hex || world.spots.iter().any(is_obstacle) => {
            return false;
        }
        outcome => outcome.unwrap(),
    };
    assert!(!is_hex && !world.visible().any(is_obstacle), "size {size} was not refused");
    let is_wall = |cell| {
        let mut square = (0..size * size).map(|at| world.shifted(cell, [at % size, at / size]));
        square.any(|covered| covered.is_none_or(|covered| world.at(covered).wall))
    };
    check_walled(trial, map, is_wall, &format!("size {size}"));
    true
}

#[test]
fn a_large_walker_needs_a_square_without_walls() {
    for_cases(1000, Size::Tiny, for_size);
    for_cases(60, Size::Large, for_size);
}

fn inflated(trial: &Trial) -> bool {
    let (rng, world) = (&mut trial.rng(), &trial.world);
    let mut walls: Vec<Cell> = world.cells().filter(|&cell| world.at(cell).wall).collect();
    if walls.len() * world.spots.len() > 100_000 {
        return false;
    }
    rng.shuffle(&mut walls);
    // Often the very distance between two cells.
    let nearby = Cell::new(rng.u32(..world.width.min(4)), rng.u32(..world.height.min(4)));
    let radius = if rng.bool() { world.distance(Cell::new(0, 0), nearby) } else { rng.f64() * 3.0 };
    let is_wall = |cell| walls.iter().any(|&wall| world.distance(cell, wall) <= radius + 1e-9);
    check_walled(trial, trial.map.inflated(radius).unwrap(), is_wall, &format!("radius {radius}"));
    true
}

#[test]
fn inflated_walls_reach_as_far_as_the_radius() {
    for_cases(1500, Size::Tiny, inflated);
    for_cases(60, Size::Large, inflated);
}
