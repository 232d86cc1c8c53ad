//! The reachable cell nearest a goal.

use crate::{Cell, Field};

/// The reached cell nearest any goal in a straight line. Ties go to the cheaper cell, and then to
/// the first in reading order. `goals` are sorted.
pub(crate) fn closest(field: &Field, goals: &[Cell]) -> Option<Cell> {
    let rows: Vec<&[Cell]> = goals.chunk_by(|a, b| a.y == b.y).collect();
    let mut best = None;
    let mut nearest = u64::MAX;
    for (cell, key) in field.keys() {
        // Rows of goals are tried outwards from the cell's, while they can still be near enough.
        let (above, below) = rows.split_at(rows.partition_point(|row| row[0].y < cell.y));
        let is_near = |row: &&&[Cell]| square(row[0].y.abs_diff(cell.y)) <= nearest;
        let near = above.iter().rev().take_while(is_near).chain(below.iter().take_while(is_near));
        let candidate = near.map(|row| (distance_to_row(cell, row), key, cell)).min();
        best = best.into_iter().chain(candidate).min();
        nearest = best.map_or(u64::MAX, |(distance, ..)| distance);
    }
    best.map(|(.., cell)| cell)
}

/// The squared distance to the nearest of some goals that share a row.
fn distance_to_row(cell: Cell, row: &[Cell]) -> u64 {
    let next = row.partition_point(|goal| goal.x < cell.x);
    let beside = &row[next.saturating_sub(1)..row.len().min(next + 1)];
    let distance = |goal: &Cell| square(goal.x.abs_diff(cell.x)) + square(goal.y.abs_diff(cell.y));
    beside.iter().map(distance).min().unwrap_or(u64::MAX)
}

fn square(length: u32) -> u64 {
    u64::from(length).pow(2)
}
