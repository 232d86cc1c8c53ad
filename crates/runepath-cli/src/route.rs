//! `runepath route`

use std::path::PathBuf;

use anyhow::Result;
use runepath::Cost;

use crate::input::MapOptions;
use crate::place::{self, Place};
use crate::query::QueryOptions;
use crate::show::Asked;
use crate::{Outcome, Threads, console, json, progress, show};

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  runepath route examples/dungeon.toml
  runepath route level.tmx --from 1,1 --to 18,18 --json
  runepath route examples/runes.in --to r3c4 --out route.svg")]
pub struct Args {
    /// A map file, grid, table, raster, editor's level or contest file; - for standard input
    map: PathBuf,

    /// Start here: X,Y from 0, r3c4 from 1, or a point @X,Y. Repeat for any of several [default: the map's start]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Vec<Place>,

    /// End here. Repeat for any of several [default: the map's goal]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Vec<Place>,

    /// A dearer route counts as none
    #[arg(long, value_name = "COST", allow_negative_numbers = true, value_parser = place::budget)]
    budget: Option<Cost>,

    /// If no goal can be reached, go as near to one as possible
    #[arg(long)]
    closest: bool,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    show: show::Args,

    #[command(flatten)]
    query: QueryOptions,

    #[command(flatten)]
    options: MapOptions,
}

pub fn run(args: &Args, threads: Threads) -> Result<Outcome> {
    args.show.check(false)?;
    let mut level = args.options.load(&args.map, threads)?;
    level.starts = place::starts(&level, &args.from)?;
    // To a contest, a case with no goal is one with no route.
    if !(level.is_contest && args.to.is_empty()) {
        level.goals = place::goals(&level, &args.to)?;
    }
    let mut query = args.query.query(&level, threads)?.closest(args.closest);
    if let Some(budget) = args.budget.or(level.budget) {
        query = query.budget(budget);
    }
    let options = query.options();
    let query = query.from_any(&level.starts).to_any(&level.goals);
    let route = progress::search(|tick| query.stop_when(tick).route())?;

    let asked = Asked { level: &level, path: &args.map, options: &options };
    args.show.route(&asked, route.as_ref(), !args.json)?;
    if args.json {
        console::print(|out| json::route(out, &level.map, level.starts[0], route.as_ref(), "\n "))?;
    }
    Ok(if route.is_some_and(|route| route.reached) { Outcome::Done } else { Outcome::Negative })
}
