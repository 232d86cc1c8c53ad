//! What a game asks every turn, each beside the plain query that it adds to.

use std::hint::black_box;

use anyhow::{Context, Result, ensure};
use runepath::{Cell, Cost, Field, Hex, Kernel, Map, Moves, Query, Rules, Tile};

use crate::boards::{noise, pillared, square, weighted};
use crate::markdown::{duration, header, ratio, row};
use crate::timing::{interleave, timed};

type TileAt = fn(Cell) -> Tile;

const KINDS: [(&str, Moves, TileAt); 3] = [
    ("4 moves", Moves::Four, pillared),
    ("8 moves", Moves::Eight, pillared),
    ("hexes, costs 1 to 9", Moves::Hex(Hex::OddR), weighted),
];

/// Runs the kinds of map that have a word in their names.
pub fn run(word: &str) -> Result<()> {
    header(&["Plain job; with more", "Plain", "With", "Ratio"]);
    for (kind, moves, tile_at) in KINDS.into_iter().filter(|(kind, ..)| kind.contains(word)) {
        let map = |side| square(side, Rules { moves, ..Rules::default() }, tile_at);
        for side in [128, 4096] {
            avoiding(&format!("{side}x{side}, {kind}"), &map(side)?)?;
        }
        territories_and_crowds(&format!("1500x1500, {kind}"), &map(1500)?)?;
        many_routes(&format!("512x512, {kind}"), &map(512)?)?;
    }
    a_turn()
}

fn report(name: &str, [plain, with]: [f64; 2]) {
    row(name, &[duration(plain), duration(with), ratio(with / plain)]);
}

fn is_close(a: Option<Cost>, b: Option<Cost>) -> bool {
    let [a, b] = [a, b].map(|cost| cost.map_or(-1.0, Cost::as_f64));
    (a - b).abs() <= 1e-9 * a.abs()
}

/// Cells on which no pillar stands, in a square with its corner at `first`.
fn scattered(count: u32, salt: u64, first: u32, side: u32) -> Vec<Cell> {
    let along = |number, axis| first + noise(Cell::new(number, axis), salt, side);
    (0..count).map(|number| Cell::new(along(number, 0) & !1, along(number, 1))).collect()
}

/// Times a small job without and with its options, and holds each to the reference search.
fn small_job<'m>(
    name: &str,
    map: &'m Map,
    options: impl Fn(Query<'m>) -> Query<'m>,
    job: impl Fn(Query<'m>) -> runepath::Result<Option<Cost>>,
) -> Result<()> {
    const REPEATS: u32 = 200;
    let time = |query: &dyn Fn() -> Query<'m>| {
        let (found, seconds) = timed(|| (0..REPEATS).try_fold(None, |_, _| job(query())));
        let (found, expected) = (found?, job(query().kernel(Kernel::Reference))?);
        ensure!(
            found.is_some() && is_close(found, expected),
            "{name}: {found:?} is not {expected:?}"
        );
        Ok(seconds / f64::from(REPEATS))
    };
    let (mut plain, mut with) = (|| time(&|| map.query()), || time(&|| options(map.query())));
    report(name, interleave(9, [&mut plain, &mut with])?);
    Ok(())
}

fn total(field: &Field) -> Cost {
    field.iter().map(|(_, cost)| cost.as_f64()).sum::<f64>().into()
}

/// The 50 cells lie all about the route and the field.
fn avoiding(kind: &str, map: &Map) -> Result<()> {
    let (start, goal) = (Cell::new(50, 54), Cell::new(78, 72));
    let mut enemies = scattered(60, 20, 40, 44);
    enemies.retain(|&cell| cell != goal);
    let avoid = |query| Query::avoid(query, &enemies[..50]);
    small_job(&format!("a route; avoiding 50 cells ({kind})"), map, avoid, |query| {
        Ok(query.from(start).to(goal).route()?.map(|route| route.cost))
    })?;
    let budget = map.cost((60, 60), (76, 60))?.context("no route")?;
    small_job(&format!("a small field; avoiding 50 cells ({kind})"), map, avoid, |query| {
        Ok(Some(total(&query.from((60, 60)).budget(budget).field()?)))
    })
}

fn territories_and_crowds(kind: &str, map: &Map) -> Result<()> {
    let (towns, samples) = (scattered(200, 21, 0, 1500), scattered(20, 22, 0, 1500));
    let plain = |query: &Query| {
        let (field, seconds) = timed(|| query.field());
        black_box(field?);
        Ok(seconds)
    };

    let from_towns = map.query().from_any(&towns);
    let mut with_nearest = || {
        let (field, search) = timed(|| from_towns.field());
        let field = field?;
        let (nearest, seconds) = timed(|| field.nearest(map));
        let nearest = nearest?;
        for &cell in &samples {
            let town = towns[usize::try_from(nearest[(cell.y * map.width() + cell.x) as usize])?];
            ensure!(
                is_close(map.cost(town, cell)?, field.get(cell)),
                "{town} is not nearest {cell}"
            );
        }
        Ok(search + seconds)
    };
    let times = interleave(5, [&mut || plain(&from_towns), &mut with_nearest])?;
    report(&format!("a field from 200 sources; `nearest` ({kind})"), times);

    let to_town = map.query().to(towns[0]);
    let mut with_flow = || {
        let (field, search) = timed(|| to_town.field());
        let field = field?;
        let (flow, seconds) = timed(|| field.flow(map));
        let flow = flow?;
        for &cell in &samples {
            let bill =
                map.replay(cell, std::iter::successors(flow.next(cell), |&at| flow.next(at)))?;
            ensure!(is_close(Some(bill.total), field.get(cell)), "the flow from {cell} is dearer");
        }
        Ok(search + seconds)
    };
    let times = interleave(5, [&mut || plain(&to_town), &mut with_flow])?;
    report(&format!("a field to a target; `flow` ({kind})"), times);
    Ok(())
}

fn many_routes(kind: &str, map: &Map) -> Result<()> {
    let pairs: Vec<_> =
        scattered(200, 23, 0, 512).into_iter().zip(scattered(200, 24, 0, 512)).collect();
    let one_by_one = || pairs.iter().map(|&(start, goal)| map.route(start, goal)).collect();
    let expected: runepath::Result<Vec<_>> = one_by_one();
    let time = |job: &dyn Fn() -> runepath::Result<Vec<_>>| {
        let (routes, seconds) = timed(job);
        ensure!(routes.is_ok() && routes == expected, "{kind}: the routes differ");
        Ok(seconds)
    };
    let batch = |threads| time(&|| map.batch(&pairs).threads(threads).routes());
    let [single, one, two] =
        interleave(5, [&mut || time(&one_by_one), &mut || batch(1), &mut || batch(2)])?;
    report(&format!("200 of `route`; `routes` on one thread ({kind})"), [single, one]);
    report(&format!("`routes` on two threads; on one ({kind})"), [two, one]);
    Ok(())
}

/// A unit's range on 64x64 hexes, and then its route to a cell in range.
fn a_turn() -> Result<()> {
    let rules = Rules { moves: Moves::Hex(Hex::OddR), ..Rules::default() };
    let map = square(64, rules, |cell| Tile::GROUND.with_cost(1 + noise(cell, 25, 5) / 3))?;
    let (unit, goal) = (Cell::new(32, 32), Cell::new(29, 34));
    let enemies = [(35, 31), (36, 35), (31, 27), (38, 29), (12, 50), (26, 30)];
    let allies = [(31, 32), (33, 34), (30, 30), (28, 36), (50, 9)];
    let zones = enemies.iter().map(|&enemy| map.around(enemy, 1));
    let zones = zones.collect::<Result<Vec<_>, _>>()?.concat();
    let options = |query| Query::avoid(query, enemies).stop_at(&zones).no_end(allies);
    small_job("a unit's range and route; with zones of control", &map, options, |query| {
        let range = query.from(unit).budget(8).field()?;
        Ok(range.route(&map, goal)?.map(|route| route.cost))
    })
}
