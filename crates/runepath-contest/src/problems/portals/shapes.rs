//! Shapes of `portals`.

use std::ops::RangeInclusive;

use super::sketch::{self, City, Square};
use crate::input::board::{Board, Spot, spots};
use crate::input::corridors::{maze, snake};
use crate::input::rng::Rng;
use crate::input::shape::Shape;

pub(super) fn all() -> Vec<Shape> {
    vec![
        Shape::new("random", "walls and portals scattered at random", &[10, 40, 5, 200], random),
        Shape::new(
            "jump",
            "a wall across the board, and many portals to choose from",
            &[30, 12, 150],
            jump,
        ),
        Shape::new("large-totals", "answers past 32 bits", &[20, 6, 300], large_totals),
        Shape::new("one-side", "portals on one side of a wall only", &[8, 25], one_side)
            .without_route(),
        Shape::new(
            "winding",
            "a maze without portals, which winds up and left",
            &[21, 101],
            winding,
        ),
        Shape::new("portal-ends", "cheap portals on the start and the goal", &[6, 50], portal_ends),
        Shape::new(
            "not-worth-it",
            "a corridor of portals that are dearer than walking",
            &[9, 60],
            dear,
        ),
        Shape::new("walk-back", "the only way is by portals deep in a maze", &[25, 80], walk_back),
        Shape::new("no-route", "a wall across the board, and no portals", &[7, 100], no_route)
            .without_route(),
        Shape::new("wide", "far more columns than rows", &[2000, 12], wide),
        Shape::new("tall", "far more rows than columns", &[2000, 12], tall),
        Shape::new("smallest", "two cells by two", &[2], random).at_most(2),
        Shape::new("max", "the largest board, with walls and portals", &[2000], max),
        Shape::new("max-open", "the largest board, with nothing on it", &[2000], max_open),
        Shape::new(
            "max-portals",
            "the largest board, with a dear portal on every cell",
            &[2000],
            max_portals,
        ),
        Shape::new("max-snake", "the longest walk at the highest price", &[2000], max_snake),
        Shape::new("walled-goal", "the goal is a wall", &[6, 30], walled_goal)
            .without_route()
            .beyond(),
    ]
}

const DEAREST: usize = sketch::DEAREST as usize;
const NEAR_DEAREST: RangeInclusive<usize> = DEAREST / 10 * 9..=DEAREST;

/// The odds and prices from which a board is drawn.
struct Mix {
    wall_percent: usize,
    portal_percent: usize,
    step: usize,
    tolls: RangeInclusive<usize>,
}

impl Mix {
    /// Tolls of the order of a walk across the board, so that neither plainly wins.
    fn balanced(rng: &mut Rng, (rows, cols): Spot) -> Self {
        let step = rng.within(1..=9);
        let (wall_percent, portal_percent) = (rng.within(5..=30), rng.within(5..=40));
        Self { wall_percent, portal_percent, step, tolls: 1..=step * (rows + cols) }
    }

    fn dearest(wall_percent: usize, portal_percent: usize) -> Self {
        Self { wall_percent, portal_percent, step: DEAREST, tolls: NEAR_DEAREST }
    }

    fn portal(&self, rng: &mut Rng) -> Square {
        Square::Portal { toll: rng.within(self.tolls.clone()) as u32 }
    }

    fn open_square(&self, rng: &mut Rng) -> Square {
        if rng.percent(self.portal_percent) { self.portal(rng) } else { Square::Floor }
    }

    fn city(&self, size: Spot, square: impl FnMut(Spot) -> Square) -> City {
        City { step: self.step as u32, board: Board::from_fn(size, square) }
    }

    fn scatter(&self, rng: &mut Rng, size: Spot) -> City {
        let ends = [(0, 0), (size.0 - 1, size.1 - 1)];
        self.city(size, |spot| match rng.percent(self.wall_percent) && !ends.contains(&spot) {
            true => Square::Wall,
            false => self.open_square(rng),
        })
    }

    /// Walls everywhere but on `open`.
    fn corridors(&self, rng: &mut Rng, size: Spot, open: &[Spot]) -> City {
        let mut city = self.city(size, |_| Square::Wall);
        open.iter().for_each(|&spot| city.board[spot] = self.open_square(rng));
        city
    }
}

fn random(rng: &mut Rng, size: Spot) -> City {
    Mix::balanced(rng, size).scatter(rng, size)
}

fn wide(rng: &mut Rng, (rows, cols): Spot) -> City {
    random(rng, ((rows / 3).clamp(2, 5), cols))
}

fn tall(rng: &mut Rng, (rows, cols): Spot) -> City {
    random(rng, (rows, (cols / 3).clamp(2, 5)))
}

fn jump(rng: &mut Rng, size: Spot) -> City {
    let mut mix = Mix { portal_percent: 60, ..Mix::balanced(rng, size) };
    // With tolls this uneven, the best portal is seldom the nearest or the cheapest.
    mix.tolls = 1..=mix.step * size.0 * size.1;
    divided(mix.scatter(rng, size))
}

fn large_totals(rng: &mut Rng, size: Spot) -> City {
    let mix = Mix { step: rng.within(NEAR_DEAREST), ..Mix::dearest(10, 40) };
    let mut city = mix.scatter(rng, size);
    let (far, reach) = (size.0 + size.1 - 2, (size.0 + size.1) / 4);
    let near_an_end = |&(row, col): &Spot| row + col < reach || row + col + reach > far;
    city.board.paint(spots(size).filter(near_an_end), Square::Floor);
    city
}

fn one_side(rng: &mut Rng, size: Spot) -> City {
    let mut city = jump(rng, size);
    let bare_side = rng.coin();
    let bare = |&(row, col): &Spot| (row + col < middle(size)) == bare_side;
    city.board.paint(spots(size).filter(bare), Square::Floor);
    divided(city)
}

fn no_route(rng: &mut Rng, size: Spot) -> City {
    divided(Mix { portal_percent: 0, ..Mix::balanced(rng, size) }.scatter(rng, size))
}

fn winding(rng: &mut Rng, size: Spot) -> City {
    let open = maze(rng, size, 2).open;
    Mix { portal_percent: 0, ..Mix::balanced(rng, size) }.corridors(rng, size, &open)
}

fn walk_back(rng: &mut Rng, size: Spot) -> City {
    let maze = maze(rng, size, 2);
    let mix = Mix { portal_percent: 0, ..Mix::balanced(rng, size) };
    let mut city = mix.corridors(rng, size, &maze.open);
    let gap = maze.path.len() / 2;
    city.board[maze.path[gap - 1]] = mix.portal(rng);
    city.board[maze.path[gap]] = Square::Wall;
    city.board[maze.path[gap + 1]] = mix.portal(rng);
    city
}

fn portal_ends(rng: &mut Rng, size: Spot) -> City {
    let mix = Mix { step: rng.within(5..=20), tolls: 1..=4, ..Mix::balanced(rng, size) };
    let mut city = mix.scatter(rng, size);
    for end in [(0, 0), city.board.last()] {
        city.board[end] = mix.portal(rng);
    }
    city
}

fn dear(rng: &mut Rng, size: Spot) -> City {
    let maze = maze(rng, size, 2);
    let step = rng.within(1..=9);
    let walk = step * maze.path.len();
    let mix = Mix { wall_percent: 0, portal_percent: 80, step, tolls: walk..=2 * walk };
    mix.corridors(rng, size, &maze.open)
}

fn max(rng: &mut Rng, size: Spot) -> City {
    let step = rng.within(1..=1000);
    Mix { wall_percent: 20, portal_percent: 2, step, tolls: 1..=DEAREST }.scatter(rng, size)
}

fn max_open(rng: &mut Rng, size: Spot) -> City {
    Mix::dearest(0, 0).scatter(rng, size)
}

fn max_portals(rng: &mut Rng, size: Spot) -> City {
    // The whole walk costs about as much as one jump, so a search cannot stop early.
    let step = 2 * DEAREST / (size.0 + size.1);
    Mix { step, ..Mix::dearest(0, 100) }.scatter(rng, size)
}

fn max_snake(rng: &mut Rng, size: Spot) -> City {
    Mix::dearest(0, 0).corridors(rng, size, &snake(size, 2))
}

fn walled_goal(rng: &mut Rng, size: Spot) -> City {
    let mut city = random(rng, size);
    city.board.paint([city.board.last()], Square::Wall);
    city
}

/// Walls off the start from the goal, along a diagonal.
fn divided(mut city: City) -> City {
    let size = city.board.size();
    city.board.paint(spots(size).filter(|(row, col)| row + col == middle(size)), Square::Wall);
    city
}

/// Half the walking distance from the start to the goal.
fn middle((rows, cols): Spot) -> usize {
    (rows + cols - 2) / 2
}
