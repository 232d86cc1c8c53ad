//! The route's line, with its arrowheads, its landings and the places where it crosses an edge.

use std::collections::HashSet;

use runepath::Item;
use tiny_skia::Point;

use super::frame::Frame;
use super::shape::{Outline, Pen, Shape, scaled};
use super::signs::{ROOMY, TINY, cased};
use crate::bill::{is_leap, is_wrapped};
use crate::paint;
use crate::scene::Scene;

/// A route of more pixels than this would be a blot if drawn as a line.
const LONGEST_LINE: f32 = 30_000.0;
/// Corners closer than this, in pixels, cannot be told apart.
const FINEST_CORNER: f32 = 0.45;
/// A route that crosses an edge is drawn this many pixels past it.
const OVERSHOOT: f32 = 5.0;

/// Whether the route is painted into the board's bitmap, in place of a line over it.
pub(super) fn is_dense(scene: &Scene, frame: Frame) -> bool {
    frame.is_bitmap() && scene.items().len() as f32 * frame.size() > LONGEST_LINE
}

pub(super) fn shapes(scene: &Scene, frame: Frame, width: f32) -> Vec<Shape> {
    if is_dense(scene, frame) {
        return Vec::new();
    }
    let walks = walks(scene, frame);
    let line = walks.iter().fold(Outline::default(), |line, walk| line.line(walk.iter().copied()));
    let leaps = scene.items().iter().filter(|item| is_leap(item) && frame.size() >= TINY);
    let landings = leaps
        .fold(Outline::default(), |dots, item| dots.circle(frame.centre(item.to), width * 1.4));
    let stretches = walks.iter().flat_map(|walk| walk.array_windows());
    let stretches: Vec<_> = stretches.filter(|_| frame.size() >= ROOMY).collect();
    let bits = |ends: [Point; 2]| ends.map(|end| [end.x, end.y].map(f32::to_bits));
    let walked: HashSet<_> = stretches.iter().map(|&&ends| bits(ends)).collect();
    let heads = stretches.iter().fold(Outline::default(), |heads, &&[from, to]| {
        let (along, radius) = (to - from, width * 0.9 + 1.8);
        // Where the route comes back the same way, two heads on one spot would make a star.
        let ahead = if walked.contains(&bits([to, from])) { 1.2 * radius } else { 0.0 };
        heads.arrowhead(
            scaled(from + to, 0.5) + scaled(along, ahead / along.length()),
            along,
            radius,
        )
    });
    let marks = [landings, heads].into_iter().filter_map(|marks| marks.fill(paint::ROUTE));
    cased(line, Pen::solid(paint::ROUTE, width)).chain(marks).collect()
}

/// Where a step leaves the board by one edge, and where it comes back by the other.
pub(super) fn crossing(item: &Item, frame: Frame) -> Option<[Point; 2]> {
    let offset = item.offset.filter(|_| is_wrapped(item))?;
    let span = frame.pixels(frame.lattice.span(item.from, offset));
    let exit = |from: Point, span: Point| {
        let inside = from - frame.corner;
        let share = |at: f32, span: f32, extent: f32| {
            ((if span > 0.0 { extent - at } else { at }) + OVERSHOOT) / span.abs()
        };
        let to_box =
            share(inside.x, span.x, frame.extent.x).min(share(inside.y, span.y, frame.extent.y));
        let most = if is_leap(item) { 1.0 } else { 0.5 + OVERSHOOT / span.length() };
        from + scaled(span, to_box.min(most))
    };
    Some([exit(frame.centre(item.from), span), exit(frame.centre(item.to), -span)])
}

/// The corners of each stretch of the route between jumps and edges.
fn walks(scene: &Scene, frame: Frame) -> Vec<Vec<Point>> {
    let mut walks: Vec<Vec<Point>> = Vec::new();
    let mut heading = None;
    for item in scene.items() {
        let span = item.offset.map(|offset| frame.lattice.span(item.from, offset));
        let before = std::mem::replace(&mut heading, span);
        if span.is_none() {
            continue;
        }
        let (crossing, end) = (crossing(item, frame), frame.centre(item.to));
        let to = crossing.map_or(end, |[exit, _]| exit);
        let goes_on = before == span && !is_leap(item);
        match walks.last_mut().filter(|_| before.is_some()) {
            None => walks.push(vec![frame.centre(item.from), to]),
            Some(walk) => match walk.as_mut_slice() {
                [.., corner, last] if goes_on || corner.distance(*last) < FINEST_CORNER => {
                    *last = to
                }
                _ => walk.push(to),
            },
        }
        walks.extend(crossing.map(|[_, entry]| vec![entry, end]));
    }
    walks
}
