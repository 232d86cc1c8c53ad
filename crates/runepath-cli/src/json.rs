//! Routes and fields as JSON. A field has millions of numbers, so they are written straight out.

use std::io::{self, Write};

use runepath::{Cell, Cost, Field, Map, Route};

/// `line_break` goes before each move.
pub fn route(
    out: &mut impl Write,
    map: &Map,
    start: Cell,
    route: Option<&Route>,
    line_break: &str,
) -> io::Result<()> {
    let Cell { x, y } = route.map_or(start, |route| route.start);
    let reached = route.is_some_and(|route| route.reached);
    let moves = route.map_or(&[][..], |route| &route.moves);
    out.write_all(br#"{"cost": "#)?;
    cost(out, route.map(|route| route.cost))?;
    write!(out, r#", "reached": {reached}, "start": {{"x": {x}, "y": {y}}}, "moves": ["#)?;
    for (index, step) in moves.iter().enumerate() {
        let (kind, Cell { x, y }) = (step.kind.name(), step.to);
        next_item(out, index, line_break)?;
        write!(out, r#"{{"kind": "{kind}", "x": {x}, "y": {y}, "cost": "#)?;
        cost(out, Some(step.cost))?;
        if let Some(color) = step.color {
            out.write_all(br#", "color": "#)?;
            serde_json::to_writer(&mut *out, map.color_name(color))?;
        }
        out.write_all(b"}")?;
    }
    out.write_all(b"]}\n")
}

/// A field's costs, or else `nearest` in their place.
pub fn field(out: &mut impl Write, field: &Field, nearest: Option<&[i32]>) -> io::Result<()> {
    let (width, height) = (field.width(), field.height());
    write!(out, r#"{{"width": {width}, "height": {height}, "cost": ["#)?;
    for y in 0..height {
        next_item(out, y as usize, "\n ")?;
        for x in 0..width {
            out.write_all(if x == 0 { b"[" } else { b"," })?;
            match nearest {
                Some(nearest) => write!(out, "{}", nearest[(y * width + x) as usize])?,
                None => cost(out, field.get((x, y)))?,
            }
        }
        out.write_all(b"]")?;
    }
    out.write_all(b"]}\n")
}

fn next_item(out: &mut impl Write, index: usize, line_break: &str) -> io::Result<()> {
    write!(out, "{}{line_break}", if index == 0 { "" } else { "," })
}

fn cost(out: &mut impl Write, cost: Option<Cost>) -> io::Result<()> {
    match cost {
        Some(Cost::Int(whole)) => Ok(serde_json::to_writer(out, &whole)?),
        // Past 2^53 a float is whole only for want of digits.
        Some(Cost::Float(whole)) if whole.fract() == 0.0 && whole < (1u64 << 53) as f64 => {
            Ok(serde_json::to_writer(out, &(whole as i64))?)
        }
        Some(Cost::Float(fraction)) => Ok(serde_json::to_writer(out, &fraction)?),
        None => out.write_all(b"null"),
    }
}
