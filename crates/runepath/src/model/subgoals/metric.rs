//! Lengths as whole numbers, so that routes of the same steps tie exactly.

use std::ops::{Add, Mul};

use super::{Geometry, Point};

/// An unsigned integer that holds lengths.
pub(crate) trait Length:
    bytemuck::Pod
    + Default
    + Ord
    + Send
    + Sync
    + From<u32>
    + Into<u64>
    + Add<Output = Self>
    + Mul<Output = Self>
{
    /// Longer than any route. The sum of two does not overflow.
    const UNREACHED: Self;
    /// The greatest count of diagonal steps that [`Metric`] keeps exact.
    const MOST_DIAGONALS: u64;
}

impl Length for u32 {
    const UNREACHED: Self = Self::MAX / 2;
    const MOST_DIAGONALS: u64 = (1 << 15) - 1;
}

impl Length for u64 {
    const UNREACHED: Self = Self::MAX / 2;
    const MOST_DIAGONALS: u64 = 1 << 29;
}

/// Lengths on a map without walls.
///
/// Which of two routes is shorter depends only on whether the length of a diagonal step lies above
/// or below a fraction, whose denominator is the difference in their counts of such steps. So that
/// length can be replaced by any fraction that has none of those between it and the true value.
#[derive(Clone, Copy)]
pub(crate) struct Metric<L> {
    /// The denominator.
    straight: u32,
    /// The numerator.
    diagonal: u32,
    /// Its inverse, modulo the denominator.
    inverse: u32,
    /// Whether the fraction is the true value.
    is_true: bool,
    /// What takes the place of a step across and a step down, and of one across and one up.
    slants: [L; 2],
}

impl<L: Length> Metric<L> {
    /// `diagonal` is in straight steps, from 1 to 2: below, a zig-zag beats a straight line, and
    /// above, a diagonal step is a detour.
    pub fn new(geometry: Geometry, diagonal: f64) -> Self {
        // The continued fraction of `diagonal`, whose last term may be cut down.
        let (mut above, mut below) = (1 << 52, ((diagonal - 1.0) * (1u64 << 52) as f64) as u64);
        let (mut before, mut fraction) = ([1, 0], [1u64, 1]);
        let is_true = |[p, q]: [u64; 2]| p as f64 / q as f64 == diagonal;
        while !is_true(fraction) && fraction[1] <= L::MOST_DIAGONALS {
            let term = (above / below).min((L::MOST_DIAGONALS - before[1]) / fraction[1] + 1);
            (above, below) = (below, above % below);
            (before, fraction) =
                (fraction, [0, 1].map(|part| before[part] + term * fraction[part]));
        }
        let [p, q] = fraction;
        let inverse = if p * before[1] > q * before[0] { before[1] } else { q - before[1] };
        let slants =
            geometry.diagonals().map(|exists| L::from(if exists { p } else { 2 * q } as u32));
        Self {
            straight: q as u32,
            diagonal: p as u32,
            inverse: inverse as u32,
            is_true: is_true(fraction),
            slants,
        }
    }

    /// The length of a straight step.
    pub fn unit(&self) -> u64 {
        self.straight.into()
    }

    /// Whether routes up to this many straight steps long are compared and counted exactly.
    pub fn is_exact_to(&self, steps: u64) -> bool {
        (self.is_true || steps <= L::MOST_DIAGONALS)
            && steps.saturating_mul(self.unit()) < L::UNREACHED.into()
    }

    #[inline(always)]
    pub fn between(&self, a: Point, b: Point) -> L {
        let (dx, dy) = (a[0] - b[0], a[1] - b[1]);
        let (across, down) = (dx.unsigned_abs(), dy.unsigned_abs());
        let slant = if dx ^ dy < 0 { self.slants[1] } else { self.slants[0] };
        L::from(across.abs_diff(down)) * L::from(self.straight) + L::from(across.min(down)) * slant
    }

    /// Counts of straight and diagonal steps that make up `length`, with as few diagonal as can be.
    pub fn steps(&self, length: L) -> [u64; 2] {
        let (length, unit) = (length.into(), self.unit());
        let diagonals = length % unit * u64::from(self.inverse) % unit;
        [(length - diagonals * u64::from(self.diagonal)) / unit, diagonals]
    }
}
