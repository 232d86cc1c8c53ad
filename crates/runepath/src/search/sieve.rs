//! Choosing among neighbours without branching on them.
//!
//! On a random map no branch about a neighbour can be predicted, and its label is rarely in the
//! nearest cache. So kernels work in short passes over a chunk of nodes: each pass writes every
//! candidate to a list, whose end moves on only if the candidate passes. With nothing to
//! mispredict, the processor has many loads in flight at once.

use std::hint::select_unpredictable;

use crate::Map;
use crate::cell::Direction;
use crate::key::{Arithmetic, Key};
use crate::walk::Walker;

/// How many nodes are taken at a time.
pub(super) const CHUNK: usize = 64;

/// Room for eight directions from each node of a chunk.
pub(super) const ROOM: usize = CHUNK * 8;

/// A list of at most [`ROOM`] items, in borrowed storage.
pub(super) struct Sieve<'a, T> {
    items: &'a mut [T; ROOM],
    len: usize,
}

impl<'a, T> Sieve<'a, T> {
    #[inline(always)]
    pub fn new(items: &'a mut [T; ROOM]) -> Self {
        Self { items, len: 0 }
    }

    /// Must not be called on a full list.
    #[inline(always)]
    pub fn push_if(&mut self, keep: bool, item: T) {
        debug_assert!(self.len < ROOM);
        self.items[self.len % ROOM] = item;
        self.len += usize::from(keep);
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.len == ROOM
    }

    /// Empties the list, and returns what it held.
    #[inline(always)]
    pub fn take(&mut self) -> &[T] {
        &self.items[..std::mem::take(&mut self.len)]
    }

    #[inline(always)]
    pub fn kept(self) -> &'a [T] {
        &self.items[..self.len]
    }
}

/// A step from one of a chunk's nodes that may be worth pricing.
#[derive(Clone, Copy, Default)]
pub(super) struct Lead(u16);

impl Lead {
    /// The node's position in its chunk.
    #[inline(always)]
    pub fn node(self) -> usize {
        usize::from(self.0 / 8)
    }

    #[inline(always)]
    pub fn direction(self) -> Direction {
        Direction((self.0 % 8) as u8)
    }
}

/// Finds the steps that would be an improvement if they cost as little as any step can.
#[derive(Clone, Copy)]
pub(super) struct Scout {
    pub offsets: [u32; 8],
    /// The least that a straight and a diagonal step cost.
    floors: [Key; 2],
}

impl Scout {
    pub fn new<A: Arithmetic>(walker: &Walker<A>) -> Self {
        let (map, direction) = (walker.map, |d| Direction(d as u8));
        let floors = [0, 4].map(|d| walker.entry(map.costs.floor(), direction(d)));
        Self { offsets: std::array::from_fn(|d| map.grid.offset(direction(d))), floors }
    }

    /// Adds the leads from a chunk's `node`, which stands on `cell` at `key`. Arriving at a cell
    /// is of use only below its entry in `inverted`.
    #[inline(always)]
    pub fn look<A: Arithmetic, const MOVES: usize>(
        &self,
        leads: &mut Sieve<Lead>,
        inverted: &[u64],
        (node, cell, key): (usize, u32, Key),
        exits: u8,
    ) {
        let bars = self.floors.map(|floor| !A::add(key, floor));
        for d in 0..MOVES {
            let is_open = exits >> d & 1 != 0;
            let next = select_unpredictable(is_open, cell.wrapping_add(self.offsets[d]), cell);
            leads.push_if(
                is_open & (inverted[next as usize] < bars[d / 4]),
                Lead((node * 8 + d) as u16),
            );
        }
    }
}

/// Sets a live node's bit in `jumpers` if it stands on a portal or near a link. Returns the
/// directions that are left to the scout: none if the node is dead, or if a step from it might set
/// off a forced link.
#[inline(always)]
pub(super) fn sort_out_jumper(
    map: &Map,
    cell: u32,
    mut is_live: bool,
    node: usize,
    jumpers: &mut u64,
) -> u8 {
    if map.has_jumps() {
        let near_link = map.links.are_near(cell);
        *jumpers |= u64::from(is_live & (near_link | map.portals.contains(cell))) << node;
        is_live &= !near_link;
    }
    u8::from(is_live).wrapping_neg()
}
