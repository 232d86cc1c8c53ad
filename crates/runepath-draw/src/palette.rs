//! The paint of each cell, and the legend that explains it.

use runepath::{Cell, Color, Cost, MoveKind, Terrain, Tile};

use crate::paint::{self, Rgb};
use crate::scene::{Scene, Shading};
use crate::words::{amount, name_for_people, portal_label};

/// Few enough shades that a whole board usually fits a PNG palette.
const HEAT_SHADES: usize = 128;
const COST_SHADES: usize = 12;
/// The legend lists this many colours, and as many networks.
const LISTED: usize = 16;

/// One entry of the legend. Colours and networks go by their index in the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Start,
    Goal,
    Closest,
    Route,
    Jump,
    Bridged,
    Reached,
    OutOfReach,
    Wall,
    Ground,
    Costly,
    Blank,
    Color(usize),
    Portal(usize),
    Link,
}

/// What one pass over a scene's cells found, and the paints that follow from it.
pub(crate) struct Palette<'a> {
    scene: &'a Scene<'a>,
    pub colors: Vec<Named>,
    pub networks: Vec<Named>,
    heat: [Rgb; HEAT_SHADES],
    /// The shades of ground that costs more than the cheapest.
    dearer: [Rgb; COST_SHADES],
    has_walls: bool,
    has_blanks: bool,
    /// The least and the greatest cost of ground that has no colour.
    ground: Option<(Cost, Cost)>,
}

/// A colour or a portal network.
pub(crate) struct Named {
    pub name: String,
    pub paint: Rgb,
    is_shown: bool,
}

impl<'a> Palette<'a> {
    pub fn new(scene: &'a Scene<'a>) -> Self {
        let named = |names: &[String], paint: fn(&str, usize) -> Rgb| {
            let named = names.iter().enumerate().map(|(index, name)| Named {
                name: name_for_people(name),
                paint: paint(name, index),
                is_shown: false,
            });
            named.collect()
        };
        let mut palette = Self {
            scene,
            colors: named(scene.map.color_names(), paint::of_color),
            networks: named(scene.map.network_names(), paint::of_network),
            heat: std::array::from_fn(|shade| paint::heat(shade as f64 / (HEAT_SHADES - 1) as f64)),
            dearer: std::array::from_fn(|shade| {
                paint::GROUND.mix(paint::DEAREST_GROUND, (shade + 1) as f32 / COST_SHADES as f32)
            }),
            has_walls: false,
            has_blanks: false,
            ground: None,
        };
        scene.window.cells().for_each(|cell| palette.note(&scene.tile(cell)));
        for color in scene.moves().filter_map(|(_, step)| step.color) {
            palette.colors[color.index()].is_shown = true;
        }
        palette
    }

    fn note(&mut self, tile: &Tile) {
        match (tile.terrain, tile.color) {
            (Terrain::Wall, _) => return self.has_walls = true,
            (Terrain::Blank, _) => self.has_blanks = true,
            (Terrain::Ground, Some(color)) => self.colors[color.index()].is_shown = true,
            (Terrain::Ground, None) => {
                let cost = tile.cost.unwrap_or_default();
                let (least, most) = self.ground.get_or_insert((cost, cost));
                if cost < *least {
                    *least = cost;
                } else if cost > *most {
                    *most = cost;
                }
            }
        }
        if let Some(portal) = &tile.portal {
            self.networks[portal.network.index()].is_shown = true;
        }
    }

    /// The paint of a cell under the scene's shading.
    pub fn paint(&self, cell: Cell) -> Rgb {
        let tile = self.scene.tile(cell);
        if tile.terrain == Terrain::Wall {
            return paint::WALL;
        }
        match &self.scene.shading {
            Shading::None => self.own_paint(&tile),
            Shading::Reach(field) => match (field.get(cell), tile.color) {
                (None, _) => self.own_paint(&tile).mix(paint::OUT_OF_REACH, 0.7),
                (Some(_), None) => self.own_paint(&tile).mix(paint::REACHED, 0.75),
                (Some(_), Some(_)) => self.own_paint(&tile),
            },
            Shading::Heat { field, dearest } => {
                field.get(cell).map_or(paint::OUT_OF_REACH, |cost| self.heat(share(cost, *dearest)))
            }
        }
    }

    /// The paint of a blank that was bridged in a colour: paler than ground of that colour.
    pub fn bridge(&self, color: Color) -> Rgb {
        self.colors[color.index()].paint.mix(paint::PAPER, 0.4)
    }

    pub fn heat(&self, share: f64) -> Rgb {
        self.heat[(share * (HEAT_SHADES - 1) as f64) as usize]
    }

    fn own_paint(&self, tile: &Tile) -> Rgb {
        match (tile.terrain, tile.color, &tile.portal) {
            (Terrain::Blank, ..) => paint::BLANK,
            (_, Some(color), _) => self.colors[color.index()].paint,
            (.., Some(portal)) => self.portal_paint(portal.network.index()),
            _ => self.ground_paint(tile.cost.unwrap_or_default()),
        }
    }

    fn portal_paint(&self, network: usize) -> Rgb {
        paint::GROUND.mix(self.networks[network].paint, 0.3)
    }

    fn ground_paint(&self, cost: Cost) -> Rgb {
        match self.ground {
            Some((least, most)) if cost > least => {
                let share = (cost.as_f64() - least.as_f64()) / (most.as_f64() - least.as_f64());

                self.dearer[(share.min(1.0) * (COST_SHADES - 1) as f64) as usize]
            }
            _ => paint::GROUND,
        }
    }

    /// The cost that goes without saying: that of all plain ground, or else the map's step.
    fn usual_cost(&self) -> Cost {
        match self.ground {
            Some((least, most)) if least == most => least,
            _ => self.scene.map.rules().step,
        }
    }

    /// The cost of a tile, unless it is the usual one.
    pub fn notable_cost(&self, tile: &Tile) -> Option<Cost> {
        tile.cost.filter(|&cost| cost != self.usual_cost())
    }

    /// The paint of the cells that a key stands for, or that its sign is drawn on.
    pub fn backdrop(&self, key: Key) -> Rgb {
        match key {
            Key::Wall => paint::WALL,
            Key::Blank => paint::BLANK,
            Key::Ground => self.ground_paint(self.usual_cost()),
            Key::Costly => paint::DEAREST_GROUND,
            Key::Reached => paint::GROUND.mix(paint::REACHED, 0.75),
            Key::OutOfReach => paint::OUT_OF_REACH,
            Key::Color(color) => self.colors[color].paint,
            Key::Portal(network) => self.portal_paint(network),
            _ => paint::GROUND,
        }
    }

    /// The keys for what the scene holds, each with its label.
    pub fn legend(&self) -> Vec<(Key, String)> {
        let scene = self.scene;
        let is_heat = matches!(scene.shading, Shading::Heat { .. });
        let is_reach = matches!(scene.shading, Shading::Reach(_));
        let (least, most) = self.ground.unwrap_or((Cost::ZERO, Cost::ZERO));
        let has_ground = !is_heat && self.ground.is_some();
        let cost_range = format!("ground by cost, {} to {}", amount(least), amount(most));
        let ground = format!("ground, cost {}", amount(self.usual_cost()));
        let has_bridges = scene.moves().any(|(_, step)| step.kind == MoveKind::Bridge);
        let fixed = [
            (!scene.starts.is_empty(), Key::Start, if is_heat { "source" } else { "start" }),
            (!scene.goals.is_empty(), Key::Goal, if is_heat { "target" } else { "goal" }),
            (scene.closest().is_some(), Key::Closest, "closest approach"),
            (scene.moves().next().is_some(), Key::Route, "route"),
            (scene.jumps().next().is_some(), Key::Jump, "ends of a jump"),
            (has_bridges, Key::Bridged, "bridged blank"),
            (is_reach, Key::Reached, "within reach"),
            (is_reach || self.has_gaps(), Key::OutOfReach, &scene.unreached()),
            (self.has_walls, Key::Wall, "wall"),
            (has_ground && (least..=most).contains(&self.usual_cost()), Key::Ground, &ground),
            (has_ground && least != most, Key::Costly, &cost_range),
            (!is_heat && self.has_blanks, Key::Blank, "blank"),
            (scene.map.links().len() > 0, Key::Link, "link"),
        ];
        let fixed =
            fixed.into_iter().filter(|entry| entry.0).map(|(_, key, label)| (key, label.into()));
        let colors = listed(&self.colors).filter(|_| !is_heat);
        let colors = colors.map(|(index, name)| (Key::Color(index), name.to_owned()));
        let networks =
            listed(&self.networks).map(|(index, name)| (Key::Portal(index), portal_label(name)));
        fixed.chain(colors).chain(networks).collect()
    }

    /// Whether a heat map has cells, other than walls, without a cost.
    fn has_gaps(&self) -> bool {
        let Shading::Heat { field, .. } = self.scene.shading else { return false };
        let is_gap =
            |cell| field.get(cell).is_none() && self.scene.tile(cell).terrain != Terrain::Wall;
        self.scene.window.cells().any(is_gap)
    }
}

fn listed(all: &[Named]) -> impl Iterator<Item = (usize, &str)> {
    let shown = all.iter().enumerate().filter(|(_, named)| named.is_shown);
    shown.map(|(index, named)| (index, named.name.as_str())).take(LISTED)
}

/// Where `cost` lies between nothing and `dearest`, from 0 to 1.
pub(crate) fn share(cost: Cost, dearest: Cost) -> f64 {
    cost.as_f64() / dearest.as_f64().max(f64::MIN_POSITIVE)
}
