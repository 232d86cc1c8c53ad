//! Dense vector and matrix arithmetic with (min, +) in the place of (+, x).

use fearless_simd::{f64x4, prelude::*};

pub(super) const LANES: usize = 4;

/// Rows of lengths are padded to whole vectors.
pub(super) type Lanes = [f64; LANES];

pub(super) const UNREACHED: Lanes = [f64::INFINITY; LANES];

/// Like `f64::min`, without its slow care for NaN.
#[inline(always)]
pub(super) fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// Lowers each of `lengths` to `via` plus the same entry of `row`.
#[inline(always)]
pub(super) fn relax<S: Simd>(simd: S, lengths: &mut [Lanes], via: f64, row: &[Lanes]) {
    let via = f64x4::splat(simd, via);
    for (length, onward) in lengths.iter_mut().zip(row) {
        let through = via + f64x4::load_array_ref(simd, onward);
        through.min(f64x4::load_array_ref(simd, length)).store_array(length);
    }
}

/// The least of `a[i] + b[i]`, for two slices of one length.
#[inline(always)]
pub(super) fn least_sum<S: Simd>(simd: S, a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks(), b.as_chunks());
    let mut least = f64x4::splat(simd, f64::INFINITY);
    for (a, b) in a.iter().zip(b) {
        least = least.min(f64x4::load_array_ref(simd, a) + f64x4::load_array_ref(simd, b));
    }
    let rest = a_rest.iter().zip(b_rest).map(|(a, b)| a + b);
    rest.fold(lesser(lesser(least[0], least[1]), lesser(least[2], least[3])), lesser)
}

/// Lowers `entries` to the `triangle` of lengths between its `columns`.
#[inline(always)]
pub(super) fn merge(entries: &mut [f64], stride: usize, columns: &[u32], mut triangle: &[f64]) {
    for (index, &row) in columns.iter().enumerate() {
        let (row, later) = (&mut entries[row as usize * stride..][..stride], &columns[index + 1..]);
        for (&column, &length) in later.iter().zip(triangle) {
            let entry = &mut row[column as usize];
            *entry = lesser(length, *entry);
        }
        triangle = &triangle[later.len()..];
    }
}

/// Lets the routes in the upper triangle of `matrix` pass through any earlier of its first `own`
/// nodes. Four rows are done at once, so that each vector loaded serves four sums.
#[inline(always)]
pub(super) fn eliminate<S: Simd>(simd: S, matrix: &mut [Lanes], vectors: usize, own: usize) {
    let mut pivots = Vec::with_capacity(own);
    for block in 0..vectors {
        let (done, rows) = matrix.split_at_mut(block * LANES * vectors);
        pivots.clear();
        pivots.extend(
            (0..own.min(block * LANES))
                .map(|row| row * vectors)
                .filter(|row| done[row + block] != UNREACHED),
        );
        for some in pivots.chunks(16) {
            for vector in block..vectors {
                let mut least: [f64x4<S>; LANES] = std::array::from_fn(|row| {
                    f64x4::load_array_ref(simd, &rows[row * vectors + vector])
                });
                for pivot in some {
                    let onward = f64x4::load_array_ref(simd, &done[pivot + vector]);
                    for (least, via) in least.iter_mut().zip(done[pivot + block]) {
                        *least = least.min(onward + via);
                    }
                }
                for (row, least) in least.into_iter().enumerate() {
                    least.store_array(&mut rows[row * vectors + vector]);
                }
            }
        }
        for pivot in 0..own.saturating_sub(block * LANES).min(LANES) {
            let (above, below) = rows.split_at_mut((pivot + 1) * vectors);
            let onward = &above[pivot * vectors + block..];
            for (row, &via) in below.chunks_exact_mut(vectors).zip(&onward[0][pivot + 1..]) {
                relax(simd, &mut row[block..], via, onward);
            }
        }
    }
}
