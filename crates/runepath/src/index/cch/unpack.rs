//! From entries of the tables back to waypoints.
//!
//! An entry is either a clear way or the sum of two shorter ones. The tables do not say which two,
//! since that would double their size and the time to make them. They are looked for instead, and
//! the answers are cached: most routes share their long entries.

use super::Cch;
use super::min_plus::LANES;
use super::tables::Tables;
use crate::grid::{Grow, filled};
use crate::model::subgoals::{Length, Point};
use crate::types::Result;

/// The cache has at most this many slots, of 16 bytes each.
const MOST_SLOTS: usize = 1 << 16;

/// How to get from one node to another.
#[derive(Clone, Copy)]
enum Way {
    /// By two legs, in either order.
    Free,
    /// By two legs, in the usual order from the lower node, or else from the higher.
    Bent {
        is_from_lower: bool,
    },
    Through(u32),
}

#[derive(Default)]
pub(super) struct Unpacker {
    cache: Vec<([u32; 2], Way)>,
    /// The nodes still to be passed, last first.
    ahead: Vec<u32>,
}

impl Unpacker {
    /// Adds the waypoints of a shortest route that come after its first hop.
    pub fn unpack<L: Length>(
        &mut self,
        cch: &Cch<L>,
        hops: &[u32],
        waypoints: &mut Vec<Point>,
    ) -> Result<()> {
        let points = &cch.tables.points;
        if self.cache.is_empty() {
            let slots = (16 * points.len()).next_power_of_two().min(MOST_SLOTS);
            self.cache = filled(slots, ([0, 0], Way::Free))?;
        }
        self.ahead.clear();
        self.ahead.extend(hops[1..].iter().rev());
        let mut at = hops[0];
        while let Some(&next) = self.ahead.last() {
            let pair = [at.min(next), at.max(next)];
            let hash =
                (u64::from(pair[0]) << 32 | u64::from(pair[1])).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let slot = (hash >> 48) as usize & (self.cache.len() - 1);
            if self.cache[slot].0 != pair {
                self.cache[slot] = (pair, find_way(cch, pair));
            }
            waypoints.make_room(3)?;
            match self.cache[slot].1 {
                Way::Through(middle) => {
                    self.ahead.push(middle);
                    continue;
                }
                Way::Bent { is_from_lower } => {
                    let [from, to] = [!is_from_lower, is_from_lower]
                        .map(|end| points[pair[usize::from(end)] as usize]);
                    waypoints.push(cch.subgoals.layout.geometry.bend(from, to));
                }
                Way::Free => {}
            }
            waypoints.push(points[next as usize]);
            self.ahead.pop();
            at = next;
        }
        Ok(())
    }
}

/// For two nodes whose entry, or the label of the lower, is their true distance.
#[inline(never)]
fn find_way<L: Length>(cch: &Cch<L>, pair: [u32; 2]) -> Way {
    let Cch { subgoals, tables, labels, metric, .. } = cch;
    let [low, high] = pair.map(|rank| tables.points[rank as usize]);
    let index = tables.front_of[pair[0] as usize];
    let front = &tables.fronts[index as usize];
    let row = pair[0] as usize - front.ranks().start;
    let entry = tables.column(front, pair[1]).map(|column| tables.entry(front, row, column));
    let place = tables.hub_place(pair[1]);
    let labelled = labels.cover(front).then(|| labels.length(pair[0], place));
    if let Some(length) = labelled.filter(|&length| entry != Some(length)) {
        let vias =
            &tables.table(front)[row * front.vectors()..].as_flattened()[front.ranks().len()..];
        let mut exits = tables.rim(front).iter().zip(vias);
        let exit =
            exits.find(|&(&exit, &via)| via < length && via + labels.length(exit, place) == length);
        return Way::Through(*exit.expect("a label is an entry or a sum").0);
    }
    let length = entry.expect("the pair has an entry");
    if length == metric.between(low, high) {
        match [subgoals.is_clear(low, high), subgoals.is_clear(high, low)] {
            [true, true] => return Way::Free,
            [false, false] => {}
            [is_from_lower, _] => return Way::Bent { is_from_lower },
        }
    }
    Way::Through(find_middle(tables, index, pair, length).expect("an entry is an edge or a sum"))
}

/// A node of a front, or of one below, whose entries for the pair add up to `length`.
fn find_middle<L: Length>(
    tables: &Tables<L>,
    index: u32,
    pair: [u32; 2],
    length: L,
) -> Option<u32> {
    let front = &tables.fronts[index as usize];
    let [low, high] = [tables.column(front, pair[0])?, tables.column(front, pair[1])?];
    let (table, stride, own) =
        (tables.table(front).as_flattened(), front.vectors() * LANES, front.ranks().len());
    let earlier = (0..own.min(low))
        .find(|row| table[row * stride + low] + table[row * stride + high] == length);
    let between = || {
        (low + 1..own.min(high))
            .find(|row| table[low * stride + row] + table[row * stride + high] == length)
    };
    match earlier.or_else(between) {
        Some(row) => Some((front.ranks().start + row) as u32),
        None => {
            front.children?.into_iter().find_map(|child| find_middle(tables, child, pair, length))
        }
    }
}
