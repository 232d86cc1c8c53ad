//! Where a map lies in the world.

use runepath::Cell;

use crate::{Error, Result};

/// Where a map's cells lie in the coordinates of a GIS or a robot.
///
/// ```
/// use runepath_formats::Georeference;
///
/// let place = Georeference::new([500_000.0, 30.0, 0.0, 4_180_000.0, 0.0, -30.0])?;
/// assert_eq!(place.center((1, 0).into()), [500_045.0, 4_179_985.0]);
/// assert_eq!(place.cell_at([500_059.0, 4_179_971.0]), Some((1, 0).into()));
/// # Ok::<(), runepath_formats::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Georeference {
    transform: [f64; 6],
    /// The coordinate system, as far as the file tells it.
    pub crs: Crs,
}

/// A coordinate system, kept as it was read so that it can be written again.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Crs {
    /// Its code in the EPSG register.
    pub epsg: Option<u32>,
    /// Whether coordinates are longitude and latitude.
    pub in_degrees: bool,
    /// The text of a `.prj` file.
    pub wkt: Option<String>,
    /// The keys of a GeoTIFF.
    pub geo_keys: Option<GeoKeys>,
}

/// A GeoTIFF's three tags of keys.
#[derive(Clone, Debug, PartialEq)]
pub struct GeoKeys {
    /// `GeoKeyDirectoryTag`.
    pub directory: Vec<u16>,
    /// `GeoDoubleParamsTag`.
    pub doubles: Vec<f64>,
    /// `GeoAsciiParamsTag`.
    pub text: String,
}

impl Crs {
    /// Reads a `.prj` file: well-known text of version 1 or 2, or ArcInfo's list of keywords.
    pub fn from_prj(text: &str) -> Self {
        let mut terse = text.to_ascii_uppercase();
        terse.retain(|c| !c.is_whitespace() && c != '"');
        let has = |words: &[&str]| words.iter().any(|word| terse.contains(word));
        let in_degrees = has(&["GEOGCS[", "GEOGCRS[", "CS[ELLIPSOIDAL", "PROJECTIONGEOGRAPHIC"])
            && !has(&["PROJCS[", "PROJCRS["]);
        // The code of the whole is the last thing in it. Codes before that are those of its parts.
        let last = terse.strip_suffix("]]").and_then(|inner| inner.rsplit_once("[EPSG,"));
        let epsg = last.and_then(|(_, code)| code.parse().ok());
        Self { epsg, in_degrees, wkt: Some(text.to_owned()), geo_keys: None }
    }
}

impl Georeference {
    /// From the six numbers of GDAL's geotransform `t`. The top left corner of cell `x,y` lies at
    /// `t[0] + x * t[1] + y * t[2]`, `t[3] + x * t[4] + y * t[5]`.
    ///
    /// # Errors
    /// If a number is not finite, or the cells have no area.
    pub fn new(transform: [f64; 6]) -> Result<Self> {
        let place = Self { transform, crs: Crs::default() };
        if transform.iter().all(|number| number.is_finite()) && place.area().is_normal() {
            return Ok(place);
        }
        Err(Error::new("the georeferencing must be finite, with cells of some size"))
    }

    /// The six numbers that [`new`](Self::new) takes.
    pub fn transform(&self) -> [f64; 6] {
        self.transform
    }

    /// A cell's width and height.
    pub fn cell_size(&self) -> [f64; 2] {
        let t = self.transform;
        [t[1].hypot(t[4]), t[2].hypot(t[5])]
    }

    /// The point that lies so many cells across and down from the map's top left corner.
    pub fn point(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let t = self.transform;
        [t[0] + x * t[1] + y * t[2], t[3] + x * t[4] + y * t[5]]
    }

    /// The centre of a cell.
    pub fn center(&self, cell: Cell) -> [f64; 2] {
        self.point([cell.x, cell.y].map(|index| f64::from(index) + 0.5))
    }

    /// The cell that holds a point, on a map that goes on for ever across and down.
    pub fn cell_at(&self, point: [f64; 2]) -> Option<Cell> {
        // A point on an edge belongs to the cell that begins there, whichever way it was rounded.
        const NUDGE: f64 = 1e-9;
        let t = self.transform;
        let (east, north) = (point[0] - t[0], point[1] - t[3]);
        let index = |scaled: f64| {
            let index = scaled / self.area() + NUDGE;
            (0.0..f64::from(u32::MAX)).contains(&index).then_some(index as u32)
        };
        Some(Cell::new(index(east * t[5] - north * t[2])?, index(north * t[1] - east * t[4])?))
    }

    /// A cell's area, which is negative where rows run against the second axis.
    fn area(&self) -> f64 {
        let t = self.transform;
        t[1] * t[5] - t[2] * t[4]
    }
}
