//! The shapes of objects, as outlines of straight lines.

use std::f64::consts::FRAC_PI_2;
use std::rc::Rc;

use kurbo::{Affine, Point, Vec2};

use super::element::Element;
use crate::Result;
use crate::quote::excerpt;

/// Lines to a quarter of an ellipse. They stray from it by under a ten-thousandth of its radius.
const ARC_LINES: u32 = 64;

#[derive(Clone, Default)]
pub struct Shape {
    pub form: Form,
    /// In the pixels of its layer, before any projection.
    pub position: Point,
    pub size: Vec2,
    /// Clockwise in degrees, around its position.
    pub rotation: f64,
}

#[derive(Clone, Default)]
pub enum Form {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Polygon(Rc<[Point]>),
    Polyline(Rc<[Point]>),
    Point,
    Text,
}

/// Corners on the screen.
pub struct Outline {
    pub points: Vec<Point>,
    pub is_closed: bool,
}

impl Outline {
    pub fn rectangle(size: Vec2) -> Self {
        let corners = [(0.0, 0.0), (size.x, 0.0), (size.x, size.y), (0.0, size.y)];
        Self { points: corners.map(Point::from).into(), is_closed: true }
    }

    pub fn moved(&self, by: Affine) -> Self {
        Self { points: self.points.iter().map(|&point| by * point).collect(), ..*self }
    }

    /// The mean of its corners.
    pub fn middle(&self) -> Point {
        let sum = self.points.iter().fold(Vec2::ZERO, |sum, point| sum + point.to_vec2());
        (sum / self.points.len() as f64).to_point()
    }
}

impl Shape {
    /// What `object` leaves unsaid comes from its template's shape.
    pub fn read(object: &Element, template: &Self) -> Result<Self> {
        let mut form = template.form.clone();
        for child in &object.children {
            form = match child.tag.as_str() {
                "ellipse" => Form::Ellipse,
                "capsule" => Form::Capsule,
                "polygon" => Form::Polygon(points(child)?),
                "polyline" => Form::Polyline(points(child)?),
                "point" => Form::Point,
                "text" => Form::Text,
                _ => continue,
            };
        }
        let or = |name, inherited| object.number(name).map(|own| own.unwrap_or(inherited));
        Ok(Self {
            form,
            position: object.pair("x", "y")?.into(),
            size: (or("width", template.size.x)?, or("height", template.size.y)?).into(),
            rotation: or("rotation", template.rotation)?,
        })
    }

    /// Whether it only names a place. Before Tiled had points, they were rectangles of no size.
    pub fn is_marker(&self) -> bool {
        match self.form {
            Form::Point | Form::Text => true,
            Form::Rectangle | Form::Ellipse | Form::Capsule => self.size == Vec2::ZERO,
            Form::Polygon(_) | Form::Polyline(_) => false,
        }
    }

    /// Turns what is drawn at its position. Tiled does so after the projection.
    pub fn turn(&self, projection: Affine) -> Affine {
        Affine::rotate_about((self.rotation % 360.0).to_radians(), projection * self.position)
    }

    pub fn outline(&self, projection: Affine) -> Outline {
        let closed = |points| Outline { points, is_closed: true };
        let own = match &self.form {
            _ if self.is_marker() => closed(vec![Point::ZERO]),
            Form::Ellipse => closed(rounded(self.size, self.size / 2.0)),
            Form::Capsule => {
                closed(rounded(self.size, Vec2::splat(self.size.x.min(self.size.y) / 2.0)))
            }
            Form::Polygon(points) => closed(points.to_vec()),
            Form::Polyline(points) => Outline { points: points.to_vec(), is_closed: false },
            _ => Outline::rectangle(self.size),
        };
        own.moved(self.turn(projection) * projection * Affine::translate(self.position.to_vec2()))
    }
}

/// A rectangle whose corners are quarters of an ellipse.
fn rounded(size: Vec2, radii: Vec2) -> Vec<Point> {
    let far = size - radii;
    let centres = [(far.x, far.y), (radii.x, far.y), (radii.x, radii.y), (far.x, radii.y)];
    let arc = |(quarter, (x, y)): (u32, (f64, f64))| {
        (0..=ARC_LINES).map(move |step| {
            let turns = f64::from(quarter) + f64::from(step) / f64::from(ARC_LINES);
            let (sin, cos) = (turns * FRAC_PI_2).sin_cos();
            Point::new(x + radii.x * cos, y + radii.y * sin)
        })
    };
    (0..).zip(centres).flat_map(arc).collect()
}

fn points(owner: &Element) -> Result<Rc<[Point]>> {
    let number = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
    let point = |pair: &str| {
        let point = pair.split_once(',').and_then(|(x, y)| number(x).zip(number(y)));
        let fault = || owner.error(format!("found {}, expected a point as x,y", excerpt(pair)));
        point.map(Point::from).ok_or_else(fault)
    };
    owner.get("points").unwrap_or_default().split_whitespace().map(point).collect()
}
