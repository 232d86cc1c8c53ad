//! Corridors from the top left corner of a board to the bottom right, for shapes to build on.

use super::board::Spot;
use super::rng::Rng;

/// A maze without loops, so that its one path has no short cut.
pub(crate) struct Maze {
    /// Every open spot, those of the path included.
    pub open: Vec<Spot>,
    /// From corner to corner.
    pub path: Vec<Spot>,
}

/// A maze whose corridors lie at least `pitch` apart. Where there is room, its path goes up and
/// left as well as down and right.
pub(crate) fn maze(rng: &mut Rng, size: Spot, pitch: usize) -> Maze {
    const TRIES: usize = 8;
    let (rows, cols) = (lines(size.0, pitch), lines(size.1, pitch));
    let mut maze = carve(rng, &rows, &cols);
    for _ in 1..TRIES {
        let goes = |back: fn(&[Spot]) -> bool| maze.path.windows(2).any(back);
        if goes(|step| step[1].0 < step[0].0) && goes(|step| step[1].1 < step[0].1) {
            break;
        }
        maze = carve(rng, &rows, &cols);
    }
    maze
}

/// The longest kind of path: to and fro along rows that lie at least `pitch` apart.
pub(crate) fn snake((rows, cols): Spot, pitch: usize) -> Vec<Spot> {
    let mut turns = Vec::new();
    for (index, row) in lines(rows, pitch).into_iter().enumerate() {
        let ends = if index % 2 == 0 { [0, cols - 1] } else { [cols - 1, 0] };
        turns.extend(ends.map(|col| (row, col)));
    }
    if turns.last() != Some(&(rows - 1, cols - 1)) {
        turns.pop();
    }
    join(&turns)
}

/// Evenly spread positions that include both edges.
fn lines(length: usize, pitch: usize) -> Vec<usize> {
    let gaps = ((length - 1) / pitch).max(1);
    let mut lines: Vec<_> = (0..=gaps).map(|line| line * (length - 1) / gaps).collect();
    lines.dedup();
    lines
}

/// A random depth-first walk over the crossings of the given rows and columns.
fn carve(rng: &mut Rng, rows: &[usize], cols: &[usize]) -> Maze {
    let spot = |(row, col): Spot| (rows[row], cols[col]);
    let mut maze = Maze { open: vec![(0, 0)], path: Vec::new() };
    let mut seen = vec![vec![false; cols.len()]; rows.len()];
    let mut trail = vec![(0, 0)];
    while let Some(&(row, col)) = trail.last() {
        seen[row][col] = true;
        if (row + 1, col + 1) == (rows.len(), cols.len()) && maze.path.is_empty() {
            maze.path = join(&trail.iter().copied().map(spot).collect::<Vec<_>>());
        }
        let mut around = [
            (row + 1, col),
            (row, col + 1),
            (row.wrapping_sub(1), col),
            (row, col.wrapping_sub(1)),
        ];
        rng.shuffle(&mut around);
        let fresh = |&(row, col): &Spot| row < rows.len() && col < cols.len() && !seen[row][col];
        if let Some(next) = around.into_iter().find(fresh) {
            maze.open.extend(walk(spot((row, col)), spot(next)));
            trail.push(next);
        } else {
            trail.pop();
        }
    }
    maze
}

/// Every spot on the straight lines from each turn to the next.
fn join(turns: &[Spot]) -> Vec<Spot> {
    let legs = turns.windows(2).flat_map(|leg| walk(leg[0], leg[1]));
    std::iter::once(turns[0]).chain(legs).collect()
}

/// The spots after `from`, up to and including `to`, in one row or column.
fn walk(from: Spot, to: Spot) -> impl Iterator<Item = Spot> {
    let towards = |at: usize, to: usize| at + usize::from(at < to) - usize::from(at > to);
    let next = move |&at: &Spot| (at != to).then(|| (towards(at.0, to.0), towards(at.1, to.1)));
    std::iter::successors(Some(from), next).skip(1)
}
