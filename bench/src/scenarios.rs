//! `runepath batch` on whole MovingAI scenario files, against A* from the `pathfinding` crate.
//!
//! runepath is timed as a whole process: reading, preparing, searching and printing. The peer is
//! timed on its searches alone, with cell numbers for nodes, integer costs, the octile bound, a
//! border in place of edge checks, and no allocation for the successors.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use pathfinding::prelude::astar;

use crate::command::runepath;
use crate::markdown::{duration, header, ratio, row};
use crate::timing::{interleave, timed};

/// The maps of the geometric mean: a dungeon, a strategy map and random obstacles.
const HEADLINE: [&str; 3] = ["Aftershock", "brc202d", "random512-25-0"];

/// Two threads are compared with one on this many queries, so that preparation counts for little.
const LONG_BATCH: usize = 100_000;

/// The peer's costs. Their ratio is within 4e-10 of the square root of 2.
const STRAIGHT: u32 = 33_461;
const DIAGONAL: u32 = 47_321;

struct Scenario {
    from: [usize; 2],
    to: [usize; 2],
    length: f64,
}

/// A map with a border of walls.
struct Grid {
    stride: usize,
    is_open: Vec<bool>,
}

pub fn run() -> Result<()> {
    let data = std::env::var_os("RUNEPATH_DATA")
        .context("set RUNEPATH_DATA to the folder that holds movingai/")?;
    let folder = fs::canonicalize(PathBuf::from(data).join("movingai"))?;
    let mut names = Vec::new();
    for entry in fs::read_dir(&folder)? {
        names.extend(
            entry?.file_name().to_string_lossy().strip_suffix(".map.scen").map(str::to_owned),
        );
    }
    names.sort_by_key(|name| name.to_lowercase());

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

fn read_scenarios(text: &str) -> Result<Vec<Scenario>> {
    let read = |line: &str| {
        let fields: Vec<&str> = line.split_whitespace().collect();
        let [.., x1, y1, x2, y2, length] = fields[..] else {
            anyhow::bail!("not a scenario: {line}")
        };
        Ok(Scenario {
            from: [x1.parse()?, y1.parse()?],
            to: [x2.parse()?, y2.parse()?],
            length: length.parse()?,
        })
    };
    text.trim_end().lines().skip(1).map(read).collect()
}

/// Holds `lengths` to the published ones, which are rounded.
fn check<'a>(lengths: &[f64], scenarios: impl Iterator<Item = &'a Scenario> + Clone) -> Result<()> {
    ensure!(lengths.len() == scenarios.clone().count(), "answers are missing");
    for (found, Scenario { from, to, length }) in lengths.iter().zip(scenarios) {
        ensure!((found - length).abs() <= 0.01, "{from:?} to {to:?} is {length}, not {found}");
    }
    Ok(())
}

impl Grid {
    fn new(text: &str) -> Self {
        let rows: Vec<&str> = text.lines().skip(4).collect();
        let stride = rows[0].len() + 2;
        let mut grid = Self { stride, is_open: vec![false; stride * (rows.len() + 2)] };
        for (y, row) in rows.iter().enumerate() {
            for (x, tile) in row.bytes().enumerate() {
                let node = grid.node([x, y]);
                grid.is_open[node as usize] = b".GS".contains(&tile);
            }
        }
        grid
    }

    fn node(&self, [x, y]: [usize; 2]) -> u32 {
        ((y + 1) * self.stride + x + 1) as u32
    }

    fn astar(&self, scenario: &Scenario) -> f64 {
        let (start, goal, stride) =
            (self.node(scenario.from), self.node(scenario.to), self.stride as u32);
        let is_open = |node: u32| self.is_open[node as usize];
        let successors = |&node: &u32| {
            let (mut moves, mut count) = ([(0, 0); 8], 0);
            let mut offer = |to, cost, is_legal| {
                moves[count] = (to, cost);
                count += usize::from(is_legal);
            };
            for beside in [node - 1, node + 1] {
                offer(beside, STRAIGHT, is_open(beside));
            }
            for level in [node - stride, node + stride] {
                offer(level, STRAIGHT, is_open(level));
                for (beside, to) in [(node - 1, level - 1), (node + 1, level + 1)] {
                    offer(to, DIAGONAL, is_open(level) & is_open(beside) & is_open(to));
                }
            }
            moves.into_iter().take(count)
        };
        let (goal_x, goal_y) = (goal % stride, goal / stride);
        let octile = |&node: &u32| {
            let (across, down) = (goal_x.abs_diff(node % stride), goal_y.abs_diff(node / stride));
            across.abs_diff(down) * STRAIGHT + across.min(down) * DIAGONAL
        };
        let found = astar(&start, successors, octile, |&node| node == goal);
        found.map_or(-1.0, |(_, cost)| f64::from(cost) / f64::from(STRAIGHT))
    }
}
