//! How to read a map.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use crate::contest::Problem;
use crate::{Format, RuleKeys};

/// How to read a map. The default detects everything and changes nothing.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The format, if it is not to be detected.
    pub format: Option<Format>,
    /// The contest problem, if it is not to be detected. It implies [`Format::Contest`].
    pub problem: Option<Problem>,
    /// A map file without a grid, to lay over the map key by key.
    pub rules: Option<PathBuf>,
    /// Rules to lay over the map and over `rules`.
    pub keys: RuleKeys,
    /// The layers, properties or values that mark walls, or `none`.
    pub walls: Vec<String>,
    /// The layers, properties or values that mark ground. With any, all other cells are walls.
    pub floor: Vec<String>,
    /// Which level to read, of a file that holds several.
    pub level: Option<String>,
    /// A raster of the same shape and place, which gives each cell its height.
    pub heights: Option<PathBuf>,
    /// The width and height to stretch a MovingAI map to, as a scenario may ask.
    pub stretch: Option<(u32, u32)>,
    /// How many threads may share a large file. 0 is taken as 1.
    pub threads: usize,
    /// Told how the reading of a large raster goes.
    pub progress: Option<Progress>,
}

/// Called with the rows that have been read, and the rows that there are.
#[derive(Clone)]
pub struct Progress(pub Arc<dyn Fn(usize, usize) + Send + Sync>);

impl fmt::Debug for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Progress")
    }
}
