//! Random maps, a family for each kernel.

use fastrand::Rng;

use crate::{
    Bridge, Cell, Color, Corners, Cost, Hex, Link, Map, MapBuilder, Moves, Run, Side, Terrain,
    Tile, Turns,
};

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
    Slides,
    Runs,
    Anything,
    Zoned,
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
    if family == Zoned {
        return zoned_map(rng);
    }
    if matches!(family, Slides | Runs) {
        return map_of_legs(rng, family == Slides);
    }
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
    let has_free_bridges = family == Weighted && rng.u8(..4) == 0;
    if has_free_bridges {
        rules.bridge = Some(Bridge { cost: any_cost(rng, kind), span: None, charges: None });
    }
    if family == Anything {
        rules.turn = if rng.bool() { any_cost(rng, kind) } else { Cost::ZERO };
        let (span, charges) =
            (pick(rng, &[Some(1), Some(3), Some(8), None]), pick(rng, &[Some(2), Some(9), None]));
        rules.bridge = Some(Bridge { cost: any_cost(rng, kind), span, charges });
    }

    let color_count = if family == FreeSteps {
        rng.usize(2..5)
    } else {
        rng.usize(..4) * usize::from(is_varied && !has_free_bridges)
    };
    let colors: Vec<_> =
        (0..color_count).map(|name| builder.color(&name.to_string()).unwrap()).collect();
    if is_varied && rng.bool() {
        price_changes(rng, &mut builder, &colors, kind);
    }
    let network_count =
        if has_any_jumps { rng.usize(..3) } else { usize::from(family == OneNetwork) };
    let networks: Vec<_> =
        (0..network_count).map(|name| builder.network(&name.to_string()).unwrap()).collect();

    let (walls, blanks) = (pick(rng, &[0, 10, 25, 35]), pick(rng, &[0, 5, 50]));
    let blanks = if matches!(family, FreeSteps | Anything) || has_free_bridges {
        blanks
    } else {
        blanks / 10
    };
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

/// Ice, or else limits on runs, over cells that all cost something.
fn map_of_legs(rng: &mut Rng, has_ice: bool) -> Map {
    let mut builder = MapBuilder::new(pick(rng, &SIDES[2..11]), pick(rng, &SIDES[..10])).unwrap();
    let rules = builder.rules_mut();
    rules.moves = pick(rng, &[Moves::Four, Moves::Four, Moves::Eight, Moves::Hex(Hex::OddQ)]);
    if !has_ice {
        let min = pick(rng, &[1, 2, 4]);
        let max = pick(rng, &[Some(min + 1), Some(min + 6), (min == 1).then_some(1)]);
        let turn = |_| pick(rng, &[0.into(), 0.into(), 4.into(), Cost::INFINITY]);
        let turns: Vec<_> = (0..rules.moves.count() / 2).map(turn).collect();
        (rules.run, rules.turns) = (Run { min, max }, Turns::new(&turns));
        rules.facing = (rules.moves == Moves::Four && rng.bool()).then_some(Side::W);
    }
    let (walls, ice) = (pick(rng, &[0, 10, 25]), pick(rng, &[5, 50, 95]) * u8::from(has_ice));
    let (dearest, unit) = (pick(rng, &[1, 9, 1000]), pick(rng, &[1.0, 1.0, 0.37]));
    let tile_at = |_| match Tile::GROUND.with_cost(f64::from(rng.u32(1..=dearest)) * unit) {
        _ if rng.u8(..100) < walls => Tile::WALL,
        tile => Tile { ice: rng.u8(..100) < ice, ..tile },
    };
    builder.fill(tile_at).unwrap();
    builder.build().unwrap()
}

/// Gives some pairs of colours a price of their own, and forbids a few. A pair of one colour may
/// get one too, which is never paid.
fn price_changes(rng: &mut Rng, builder: &mut MapBuilder, colors: &[Color], kind: u8) {
    let pairs = colors.iter().flat_map(|&from| colors.iter().map(move |&to| (from, to)));
    for (from, to) in pairs {
        match rng.u8(..8) {
            0 => builder.change(from, to, Cost::INFINITY).map(drop).unwrap(),
            1..5 => builder.change(from, to, any_cost(rng, kind)).map(drop).unwrap(),
            _ => {}
        }
    }
}

/// A map of many patches, in zones or lanes whose costs differ widely. Small maps of noise never
/// let one part of a search run far ahead of another.
fn zoned_map(rng: &mut Rng) -> Map {
    let (long, short) = if rng.bool() {
        (rng.u32(300..900), rng.u32(8..24))
    } else {
        (rng.u32(50..130), rng.u32(50..130))
    };
    let (width, height) = if rng.bool() { (long, short) } else { (short, long) };
    let mut builder = MapBuilder::new(width, height).unwrap();
    let rules = builder.rules_mut();
    rules.change = rng.u8(1..4).into();
    if rng.u8(..3) == 0 {
        (rules.moves, rules.diagonal) =
            (Moves::Eight, pick(rng, &[rules.diagonal, 1.into(), 2.into()]));
    }
    rules.turn = (rng.u8(1..9) * u8::from(rng.u8(..5) == 0)).into();
    let has_blanks = rng.u8(..3) == 0;
    let (span, charges) = (pick(rng, &[Some(2), None]), pick(rng, &[Some(3), None]));
    rules.bridge = Some(Bridge { cost: rng.u8(..4).into(), span, charges });
    let colors: Vec<_> =
        (0..pick(rng, &[0, 0, 3])).map(|name| builder.color(&name.to_string()).unwrap()).collect();
    price_changes(rng, &mut builder, &colors, 1);
    let network = builder.network("main").unwrap();

    let (dearest, unit) = (pick(rng, &[1, 9, 55, 120, 16_000_000]), pick(rng, &[1.0, 1.0, 0.37]));
    let (walls, has_jumps, lane, salt) =
        (rng.u8(..35), rng.u8(..3) == 0, rng.u32(2..7), rng.u64(..));
    let (has_lanes, zone) = (rng.bool(), rng.u32(3..40));
    let tile_at = |Cell { x, y }| {
        let across = if width > height { y } else { x };
        let (zone, is_wall) = match has_lanes {
            true => (across / lane, across % lane == lane - 1 && rng.u8(..200) > 0),
            false => (x / zone * 1000 + y / zone, rng.u8(..100) < walls),
        };
        let most: u32 = if Rng::with_seed(salt ^ u64::from(zone)).bool() { dearest } else { 1 };
        let tile = match () {
            () if is_wall => return Tile::WALL,
            () if has_blanks && rng.u8(..4) == 0 => Tile::BLANK,
            () if has_jumps && rng.u16(..3000) == 0 => {
                Tile::GROUND.with_portal(network, rng.u16(..) >> rng.u8(..16))
            }
            () => Tile { color: rng.choice(&colors).copied(), ..Tile::GROUND },
        };
        tile.with_cost(f64::from(rng.u32(most / 2 + 1..=most)) * unit)
    };
    builder.fill(tile_at).unwrap();
    let mut map = builder.build().unwrap();
    (0..rng.u8(..5) * u8::from(has_jumps)).for_each(|_| add_link(rng, &mut map, Some(1)));
    map
}

/// Adds a link, unless its random ends are not allowed one.
pub fn add_link(rng: &mut Rng, map: &mut Map, cost_kind: Option<u8>) {
    let cost = cost_kind.map_or(Cost::ZERO, |kind| any_cost(rng, kind));
    let (from, to) = (any_cell(rng, map), any_cell(rng, map));
    _ = map.add_link(Link { from, to, cost, two_way: rng.bool(), forced: rng.bool() });
}
