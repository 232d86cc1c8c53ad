//! Hub labels: the outcome of a climb from each node, stored (Abraham and others, 2011).
//!
//! A node's label holds its length to each node of the fronts above it, the topmost first. Two ends
//! then need only read the parts for the fronts that they share, most often the top one or two.
//! Where there is no room for all labels, the nodes of small regions go without, and climb to their
//! rim.

use fearless_simd::dispatch;

use super::allowance::{Allowance, GaveUp};
use super::min_plus::{LANES, Lanes, STRIP, relax};
use super::tables::{Front, Tables};
use crate::grid::filled;
use crate::model::subgoals::Length;

const UNLABELLED: u32 = u32::MAX;

pub(super) struct HubLabels<L> {
    /// The fronts whose regions hold this many nodes have labels.
    least_region: usize,
    /// Where each node's label begins.
    starts: Vec<u32>,
    lengths: Vec<Lanes<L>>,
}

impl<L: Length> HubLabels<L> {
    /// Labels as many nodes as fit in `most_bytes`.
    pub fn new(
        tables: &Tables<L>,
        most_bytes: usize,
        allowance: &mut Allowance,
    ) -> Result<Self, GaveUp> {
        let size = |least_region: usize| -> usize {
            let fronts = tables.fronts.iter().filter(|front| front.region().len() >= least_region);
            fronts.map(|front| front.ranks().len() * front.hubs().end).sum()
        };
        let mut least_region = 0;
        while size(least_region) * size_of::<Lanes<L>>() > most_bytes {
            least_region += least_region / 4 + 8;
        }
        let mut labels = Self {
            least_region,
            starts: filled(tables.points.len(), UNLABELLED)?,
            lengths: filled(size(least_region) + STRIP, [L::UNREACHED; LANES])?,
        };
        dispatch!(crate::grid::simd::level(), _ => labels.fill(tables, allowance))?;
        Ok(labels)
    }

    #[inline(always)]
    pub fn cover(&self, front: &Front) -> bool {
        front.region().len() >= self.least_region
    }

    /// Where a node's label begins in [`all`](Self::all), if it has one.
    #[inline(always)]
    pub fn start(&self, rank: u32) -> Option<u32> {
        Some(self.starts[rank as usize]).filter(|&start| start != UNLABELLED)
    }

    #[inline(always)]
    pub fn all(&self) -> &[Lanes<L>] {
        &self.lengths
    }

    /// From a labelled node to the hub at some [place](Tables::hub_place).
    #[inline(always)]
    pub fn length(&self, rank: u32, place: usize) -> L {
        self.lengths.as_flattened()[self.starts[rank as usize] as usize * LANES + place]
    }

    /// A way to a hub above leaves the region at a node of its rim, whose label is made already.
    #[inline(always)]
    fn fill(&mut self, tables: &Tables<L>, allowance: &mut Allowance) -> Result<(), GaveUp> {
        let (mut start, mut exits, least_region) = (0, Vec::new(), self.least_region);
        let is_covered = |front: &&Front| front.region().len() >= least_region;
        for front in tables.fronts.iter().rev().filter(is_covered) {
            let (own, hubs) = (front.ranks().len(), front.hubs());
            allowance.pass((own * hubs.end * LANES) as u64 * 4)?;
            exits.clear();
            exits.extend(tables.rim(front).iter().map(|&rank| {
                let start = self.starts[rank as usize] as usize;
                (tables.hub_place(rank), start..start + tables.front_of(rank).hubs().end)
            }));
            for (row, rank) in front.ranks().enumerate() {
                let entries = tables.table(front)[row * front.vectors()..].as_flattened();
                let (made, label) = self.lengths.split_at_mut(start);
                for ((place, onward), &via) in exits.iter().zip(&entries[own..]) {
                    // Most of the rim is reached as soon by way of a lower exit.
                    if via < label.as_flattened()[*place] {
                        relax(label, via, &made[onward.clone()]);
                    }
                }
                let within = label[hubs.clone()].as_flattened_mut();
                within[..own].copy_from_slice(&entries[..own]);
                within[row] = L::default();
                self.starts[rank] = start as u32;
                start += hubs.end;
            }
        }
        Ok(())
    }
}
