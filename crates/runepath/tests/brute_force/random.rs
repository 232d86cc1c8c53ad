//! Random worlds, each with its own mix of rules, and the engine's map of the same.

use std::collections::BTreeMap;
use std::f64::consts::SQRT_2;

use fastrand::Rng;
use runepath::{
    Bridge, Cell, Corners, Cost, Link, Map, MapBuilder, Moves, Portal, Rules, Terrain, Tile,
};

use crate::world::{Spot, World, other_end};

/// A world draws all its costs from one of these: ties, zeroes, gaps, rounding, long queues.
const PRICE_LISTS: [&[f64]; 6] = [
    &[0.0, 1.0, 2.0, 3.0],
    &[1.0, 2.0, 3.0, 5.0, 9.0],
    &[0.0, 0.0, 1.0],
    &[1.0, 7.0, 300.0, 70_000.0, 5e9],
    &[0.0, 0.25, 0.5, 1.0, 2.5],
    &[0.1, 0.3, 0.7, 1.0, 1e-7, 1234.5678],
];

/// A world, the engine's map of it, and the dice that made them.
pub struct Case {
    pub world: World,
    pub map: Map,
    pub rng: Rng,
    prices: &'static [f64],
}

pub fn pick<T: Copy>(rng: &mut Rng, options: &[T]) -> T {
    options[rng.usize(..options.len())]
}

impl Case {
    /// A world of about `cells` cells at most, with some ground.
    pub fn new(seed: u64, cells: u32) -> Self {
        let mut rng = Rng::with_seed(seed);
        let prices = pick(&mut rng, &PRICE_LISTS);
        let mut world = random_world(&mut rng, cells, prices);
        match rng.u8(..8) {
            0 => make_like_runes(&mut rng, &mut world, prices),
            1 => make_like_mazes(&mut rng, &mut world, prices),
            _ => {}
        }
        Self { map: build(&world).expect("a legal world"), world, rng, prices }
    }

    pub fn price(&mut self) -> f64 {
        pick(&mut self.rng, self.prices)
    }

    pub fn any_cell(&mut self) -> Cell {
        Cell::new(self.rng.u32(..self.world.width), self.rng.u32(..self.world.height))
    }

    pub fn start(&mut self) -> Cell {
        pick(&mut self.rng, &self.world.ground())
    }

    /// Mostly ground, so that "no route" stays the exception.
    pub fn goal(&mut self) -> Cell {
        if self.rng.u8(..3) == 0 { self.any_cell() } else { self.start() }
    }

    /// One to three cells, which may repeat.
    pub fn some(&mut self, cell: fn(&mut Self) -> Cell) -> Vec<Cell> {
        (0..pick(&mut self.rng, &[1, 1, 2, 3])).map(|_| cell(self)).collect()
    }

    /// Makes one random edit to both the world and the map.
    pub fn edit(&mut self) {
        let (cell, price) = (self.any_cell(), self.price());
        let is_last_ground = self.world.ground() == [cell];
        let spot = self.world.spots.get_mut(&cell).unwrap();
        match self.rng.u8(..6) {
            0 => {
                spot.cost = Some(price);
                self.map.set_cost(cell, price).unwrap();
            }
            1 => {
                let link = random_link(&mut self.rng, &self.world, price);
                assert_eq!(
                    self.map.add_link(link).is_ok(),
                    try_link(&mut self.world, link),
                    "{link:?}"
                );
            }
            2 if !self.world.links.is_empty() => {
                let Link { from, to, .. } = pick(&mut self.rng, &self.world.links);
                self.world.links.retain(|link| other_end(link, from) != Some(to));
                self.map.remove_link(from, to).unwrap();
            }
            _ => {
                spot.wall = !spot.wall && !is_last_ground;
                self.map.set_wall(cell, spot.wall).unwrap();
            }
        }
    }
}

fn random_world(rng: &mut Rng, cells: u32, prices: &[f64]) -> World {
    let short = rng.u32(1..=cells.isqrt()).max(rng.u32(1..=4));
    let long = rng.u32(short..=cells / short);
    let (width, height) = if rng.bool() { (short, long) } else { (long, short) };
    // Mixes of few rules reach the specialised kernels, and mixes of many the general one.
    let richness = pick(rng, &[0.1, 0.3, 0.5, 0.9]);
    let [weights, colored, turns, blanks, portals, links] = [(); 6].map(|()| rng.f64() < richness);
    let price = |rng: &mut Rng| pick(rng, prices);
    let change = |rng: &mut Rng| if rng.u8(..6) == 0 { f64::INFINITY } else { price(rng) };

    let bridge = Bridge {
        cost: price(rng).into(),
        span: pick(rng, &[Some(1), Some(1), Some(1), Some(2), Some(3), Some(0), None, None]),
        charges: pick(rng, &[None, None, None, None, Some(0), Some(1), Some(2), Some(4)]),
    };
    let rules = Rules {
        step: price(rng).into(),
        moves: pick(rng, &[Moves::Four, Moves::Eight]),
        diagonal: pick(rng, &[SQRT_2, SQRT_2, 1.0, 1.0, 2.0, 1.5, 3.0, 0.5, 0.0]).into(),
        corners: pick(rng, &[Corners::Never, Corners::One, Corners::Always]),
        change: if colored { change(rng).into() } else { Cost::ZERO },
        turn: if turns { price(rng).into() } else { Cost::ZERO },
        bridge: (rng.u8(..8) > 0).then_some(bridge),
        ..Rules::default()
    };

    let colors = if colored { rng.usize(1..=3) } else { 0 };
    let mut changes = BTreeMap::new();
    for _ in 0..rng.usize(..=colors * colors) {
        let pair = (rng.usize(..colors), rng.usize(..colors));
        if pair.0 != pair.1 {
            changes.insert(pair, change(rng));
        }
    }

    let wall_share = pick(rng, &[0.0, 0.1, 0.2, 0.35]);
    let blank_share = if blanks { pick(rng, &[0.1, 0.3, 0.6]) } else { 0.0 };
    let painted_share = if colored { pick(rng, &[0.6, 1.0]) } else { 0.0 };
    let portal_share = if portals { 4.0 / f64::from(width * height + 4) } else { 0.0 };
    let networks = rng.usize(1..=2);
    let mut spots = BTreeMap::new();
    for cell in (0..height).flat_map(|y| (0..width).map(move |x| Cell::new(x, y))) {
        let blank = rng.f64() < blank_share;
        let spot = Spot {
            wall: rng.f64() < wall_share,
            blank,
            cost: (weights && rng.u8(..4) > 0).then(|| price(rng)),
            color: (!blank && rng.f64() < painted_share).then(|| rng.usize(..colors)),
            portal: (!blank && rng.f64() < portal_share)
                .then(|| (rng.usize(..networks), price(rng))),
        };
        spots.insert(cell, spot);
    }

    let mut world = World { width, height, rules, spots, colors, changes, links: Vec::new() };
    if world.ground().is_empty() {
        world.spots.insert(Cell::new(0, 0), Spot::default());
    }
    for _ in 0..if links { rng.u8(1..=5) } else { 0 } {
        let cost = price(rng);
        let link = random_link(rng, &world, cost);
        try_link(&mut world, link);
    }
    world
}

/// Free steps over colours and blanks. This mix and the next have kernels of their own, which chance
/// alone would seldom reach.
fn make_like_runes(rng: &mut Rng, world: &mut World, prices: &[f64]) {
    let [change, cost] = [(); 2].map(|()| pick(rng, prices).into());
    let bridge = (rng.u8(..4) > 0).then(|| Bridge { cost, ..Bridge::default() });
    world.rules = Rules { step: Cost::ZERO, change, bridge, ..Rules::default() };
    world.colors = rng.usize(2..=4);
    world.changes.clear();
    world.links.clear();
    let blank_share = pick(rng, &[0.0, 0.2, 0.5]);
    for spot in world.spots.values_mut() {
        let blank = !spot.wall && rng.f64() < blank_share;
        let color = (!blank).then(|| rng.usize(..world.colors));
        *spot = Spot { wall: spot.wall, blank, color, ..Spot::default() };
    }
    *world.spots.values_mut().next().unwrap() = Spot { color: Some(0), ..Spot::default() };
}

/// Four moves at one cost, with either free links or one portal network.
fn make_like_mazes(rng: &mut Rng, world: &mut World, prices: &[f64]) {
    world.rules = Rules { step: world.rules.step, ..Rules::default() };
    world.colors = 0;
    world.changes.clear();
    world.links.clear();
    for spot in world.spots.values_mut() {
        *spot = Spot { wall: spot.wall || spot.blank, ..Spot::default() };
    }
    let has_links = rng.bool();
    for _ in 0..rng.u8(1..=6) {
        let link = random_link(rng, world, 0.0);
        if has_links {
            try_link(world, link);
        } else {
            world.spots.get_mut(&link.from).unwrap().portal = Some((0, pick(rng, prices)));
        }
    }
}

fn random_link(rng: &mut Rng, world: &World, cost: f64) -> Link {
    let [from, to] = [(); 2].map(|()| pick(rng, &world.ground()));
    Link { from, to, cost: cost.into(), two_way: rng.bool(), forced: rng.bool() }
}

/// Adds a link between two ground cells, and says whether the rules allow it.
fn try_link(world: &mut World, link: Link) -> bool {
    let forces = |link: &Link, cell| link.forced && other_end(link, cell).is_some();
    let is_second = |end| forces(&link, end) && world.links.iter().any(|other| forces(other, end));
    let is_legal = link.from != link.to && !is_second(link.from) && !is_second(link.to);
    world.links.extend(is_legal.then_some(link));
    is_legal
}

fn build(world: &World) -> runepath::Result<Map> {
    let mut builder = MapBuilder::new(world.width, world.height)?;
    builder.rules(world.rules);
    let colors = (0..world.colors).map(|color| builder.color(&color.to_string()));
    let colors = colors.collect::<Result<Vec<_>, _>>()?;
    for (&(from, to), &cost) in &world.changes {
        builder.change(colors[from], colors[to], cost)?;
    }
    for (&cell, spot) in &world.spots {
        let mut tile = Tile {
            terrain: if spot.blank { Terrain::Blank } else { Terrain::Ground },
            cost: spot.cost.map(Cost::from),
            color: spot.color.map(|color| colors[color]),
            ..Tile::GROUND
        };
        if let Some((network, toll)) = spot.portal {
            tile.portal =
                Some(Portal { network: builder.network(&network.to_string())?, toll: toll.into() });
        }
        builder.set(cell, tile)?;
    }
    for &link in &world.links {
        builder.link(link);
    }
    let walls: Vec<bool> = world.spots.values().map(|spot| spot.wall).collect();
    builder.walls(runepath::Mask::from_slice(&walls, |&wall| wall)?)?;
    builder.build()
}
