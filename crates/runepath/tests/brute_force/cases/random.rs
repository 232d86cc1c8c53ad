//! Random cases: a world with its own mix of rules, some edits, and a question.

use fastrand::Rng;
use runepath::{Cell, Link, Moves, Sides};

use super::case::Case;
use super::edit::Edit;
use super::mix::{KEYS, Mix, NETWORKS, Rule, Size, pick};
use super::shapes::{dimensions, wall_pattern};
use crate::oracle::{Options, Spot, World, compass};

impl Case {
    pub fn random(seed: u64, size: Size) -> Self {
        let rng = &mut Rng::with_seed(seed).fork();
        let mix = Mix::random(rng, size);
        let world = random_world(rng, &mix, size);

        let (mut edited, mut edits) = (world.clone(), Vec::new());
        for _ in 0..pick(rng, &[0, 0, 0, 1, 2, 5]) {
            for edit in random_edits(rng, &mix, &edited) {
                edit.apply_to_world(&mut edited);
                edits.push(edit);
            }
        }

        let [starts, goals] = [true, false].map(|is_start| {
            let count = if rng.u8(..60) == 0 { 0 } else { pick(rng, &[1, 1, 1, 1, 1, 2, 2, 3, 9]) };
            let end = |_| {
                let on_ground = is_start || rng.u8(..8) > 0;
                let cell = if on_ground { ground(rng, &edited) } else { any_cell(rng, &edited) };
                (
                    cell,
                    if mix.has(Rule::Initial) && rng.u8(..4) > 0 {
                        mix.surcharge(rng)
                    } else {
                        0.0
                    },
                )
            };
            (0..count).map(end).collect::<Vec<_>>()
        });
        let ends: Vec<Cell> = starts.iter().chain(&goals).map(|&(cell, _)| cell).collect();
        let options = random_options(rng, &mix, &edited, &ends);
        Self { world, edits, starts, goals, options, by_layers: rng.bool(), seed: rng.u64(..) }
    }
}

fn any_cell(rng: &mut Rng, world: &World) -> Cell {
    Cell::new(rng.u32(..world.width), rng.u32(..world.height))
}

/// Ground, unless there is hardly any.
fn ground(rng: &mut Rng, world: &World) -> Cell {
    let mut tries = (0..30).map(|_| any_cell(rng, world));
    tries.find(|&cell| world.at(cell).is_ground()).unwrap_or(Cell::new(0, 0))
}

/// How often each thing occurs in one world.
struct Shares {
    costs: f64,
    colors: f64,
    blanks: f64,
    ice: f64,
    closed_sides: f64,
    portals: f64,
    networks: usize,
    keys: f64,
    doors: f64,
    /// The first key and the number of them.
    key_names: (usize, usize),
    heights: &'static [f64],
}

impl Shares {
    fn random(rng: &mut Rng, mix: &Mix, world: &World) -> Self {
        let mut share = |rule, shares: &[f64]| if mix.has(rule) { pick(rng, shares) } else { 0.0 };
        let few = |count: f64| count / (world.spots.len() as f64 + count);
        let most_keys = if world.spots.len() > 100 { 2 } else { 4 };
        Self {
            costs: share(Rule::Costs, &[0.02, 0.3, 0.8, 1.0]),
            colors: share(Rule::Colors, if mix.is_like_runes { &[1.0] } else { &[0.6, 1.0] }),
            blanks: share(Rule::Blanks, &[0.1, 0.3, 0.5]),
            ice: share(Rule::Ice, &[0.1, 0.4, 0.9]),
            closed_sides: share(Rule::ClosedSides, &[0.02, 0.1, 0.25]),
            portals: share(Rule::Portals, &[few(3.0), few(6.0), few(30.0).min(0.3)]),
            keys: share(Rule::Keys, &[few(2.0), few(5.0)]),
            doors: share(Rule::Keys, &[0.0, few(3.0), 0.1, 0.2]),
            networks: if mix.is_like_a_maze { 1 } else { rng.usize(1..=NETWORKS) },
            key_names: (rng.usize(..=KEYS - most_keys), rng.usize(1..=most_keys)),
            heights: match rng.u8(..4) {
                _ if !mix.has(Rule::Heights) => &[0.0],
                0 => &[0.0, 0.0, 0.5, 1.25, -1.0, 2.0],
                1 => &[1000.0, 1001.0, 1002.0, 1300.0],
                _ => &[0.0, 1.0, 2.0, 3.0, -2.0],
            },
        }
    }
}

/// What comes in patches on some worlds: all but walls, jumps, keys and doors.
fn random_terrain(rng: &mut Rng, mix: &Mix, shares: &Shares, world: &World) -> Spot {
    let blank = rng.f64() < shares.blanks;
    let sides =
        compass(if world.rules.moves == Moves::Eight { &Moves::Four } else { &world.rules.moves });
    let [no_exit, no_entry]: [Sides; 2] = [(); 2]
        .map(|()| sides.iter().copied().filter(|_| rng.f64() < shares.closed_sides).collect());
    Spot {
        blank,
        cost: (rng.f64() < shares.costs).then(|| mix.price(rng)),
        color: rng.choice(0..world.colors).filter(|_| !blank && rng.f64() < shares.colors),
        height: pick(rng, shares.heights),
        ice: !blank && rng.f64() < shares.ice,
        no_exit,
        no_entry: if rng.bool() { no_exit } else { no_entry },
        ..Spot::default()
    }
}

fn furnish(rng: &mut Rng, mix: &Mix, shares: &Shares, spot: Spot) -> Spot {
    if spot.blank {
        return spot;
    }
    let (first, count) = shares.key_names;
    let [key, door] = [shares.keys, shares.doors]
        .map(|share| (rng.f64() < share).then(|| first + rng.usize(..count)));
    let portal =
        (rng.f64() < shares.portals).then(|| (rng.usize(..shares.networks), mix.price(rng)));
    Spot { key, door: door.filter(|_| portal.is_none()), portal, ..spot }
}

fn random_world(rng: &mut Rng, mix: &Mix, size: Size) -> World {
    let rules = mix.map_rules(rng);
    let [width, height] = dimensions(rng, size, &rules);
    let colors = match mix.has(Rule::Colors) {
        true if mix.is_like_runes => rng.usize(2..=5),
        true if mix.has(Rule::Blanks) => pick(rng, &[1, 2, 2, 3, 3, 5, 6]),
        true => pick(rng, &[1, 2, 3, 4, 5, 9, 17, 40]),
        false => 0,
    };
    let spots = vec![Spot::default(); (width * height) as usize];
    let mut world =
        World { width, height, rules, spots, colors, changes: [].into(), links: Vec::new() };
    for _ in 0..if mix.is_like_runes { 0 } else { rng.usize(..=colors * colors.min(4)) } {
        let (from, to) = (rng.usize(..colors), rng.usize(..colors));
        if from != to {
            world.changes.insert((from, to), mix.price_or_ban(rng));
        }
    }

    let (shares, is_wall) =
        (Shares::random(rng, mix, &world), wall_pattern(rng, size, [width, height]));
    let patch = if size == Size::Tiny { 1 } else { pick(rng, &[1, 1, 3, 10]) };
    let patches: Vec<Spot> =
        world.cells().map(|_| random_terrain(rng, mix, &shares, &world)).collect();
    for cell in world.cells() {
        let terrain = patches[world.index(Cell::new(cell.x / patch, cell.y / patch))];
        *world.at_mut(cell) = Spot { wall: is_wall(cell), ..furnish(rng, mix, &shares, terrain) };
    }
    for _ in 0..if mix.has(Rule::Links) { pick(rng, &[1, 2, 3, 5, 12]) } else { 0 } {
        Edit::AddLink(random_link(rng, mix, &world)).apply_to_world(&mut world);
    }
    world
}

fn random_link(rng: &mut Rng, mix: &Mix, world: &World) -> Link {
    let [from, to] = [(); 2].map(|()| ground(rng, world));
    let cost = if mix.is_like_a_maze { 0.0 } else { mix.price(rng) };
    Link { from, to, cost: cost.into(), two_way: rng.bool(), forced: rng.bool() }
}

/// An edit, often followed by one that undoes it. It may be one that the rules refuse.
fn random_edits(rng: &mut Rng, mix: &Mix, world: &World) -> Vec<Edit> {
    let mix = &if rng.bool() { mix.widened(rng) } else { mix.clone() };
    let old_link = rng.choice(&world.links);
    let cell = match old_link {
        Some(link) if rng.u8(..3) == 0 => pick(rng, &[link.from, link.to]),
        _ => any_cell(rng, world),
    };
    let old = *world.at(cell);
    let restore = Edit::SetTile(cell, Spot { blank: old.blank && !old.wall, ..old });
    let (edit, undo) = match (rng.u8(..12), old_link) {
        (0 | 1, _) => (Edit::SetCost(cell, mix.price(rng)), restore),
        (2..5, _) => (Edit::SetWall(cell, !old.wall), Edit::SetWall(cell, old.wall)),
        (5 | 6, _) => {
            let link = random_link(rng, mix, world);
            (Edit::AddLink(link), Edit::RemoveLink(link.from, link.to))
        }
        (7, Some(&link)) => (Edit::RemoveLink(link.from, link.to), Edit::AddLink(link)),
        (7, None) => (Edit::Copy, Edit::ReleaseMemory),
        _ => {
            let mut shares = Shares::random(rng, mix, world);
            for rare in [&mut shares.portals, &mut shares.keys, &mut shares.doors] {
                *rare = if *rare > 0.0 { 0.4 } else { 0.0 };
            }
            let terrain = random_terrain(rng, mix, &shares, world);
            let spot = furnish(rng, mix, &shares, terrain);
            (Edit::SetTile(cell, Spot { wall: !spot.blank && rng.u8(..6) == 0, ..spot }), restore)
        }
    };
    if rng.u8(..3) == 0 { vec![edit, undo] } else { vec![edit] }
}

/// The listed cells are often the `ends` of the question, where the rules have their exceptions.
fn random_options(rng: &mut Rng, mix: &Mix, world: &World, ends: &[Cell]) -> Options {
    let cells = |rng: &mut Rng, rule, most: usize| -> Vec<Cell> {
        let count = if mix.has(rule) { rng.usize(1..=most) } else { 0 };
        let mut cells: Vec<Cell> = (0..count).map(|_| any_cell(rng, world)).collect();
        cells.extend(rng.choice(ends).filter(|_| count > 0 && rng.u8(..4) == 0));
        cells
    };
    let some = (world.spots.len() / 6).clamp(1, 50);
    let [avoid, stop_at, no_end] =
        [Rule::Avoid, Rule::StopAt, Rule::NoEnd].map(|rule| cells(rng, rule, some));
    let most = pick(rng, &[some, world.spots.len()]);
    let extra = cells(rng, Rule::Extra, most);
    let is_whole = rng.u8(..3) > 0;
    let mut surcharge = || if is_whole { mix.surcharge(rng).floor() } else { mix.surcharge(rng) };
    let extra = extra.into_iter().map(|cell| (cell, surcharge())).collect();
    Options { avoid, stop_at, no_end, extra, facing: mix.facing(rng, &world.rules.moves) }
}
