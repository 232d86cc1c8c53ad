//! Nested dissection: cuts the graph in two at its narrowest, then each half, and so on.

use std::array::from_fn;
use std::ops::Range;

use super::allowance::{Allowance, GaveUp};
use super::graph::Graph;
use crate::grid::{Grow, collect, filled};
use crate::model::subgoals::Point;

/// How many places for a cut are tried in each direction, at most.
const PLACES: usize = 256;

/// No region is cut more often than this, so that no map can overflow the stack.
const MAX_DEPTH: u32 = 100;

const WORK_PER_NODE: u64 = 16;

/// The nodes that separate two regions, or all the nodes of a small region.
pub(super) struct Part {
    /// Their places in the order.
    pub(super) ranks: Range<u32>,
    /// Whether the two regions exist. Their parts come directly before this one.
    pub(super) is_cut: bool,
}

/// An order of the nodes in which each cut comes after the two regions that it separates.
pub(super) struct Dissection {
    pub(super) order: Vec<u32>,
    pub(super) parts: Vec<Part>,
}

/// A point's position across, down and along the two diagonals.
fn project([x, y]: Point) -> [i32; 4] {
    [x, y, x + y, x - y]
}

#[derive(Clone, Copy)]
struct Item {
    node: u32,
    at: [i32; 4],
    /// The furthest that an edge of the node leads in each direction.
    reach: [i32; 4],
}

struct Cutter<'a> {
    graph: &'a Graph,
    leaf: usize,
    is_on_cut: Vec<bool>,
    parts: Vec<Part>,
}

/// A region of at most `leaf` nodes is not cut further.
pub(super) fn dissect(
    graph: &Graph,
    leaf: usize,
    allowance: &mut Allowance,
) -> Result<Dissection, GaveUp> {
    let count = graph.points.len();
    let mut cutter = Cutter { graph, leaf, is_on_cut: filled(count, false)?, parts: Vec::new() };
    let mut items: Vec<Item> = collect((0..count as u32).map(|node| cutter.item(node)))?;
    cutter.split(&mut items, 0, 0, allowance)?;
    Ok(Dissection { order: collect(items.iter().map(|item| item.node))?, parts: cutter.parts })
}

impl Cutter<'_> {
    /// Describes `node` by the edges that no cut has taken yet.
    fn item(&self, node: u32) -> Item {
        let at = project(self.graph.points[node as usize]);
        let mut reach = at;
        for &other in self.graph.neighbours(node) {
            if !self.is_on_cut[other as usize] {
                let there = project(self.graph.points[other as usize]);
                reach = from_fn(|axis| reach[axis].max(there[axis]));
            }
        }
        Item { node, at, reach }
    }

    /// Orders `items`, which take the ranks from `first` on.
    fn split(
        &mut self,
        items: &mut [Item],
        first: u32,
        depth: u32,
        allowance: &mut Allowance,
    ) -> Result<(), GaveUp> {
        allowance.spend(items.len() as u64 * WORK_PER_NODE)?;
        let end = first + items.len() as u32;
        if items.len() <= self.leaf || depth == MAX_DEPTH {
            self.parts.try_push(Part { ranks: first..end, is_cut: false })?;
            return Ok(());
        }
        let (axis, line) = narrowest(items);
        let before = partition(items, |item| item.at[axis] < line);
        for item in &mut items[..before] {
            if item.reach[axis] >= line {
                *item = self.item(item.node);
            }
        }
        let low = partition(&mut items[..before], |item| item.reach[axis] < line);
        for item in &items[low..before] {
            self.is_on_cut[item.node as usize] = true;
        }
        items[low..].rotate_left(before - low);
        let both = items.len() - (before - low);
        self.split(&mut items[..low], first, depth + 1, allowance)?;
        self.split(&mut items[low..both], first + low as u32, depth + 1, allowance)?;
        self.parts.try_push(Part { ranks: first + both as u32..end, is_cut: true })?;
        Ok(())
    }
}

/// Moves the items that pass `test` to the front, and counts them.
fn partition(items: &mut [Item], test: impl Fn(&Item) -> bool) -> usize {
    let mut passed = 0;
    for index in 0..items.len() {
        let passes = test(&items[index]);
        items.swap(passed, index);
        passed += usize::from(passes);
    }
    passed
}

/// The direction and position of the line that the fewest nodes reach over, for the sizes of its
/// two sides. Neither side is empty.
fn narrowest(items: &[Item]) -> (usize, i32) {
    let (mut least, mut most) = (items[0].at, items[0].at);
    for item in items {
        least = from_fn(|axis| least[axis].min(item.at[axis]));
        most = from_fn(|axis| most[axis].max(item.at[axis]));
    }
    let places = items.len().min(PLACES) as i32;
    let mut best = (f32::INFINITY, 0, 0);
    let mut counts = [[0i32; 2]; PLACES + 1];
    for axis in 0..4 {
        let span = most[axis] - least[axis];
        let shift = i32::BITS - (span / places).leading_zeros();
        let last = (span >> shift) as usize;
        let place = |position: i32| (((position - least[axis]) >> shift) as usize).min(last);
        counts[..=last].fill([0; 2]);
        for item in items {
            counts[place(item.at[axis])][0] += 1;
            counts[place(item.reach[axis])][1] += 1;
        }
        let (mut before, mut wholly_before) = (0, 0);
        for (line, [nodes, reaches]) in (1..).zip(&counts[..last]) {
            before += nodes;
            wholly_before += reaches;
            let after = items.len() as i32 - before;
            let score =
                (before - wholly_before + 1) as f32 / ((wholly_before as f32 + 0.5) * after as f32);
            if score < best.0 {
                best = (score, axis, least[axis] + (line << shift));
            }
        }
    }
    (best.1, best.2)
}
