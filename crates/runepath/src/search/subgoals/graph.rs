//! The part of the subgoal graph that searches have met so far.
//!
//! It is only a cache: a node's edges are those that a scan would give now, in the same order, so
//! no route depends on what was asked before.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::grid::{Grow, reserve_entry};
use crate::model::Interrupt;
use crate::model::subgoals::{BOUNDLESS, Cones, EAST, Point, Subgoals, Version, WEST, Ways};
use crate::types::Result;

/// The graph is forgotten between queries once it holds this many edges, of 16 bytes each.
const MOST_EDGES: usize = 1 << 21;

pub(super) const UNREACHED: u64 = u64::MAX;

/// The caller is asked whether to go on after about a millisecond of scanning.
const POLL_EVERY: u64 = 1 << 20;

#[repr(align(32))]
pub(super) struct Node {
    /// From the start of the search in hand.
    pub length: u64,
    pub point: Point,
    /// Whether that search's goal is in sight.
    pub sees_goal: bool,
    pub is_probed: bool,
    /// How far its edges are known: from 0, not at all, to [`BOUNDLESS`].
    radius: i32,
    first_edge: u32,
    degree: u32,
    /// At least so many of the first edges lead west, and of the last east.
    sideways: [u8; 2],
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub length: u64,
    pub to: u32,
    /// The ways that it leads, and those that no shortest route leads right after it.
    pub ways: Ways,
    pub barred: Ways,
}

#[derive(Default)]
pub(super) struct Graph {
    version: Version,
    /// The greatest that any node was scanned with.
    radius: i32,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    numbers: FxHashMap<u64, u32>,
    seen: Vec<Point>,
}

/// What one search scans with.
pub(super) struct Scanner<'a> {
    pub subgoals: &'a Subgoals,
    pub interrupt: &'a Interrupt<'a>,
    pub radius: i32,
    /// Whether any edge may have been missed for being longer than the radius.
    pub is_cut_short: bool,
    unpolled: u64,
}

impl<'a> Scanner<'a> {
    pub fn new(subgoals: &'a Subgoals, radius: u64, interrupt: &'a Interrupt<'a>) -> Self {
        let radius = radius.min(BOUNDLESS as u64) as i32;
        Self { subgoals, interrupt, radius, is_cut_short: false, unpolled: 0 }
    }
}

impl Graph {
    pub fn bytes(&self) -> usize {
        self.nodes.capacity() * (size_of::<Node>() + 24) + self.edges.capacity() * size_of::<Edge>()
    }

    /// Forgets what no longer holds.
    pub fn update(&mut self, subgoals: &Subgoals) {
        let known = std::mem::replace(&mut self.version, subgoals.version());
        let edits = subgoals.edits_since(known).filter(|edits| {
            self.edges.len() <= MOST_EDGES && edits.clone().count() <= self.nodes.len()
        });
        let Some(edits) = edits else {
            self.nodes.clear();
            self.edges.clear();
            self.numbers.clear();
            self.radius = 0;
            return;
        };
        let mut edits = edits.peekable();
        while let Some(edit) = edits.next() {
            // A door that was opened and shut again has changed nothing.
            if edits.next_if_eq(&edit).is_some() {
                continue;
            }
            self.seen.clear();
            subgoals.onlookers(edit, self.radius, &mut self.seen);
            for &node in self.seen.iter().filter_map(|&point| self.numbers.get(&key(point))) {
                self.nodes[node as usize].radius = 0;
            }
        }
    }

    /// Where a node's edges are in `edges`, less some that lead a way which is `barred`.
    #[inline(always)]
    pub fn edges_of(
        &mut self,
        node: u32,
        barred: Ways,
        scanner: &mut Scanner,
    ) -> Result<Range<usize>> {
        if self.nodes[node as usize].radius != BOUNDLESS {
            self.refresh(node as usize, scanner)?;
        }
        let Node { first_edge, degree, sideways: [west, east], .. } = self.nodes[node as usize];
        let skipped = |count: u8, way: Ways| usize::from(count) * usize::from(barred & way != 0);
        Ok(first_edge as usize + skipped(west, WEST)
            ..(first_edge + degree) as usize - skipped(east, EAST))
    }

    #[inline(never)]
    fn refresh(&mut self, index: usize, scanner: &mut Scanner) -> Result<()> {
        let Node { point, radius, .. } = self.nodes[index];
        if radius >= scanner.radius {
            scanner.is_cut_short = true;
            return Ok(());
        }
        let mut edges = std::mem::take(&mut self.edges);
        let end = edges.len();
        let is_cut_short = self.scan(point, scanner.subgoals.cones_at(point), scanner, &mut edges);
        self.edges = edges;
        self.radius = self.radius.max(scanner.radius);

        let (node, degree) = (&mut self.nodes[index], self.edges.len() - end);
        node.radius = if is_cut_short? { scanner.radius } else { BOUNDLESS };
        let edges = &mut self.edges[end..];
        edges.sort_by_key(|edge| (edge.ways & EAST != 0, edge.ways & WEST == 0));
        node.sideways = [WEST, EAST]
            .map(|way| edges.iter().filter(|edge| edge.ways & way != 0).take(255).count() as u8);
        if degree <= node.degree as usize {
            self.edges.copy_within(end.., node.first_edge as usize);
            self.edges.truncate(end);
        } else {
            node.first_edge = end as u32;
        }
        node.degree = degree as u32;
        Ok(())
    }

    /// Adds to `edges` one from `from` to each subgoal in sight, and tells if the radius hid any.
    pub fn scan(
        &mut self,
        from: Point,
        cones: Cones,
        scanner: &mut Scanner,
        edges: &mut Vec<Edge>,
    ) -> Result<bool> {
        self.seen.clear();
        let sight = scanner.subgoals.in_sight(from, cones, scanner.radius, &mut self.seen);
        scanner.is_cut_short |= sight.is_cut_short;
        scanner.unpolled += sight.work;
        if scanner.unpolled >= POLL_EVERY {
            scanner.unpolled = 0;
            scanner.interrupt.poll()?;
        }

        edges.make_room(self.seen.len())?;
        self.nodes.make_room(self.seen.len())?;
        for &point in &self.seen {
            let to = *reserve_entry(&mut self.numbers)?.entry(key(point)).or_insert_with(|| {
                let length = UNREACHED;
                self.nodes.push(Node {
                    length,
                    point,
                    sees_goal: false,
                    is_probed: false,
                    radius: 0,
                    first_edge: 0,
                    degree: 0,
                    sideways: [0; 2],
                });
                self.nodes.len() as u32 - 1
            });
            let (ways, barred) = scanner.subgoals.layout.ways(from, point);
            edges.push(Edge {
                length: scanner.subgoals.metric.between(from, point),
                to,
                ways,
                barred,
            });
        }
        Ok(sight.is_cut_short)
    }
}

fn key([x, y]: Point) -> u64 {
    (y as u64) << 32 | x as u64
}
