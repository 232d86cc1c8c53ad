//! What steers the sweep towards the goals, as in A*.

use fearless_simd::dispatch;

use super::lanes::MOST;
use super::patch_grid::Area;
use crate::grid::{Arithmetic, Key, UNREACHED, ones};
use crate::search::heuristic::Distance;
use crate::search::labels::Labels;
use crate::search::landmarks::LandmarkBound;

/// A lower bound on the rest of a route.
#[derive(Clone, Copy)]
pub(in crate::kernel) enum Bound<'a> {
    /// From a whole patch, where it is too weak to be worth finding for each cell.
    PatchDistance(Distance<'a>),
    CellDistance(Distance<'a>),
    Landmarks(LandmarkBound<'a>),
}

/// By direction: the least that a route can cost through a shared cell whose label has fallen.
pub(super) type Estimates = [Key; 8];

impl Bound<'_> {
    pub(super) fn is_by_cell(&self) -> bool {
        !matches!(self, Self::PatchDistance(_))
    }

    /// Asks for the memory that [`estimates`](Self::estimates) may read, which is seldom in a cache.
    #[inline(always)]
    pub(super) fn prefetch(&self, area: Area) {
        let Self::Landmarks(landmarks) = self else { return };
        for y in 0..area.height {
            let is_side = y == 0 || y == area.height - 1;
            let step = if is_side { 4 } else { area.width };
            (0..area.width).step_by(step).for_each(|x| landmarks.prefetch(area.row(y) + x));
            landmarks.prefetch(area.row(y) + area.width - 1);
        }
    }

    /// `None` unless it is by cell.
    pub(super) fn estimates<A: Arithmetic>(
        &self,
        labels: &Labels,
        area: Area,
        fallen: &[u16; MOST],
    ) -> Option<Estimates> {
        dispatch!(crate::grid::simd::level(), _ => match self {
            Self::PatchDistance(_) => None,
            Self::CellDistance(distance) => Some(estimates::<A>(labels, area, fallen,
                #[inline(always)]
                |cell| distance.remaining::<A>(cell),
            )),
            Self::Landmarks(landmarks) => Some(estimates::<A>(labels, area, fallen,
                #[inline(always)]
                |cell| landmarks.remaining::<A>(cell),
            )),
        })
    }
}

#[inline(always)]
fn estimates<A: Arithmetic>(
    labels: &Labels,
    area: Area,
    fallen: &[u16; MOST],
    remaining: impl Fn(u32) -> Key,
) -> Estimates {
    let (right, bottom) = (area.width - 1, area.height - 1);
    let column = |x: usize| fallen.iter().rev().fold(0, |bits, &row| bits << 1 | row >> x & 1);
    let [top_left, bottom_left, pitch] = [area.row(0), area.row(bottom), area.row(1) - area.row(0)];
    // Each is a first cell, the step to the next, and which of them have fallen.
    let shared = [
        (top_left + right, pitch, column(right)),
        (bottom_left, 1, fallen[bottom]),
        (top_left, pitch, column(0)),
        (top_left, 1, fallen[0]),
        (bottom_left, 1, fallen[bottom] & 1 << right),
        (bottom_left, 1, fallen[bottom] & 1),
        (top_left, 1, fallen[0] & 1),
        (top_left, 1, fallen[0] & 1 << right),
    ];
    let mut least = [UNREACHED; 8];
    for (least, (first, step, bits)) in least.iter_mut().zip(shared) {
        for nth in ones(bits.into()) {
            let cell = first + nth * step;
            *least = A::add(labels.get(cell), remaining(cell as u32)).min(*least);
        }
    }
    least
}
