//! What the characters of a grid stand for.

use std::collections::BTreeMap;

use runepath::{Cost, MapBuilder, Portal, Terrain, Tile};

use crate::{Entry, Result};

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
    pub start: bool,
    pub goal: bool,
}

impl Definition {
    pub const KEYS: &[&str] =
        &["wall", "blank", "cost", "color", "portal", "toll", "start", "goal"];

    pub const fn of(terrain: Terrain) -> Self {
        Self { terrain, cost: None, color: None, portal: None, start: false, goal: false }
    }

    /// Reads a table of a tile's keys.
    pub fn read(table: &Entry) -> Result<Self> {
        let entries = table.table()?;
        let mut tile = Self::of(Terrain::Ground);
        let (mut wall, mut blank, mut network, mut toll) = (false, false, None, Cost::ZERO);
        for entry in entries {
            match entry.key.as_str() {
                "wall" => wall = entry.flag()?,
                "blank" => blank = entry.flag()?,
                "cost" => tile.cost = Some(entry.cost()?),
                "color" => tile.color = Some(entry.name()?),
                "portal" => network = Some(entry.name()?),
                "toll" => toll = entry.cost()?,
                "start" => tile.start = entry.flag()?,
                "goal" => tile.goal = entry.flag()?,
                _ => return Err(entry.unknown_inner_key(Self::KEYS)),
            }
        }
        for entry in entries {
            let conflict = match entry.key.as_str() {
                "wall" => continue,
                _ if wall => "a wall",
                "color" | "portal" if blank => "a blank",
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
        Ok(Tile { terrain: self.terrain, cost: self.cost, color, portal, ..Tile::GROUND })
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
