//! A map from arrays, a layer at a time.

use runepath::{Cell, MapBuilder, Mask, Portal};
use wasm_bindgen::prelude::*;

use crate::convert::{self, Result};
use crate::map::Map;

/// A layer of labels has, for each cell, a position in a list of names, or -1.
#[wasm_bindgen]
pub struct Builder(MapBuilder);

#[wasm_bindgen]
impl Builder {
    /// Plain ground under these rules.
    #[wasm_bindgen(constructor)]
    pub fn new(width: u32, height: u32, rules: JsValue, floats: bool) -> Result<Self> {
        let mut builder = MapBuilder::new(width, height)?;
        builder.rules(convert::rule_keys(rules)?.rules()?).floats(floats);
        Ok(Self(builder))
    }

    /// Walls come before costs, so that any value may lie under one.
    pub fn walls(&mut self, mask: &[u8]) -> Result<()> {
        Ok(self.0.walls(convert::mask(mask)?).map(drop)?)
    }

    /// Costs that were given with this relative `precision`.
    pub fn costs(&mut self, costs: &[f64], precision: f64) -> Result<()> {
        self.0.precision(precision);
        Ok(self.0.costs(costs).map(drop)?)
    }

    /// Costs that may be past 2^53.
    pub fn big_costs(&mut self, costs: &[i64]) -> Result<()> {
        Ok(self.0.costs(costs).map(drop)?)
    }

    /// The cells that only a bridge enters.
    pub fn blanks(&mut self, mask: &[u8]) -> Result<()> {
        Ok(self.0.blanks(convert::mask(mask)?).map(drop)?)
    }

    /// Names the colours, and gives cells theirs.
    pub fn colors(&mut self, labels: &[i32], names: Vec<String>) -> Result<()> {
        let colors = names.iter().map(|name| self.0.color(name));
        let colors = colors.collect::<runepath::Result<Vec<_>>>()?;
        for (cell, label) in labelled(labels, self.0.width()) {
            self.0.set_color(cell, colors[label])?;
        }
        Ok(())
    }

    /// Prices the step from one colour to another.
    pub fn change(&mut self, from: &str, to: &str, cost: JsValue) -> Result<()> {
        let (from, to) = (self.0.color(from)?, self.0.color(to)?);
        Ok(self.0.change(from, to, convert::cost(cost)?).map(drop)?)
    }

    /// A portal on each cell that has a network, with their tolls in reading order.
    pub fn portals(
        &mut self,
        labels: &[i32],
        names: Vec<String>,
        tolls: Vec<JsValue>,
    ) -> Result<()> {
        for ((cell, label), toll) in labelled(labels, self.0.width()).zip(tolls) {
            let network = self.0.network(&names[label])?;
            self.0.set_portal(cell, Portal { network, toll: convert::cost(toll)? })?;
        }
        Ok(())
    }

    /// Every cell's height.
    pub fn heights(&mut self, heights: &[f64]) -> Result<()> {
        Ok(self.0.heights(heights).map(drop)?)
    }

    /// The cells of ice.
    pub fn ice(&mut self, mask: &[u8]) -> Result<()> {
        Ok(self.0.ice(convert::mask(mask)?).map(drop)?)
    }

    /// Where keys lie, or else the doors that they open.
    pub fn keys(&mut self, labels: &[i32], names: Vec<String>, are_doors: bool) -> Result<()> {
        for (name, own) in names.iter().zip(0..) {
            let (key, cells) =
                (self.0.key(name)?, Mask::from_slice(labels, |&label| label == own)?);
            if are_doors {
                self.0.doors(key, &cells)?
            } else {
                self.0.keys(key, &cells)?
            };
        }
        Ok(())
    }

    /// Closes a side of these cells to leaving, to entering, or to both.
    pub fn close(&mut self, side: &str, mask: &[u8], exit: bool, entry: bool) -> Result<()> {
        let (side, cells) = (convert::side(side)?, convert::mask(mask)?);
        if exit {
            self.0.no_exit(side, &cells)?;
        }
        if entry {
            self.0.no_entry(side, &cells)?;
        }
        Ok(())
    }

    /// Makes the map, and frees the builder.
    pub fn build(self) -> Result<Map> {
        Ok(self.0.build()?.into())
    }
}

fn labelled(labels: &[i32], width: u32) -> impl Iterator<Item = (Cell, usize)> {
    labels.iter().zip(0..).filter_map(move |(&label, index)| {
        Some((Cell::new(index % width, index / width), label.try_into().ok()?))
    })
}
