//! Shapes of `slides`. Most draw the inside of a maze, and leave its border to [`framed`].

use super::sketch::{Board, Square};
use crate::input::board::{Spot, spots};
use crate::input::corridors::{maze, snake};
use crate::input::rng::Rng;
use crate::input::shape::Shape;

pub(super) fn all() -> Vec<Shape> {
    vec![
        Shape::new("random", "walls and slides scattered at random", &[12, 30, 6, 100], random),
        Shape::new(
            "bounce",
            "slides in the way, to step off and on again",
            &[9, 40, 6, 120],
            bounce,
        )
        .at_least(5),
        Shape::new("relay", "a route that takes every slide in turn", &[41, 11, 150], relay)
            .at_least(5),
        Shape::new("neighbours", "slides packed side by side", &[7, 9, 5], neighbours),
        Shape::new(
            "cluster",
            "slides crowded round the start, far from the exit",
            &[30, 100],
            cluster,
        )
        .at_least(6),
        Shape::new("winding", "a maze without slides, which winds every way", &[15, 61], winding),
        Shape::new("wide", "far more columns than rows", &[300, 14], wide),
        Shape::new("tall", "far more rows than columns", &[300, 14], tall),
        Shape::new("max", "the largest board, with walls and every slide", &[300], max),
        Shape::new("max-open", "the largest board, with nothing on it", &[300], max_open),
        Shape::new("max-snake", "the longest walk", &[300], max_snake),
        Shape::new("smallest", "the start is next to the exit", &[3], random).at_most(3),
        Shape::new("no-route", "the exit is walled off", &[8, 50], no_route)
            .at_least(4)
            .without_route()
            .beyond(),
        Shape::new("open-border", "no wall around the board", &[6, 40], open_border).beyond(),
        Shape::new("lone-letter", "a letter that appears once", &[7, 30], lone_letter)
            .at_least(4)
            .beyond(),
    ]
}

const LETTERS: usize = 26;

fn random(rng: &mut Rng, size: Spot) -> Board {
    framed(rng, size, sparse)
}

fn wide(rng: &mut Rng, (rows, cols): Spot) -> Board {
    random(rng, ((rows / 3).clamp(3, 7), cols))
}

fn tall(rng: &mut Rng, (rows, cols): Spot) -> Board {
    random(rng, (rows, (cols / 3).clamp(3, 7)))
}

fn neighbours(rng: &mut Rng, size: Spot) -> Board {
    framed(rng, size, |rng, inside| scatter(rng, inside, 10, inside.0 * inside.1 * 2 / 5))
}

/// Each landing here is beside other slides, so a search that queues one twice grows without
/// bound while it walks the corridor below.
fn cluster(rng: &mut Rng, size: Spot) -> Board {
    framed(rng, size, |rng, (rows, cols)| {
        let crowd = ((rows / 2).min(6), cols.min(8));
        let corridor =
            snake((rows - crowd.0, cols), 2).into_iter().map(|(row, col)| (row + crowd.0, col));
        let mut ends: Vec<_> = spots(crowd).collect();
        rng.shuffle(&mut ends);
        let mut board = corridors((rows, cols), ends.iter().copied().chain(corridor));
        for (ends, slide) in ends[1..].as_chunks::<2>().0.iter().zip(slides(rng)) {
            board.paint(ends.iter().copied(), slide);
        }
        board
    })
}

fn max(rng: &mut Rng, size: Spot) -> Board {
    framed(rng, size, |rng, inside| scatter(rng, inside, 25, LETTERS))
}

fn max_open(rng: &mut Rng, size: Spot) -> Board {
    framed(rng, size, |_, inside| corridors(inside, spots(inside)))
}

fn max_snake(rng: &mut Rng, size: Spot) -> Board {
    framed(rng, size, |_, inside| corridors(inside, snake(inside, 2)))
}

fn winding(rng: &mut Rng, size: Spot) -> Board {
    framed(rng, size, |rng, inside| corridors(inside, maze(rng, inside, 2).open))
}

/// Cuts the one path of a maze again and again, with a slide over each cut.
fn relay(rng: &mut Rng, size: Spot) -> Board {
    framed(rng, size, |rng, inside| {
        let maze = maze(rng, inside, 2);
        let mut board = corridors(inside, maze.open);
        let legs = maze.path[1..].chunks_exact((maze.path.len() / (LETTERS + 1)).max(4));
        for (leg, slide) in legs.zip(slides(rng)) {
            board.paint([leg[0], leg[2]], slide);
            board[leg[1]] = Square::Wall;
        }
        board
    })
}

/// Puts slides on the one path of a maze. Each leads to a closed cell of two in the top row.
fn bounce(rng: &mut Rng, size: Spot) -> Board {
    framed(rng, size, |rng, (rows, cols)| {
        let maze = maze(rng, (rows - 2, cols), 2);
        let lowered = |&(row, col): &Spot| (row + 2, col);
        let mut board = corridors((rows, cols), maze.open.iter().map(lowered));
        let mut path: Vec<_> = maze.path[1..].iter().step_by(2).map(lowered).collect();
        rng.shuffle(&mut path);
        let closets = (0..cols - 1).step_by(3);
        for ((col, on_path), slide) in closets.zip(path).zip(slides(rng)) {
            board.paint([on_path, (0, col)], slide);
            board[(0, col + 1)] = Square::Floor;
        }
        board
    })
}

fn no_route(rng: &mut Rng, size: Spot) -> Board {
    framed(rng, size, |rng, inside| {
        let mut board = sparse(rng, inside);
        board.paint([board.last()], Square::Wall);
        board
    })
}

fn open_border(rng: &mut Rng, size: Spot) -> Board {
    let mut board = sparse(rng, size);
    board[(rng.below(size.0), rng.below(size.1))] = Square::Exit;
    board
}

fn lone_letter(rng: &mut Rng, size: Spot) -> Board {
    framed(rng, size, |rng, inside| {
        let mut board = scatter(rng, inside, 20, 0);
        board.paint([board.last()], slides(rng)[0]);
        board
    })
}

/// Draws the inside, and puts a border round it with the exit beside its last cell. The whole is
/// turned and mirrored at random, so that the exit may be on any side.
fn framed(rng: &mut Rng, size: Spot, draw: impl FnOnce(&mut Rng, Spot) -> Board) -> Board {
    let (turned, upside_down, mirrored) = (rng.coin(), rng.coin(), rng.coin());
    let turn = |(row, col): Spot| if turned { (col, row) } else { (row, col) };
    let inside = draw(rng, turn((size.0 - 2, size.1 - 2)));
    Board::from_fn(size, |(row, col)| {
        let row = if upside_down { size.0 - 1 - row } else { row };
        let col = if mirrored { size.1 - 1 - col } else { col };
        let (row, col) = turn((row, col));
        if (1..=inside.rows).contains(&row) && (1..=inside.cols).contains(&col) {
            inside[(row - 1, col - 1)]
        } else if (row, col) == (inside.rows, inside.cols + 1) {
            Square::Exit
        } else {
            Square::Wall
        }
    })
}

fn sparse(rng: &mut Rng, size: Spot) -> Board {
    let (wall_percent, slides) = (rng.within(5..=35), rng.within(1..=1 + size.0 * size.1 / 8));
    scatter(rng, size, wall_percent, slides)
}

/// Random walls, the start, and up to `most_slides` slides.
fn scatter(rng: &mut Rng, size: Spot, wall_percent: usize, most_slides: usize) -> Board {
    let square = |_| if rng.percent(wall_percent) { Square::Wall } else { Square::Floor };
    let mut board = Board::from_fn(size, square);
    board.paint([board.last()], Square::Floor);
    let mut free: Vec<_> = spots(size).collect();
    rng.shuffle(&mut free);
    board[free[0]] = Square::Start;
    for (ends, slide) in free[1..].as_chunks::<2>().0.iter().zip(slides(rng)).take(most_slides) {
        board.paint(ends.iter().copied(), slide);
    }
    board
}

/// Walls everywhere but on `open`, whose first spot is the start.
fn corridors(size: Spot, open: impl IntoIterator<Item = Spot>) -> Board {
    let mut board = Board::from_fn(size, |_| Square::Wall);
    let mut open = open.into_iter();
    board.paint(open.next(), Square::Start);
    board.paint(open, Square::Floor);
    board
}

/// Every slide, in a random order.
fn slides(rng: &mut Rng) -> Vec<Square> {
    let mut slides: Vec<_> = (b'A'..=b'Z').map(|letter| Square::Slide { letter }).collect();
    rng.shuffle(&mut slides);
    slides
}
