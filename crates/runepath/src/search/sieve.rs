//! Choosing among neighbours without branching on them.
//!
//! On a random map no branch about a neighbour can be predicted, and its label is rarely in the
//! nearest cache. So kernels work in short passes over a chunk of nodes: each pass writes every
//! candidate to a list, whose end moves on only if the candidate passes. With nothing to
//! mispredict, the processor has many loads in flight at once.

use crate::Map;
use crate::cell::Direction;
use crate::key::{Arithmetic, Key};
use crate::store::MEMBERS;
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

    /// Must not be called when full.
    #[inline(always)]
    pub fn push_if(&mut self, keep: bool, item: T) {
        debug_assert!(!self.is_full());
        self.items[self.len % ROOM] = item;
        self.len += usize::from(keep);
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.len == ROOM
    }

    /// Empties the list, and returns what it held.
    #[inline(always)]
    pub fn take(&mut self) -> &mut [T] {
        &mut self.items[..std::mem::take(&mut self.len)]
    }

    #[inline(always)]
    pub fn into_slice(self) -> &'a [T] {
        &self.items[..self.len]
    }
}

/// Changes each item, and moves those that `keep` accepts to the front.
#[inline(always)]
pub(super) fn retain<T: Copy>(items: &mut [T], mut keep: impl FnMut(&mut T) -> bool) -> &mut [T] {
    let mut len = 0;
    for at in 0..items.len() {
        let mut item = items[at];
        let is_kept = keep(&mut item);
        items[len] = item;
        len += usize::from(is_kept);
    }
    &mut items[..len]
}

/// The steps from a chunk's nodes that may be worth pricing: each a node's position in the chunk,
/// times eight, plus a direction.
pub(super) struct Leads<'a> {
    items: &'a mut [u32; ROOM + 4],
    len: usize,
}

impl<'a> Leads<'a> {
    #[inline(always)]
    pub fn new(items: &'a mut [u32; ROOM + 4]) -> Self {
        Self { items, len: 0 }
    }

    /// Adds `first` plus each member of a set of four.
    #[inline(always)]
    fn push_set(&mut self, first: usize, set: usize) {
        // Not every x86-64 CPU can count bits.
        const COUNTS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        let leads = MEMBERS[set % 16].map(|member| member + first as u32);
        self.items[self.len % ROOM..][..4].copy_from_slice(&leads);
        self.len += usize::from(COUNTS[set % 16]);
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Each lead's node and direction.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (usize, Direction)> {
        self.items[..self.len].iter().map(|&lead| (lead as usize / 8, Direction((lead % 8) as u8)))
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

    /// Adds the leads from a chunk's `node`, which has the label `key`. Arriving at a cell is of use
    /// only below its entry in `inverted`, where the node's own cell is at `place`.
    #[inline(always)]
    pub fn look<A: Arithmetic, const MOVES: usize>(
        &self,
        leads: &mut Leads,
        inverted: &[u64],
        (node, place, key): (usize, usize, Key),
        exits: u8,
    ) {
        for first in (0..MOVES).step_by(4) {
            let (bar, mut wanted) = (!A::add(key, self.floors[first / 4]), 0);
            for offset in self.offsets[first..first + 4].iter().rev() {
                let label = inverted.get(place.wrapping_add_signed(*offset as i32 as isize));
                wanted = 2 * wanted + label.map_or(0, |&label| usize::from(label < bar));
            }
            leads.push_set(node * 8 + first, wanted & usize::from(exits >> first));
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
