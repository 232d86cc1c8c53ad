//! `runepath field`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use runepath::Cost;

use crate::input::MapOptions;
use crate::place::{self, Priced};
use crate::query::QueryOptions;
use crate::show::Asked;
use crate::{Outcome, Threads, console, json, progress, show};

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  runepath field examples/island.toml --from 1,1 --budget 6
  runepath field examples/maze.txt --to 13,5 --json")]
pub struct Args {
    /// A map file, grid, table, raster, editor's level or contest file; - for standard input
    map: PathBuf,

    /// More cells for --from or --to, which may also be repeated
    // Were these values of the options, `--from 1,1 MAP` would take the map for a cell.
    #[arg(value_name = "X,Y", requires = "ends")]
    more: Vec<Priced>,

    /// Costs from this cell, or the nearest of several: X,Y from 0, r3c4 from 1, or a point
    /// @X,Y. With =COST, it starts at that cost [default: the map's start]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, group = "ends")]
    from: Vec<Priced>,

    /// Costs towards this cell instead, or the nearest of several; with no cell, towards the
    /// map's goal
    #[arg(long, value_name = "X,Y", num_args = 0..=1, group = "ends")]
    to: Option<Vec<Priced>>,

    /// Keep only the cells that cost at most this much
    #[arg(long, value_name = "COST", allow_negative_numbers = true, value_parser = place::budget)]
    budget: Option<Cost>,

    /// Give each cell's nearest source or target, counted from 0, in place of its cost
    #[arg(long)]
    nearest: bool,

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
    args.show.check(true)?;
    let named = args.to.as_ref().unwrap_or(&args.from);
    ensure!(
        !args.nearest || named.len() < 2 || args.more.is_empty(),
        "--nearest counts the cells in order, so either list them or repeat the option, not both"
    );
    let ends = [&named[..], &args.more].concat();
    let places = Vec::from_iter(ends.iter().map(|end| end.place));
    let mut level = args.options.load(&args.map, threads)?;
    (level.starts, level.goals) = match args.to {
        Some(_) => (Vec::new(), place::goals(&level, &places)?),
        None => (place::starts(&level, &places)?, Vec::new()),
    };

    let mut query = args.query.query(&level, threads)?;
    let initial = |nth: usize| ends.get(nth).map_or(Cost::ZERO, |end| end.cost);
    for (nth, &source) in level.starts.iter().enumerate() {
        query = query.from_at(source, initial(nth));
    }
    for (nth, &target) in level.goals.iter().enumerate() {
        query = query.to_at(target, initial(nth));
    }
    if let Some(budget) = args.budget {
        query = query.budget(budget);
    }
    let field = progress::search(|tick| query.stop_when(tick).field())?;

    let asked = Asked { level: &level, path: &args.map, options: field.options() };
    args.show.field(&asked, &field, args.nearest, !args.json)?;
    if args.json {
        let nearest = args.nearest.then(|| field.nearest(&level.map)).transpose()?;
        console::print(|out| json::field(out, &field, nearest.as_deref()))?;
    }
    Ok(Outcome::Done)
}
