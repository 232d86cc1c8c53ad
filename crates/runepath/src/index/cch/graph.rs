//! The whole graph of subgoals in sight of each other.

use super::allowance::{Allowance, GaveUp};
use crate::grid::{Grow, Mask, collect, filled};
use crate::model::subgoals::{BOUNDLESS, Metric, Point, Subgoals};
use crate::types::Result;

/// Numbers the subgoals in reading order.
pub(super) struct Numbers {
    width: usize,
    is_subgoal: Mask,
    /// How many come before each word of the mask.
    before: Vec<u32>,
}

impl Numbers {
    pub(super) fn new(subgoals: &Subgoals) -> Result<Self> {
        let [width, height] = subgoals.layout.frame.size;
        let mut is_subgoal = Mask::new(width * height)?;
        subgoals.points().for_each(|[x, y]| is_subgoal.set(y as usize * width + x as usize, true));
        let counts = is_subgoal.words().iter().map(|word| word.count_ones());
        let before =
            collect(counts.scan(0, |sum, count| Some(std::mem::replace(sum, *sum + count))))?;
        Ok(Self { width, is_subgoal, before })
    }

    pub(super) fn count(&self) -> usize {
        self.is_subgoal.count()
    }

    /// The number of a subgoal.
    #[inline(always)]
    pub(super) fn of(&self, [x, y]: Point) -> u32 {
        let at = y as usize * self.width + x as usize;
        self.before[at / 64] + (self.is_subgoal.word(at / 64) & !(!0 << (at % 64))).count_ones()
    }

    fn points(&self) -> impl Iterator<Item = Point> {
        self.is_subgoal.ones().map(|at| [(at % self.width) as i32, (at / self.width) as i32])
    }
}

/// An undirected graph whose edges are as long as on an empty map.
pub(super) struct Graph {
    pub(super) points: Vec<Point>,
    /// Where each node's part of `neighbours` starts, and where the last one's ends.
    starts: Vec<u32>,
    neighbours: Vec<u32>,
}

impl Graph {
    pub(super) fn new(
        subgoals: &Subgoals,
        numbers: &Numbers,
        allowance: &mut Allowance,
    ) -> Result<Self, GaveUp> {
        let points = collect(numbers.points())?;
        let (mut edges, mut seen) = (Vec::new(), Vec::new());
        for (node, &point) in (0..).zip(&points) {
            let known = edges.len();
            allowance.spend(
                subgoals.in_sight(point, subgoals.cones_at(point), BOUNDLESS, &mut seen).work,
            )?;
            let later = seen.drain(..).map(|other| numbers.of(other)).filter(|&other| other > node);
            edges.try_extend(later.map(|other| [node, other]))?;
            allowance.reserve::<[u32; 4]>(edges.len() - known)?;
        }

        let mut starts = filled(points.len() + 1, 0)?;
        for &node in edges.as_flattened() {
            starts[node as usize] += 1;
        }
        for node in 1..starts.len() {
            starts[node] += starts[node - 1];
        }
        let mut neighbours = filled(2 * edges.len(), 0)?;
        for [a, b] in edges {
            for (node, other) in [(a, b), (b, a)] {
                starts[node as usize] -= 1;
                neighbours[starts[node as usize] as usize] = other;
            }
        }
        Ok(Self { points, starts, neighbours })
    }

    /// No two nodes that are joined at all are more straight steps apart than this: twice the depth
    /// of a breadth-first forest.
    pub(super) fn diameter_bound(&self, metric: &Metric<u64>) -> Result<u64> {
        let (mut depths, mut queue, mut root) =
            (filled(self.points.len(), u64::MAX)?, Vec::new(), 0);
        queue.make_room(self.points.len())?;
        for next in 0..self.points.len() {
            if next == queue.len() {
                // Every node before `root` is in the queue already.
                root += depths[root..].iter().take_while(|&&depth| depth != u64::MAX).count();
                depths[root] = 0;
                queue.push(root);
            }
            let node = queue[next];
            for other in self.neighbours(node as u32).iter().map(|&other| other as usize) {
                if depths[other] == u64::MAX {
                    depths[other] =
                        depths[node] + metric.between(self.points[node], self.points[other]);
                    queue.push(other);
                }
            }
        }
        Ok(2 * depths.into_iter().max().unwrap_or(0).div_ceil(metric.unit()))
    }

    pub(super) fn neighbours(&self, node: u32) -> &[u32] {
        let node = node as usize;
        &self.neighbours[self.starts[node] as usize..self.starts[node + 1] as usize]
    }
}
