//! NumPy's `.npy` files, of versions 1 to 3.

use std::borrow::Cow;

use runepath::{Cost, MapBuilder};

use super::band::Band;
use super::values::Encoding;
use crate::format::NPY_MAGIC;
use crate::quote::excerpt;
use crate::{Error, Result};

pub fn read(bytes: &[u8]) -> Result<Band> {
    let not_npy = || Error::new("this is not a NumPy array, as `numpy.save` writes one");
    let (header, data) = split(bytes).ok_or_else(not_npy)?;
    let value = |key, end| value_of(header, key, end).ok_or_else(not_npy);
    let (dtype, shape) = (value("descr", ',')?.trim_matches(['\'', '"']), value("shape", ')')?);
    let by_columns = value("fortran_order", ',')? == "True";

    let mut letters = dtype.chars();
    let (order, class) = (letters.next(), letters.next().unwrap_or_default());
    let size = letters.as_str().parse().unwrap_or_default();
    let encoding =
        Encoding::new(if class == 'b' { 'u' } else { class }, size).ok_or_else(|| {
            Error::new(format!(
                "found the dtype {}, expected integers, floats or bools",
                excerpt(dtype)
            ))
        })?;
    let sides = shape.split(['(', ',', 'L', ' ']).filter(|side| !side.is_empty());
    let sides: Vec<u64> = sides.map(str::parse).collect::<Result<_, _>>().map_err(|_| not_npy())?;
    let [height, width] = sides[..] else {
        return Err(Error::new(format!(
            "found an array of {} dimensions, expected 2",
            sides.len()
        )));
    };
    let shape = MapBuilder::check_size(width, height)?;
    let (width, height) = (width as usize, height as usize);
    let Some(data) = (width * height).checked_mul(size).and_then(|len| data.get(..len)) else {
        let found = data.len() / size;
        return Err(Error::new(format!(
            "the header promises {height} x {width} numbers, but the file holds {found}"
        )));
    };

    let mut data = Cow::Borrowed(data);
    if by_columns {
        let cell = |index: usize| &data[(index % width * height + index / width) * size..][..size];
        data = (0..width * height).flat_map(cell).copied().collect();
    }
    if order == Some(if cfg!(target_endian = "little") { '>' } else { '<' }) {
        data.to_mut().chunks_exact_mut(size).for_each(<[u8]>::reverse);
    }
    let mut band = Band::new(shape, encoding.zeroed(width * height)?)?;
    (encoding.widen)(&data, band.values.as_bytes_mut());
    if class == 'b' {
        band.no_data = band.values.equal_to(Cost::ZERO)?;
    }
    Ok(band)
}

/// The header, which is a Python dictionary, and the data.
fn split(bytes: &[u8]) -> Option<(&str, &[u8])> {
    let (len, rest) = match *bytes.strip_prefix(NPY_MAGIC)? {
        [1, _, a, b, ref rest @ ..] => (u32::from_le_bytes([a, b, 0, 0]), rest),
        [2 | 3, _, a, b, c, d, ref rest @ ..] => (u32::from_le_bytes([a, b, c, d]), rest),
        _ => return None,
    };
    let (header, data) = rest.split_at_checked(len as usize)?;
    Some((str::from_utf8(header).ok()?, data))
}

fn value_of<'a>(header: &'a str, key: &str, end: char) -> Option<&'a str> {
    let (_, value) = header.split_once(key)?.1.split_once(':')?;
    value.split([end, '}']).next().map(str::trim)
}
