//! A figure as SVG.

use std::fmt::{self, Display, Formatter};

use base64::prelude::{BASE64_STANDARD, Engine};
use tiny_skia::{Path, PathSegment, Point};

use super::shape::{Figure, Pen, Shape, Text};
use crate::words::markup;

const FONTS: &str = "Hack,'DejaVu Sans Mono',Menlo,Consolas,monospace";

/// An `<svg>` element, which can stand as a file or inside a page.
pub(crate) struct Svg<'a> {
    pub figure: &'a Figure,
    /// What a screen reader says for it.
    pub label: &'a str,
}

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (width, height) = (self.figure.width.ceil(), self.figure.height.ceil());
        writeln!(
            f,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\" aria-label=\"{}\" \
             font-family=\"{FONTS}\" stroke-linejoin=\"round\">",
            markup(self.label)
        )?;
        self.figure.shapes.iter().try_for_each(|shape| element(f, shape))?;
        writeln!(f, "</svg>")
    }
}

fn element(f: &mut Formatter<'_>, shape: &Shape) -> fmt::Result {
    match shape {
        Shape::Fill(path, paint) => writeln!(f, r#"<path fill="{paint}" d="{}"/>"#, Data(path)),
        Shape::Stroke(path, Pen { paint, width, dash }) => {
            // The page reads `--pen` to keep lines thin as it zooms in.
            let width = round(*width);
            write!(
                f,
                r#"<path fill="none" stroke="{paint}" stroke-width="{width}" style="--pen:{width}px" "#
            )?;
            match dash {
                Some(dash) => write!(f, r#"stroke-dasharray="{}""#, round(*dash))?,
                None => write!(f, r#"stroke-linecap="round""#)?,
            }
            writeln!(f, r#" d="{}"/>"#, Data(path))
        }
        Shape::Text(Text { content, origin, font }) => writeln!(
            f,
            r#"<text x="{}" y="{}" font-size="{}" fill="{}"{}>{}</text>"#,
            round(origin.x),
            round(origin.y),
            round(font.size),
            font.paint,
            if font.bold { r#" font-weight="bold""# } else { "" },
            markup(content)
        ),
        Shape::Image(bitmap, area) => writeln!(
            f,
            "<image x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" preserveAspectRatio=\"none\" \
             style=\"image-rendering:pixelated\" href=\"data:image/png;base64,{}\"/>",
            area.x(),
            area.y(),
            area.width(),
            area.height(),
            BASE64_STANDARD.encode(bitmap.png())
        ),
        Shape::Group(name, origin, shapes) => {
            writeln!(f, r#"<g class="{name}" transform="translate({})">"#, Pair(*origin))?;
            shapes.iter().try_for_each(|shape| element(f, shape))?;
            writeln!(f, "</g>")
        }
    }
}

fn round(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}

struct Pair(Point);

impl Display for Pair {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", round(self.0.x), round(self.0.y))
    }
}

/// The `d` attribute of a path.
struct Data<'a>(&'a Path);

impl Display for Data<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.segments().try_for_each(|segment| match segment {
            PathSegment::MoveTo(to) => write!(f, "M{}", Pair(to)),
            PathSegment::LineTo(to) => write!(f, "L{}", Pair(to)),
            PathSegment::QuadTo(via, to) => write!(f, "Q{} {}", Pair(via), Pair(to)),
            PathSegment::CubicTo(a, b, to) => write!(f, "C{} {} {}", Pair(a), Pair(b), Pair(to)),
            PathSegment::Close => f.write_str("Z"),
        })
    }
}
