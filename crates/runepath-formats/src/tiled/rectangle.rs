//! Which cells a rectangle covers.

use std::ops::Range;

use super::document::Rectangle;

impl Rectangle {
    /// For each row that it touches, the columns whose centre lies inside. The rectangle's own left
    /// and top edges count as inside and the other two do not, so neighbours never share a cell.
    pub fn rows(
        self,
        [cell_width, cell_height]: [f64; 2],
        [width, height]: [usize; 2],
    ) -> impl Iterator<Item = (usize, Range<usize>)> {
        let (sin, cos) = sin_cos(self.rotation);
        let (along, across) = (self.width * sin, self.height * cos);
        let top = self.y + along.min(0.0) + across.min(0.0);
        let bottom = self.y + along.max(0.0) + across.max(0.0);
        let rows = (top / cell_height) as usize..height.min((bottom / cell_height + 1.0) as usize);
        rows.map(move |y| {
            let dy = (y as f64 + 0.5) * cell_height - self.y;
            let dx = |x: usize| (x as f64 + 0.5) * cell_width - self.x;
            let u = within(width, self.width, cos < 0.0, |x| dx(x) * cos + dy * sin);
            let v = within(width, self.height, sin > 0.0, |x| dy * cos - dx(x) * sin);
            let start = u.start.max(v.start);
            (y, start..u.end.min(v.end).max(start))
        })
    }
}

/// Exact at right angles, where edges often pass through the centres of cells.
fn sin_cos(degrees: f64) -> (f64, f64) {
    let (sin, cos) = degrees.to_radians().sin_cos();
    if degrees % 90.0 == 0.0 { (sin.round(), cos.round()) } else { (sin, cos) }
}

/// The columns where a monotonic `coordinate` lies in `0.0..size`.
fn within(
    columns: usize,
    size: f64,
    falling: bool,
    coordinate: impl Fn(usize) -> f64,
) -> Range<usize> {
    let crossing = |bound: f64| {
        let (mut low, mut high) = (0, columns);
        while low < high {
            let middle = low.midpoint(high);
            if (coordinate(middle) < bound) != falling { low = middle + 1 } else { high = middle }
        }
        low
    };
    if falling { crossing(size)..crossing(0.0) } else { crossing(0.0)..crossing(size) }
}
