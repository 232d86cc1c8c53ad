//! What the characters of a grid stand for.

use std::collections::BTreeMap;

use runepath::{Cost, MapBuilder, Portal, Terrain, Tile};

use crate::Result;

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
    pub const fn of(terrain: Terrain) -> Self {
        Self { terrain, cost: None, color: None, portal: None, start: false, goal: false }
    }

    /// The tile for one map, which learns any names that it uses.
    pub fn resolve(&self, builder: &mut MapBuilder) -> Result<Tile> {
        let color = self.color.as_deref().map(|name| builder.color(name)).transpose()?;
        let portal = match &self.portal {
            Some((name, toll)) => Some(Portal { network: builder.network(name)?, toll: *toll }),
            None => None,
        };
        Ok(Tile { terrain: self.terrain, cost: self.cost, color, portal })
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

/// Passes a cost that a cell, toll or link may have; else says what was expected.
pub fn check_cost(cost: Cost) -> Result<Cost, &'static str> {
    match cost.as_f64() {
        f64::INFINITY => {
            Err("a finite cost (`inf` is for `change`, `changes`, `span` and `charges` only)")
        }
        0.0.. => Ok(cost),
        _ => Err("a cost of 0 or more"),
    }
}
