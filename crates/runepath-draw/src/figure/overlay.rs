//! What lies over the cells: links, the route, its jumps, and pins.

use std::collections::BTreeMap;

use runepath::Cell;
use tiny_skia::Point;

use super::frame::Frame;
use super::shape::{Outline, Pen, Shape};
use super::signs::{ROOMY, cased, pin};
use crate::bill::is_jump;
use crate::grid::offset;
use crate::paint::{self, Rgb};
use crate::scene::{Scene, Shading};

/// Past this many, links and jumps would hide the board.
const MOST_ARCS: usize = 60;
/// Past this many, starts and goals are dots.
const MOST_PINS: usize = 40;
const MOST_DOTS: usize = 2000;
/// A route of more pixels than this would be a blot if drawn as a line.
const LONGEST_LINE: f32 = 30_000.0;
/// Corners closer than this, in pixels, cannot be told apart.
const FINEST_CORNER: f32 = 0.45;

/// Whether the route is painted into the board's bitmap, in place of a line over it.
pub(super) fn is_dense(scene: &Scene, frame: Frame) -> bool {
    let moves = scene.bill.as_ref().map_or(0, |bill| bill.route.moves.len());
    frame.is_bitmap() && moves as f32 * frame.size() > LONGEST_LINE
}

pub(super) fn shapes(scene: &Scene, frame: Frame) -> Vec<Shape> {
    let width = (frame.size() * 0.13).max(if frame.is_bitmap() { 2.6 } else { 1.9 });
    let arcs = |ends: &mut dyn Iterator<Item = [Cell; 2]>| {
        let shown = ends.filter(|ends| ends.iter().all(|&end| frame.window.contains(end)));
        shown.fold(Outline::default(), |arcs, [from, to]| {
            arcs.arc(frame.centre(from), frame.centre(to))
        })
    };
    let mut shapes = Vec::new();
    let links = scene.map.links();
    if links.len() <= MOST_ARCS {
        let is_taken =
            |a, b| scene.jumps().take(MOST_ARCS).any(|ends| ends == [a, b] || ends == [b, a]);
        let mut idle = links.map(|link| [link.from, link.to]).filter(|&[a, b]| !is_taken(a, b));
        shapes
            .extend(arcs(&mut idle).stroke(Pen::dashed(paint::JUMP.mix(paint::PAPER, 0.45), 1.0)));
    }
    if !is_dense(scene, frame) {
        let walks = walks(scene, frame);
        let line =
            walks.iter().fold(Outline::default(), |line, walk| line.line(walk.iter().copied()));
        shapes.extend(cased(line, Pen::solid(paint::ROUTE, width)));
        shapes.extend(arrowheads(&walks, width).filter(|_| frame.size() >= ROOMY));
    }
    let jumps = arcs(&mut scene.jumps().take(MOST_ARCS));
    shapes.extend(cased(jumps, Pen::dashed(paint::JUMP, (width * 0.45).max(1.8))));
    shapes.extend(pins(scene, frame));
    shapes
}

/// The corners of each stretch of the route between jumps.
fn walks(scene: &Scene, frame: Frame) -> Vec<Vec<Point>> {
    let mut walks: Vec<Vec<Point>> = Vec::new();
    let mut heading = None;
    for (from, step) in scene.moves() {
        let before =
            std::mem::replace(&mut heading, (!is_jump(step)).then(|| offset(from, step.to)));
        let to = frame.centre(step.to);
        match walks.last_mut().filter(|_| before.is_some()) {
            _ if is_jump(step) => {}
            None => walks.push(vec![frame.centre(from), to]),
            Some(walk) => match walk.as_mut_slice() {
                [.., corner, end] if before == heading || corner.distance(*end) < FINEST_CORNER => {
                    *end = to
                }
                _ => walk.push(to),
            },
        }
    }
    walks
}

/// An arrowhead in the middle of each straight stretch.
fn arrowheads(walks: &[Vec<Point>], width: f32) -> Option<Shape> {
    let stretches = walks.iter().flat_map(|walk| walk.array_windows());
    let heads = stretches.fold(Outline::default(), |heads, &[from, to]| {
        let middle = Point::from_xy(from.x.midpoint(to.x), from.y.midpoint(to.y));
        let mut along = to - from;
        along.normalize();
        let Point { x, y } = along;
        heads.polygon(
            middle,
            width * 0.9 + 1.8,
            &[(x * 1.2, y * 1.2), (-0.7 * x - y, x - 0.7 * y), (y - 0.7 * x, -x - 0.7 * y)],
        )
    });
    heads.fill(paint::ROUTE)
}

fn pins(scene: &Scene, frame: Frame) -> Vec<Shape> {
    let radius = (frame.size() * 0.28).max(8.5);
    // On a heat map the middle of a cell is for its number.
    let least_crowd =
        usize::from(matches!(scene.shading, Shading::Heat { .. }) && frame.size() >= ROOMY);
    let mut crowds = BTreeMap::new();
    let mut shapes = Vec::new();
    let mut put = |cell: Cell, label: &str, paint: Rgb, radius: f32| {
        let crowd = crowds.entry((cell.x, cell.y)).or_insert(least_crowd);
        if frame.window.contains(cell) && *crowd < 3 {
            shapes.push(pin(frame.centre(cell), radius, label, paint, *crowd));
        }
        *crowd += 1;
    };
    for (cells, label, paint) in
        [(&scene.starts, "S", paint::START), (&scene.goals, "G", paint::GOAL)]
    {
        let (label, radius) =
            if cells.len() <= MOST_PINS { (label, radius) } else { ("", radius * 0.4) };
        let spread = cells.iter().step_by(cells.len().div_ceil(MOST_DOTS).max(1));
        spread.for_each(|&cell| put(cell, label, paint, radius));
    }
    if let Some(cell) = scene.closest() {
        put(cell, "X", paint::CLOSEST, radius);
    }
    for (number, ends) in (1..=MOST_ARCS).zip(scene.jumps()) {
        ends.into_iter()
            .for_each(|end| put(end, &number.to_string(), paint::JUMP, (radius * 0.8).max(7.5)));
    }
    // The first pin on a cell matters most, so it goes on top.
    shapes.reverse();
    shapes
}
