//! Random maps, a family for each kernel.

use fastrand::Rng;

use crate::{Bridge, Cell, Corners, Cost, Link, Map, MapBuilder, Moves, Terrain, Tile};

/// Sizes on both sides of the edges of blocks and words.
const SIDES: [u32; 14] = [1, 2, 3, 5, 7, 8, 9, 15, 17, 33, 63, 64, 65, 130];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    Uniform,
    FreeLinks,
    OneNetwork,
    FreeSteps,
    CostsAndJumps,
    Weighted,
    Anything,
}

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

pub fn any_cell(rng: &mut Rng, map: &Map) -> Cell {
    let mut along =
        |len: u32| if rng.u8(..4) == 0 { rng.u32(..2) * (len - 1) } else { rng.u32(..len) };
    Cell::new(along(map.width()), along(map.height()))
}

pub fn ground_cell(rng: &mut Rng, map: &Map) -> Option<Cell> {
    (0..50).map(|_| any_cell(rng, map)).find(|&cell| map.terrain(cell) == Some(Terrain::Ground))
}

/// Zero, small, fractional, or large enough for totals past 32 bits.
fn any_cost(rng: &mut Rng, kind: u8) -> Cost {
    match kind {
        0 => rng.u8(..4).into(),
        1 => rng.u8(1..10).into(),
        2 => (rng.f64() * 3.0).into(),
        3 => rng.u32(1..).into(),
        4 => rng.u8(120..127).into(),
        5 => rng.u32(..16_000_000).into(),
        _ => (1u64 << rng.u32(..44)).into(),
    }
}

pub fn random_map(rng: &mut Rng, family: Family) -> Map {
    use Family::*;
    let most = if matches!(family, Anything | OneNetwork) { 10 } else { SIDES.len() };
    let sides = [pick(rng, &SIDES[..most]), pick(rng, &SIDES[..most.min(11)])];
    let flip = rng.usize(..2);
    let stretch = if family == OneNetwork && rng.u8(..3) == 0 { 7 } else { 1 };
    let mut builder = MapBuilder::new(sides[flip] * stretch, sides[1 - flip]).unwrap();
    let (is_varied, kind) = (matches!(family, Weighted | Anything), rng.u8(..7));

    let has_any_jumps = is_varied || family == CostsAndJumps;

    let rules = builder.rules_mut();
    rules.step = if family == FreeSteps { Cost::ZERO } else { any_cost(rng, kind.max(1)) };
    rules.change = pick(rng, &[1.into(), 1.into(), 3.into(), 0.5.into(), Cost::INFINITY]);
    if is_varied && rng.bool() {
        rules.moves = Moves::Eight;
        rules.corners = pick(rng, &[Corners::Never, Corners::One, Corners::Always]);
        rules.diagonal = pick(rng, &[rules.diagonal, 0.5.into(), 1.into(), 3.into()]);
    }
    if family == FreeSteps && rng.u8(..4) > 0 {
        rules.bridge = Some(Bridge { cost: rng.u8(1..4).into(), ..Bridge::default() });
    }
    if family == Anything {
        rules.turn = if rng.bool() { any_cost(rng, kind) } else { Cost::ZERO };
        let (span, charges) = (pick(rng, &[Some(1), Some(3), None]), pick(rng, &[Some(2), None]));
        rules.bridge = Some(Bridge { cost: any_cost(rng, kind), span, charges });
    }

    let color_count =
        if family == FreeSteps { rng.usize(2..5) } else { rng.usize(..4) * usize::from(is_varied) };
    let colors: Vec<_> =
        (0..color_count).map(|name| builder.color(&name.to_string()).unwrap()).collect();
    if is_varied && color_count > 1 && rng.bool() {
        builder.change(colors[0], colors[1], any_cost(rng, kind)).unwrap();
    }
    let network_count =
        if has_any_jumps { rng.usize(..3) } else { usize::from(family == OneNetwork) };
    let networks: Vec<_> =
        (0..network_count).map(|name| builder.network(&name.to_string()).unwrap()).collect();

    let (walls, blanks) = (pick(rng, &[0, 10, 25, 35]), pick(rng, &[0, 5, 50]));
    let blanks = if matches!(family, FreeSteps | Anything) { blanks } else { blanks / 10 };
    let (portals, corridors, priced) = (
        pick(rng, &[1, 5, 15]),
        rng.u8(..6),
        family == CostsAndJumps || is_varied && rng.u8(..4) > 0,
    );
    let (width, height) = (builder.width(), builder.height());
    let tile_at = |Cell { x, y }| {
        let is_wall = match corridors {
            0 => y % 2 == 1 && x != (y / 2 % 2) * (width - 1),
            1 => x % 3 == 2 && y != (x / 3 % 2) * (height - 1),
            _ => rng.u8(..100) < walls,
        };
        let mut tile =
            if corridors > 1 && rng.u8(..100) < blanks { Tile::BLANK } else { Tile::GROUND };
        tile.cost = priced.then(|| any_cost(rng, kind));
        if tile.terrain == Terrain::Ground {
            tile.color = rng.choice(&colors).copied().filter(|_| !is_varied || rng.bool());
            if let Some(&network) = rng.choice(&networks).filter(|_| rng.u16(..200) < portals) {
                let toll_kind = rng.u8(..5);
                tile = tile.with_portal(network, any_cost(rng, toll_kind));
            }
        }
        Tile { terrain: if is_wall { Terrain::Wall } else { tile.terrain }, ..tile }
    };
    builder.fill(tile_at).unwrap();
    let mut map = builder.build().unwrap();
    if family == FreeLinks || (has_any_jumps && rng.bool()) {
        (0..rng.u8(1..9)).for_each(|_| add_link(rng, &mut map, has_any_jumps.then_some(kind)));
    }
    map
}

/// Adds a link, unless its random ends are not allowed one.
pub fn add_link(rng: &mut Rng, map: &mut Map, cost_kind: Option<u8>) {
    let cost = cost_kind.map_or(Cost::ZERO, |kind| any_cost(rng, kind));
    let (from, to) = (any_cell(rng, map), any_cell(rng, map));
    _ = map.add_link(Link { from, to, cost, two_way: rng.bool(), forced: rng.bool() });
}
