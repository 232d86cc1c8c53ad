//! What can be seen from a point.

use std::hint::select_unpredictable;

use fearless_simd::dispatch;

use super::bit_rows::Bits;
use super::{Cones, EqualSteps, Point, Subgoals, along};

/// A radius that hides nothing.
pub(crate) const BOUNDLESS: i32 = 1 << 30;

/// How a look round went.
#[derive(Default)]
pub(crate) struct Sight {
    /// Whether it stopped at its radius, with more to see.
    pub is_cut_short: bool,
    /// About how many nanoseconds it took.
    pub work: u64,
}

/// A look round one point, cone by cone.
struct Scan<'a> {
    subgoals: &'a Subgoals,
    from: Point,
    radius: i32,
    seen: &'a mut Vec<Point>,
    /// For each direction, how many steps led to a stop when it was last followed.
    rays: [i32; 9],
    sight: Sight,
}

impl Subgoals {
    /// Whether the [legs](super::Geometry::legs) between two points can be walked.
    #[inline]
    pub fn is_clear(&self, from: Point, to: Point) -> bool {
        let ground = &self.ground[0];
        let mut at = ground.position(from);
        self.layout.geometry.legs(from, to).into_iter().all(|([dx, dy], count)| {
            let needed = if dx != 0 && dy != 0 { self.layout.geometry.open_sides() } else { 0 };
            let (across, down) = (ground.offset([dx, 0]), ground.offset([0, dy]));
            (0..count).all(|_| {
                let can_pass = can_pass(ground.bits(), at, [across, down], needed);
                at = at.wrapping_add_signed(across + down);
                can_pass && ground.bits().get(at)
            })
        })
    }

    /// Adds to `seen` the subgoals in sight of `from` in some cones, both ways, and the first on
    /// each of their edges. Those more than `radius` steps away may be left out.
    pub fn in_sight(&self, from: Point, cones: Cones, radius: i32, seen: &mut Vec<Point>) -> Sight {
        let mut scan =
            Scan { subgoals: self, from, radius, seen, rays: [0; 9], sight: Sight::default() };
        let all = self.layout.geometry.cones();
        let is_wanted = |index: usize| cones >> index & 1 != 0;
        dispatch!(crate::grid::simd::level(), _ => {
            for index in (0..all.len()).filter(|&index| is_wanted(index)) {
                scan.cone::<1>(index);
                scan.cone::<-1>(index);
            }
            // A subgoal on an edge may belong only to the cone on the other side.
            for index in (0..all.len()).filter(|&index| !is_wanted(index)) {
                let edges = all[index].beside.map(is_wanted);
                scan.edges::<1>(index, edges);
                scan.edges::<-1>(index, edges);
            }
        });
        scan.sight
    }
}

/// Whether at least `needed` of the cells beside a step from `at` are ground.
#[inline(always)]
fn can_pass(ground: Bits, at: usize, sides: [isize; 2], needed: u8) -> bool {
    let is_open = |side| u8::from(ground.get(at.wrapping_add_signed(side)));
    needed == 0 || is_open(sides[0]) + is_open(sides[1]) >= needed
}

fn ray_number(axis: usize, direction: [i32; 2]) -> usize {
    let [dx, dy] = along(axis, direction);
    (4 + dx + 3 * dy) as usize
}

impl Scan<'_> {
    #[inline(always)]
    fn cone<const SIGN: i32>(&mut self, index: usize) {
        let range = self.along_axis::<SIGN>(index, self.radius);
        let steps = self.along_slant::<SIGN>(index, self.radius, range);
        self.sight.is_cut_short |= range.max(steps) >= self.radius;
        self.sight.work += 32 + steps as u64 * (2 + range as u64 / 64);
    }

    /// Follows a cone's edges for as far as the cones beside it saw along them.
    #[inline(always)]
    fn edges<const SIGN: i32>(&mut self, index: usize, [axis, slant]: [bool; 2]) {
        let cone = self.subgoals.layout.geometry.cones()[index];
        if axis {
            self.along_axis::<SIGN>(index, self.rays[ray_number(cone.axis, [SIGN, 0])] - 1);
        }
        if slant {
            let ray = ray_number(cone.axis, cone.slant.map(|delta| SIGN * delta));
            self.along_slant::<SIGN>(index, self.rays[ray] - 1, 0);
        }
    }

    /// Returns how many points come before the first stop, up to `most`.
    #[inline(always)]
    fn along_axis<const SIGN: i32>(&mut self, index: usize, most: i32) -> i32 {
        let axis = self.subgoals.layout.geometry.cones()[index].axis;
        let (ground, stops) = (&self.subgoals.ground[axis], &self.subgoals.stops[index]);
        let [x, y] = along(axis, self.from);
        let run = stops.bits().clear_run::<SIGN>(stops.position([x + SIGN, y]), most).min(most);
        let stop = [x + SIGN * (run + 1), y];
        let is_new =
            std::mem::replace(&mut self.rays[ray_number(axis, [SIGN, 0])], run + 1) != run + 1;
        if is_new & (run < most) & ground.get(stop) {
            self.seen.push(along(axis, stop));
        }
        run
    }

    /// Takes up to `most` steps along the slanted edge, and from each point looks up to `range`
    /// along the axis. A stop hides all that lies beyond it from the later looks.
    #[inline(always)]
    fn along_slant<const SIGN: i32>(&mut self, index: usize, most: i32, mut range: i32) -> i32 {
        let Subgoals { layout: EqualSteps { geometry, .. }, ground, stops, .. } = self.subgoals;
        let cone = geometry.cones()[index];
        let (ground, stops) = (&ground[cone.axis], &stops[index]);
        let ([x, y], [dx, dy]) =
            (along(cone.axis, self.from), cone.slant.map(|delta| SIGN * delta));
        let (step, sides) = (ground.offset([dx, dy]), [SIGN as isize, ground.offset([0, dy])]);
        let (needed, ray) =
            (geometry.open_sides(), &mut self.rays[ray_number(cone.axis, [dx, dy])]);

        let (mut at, mut steps) = (ground.position([x, y]), 0);
        let (ground, stops) = (ground.bits(), stops.bits());
        // Where the next point along the axis is no stop, no corner can bar the slanted step.
        while steps < most && (range > 0 || can_pass(ground, at, sides, needed)) {
            (at, steps) = (at.wrapping_add_signed(step), steps + 1);
            let run = stops.clear_run::<SIGN>(at, range);
            let is_subgoal = ground.get(at.wrapping_add_signed((SIGN * run) as isize));
            // Which rows end at a wall cannot be predicted, so that takes no branch.
            let is_seen = select_unpredictable(is_subgoal, run, i32::MAX) <= range;
            if is_seen && (run > 0 || *ray != steps) {
                self.seen.push(along(cone.axis, [x + steps * dx + SIGN * run, y + steps * dy]));
            }
            if run == 0 {
                *ray = steps;
                return steps;
            }
            range = range.min(run - 1);
        }
        *ray = steps + 1;
        steps
    }
}
