//! The MovingAI maps and scenarios, and A* from the `pathfinding` crate on them.
//!
//! The peer gets cell numbers for nodes, integer costs, the octile bound, a border in place of edge
//! checks, and no allocation for the successors.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use pathfinding::prelude::astar;
use runepath::{Map, Rules, Tile};

/// The peer's costs. Their ratio is within 4e-10 of the square root of 2.
const STRAIGHT: u32 = 33_461;
const DIAGONAL: u32 = 47_321;

pub struct Scenario {
    pub from: [usize; 2],
    pub to: [usize; 2],
    pub length: f64,
}

/// A map with a border of walls.
pub struct Grid {
    stride: usize,
    is_open: Vec<bool>,
}

/// Where the files are, and the maps that have scenarios.
pub fn folder_and_names() -> Result<(PathBuf, Vec<String>)> {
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
    Ok((folder, names))
}

pub fn read_scenarios(text: &str) -> Result<Vec<Scenario>> {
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
pub fn check<'a>(
    lengths: &[f64],
    scenarios: impl Iterator<Item = &'a Scenario> + Clone,
) -> Result<()> {
    ensure!(lengths.len() == scenarios.clone().count(), "answers are missing");
    for (found, Scenario { from, to, length }) in lengths.iter().zip(scenarios) {
        ensure!((found - length).abs() <= 0.01, "{from:?} to {to:?} is {length}, not {found}");
    }
    Ok(())
}

impl Grid {
    pub fn new(text: &str) -> Self {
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

    pub fn map(&self, rules: Rules) -> Result<Map> {
        let [width, height] =
            [self.stride, self.is_open.len() / self.stride].map(|side| side as u32 - 2);
        let is_open = |x, y| self.is_open[self.node([x as usize, y as usize]) as usize];
        Ok(Map::from_fn(width, height, rules, |cell| {
            if is_open(cell.x, cell.y) { Tile::GROUND } else { Tile::WALL }
        })?)
    }

    fn node(&self, [x, y]: [usize; 2]) -> u32 {
        ((y + 1) * self.stride + x + 1) as u32
    }

    pub fn astar(&self, scenario: &Scenario) -> f64 {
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
