//! What the characters of a grid stand for.

use std::collections::BTreeMap;

use runepath::{Cost, MapBuilder, Moves, Portal, Sides, Terrain, Tile};

use crate::quote::listing;
use crate::{Entry, Error, Result};

/// The space, and what a web page turns it into. They are one tile unless a legend parts them.
pub const SPACES: [char; 3] = [' ', '\u{a0}', '\u{3000}'];

/// The meaning of each character.
pub type Legend = BTreeMap<char, Definition>;

/// A tile as a file defines it, with names in place of a map's colours and networks.
#[derive(Clone)]
pub struct Definition {
    pub terrain: Terrain,
    pub cost: Option<Cost>,
    pub color: Option<String>,
    /// The network and the toll.
    pub portal: Option<(String, Cost)>,
    pub height: f64,
    pub ice: bool,
    pub key: Option<String>,
    pub door: Option<String>,
    pub no_exit: Sides,
    pub no_entry: Sides,
    pub start: bool,
    pub goal: bool,
    /// The keys that it was read from, for faults that show only on a whole map.
    pub written: Vec<Entry>,
}

impl Definition {
    pub const KEYS: &[&str] = &[
        "wall", "blank", "cost", "color", "portal", "toll", "height", "ice", "key", "door",
        "no_exit", "no_entry", "fence", "start", "goal",
    ];

    pub const fn of(terrain: Terrain) -> Self {
        Self {
            terrain,
            cost: None,
            color: None,
            portal: None,
            height: 0.0,
            ice: false,
            key: None,
            door: None,
            no_exit: Sides::NONE,
            no_entry: Sides::NONE,
            start: false,
            goal: false,
            written: Vec::new(),
        }
    }

    /// Reads a table of a tile's keys.
    pub fn read(table: &Entry) -> Result<Self> {
        let entries = table.table()?;
        let mut tile = Self { written: entries.to_vec(), ..Self::of(Terrain::Ground) };
        let (mut wall, mut blank, mut network, mut toll) = (false, false, None, Cost::ZERO);
        for entry in entries {
            match entry.key.as_str() {
                "wall" => wall = entry.flag()?,
                "blank" => blank = entry.flag()?,
                "cost" => tile.cost = Some(entry.cost()?),
                "color" => tile.color = Some(entry.name()?),
                "portal" => network = Some(entry.name()?),
                "toll" => toll = entry.cost()?,
                "height" => {
                    let height = Some(entry.number()?.as_f64()).filter(|height| height.is_finite());
                    tile.height = height.ok_or_else(|| entry.expected("a finite number"))?;
                }
                "ice" => tile.ice = entry.flag()?,
                "key" => tile.key = Some(entry.name()?),
                "door" => tile.door = Some(entry.name()?),
                "no_exit" => tile.no_exit = tile.no_exit | entry.sides()?,
                "no_entry" => tile.no_entry = tile.no_entry | entry.sides()?,
                "fence" => {
                    let sides = entry.sides()?;
                    (tile.no_exit, tile.no_entry) = (tile.no_exit | sides, tile.no_entry | sides);
                }
                "start" => tile.start = entry.flag()?,
                "goal" => tile.goal = entry.flag()?,
                _ => return Err(entry.unknown_inner_key(Self::KEYS)),
            }
        }
        for entry in entries {
            let conflict = match entry.key.as_str() {
                "wall" => continue,
                _ if wall => "a wall",
                "color" | "portal" | "key" | "door" if blank => "a blank",
                "ice" if blank && tile.ice => "a blank",
                "door" if network.is_some() => "a tile with `portal`",
                "start" if blank && tile.start => "a blank",
                "toll" if network.is_none() => "a tile without `portal`",
                _ => continue,
            };
            return Err(entry.error_at_key(format!("{conflict} cannot have `{}`", entry.key)));
        }
        if wall || blank {
            tile.terrain = if wall { Terrain::Wall } else { Terrain::Blank };
        }
        tile.portal = network.map(|network| (network, toll));
        Ok(tile)
    }

    /// The tile for one map, which learns any names that it uses.
    pub fn resolve(&self, builder: &mut MapBuilder) -> Result<Tile> {
        let color = self.color.as_deref().map(|name| builder.color(name)).transpose()?;
        let portal = match &self.portal {
            Some((name, toll)) => Some(Portal { network: builder.network(name)?, toll: *toll }),
            None => None,
        };
        let mut door_key = |key: &str, name: &Option<String>| {
            name.as_deref().map(|name| builder.key(name)).transpose().map_err(|error| {
                let entry = self.written.iter().find(|entry| entry.key == key);
                entry.map_or_else(|| Error::new(&error), |entry| entry.error_at_value(&error))
            })
        };
        let (key, door) = (door_key("key", &self.key)?, door_key("door", &self.door)?);
        let Self { terrain, cost, height, ice, no_exit, no_entry, .. } = *self;
        Ok(Tile { terrain, cost, color, portal, height, ice, key, door, no_exit, no_entry })
    }

    /// Refuses a side that cells do not have with these moves.
    pub fn check_sides(&self, moves: Moves) -> Result<()> {
        let is_sides = |entry: &&Entry| ["no_exit", "no_entry", "fence"].contains(&&*entry.key);
        for entry in self.written.iter().filter(is_sides) {
            let Some(side) = entry.sides()?.iter().find(|&side| !moves.sides().contains(side))
            else {
                continue;
            };
            let (key, sides) = (&entry.key, listing(moves.sides().iter()));
            return Err(entry.error_at_key(match moves {
                Moves::List(_) => format!("a list of `moves` cannot go with `{key}`"),
                Moves::Hex(_) => format!("`{key}` closes `{side}`, but with this `hex` the sides are {sides}"),
                _ => format!("`{key}` closes `{side}`, but with these `moves` and no `hex` the sides are {sides}"),
            }));
        }
        Ok(())
    }
}

/// The legend of map files and plain grids.
pub fn built_in() -> Legend {
    let ground = || Definition::of(Terrain::Ground);
    let mut legend = Legend::from([
        ('#', Definition::of(Terrain::Wall)),
        ('.', ground()),
        (' ', ground()),
        ('S', Definition { start: true, ..ground() }),
        ('G', Definition { goal: true, ..ground() }),
        ('E', Definition { goal: true, ..ground() }),
    ]);
    for (digit, cost) in ('0'..='9').zip(0..) {
        legend.insert(digit, Definition { cost: Some(Cost::Int(cost)), ..ground() });
    }
    legend
}
