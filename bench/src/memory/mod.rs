//! Routes under the rules that make a walker remember, against the `pathfinding` crate's Dijkstra.
//!
//! The peer gets what a careful user would write: a state of one word, a border in place of edge
//! checks, and no allocation for the successors. Both sides return the whole route.
//! `runepath-bench memory WORD` runs only the rows with that word in their names.

mod collect;
mod level;
mod peers;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use runepath::{Cell, Cost, Map, Moves, Rules, Run, Turns};

use crate::markdown::{duration, header, ratio, row};
use crate::timing::{interleave, timed};
use level::{Level, SIDE};

/// For each set of rules, so many random levels with so many routes on each.
const SEEDS: u64 = 3;
const QUERIES: usize = 3;

struct Race {
    name: &'static str,
    level: fn(&mut Rng) -> Level,
    rules: fn() -> Rules,
    peer: fn(&Level, [u32; 2]) -> Option<u32>,
}

const SQUARE_TURNS: [u32; 2] = [3, 8];
const OCTAGON_TURNS: [u32; 4] = [1, 3, 6, 10];

const RACES: [Race; 10] = [
    Race {
        name: "turn table, 4 moves",
        level: Level::scattered_walls,
        rules: || turning(Moves::Four, &SQUARE_TURNS),
        peer: |level, ends| peers::turning::<4>(level, ends, &SQUARE_TURNS),
    },
    Race {
        name: "turn table, 8 moves, costs 1 to 9",
        level: |rng| Level::scattered_walls(rng).weighted(rng),
        rules: || turning(Moves::Eight, &OCTAGON_TURNS),
        peer: |level, ends| peers::turning::<8>(level, ends, &OCTAGON_TURNS),
    },
    Race {
        name: "runs of 1 to 3, costs 1 to 9",
        level: |rng| Level::open().weighted(rng),
        rules: || running(1, 3),
        peer: peers::step_by_step::<1, 3>,
    },
    Race {
        name: "runs of 1 to 3, the peer taking a run at a time",
        level: |rng| Level::open().weighted(rng),
        rules: || running(1, 3),
        peer: peers::run_by_run::<1, 3>,
    },
    Race {
        name: "runs of 4 to 10, costs 1 to 9",
        level: |rng| Level::open().weighted(rng),
        rules: || running(4, 10),
        peer: peers::step_by_step::<4, 10>,
    },
    Race {
        name: "runs of 4 to 10, the peer taking a run at a time",
        level: |rng| Level::open().weighted(rng),
        rules: || running(4, 10),
        peer: peers::run_by_run::<4, 10>,
    },
    Race {
        name: "ice on half the ground",
        level: |rng| Level::scattered_walls(rng).icy(rng, 0.5),
        rules: Rules::default,
        peer: peers::sliding,
    },
    Race {
        name: "ice on 90% of it",
        level: |rng| Level::scattered_walls(rng).icy(rng, 0.9),
        rules: Rules::default,
        peer: peers::sliding,
    },
    Race {
        name: "4 keys, each to the next hall",
        level: |rng| Level::scattered_walls(rng).with_halls(rng),
        rules: Rules::default,
        peer: peers::unlocking,
    },
    Race {
        name: "4 keys, doors on a tenth of the ground",
        level: |rng| Level::scattered_walls(rng).with_scattered_doors(rng),
        rules: Rules::default,
        peer: peers::unlocking,
    },
];

fn turning(moves: Moves, prices: &[u32]) -> Rules {
    let turns = Turns::new(&prices.iter().map(|&price| price.into()).collect::<Vec<_>>());
    let diagonal = if moves == Moves::Eight { 1.into() } else { Rules::default().diagonal };
    Rules { moves, turns, diagonal, ..Rules::default() }
}

/// Without U-turns, as in the puzzles that have runs.
fn running(min: u32, max: u32) -> Rules {
    let turns = Turns::new(&[Cost::ZERO, Cost::INFINITY]);
    Rules { run: Run { min, max: Some(max) }, turns, ..Rules::default() }
}

pub fn run(word: &str) -> Result<()> {
    let title = format!("Rules, on {SIDE}x{SIDE}");
    header(&[&title, "`pathfinding` Dijkstra", "runepath", "Speed-up", "On the worst map"]);
    for race in RACES.iter().filter(|race| race.name.contains(word)) {
        report(race.name, |rng| race.run(rng))?;
    }
    for (name, has_doors) in collect::RACES.into_iter().filter(|race| race.0.contains(word)) {
        report(name, |rng| collect::race(rng, has_doors))?;
    }
    Ok(())
}

/// `race` gives the seconds that the peer and runepath take for a route on one level.
fn report(name: &'static str, race: impl Fn(&mut Rng) -> Result<[f64; 2]>) -> Result<()> {
    let races = (1..=SEEDS).map(|seed| race(&mut Rng::with_seed(seed)));
    let races = races.collect::<Result<Vec<_>>>().context(name)?;
    let [peer, ours] =
        [0, 1].map(|side| races.iter().map(|race| race[side]).sum::<f64>() / SEEDS as f64);
    let worst = races.iter().map(|[peer, ours]| peer / ours).fold(f64::INFINITY, f64::min);
    row(name, &[duration(peer), duration(ours), ratio(peer / ours), ratio(worst)]);
    Ok(())
}

impl Race {
    fn run(&self, rng: &mut Rng) -> Result<[f64; 2]> {
        let level = (self.level)(rng);
        // Only queries that have a route count: the peer is needlessly slow to find that there is none.
        let (mut queries, mut peer) = (Vec::new(), 0.0);
        while queries.len() < QUERIES {
            let ends = level.ends(rng);
            if let (Some(cost), seconds) = timed(|| (self.peer)(&level, ends)) {
                queries.push((ends.map(level::cell), cost));
                peer += seconds;
            }
        }
        let agrees = |map: &Map, &([start, goal], cost): &([Cell; 2], u32)| {
            map.route(start, goal).is_ok_and(|route| route.is_some_and(|route| route.cost == cost))
        };
        let [ours] = interleave(
            3,
            [&mut || {
                let map = level.map((self.rules)())?;
                let (agree, seconds) = timed(|| queries.iter().all(|query| agrees(&map, query)));
                ensure!(agree, "the costs differ");
                Ok(seconds)
            }],
        )?;
        Ok([peer, ours].map(|seconds| seconds / QUERIES as f64))
    }
}
