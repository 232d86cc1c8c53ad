//! Rules that multiply the states of a search, where they change little or nothing.

use runepath::{Bridge, Cell, Cost, Map, MapBuilder, Result, Rules, Run, Side, Tile, Turns};

use super::Pair;
use super::probe::across;
use crate::boards::{noise, square, weighted};

pub const PAIRS: &[Pair] = &[
    Pair {
        name: "810x810 with bridges; 200 charges",
        answers: [5902.0, 5902.0],
        job: |second, probe| probe.across(&marsh(810, second.then_some(200))?),
    },
    Pair {
        name: "2048x2048 with bridges; 1,000 charges",
        answers: [14794.0, 14794.0],
        job: |second, probe| probe.across(&marsh(2048, second.then_some(1000))?),
    },
    Pair {
        name: "along a lake, any span; span 100",
        answers: [996.0, 996.0],
        job: |second, probe| probe.across(&lake(second.then_some(100))?),
    },
    Pair {
        name: "round a lake, span 1; span 100",
        answers: [995.0, 995.0],
        job: |second, probe| {
            let map = lake(Some(if second { 100 } else { 1 }))?;
            probe.route(map.query().from((0, 250)).to((499, 250)))
        },
    },
    Pair {
        name: "a field with bridges; 200 charges",
        answers: [3657.0, 3657.0],
        job: |second, probe| probe.field_across(&marsh(500, second.then_some(200))?, false),
    },
    Pair {
        name: "no limit on runs; at most 100",
        answers: [3907.0, 3907.0],
        job: |second, probe| {
            let run = Run { min: 1, max: second.then_some(100) };
            probe.across(&square(700, Rules { run, ..Rules::default() }, weighted)?)
        },
    },
    Pair {
        name: "runs of 4 to 10; of 4 to 200",
        answers: [2756.0, 2663.0],
        job: |second, probe| {
            let run = Run { min: 4, max: Some(if second { 200 } else { 10 }) };
            probe.across(&square(400, Rules { run, ..Rules::default() }, weighted)?)
        },
    },
    Pair {
        name: "runs of at least 4; at least 40",
        answers: [2663.0, 3378.0],
        job: |second, probe| {
            let run = Run { min: if second { 40 } else { 4 }, max: None };
            probe.across(&square(400, Rules { run, ..Rules::default() }, weighted)?)
        },
    },
    Pair {
        name: "a price for turns; a table without U-turns",
        answers: [4983.0, 4983.0],
        job: |second, probe| {
            let rules = match second {
                false => Rules { turn: 3.into(), ..Rules::default() },
                true => {
                    Rules { turns: Turns::new(&[3.into(), Cost::INFINITY]), ..Rules::default() }
                }
            };
            probe.across(&square(700, rules, weighted)?)
        },
    },
    Pair {
        name: "turns at 3; at 1,000,000",
        answers: [4983.0, 1007022.0],
        job: |second, probe| {
            let turn = if second { 1_000_000 } else { 3 }.into();
            probe.across(&square(700, Rules { turn, ..Rules::default() }, weighted)?)
        },
    },
    Pair {
        name: "free turns; with a facing",
        answers: [5594.0, 5594.0],
        job: |second, probe| {
            let map = square(1000, Rules::default(), weighted)?;
            probe.route(if second { across(&map).facing(Side::E) } else { across(&map) })
        },
    },
    Pair {
        name: "no keys; 16 keys without doors",
        answers: [3907.0, 3907.0],
        job: |second, probe| probe.across(&with_keys(700, if second { 16 } else { 0 }, false)?),
    },
    Pair {
        name: "no keys; 16 keys whose doors are not in the way",
        answers: [3907.0, 3907.0],
        job: |second, probe| probe.across(&with_keys(700, if second { 16 } else { 0 }, true)?),
    },
    Pair {
        name: "a field with 1 key and door; with 8",
        answers: [1700.0, 1700.0],
        job: |second, probe| {
            probe.field_across(&with_keys(300, if second { 8 } else { 1 }, true)?, false)
        },
    },
];

/// Costs 1 to 9, and 30% blanks away from the edges.
fn marsh(side: u32, charges: Option<u32>) -> Result<Map> {
    let bridge = Some(Bridge { cost: 5.into(), span: Some(1), charges });
    square(side, Rules { bridge, ..Rules::default() }, |cell| {
        let is_inland = cell.x.min(cell.y) > 0 && cell.x.max(cell.y) < side - 2;
        let terrain = if is_inland && noise(cell, 2, 10) < 3 { Tile::BLANK } else { Tile::GROUND };
        Tile { terrain: terrain.terrain, ..weighted(cell) }
    })
}

/// 500x500 blanks but for the shore.
fn lake(span: Option<u32>) -> Result<Map> {
    let bridge = Some(Bridge { cost: 1.into(), span, charges: None });
    square(500, Rules { bridge, ..Rules::default() }, |cell| {
        let is_shore = cell.x.min(cell.y) < 2 || cell.x.max(cell.y) > 497;
        if is_shore { Tile::GROUND } else { Tile::BLANK }
    })
}

/// Costs 1 to 9, with keys and lone doors here and there.
pub fn with_keys(side: u32, count: u32, has_doors: bool) -> Result<Map> {
    let mut builder = MapBuilder::new(side, side)?;
    builder.fill(weighted)?;
    for number in 0..count {
        let key = builder.key(&number.to_string())?;
        let somewhere = |salt| {
            let [x, y] = [0, 1].map(|axis| 5 + noise(Cell::new(number, axis), salt, side - 10));
            Cell::new(x, y)
        };
        builder.set(somewhere(3), weighted(somewhere(3)).with_key(key))?;
        if has_doors {
            builder.set(somewhere(4), weighted(somewhere(4)).with_door(key))?;
        }
    }
    builder.build()
}
