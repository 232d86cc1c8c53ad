//! Esri's ASCII grids, and the `.prj` files beside them.

use std::io::{self, Write};
use std::path::Path;

use runepath::{Cell, Cost, MapBuilder};

use super::band::{Band, Layout};
use super::values::{Parsed, parse_number};
use crate::quote::{excerpt, listing};
use crate::{Crs, Error, Georeference, Result, file};

const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];

/// The format's default.
const NO_DATA: i32 = -9999;

pub fn read(text: &str, path: Option<&Path>) -> Result<Band> {
    let error = |word: &str, message: String| {
        Error::at_offset(text, word.as_ptr().addr() - text.as_ptr().addr(), message)
    };
    let number = |word: &str| match parse_number(word) {
        Some(number) => Ok(number),
        None if word.eq_ignore_ascii_case("null") => Ok(f64::NAN.into()),
        None => Err(error(word, format!("found {}, expected a number", excerpt(word)))),
    };
    let (mut words, end) = (text.split_whitespace().peekable(), &text[text.trim_end().len()..]);
    let mut header = [None; KEYS.len()];
    let is_key = |word: &&str| word.starts_with(char::is_alphabetic) && number(word).is_err();
    while let Some(word) = words.next_if(is_key) {
        let key = KEYS.iter().position(|key| key.eq_ignore_ascii_case(word));
        let key = key.filter(|&key| header[key].is_none()).ok_or_else(|| {
            error(
                word,
                format!(
                    "found {}, expected each of these once at most: {}",
                    excerpt(word),
                    listing(KEYS)
                ),
            )
        })?;
        header[key] = Some(number(words.next().unwrap_or(end))?);
    }
    let body = words.peek().copied().unwrap_or(end);
    let [columns, rows, left, bottom, center_x, center_y, side, dx, dy, no_data] = header;
    let needed = |value: Option<Cost>, key, is_valid: fn(f64) -> bool| {
        let value = value.map(Cost::as_f64).filter(|&value| is_valid(value));
        value.ok_or_else(|| error(body, format!("the header lacks a valid `{key}`")))
    };
    let is_count = |value: f64| value >= 1.0 && value.fract() == 0.0;
    let (columns, rows) = (needed(columns, "ncols", is_count)?, needed(rows, "nrows", is_count)?);
    let [dx, dy] = [dx, dy].map(|size| needed(size.or(side), "cellsize", |size| size > 0.0));
    let (dx, dy) = (dx?, dy?);
    let corner =
        |center: Option<Cost>, size: f64| center.map(|at| (at.as_f64() - size / 2.0).into());
    let left = needed(left.or(corner(center_x, dx)), "xllcorner", f64::is_finite)?;
    let bottom = needed(bottom.or(corner(center_y, dy)), "yllcorner", f64::is_finite)?;

    let size = MapBuilder::check_size(columns as u64, rows as u64)?;
    let len = size.0 as usize * size.1 as usize;
    let promised = format!("the {rows} rows of {columns} numbers that the header promises");
    let mut numbers = Parsed::with_capacity(len.min(text.len() / 2))?;
    for word in words.by_ref().take(len) {
        numbers.push(number(word)?);
    }
    if numbers.len() < len {
        return Err(error(end, format!("found {} numbers, expected {promised}", numbers.len())));
    } else if let Some(word) = words.next() {
        return Err(error(word, format!("found {} after {promised}", excerpt(word))));
    }

    let mut band = Band::new(size, numbers.finish())?;
    band.no_data = band.values.equal_to(no_data.unwrap_or(NO_DATA.into()))?;
    band.no_data.union(&band.values.equal_to(f64::NAN.into())?);
    let (right, top) = (left + columns * dx, bottom + rows * dy);
    let mut place = Georeference::new([left, dx, 0.0, top, 0.0, -dy])?;
    place.crs = match path.and_then(|path| file::beside(path, "prj")) {
        Some(path) => file::with_text(&path, |text| Ok(Crs::from_prj(text)))?,
        None => {
            // A grid of the whole globe may reach half a cell past a pole.
            let fits = left.abs().max(right.abs()) <= 360.0 + dx
                && bottom.abs().max(top.abs()) <= 90.0 + dy;
            Crs { in_degrees: dx.max(dy) < 0.01 && fits, ..Crs::default() }
        }
    };
    Ok(Band { georeference: Some(place), ..band })
}

/// A map with no place has its corner at 0,0.
pub fn write_asc(
    out: &mut impl Write,
    layout: Layout,
    value: impl Fn(Cell) -> Cost,
) -> io::Result<()> {
    let Layout { width, height, place, no_data } = layout;
    let plain = [0.0, 1.0, 0.0, height.into(), 0.0, -1.0];
    let [left, dx, skew_x, first, skew_y, dy] = place.map_or(plain, Georeference::transform);
    if dx < 0.0 || skew_x != 0.0 || skew_y != 0.0 {
        return Err(io::Error::other(
            "an .asc file cannot hold a map that is turned; write a .tif",
        ));
    }
    let bottom = first.min(first + f64::from(height) * dy);
    writeln!(out, "ncols {width}\nnrows {height}\nxllcorner {left}\nyllcorner {bottom}")?;
    match dx == dy.abs() {
        true => writeln!(out, "cellsize {dx}")?,
        false => writeln!(out, "dx {dx}\ndy {}", dy.abs())?,
    }
    writeln!(out, "NODATA_value {no_data}")?;
    for row in 0..height {
        // The file's rows run from north to south, whichever way the map's do.
        let y = if dy > 0.0 { height - 1 - row } else { row };
        for x in 0..width {
            match value(Cell::new(x, y)) {
                // GDAL reads 32-bit integers unless it meets a decimal point.
                Cost::Int(whole) if whole > i32::MAX.into() => write!(out, "{whole}.0")?,
                Cost::Int(whole) => serde_json::to_writer(&mut *out, &whole)?,
                Cost::Float(float) => serde_json::to_writer(&mut *out, &float)?,
            }
            out.write_all(if x + 1 == width { b"\n" } else { b" " })?;
        }
    }
    Ok(())
}
