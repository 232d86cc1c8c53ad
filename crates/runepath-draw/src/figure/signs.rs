//! The signs drawn on cells, the same on the board and in the legend.

use std::collections::BTreeMap;

use tiny_skia::Point;

use super::frame::Frame;
use super::shape::{Font, Outline, Pen, Shape, point, scaled};
use crate::barriers::BarrierKind;
use crate::paint::{self, Rgb};
use crate::palette::Named;
use crate::scene::Zone;

/// From this cell size, in pixels, there is room for numbers and for signs beside the route.
pub(super) const ROOMY: f32 = 20.0;

/// Under this cell size, curves and hairlines would only make files large.
pub(super) const TINY: f32 = 12.0;

const DIAMOND: &[(f32, f32)] = &[(0.0, -1.2), (1.2, 0.0), (0.0, 1.2), (-1.2, 0.0)];

const HEXAGON: &[(f32, f32)] =
    &[(-1.0, 0.0), (-0.5, -0.9), (0.5, -0.9), (1.0, 0.0), (0.5, 0.9), (-0.5, 0.9)];

/// The marks that tell colours apart without their hue; after a disc, these, then all of them hollow.
const MARKS: [&[(f32, f32)]; 7] = [
    &[(0.0, -1.1), (1.15, 0.9), (-1.15, 0.9)],
    &[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
    DIAMOND,
    &[(-1.2, -0.45), (1.2, -0.45), (1.2, 0.45), (-1.2, 0.45)],
    &[(0.0, 1.1), (1.15, -0.9), (-1.15, -0.9)],
    &[(-0.45, -1.2), (0.45, -1.2), (0.45, 1.2), (-0.45, 1.2)],
    &[(-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (1.0, -1.0)],
];

const OCTAGON: &[(f32, f32)] = &[
    (-0.4, -1.0),
    (0.4, -1.0),
    (1.0, -0.4),
    (1.0, 0.4),
    (0.4, 1.0),
    (-0.4, 1.0),
    (-1.0, 0.4),
    (-1.0, -0.4),
];
/// A doorway with a gabled top.
const DOOR: &[(f32, f32)] =
    &[(-0.9, 1.1), (-0.9, -0.6), (-0.45, -1.1), (0.45, -1.1), (0.9, -0.6), (0.9, 1.1)];

#[derive(Clone, Copy)]
pub(super) enum Corner {
    UpperRight,
    LowerRight,
    LowerLeft,
}

/// How a sign is drawn, in the order in which they are laid on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Ink {
    Filled,
    Thin,
    Bold,
}

/// Gathers signs into one path for each paint, which keeps files small and leaves no seams.
pub(super) struct Signs {
    /// The side of a cell in pixels.
    size: f32,
    /// The shape of a cell, unless it is a square of `size`.
    frame: Option<Frame>,
    outlines: BTreeMap<(Ink, Rgb), Outline>,
    dashes: Outline,
    texts: Vec<Shape>,
}

impl Signs {
    pub fn new(frame: Frame) -> Self {
        Self { frame: Some(frame), ..Self::on_squares(frame.size()) }
    }

    pub fn on_squares(size: f32) -> Self {
        let (outlines, dashes, texts) = Default::default();
        Self { size, frame: None, outlines, dashes, texts }
    }

    fn hexes(&self) -> Option<Frame> {
        self.frame.filter(|frame| frame.is_hex())
    }

    fn pitch(&self) -> Point {
        self.frame.map_or(point(self.size, self.size), |frame| frame.pitch)
    }

    /// How far from its centre a cell's corner is, for what must lie inside it.
    fn reach(&self) -> Point {
        if self.hexes().is_some() {
            point(self.size * 0.37, self.size * 0.39)
        } else {
            scaled(self.pitch(), 0.5)
        }
    }

    /// Paints the cell around `centre`, and if they are not hexes, the rest of `cells` in a row.
    pub fn cells(&mut self, centre: Point, cells: u32, paint: Rgb) {
        let (hexes, Point { x, y }) = (self.hexes(), self.pitch());
        self.add(paint, Ink::Filled, |o| match hexes {
            Some(frame) => o.closed(frame.outline(centre)),
            None => o.rect(centre.x - x / 2.0, centre.y - y / 2.0, x * cells as f32, y),
        });
    }

    /// Paints one cell in bands, from `first` to `last`.
    pub fn shades(&mut self, centre: Point, first: Rgb, last: Rgb) {
        let side = self.size - 2.0;
        for band in [0.0, 1.0, 2.0, 3.0] {
            let (x, y) = (centre.x + side * (band / 4.0 - 0.5), centre.y - side / 2.0);
            self.add(first.mix(last, band / 3.0), Ink::Filled, |o| o.rect(x, y, side / 4.0, side));
        }
    }

    /// The mark of the `color`th colour, in the corner where there is room, so that no route hides it.
    pub fn mark(&mut self, centre: Point, color: usize, backdrop: Rgb) {
        let (shift, radius) = if self.size >= ROOMY { (-0.64, 0.1) } else { (0.0, 0.22) };
        let (centre, radius) = (centre + scaled(self.reach(), shift), radius * self.size);
        let (shapes, is_tiny) = (MARKS.len() + 1, self.size < TINY);
        let paint = backdrop.mix(backdrop.contrast(), 0.62);
        let ink = if color / shapes % 2 == 1 { Ink::Thin } else { Ink::Filled };
        self.add(paint, ink, |outline| match (color % shapes).checked_sub(1) {
            None if is_tiny => outline.polygon(centre, radius, HEXAGON),
            None => outline.circle(centre, radius),
            Some(mark) => outline.polygon(centre, radius, MARKS[mark]),
        });
    }

    pub fn blank(&mut self, centre: Point) {
        let side = self.size * 0.08;
        let paint = paint::BLANK.mix(paint::INK, 0.22);
        self.add(paint, Ink::Filled, |o| {
            o.rect(centre.x - side / 2.0, centre.y - side / 2.0, side, side)
        });
    }

    /// The broken border of a bridged blank.
    pub fn bridged(&mut self, centre: Point) {
        let (dashes, Point { x, y }) =
            (std::mem::take(&mut self.dashes), scaled(self.pitch(), 0.9));
        self.dashes = match self.hexes() {
            Some(frame) => {
                dashes.closed(frame.outline(Point::zero()).map(|at| centre + scaled(at, 0.9)))
            }
            None => dashes.rect(centre.x - x / 2.0, centre.y - y / 2.0, x, y),
        };
    }

    /// A portal's ring. Where there are several networks, `letter` tells them apart.
    pub fn portal(&mut self, centre: Point, paint: Rgb, letter: Option<char>) {
        let (radius, is_tiny) = (self.size * 0.3, self.size < TINY);
        self.add(paint, Ink::Thin, |outline| {
            if is_tiny {
                outline.polygon(centre, radius, HEXAGON)
            } else {
                outline.circle(centre, radius)
            }
        });
        if let Some(letter) = letter.filter(|_| self.size >= TINY) {
            let font = Font::bold(self.size * 0.38, paint);
            self.texts.push(font.centred(&letter.to_string(), centre.x, centre.y));
        }
    }

    pub fn link(&mut self, centre: Point) {
        let radius = self.size * 0.3;
        self.add(paint::JUMP, Ink::Thin, |outline| outline.polygon(centre, radius, DIAMOND));
    }

    /// Two glints.
    pub fn ice(&mut self, centre: Point) {
        let reach = self.reach();
        let at = |x: f32, y: f32| centre + point(x * reach.x, y * reach.y);
        self.add(paint::ICE.mix(paint::WRAP, 0.45), Ink::Thin, |o| {
            o.line([at(-0.7, -0.3), at(-0.3, -0.7)]).line([at(0.35, 0.7), at(0.7, 0.35)])
        });
    }

    /// A key, above the middle so that a route passes under it, with the letter of its doors.
    pub fn key(&mut self, centre: Point, key: &Named) {
        let (size, lift) = (self.size, if self.size > ROOMY + 2.0 { -0.25 } else { 0.0 });
        let at = |x: f32, y: f32| centre + point(x * size, (y + lift) * size);
        self.add(key.paint, Ink::Bold, |o| {
            let shaft = [at(-0.09, 0.0), at(0.28, 0.0), at(0.28, 0.12)];
            o.circle(at(-0.2, 0.0), 0.11 * size).line(shaft).line([at(0.14, 0.0), at(0.14, 0.1)])
        });
        self.letter(centre + point(-0.2 * size, 0.28 * size), key);
    }

    pub fn door(&mut self, centre: Point, key: &Named) {
        let radius = self.size * if self.hexes().is_some() { 0.34 } else { 0.39 };
        self.add(key.paint, Ink::Bold, |o| o.polygon(centre, radius, DOOR));
        self.letter(centre + point(-0.45 * radius, 0.62 * radius), key);
    }

    fn letter(&mut self, at: Point, key: &Named) {
        if let Some(letter) = key.letter.filter(|_| self.size >= ROOMY) {
            let font = Font::bold((self.size * 0.28).max(8.5), key.paint.mix(paint::INK, 0.4));
            self.texts.push(font.centred(&letter.to_ascii_uppercase().to_string(), at.x, at.y));
        }
    }

    /// A cross, a stop sign or a ring with a bar.
    pub fn zone(&mut self, centre: Point, zone: Zone) {
        let radius = self.size * 0.36;
        let at = |x: f32, y: f32| centre + point(x * radius * 0.7, y * radius * 0.7);
        let rising = [at(-1.0, 1.0), at(1.0, -1.0)];
        let ink = if zone == Zone::Avoided { Ink::Bold } else { Ink::Thin };
        self.add(zone.paint(), ink, |o| match zone {
            Zone::Avoided => o.line(rising).line([at(-1.0, -1.0), at(1.0, 1.0)]),
            Zone::Stop => o.polygon(centre, radius, OCTAGON),
            Zone::NoEnd => o.circle(centre, radius).line(rising),
        });
    }

    /// A bold line, or for one way a thin one with two arrows that point `inward`, clear of a route.
    pub fn barrier(&mut self, [from, to]: [Point; 2], inward: Point, kind: BarrierKind) {
        let (paint, radius) = (paint::of_barrier(kind.is_cliff), self.size * 0.085);
        self.add(paint, if kind.is_one_way { Ink::Thin } else { Ink::Bold }, |o| {
            o.line([from, to])
        });
        for share in [0.2, 0.8].into_iter().filter(|_| kind.is_one_way) {
            let at =
                from + scaled(to - from, share) + scaled(inward, radius * 0.7 / inward.length());
            self.add(paint, Ink::Filled, |o| o.arrowhead(at, inward, radius));
        }
    }

    /// An arrow around `at` that points `along`. It is smaller unless it `is_alone` in its cell.
    pub fn flow(&mut self, at: Point, along: Point, is_alone: bool) {
        let radius = self.size * if is_alone { 0.14 } else { 0.07 };
        let half = scaled(along, 1.1 * radius / along.length());
        self.add(paint::INK, Ink::Filled, |o| o.arrowhead(at + half, along, radius));
        self.add(paint::INK, Ink::Thin, |o| o.line([at - scaled(half, 1.6), at + half]));
    }

    /// A number in one corner of a cell, if it fits.
    pub fn figure(&mut self, centre: Point, corner: Corner, text: &str, backdrop: Rgb) {
        let font =
            Font::regular((self.size * 0.26).max(8.5), backdrop.mix(backdrop.contrast(), 0.8));
        let reach = self.reach();
        let (x, y) = (reach.x * 0.9, reach.y * 0.94 - font.size / 2.0);
        if font.width(text) <= 2.0 * x {
            self.texts.push(match corner {
                Corner::UpperRight => font.right(text, centre.x + x, centre.y - y),
                Corner::LowerRight => font.right(text, centre.x + x, centre.y + y),
                Corner::LowerLeft => font.left(text, centre.x - x, centre.y + y),
            });
        }
    }

    fn add(&mut self, paint: Rgb, ink: Ink, draw: impl FnOnce(Outline) -> Outline) {
        let outline = self.outlines.entry((ink, paint)).or_default();
        *outline = draw(std::mem::take(outline));
    }

    pub fn into_shapes(self) -> impl Iterator<Item = Shape> {
        let width = (self.size * 0.05).max(0.8);
        let outlines =
            self.outlines.into_iter().filter_map(move |((ink, paint), outline)| match ink {
                Ink::Filled => outline.fill(paint),
                Ink::Thin => outline.stroke(Pen::solid(paint, width)),
                Ink::Bold => outline.stroke(Pen::solid(paint, width * 1.8)),
            });
        let dashes = self.dashes.stroke(Pen::dashed(paint::INK, width * 0.65));
        outlines.chain(dashes).chain(self.texts)
    }
}

/// `paint` at a pixel of the `color`th colour's pattern, which stands in for its mark on a bitmap.
pub(super) fn hatched(paint: Rgb, color: usize, x: u32, y: u32) -> Rgb {
    let period = 6 + 2 * (color / 6 % 3) as u32;
    let (x, y) = (x % period, y % period);
    let patterns = [x + y == period - 1, x < 2 && y < 2, x == y, y == 0, x == 0, x == 0 || y == 0];
    if patterns[color % patterns.len()] { paint.mix(paint.contrast(), 0.4) } else { paint }
}

/// A disc with a label, `crowd` places aside from `centre` when other pins stand there already.
pub(super) fn pin(centre: Point, radius: f32, label: &str, paint: Rgb, crowd: usize) -> Shape {
    let at = point(1.15 * radius * crowd as f32, -0.75 * radius * crowd.min(1) as f32);
    let radius = if crowd > 0 { radius * 0.8 } else { radius };
    let disc = |radius, paint| Outline::default().circle(at, radius).fill(paint);
    let font = Font::bold(radius * 2.0 / (0.6 + label.len() as f32 * 0.6).max(1.55), paint::PAPER);
    let shapes = [
        disc(radius * 1.17, paint::PAPER),
        disc(radius, paint),
        Some(font.centred(label, at.x, at.y)),
    ];
    Shape::Group("pin", centre, shapes.into_iter().flatten().collect())
}

/// A line that shows on any paint: `pen` over a wider stroke of paper.
pub(super) fn cased(outline: Outline, pen: Pen) -> impl Iterator<Item = Shape> {
    let casing = outline.clone().stroke(Pen::solid(paint::PAPER, pen.width * 1.3 + 1.4));
    casing.into_iter().chain(outline.stroke(pen))
}

/// The nose of a pin of `radius` that faces `along`.
pub(super) fn nose(centre: Point, radius: f32, along: Point) -> Shape {
    let at = scaled(along, radius * 1.3 / along.length());
    let head = |radius, paint| Outline::default().arrowhead(at, along, radius).fill(paint);
    let shapes = [head(radius * 0.68, paint::PAPER), head(radius * 0.48, paint::START)];
    Shape::Group("pin", centre, shapes.into_iter().flatten().collect())
}

/// The letter of a network, where there are several.
pub(super) fn network_letter(network: usize, networks: usize) -> Option<char> {
    ('a'..='z').nth(network).filter(|_| networks > 1)
}
