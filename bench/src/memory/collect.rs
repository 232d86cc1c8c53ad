//! Collecting 12 keys in a maze.
//!
//! A search over cells and sets of keys would take the peer seconds, so it does what a puzzle's
//! solver would: it measures the way between each two keys, and searches over keys alone.

use std::collections::VecDeque;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use pathfinding::prelude::dijkstra;
use runepath::{Cell, Map, MapBuilder, Rules, Tile};

use crate::timing::{interleave, timed};

/// Each row's name, and whether its maze has doors or else loops.
pub const RACES: [(&str, bool); 2] = [
    ("`collect` 12 keys, 101x101 maze with loops", false),
    ("`collect` 12 keys, 101x101 maze with doors", true),
];

/// With the border of walls.
const SIDE: usize = 101;
const KEYS: usize = 12;
const START: usize = KEYS;
const GOAL: usize = KEYS + 1;

struct Maze {
    is_open: Vec<bool>,
    /// For each cell, one bit or none.
    doors: Vec<u16>,
    /// The cells of the keys, the start and the goal.
    places: Vec<usize>,
}

pub fn race(rng: &mut Rng, has_doors: bool) -> Result<[f64; 2]> {
    let maze = Maze::new(rng, has_doors);
    let expected = maze.solve().context("no route")?;
    let [start, goal] = [START, GOAL].map(|place| cell(maze.places[place]));
    interleave(
        3,
        [&mut || Ok(timed(|| std::hint::black_box(maze.solve())).1), &mut || {
            let map = maze.map()?;
            let (route, seconds) = timed(|| map.route(start, goal));
            ensure!(route?.is_some_and(|route| route.cost == expected), "the costs differ");
            Ok(seconds)
        }],
    )
}

fn cell(index: usize) -> Cell {
    (index % SIDE, index / SIDE).into()
}

impl Maze {
    /// With doors it has no loops, so that the doors between two places are those on the one way.
    fn new(rng: &mut Rng, has_doors: bool) -> Self {
        let is_open = carve(rng, if has_doors { 0 } else { 100 });
        let mut open: Vec<usize> = (0..SIDE * SIDE).filter(|&index| is_open[index]).collect();
        rng.shuffle(&mut open);
        let mut maze =
            Self { is_open, doors: vec![0; SIDE * SIDE], places: open[..=GOAL].to_vec() };
        let mut unused = open[GOAL + 1..].iter();
        for key in (0..KEYS).filter(|_| has_doors) {
            for &index in &mut unused {
                maze.doors[index] = 1 << key;
                if maze.solve().is_some() {
                    break;
                }
                maze.doors[index] = 0;
            }
        }
        maze
    }

    /// For each place, the steps to it and the doors on the way.
    fn ways_from(&self, from: usize) -> Vec<(u32, u16)> {
        let (mut ways, mut queue) = (vec![None; SIDE * SIDE], VecDeque::from([(from, 0, 0)]));
        while let Some((at, steps, doors)) = queue.pop_front() {
            if self.is_open[at] && ways[at].is_none() {
                let doors = doors | self.doors[at];
                ways[at] = Some((steps, doors));
                queue.extend(
                    [at - 1, at + 1, at - SIDE, at + SIDE].map(|to| (to, steps + 1, doors)),
                );
            }
        }
        self.places.iter().filter_map(|&place| ways[place]).collect()
    }

    fn solve(&self) -> Option<u32> {
        let ways: Vec<_> = self.places[..GOAL].iter().map(|&from| self.ways_from(from)).collect();
        let successors = |&(from, held): &(usize, u16)| {
            let wanted = if held.count_ones() as usize == KEYS { GOAL..GOAL + 1 } else { 0..KEYS };
            let ways = &ways[from];
            (wanted.filter(move |&to| held & 1 << to == 0 && ways[to].1 & !held == 0))
                .map(move |to| ((to, held | 1 << to), ways[to].0))
        };
        dijkstra(&(START, 0), successors, |&(at, _)| at == GOAL).map(|(_, cost)| cost)
    }

    fn map(&self) -> runepath::Result<Map> {
        let mut builder = MapBuilder::new(SIDE as u32, SIDE as u32)?;
        builder.rules(Rules { collect: true, ..Rules::default() });
        let keys = (0..KEYS).map(|key| builder.key(&key.to_string()));
        let keys = keys.collect::<Result<Vec<_>, _>>()?;
        for (index, &is_open) in self.is_open.iter().enumerate() {
            let key = self.places[..KEYS].iter().position(|&at| at == index).map(|key| keys[key]);
            let door = keys.get(self.doors[index].trailing_zeros() as usize).copied();
            builder.set(
                cell(index),
                if is_open { Tile { key, door, ..Tile::GROUND } } else { Tile::WALL },
            )?;
        }
        builder.build()
    }
}

/// A maze dug depth first, in which about so many more walls are then knocked through.
fn carve(rng: &mut Rng, loops: usize) -> Vec<bool> {
    let mut is_open = vec![false; SIDE * SIDE];
    let is_inside =
        |index: usize| [index % SIDE, index / SIDE].iter().all(|at| (1..SIDE - 1).contains(at));
    let mut stack = vec![(SIDE + 1, SIDE + 1)];
    while let Some((from, room)) = stack.pop() {
        if !std::mem::replace(&mut is_open[room], true) {
            is_open[from.midpoint(room)] = true;
            let mut steps = [1, -1, SIDE as isize, -(SIDE as isize)];
            rng.shuffle(&mut steps);
            let diggable =
                steps.into_iter().filter(|&step| is_inside(room.wrapping_add_signed(step)));
            stack.extend(diggable.map(|step| (room, room.wrapping_add_signed(2 * step))));
        }
    }
    for _ in 0..2 * loops {
        // The walls between rooms are the cells with an odd index.
        let index = rng.usize(..SIDE * SIDE - 1) | 1;
        is_open[index] |= is_inside(index);
    }
    is_open
}
