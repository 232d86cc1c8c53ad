//! What `route` and `field` show to people: text on standard output, and the `--out` file.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use runepath::{Cost, Field, Route};
use runepath_draw::{Format, Notation, Scene, Screen};
use runepath_formats::Level;

use crate::console;

#[derive(clap::Args)]
pub struct Args {
    /// Also write a picture (.svg, .png), an interactive page (.html), or a field's numbers
    /// (.csv, .npy)
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Args {
    /// Refuses an `--out` of no known format, so that nobody waits for a search to learn of it.
    pub fn check(&self, is_field: bool) -> Result<()> {
        if let Some(path) = &self.out {
            Format::of(path, is_field)?;
        }
        Ok(())
    }
}

/// Shows a route on the map read from `path`, or why there is none. Prints only if `text` is set.
pub fn route(
    level: &Level,
    path: &Path,
    route: Option<&Route>,
    args: &Args,
    text: bool,
) -> Result<()> {
    if !text && args.out.is_none() {
        // A scene replays the route or searches for the closest approach, which JSON does not need.
        return Ok(());
    }
    let scene = match route {
        Some(route) => scene(level, path).route(route)?,
        None => scene(level, path).no_route()?,
    };
    show(&scene, args, text)
}

/// Shows a field of the map read from `path`. Prints only if `text` is set.
pub fn field(
    level: &Level,
    path: &Path,
    field: &Field,
    budget: Option<Cost>,
    args: &Args,
    text: bool,
) -> Result<()> {
    if !text && args.out.is_none() {
        return Ok(());
    }
    show(&scene(level, path).budget(budget).field(field), args, text)
}

fn scene<'a>(level: &'a Level, path: &Path) -> Scene<'a> {
    let name = path.file_name().filter(|&name| name != "-").unwrap_or_default();
    Scene::new(&level.map)
        .title(&name.to_string_lossy())
        .notation(if level.is_contest { Notation::RowColumn } else { Notation::Xy })
        .starts(&level.starts)
        .goals(&level.goals)
}

fn show(scene: &Scene, args: &Args, text: bool) -> Result<()> {
    // The file comes first, so that a reader who closes the pipe early does not lose it.
    if let Some(path) = &args.out {
        scene.save(path)?;
    }
    if text {
        console::print(|out| out.write_all(scene.text(&Screen::stdout()).as_bytes()))?;
    }
    Ok(())
}
