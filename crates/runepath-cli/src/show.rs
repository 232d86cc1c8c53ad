//! What `route` and `field` show to people: text on standard output, and the `--out` file.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use runepath::{Field, Options, Route};
use runepath_draw::{Format, Notation, Scene, Screen, replace_file};
use runepath_formats::Level;
use runepath_formats::gis::{self, Surface};

use crate::console;
use crate::progress::Stage;

#[derive(clap::Args)]
pub struct Args {
    /// Also write a picture (.svg, .png), an interactive page (.html), a route's line (.geojson)
    /// or a field's numbers (.csv, .npy, .tif, .asc)
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Args {
    /// Refuses an `--out` of no known format, so that nobody waits for a search to learn of it.
    pub fn check(&self, is_field: bool) -> Result<()> {
        if let Some(path) = self.picture(is_field) {
            let others = if is_field { ".tif or .asc" } else { ".geojson" };
            Format::of(path, is_field)
                .map_err(|error| anyhow!("{error}; for a GIS, in {others}"))?;
        }
        Ok(())
    }

    /// The `--out` file, if it is for a GIS.
    fn gis(&self, is_field: bool) -> Option<(&Path, gis::Kind)> {
        let path = self.out.as_deref()?;
        Some((path, gis::Kind::of(path, is_field)?))
    }

    /// The `--out` file, if it is a scene's to save.
    fn picture(&self, is_field: bool) -> Option<&Path> {
        self.out.as_deref().filter(|_| self.gis(is_field).is_none())
    }

    /// Shows a route, or why there is none. Prints only if `text` is set.
    pub fn route(&self, asked: &Asked, route: Option<&Route>, text: bool) -> Result<()> {
        if let Some((path, kind)) = self.gis(false) {
            let place = asked.level.georeference.as_ref();
            save(path, |out| gis::write_route(out, route, place))?;
            kind.note(place).inspect(|note| console::note(note));
        }
        if !text && self.picture(false).is_none() {
            // A scene replays the route or searches for the closest approach, which JSON does not need.
            return Ok(());
        }
        let scene = match route {
            Some(route) => asked.scene().route(route)?,
            None => asked.scene().no_route()?,
        };
        show(&scene, self.picture(false), text)
    }

    /// Shows a field's costs, or else each cell's `nearest` end. Prints only if `text` is set.
    pub fn field(&self, asked: &Asked, field: &Field, nearest: bool, text: bool) -> Result<()> {
        if let Some((path, kind)) = self.gis(true) {
            let nearest = nearest.then(|| field.nearest(&asked.level.map)).transpose()?;
            let nearest = nearest.as_deref();
            let place = asked.level.georeference.as_ref();
            save(path, |out| {
                let progress = Some(&Stage::bar("writing").into_progress());
                Surface { field, nearest, place, progress }.write(kind, out)
            })?;
            if let Some(text) = kind.prj(place) {
                save(&path.with_extension("prj"), |out| out.write_all(text.as_bytes()))?;
            }
            kind.note(place).inspect(|note| console::note(note));
            // To draw a large raster would take as long as all the rest.
            return Ok(());
        }
        if !text && self.picture(true).is_none() {
            return Ok(());
        }
        let scene = asked.scene().field(field);
        let scene = if nearest { scene.nearest()? } else { scene };
        show(&scene, self.picture(true), text)
    }
}

/// What was asked, and of which map.
pub struct Asked<'a> {
    pub level: &'a Level,
    pub path: &'a Path,
    pub options: &'a Options,
}

impl<'a> Asked<'a> {
    fn scene(&self) -> Scene<'a> {
        let Self { level, path, options } = *self;
        let name = path.file_name().filter(|&name| name != "-").unwrap_or_default();
        Scene::new(&level.map)
            .title(&name.to_string_lossy())
            .notation(if level.is_contest { Notation::RowColumn } else { Notation::Xy })
            .starts(&level.starts)
            .goals(&level.goals)
            .options(options)
    }
}

fn show(scene: &Scene, out: Option<&Path>, text: bool) -> Result<()> {
    // The file comes first, so that a reader who closes the pipe early does not lose it.
    if let Some(path) = out {
        scene.save(path)?;
    }
    if text {
        console::print(|out| out.write_all(scene.text(&Screen::stdout()).as_bytes()))?;
    }
    Ok(())
}

fn save(path: &Path, fill: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>) -> Result<()> {
    replace_file(path, fill).with_context(|| format!("cannot write {}", path.display()))
}
