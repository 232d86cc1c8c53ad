//! The few shapes that a figure is made of. The SVG writer and the rasteriser know only these.

use tiny_skia::{Path, PathBuilder, Point, Rect};
use unicode_width::UnicodeWidthStr;

use crate::bitmap::Bitmap;
use crate::paint::Rgb;

/// The width of a character in a monospaced font, as a share of the font's size.
const ADVANCE: f32 = 0.602;
/// How far below the middle of a line of digits its baseline lies, as a share of the font's size.
const BASELINE: f32 = 0.36;

pub(crate) enum Shape {
    Fill(Path, Rgb),
    Stroke(Path, Pen),
    Text(Text),
    /// A bitmap stretched over a rectangle, with sharp pixels.
    Image(Bitmap, Rect),
    /// Shapes measured from a point. The page's styles find them by the name.
    Group(&'static str, Point, Vec<Shape>),
}

/// How a line is drawn. Its joins are round, and so are its ends unless it is dashed.
#[derive(Clone, Copy)]
pub(crate) struct Pen {
    pub paint: Rgb,
    pub width: f32,
    /// The length of each dash and of each gap.
    pub dash: Option<f32>,
}

impl Pen {
    pub fn solid(paint: Rgb, width: f32) -> Self {
        Self { paint, width, dash: None }
    }

    pub fn dashed(paint: Rgb, width: f32) -> Self {
        Self { paint, width, dash: Some(2.0 * width + 1.0) }
    }
}

/// One line of monospaced text.
pub(crate) struct Text {
    pub content: String,
    /// The left end of the baseline.
    pub origin: Point,
    pub font: Font,
}

#[derive(Clone, Copy)]
pub(crate) struct Font {
    pub size: f32,
    pub paint: Rgb,
    pub bold: bool,
}

impl Font {
    pub const fn regular(size: f32, paint: Rgb) -> Self {
        Self { size, paint, bold: false }
    }

    pub const fn bold(size: f32, paint: Rgb) -> Self {
        Self { size, paint, bold: true }
    }

    pub fn advance(self) -> f32 {
        self.size * ADVANCE
    }

    pub fn width(self, text: &str) -> f32 {
        text.width() as f32 * self.advance()
    }

    /// `text` starting at `x`, with its middle at height `y`.
    pub fn left(self, text: &str, x: f32, y: f32) -> Shape {
        let origin = point(x, y + BASELINE * self.size);
        Shape::Text(Text { content: text.to_owned(), origin, font: self })
    }

    pub fn centred(self, text: &str, x: f32, y: f32) -> Shape {
        self.left(text, x - self.width(text) / 2.0, y)
    }

    pub fn right(self, text: &str, x: f32, y: f32) -> Shape {
        self.left(text, x - self.width(text), y)
    }
}

pub(crate) fn point(x: f32, y: f32) -> Point {
    Point::from_xy(x, y)
}

pub(crate) fn scaled(vector: Point, factor: f32) -> Point {
    point(vector.x * factor, vector.y * factor)
}

/// An outline under construction. An empty one makes no shape.
#[derive(Clone, Default)]
pub(crate) struct Outline(pub PathBuilder);

impl Outline {
    pub fn rect(mut self, x: f32, y: f32, width: f32, height: f32) -> Self {
        if let Some(rect) = Rect::from_xywh(x, y, width, height) {
            self.0.push_rect(rect);
        }
        self
    }

    pub fn circle(mut self, centre: Point, radius: f32) -> Self {
        self.0.push_circle(centre.x, centre.y, radius);
        self
    }

    pub fn line(mut self, points: impl IntoIterator<Item = Point>) -> Self {
        for (index, Point { x, y }) in points.into_iter().enumerate() {
            if index == 0 { self.0.move_to(x, y) } else { self.0.line_to(x, y) }
        }
        self
    }

    /// A polygon whose `corners` are given in units of `radius` from `centre`.
    pub fn polygon(self, centre: Point, radius: f32, corners: &[(f32, f32)]) -> Self {
        self.closed(corners.iter().map(|&(x, y)| centre + point(x * radius, y * radius)))
    }

    pub fn closed(self, corners: impl IntoIterator<Item = Point>) -> Self {
        let mut outline = self.line(corners);
        outline.0.close();
        outline
    }

    /// A triangle around `centre` that points `along`.
    pub fn arrowhead(self, centre: Point, mut along: Point, radius: f32) -> Self {
        along.normalize();
        let Point { x, y } = along;
        let corners =
            [(x * 1.2, y * 1.2), (-0.7 * x - y, x - 0.7 * y), (y - 0.7 * x, -x - 0.7 * y)];
        self.polygon(centre, radius, &corners)
    }

    /// A curve from `from` to `to` that bows to one side, so that it is not taken for a walk.
    pub fn arc(mut self, from: Point, to: Point) -> Self {
        let span = to - from;
        // Bowing by at most 40 pixels keeps long arcs inside the figure.
        let bow = (80.0 / span.length()).min(0.25);
        let control = from + point(span.x / 2.0 + span.y * bow, span.y / 2.0 - span.x * bow);
        self.0.move_to(from.x, from.y);
        self.0.quad_to(control.x, control.y, to.x, to.y);
        self
    }

    pub fn fill(self, paint: Rgb) -> Option<Shape> {
        self.0.finish().map(|path| Shape::Fill(path, paint))
    }

    pub fn stroke(self, pen: Pen) -> Option<Shape> {
        self.0.finish().map(|path| Shape::Stroke(path, pen))
    }
}

/// Shapes, back to front, and the size in pixels of the area that they cover.
#[derive(Default)]
pub(crate) struct Figure {
    pub width: f32,
    pub height: f32,
    pub shapes: Vec<Shape>,
}

impl Figure {
    /// Adds `part` with its top left corner at `x`, `y`, and grows to hold it.
    pub fn place(&mut self, part: Figure, x: f32, y: f32) {
        self.width = self.width.max(x + part.width);
        self.height = self.height.max(y + part.height);
        self.shapes.push(Shape::Group("part", point(x, y), part.shapes));
    }

    /// Adds `part` under everything so far, after a gap unless it is the first.
    pub fn stack(&mut self, part: Figure, gap: f32) {
        let top = if self.shapes.is_empty() { 0.0 } else { self.height + gap };
        self.place(part, 0.0, top);
    }
}
