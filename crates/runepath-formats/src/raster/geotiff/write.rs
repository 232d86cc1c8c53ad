//! A number for each cell as a GeoTIFF, written a strip at a time.

use std::io::{self, Seek, Write};

use runepath::{Cell, Cost};
use tiff_reader::{Tag, TagValue};
use tiff_writer::{ImageBuilder, TiffWriteSample, TiffWriter, WriteOptions};

use super::place;
use crate::raster::band::Layout;

pub(super) const GDAL_NO_DATA: u16 = 42113;
const CELLS_PER_STRIP: u32 = 1 << 15;

/// The numbers are 64-bit floats, or the integers that hold `whole_up_to`.
pub fn write_geotiff(
    out: impl Write + Seek,
    layout: Layout,
    whole_up_to: Option<i64>,
    value: impl Fn(Cell) -> Cost,
) -> io::Result<()> {
    let whole = |cell| value(cell).as_i64().unwrap_or(layout.no_data.into());
    match whole_up_to {
        Some(most) if most <= i32::MAX.into() => write(out, layout, |cell| whole(cell) as i32),
        // Older programs lack 64-bit integers, so floats serve while they are exact.
        Some(most) if most > 1 << f64::MANTISSA_DIGITS => write(out, layout, whole),
        _ => write(out, layout, |cell| value(cell).as_f64()),
    }
    .map_err(|error| match error {
        tiff_writer::Error::Io(error) => error,
        other => io::Error::other(other),
    })
}

fn write<T: TiffWriteSample>(
    out: impl Write + Seek,
    Layout { width, height, place, no_data }: Layout,
    value: impl Fn(Cell) -> T,
) -> tiff_writer::Result<()> {
    let rows = CELLS_PER_STRIP.div_ceil(width).min(height);
    let image = ImageBuilder::new(width, height).sample_type::<T>().strips(rows);
    let no_data = Tag::new(GDAL_NO_DATA, TagValue::Ascii(no_data.to_string()));
    let tags = place.into_iter().flat_map(place::tags).chain([no_data]);

    let mut writer = TiffWriter::new(out, WriteOptions::auto())?;
    let image = writer.add_image(tags.fold(image, ImageBuilder::tag))?;
    let mut strip = Vec::new();
    for (index, top) in (0..height).step_by(rows as usize).enumerate() {
        strip.clear();
        for y in top..height.min(top + rows) {
            strip.extend((0..width).map(|x| value(Cell::new(x, y))));
        }
        writer.write_block(&image, index, &strip)?;
    }
    writer.finish().map(drop)
}
