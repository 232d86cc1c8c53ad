//! One map, asked nearly the same thing in two ways.

use runepath::{Bridge, Cell, Map, MapBuilder, Query, Result, Rules, Run, Tile};

use super::Pair;
use super::limits::with_keys;
use super::probe::{NO_ROUTE, Probe, across, far_corner};
use crate::boards::{noise, pillared, square, weighted};

pub const PAIRS: &[Pair] = &[
    Pair {
        name: "2000x2000 zeros, the cost; the route",
        answers: [0.0, 0.0],
        job: |second, probe| {
            let map = Map::from_costs(2000, 2000, &vec![0_u8; 4_000_000])?;
            if second { probe.across(&map) } else { probe.cost(across(&map)) }
        },
    },
    Pair {
        name: "half the cells free, the cost; the route",
        answers: [123.0, 123.0],
        job: |second, probe| {
            let half_free = |cell| Tile::GROUND.with_cost(noise(cell, 7, 2));
            let map = square(1000, Rules::default(), half_free)?;
            if second { probe.across(&map) } else { probe.cost(across(&map)) }
        },
    },
    Pair {
        name: "closest to a row behind a wall; to a column",
        answers: [989.0, 989.0],
        job: |second, probe| {
            let place = |along, past| if second { (past, along) } else { (along, past) };
            let is_wall = |cell: Cell| if second { cell.x == 990 } else { cell.y == 990 };
            let map = walled(1000, is_wall)?;
            probe.route(closest(&map).to_any((0..1000).map(|along| place(along, 999))))
        },
    },
    Pair {
        name: "closest to a goal behind a wall; to 5,000",
        answers: [1389.0, 1133.0],
        job: |second, probe| {
            let map = walled(2000, |cell| cell.x == 1000)?;
            let goal = |number| {
                let cell = Cell::new(number, 0);
                (1001 + noise(cell, 8, 999), noise(cell, 9, 2000))
            };
            probe.route(closest(&map).to_any((0..if second { 5000 } else { 1 }).map(goal)))
        },
    },
    Pair {
        name: "closest to a goal; to the wall beside it",
        answers: [599.0, 599.0],
        job: |second, probe| {
            let map = square(2000, Rules::default(), |cell| match cell {
                Cell { x: 101, y: 100 } => Tile::WALL,
                _ => weighted(cell),
            })?;
            probe.route(closest(&map).to((100 + u32::from(second), 100)))
        },
    },
    Pair {
        name: "with turns, a goal beside a closed room; in it",
        answers: [741.0, NO_ROUTE],
        job: |second, probe| {
            let is_wall = |cell: Cell| cell.x.abs_diff(100).max(cell.y.abs_diff(100)) == 3;
            let rules = Rules { turn: 2.into(), ..Rules::default() };
            let map = square(
                1000,
                rules,
                |cell| if is_wall(cell) { Tile::WALL } else { weighted(cell) },
            )?;
            probe.route(map.query().from((0, 0)).to((if second { 100 } else { 104 }, 100)))
        },
    },
    Pair {
        name: "a row of blanks and 50 charges, a field from; to",
        answers: [5593.0, 5593.0],
        job: |second, probe| {
            let bridge = Some(Bridge { charges: Some(50), ..Bridge::default() });
            let tile_at = |cell: Cell| if cell.y == 500 { Tile::BLANK } else { weighted(cell) };
            probe
                .field_across(&square(1000, Rules { bridge, ..Rules::default() }, tile_at)?, second)
        },
    },
    Pair {
        name: "256 colours and bridges, a field from; to",
        answers: [1811.0, 1811.0],
        job: |second, probe| probe.field_across(&many_colors()?, second),
    },
    Pair {
        name: "turns, a field from; to",
        answers: [1998.0, 1998.0],
        job: |second, probe| {
            let rules = Rules { turn: 2.into(), ..Rules::default() };
            probe.field_across(&square(1000, rules, pillared)?, second)
        },
    },
    Pair {
        name: "runs of 4 to 10, a field from; to",
        answers: [2756.0, 2756.0],
        job: |second, probe| {
            let rules = Rules { run: Run { min: 4, max: Some(10) }, ..Rules::default() };
            probe.field_across(&square(400, rules, weighted)?, second)
        },
    },
    Pair {
        name: "ice, a field from; to",
        answers: [1396.0, 1396.0],
        job: |second, probe| {
            let tile_at = |cell| Tile { ice: noise(cell, 10, 2) == 0, ..pillared(cell) };
            probe.field_across(&square(700, Rules::default(), tile_at)?, second)
        },
    },
    Pair {
        name: "4 keys, a field from; to",
        answers: [2259.0, 2259.0],
        job: |second, probe| probe.field_across(&with_keys(400, 4, true)?, second),
    },
    Pair {
        name: "a route; avoiding one cell",
        answers: [5594.0, 5594.0],
        job: |second, probe| with_option(second, probe, |query| query.avoid([(500, 500)])),
    },
    Pair {
        name: "a route; stopping at one cell",
        answers: [5594.0, 5594.0],
        job: |second, probe| with_option(second, probe, |query| query.stop_at([(500, 500)])),
    },
    Pair {
        name: "a route; not ending on one cell",
        answers: [5594.0, 5594.0],
        job: |second, probe| with_option(second, probe, |query| query.no_end([(500, 500)])),
    },
    Pair {
        name: "a route; 0.5 extra on one cell",
        answers: [5594.0, 5594.0],
        job: |second, probe| with_option(second, probe, |query| query.extra([((500, 500), 0.5)])),
    },
    Pair {
        name: "a route; to any of 10,000 goals about there",
        answers: [5594.0, 5042.0],
        job: |second, probe| {
            with_option(second, probe, |query| {
                query.to_any((0..10_000).map(|index| (900 + index % 100, 900 + index / 100)))
            })
        },
    },
    Pair {
        name: "a field from two sources; one begins at 10^9",
        answers: [998.0, 1996.0],
        job: |second, probe| {
            let map = square(1000, Rules::default(), pillared)?;
            let initial = if second { 1_000_000_000 } else { 0 };
            probe.field(map.query().from((0, 0)).from_at((998, 0), initial), far_corner(&map))
        },
    },
];

fn walled(side: u32, is_wall: impl Fn(Cell) -> bool) -> Result<Map> {
    square(side, Rules::default(), |cell| if is_wall(cell) { Tile::WALL } else { Tile::GROUND })
}

fn closest(map: &Map) -> Query<'_> {
    map.query().from((0, 0)).closest(true)
}

/// A route over costs 1 to 9, to which the second job adds an option.
fn with_option(second: bool, probe: &mut Probe, option: fn(Query) -> Query) -> Result<f64> {
    let map = square(1000, Rules::default(), weighted)?;
    probe.route(if second { option(across(&map)) } else { across(&map) })
}

/// 300x300, with a colour at random on each cell and a tenth blanks.
fn many_colors() -> Result<Map> {
    let mut builder = MapBuilder::new(300, 300)?;
    builder.rules(Rules { change: 3.into(), bridge: Some(Bridge::default()), ..Rules::default() });
    let colors = (0..256).map(|number| builder.color(&number.to_string()));
    let colors = colors.collect::<Result<Vec<_>>>()?;
    builder.fill(|cell| match noise(cell, 11, 10) {
        0 if cell.x % 298 > 0 => Tile::BLANK,
        _ => Tile::GROUND.with_color(colors[noise(cell, 12, 256) as usize]),
    })?;
    builder.build()
}
