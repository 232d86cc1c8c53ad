//! Layers of labels.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use runepath::{Cell, Cost, MapBuilder, Mask};
use rustc_hash::FxHashMap;

use crate::array::Array;
use crate::error::{OrRaise, spelt, wrong_type};
use crate::object::{Object, Optional};
use crate::scalar::{self, Name};
use crate::shape::{RowCol, Shape};

const PAINTED_LABELS: usize = 16;

type Intern<T> = fn(&mut MapBuilder, &str) -> runepath::Result<T>;
type Setter<T, Cells> = fn(&mut MapBuilder, T, &Cells) -> runepath::Result<()>;

/// The colours, networks or keys that the labels of a layer stand for. With a list of names, a label is
/// a position in it. Without one, a label is its own name.
pub struct Labels<T> {
    /// The keyword of the layer that is being read.
    layer: &'static str,
    known: FxHashMap<i64, T>,
    is_listed: bool,
    /// Whether the list of names holds a number, which could be taken for a label.
    lists_numbers: bool,
    intern: Intern<T>,
}

impl<T: Copy + Send> Labels<T> {
    pub fn new(
        layer: &'static str,
        names: Optional,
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

    pub fn into_aliases(self) -> FxHashMap<i64, T> {
        if self.lists_numbers { FxHashMap::default() } else { self.known }
    }

    /// Gives `paint` the cells of each label in a layer. Past the first few labels, a pass over the
    /// whole layer for each would be slow, so `set` gets the cells one by one, if there is a `set`.
    pub fn spread(
        &mut self,
        builder: &mut MapBuilder,
        (layer, given): (&'static str, &Object),
        paint: Setter<T, Mask>,
        set: Option<Setter<T, Cell>>,
    ) -> PyResult<()> {
        let shape = Shape { rows: builder.height() as usize, cols: builder.width() as usize };
        let labels = Array::layer(layer, given, shape)?;
        let (mut done, count) = (labels.read(|values| values.negatives())?, labels.len());
        labels.masked.iter().for_each(|masked| done.union(masked));
        self.layer = layer;
        labels.read(|values| {
            let mut painted = 0;
            for index in 0..count {
                if done.get(index) {
                    continue;
                }
                let cell = shape.at(index);
                let named = self.get(builder, RowCol(cell), values.get(index))?;
                if let Some(set) = set.filter(|_| painted == PAINTED_LABELS) {
                    set(builder, named, &cell).or_raise()?;
                    continue;
                }
                let mut alike = values.unlike(index)?;
                alike.union(&done);
                alike.invert();
                paint(builder, named, &alike).or_raise()?;
                done.union(&alike);
                painted += 1;
            }
            Ok(())
        })
    }

    pub fn get(&mut self, builder: &mut MapBuilder, cell: RowCol, given: Cost) -> PyResult<T> {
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
