//! A field's costs for other programs: CSV and NumPy's format.

use std::io::{self, Write};

use runepath::{Cell, Cost, Field};

use crate::grid::Window;
use crate::scene::Scene;

/// A line for each row of the map. With no route, a cost is left empty and a territory is -1.
pub(crate) fn csv(out: &mut impl Write, scene: &Scene, field: &Field) -> io::Result<()> {
    let map = scene.map;
    let mut digits = itoa::Buffer::new();
    Window::whole(map).cells().try_for_each(|cell: Cell| {
        match scene.number(field, cell) {
            Some(Cost::Int(cost)) => out.write_all(digits.format(cost).as_bytes())?,
            Some(Cost::Float(cost)) => serde_json::to_writer(&mut *out, &cost)?,
            None if scene.owners.is_some() => out.write_all(b"-1")?,
            // Readers skip an empty line, which would shift the rows after it.
            None if map.width() == 1 => out.write_all(b"\"\"")?,
            None => {}
        }
        out.write_all(if cell.x + 1 == map.width() { b"\n" } else { b"," })
    })
}

/// Version 1.0 of the `.npy` format: int64 with its maximum for no route, or float64 with infinity.
pub(crate) fn npy(out: &mut impl Write, scene: &Scene, field: &Field) -> io::Result<()> {
    const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
    /// With the magic and its own two-byte length, the header fills a multiple of 64 bytes.
    const HEADER: usize = 128 - MAGIC.len() - 2;

    let (map, is_whole) = (scene.map, field.is_whole() || scene.owners.is_some());
    let (dtype, none) = match is_whole {
        _ if scene.owners.is_some() => ("<i8", Cost::Int(-1)),
        true => ("<i8", Cost::Int(i64::MAX)),
        false => ("<f8", Cost::INFINITY),
    };
    let shape = format!("({}, {})", map.height(), map.width());
    let header = format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': {shape}}}");
    out.write_all(MAGIC)?;
    out.write_all(&(HEADER as u16).to_le_bytes())?;
    writeln!(out, "{header:<0$}", HEADER - 1)?;
    let mut costs =
        Window::whole(map).cells().map(|cell| scene.number(field, cell).unwrap_or(none));
    costs.try_for_each(|cost| out.write_all(&bits(cost, is_whole).to_le_bytes()))
}

/// A cost as the 64 bits of an integer on a whole-numbered map, and of a float on any other.
pub(crate) fn bits(cost: Cost, is_whole: bool) -> u64 {
    match cost {
        Cost::Int(cost) if is_whole => cost.cast_unsigned(),
        Cost::Float(cost) if is_whole => cost as u64,
        _ => cost.as_f64().to_bits(),
    }
}
