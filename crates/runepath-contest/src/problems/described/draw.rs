//! Drawing a case of a described problem: the vars, then the walls, the tiles and the numbers.

use std::ops::RangeInclusive;
use std::sync::Arc;

use runepath::Terrain;

use super::kit::{Kit, Square, nearest_unnamed};
use super::settle::settle;
use super::sketch::Instance;
use crate::input::board::{Board, Spot, spots};
use crate::input::corridors::{maze, snake};
use crate::input::rng::Rng;

/// Where the walls are. A problem that has none gets dear cells in their place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    Scatter,
    Open,
    Maze,
    Corridor,
    Sealed,
}

/// What is not left to chance.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bias {
    None,
    Rare(usize),
    Common(usize),
    Least(usize),
    Most(usize),
    /// Every var that does not measure the board is at its greatest.
    Dearest,
}

impl Bias {
    /// The end of its range that a var is held to.
    fn end(self, kit: &Kit, var: usize, range: &RangeInclusive<i64>) -> Option<i64> {
        match self {
            Self::Least(held) if held == var => Some(*range.start()),
            Self::Most(held) if held == var => Some(*range.end()),
            Self::Dearest if !kit.is_length(var) => Some(*range.end()),
            _ => None,
        }
    }
}

pub(super) fn draw(
    kit: &Arc<Kit>,
    layout: Layout,
    bias: Bias,
    rng: &mut Rng,
    size: Spot,
) -> Instance {
    // Keys, turns and the like matter most where walls leave few ways round.
    let is_free = layout == Layout::Scatter && !matches!(bias, Bias::None | Bias::Dearest);
    let layout = if is_free && rng.percent(30) { Layout::Maze } else { layout };
    let (values, size) = choose_vars(kit, bias, rng, roomy(kit, size));
    let board = Board::from_fn(size, |_| kit.ground);
    let mut instance = Instance { kit: kit.clone(), values, board };

    let (start, goal) = match (layout, kit.problem.ends_on_border) {
        (Layout::Scatter, _) => (random_spot(rng, size), random_spot(rng, size)),
        (_, true) => ((size.0 / 2, size.1 / 2), (0, 0)),
        (_, false) => ((0, 0), instance.board.last()),
    };
    for (place, spot) in [(kit.problem.start, start), (kit.problem.goal, goal)] {
        let is_held = |var: Option<usize>| matches!(bias, Bias::Least(held) | Bias::Most(held) if var == Some(held));
        if let Some(place) = place.filter(|place| !place.iter().any(|term| is_held(term.var))) {
            instance.move_end(place, spot);
        }
    }
    instance.clamp_vars();
    for place in [kit.problem.start, kit.problem.goal].into_iter().flatten() {
        instance.move_end(place, instance.spot(place));
    }
    let start = kit.problem.start.map_or(start, |place| instance.spot(place));

    let is_closed = walls(layout, rng, size, start);
    let wanted = wanted_counts(&instance, bias, rng);
    scatter(&mut instance, &is_closed, &wanted, layout, bias, rng);
    for (spot, is_start) in [(goal, false), (start, true)] {
        let marks = |kind: &&Square| {
            if is_start { kit.tile(**kind).is_start } else { kit.tile(**kind).is_goal }
        };
        if let Some(&kind) = kit.kinds.iter().find(marks) {
            instance.board[spot] = kind;
        }
    }
    choose_lengths(&mut instance, bias, &wanted);
    settle(&mut instance, wanted, rng);
    let has_dear_cells = kit.closed.is_none() && (layout != Layout::Scatter || rng.coin());
    choose_numbers(&mut instance, has_dear_cells.then_some(&is_closed), bias, rng);
    instance.sync();
    instance
}

fn random_spot(rng: &mut Rng, (rows, cols): Spot) -> Spot {
    (rng.below(rows), rng.below(cols))
}

/// The allowed size nearest to `size` that has room for the cells which every case must have.
fn roomy(kit: &Kit, size: Spot) -> Spot {
    let problem = &kit.problem;
    let least = |range: RangeInclusive<i64>| (*range.start()).max(0) as usize;
    let counted = problem
        .tiles
        .iter()
        .filter_map(|tile| tile.count)
        .map(|count| least(count.extent(&problem.vars)));
    let listed = kit.lists().map(|(_, list)| least(list.count.extent(&problem.vars)));
    let needed = counted.sum::<usize>().max(listed.sum());

    let [rows, cols] = &kit.sides;
    let allowed = |(row, col): Spot| {
        (row.clamp(*rows.start(), *rows.end()), col.clamp(*cols.start(), *cols.end()))
    };
    let mut size = allowed(size);
    while size.0 * size.1 < needed {
        let larger = [(size.0, size.1 + 1), (size.0 + 1, size.1)].map(allowed);
        match larger
            .into_iter()
            .filter(|&larger| larger != size)
            .min_by_key(|size| size.0.max(size.1))
        {
            Some(larger) => size = larger,
            None => break,
        }
    }
    if problem.size[0].var.is_some() && problem.size[0].var == problem.size[1].var {
        size = (size.0.max(size.1), size.0.max(size.1));
    }
    size
}

/// The vars, and the size that they give.
fn choose_vars(kit: &Kit, bias: Bias, rng: &mut Rng, size: Spot) -> (Vec<i64>, Spot) {
    let problem = &kit.problem;
    let mut values = vec![0; problem.vars.len()];
    for (at, var) in problem.vars.iter().enumerate() {
        let range = var.bounds.range(&values);
        let side = problem.size.iter().zip([size.0, size.1]).find(|(side, _)| side.var == Some(at));
        let value =
            side.map(|(side, cells)| cells as i64 - side.offset).or(bias.end(kit, at, &range));
        let value = value.unwrap_or_else(|| {
            let part = part_of(rng, &range, size);
            within(rng, &part)
        });
        values[at] = value.min(*range.end()).max(*range.start());
    }
    let [rows, cols] = problem.size.map(|side| side.value(&values).max(1) as usize);
    (values, (rows, cols))
}

/// A part of a range to choose from: mostly small numbers, among which ties and near misses are
/// common, or those of the order of a walk across the board.
fn part_of(rng: &mut Rng, range: &RangeInclusive<i64>, (rows, cols): Spot) -> RangeInclusive<i64> {
    let (least, most) = (*range.start(), *range.end());
    let near_zero = |reach: usize| {
        let (middle, reach) = (0.min(most).max(least), reach as i64);
        middle.saturating_sub(reach).max(least)..=middle.saturating_add(reach).min(most)
    };
    match rng.below(10) {
        0..2 => near_zero(3),
        2..5 => near_zero(9),
        5..7 => near_zero(4 * (rows + cols)),
        7..9 => least..=most,
        _ => (most - most.abs() / 10).max(least)..=most,
    }
}

fn within(rng: &mut Rng, range: &RangeInclusive<i64>) -> i64 {
    let span = u128::from(range.end().abs_diff(*range.start())) + 1;
    range.start().wrapping_add_unsigned(((u128::from(rng.bits()) * span) >> 64) as u64)
}

fn walls(layout: Layout, rng: &mut Rng, size: Spot, start: Spot) -> Board<bool> {
    let (percent, radius) = (rng.within(5..=35), rng.within(1..=1 + size.0.min(size.1) / 3));
    let mut is_closed = Board::from_fn(size, |(row, col)| match layout {
        Layout::Scatter => rng.percent(percent),
        Layout::Open => false,
        Layout::Maze | Layout::Corridor => true,
        // Two cells thick, against leaps and bridges.
        Layout::Sealed => {
            (radius..radius + 2).contains(&row.abs_diff(start.0).max(col.abs_diff(start.1)))
        }
    });
    match layout {
        Layout::Maze => is_closed.paint(maze(rng, size, 2).open, false),
        Layout::Corridor => is_closed.paint(snake(size, 2), false),
        _ => {}
    }
    is_closed
}

/// The range of each tile's count. Starts, goals and other scarce tiles get one number.
fn wanted_counts(instance: &Instance, bias: Bias, rng: &mut Rng) -> Vec<RangeInclusive<usize>> {
    const SCARCE: usize = 8;
    let tiles = instance.kit.problem.tiles.iter().enumerate();
    let wanted = tiles.map(|(at, tile)| {
        let range = tile
            .count
            .map_or(tile.is_start.into()..=i64::MAX, |count| count.range(&instance.values));
        let [least, most] = [range.start(), range.end()]
            .map(|&count| count.clamp(0, instance.board.area() as i64) as usize);
        let few = least.max(1).min(most);
        let count = match bias {
            Bias::Common(common) if common == at => {
                return most.min(SCARCE).min(instance.board.area() / 2).max(least)..=most;
            }
            Bias::Rare(rare) if rare == at => rng.pick(&[least, few, few]),
            _ if tile.count.is_none() && (tile.is_start || tile.is_goal) => few,
            _ if tile.is_start || tile.is_goal => rng.within(few..=most.min(few + 2)),
            _ if *range.end() <= SCARCE as i64 => {
                rng.within(least.min(most)..=most).max(rng.within(least.min(most)..=most))
            }
            _ => return least..=most,
        };
        count..=count
    });
    wanted.collect()
}

/// Fills the open cells with a random mix of tiles, and the others with walls.
fn scatter(
    instance: &mut Instance,
    is_closed: &Board<bool>,
    wanted: &[RangeInclusive<usize>],
    layout: Layout,
    bias: Bias,
    rng: &mut Rng,
) {
    let kit = instance.kit.clone();
    let is_usual = kit.tile(kit.ground).is_plain || kit.is_other(kit.ground);
    let scale = if is_usual { rng.pick(&[2, 8, 20, 60]) } else { 100 };
    let mut urn = Vec::new();
    for &kind in &kit.kinds {
        let (tile, at) = (kit.tile(kind), usize::from(kind.tile));
        let is_wall = tile.terrain == Terrain::Wall;
        let tickets = match bias {
            Bias::Common(common) if common == at => {
                if is_wall {
                    60
                } else {
                    250
                }
            }
            _ if kind == kit.ground => 100,
            _ if wanted[at].start() == wanted[at].end() || is_wall || Some(kind) == kit.closed => 0,
            _ if layout == Layout::Open && is_usual && rng.coin() => 0,
            _ => rng.pick(&[0, 1, 1, 1, 2]) * scale,
        };
        urn.extend(std::iter::repeat_n(kind, tickets));
    }
    for spot in spots(is_closed.size()) {
        instance.board[spot] =
            kit.closed.filter(|_| is_closed[spot]).unwrap_or_else(|| rng.pick(&urn));
    }
}

/// Lets each list be as long as the drawing made it, within its range, and as the counts need.
fn choose_lengths(instance: &mut Instance, bias: Bias, wanted: &[RangeInclusive<usize>]) {
    let kit = instance.kit.clone();
    let counts = instance.counts();
    for (block, list) in kit.lists() {
        let Some(var) = list.count.var.filter(|&var| !kit.is_size(var)) else { continue };
        let range = kit.problem.vars[var].bounds.range(&instance.values);
        // A tile that only this list gives must be on it as often as its count says.
        let is_only_here = |tile: usize| {
            let mut kinds =
                kit.kinds.iter().filter(|kind| usize::from(kind.tile) == tile).peekable();
            kinds.peek().is_some() && kinds.all(|kind| kind.block == block)
        };
        let mut length = instance.length(block);
        for tile in (0..counts.len()).filter(|&tile| is_only_here(tile)) {
            length = length + counts[tile].min(*wanted[tile].end()).max(*wanted[tile].start())
                - counts[tile];
        }
        let held = bias
            .end(&kit, var, &range)
            .map(|end| end.saturating_add(list.count.offset).max(0) as usize);
        instance.set(list.count, held.unwrap_or(length).min(instance.board.area()), 0);
    }
    instance.clamp_vars();
}

/// Gives `other` its numbers, and each listed cell its place on its list.
fn choose_numbers(
    instance: &mut Instance,
    is_dear: Option<&Board<bool>>,
    bias: Bias,
    rng: &mut Rng,
) {
    let kit = instance.kit.clone();
    let ranges =
        Vec::from_iter(kit.problem.vars.iter().map(|var| var.bounds.range(&instance.values)));
    let parts =
        Vec::from_iter(ranges.iter().map(|range| part_of(rng, range, instance.board.size())));
    for (at, square) in instance.board.squares.iter_mut().enumerate() {
        if kit.list(*square).is_some() {
            square.rank = rng.bits() as u16;
        }
        let Some(var) = kit.value_var(*square).filter(|_| kit.is_other(*square)) else { continue };
        let range = &ranges[var];
        let dear = is_dear.is_some_and(|is_dear| is_dear.squares[at]).then(|| *range.end());
        let number =
            bias.end(&kit, var, range).or(dear).unwrap_or_else(|| within(rng, &parts[var]));
        square.number = nearest_unnamed(number, range, &kit.problem.tiles).unwrap_or(number);
    }
}
