//! Files that hold a number for each cell: tables, NumPy arrays and the rasters of a GIS.
//!
//! Each is read into one form, which then becomes a map's costs or its heights.

mod asc;
mod band;
mod costs;
mod geotiff;
mod heights;
mod npy;
mod table;
mod values;

pub use asc::write_asc;
pub use band::Layout;
pub use costs::read_costs;
pub use geotiff::write_geotiff;
pub use heights::add_heights;
