//! From the arrays that `Map` is given to the engine's layers.

use numpy::PyUntypedArray;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use runepath::{Color, Cost, MapBuilder, Mask, Portal};
use rustc_hash::FxHashMap;

use crate::array::{Array, each_dtype};
use crate::error::{OrRaise, bad_cost, spelt, wrong_type};
use crate::object::Object;
use crate::scalar::{self, Name};
use crate::shape::{RowCol, Shape};

/// The first so many colours get a vector pass each. Any others are set cell by cell.
const PAINTED_COLORS: usize = 16;

/// Named colours, by their labels.
pub type Aliases = FxHashMap<i64, Color>;

/// A map under construction.
pub struct Draft {
    pub builder: MapBuilder,
    pub shape: Shape,
}

impl Draft {
    /// Begins with the costs and the walls.
    pub fn new(cost: &Array, walls: Option<&Object>) -> PyResult<Self> {
        let &[rows, cols] = cost.shape() else { return Err(cost.wrong_shape("be 2-D")) };
        let shape = Shape { rows, cols };
        let (width, height) = MapBuilder::check_size(cols as u64, rows as u64).or_raise()?;
        let mut draft = Self { builder: MapBuilder::new(width, height).or_raise()?, shape };

        // Walls come before costs, so that any value may lie under one.
        match walls {
            Some(walls)
                if !walls.is_instance_of::<PyUntypedArray>()
                    && matches!(walls.extract(), Ok(false)) => {}
            Some(walls) => _ = draft.builder.walls(draft.mask("walls", walls)?).or_raise()?,
            None if cost.is_bool() || cost.is_float() => {}
            None => draft.refuse_zeros(cost)?,
        }
        if let Some(masked) = &cost.masked {
            let mut walls = Mask::new(masked.len()).or_raise()?;
            walls.union(masked);
            draft.builder.walls(walls).or_raise()?;
        }
        if cost.is_bool() {
            draft.builder.walls(cost.read(|values| values.zeros())?).or_raise()?;
        } else {
            cost.read(|values| {
                let packed = each_dtype!(values, costs => draft.builder.costs(costs));
                packed.map(drop).map_err(|error| bad_cost(error, how_to_wall))
            })?;
        }
        Ok(draft)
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

    pub fn blanks(&mut self, blanks: &Object) -> PyResult<()> {
        self.builder.blanks(self.mask("blanks", blanks)?).map(drop).or_raise()
    }

    /// Returns the labels that may stand for their colours in `changes`.
    pub fn colors(&mut self, labels: Option<&Object>, names: Option<&Object>) -> PyResult<Aliases> {
        let mut colors = Labels::new("colors", names, &mut self.builder, MapBuilder::color)?;
        let Some(labels) = labels else { return Ok(colors.into_aliases()) };
        let labels = Array::layer("colors", labels, self.shape)?;
        let mut done = labels.read(|values| values.negatives())?;
        labels.masked.iter().for_each(|masked| done.union(masked));
        let (mut painted, count) = (0, labels.len());
        labels.read(|values| {
            for index in 0..count {
                if done.get(index) {
                    continue;
                }
                let cell = self.shape.at(index);
                let color = colors.get(&mut self.builder, RowCol(cell), values.get(index))?;
                if painted < PAINTED_COLORS {
                    let mut alike = values.unlike(index)?;
                    alike.union(&done);
                    alike.invert();
                    self.builder.paint(color, &alike).or_raise()?;
                    done.union(&alike);
                    painted += 1;
                } else {
                    self.builder.set_color(cell, color).or_raise()?;
                }
            }
            Ok(())
        })?;
        Ok(colors.into_aliases())
    }

    pub fn portals(&mut self, given: PortalArguments) -> PyResult<()> {
        let PortalArguments { portals, tolls, networks, network_names } = given;
        let mut known =
            Labels::new("networks", network_names, &mut self.builder, MapBuilder::network)?;
        let tolls = tolls.map(|tolls| self.layer_or_number("tolls", tolls)).transpose()?;
        let networks = networks.map(|n| self.layer_or_number("networks", n)).transpose()?;
        let cells = match (portals, &tolls) {
            (Some(portals), _) => self.mask("portals", portals)?,
            (None, Some(tolls)) if !tolls.shape().is_empty() => tolls.nonzero()?,
            (None, None) if networks.is_none() => return Ok(()),
            (None, _) => return Err(PyValueError::new_err("say where the portals are: portals=")),
        };
        for index in cells.ones() {
            let cell = self.shape.at(index);
            let (Some(toll), Some(label)) = (pick(&tolls, index)?, pick(&networks, index)?) else {
                continue;
            };
            if toll != Cost::INFINITY {
                let network = known.get(&mut self.builder, RowCol(cell), label)?;
                self.builder.set_portal(cell, Portal { network, toll }).or_raise()?;
            }
        }
        Ok(())
    }

    fn mask(&self, name: &'static str, given: &Object) -> PyResult<Mask> {
        Array::layer(name, given, self.shape)?.nonzero()
    }

    fn layer_or_number<'py>(
        &self,
        name: &'static str,
        given: &Object<'py>,
    ) -> PyResult<Array<'py>> {
        let array = Array::new(name, given)?;
        if array.shape().is_empty() { Ok(array) } else { Array::layer(name, given, self.shape) }
    }
}

/// Rasters mark "no data" with NaN or with a number such as -9999.
fn how_to_wall(mark: Cost) -> String {
    let test = if mark.as_f64().is_nan() { "np.isnan(cost)" } else { "(cost < 0)" };
    format!("pass walls={test} to make such cells walls")
}

/// The arguments of `Map` that describe portals.
pub struct PortalArguments<'a, 'py> {
    pub portals: Option<&'a Object<'py>>,
    pub tolls: Option<&'a Object<'py>>,
    pub networks: Option<&'a Object<'py>>,
    pub network_names: Option<&'a Object<'py>>,
}

/// A cell's value in a layer, or the number that stands for the layer, or 0. `None` if masked.
fn pick(layer: &Option<Array>, index: usize) -> PyResult<Option<Cost>> {
    let Some(layer) = layer else { return Ok(Some(Cost::ZERO)) };
    let index = if layer.shape().is_empty() { 0 } else { index };
    Ok(Some(layer.read(|values| Ok(values.get(index)))?).filter(|_| !layer.is_masked(index)))
}

type Intern<T> = fn(&mut MapBuilder, &str) -> runepath::Result<T>;

/// The colours or networks that the labels of a layer stand for. With a list of names, a label is
/// a position in it. Without one, a label is its own name.
struct Labels<T> {
    layer: &'static str,
    known: FxHashMap<i64, T>,
    is_listed: bool,
    /// Whether the list of names holds a number, which could be taken for a label.
    lists_numbers: bool,
    intern: Intern<T>,
}

impl<T: Copy + Send> Labels<T> {
    fn new(
        layer: &'static str,
        names: Option<&Object>,
        builder: &mut MapBuilder,
        intern: Intern<T>,
    ) -> PyResult<Self> {
        let (mut known, mut lists_numbers) = (FxHashMap::default(), false);
        if let Some(names) = names {
            let role = format!("the names of {layer}");
            if names.is_instance_of::<PyString>() {
                return Err(wrong_type(&role, "a list", names));
            }
            let items = names.try_iter().map_err(|_| wrong_type(&role, "a list", names))?;
            for (label, name) in (0..).zip(items) {
                let name = scalar::name("a name", &name?)?;
                lists_numbers |= matches!(Name::of(&name), Name::Label(_));
                known.insert(label, intern(builder, &name).or_raise()?);
            }
        }
        Ok(Self { layer, known, is_listed: names.is_some(), lists_numbers, intern })
    }

    fn into_aliases(self) -> FxHashMap<i64, T> {
        if self.lists_numbers { FxHashMap::default() } else { self.known }
    }

    fn get(&mut self, builder: &mut MapBuilder, cell: RowCol, given: Cost) -> PyResult<T> {
        let label = given.as_i64().filter(|&label| label >= 0);
        if let Some(&known) = label.and_then(|label| self.known.get(&label)) {
            return Ok(known);
        }
        let fault = match label {
            None => "a label must be a whole number that is not negative".to_owned(),
            Some(_) if self.is_listed => format!("only {} names were given", self.known.len()),
            Some(label) => {
                let new = (self.intern)(builder, &label.to_string()).or_raise()?;
                return Ok(*self.known.entry(label).or_insert(new));
            }
        };
        let (layer, given) = (self.layer, spelt(given));
        Err(PyValueError::new_err(format!("{layer} at {cell} is {given}, but {fault}")))
    }
}
