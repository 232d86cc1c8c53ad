//! GeoTIFF, as GDAL reads and writes it.

mod place;
mod read;
mod write;

pub(super) use read::read;
pub use write::write_geotiff;
