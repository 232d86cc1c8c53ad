//! `runepath route`

use std::path::PathBuf;

use anyhow::Result;

use crate::input::{self, MapOptions, Place};
use crate::{Outcome, Threads, console, json, show};

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  runepath route examples/dungeon.toml
  runepath route level.tmx --from 1,1 --to 18,18 --json
  runepath route examples/runes.in --to r3c4 --out route.svg")]
pub struct Args {
    /// A map file, plain grid, MovingAI or Tiled map, or contest file; - for standard input
    map: PathBuf,

    /// Start here: X,Y from 0, or r3c4 from 1. Repeat for any of several [default: the map's start]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Vec<Place>,

    /// End here. Repeat for any of several [default: the map's goal]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Vec<Place>,

    /// If no goal can be reached, go as near to one as possible
    #[arg(long)]
    closest: bool,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    show: show::Args,

    #[command(flatten)]
    options: MapOptions,
}

pub fn run(args: &Args, threads: Threads) -> Result<Outcome> {
    args.show.check(false)?;
    let mut level = args.options.load(&args.map, threads)?;
    level.starts = input::starts(&level, &args.from)?;
    level.goals = input::goals(&level, &args.to)?;
    let query = level.map.query().from_any(&level.starts).to_any(&level.goals);
    let query = level.budget.into_iter().fold(query, runepath::Query::budget);
    let route = query.closest(args.closest).route()?;

    show::route(&level, &args.map, route.as_ref(), &args.show, !args.json)?;
    if args.json {
        console::print(|out| json::route(out, &level.map, level.starts[0], route.as_ref()))?;
    }
    Ok(if route.is_some_and(|route| route.reached) { Outcome::Done } else { Outcome::Negative })
}
