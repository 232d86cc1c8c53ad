//! The three presets against solvers written straight from the statements, which share no code
//! with the engine or its readers. Each lists every legal move, and relaxes until nothing changes.

use std::collections::BTreeMap;
use std::fmt::Write;

use fastrand::Rng;
use runepath_contest::{Generator, Problem, Statement};
use runepath_formats::contest;

type Spot = (i64, i64);

fn around((row, col): Spot) -> [Spot; 4] {
    [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
}

fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn cheapest<State: Copy + Ord>(
    start: State,
    moves: impl Fn(State) -> Vec<(State, i64)>,
    is_goal: impl Fn(State) -> bool,
) -> Option<i64> {
    let mut costs = BTreeMap::from([(start, 0)]);
    loop {
        let before = costs.clone();
        for (&state, cost) in &before {
            for (next, price) in moves(state) {
                let known = costs.entry(next).or_insert(i64::MAX);
                *known = (cost + price).min(*known);
            }
        }
        if costs == before {
            return costs
                .into_iter()
                .filter(|&(state, _)| is_goal(state))
                .map(|(_, cost)| cost)
                .min();
        }
    }
}

/// The walker stands on a cell, which has a colour: its own, or either one by magic.
fn runes(text: &str) -> Option<i64> {
    let numbers = numbers(text);
    let side = numbers[0];
    let colours: BTreeMap<Spot, i64> =
        numbers[2..].chunks(3).map(|n| ((n[0], n[1]), n[2])).collect();
    let moves = |(here, colour): (Spot, i64)| {
        let mut moves = Vec::new();
        for next in around(here) {
            let on_board = (1..=side).contains(&next.0) && (1..=side).contains(&next.1);
            let mut enter =
                |new, magic| moves.push(((next, new), magic + i64::from(new != colour)));
            if let Some(&own) = colours.get(&next) {
                enter(own, 0);
            } else if on_board && colours.contains_key(&here) {
                enter(0, 2);
                enter(1, 2);
            }
        }
        moves
    };
    cheapest(((1, 1), colours[&(1, 1)]), moves, |(here, _)| here == (side, side))
}

/// Any number of jumps, between any two portals.
fn portals(text: &str) -> Option<i64> {
    let numbers = numbers(text);
    let (rows, cols, step) = (numbers[0], numbers[1], numbers[2]);
    let cells =
        (0..).zip(&numbers[3..]).map(|(index, &value)| ((index / cols, index % cols), value));
    let open: BTreeMap<Spot, i64> = cells.filter(|&(_, value)| value != -1).collect();
    let moves = |here: Spot| {
        let steps = around(here).into_iter().filter(|next| open.contains_key(next));
        let exits = open.iter().filter(|&(_, &toll)| toll > 0 && open[&here] > 0);
        let jumps = exits.map(|(&exit, toll)| (exit, open[&here] + toll));
        steps.map(|next| (next, step)).chain(jumps).collect()
    };
    cheapest((0, 0), moves, |here| here == (rows - 1, cols - 1))
}

/// A step onto a letter ends on the other cell with that letter.
fn slides(text: &str) -> Option<i64> {
    let mut open = BTreeMap::new();
    for (row, line) in (0..).zip(text.lines().skip(1)) {
        open.extend(
            (0..).zip(line.chars()).filter(|&(_, c)| c != '#').map(|(col, c)| ((row, col), c)),
        );
    }
    let landing = |spot: Spot| {
        let mark: &char = open.get(&spot)?;
        let twin = open.iter().find(|&(&other, c)| c == mark && c.is_uppercase() && other != spot);
        Some(twin.map_or(spot, |(&other, _)| other))
    };
    let moves = |here| around(here).into_iter().filter_map(landing).map(|to| (to, 1)).collect();
    let (&start, _) = open.iter().find(|&(_, &c)| c == '@').unwrap();
    cheapest(start, moves, |here| open[&here] == '=')
}

fn any_runes(rng: &mut Rng) -> String {
    let (side, percent) = (rng.usize(1..=7), rng.u8(20..90));
    let mut lines = Vec::new();
    for index in 0..side * side {
        if index == 0 || rng.u8(..100) < percent {
            lines.push(format!("{} {} {}\n", index / side + 1, index % side + 1, rng.u8(..2)));
        }
    }
    rng.shuffle(&mut lines);
    format!("{side} {}\n{}", lines.len(), lines.concat())
}

fn any_portals(rng: &mut Rng) -> String {
    let (rows, cols, most) =
        (rng.usize(2..=7), rng.usize(2..=7), [3, 20, 1_000_000_000][rng.usize(..3)]);
    let (walls, portals) = (rng.u8(..60), rng.u8(..30));
    let mut text = format!("{rows} {cols} {}\n", rng.i64(1..=most));
    for index in 0..rows * cols {
        let value = match rng.u8(..100) {
            roll if roll < portals => rng.i64(1..=most),
            roll if roll < portals + walls && index > 0 => -1,
            _ => 0,
        };
        write!(text, "{value}{}", if (index + 1) % cols == 0 { '\n' } else { ' ' }).unwrap();
    }
    text
}

fn any_slides(rng: &mut Rng) -> String {
    let (rows, cols, walls) = (rng.usize(2..=7), rng.usize(2..=7), rng.u8(..70));
    let mut cells: Vec<u8> = b"@=AAZZMMBBQQ"[..rng.usize(2..=12)].to_vec();
    cells.resize_with(rows * cols, || if rng.u8(..100) < walls { b'#' } else { b'.' });
    rng.shuffle(&mut cells);
    let lines: Vec<_> = cells.chunks(cols).map(String::from_utf8_lossy).collect();
    format!("{rows} {cols}\n{}\n", lines.join("\n"))
}

fn compare(problem: Problem, brute_force: fn(&str) -> Option<i64>, any: fn(&mut Rng) -> String) {
    const BOARDS: usize = 2000;
    let mut rng = Rng::with_seed(2017);
    let mut with_route = 0;
    for _ in 0..BOARDS {
        let text = any(&mut rng);
        let answer = contest::solve(text.as_bytes(), Some(problem), 1).unwrap();
        assert_eq!(answer, brute_force(&text), "on\n{text}");
        with_route += usize::from(answer.is_some());
    }
    let balanced = BOARDS / 2..BOARDS * 19 / 20;
    assert!(balanced.contains(&with_route), "{with_route} of {BOARDS} boards have a route");

    // The named shapes reach corners that chance seldom does.
    for side in 3..=11 {
        let generator = Generator::new(Statement::of(problem).guarantees(false), side as u64);
        for planned in generator.size(side).unwrap().set(20) {
            let case = planned.case().unwrap();
            let text = String::from_utf8(case.input).unwrap();
            assert_eq!(
                case.output,
                format!("{}\n", brute_force(&text).unwrap_or(-1)),
                "on\n{text}"
            );
        }
    }
}

#[test]
fn runes_follows_its_statement() {
    compare(Problem::Runes, runes, any_runes);
}

#[test]
fn portals_follows_its_statement() {
    compare(Problem::Portals, portals, any_portals);
}

#[test]
fn slides_follows_its_statement() {
    compare(Problem::Slides, slides, any_slides);
}
