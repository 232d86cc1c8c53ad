//! `runepath field`

use std::path::PathBuf;

use anyhow::Result;
use runepath::Cost;

use crate::input::{self, MapOptions, Place};
use crate::{Outcome, Threads, console, json, show};

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  runepath field examples/island.toml --from 1,1 --budget 6
  runepath field examples/maze.txt --to 13,5 --json")]
pub struct Args {
    /// A map file, plain grid, MovingAI or Tiled map, or contest file; - for standard input
    map: PathBuf,

    /// More cells for --from or --to, which may also be repeated
    // Were these values of the options, `--from 1,1 MAP` would take the map for a cell.
    #[arg(value_name = "X,Y", requires = "ends")]
    more: Vec<Place>,

    /// Costs from this cell, or the nearest of several: X,Y from 0, or r3c4 from 1
    /// [default: the map's start]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, group = "ends")]
    from: Vec<Place>,

    /// Costs towards this cell instead, or the nearest of several; with no cell, towards the
    /// map's goal
    #[arg(long, value_name = "X,Y", num_args = 0..=1, group = "ends")]
    to: Option<Vec<Place>>,

    /// Keep only the cells that cost at most this much
    #[arg(long, value_name = "COST", allow_negative_numbers = true, value_parser = budget)]
    budget: Option<Cost>,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    show: show::Args,

    #[command(flatten)]
    options: MapOptions,
}

fn budget(text: &str) -> Result<Cost, &'static str> {
    text.parse().ok().filter(|&cost: &Cost| cost >= 0).ok_or("expected a number, 0 or more")
}

pub fn run(args: &Args, threads: Threads) -> Result<Outcome> {
    args.show.check(true)?;
    let mut level = args.options.load(&args.map, threads)?;
    let cells = |first: &[Place]| [first, &args.more].concat();
    (level.starts, level.goals) = match &args.to {
        Some(to) => (Vec::new(), input::goals(&level, &cells(to))?),
        None => (input::starts(&level, &cells(&args.from))?, Vec::new()),
    };
    let mut query = level.map.query().from_any(&level.starts).to_any(&level.goals);
    if let Some(budget) = args.budget {
        query = query.budget(budget);
    }
    let field = query.field()?;

    show::field(&level, &args.map, &field, args.budget, &args.show, !args.json)?;
    if args.json {
        console::print(|out| json::field(out, &level.map, &field))?;
    }
    Ok(Outcome::Done)
}
