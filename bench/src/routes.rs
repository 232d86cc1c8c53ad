//! Single routes with all their moves on the MovingAI maps, against A* from the `pathfinding` crate.
//!
//! Each round begins on a new map, so that all which runepath makes on first use is counted.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use fastrand::Rng;
use runepath::{Map, Moves, Rules, Terrain};

use crate::markdown::{duration, header, ratio, row};
use crate::movingai::{Grid, Scenario, check, folder_and_names, read_scenarios};
use crate::timing::{interleave, timed};

const ROUNDS: usize = 3;

/// The slow columns take about this many scenarios, evenly spread. The files are sorted by length.
const SAMPLE: usize = 100;

/// Smaller maps are left out of the mean.
const LARGE: u32 = 256;

pub fn run() -> Result<()> {
    let (folder, names) = folder_and_names()?;
    header(&[
        "Map",
        "`pathfinding` A*",
        "First route",
        "Route",
        "After an edit",
        "Prepared",
        "Preparing",
        "Prepared, 4 moves",
    ]);
    let mut large = Vec::new();
    for name in &names {
        large.extend(compare(&folder, name)?);
    }
    let mean = |column: usize| {
        large.iter().map(|row| row[column]).product::<f64>().powf(1.0 / large.len() as f64)
    };
    let means = [0, 1, 2, 3].map(|column| format!("**{}**", ratio(mean(column))));
    row(
        "**Large maps: geometric mean**",
        &[&[String::new()][..], &means, &[String::new(), String::new()]].concat(),
    );
    Ok(())
}

/// Prints the row of one map, and returns the speed-ups if it is large.
fn compare(folder: &Path, name: &str) -> Result<Option<[f64; 4]>> {
    let grid = Grid::new(&fs::read_to_string(folder.join(format!("{name}.map")))?);
    let all = read_scenarios(&fs::read_to_string(folder.join(format!("{name}.map.scen")))?)?;
    let every = (all.len() / SAMPLE).max(1);
    let sample = || all.iter().skip(every / 2).step_by(every);
    let (eight, four) =
        (grid.map(Rules { moves: Moves::Eight, ..Rules::default() })?, grid.map(Rules::default())?);
    let prepared = |map: &Map| {
        let mut map = map.clone();
        map.prepare().map(|()| map)
    };
    let checked = |map: &mut Map, before: &mut dyn FnMut(&mut Map) -> Result<()>| {
        let (lengths, seconds) = timed(|| {
            all.iter()
                .map(|one| before(map).and_then(|()| route(map, one)))
                .collect::<Result<Vec<_>>>()
        });
        check(&lengths?, all.iter()).map(|()| seconds / all.len() as f64)
    };

    let [peer, first, plain, edited, indexed, preparing, four] = interleave(
        ROUNDS,
        [
            &mut || {
                let (lengths, seconds) =
                    timed(|| sample().map(|one| grid.astar(one)).collect::<Vec<_>>());
                check(&lengths, sample()).map(|()| seconds / lengths.len() as f64)
            },
            &mut || {
                let mut total = 0.0;
                for one in sample() {
                    let map = eight.clone();
                    let (length, seconds) = timed(|| route(&map, one));
                    check(&[length?], [one].into_iter())?;
                    total += seconds;
                }
                Ok(total / sample().count() as f64)
            },
            &mut || checked(&mut eight.clone(), &mut |_| Ok(())),
            &mut || {
                let rng = &mut Rng::with_seed(1);
                checked(&mut eight.clone(), &mut |map| flip_and_restore(map, rng))
            },
            &mut || checked(&mut prepared(&eight)?, &mut |_| Ok(())),
            &mut || {
                let mut map = eight.clone();
                let (result, seconds) = timed(|| map.prepare());
                Ok(result.map(|()| seconds)?)
            },
            &mut || {
                let map = prepared(&four)?;
                let (lengths, seconds) =
                    timed(|| all.iter().map(|one| route(&map, one)).collect::<Result<Vec<_>>>());
                for (one, length) in all.iter().zip(lengths?).step_by(every) {
                    check(
                        &[length],
                        [&Scenario { length: route(&four, one)?, ..*one }].into_iter(),
                    )?;
                }
                Ok(seconds / all.len() as f64)
            },
        ],
    )?;

    let ours = [first, plain, edited, indexed];
    let figures = ours.map(|seconds| format!("{} ({})", duration(seconds), ratio(peer / seconds)));
    row(name, &[&[duration(peer)][..], &figures, &[duration(preparing), duration(four)]].concat());
    Ok((eight.width() >= LARGE).then(|| ours.map(|seconds| peer / seconds)))
}

fn route(map: &Map, Scenario { from, to, .. }: &Scenario) -> Result<f64> {
    Ok(std::hint::black_box(map.route(from, to)?).context("a scenario has no route")?.cost.as_f64())
}

/// Two edits that leave the published lengths true.
fn flip_and_restore(map: &mut Map, rng: &mut Rng) -> Result<()> {
    let cell = (rng.u32(..map.width()), rng.u32(..map.height()));
    let is_wall = map.terrain(cell) == Some(Terrain::Wall);
    map.set_wall(cell, !is_wall)?;
    Ok(map.set_wall(cell, is_wall)?)
}
