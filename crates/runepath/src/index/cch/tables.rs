//! Distance tables, made by taking the nodes out of the graph in the order of a dissection.
//!
//! Taking out a node joins each pair of its neighbours by the route through it. When a region has
//! gone, all that is left of it is a dense table between the nodes on its rim. So the work on each
//! part is Gaussian elimination of a small dense matrix, with (min, +) for (+, x): the multifrontal
//! method, or in the terms of route planning a customizable contraction hierarchy (Dibbelt,
//! Strasser and Wagner, 2016).

use std::ops::Range;

use fearless_simd::dispatch;

use super::allowance::{Allowance, GaveUp};
use super::dissect::Dissection;
use super::graph::Graph;
use super::min_plus::{LANES, Lanes, STRIP, close, eliminate, merge};
use crate::grid::{Grow, collect, filled};
use crate::model::subgoals::{Length, Metric, Point};

/// Up to this, a query on the tables beats a search on any map that was tried.
const MOST_SMALL_QUERY_WORK: u64 = 10_000;

/// A part of the dissection with its rim: the later nodes that its region touches.
///
/// Its table has a column for each of its own nodes and then for each node of the rim, and a row
/// for each own node. An entry is the shortest way from its row to a later column that passes only
/// through the region and through own nodes before that column.
pub(super) struct Front {
    own: Range<u32>,
    rim: Range<u32>,
    /// The first rank in its region.
    first: u32,
    /// How many vectors the own nodes of the fronts above it fill.
    depth: u32,
    /// Where its table starts.
    table: u32,
    /// The front that cut off this one's region.
    pub(super) parent: Option<u32>,
    /// The fronts of the two regions that this one separates.
    pub(super) children: Option<[u32; 2]>,
}

impl Front {
    pub(super) fn ranks(&self) -> Range<usize> {
        self.own.start as usize..self.own.end as usize
    }

    /// Its own nodes, and those of the fronts below.
    pub(super) fn region(&self) -> Range<u32> {
        self.first..self.own.end
    }

    /// The vectors of a hub label that hold its own nodes.
    pub(super) fn hubs(&self) -> Range<usize> {
        self.depth as usize..self.depth as usize + self.own.len().div_ceil(LANES)
    }

    /// The length of the longest row.
    pub(super) fn vectors(&self) -> usize {
        (self.own.len() + self.rim.len()).div_ceil(LANES)
    }

    pub(super) fn table_len(&self) -> usize {
        self.own.len() * self.vectors()
    }

    /// The work of filling the table.
    fn work(&self) -> u64 {
        let [own, rim] = [&self.own, &self.rim].map(|nodes| nodes.len() as u64);
        own * (own * own / 3 + own * rim + rim * rim) / 32 + (own + rim).pow(2)
    }
}

/// Every front and its table. Nodes go by their rank in the dissection.
pub(super) struct Tables<L> {
    pub(super) rank_of_subgoal: Vec<u32>,
    pub(super) points: Vec<Point>,
    pub(super) front_of: Vec<u32>,
    pub(super) fronts: Vec<Front>,
    rims: Vec<u32>,
    lengths: Vec<Lanes<L>>,
}

impl<L: Length> Tables<L> {
    /// As [`Hierarchy::new`](super::Hierarchy::new).
    pub(super) fn new(
        graph: &Graph,
        dissection: &Dissection,
        metric: Metric<L>,
        queries: u64,
        may_be_large: &mut dyn FnMut() -> bool,
        allowance: &mut Allowance,
    ) -> Result<Self, GaveUp> {
        let mut tables = Self::lay_out(graph, dissection, allowance)?;
        let query_work = tables.query_work(|_| true);
        if query_work > MOST_SMALL_QUERY_WORK && !may_be_large() {
            return Err(GaveUp);
        }
        allowance.spend(queries.saturating_mul(query_work))?;
        allowance.foresee(tables.fronts.iter().map(Front::work).sum())?;
        let widest = tables.fronts.iter().map(Front::vectors).max().unwrap_or(0);
        allowance.reserve::<Lanes<L>>(2 * widest * widest * LANES)?;
        let len = tables.fronts.iter().map(Front::table_len).sum::<usize>() + STRIP;
        tables.lengths = filled(len, Lanes::default())?;
        dispatch!(crate::grid::simd::level(), _ => tables.fill(graph, dissection, metric, allowance))?;
        Ok(tables)
    }

    /// About all that they take, with a query's working memory.
    pub(super) fn bytes(&self) -> usize {
        let lists = size_of_val(&self.fronts[..]) + size_of_val(&self.rims[..]);
        size_of_val(&self.lengths[..]) + lists + 32 * self.points.len()
    }

    #[inline(always)]
    pub(super) fn front_of(&self, rank: u32) -> &Front {
        &self.fronts[self.front_of[rank as usize] as usize]
    }

    /// Where a node comes in the hub labels of those below it.
    #[inline(always)]
    pub(super) fn hub_place(&self, rank: u32) -> usize {
        let front = self.front_of(rank);
        front.hubs().start * LANES + (rank - front.own.start) as usize
    }

    pub(super) fn rim(&self, front: &Front) -> &[u32] {
        &self.rims[front.rim.start as usize..front.rim.end as usize]
    }

    /// The rows of `front`, and whatever comes after them.
    #[inline(always)]
    pub(super) fn table(&self, front: &Front) -> &[Lanes<L>] {
        &self.lengths[front.table as usize..]
    }

    /// Unreached unless `column` comes after `row`.
    #[inline(always)]
    pub(super) fn entry(&self, front: &Front, row: usize, column: usize) -> L {
        self.lengths.as_flattened()[(front.table as usize + row * front.vectors()) * LANES + column]
    }

    /// The column of a node in `front`, if it has one.
    #[inline(always)]
    pub(super) fn column(&self, front: &Front, rank: u32) -> Option<usize> {
        if rank < front.own.end {
            rank.checked_sub(front.own.start).map(|column| column as usize)
        } else {
            Some(front.own.len() + self.rim(front).binary_search(&rank).ok()?)
        }
    }

    /// The work of an average query, which sweeps a share of the tables above each of its ends,
    /// if they `are_swept`.
    pub(super) fn query_work(&self, are_swept: impl Fn(&Front) -> bool) -> u64 {
        let (mut above, mut total) = (vec![0; self.fronts.len()], 0);
        for (index, front) in self.fronts.iter().enumerate().rev() {
            above[index] = front.table_len() as u64 * u64::from(are_swept(front))
                + front.parent.map_or(0, |parent| above[parent as usize]);
            total += above[index] * front.own.len() as u64;
        }
        total / self.points.len().max(1) as u64 / 2
    }

    /// Finds the rims, and so the exact size of every table, before any is made.
    fn lay_out(
        graph: &Graph,
        dissection: &Dissection,
        allowance: &mut Allowance,
    ) -> Result<Self, GaveUp> {
        let order = &dissection.order;
        let mut tables = Self {
            rank_of_subgoal: filled(order.len(), 0)?,
            points: collect(order.iter().map(|&node| graph.points[node as usize]))?,
            front_of: filled(order.len(), 0)?,
            fronts: Vec::new(),
            rims: Vec::new(),
            lengths: Vec::new(),
        };
        for (rank, &node) in (0..).zip(order) {
            tables.rank_of_subgoal[node as usize] = rank;
        }
        let (mut orphans, mut rim, mut table) = (Vec::new(), Vec::new(), 0);
        let mut last_on_rim_of = filled(order.len(), u32::MAX)?;
        for (index, part) in (0..).zip(&dissection.parts) {
            let own = part.ranks.clone();
            let mut touch = |rank: u32| {
                if rank >= own.end
                    && std::mem::replace(&mut last_on_rim_of[rank as usize], index) != index
                {
                    rim.push(rank);
                }
            };
            let children = part.is_cut.then(|| [(); 2].map(|()| orphans.pop().unwrap_or_default()));
            for child in children.into_iter().flatten().map(|child| child as usize) {
                tables.fronts[child].parent = Some(index);
                tables.rim(&tables.fronts[child]).iter().for_each(|&rank| touch(rank));
            }
            for rank in own.clone() {
                tables.front_of[rank as usize] = index;
                for &other in graph.neighbours(order[rank as usize]) {
                    touch(tables.rank_of_subgoal[other as usize]);
                }
            }
            rim.sort_unstable();
            let rim_start = tables.rims.len() as u32;
            tables.rims.make_room(rim.len())?;
            tables.rims.append(&mut rim);
            // The child that was taken last has the lower ranks.
            let first = children.map_or(own.start, |[_, low]| tables.fronts[low as usize].first);
            let front = Front {
                first,
                depth: 0,
                own,
                rim: rim_start..tables.rims.len() as u32,
                table,
                parent: None,
                children,
            };
            allowance.spend(16 * (front.vectors() * LANES) as u64)?;
            allowance.reserve::<u32>(front.rim.len())?;
            allowance.reserve::<Lanes<L>>(front.table_len())?;
            table += front.table_len() as u32;
            orphans.push(index);
            tables.fronts.try_push(front)?;
        }
        for index in (0..tables.fronts.len()).rev() {
            if let Some(parent) = tables.fronts[index].parent {
                tables.fronts[index].depth = tables.fronts[parent as usize].hubs().end as u32;
            }
        }
        Ok(tables)
    }

    #[inline(always)]
    fn fill(
        &mut self,
        graph: &Graph,
        dissection: &Dissection,
        metric: Metric<L>,
        allowance: &mut Allowance,
    ) -> Result<(), GaveUp> {
        let mut column_of = filled(self.points.len(), 0u32)?;
        let (mut matrix, mut columns, mut pivots) = (Vec::new(), Vec::new(), Vec::new());
        // The regions that wait for their cut, and the lengths between the nodes of their rims.
        let (mut waiting, mut across_rims) = (Vec::<(&Front, usize)>::new(), Vec::new());
        for (front, part) in self.fronts.iter().zip(&dissection.parts) {
            allowance.spend(front.work())?;
            let (own, vectors) = (front.own.len(), front.vectors());
            let (size, stride) = (own + front.rim.len(), vectors * LANES);
            for (column, rank) in
                (0..).zip(front.own.clone().chain(self.rim(front).iter().copied()))
            {
                column_of[rank as usize] = column;
            }
            matrix.clear();
            matrix.make_room(stride * vectors)?;
            matrix.resize(stride * vectors, [L::UNREACHED; LANES]);
            let entries = matrix.as_flattened_mut();

            for (row, rank) in front.own.clone().enumerate() {
                for &other in graph.neighbours(dissection.order[rank as usize]) {
                    let other = self.rank_of_subgoal[other as usize] as usize;
                    if other > rank as usize {
                        entries[row * stride + column_of[other] as usize] =
                            metric.between(self.points[rank as usize], self.points[other]);
                    }
                }
            }
            for (child, start) in
                waiting.drain(waiting.len() - 2 * usize::from(part.is_cut)..).rev()
            {
                columns.clear();
                columns.extend(self.rim(child).iter().map(|&rank| column_of[rank as usize]));
                merge(entries, stride, &columns, &across_rims[start..]);
                across_rims.truncate(start);
            }

            eliminate(&mut matrix, vectors, own, &mut pivots);
            close(&mut matrix, vectors, own);

            self.lengths[front.table as usize..][..own * vectors]
                .copy_from_slice(&matrix[..own * vectors]);
            waiting.push((front, across_rims.len()));
            across_rims.make_room((size - own).pow(2) / 2)?;
            for row in own..size {
                across_rims
                    .extend_from_slice(&matrix.as_flattened()[row * stride..][row + 1..size]);
            }
        }
        Ok(())
    }
}
