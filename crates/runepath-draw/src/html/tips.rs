//! What the page's tooltip says of a cell.
//!
//! What a move pays depends on where it comes from and on what the walker remembers. So no price
//! is worked out from a tile here: each is that of a real move, as the engine's replay itemised it.

use std::collections::{BTreeMap, HashMap};

use runepath::{Cell, Color, Cost, DoorKey, Field, Network, Side, Sides, Terrain, Tile};

use crate::bill::Bill;
use crate::palette::Palette;
use crate::scene::Scene;
use crate::words::{amount, capitalised, portal_label};

/// In a field of more cells, tracing a route to each would take too long.
const MOST_TRACED: usize = 4096;
const MOST_LINKS: usize = 2000;

/// All of a tile that its words depend on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Kind {
    terrain: Terrain,
    color: Option<Color>,
    network: Option<Network>,
    ice: bool,
    key_and_door: [Option<DoorKey>; 2],
    closed: [Sides; 2],
}

impl Kind {
    pub fn of(tile: &Tile) -> Self {
        Self {
            terrain: tile.terrain,
            color: tile.color,
            network: tile.portal.map(|portal| portal.network),
            ice: tile.ice,
            key_and_door: [tile.key, tile.door],
            closed: [tile.no_exit, tile.no_entry],
        }
    }
}

pub(super) struct Tips<'a> {
    pub scene: &'a Scene<'a>,
    palette: &'a Palette<'a>,
    /// Whether every cost on the page is an integer.
    pub is_whole: bool,
    costs: Option<&'a Field>,
    ways: HashMap<Cell, String>,
}

impl<'a> Tips<'a> {
    pub fn new(scene: &'a Scene, palette: &'a Palette, costs: Option<&'a Field>) -> Self {
        let mut ways = costs.map(|field| last_moves(scene, field)).unwrap_or_default();
        let next = |to| format!("Next move to {}", scene.notation.cell(to));
        ways.extend(palette.flow.iter().map(|step| (step.from, next(step.to))));
        let is_whole = scene.map.is_whole()
            && costs.is_none_or(Field::is_whole)
            && scene.bill.iter().all(|bill| matches!(bill.route.cost, Cost::Int(_)));
        Self { scene, palette, is_whole, costs, ways }
    }

    /// What a tile is, and on further lines what is special about it.
    pub fn kind(&self, tile: &Tile) -> String {
        let key = |key: DoorKey| &self.palette.keys[key.index()].name;
        let nouns = [
            tile.portal
                .map(|portal| portal_label(&self.palette.networks[portal.network.index()].name)),
            tile.door.map(|door| format!("door \"{}\"", key(door))),
            tile.key.map(|held| format!("key \"{}\"", key(held))),
            tile.ice.then(|| "ice".into()),
        ];
        let nouns: Vec<_> = nouns.into_iter().flatten().collect();
        let noun = if nouns.is_empty() { tile.terrain.to_string() } else { nouns.join(", ") };
        let mut text = match tile.color {
            Some(color) => format!("{} {noun}", self.palette.colors[color.index()].name),
            None => noun,
        };
        if tile.terrain == Terrain::Blank && self.scene.map.rules().bridge.is_none() {
            text += "\nThis map has no bridges";
        }
        for (label, sides) in [("No exit", tile.no_exit), ("No entry", tile.no_entry)] {
            if !sides.is_empty() {
                let names: Vec<_> = sides.iter().map(Side::name).collect();
                text += &format!("\n{label} by {}", names.join(", "));
            }
        }
        text
    }

    /// A blank's own cost is never all that it takes to enter, so it is given only if unusual.
    pub fn own_cost(&self, tile: &Tile) -> Option<Cost> {
        if tile.terrain == Terrain::Blank { self.palette.notable_cost(tile) } else { tile.cost }
    }

    pub fn cheapest(&self, cell: Cell) -> Option<Cost> {
        self.costs?.get(cell)
    }

    /// False if no cell has a [`way`](Self::way).
    pub fn has_ways(&self) -> bool {
        !(self.ways.is_empty() && self.scene.options.is_empty() && self.scene.owners.is_none())
    }

    pub fn way(&self, cell: Cell) -> Option<String> {
        let scene = self.scene;
        let zones = scene.zones_at(cell).map(|zone| capitalised(zone.label()));
        let extra = scene.extra(cell).map(|extra| format!("Extra cost {}", amount(extra)));
        let owner = scene.owner(cell).map(|owner| format!("In territory {owner}"));
        let way = self.ways.get(&cell).cloned();
        zones.chain(extra).chain(owner).chain(way).reduce(|text, line| text + "\n" + &line)
    }

    pub fn unreached(&self) -> Option<String> {
        self.costs.map(|_| capitalised(&self.scene.unreached()))
    }

    /// The cells that a reader will ask about first.
    pub fn landmarks(&self) -> impl Iterator<Item = Cell> {
        let scene = self.scene;
        let ends = scene.bill.iter().flat_map(|bill| [bill.route.start, bill.route.end()]);
        let pins = scene.goals.iter().chain(&scene.starts).copied();
        let walked = scene.moves().map(|(_, step)| step.to);
        ends.chain(pins).chain(walked).filter(|&cell| scene.window.contains(cell))
    }

    /// Lines on single cells, by `x,y`.
    pub fn remarks(&self) -> BTreeMap<String, Vec<String>> {
        let mut remarks = BTreeMap::<_, Vec<_>>::new();
        let mut add =
            |Cell { x, y }, line| remarks.entry(format!("{x},{y}")).or_default().push(line);
        for link in self.scene.map.links().take(MOST_LINKS) {
            let cost = amount(link.cost);
            for (here, there, leaves) in
                [(link.from, link.to, true), (link.to, link.from, link.two_way)]
            {
                let there = self.scene.notation.cell(there);
                let line = match (leaves, link.forced) {
                    (true, true) => format!("A step here forces the link to {there}, cost {cost}"),
                    (true, false) => format!("Link to {there}, cost {cost}"),
                    (false, true) => format!("Forced link from {there}, cost {cost}"),
                    (false, false) => format!("Link from {there}, cost {cost}"),
                };
                add(here, line);
            }
        }
        remarks
    }
}

/// For each cell of a small field from sources, what the last move of a cheapest route there pays.
fn last_moves(scene: &Scene, field: &Field) -> HashMap<Cell, String> {
    let mut cells: Vec<_> = field.iter().take(MOST_TRACED + 1).collect();
    let mut ways = HashMap::new();
    if field.is_towards() || cells.len() > MOST_TRACED {
        return ways;
    }
    // The route to a dear cell serves the cells that it passes too, which saves most of the tracing.
    cells.sort_by(|a, b| b.1.as_f64().total_cmp(&a.1.as_f64()));
    for (cell, _) in cells {
        if ways.contains_key(&cell) {
            continue;
        }
        let Ok(Some(route)) = field.route(scene.map, cell) else { continue };
        let Ok(bill) = Bill::new(scene.map, &scene.options, &route) else { continue };
        for (index, ((from, step), total)) in bill.moves().zip(bill.totals()).enumerate() {
            if index + 1 == route.moves.len() || field.get(step.to) == Some(total) {
                ways.entry(step.to).or_insert_with(|| {
                    let (from, cost) = (scene.notation.cell(from), amount(step.cost));
                    format!("From {from} it pays {cost}: {}", bill.charges(index))
                });
            }
        }
    }
    // The page tells what the scene's own route pays on these.
    scene.moves().for_each(|(_, step)| drop(ways.remove(&step.to)));
    ways
}
