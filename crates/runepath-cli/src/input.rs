//! The arguments that say how to read a map.

use std::path::{Path, PathBuf};

use anyhow::Result;
use runepath_contest::AnyProblem;
use runepath_formats::{Format, Level, Options};

use crate::progress::Stage;
use crate::{Threads, console};

// How to read a map. (A doc comment here would become the summary of each command that has these.)
#[derive(clap::Args)]
#[command(next_help_heading = "Reading the map")]
pub struct MapOptions {
    /// The map's format, by name or extension: toml, grid, numbers, tif... [default: detected]
    #[arg(long)]
    format: Option<Format>,

    /// Read the map as this contest problem: runes, portals, slides or a problem file
    #[arg(long)]
    problem: Option<PathBuf>,

    /// Lay a map file without a grid over the map
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,

    /// A layer, property or value that marks walls, or "none". May be repeated
    #[arg(long, value_name = "NAME", allow_negative_numbers = true)]
    walls: Vec<String>,

    /// A layer, property or value that marks ground; all else is wall. May be repeated
    #[arg(long, value_name = "NAME", allow_negative_numbers = true)]
    floor: Vec<String>,

    /// Which level of an LDtk project to read [default: the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,

    /// A raster or table of the same shape and place, which gives each cell its height
    #[arg(long, value_name = "FILE")]
    heights: Option<PathBuf>,

    /// The walker fills N by N cells, and stands on the top left one
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    walker_size: Option<u32>,

    /// Make a wall of each cell within R of a wall, in the units of cell_size
    #[arg(long, value_name = "R", allow_negative_numbers = true)]
    radius: Option<f64>,
}

impl MapOptions {
    /// Loads the map, and passes on what there is to know of how it was read.
    pub fn load(&self, path: &Path, threads: Threads) -> Result<Level> {
        self.load_stretched(path, threads, None)
    }

    /// As `load`, with a MovingAI map stretched to the size that a scenario gives.
    pub fn load_stretched(
        &self,
        path: &Path,
        threads: Threads,
        stretch: Option<(u32, u32)>,
    ) -> Result<Level> {
        let options = Options {
            format: self.format,
            rules: self.rules.clone(),
            walls: self.walls.clone(),
            floor: self.floor.clone(),
            level: self.level.clone(),
            heights: self.heights.clone(),
            stretch,
            progress: Some(Stage::bar("reading").into_progress()),
            threads: threads.count(),
            ..Options::default()
        };
        console::announce_waiting(path);
        // The options go before anything is printed, and their progress bar with them.
        let mut level = match &self.problem {
            Some(problem) => AnyProblem::find(problem)?.load(path, options)?,
            None => runepath_formats::load(path, &{ options })?,
        };
        level.notes.iter().for_each(console::note);
        let walls = level.map.walls().count();
        if let Some(radius) = self.radius {
            level.map = level.map.inflated(radius)?;
        }
        if let Some(size) = self.walker_size {
            level.map = level.map.for_size(size)?;
        }
        if let more @ 1.. = level.map.walls().count() - walls {
            console::note(format_args!("walls: {more} more, where the walker does not fit"));
        }
        Ok(level)
    }
}
