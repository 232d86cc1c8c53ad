//! Whose view an edit may change.
//!
//! An edit changes the stops only on the nine points round it, so a scan goes as before until it
//! reads one of those. Sight goes both ways, and one widened scan outwards finds all that might.

use super::{Point, Subgoals, along};
use crate::grid::ones;

/// Along any slant, the nine points lie on the lines up to this far either side of the edit's.
const HALF_WIDTH: i32 = 2;

impl Subgoals {
    /// Adds to `seen` at least the subgoals up to `radius` steps away whose scans pass by `edit`.
    pub fn onlookers(&self, edit: Point, radius: i32, seen: &mut Vec<Point>) {
        seen.extend((0..9).map(|place| [edit[0] + place % 3 - 1, edit[1] + place / 3 - 1]));
        for index in 0..self.stops.len() {
            self.onlookers_in::<1>(index, edit, radius, seen);
            self.onlookers_in::<-1>(index, edit, radius, seen);
        }
    }

    /// A subgoal on one of those lines, or on the three rows, looks along it. Any other looks over
    /// the corner where the last line meets the last row.
    fn onlookers_in<const SIGN: i32>(
        &self,
        index: usize,
        edit: Point,
        radius: i32,
        seen: &mut Vec<Point>,
    ) {
        let cone = self.layout.geometry.cones()[index];
        let (ground, stops) = (&self.ground[cone.axis], &self.stops[index]);
        let ([x, y], [dx, dy]) = (along(cone.axis, edit), cone.slant.map(|delta| SIGN * delta));
        let rows = 1..self.layout.frame.size[1 - cone.axis] as i32 - 1;
        let last_line = 1 << (HALF_WIDTH + SIGN * HALF_WIDTH);
        let (mut open_lines, mut range) = ((1 << (2 * HALF_WIDTH + 1)) - 1, radius);
        let mut note = |point| {
            if ground.get(point) {
                seen.push(along(cone.axis, point));
            }
        };
        for steps in -1..radius + HALF_WIDTH {
            let [x, y] = [x + steps * dx, y + steps * dy];
            if !rows.contains(&y) {
                if steps < 0 { continue } else { return }
            }
            let met = stops.bits().window(stops.position([x - HALF_WIDTH, y])) & open_lines;
            ones(met).for_each(|line| note([x - HALF_WIDTH + line as i32, y]));
            if steps > 1 {
                open_lines &= !met;
            }
            if open_lines & last_line != 0 {
                let beyond = x + SIGN * (HALF_WIDTH + 1);
                let run = stops.bits().clear_run::<SIGN>(stops.position([beyond, y]), range);
                if run < range {
                    note([beyond + SIGN * run, y]);
                    range = if steps > 0 { run } else { range };
                }
            } else if open_lines == 0 {
                return;
            }
        }
    }
}
