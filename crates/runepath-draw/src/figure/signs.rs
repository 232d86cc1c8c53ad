//! The signs drawn on cells, the same on the board and in the legend.

use std::collections::BTreeMap;

use tiny_skia::Point;

use super::shape::{Font, Outline, Pen, Shape, point};
use crate::paint::{self, Rgb};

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

/// Gathers signs into one path for each paint, which keeps files small and leaves no seams.
pub(super) struct Signs {
    /// The side of a cell in pixels.
    size: f32,
    fills: BTreeMap<Rgb, Outline>,
    strokes: BTreeMap<Rgb, Outline>,
    dashes: Outline,
    texts: Vec<Shape>,
}

impl Signs {
    pub fn new(size: f32) -> Self {
        let (fills, strokes) = Default::default();
        Self { size, fills, strokes, dashes: Outline::default(), texts: Vec::new() }
    }

    /// Paints `cells` cells in a row, the first of them around `centre`.
    pub fn cells(&mut self, centre: Point, cells: u32, paint: Rgb) {
        let size = self.size;
        self.add(paint, false, |o| {
            o.rect(centre.x - size / 2.0, centre.y - size / 2.0, size * cells as f32, size)
        });
    }

    /// Paints one cell in bands, from `first` to `last`.
    pub fn shades(&mut self, centre: Point, first: Rgb, last: Rgb) {
        let side = self.size - 2.0;
        for band in [0.0, 1.0, 2.0, 3.0] {
            let (x, y) = (centre.x + side * (band / 4.0 - 0.5), centre.y - side / 2.0);
            self.add(first.mix(last, band / 3.0), false, |o| o.rect(x, y, side / 4.0, side));
        }
    }

    /// The mark of the `color`th colour, in the corner where there is room, so that no route hides it.
    pub fn mark(&mut self, centre: Point, color: usize, backdrop: Rgb) {
        let (shift, radius) = if self.size >= ROOMY { (-0.32, 0.1) } else { (0.0, 0.22) };
        let (centre, radius) =
            (centre + point(shift * self.size, shift * self.size), radius * self.size);
        let (shapes, is_tiny) = (MARKS.len() + 1, self.size < TINY);
        let paint = backdrop.mix(backdrop.contrast(), 0.62);
        self.add(paint, color / shapes % 2 == 1, |outline| match (color % shapes).checked_sub(1) {
            None if is_tiny => outline.polygon(centre, radius, HEXAGON),
            None => outline.circle(centre, radius),
            Some(mark) => outline.polygon(centre, radius, MARKS[mark]),
        });
    }

    pub fn blank(&mut self, centre: Point) {
        let side = self.size * 0.08;
        let paint = paint::BLANK.mix(paint::INK, 0.22);
        self.add(paint, false, |o| {
            o.rect(centre.x - side / 2.0, centre.y - side / 2.0, side, side)
        });
    }

    /// The broken border of a bridged blank.
    pub fn bridged(&mut self, centre: Point) {
        let side = self.size * 0.9;
        let dashes = std::mem::take(&mut self.dashes);
        self.dashes = dashes.rect(centre.x - side / 2.0, centre.y - side / 2.0, side, side);
    }

    /// A portal's ring. Where there are several networks, `letter` tells them apart.
    pub fn portal(&mut self, centre: Point, paint: Rgb, letter: Option<char>) {
        let (radius, is_tiny) = (self.size * 0.3, self.size < TINY);
        self.add(paint, true, |outline| {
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
        self.add(paint::JUMP, true, |outline| outline.polygon(centre, radius, DIAMOND));
    }

    /// A price in the cell's lower right corner, if it fits.
    pub fn price(&mut self, centre: Point, text: &str, backdrop: Rgb) {
        let font =
            Font::regular((self.size * 0.26).max(8.5), backdrop.mix(backdrop.contrast(), 0.8));
        if self.size >= ROOMY && font.width(text) <= self.size * 0.9 {
            let (x, y) =
                (centre.x + self.size * 0.45, centre.y + self.size * 0.47 - font.size / 2.0);
            self.texts.push(font.right(text, x, y));
        }
    }

    fn add(&mut self, paint: Rgb, hollow: bool, draw: impl FnOnce(Outline) -> Outline) {
        let outline =
            if hollow { &mut self.strokes } else { &mut self.fills }.entry(paint).or_default();
        *outline = draw(std::mem::take(outline));
    }

    pub fn into_shapes(self) -> impl Iterator<Item = Shape> {
        let width = (self.size * 0.05).max(0.8);
        let fills = self.fills.into_iter().filter_map(|(paint, outline)| outline.fill(paint));
        let strokes = self.strokes.into_iter();
        let strokes =
            strokes.filter_map(move |(paint, outline)| outline.stroke(Pen::solid(paint, width)));
        let dashes = self.dashes.stroke(Pen::dashed(paint::INK, width * 0.65));
        fills.chain(strokes).chain(dashes).chain(self.texts)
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

/// The letter of a network, where there are several.
pub(super) fn network_letter(network: usize, networks: usize) -> Option<char> {
    ('a'..='z').nth(network).filter(|_| networks > 1)
}
