//! A contraction hierarchy, for maps where every cell costs the same and only walls matter.
//!
//! 1. [`graph`] shrinks the map to its subgoals, the cells where a shortest route can bend.
//! 2. [`dissect`] cuts that graph in two at its narrowest, again and again.
//! 3. [`tables`] holds the lengths from each cut to the cuts round it.
//! 4. [`hub_labels`] holds the lengths from each node to all cuts above it, as far as there is room.
//! 5. [`climb`] answers a query by sweeping the tables above its two ends, up to labelled nodes.
//! 6. [`unpack`] turns the entries that it used into waypoints.
//!
//! For `n` subgoals with cuts of `k` nodes, preparing takes O(n log n + k³) time and
//! O(n + k² log k) memory, and a query O(k²) vector work. The cost of step 3 is known before it
//! starts.

mod allowance;
mod climb;
mod dissect;
mod graph;
mod hub_labels;
mod min_plus;
mod tables;
mod unpack;

use std::any::Any;

pub(super) use allowance::{Allowance, GaveUp, MOST_BYTES};
use climb::CchQuery;
use graph::{Graph, Numbers};
use hub_labels::HubLabels;
use tables::Tables;

use crate::model::subgoals::{Length, Metric, Point, Subgoals};
use crate::types::Result;

/// The most nodes in a region that is not cut. Larger ones make fewer fronts to climb, and larger
/// tables: within this range, they take about 16 bytes for each cell.
const LEAF_SIZES: [usize; 2] = [16, 64];

/// Hub labels take what the tables leave of this much for each cell, and of this much in all.
const BYTES_PER_CELL: usize = 52;
const MOST_LABELLED_BYTES: usize = 256 << 20;

/// What a short search takes for each step between its ends, in the work of a query on the tables.
const WORK_PER_STEP: u64 = 256;

/// A hierarchy in the narrowest lengths that its map allows. Threads share it.
pub(super) enum Hierarchy {
    Narrow(Cch<u32>),
    Wide(Cch<u64>),
}

pub(super) struct Cch<L> {
    /// As they were when it was made.
    subgoals: Subgoals,
    numbers: Numbers,
    tables: Tables<L>,
    labels: HubLabels<L>,
    metric: Metric<L>,
    least_steps: usize,
}

impl Hierarchy {
    /// Gives up if that and `queries` queries would take more than is allowed, or if its tables
    /// would be large and `may_be_large` says no.
    pub fn new(
        subgoals: Subgoals,
        queries: u64,
        may_be_large: &mut dyn FnMut() -> bool,
        allowance: &mut Allowance,
    ) -> Result<Self, GaveUp> {
        let [width, height] = subgoals.layout.frame.size;
        allowance.reserve::<u8>(width * height)?;
        let numbers = Numbers::new(&subgoals)?;

        // The least that a subgoal was seen to add to the preparation, and to each query.
        let count = numbers.count();
        allowance.foresee((count as u64).saturating_mul(500 + queries / 8))?;
        allowance.reserve::<[u8; 128]>(count)?;

        let graph = Graph::new(&subgoals, &numbers, allowance)?;
        let leaf = (4 * width * height / count.max(1)).clamp(LEAF_SIZES[0], LEAF_SIZES[1]);
        let dissection = dissect::dissect(&graph, leaf, allowance)?;

        // A route also has an edge at each end, which lies within the frame.
        let longest = graph.diameter_bound(&subgoals.metric)? + 2 * (width + height) as u64;
        let (narrow, wide) =
            (Metric::new(subgoals.layout.geometry, subgoals.layout.diagonal), subgoals.metric);
        Ok(if narrow.is_exact_to(longest) {
            let tables =
                Tables::new(&graph, &dissection, narrow, queries, may_be_large, allowance)?;
            drop((graph, dissection));
            Self::Narrow(Cch::new((subgoals, numbers), tables, narrow, queries, allowance)?)
        } else {
            let tables = Tables::new(&graph, &dissection, wide, queries, may_be_large, allowance)?;
            drop((graph, dissection));
            Self::Wide(Cch::new((subgoals, numbers), tables, wide, queries, allowance)?)
        })
    }

    pub fn subgoals(&self) -> &Subgoals {
        match self {
            Self::Narrow(cch) => &cch.subgoals,
            Self::Wide(cch) => &cch.subgoals,
        }
    }

    /// Between ends that are fewer steps apart, a search is likely to be faster.
    pub fn least_steps(&self) -> usize {
        match self {
            Self::Narrow(cch) => cch.least_steps,
            Self::Wide(cch) => cch.least_steps,
        }
    }

    /// The [steps](Metric::steps) of a shortest route between two points on the ground that have no
    /// clear way between them, and its `waypoints` if they are wanted. `memory` is one thread's own.
    pub fn search(
        &self,
        ends: [Point; 2],
        waypoints: Option<&mut Vec<Point>>,
        memory: &mut Option<Box<dyn Any + Send>>,
    ) -> Result<Option<[u64; 2]>> {
        match self {
            Self::Narrow(cch) => cch.search(ends, waypoints, memory),
            Self::Wide(cch) => cch.search(ends, waypoints, memory),
        }
    }
}

impl<L: Length> Cch<L> {
    fn new(
        (subgoals, numbers): (Subgoals, Numbers),
        tables: Tables<L>,
        metric: Metric<L>,
        queries: u64,
        allowance: &mut Allowance,
    ) -> Result<Self, GaveUp> {
        let [width, height] = subgoals.layout.frame.size;
        let room = (width * height).saturating_mul(BYTES_PER_CELL).min(MOST_LABELLED_BYTES);
        // A byte of labels takes about a unit of work, which a batch must win back.
        let repaid =
            if queries == 0 { u64::MAX } else { queries * tables.query_work(|_| true) / 2 };
        let most_bytes = repaid.min(room.saturating_sub(tables.bytes()) as u64) as usize;
        let labels = HubLabels::new(&tables, most_bytes, allowance)?;
        let least_steps =
            (tables.query_work(|front| !labels.cover(front)) / WORK_PER_STEP) as usize;
        Ok(Self { subgoals, numbers, tables, labels, metric, least_steps })
    }

    fn search(
        &self,
        ends: [Point; 2],
        waypoints: Option<&mut Vec<Point>>,
        memory: &mut Option<Box<dyn Any + Send>>,
    ) -> Result<Option<[u64; 2]>> {
        let kept = memory.take().and_then(|kept| kept.downcast::<CchQuery<L>>().ok());
        let mut query = match kept.filter(|query| query.version == self.subgoals.version()) {
            Some(query) => query,
            None => Box::new(CchQuery::new(self)?),
        };
        let length = query.route(self, ends, waypoints)?;
        *memory = Some(query);
        Ok(length.map(|length| self.metric.steps(length)))
    }
}
