//! Pictures as maps: PNG, PGM and BMP. A pixel is a cell.

use std::io::Cursor;

use image::{ColorType, ImageDecoder, ImageError, ImageFormat, ImageReader};
use runepath::internal::Buffer;
use runepath::{MapBuilder, Mask};

use crate::draft::Draft;
use crate::{Error, Result, quote};

/// No picture holds more pixels for each byte of its file: deflate packs at most 1032 bytes into
/// one, and a pixel takes at least a bit.
const MOST_PIXELS_PER_BYTE: u64 = 1032 * 8;

/// A picture of which, laid over white, the pixels darker than mid-grey are walls.
pub fn read(bytes: &[u8]) -> Result<Draft> {
    let (mut builder, walls) = mask(bytes, |Pixel { color: [red, green, blue], alpha }| {
        // The weights of ITU-R BT.601, as most programs make a picture grey.
        let grey = (299.0 * red + 587.0 * green + 114.0 * blue) / 1000.0;
        grey * alpha + (1.0 - alpha) < 0.5
    })?;
    let phrase = format!("walls: {}, from the dark pixels", quote::cells(walls.count()));
    builder.walls(walls)?;
    Ok(Draft { assumptions: vec![phrase], ..Draft::new(builder) })
}

/// Each part runs from 0 to 1.
#[derive(Clone, Copy)]
pub struct Pixel {
    pub color: [f64; 3],
    pub alpha: f64,
}

/// A builder of the picture's size, and the pixels that pass a test.
pub fn mask(bytes: &[u8], test: impl Fn(Pixel) -> bool) -> Result<(MapBuilder, Mask)> {
    let fault = |error: ImageError| Error::new(format!("this picture cannot be read: {error}"));
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let pixels_per_byte = match reader.format() {
        Some(ImageFormat::Png) => MOST_PIXELS_PER_BYTE,
        // Two bytes of a run in a BMP stand for up to 255 pixels.
        Some(ImageFormat::Bmp) => 128,
        Some(ImageFormat::Pnm) => 8,
        Some(other) => {
            let found = other.extensions_str().first().unwrap_or(&"").to_uppercase();
            return Err(Error::new(format!(
                "this is a {found} picture; save it as PNG, PGM or BMP"
            )));
        }
        None => return Err(Error::new("this is not a PNG, PGM or BMP picture")),
    };
    let decoder = reader.into_decoder().map_err(fault)?;
    let (width, height) = decoder.dimensions();
    MapBuilder::check_size(width.into(), height.into())?;
    if u64::from(width) * u64::from(height) > pixels_per_byte * bytes.len() as u64 {
        let size = bytes.len();
        return Err(Error::new(format!(
            "its header promises {width} x {height} pixels, more than its {size} bytes can hold"
        )));
    }

    // Words, so that samples of 16 bits are aligned.
    let (kind, size) = (decoder.color_type(), decoder.total_bytes() as usize);
    let mut words = Buffer::<u16>::zeroed(size.div_ceil(2))?;
    decoder.read_image(&mut bytemuck::cast_slice_mut(&mut words)[..size]).map_err(fault)?;
    let bytes: &[u8] = &bytemuck::cast_slice(&words)[..size];
    let mask = match kind {
        ColorType::L8 => {
            let by_grey: [_; 256] = std::array::from_fn(|grey| test(pixel(&[grey as u8], 255.0)));
            Mask::from_slice(bytes, |&grey| by_grey[usize::from(grey)])
        }
        _ if kind.bytes_per_pixel() == kind.channel_count() => of_samples(bytes, kind, 255.0, test),
        _ => of_samples(&words, kind, 65535.0, test),
    };
    Ok((MapBuilder::new(width, height)?, mask?))
}

fn of_samples<T: Copy + PartialEq + Into<f64>>(
    samples: &[T],
    kind: ColorType,
    full: f64,
    test: impl Fn(Pixel) -> bool,
) -> runepath::Result<Mask> {
    let pixels = samples.chunks_exact(kind.channel_count().into());
    let mut mask = Mask::new(pixels.len())?;
    // Most pixels are like the one before.
    let mut last: (&[T], bool) = (&[], false);
    for (index, own) in pixels.enumerate() {
        if !own.iter().eq(last.0) {
            last = (own, test(pixel(own, full)));
        }
        mask.set(index, last.1);
    }
    Ok(mask)
}

/// From grey or red, green and blue, with or without alpha after them.
fn pixel<T: Copy + Into<f64>>(samples: &[T], full: f64) -> Pixel {
    let part = |index: usize| samples[index].into() / full;
    let color = if samples.len() < 3 { [part(0); 3] } else { [0, 1, 2].map(part) };
    let has_alpha = samples.len().is_multiple_of(2);
    Pixel { color, alpha: if has_alpha { part(samples.len() - 1) } else { 1.0 } }
}
