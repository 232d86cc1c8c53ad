//! Shapes of `runes`. Its boards are square, so each takes its side from the number of rows.

use std::ops::Range;

use super::sketch::{Board, MOST_RUNES, Square};
use crate::input::board::{Spot, spots};
use crate::input::corridors::{maze, snake};
use crate::input::rng::Rng;
use crate::input::shape::Shape;

pub(super) fn all() -> Vec<Shape> {
    vec![
        Shape::new("random", "runes scattered at random", &[10, 30, 5, 60], random),
        Shape::new("hops", "one trail that must hop in every direction", &[45, 70, 12], hops)
            .at_least(2),
        Shape::new("blank-goal", "the goal is blank", &[8, 25], blank_goal).at_least(2),
        Shape::new("full", "as many runes as fit, side by side", &[12, 31], full),
        Shape::new("max", "the largest board with the most runes", &[100], max),
        Shape::new("bridges", "no two runes touch, so every move is a bridge", &[15, 40], bridges),
        Shape::new("winding", "one trail that must wind up and left", &[16, 40], winding),
        Shape::new("detour", "a free trail that winds past dearer short cuts", &[13, 35], detour)
            .at_least(5),
        Shape::new(
            "goal-from-above",
            "a blank goal, entered only from above",
            &[6, 20],
            from_above,
        )
        .at_least(2),
        Shape::new(
            "goal-from-left",
            "a blank goal, entered only from the left",
            &[7, 21],
            from_left,
        )
        .at_least(2),
        Shape::new("far-goal", "a blank goal behind another blank", &[5, 20], far_goal)
            .at_least(2)
            .without_route(),
        Shape::new("blank-chain", "every way crosses two blanks in a row", &[9, 30], blank_chain)
            .at_least(3)
            .without_route(),
        Shape::new("no-route", "too few runes to get across", &[14, 100], no_route)
            .at_least(2)
            .without_route(),
        Shape::new("one-cell", "the start is the goal", &[1], full).at_most(1),
        Shape::new(
            "one-colour",
            "a plain of free steps, where ties abound",
            &[31, 100],
            one_colour,
        ),
        Shape::new("longest", "the dearest route that the limits allow", &[100], longest),
        Shape::new("listed-twice", "some runes are listed twice", &[8, 20], listed_twice).beyond(),
    ]
}

/// Trails this far apart cannot be joined by a bridge.
const APART: usize = 3;
const BRIDGEABLE: usize = 2;

fn random(rng: &mut Rng, (side, _): Spot) -> Board {
    let percent = rng.within(35..=75);
    let mut board = scatter(rng, side, percent);
    if rng.percent(75) {
        let goal = board.last();
        board[goal] = rune(rng);
    }
    board
}

fn full(rng: &mut Rng, (side, _): Spot) -> Board {
    scatter(rng, side, 100)
}

fn max(rng: &mut Rng, (side, _): Spot) -> Board {
    scatter(rng, side, (100 * MOST_RUNES).div_ceil(side * side).clamp(60, 100))
}

fn one_colour(rng: &mut Rng, size: Spot) -> Board {
    let mut board = full(rng, size);
    board.paint_runes(rng.coin());
    board
}

fn bridges(rng: &mut Rng, (side, _): Spot) -> Board {
    let mut board = scatter(rng, side, 85);
    board.paint(spots(board.size()).filter(|(row, col)| (row + col) % 2 == 1), Square::Blank);
    board
}

fn winding(rng: &mut Rng, (side, _): Spot) -> Board {
    let path = trail(rng, side, APART);
    with_runes(rng, side, path)
}

fn detour(rng: &mut Rng, (side, _): Spot) -> Board {
    let path = trail(rng, side, BRIDGEABLE);
    let mut board = with_runes(rng, side, path);
    board.paint_runes(rng.coin());
    board
}

fn hops(rng: &mut Rng, (side, _): Spot) -> Board {
    let mut path = trail(rng, side, APART);
    let goal = (side - 1, side - 1);
    let mut after_gap = true;
    path.retain(|&spot| {
        after_gap = !after_gap && spot != goal && rng.percent(60);
        !after_gap
    });
    with_runes(rng, side, path)
}

fn longest(rng: &mut Rng, (side, _): Spot) -> Board {
    // Every second spot of the snake is a rune, and there are only so many.
    let mut snakes = (APART..).map(|pitch| snake((side, side), pitch));
    let path = snakes.find(|path| path.len() <= 2 * MOST_RUNES).unwrap_or_default();
    let mut board = with_runes(rng, side, []);
    for (index, spot) in path.into_iter().step_by(2).enumerate() {
        board[spot] = rune_of(rng, index % 2 == 1);
    }
    board
}

fn blank_goal(rng: &mut Rng, size: Spot) -> Board {
    blank_near_goal(random(rng, size), &[])
}

fn from_above(rng: &mut Rng, size: Spot) -> Board {
    blank_near_goal(random(rng, size), &[(0, 1)])
}

fn from_left(rng: &mut Rng, size: Spot) -> Board {
    blank_near_goal(random(rng, size), &[(1, 0)])
}

fn far_goal(rng: &mut Rng, size: Spot) -> Board {
    blank_near_goal(full(rng, size), &[(0, 1), (1, 0)])
}

fn blank_chain(rng: &mut Rng, (side, _): Spot) -> Board {
    let near_bank = rng.within(1..=2 * side - 4);
    blank_band(scatter(rng, side, 90), near_bank..near_bank + 2)
}

fn no_route(rng: &mut Rng, (side, _): Spot) -> Board {
    let near_bank = rng.within(1..=2 * side - 3);
    blank_band(scatter(rng, side, 45), near_bank..near_bank + 3)
}

fn listed_twice(rng: &mut Rng, (side, _): Spot) -> Board {
    let mut board = bridges(rng, (side, side));
    for (index, square) in board.squares.iter_mut().enumerate() {
        if let Square::Rune { listed_twice, .. } = square {
            *listed_twice = index == 0 || rng.percent(30);
        }
    }
    board
}

/// Colours `percent` of the cells. Where that would be too many, it does so only in a band along
/// the diagonal, so that there can still be a route.
fn scatter(rng: &mut Rng, side: usize, percent: usize) -> Board {
    let mut band: Vec<_> = spots((side, side)).collect();
    band.sort_by_key(|(row, col)| row.abs_diff(*col));
    band.truncate((100 * MOST_RUNES).div_ceil(percent));
    let count = (band.len() * percent / 100).clamp(1, MOST_RUNES);
    rng.shuffle(&mut band[1..]);
    band.truncate(count);
    with_runes(rng, side, band)
}

/// A winding path, spread out so that it seldom has more spots than there may be runes.
fn trail(rng: &mut Rng, side: usize, least_pitch: usize) -> Vec<Spot> {
    maze(rng, (side, side), (side * side / (2 * MOST_RUNES)).max(least_pitch)).path
}

fn with_runes(rng: &mut Rng, side: usize, spots: impl IntoIterator<Item = Spot>) -> Board {
    let mut board = Board::from_fn((side, side), |_| Square::Blank);
    spots.into_iter().for_each(|spot| board[spot] = rune(rng));
    board
}

/// Blanks the goal, and the cells so many rows above and columns left of it.
fn blank_near_goal(mut board: Board, offsets: &[Spot]) -> Board {
    let (row, col) = board.last();
    board[(row, col)] = Square::Blank;
    board.paint(offsets.iter().map(|(up, left)| (row - up, col - left)), Square::Blank);
    board
}

/// Blanks the cells at these walking distances from the start.
fn blank_band(mut board: Board, distances: Range<usize>) -> Board {
    let band = spots(board.size()).filter(|(row, col)| distances.contains(&(row + col)));
    board.paint(band, Square::Blank);
    board
}

fn rune(rng: &mut Rng) -> Square {
    let yellow = rng.coin();
    rune_of(rng, yellow)
}

fn rune_of(rng: &mut Rng, yellow: bool) -> Square {
    Square::Rune { yellow, rank: rng.bits() as u16, listed_twice: false }
}
