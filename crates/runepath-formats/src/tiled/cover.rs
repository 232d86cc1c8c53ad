//! Which centres an outline holds, and which steps between other centres it lies across.
//!
//! Both come from where its edges cross the lines of the lattice: along a row, every other crossing
//! begins a span of centres inside.

use std::ops::Range;

use kurbo::{Affine, Point};

use super::layout::{Node, STEPS};
use super::shape::Outline;

/// One outline may cross the lines of the lattice this often.
const MOST_CROSSINGS: i64 = 1 << 22;

/// Corners are rounded to this part of a cell, so that one meant to lie on a centre does.
const GRAIN: f64 = (1 << 20) as f64;

/// Then they are nudged by less than that, so that none does: a centre on a left or top edge is
/// inside, one on a right or bottom edge is not, and neighbouring shapes never share a cell.
const NUDGE: [f64; 2] = [0.25 / GRAIN, 0.0037 / GRAIN];

#[derive(Default)]
pub struct Cover {
    /// A line `v`, and the `u` of centres on it. In order.
    pub spans: Vec<(i64, Range<i64>)>,
    /// A node, and which of [`STEPS`] is blocked from it.
    pub blocked: Vec<(Node, usize)>,
    /// The crossings that it took to find these.
    pub work: usize,
}

impl Cover {
    pub fn node([u, v]: Node) -> Self {
        Self { spans: vec![(v, u..u + 1)], ..Self::default() }
    }

    /// What `outline` covers of the nodes within `reach`, on each axis. Only the `steps` that are
    /// asked for can be blocked. `None` if it is too intricate.
    pub fn of(
        outline: &Outline,
        to_lattice: Affine,
        [us, vs]: &[Range<i64>; 2],
        steps: [bool; 3],
    ) -> Option<Self> {
        let snap = |value: f64, nudge| (value.clamp(-1e12, 1e12) * GRAIN).round() / GRAIN - nudge;
        let corners = outline.points.iter().map(|&point| to_lattice * point);
        let mut corners: Vec<_> =
            corners.map(|Point { x, y }| [snap(x, NUDGE[0]), snap(y, NUDGE[1])]).collect();
        corners.extend(corners.first().copied().filter(|_| outline.is_closed));

        let mut cover = Self { work: corners.len(), ..Self::default() };
        if outline.is_closed {
            let mut rows = crossings(&corners, vs.clone(), |[u, v]| [v, u])?;
            rows.sort_unstable();
            let spans = rows.as_chunks().0.iter().map(|&[[v, from], [_, to]]| (v, from..to));
            cover.spans.extend(spans.filter(|(_, span)| !span.is_empty()));
            cover.work += rows.len();
        }
        for step in (0..STEPS.len()).filter(|&step| steps[step]) {
            let found = match step {
                0 => crossings(&corners, vs.clone(), |[u, v]| [v, u])?,
                1 => crossings(&corners, us.clone(), |corner| corner)?,
                _ => {
                    crossings(&corners, us.start + vs.start..us.end + vs.end, |[u, v]| [u + v, v])?
                }
            };
            cover.work += found.len();
            for [line, after] in found {
                let to = [[after, line], [line, after], [line - after, after]][step];
                let from = [to[0] - STEPS[step][0], to[1] - STEPS[step][1]];
                if !cover.holds(from) && !cover.holds(to) {
                    cover.blocked.push((from, step));
                }
            }
        }
        cover.blocked.sort_unstable();
        cover.blocked.dedup();
        Some(cover)
    }

    pub fn is_empty(&self) -> bool {
        self.spans.is_empty() && self.blocked.is_empty()
    }

    fn holds(&self, [u, v]: Node) -> bool {
        let next = self.spans.partition_point(|(line, span)| (*line, span.end) <= (v, u));
        self.spans.get(next).is_some_and(|(line, span)| *line == v && span.contains(&u))
    }
}

/// Each crossing of an edge with one of `lines`: that line, and the first whole place on it after
/// the crossing. `axes` gives a corner's line and its place along it.
fn crossings(
    corners: &[[f64; 2]],
    lines: Range<i64>,
    axes: fn([f64; 2]) -> [f64; 2],
) -> Option<Vec<[i64; 2]>> {
    let edges = corners.windows(2).map(|ends| {
        let (a, b) = (axes(ends[0]), axes(ends[1]));
        // Measuring from the nearer end keeps the precision of an edge that runs far off the map.
        let (a, b) = if a[0].abs() <= b[0].abs() { (a, b) } else { (b, a) };
        let line = |value: f64| (value.ceil() as i64).clamp(lines.start, lines.end);
        (a, b, line(a[0].min(b[0]))..line(a[0].max(b[0])))
    });
    if edges.clone().map(|(.., crossed)| crossed.end - crossed.start).sum::<i64>() > MOST_CROSSINGS
    {
        return None;
    }
    let found = edges.flat_map(|(a, b, crossed)| {
        let slope = (b[1] - a[1]) / (b[0] - a[0]);
        crossed.map(move |line| [line, (a[1] + (line as f64 - a[0]) * slope).ceil() as i64])
    });
    Some(found.collect())
}
