//! A map under construction, and its layers of terrain.

use numpy::PyUntypedArray;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyMapping;
use runepath::{Cost, Map, MapBuilder, Mask};

use super::labels::Labels;
use crate::array::{Array, each_dtype};
use crate::error::{OrRaise, bad_cost, wrong_type};
use crate::keywords::Keywords;
use crate::object::{Object, Optional};
use crate::scalar;
use crate::shape::{RowCol, Shape};

pub struct Draft {
    pub builder: MapBuilder,
    pub shape: Shape,
    /// The relative rounding of the costs so far.
    pub rounding: f64,
}

impl Draft {
    /// Plain ground of the shape of `cost`.
    pub fn new(cost: &Array) -> PyResult<Self> {
        let &[rows, cols] = cost.shape() else { return Err(cost.wrong_shape("be 2-D")) };
        let (width, height) = MapBuilder::check_size(cols as u64, rows as u64).or_raise()?;
        let builder = MapBuilder::new(width, height).or_raise()?;
        Ok(Self { builder, shape: Shape { rows, cols }, rounding: 0.0 })
    }

    /// Notes costs whose rounding a budget must allow for.
    pub fn allow_for(&mut self, costs: &Object) -> PyResult<()> {
        self.rounding = self.rounding.max(Array::rounding(costs)?);
        Ok(())
    }

    /// `cost`, `walls`, `heights`, `blanks` and `ice`.
    pub fn terrain(&mut self, cost: &Array, keywords: &mut Keywords) -> PyResult<()> {
        let heights = keywords.take("heights");
        let heights =
            heights.map(|given| Array::layer("heights", &given, self.shape)).transpose()?;

        // Walls come first, so that any value may lie under one.
        self.walls(cost, keywords.take("walls").as_ref())?;
        for masked in heights.iter().chain([cost]).filter_map(|layer| layer.masked.as_ref()) {
            let mut walls = Mask::new(masked.len()).or_raise()?;
            walls.union(masked);
            self.builder.walls(walls).or_raise()?;
        }
        let builder = &mut self.builder;
        if cost.is_bool() {
            builder.walls(cost.read(|values| values.zeros())?).or_raise()?;
        } else {
            cost.read(|values| {
                let packed = each_dtype!(values, costs => builder.costs(costs));
                packed.map(drop).map_err(|error| bad_cost(error, how_to_wall))
            })?;
        }
        if let Some(heights) = heights {
            heights.read(|values| {
                each_dtype!(values, all => builder.heights(all)).map(drop).or_raise()
            })?;
        }
        if let Some(blanks) = keywords.take("blanks") {
            self.builder.blanks(self.mask("blanks", &blanks)?).or_raise()?;
        }
        if let Some(ice) = keywords.take("ice") {
            self.builder.ice(self.mask("ice", &ice)?).or_raise()?;
        }
        Ok(())
    }

    /// `no_exit`, `no_entry` and `fences`.
    pub fn sides(&mut self, keywords: &mut Keywords) -> PyResult<()> {
        for name in ["no_exit", "no_entry", "fences"] {
            let Some(given) = keywords.take(name) else { continue };
            let misfit = |_| wrong_type(name, "a dict such as {'n': mask}", &given);
            for entry in given.cast::<PyMapping>().map_err(misfit)?.items()? {
                let (side, cells): (Object, Object) = entry.extract()?;
                let side = scalar::side(&format!("each key of {name}"), &side)?;
                let cells = self.mask(name, &cells)?;
                if name != "no_entry" {
                    self.builder.no_exit(side, &cells).or_raise()?;
                }
                if name != "no_exit" {
                    self.builder.no_entry(side, &cells).or_raise()?;
                }
            }
        }
        Ok(())
    }

    /// `keys` and `doors`, which share their labels.
    pub fn locks(&mut self, keywords: &mut Keywords) -> PyResult<()> {
        let (builder, names) = (&mut self.builder, keywords.take("key_names"));
        let mut keys = Labels::new("keys", names.as_ref(), builder, MapBuilder::key)?;
        if let Some(labels) = keywords.take("keys") {
            keys.spread(
                builder,
                ("keys", &labels),
                |map, key, at| map.keys(key, at).map(drop),
                None,
            )?;
        }
        if let Some(labels) = keywords.take("doors") {
            keys.spread(
                builder,
                ("doors", &labels),
                |map, key, at| map.doors(key, at).map(drop),
                None,
            )?;
        }
        Ok(())
    }

    pub fn mask(&self, name: &'static str, given: &Object) -> PyResult<Mask> {
        Array::layer(name, given, self.shape)?.nonzero()
    }

    pub fn finish(mut self) -> PyResult<Map> {
        self.builder.precision(self.rounding);
        self.builder.build().or_raise()
    }

    fn walls(&mut self, cost: &Array, walls: Optional) -> PyResult<()> {
        let is_false = |walls: &Object| {
            !walls.is_instance_of::<PyUntypedArray>() && matches!(walls.extract(), Ok(false))
        };
        match walls {
            Some(walls) if is_false(walls) => Ok(()),
            Some(walls) => self.builder.walls(self.mask("walls", walls)?).map(drop).or_raise(),
            None if cost.is_bool() || cost.is_float() => Ok(()),
            None => self.refuse_zeros(cost),
        }
    }

    fn refuse_zeros(&self, cost: &Array) -> PyResult<()> {
        let zero = cost.read(|values| values.zeros())?.ones().find(|&index| !cost.is_masked(index));
        zero.map_or(Ok(()), |index| {
            Err(PyValueError::new_err(format!(
                "the cost at {} is 0, which other libraries read as a wall; \
                 pass walls=(cost == 0) to make it one, or walls=False to make it free",
                RowCol(self.shape.at(index))
            )))
        })
    }
}

/// Rasters mark "no data" with NaN or with a number such as -9999.
fn how_to_wall(mark: Cost) -> String {
    let test = if mark.as_f64().is_nan() { "np.isnan(cost)" } else { "(cost < 0)" };
    format!("pass walls={test} to make such cells walls")
}
