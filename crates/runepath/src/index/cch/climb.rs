//! One query: both ends climb through the fronts above them, and meet.
//!
//! Some shortest route rises in rank from each end to its highest node, by entries of the tables.
//! All the nodes that can be reached by rising lie in the fronts above, so there is no queue: the
//! fronts are swept in order, a row at a time. From a node with a hub label, the rest is known.
//!
//! A row is skipped when even a clear way on from its node could not beat the best route known. But
//! none is known until the ends meet, near the top. So where the tables are big, a scouting climb
//! that follows only the most promising rows first finds a good route to beat.

use fearless_simd::dispatch;

use super::Cch;
use super::min_plus::{LANES, Lanes, STRIP, least_of_rows, least_of_strips, least_sum};
use super::tables::Front;
use super::unpack::Unpacker;
use crate::grid::{Buffer, filled};
use crate::model::subgoals::{ALL_CONES, BOUNDLESS, Length, Point, Version};
use crate::types::Result;

/// Scouting pays once the tables above the two ends hold about this many vectors.
const SCOUT_ABOVE: usize = 50_000;

/// A node, and its length from one end.
type Label<L> = (u32, L);

/// A node with a hub label that one end has reached.
#[derive(Clone, Copy)]
struct Source<L> {
    rank: u32,
    /// Where its label begins.
    start: u32,
    length: L,
    /// That, and a clear way on to the other end.
    promise: L,
}

/// What is known from one end.
#[derive(Default)]
struct Side<L> {
    end: Point,
    /// The nodes in sight.
    seeds: Vec<Label<L>>,
    /// To each node. All unreached between climbs.
    lengths: Vec<L>,
    /// The rows that the last climb followed, in order.
    rows: Vec<Label<L>>,
    /// The fronts that they belong to, and where those of each begin.
    fronts: Vec<(u32, usize)>,
    sources: Vec<Source<L>>,
    /// The labels to read for the front in hand: where each begins, and the length to add.
    chosen: Vec<(u32, L)>,
    /// Where the best route so far meets the other side's.
    summit: Label<L>,
}

/// One thread's working memory for the queries on a [`Cch`].
pub(super) struct CchQuery<L> {
    /// Tells which that is.
    pub version: Version,
    sides: [Side<L>; 2],
    seen: Vec<Point>,
    /// The fronts above either end.
    above: Vec<u32>,
    /// For each front, a bit for each end that it is above.
    is_above: Buffer<u8>,
    /// From one end to the columns of the front in hand.
    columns: Vec<L>,
    /// From the own nodes of that front to the other end, were there no walls.
    remaining: Vec<L>,
    /// The nodes of the best route that are joined by entries of the tables.
    hops: Vec<u32>,
    unpacker: Unpacker,
}

impl<L: Length> CchQuery<L> {
    pub fn new(cch: &Cch<L>) -> Result<Self> {
        let mut sides: [Side<L>; 2] = Default::default();
        for side in &mut sides {
            side.lengths = filled(cch.tables.points.len(), L::UNREACHED)?;
        }
        Ok(Self {
            version: cch.subgoals.version(),
            sides,
            seen: Vec::new(),
            above: Vec::new(),
            is_above: Buffer::zeroed(cch.tables.fronts.len())?,
            columns: Vec::new(),
            remaining: Vec::new(),
            hops: Vec::new(),
            unpacker: Unpacker::default(),
        })
    }

    /// The length of a shortest route between two points on the ground, and its `waypoints` if they
    /// are wanted.
    pub fn route(
        &mut self,
        cch: &Cch<L>,
        ends: [Point; 2],
        waypoints: Option<&mut Vec<Point>>,
    ) -> Result<Option<L>> {
        let Cch { subgoals, numbers, metric, tables, .. } = cch;
        for (side, end) in self.sides.iter_mut().zip(ends) {
            subgoals.in_sight(end, ALL_CONES, BOUNDLESS, &mut self.seen);
            let seed =
                |at| (tables.rank_of_subgoal[numbers.of(at) as usize], metric.between(end, at));
            side.end = end;
            side.seeds.clear();
            // Numbering counts bits, which takes one instruction on the later sets.
            dispatch!(crate::grid::simd::level(), _ => for at in self.seen.drain(..) {
                side.seeds.push(seed(at));
            });
        }

        let mut best = L::UNREACHED;
        let scouts = self.find_fronts_above(cch) > SCOUT_ABOVE;
        // On random obstacles, a beam wider than half a step cost more than its better bound saved.
        let slacks = [L::from(metric.unit() as u32 / 2 + 1), L::UNREACHED];
        for &slack in &slacks[usize::from(!scouts)..] {
            let found = dispatch!(crate::grid::simd::level(), _ => self.climb(cch, best, slack));
            if found < best && waypoints.is_some() {
                self.hops.clear();
                self.sides[0].descend(cch, &mut self.hops);
                self.hops.reverse();
                self.hops.pop();
                self.sides[1].descend(cch, &mut self.hops);
            }
            best = found;
        }
        if best == L::UNREACHED {
            return Ok(None);
        }
        if let Some(waypoints) = waypoints {
            waypoints.extend([ends[0], tables.points[self.hops[0] as usize]]);
            self.unpacker.unpack(cch, &self.hops, waypoints)?;
            waypoints.push(ends[1]);
        }
        Ok(Some(best))
    }

    /// Lists the fronts above the seeds, lowest first, and returns the size of their tables.
    fn find_fronts_above(&mut self, cch: &Cch<L>) -> usize {
        let tables = &cch.tables;
        for front in self.above.drain(..) {
            self.is_above[front as usize] = 0;
        }
        let mut size = 0;
        for (side, bit) in self.sides.iter().zip([1, 2]) {
            for &(rank, _) in &side.seeds {
                let mut next = Some(tables.front_of[rank as usize]);
                while let Some(index) =
                    next.filter(|&index| self.is_above[index as usize] & bit == 0)
                {
                    let front = &tables.fronts[index as usize];
                    if self.is_above[index as usize] == 0 {
                        self.above.push(index);
                        size += usize::from(!cch.labels.cover(front)) * front.table_len();
                    }
                    self.is_above[index as usize] |= bit;
                    next = front.parent;
                }
            }
        }
        self.above.sort_unstable();
        size
    }

    /// The length of the best route below `best`, or else `best`. In each front it follows only
    /// the rows whose promise is within `slack` of the best one's.
    #[inline(always)]
    fn climb(&mut self, cch: &Cch<L>, mut best: L, slack: L) -> L {
        let ends = [self.sides[0].end, self.sides[1].end];
        for (side, other_end) in self.sides.iter_mut().zip([ends[1], ends[0]]) {
            side.rows.clear();
            side.fronts.clear();
            side.sources.clear();
            for &(rank, length) in &side.seeds {
                match Source::new(cch, (rank, length), other_end) {
                    Some(source) => side.sources.push(source),
                    None => side.lengths[rank as usize] = length,
                }
            }
        }
        for place in 0..self.above.len() {
            let index = self.above[place];
            let (front, is_above) =
                (&cch.tables.fronts[index as usize], self.is_above[index as usize]);
            if cch.labels.cover(front) {
                if is_above == 0b11 {
                    best = self.meet_by_labels(cch, front, best, slack);
                }
                continue;
            }
            if is_above == 0b11 {
                best = self.meet(front, best);
            }
            for side in (0..2).filter(|side| is_above >> side & 1 != 0) {
                self.sweep(cch, index, side, best, slack);
            }
            if is_above == 0b11 {
                best = self.meet(front, best);
            }
            let parent = front.parent.map(|parent| &cch.tables.fronts[parent as usize]);
            for side in (0..2).filter(|side| is_above >> side & 1 != 0) {
                self.sides[side].lengths[front.ranks()].fill(L::UNREACHED);
                if parent.is_some_and(|parent| cch.labels.cover(parent)) {
                    self.sides[side].gather_sources(cch, front, ends[1 - side]);
                }
            }
        }
        best
    }

    /// Lowers `best` to the best route through one of a front's own nodes.
    #[inline(always)]
    fn meet(&mut self, front: &Front, best: L) -> L {
        let [from, to] = self.sides.each_ref().map(|side| &side.lengths);
        let least = least_sum(&from[front.ranks()], &to[front.ranks()]);
        if least < best
            && let Some(rank) = front.ranks().find(|&rank| from[rank] + to[rank] == least)
        {
            self.sides.iter_mut().for_each(|side| side.summit = (rank as u32, side.lengths[rank]));
        }
        least.min(best)
    }

    /// The same for a front that has labels.
    #[inline(always)]
    fn meet_by_labels(&mut self, cch: &Cch<L>, front: &Front, mut best: L, slack: L) -> L {
        let (Cch { tables, labels, metric, .. }, [from, to]) = (cch, &mut self.sides);
        let ends = [from.end, to.end];
        if best <= metric.between(ends[0], ends[1])
            || !from.choose(front, best, slack)
            || !to.choose(front, best, slack)
        {
            return best;
        }
        let points = tables.points[front.ranks()].chunks(STRIP * LANES);
        for (nth, points) in points.enumerate() {
            let vector = front.hubs().start + nth * STRIP;
            let [there, back] = [from.read(labels.all(), vector), to.read(labels.all(), vector)];
            let least = least_sum(&there[..points.len()], &back);
            if least < best
                && let Some(lane) =
                    (0..points.len()).find(|&lane| there[lane] + back[lane] == least)
            {
                let rank = (front.ranks().start + nth * STRIP * LANES + lane) as u32;
                (best, from.summit, to.summit) = (least, (rank, there[lane]), (rank, back[lane]));
            }
        }
        best
    }

    /// Carries one end's lengths through a front's own nodes and on to its rim.
    #[inline(always)]
    fn sweep(&mut self, cch: &Cch<L>, index: u32, side: usize, best: L, slack: L) {
        let Cch { tables, metric, .. } = cch;
        let (front, other_end) = (&tables.fronts[index as usize], self.sides[1 - side].end);
        let Side { lengths, rows, fronts, .. } = &mut self.sides[side];
        let own = &mut lengths[front.ranks()];

        self.remaining.clear();
        let mut limit = best;
        if best.min(slack) < L::UNREACHED {
            let points = &tables.points[front.ranks()];
            self.remaining.extend(points.iter().map(|&at| metric.between(at, other_end)));
            limit = best.min(least_sum(own, &self.remaining) + slack);
        } else {
            self.remaining.resize(own.len(), L::default());
        }
        let (first, mut end) = (rows.len(), rows.len());
        rows.resize(first + own.len(), Label::default());
        for ((row, &via), &remaining) in (0..).zip(&*own).zip(&self.remaining) {
            rows[end] = (row, via);
            end += usize::from(via + remaining < limit);
        }
        rows.truncate(end);
        if first == end {
            return;
        }
        fronts.push((index, first));

        least_of_rows(tables.table(front), front.vectors(), &rows[first..], &mut self.columns);
        let (here, onward) = self.columns.split_at(own.len());
        own.iter_mut().zip(here).for_each(|(length, &via)| *length = via.min(*length));
        for (&rank, &via) in tables.rim(front).iter().zip(onward) {
            let length = &mut lengths[rank as usize];
            *length = via.min(*length);
        }
    }
}

impl<L: Length> Source<L> {
    #[inline(always)]
    fn new(cch: &Cch<L>, (rank, length): Label<L>, other_end: Point) -> Option<Self> {
        let start = cch.labels.start(rank)?;
        let promise = length + cch.metric.between(cch.tables.points[rank as usize], other_end);
        Some(Self { rank, start, length, promise })
    }
}

impl<L: Length> Side<L> {
    /// Takes the lengths off a rim whose nodes all have labels.
    #[inline(always)]
    fn gather_sources(&mut self, cch: &Cch<L>, front: &Front, other_end: Point) {
        for &rank in cch.tables.rim(front) {
            let length = std::mem::replace(&mut self.lengths[rank as usize], L::UNREACHED);
            if length < L::UNREACHED {
                self.sources.extend(Source::new(cch, (rank, length), other_end));
            }
        }
    }

    /// Picks the promising sources in a front's region, and tells whether there are any.
    #[inline(always)]
    fn choose(&mut self, front: &Front, best: L, slack: L) -> bool {
        let (region, mut limit, mut count) = (front.region(), best, 0);
        let promise = |source: &Source<L>| {
            let is_within = source.rank.wrapping_sub(region.start) < region.end - region.start;
            std::hint::select_unpredictable(is_within, source.promise, L::UNREACHED)
        };
        if slack < L::UNREACHED {
            limit = self.sources.iter().fold(best, |limit, at| limit.min(promise(at) + slack));
        }
        self.chosen.resize(self.sources.len(), Default::default());
        for source in &self.sources {
            self.chosen[count] = (source.start, source.length);
            count += usize::from(promise(source) < limit);
        }
        self.chosen.truncate(count);
        count > 0
    }

    /// The lengths by way of those sources to a strip of hubs.
    #[inline(always)]
    fn read(&self, labels: &[Lanes<L>], vector: usize) -> [L; STRIP * LANES] {
        let starts = self.chosen.iter().map(|&(start, via)| (start as usize + vector, via));
        least_of_strips(labels, starts)
    }

    /// Lists the nodes from the summit down to a seed, by finding the row that gave each its length.
    fn descend(&self, cch: &Cch<L>, hops: &mut Vec<u32>) {
        let ((mut rank, mut length), mut end) = (self.summit, self.rows.len());
        hops.push(rank);
        if cch.labels.start(rank).is_some() {
            let (region, place) = (cch.tables.front_of(rank).region(), cch.tables.hub_place(rank));
            let gave = |source: &&Source<L>| {
                region.contains(&source.rank)
                    && source.length + cch.labels.length(source.rank, place) == length
            };
            let source =
                self.sources.iter().find(gave).expect("a source gave the summit its length");
            hops.extend((source.rank != rank).then_some(source.rank));
            (rank, length) = (source.rank, source.length);
        }
        for &(index, first) in self.fronts.iter().rev() {
            let front = &cch.tables.fronts[index as usize];
            let rows = &self.rows[first..std::mem::replace(&mut end, first)];
            let Some(column) = cch.tables.column(front, rank) else { continue };
            let mut earlier = rows.iter().take_while(|&&(row, _)| (row as usize) < column);
            let gave = |&&(row, via): &&Label<L>| {
                via < length && via + cch.tables.entry(front, row as usize, column) == length
            };
            if let Some(&(row, via)) = earlier.find(gave) {
                (rank, length) = (front.ranks().start as u32 + row, via);
                hops.push(rank);
            }
        }
    }
}
