//! The graph of corners in sight of each other.

use super::allowance::{Allowance, GaveUp};
use super::corners::{Corners, Point};

const WORK_PER_WORD: u64 = 10;

/// An undirected graph whose edges are as long as on an empty map.
pub(super) struct Graph {
    pub(super) points: Vec<Point>,
    /// Where each node's part of `neighbours` starts, and where the last one's ends.
    starts: Vec<u32>,
    neighbours: Vec<u32>,
}

impl Graph {
    pub(super) fn new(corners: &Corners, allowance: &mut Allowance) -> Result<Self, GaveUp> {
        let points: Vec<Point> = corners.points().collect();
        let mut edges = Vec::new();
        for (node, &point) in (0..).zip(&points) {
            let known = edges.len();
            let words = corners.in_sight(point, 1, |other, _| edges.push([node, other]));
            allowance.spend(words * WORK_PER_WORD)?;
            allowance.reserve::<[u32; 4]>(edges.len() - known)?;
        }

        let mut starts = vec![0; points.len() + 1];
        for &node in edges.as_flattened() {
            starts[node as usize] += 1;
        }
        for node in 1..starts.len() {
            starts[node] += starts[node - 1];
        }
        let mut neighbours = vec![0; 2 * edges.len()];
        for [a, b] in edges {
            for (node, other) in [(a, b), (b, a)] {
                starts[node as usize] -= 1;
                neighbours[starts[node as usize] as usize] = other;
            }
        }
        Ok(Self { points, starts, neighbours })
    }

    pub(super) fn neighbours(&self, node: u32) -> &[u32] {
        let node = node as usize;
        &self.neighbours[self.starts[node] as usize..self.starts[node + 1] as usize]
    }
}
