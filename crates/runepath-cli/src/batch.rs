//! `runepath batch`

use std::collections::BTreeMap;
use std::io::Write;
use std::iter::zip;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use runepath::Cost;
use runepath_formats::file;
use runepath_formats::queries::{self, Queries};

use crate::input::MapOptions;
use crate::progress::Stage;
use crate::query::QueryOptions;
use crate::{Outcome, Threads, console, json};

/// How many differing lengths are shown; the rest are only counted.
const MOST_SHOWN: usize = 10;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  runepath batch examples/maze-queries.txt --map examples/maze.txt
  runepath batch arena.map.scen")]
pub struct Args {
    /// Lines of `x1 y1 x2 y2`, or a MovingAI scenario; - for standard input
    file: PathBuf,

    /// The map, in any format [default: the one that a scenario names]
    #[arg(long)]
    map: Option<PathBuf>,

    /// Print each route as `route --json` would, one to a line
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    query: QueryOptions,

    #[command(flatten)]
    options: MapOptions,
}

pub fn run(args: &Args, threads: Threads) -> Result<Outcome> {
    console::announce_waiting(&args.file);
    let queries = Queries::load(&args.file)?;
    if queries.list.is_empty() {
        console::note(format_args!("note: {} holds no queries", file::name(&args.file)));
    }
    let mut costs = vec![None; queries.list.len()];
    let mut lines = vec![Vec::new(); if args.json { costs.len() } else { 0 }];
    for ((path, size), group) in by_map(args, &queries)? {
        let level = args.options.load_stretched(&path, threads, size)?;
        let (mut indices, mut pairs) = (Vec::new(), Vec::new());
        for index in group {
            let ends = queries.list[index].ends_on(&level);
            if let Some(ends) = ends.map_err(|error| error.in_file(file::name(&args.file)))? {
                indices.push(index);
                pairs.push(ends);
            } else if args.json {
                json::route(&mut lines[index], &level.map, queries.list[index].start, None, "")?;
            }
        }

        let batch = args.query.query(&level, threads)?.batch(&pairs).threads(threads.count());
        let stage = Stage::bar("answering");
        let progress = |done| {
            stage.show(done, pairs.len());
            ControlFlow::Continue(())
        };
        if args.json {
            for ((index, route), pair) in zip(indices, batch.routes_with(progress)?).zip(&pairs) {
                json::route(&mut lines[index], &level.map, pair.0, route.as_ref(), "")?;
                costs[index] = route.map(|route| route.cost);
            }
        } else {
            zip(indices, batch.run_with(progress)?).for_each(|(index, cost)| costs[index] = cost);
        }
    }
    console::print(|out| match args.json {
        true => lines.iter().try_for_each(|line| out.write_all(line)),
        false => costs.iter().try_for_each(|&cost| writeln!(out, "{}", shown(cost))),
    })?;
    Ok(compare(&args.file, &queries, &costs))
}

fn shown(cost: Option<Cost>) -> Cost {
    cost.unwrap_or(Cost::Int(-1))
}

/// A map's file, and the size that a scenario gives it.
type SizedMap = (PathBuf, Option<(u32, u32)>);

/// The indices of the queries on each map.
fn by_map(args: &Args, queries: &Queries) -> Result<Vec<(SizedMap, Vec<usize>)>> {
    let names = queries.maps.iter().filter(|_| args.map.is_none());
    let paths = names.map(|name| queries::find_map(&args.file, name));
    let paths = paths.collect::<Result<Vec<_>, _>>()?;
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (index, query) in queries.list.iter().enumerate() {
        let Some(path) = args.map.as_ref().or_else(|| Some(&paths[query.listed?.map])) else {
            bail!("a list of queries needs its map: give it with --map MAP");
        };
        groups.entry((path, query.listed.map(|listed| listed.size))).or_default().push(index);
    }
    if let Some(path) = args.map.as_ref().filter(|_| groups.is_empty()) {
        // A broken map is reported even if nothing is asked of it.
        groups.insert((path, None), Vec::new());
    }
    Ok(groups.into_iter().map(|((path, size), indices)| ((path.clone(), size), indices)).collect())
}

/// Reports the lengths in a scenario that differ from the costs found.
fn compare(path: &Path, queries: &Queries, costs: &[Option<Cost>]) -> Outcome {
    let name = file::name(path);
    let mut differing = 0;
    for (query, &cost) in queries.list.iter().zip(costs) {
        if let Some(listed) = query.listed.filter(|listed| !listed.agrees_with(cost)) {
            differing += 1;
            if differing <= MOST_SHOWN {
                let (line, cost, length) = (query.line, shown(cost), listed.length);
                console::note(format_args!(
                    "{name}:{line}: the cost is {cost}, but {length} is listed"
                ));
            }
        }
    }
    if differing == 0 {
        return Outcome::Done;
    }
    console::note(format_args!("listed lengths that differ: {differing} of {}", costs.len()));
    Outcome::Negative
}
