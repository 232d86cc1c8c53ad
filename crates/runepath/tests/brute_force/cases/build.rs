//! The engine's map of a world.

use runepath::{
    Color, Cost, DoorKey, Map, MapBuilder, Mask, Network, Portal, Result, Side, Terrain, Tile,
};

use super::mix::{KEYS, NETWORKS};
use crate::oracle::{Spot, World};

/// Colours, networks and keys are named by their numbers.
struct Names {
    colors: Vec<Color>,
    networks: Vec<Network>,
    keys: Vec<DoorKey>,
}

fn numbered<T>(count: usize, mut named: impl FnMut(&str) -> T) -> impl Iterator<Item = T> {
    (0..count).map(move |number| named(&number.to_string()))
}

impl Names {
    fn tile(&self, spot: &Spot) -> Tile {
        let portal = |(network, toll): (usize, f64)| Portal {
            network: self.networks[network],
            toll: toll.into(),
        };
        Tile {
            terrain: match spot {
                Spot { wall: true, .. } => Terrain::Wall,
                Spot { blank: true, .. } => Terrain::Blank,
                _ => Terrain::Ground,
            },
            cost: spot.cost.map(Cost::from),
            color: spot.color.map(|color| self.colors[color]),
            portal: spot.portal.map(portal),
            height: spot.height,
            ice: spot.ice,
            key: spot.key.map(|key| self.keys[key]),
            door: spot.door.map(|key| self.keys[key]),
            no_exit: spot.no_exit,
            no_entry: spot.no_entry,
        }
    }
}

/// A spot as a tile of a map that [`build`] made.
pub fn tile(map: &Map, spot: &Spot) -> Tile {
    let names = Names {
        colors: numbered(map.color_names().len(), |name| map.color(name)).flatten().collect(),
        networks: numbered(NETWORKS, |name| map.network(name)).flatten().collect(),
        keys: numbered(KEYS, |name| map.key(name)).flatten().collect(),
    };
    names.tile(spot)
}

pub fn build(world: &World, by_layers: bool) -> Result<Map> {
    let mut builder = MapBuilder::new(world.width, world.height)?;
    builder.rules(world.rules);
    let names = Names {
        colors: numbered(world.colors, |name| builder.color(name)).collect::<Result<_>>()?,
        networks: numbered(NETWORKS, |name| builder.network(name)).collect::<Result<_>>()?,
        keys: numbered(KEYS, |name| builder.key(name)).collect::<Result<_>>()?,
    };
    for (&(from, to), &cost) in &world.changes {
        builder.change(names.colors[from], names.colors[to], cost)?;
    }
    if by_layers {
        lay(world, &names, &mut builder)?;
    } else {
        builder.fill(|cell| names.tile(&Spot { wall: false, ..*world.at(cell) }))?;
    }

    // A link needs ground at both ends, so the walls that suspend one go up afterwards.
    let mut walls = Mask::from_slice(&world.spots, |spot| spot.wall)?;
    let ends = || world.links.iter().flat_map(|link| [link.from, link.to]);
    ends().for_each(|end| walls.set(world.index(end), false));
    builder.walls(walls)?;
    for &link in &world.links {
        builder.link(link);
    }
    let mut map = builder.build()?;
    ends().try_for_each(|end| map.set_wall(end, world.at(end).wall))?;
    Ok(map)
}

/// Gives the builder each layer that is not empty, but for the walls.
fn lay(world: &World, names: &Names, builder: &mut MapBuilder) -> Result<()> {
    let spots = &world.spots;
    let mask = |test: &dyn Fn(&Spot) -> bool| {
        Mask::from_slice(spots, test).map(|mask| Some(mask).filter(|mask| mask.count() > 0))
    };
    if spots.iter().any(|spot| spot.cost.is_some()) {
        let cost = |spot: &Spot| spot.cost.unwrap_or(world.rules.step.as_f64());
        builder.costs(&spots.iter().map(cost).collect::<Vec<_>>())?;
    }
    if spots.iter().any(|spot| spot.height != 0.0) {
        builder.heights(&spots.iter().map(|spot| spot.height).collect::<Vec<_>>())?;
    }
    if let Some(blanks) = mask(&|spot| spot.blank)? {
        builder.blanks(blanks)?;
    }
    if let Some(ice) = mask(&|spot| spot.ice)? {
        builder.ice(ice)?;
    }
    for (number, &color) in names.colors.iter().enumerate() {
        if let Some(cells) = mask(&|spot| spot.color == Some(number))? {
            builder.paint(color, &cells)?;
        }
    }
    for (number, &key) in names.keys.iter().enumerate() {
        if let Some(cells) = mask(&|spot| spot.key == Some(number))? {
            builder.keys(key, &cells)?;
        }
        if let Some(cells) = mask(&|spot| spot.door == Some(number))? {
            builder.doors(key, &cells)?;
        }
    }
    for side in Side::ALL.iter().copied() {
        if let Some(cells) = mask(&|spot| spot.no_exit.contains(side))? {
            builder.no_exit(side, &cells)?;
        }
        if let Some(cells) = mask(&|spot| spot.no_entry.contains(side))? {
            builder.no_entry(side, &cells)?;
        }
    }
    for cell in world.cells() {
        if let Some(portal) = names.tile(world.at(cell)).portal {
            builder.set_portal(cell, portal)?;
        }
    }
    Ok(())
}
