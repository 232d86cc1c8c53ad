//! Routes under each rule, against the same rules given to the `pathfinding` crate's Dijkstra.
//!
//! The peer gets what a careful user would write: a state of one word that remembers only what the
//! level's rules need, a border in place of edge checks, no allocation for the successors, and one
//! hub node in place of a move between each pair of portals. Both sides return the whole route.

use anyhow::{Context, Result, ensure};
use arrayvec::ArrayVec;
use fastrand::Rng;
use pathfinding::prelude::dijkstra;
use runepath::{Bridge, Cell, Link, Map, MapBuilder, Terrain, Tile};

use crate::markdown::{duration, header, ratio, row};
use crate::timing::{interleave, timed};

/// With the border of walls.
const SIDE: u32 = 512;
/// For each set of rules, so many random levels with so many routes on each.
const SEEDS: u64 = 5;
const QUERIES: usize = 8;

const COLORS: u8 = 3;
const CHANGES: [[u32; COLORS as usize]; COLORS as usize] = [[0, 1, 4], [2, 0, 1], [3, 5, 0]];
const TURN: u32 = 2;
const BRIDGE: u32 = 2;
const SPAN: u8 = 2;
const CHARGES: u8 = 3;
/// At least a turn's cost, so that the peer gains nothing by leaving the hub where it came in.
const TOLL: u32 = 40;
const LINK: u32 = 10;
/// About how many portals, and how many links, a level has.
const JUMPS: u32 = 40;

#[derive(Clone, Copy, PartialEq)]
enum Rule {
    Weights,
    Turns,
    Bridges,
    Charges,
    Colors,
    Portals,
    Links,
}

const LEVELS: [(&str, &[Rule]); 10] = {
    use Rule::*;
    [
        ("turns", &[Turns]),
        ("turns, costs 1 to 9", &[Turns, Weights]),
        ("bridges", &[Bridges]),
        ("bridges with charges", &[Bridges, Charges]),
        ("colour table", &[Colors]),
        ("colour table, bridges", &[Colors, Bridges]),
        ("portals", &[Portals]),
        ("links", &[Links]),
        ("portals, links, costs 1 to 9", &[Portals, Links, Weights]),
        ("all of these", &[Weights, Turns, Bridges, Charges, Colors, Portals, Links]),
    ]
};

/// Runs the rows that have a word in their names.
pub fn run(word: &str) -> Result<()> {
    header(&[
        &format!("Rules, on {SIDE}x{SIDE}"),
        "`pathfinding` Dijkstra",
        "runepath",
        "Speed-up",
        "On the worst map",
    ]);
    for (name, rules) in LEVELS.into_iter().filter(|(name, _)| name.contains(word)) {
        let races =
            (1..=SEEDS).map(|seed| race(seed, rules)).collect::<Result<Vec<_>>>().context(name)?;
        let [peer, ours] =
            [0, 1].map(|side| races.iter().map(|race| race[side]).sum::<f64>() / SEEDS as f64);
        let worst = races.iter().map(|[peer, ours]| peer / ours).fold(f64::INFINITY, f64::min);
        row(name, &[duration(peer), duration(ours), ratio(peer / ours), ratio(worst)]);
    }
    Ok(())
}

/// The seconds that the peer and runepath take for a route on one level.
fn race(seed: u64, rules: &[Rule]) -> Result<[f64; 2]> {
    let mut rng = Rng::with_seed(seed);
    let level = Level::new(&mut rng, rules);
    // Only queries that have a route count: the peer is needlessly slow to find that there is none.
    let pairs = std::iter::repeat_with(|| [(); 2].map(|()| level.ground(&mut rng)));
    let queries: Vec<_> =
        pairs.filter_map(|ends| Some((ends, level.dijkstra(ends)?))).take(QUERIES).collect();
    let time = |solve: &dyn Fn([u32; 2]) -> Option<u32>| {
        let (agree, seconds) =
            timed(|| queries.iter().all(|&(ends, cost)| solve(ends) == Some(cost)));
        ensure!(agree, "the costs differ");
        Ok(seconds / QUERIES as f64)
    };
    interleave(
        3,
        [&mut || time(&|ends| level.dijkstra(ends)), &mut || {
            let map = level.map()?;
            time(&|[start, goal]| {
                map.route(cell(start), cell(goal)).ok()??.cost.as_i64()?.try_into().ok()
            })
        }],
    )
}

fn cell(index: u32) -> Cell {
    Cell::new(index % SIDE, index / SIDE)
}

#[derive(Clone, Copy)]
struct Spot {
    terrain: Terrain,
    cost: u8,
    color: u8,
    is_portal: bool,
    /// Where its link leads, or 0.
    link: u32,
}

/// A random level with 20% walls, and as many blanks if it has bridges.
struct Level {
    spots: Vec<Spot>,
    portals: Vec<u32>,
    turn: u32,
    colors: u8,
    has_charges: bool,
}

/// The peer's search state. Cell 0, a corner of the border, stands for the portals' hub.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct State {
    cell: u32,
    /// 0 for none.
    heading: u8,
    color: u8,
    blanks_in_a_row: u8,
    charges_used: u8,
}

impl std::hash::Hash for State {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        let rest =
            u32::from_le_bytes([self.heading, self.color, self.blanks_in_a_row, self.charges_used]);
        hasher.write_u64(u64::from(rest) << 32 | u64::from(self.cell));
    }
}

impl Level {
    fn new(rng: &mut Rng, rules: &[Rule]) -> Self {
        let has = |rule| rules.contains(&rule);
        let colors = if has(Rule::Colors) { COLORS } else { 1 };
        let spot = |Cell { x, y }| Spot {
            terrain: match rng.u8(..5) {
                _ if x.min(y) == 0 || x.max(y) == SIDE - 1 => Terrain::Wall,
                0 => Terrain::Wall,
                1 if has(Rule::Bridges) => Terrain::Blank,
                _ => Terrain::Ground,
            },
            cost: if has(Rule::Weights) { rng.u8(1..=9) } else { 1 },
            color: rng.u8(..colors),
            is_portal: false,
            link: 0,
        };
        let spots = (0..SIDE * SIDE).map(cell).map(spot).collect();
        let turn = if has(Rule::Turns) { TURN } else { 0 };
        let mut level =
            Self { spots, portals: Vec::new(), turn, colors, has_charges: has(Rule::Charges) };
        for _ in 0..JUMPS {
            let [portal, from, to] = [(); 3].map(|()| level.ground(rng));
            if has(Rule::Portals) {
                level.spots[portal as usize].is_portal = true;
                level.portals.push(portal);
            }
            if has(Rule::Links) && from != to {
                level.spots[from as usize].link = to;
            }
        }
        level
    }

    fn ground(&self, rng: &mut Rng) -> u32 {
        loop {
            let index = rng.u32(..SIDE * SIDE);
            if self.spots[index as usize].terrain == Terrain::Ground {
                return index;
            }
        }
    }

    fn map(&self) -> runepath::Result<Map> {
        let mut builder = MapBuilder::new(SIDE, SIDE)?;
        let charges = self.has_charges.then_some(CHARGES.into());
        builder.rules_mut().bridge =
            Some(Bridge { cost: BRIDGE.into(), span: Some(SPAN.into()), charges });
        builder.rules_mut().turn = self.turn.into();
        let network = builder.network("portals")?;
        let colors = (0..self.colors).map(|color| builder.color(&color.to_string()));
        let colors = colors.collect::<Result<Vec<_>, _>>()?;
        for (&from, costs) in colors.iter().zip(CHANGES) {
            for (&to, cost) in colors.iter().zip(costs).filter(|&(&to, _)| to != from) {
                builder.change(from, to, cost)?;
            }
        }
        for (here, spot) in (0..).map(cell).zip(&self.spots) {
            let mut tile = Tile { terrain: spot.terrain, ..Tile::GROUND }.with_cost(spot.cost);
            tile.color =
                (spot.terrain == Terrain::Ground).then_some(colors[usize::from(spot.color)]);
            builder
                .set(here, if spot.is_portal { tile.with_portal(network, TOLL) } else { tile })?;
            if spot.link != 0 {
                builder.link(Link::new(here, cell(spot.link)).with_cost(LINK));
            }
        }
        builder.build()
    }

    fn dijkstra(&self, [start, goal]: [u32; 2]) -> Option<u32> {
        let successors = |&state: &State| {
            let exits = if state.cell == 0 { &self.portals[..] } else { &[] };
            let exits =
                exits.iter().map(move |&portal| (self.landing(portal, state.charges_used), TOLL));
            self.moves(state).into_iter().chain(exits)
        };
        dijkstra(&self.landing(start, 0), successors, |state| state.cell == goal)
            .map(|(_, cost)| cost)
    }

    fn landing(&self, cell: u32, charges_used: u8) -> State {
        State { cell, color: self.spots[cell as usize].color, charges_used, ..State::default() }
    }

    fn moves(&self, from: State) -> ArrayVec<(State, u32), { 4 * COLORS as usize + 2 }> {
        let mut moves = ArrayVec::new();
        if from.cell == 0 {
            return moves;
        }
        let may_bridge = from.blanks_in_a_row < SPAN && from.charges_used < CHARGES;
        for (heading, cell) in
            (1..).zip([from.cell + 1, from.cell + SIDE, from.cell - 1, from.cell - SIDE])
        {
            let spot = self.spots[cell as usize];
            let heading = if self.turn == 0 { 0 } else { heading };
            let turns = from.heading != 0 && from.heading != heading;
            let cost = |color: u8| {
                u32::from(spot.cost)
                    + u32::from(turns) * self.turn
                    + CHANGES[usize::from(from.color)][usize::from(color)]
            };
            match spot.terrain {
                Terrain::Ground => moves.push((
                    State { heading, ..self.landing(cell, from.charges_used) },
                    cost(spot.color),
                )),
                Terrain::Blank if may_bridge => {
                    let blanks_in_a_row = from.blanks_in_a_row + 1;
                    let charges_used = from.charges_used + u8::from(self.has_charges);
                    let bridged =
                        |color| State { cell, heading, color, blanks_in_a_row, charges_used };
                    moves.extend(
                        (0..self.colors).map(|color| (bridged(color), cost(color) + BRIDGE)),
                    );
                }
                _ => {}
            }
        }
        let here = self.spots[from.cell as usize];
        if here.is_portal {
            moves.push((self.landing(0, from.charges_used), TOLL));
        }
        if here.link != 0 {
            moves.push((self.landing(here.link, from.charges_used), LINK));
        }
        moves
    }
}
