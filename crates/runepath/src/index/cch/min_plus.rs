//! Dense vector and matrix arithmetic with (min, +) in the place of (+, x).
//!
//! These are plain loops over arrays, which the compiler turns into the vector instructions of
//! whichever function they are inlined in.

use std::array::from_fn;

use crate::model::subgoals::Length;

pub(super) const LANES: usize = 8;

/// Rows of lengths are padded to whole vectors.
pub(super) type Lanes<L> = [L; LANES];

#[inline(always)]
fn lowered<L: Length>(lengths: Lanes<L>, via: L, onward: Lanes<L>) -> Lanes<L> {
    from_fn(|lane| lengths[lane].min(via + onward[lane]))
}

/// Lowers each of `lengths` to `via` plus the same entry of `row`.
#[inline(always)]
pub(super) fn relax<L: Length>(lengths: &mut [Lanes<L>], via: L, row: &[Lanes<L>]) {
    for (lengths, &onward) in lengths.iter_mut().zip(row) {
        *lengths = lowered(*lengths, via, onward);
    }
}

/// How many vectors of a table are read at once. It must be followed by as many, of any value.
pub(super) const STRIP: usize = 4;

/// Lists for each column of an upper triangular `table` its least entry in some `rows`, each of
/// which is given in order with a length to add. Lengths of no meaning follow.
#[inline(always)]
pub(super) fn least_of_rows<L: Length>(
    table: &[Lanes<L>],
    vectors: usize,
    rows: &[(u32, L)],
    least: &mut Vec<L>,
) {
    least.clear();
    for first in (0..vectors).step_by(STRIP) {
        let rows = rows.iter().take_while(|&&(row, _)| (row as usize) < (first + STRIP) * LANES);
        let starts = rows.map(|&(row, via)| (row as usize * vectors + first, via));
        least.extend_from_slice(&least_of_strips(table, starts));
    }
}

/// The least entries of the strips that begin at some `starts`, each with a length to add.
#[inline(always)]
pub(super) fn least_of_strips<L: Length>(
    table: &[Lanes<L>],
    starts: impl Iterator<Item = (usize, L)>,
) -> [L; STRIP * LANES] {
    let mut strip = [L::UNREACHED; STRIP * LANES];
    for (start, via) in starts {
        for (least, &onward) in strip.iter_mut().zip(table[start..start + STRIP].as_flattened()) {
            *least = (via + onward).min(*least);
        }
    }
    strip
}

/// The least of `a[i] + b[i]`.
#[inline(always)]
pub(super) fn least_sum<L: Length>(a: &[L], b: &[L]) -> L {
    a.iter().zip(b).fold(L::UNREACHED, |least, (&a, &b)| least.min(a + b))
}

/// Lowers `entries` to the `triangle` of lengths between its `columns`.
#[inline(always)]
pub(super) fn merge<L: Length>(
    entries: &mut [L],
    stride: usize,
    columns: &[u32],
    mut triangle: &[L],
) {
    for (index, &row) in columns.iter().enumerate() {
        let (row, later) = (&mut entries[row as usize * stride..][..stride], &columns[index + 1..]);
        for (&column, &length) in later.iter().zip(triangle) {
            let entry = &mut row[column as usize];
            *entry = length.min(*entry);
        }
        triangle = &triangle[later.len()..];
    }
}

/// Lets the routes in the upper triangle of `matrix` pass through any earlier of its first `own`
/// nodes. A block of rows is done at once, so that each vector loaded serves them all.
#[inline(always)]
pub(super) fn eliminate<L: Length>(
    matrix: &mut [Lanes<L>],
    vectors: usize,
    own: usize,
    pivots: &mut Vec<usize>,
) {
    for block in 0..vectors {
        let (done, rows) = matrix.split_at_mut(block * LANES * vectors);
        pivots.clear();
        pivots.extend(
            (0..own.min(block * LANES))
                .map(|row| row * vectors)
                .filter(|row| done[row + block] != [L::UNREACHED; LANES]),
        );
        for some in pivots.chunks(32) {
            for vector in block..vectors {
                let mut least: [Lanes<L>; LANES] = from_fn(|row| rows[row * vectors + vector]);
                for pivot in some {
                    let (vias, onward) = (&done[pivot + block], done[pivot + vector]);
                    for (least, &via) in least.iter_mut().zip(vias) {
                        *least = lowered(*least, via, onward);
                    }
                }
                for (row, least) in least.into_iter().enumerate() {
                    rows[row * vectors + vector] = least;
                }
            }
        }
        for pivot in 0..own.saturating_sub(block * LANES).min(LANES) {
            let (above, below) = rows.split_at_mut((pivot + 1) * vectors);
            let onward = &above[pivot * vectors + block..];
            for (row, &via) in below.chunks_exact_mut(vectors).zip(&onward[0][pivot + 1..]) {
                relax(&mut row[block..], via, onward);
            }
        }
    }
}

/// Lets the routes in the first `own` rows pass through any later of those nodes too, and clears
/// what lies on and below the diagonal.
#[inline(always)]
pub(super) fn close<L: Length>(matrix: &mut [Lanes<L>], vectors: usize, own: usize) {
    for index in (0..own).rev() {
        let (row, later) = matrix[index * vectors..own * vectors].split_at_mut(vectors);
        row[index / LANES][..=index % LANES].fill(L::UNREACHED);
        for (next, onward) in (index + 1..).zip(later.chunks_exact(vectors)) {
            let via = row.as_flattened()[next];
            if via < L::UNREACHED {
                relax(&mut row[next / LANES..], via, &onward[next / LANES..]);
            }
        }
    }
}
