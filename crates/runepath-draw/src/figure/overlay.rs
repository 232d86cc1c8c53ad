//! What lies over the cells: links, the route, its jumps, and pins.

use std::collections::BTreeMap;

use runepath::Cell;

use super::frame::Frame;
use super::shape::{Outline, Pen, Shape};
use super::signs::{ROOMY, cased, nose, pin};
use super::trail;
use crate::paint::{self, Rgb};
use crate::scene::{Scene, Shading};

/// Past this many, links and jumps would hide the board.
const MOST_ARCS: usize = 60;
/// Past this many, starts and goals are dots.
const MOST_PINS: usize = 40;
const MOST_DOTS: usize = 2000;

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
    shapes.extend(trail::shapes(scene, frame, width));
    let jumps = arcs(&mut scene.jumps().take(MOST_ARCS));
    shapes.extend(cased(jumps, Pen::dashed(paint::JUMP, (width * 0.45).max(1.8))));
    shapes.extend(pins(scene, frame));
    shapes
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
    let crossings = scene.items().iter().filter_map(|item| trail::crossing(item, frame));
    for (letter, ends) in ('a'..='z').zip(crossings) {
        shapes.extend(ends.map(|end| pin(end, 7.0, &letter.to_string(), paint::WRAP, 0)));
    }
    if let Some(side) = scene.facing().filter(|_| scene.starts.len() <= MOST_PINS) {
        let starts = scene.starts.iter().filter(|&&start| frame.window.contains(start));
        shapes.extend(starts.map(|&start| nose(frame.centre(start), radius, frame.towards(side))));
    }
    // The first pin on a cell matters most, so it goes on top.
    shapes.reverse();
    shapes
}
