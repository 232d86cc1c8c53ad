//! A second raster as the heights of a map.

use std::path::Path;

use super::band::Band;
use super::costs::read_band;
use super::values::each_type;
use crate::draft::Draft;
use crate::file::{self, Input};
use crate::quote::cells;
use crate::{Error, Format, Options, Result};

/// Makes the heights of a draft those of a raster file.
pub fn add_heights(draft: &mut Draft, path: &Path, options: &Options) -> Result<()> {
    let mut add = || {
        let input = Input::file(path);
        let format = match Format::detect(&input)? {
            Format::Grid | Format::Contest => Format::Numbers,
            format if format.is_raster() => format,
            _ => return Err(Error::new("heights must be a .tif, .asc or .npy file, or a table")),
        };
        // The marks of `--walls` are the costs', not the heights'.
        let options = Options { walls: Vec::new(), floor: Vec::new(), ..options.clone() };
        let mut band = read_band(&input, format, &options)?;
        drop(input);
        check_matches(&band, draft)?;
        band.no_data.union(&band.values.not_finite()?);
        draft.georeference = draft.georeference.take().or(band.georeference);
        draft.notes.append(&mut band.notes);
        let gaps = band.no_data.count();
        if gaps > 0 {
            draft.assumptions.push(format!("no height, so a wall: {}", cells(gaps)));
        }
        draft.builder.walls(band.no_data)?;
        each_type!(&band.values, heights => draft.builder.heights(heights))?;
        Ok(())
    };
    add().map_err(|error: Error| error.in_file(file::name(path)))
}

/// Refuses a raster whose cells are not those of the draft.
fn check_matches(band: &Band, draft: &Draft) -> Result<()> {
    /// In cells. Programs round a corner's coordinates in their own ways.
    const TOLERANCE: f64 = 0.01;
    let (width, height) = (draft.builder.width(), draft.builder.height());
    if (band.width, band.height) != (width, height) {
        return Err(Error::new(format!(
            "the heights are {}x{} cells, but the map is {width}x{height}",
            band.width, band.height
        )));
    }
    let Some((own, map)) = band.georeference.as_ref().zip(draft.georeference.as_ref()) else {
        return Ok(());
    };
    if let Some((own, map)) = own.crs.epsg.zip(map.crs.epsg).filter(|(own, map)| own != map) {
        return Err(Error::new(format!(
            "the heights are in EPSG:{own}, but the map is in EPSG:{map}"
        )));
    }
    let [across, down] = map.cell_size();
    for corner in [[0, 0], [width, 0], [0, height]] {
        let [[x, y], [map_x, map_y]] = [own, map].map(|place| place.point(corner.map(f64::from)));
        if (x - map_x).hypot(y - map_y) > TOLERANCE * across.min(down) {
            return Err(Error::new(format!(
                "the heights lie in another place: they have a corner at {x},{y} where the map \
                     has one at {map_x},{map_y}"
            )));
        }
    }
    Ok(())
}
