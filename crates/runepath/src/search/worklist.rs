//! Choosing among neighbours without branching on them.
//!
//! On a random map no branch about a neighbour can be predicted, and its label is rarely in the
//! nearest cache. So kernels work in short passes over a chunk of nodes: each pass writes every
//! candidate to a list, whose end moves on only if the candidate passes. With nothing to
//! mispredict, the processor has many loads in flight at once.

use crate::grid::{Arithmetic, Direction, Key, MEMBERS};
use crate::model::Model;

/// How many nodes are taken at a time.
pub(crate) const CHUNK: usize = 64;

/// Room for eight directions from each node of a chunk.
pub(crate) const ROOM: usize = CHUNK * 8;

/// A list of at most [`ROOM`] items, in borrowed storage.
pub(crate) struct Worklist<'a, T> {
    items: &'a mut [T; ROOM],
    len: usize,
}

impl<'a, T> Worklist<'a, T> {
    #[inline(always)]
    pub fn new(items: &'a mut [T; ROOM]) -> Self {
        Self { items, len: 0 }
    }

    /// Must not be called when full.
    #[inline(always)]
    pub fn push_if(&mut self, keep: bool, item: T) {
        debug_assert!(self.len < ROOM);
        self.items[self.len % ROOM] = item;
        self.len += usize::from(keep);
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Empties the list, and returns what it held.
    #[inline(always)]
    pub fn take(&mut self) -> &mut [T] {
        &mut self.items[..std::mem::take(&mut self.len)]
    }
}

/// The steps from a chunk's nodes that may be worth pricing: each a node's position in the chunk,
/// times eight, plus a direction.
pub(crate) struct Candidates<'a> {
    items: &'a mut [u32; ROOM + 4],
    len: usize,
}

impl<'a> Candidates<'a> {
    #[inline(always)]
    pub fn new(items: &'a mut [u32; ROOM + 4]) -> Self {
        Self { items, len: 0 }
    }

    /// Adds `first` plus each member of a set of four.
    #[inline(always)]
    fn push_set(&mut self, first: usize, set: usize) {
        // Not every x86-64 CPU can count bits.
        const COUNTS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        let candidates = MEMBERS[set % 16].map(|member| member + first as u32);
        self.items[self.len % ROOM..][..4].copy_from_slice(&candidates);
        self.len += usize::from(COUNTS[set % 16]);
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Visits each candidate's node and direction, and keeps those that pass.
    #[inline(always)]
    pub fn retain(&mut self, mut keep: impl FnMut(usize, Direction) -> bool) {
        for at in 0..std::mem::take(&mut self.len) {
            let item = self.items[at % ROOM];
            self.items[self.len % ROOM] = item;
            self.len += usize::from(keep(item as usize / 8, Direction((item % 8) as u8)));
        }
    }

    /// Each candidate's node and direction.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (usize, Direction)> {
        self.items[..self.len].iter().map(|&item| (item as usize / 8, Direction((item % 8) as u8)))
    }
}

/// Finds the steps that would be an improvement if they cost as little as any step can.
#[derive(Clone, Copy)]
pub(crate) struct Lookahead {
    pub offsets: [u32; 8],
    /// The least that a straight and a diagonal step cost.
    floors: [Key; 2],
}

impl Lookahead {
    pub fn new<A: Arithmetic>(model: &Model<A>) -> Self {
        let [x, y, diagonal] = [0, 1, 4].map(|d| model.cheapest_step(Direction(d)));
        let offsets = std::array::from_fn(|d| {
            model.board.lattice.offset(Direction(d as u8), model.is_backward())
        });
        Self { offsets, floors: [x.min(y), diagonal] }
    }

    /// Adds the steps through `exits` from a chunk's `nth` node, which has the label `key`.
    /// `is_of_use` is told a cell, which may be off the map, and the least key that could arrive there.
    #[inline(always)]
    pub fn look<A: Arithmetic, const MOVES: usize>(
        &self,
        candidates: &mut Candidates,
        (nth, cell, key): (usize, u32, Key),
        exits: u8,
        is_of_use: impl Fn(usize, Key) -> bool,
    ) {
        for first in (0..MOVES).step_by(4) {
            let (least, mut wanted) = (A::add(key, self.floors[first / 4]), 0);
            for offset in self.offsets[first..first + 4].iter().rev() {
                wanted =
                    2 * wanted + usize::from(is_of_use(cell.wrapping_add(*offset) as usize, least));
            }
            candidates.push_set(nth * 8 + first, wanted & usize::from(exits >> first));
        }
    }
}
