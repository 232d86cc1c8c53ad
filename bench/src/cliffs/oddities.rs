//! Maps that differ in one cell, in one edit, or only in how their rules are put.

use runepath::{
    Bridge, Cell, Link, Map, MapBuilder, Moves, Offsets, Result, Rules, Side, Slope, Tile, Wrap,
};

use super::Pair;
use super::probe::Probe;
use crate::boards::{noise, pillared, square, weighted};

/// A cell far from the routes between corners.
const ASIDE: Cell = Cell::new(900, 100);

pub const PAIRS: &[Pair] = &[
    Pair {
        name: "ones with a link; after a cost is set to 0 and back",
        answers: [1786.0, 1786.0],
        job: |second, probe| {
            let mut map = ones_with_a_link()?;
            if second {
                map.set_cost(ASIDE, 0)?;
                map.set_cost(ASIDE, 1)?;
            }
            probe.across(&map)
        },
    },
    Pair {
        name: "ones with a link; one free cell",
        answers: [1786.0, 1786.0],
        job: |second, probe| {
            let mut map = ones_with_a_link()?;
            map.set_cost(ASIDE, u8::from(!second))?;
            probe.across(&map)
        },
    },
    Pair {
        name: "costs 1 to 9; one free cell",
        answers: [5594.0, 5594.0],
        job: |second, probe| odd_cell(second, probe, Rules::default(), Tile::GROUND.with_cost(0)),
    },
    Pair {
        name: "costs 1 to 9; one cell at 10^12",
        answers: [5594.0, 5594.0],
        job: |second, probe| {
            odd_cell(second, probe, Rules::default(), Tile::GROUND.with_cost(1e12))
        },
    },
    Pair {
        name: "costs 1 to 9; one cell at 0.001",
        answers: [5594.0, 5594.0],
        job: |second, probe| {
            odd_cell(second, probe, Rules::default(), Tile::GROUND.with_cost(1e-3))
        },
    },
    Pair {
        name: "costs 1 to 9; one cell of ice",
        answers: [5594.0, 5594.0],
        job: |second, probe| odd_cell(second, probe, Rules::default(), Tile::GROUND.with_ice()),
    },
    Pair {
        name: "costs 1 to 9; one fence",
        answers: [5594.0, 5594.0],
        job: |second, probe| {
            odd_cell(second, probe, Rules::default(), Tile::GROUND.with_fence(Side::N))
        },
    },
    Pair {
        name: "costs 1 to 9; one hill",
        answers: [5594.0, 5594.0],
        job: |second, probe| {
            let rules =
                Rules { slope: Slope { up: 2.into(), ..Slope::default() }, ..Rules::default() };
            odd_cell(second, probe, rules, Tile::GROUND.with_height(5.0))
        },
    },
    Pair {
        name: "costs 1 to 9; one blank, span 3, 5 charges",
        answers: [5594.0, 5594.0],
        job: |second, probe| {
            let bridge = Some(Bridge { cost: 1.into(), span: Some(3), charges: Some(5) });
            odd_cell(second, probe, Rules { bridge, ..Rules::default() }, Tile::BLANK)
        },
    },
    Pair {
        name: "pillars; one cell at 2",
        answers: [1996.0, 1996.0],
        job: |second, probe| {
            let mut map = square(1000, Rules::default(), pillared)?;
            map.set_cost(ASIDE, 1 + u8::from(second))?;
            probe.across(&map)
        },
    },
    Pair {
        name: "a field among pillars; wrapped",
        answers: [1996.0, 4.0],
        job: |second, probe| {
            let wrap = if second { Wrap::Both } else { Wrap::None };
            probe.field_across(&square(1000, Rules { wrap, ..Rules::default() }, pillared)?, false)
        },
    },
    Pair {
        name: "4 moves; the same as a list",
        answers: [5594.0, 5594.0],
        job: |second, probe| {
            let list = Offsets::new(&[[1, 0], [0, 1], [-1, 0], [0, -1]]).filter(|_| second);
            let moves = list.map_or(Moves::Four, Moves::List);
            probe.across(&square(1000, Rules { moves, ..Rules::default() }, weighted)?)
        },
    },
    Pair {
        name: "8 moves among pillars; cells of size 30",
        answers: [1642.1849916733556, 49265.54975020042],
        job: |second, probe| {
            let cell_size = second.then_some([30.0; 2]);
            let rules = Rules { moves: Moves::Eight, cell_size, ..Rules::default() };
            probe.across(&square(1000, rules, pillared)?)
        },
    },
    Pair {
        name: "a field with 10 portals; 100,000",
        answers: [2876.0, 304.0],
        job: |second, probe| {
            let mut builder = MapBuilder::new(1000, 1000)?;
            let (network, odds) = (builder.network("all")?, if second { 10 } else { 100_000 });
            builder.fill(|cell| match noise(cell, 5, odds) {
                0 => weighted(cell).with_portal(network, 100 + noise(cell, 6, 400)),
                _ => weighted(cell),
            })?;
            probe.field_across(&builder.build()?, false)
        },
    },
    Pair {
        name: "removing 100,000 links; that leave one cell",
        answers: [100000.0, 100000.0],
        job: |second, probe| {
            remove_links(probe, |cell| (if second { ASIDE } else { below(cell) }, cell))
        },
    },
    Pair {
        name: "removing 100,000 links; that enter one cell",
        answers: [100000.0, 100000.0],
        job: |second, probe| {
            remove_links(probe, |cell| (cell, if second { ASIDE } else { below(cell) }))
        },
    },
];

fn ones_with_a_link() -> Result<Map> {
    let mut map = Map::from_costs(1000, 1000, &vec![1_u8; 1_000_000])?;
    map.add_link(Link::new((300, 310), (420, 400)))?;
    Ok(map)
}

/// A route over costs 1 to 9, among which the second job has one `odd` tile.
fn odd_cell(second: bool, probe: &mut Probe, rules: Rules, odd: Tile) -> Result<f64> {
    let tile_at = |cell| if second && cell == ASIDE { odd } else { weighted(cell) };
    probe.across(&square(1000, rules, tile_at)?)
}

fn below(cell: Cell) -> Cell {
    Cell::new(cell.x, cell.y + 500)
}

/// Removes a link for each cell of the top 100 rows, and counts them.
fn remove_links(probe: &mut Probe, ends: impl Fn(Cell) -> (Cell, Cell)) -> Result<f64> {
    let mut map = square(1000, Rules::default(), |_| Tile::GROUND)?;
    let ends = (0..100_000).map(|index| ends(Cell::new(index % 1000, index / 1000)));
    let links: Vec<Link> = ends.map(|(from, to)| Link::new(from, to)).collect();
    map.add_links(&links)?;
    let remove = |link: &Link| Ok(map.remove_link(link.from, link.to)?.len() as f64);
    probe.time(|| links.iter().map(remove).sum())
}
