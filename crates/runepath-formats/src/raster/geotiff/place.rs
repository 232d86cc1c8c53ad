//! A georeference as the tags and keys of the OGC's GeoTIFF standard.

use std::path::Path;

use tiff_reader::{Ifd, Tag, TagValue};

use crate::georeference::GeoKeys;
use crate::{Crs, Error, Georeference, Result, file};

const PIXEL_SCALE: u16 = 33550;
const TIE_POINTS: u16 = 33922;
const TRANSFORMATION: u16 = 34264;
const KEY_DIRECTORY: u16 = 34735;
const DOUBLE_PARAMS: u16 = 34736;
const ASCII_PARAMS: u16 = 34737;

const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const GEOGRAPHIC_CODE: u16 = 2048;
const PROJECTED_CODE: u16 = 3072;
const PROJECTED_CITATION: u16 = 3073;

const PROJECTED: u16 = 1;
const GEOGRAPHIC: u16 = 2;
const PIXEL_IS_AREA: u16 = 1;
const PIXEL_IS_POINT: u16 = 2;
const USER_DEFINED: u16 = 32767;

/// The place that an image's tags give it or, failing them, the world file beside it.
pub fn read(image: &Ifd, path: Option<&Path>) -> Result<Option<Georeference>> {
    let value = |code| image.tag(code).map(|tag| &tag.value);
    let doubles = |code| value(code).and_then(TagValue::as_f64_vec).unwrap_or_default();
    let keys = GeoKeys {
        directory: value(KEY_DIRECTORY).and_then(TagValue::as_u16_slice).unwrap_or_default().into(),
        doubles: doubles(DOUBLE_PARAMS),
        text: value(ASCII_PARAMS).and_then(TagValue::as_str).unwrap_or_default().into(),
    };
    let key = |id| {
        keys.directory.as_chunks::<4>().0.iter().skip(1).find(|k| k[..2] == [id, 0]).map(|k| k[3])
    };

    let [scale, ties, matrix] = [PIXEL_SCALE, TIE_POINTS, TRANSFORMATION].map(doubles);
    let is_point = key(RASTER_TYPE) == Some(PIXEL_IS_POINT);
    let (transform, is_point) = match (&scale[..], &ties[..], &matrix[..]) {
        // GDAL takes rows to run south whatever the sign of the scale.
        (&[dx, dy, ..], &[i, j, _, x, y, ..], _) => {
            ([x - i * dx, dx, 0.0, y + j * dy.abs(), 0.0, -dy.abs()], is_point)
        }
        (_, _, &[a, b, _, x, c, d, _, y, ..]) => ([x, a, b, y, c, d], is_point),
        _ => match path.and_then(|path| file::beside(path, "tfw")) {
            Some(path) => (file::with_text(&path, world_file)?, true),
            None => return Ok(None),
        },
    };
    let mut place = Georeference::new(transform)?;
    if is_point {
        let ([x, y], [_, a, b, _, c, d]) = (place.point([-0.5, -0.5]), transform);
        place = Georeference::new([x, a, b, y, c, d])?;
    }

    let (geographic, projected) = (key(GEOGRAPHIC_CODE), key(PROJECTED_CODE));
    let in_degrees = match key(MODEL_TYPE) {
        Some(model @ (PROJECTED | GEOGRAPHIC)) => model == GEOGRAPHIC,
        _ => geographic.is_some() && projected.is_none(),
    };
    let code = if in_degrees { geographic } else { projected };
    let epsg = code.filter(|code| (1..USER_DEFINED).contains(code)).map(u32::from);
    place.crs = match path.and_then(|path| file::beside(path, "prj")) {
        Some(path) if keys.directory.is_empty() => {
            file::with_text(&path, |text| Ok(Crs::from_prj(text)))?
        }
        _ => Crs {
            epsg,
            in_degrees,
            wkt: None,
            geo_keys: Some(keys).filter(|keys| keys.directory.len() > 4),
        },
    };
    Ok(Some(place))
}

/// The transform of a world file, which places the centre of the first cell.
fn world_file(text: &str) -> Result<[f64; 6]> {
    match text.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>().as_deref() {
        Ok(&[a, c, b, d, x, y]) => Ok([x, a, b, y, c, d]),
        _ => Err(Error::new("expected the six numbers of a world file")),
    }
}

/// The tags that put an image in this place.
pub fn tags(place: &Georeference) -> Vec<Tag> {
    let doubles = |code, values: &[f64]| Tag::new(code, TagValue::Double(values.into()));
    let mut tags = match place.transform() {
        [x, dx, 0.0, y, 0.0, dy] if dx > 0.0 && dy < 0.0 => vec![
            doubles(PIXEL_SCALE, &[dx, -dy, 0.0]),
            doubles(TIE_POINTS, &[0.0, 0.0, 0.0, x, y, 0.0]),
        ],
        [x, a, b, y, c, d] => {
            let rows = [[a, b, 0.0, x], [c, d, 0.0, y], [0.0; 4], [0.0, 0.0, 0.0, 1.0]];
            vec![doubles(TRANSFORMATION, rows.as_flattened())]
        }
    };
    let Some(mut keys) = place.crs.geo_keys.clone().or_else(|| keys_for(&place.crs)) else {
        return tags;
    };
    // The transform is that of the corners, however the source gave it.
    for key in
        keys.directory.as_chunks_mut::<4>().0.iter_mut().skip(1).filter(|key| key[0] == RASTER_TYPE)
    {
        key[3] = PIXEL_IS_AREA;
    }
    tags.push(Tag::new(KEY_DIRECTORY, TagValue::Short(keys.directory)));
    tags.extend((!keys.doubles.is_empty()).then(|| doubles(DOUBLE_PARAMS, &keys.doubles)));
    // The tag is ASCII, and the keys count its bytes.
    let text: String =
        keys.text.bytes().map(|b| if b.is_ascii() { b.into() } else { '?' }).collect();
    tags.extend((!text.is_empty()).then(|| Tag::new(ASCII_PARAMS, TagValue::Ascii(text))));
    tags
}

/// The keys for a coordinate system that came from another format.
fn keys_for(crs: &Crs) -> Option<GeoKeys> {
    let short = |id, value| [id, 0, 1, value];
    let (model, key, text) = match crs.epsg.and_then(|code| u16::try_from(code).ok()) {
        Some(code) if crs.in_degrees => (GEOGRAPHIC, short(GEOGRAPHIC_CODE, code), String::new()),
        Some(code) => (PROJECTED, short(PROJECTED_CODE, code), String::new()),
        // This is how ArcGIS stores a system that has no code, and GDAL reads it too.
        None => {
            let text = format!("ESRI PE String = {}|", crs.wkt.as_ref()?.trim());
            (USER_DEFINED, [PROJECTED_CITATION, ASCII_PARAMS, text.len().try_into().ok()?, 0], text)
        }
    };
    let directory =
        [[1, 1, 0, 3], short(MODEL_TYPE, model), short(RASTER_TYPE, PIXEL_IS_AREA), key];
    Some(GeoKeys { directory: directory.concat(), doubles: Vec::new(), text })
}
