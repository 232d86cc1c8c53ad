//! Files to [`runepath`] maps: map files, plain grids, editors' levels, rasters and contest inputs.
//!
//! [`load`] reads a file of any of them, and [`parse`] reads text.
//!
//! ```
//! use runepath_formats::{Options, parse};
//!
//! let level = parse("S#G\n.3.\n", &Options::default())?;
//! assert_eq!(level.map.cost(level.starts[0], level.goals[0])?, Some(6.into()));
//!
//! let error = parse("S#G\n.?.\n", &Options::default()).unwrap_err();
//! assert!(error.to_string().starts_with("line 2, column 2: unknown tile '?'"));
//! # Ok::<(), runepath_formats::Error>(())
//! ```

#[cfg(feature = "images")]
mod bitmap;
mod board;
pub mod contest;
mod draft;
mod error;
pub mod file;
mod format;
mod georeference;
#[cfg(feature = "rasters")]
pub mod gis;
mod grid;
mod keys;
mod ldtk;
mod legend;
mod level;
mod load;
mod map_file;
mod marks;
mod movingai;
mod options;
mod plain;
pub mod problem_file;
pub mod queries;
mod quote;
#[cfg_attr(not(feature = "rasters"), path = "raster/absent.rs")]
mod raster;
#[cfg(feature = "images")]
mod ros;
pub mod text;
mod tiled;
mod writer;

pub use error::{Error, Place, Result};
pub use format::Format;
pub use georeference::{Crs, GeoKeys, Georeference};
pub use keys::{Entry, RuleKeys, Value};
pub use level::Level;
pub use load::{load, parse, parse_bytes};
pub use options::{Options, Progress};
