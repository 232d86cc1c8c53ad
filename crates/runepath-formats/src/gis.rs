//! Results for a GIS: a field as a raster, and a route as a line.

use std::io::{self, Seek, Write};
use std::path::Path;

use runepath::{Cell, Cost, Field, Route};
use serde_json::json;

use crate::raster::{Layout, write_asc, write_geotiff};
use crate::{Crs, Georeference, Progress};

/// A kind of file that a GIS opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A field as a GeoTIFF.
    GeoTiff,
    /// A field as an Esri ASCII grid.
    Asc,
    /// A route as GeoJSON.
    GeoJson,
}

impl Kind {
    /// The kind that a file's name asks for, if it suits a field, or else a route.
    pub fn of(path: &Path, is_field: bool) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "tif" | "tiff" if is_field => Some(Self::GeoTiff),
            "asc" if is_field => Some(Self::Asc),
            "geojson" if !is_field => Some(Self::GeoJson),
            _ => None,
        }
    }

    /// The text of the `.prj` file that belongs beside such a file, if one does.
    pub fn prj(self, place: Option<&Georeference>) -> Option<&str> {
        place?.crs.wkt.as_deref().filter(|_| self == Self::Asc)
    }

    /// What the user should know of the coordinate system of such a file.
    pub fn note(self, place: Option<&Georeference>) -> Option<String> {
        let unknown = Crs::default();
        match (self, place.map_or(&unknown, |place| &place.crs)) {
            (Self::GeoJson, Crs { epsg: None, .. }) => Some(
                "note: no EPSG code is known, so the line has no `crs`; its coordinates are the map's own".into(),
            ),
            (Self::Asc, crs @ Crs { wkt: None, .. }) if *crs != unknown => {
                let system = crs.epsg.map_or("the map's".to_owned(), |code| format!("EPSG:{code}"));
                Some(format!("note: no .prj is written; the coordinate system is {system}, which a .tif would keep"))
            }
            _ => None,
        }
    }
}

/// A field as a raster: its costs, with -9999 for no data.
#[derive(Clone, Copy, Debug)]
pub struct Surface<'a> {
    /// The field.
    pub field: &'a Field,
    /// Its [`nearest`](Field::nearest), to write in place of the costs, with -1 for no data.
    pub nearest: Option<&'a [i32]>,
    /// Where its map lies.
    pub place: Option<&'a Georeference>,
    /// Told how many rows have been written.
    pub progress: Option<&'a Progress>,
}

impl Surface<'_> {
    /// Writes an ASCII grid if that is the kind, and otherwise a GeoTIFF, a few rows at a time.
    ///
    /// # Errors
    /// Those of `out`, or that an ASCII grid cannot hold a map that is turned.
    pub fn write(&self, kind: Kind, out: &mut (impl Write + Seek)) -> io::Result<()> {
        let Self { field, nearest, place, progress } = *self;
        let (width, height) = (field.width(), field.height());
        let no_data = if nearest.is_some() { -1 } else { -9999 };
        let layout = Layout { width, height, place, no_data };
        let value = |cell @ Cell { x, y }| {
            if let Some(progress) = progress.filter(|_| x == 0) {
                (progress.0)(y as usize, height as usize);
            }
            match nearest {
                Some(nearest) => nearest.get((y * width + x) as usize).map(|&index| index.into()),
                None => field.get(cell),
            }
            .unwrap_or(Cost::from(no_data))
        };
        if kind == Kind::Asc {
            return write_asc(out, layout, value);
        }
        let whole_up_to = match nearest {
            Some(_) => Some(i32::MAX.into()),
            None if field.is_whole() => field.iter().filter_map(|(_, cost)| cost.as_i64()).max(),
            None => None,
        };
        write_geotiff(out, layout, whole_up_to, value)
    }
}

/// Writes the line through the centres of a route's cells as GeoJSON, in the map's own coordinates.
/// With no route, the collection is empty.
///
/// # Errors
/// Those of `out`.
pub fn write_route(
    out: &mut impl Write,
    route: Option<&Route>,
    place: Option<&Georeference>,
) -> io::Result<()> {
    let center =
        |cell: Cell| place.map_or([cell.x.into(), cell.y.into()], |place| place.center(cell));
    let feature = route.map(|route| {
        let mut line = vec![center(route.start)];
        line.extend(route.moves.iter().map(|step| center(step.to)));
        // A line needs two points, even if it goes nowhere.
        line.resize(line.len().max(2), line[0]);
        let cost = route.cost.as_i64().map_or(json!(route.cost.as_f64()), |whole| json!(whole));
        json!({
            "type": "Feature",
            "properties": {"cost": cost, "reached": route.reached},
            "geometry": {"type": "LineString", "coordinates": line},
        })
    });
    let mut collection = json!({"type": "FeatureCollection", "features": feature.as_slice()});
    if let Some(code) = place.and_then(|place| place.crs.epsg) {
        let name = format!("urn:ogc:def:crs:EPSG::{code}");
        collection["crs"] = json!({"type": "name", "properties": {"name": name}});
    }
    serde_json::to_writer(&mut *out, &collection)?;
    out.write_all(b"\n")
}
