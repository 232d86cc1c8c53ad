//! Heading straight for the goals among states that tie.
//!
//! On open ground, a whole region between start and goal ties in A*'s order, and a bucket at a time
//! would label all of it. A dive instead expands one state at a time, each a successor of the last.
//! That changes only the order within a bucket, which is free.

use super::heuristic::Distance;
use crate::grid::Key;

/// The expansions before the first dive. Labelling all ties leaves the tracer more choice, and so
/// gives routes with fewer turns; a short search can afford that.
const DELAY: isize = 1024;
/// One at a time, expansions are slow. So a dive begins only while at most one in this many has
/// been made that way.
const SHARE: isize = 32;
/// A dive ends after this many expansions that come no nearer.
const PATIENCE: u32 = 24;

pub(super) struct Dive<'a> {
    pub distance: Distance<'a>,
    credit: isize,
    /// The least distance of this dive, and how many more expansions may fail to beat it.
    record: u32,
    patience: u32,
    /// The cell that was expanded last, and the one straight on from it.
    last: [u32; 2],
}

impl<'a> Dive<'a> {
    pub fn new(distance: Distance<'a>) -> Self {
        Self { distance, credit: -DELAY, record: 0, patience: 0, last: [0; 2] }
    }

    /// Whether to dive from a batch of this size.
    #[inline(always)]
    pub fn begins(&mut self, batch: usize) -> bool {
        self.credit += batch as isize;
        (self.record, self.patience) = (u32::MAX, PATIENCE);
        self.credit > 0
    }

    /// Takes out the node to expand next: of those from `fresh` on, the one straight on if that
    /// comes nearer, or else the nearest. With none, the dive backs up. `None` ends it.
    pub fn next<N: Copy>(
        &mut self,
        nodes: &mut Vec<(Key, N)>,
        fresh: usize,
        cell_of: impl Fn(N) -> u32,
    ) -> Option<(Key, N)> {
        let choices = fresh.min(nodes.len().checked_sub(1)?)..nodes.len();
        self.credit -= SHARE + 2 * choices.len() as isize;
        let rank = |at: usize| {
            let cell = cell_of(nodes[at].1);
            let distance = self.distance.goals.manhattan(cell);
            (cell != self.last[1] || distance >= self.record, distance, cell, at)
        };
        let (_, distance, cell, at) = choices.map(rank).min()?;
        self.patience =
            if distance < self.record { PATIENCE } else { self.patience.checked_sub(1)? };
        self.record = self.record.min(distance);
        self.last = [cell, (2 * cell).wrapping_sub(self.last[0])];
        Some(nodes.swap_remove(at))
    }
}
