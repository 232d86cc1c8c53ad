//! What names and custom properties mean.

use runepath::{Cost, Terrain};

use super::document::Properties;
use crate::keys::check_cost;
use crate::legend::Definition;
use crate::quote::excerpt;

/// The names that mark walls.
pub struct WallNames<'a> {
    layers: Vec<&'a str>,
    properties: Vec<&'a str>,
}

impl<'a> WallNames<'a> {
    /// The customary names, or else the one that the user chose.
    pub fn new(chosen: Option<&'a str>) -> Self {
        match chosen {
            None => Self {
                layers: vec!["collision", "collisions", "obstacles"],
                properties: vec!["collides", "collide", "solid"],
            },
            Some(name) if same(name, "none") => Self { layers: vec![], properties: vec![] },
            Some(name) => Self { layers: vec![name], properties: vec![name] },
        }
    }

    pub fn has_layer(&self, name: &str) -> bool {
        self.layers.iter().any(|known| same(known, name))
    }

    /// The property among these that marks a wall, if any.
    pub fn property<'p>(&self, properties: &'p Properties) -> Option<&'p str> {
        true_properties(properties).find(|name| self.properties.iter().any(|p| same(p, name)))
    }
}

/// The names of the properties that are true.
pub fn true_properties(properties: &Properties) -> impl Iterator<Item = &str> {
    let is_true = |value: &str| ["true", "1", "yes"].iter().any(|word| same(word, value));
    properties.iter().filter(move |(_, value)| is_true(value)).map(|(name, _)| name.as_str())
}

fn same(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.trim().to_lowercase()
}

/// What a tile or a layer says about a cell. What it leaves unsaid shows through from below.
#[derive(Clone, Default)]
pub struct Traits {
    cost: Option<Cost>,
    color: Option<String>,
    portal: Option<String>,
    toll: Option<Cost>,
}

impl Traits {
    pub fn read(properties: &Properties) -> Result<Self, String> {
        // Tiled saves a text or colour property that was never filled in as "".
        let find = |wanted| {
            properties.iter().find(|(name, value)| same(name, wanted) && !value.trim().is_empty())
        };
        let cost = |(name, value): &(String, String)| {
            let cost = value.trim().parse().map_err(|_| "a number, 0 or more");
            cost.and_then(check_cost)
                .map_err(|expected| format!("`{name}` is {}, expected {expected}", excerpt(value)))
        };
        let name = |(_, value): &(String, String)| value.trim().to_lowercase();
        Ok(Self {
            cost: find("cost").or(find("moveCost")).map(cost).transpose()?,
            color: find("color").map(name),
            portal: find("portal").map(name).filter(|network| network != "false"),
            toll: find("toll").map(cost).transpose()?,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.cost.is_none() && self.color.is_none() && self.portal.is_none() && self.toll.is_none()
    }

    pub fn over(&self, below: &Self) -> Self {
        Self {
            cost: self.cost.or(below.cost),
            color: self.color.as_ref().or(below.color.as_ref()).cloned(),
            portal: self.portal.as_ref().or(below.portal.as_ref()).cloned(),
            toll: self.toll.or(below.toll),
        }
    }

    /// Equal for traits that say the same.
    pub fn key(&self) -> String {
        format!("{:?}", (self.cost, &self.color, &self.portal, self.toll))
    }

    pub fn into_definition(self) -> Definition {
        Definition {
            cost: self.cost,
            color: self.color,
            portal: self.portal.map(|network| (network, self.toll.unwrap_or(Cost::ZERO))),
            ..Definition::of(Terrain::Ground)
        }
    }
}
