//! Small queries on a small map and on a huge one, which should take about as long.
//!
//! Both maps repeat one pattern, so the same query has the same surroundings and the same answer.

use anyhow::{Result, ensure};
use runepath::{Cost, Kernel, Map, Moves, Query, Rules, Tile};

use crate::markdown::{duration, header, ratio, row};
use crate::timing::{interleave, timed};

const SIDES: [u32; 2] = [128, 4096];
const REPEATS: u32 = 200;

const START: (u32, u32) = (60, 60);
const NEARBY: (u32, u32) = (73, 67);
/// The middle of a room of 5x5 cells, and the door in its wall, which is shut.
const ROOM: (u32, u32) = (70, 54);
const DOOR: (u32, u32) = (67, 54);

/// A job answers with a cost, or with how many cells it reached. It is given a way to set the
/// options of its query.
type Job = fn(&mut Map, fn(Query) -> Query) -> runepath::Result<Option<Cost>>;

const JOBS: [(&str, Job); 4] = [
    ("short route", |map, options| route(map, NEARBY, options)),
    ("small budget", |map, options| {
        let field = options(map.query()).from(START).budget(20).field()?;
        Ok(Some((field.iter().count() as u64).into()))
    }),
    ("walled-in goal", |map, options| route(map, ROOM, options)),
    ("open a door, route, shut it", |map, options| {
        map.set_wall(DOOR, false)?;
        let cost = route(map, ROOM, options)?;
        map.set_wall(DOOR, true).map(|()| cost)
    }),
];

pub fn run() -> Result<()> {
    let [small, large] = SIDES.map(|side| format!("{side}x{side}"));
    header(&["Query", &small, &large, "Ratio"]);
    let kinds = [
        ("uniform", 1, Rules::default()),
        ("8 moves, costs 1 to 4", 4, Rules { moves: Moves::Eight, ..Rules::default() }),
        ("turns", 1, Rules { turn: 2.into(), ..Rules::default() }),
    ];
    for (kind, dearest, rules) in kinds {
        let [small, large] =
            SIDES.map(|side| Map::from_fn(side, side, rules, |cell| tile(cell.x, cell.y, dearest)));
        let (mut small, mut large) = (small?, large?);
        for (name, job) in JOBS {
            let expected =
                job(&mut small, |query| query.kernel(Kernel::Reference))?.map(Cost::as_f64);
            let time = |map: &mut Map| {
                let (found, seconds) =
                    timed(|| (0..REPEATS).try_fold(None, |_, _| job(map, |query| query)));
                let found = found?.map(Cost::as_f64);
                let error = found.unwrap_or(-1.0) - expected.unwrap_or(-1.0);
                ensure!(error.abs() < 1e-9, "{kind}, {name}: {found:?} is not {expected:?}");
                Ok(seconds / f64::from(REPEATS))
            };
            let [small, large] =
                interleave(9, [&mut || time(&mut small), &mut || time(&mut large)])?;
            row(
                &format!("{name} ({kind})"),
                &[duration(small), duration(large), ratio(large / small)],
            );
        }
    }
    Ok(())
}

fn route(
    map: &Map,
    goal: (u32, u32),
    options: fn(Query) -> Query,
) -> runepath::Result<Option<Cost>> {
    Ok(options(map.query()).from(START).to(goal).route()?.map(|route| route.cost))
}

/// Lone pillars, which never cut anything off, and the room.
fn tile(x: u32, y: u32, dearest: u32) -> Tile {
    let is_pillar = x % 2 == 1 && y % 2 == 1 && (x, y) != NEARBY;
    let from_room = x.abs_diff(ROOM.0).max(y.abs_diff(ROOM.1));
    let mut rng = fastrand::Rng::with_seed(u64::from(x) << 32 | u64::from(y));
    if from_room == 3 || is_pillar && rng.u8(..4) > 0 {
        Tile::WALL
    } else {
        Tile::GROUND.with_cost(rng.u32(1..=dearest))
    }
}
