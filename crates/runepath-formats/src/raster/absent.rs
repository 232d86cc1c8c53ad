//! What stands for the readers of rasters in a build without them.

use std::path::Path;

use crate::draft::Draft;
use crate::file::Input;
use crate::map_file::MapFile;
use crate::{Error, Format, Options, Result};

const ABSENT: &str = "this build of runepath reads no rasters or tables of numbers";

pub fn read_costs(_: &Input, _: Format, _: &MapFile, _: &Options) -> Result<Draft> {
    Err(Error::new(ABSENT))
}

pub fn add_heights(_: &mut Draft, _: &Path, _: &Options) -> Result<()> {
    Err(Error::new(ABSENT))
}
