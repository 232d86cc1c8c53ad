//! Single routes on generated maps: A* over cells, the kernel that a query picks, and the index.

use anyhow::{Result, ensure};
use fastrand::Rng;
use runepath::{Cell, Corners, Hex, Kernel, Map, Moves, Rules, Terrain, Tile};

use crate::markdown::{duration, header, ratio, row};
use crate::timing::timed;

const SIDE: u32 = 512;

/// So many routes join random cells. A* over cells, which is slow, gets only the first few.
const ROUTES: usize = 500;
const SAMPLE: usize = 100;

/// A cell's cost, or `None` for a wall.
type Landscape = fn(Cell) -> Option<f64>;

const CAVES: Landscape = |cell| (noise(cell, 24) + noise(cell, 6) / 4.0 > 0.5).then_some(1.0);
const BLOCKS: Landscape = |cell| (random(cell.x / 7, cell.y / 5) > 0.2).then_some(1.0);
const PILLARS: Landscape = |cell| (random(cell.x, cell.y) > 0.003).then_some(1.0);
const TREES: Landscape = |cell| (random(cell.x, cell.y) > 0.03).then_some(1.0);
const RUBBLE: Landscape = |cell| (random(cell.x, cell.y) > 0.15).then_some(1.0);
const NOISY: Landscape = |cell| Some((1.0 + 9.0 * random(cell.x, cell.y)).floor());
const HILLS: Landscape = |cell| Some((1.0 + 9.0 * noise(cell, 40)).floor());
const SWAMPS: Landscape = |cell| Some(if noise(cell, 12) > 0.72 { 5.0 } else { 1.0 });
const MARSH: Landscape = |cell| CAVES(cell).map(|_| 0.5 + 4.0 * noise(cell, 15));

pub fn run() -> Result<()> {
    let four = Rules::default();
    let eight = Rules { moves: Moves::Eight, ..four };
    let hexes = Rules { moves: Moves::Hex(Hex::OddR), ..four };
    let cutting = Rules { corners: Corners::Always, diagonal: 1.into(), ..eight };
    let brushing = Rules { corners: Corners::One, diagonal: 1.5.into(), ..eight };
    header(&["Map", "A* over cells", "Route", "Prepared", "Preparing"]);
    for (name, landscape, rules) in [
        ("caves, 8 moves", CAVES, eight),
        ("caves, 4 moves", CAVES, four),
        ("caves, hexes", CAVES, hexes),
        ("caves, any corner cut, diagonal 1", CAVES, cutting),
        ("caves, one corner cut, diagonal 1.5", CAVES, brushing),
        ("20% blocks, 8 moves", BLOCKS, eight),
        ("20% blocks, 4 moves", BLOCKS, four),
        ("0.3% lone walls, 8 moves", PILLARS, eight),
        ("3% lone walls, 8 moves", TREES, eight),
        ("3% lone walls, 4 moves", TREES, four),
        ("15% lone walls, 8 moves", RUBBLE, eight),
        ("15% lone walls, 4 moves", RUBBLE, four),
        ("noisy costs 1 to 9, 4 moves", NOISY, four),
        ("noisy costs 1 to 9, 8 moves", NOISY, eight),
        ("smooth costs 1 to 9, 4 moves", HILLS, four),
        ("smooth costs 1 to 9, 8 moves", HILLS, eight),
        ("swamps, 4 moves", SWAMPS, four),
        ("swamps, 8 moves", SWAMPS, eight),
        ("caves with smooth fractions, 8 moves", MARSH, eight),
    ] {
        let tile = |cell| landscape(cell).map_or(Tile::WALL, |cost| Tile::GROUND.with_cost(cost));
        compare(name, Map::from_fn(SIDE, SIDE, rules, tile)?)?;
    }
    Ok(())
}

fn compare(name: &str, mut map: Map) -> Result<()> {
    let rng = &mut Rng::with_seed(1);
    let cells = std::iter::repeat_with(|| Cell::new(rng.u32(..SIDE), rng.u32(..SIDE)));
    let ends: Vec<Cell> =
        cells.filter(|&cell| map.terrain(cell) == Some(Terrain::Ground)).take(2 * ROUTES).collect();
    let routes = |map: &Map, kernel: Option<Kernel>, count: usize| {
        let route = |ends: &[Cell]| {
            let query = map.query().from(ends[0]).to(ends[1]);
            let route =
                if let Some(kernel) = kernel { query.kernel(kernel) } else { query }.route()?;
            Ok(route.map_or(-1.0, |route| route.cost.as_f64()))
        };
        let (costs, seconds) =
            timed(|| ends.chunks(2).take(count).map(route).collect::<Result<Vec<_>>>());
        costs.map(|costs| (costs, seconds / count as f64))
    };

    let (sampled, cells) = routes(&map, Some(Kernel::Cells), SAMPLE)?;
    let (costs, plain) = routes(&map, None, ROUTES)?;
    let (result, preparing) = timed(|| map.prepare());
    result?;
    let (indexed, prepared) = routes(&map, None, ROUTES)?;
    for (found, expected) in [sampled, indexed].iter().flat_map(|found| found.iter().zip(&costs)) {
        ensure!((found - expected).abs() < 1e-9, "{name}: {found} is not {expected}");
    }
    let gain = |before: f64, after: f64| format!("{} ({})", duration(after), ratio(before / after));
    row(name, &[duration(cells), gain(cells, plain), gain(plain, prepared), duration(preparing)]);
    Ok(())
}

/// From 0 to 1.
fn random(x: u32, y: u32) -> f64 {
    let mixed = Rng::with_seed(u64::from(x) << 32 | u64::from(y)).u64(..);
    Rng::with_seed(mixed).f64()
}

/// Random at every `period` cells, and blended in between.
fn noise(cell: Cell, period: u32) -> f64 {
    let [(x, across), (y, down)] = [cell.x, cell.y]
        .map(|at| (at / period + period * SIDE, f64::from(at % period) / f64::from(period)));
    let row = |y| random(x, y) * (1.0 - across) + random(x + 1, y) * across;
    row(y) * (1.0 - down) + row(y + 1) * down
}
