//! A raster as the costs of a map.

use runepath::{Cost, MapBuilder, Mask};

use super::band::Band;
use super::values::{each_type, parse_number};
use super::{asc, geotiff, npy, table};
use crate::draft::Draft;
use crate::file::Input;
use crate::legend::Legend;
use crate::map_file::MapFile;
use crate::quote::{cells, excerpt, listing};
use crate::{Error, Format, Options, Result, Value};

pub fn read_band(input: &Input, format: Format, options: &Options) -> Result<Band> {
    match format {
        Format::GeoTiff => geotiff::read(input, options),
        Format::Asc => input.with_text(|text| asc::read(text, input.path)),
        Format::Npy => npy::read(input.bytes()?),
        _ => input.with_text(|text| table::read(text, &options.walls)),
    }
}

pub fn read_costs(
    input: &Input,
    format: Format,
    rules: &MapFile,
    options: &Options,
) -> Result<Draft> {
    let mut band = read_band(input, format, options)?;
    let mut draft = Draft::new(MapBuilder::new(band.width, band.height)?);
    let tiles = match format {
        Format::Numbers => digit_tiles(&rules.tiles),
        _ => Legend::new(),
    };
    if options.walls.is_empty() && options.floor.is_empty() && tiles.is_empty() {
        check_walls_are_plain(&band, format)?;
    }
    if matches!(format, Format::Asc | Format::GeoTiff) {
        assume_terrain(&mut draft, &band, rules)?;
    }

    let walls = walls(&band, format, options, &mut draft.assumptions)?;
    let free = band.values.equal_to(Cost::ZERO)?;
    let free = free.count() - free.count_common(&walls);
    if tiles.is_empty() && free > 0 && free + walls.count() == walls.len() {
        let note =
            "note: all ground costs 0 here; to count steps, say `tiles.0 = {}` in a `--rules` file";
        draft.notes.extend((format == Format::Numbers).then(|| note.to_owned()));
    }
    draft.builder.floats(format == Format::Npy && band.values.is_float()).walls(walls.clone())?;
    each_type!(&band.values, costs => draft.builder.costs(costs).map(drop)).map_err(explain)?;
    for (digit, definition) in &tiles {
        let tile = definition.resolve(&mut draft.builder)?;
        let found = band.values.equal_to(digit.to_digit(10).unwrap_or_default().into())?;
        for index in found.ones().filter(|&index| !walls.get(index)) {
            draft.put(band.cell(index), tile, definition)?;
        }
    }
    draft.notes.append(&mut band.notes);
    Ok(Draft { georeference: band.georeference, ..draft })
}

fn digit_tiles(tiles: &Legend) -> Legend {
    tiles.range('0'..='9').map(|(&digit, definition)| (digit, definition.clone())).collect()
}

/// Refuses a file that needs to be told which number is a wall.
fn check_walls_are_plain(band: &Band, format: Format) -> Result<()> {
    if format == Format::Numbers {
        return Err(Error::new(
            "this is a table of numbers, and programs disagree on which number is a wall; \
             name it with `--walls VALUE`, or give `--walls none`",
        ));
    }
    if format == Format::Npy && !band.values.is_float() {
        let zeros = band.values.equal_to(Cost::ZERO)?;
        if let Some(index) = zeros.ones().find(|&index| !band.no_data.get(index)) {
            return Err(Error::new(format!(
                "the cost at {} is 0, which other programs read as a wall; give `--walls 0` to \
                 make it one, or `--walls none` to make it free",
                band.cell(index)
            )));
        }
    }
    Ok(())
}

/// The rules of a GIS's cost-distance tools.
fn assume_terrain(draft: &mut Draft, band: &Band, rules: &MapFile) -> Result<()> {
    draft.assumed.set("pricing", "mean")?.set("moves", 8)?.set("corners", "always")?;
    let Some(place) = &band.georeference else { return Ok(()) };
    let [width, height] = place.cell_size();
    let [_, across_x, down_x, _, across_y, down_y] = place.transform();
    let is_sheared = (across_x * down_x + across_y * down_y).abs() > 1e-9 * width * height;
    let fault = match () {
        () if place.crs.in_degrees => "is in degrees, which are not lengths",
        () if is_sheared => "has cells that are not rectangles",
        () => {
            let size = if width == height { width.into() } else { Value::list([width, height]) };
            return draft.assumed.set("cell_size", size).map(drop);
        }
    };
    rules.keys.get("cell_size").map(drop).ok_or_else(|| {
        Error::new(format!(
            "this raster {fault}; reproject it (gdalwarp -t_srs), or give \
             `cell_size = [width, height]` in a `--rules` file"
        ))
    })
}

/// The cells with no data, those that `--walls` marks, and those that `--floor` does not.
fn walls(band: &Band, format: Format, options: &Options, told: &mut Vec<String>) -> Result<Mask> {
    let marked = |marks: &[&String], option, may_be_words| {
        let mut marked = Mask::new(band.no_data.len())?;
        for mark in marks {
            match parse_number(mark.trim()) {
                Some(number) => marked.union(&band.values.equal_to(number)?),
                None if may_be_words => {}
                None => {
                    return Err(Error::new(format!(
                        "`{option}`: found {}, expected a number",
                        excerpt(mark)
                    )));
                }
            }
        }
        Ok(marked)
    };
    let named =
        Vec::from_iter(options.walls.iter().filter(|mark| !mark.eq_ignore_ascii_case("none")));
    // A table's reader has already taken the words among them for cells with no data.
    let mut walls = marked(&named, "--walls", format == Format::Numbers)?;
    let mut sources = Vec::from_iter((!named.is_empty()).then(|| listing(&named)));
    if !options.floor.is_empty() {
        let mut rest = marked(&Vec::from_iter(&options.floor), "--floor", false)?;
        rest.invert();
        walls.union(&rest);
        sources.push(format!("all but {}", listing(&options.floor)));
    }
    if format != Format::Numbers && band.no_data.count() > 0 {
        sources.push(if format == Format::Npy { "`False`" } else { "no data" }.to_owned());
    }
    walls.union(&band.no_data);
    if !sources.is_empty() {
        told.push(format!("walls: {}, from {}", cells(walls.count()), sources.join(" and ")));
    }
    Ok(walls)
}

fn explain(error: runepath::Error) -> Error {
    match error {
        runepath::Error::BadCost { value, .. } => {
            Error::new(format!("{error}; to make such cells walls, give `--walls={value}`"))
        }
        _ => error.into(),
    }
}
