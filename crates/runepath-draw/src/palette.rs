//! What one pass over a scene's cells finds, and the paint of each cell that follows from it.

use std::collections::HashSet;

use runepath::{Cell, Color, Cost, Terrain, Tile};

use crate::barriers::{Barrier, barriers};
use crate::paint::{self, Rgb};
use crate::scene::{Scene, Shading};
use crate::words::name_for_people;

/// Few enough shades that a whole board usually fits a PNG palette.
const HEAT_SHADES: usize = 128;
const COST_SHADES: usize = 12;
const HEIGHT_SHADES: f64 = 16.0;
/// A window with a longer side has no room for an arrow in each cell.
const MOST_FLOWING: u32 = 120;

pub(crate) struct Palette<'a> {
    scene: &'a Scene<'a>,
    pub colors: Vec<Named>,
    pub networks: Vec<Named>,
    pub keys: Vec<Named>,
    heat: [Rgb; HEAT_SHADES],
    /// The shades of ground that costs more than the cheapest.
    dearer: [Rgb; COST_SHADES],
    pub has_walls: bool,
    pub has_blanks: bool,
    pub has_ice: bool,
    /// By key.
    pub has_door: [bool; runepath::MAX_KEYS],
    /// The least and the greatest cost of plain ground.
    pub ground: Option<(Cost, Cost)>,
    /// The least and the greatest height.
    pub heights: [f64; 2],
    pub barriers: Vec<Barrier>,
    /// The next move from each cell of a field towards targets, where there is a single one.
    pub flow: Vec<Next>,
}

/// A colour, a portal network or a key.
pub(crate) struct Named {
    pub name: String,
    pub paint: Rgb,
    /// What tells a colour or a key from the others without its hue.
    pub letter: Option<char>,
    pub is_shown: bool,
}

pub(crate) struct Next {
    pub from: Cell,
    pub to: Cell,
    /// None for a jump.
    pub offset: Option<[i32; 2]>,
}

impl<'a> Palette<'a> {
    pub fn new(scene: &'a Scene<'a>) -> Self {
        let named = |names: &[String], paint: fn(&str, usize) -> Rgb| {
            let named = names.iter().enumerate().map(|(index, name)| Named {
                name: name_for_people(name),
                paint: paint(name, index),
                letter: None,
                is_shown: false,
            });
            named.collect()
        };
        let mut palette = Self {
            scene,
            colors: named(scene.map.color_names(), paint::of_color),
            networks: named(scene.map.network_names(), paint::of_network),
            keys: named(scene.map.key_names(), paint::of_key),
            heat: std::array::from_fn(|shade| paint::heat(shade as f64 / (HEAT_SHADES - 1) as f64)),
            dearer: std::array::from_fn(|shade| {
                paint::GROUND.mix(paint::DEAREST_GROUND, (shade + 1) as f32 / COST_SHADES as f32)
            }),
            has_walls: false,
            has_blanks: false,
            has_ice: false,
            has_door: Default::default(),
            ground: None,
            heights: [f64::INFINITY, f64::NEG_INFINITY],
            barriers: barriers(scene.map, scene.window),
            flow: flow(scene),
        };
        if matches!(scene.shading, Shading::Heat { .. }) && !scene.window.has_signs() {
            // A large heat map shows nothing else of its tiles.
            palette.has_walls = scene.window.cells().any(|cell| scene.is_wall(cell));
        } else {
            scene.window.cells().for_each(|cell| palette.note(&scene.tile(cell)));
        }
        for color in scene.moves().filter_map(|(_, step)| step.color) {
            palette.colors[color.index()].is_shown = true;
        }
        palette.give_letters();
        palette
    }

    #[inline(always)]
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
        for key in [tile.key, tile.door].into_iter().flatten() {
            self.keys[key.index()].is_shown = true;
        }
        if let Some(door) = tile.door {
            self.has_door[door.index()] = true;
        }
        self.has_ice |= tile.ice;
        self.heights = [self.heights[0].min(tile.height), self.heights[1].max(tile.height)];
    }

    /// Each key and colour takes its initial if that is free, then another of its letters, then any.
    /// Doors and bridges show the capital, so maps that have them keep those of the pins out of use.
    fn give_letters(&mut self) {
        let has_capitals = self.scene.map.rules().bridge.is_some() || !self.keys.is_empty();
        let mut free: Vec<char> =
            ('a'..='z').filter(|&c| !(has_capitals && "sgx".contains(c))).collect();
        for named in [&mut self.keys, &mut self.colors] {
            for choices in [1, usize::MAX] {
                for Named { name, letter, .. } in named.iter_mut().filter(|n| n.letter.is_none()) {
                    let mut wanted = name.chars().chain('a'..='z').take(choices);
                    let place =
                        wanted.find_map(|c| free.iter().position(|f| f.eq_ignore_ascii_case(&c)));
                    *letter = place.map(|place| free.remove(place));
                }
            }
        }
    }

    /// The paint of a cell under the scene's shading.
    pub fn paint(&self, cell: Cell) -> Rgb {
        if self.scene.is_wall(cell) {
            return paint::WALL;
        }
        let own = || self.own_paint(cell, &self.scene.tile(cell));
        match &self.scene.shading {
            Shading::None => own(),
            Shading::Reach(field) => match (field.get(cell), self.scene.tile(cell).color) {
                (None, _) => own().mix(paint::OUT_OF_REACH, 0.7),
                (Some(_), None) => own().mix(paint::REACHED, 0.75),
                (Some(_), Some(_)) => own(),
            },
            Shading::Heat { field, dearest } => match (self.scene.owner(cell), field.get(cell)) {
                (Some(owner), _) => paint::of_territory(owner),
                (None, Some(cost)) => self.heat(share(cost, *dearest)),
                (None, None) => paint::OUT_OF_REACH,
            },
        }
    }

    /// The paint of a blank that was bridged in a colour: paler than ground of that colour.
    pub fn bridge(&self, color: Color) -> Rgb {
        self.colors[color.index()].paint.mix(paint::PAPER, 0.4)
    }

    pub fn heat(&self, share: f64) -> Rgb {
        self.heat[(share * (HEAT_SHADES - 1) as f64) as usize]
    }

    #[inline(always)]
    fn own_paint(&self, cell: Cell, tile: &Tile) -> Rgb {
        let mut paint = match (tile.terrain, tile.color, &tile.portal, tile.key.or(tile.door)) {
            (Terrain::Blank, ..) => paint::BLANK,
            (_, Some(color), ..) => self.colors[color.index()].paint,
            (_, _, Some(portal), _) => self.portal_paint(portal.network.index()),
            _ if tile.ice => paint::ICE,
            (.., Some(key)) => self.key_paint(key.index()),
            _ => self.ground_paint(tile.cost.unwrap_or_default()),
        };
        if let Some(share) = self.relief(tile) {
            let shade = (share * HEIGHT_SHADES).round() / HEIGHT_SHADES;
            paint = paint.mix(paint::HIGHEST, paint::RELIEF * shade as f32);
        }
        if self.scene.extra(cell).is_some() {
            paint = paint::with_extra(paint);
        }
        self.scene.zones_at(cell).next().map_or(paint, |zone| zone.tint(paint))
    }

    pub fn has_relief(&self) -> bool {
        self.heights[0] < self.heights[1]
    }

    /// Where a tile's height lies between the least and the greatest, from 0 to 1.
    pub fn relief(&self, tile: &Tile) -> Option<f64> {
        let [lowest, highest] = self.heights;
        self.has_relief().then(|| (tile.height - lowest) / (highest - lowest))
    }

    pub fn portal_paint(&self, network: usize) -> Rgb {
        paint::GROUND.mix(self.networks[network].paint, 0.3)
    }

    pub fn key_paint(&self, key: usize) -> Rgb {
        paint::GROUND.mix(self.keys[key].paint, 0.25)
    }

    pub fn ground_paint(&self, cost: Cost) -> Rgb {
        match self.ground {
            Some((least, most)) if cost > least => {
                let share = (cost.as_f64() - least.as_f64()) / (most.as_f64() - least.as_f64());
                self.dearer[(share.min(1.0) * (COST_SHADES - 1) as f64) as usize]
            }
            _ => paint::GROUND,
        }
    }

    /// The cost that goes without saying: that of all plain ground, or else the map's step.
    pub fn usual_cost(&self) -> Cost {
        match self.ground {
            Some((least, most)) if least == most => least,
            _ => self.scene.map.rules().step,
        }
    }

    /// The cost of a tile, unless it is the usual one.
    pub fn notable_cost(&self, tile: &Tile) -> Option<Cost> {
        tile.cost.filter(|&cost| cost != self.usual_cost())
    }
}

fn flow(scene: &Scene) -> Vec<Next> {
    let Shading::Heat { field, .. } = scene.shading else { return Vec::new() };
    let is_wanted = field.is_towards() && scene.window.longer_side() <= MOST_FLOWING;
    // Under rules that the walker must remember there is no flow, and the costs are shown alone.
    let Some(Ok(flow)) = is_wanted.then(|| field.flow(scene.map)) else { return Vec::new() };
    let forced = scene.map.links().filter(|link| link.forced);
    let landings: HashSet<_> = forced
        .flat_map(|link| [Some([link.from, link.to]), link.two_way.then_some([link.to, link.from])])
        .flatten()
        .collect();
    let next = |from| {
        let to = flow.next(from)?;
        let steps = scene.map.steps_from(from);
        let direct = steps.iter().find(|&&(_, cell)| cell == to);
        let step =
            direct.or_else(|| steps.iter().find(|&&(_, cell)| landings.contains(&[cell, to])));
        Some(Next { from, to, offset: step.map(|&(offset, _)| offset) })
    };
    scene.window.cells().filter_map(next).collect()
}

/// Where `cost` lies between nothing and `dearest`, from 0 to 1.
pub(crate) fn share(cost: Cost, dearest: Cost) -> f64 {
    cost.as_f64() / dearest.as_f64().max(f64::MIN_POSITIVE)
}
