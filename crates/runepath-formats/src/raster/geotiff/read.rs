//! The first band of a GeoTIFF, a few rows at a time and on all cores. The file is never held whole.

use std::sync::atomic::{AtomicUsize, Ordering};

use runepath::internal::{Buffer, workers};
use runepath::{Cost, MapBuilder, Mask};
use tiff_reader::{ExtraSample, Ifd, OpenOptions, TiffError, TiffFile};

use super::place;
use super::write::GDAL_NO_DATA;
use crate::file::Input;
use crate::quote::excerpt;
use crate::raster::band::Band;
use crate::raster::values::{Encoding, Values, parse_number};
use crate::{Error, Options, Progress, Result};

const SUBFILE_TYPE: u16 = 254;
/// The subfile type of a mask at full resolution.
const MASK: u32 = 4;
const GDAL_METADATA: u16 = 42112;

/// Enough cells to be worth handing to a thread, and few enough to stay in its cache.
const CELLS_PER_JOB: usize = 1 << 17;

/// No compression that is read unpacks a byte to more than this. Zstandard comes nearest.
const MOST_INFLATION: u64 = 1 << 15;
const UNCOMPRESSED: u16 = 1;
/// It stores a block of one value in a few bytes, whatever its size.
const LERC: u16 = 34887;

impl From<TiffError> for Error {
    fn from(error: TiffError) -> Self {
        Self::new(format!("cannot read this TIFF: {error}"))
    }
}

pub fn read(input: &Input, options: &Options) -> Result<Band> {
    // Each block is read once, so a cache would only take memory.
    let open =
        OpenOptions { block_cache_bytes: 0, decode_output_bytes: 2 << 30, ..Default::default() };
    let file = match input.path.filter(|_| input.is_on_disk()) {
        Some(path) => TiffFile::open_with_options(path, open)?,
        None => TiffFile::from_bytes_with_options(input.bytes()?.to_vec(), open)?,
    };
    let image = file.ifd(0)?;
    let size = MapBuilder::check_size(image.width().into(), image.height().into())?;
    let georeference = place::read(image, input.path)?;
    let read_band =
        |image, band, progress| read_band(&file, image, band, options.threads, progress);
    let mut band = Band::new(size, read_band(image, 0, options.progress.as_ref())?)?;

    band.no_data = band.values.equal_to(f64::NAN.into())?;
    if let Some(text) = image.tag(GDAL_NO_DATA).and_then(|tag| tag.value.as_str()) {
        let mark = parse_number(text.trim()).ok_or_else(|| {
            Error::new(format!("found {} as the no-data value, expected a number", excerpt(text)))
        })?;
        band.no_data.union(&band.values.equal_to(mark)?);
        mark_missing_blocks(image, &mut band.no_data);
    }
    if let Some((image, index)) = mask(&file, image)? {
        band.no_data.union(&read_band(image, index, None)?.equal_to(Cost::ZERO)?);
    }
    if let Some([scale, offset]) = scale_and_offset(image) {
        let mut scaled = Buffer::zeroed(band.no_data.len())?;
        for (index, value) in scaled.iter_mut().enumerate() {
            *value = band.values.get(index).as_f64() * scale + offset;
        }
        band.values = Values::F64(scaled);
        band.notes.push(format!(
            "note: by the band's scale and offset, a value v is {scale} v + {offset}"
        ));
    }
    Ok(Band { georeference, ..band })
}

fn read_band(
    file: &TiffFile,
    image: &Ifd,
    band: usize,
    threads: usize,
    progress: Option<&Progress>,
) -> Result<Values> {
    let layout = image.raster_layout()?;
    let class = match layout.sample_format {
        2 => 'i',
        3 => 'f',
        _ => 'u',
    };
    let encoding = Encoding::new(class, layout.bytes_per_sample);
    let encoding = encoding.ok_or(TiffError::UnsupportedBitsPerSample(layout.bits_per_sample))?;
    let (width, height) = (layout.width, layout.height);
    check_blocks(image, file.source().len())?;

    let mut values = encoding.zeroed(width * height)?;
    let bytes = values.as_bytes_mut();
    let rows_per_job =
        CELLS_PER_JOB.div_ceil(width).next_multiple_of(block_size(image)[1]).min(height);
    let (row_bytes, done) = (bytes.len() / height, AtomicUsize::new(0));
    let jobs = bytes.chunks_mut(rows_per_job * row_bytes).enumerate();
    let decode = |(job, out): (usize, &mut [u8])| {
        let (first, rows) = (job * rows_per_job, out.len() / row_bytes);
        (encoding.widen)(
            &file.read_band_window_bytes_from_ifd(image, band, first, 0, rows, width)?,
            out,
        );
        done.fetch_add(rows, Ordering::Relaxed);
        Ok::<_, Error>(())
    };
    workers::for_each(
        jobs,
        threads.max(1),
        || &decode,
        || {
            progress.inspect(|progress| (progress.0)(done.load(Ordering::Relaxed), height));
            Ok(())
        },
    )?;
    Ok(values)
}

/// The width and height of a strip or tile.
fn block_size(image: &Ifd) -> [usize; 2] {
    let strip = (image.width(), image.rows_per_strip().min(image.height()));
    let (width, height) = image.tile_width().zip(image.tile_height()).unwrap_or(strip);
    [width, height].map(|side| side.max(1) as usize)
}

/// The offset and the length of each strip or tile.
fn blocks(image: &Ifd) -> impl Iterator<Item = (u64, u64)> {
    let offsets = image.tile_offsets().or_else(|| image.strip_offsets());
    let lengths = image.tile_byte_counts().or_else(|| image.strip_byte_counts());
    offsets.into_iter().flatten().zip(lengths.into_iter().flatten())
}

/// Refuses a header that promises more than the file holds, before memory is taken on its word.
fn check_blocks(image: &Ifd, file_len: u64) -> Result<()> {
    let layout = image.raster_layout()?;
    let [width, height] = block_size(image).map(|side| side as u64);
    MapBuilder::check_size(width, height)?;
    let bands = if layout.planar_configuration == 1 { layout.samples_per_pixel as u64 } else { 1 };
    let row_bytes = width * bands * u64::from(layout.bits_per_sample) / 8;
    let inflation = match image.compression() {
        UNCOMPRESSED => 1,
        LERC => u64::MAX,
        _ => MOST_INFLATION,
    };
    let down = (layout.height as u64).div_ceil(height);
    let mut missing = (layout.width as u64).div_ceil(width) * down;
    for ((offset, len), index) in blocks(image).zip(0..) {
        let left = layout.height as u64 - index % down * height;
        let rows = if image.is_tiled() { height } else { height.min(left) };
        let is_short = len.saturating_mul(inflation) < rows * row_bytes;
        if offset.saturating_add(len) > file_len || (is_short && offset != 0 && len != 0) {
            break;
        }
        missing = missing.saturating_sub(1);
    }
    match missing {
        0 => Ok(()),
        _ => Err(Error::new(format!(
            "the header promises {} x {} cells, more than the file holds; was it cut short?",
            layout.width, layout.height
        ))),
    }
}

/// GDAL leaves a block that has no data out of a sparse file.
fn mark_missing_blocks(image: &Ifd, no_data: &mut Mask) {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let [block_width, block_height] = block_size(image);
    let across = width.div_ceil(block_width);
    for (block, _) in
        blocks(image).enumerate().filter(|(_, (offset, len))| *offset == 0 || *len == 0)
    {
        let (left, top) = (block % across * block_width, block / across * block_height);
        for y in top..height.min(top + block_height) {
            (left..width.min(left + block_width)).for_each(|x| no_data.set(y * width + x, true));
        }
    }
}

/// The image and band that is 0 where there is no data: a mask, or an alpha band.
fn mask<'a>(file: &'a TiffFile, image: &'a Ifd) -> Result<Option<(&'a Ifd, usize)>> {
    let is_mask = |other: &&Ifd| {
        other.tag(SUBFILE_TYPE).and_then(|tag| tag.value.as_u32()) == Some(MASK)
            && (other.width(), other.height()) == (image.width(), image.height())
    };
    let is_alpha =
        |extra: &_| matches!(extra, ExtraSample::AssociatedAlpha | ExtraSample::UnassociatedAlpha);
    let alpha = image.extra_samples()?.iter().rev().position(is_alpha);
    let alpha =
        alpha.and_then(|from_end| usize::from(image.samples_per_pixel()).checked_sub(from_end + 1));
    Ok(file.ifds().iter().find(is_mask).map(|mask| (mask, 0)).or(alpha.map(|band| (image, band))))
}

/// What turns the first band's stored numbers into its values, if they differ.
fn scale_and_offset(image: &Ifd) -> Option<[f64; 2]> {
    // GDAL writes a flat list, such as `<Item name="SCALE" sample="0" role="scale">0.1</Item>`.
    let items = image.tag(GDAL_METADATA)?.value.as_str()?.split("</Item>");
    let number = |role: &str| {
        let mut items = items.clone().filter_map(|item| item.rsplit_once('>'));
        let (_, text) =
            items.find(|(tag, _)| tag.contains(r#"sample="0""#) && tag.contains(role))?;
        text.trim().parse().ok()
    };
    let pair =
        [number(r#"role="scale""#).unwrap_or(1.0), number(r#"role="offset""#).unwrap_or(0.0)];
    (pair != [1.0, 0.0]).then_some(pair)
}
