//! A* from one point to another over the subgoal graph.
//!
//! Scans are cut off at a radius, so that a short route on a huge open map takes little time. An
//! edge that is missed is longer than the radius, so the search goes just as it would without one
//! until its estimates grow that long. Then it begins again with a wider radius.

mod graph;
mod open_list;

use graph::{Edge, Graph, Scanner, UNREACHED};
use open_list::{NONE, OpenList, Visit};

use crate::grid::Grow;
use crate::model::Interrupt;
use crate::model::subgoals::{ALL_CONES, Point, Subgoals};
use crate::types::Result;

/// The first radius, in steps, is this plus four times the distance between the ends.
const LEAST_RADIUS: u64 = 128;

/// The goal is first probed after this many expansions, and again at each fourfold.
const FIRST_PROBE: usize = 512;
const EXPANSIONS_PER_PROBE_STEP: usize = 32;

/// What the search keeps between queries.
#[derive(Default)]
pub(crate) struct SubgoalSearch {
    graph: Graph,
    open: OpenList,
    /// From the start, and from the goal.
    first_edges: Vec<Edge>,
    last_edges: Vec<Edge>,
    /// Whether the radius may have hidden some of those.
    is_goal_cut_short: bool,
    /// Those edges of the node in hand that shorten a route, with that route's length.
    shorter: Vec<Edge>,
    /// The nodes that a probe has met.
    probed: Vec<u32>,
}

enum Outcome {
    /// The length, and the last visit.
    Found(u64, u32),
    NoRoute,
    RadiusTooSmall,
}

impl SubgoalSearch {
    pub fn bytes(&self) -> usize {
        self.graph.bytes() + self.open.bytes()
    }

    /// The length of a shortest route, if that is below `limit`, with its waypoints. There must be
    /// no clear way between the ends.
    pub fn search(
        &mut self,
        subgoals: &Subgoals,
        [from, to]: [Point; 2],
        limit: u64,
        interrupt: &Interrupt,
        waypoints: &mut Vec<Point>,
    ) -> Result<Option<u64>> {
        self.graph.update(subgoals);
        let mut radius = LEAST_RADIUS + 4 * subgoals.layout.geometry.steps_between(from, to) as u64;
        loop {
            self.forget_search();
            let mut scanner = Scanner::new(subgoals, radius, interrupt);
            match self.search_within(&mut scanner, [from, to], limit)? {
                Outcome::Found(length, mut last) => {
                    waypoints.try_push(to)?;
                    while let Some(visit) = self.open.visits.get(last as usize) {
                        waypoints.try_push(self.graph.nodes[visit.node as usize].point)?;
                        last = visit.parent;
                    }
                    waypoints.try_push(from)?;
                    waypoints.reverse();
                    return Ok(Some(length));
                }
                Outcome::RadiusTooSmall if !self.is_walled_in(&mut scanner, radius as usize)? => {
                    radius *= 4
                }
                _ => return Ok(None),
            }
        }
    }

    /// Takes the last search's marks off the nodes that are left.
    fn forget_search(&mut self) {
        if !self.graph.nodes.is_empty() {
            self.open
                .visits
                .iter()
                .for_each(|visit| self.graph.nodes[visit.node as usize].length = UNREACHED);
            self.last_edges
                .iter()
                .for_each(|edge| self.graph.nodes[edge.to as usize].sees_goal = false);
        }
        self.open.clear();
        self.first_edges.clear();
        self.last_edges.clear();
    }

    /// A bucket of the open list is about half a step wide, and is taken last in, first out. So ties
    /// are followed to the goal, and a node that is reached again by a shorter way is expanded again.
    fn search_within(
        &mut self,
        scanner: &mut Scanner,
        [from, to]: [Point; 2],
        limit: u64,
    ) -> Result<Outcome> {
        self.is_goal_cut_short = self.graph.scan(to, ALL_CONES, scanner, &mut self.last_edges)?;
        if self.last_edges.is_empty() && !self.is_goal_cut_short {
            return Ok(Outcome::NoRoute);
        }
        self.last_edges.iter().for_each(|edge| self.graph.nodes[edge.to as usize].sees_goal = true);
        self.graph.scan(from, ALL_CONES, scanner, &mut self.first_edges)?;

        let metric = scanner.subgoals.metric;
        let (least, shift) = (metric.between(from, to), metric.unit().ilog2().saturating_sub(1));
        let horizon = (scanner.radius as u64 - 1) * metric.unit();
        let (mut best, mut last, mut expansions, mut next_probe) = (limit, NONE, 0, FIRST_PROBE);
        let (mut edges, mut parent, mut length, mut barred) = (&self.first_edges[..], NONE, 0, 0);
        'search: loop {
            // Which edges help cannot be predicted, so they are picked out with no branch.
            if self.shorter.len() < edges.len() {
                self.shorter.try_extend(edges.iter().copied())?;
            }
            let mut count = 0;
            for edge in edges {
                let length = length + edge.length;
                self.shorter[count] = Edge { length, ..*edge };
                let is_shorter = length < self.graph.nodes[edge.to as usize].length;
                count += usize::from(is_shorter & (edge.ways & barred == 0));
            }
            for &Edge { length, to: index, barred, .. } in &self.shorter[..count] {
                let node = &mut self.graph.nodes[index as usize];
                let detour = length + metric.between(node.point, to) - least;
                self.open.push(
                    (detour >> shift) as usize,
                    Visit { length, node: index, parent, barred },
                )?;
                node.length = length;
            }

            let next = loop {
                let Some((bucket, index)) = self.open.pop() else { break 'search };
                let floor = least + ((bucket as u64) << shift);
                if floor >= best {
                    break 'search;
                }
                if scanner.is_cut_short && floor > horizon {
                    return Ok(Outcome::RadiusTooSmall);
                }
                let visit = self.open.visits[index as usize];
                let node = &self.graph.nodes[visit.node as usize];
                let estimate = || visit.length + metric.between(node.point, to);
                if visit.length > node.length
                    || (last != NONE || node.sees_goal) && estimate() >= best
                {
                    continue;
                }
                if !node.sees_goal {
                    (parent, length, barred) = (index, visit.length, visit.barred);
                    break visit.node;
                }
                (best, last) = (estimate(), index);
            };

            expansions += 1;
            scanner.interrupt.poll_at(expansions)?;
            if expansions == next_probe {
                next_probe *= 4;
                if self.is_walled_in(scanner, expansions / EXPANSIONS_PER_PROBE_STEP)? {
                    return Ok(Outcome::NoRoute);
                }
            }
            let range = self.graph.edges_of(next, barred, scanner)?;
            edges = &self.graph.edges[range];
        }
        Ok(match last {
            _ if scanner.is_cut_short && best > horizon + metric.unit() => Outcome::RadiusTooSmall,
            NONE => Outcome::NoRoute,
            _ => Outcome::Found(best, last),
        })
    }

    /// Whether a flood back from the goal runs dry within some steps, without meeting the search.
    #[cold]
    fn is_walled_in(&mut self, scanner: &mut Scanner, steps: usize) -> Result<bool> {
        let was_cut_short = std::mem::take(&mut scanner.is_cut_short);
        let ran_dry = self.flood_back(scanner, steps);
        self.probed.drain(..).for_each(|node| self.graph.nodes[node as usize].is_probed = false);
        let is_whole = !std::mem::replace(&mut scanner.is_cut_short, was_cut_short);
        Ok(ran_dry? && is_whole && !self.is_goal_cut_short)
    }

    fn flood_back(&mut self, scanner: &mut Scanner, steps: usize) -> Result<bool> {
        let mut edges = &self.last_edges[..];
        for step in 0..steps {
            for edge in edges {
                let node = &mut self.graph.nodes[edge.to as usize];
                if node.length != UNREACHED {
                    return Ok(false);
                }
                if !node.is_probed {
                    self.probed.try_push(edge.to)?;
                    node.is_probed = true;
                }
            }
            let Some(&next) = self.probed.get(step) else { return Ok(true) };
            let range = self.graph.edges_of(next, 0, scanner)?;
            edges = &self.graph.edges[range];
        }
        Ok(false)
    }
}
