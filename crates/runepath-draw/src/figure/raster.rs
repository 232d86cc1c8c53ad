//! A figure as pixels.

use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, StrokeDash,
    Transform,
};
use ttf_parser::{Face, OutlineBuilder};
use unicode_width::UnicodeWidthChar;

use super::shape::{Figure, Pen, Shape, Text};
use crate::bitmap::Bitmap;
use crate::paint::Rgb;

/// Paints `figure`, which must be opaque, at `zoom` pixels to each of its own.
pub(crate) fn rasterise(figure: &Figure, zoom: f32) -> Bitmap {
    let [width, height] = [figure.width, figure.height].map(|side| (side.ceil() * zoom) as u32);
    let mut canvas = Canvas {
        pixmap: Pixmap::new(width, height).expect("the layout bounds a figure's size"),
        face: Face::parse(epaint_default_fonts::HACK_REGULAR, 0)
            .expect("the built-in font is valid"),
    };
    canvas.shapes(&figure.shapes, Transform::from_scale(zoom, zoom));
    let pixels = canvas.pixmap.pixels().iter().map(|p| Rgb([p.red(), p.green(), p.blue()]));
    Bitmap::new(width, height, pixels.collect())
}

struct Canvas {
    pixmap: Pixmap,
    face: Face<'static>,
}

impl Canvas {
    fn shapes(&mut self, shapes: &[Shape], transform: Transform) {
        for shape in shapes {
            match shape {
                Shape::Fill(path, paint) => self.fill(path, *paint, transform),
                Shape::Stroke(path, pen) => self.stroke(path, *pen, transform),
                Shape::Text(text) => self.text(text, transform),
                Shape::Image(bitmap, area) => self.image(bitmap, *area, transform),
                Shape::Group(_, origin, shapes) => {
                    self.shapes(shapes, transform.pre_translate(origin.x, origin.y));
                }
            }
        }
    }

    fn fill(&mut self, path: &Path, paint: Rgb, transform: Transform) {
        self.pixmap.fill_path(path, &solid(paint), FillRule::Winding, transform, None);
    }

    fn stroke(&mut self, path: &Path, pen: Pen, transform: Transform) {
        let stroke = Stroke {
            width: pen.width,
            line_cap: if pen.dash.is_some() { LineCap::Butt } else { LineCap::Round },
            line_join: LineJoin::Round,
            dash: pen.dash.and_then(|dash| StrokeDash::new(vec![dash, dash], 0.0)),
            ..Stroke::default()
        };
        self.pixmap.stroke_path(path, &solid(pen.paint), &stroke, transform, None);
    }

    fn text(&mut self, Text { content, origin, font }: &Text, transform: Transform) {
        let em = f32::from(self.face.units_per_em());
        let scale = font.size / em;
        let mut x = origin.x;
        for c in content.chars() {
            let mut glyph = Glyph(PathBuilder::new());
            self.face.outline_glyph(self.face.glyph_index(c).unwrap_or_default(), &mut glyph);
            if let Some(path) = glyph.0.finish() {
                let placed = transform.pre_translate(x, origin.y).pre_scale(scale, -scale);
                self.fill(&path, font.paint, placed);
                if font.bold {
                    self.stroke(&path, Pen::solid(font.paint, 0.045 * em), placed);
                }
            }
            x += c.width().unwrap_or(0) as f32 * font.advance();
        }
    }

    fn image(&mut self, bitmap: &Bitmap, area: Rect, transform: Transform) {
        let Some(area) = area.transform(transform).and_then(|area| area.round()) else { return };
        let stride = self.pixmap.width() as usize;
        let (pixels, _) = self.pixmap.data_mut().as_chunks_mut();
        let rows = pixels.chunks_exact_mut(stride).skip(area.y() as usize);
        for (y, row) in (0..area.height()).zip(rows) {
            for (x, pixel) in (0..area.width()).zip(&mut row[area.x() as usize..]) {
                let Rgb([red, green, blue]) =
                    bitmap.get(x * bitmap.width / area.width(), y * bitmap.height / area.height());
                *pixel = [red, green, blue, u8::MAX];
            }
        }
    }
}

fn solid(Rgb([red, green, blue]): Rgb) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

struct Glyph(PathBuilder);

impl OutlineBuilder for Glyph {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
