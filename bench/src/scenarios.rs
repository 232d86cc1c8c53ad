//! `runepath batch` on whole MovingAI scenario files, against A* from the `pathfinding` crate.
//!
//! runepath is timed as a whole process: reading, preparing, searching and printing. The peer is
//! timed on its searches alone.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::command::runepath;
use crate::markdown::{duration, header, ratio, row};
use crate::movingai::{Grid, Scenario, check, folder_and_names, read_scenarios};
use crate::timing::{interleave, timed};

/// The maps of the geometric mean: a dungeon, a strategy map and random obstacles.
const HEADLINE: [&str; 3] = ["Aftershock", "brc202d", "random512-25-0"];

/// Two threads are compared with one on this many queries, so that preparation counts for little.
const LONG_BATCH: usize = 100_000;

pub fn run() -> Result<()> {
    let (folder, names) = folder_and_names()?;

    header(&[
        "Map",
        "Queries",
        "`pathfinding` A*",
        "runepath, 1 thread",
        "Speed-up",
        "Gain from 2 threads",
    ]);
    let mut headline = Vec::new();
    for name in &names {
        let speed_up = compare(&folder, name)?;
        if HEADLINE.contains(&name.as_str()) {
            headline.push(speed_up);
        }
    }
    if headline.len() == HEADLINE.len() {
        let mean = headline.iter().product::<f64>().cbrt();
        println!("\nGeometric mean over {}: {}.", HEADLINE.join(", "), ratio(mean));
    }
    Ok(())
}

/// Prints the row of one map, and returns runepath's speed-up.
fn compare(folder: &Path, name: &str) -> Result<f64> {
    let (map_file, scenario_file) = (format!("{name}.map"), format!("{name}.map.scen"));
    let grid = Grid::new(&fs::read_to_string(folder.join(&map_file))?);
    let scenarios = read_scenarios(&fs::read_to_string(folder.join(&scenario_file))?)?;
    let scratch = tempfile::tempdir()?;
    let batch = |args: &[&str], count| {
        let out = scratch.path().join("costs");
        let usage = runepath(&[&["batch"], args].concat(), folder, &out)?;
        let lengths: Result<Vec<f64>, _> =
            fs::read_to_string(out)?.lines().map(str::parse).collect();
        check(&lengths?, scenarios.iter().cycle().take(count))?;
        Ok(usage.seconds)
    };

    // The peer takes seconds, so each round gives it one slice of the file.
    const ROUNDS: usize = 9;
    let (mut round, mut peer) = (0, 0.0);
    let [_, ours] = interleave(
        ROUNDS,
        [
            &mut || {
                let slice = scenarios.iter().skip(round).step_by(ROUNDS);
                let (lengths, seconds) =
                    timed(|| slice.clone().map(|one| grid.astar(one)).collect::<Vec<_>>());
                check(&lengths, slice)?;
                (round, peer) = (round + 1, peer + seconds);
                Ok(seconds)
            },
            &mut || batch(&[&scenario_file, "--threads", "1"], scenarios.len()),
        ],
    )?;

    let list = scratch.path().join("queries.txt");
    let line =
        |Scenario { from: [x1, y1], to: [x2, y2], .. }: &Scenario| format!("{x1} {y1} {x2} {y2}\n");
    fs::write(&list, scenarios.iter().cycle().take(LONG_BATCH).map(line).collect::<String>())?;
    let long_batch = |threads| {
        batch(&[&list.to_string_lossy(), "--map", &map_file, "--threads", threads], LONG_BATCH)
    };
    let [one, two] = interleave(3, [&mut || long_batch("1"), &mut || long_batch("2")])?;

    row(
        name,
        &[
            scenarios.len().to_string(),
            duration(peer),
            duration(ours),
            ratio(peer / ours),
            ratio(one / two),
        ],
    );
    Ok(peer / ours)
}
